//! Fills a row by the rule of a recurrence: with the kernel if it can, else with num-bigint.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::kernel::{Operand, combine, combine_many};
use super::row::{Earlier, Row, from_limbs};
use crate::error::Result;
use crate::progress::Progress;

const CELLS_PER_REPORT: usize = 64;

/// `k · leading · c(k) = Σ (base - k·slope) · c(k - distance)`, summed over the lags.
pub(super) struct CellRule<T> {
    /// The rule holds for `k` below this.
    pub cells: u64,
    /// Above zero.
    pub leading: T,
    /// In ascending order of distance.
    pub lags: Vec<Lag<T>>,
}

/// The cell `distance` back is multiplied by `base - k·slope`.
pub(super) struct Lag<T> {
    pub distance: usize,
    pub base: T,
    pub slope: T,
}

impl Lag<i64> {
    /// `None` while it reaches back before the first cell.
    #[inline(always)]
    fn operand<'a>(&self, k: usize, earlier: Earlier<'a>) -> Option<Operand<'a>> {
        let index = k.checked_sub(self.distance)?;
        let multiplier = self.base - k as i64 * self.slope;
        Some(Operand::new(earlier.cell(index), multiplier))
    }
}

impl CellRule<BigInt> {
    /// The row must hold its first cell.
    pub fn fill(&self, row: &mut Row, progress: &Progress) -> Result<()> {
        match self.in_machine_words() {
            Some(rule) => rule.fill_by_limbs(row, progress),
            None => self.fill_by_big_integers(row, progress),
        }
    }

    /// The same rule for the kernel, if it stays within the kernel's bounds to the end of the row.
    fn in_machine_words(&self) -> Option<CellRule<i64>> {
        self.with_numbers_up_to(i64::MAX)
    }

    /// The same rule, if neither a divisor nor the multipliers of a cell together pass `largest`.
    pub fn with_numbers_up_to(&self, largest: i64) -> Option<CellRule<i64>> {
        let mut largest_multipliers = BigUint::ZERO;
        for lag in &self.lags {
            largest_multipliers += lag.base.magnitude() + lag.slope.magnitude() * self.cells;
        }

        let largest_divisor = &self.leading * self.cells;
        if largest_multipliers.to_i64()? > largest || largest_divisor.to_i64()? > largest {
            return None;
        }

        let mut lags = Vec::new();
        for lag in &self.lags {
            lags.push(Lag {
                distance: lag.distance,
                base: lag.base.to_i64()?,
                slope: lag.slope.to_i64()?,
            });
        }

        Some(CellRule {
            cells: self.cells,
            leading: self.leading.to_i64()?,
            lags,
        })
    }

    /// The rule as it is written, for weights too long for the kernel.
    fn fill_by_big_integers(&self, row: &mut Row, progress: &Progress) -> Result<()> {
        for k in 1..self.cells as usize {
            progress.report(k as u64, self.cells)?;

            let mut sum = BigInt::ZERO;
            for lag in self.lags.iter().take_while(|lag| lag.distance <= k) {
                let earlier_cell = BigInt::from(from_limbs(row.cell(k - lag.distance)));
                let multiplier = &lag.base - &lag.slope * k;
                sum += earlier_cell * multiplier;
            }

            let cell = sum / (&self.leading * k);
            row.push(cell.magnitude());
        }
        Ok(())
    }
}

impl CellRule<i64> {
    /// A number of lags that is known at compile time keeps the kernel's operands in registers.
    fn fill_by_limbs(&self, row: &mut Row, progress: &Progress) -> Result<()> {
        match self.lags.len() {
            0..=3 => self.fill_unrolled::<3>(row, progress),
            4..=5 => self.fill_unrolled::<5>(row, progress),
            6 => self.fill_unrolled::<6>(row, progress),
            7 => self.fill_unrolled::<7>(row, progress),
            _ => self.fill_with_many_lags(row, progress),
        }
    }

    /// For at most `N` lags.
    fn fill_unrolled<const N: usize>(&self, row: &mut Row, progress: &Progress) -> Result<()> {
        self.fill_each_cell(row, progress, |k, earlier, cell| {
            // Stands in for a missing lag. It is long, since the kernel slows past the shortest.
            let zero = Operand::new(earlier.cell(k - 1), 0);

            let mut operands = [zero; N];
            for (operand, lag) in operands.iter_mut().zip(&self.lags) {
                *operand = lag.operand(k, earlier).unwrap_or(zero);
            }
            combine::<N>(operands, self.divisor(k), cell);
        })
    }

    fn fill_with_many_lags(&self, row: &mut Row, progress: &Progress) -> Result<()> {
        self.fill_each_cell(row, progress, |k, earlier, cell| {
            let operands: Vec<Operand> = self
                .lags
                .iter()
                .map_while(|lag| lag.operand(k, earlier))
                .collect();
            combine_many(&operands, self.divisor(k), cell);
        })
    }

    /// `write` is given `k`, the earlier cells, and the limbs of cell `k`.
    fn fill_each_cell(
        &self,
        row: &mut Row,
        progress: &Progress,
        write: impl Fn(usize, Earlier, &mut [u64]),
    ) -> Result<()> {
        for k in 1..self.cells as usize {
            if k % CELLS_PER_REPORT == 0 {
                progress.report(k as u64, self.cells)?;
            }

            // Running totals only grow, so the latest cell is the longest operand.
            let width = row.cell(k - 1).len() + 1;
            row.push_with(width, |earlier, cell| write(k, earlier, cell));
        }
        Ok(())
    }

    pub fn divisor(&self, k: usize) -> u64 {
        k as u64 * self.leading as u64
    }
}
