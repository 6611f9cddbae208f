//! Bars that a learner draws, and then the truth in front of them. It stands in for the chart.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::shared::bar_notes::draw_notes;
use super::{Pane, PaneKind, PicturedRoll, any_dice};
use crate::guess::Sketch;
use crate::scene::{PaneName, View};
use crate::text::grouped;
use crate::tui::figures::Figures;
use crate::tui::input::Key::{Char, Down, Left, Right, Up, WheelDown, WheelUp};
use crate::tui::keys::Action::Guess;
use crate::tui::keys::GuessAction::{Along, Draw, Raise};
use crate::tui::keys::{self, Binding};
use crate::tui::surface::{Surface, to_u16};
use crate::tui::theme::SELECTED;
use crate::tui::widgets::apparatus::Apparatus;
use crate::tui::widgets::bar_chart::{BarChart, SecondSeries};
use crate::tui::widgets::bars::Paint;
use crate::tui::widgets::tiles;

pub const PANE: PaneKind = PaneKind {
    name: PaneName::new(View::Chart, "guess"),
    label: "guess",
    suits: any_dice,
    open: || Box::new(GuessPane),
};

const ALONG: Binding = Binding::new(
    "bar",
    "while drawing a guess: another bar",
    &[(Left, Guess(Along(-1))), (Right, Guess(Along(1)))],
)
.or_unnamed(&[(Char('h'), Guess(Along(-1))), (Char('l'), Guess(Along(1)))]);

const RAISE: Binding = Binding::new(
    "raise, lower",
    "while drawing a guess: raise or lower it; so does the mouse",
    &[(Up, Guess(Raise(1))), (Down, Guess(Raise(-1)))],
)
.or_unnamed(&[
    (Char('k'), Guess(Raise(1))),
    (Char('j'), Guess(Raise(-1))),
    (WheelUp, Guess(Raise(1))),
    (WheelDown, Guess(Raise(-1))),
]);

/// They come before the pane's own, for as long as the guess is being made.
pub const WHILE_DRAWING: [Binding; 2] = [ALONG, RAISE];

/// Enough for `100%` and its tick.
const AXIS_WIDTH: u16 = 5;

struct GuessPane;

impl Pane for GuessPane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        let Some(sketch) = figures.scene.sketch() else {
            return;
        };
        let area = Apparatus::beside_chart(surface, area, figures);
        let mut bars = figures.sketch_bars(sketch, area.width.saturating_sub(AXIS_WIDTH).into());
        // Here colour tells the guess from the truth.
        bars.hues.clear();
        let mut chart = BarChart::new(surface, &bars);

        let mut legend: Vec<Line> = vec![Paint::GUESS.swatch() + Span::raw("your guess")];
        if figures.scene.hidden {
            chart.paint = Paint::GUESS;
            chart.lit_paint = Paint::solid(SELECTED);
        } else {
            chart.second = Some(SecondSeries::Behind(Paint::GUESS));
            legend.push(Paint::MAIN.swatch() + Span::raw("the true chances"));
        }
        let mut notes = Vec::new();
        if bars.bins.per_bar > 1 {
            notes.push(format!(
                "each bar is {} {}s together",
                grouped(bars.bins.per_bar),
                figures.name.noun
            ));
        }

        let chart_area = draw_notes(surface, area, legend, notes);
        let chart_area = tiles::middle_columns(chart_area, to_u16(bars.columns) + AXIS_WIDTH);
        let plot = chart.draw(surface, chart_area);
        if sketch.is_blank() {
            chart.draw_question_marks(surface, plot);
        }
        offer_to_draw(surface, &chart, plot, chart_area);
    }

    fn pictured_roll(&self) -> Option<PicturedRoll> {
        Some(PicturedRoll::OfSelection)
    }

    fn is_about_selection(&self) -> bool {
        false
    }

    fn keys(&self) -> Vec<Binding> {
        vec![keys::VIEW]
    }
}

/// A click takes a bar up to the top of its row, and one on the axis takes it down to nothing.
fn offer_to_draw(surface: &mut Surface, chart: &BarChart, plot: Rect, chart_area: Rect) {
    for bar in (0..chart.bars.bins.bars).filter(|bar| chart.bars.are_possible[*bar]) {
        let columns = tiles::columns(plot, chart.slots().slot(bar));
        for row in tiles::crossing(columns, chart_area).rows() {
            let rows_up = f64::from(plot.bottom().saturating_sub(row.y));
            let share = rows_up / f64::from(plot.height.max(1));
            let level = (share * f64::from(Sketch::TOP_LEVEL)).round() as u8;
            surface.on_click(row, Guess(Draw { bar, level }));
        }
    }
}
