//! The mean: where the chart balances, and the sum of each value times its probability.

use ratatui::layout::Rect;

use super::shared::CHART_KEYS;
use super::shared::bar_notes::draw_notes;
use super::shared::exact_chart::notes;
use super::{Pane, PaneKind, PicturedRoll};
use crate::chart::{Axis, Mode};
use crate::dice::SumRange;
use crate::scene::PaneName;
use crate::tui::figures::{Figure, Figures};
use crate::tui::keys::Binding;
use crate::tui::surface::{Surface, split_top, styled};
use crate::tui::theme::BOLD;
use crate::tui::widgets::bar_chart::{BarChart, bars_for};
use crate::tui::widgets::pivot;
use crate::tui::widgets::sum_table::{Column, SumTable, TableScroll};

pub const PANE: PaneKind = PaneKind {
    name: PaneName::BALANCE,
    label: "mean",
    suits: |dice, scene| {
        let is_plain_chart =
            !dice.scale().has_names() && scene.mode == Mode::Exactly && scene.axis == Axis::Sum;
        is_plain_chart && scene.pinned.is_none()
    },
    open: || Box::new(BalancePane::default()),
};

const NARROWEST_CHART: u16 = 30;
const MOST_DIGITS_IN_A_TOTAL: usize = 5;

#[derive(Default)]
struct BalancePane {
    scroll: TableScroll,
}

impl Pane for BalancePane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        let has_verdict = !figures.context.is_picture_only;
        let verdict = figures.main.verdict_on_mean().filter(|_| has_verdict);
        let [verdict_row, area] = split_top(area, has_verdict.into());
        surface.write(styled(verdict.unwrap_or_default(), BOLD), verdict_row);

        let table = table(figures);
        let chart = |surface: &mut Surface, area| draw_chart(surface, area, figures);
        table.draw_beside_chart(surface, area, NARROWEST_CHART, &mut self.scroll, chart);
    }

    fn pictured_roll(&self) -> Option<PicturedRoll> {
        Some(PicturedRoll::OfSelection)
    }

    fn keys(&self) -> Vec<Binding> {
        CHART_KEYS.to_vec()
    }

    fn page_of_sums(&self) -> Option<usize> {
        self.scroll.rows
    }
}

fn table<'a>(figures: &Figures<'a>) -> SumTable<'a> {
    let main = figures.main;
    let chance = move |value| {
        let event = SumRange::exactly(value);
        let fraction = main.fraction(event, MOST_DIGITS_IN_A_TOTAL);
        fraction.map_or_else(|| main.percent(event), Figure::Exact)
    };
    let total_width = main.count_width(MOST_DIGITS_IN_A_TOTAL);
    // A longer total gives percentages and decimals, which its headings have room for.
    let fraction_width = match total_width {
        ..=MOST_DIGITS_IN_A_TOTAL => 2 * total_width + 1,
        _ => 0,
    };
    let ends = [figures.sums.lowest(), figures.sums.highest()];
    let value_width = ends
        .map(|it| figures.name.label(it).to_string().len())
        .into_iter()
        .fold(0, usize::max);

    let columns = vec![
        Column {
            title: "chance".into(),
            width: fraction_width.max(main.percent_width()),
            cell: Box::new(chance),
            total: Figure::Exact("1".into()),
        },
        Column {
            title: "value × chance".into(),
            width: fraction_width + value_width,
            cell: Box::new(move |value| main.part_of_mean(value)),
            total: main.mean_in_brief(),
        },
    ];
    SumTable::new(figures, columns)
}

fn draw_chart(surface: &mut Surface, area: Rect, figures: &Figures) {
    let [above, pivot_area] = split_top(area, area.height.saturating_sub(pivot::rows_in(area)));
    let bars = bars_for(above, |columns| figures.exact_bars(columns));
    let chart_area = draw_notes(surface, above, Vec::new(), notes(figures, &bars));

    let chart = BarChart::new(surface, &bars);
    let plot = chart.draw(surface, chart_area);
    let Some(spread) = figures.main.spread() else {
        chart.draw_question_marks(surface, plot);
        return;
    };

    let label = format!("mean {}", figures.main.mean_in_brief().with_sign());
    pivot::draw(
        surface,
        plot,
        pivot_area,
        bars.bins.across(spread.mean),
        &label,
    );
}
