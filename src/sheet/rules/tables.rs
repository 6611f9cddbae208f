//! The tables of a sheet: where one ends and another begins, and how their readings go together.

use strum::VariantArray;

use super::block::{Block, NEAR_THE_EDGE};
use super::candidate::{Candidate, Standing, Support};
use super::numbers::index_length;
use super::task::Task;
use crate::sheet::cell::Cell;
use crate::sheet::options::Layout;
use crate::sheet::vocabulary::{Role, announces_rolls, plain_role, role_of};

/// A sheet is cut into no more tables than this.
const MOST_TABLES: usize = 1000;
/// With more tables than this, none is offered by itself.
const MOST_TABLES_OFFERED: usize = 6;
/// A table is recognised by this many sums in its first line.
const FEWEST_SUMS: usize = 3;

/// Each row by row. Titles, and notes such as "Mode, 5" that stand apart, are left out.
pub(super) fn tables_of<'a>(sheet: &Block<'a>) -> Vec<Block<'a>> {
    let cut_all = |blocks: &[Block<'a>]| -> Vec<Block<'a>> {
        let most = MOST_TABLES / blocks.len();
        blocks
            .iter()
            .flat_map(|it| cut(&it.turned(), most))
            .collect()
    };
    let bands = cut_all(&[sheet.turned()]);
    let side_by_side = cut_all(&bands);

    // What stands beside a table may itself be one table above another.
    let mut tables = match side_by_side.len() > bands.len() {
        true => cut_all(&side_by_side),
        false => side_by_side.iter().map(Block::turned).collect(),
    };

    let are_notes = |block: &Block| block.lines.iter().all(|line| is_note(block, line));
    let is_aside = |table: &Block| are_notes(table) || are_notes(&table.turned());
    if !tables.iter().all(is_aside) {
        tables.retain(|table| !is_aside(table));
    }
    tables
}

fn cut<'a>(block: &Block<'a>, most_tables: usize) -> Vec<Block<'a>> {
    let filled = block.lines_where(|line| block.first_cell(line).is_filled());
    let last_numbers = filled.iter().rfind(|&line| block.has_numbers(line));
    let mut rest = Block {
        lines: filled.clone(),
        ..block.clone()
    };

    let mut tables = Vec::new();
    let mut first_numbers = None;
    for (previous, line) in filled.iter().zip(filled.iter().skip(1)) {
        // One number alone may be that of a title.
        let is_settled = first_numbers.is_some_and(|it| block.numbers(it).nth(1).is_some());
        if !is_settled && block.has_numbers(previous) {
            first_numbers = Some(previous);
        }

        let may_cut = Some(line) <= last_numbers && tables.len() + 1 < most_tables;
        if may_cut
            && first_numbers.is_some_and(|first| begins_another(&rest, first, previous, line))
        {
            let later = rest.lines.split_off(line);
            tables.push(rest.clone());
            (rest.lines, first_numbers) = (later, None);
        }
    }
    tables.push(rest);
    tables
}

/// A table begins with headings or with sums, and is set apart from the one before it, whose first
/// line with numbers is `first`.
fn begins_another(table: &Block, first: usize, previous: usize, line: usize) -> bool {
    let run = index_length(table.numbers(line));

    // A tally that is folded to fit a page goes on with "4, 5, 6" after "1, 2, 3".
    let both = || table.numbers(first).chain(table.numbers(line));
    let goes_on = run > 1 && index_length(both()) >= run + FEWEST_SUMS && both().is_sorted();
    if goes_on && first != previous {
        return true;
    }
    if !table.runs_down() && !table.first_cell(line).is_word() {
        return false;
    }

    let heading = |line| {
        table
            .cells(line)
            .take(NEAR_THE_EDGE)
            .take_while(|cell| cell.is_word())
            .last()
    };
    let lists_sums = run >= FEWEST_SUMS
        && heading(line).is_some_and(|it| plain_role(it).is_some() && announces_rolls(it));
    let length = table.cells(line).count();
    let is_words = table.cells(line).all(Cell::is_word);

    if table.runs_down() {
        let length_before = table.cells(previous).count();
        let has_other_length = length.abs_diff(length_before) > 1 + length.min(length_before) / 2;
        let is_repeated = heading(line).is_some()
            && heading(line) == heading(first)
            && heading(line) != heading(previous);

        let signs = [
            line > previous + 1,
            table.is_mostly(line, Cell::is_word) && length > 1 || lists_sums,
            has_other_length,
        ];
        is_repeated || signs.into_iter().filter(|&sign| sign).count() > 1
    } else {
        let has_gap = table.grid.line_number(line) > table.grid.line_number(previous) + 1;
        let heads_data =
            |cell| plain_role(cell).is_some_and(|role| role == Role::Count || role.heads_rolls());
        let is_repeated = || {
            table
                .first_lines()
                .any(|it| it < line && table.cells(it).eq(table.cells(line)))
        };

        let is_headings = length > 1 || plain_role(table.first_cell(line)).is_some();
        let is_set_apart = is_headings && (has_gap || is_repeated());

        // Sums can also stand right under their counts.
        lists_sums && (has_gap || first != previous)
            || is_words && (table.cells(line).any(heads_data) || is_set_apart)
    }
}

/// Whether a line has no number, or one that is in a title or under a name that says what it is.
fn is_note(block: &Block, line: usize) -> bool {
    let is_title = !block.runs_down() && block.line_count() == 1 && line == 0;
    let is_named = |label| {
        role_of(label) == Some(Role::Derived)
            || plain_role(label).is_some_and(|role| !role.heads_rolls())
    };

    match block.count(line, Cell::is_countable) {
        0 => true,
        1 => is_title || is_named(block.first_cell(line)),
        numbers => is_title && block.count(line, Cell::is_word) >= numbers,
    }
}

/// All the tables added up, and each by itself. `tables` has the readings of each.
pub(super) fn combine(task: &Task, tables: &[Vec<Candidate>]) -> Vec<Candidate> {
    let mut combined = Vec::new();
    for &layout in Layout::VARIANTS {
        let best_of_each = tables.iter().map(|readings| {
            let of_layout = readings.iter().filter(|it| it.layout == layout);
            of_layout.min_by_key(|it| it.standing).cloned()
        });
        if let Some(parts) = best_of_each.collect::<Option<Vec<Candidate>>>() {
            combined.extend(
                parts
                    .into_iter()
                    .reduce(|whole, part| join(task, whole, part)),
            );
        }
    }

    for candidate in tables.iter().take(MOST_TABLES_OFFERED).flatten() {
        let agrees = |other: &Candidate| other.can_be_offered() && other.has_same_tally(candidate);
        let mut alone = candidate.clone();

        // Another table is accounted for if it has the same tally.
        if tables.iter().all(|readings| readings.iter().any(agrees)) {
            combined.push(alone);
        } else {
            alone.evidence = Support::MerelyFits;
            combined.push(alone.at_best(Standing::Partial));
        }
    }
    combined
}

/// The parts of one tally list different sums, and those of one list of rolls are headed alike.
fn join(task: &Task, mut whole: Candidate, part: Candidate) -> Candidate {
    let belong_together = if whole.layout.holds_counts() {
        !part.counts.keys().any(|sum| whole.counts.contains_key(sum))
    } else {
        whole.heading == part.heading
    };
    if !belong_together && whole.layout == Layout::Tally {
        whole.layout = Layout::Groups;
    }
    if !belong_together && task.layout != Some(whole.layout) {
        whole = whole.at_best(Standing::Doubtful);
    }

    for (sum, count) in part.counts {
        *whole.counts.entry(sum).or_default() += count;
    }
    for (area, more) in [(&mut whole.data, part.data), (&mut whole.sums, part.sums)] {
        area.rows |= more.rows;
        area.columns |= more.columns;
    }
    whole.empty_cells += part.empty_cells;
    whole.set_aside += part.set_aside;
    whole.fault = whole.fault.or(part.fault);
    whole.evidence = whole.evidence.max(part.evidence);
    whole.at_best(part.standing)
}
