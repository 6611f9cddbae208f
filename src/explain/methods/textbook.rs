//! The three textbook algorithms, each short enough to read at one sitting.
//!
//! Faces are counted from each die's lowest, so that index 0 of a row is the smallest sum.

use std::mem;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::error::Result;
use crate::progress::Progress;

const STEPS_PER_REPORT: u64 = 1 << 14;

pub(super) struct TextbookFace<Weight> {
    /// The distance from the die's lowest face.
    pub offset: usize,
    pub weight: Weight,
}

/// The faces ascend.
pub(super) type TextbookDie<Weight> = [TextbookFace<Weight>];

/// Counts the steps that an algorithm really takes, and lets it be cancelled.
pub(super) struct Meter<'a> {
    pub steps: u64,
    pub expected: u64,
    pub progress: &'a Progress,
}

impl Meter<'_> {
    fn step(&mut self) -> Result<()> {
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_PER_REPORT) {
            self.progress.report(self.steps, self.expected)?;
        }
        Ok(())
    }
}

/// Fixes one die, recurses on the rest, and counts each complete roll.
pub(super) fn recursion(
    dice: &[&TextbookDie<u128>],
    sum: usize,
    weight: u128,
    counts: &mut [u128],
    calls: &mut Meter,
) -> Result<()> {
    calls.step()?;
    let Some((&die, rest)) = dice.split_first() else {
        counts[sum] += weight;
        return Ok(());
    };

    for face in die {
        recursion(rest, sum + face.offset, weight * face.weight, counts, calls)?;
    }
    Ok(())
}

/// Two rows swap roles: each cell of the new one adds up the cells before it in the old one.
pub(super) fn rolling(
    dice: &[&TextbookDie<BigUint>],
    additions: &mut Meter,
) -> Result<Vec<BigUint>> {
    let mut old = vec![BigUint::zero(); row_width(dice)];
    let mut new = old.clone();
    old[0] = BigUint::one();
    let mut old_len = 1;

    for &die in dice {
        let new_len = old_len + reach(die);
        for (sum, cell) in new[..new_len].iter_mut().enumerate() {
            // The cell still holds a count from two dice ago.
            cell.set_zero();

            for face in die {
                let comes_from_old_row = face.offset <= sum && sum - face.offset < old_len;
                if comes_from_old_row {
                    add_weighted(cell, &old[sum - face.offset], &face.weight);
                    additions.step()?;
                }
            }
        }

        mem::swap(&mut old, &mut new);
        old_len = new_len;
    }
    Ok(old)
}

/// A row of exact probabilities over one denominator.
pub(super) struct ProbabilityRow {
    pub numerators: Vec<BigUint>,
    pub denominator: BigUint,
}

/// The whole table of probabilities: each cell is the sum of the window above it, divided by the
/// number of faces.
pub(super) fn grid(
    dice: &[&TextbookDie<BigUint>],
    additions: &mut Meter,
) -> Result<Vec<ProbabilityRow>> {
    let width = row_width(dice);
    let zero = BigUint::zero();

    let mut no_dice = ProbabilityRow {
        numerators: vec![BigUint::zero(); width],
        denominator: BigUint::one(),
    };
    no_dice.numerators[0] = BigUint::one();
    let mut table = vec![no_dice];

    for &die in dice {
        let above = &table[table.len() - 1];
        let mut numerators = vec![BigUint::zero(); width];
        for (sum, cell) in numerators.iter_mut().enumerate() {
            for face in die {
                let cell_above = match sum.checked_sub(face.offset) {
                    Some(sum_before) => &above.numerators[sum_before],
                    None => &zero,
                };
                add_weighted(cell, cell_above, &face.weight);
                additions.step()?;
            }
        }

        // Dividing a fraction is multiplying its denominator, which loses nothing.
        let die_total: BigUint = die.iter().map(|face| &face.weight).sum();
        let denominator = &above.denominator * die_total;
        table.push(ProbabilityRow {
            numerators,
            denominator,
        });
    }
    Ok(table)
}

pub(super) fn row_width<Weight>(dice: &[&TextbookDie<Weight>]) -> usize {
    let largest_sum: usize = dice.iter().map(|die| reach(die)).sum();
    largest_sum + 1
}

/// How much longer a die makes the row.
fn reach<Weight>(die: &TextbookDie<Weight>) -> usize {
    die.last().map_or(0, |face| face.offset)
}

fn add_weighted(cell: &mut BigUint, above: &BigUint, weight: &BigUint) {
    if weight.is_one() {
        *cell += above;
    } else {
        *cell += above * weight;
    }
}
