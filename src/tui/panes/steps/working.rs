//! How one cell is made from the row above: as a formula, and in numbers.

use num_traits::One;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::dice::Die;
use crate::explain::steps::StepCell;
use crate::number::digits::abbreviated;
use crate::number::saturating_usize;
use crate::tui::figures::{Measure, StepsTable};
use crate::tui::surface::Surface;
use crate::tui::theme::BOLD;

/// More terms than this are never written out.
const MOST_TERMS: usize = 24;
/// An unbroken run of cells is clear from its two ends.
const MOST_TERMS_OF_A_RUN: usize = 3;

/// The cell that is being explained.
pub struct Focus<'a> {
    pub table: &'a StepsTable<'a>,
    pub cell: StepCell,
    /// The die that its row adds.
    pub die: &'a Die,
}

/// A cell of the row above, which one face of the die leads from.
struct Feeder {
    cell: StepCell,
    /// `3×`, or nothing for a face of weight 1.
    factor: String,
}

impl<'a> Focus<'a> {
    /// `None` for the row of no dice, which has no row above.
    pub fn on(cell: StepCell, table: &'a StepsTable) -> Option<Self> {
        let die = table.die_of_row(cell.dice)?;
        Some(Self { table, cell, die })
    }

    pub fn is_fed_by(&self, other: StepCell) -> bool {
        let face = self.cell.sum - other.sum;
        let is_a_face = self
            .die
            .face_from(face)
            .is_some_and(|(found, _)| found == face);
        other.dice + 1 == self.cell.dice && is_a_face
    }

    /// `f(3, 10) = f(2, 4) + … + f(2, 9)`.
    pub fn formula(&self, surface: &Surface, width: u16) -> String {
        let letter = match self.table.measure() {
            Measure::Counts => 'f',
            Measure::Probabilities => 'p',
        };
        let name = |cell: StepCell| format!("{letter}({}, {})", cell.dice, cell.sum);
        let most_terms = match self.die.runs() {
            [_] => MOST_TERMS_OF_A_RUN,
            _ => MOST_TERMS,
        };

        let start = format!("{} = ", name(self.cell));
        let room = width.saturating_sub(surface.measure(&start));
        let terms = self.sum_that_fits(surface, room, most_terms, |cell| name(cell).into());
        format!("{start}{terms}")
    }

    /// `3 + 4 + 5 + 6 + 5 + 4 = 27`, with each term in the style of its cell.
    pub fn addition(
        &self,
        surface: &Surface,
        width: u16,
        style_of: impl Fn(StepCell) -> Style,
    ) -> Line<'static> {
        let value = |cell| self.table.term(cell, self.cell.dice);
        let end = format!(" {}", value(self.cell).with_sign());
        let room = width.saturating_sub(surface.measure(&end));

        let term = |cell| Span::styled(value(cell).to_string(), style_of(cell));
        self.sum_that_fits(surface, room, MOST_TERMS, term) + Span::styled(end, BOLD)
    }

    pub fn remark(&self) -> &'static str {
        if self.table.lacks_feeders(self.cell) == Some(true) {
            return "Where no roll makes a sum, its cell is missing: those count as 0.";
        }
        match self.table.measure() {
            Measure::Counts => {
                "f(dice, sum) counts rolls: a cell from above for each face of the last die."
            }
            Measure::Probabilities => {
                "p(dice, sum) is a probability: the window above, divided by the faces."
            }
        }
    }

    /// From left to right, which is from the highest face to the lowest.
    fn feeders(&self) -> impl DoubleEndedIterator<Item = Feeder> {
        self.die.faces().rev().map(|(face, weight)| Feeder {
            cell: StepCell {
                dice: self.cell.dice - 1,
                sum: self.cell.sum - face,
            },
            factor: if weight.is_one() {
                String::new()
            } else {
                format!("{}×", abbreviated(weight, 8))
            },
        })
    }

    /// All the terms if they fit `width`, and else as many from each end as do.
    fn sum_that_fits(
        &self,
        surface: &Surface,
        width: u16,
        most_terms: usize,
        write: impl Fn(StepCell) -> Span<'static>,
    ) -> Line<'static> {
        let term = |feeder: Feeder| {
            let value = write(feeder.cell);
            Span::styled(feeder.factor + &value.content, value.style)
        };
        let first: Vec<Span> = self.feeders().take(most_terms).map(term).collect();
        let from_end = self.feeders().rev().take(most_terms / 2);
        let mut last: Vec<Span> = from_end.map(term).collect();
        last.reverse();

        let faces = self.die.face_count();
        if faces <= most_terms as u64 {
            let all = self.added(first.clone());
            if faces <= 2 || surface.measure_line(&all) <= width {
                return all;
            }
        }

        let ends = |each: usize| {
            let end = &last[last.len() - each..];
            self.added([&first[..each], &["…".into()], end].concat())
        };
        let most_each = last.len().min(saturating_usize((faces - 1) / 2));
        let mut shortened = (1..=most_each).rev().map(ends);
        shortened
            .find(|line| surface.measure_line(line) <= width)
            .unwrap_or_else(|| ends(1))
    }

    /// Probabilities are divided by the faces too.
    fn added(&self, terms: Vec<Span<'static>>) -> Line<'static> {
        let mut spans = Vec::new();
        for term in terms {
            spans.extend([Span::styled(" + ", BOLD), term]);
        }
        spans.remove(0);

        if self.table.measure() == Measure::Probabilities {
            let divisor = abbreviated(&self.die.total(), 10);
            spans.insert(0, Span::styled("(", BOLD));
            spans.push(Span::styled(format!(") / {divisor}"), BOLD));
        }
        spans.into()
    }
}
