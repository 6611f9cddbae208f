//! The ways to make one sum: as pictures of dice where they fit, and else as rows of numbers.

use std::ops::Range;

use num_traits::One;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};

use crate::dice::Dice;
use crate::experiment::Throw;
use crate::explain::ways::{Combination, WaysOrder, WaysPage};
use crate::text::{counted, grouped, joined};
use crate::tui::figures::{Figures, WaysOfSum};
use crate::tui::surface::{Surface, split_left, split_top, styled, to_u16};
use crate::tui::theme::{BARS, BOLD, LIT, SELECTED};
use crate::tui::widgets::die::{DiceRow, DieFace, DieSize};
use crate::tui::widgets::scroll::Scroll;
use crate::tui::widgets::{large_text, rules, tiles};

const MOST_DICE_SPELLED: u64 = 12;
/// No row has room for more.
const MOST_FACES_WRITTEN: usize = 120;
const MOST_DICE_DRAWN: u64 = 6;
/// The width of a list is judged from so many of its rows.
const ROWS_MEASURED: usize = 40;
/// The title and the headings above a list, and the rule and the addition below it.
const FRAME_ROWS: u16 = 4;
/// The heading "arrangements", with the margins of both columns.
const WIDTH_OF_COUNTS: u16 = 16;
const NARROWEST_LIST: u16 = 30;
/// `× 24` after a row of dice, and a gap.
const WIDTH_OF_TIMES: u16 = 6;
const GAP_BETWEEN_ROLLS: u16 = 6;

pub struct WaysList<'a> {
    ways: &'a WaysOfSum<'a>,
    dice: &'a Dice,
    is_ordered: bool,
    is_weighted: bool,
    has_large_total: bool,
    pub is_selected: bool,
}

impl<'a> WaysList<'a> {
    pub fn new(ways: &'a WaysOfSum, order: WaysOrder, figures: &Figures<'a>) -> Self {
        Self {
            ways,
            dice: figures.dice(),
            is_ordered: order == WaysOrder::OrderedRolls,
            is_weighted: figures.dice().is_weighted(),
            // In a lesson, the question is the largest thing on screen.
            has_large_total: !figures.context.is_in_lesson && !figures.scene.hidden,
            is_selected: ways.sum == figures.selected.sum,
        }
    }

    pub fn sum(&self) -> i64 {
        self.ways.sum
    }

    /// None while they are hidden.
    fn combinations(&self) -> &'a [Combination] {
        self.ways.page.map_or(&[], |page| &page.combinations)
    }

    fn is_whole(&self) -> bool {
        self.ways
            .page
            .is_some_and(|page| page.start == 0 && !page.goes_on)
    }

    fn is_by_multiplicity(&self) -> bool {
        !self.is_ordered && self.ways.dice.count() > MOST_DICE_SPELLED
    }

    /// Rows that are spaced out have room to show their faces as tiny dice.
    fn faces(&self, way: &Combination, is_spaced: bool) -> Line<'static> {
        if is_spaced && self.has_few_dice() {
            let dice = self.dice_of(way);
            let mut spans: Vec<Span> = dice
                .iter()
                .flat_map(|die| [die.as_span(), " ".into()])
                .collect();
            spans.pop();
            return spans.into();
        }

        let text = if self.ways.dice.count() == 0 {
            "no dice".into()
        } else if self.is_ordered {
            format!("({})", joined(way.faces().take(MOST_FACES_WRITTEN), ", "))
        } else if self.is_by_multiplicity() {
            way.by_multiplicity()
        } else if self.dice.kept() < self.dice.count() {
            joined(self.dice_of(way).iter().map(DieFace::numeral), " ")
        } else {
            way.spelled_out()
        };
        styled(text, BOLD)
    }

    pub fn least_width(&self, surface: &Surface) -> u16 {
        let measured = self.combinations().iter().take(ROWS_MEASURED);
        let widths = measured.map(|way| surface.measure_line(&self.faces(way, self.is_whole())));
        let with_counts = widths.max().unwrap_or(0).saturating_add(WIDTH_OF_COUNTS);
        with_counts.max(NARROWEST_LIST)
    }

    fn title(&self) -> Line<'static> {
        let sum = self.sum();
        let name = if self.is_selected {
            Span::styled(format!("▶ sum {sum} "), LIT)
        } else {
            Span::styled(format!("  sum {sum} "), BOLD)
        };

        // A face that stands twice on its die makes rolls that look alike, and share a row.
        let [one, many] = if self.is_ordered && self.has_counts() {
            ["order of faces", "orders of faces"]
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

    fn dice_of(&self, way: &Combination) -> Vec<DieFace> {
        let faces: Vec<i64> = way.faces().collect();
        DieFace::all_of(&Throw::showing(self.dice, &faces), self.is_ordered)
    }

    /// Whether each way is drawn die by die.
    fn has_few_dice(&self) -> bool {
        (1..=MOST_DICE_DRAWN).contains(&self.ways.dice.count())
    }

    /// Whether a way can stand for more than one roll.
    fn has_counts(&self) -> bool {
        let mut ways = self.combinations().iter();
        !self.is_ordered || ways.any(|way| !way.arrangements.is_one())
    }

    /// The room for each way as dice of this size, if the whole list then fits.
    pub fn place_for_dice(&self, area: Rect, size: DieSize) -> Option<Size> {
        if !self.is_whole() || !self.has_few_dice() {
            return None;
        }
        let after_dice = if self.has_counts() {
            WIDTH_OF_TIMES
        } else {
            GAP_BETWEEN_ROLLS
        };
        let mut place = Size::ZERO;
        for way in self.combinations() {
            let row = DiceRow::of_size(&self.dice_of(way), size, area.width)?.size();
            place = Size::new(place.width.max(row.width + after_dice), row.height + 1);
        }

        let across = area.width.checked_div(place.width)?;
        let down = area.height.saturating_sub(FRAME_ROWS - 1) / place.height;
        let places = usize::from(across) * usize::from(down);
        (self.combinations().len() <= places).then_some(place)
    }

    /// Down each column, and then on to the next.
    pub fn draw_as_dice(&self, surface: &mut Surface, area: Rect, size: DieSize) {
        let Some(place) = self.place_for_dice(area, size) else {
            return;
        };
        let ways = self.combinations();
        // Counts are compared down a column, and the orders of a combination go in pairs.
        let count = to_u16(ways.len());
        let is_one_column = self.has_counts() && count * place.height + FRAME_ROWS <= area.height;
        let place = match is_one_column {
            true => Size::new(area.width, place.height),
            false => place,
        };
        let down = count.div_ceil(area.width / place.width);
        let below_title = surface.write_lines(vec![self.title(), Line::default()], area);
        let [pictures, _] = split_top(below_title, down * place.height);

        let columns = tiles::across(pictures, place.width);
        let places = columns.flat_map(|column| tiles::down(column, place.height));
        for (way, place) in ways.iter().zip(places) {
            self.draw_dice(surface, place, way, size);
        }

        // The rule takes the gap under the last dice.
        let [_, rest] = split_top(below_title, pictures.height.saturating_sub(1));
        self.draw_addition(surface, rest, 0..ways.len());
    }

    fn draw_dice(&self, surface: &mut Surface, area: Rect, way: &Combination, size: DieSize) {
        let Some(row) = DiceRow::of_size(&self.dice_of(way), size, area.width) else {
            return;
        };
        row.draw(surface, area);
        if self.has_counts() {
            let [_, times] = split_left(area, row.size().width);
            let mut line = styled(format!("× {} ", self.ways.arrangements_figure(way)), BOLD);
            let room = times.width.saturating_sub(surface.measure_line(&line));
            line.extend(self.dots(std::slice::from_ref(way), room));
            surface.write(line, tiles::middle_row(times));
        }
    }

    pub fn draw_as_rows(&self, surface: &mut Surface, area: Rect, scroll: &mut Scroll) {
        let below_title = surface.write_lines(vec![self.title()], area);
        let Some(page) = self.ways.page else {
            self.draw_unknown(surface, below_title);
            return;
        };

        let room = usize::from(area.height.saturating_sub(FRAME_ROWS).max(1));
        let len = if page.goes_on { usize::MAX } else { page.end() };
        let visible = scroll.visible(len, room);
        let ways = rows_of(page, visible.clone());
        let is_spaced = self.is_whole() && 2 * ways.len() <= room + 1;

        let lines = self.lines(surface, ways, area.width, is_spaced);
        let rows = to_u16(lines.len()).min(below_title.height.saturating_sub(2));
        let [list, rest] = split_top(below_title, rows);
        surface.write_lines(lines, list);
        self.draw_addition(surface, rest, visible.start..visible.start + ways.len());
    }

    /// One set of dice with question marks, in place of the hidden list.
    fn draw_unknown(&self, surface: &mut Surface, area: Rect) {
        let [_, below_gap] = split_top(area, 1);
        let throw = self.has_few_dice().then(|| Throw::for_show(self.dice));
        let dice = throw.map_or(Vec::new(), |it| DieFace::all_of(&it, self.is_ordered));
        let unknown: Vec<DieFace> = dice.into_iter().map(DieFace::unknown).collect();

        match DiceRow::fitting(surface, &unknown, below_gap.as_size()) {
            Some(row) => row.draw(surface, below_gap),
            None => surface.write(styled("  ?", BOLD), below_gap),
        }
    }

    fn counts_heading(&self) -> &'static str {
        if self.is_weighted {
            "weight"
        } else if self.is_ordered {
            "rolls"
        } else {
            "arrangements"
        }
    }

    /// The headings, and a line for each way.
    fn lines(
        &self,
        surface: &Surface,
        ways: &[Combination],
        width: u16,
        is_spaced: bool,
    ) -> Vec<Line<'static>> {
        let faces: Vec<Line> = ways.iter().map(|way| self.faces(way, is_spaced)).collect();
        let count_of = |way| self.ways.arrangements_figure(way).to_string();
        let counts: Vec<String> = ways.iter().map(count_of).collect();

        // The faces give way to the counts, which must never be cut.
        let count_width = counts
            .iter()
            .map(|it| surface.measure(it))
            .fold(0, u16::max);
        let counts_column = count_width.max(surface.measure(self.counts_heading()));
        let faces_width = faces
            .iter()
            .map(|line| surface.measure_line(line))
            .fold(surface.measure(self.faces_heading()), u16::max)
            .min(width.saturating_sub(counts_column + 4));
        let faces_cell = |faces: Line<'static>| {
            let mut cell = Line::from("  ");
            match faces_width.checked_sub(surface.measure_line(&faces)) {
                Some(spare) => cell.extend(faces + Span::raw(" ".repeat(spare.into()))),
                None => cell.push_span(surface.fit(&faces.to_string(), faces_width)),
            }
            cell + Span::raw("  ")
        };

        let mut headings = faces_cell(self.faces_heading().into());
        if self.has_counts() {
            headings.push_span(self.counts_heading());
        }

        let dots = self.dots(ways, width.saturating_sub(faces_width + count_width + 5));
        let mut lines = vec![headings];
        for (row, (faces, count)) in faces.into_iter().zip(&counts).enumerate() {
            let mut line = faces_cell(faces);
            if self.has_counts() {
                line.push_span(Span::styled(surface.pad_left(count, count_width), BOLD));
                line.extend(dots.get(row).cloned());
            }
            if is_spaced && row > 0 {
                lines.push(Line::default());
            }
            lines.push(line);
        }
        lines
    }

    fn faces_heading(&self) -> &'static str {
        if self.is_by_multiplicity() {
            "face×how many"
        } else {
            "faces"
        }
    }

    /// A dot for each arrangement of each way. Empty unless all of them fit in `width`.
    fn dots(&self, ways: &[Combination], width: u16) -> Vec<Span<'static>> {
        let style = if self.is_selected { SELECTED } else { BARS };
        let dots_of = |way: &Combination| {
            let count = u16::try_from(self.ways.arrangements(way)?).ok()?;
            (count <= width / 2).then(|| Span::styled(" ●".repeat(count.into()), style))
        };
        let all: Option<Vec<Span>> = ways.iter().map(dots_of).collect();
        all.unwrap_or_default()
    }

    fn draw_addition(&self, surface: &mut Surface, area: Rect, visible: Range<usize>) {
        let [rule, addition] = split_top(area, 1);
        surface.render(rules::horizontal(), rule);

        let [long, short] = self.wordings_of_addition(visible);
        let fits = surface.measure(&long) <= area.width;
        let wording = styled(if fits { long } else { short }, BOLD);
        let below = surface.write_lines(vec![wording, Line::default()], addition);

        let total = self.total();
        if self.has_large_total && large_text::fits(surface, &total, below.as_size()) {
            large_text::write(surface, vec![total.into()], below);
        }
    }

    /// `25 rolls`.
    fn total(&self) -> String {
        let unit = if self.is_weighted {
            "in weight"
        } else if self.ways.is_one_roll {
            "roll"
        } else {
            "rolls"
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

/// Those of some rows of the whole list that a page holds. None, if it does not hold the first.
fn rows_of(page: &WaysPage, rows: Range<usize>) -> &[Combination] {
    let Some(first) = rows.start.checked_sub(page.start) else {
        return &[];
    };
    let from_first = page.combinations.get(first..).unwrap_or_default();
    &from_first[..rows.len().min(from_first.len())]
}
