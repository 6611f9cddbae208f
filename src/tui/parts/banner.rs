//! What stands above the pane: dice, with the header or a lesson's text beside them.

use ratatui::layout::{Rect, Size};
use ratatui::text::Line;

use crate::tui::figures::Figures;
use crate::tui::panes::PicturedRoll;
use crate::tui::surface::{Surface, split_left, split_top, to_u16};
use crate::tui::widgets::die::{DiceRow, DieFace};
use crate::tui::widgets::{large_text, tiles};

const FEWEST_ROWS_FOR_DICE: u16 = 20;
const GAP_AFTER_DICE: u16 = 2;

#[derive(Default)]
pub struct Banner {
    /// In large letters, above all the rest.
    pub headline: Vec<Line<'static>>,
    pub dice: Option<DiceRow>,
    pub lines: Vec<Line<'static>>,
    /// At the far end, if there is room.
    pub answer: Option<LargeAnswer>,
    /// The rows beside the dice, however few there are to fill them.
    pub least_rows: u16,
}

pub struct LargeAnswer {
    pub caption: String,
    pub figure: Line<'static>,
}

pub fn has_room_for_dice(page: Size) -> bool {
    page.height >= FEWEST_ROWS_FOR_DICE
}

/// The dice of a pictured roll, as large as fits in `room`.
pub fn dice_of(
    surface: &Surface,
    room: Size,
    figures: &Figures,
    roll: PicturedRoll,
) -> Option<DiceRow> {
    let for_show = figures.roll_for_show()?;
    // A pick or a rolled number of dice has no one look, until it has been rolled.
    let has_one_look = figures.dice().formula().has_fixed_count();
    let throw = match roll {
        PicturedRoll::OfSelection if figures.selected.is_lit => figures.roll_of_selection(),
        PicturedRoll::OfSelection => figures.dice().has_fixed_dice().then(|| for_show.clone()),
        PicturedRoll::LastThrown => figures.last_throw().cloned(),
    };

    // Colours tell dice apart, and not the throws of one die.
    let is_ordered = figures.dice().has_fixed_dice();
    let faces = match throw {
        Some(throw) => DieFace::all_of(&throw, is_ordered),
        None if !has_one_look => return None,
        None => {
            let faces = DieFace::all_of(&for_show, is_ordered).into_iter();
            faces.map(DieFace::unknown).collect()
        }
    };
    DiceRow::fitting(surface, &faces, room)
}

impl Banner {
    /// The columns that some dice take from the lines beside them.
    pub fn width_of(dice: Option<&DiceRow>) -> u16 {
        dice.map_or(0, |dice| dice.size().width + GAP_AFTER_DICE)
    }

    fn headline_rows(&self) -> u16 {
        match to_u16(self.headline.len()) {
            0 => 0,
            lines => lines * large_text::LETTER.height + 1,
        }
    }

    pub fn height(&self) -> u16 {
        let dice_rows = self.dice.as_ref().map_or(0, |dice| dice.size().height);
        let line_rows = to_u16(self.lines.len()).max(self.least_rows);
        self.headline_rows() + line_rows.max(dice_rows)
    }

    pub fn draw(self, surface: &mut Surface, area: Rect) {
        let [headline, rest] = split_top(area, self.headline_rows());
        large_text::write(surface, self.headline, headline);

        let [dice_area, beside] = split_left(rest, Self::width_of(self.dice.as_ref()));
        if let Some(dice) = &self.dice {
            dice.draw(surface, dice_area);
        }

        let widths = self.lines.iter().map(|line| surface.measure_line(line));
        let [_, spare] = split_left(beside, widths.fold(0, u16::max) + GAP_AFTER_DICE);
        if let Some(answer) = self.answer {
            answer.draw(surface, spare);
        }
        surface.write_sentences(self.lines, beside);
    }
}

impl LargeAnswer {
    fn draw(self, surface: &mut Surface, area: Rect) {
        let [caption_row, below] = split_top(area, 1);
        let text = self.figure.to_string();
        let has_room_for_caption = surface.measure(&self.caption) <= area.width;
        if !large_text::fits(surface, &text, below.as_size()) || !has_room_for_caption {
            return;
        }

        let start = below.width - large_text::width(surface, &text);
        surface.write(Line::from(self.caption).right_aligned(), caption_row);
        large_text::write(
            surface,
            vec![self.figure],
            tiles::columns(below, start..below.width),
        );
    }
}
