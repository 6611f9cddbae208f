//! The readings of a table as counts beside a line of sums.

use std::collections::HashSet;

use super::set_aside::{Holds, wrong_total};
use super::{Candidate, Guesser, Standing};
use crate::dice::SumRange;
use crate::distribution::Source;
use crate::error::{Error, Result};
use crate::number::saturating_usize;
use crate::sheet::block::Block;
use crate::sheet::cell::Cell;
use crate::sheet::labels::{SurenessOfList, listing, no_sum};
use crate::sheet::numerals::{count_in, digits_in, strokes_in};
use crate::sheet::options::{Direction, Layout};
use crate::sheet::selection::{Area, Indices};
use crate::sheet::vocabulary::{Role, role_of};

/// The sums are looked for in this many lines from the start, and in the last.
const LINES_TRIED: usize = 4;

#[derive(Default)]
pub(super) struct TallyLines {
    pub candidates: Vec<Candidate>,
    /// Whether headings say that it is a tally, so that it is no list of rolls.
    pub are_headed: bool,
}

/// A line of sums, and the other lines at the places where it has them.
struct Frame<'a> {
    sums: usize,
    beside: Block<'a>,
    /// The places after the last sum, and between the headings and the first.
    margins: Indices,
    is_headed: bool,
    listing: SurenessOfList,
}

impl Guesser<'_> {
    /// A grid with the faces of two dice along its edges.
    pub(super) fn as_pairs(&self, table: &Area) -> Option<TallyLines> {
        let [first, second] =
            <[_; 2]>::try_from(Vec::from_iter(self.task.each_die().take(3))).ok()?;
        let mut block = Block::of(
            self.grid,
            table,
            self.told.direction.unwrap_or(Direction::Down),
        );
        let (edge, top) = (block.lines.first()?, block.places.first()?);
        block.lines = (edge + 1..)
            .take(saturating_usize(second.face_count()).min(block.line_count() - 1))
            .collect();
        block.places = block
            .places
            .iter()
            .skip(1)
            .take(saturating_usize(first.face_count()))
            .collect();

        let has_faces = block.numbers(edge).eq(first.faces().map(|it| it.0))
            && block
                .turned()
                .numbers(top)
                .eq(second.faces().map(|it| it.0));
        let is_chosen = |it: &Block| self.told.chosen(it.direction, &it.lines) == it.lines;
        let pairs = self
            .candidate(Layout::Pairs, &block, Standing::Sure)
            .filter(|_| has_faces && is_chosen(&block) && is_chosen(&block.turned()))?;
        let is_value = |line, place| {
            self.task.dice.value_of(
                &[block.cell(edge, place), block.cell(line, top)].map(|it| it.whole().unwrap_or(0)),
            ) == block.cell(line, place).whole()
        };
        let are_values = block
            .lines
            .iter()
            .all(|line| block.places.iter().all(|place| is_value(line, place)));
        let fault = Error::refused(
            "this grid has what each pair of faces makes",
            "fill it with how often each pair came up",
        );
        Some(TallyLines {
            candidates: vec![pairs.with_fault(are_values.then_some(fault))],
            are_headed: true,
        })
    }

    pub(super) fn as_tallies(&self, table: &Area) -> Result<TallyLines> {
        let is_wanted = self.told.allows(Layout::Tally) || self.told.allows(Layout::Strokes);
        let directions = [Direction::Down, Direction::Across].into_iter();
        let directions =
            directions.filter(|it| is_wanted && self.told.direction.is_none_or(|told| told == *it));
        let mut frames: Vec<Frame> = directions
            .filter_map(|it| self.frame(Block::of(self.grid, table, it)))
            .collect();
        let rank = |it: &Frame| (it.is_headed, it.listing, !self.are_few(&it.beside));
        let best = frames.iter().map(rank).max();
        frames.retain(|it| Some(rank(it)) == best);

        let mut tallies = TallyLines::default();
        for frame in frames {
            match self.counts_in(&frame) {
                Ok(candidates) => tallies.candidates.extend(candidates),
                Err(fault) if frame.is_headed => return Err(fault),
                Err(_) => {}
            }
            tallies.are_headed = frame.is_headed;
        }
        Ok(tallies)
    }

    fn frame<'a>(&self, table: Block<'a>) -> Option<Frame<'a>> {
        let tried = table
            .lines
            .iter()
            .take(LINES_TRIED)
            .chain(table.lines.last());
        let frames = tried.filter(|it| {
            self.told
                .lines(table.direction)
                .is_none_or(|told| !told.contains(*it) || told.len() > 1)
        });
        // Of equals, `max_by_key` takes the last, and the first is wanted.
        let frames: Vec<Frame> = frames
            .filter_map(|sums| self.frame_at(&table, sums))
            .collect();
        frames.into_iter().rev().max_by_key(
            |Frame {
                 sums,
                 beside,
                 is_headed,
                 listing,
                 ..
             }| {
                let possible = beside
                    .cells(*sums)
                    .filter_map(|it| self.task.sums_named_by(it))
                    .filter(|it| self.task.has_sum_in(*it));
                (
                    *is_headed,
                    *listing,
                    possible.count(),
                    beside.heading(*sums).is_filled(),
                )
            },
        )
    }

    fn frame_at<'a>(&self, table: &Block<'a>, sums: usize) -> Option<Frame<'a>> {
        let names_sums = |place: &usize| {
            let (label, is_first) = (
                table.cell(sums, *place),
                table.places.first() == Some(*place),
            );
            let has_count = || {
                table
                    .lines
                    .iter()
                    .take(LINES_TRIED)
                    .any(|it| it != sums && table.cell(it, *place).is_countable())
            };
            // "Sixes, Frequency" is a row of headings.
            self.task.sums_named_by(label).is_some()
                && !(is_first && label.is_word() && !has_count())
        };
        let (first, last) = (
            table.places.iter().find(names_sums)?,
            table.places.iter().rfind(names_sums)?,
        );
        let mut beside = table.with_lines(table.lines.iter().filter(|it| *it != sums));
        beside.places = &table.places & Indices::from_iter([first..=last]);
        beside.headings = table.places.first().filter(|it| *it < first);
        beside.places = self.told.chosen(table.direction.turned(), &beside.places);

        let listing = listing(&beside, sums, self.task)?;
        let roles = || {
            beside
                .lines
                .iter()
                .take(LINES_TRIED)
                .map(|it| role_of(beside.heading(it)))
        };
        let has_counts = beside
            .lines
            .iter()
            .take(LINES_TRIED)
            .any(|it| beside.role(it) == Some(Role::Count));
        let numbers_rolls = matches!(beside.role(sums), Some(Role::Roll | Role::Label))
            && roles().any(|it| it.is_some_and(Role::heads_rolls));
        let is_listed = (listing == SurenessOfList::Named
            || listing == SurenessOfList::InOrder && self.told.layout.is_some())
            && roles().all(|it| it != Some(Role::Outcome) || beside.role(sums) == it);
        let may_count = |line: usize| {
            !beside.is_mostly(line, Cell::is_word)
                && !matches!(beside.role(line), Some(Role::Roll | Role::Label))
        };
        let is_headed = has_counts
            || is_listed
                && (beside.lines.iter().any(may_count)
                    || self.told.layout.is_some() && beside.line_count() > 0);
        let is_under_words = table
            .lines
            .iter()
            .take_while(|it| *it < sums)
            .any(|it| beside.is_mostly(it, Cell::is_word));
        let could_be = listing >= SurenessOfList::InOrder && !numbers_rolls && !is_under_words;

        // A few numbers often fall in order.
        let is_few = self.are_few(&beside) && listing < SurenessOfList::Named;
        let is_something_else = match self.told.layout {
            Some(_) => table.line_count() == self.task.table.len(),
            None => beside
                .all_cells()
                .take(1000)
                .all(|it| !it.is_whole() || self.task.could_be_rolled(it)),
        };
        if is_few && is_something_else && !has_counts {
            return None;
        }

        let margins = &table.places
            - Indices::from_iter([first..=last])
            - Indices::from_iter(beside.headings);
        (is_headed || could_be).then_some(Frame {
            sums,
            beside,
            margins,
            is_headed,
            listing,
        })
    }

    /// Whether the counts leave out many sums.
    fn are_few(&self, counts: &Block) -> bool {
        4 * counts.place_count() < 3 * self.task.table.len()
    }

    fn counts_in(&self, frame: &Frame) -> Result<Vec<Candidate>> {
        let mut counts = frame.beside.clone();
        let label = |place| self.task.sums_named_by(counts.cell(frame.sums, place));
        let listed = |sums: SumRange| {
            (
                sums.low,
                self.task
                    .table
                    .share_of(self.task.table.indices(sums.low, sums.high)),
            )
        };
        let chances = Vec::from_iter(
            counts
                .places
                .iter()
                .map(|it| label(it).map_or((0, 0.0), listed)),
        );
        let repeat = self.repeated_sum(frame);

        let marks = self.marks_beside_counts(&counts)?;
        counts.lines = &counts.lines - marks;
        let mut sorted = self.sorted(&counts, Holds::Counts(&chances));
        let headed = counts.lines_where(|it| counts.role(it) == Some(Role::Count));
        if !headed.is_empty() && self.told.lines(counts.direction).is_none() {
            // Beside a line that is called the counts, one ground is enough against any other.
            (sorted.doubtful, sorted.data) = (&sorted.data - &headed, &sorted.data & &headed);
            sorted
                .doubtful
                .retain(|line| counts.cells(*line).all(|it| count_in(it).is_ok()));
        } else if sorted.data.len() == 1 {
            sorted
                .doubtful
                .retain(|it| counts.role(*it) != Some(Role::Derived));
        }
        if sorted.data.is_empty()
            && (!headed.is_empty() || sorted.doubtful.iter().all(|it| counts.role(it).is_some()))
        {
            return Err(no_counts(&counts));
        }

        let all_sums = self.task.table.len();
        let is_short = counts.place_count() < all_sums.min(3).max(all_sums.min(12) / 2);
        let least = if is_short && !frame.is_headed {
            Standing::Possible
        } else {
            Standing::Sure
        };

        let mut all = Vec::new();
        for (lines, standing) in sorted.choices() {
            let standing = standing.max(least);
            let block = counts.with_lines(lines.iter());
            let fault = sorted
                .fault
                .clone()
                .or(repeat.clone())
                .or_else(|| self.fault_in_margins(frame, &block));
            let Some(whole) = self.candidate(Layout::Tally, &block, standing) else {
                all.extend(self.candidate(Layout::Strokes, &block, standing));
                continue;
            };
            let is_told = self.told.layout.is_some() || self.told.lines(block.direction).is_some();
            let is_other = !is_told && self.could_be_other_numbers(&block, frame);
            let is_unsure = is_other || !whole.count.sums.contains(frame.sums);
            // Beside chosen rolls, an index that passes the last sum is no slip.
            let is_an_index = is_told && !frame.is_headed && !whole.fits();
            let whole = whole.at_best(match is_unsure {
                _ if is_an_index && self.told.layout.is_none() => Standing::Possible,
                true => Standing::Doubtful,
                false => standing,
            });
            all.extend(
                self.candidate(Layout::Strokes, &block, whole.standing)
                    .filter(|it| is_other && it.fits()),
            );
            all.extend(
                fault
                    .is_some()
                    .then(|| whole.clone().at_best(Standing::Possible)),
            );
            match sorted.has_total {
                true => all.push(whole.with_fault(fault)),
                false => all.extend(self.unless_unlike(whole.with_fault(fault), &block)),
            }

            let alone = lines.iter().rev().take(2).filter_map(|it| {
                self.candidate(Layout::Tally, &block.with_lines([it]), Standing::Possible)
            });
            all.extend(alone.filter(|_| is_other));
        }
        Ok(all)
    }

    /// Whether the counts could be strokes, two dice run together, or running totals of groups.
    fn could_be_other_numbers(&self, counts: &Block, frame: &Frame) -> bool {
        let cells = || counts.all_cells();
        let are_strokes =
            cells().all(|it| strokes_in(it).is_ok()) && cells().any(|it| strokes_in(it) > Ok(2));
        let is_a_roll = |cell| {
            digits_in(cell)
                .is_some_and(|it| it.len() > 1 && self.task.first_wrong_face(&it).is_none())
        };
        let lines = Vec::from_iter(counts.lines.iter().take(LINES_TRIED));
        let grows = |pair: &[usize]| {
            let mut cells = counts.numbers(pair[0]).zip(counts.numbers(pair[1]));
            4 * counts.size(pair[1]) > 5 * counts.size(pair[0])
                && cells.all(|(one, next)| one <= next)
        };
        are_strokes
            || !frame.is_headed && cells().all(is_a_roll)
            || lines.len() > 1 && lines.windows(2).all(grows)
    }

    /// Lines of tally marks that another line of counts repeats. They must agree.
    fn marks_beside_counts(&self, block: &Block) -> Result<Indices> {
        let marks = block.lines_where(|line| {
            block.role(line) == Some(Role::Count)
                && block
                    .cells(line)
                    .all(|it| it.is_marks() || strokes_in(it).is_ok())
        });
        let chosen = self.told.chosen(block.direction, &block.lines);
        let counts = chosen.iter().find(|it| {
            block.role(*it) == Some(Role::Count) && !marks.contains(*it) && block.has_numbers(*it)
        });
        let Some(counts) = counts else {
            return Ok(Indices::new());
        };
        for (line, place) in (&marks & chosen)
            .iter()
            .flat_map(|line| block.places.iter().map(move |place| (line, place)))
        {
            let (cell, stated) = (block.cell(line, place), count_in(block.cell(counts, place)));
            let marked = if cell.is_marks() {
                count_in(cell)
            } else {
                strokes_in(cell)
            };
            if let (Ok(marked @ 1..), Ok(stated)) = (marked, stated)
                && marked != stated
            {
                let cause =
                    format!("there are {marked} marks, but the count beside them is {stated}");
                return Err(block.fault(line, place, cause, "mend the marks or the count"));
            }
        }
        Ok(marks)
    }

    fn repeated_sum(&self, Frame { sums, beside, .. }: &Frame) -> Option<Error> {
        if self.task.are_different_orders(beside.cells(*sums)) {
            return None;
        }
        let mut seen = HashSet::new();
        let rows = |place| {
            self.task
                .sums_named_by(beside.cell(*sums, place))
                .map_or(0..0, |it| self.task.table.indices(it.low, it.high))
        };
        let is_far = |place| self.task.table.rest().is_some() && rows(place).len() < 2;
        let place = beside
            .places
            .iter()
            .find(|it| !rows(*it).all(|row| seen.insert(row)) && !is_far(*it))?;
        let cause = format!("{} is listed twice", beside.cell(*sums, place));
        Some(beside.fault(*sums, place, cause, "give each sum one count"))
            .filter(|_| self.told.lines(beside.direction.turned()).is_none())
    }

    /// A number past the sums must be a total that adds up, or be called something else.
    fn fault_in_margins(&self, frame: &Frame, counts: &Block) -> Option<Error> {
        let margins = self.told.chosen(counts.direction.turned(), &frame.margins);
        let of_all = || counts.lines.iter().map(|it| counts.size(it)).sum::<i128>();
        let cells = margins
            .iter()
            .flat_map(|place| counts.lines.iter().map(move |line| (line, place)));
        cells
            .filter(|(line, place)| counts.cell(*line, *place).is_numeric())
            .find_map(|(line, place)| {
                let (label, stated) = (
                    counts.cell(frame.sums, place),
                    counts.cell(line, place).whole().map(i128::from),
                );
                match role_of(label) {
                    _ if stated == Some(counts.size(line)) || stated == Some(of_all()) => None,
                    Some(Role::Total) => Some(wrong_total(counts, line, place, counts.size(line))),
                    Some(_) => None,
                    None => Some(no_sum(counts, frame.sums, place)),
                }
            })
    }
}

fn no_counts(block: &Block) -> Error {
    let is_empty = |line: &usize| block.heading(*line).is_word() && !block.has_numbers(*line);
    let cause = match block.lines.iter().rfind(is_empty) {
        Some(line) => format!("\"{}\" holds no counts", block.heading(line)),
        None => "the numbers beside the sums look worked out, and not counted".to_owned(),
    };
    Error::refused(cause, "fill in how often each sum came up")
}
