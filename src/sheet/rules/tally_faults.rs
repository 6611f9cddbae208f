//! What can be wrong with a tally, beyond its cells: no counts, or numbers beside no sum.

use super::add_up::Adder;
use super::block::Block;
use super::candidate::{Candidate, Standing, Support};
use super::numbers::index_length;
use super::sums::SumLine;
use crate::error::{Error, Result};
use crate::sheet::cell::{Cell, TextKind};
use crate::sheet::numerals::count_in;
use crate::sheet::options::Layout;
use crate::sheet::selection::Indices;
use crate::sheet::vocabulary::{
    Role, covers_several_sums, is_in_a_series, is_numbered, plain_role, role_of,
};

/// Fewer counts than this can be an index, or multiples of their sums, by chance.
const SHORTEST_WORKING: usize = 5;

impl SumLine<'_> {
    /// The fault of a table whose `announced` lines of counts have none.
    pub fn blank_tally(&self, announced: &Indices) -> Option<Candidate> {
        let (counts, line) = (self.beside.with_lines(announced), announced.first()?);
        let is_blank = counts.all_cells().all(|cell| count_in(cell) == Ok(0));

        let mut candidate = Candidate::new(Layout::Tally, &counts);
        candidate.note(Standing::Faulty, Err(self.unfilled(line)));
        candidate.evidence = Support::Headings;
        (is_blank && self.is_plausible()).then_some(candidate)
    }

    /// One line that is not headed as counts may be all that a template has, or only a working.
    pub fn check_is_the_tally(&self, counts: &Block) -> Result<()> {
        let (beside, line) = (&self.beside, counts.lines.first().unwrap_or(self.line));
        if counts.line_count() > 1
            || self.task.is_told(counts.direction)
            || self.is_headed_as_counts(line)
        {
            return Ok(());
        }

        let is_unfilled = |&other: &usize| {
            let heading = beside.heading(other);
            let is_someones = beside.is_headed(other, Role::Label)
                || is_in_a_series(heading) && is_numbered(beside.heading(line));
            heading.is_word() && !is_someones && beside.cells(other).all(Cell::is_blank)
        };
        if let Some(other) = beside.first_lines().find(is_unfilled) {
            return Err(self.unfilled(other));
        }

        // A pivot table adds up the rolls unless it is told to count them.
        let mut pairs = beside.numbers(line).zip(&self.sums);
        let are_products = pairs.all(|(number, &sum)| sum > 0 && number % sum == 0);
        let is_working = are_products || index_length(beside.numbers(line)) >= SHORTEST_WORKING;

        let is_derived = plain_role(beside.heading(line)) == Some(Role::Derived);
        if is_derived || is_working && self.sums.len() >= SHORTEST_WORKING {
            let cause = "these numbers look worked out, and not counted";
            let place = beside.places.first().unwrap_or(0);
            return Err(beside.fault(line, place, cause, "give how often each came up"));
        }
        Ok(())
    }

    /// With `--layout groups`, one group's tally may stand under another's.
    pub fn check_for_repeats(&self) -> Result<()> {
        match self.repeats.first() {
            Some(&place) if self.task.layout != Some(Layout::Groups) => {
                let cause = format!("the sum {} is listed twice", self.label_at(place));
                Err(self.fault(place, cause, "give each sum one count"))
            }
            _ => Ok(()),
        }
    }

    /// Accounts for the places that have no sum.
    pub fn checked(&self, adder: Adder, counts: &Block, totals: &Indices) -> Candidate {
        let (table, direction) = (self.table, counts.direction.turned());
        let strays = self.task.selected(direction, &table.places) - &counts.places;

        let is_total = |&place: &usize| plain_role(self.label_at(place)) == Some(Role::Total);
        let below_headings = strays.iter().filter(|&it| Some(it) > table.places.first());
        let stated: Indices = below_headings.filter(is_total).collect();

        let mut candidate = adder.checked(totals, &stated);
        candidate.sums = counts.with_lines([self.line]).area();
        for place in strays - stated {
            self.check_stray(&mut candidate, counts, place);
        }
        candidate
    }

    /// A number beside no sum must be a total, or the number of a group, or have a name that says
    /// what it is. One that belongs to some sum cannot even be left out on request.
    fn check_stray(&self, candidate: &mut Candidate, counts: &Block, place: usize) {
        let label = self.label_at(place);
        let is_before = Some(place) < counts.places.first();
        let is_among_sums = !is_before && Some(place) < counts.places.last();
        let is_of_a_sum =
            is_among_sums || covers_several_sums(label) || label.is(TextKind::ErrorValue);

        let is_heading = Some(place) == self.table.places.first();
        let is_named = role_of(label).is_some_and(|role| role.is_about_the_rolls() || is_heading);
        let may_number_groups =
            self.lists_every_sum() || index_length(counts.numbers_at(place)) > 1;
        if !is_of_a_sum && (is_named || is_before && counts.line_count() > 1 && may_number_groups) {
            return;
        }

        let rolls = candidate.rolls();
        for line in &counts.lines {
            let cell = counts.cell(line, place);
            let is_count = cell.is_countable() && (is_of_a_sum || !cell.is(TextKind::Decimal));
            let is_total = [0, rolls, counts.size(line) as u64]
                .map(Ok)
                .contains(&count_in(cell));

            if is_count && !is_total {
                let standing = if is_of_a_sum {
                    Standing::Faulty
                } else {
                    Standing::Partial
                };
                return candidate.note(standing, Err(self.stray(place, cell, rolls)));
            }
        }
    }

    fn stray(&self, place: usize, count: Cell, rolls: u64) -> Error {
        let (label, noun) = (self.label_at(place), self.task.dice.printed_noun());
        if covers_several_sums(label) {
            let cure = format!("write a row for each {noun} that it covers, with its own count");
            return self.fault(place, format!("\"{label}\" covers several {noun}s"), &cure);
        }

        let cause = match label {
            Cell::Empty => format!("the count {count} has no {noun}"),
            _ => format!("\"{label}\" is not a {noun}, yet has the count {count}"),
        };
        let cure = format!("write the {noun}, or mend the total: the others add up to {rolls}");
        self.fault(place, cause, &cure)
    }

    fn unfilled(&self, line: usize) -> Error {
        let beside = &self.beside;
        let cause = format!("\"{}\" holds no counts", beside.heading(line));
        beside.fault(line, beside.headings.start, cause, "fill it in")
    }

    /// What stands where a sum would, or else a word in the first line.
    fn label_at(&self, place: usize) -> Cell<'_> {
        let first_line = self.table.lines.first().unwrap_or(self.line);
        match [self.line, first_line].map(|line| self.table.cell(line, place)) {
            [Cell::Empty, first] if first.is_word() => first,
            [label, _] => label,
        }
    }

    fn fault(&self, place: usize, cause: String, cure: &str) -> Error {
        self.table.fault(self.line, place, cause, cure)
    }
}
