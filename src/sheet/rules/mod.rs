//! The rules that find the readings of a grid. They are stated in `docs/sheets.md`.
//!
//! 1. `tables` cuts the grid into tables, and later puts their readings together.
//! 2. `sums`, `counts` and `tally_faults` read a table as a tally. `titles` and `rolls` read it as anything else.
//! 3. For both, `account` sets labels and workings aside by their `patterns`, and `add_up` makes a
//!    [`Candidate`] of the rest.
//! 4. This file sees whether just one is left.

mod account;
mod add_up;
mod block;
mod candidate;
mod counts;
mod numbers;
mod patterns;
mod rolls;
mod sums;
mod tables;
mod tally_faults;
mod task;
mod titles;

use std::cmp::Reverse;

use super::cell::TextKind;
use super::grid::Grid;
use super::options::{Direction, Layout};
use crate::error::Error;
use block::Block;
use candidate::{Standing, Support};
use rolls::Body;
use sums::SumLine;

pub(super) use candidate::Candidate;
pub(super) use task::Task;

pub(super) struct Finding {
    /// Those that can be offered, likeliest first, each with a different tally.
    pub readings: Vec<Candidate>,
    /// Whether the first can be used without asking.
    pub is_sure: bool,
    /// Why the likeliest reading fails, if it does.
    pub fault: Option<Error>,
}

pub(super) fn find(grid: &Grid, mut task: Task) -> Finding {
    let sheet = Block::whole(grid);
    let mut all = readings_of_sheet(&sheet, &mut task);
    all.sort_by_key(|it| {
        let standing = it.standing.max(Standing::Doubtful);
        (Reverse(it.evidence), standing, it.layout != Layout::Digits)
    });

    let survivors = || all.iter().filter(|it| it.standing <= Standing::Doubtful);
    let has_slip = all.iter().any(|it| it.standing == Standing::Slipped);
    let mut fault = error_value(&sheet, &task);
    if has_slip || survivors().next().is_none() {
        fault = fault.or(all.iter().find_map(|it| it.fault.clone()));
    }

    let sound = survivors().find(|it| it.standing == Standing::Sound);
    if sound.is_some_and(|it| it.rolls() == 0) {
        let cure = "fill in how often each came up";
        fault.get_or_insert(Error::refused(
            "the tally is empty: no roll is counted",
            cure,
        ));
    }
    let sure =
        sound.filter(|it| fault.is_none() && survivors().all(|other| it.has_same_tally(other)));
    let is_sure = sure.is_some();

    let mut readings: Vec<Candidate> = sure.into_iter().cloned().collect();
    for candidate in all.into_iter().filter(|it| !is_sure && it.can_be_offered()) {
        if !readings.iter().any(|it| it.has_same_tally(&candidate)) {
            readings.push(candidate);
        }
    }
    Finding {
        readings,
        is_sure,
        fault,
    }
}

fn readings_of_sheet(sheet: &Block, task: &mut Task) -> Vec<Candidate> {
    let tables = tables::tables_of(sheet);
    let tables: Vec<Block> = tables.iter().filter_map(titles::without_titles).collect();
    let read_each = |task: &Task| -> Vec<Vec<Candidate>> {
        let of_each = tables.iter().map(|table| readings_of_table(table, task));
        of_each.filter(|readings| !readings.is_empty()).collect()
    };

    let of_each = read_each(task);
    if of_each.len() < 2 {
        return of_each.concat();
    }
    task.rolls_of_sheet = Some(of_each.iter().map(|it| it[0].rolls()).sum());
    give_way_to_evidence(tables::combine(task, &read_each(task)))
}

fn readings_of_table(rows: &Block, task: &Task) -> Vec<Candidate> {
    let mut blocks = vec![rows.turned(), rows.clone()];
    blocks.retain(|block| task.direction.is_none_or(|it| it == block.direction));

    let mut tallies = Vec::new();
    for sums in blocks.iter().flat_map(|block| SumLine::all_in(block, task)) {
        tallies.extend(sums.readings().into_iter().map(|it| (sums.claim(), it)));
    }
    let best_claim = tallies.iter().map(|(claim, _)| *claim).max();
    tallies.retain(|(claim, _)| Some(*claim) == best_claim);

    let mut readings: Vec<Candidate> = tallies.into_iter().map(|(_, it)| it).collect();
    let evidence = readings.iter().map(|it| it.evidence).max();
    if evidence < Some(Support::Headings)
        && let Some(body) = Body::of(rows, task)
    {
        let in_order = body
            .counts_in_order()
            .filter(|_| evidence < Some(Support::Numbers));
        readings.splice(..0, in_order.into_iter().chain(body.readings()));
    }
    give_way_to_evidence(readings)
}

/// Where headings or numbers show one layout, a reading that merely fits is only offered.
fn give_way_to_evidence(readings: Vec<Candidate>) -> Vec<Candidate> {
    let strongest = readings.iter().map(|it| it.evidence).max();
    let give_way = |it: Candidate| match Some(it.evidence) < strongest {
        true => it.at_best(Standing::Partial),
        false => it,
    };
    readings.into_iter().map(give_way).collect()
}

/// The first cell in which a formula failed, unless the user left it out.
fn error_value(sheet: &Block, task: &Task) -> Option<Error> {
    let columns = task.selected(Direction::Down, &sheet.places);

    for row in task.selected(Direction::Across, &sheet.lines) {
        let is_error = |&column: &usize| sheet.cell(row, column).is(TextKind::ErrorValue);
        if let Some(column) = columns.iter().find(is_error) {
            let cause = format!("{} is a spreadsheet's error", sheet.cell(row, column));
            let cure = "mend the formula, or type the value in its place";
            return Some(sheet.fault(row, column, cause, cure));
        }
    }
    None
}
