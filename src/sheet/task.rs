//! What a sheet is to be read as: the dice that were rolled, and their table.

use std::collections::HashSet;
use std::iter::repeat_n;

use super::cell::Cell;
use super::vocabulary::{mentioned_sum, named_sum, sums_covered_by};
use crate::dice::{Dice, Die, SumRange};
use crate::distribution::Table;
use crate::number::Amount;

pub(crate) struct Task<'a> {
    pub dice: &'a Dice,
    pub table: &'a Table,
    /// One die of each pool. There are none unless the dice are fixed, so only sums can be read.
    kinds_of_dice: Vec<Die>,
}

impl<'a> Task<'a> {
    pub fn new(dice: &'a Dice, table: &'a Table) -> Self {
        let pools = dice.pools().iter().filter(|_| dice.has_fixed_dice());
        let kinds_of_dice = pools.map(|(_, pool)| pool.settled_die()).collect();
        Self {
            dice,
            table,
            kinds_of_dice,
        }
    }

    /// The units of the table that a cell holds. Only a value such as money may have decimals.
    pub(super) fn sum_in(&self, cell: Cell) -> Option<i64> {
        match self.table.parts() {
            1 => cell.whole(),
            parts => {
                let plain = cell.to_string().replace(['$', '£', '€', '¥'], "");
                Amount::units_in(&plain.replace(',', "."), parts)
            }
        }
    }

    /// The sums that a count beside `label` is for: `3`, `Threes`, `3+`. They may be impossible.
    pub(super) fn sums_named_by(&self, label: Cell) -> Option<SumRange> {
        let faces = self
            .faces_named_by(label)
            .filter(|it| it.len() as u64 == self.dice.count());
        if faces.is_some() || self.table.scale().has_names() {
            return self.value_of_names(&faces?).map(SumRange::exactly);
        }
        let in_words = || {
            Some(
                named_sum(label)
                    .or_else(|| mentioned_sum(label))?
                    .saturating_mul(self.table.parts()),
            )
        };
        let range = || sums_covered_by(label).filter(|_| self.table.parts() == 1);
        let only = self.sum_in(label).or_else(in_words);
        only.map(|it| SumRange::exactly(it.clamp(-SumRange::UNBOUNDED, SumRange::UNBOUNDED)))
            .or_else(range)
    }

    /// The codes of `red`, of `H` or of `HHT`.
    pub(super) fn faces_named_by(&self, cell: Cell) -> Option<Vec<i64>> {
        let names = self.dice.names();
        let text = Some(cell).filter(|_| !names.is_empty())?.word()?;
        let whole = names
            .spelled(&text.to_lowercase())
            .or_else(|| names.with_initial(text));
        let each = whole
            .map(|it| vec![it])
            .or_else(|| names.with_initials(&text.replace(' ', "")))?;
        let code = |name| {
            <[i64; 1]>::try_from(names.faces_called(name))
                .ok()
                .map(|it| it[0])
        };
        each.iter().map(code).collect()
    }

    /// Whether they are labels such as `HT` and `TH`, whose counts add up.
    pub(super) fn are_different_orders<'c>(&self, labels: impl Iterator<Item = Cell<'c>>) -> bool {
        let mut seen = HashSet::new();
        let mut orders = labels.filter_map(|it| self.faces_named_by(it));
        orders.all(|it| seen.insert(it)) && !seen.is_empty()
    }

    fn value_of_names(&self, faces: &[i64]) -> Option<i64> {
        self.first_wrong_face(faces)
            .is_none()
            .then(|| self.dice.value_of(faces))?
    }

    /// Whether a label only mentions a sum, among words that are not known.
    pub(super) fn is_only_mentioned(&self, label: Cell) -> bool {
        let is_plain = self.sum_in(label).or_else(|| named_sum(label)).is_some();
        !is_plain && self.faces_named_by(label).is_none() && mentioned_sum(label).is_some()
    }

    /// Whether a heading is just what the dice call their result: "sum" or "difference".
    pub(super) fn is_named_by(&self, heading: Cell) -> bool {
        heading
            .word()
            .is_some_and(|it| it.eq_ignore_ascii_case(&self.dice.value_name().heading))
    }

    pub(super) fn is_sum(&self, units: i64) -> bool {
        self.table.index_of(units).is_some()
    }

    pub(super) fn has_sum_in(&self, sums: SumRange) -> bool {
        self.is_sum(sums.low) || !self.table.indices(sums.low, sums.high).is_empty()
    }

    /// Whether a sheet of rolls could have it, as a sum or as the face of one die.
    pub(super) fn could_be_rolled(&self, cell: Cell) -> bool {
        let is_a_face = |face| self.kinds_of_dice.iter().any(|die| die.has_face(face));
        self.sum_in(cell).is_some_and(|it| self.is_sum(it)) || cell.whole().is_some_and(is_a_face)
    }

    /// Whether so many rolls would fall into a given pattern less than once in 5,000 sheets.
    pub(super) fn is_telling(&self, length: usize) -> bool {
        let faces = self.kinds_of_dice.iter().map(Die::face_count);
        let choices = faces.fold(self.table.len() as u64, u64::min).max(2);
        (choices as f64).powf(length as f64) >= 5000.0
    }

    /// In the order typed.
    pub(super) fn each_die(&self) -> impl Iterator<Item = &Die> {
        let pools = self.dice.pools().iter().zip(&self.kinds_of_dice);
        pools.flat_map(|((_, pool), die)| repeat_n(die, pool.count as usize))
    }

    /// The index of the first face that is missing, extra, or not on its die.
    pub(super) fn first_wrong_face(&self, faces: &[i64]) -> Option<usize> {
        let pairs = self.each_die().zip(faces);
        let good = pairs.take_while(|(die, face)| die.has_face(**face)).count();
        (good < faces.len() || (good as u64) < self.dice.count()).then_some(good)
    }
}
