//! The ways to make one sum: what stands above and below them, however they are drawn.

use std::ops::Range;

use num_traits::One;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::dice::{Device, Dice};
use crate::experiment::Throw;
use crate::explain::ways::{Combination, WaysOrder};
use crate::text::{counted, grouped, joined};
use crate::tui::figures::{Figures, WaysOfSum};
use crate::tui::surface::{Surface, split_top, styled};
use crate::tui::theme::{BARS, BOLD, LIT, SELECTED};
use crate::tui::widgets::die::DieFace;
use crate::tui::widgets::{large_text, rules};

const MOST_DICE_DRAWN: u64 = 6;
/// The title and the headings above a list, and the rule and the addition below it.
pub const FRAME_ROWS: u16 = 4;

pub struct WaysList<'a> {
    pub ways: &'a WaysOfSum<'a>,
    pub dice: &'a Dice,
    pub is_ordered: bool,
    pub is_weighted: bool,
    is_in_lesson: bool,
    pub is_selected: bool,
}

impl<'a> WaysList<'a> {
    pub fn new(ways: &'a WaysOfSum, order: WaysOrder, figures: &Figures<'a>) -> Self {
        Self {
            ways,
            dice: figures.dice(),
            is_ordered: order == WaysOrder::OrderedRolls,
            is_weighted: figures.dice().is_weighted(),
            is_in_lesson: figures.context.is_in_lesson,
            is_selected: ways.sum == figures.selected.sum,
        }
    }

    pub fn sum(&self) -> i64 {
        self.ways.sum
    }

    /// None while they are hidden.
    pub fn combinations(&self) -> &'a [Combination] {
        self.ways.page.map_or(&[], |page| &page.combinations)
    }

    pub fn is_whole(&self) -> bool {
        self.ways
            .page
            .is_some_and(|page| page.start == 0 && !page.goes_on)
    }

    pub fn title(&self) -> Line<'static> {
        let sum = self.dice.label_of_sum(self.sum());
        let name = if self.is_selected {
            Span::styled(format!("▶ {sum} "), LIT)
        } else {
            Span::styled(format!("  {sum} "), BOLD)
        };

        // A face that stands twice on its die makes rolls that look alike, and share a row.
        let [one, many] = if self.is_ordered && self.has_counts() {
            ["order of faces", "orders of faces"]
        } else if self.is_ordered && self.dice.device() != Device::Die {
            ["order", "orders"]
        } else if self.is_ordered {
            ["ordered roll", "ordered rolls"]
        } else {
            ["combination", "combinations"]
        };
        let how_many = match self.ways.page {
            Some(page) if !page.goes_on => counted(page.end() as u64, one, many),
            _ => many.to_owned(),
        };
        name + format!(" {how_many}{}", self.dice.constant_in_words()).into()
    }

    pub fn dice_of(&self, way: &Combination) -> Vec<DieFace> {
        let faces: Vec<i64> = way.faces().collect();
        DieFace::all_of(&Throw::showing(self.dice, &faces), self.is_ordered)
    }

    /// Whether each way is drawn die by die.
    pub fn has_few_dice(&self) -> bool {
        let dice = self.ways.dice;
        (1..=MOST_DICE_DRAWN).contains(&dice.count()) && !dice.is_multiplied()
    }

    /// Whether a way can stand for more than one roll.
    pub fn has_counts(&self) -> bool {
        let mut ways = self.combinations().iter();
        !self.is_ordered || ways.any(|way| !way.arrangements.is_one())
    }

    /// A dot for each arrangement of each way. Empty unless all of them fit in `width`.
    pub fn dots(&self, ways: &[Combination], width: u16) -> Vec<Span<'static>> {
        let style = if self.is_selected { SELECTED } else { BARS };
        let dots_of = |way: &Combination| {
            let count = u16::try_from(self.ways.arrangements(way)?).ok()?;
            (count <= width / 2).then(|| Span::styled(" ●".repeat(count.into()), style))
        };
        let all: Option<Vec<Span>> = ways.iter().map(dots_of).collect();
        all.unwrap_or_default()
    }

    pub fn draw_addition(&self, surface: &mut Surface, area: Rect, visible: Range<usize>) {
        let [rule, addition] = split_top(area, 1);
        surface.render(rules::horizontal(), rule);

        let [long, short] = self.wordings_of_addition(visible);
        let fits = surface.measure(&long) <= area.width;
        let wording = styled(if fits { long } else { short }, BOLD);
        let below = surface.write_lines(vec![wording, Line::default()], addition);

        let total = self.total();
        // A small window has no large question, and the total must not outdo that.
        let is_outdoing = self.is_in_lesson && !large_text::suits(surface.buffer.area.as_size());
        let is_known = !self.ways.count.is_hidden();
        if is_known && !is_outdoing && large_text::fits(surface, &total, below.as_size()) {
            large_text::write(surface, vec![total.into()], below);
        }
    }

    /// `25 rolls`.
    fn total(&self) -> String {
        let unit = if self.is_weighted {
            "in weight"
        } else {
            self.dice.names_of_a_result()[usize::from(!self.ways.is_one_roll)]
        };
        format!("{} {unit}", self.ways.count)
    }

    /// `6 + 6 + 3 + 3 + 6 + 1 = 25 rolls`, or where the visible rows stand in a longer list.
    /// The second is for less room.
    fn wordings_of_addition(&self, visible: Range<usize>) -> [String; 2] {
        let total = self.total();
        let in_all = format!("{total} in all");

        let ways = self.combinations();
        if self.is_whole() && visible.len() == ways.len() {
            if self.is_ordered || ways.len() < 2 {
                return [in_all.clone(), in_all];
            }
            let terms = joined(
                ways.iter().map(|way| self.ways.arrangements_figure(way)),
                " + ",
            );
            return [format!("{terms} = {total}"), in_all];
        }

        let goes_on = self
            .ways
            .page
            .is_some_and(|page| page.goes_on || visible.end < page.end());
        let short = if goes_on {
            format!("the list goes on: {in_all}")
        } else {
            format!("the list ends: {in_all}")
        };
        let (first, last) = (grouped(visible.start + 1), grouped(visible.end));
        [format!("rows {first} to {last}; {short}"), short]
    }
}
