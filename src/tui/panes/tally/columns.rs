//! The columns of the table beside the piles.

use crate::chart::Mode;
use crate::experiment::Tally;
use crate::tui::figures::{Figure, Figures, PLAIN_PERCENT_WIDTH};
use crate::tui::panes::shared::exact_table::percent_column;
use crate::tui::widgets::sum_table::Column;

/// From this width on, the table has percentages too.
const NARROWEST_WITH_SHARES: u16 = 110;
/// Below this many rolls, even one of them is a share that needs no more decimals.
const ROLLS_WITH_PLAIN_SHARES: u64 = 20_000;
/// From this many rolls on, expected counts have no decimal.
const ROLLS_WITH_WHOLE_EXPECTATIONS: u64 = 1_000_000;

pub fn columns<'a>(figures: &Figures<'a>, tally: &'a Tally, width: u16) -> Vec<Column<'a>> {
    let (main, sums) = (figures.main, figures.sums);
    let rolls = tally.rolls();
    let digits = rolls.to_string().len();
    let came_up = move |sum| tally.count(sums.widened(tally.counted_with(sum)));
    // Sums that were counted together have their figures in the first of their rows.
    let once = move |sum: i64, figure: Figure| match tally.counted_with(sum).low.max(sums.lowest())
    {
        first if first == sum => figure,
        _ => Figure::Exact("↑".into()),
    };

    let observed = Column {
        title: "observed".into(),
        width: digits,
        cell: Box::new(move |sum| once(sum, Figure::Exact(came_up(sum).to_string()))),
        total: Figure::Exact(rolls.to_string()),
    };

    let decimals = usize::from(rolls < ROLLS_WITH_WHOLE_EXPECTATIONS);
    let expected = Column {
        title: "expected".into(),
        width: digits,
        cell: Box::new(move |sum| {
            once(sum, main.expected(tally.counted_with(sum), rolls, decimals))
        }),
        total: Figure::Exact(rolls.to_string()),
    };
    if width < NARROWEST_WITH_SHARES {
        return vec![observed, expected];
    }

    let share = Column {
        title: "share".into(),
        width: match rolls {
            ..ROLLS_WITH_PLAIN_SHARES => PLAIN_PERCENT_WIDTH,
            _ => main.percent_width(),
        },
        cell: Box::new(move |sum| once(sum, Figure::share(&came_up(sum).into(), &rolls.into()))),
        total: Figure::Exact("100%".into()),
    };
    let exact = percent_column(sums, main, Mode::Exactly, "chance".into());
    vec![observed, expected, share, exact]
}
