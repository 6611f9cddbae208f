//! Rolls that were made, beside the exact chances.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::shared::ROLL_KEYS;
use super::shared::bar_notes::draw_notes;
use super::shared::exact_table::percent_column;
use super::shared::roll_status::draw_status;
use super::{Pane, PaneKind, any_dice};
use crate::chart::{Bins, Mode};
use crate::dice::Event;
use crate::experiment::Tally;
use crate::scene::{PaneName, View};
use crate::text::{counted, grouped};
use crate::tui::figures::{Figure, Figures, PLAIN_PERCENT_WIDTH};
use crate::tui::keys::Binding;
use crate::tui::surface::Surface;
use crate::tui::theme::{BARS, SECOND};
use crate::tui::widgets::bar_chart::{BarChart, COVERED, plot_width};
use crate::tui::widgets::bars::{HATCHED, SOLID};
use crate::tui::widgets::sum_table::{Column, SumTable, TableScroll};

pub const PANE: PaneKind = PaneKind {
    name: PaneName::new(View::Roll, "tally"),
    label: "bars",
    suits: any_dice,
    open: || Box::new(TallyPane::default()),
};

/// With less room than this, the chart does not share the screen.
const NARROWEST_CHART: u16 = 24;
/// Below this many rolls, even one of them is a share that needs no exponent.
const ROLLS_WITH_PLAIN_SHARES: u64 = 20_000;
/// From this many rolls on, expected counts have no decimal.
const ROLLS_WITH_WHOLE_EXPECTATIONS: u64 = 1_000_000;

#[derive(Default)]
struct TallyPane {
    scroll: TableScroll,
}

impl Pane for TallyPane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        let area = draw_status(surface, area, figures);
        let no_rolls = Tally::default();
        let tally = figures.rolls().map_or(&no_rolls, |rolls| rolls.tally);

        let table = SumTable {
            sums: figures.sums,
            selected: figures.selected,
            columns: columns(figures, tally),
            gap: if area.width < 100 { 1 } else { 2 },
        };
        let Some([chart_area, table_area]) = table.beside_chart(surface, area, NARROWEST_CHART)
        else {
            draw_chart(surface, area, figures, tally);
            return;
        };

        draw_chart(surface, chart_area, figures, tally);
        table.draw(surface, table_area, &mut self.scroll);
    }

    fn keys(&self) -> Vec<Binding> {
        ROLL_KEYS.to_vec()
    }

    fn page_of_sums(&self) -> Option<usize> {
        self.scroll.rows
    }
}

fn columns<'a>(figures: &Figures<'a>, tally: &'a Tally) -> Vec<Column<'a>> {
    let main = figures.main;
    let rolls = tally.rolls();
    let digits = rolls.to_string().len();
    let came_up = move |sum| tally.count(Event::exactly(sum));

    let observed = Column {
        title: "observed".into(),
        width: digits,
        cell: Box::new(move |sum| Figure::Exact(came_up(sum).to_string())),
        total: Figure::Exact(rolls.to_string()),
    };

    let share = Column {
        title: "share".into(),
        width: match rolls {
            ..ROLLS_WITH_PLAIN_SHARES => PLAIN_PERCENT_WIDTH,
            _ => main.percent_width(),
        },
        cell: Box::new(move |sum| Figure::share(&came_up(sum).into(), &rolls.into())),
        total: Figure::Exact("100%".into()),
    };

    let decimals = if rolls < ROLLS_WITH_WHOLE_EXPECTATIONS {
        1
    } else {
        0
    };
    let expected = Column {
        title: "expected".into(),
        width: digits.max(main.percent_width()),
        cell: Box::new(move |sum| main.expected(Event::exactly(sum), rolls, decimals)),
        total: Figure::Exact(rolls.to_string()),
    };

    let exact = percent_column(main, Mode::Exactly, "exact".into());
    vec![observed, share, expected, exact]
}

fn draw_chart(surface: &mut Surface, area: Rect, figures: &Figures, tally: &Tally) {
    let bars = figures.observed_bars(tally, plot_width(area).into());
    let chart = BarChart::new(&bars, area);

    let mut legend = vec![Span::styled(SOLID.to_string(), BARS) + " observed".into()];
    if !bars.second.is_empty() {
        let mut exact = Line::from(Span::styled(HATCHED.to_string(), SECOND));
        if chart.has_covered_series() {
            exact.push_span(COVERED.to_string());
        }
        legend.push(exact + Span::raw(" exact"));
    }

    let chart_area = draw_notes(surface, area, legend, notes(&bars.bins, tally));
    chart.draw(surface, chart_area);
}

fn notes(bins: &Bins, tally: &Tally) -> Vec<String> {
    let mut notes = Vec::new();
    if bins.per_bar > 1 {
        notes.push(format!("{} sums a bar", grouped(bins.per_bar)));
    }

    let last_sum = *bins.sums(bins.bars.saturating_sub(1)).end();
    let outside = tally.rolls() - tally.count(Event::between(bins.first, last_sum));
    if outside > 0 {
        notes.push(format!("{} outside", counted(outside, "roll", "rolls")));
    }
    notes
}
