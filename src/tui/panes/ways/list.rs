//! The ways to make one sum: as pictures of dice where they fit, and else as rows of numbers.

use std::ops::Range;

use num_traits::One;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::dice::{Dice, Die};
use crate::explain::ways::{Combination, WaysOrder, WaysPage};
use crate::number::digits::abbreviated;
use crate::text::{counted, grouped, joined};
use crate::tui::figures::{Figures, WaysOfSum};
use crate::tui::surface::{Surface, split_left, split_top, styled, to_u16};
use crate::tui::theme::{BARS, BOLD, INVERSE, LIT, SELECTED};
use crate::tui::widgets::die::{self, DieFace};
use crate::tui::widgets::scroll::Scroll;
use crate::tui::widgets::{rules, tiles};

const MOST_DICE_SPELLED: u64 = 12;
/// No row has room for more.
const MOST_FACES_WRITTEN: usize = 120;
const MOST_DIGITS: usize = 12;
/// The width of a list is judged from so many of its rows.
const ROWS_MEASURED: usize = 40;
/// The title and the headings above a list, and the rule and the addition below it.
const FRAME_ROWS: u16 = 4;
/// The heading "arrangements", with the margins of both columns.
const WIDTH_OF_COUNTS: u16 = 16;
const NARROWEST_LIST: u16 = 30;
const SHORTEST_RULE: u16 = 36;
/// `× 24` after a row of dice, and a gap.
const WIDTH_OF_TIMES: usize = 6;
/// A row of dice, with the gap under it.
const DICE_ROWS: u16 = die::SIZE.height + 1;

pub struct WaysList<'a> {
    ways: &'a WaysOfSum<'a>,
    dice: &'a Dice,
    is_ordered: bool,
    is_weighted: bool,
    pub is_selected: bool,
}

impl<'a> WaysList<'a> {
    pub fn new(ways: &'a WaysOfSum, order: WaysOrder, figures: &Figures<'a>) -> Self {
        Self {
            ways,
            dice: figures.dice(),
            is_ordered: order == WaysOrder::OrderedRolls,
            is_weighted: figures.dice().is_weighted(),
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

    fn faces(&self, way: &Combination) -> String {
        if self.ways.dice.count() == 0 {
            "no dice".into()
        } else if self.is_ordered {
            format!("({})", joined(way.faces().take(MOST_FACES_WRITTEN), ", "))
        } else if self.is_by_multiplicity() {
            way.by_multiplicity()
        } else {
            way.spelled_out()
        }
    }

    pub fn least_width(&self, surface: &Surface) -> u16 {
        let measured = self.combinations().iter().take(ROWS_MEASURED);
        let widths = measured.map(|way| surface.measure(&self.faces(way)));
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

        let [one, many] = if self.is_ordered {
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

    /// The columns of one combination drawn as dice, with its number of arrangements.
    fn width_as_dice(&self) -> u16 {
        to_u16(self.ways.dice.count() as usize * usize::from(die::PITCH) + WIDTH_OF_TIMES)
    }

    pub fn fits_as_dice(&self, area: Rect) -> bool {
        let groups = &self.ways.dice.groups;
        let are_ordinary = matches!(groups.as_slice(), [group] if group.die == Die::uniform(1, 6));
        let across = area.width / self.width_as_dice();
        let down = area.height.saturating_sub(FRAME_ROWS - 1) / DICE_ROWS;
        let places = usize::from(across) * usize::from(down);
        are_ordinary && self.is_whole() && self.combinations().len() <= places
    }

    /// Down each column, and then on to the next.
    pub fn draw_as_dice(&self, surface: &mut Surface, area: Rect) {
        let ways = self.combinations();
        let below_title = surface.write_lines(vec![self.title(), Line::default()], area);
        let down = (below_title.height.saturating_sub(1) / DICE_ROWS).min(to_u16(ways.len()));
        let [pictures, _] = split_top(below_title, down * DICE_ROWS);

        let columns = tiles::across(pictures, self.width_as_dice());
        let places = columns.flat_map(|column| tiles::down(column, DICE_ROWS));
        for (way, place) in ways.iter().zip(places) {
            self.draw_dice(surface, place, way);
        }

        // The rule takes the gap under the last dice.
        let [_, rest] = split_top(below_title, pictures.height.saturating_sub(1));
        self.draw_addition(surface, rest, 0..ways.len());
    }

    fn draw_dice(&self, surface: &mut Surface, area: Rect, way: &Combination) {
        let [dice, times] = split_left(area, self.ways.dice.count() as u16 * die::PITCH);
        for (face, place) in way.faces().zip(tiles::across(dice, die::PITCH)) {
            let die = DieFace {
                face,
                has_pips: true,
                style: INVERSE,
            };
            surface.render(die, place);
        }
        if !self.is_ordered {
            let arrangements = styled(format!("× {}", way.arrangements), BOLD);
            surface.write(arrangements, tiles::middle_row(times));
        }
    }

    pub fn draw_as_rows(&self, surface: &mut Surface, area: Rect, scroll: &mut Scroll) {
        let below_title = surface.write_lines(vec![self.title()], area);
        let Some(page) = self.ways.page else {
            surface.write_lines(vec![Line::default(), styled("  ?", BOLD)], below_title);
            return;
        };

        let room = usize::from(area.height.saturating_sub(FRAME_ROWS).max(1));
        let len = if page.goes_on { usize::MAX } else { page.end() };
        let visible = scroll.visible(len, room);
        let ways = rows_of(page, visible.clone());
        let is_spaced = self.is_whole() && 2 * ways.len() <= room;

        let lines = self.lines(surface, ways, area.width, is_spaced);
        let rows = to_u16(lines.len()).min(below_title.height.saturating_sub(2));
        let [list, rest] = split_top(below_title, rows);
        surface.write_lines(lines, list);
        self.draw_addition(surface, rest, visible.start..visible.start + ways.len());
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
        let faces: Vec<String> = ways.iter().map(|way| self.faces(way)).collect();
        let counts: Vec<String> = ways.iter().map(arrangements).collect();
        let widest = |texts: &[String]| texts.iter().map(|text| surface.measure(text)).max();

        // The faces give way to the counts, which must never be cut.
        let count_width = widest(&counts).unwrap_or(0);
        let counts_column = count_width.max(surface.measure(self.counts_heading()));
        let faces_room = width.saturating_sub(counts_column + 4);
        let faces_width = widest(&faces)
            .unwrap_or(0)
            .max(surface.measure("faces"))
            .min(faces_room);
        let faces_cell = |text: &str| format!("  {}  ", surface.fit(text, faces_width));

        let has_counts = !self.is_ordered || ways.iter().any(|way| !way.arrangements.is_one());
        let faces_heading = if self.is_by_multiplicity() {
            "face×how many"
        } else {
            "faces"
        };
        let mut headings = faces_cell(faces_heading);
        if has_counts {
            headings += self.counts_heading();
        }

        let dots = dots(ways, width.saturating_sub(faces_width + count_width + 5));
        let dot_style = if self.is_selected { SELECTED } else { BARS };
        let mut lines = vec![Line::from(headings)];
        for (row, (faces, count)) in faces.iter().zip(&counts).enumerate() {
            let mut line = styled(faces_cell(faces), BOLD);
            if has_counts {
                line.push_span(surface.pad_left(count, count_width));
                line.extend(
                    dots.get(row)
                        .map(|dots| Span::styled(dots.clone(), dot_style)),
                );
            }
            if is_spaced {
                lines.push(Line::default());
            }
            lines.push(line);
        }
        lines
    }

    fn draw_addition(&self, surface: &mut Surface, area: Rect, visible: Range<usize>) {
        let [rule, addition] = split_top(area, 1);
        let [rule, _] = split_left(rule, self.least_width(surface).max(SHORTEST_RULE));
        surface.render(rules::horizontal(), rule);

        let [long, short] = self.wordings_of_addition(visible);
        let fits = surface.measure(&long) <= area.width;
        surface.write(styled(if fits { long } else { short }, BOLD), addition);
    }

    /// `6 + 6 + 3 + 3 + 6 + 1 = 25 rolls`, or where the visible rows stand in a longer list.
    /// The second is for less room.
    fn wordings_of_addition(&self, visible: Range<usize>) -> [String; 2] {
        let unit = if self.is_weighted {
            "in weight"
        } else if self.ways.is_one_roll {
            "roll"
        } else {
            "rolls"
        };
        let total = format!("{} {unit}", self.ways.count);
        let in_all = format!("{total} in all");

        let ways = self.combinations();
        if self.is_whole() && visible.len() == ways.len() {
            if self.is_ordered || ways.len() < 2 {
                return [in_all.clone(), in_all];
            }
            let terms = joined(ways.iter().map(arrangements), " + ");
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

fn arrangements(way: &Combination) -> String {
    abbreviated(&way.arrangements, MOST_DIGITS)
}

/// Those of some rows of the whole list that a page holds. None, if it does not hold the first.
fn rows_of(page: &WaysPage, rows: Range<usize>) -> &[Combination] {
    let Some(first) = rows.start.checked_sub(page.start) else {
        return &[];
    };
    let from_first = page.combinations.get(first..).unwrap_or_default();
    &from_first[..rows.len().min(from_first.len())]
}

/// A dot for each arrangement of each way. Empty unless all of them fit in `width`.
fn dots(ways: &[Combination], width: u16) -> Vec<String> {
    let dots_of = |way: &Combination| {
        let count = u16::try_from(&way.arrangements).ok()?;
        (count <= width / 2).then(|| " ●".repeat(count.into()))
    };
    let all: Option<Vec<String>> = ways.iter().map(dots_of).collect();
    all.unwrap_or_default()
}
