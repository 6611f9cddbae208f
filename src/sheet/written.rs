//! Tallies written out as a sheet, with the flags by which it is read back.

use std::collections::BTreeSet;

use crate::dice::{Dice, SumRange};
use crate::experiment::{Group, Tally};
use crate::text::joined;

const LAYOUT: &str = " --layout groups --direction down";

pub(crate) fn is_written(text: &str) -> bool {
    text.contains('\n') && text.contains(LAYOUT)
}

/// A column for each group.
pub(crate) fn written(groups: &[Group], dice: &Dice) -> String {
    let all = Tally::sum_of(groups.iter().map(|it| &it.tally));
    let came_up = all.counts().map(|(sum, _)| all.counted_with(sum));
    let rows: BTreeSet<(i64, i64)> = came_up
        .chain(all.lumps().iter().copied())
        .map(|it| (it.low, it.high))
        .collect();

    let names = groups
        .iter()
        .map(|it| it.name.replace(['\t', '\n', '"'], " "));
    let mut lines = vec![format!("{}\t{}", dice.printed_noun(), joined(names, "\t"))];
    for (low, high) in rows {
        let label = match (low, high) {
            _ if low == high => dice.value_name().label(low).for_programs(),
            (_, SumRange::UNBOUNDED) => format!("{low} or more"),
            _ if low == -SumRange::UNBOUNDED => format!("{high} or less"),
            _ => format!("{low} to {high}"),
        };
        let counts = groups
            .iter()
            .map(|it| it.tally.count(SumRange::between(low, high)));
        lines.push(format!("{label}\t{}", joined(counts, "\t")));
    }
    let (columns, rows) = (groups.len() + 1, lines.len());
    format!(
        "{}{LAYOUT} --columns 2-{columns} --rows 2-{rows}",
        lines.join("\n")
    )
}
