//! The dynamic-programming table, with one cell explained. It can play, filling cell by cell.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::table::TablePicture;
use super::working::Focus;
use super::{NO_DICE, PACE};
use crate::explain::steps::StepCell;
use crate::scene::{PaneName, View};
use crate::tui::figures::{Figures, Measure, StepsTable};
use crate::tui::keys::PaneAction::{self, Move, Toggle};
use crate::tui::keys::{self, Binding};
use crate::tui::panes::shared::playback::{PLAY, keys_while_playing};
use crate::tui::panes::{Pane, PaneKind, any_dice};
use crate::tui::surface::{Surface, split_top, styled, to_u16};
use crate::tui::theme::{ACCENT, BOLD};
use crate::tui::work::Query;

pub const COUNTS: PaneKind = PaneKind {
    name: PaneName::COUNTS,
    label: "table",
    suits: any_dice,
    open: || Box::new(StepsPane::new(Measure::Counts)),
};

pub const PROBABILITIES: PaneKind = PaneKind {
    name: PaneName::new(View::Steps, "probabilities"),
    label: "probabilities",
    suits: any_dice,
    open: || Box::new(StepsPane::new(Measure::Probabilities)),
};

const FEWEST_TABLE_ROWS: u16 = 3;
const FEWEST_ROWS_FOR_THE_MORAL: u16 = 10;

struct StepsPane {
    measure: Measure,
    playback: Option<Filling>,
}

#[derive(Clone, Copy)]
struct Filling {
    last_filled: StepCell,
    is_paused: bool,
}

impl Pane for StepsPane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        let Some(table) = figures.steps(self.measure, figures.selected.sum) else {
            return;
        };
        let last_filled = self.playback.map(|playback| playback.last_filled);
        let Some(focus) = Focus::on(last_filled.unwrap_or(selected_cell(figures)), &table) else {
            surface.message(NO_DICE, area);
            return;
        };

        let text = explanation(surface, area, &focus, figures);
        let table_rows = area.height.saturating_sub(to_u16(text.len()));
        let [room, _] = split_top(area, table_rows.max(FEWEST_TABLE_ROWS));
        let picture = TablePicture {
            focus: &focus,
            last_filled,
        };
        let used = picture.draw(surface, room);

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
            Some(playback) => keys_while_playing(playback.is_paused),
        }
    }

    fn act(&mut self, action: PaneAction, figures: &Figures) {
        let Some(table) = figures.steps(self.measure, figures.selected.sum) else {
            return;
        };
        let Some(playback) = self.playback else {
            self.playback = Filling::start(&table, selected_cell(figures));
            return;
        };

        self.playback = match action {
            Toggle => Some(Filling {
                is_paused: !playback.is_paused,
                ..playback
            }),
            Move(..0) => Some(playback.paused().at_previous_cell(&table)),
            Move(_) => playback.paused().at_next_cell(&table),
            _ => None,
        };
    }

    fn queries(&self, figures: &Figures) -> Vec<Query> {
        vec![figures.steps_query(figures.selected.sum)]
    }

    fn subject_changed(&mut self) {
        self.playback = None;
    }

    fn pace(&self) -> Option<Duration> {
        (!self.playback?.is_paused).then_some(PACE)
    }

    fn tick(&mut self, figures: &Figures) {
        if let (Some(playback), Some(table)) = (
            self.playback,
            figures.steps(self.measure, figures.selected.sum),
        ) {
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

fn explanation(
    surface: &Surface,
    area: Rect,
    focus: &Focus,
    figures: &Figures,
) -> Vec<Line<'static>> {
    let mut lines = vec![
        styled(focus.formula(surface, area.width), BOLD),
        focus.addition(surface, area.width, |_| BOLD),
        focus.remark().into(),
    ];
    // A lesson draws its own moral.
    if area.height >= FEWEST_ROWS_FOR_THE_MORAL && !figures.context.is_picture_only {
        let moral = "Only these two rows need to be kept: that is the rolling-array method.";
        lines.push(Span::styled("● ", ACCENT) + moral.into());
    }
    if area.height >= FEWEST_ROWS_FOR_THE_MORAL {
        lines.insert(0, Line::default());
    }
    lines
}

impl Filling {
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
