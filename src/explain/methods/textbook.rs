//! The three textbook algorithms, each short enough to read at one sitting.
//!
//! The explorer shows these very lines, less those that begin with `watch`, so keep them narrow.

use std::mem;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::watch::Memory::{Counts, Rows, Table};
use super::watch::Moment::{Added, Cleared, Counted, Entered, Face, NewRow, RowDone};
use super::watch::Watch;
use crate::error::Result;

pub(super) struct TextbookFace<Weight> {
    pub value: usize,
    pub weight: Weight,
}

/// The faces ascend.
pub(super) type TextbookDie<Weight> = [TextbookFace<Weight>];

/// Fixes one die, recurses on the rest, and counts each complete roll.
pub(super) fn recursion(
    dice: &[&TextbookDie<u128>],
    sum: usize,
    ways: u128,
    counts: &mut [u128],
    watch: &mut impl Watch,
) -> Result<()> {
    watch.after(Entered(dice.len(), sum), Counts(counts))?;
    watch.count_step()?;
    let [die, rest @ ..] = dice else {
        counts[sum] += ways;
        watch.after(Counted(sum), Counts(counts))?;
        return Ok(());
    };
    for face in *die {
        let sum = sum + face.value;
        let ways = ways * face.weight;
        watch.before(Face(dice.len(), face.value), Counts(counts))?;
        recursion(rest, sum, ways, counts, watch)?;
    }
    Ok(())
}

/// Two rows swap roles: each cell of the new one adds up the cells before it in the old one.
pub(super) fn rolling(
    dice: &[&TextbookDie<BigUint>],
    watch: &mut impl Watch,
) -> Result<Vec<BigUint>> {
    let mut old = vec![BigUint::one()];
    let mut new = Vec::new();
    for die in dice {
        lengthen(&mut new, &old, die);
        watch.after(NewRow, Rows(&old, &new))?;
        for sum in 0..new.len() {
            // The cell may still hold a count from two dice ago.
            new[sum].set_zero();
            watch.after(Cleared(sum), Rows(&old, &new))?;
            for face in fitting(die, sum, &old) {
                let ways = &old[sum - face.value];
                add(&mut new[sum], ways, face);
                watch.after(Added(sum, face.value), Rows(&old, &new))?;
                watch.count_step()?;
            }
        }
        mem::swap(&mut old, &mut new);
        watch.after(RowDone, Rows(&old, &new))?;
    }
    Ok(old)
}

/// The whole table of probabilities: each cell is the sum of the window above it, divided by the
/// number of faces.
pub(super) fn grid(
    dice: &[&TextbookDie<BigUint>],
    watch: &mut impl Watch,
) -> Result<Vec<ProbabilityRow>> {
    let width = row_width(dice);
    let mut table = vec![no_dice(width)];
    for die in dice {
        let last = &table[table.len() - 1];
        let mut row = zeros(width);
        // Dividing a fraction is multiplying its denominator, which loses nothing.
        row.out_of = &last.out_of * total(die);
        watch.after(NewRow, Table(&table, Some(&row)))?;
        for sum in 0..width {
            for face in *die {
                let ways = last.before(sum, face);
                add(&mut row.ways[sum], ways, face);
                watch.after(Added(sum, face.value), Table(&table, Some(&row)))?;
                watch.count_step()?;
            }
        }
        table.push(row);
        watch.after(RowDone, Table(&table, None))?;
    }
    Ok(table)
}

/// A row of exact probabilities over one denominator.
pub(super) struct ProbabilityRow {
    pub ways: Vec<BigUint>,
    pub out_of: BigUint,
}

impl ProbabilityRow {
    /// The cell that `face` leads from to `sum`. One before the start of the row is 0.
    fn before(&self, sum: usize, face: &TextbookFace<BigUint>) -> &BigUint {
        match sum.checked_sub(face.value) {
            Some(sum_before) => &self.ways[sum_before],
            None => const { &BigUint::ZERO },
        }
    }
}

fn zeros(width: usize) -> ProbabilityRow {
    ProbabilityRow {
        ways: vec![BigUint::zero(); width],
        out_of: BigUint::one(),
    }
}

fn no_dice(width: usize) -> ProbabilityRow {
    let mut row = zeros(width);
    row.ways[0] = BigUint::one();
    row
}

pub(super) fn row_width<Weight>(dice: &[&TextbookDie<Weight>]) -> usize {
    let largest_sum: usize = dice.iter().map(|die| highest(die)).sum();
    largest_sum + 1
}

fn highest<Weight>(die: &TextbookDie<Weight>) -> usize {
    die.last().map_or(0, |face| face.value)
}

fn total(die: &TextbookDie<BigUint>) -> BigUint {
    die.iter().map(|face| &face.weight).sum()
}

/// Makes room for the sums that `die` can add to those of `old`.
fn lengthen(new: &mut Vec<BigUint>, old: &[BigUint], die: &TextbookDie<BigUint>) {
    new.resize(old.len() + highest(die), BigUint::zero());
}

/// The faces that lead to `sum` from a cell that `old` has.
fn fitting<'a>(
    die: &'a TextbookDie<BigUint>,
    sum: usize,
    old: &[BigUint],
) -> impl Iterator<Item = &'a TextbookFace<BigUint>> + use<'a> {
    let len = old.len();
    die.iter()
        .filter(move |face| face.value <= sum && sum - face.value < len)
}

/// Adds `ways` to a cell, as often as the face weighs.
fn add(cell: &mut BigUint, ways: &BigUint, face: &TextbookFace<BigUint>) {
    if face.weight.is_one() {
        *cell += ways;
    } else {
        *cell += ways * &face.weight;
    }
}
