//! What can be verified of a line: that it is an index, a total, a statistic or a tally's working.

use super::block::Block;
use super::numbers::{index_length, is_made_by, total_of};
use super::task::Task;
use crate::distribution::Source;
use crate::sheet::cell::Cell;
use crate::sheet::vocabulary::{
    Role, announces_rolls, is_numbered, named_sum, plain_role, role_of,
};

/// Fewer numbers than this make an index or a total so often that it means nothing.
const SHORTEST_PATTERN: usize = 3;
/// The same for numbers that are merely in order.
const SHORTEST_ORDER: usize = 8;
/// A line with this many times the rolls of every other may be a total that is out of date.
const OUTSIZE: f64 = 1.75;
/// How far rounding to a whole number can move a value.
const ROUNDING: f64 = 0.5;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Telltale {
    Absent,
    /// Data could have it too.
    Weak,
    /// It is too long for chance.
    Telling,
}

/// One line, and the data that it stands beside.
pub(super) struct Line<'a> {
    pub index: usize,
    /// There is at least one.
    pub others: Block<'a>,
    /// The sum at each place, if the lines are to be counts.
    pub sums: Option<&'a [i64]>,
    pub is_leading: bool,
    pub task: &'a Task<'a>,
}

impl Line<'_> {
    pub fn numbers(&self) -> impl Iterator<Item = i64> {
        self.others.numbers(self.index)
    }

    /// What its heading says, unless a line at one end is headed the same.
    fn role(&self) -> Option<Role> {
        let ends = [self.others.lines.first(), self.others.lines.last()];
        let is_repeated = |line| self.others.heading(line) == self.heading();
        plain_role(self.heading()).filter(|_| !ends.into_iter().flatten().any(is_repeated))
    }

    /// "Trial" and an empty corner say so only of an index, and "Sixes" only under the rolls.
    pub fn is_named_as_no_data(&self) -> bool {
        let run = index_length(self.numbers());
        match self.role() {
            Some(Role::Derived | Role::Label) => true,
            Some(Role::Count) => self.sums.is_none(),
            Some(Role::Total) => self.is_row_of_rolls() || self.pattern() != Telltale::Absent,
            Some(Role::Roll) => run >= SHORTEST_PATTERN,
            _ if self.is_row_of_rolls() && self.is_last() => named_sum(self.heading()).is_some(),
            _ => run > 1 && self.has_empty_corner(),
        }
    }

    /// Whether a last row of rolls, or one of just two, could be "Mean" or "Guess" in the wrong
    /// encoding. Many names in one script are enough to guess the encoding by.
    pub fn may_be_garbled(&self) -> bool {
        let is_foreign = |line| {
            let heading = self.others.heading(line);
            let has_ascii = heading
                .to_string()
                .contains(|c: char| c.is_ascii_alphanumeric());
            heading.is_word() && !has_ascii && role_of(heading).is_none()
        };
        let stands_out = self.is_last() && !self.others.first_lines().any(is_foreign);
        let is_suspect = self.others.grid.is_in_older_encoding && self.is_row_of_rolls();
        is_suspect && is_foreign(self.index) && (stands_out || self.others.line_count() == 1)
    }

    /// That is no ground against Max, who may be a pupil with a slip, or against a column of
    /// counts.
    pub fn cannot_be_rolls(&self) -> bool {
        let are_counts =
            self.sums.is_some() || self.role() == Some(Role::Count) && self.others.runs_down();
        let are_possible = self.numbers().all(|it| self.task.could_be_rolled(it));
        let has_decimals = self
            .others
            .count(self.index, |it| self.task.is_stray_decimal(it))
            > 0;
        !are_counts && self.role() != Some(Role::Extreme) && (has_decimals || !are_possible)
    }

    /// Whether it adds up all the others, whatever it is called, or is what they make as dice.
    pub fn is_total_of_all(&self) -> bool {
        let (others, length) = (&self.others, self.numbers().count());
        let is_sure = length >= SHORTEST_PATTERN || self.sums.is_some() || self.cannot_be_rolls();
        let is_a_roll = is_numbered(self.heading()) && announces_rolls(self.heading());
        if others.line_count() < 2 || length == 0 || !is_sure || is_a_roll {
            return false;
        }

        let is_roll = |place, stated| is_made_by(others.numbers_at(place), stated, self.task);
        self.adds_up(others.lines.iter()) == others.line_count()
            || self.sums.is_none() && self.follows(is_roll)
    }

    /// Beside one other column, "Total" heads the sums that were rolled. On a row of possible
    /// rolls, it may be a name in another language.
    pub fn must_be_total(&self) -> bool {
        let is_no_data = match self.is_row_of_rolls() {
            true => self.cannot_be_rolls(),
            false => self.sums.is_some() || self.others.line_count() > 1,
        };
        is_no_data && self.role() == Some(Role::Total)
    }

    pub fn pattern(&self) -> Telltale {
        let (heading, role, length) = (self.heading(), self.role(), self.numbers().count());
        let of_counts = self
            .sums
            .map_or(Telltale::Absent, |it| self.pattern_of_counts(it));
        if of_counts != Telltale::Absent {
            return of_counts;
        }

        // Max and Min are pupils, unless they come last.
        let may_be_statistic =
            role == Some(Role::Derived) || role == Some(Role::Extreme) && self.is_last();
        if may_be_statistic && length > 0 && self.others.line_count() > 1 && self.is_a_statistic() {
            return self.pattern_of_length(length);
        }
        let is_before_sums = self.is_leading && self.sums.is_some();
        if heading.is_word() && is_numbered(heading) && !is_before_sums
            || matches!(role, Some(Role::Outcome | Role::Total | Role::Count))
        {
            return Telltale::Absent;
        }

        let run = index_length(self.numbers());
        let leads = self.is_leading && (run >= SHORTEST_PATTERN || heading.is_word());
        if run > 1
            && (leads || matches!(role, Some(Role::Label | Role::Roll)) || self.has_empty_corner())
        {
            return self.pattern_of_length(run);
        }

        let is_long = length >= SHORTEST_ORDER && self.sums.is_none();
        let is_label = length > 1 && role == Some(Role::Label);
        let is_in_order = run > 1 || self.numbers().is_sorted();
        if is_in_order && (is_long || is_label) {
            Telltale::Weak
        } else {
            Telltale::Absent
        }
    }

    fn pattern_of_counts(&self, sums: &[i64]) -> Telltale {
        // The one line that is called the counts is no working, even if it is just what was
        // expected.
        let others = &self.others;
        let is_counts = |line| others.is_headed(line, Role::Count);
        if is_counts(self.index) && !others.first_lines().any(is_counts) {
            return Telltale::Absent;
        }

        let first = others.with_lines(others.lines.first());
        let before = self.adds_up(others.lines.iter().rev().skip_while(|&it| it > self.index));
        let parts = before.max(self.adds_up(others.lines.iter().skip_while(|&it| it < self.index)));
        if parts > 1 || self.is_working_of(others, sums) || self.is_working_of(&first, sums) {
            return self.pattern_of_length(sums.len());
        }

        // None of these is proof: a group can roll just what another did, or what was expected.
        let role = self.role();
        let is_copy =
            parts == 1 && (others.line_count() == 1 || others.is_headed(self.index, Role::Total));
        let may_be_forecast = others.runs_down() || role == Some(Role::Derived);
        let is_expected =
            self.is_expected(others, sums) || may_be_forecast && self.is_expected(&first, sums);

        if is_copy || is_expected || self.is_unlike_a_group() && role != Some(Role::Total) {
            Telltale::Weak
        } else {
            Telltale::Absent
        }
    }

    /// Far larger than every other line, a lone number, or with a negative one.
    fn is_unlike_a_group(&self) -> bool {
        let others = &self.others;
        let is_smaller =
            |line| OUTSIZE * (others.size(line) as f64) < others.size(self.index) as f64;

        others.line_count() > 1 && others.lines.iter().all(is_smaller)
            || self.numbers().count() == 1 && others.place_count() > SHORTEST_PATTERN
            || self.numbers().any(i64::is_negative)
    }

    fn is_expected(&self, counts: &Block, sums: &[i64]) -> bool {
        let (rolls, table) = (total_of(counts.all_numbers()) as f64, self.task.table);
        let shares = sums.iter().map(|&it| table.share_of(table.indices(it, it)));
        self.is_rounded_from(shares.map(|share| share * rolls))
    }

    fn pattern_of_length(&self, length: usize) -> Telltale {
        // A count can take more values than a roll, so it is worth two.
        let worth = if self.sums.is_some() { 2 } else { 1 };
        if self.task.is_telling(worth * length) {
            Telltale::Telling
        } else {
            Telltale::Weak
        }
    }

    /// How many of these lines, taken from the first on, it is the total of.
    fn adds_up(&self, lines: impl Iterator<Item = usize>) -> usize {
        let mut left = self.others.size(self.index);
        let parts = self.others.with_lines(lines.take_while(|&line| {
            left -= self.others.size(line);
            left >= 0 && self.others.numbers(line).all(|it| it >= 0)
        }));

        let is_total = |place, stated| total_of(parts.numbers_at(place)) == i128::from(stated);
        let is_proven = self.numbers().any(|it| it > 0) && self.follows(is_total);
        if is_proven { parts.line_count() } else { 0 }
    }

    /// Running totals, percentages, products with the sums, or strokes that were typed as ones.
    fn is_working_of(&self, counts: &Block, sums: &[i64]) -> bool {
        let count_at = |place| total_of(counts.numbers_at(place)) as f64;
        let each = || counts.places.iter().map(count_at);
        let rolls: f64 = each().sum();
        let running = each().scan(0.0, |so_far, count| {
            *so_far += count;
            Some(*so_far)
        });

        self.is_rounded_from(running)
            || self.is_rounded_from(each().map(|count| count * 100.0 / rolls))
            || self.is_rounded_from(each().zip(sums).map(|(count, &sum)| count * sum as f64))
            || each().any(|count| count > 1.0)
                && self.is_rounded_from(each().map(|count| (10f64.powf(count) - 1.0) / 9.0))
    }

    /// The smallest, the largest or the mean, at every place.
    fn is_a_statistic(&self) -> bool {
        let at = |place| self.others.numbers_at(place);
        let mean = |place| total_of(at(place)) as f64 / at(place).count() as f64;
        let is_mean = |place, stated| (stated as f64 - mean(place)).abs() <= ROUNDING;

        self.follows(|place, stated| at(place).min() == Some(stated))
            || self.follows(|place, stated| at(place).max() == Some(stated))
            || self.role() == Some(Role::Derived) && self.follows(is_mean)
    }

    fn has_empty_corner(&self) -> bool {
        let next = self.others.lines.first().filter(|&next| next > self.index);
        !self.heading().is_filled() && next.is_some_and(|it| self.others.heading(it).is_filled())
    }

    fn heading(&self) -> Cell<'_> {
        self.others.heading(self.index)
    }

    fn is_last(&self) -> bool {
        self.others.lines.last() < Some(self.index)
    }

    fn is_row_of_rolls(&self) -> bool {
        self.sums.is_none() && !self.others.runs_down()
    }

    /// Whether `holds` is true of each place at which it has a number, and of that number.
    fn follows(&self, holds: impl Fn(usize, i64) -> bool) -> bool {
        let mut places = self.others.places.iter();
        places.all(|place| self.number_at(place).is_none_or(|it| holds(place, it)))
    }

    fn is_rounded_from(&self, exact: impl Iterator<Item = f64>) -> bool {
        let stated = |place| self.number_at(place).unwrap_or(0) as f64;
        let mut pairs = self.others.places.iter().zip(exact);
        pairs.all(|(place, exact)| (stated(place) - exact).abs() <= ROUNDING)
    }

    fn number_at(&self, place: usize) -> Option<i64> {
        self.others.cell(self.index, place).whole()
    }
}
