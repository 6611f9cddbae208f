//! The readings of a table that lists no sums: as rolls, as dice, as digits or as counts in order.

use super::account::{Accounts, lines_of_numbers};
use super::add_up::Adder;
use super::block::Block;
use super::candidate::{Candidate, Standing, Support};
use super::numbers::{have_equal_sizes, index_length};
use super::task::Task;
use super::titles::rows_of_rolls;
use crate::error::{Error, Result};
use crate::sheet::cell::Cell;
use crate::sheet::options::Layout;
use crate::sheet::selection::Indices;
use crate::sheet::vocabulary::{Role, announces_rolls, is_numbered, kind_of, role_of};

/// A row's name is looked for in this many cells.
const LABEL_COLUMNS: usize = 3;
/// Fewer rolls than this can be each sum once, in order, by chance.
const FEWEST_SUMS_OF_A_TEMPLATE: usize = 4;
/// Counts with fewer digits than this often have only digits that are faces.
const FEWEST_DIGITS_RUN_TOGETHER: u64 = 3;

/// A table without its headings, labels and workings. One that lies on its side is turned, so that
/// its "columns" here are the sheet's rows.
pub(super) struct Body<'a> {
    task: &'a Task<'a>,
    /// Row by row.
    table: Block<'a>,
    columns: Accounts<'a>,
    rows: Accounts<'a>,
}

impl<'a> Body<'a> {
    pub fn of(table: &Block<'a>, task: &'a Task<'a>) -> Option<Self> {
        let table = if is_on_its_side(table) {
            table.turned()
        } else {
            table.clone()
        };
        let (top, left) = (table.lines.first()?, table.places.first()?);

        let mut rows = rows_of_rolls(&table)?;
        rows.headings = left..(left + LABEL_COLUMNS).min(table.places.last()? + 1);
        rows.lines = task.selected(rows.direction, &rows.lines);
        let rows = Accounts::of(rows, None, table.has_numbers(top), task);

        let mut block = rows.block.turned();
        // A top row that was set aside heads the columns, if it has only words or numbers them.
        let is_words_or_index = index_length(table.numbers(top)) > 0;
        let has_headings = is_words_or_index && !block.places.contains(top);
        block.headings = top..top + usize::from(has_headings);
        block.lines = task.selected(block.direction, &columns_of_rolls(&block, task));

        let columns = match block.place_count() > 1 || has_headings {
            true => Accounts::of(block, None, true, task),
            false => Accounts::all_data(block),
        };
        (!columns.block.lines.is_empty()).then_some(Self {
            task,
            table,
            columns,
            rows,
        })
    }

    /// Likeliest first.
    pub fn readings(&self) -> Vec<Candidate> {
        let block = &self.columns.block;
        let announced = block.lines_where(|column| announces_rolls(block.heading(column)));

        // An empty heading belongs to the one before it, as in a merged cell.
        let mut headings = block.lines.iter().map(|column| block.heading(column));
        let first_kind = headings.next().map(kind_of);
        let are_alike = headings.all(|it| !it.is_filled() || Some(kind_of(it)) == first_kind);

        let mut part = block.clone();
        let mut readings = Vec::new();
        for (places, of_rows) in self.rows.choices(true, &Indices::new(), self.task) {
            part.places = places;
            for (lines, of_columns) in self.columns.choices(are_alike, &announced, self.task) {
                part.lines = lines;
                let found = self.readings_of(&part, of_columns).into_iter().flatten();
                readings.extend(found.map(|it| it.at_best(of_rows)));
            }
        }
        readings
    }

    /// Where the numbers are good dice, it is no slip that they are bad sums.
    fn readings_of(&self, part: &Block, standing: Standing) -> [Option<Candidate>; 3] {
        let fits =
            |reading: &Option<Candidate>| reading.as_ref().is_some_and(|it| it.fault.is_none());
        let pooled = |reading: Option<Candidate>| reading.map(|it| it.at_best(standing));

        let dice = self.as_dice(part, standing);
        let rolls = self.add_up(Layout::Rolls, part);
        match (fits(&rolls), fits(&dice)) {
            (true, _) => [dice, pooled(rolls), None],
            (false, true) => [dice, None, None],
            (false, false) => [dice, pooled(rolls), pooled(self.as_digits(part))],
        }
    }

    fn add_up(&self, layout: Layout, part: &Block) -> Option<Candidate> {
        if !self.task.allows(layout) {
            return None;
        }
        let adder = Adder::new(layout, part, self.task).rolls();
        let mut candidate = adder.checked(&self.columns.totals, &self.rows.totals);
        candidate.note(Standing::Faulty, self.check_is_filled_in(part));
        Some(candidate)
    }

    /// A template has its sums, or the numbers of its rolls, and nothing else.
    fn check_is_filled_in(&self, part: &Block) -> Result<()> {
        let run = index_length(part.all_numbers());
        let lists_sums =
            run >= FEWEST_SUMS_OF_A_TEMPLATE && part.all_numbers().eq(self.task.table.sums());
        if self.task.layout.is_none() && (lists_sums || self.task.is_telling(run)) {
            let cause = "its numbers go up in order, with no counts or rolls beside them";
            return Err(Error::refused(cause, "fill in the counts or the rolls"));
        }
        Ok(())
    }

    fn as_dice(&self, part: &Block, standing: Standing) -> Option<Candidate> {
        let count = self.task.dice.count();
        let has_lists = part.line_count() == 1 && part.all_numbers().next().is_none();
        let fits = (part.line_count() as u64 == count || has_lists)
            && (count > 1 || self.task.layout.is_some());
        let dice = (fits && self.task.dice.has_fixed_dice())
            .then(|| self.add_up(Layout::Dice, part))??;

        // Dice need no like headings, since each has a column of its own.
        if part.lines != self.columns.block.lines || !self.columns.in_doubt.is_empty() {
            return Some(dice.at_best(standing));
        }
        let are_headed = part.lines.iter().all(|it| part.is_headed(it, Role::Die));
        let is_shown = are_headed || !self.columns.totals.is_empty();
        let nearly_fits = dice.standing < Standing::Faulty;
        Some(dice.shown_if(is_shown && nearly_fits, Support::Numbers))
    }

    /// `46515` as five rolls. It could as well be a mistake, so it is never read unasked.
    fn as_digits(&self, part: &Block) -> Option<Candidate> {
        let table = self.task.table;
        let are_digits = table.lowest() > 0 && table.highest() < 10;
        let mut digits = are_digits.then(|| self.add_up(Layout::Digits, part))??;
        if self.task.layout.is_some() {
            return Some(digits);
        }

        // The last cell may be short.
        let fewest_rolls = FEWEST_DIGITS_RUN_TOGETHER * part.all_cells().count() as u64;
        let are_long = digits.fault.is_none() && digits.rolls() + 1 >= fewest_rolls;
        digits.evidence = Support::Numbers;
        are_long.then(|| digits.at_best(Standing::Doubtful))
    }

    /// A count for each possible sum in order, in one line or in a row for each group.
    pub fn counts_in_order(&self) -> Option<Candidate> {
        let (task, block) = (self.task, &self.columns.block);
        let counts = match block.line_count() {
            1 => block.clone(),
            _ => block.turned(),
        };
        let layout = Layout::of_counts(counts.line_count());
        let is_allowed = task.allows(layout) || task.allows(Layout::Groups);
        if counts.place_count() != task.table.len() || !is_allowed {
            return None;
        }

        let adder = Adder::new(layout, &counts, task).counts(0, |_, it| Some(task.table.sum(it)));
        let mut candidate = adder.checked(&Indices::new(), &Indices::new());
        candidate.note(Standing::Faulty, self.check_is_filled_in(&counts));

        let top = self.table.with_lines(self.table.first_lines().take(2));
        let roles = || top.all_cells().filter_map(role_of);
        let says_counts = roles().any(|role| role == Role::Count);
        let says_rolls = !says_counts && roles().any(Role::heads_rolls);
        let could_be_rolls = counts.all_numbers().all(|it| task.could_be_rolled(it));
        // Labels beside a column of counts could put the sums in any order.
        let has_labels = block.line_count() == 1 && self.table.place_count() > 1;

        if task.layout.is_some() {
            Some(candidate)
        } else if have_equal_sizes(&counts) {
            Some(candidate.at_best(Standing::Doubtful))
        } else if layout == Layout::Tally && !has_labels && !says_rolls {
            Some(candidate.shown_if(says_counts || !could_be_rolls, Support::Numbers))
        } else {
            let is_worth_offering = candidate.fault.is_none() && !(says_rolls && could_be_rolls);
            is_worth_offering.then(|| candidate.at_best(Standing::Partial))
        }
    }
}

/// Whether it is wide, and its rows rather than its columns are headed "Result" or "Die 1".
fn is_on_its_side(rows: &Block) -> bool {
    let announced = |block: &Block| {
        let labels = block.first_lines().map(|line| block.first_cell(line));
        labels.filter(|&label| announces_rolls(label)).count()
    };
    rows.place_count() > rows.line_count() + 1 && announced(rows) > announced(&rows.turned())
}

/// A lone word after the numbers, or one under "Roll 2", is a mistyped roll and no label.
fn columns_of_rolls(block: &Block, task: &Task) -> Indices {
    let numbers = lines_of_numbers(block, task);
    let is_slip = |column| {
        let heading = block.heading(column);
        let is_lone = !heading.is_filled() && block.cells(column).count() == 1;
        let is_a_roll = is_numbered(heading) && announces_rolls(heading);
        is_lone || is_a_roll && block.count(column, Cell::is_word) > 0
    };
    block.lines_where(|it| numbers.first().is_some_and(|first| it > first) && is_slip(it)) | numbers
}
