//! The dynamic programme as a picture. It can play, building the new chart bar by bar.

use std::time::Duration;

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::picture::StepPicture;
use super::working::Focus;
use super::{NO_DICE, PACE};
use crate::dice::{Dice, SumRange};
use crate::explain::steps::StepCell;
use crate::scene::{PaneName, Scene, View};
use crate::tui::figures::{Figure, Figures, Measure};
use crate::tui::keys::PaneAction::{self, Move, Toggle};
use crate::tui::keys::{self, Binding};
use crate::tui::panes::shared::playback::{PLAY, keys_while_playing};
use crate::tui::panes::{Pane, PaneKind};
use crate::tui::surface::{Surface, styled};
use crate::tui::theme::{BOLD, PLAIN, ground_of};
use crate::tui::widgets::large_text;
use crate::tui::work::Query;

pub const PICTURE: PaneKind = PaneKind {
    name: PaneName::new(View::Steps, "picture"),
    label: "picture",
    suits: has_few_faces,
    open: || Box::new(PicturePane::default()),
};

/// A wider window would be far wider than any screen.
const MOST_FACES: u64 = 300;
const MOST_DIGITS: usize = 9;
const FEWEST_ROWS_FOR_THE_QUESTION: u16 = 18;
const FEWEST_ROWS_FOR_A_GAP: u16 = 14;
const FEWEST_ROWS_FOR_LARGE_LETTERS: u16 = 28;

fn has_few_faces(dice: &Dice, _: &Scene) -> bool {
    let mut pools = dice.pools().iter();
    pools.all(|(_, pool)| pool.success.is_some() || pool.faces.die().face_count() <= MOST_FACES)
}

#[derive(Default)]
struct PicturePane {
    playback: Option<Building>,
}

#[derive(Clone, Copy)]
struct Building {
    last_built: i64,
    is_paused: bool,
}

impl Pane for PicturePane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        let sum = self.sum(figures);
        let Some(table) = figures.steps(Measure::Counts, sum) else {
            return;
        };
        let dice = figures.dice().count();
        let Some(focus) = Focus::on(StepCell { dice, sum }, &table) else {
            surface.message(NO_DICE, area);
            return;
        };
        let picture = StepPicture {
            focus: &focus,
            is_building: self.playback.is_some(),
        };

        let ending = ending(figures, sum);
        let room = area.width.saturating_sub(surface.measure(&ending));
        let addition = focus.addition(surface, room, |cell| {
            let is_there = table.has(cell);
            let hue = is_there.then(|| picture.hue_of(sum - cell.sum));
            hue.map_or(PLAIN, |hue| hue.block.bold())
        });
        let is_large = area.height >= FEWEST_ROWS_FOR_LARGE_LETTERS
            && large_text::fits(surface, &addition.to_string(), area.as_size());

        let asks = area.height >= FEWEST_ROWS_FOR_THE_QUESTION && !figures.context.is_in_lesson;
        let large_rows = large_text::LETTER.height + 1;
        let [question_row, charts, _, large_area, addition_row] = Layout::vertical([
            Constraint::Length(if asks { 2 } else { 0 }),
            Constraint::Fill(1),
            Constraint::Length((area.height >= FEWEST_ROWS_FOR_A_GAP).into()),
            Constraint::Length(if is_large { large_rows } else { 0 }),
            Constraint::Length(1),
        ])
        .areas(area);

        surface.write(question(figures, sum), question_row);
        picture.draw(surface, charts);
        if is_large {
            // Large letters are blocks of colour themselves.
            let mut large = addition.clone();
            for term in large
                .spans
                .iter_mut()
                .filter(|span| span.style.bg.is_some())
            {
                term.style = ground_of(term.style);
            }
            large_text::write_centred(surface, large, large_area);
        }
        let line = addition + Span::styled(ending, BOLD);
        draw_addition(surface, addition_row, line, figures, sum);
    }

    fn is_about_selection(&self) -> bool {
        false
    }

    fn keys(&self) -> Vec<Binding> {
        match self.playback {
            Some(playback) => keys_while_playing(playback.is_paused),
            None => vec![
                keys::SUM.labelled("slide"),
                PLAY,
                keys::DICE,
                keys::PANE,
                keys::VIEW,
                keys::ASK,
            ],
        }
    }

    fn act(&mut self, action: PaneAction, figures: &Figures) {
        let Some(Building {
            last_built,
            is_paused,
        }) = self.playback
        else {
            self.play_from(Some(figures.sums.lowest()), false);
            return;
        };

        match action {
            Toggle => self.play_from(Some(last_built), !is_paused),
            Move(..0) => self.play_from(Some(figures.sums.moved(last_built, -1)), true),
            Move(_) => self.play_from(figures.sums.after(last_built), true),
            _ => self.playback = None,
        }
    }

    fn queries(&self, figures: &Figures) -> Vec<Query> {
        vec![figures.steps_query(self.sum(figures))]
    }

    fn subject_changed(&mut self) {
        self.playback = None;
    }

    fn pace(&self) -> Option<Duration> {
        (!self.playback?.is_paused).then_some(PACE)
    }

    /// It waits until its bar has been shown, so that none is skipped.
    fn tick(&mut self, figures: &Figures) {
        if let Some(playback) = self.playback
            && figures
                .steps(Measure::Counts, playback.last_built)
                .is_some()
        {
            self.play_from(figures.sums.after(playback.last_built), false);
        }
    }
}

impl PicturePane {
    /// The sum of the bar that is explained.
    fn sum(&self, figures: &Figures) -> i64 {
        let built = self.playback.map(|playback| playback.last_built);
        figures.sums.nearest(built.unwrap_or(figures.selected.sum))
    }

    /// With no sum left, it stops.
    fn play_from(&mut self, sum: Option<i64>, is_paused: bool) {
        self.playback = sum.map(|last_built| Building {
            last_built,
            is_paused,
        });
    }
}

fn question(figures: &Figures, sum: i64) -> Line<'static> {
    let text = match figures.main.count(SumRange::exactly(sum), MOST_DIGITS) {
        _ if figures.dice().is_weighted() => format!("Where does the weight of {sum} come from?"),
        Figure::Exact(count) if count == "1" => {
            format!("Where does the one way to make {sum} come from?")
        }
        Figure::Exact(count) => format!("Where do the {count} ways to make {sum} come from?"),
        _ => format!("Where do the ways to make {sum} come from?"),
    };
    styled(text, BOLD)
}

/// ` of 216 rolls make 9`.
fn ending(figures: &Figures, sum: i64) -> String {
    let of_all = match figures.main.total(MOST_DIGITS) {
        Figure::Exact(total) => format!(" of {total}"),
        _ => String::new(),
    };
    if figures.dice().is_weighted() {
        format!("{of_all} is the weight of {sum}")
    } else {
        format!("{of_all} rolls make {sum}")
    }
}

/// With the probability at the far end, if there is room.
fn draw_addition(surface: &mut Surface, row: Rect, addition: Line, figures: &Figures, sum: i64) {
    let event = SumRange::exactly(sum);
    let chance = format!(
        "   P({}) {}",
        figures.name.claim(event),
        figures.main.percent(event).with_sign()
    );
    let fits = surface.measure_line(&addition) + surface.measure(&chance) <= row.width;
    if fits && !figures.context.is_in_lesson {
        surface.write(Line::from(chance).right_aligned(), row);
    }
    surface.write(addition, row);
}
