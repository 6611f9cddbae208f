//! How many cells of each kind a row or a column has.

use super::cell::{Cell, TextKind};

#[derive(Default)]
pub(super) struct Census {
    pub filled: usize,
    pub whole: usize,
    pub decimal: usize,
    pub thousands_or_decimal: usize,
    pub tally_marks: usize,
    pub timestamps: usize,
    pub garbled: usize,
    pub words: usize,
}

impl Census {
    pub fn of<'a>(cells: impl Iterator<Item = &'a Cell>) -> Self {
        let mut census = Self::default();

        for cell in cells {
            match cell {
                Cell::Empty => continue,
                Cell::Whole(_) => census.whole += 1,
                Cell::Text(TextKind::Decimal, _) => census.decimal += 1,
                Cell::Text(TextKind::ThousandsOrDecimal, _) => census.thousands_or_decimal += 1,
                Cell::Text(TextKind::TallyMarks, _) => census.tally_marks += 1,
                Cell::Text(TextKind::Timestamp, _) => census.timestamps += 1,
                Cell::Text(TextKind::Garbled, _) => census.garbled += 1,
                Cell::Text(TextKind::Word, _) => census.words += 1,
            }
            census.filled += 1;
        }
        census
    }

    pub fn is_mostly_tally_marks(&self) -> bool {
        2 * self.tally_marks > self.filled
    }

    pub fn is_mostly_timestamps(&self) -> bool {
        2 * self.timestamps > self.filled
    }

    pub fn is_mostly_decimals(&self) -> bool {
        2 * self.decimal > self.filled
    }

    pub fn is_at_least_half_decimals(&self) -> bool {
        2 * self.decimal >= self.filled
    }

    pub fn is_over_three_quarters_words(&self) -> bool {
        4 * self.words > 3 * self.filled
    }
}
