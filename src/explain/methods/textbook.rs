//! The three textbook algorithms, each short enough to read at one sitting.
//!
//! Faces are counted from each die's lowest, so that index 0 of a row is the smallest sum.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::error::Result;
use crate::progress::Progress;

/// Each face's distance from the lowest, ascending, with its weight.
pub(super) type Faces<Weight> = [(usize, Weight)];

/// Counts the steps that an algorithm really takes, and lets it be cancelled.
pub(super) struct Meter<'a> {
    pub steps: u64,
    pub expected: u64,
    pub progress: &'a Progress,
}

impl Meter<'_> {
    fn step(&mut self) -> Result<()> {
        self.steps += 1;
        if self.steps.is_multiple_of(1 << 14) {
            self.progress.report(self.steps, self.expected)
        } else {
            Ok(())
        }
    }
}

fn reach<Weight>(die: &Faces<Weight>) -> usize {
    die.last().map_or(0, |(face, _)| *face)
}

pub(super) fn row_width<Weight>(dice: &[&Faces<Weight>]) -> usize {
    1 + dice.iter().map(|die| reach(die)).sum::<usize>()
}

fn add_weighted(cell: &mut BigUint, above: &BigUint, weight: &BigUint) {
    if weight.is_one() {
        *cell += above
    } else {
        *cell += above * weight
    }
}

/// Fixes one die, recurses on the rest, and counts each complete roll.
pub(super) fn recursion(
    dice: &[&Faces<u128>],
    sum: usize,
    weight: u128,
    counts: &mut [u128],
    calls: &mut Meter,
) -> Result<()> {
    calls.step()?;
    let Some((die, rest)) = dice.split_first() else {
        counts[sum] += weight;
        return Ok(());
    };
    for (face, of_face) in *die {
        recursion(rest, sum + face, weight * of_face, counts, calls)?;
    }
    Ok(())
}

/// Two arrays swap roles: each cell of the new one is the sum of the cells before it in the old one.
pub(super) fn rolling(dice: &[&Faces<BigUint>], additions: &mut Meter) -> Result<Vec<BigUint>> {
    let mut old = vec![BigUint::zero(); row_width(dice)];
    let mut new = old.clone();
    old[0] = BigUint::one();
    let mut filled = 1;
    for die in dice {
        for (sum, cell) in new.iter_mut().enumerate().take(filled + reach(die)) {
            // The cell still holds a count from two dice ago.
            cell.set_zero();
            for (face, weight) in die
                .iter()
                .filter(|(face, _)| (*face..face + filled).contains(&sum))
            {
                add_weighted(cell, &old[sum - face], weight);
                additions.step()?;
            }
        }
        filled += reach(die);
        std::mem::swap(&mut old, &mut new);
    }
    Ok(old)
}

/// A row of exact probabilities over one denominator.
pub(super) struct Probabilities {
    pub numerators: Vec<BigUint>,
    pub denominator: BigUint,
}

/// The whole table of probabilities: each cell is the sum of the window above it, divided by the number of faces.
pub(super) fn grid(dice: &[&Faces<BigUint>], additions: &mut Meter) -> Result<Vec<Probabilities>> {
    let blank = vec![BigUint::zero(); row_width(dice)];
    let mut table = vec![Probabilities {
        numerators: blank.clone(),
        denominator: BigUint::one(),
    }];
    table[0].numerators[0] = BigUint::one();
    for (row, die) in dice.iter().enumerate() {
        let (above, mut numerators) = (&table[row], blank.clone());
        for (sum, cell) in numerators.iter_mut().enumerate() {
            for (face, weight) in *die {
                add_weighted(
                    cell,
                    sum.checked_sub(*face)
                        .map_or(&blank[0], |from| &above.numerators[from]),
                    weight,
                );
                additions.step()?;
            }
        }
        // Dividing a fraction is multiplying its denominator, which loses nothing.
        let denominator =
            &above.denominator * die.iter().map(|(_, weight)| weight).sum::<BigUint>();
        table.push(Probabilities {
            numerators,
            denominator,
        });
    }
    Ok(table)
}
