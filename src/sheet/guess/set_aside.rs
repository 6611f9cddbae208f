//! Which lines are no data. There are three grounds: the heading says so, the numbers follow a
//! pattern, or they cannot be data. Two set a line aside, and one puts it in doubt.

use super::{Guesser, Standing};
use crate::error::Error;
use crate::sheet::block::Block;
use crate::sheet::cell::{Cell, TextKind};
use crate::sheet::numerals::list_in;
use crate::sheet::selection::Indices;
use crate::sheet::vocabulary::{Role, announces_rolls, named_sum, role_of};

/// Fewer numbers than this make a pattern so often that it means nothing.
const SHORTEST_PATTERN: usize = 3;
/// Totals and statistics are looked for in this many lines from each end, and under known words.
const LINES_AT_AN_END: usize = 3;
const MOST_LINES_COMPARED: usize = 50;
/// A line with this many times the rolls of every other may be a total that is out of date.
const OUTSIZE: f64 = 1.75;

/// What the lines of a block would hold, if they were data.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holds<'a> {
    /// With the sum at each place, and its chance.
    Counts(&'a [(i64, f64)]),
    ColumnsOfRolls,
    RowsOfRolls,
}

#[derive(Default)]
pub(super) struct Sorted {
    pub data: Indices,
    pub doubtful: Indices,
    /// Whether a line is what the others come to as dice.
    pub has_value_of_dice: bool,
    /// Whether a line adds up the others, so that the sheet itself takes them to be alike.
    pub has_total: bool,
    /// A total that does not add up.
    pub fault: Option<Error>,
}

impl Sorted {
    /// The sets of lines that may be meant, with how sure each is.
    pub fn choices(&self) -> Vec<(Indices, Standing)> {
        let all = &self.data | &self.doubtful;
        if self.doubtful.is_empty() {
            return vec![(all, Standing::Sure)];
        }
        let with_one = self
            .doubtful
            .iter()
            .take(LINES_AT_AN_END)
            .map(|it| (&self.data | Indices::from([it]), Standing::Possible));
        let choices = [
            (self.data.clone(), Standing::Doubtful),
            (all, Standing::Doubtful),
        ];
        choices
            .into_iter()
            .chain(with_one.filter(|_| self.doubtful.len() > 1))
            .collect()
    }
}

impl Guesser<'_> {
    pub(super) fn sorted(&self, block: &Block, holds: Holds) -> Sorted {
        let mut sorted = Sorted::default();
        // Choosing the places of a lone line says that it is data too.
        let lone = self.told.lines(block.direction.turned());
        let lone = lone.and(Some(&block.lines).filter(|it| it.len() == 1));
        if let Some(chosen) = self.told.lines(block.direction).or(lone) {
            sorted.data =
                block.lines_where(|line| chosen.contains(line) && block.has_numbers(line));
            return sorted;
        }

        if self.told.has_only_codes {
            // A row of unknown words stays, so that it is named as a fault.
            let is_data = |line| holds == Holds::RowsOfRolls || block.has_numbers(line);
            sorted.data = block.lines_where(is_data);
            return sorted;
        }

        // First by what each line shows alone, and then by how it follows from the others.
        let grounds = |line| self.grounds_of_its_own(block, line, holds);
        let mut lines = block.with_lines(block.lines.iter().filter(|it| grounds(*it) < 2));
        let subtotals = subtotals_among(&lines);
        if matches!(holds, Holds::Counts(_)) && subtotals.len() > 1 {
            (lines.lines, sorted.has_total) = (&lines.lines - subtotals, true);
        }
        let at_an_end = lines
            .lines
            .iter()
            .take(LINES_AT_AN_END)
            .chain(lines.lines.iter().rev().take(LINES_AT_AN_END));
        let known = lines
            .lines
            .iter()
            .filter(|it| role_of(block.heading(*it)).is_some());
        let compared: Indices = at_an_end.chain(known.take(MOST_LINES_COMPARED)).collect();

        (sorted.data, sorted.doubtful) = (
            lines.lines.clone(),
            lines.lines_where(|it| grounds(it) == 1),
        );
        let plain = &sorted.data - &sorted.doubtful;
        for line in compared.iter().rev() {
            let others = Block {
                lines: &plain & (&sorted.data - Indices::from([line])),
                ..block.clone()
            };
            match grounds(line) + self.grounds_beside(&others, line, holds, &mut sorted) {
                0 => {}
                1 => drop(sorted.doubtful.insert(line)),
                _ => drop((sorted.data.remove(line), sorted.doubtful.remove(line))),
            }
        }
        sorted.data = &sorted.data - &sorted.doubtful;
        sorted
    }

    fn grounds_of_its_own(&self, block: &Block, line: usize, holds: Holds) -> u8 {
        let (heading, role) = (block.heading(line), block.role(line));
        if holds == Holds::RowsOfRolls && !heading.is_word() && block.lines.first() != Some(line) {
            return 0;
        }
        let is_no_number = |cell: Cell| {
            let is_a_list = list_in(cell).is_some() && announces_rolls(heading);
            let is_stray = cell.is(TextKind::Decimal) && self.task.table.parts() == 1 && !is_a_list;
            is_stray || !cell.is_countable()
        };
        let is_meant = announces_rolls(heading)
            && block.has_numbers(line)
            && block.is_mostly(line, Cell::is_word);
        if holds != Holds::RowsOfRolls
            && (!block.has_numbers(line) || block.is_mostly(line, is_no_number) && !is_meant)
        {
            return 2;
        }

        let run = index_length(block, line);
        let ends_in_total = heading
            .word()
            .is_some_and(|it| it.to_lowercase().ends_with("total"));
        let says = match role {
            _ if self.task.is_named_by(heading) && !matches!(holds, Holds::Counts(_)) => false,
            Some(Role::Derived | Role::Label) => true,
            Some(Role::Count) => !matches!(holds, Holds::Counts(_)),
            Some(Role::Roll) => run >= SHORTEST_PATTERN,
            Some(Role::Total) => false,
            _ if holds == Holds::RowsOfRolls => ends_in_total || named_sum(heading).is_some(),
            // As a data frame's index is.
            _ if !heading.is_filled() => {
                block.headings.is_some()
                    && block.lines.first() == Some(line)
                    && run >= SHORTEST_PATTERN
            }
            _ => ends_in_total,
        };
        let has_decimals = || {
            block
                .cells(line)
                .any(|it| it.is(TextKind::Decimal) && self.task.sum_in(it).is_none())
        };
        let (pattern, cannot_be) = match holds {
            Holds::Counts(_) if role == Some(Role::Count) => (0, false),
            Holds::Counts(chances) => (
                self.pattern_of_counts(block, line, chances),
                has_decimals() || block.numbers(line).any(|it| it < 0),
            ),
            _ => (
                self.pattern_of_rolls(block, line, holds),
                block
                    .cells(line)
                    .any(|it| it.is_numeric() && !self.task.could_be_rolled(it)),
            ),
        };
        let grounds = u8::from(says) + pattern;
        // A slip in the data is a fault, and so is no ground by itself.
        grounds + u8::from(cannot_be && grounds > 0)
    }

    /// An index, or numbers in order, as those of groups are.
    fn pattern_of_rolls(&self, block: &Block, line: usize, holds: Holds) -> u8 {
        let (run, is_first) = (index_length(block, line), block.lines.first() == Some(line));
        let is_under_headings = || {
            line > 0
                && block
                    .cells(line - 1)
                    .filter(|it| it.is_word())
                    .nth(1)
                    .is_some()
        };
        let could_be_headings =
            holds == Holds::RowsOfRolls && is_first && block.numbers(line).next() == Some(1);
        let is_a_label = holds == Holds::ColumnsOfRolls
            && block.line_count() > 1
            && block.numbers(line).is_sorted();
        let length = if is_a_label {
            block.numbers(line).count()
        } else {
            0
        };
        match run {
            _ if holds == Holds::RowsOfRolls
                && (!is_first || is_under_headings() && !block.heading(line).is_word()) =>
            {
                0
            }
            _ if self.task.is_telling(run)
                || self.task.is_telling(length / 2) && !announces_rolls(block.heading(line)) =>
            {
                2
            }
            2.. if could_be_headings && block.line_count() > 1 && !is_under_headings() => 1,
            _ if length >= SHORTEST_PATTERN && block.role(line) == Some(Role::Label) => 1,
            _ => u8::from(
                run >= SHORTEST_PATTERN && holds == Holds::ColumnsOfRolls
                    || self.task.is_telling(length),
            ),
        }
    }

    /// An index, the theory, or each count times its sum.
    fn pattern_of_counts(&self, block: &Block, line: usize, sums: &[(i64, f64)]) -> u8 {
        let pairs = || block.numbers(line).zip(sums);
        if sums.len() < SHORTEST_PATTERN || pairs().count() < sums.len() || block.size(line) == 0 {
            return 0;
        }
        let rolls = block.size(line) as f64 / sums.iter().map(|it| it.1).sum::<f64>();
        // A few rolls are all within rounding of what is expected.
        let slack = if rolls < (SHORTEST_PATTERN * sums.len()) as f64 {
            0.01
        } else {
            0.6
        };
        let is_theory =
            pairs().all(|(count, (_, chance))| (count as f64 - rolls * chance).abs() < slack);
        let is_index = index_length(block, line) == sums.len();

        let multiples = pairs().filter(|(count, (sum, _))| *count != 0 && *sum > 1);
        let odds =
            multiples.map(|(count, (sum, _))| if count % sum == 0 { *sum as f64 } else { 0.0 });
        let is_product = block.role(line) == Some(Role::Total) && odds.product::<f64>() > 100.0;
        match (is_theory || is_index) && block.line_count() > 1 {
            true if sums.len() > 2 * SHORTEST_PATTERN => 2,
            follows_a_pattern => {
                (follows_a_pattern || is_product || is_index && self.task.is_telling(sums.len()))
                    .into()
            }
        }
    }

    /// Whether a line follows from the `others`.
    fn grounds_beside(&self, others: &Block, line: usize, holds: Holds, sorted: &mut Sorted) -> u8 {
        let (length, are_counts) = (
            others.numbers(line).count(),
            matches!(holds, Holds::Counts(_)),
        );
        let beside = |place| {
            others
                .lines
                .iter()
                .filter_map(move |it| others.cell(it, place).whole())
        };
        let first_miss = |rule: &dyn Fn(&[i64], i64) -> bool| {
            let misses = |place: &usize| {
                let cell = others.cell(line, *place);
                cell.is_numeric()
                    && !cell
                        .whole()
                        .is_some_and(|it| rule(&Vec::from_iter(beside(*place)), it))
            };
            others.places.iter().find(misses)
        };
        let follows = |rule: &dyn Fn(&[i64], i64) -> bool| {
            length > 0 && others.line_count() > 1 && first_miss(rule).is_none()
        };
        let adds_up = |parts: &[i64], stated: i64| total(parts) == stated.into();
        let is_value = |faces: &[i64], stated| {
            self.task.first_wrong_face(faces).is_none()
                && self.task.dice.value_of(faces) == Some(stated)
        };

        let is_called_total = others.role(line) == Some(Role::Total);
        let cannot_be_rolled = !others.cells(line).all(|it| self.task.could_be_rolled(it));
        let is_long =
            length >= SHORTEST_PATTERN || are_counts || cannot_be_rolled || is_called_total;
        if holds == Holds::ColumnsOfRolls && is_long && follows(&is_value) {
            sorted.has_value_of_dice = true;
            return 2;
        }
        let of_all = || others.lines.iter().map(|it| others.size(it)).sum::<i128>();
        let is_grand_total = is_called_total
            && (are_counts || cannot_be_rolled)
            && length == 1
            && [of_all(), others.all_cells().count() as i128].contains(&others.size(line));
        if is_long && follows(&adds_up) || is_grand_total {
            let is_telling = match are_counts {
                true => length >= SHORTEST_PATTERN,
                false => cannot_be_rolled || self.task.is_telling(length),
            };
            let may_be_chance = !is_called_total && !is_telling;
            sorted.has_total = true;
            return if may_be_chance { 1 } else { 2 };
        }
        // Beside one other column, "Total" heads the sums that were rolled.
        if is_called_total
            && others.line_count() > 1
            && (are_counts || cannot_be_rolled || holds == Holds::ColumnsOfRolls)
        {
            let mut earlier = others.with_lines(others.lines.iter().filter(|it| *it < line));
            earlier.lines.insert(line);
            if are_counts && subtotals_among(&earlier).contains(line) {
                sorted.doubtful |= &others.lines - earlier.lines;
                return 2;
            }
            let place = first_miss(&adds_up).unwrap_or(0);
            let parts = total(&Vec::from_iter(beside(place)));
            sorted.fault = Some(wrong_total(others, line, place, parts));
            return 2;
        }

        let is_running = |other| {
            let so_far = others.numbers(other).scan(0, |sum: &mut i64, it| {
                Some(*sum).map(|old| (*sum = old.saturating_add(it), *sum).1)
            });
            length >= SHORTEST_PATTERN && so_far.eq(others.numbers(line))
        };
        if are_counts && others.lines.iter().take(LINES_AT_AN_END).any(is_running) {
            return 2;
        }
        let is_outsize = |other| others.size(line) as f64 >= OUTSIZE * others.size(other) as f64;
        let may_be_total =
            are_counts && others.line_count() > 1 && others.lines.iter().all(is_outsize);
        let is_named = others.heading(line).is_word();
        let is_statistic =
            is_named && length >= SHORTEST_PATTERN && STATISTICS.iter().any(|it| follows(it));
        let is_only_name = || {
            others
                .lines
                .iter()
                .take(LINES_AT_AN_END)
                .any(|it| !others.heading(it).is_word())
        };
        let is_last_after_gap = || {
            others.lines.last().is_some_and(|last| {
                last < line && others.grid.line_number(last) + 1 < others.grid.line_number(line)
            })
        };
        let stands_apart =
            holds == Holds::RowsOfRolls && is_named && (is_only_name() || is_last_after_gap());
        u8::from(
            may_be_total
                || is_statistic
                || stands_apart
                || is_called_total && holds == Holds::RowsOfRolls,
        )
    }
}

/// The lines that add up all those since the last such line.
fn subtotals_among(block: &Block) -> Indices {
    let (mut subtotals, mut parts) = (Indices::new(), Vec::new());
    for line in block.lines.iter().take(MOST_LINES_COMPARED) {
        let adds_up = |place| {
            let number = |it: &usize| block.cell(*it, place).whole().unwrap_or(0);
            total(&Vec::from_iter(parts.iter().map(number))) == number(&line).into()
        };
        if parts.len() > 1 && block.places.iter().all(adds_up) {
            subtotals.insert(line);
            parts.clear();
        } else {
            parts.push(line);
        }
    }
    subtotals
}

/// Whether a number is the largest of some others, the smallest, their rounded mean or a mode.
const STATISTICS: [fn(&[i64], i64) -> bool; 4] = [
    |all, stated| all.iter().max() == Some(&stated),
    |all, stated| all.iter().min() == Some(&stated),
    |all, stated| (total(all) as f64 / all.len() as f64 - stated as f64).abs() <= 0.5,
    |all, stated| {
        let times = |number: &i64| all.iter().filter(|it| *it == number).count();
        times(&stated) > 1
            && all
                .iter()
                .take(MOST_LINES_COMPARED)
                .all(|it| times(it) <= times(&stated))
    },
];

fn total(numbers: &[i64]) -> i128 {
    numbers.iter().copied().map(i128::from).sum()
}

pub(super) fn wrong_total(block: &Block, line: usize, place: usize, parts: i128) -> Error {
    let cause = format!(
        "the stated total is {}, but the numbers add up to {parts}",
        block.cell(line, place)
    );
    block.fault(line, place, cause, "mend the numbers or the total")
}

/// If the numbers go up by one, perhaps starting over for each pupil, how long a run they are worth.
pub(in crate::sheet) fn index_length(block: &Block, line: usize) -> usize {
    let mut numbers = block.numbers(line);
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
