//! The dynamic-programming table, with one cell explained. It can play, filling cell by cell.

mod table;
mod working;

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use table::TablePicture;
use working::Focus;

use super::{Pane, PaneKind, any_dice};
use crate::explain::steps::StepCell;
use crate::scene::{PaneName, View};
use crate::tui::figures::{Figures, Measure, StepsTable};
use crate::tui::input::Key;
use crate::tui::keys::Action::InPane;
use crate::tui::keys::PaneAction::{self, Move, Stop, Toggle};
use crate::tui::keys::{self, Binding};
use crate::tui::surface::{Surface, split_top, styled, to_u16, with_top_margin};
use crate::tui::theme::{ACCENT, BOLD};
use crate::tui::work::Query;

pub const COUNTS: PaneKind = PaneKind {
    name: PaneName::new(View::Steps, "counts"),
    label: "counts",
    suits: any_dice,
    open: || Box::new(StepsPane::new(Measure::Counts)),
};

pub const PROBABILITIES: PaneKind = PaneKind {
    name: PaneName::new(View::Steps, "probabilities"),
    label: "probabilities",
    suits: any_dice,
    open: || Box::new(StepsPane::new(Measure::Probabilities)),
};

const PLAY: Binding = Binding::new(
    "play",
    "in Steps, fill the table cell by cell, or pause",
    &[(Key::Char(' '), InPane(Toggle))],
);

const STEP: Binding = Binding::new(
    "step",
    "a cell back or on",
    &[(Key::Up, InPane(Move(-1))), (Key::Down, InPane(Move(1)))],
)
.or_unnamed(&[
    (Key::Char('k'), InPane(Move(-1))),
    (Key::Char('j'), InPane(Move(1))),
    (Key::WheelUp, InPane(Move(-1))),
    (Key::WheelDown, InPane(Move(1))),
]);

const STOP: Binding = Binding::new(
    "stop",
    "stop filling the table",
    &[(Key::Esc, InPane(Stop))],
);

/// One cell, at a pace that a class can follow.
const PACE: Duration = Duration::from_millis(600);
const FEWEST_TABLE_ROWS: u16 = 3;
const FEWEST_ROWS_FOR_THE_MORAL: u16 = 10;

struct StepsPane {
    measure: Measure,
    playback: Option<Playback>,
}

#[derive(Clone, Copy)]
struct Playback {
    last_filled: StepCell,
    is_paused: bool,
}

impl Pane for StepsPane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        let Some(table) = figures.steps(self.measure) else {
            return;
        };
        let last_filled = self.playback.map(|playback| playback.last_filled);
        let Some(focus) = Focus::on(last_filled.unwrap_or(selected_cell(figures)), &table) else {
            let text = "With no dice there is one sum, made in one way. \
                        Every table starts from that cell.";
            surface.message(text, area);
            return;
        };

        let text = explanation(surface, area, &focus);
        let table_rows = area.height.saturating_sub(to_u16(text.len()));
        let [room, _] = split_top(area, table_rows.max(FEWEST_TABLE_ROWS));
        let picture = TablePicture {
            focus: &focus,
            last_filled,
        };
        let used = picture.draw(surface, with_top_margin(room, 9));

        let [_, below] = split_top(area, used.bottom() - area.top());
        surface.write_lines(text, below);
    }

    fn keys(&self) -> Vec<Binding> {
        match self.playback {
            None => vec![
                PLAY,
                keys::SUM,
                keys::DICE,
                keys::PANE,
                keys::VIEW,
                keys::ASK,
            ],
            Some(playback) if playback.is_paused => vec![PLAY, STEP, STOP],
            Some(_) => vec![PLAY.labelled("pause"), STEP, STOP],
        }
    }

    fn act(&mut self, action: PaneAction, figures: &Figures) {
        let Some(table) = figures.steps(self.measure) else {
            return;
        };
        let Some(playback) = self.playback else {
            self.playback = Playback::start(&table, selected_cell(figures));
            return;
        };

        self.playback = match action {
            Toggle => Some(Playback {
                is_paused: !playback.is_paused,
                ..playback
            }),
            Move(..0) => Some(playback.paused().at_previous_cell(&table)),
            Move(_) => playback.paused().at_next_cell(&table),
            _ => None,
        };
    }

    fn queries(&self, figures: &Figures) -> Vec<Query> {
        vec![figures.steps_query()]
    }

    fn subject_changed(&mut self) {
        self.playback = None;
    }

    fn pace(&self) -> Option<Duration> {
        (!self.playback?.is_paused).then_some(PACE)
    }

    fn tick(&mut self, figures: &Figures) {
        if let (Some(playback), Some(table)) = (self.playback, figures.steps(self.measure)) {
            self.playback = playback.at_next_cell(&table);
        }
    }
}

impl StepsPane {
    fn new(measure: Measure) -> Self {
        Self {
            measure,
            playback: None,
        }
    }
}

fn selected_cell(figures: &Figures) -> StepCell {
    StepCell {
        dice: figures.dice().count(),
        sum: figures.selected.sum,
    }
}

fn explanation(surface: &Surface, area: Rect, focus: &Focus) -> Vec<Line<'static>> {
    let mut lines = vec![
        styled(focus.formula(surface, area.width), BOLD),
        styled(focus.addition(surface, area.width), BOLD),
        focus.remark().into(),
    ];
    if area.height >= FEWEST_ROWS_FOR_THE_MORAL {
        let moral = "Only these two rows need to be kept: that is the rolling-array method.";
        lines.insert(0, Line::default());
        lines.push(Span::styled("● ", ACCENT) + moral.into());
    }
    lines
}

impl Playback {
    /// A table that is held whole fills from its first cell, and a larger one from the selected
    /// cell.
    fn start(table: &StepsTable, selected: StepCell) -> Option<Self> {
        let mut cells = table.cells();
        let last_filled = cells.find(|cell| table.is_whole() || *cell == selected)?;
        Some(Self {
            last_filled,
            is_paused: false,
        })
    }

    fn paused(self) -> Self {
        Self {
            is_paused: true,
            ..self
        }
    }

    /// `None` after the last cell.
    fn at_next_cell(self, table: &StepsTable) -> Option<Self> {
        let last_filled = table.cells().find(|cell| *cell > self.last_filled)?;
        Some(Self {
            last_filled,
            ..self
        })
    }

    fn at_previous_cell(self, table: &StepsTable) -> Self {
        let before = table.cells().rfind(|cell| *cell < self.last_filled);
        Self {
            last_filled: before.unwrap_or(self.last_filled),
            ..self
        }
    }
}
