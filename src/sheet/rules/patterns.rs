//! What can be verified of a line: that it is an index, a total, a statistic or a tally's working.

use super::block::Block;
use super::task::Task;
use crate::sheet::cell::TextKind;
use crate::sheet::vocabulary::{Role, announces_rolls, is_numbered, plain_role, role_of};

/// Two lines could be a prediction and a result. This many suggest groups.
pub(super) const MANY_GROUPS: usize = 3;
/// Fewer numbers than this make an index or a total so often that it means nothing.
const SHORTEST_PATTERN: usize = 3;
/// The same for numbers that are merely in order.
const SHORTEST_ORDER: usize = 8;
/// A line with this share of the others' counts, or nearer, may be their total with a mistake.
const NEARLY_ALL: f64 = 0.85;
/// How far rounding to a whole number can move a value.
const ROUNDING: f64 = 0.5;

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
    pub fn role(&self) -> Option<Role> {
        let heading = self.others.heading(self.index);
        let ends = [self.others.lines.first(), self.others.lines.last()];
        let is_repeated = ends
            .into_iter()
            .flatten()
            .any(|it| self.others.heading(it) == heading);
        plain_role(heading).filter(|_| !is_repeated)
    }

    pub fn has_empty_corner(&self) -> bool {
        let is_headed = |line| self.others.heading(line).is_filled();
        let next = self.others.lines.first().filter(|&next| next > self.index);
        !is_headed(self.index) && next.is_some_and(is_headed)
    }

    /// Whether a last row of rolls, or one of just two, could be "Mean" or "Guess" in the wrong
    /// encoding. Many names in one script are enough to guess the encoding by.
    pub fn may_be_garbled(&self) -> bool {
        let others = &self.others;
        let is_foreign = |line| {
            let heading = others.heading(line);
            let has_ascii = heading
                .to_string()
                .contains(|c: char| c.is_ascii_alphanumeric());
            heading.is_word() && !has_ascii && role_of(heading).is_none()
        };

        let is_alone = others
            .lines
            .last()
            .is_some_and(|it| it < self.index && !is_foreign(it));
        self.sums.is_none()
            && !others.runs_down()
            && is_foreign(self.index)
            && (is_alone || others.line_count() == 1)
    }

    pub fn cannot_be_rolls(&self) -> bool {
        let is_possible = |it| self.task.could_be_rolled(it);
        let has_decimals = self.others.count(self.index, |it| it.is(TextKind::Decimal)) > 0;
        self.sums.is_none() && (has_decimals || !self.numbers().all(is_possible))
    }

    /// Whether it adds up all the others, whatever it is called, or is what they make as dice.
    pub fn is_total_of_all(&self) -> bool {
        let length = self.numbers().count();
        let is_long = length >= SHORTEST_PATTERN || self.sums.is_some() || self.cannot_be_rolls();
        let heading = self.others.heading(self.index);
        let is_sure = match self.others.line_count() {
            1 => self.sums.is_some() && self.task.is_telling(length),
            _ => length > 0 && is_long && !(is_numbered(heading) && announces_rolls(heading)),
        };

        let is_roll = |place, stated| is_made_by(self.others.numbers_at(place), stated, self.task);
        is_sure
            && (self.adds_up(self.others.lines.iter()) == self.others.line_count()
                || self.sums.is_none() && self.follows(is_roll))
    }

    /// Beside one other column of rolls, or beside expected counts, "Total" heads the data itself.
    pub fn must_be_total(&self) -> bool {
        let has_parts =
            self.sums.is_some() || self.others.line_count() > 1 || !self.others.runs_down();
        has_parts && self.role() == Some(Role::Total)
    }

    /// If its numbers have a pattern, how many rolls would have had to fall just so to make it.
    pub fn pattern(&self) -> Option<usize> {
        let (heading, role) = (self.others.heading(self.index), self.role());
        let length = self.numbers().count();
        if let Some(sums) = self.sums
            && let Some(pattern) = self.pattern_of_counts(sums)
        {
            return Some(pattern);
        }

        // Max and Min are pupils, unless they come last.
        let is_last = || {
            self.others
                .lines
                .iter()
                .rev()
                .take(SHORTEST_PATTERN)
                .any(|it| it < self.index)
        };
        let may_be_statistic =
            role == Some(Role::Derived) || role == Some(Role::Extreme) && is_last();
        if may_be_statistic && length > 0 && self.is_a_statistic() {
            return Some(length);
        }

        let is_in_a_series = heading.is_word() && is_numbered(heading);
        if is_in_a_series || matches!(role, Some(Role::Outcome | Role::Total | Role::Count)) {
            return None;
        }

        let run = index_length(self.numbers());
        let is_placed_as_index = self.is_leading && (run >= SHORTEST_PATTERN || heading.is_word());
        let is_long = length >= SHORTEST_ORDER && self.sums.is_none();
        if run > 1 && (is_placed_as_index || role.is_some() || self.has_empty_corner()) {
            Some(run)
        } else {
            let is_in_order = run > 1 || self.numbers().is_sorted();
            (is_in_order && (is_long || role == Some(Role::Label))).then_some(0)
        }
    }

    /// A subtotal, a working, or what may be a total with a mistake or a note.
    fn pattern_of_counts(&self, sums: &[i64]) -> Option<usize> {
        let others = &self.others;
        let before = self.adds_up(others.lines.iter().rev().skip_while(|&it| it > self.index));
        let after = self.adds_up(others.lines.iter().skip_while(|&it| it < self.index));
        let first = others.with_lines(others.lines.first());

        let parts = before.max(after);
        if parts > 1 || self.is_working_of(others, sums) || self.is_working_of(&first, sums) {
            // A count can take more values than a roll.
            return Some(2 * sums.len());
        }

        // A group can roll just what was expected, so that alone proves nothing.
        let is_expected = |counts: &Block| {
            let (rolls, table) = (total_of(counts.all_numbers()) as f64, self.task.table);
            self.is_rounded_from(
                sums.iter()
                    .map(|&it| rolls * table.share_of(table.indices(it, it))),
            )
        };
        let is_derived = self.role() == Some(Role::Derived);
        let share = total_of(self.numbers()) as f64 / total_of(others.all_numbers()) as f64;
        let is_near_total =
            others.line_count() > 1 && (NEARLY_ALL..1.0 / NEARLY_ALL).contains(&share);
        let is_lone = self.numbers().count() == 1 && sums.len() > SHORTEST_PATTERN;

        let is_unproven =
            is_expected(others) || is_derived && is_expected(&first) || is_near_total || is_lone;
        let is_unproven = is_unproven && self.role() != Some(Role::Total);
        (is_unproven || parts == 1 && others.is_headed(self.index, Role::Total)).then_some(0)
    }

    /// How many of these lines, taken from the first on, it is the total of.
    fn adds_up(&self, lines: impl Iterator<Item = usize>) -> usize {
        let mut left = total_of(self.numbers());
        let parts = self.others.with_lines(lines.take_while(|&line| {
            left -= total_of(self.others.numbers(line));
            left >= 0
        }));

        let is_total = |place, stated| total_of(parts.numbers_at(place)) == i128::from(stated);
        let is_proven = self.numbers().any(|it| it > 0) && self.follows(is_total);
        if is_proven { parts.line_count() } else { 0 }
    }

    /// Running totals, percentages, products with the sums, or strokes that were typed as ones.
    fn is_working_of(&self, counts: &Block, sums: &[i64]) -> bool {
        let each = || {
            counts
                .places
                .iter()
                .map(|it| total_of(counts.numbers_at(it)) as f64)
        };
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

    /// The smallest, the largest, the range, the mean, the median or the mode, at every place.
    fn is_a_statistic(&self) -> bool {
        let statistics: [fn(&[i64], i64) -> bool; 6] = [
            |sorted, it| sorted[0] == it,
            |sorted, it| sorted[sorted.len() - 1] == it,
            |sorted, it| sorted[sorted.len() - 1].checked_sub(sorted[0]) == Some(it),
            is_mean,
            |sorted, it| is_mean(&sorted[(sorted.len() - 1) / 2..=sorted.len() / 2], it),
            |sorted, it| {
                sorted
                    .chunk_by(i64::eq)
                    .all(|run| run.len() <= count_of(sorted, it))
            },
        ];

        let is_extreme = self.role() == Some(Role::Extreme);
        let named = if is_extreme { 2 } else { statistics.len() };
        statistics.into_iter().take(named).any(|is_statistic| {
            self.follows(|place, stated| {
                let mut sorted: Vec<i64> = self.others.numbers_at(place).collect();
                sorted.sort_unstable();
                sorted.len() > 1 && is_statistic(&sorted, stated)
            })
        })
    }

    /// Whether `holds` is true of each place at which it has a number, and of that number.
    fn follows(&self, holds: impl Fn(usize, i64) -> bool) -> bool {
        let mut places = self.others.places.iter();
        places.all(|place| self.number_at(place).is_none_or(|it| holds(place, it)))
    }

    fn is_rounded_from(&self, exact: impl Iterator<Item = f64>) -> bool {
        let stated = self
            .others
            .places
            .iter()
            .map(|it| self.number_at(it).unwrap_or(0));
        stated
            .zip(exact)
            .all(|(stated, exact)| (stated as f64 - exact).abs() <= ROUNDING)
    }

    fn number_at(&self, place: usize) -> Option<i64> {
        self.others.cell(self.index, place).whole()
    }
}

pub(super) fn total_of(numbers: impl Iterator<Item = i64>) -> i128 {
    numbers.map(i128::from).sum()
}

/// Whether many lines all count the same number of rolls.
pub(super) fn have_equal_sizes(counts: &Block) -> bool {
    let sizes = counts
        .lines
        .iter()
        .map(|line| total_of(counts.numbers(line)));
    counts.line_count() >= MANY_GROUPS && sizes.is_sorted_by(i128::eq)
}

/// If the numbers go up by one, perhaps starting over for each pupil, how long a run they are worth.
pub(super) fn index_length(mut numbers: impl Iterator<Item = i64>) -> usize {
    let first = numbers.next().unwrap_or(0);

    let (mut previous, mut length) = (first, 1);
    for number in numbers {
        let starts_over = number == first && previous > first && matches!(first, 0 | 1);
        if previous.checked_add(1) == Some(number) {
            length += 1;
        } else if !starts_over {
            return 0;
        }
        previous = number;
    }
    length
}

/// Whether `stated` is what the faces make, as a sum or as the value that was asked for.
pub(super) fn is_made_by(faces: impl Iterator<Item = i64>, stated: i64, task: &Task) -> bool {
    let mut faces: Vec<i64> = faces.take(task.dice.count() as usize + 1).collect();
    task.first_wrong_face(&faces).is_none()
        && (task.dice.value_of(&faces) == Some(stated) || task.dice.sum_of(&mut faces) == stated)
}

fn is_mean(numbers: &[i64], stated: i64) -> bool {
    let mean = total_of(numbers.iter().copied()) as f64 / numbers.len() as f64;
    (stated as f64 - mean).abs() <= ROUNDING
}

fn count_of(sorted: &[i64], number: i64) -> usize {
    sorted.partition_point(|&it| it <= number) - sorted.partition_point(|&it| it < number)
}
