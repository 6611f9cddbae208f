//! The readings of a line of sums, with a line of counts beside it for the class or for each group.

use std::mem;

use super::account::{Accounts, lines_of_numbers};
use super::add_up::Adder;
use super::block::Block;
use super::candidate::{Candidate, Evidence, Standing};
use super::numbers::{MANY_GROUPS, have_equal_sizes, index_length, total_of};
use super::sums::SumLine;
use crate::error::{Error, Result};
use crate::sheet::cell::{Cell, TextKind};
use crate::sheet::numerals::{count_in, strokes_in};
use crate::sheet::options::Layout;
use crate::sheet::selection::Indices;
use crate::sheet::vocabulary::{
    self, HeadingKind, Role, is_numbered, kind_of, plain_role, role_of,
};

impl SumLine<'_> {
    /// Likeliest first.
    pub fn readings(&self) -> Vec<Candidate> {
        let beside = &self.beside;
        let announced = beside.lines_where(|line| self.is_headed_as_counts(line));
        if let Some(only) = self.blank_tally(&announced).or_else(|| self.pairs()) {
            return vec![only];
        }

        // Tally marks are checked against the counts beside them, or else are the counts.
        let mut marks = beside.lines_where(|line| beside.is_mostly(line, Cell::is_marks));
        let mut lines = lines_of_numbers(beside) - &marks;
        if !marks.is_empty() && lines.iter().all(|it| beside.is_headed(it, Role::Derived)) {
            lines = mem::take(&mut marks);
        }
        if lines.is_empty() {
            return Vec::new();
        }
        let may_begin_with_index = lines.first() < Some(self.line);
        let accounts = Accounts::of(
            beside.with_lines(lines),
            Some(&self.sums),
            may_begin_with_index,
            self.task,
        );

        // "Count" beside "Guess": one heading says that these are the counts, and one that those are not.
        let sure = &accounts.block.lines - &accounts.in_doubt;
        let is_result = |line| announced.contains(line) || beside.is_headed(line, Role::Outcome);
        let choices = match sure.len() == 1 && sure.iter().all(is_result) {
            true => vec![(sure, Standing::Sound)],
            false => accounts.choices(self.are_groups(&accounts), &announced, self.task),
        };

        let parts: Vec<_> = choices
            .into_iter()
            .map(|(lines, it)| (beside.with_lines(lines), it))
            .collect();
        let judged = parts.iter().filter(|(_, it)| *it < Standing::Partial);
        let Some(evidence) = judged.filter_map(|(it, _)| self.evidence(it)).max() else {
            return Vec::new();
        };

        let mut readings = Vec::new();
        for (counts, standing) in &parts {
            for layout in self.layouts_of(counts) {
                let is_guessed = layout == Layout::Strokes && self.task.layout.is_none();
                let standing = if is_guessed {
                    Standing::Doubtful.max(*standing)
                } else {
                    *standing
                };
                readings.push(
                    self.read(layout, counts, &(&accounts.totals | &marks))
                        .at_best(standing)
                        .shown_by(evidence),
                );
            }
        }
        readings
    }

    /// A line that is not headed as counts may be all that a template has, or only a working.
    fn check_is_the_tally(&self, line: usize) -> Result<()> {
        let (beside, heading_place) = (&self.beside, self.beside.headings.start);
        let is_unfilled = |&other: &usize| {
            let heading = beside.heading(other);
            let is_a_twin =
                kind_of(heading) == kind_of(beside.heading(line)) && is_numbered(heading);
            heading.is_word()
                && role_of(heading) != Some(Role::Label)
                && !is_a_twin
                && !beside.has_numbers(other)
                && !beside.first_cell(other).is_word()
        };
        if let Some(other) = beside.first_lines().find(is_unfilled) {
            let cause = format!("\"{}\" holds no counts", beside.heading(other));
            return Err(beside.fault(other, heading_place, cause, "fill it in"));
        }

        // A pivot table adds up the rolls unless it is told to count them.
        let mut pairs = beside.numbers(line).zip(&self.sums);
        let are_products =
            self.sums.len() > MANY_GROUPS + 1 && pairs.all(|(it, &sum)| sum > 0 && it % sum == 0);
        let is_an_index = index_length(beside.numbers(line)) > MANY_GROUPS + 1;
        if are_products || is_an_index || plain_role(beside.heading(line)) == Some(Role::Derived) {
            let cause = "these numbers look worked out, and not counted";
            return Err(beside.fault(
                line,
                heading_place.max(beside.places.first().unwrap_or(0)),
                cause,
                "give how often each came up",
            ));
        }
        Ok(())
    }

    /// Whether they are surely groups, and not a prediction or a running tally beside the result.
    fn are_groups(&self, accounts: &Accounts) -> bool {
        let counts = &accounts.block;
        if counts.runs_down() && !accounts.in_doubt.is_empty() {
            return false;
        }

        let headings = || counts.lines.iter().map(|line| counts.heading(line));
        let only_grow = counts
            .places
            .iter()
            .all(|it| counts.numbers_at(it).is_sorted());

        let are_headed = !counts.runs_down() || headings().all(Cell::is_filled);
        let is_alike =
            |kind: &HeadingKind, next: &HeadingKind| kind == next && *kind != HeadingKind::Name;
        let is_series = are_headed && headings().map(kind_of).is_sorted_by(is_alike);

        let is_capitalised = |cell: Cell| {
            cell.to_string()
                .starts_with(|c: char| c.is_ascii_uppercase())
        };
        let are_many = counts.line_count() >= MANY_GROUPS
            && !headings().any(|cell| plain_role(cell) == Some(Role::Count))
            && (!counts.runs_down() || have_equal_sizes(counts) || headings().all(is_capitalised));

        // The corner of "Team, 1, 2, 3" says that each row is someone's.
        let are_listed_by_name = !counts.runs_down() && counts.is_headed(self.line, Role::Label);
        are_listed_by_name || !accounts.totals.is_empty() || !only_grow && (is_series || are_many)
    }

    /// Counts that are all ones may be strokes.
    fn layouts_of(&self, counts: &Block) -> Vec<Layout> {
        let strokes = || {
            counts
                .lines
                .iter()
                .flat_map(|it| counts.cells(it))
                .map(strokes_in)
        };
        let are_ones = strokes().all(|it| it.is_ok()) && strokes().any(|it| it > Ok(2));
        let is_single = counts.line_count() == 1 && self.repeats.is_empty();
        let plain = if is_single {
            Layout::Tally
        } else {
            Layout::Groups
        };

        match self.task.layout {
            None if are_ones => vec![Layout::Strokes, plain],
            None | Some(Layout::Groups) => vec![plain],
            Some(Layout::Tally) if counts.line_count() == 1 => vec![plain],
            Some(Layout::Strokes) => vec![Layout::Strokes],
            Some(_) => Vec::new(),
        }
    }

    fn read(&self, layout: Layout, counts: &Block, totals: &Indices) -> Candidate {
        let adder =
            Adder::new(layout, counts, self.task).counts(self.line, |_, it| Some(self.sums[it]));
        let mut candidate = self.checked(adder, counts, totals);

        let is_flagged = self.task.layout.is_some() || self.task.chosen(counts.direction).is_some();
        if let (Some(line), 1) = (counts.lines.first(), counts.line_count())
            && !is_flagged
            && !self.is_headed_as_counts(line)
        {
            candidate.note(Standing::Partial, self.check_is_the_tally(line));
        }

        // One group's tally may stand under another's.
        if let Some(&place) = self.repeats.first()
            && self.task.layout != Some(Layout::Groups)
        {
            let cause = format!("the sum {} is listed twice", counts.cell(self.line, place));
            let fault = counts.fault(self.line, place, cause, "give each sum one count");
            candidate.note(Standing::Partial, Err(fault));
        }
        candidate
    }

    /// If the "sums" are the faces of one die, and the lines are headed by those of another.
    fn pairs(&self) -> Option<Candidate> {
        let (task, beside) = (self.task, &self.beside);
        let face_of = |line| beside.heading(line).whole();
        let counts = beside.with_lines(beside.lines_where(|line| face_of(line).is_some()));

        let edges = [
            self.sums.clone(),
            counts.lines.iter().filter_map(face_of).collect(),
        ];
        let are_faces = task
            .each_die()
            .zip(edges)
            .all(|(die, edge)| die.faces().map(|it| it.0).eq(edge));
        if task.dice.count() != 2 || !are_faces || !task.allows(Layout::Pairs) {
            return None;
        }

        let value_of = |line, index: usize| task.dice.value_of(&[self.sums[index], face_of(line)?]);
        let adder = Adder::new(Layout::Pairs, &counts, task).counts(self.line, value_of);
        let mut candidate =
            self.checked(adder, &counts, &(lines_of_numbers(beside) - &counts.lines));

        let shows_sums = |line| {
            counts
                .numbers(line)
                .map(Some)
                .eq((0..self.sums.len()).map(|it| value_of(line, it)))
        };
        if counts.lines.iter().all(shows_sums) {
            let cause = "this is the table of what each pair of faces makes";
            let fault = Error::refused(cause, "write how often each pair came up");
            candidate.note(Standing::Faulty, Err(fault));
            return Some(candidate.shown_by(Evidence::Headings));
        }

        let could_be_sums = counts.all_numbers().all(|number| task.is_sum(number));
        Some(if could_be_sums {
            candidate
        } else {
            candidate.shown_by(Evidence::Headings)
        })
    }

    /// Accounts for the places that have no sum.
    fn checked(&self, adder: Adder, counts: &Block, totals: &Indices) -> Candidate {
        let selected = self
            .task
            .selected(counts.direction.turned(), &self.table.places);
        let is_total = |&place: &usize| {
            plain_role(self.label_at(place)) == Some(Role::Total)
                && Some(place) != self.table.places.first()
        };
        let (stated, others): (Vec<usize>, Vec<usize>) =
            (selected - &counts.places).into_iter().partition(is_total);

        let mut candidate = adder.checked(totals, &stated.into_iter().collect());
        candidate.sums = counts.with_lines([self.line]).area();
        for place in others {
            // A number among the sums, or for several of them, must not be dropped.
            let label = self.label_at(place);
            let is_among_sums =
                counts.places.first() < Some(place) && Some(place) < counts.places.last();
            let is_of_a_sum = is_among_sums
                || label.is(TextKind::ErrorValue)
                || vocabulary::covers_several_sums(label);

            let standing = if is_of_a_sum {
                Standing::Faulty
            } else {
                Standing::Partial
            };
            candidate.note(
                standing,
                self.check_stray(counts, place, candidate.rolls(), is_of_a_sum),
            );
        }
        candidate
    }

    /// A number beside no sum must be a total, or the number of a group, or have a name that says
    /// what it is.
    fn check_stray(
        &self,
        counts: &Block,
        place: usize,
        rolls: u64,
        is_of_a_sum: bool,
    ) -> Result<()> {
        let (label, noun) = (self.label_at(place), self.task.dice.printed_noun());
        let is_heading = Some(place) == self.table.places.first();
        let is_named = role_of(label).is_some_and(|role| role.is_about_the_rolls() || is_heading);
        let is_index = index_length(counts.numbers_at(place)) > 1;
        let numbers_groups = Some(place) < counts.places.first()
            && counts.line_count() > 1
            && (is_index || self.lists_every_sum());

        let is_stray = |&line: &usize| {
            let cell = counts.cell(line, place);
            let harmless = [0, rolls, total_of(counts.numbers(line)) as u64].map(Ok);
            cell.is_countable()
                && !harmless.contains(&count_in(cell))
                && (is_of_a_sum || !cell.is(TextKind::Decimal))
        };
        let Some(line) = counts
            .lines
            .iter()
            .find(is_stray)
            .filter(|_| is_of_a_sum || !is_named && !numbers_groups)
        else {
            return Ok(());
        };

        let count = counts.cell(line, place);
        let mut cure =
            format!("write the {noun}, or mend the total: the other counts add up to {rolls}");
        let cause = if vocabulary::covers_several_sums(label) {
            cure = format!("write a row for each {noun} that it covers, with its own count");
            format!("\"{label}\" covers several {noun}s")
        } else if label.is_filled() {
            format!("\"{label}\" is not a {noun}, yet has the count {count}")
        } else {
            format!("the count {count} has no {noun}")
        };
        Err(counts.fault(self.line, place, cause, &cure))
    }

    /// What stands where a sum would, or else in the first line.
    fn label_at(&self, place: usize) -> Cell<'_> {
        let first_line = self.table.lines.first().unwrap_or(self.line);
        let labels = [self.line, first_line].map(|line| self.table.cell(line, place));
        if labels[0].is_filled() || !labels[1].is_word() {
            labels[0]
        } else {
            labels[1]
        }
    }

    /// The fault of a table whose `announced` lines of counts have none.
    fn blank_tally(&self, announced: &Indices) -> Option<Candidate> {
        let (beside, line) = (&self.beside, announced.first()?);
        let mut cells = announced.iter().flat_map(|line| beside.cells(line));
        if !cells.all(|cell| count_in(cell) == Ok(0)) || !self.is_plausible() {
            return None;
        }

        let cause = format!("\"{}\" holds no counts", beside.heading(line));
        let fault = beside.fault(line, beside.headings.start, cause, "fill it in");
        let mut candidate = Candidate::new(Layout::Tally, beside).shown_by(Evidence::Headings);
        candidate.note(Standing::Faulty, Err(fault));
        Some(candidate)
    }
}
