//! The table of sums, counts and probabilities.

use std::io::Write;
use std::ops::Range;

use num_bigint::BigUint;

use super::{Foot, Format, Head, Report, Value};
use crate::dice::Dice;
use crate::distribution::{Distribution, Table};
use crate::error::Result;
use crate::number::Decimal;
use crate::number::digits::{abbreviated, fixed, in_full, machine, percent};
use crate::progress::Progress;
use crate::text::followed_by;

/// People are shown longer counts abbreviated.
pub(crate) const MOST_DIGITS_FOR_PEOPLE: usize = 100;
/// Each thread formats about this many bits of counts at a time.
const BATCH_BITS: u64 = 1 << 21;

/// The width of the widest sum, or of the word under them.
pub(super) fn sum_width(table: &Table) -> usize {
    [table.lowest(), table.highest()]
        .map(|sum| sum.to_string().len())
        .into_iter()
        .fold("total".len(), usize::max)
}

/// `3d6: three six-sided dice, 216 equally likely rolls`.
pub(crate) fn title(dice: &Dice, total: &BigUint) -> String {
    format!(
        "{dice}: {}",
        followed_by(&dice.in_words(), &dice.total_in_words(total))
    )
}

/// `places` decimals, if given, replace percentages and significant digits.
pub(crate) fn write(
    out: &mut dyn Write,
    format: Format,
    dice: &Dice,
    distribution: &Distribution,
    places: Option<usize>,
    progress: &Progress,
) -> Result<()> {
    let Distribution { table, moments, .. } = distribution;
    let total = table.total();
    let in_short = in_full(total, MOST_DIGITS_FOR_PEOPLE).is_none();
    let shown =
        |count: &BigUint| abbreviated(count, if in_short { 12 } else { MOST_DIGITS_FOR_PEOPLE });
    let chance = |count: &BigUint| {
        places.map_or_else(
            || percent(count, total),
            |places| fixed(count, total, places),
        )
    };
    let mut head = Head {
        list: "rows",
        ..Head::default()
    };
    head.columns = vec![
        ("sum", sum_width(table)),
        ("count", if in_short { 12 } else { shown(total).len() }),
        ("probability", places.unwrap_or(0) + 2),
    ];
    if format.is_for_people() {
        let signed =
            |Decimal { text, is_exact }| format!("{}{text}", if is_exact { "" } else { "≈ " });
        head.lines = vec![
            title(dice, total),
            format!(
                "mean {}, SD {}",
                signed(moments.mean.decimal()),
                signed(moments.variance.root_decimal())
            ),
        ];
        head.lines.extend(
            in_short
                .then(|| "long counts are rounded here; --format csv has every digit".to_owned()),
        );
    } else {
        head.columns.extend([("at_most", 0), ("at_least", 0)]);
        head.fields = vec![
            ("dice", Value::text(dice)),
            ("total", Value::text(total)),
            ("mean", Value::text(&moments.mean)),
            ("variance", Value::text(&moments.variance)),
        ];
    }
    let row = |index: usize| {
        let (sum, count) = (Value::number(table.sum(index)), table.count(index));
        if format.is_for_people() {
            return vec![sum, Value::Text(shown(&count)), Value::Text(chance(&count))];
        }
        let (below, number) = (table.below(index), |count: &BigUint| {
            Value::Number(machine(count, total, places))
        });
        vec![
            sum,
            Value::text(&count),
            number(&count),
            number(&(&below + &count)),
            number(&(total - below)),
        ]
    };
    let mut report = Report::begin(out, format, head)?;
    let batch =
        (BATCH_BITS / (total.bits() + 500 + 10 * places.unwrap_or(0) as u64)).max(1) as usize;
    in_batches(table.len(), batch, row, |done, values| {
        progress
            .report(done as u64, table.len() as u64)
            .and_then(|()| report.row(&values))
    })?;
    report.end(&Foot {
        total: vec!["total".into(), shown(total), chance(total)],
        ..Foot::default()
    })
}

/// Makes rows on every core, since decimal conversion is most of the work, and hands them over in order.
fn in_batches<T: Send>(
    len: usize,
    batch: usize,
    make: impl Fn(usize) -> T + Sync,
    mut take: impl FnMut(usize, T) -> Result<()>,
) -> Result<()> {
    let batches = len.div_ceil(batch);
    let threads = std::thread::available_parallelism()
        .map_or(1, usize::from)
        .min(batches)
        .min(8);
    let indices = |number: usize| -> Range<usize> { number * batch..len.min((number + 1) * batch) };
    std::thread::scope(|scope| {
        let spawn = |thread: usize| {
            let (sender, receiver) = std::sync::mpsc::sync_channel::<Vec<T>>(1);
            let (make, indices) = (&make, &indices);
            // Sending fails once the receiver has gone, which ends the thread.
            scope.spawn(move || {
                (thread..batches)
                    .step_by(threads)
                    .all(|number| sender.send(indices(number).map(make).collect()).is_ok())
            });
            receiver
        };
        let receivers: Vec<_> = (0..threads).map(spawn).collect();
        for number in 0..batches {
            let rows = receivers[number % threads].recv().into_iter().flatten();
            indices(number)
                .zip(rows)
                .try_for_each(|(index, row)| take(index, row))?;
        }
        Ok(())
    })
}
