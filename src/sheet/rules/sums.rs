//! Which line of a table could be the sums of a tally, and what speaks for it.

use std::collections::HashSet;

use super::add_up::CELLS_PER_SLIP;
use super::block::{Block, NEAR_THE_EDGE};
use super::candidate::Support;
use super::task::Task;
use crate::sheet::cell::Cell;
use crate::sheet::options::Layout;
use crate::sheet::selection::Indices;
use crate::sheet::vocabulary::{
    Role, is_in_a_series, kind_of, mentioned_sum, named_sum, plain_role, role_of,
};

/// Fewer sums than this can fall in order by chance.
const FEWEST_TELLING_SUMS: usize = 4;
/// A table with this many places more than there are sums is no tally.
const MOST_OTHER_PLACES: usize = 1000;

pub(super) struct SumLine<'a> {
    pub task: &'a Task<'a>,
    pub table: &'a Block<'a>,
    pub line: usize,
    /// The other lines, at the places that have a sum.
    pub beside: Block<'a>,
    /// One for each of those places.
    pub sums: Vec<i64>,
    /// The places of the sums that are repeated.
    pub repeats: Vec<usize>,
}

/// Where two lines would do, these decide in turn: "Face" is the sums, and not "No".
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Claim {
    is_stated: bool,
    lists_every_sum: bool,
    is_no_index: bool,
}

impl<'a> SumLine<'a> {
    /// The sums are in the first line that has any, or else in the second, after an index or a count.
    pub fn all_in(table: &'a Block<'a>, task: &'a Task<'a>) -> impl Iterator<Item = Self> {
        let may_be_tally = table.place_count() < task.table.len() + MOST_OTHER_PLACES
            && task.layout.is_none_or(Layout::holds_counts);
        let lines = table.first_lines().filter(move |_| may_be_tally);

        // A long grid of rolls is not worth weighing as groups.
        let is_worth_it = move |it: &Self| {
            table.line_count() < MOST_OTHER_PLACES || it.is_orderly() && it.is_in_order()
        };
        lines
            .filter_map(|line| Self::at(table, line, task))
            .take(2)
            .filter(is_worth_it)
    }

    fn at(table: &'a Block<'a>, line: usize, task: &'a Task<'a>) -> Option<Self> {
        let mut beside = table.without(&[line].into());
        let is_beside = |place, is_wanted: fn(Cell<'a>) -> bool| {
            beside
                .first_lines()
                .any(|other| is_wanted(table.cell(other, place)))
        };

        // "Sixes, Frequency" is a row of headings, and "3 May" a remark.
        let sum_at = |place| {
            let cell = table.cell(line, place);
            let has_count = is_beside(place, Cell::is_countable);
            let is_heading = Some(place) == table.places.first() && !has_count;
            let named = || named_sum(cell).filter(|_| !is_heading);
            task.sum_in(cell)
                .or_else(named)
                .or_else(|| task.rest_named_by(cell))
                .or_else(|| mentioned_sum(cell).filter(|_| has_count))
        };
        let selected = task.selected(table.direction.turned(), &table.places);
        let (places, sums): (Vec<usize>, Vec<i64>) = selected
            .iter()
            .filter_map(|it| Some((it, sum_at(it)?)))
            .unzip();

        let mut seen = HashSet::new();
        let repeats = places
            .iter()
            .zip(&sums)
            .filter(|(_, sum)| !seen.insert(**sum));
        let repeats = repeats.map(|(place, _)| *place).collect();

        // A column has its heading in the top row, and a row anywhere before its counts.
        let (edge, first) = (table.places.first()?, *places.first()?);
        let reach = if table.runs_down() { 1 } else { NEAR_THE_EDGE };
        beside.headings = edge..first.min(edge + reach);
        beside.places = Indices::from_iter(places);
        beside.lines = task.selected(table.direction, &beside.lines);

        // One name with a number in it does not make a line of sums.
        let is_names = sums.len() == 1 && table.count(line, Cell::is_word) > 2;
        (!is_names).then_some(Self {
            task,
            table,
            line,
            beside,
            sums,
            repeats,
        })
    }

    pub fn claim(&self) -> Claim {
        let is_headed_otherwise = match self.beside.heading(self.line) {
            Cell::Empty => self
                .beside
                .first_lines()
                .any(|it| self.beside.heading(it).is_word()),
            heading => plain_role(heading).is_some_and(Role::is_about_the_rolls),
        };
        Claim {
            is_stated: self.is_stated(),
            lists_every_sum: self.lists_every_sum(),
            is_no_index: !is_headed_otherwise || !self.beside.runs_down(),
        }
    }

    /// A row's heading must be plain, since "Count Dracula" is a team.
    pub fn is_headed_as_counts(&self, line: usize) -> bool {
        let role = if self.beside.runs_down() {
            role_of
        } else {
            plain_role
        };
        role(self.beside.heading(line)) == Some(Role::Count)
    }

    /// What shows that `counts` are counts of these sums. `None` if they are more likely rolls, with
    /// one line that only happens to look like sums.
    pub fn evidence(&self, counts: &Block) -> Option<Support> {
        let task = self.task;
        if counts.lines.is_empty() {
            return None;
        }

        let is_counts = |it| self.is_headed_as_counts(it) || counts.is_mostly(it, Cell::is_marks);
        let are_headed = counts.lines.iter().all(is_counts) && !is_counts(self.line);
        if are_headed && self.repeats.len() < 2 || self.is_stated() {
            return Some(Support::Headings);
        }
        // With its sums repeated it may be some other list, so rolls are still offered.
        if are_headed {
            return Some(Support::Numbers);
        }

        let is_insisted = task.layout.is_some();
        if is_counts(self.line)
            || !self.is_placed_as_sums(counts)
            || !is_insisted && !self.is_plausible()
        {
            return None;
        }

        let gives_way = !is_insisted && self.may_number_rolls(counts);
        let slips = counts.all_numbers().count() / CELLS_PER_SLIP
            + usize::from(gives_way && !task.is_told(counts.direction));
        let could_be_rolls = counts.all_numbers().filter(|&it| !task.is_sum(it)).count() <= slips;

        if gives_way
            && (could_be_rolls || counts.line_count() > 1 && self.are_headed_as_rolls(counts))
        {
            None
        } else if self.is_orderly() && (is_insisted || !could_be_rolls) {
            Some(Support::Numbers)
        } else {
            Some(Support::MerelyFits)
        }
    }

    /// Sums that nothing states are orderly, or have one line beside them. Those of several groups
    /// come first.
    fn is_placed_as_sums(&self, counts: &Block) -> bool {
        let is_headed_column = counts.runs_down() && !counts.headings.is_empty();
        let may_be_two_groups = self.task.layout == Some(Layout::Groups) && !is_headed_column;
        if counts.line_count() == 1 && !may_be_two_groups {
            let is_pair = self.table.line_count() == 2 || self.task.layout.is_some();
            return self.sums.len() > 1 && (self.is_orderly() || is_pair);
        }

        let is_first = self.table.lines.first() == Some(self.line);
        // The first group's counts can be all different by chance.
        let is_headed = role_of(counts.heading(self.line)).is_some();
        is_first
            && self.is_orderly()
            && (self.is_in_order() || is_headed || self.task.layout.is_none())
    }

    /// As in "Student, 1, 2, 3, 4" for a d6, or where the user left this line out.
    fn may_number_rolls(&self, counts: &Block) -> bool {
        let chosen = self.task.chosen(counts.direction);
        let stops_short = counts.line_count() > 1 && !self.lists_every_sum() && self.sums[0] == 1;
        stops_short
            || self.are_headed_as_rolls(counts)
            || chosen.is_some_and(|it| !it.contains(self.line))
    }

    /// "Result", "Roll 1, Roll 2", or "Pupil B" beside "Pupil A".
    fn are_headed_as_rolls(&self, counts: &Block) -> bool {
        let heading = counts.heading(self.line);
        let is_alike = |other| is_in_a_series(heading) && kind_of(heading) == kind_of(other);

        let mut others = counts.lines.iter().map(|line| counts.heading(line));
        others.all(|it| role_of(it).is_some_and(Role::heads_rolls) || is_alike(it))
    }

    /// By its heading, or by being in words: "Ones, Twos, Threes".
    fn is_stated(&self) -> bool {
        let role = plain_role(self.beside.heading(self.line));
        let is_listed = self.lists_every_sum() || self.is_in_order() && self.sums.len() > 2;
        let is_in_words = |cell| named_sum(cell).is_some() || role_of(cell) == Some(Role::Count);

        matches!(role, Some(Role::Outcome | Role::Total)) && is_listed
            || self.sums.len() > 1 && self.beside.cells(self.line).all(is_in_words)
    }

    /// None is repeated, and none that is impossible has a count.
    pub fn is_plausible(&self) -> bool {
        let mut listed = self.beside.places.iter().zip(&self.sums);
        self.repeats.is_empty()
            && listed.all(|(place, &sum)| {
                self.task.is_sum(sum) || self.beside.numbers_at(place).all(|it| it == 0)
            })
    }

    pub fn lists_every_sum(&self) -> bool {
        let possible = self.sums.iter().filter(|&&sum| self.task.is_sum(sum));
        self.repeats.is_empty() && possible.count() == self.task.table.len()
    }

    fn is_in_order(&self) -> bool {
        self.sums.is_sorted_by(i64::lt) || self.sums.is_sorted_by(i64::gt)
    }

    /// Whether the sums are listed as someone who keeps a tally would list them.
    fn is_orderly(&self) -> bool {
        self.lists_every_sum() || self.is_in_order() && self.sums.len() >= FEWEST_TELLING_SUMS
    }
}
