//! The readings of a line of sums, with a line of counts beside it for the class or for each group.

use std::mem;

use super::account::{Accounts, lines_of_numbers};
use super::add_up::Adder;
use super::block::Block;
use super::candidate::{Candidate, Standing, Support};
use super::numbers::{MANY_GROUPS, have_equal_sizes};
use super::sums::SumLine;
use crate::error::Error;
use crate::sheet::cell::Cell;
use crate::sheet::numerals::strokes_in;
use crate::sheet::options::Layout;
use crate::sheet::selection::Indices;
use crate::sheet::vocabulary::{HeadingKind, Role, kind_of, plain_role};

impl SumLine<'_> {
    /// Likeliest first.
    pub fn readings(&self) -> Vec<Candidate> {
        let (beside, task) = (&self.beside, self.task);
        let announced = beside.lines_where(|line| self.is_headed_as_counts(line));
        if let Some(only) = self.blank_tally(&announced).or_else(|| self.pairs()) {
            return vec![only];
        }

        // Tally marks are checked against the counts beside them, or else are the counts.
        let mut marks = beside.lines_where(|line| beside.is_mostly(line, Cell::is_marks));
        let mut lines = lines_of_numbers(beside, task) - &marks;
        if !marks.is_empty() && lines.iter().all(|it| beside.is_headed(it, Role::Derived)) {
            lines = mem::take(&mut marks);
        }

        let leads = lines.first() < Some(self.line);
        let accounts = Accounts::of(beside.with_lines(lines), Some(&self.sums), leads, task);
        let totals = &accounts.totals | marks;

        // Beside "Count", a line that is in doubt is a guess or a working.
        let sure = &accounts.block.lines - &accounts.in_doubt;
        let is_result = |line| announced.contains(line) || beside.is_headed(line, Role::Outcome);
        let choices = match sure.len() == 1 && sure.iter().all(is_result) {
            true => vec![(sure, Standing::Sound)],
            false => accounts.choices(self.are_groups(&accounts), &announced, task),
        };

        let whole = choices.iter().filter(|(_, it)| *it < Standing::Partial);
        let evidence = whole.map(|(lines, _)| self.evidence(&beside.with_lines(lines)));
        let Some(evidence) = evidence.max().flatten() else {
            return Vec::new();
        };

        let mut readings = Vec::new();
        for (lines, standing) in choices {
            let counts = beside.with_lines(lines);
            for (layout, of_layout) in self.layouts_of(&counts) {
                let mut reading = self.read(layout, &counts, &totals);
                reading.evidence = evidence;
                readings.push(reading.at_best(standing.max(of_layout)));
            }
        }
        readings
    }

    /// Whether they are surely groups, and not a prediction or a running tally beside the result.
    fn are_groups(&self, accounts: &Accounts) -> bool {
        let counts = &accounts.block;
        let headings = || counts.lines.iter().map(|line| counts.heading(line));
        if counts.runs_down() && !accounts.in_doubt.is_empty() {
            return false;
        }

        // The corner of "Team, 1, 2, 3" says that each row is someone's.
        let are_listed_by_name = !counts.runs_down() && counts.is_headed(self.line, Role::Label);
        if are_listed_by_name || !accounts.totals.is_empty() {
            return true;
        }

        let are_alike = headings().map(kind_of).is_sorted_by(HeadingKind::eq);
        let are_names = headings().all(|it| kind_of(it) == HeadingKind::Name);
        let are_headed = !counts.runs_down() || headings().all(Cell::is_filled);
        let is_series = are_alike && are_headed && !are_names;

        let are_many = counts.line_count() >= MANY_GROUPS
            && !headings().any(|cell| plain_role(cell) == Some(Role::Count))
            && (!counts.runs_down()
                || have_equal_sizes(counts)
                || headings().all(Cell::is_capitalised));

        let grows_at = |place| counts.numbers_at(place).is_sorted();
        (is_series || are_many) && !counts.places.iter().all(grows_at)
    }

    /// Counts that are all ones may be strokes.
    fn layouts_of(&self, counts: &Block) -> Vec<(Layout, Standing)> {
        let strokes = || counts.all_cells().map(strokes_in);
        let are_ones = strokes().all(|it| it.is_ok()) && strokes().any(|it| it > Ok(2));
        let lines = counts.line_count() + self.repeats.len();
        let plain = (Layout::of_counts(lines), Standing::Sound);

        match self.task.layout {
            None if are_ones => vec![(Layout::Strokes, Standing::Doubtful), plain],
            None | Some(Layout::Groups) => vec![plain],
            Some(Layout::Tally) if counts.line_count() == 1 => vec![plain],
            Some(Layout::Strokes) => vec![(Layout::Strokes, Standing::Sound)],
            Some(_) => Vec::new(),
        }
    }

    fn read(&self, layout: Layout, counts: &Block, totals: &Indices) -> Candidate {
        let adder = Adder::new(layout, counts, self.task);
        let adder = adder.counts(self.line, |_, index| Some(self.sums[index]));

        let mut candidate = self.checked(adder, counts, totals);
        candidate.note(Standing::Partial, self.check_is_the_tally(counts));
        candidate.note(Standing::Partial, self.check_for_repeats());
        candidate
    }

    /// If the "sums" are the faces of one die, and the lines are headed by those of another.
    fn pairs(&self) -> Option<Candidate> {
        let (task, beside) = (self.task, &self.beside);
        let face_of = |line| beside.heading(line).whole();
        let counts = beside.with_lines(beside.lines_where(|line| face_of(line).is_some()));

        let headings = counts.lines.iter().filter_map(face_of).collect();
        let mut edges = task.each_die().zip([self.sums.clone(), headings]);
        let are_faces = edges.all(|(die, edge)| die.faces().map(|it| it.0).eq(edge));
        if task.each_die().take(3).count() != 2 || !are_faces || !task.allows(Layout::Pairs) {
            return None;
        }

        let value_of = |line, index: usize| task.dice.value_of(&[self.sums[index], face_of(line)?]);
        let adder = Adder::new(Layout::Pairs, &counts, task).counts(self.line, value_of);
        let totals = lines_of_numbers(beside, task) - &counts.lines;
        let mut candidate = self.checked(adder, &counts, &totals);

        let values = |line| (0..self.sums.len()).filter_map(move |it| value_of(line, it));
        let shows_values = counts
            .all_numbers()
            .eq(counts.lines.iter().flat_map(values));
        if shows_values {
            let cause = "this is the table of what each pair of faces makes";
            let fault = Error::refused(cause, "write how often each pair came up");
            candidate.note(Standing::Faulty, Err(fault));
        }

        let could_be_rolls = counts.all_numbers().all(|number| task.is_sum(number));
        Some(candidate.shown_if(shows_values || !could_be_rolls, Support::Headings))
    }
}
