//! The direct recurrence, which gives each running total from a few earlier ones, for any mix of added dice.
//!
//! The running totals are the coefficients of `Q = Π F^e`, where each `F` is a short polynomial: a die, or
//! `1 - x^f` and `1 - x` for a run of equal faces, and one more `(1 - x)^-1` that adds the counts up.
//! With `A = Π F` and `B = A · Σ e·x·F'/F`, differentiating gives `A·x·Q' = B·Q`, that is
//!
//! `k·A(0)·c(k) = Σ_{j ≥ 1} (B(j) + j·A(j) - k·A(j)) · c(k - j)`.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};

use super::kernel::{Operand, combine, combine_many};
use super::row::{Earlier, Row, from_limbs};
use super::term::{Lattice, Term};
use crate::dice::Die;
use crate::error::Result;
use crate::progress::Progress;

/// Coefficients by power of x, none of them zero.
type Polynomial = BTreeMap<u64, BigInt>;

const CELLS_PER_REPORT: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Recurrence {
    pub lattice: Lattice,
    /// Then only the first half of the row is computed.
    pub symmetric: bool,
    /// Each `F` with its exponent.
    factors: BTreeMap<Polynomial, i64>,
    terms: Vec<Term>,
}

/// The cell `distance` back is multiplied by `base - k·slope`.
struct Lag<T> {
    distance: usize,
    base: T,
    slope: T,
}

impl Lag<i64> {
    /// `None` while it reaches back before the first cell.
    #[inline(always)]
    fn operand<'a>(&self, k: usize, earlier: Earlier<'a>) -> Option<Operand<'a>> {
        Some(Operand::new(
            earlier.cell(k.checked_sub(self.distance)?),
            self.base - k as i64 * self.slope,
        ))
    }
}

fn one_minus_power(power: u64) -> Polynomial {
    Polynomial::from([(0, BigInt::one()), (power, -BigInt::one())])
}

fn product_into(sum: &mut Polynomial, a: &Polynomial, b: &Polynomial, below: u64) {
    for (power, coefficient) in a {
        for (other_power, other) in b.range(..below.saturating_sub(*power)) {
            *sum.entry(power + other_power).or_default() += coefficient * other;
        }
    }
    sum.retain(|_, coefficient| !coefficient.is_zero());
}

/// The factors of one die, whose neighbouring faces lie `stride` cells apart, with their exponents.
fn factors_of(die: &Die, stride: u64) -> Vec<(Polynomial, i64)> {
    let common = die
        .runs()
        .iter()
        .fold(BigUint::zero(), |common, run| common.gcd(&run.weight));
    let coefficient = |weight: &BigUint| BigInt::from(weight / &common);
    let spacing = die.spacing();
    let power = |face: i64| ((face - die.lowest()) / spacing) as u64 * stride;
    if die.face_count() <= 2 * die.runs().len() as u64 + 1 {
        return vec![(
            die.faces()
                .map(|(face, weight)| (power(face), coefficient(weight)))
                .collect(),
            1,
        )];
    }
    // Multiplied by 1 - x, a run of any length leaves only its two ends.
    let mut ends = Polynomial::new();
    for run in die.runs() {
        *ends.entry(power(run.first)).or_default() += coefficient(&run.weight);
        *ends.entry(power(run.last + 1)).or_default() -= coefficient(&run.weight);
    }
    vec![(ends, 1), (one_minus_power(stride), -1)]
}

impl Recurrence {
    /// None of the terms may keep or drop.
    pub fn new(terms: &[Term]) -> Self {
        let lattice = Lattice::of(terms);
        let mut factors = BTreeMap::from([(one_minus_power(1), -1)]);
        for term in terms.iter().filter(|term| term.die.face_count() > 1) {
            let stride = (term.lattice().spacing / lattice.spacing) as u64;
            for (factor, exponent) in factors_of(&term.die.times(term.multiplier.signum()), stride)
            {
                *factors.entry(factor).or_default() += exponent * term.count as i64;
            }
        }
        factors.retain(|_, exponent| *exponent != 0);
        Self {
            lattice,
            symmetric: terms.iter().all(|term| term.die.is_symmetric()),
            factors,
            terms: terms.to_vec(),
        }
    }

    /// How many cells are computed.
    pub fn cells(&self) -> u64 {
        if self.symmetric {
            self.lattice.len().div_ceil(2)
        } else {
            self.lattice.len()
        }
    }

    /// At most how many earlier cells feed each one.
    pub fn most_lags(&self) -> f64 {
        let product: f64 = self
            .factors
            .keys()
            .map(|factor| factor.len() as f64)
            .product();
        let degree: f64 = self
            .factors
            .keys()
            .filter_map(|factor| factor.keys().last())
            .map(|&power| power as f64)
            .sum();
        (product - 1.0).min(degree).min(self.cells() as f64)
    }

    /// The number of coefficients in all factors together.
    pub fn factor_lengths(&self) -> f64 {
        self.factors.keys().map(|factor| factor.len() as f64).sum()
    }

    /// At most how many bits the multipliers of one cell take together.
    pub fn multiplier_bits(&self) -> f64 {
        let size = |factor: &Polynomial| {
            crate::number::log2(&factor.values().map(|c| c.magnitude()).sum())
        };
        self.factors.keys().map(size).sum::<f64>() + (4.0 * self.lattice.len() as f64).log2()
    }

    /// `A(0)`, and the lags in ascending order.
    fn rule(&self, progress: &Progress) -> Result<(BigInt, Vec<Lag<BigInt>>)> {
        let (mut a, mut b) = (Polynomial::from([(0, BigInt::one())]), Polynomial::new());
        for (factor, &exponent) in &self.factors {
            progress.check()?;
            let derivative = factor
                .iter()
                .map(|(&power, coefficient)| (power, coefficient * power * exponent))
                .collect();
            let (mut next_a, mut next_b) = (Polynomial::new(), Polynomial::new());
            product_into(&mut next_a, &a, factor, self.cells());
            product_into(&mut next_b, &b, factor, self.cells());
            product_into(&mut next_b, &a, &derivative, self.cells());
            (a, b) = (next_a, next_b);
        }
        for (&power, coefficient) in a.range(1..) {
            *b.entry(power).or_default() += coefficient * power;
        }
        let slope = |power: u64| a.get(&power).cloned().unwrap_or_default();
        let lags = b.into_iter().map(|(power, base)| Lag {
            distance: power as usize,
            base,
            slope: slope(power),
        });
        Ok((slope(0), lags.collect()))
    }

    /// The count of the smallest sum.
    fn first_cell(&self) -> BigUint {
        let ways = |term: &Term| {
            term.die.times(term.multiplier.signum()).runs()[0]
                .weight
                .pow(term.count as u32)
        };
        self.terms.iter().map(ways).product()
    }

    pub fn total(&self) -> BigUint {
        self.terms.iter().map(Term::total).product()
    }

    pub fn running_totals(&self, total: &BigUint, progress: &Progress) -> Result<Row> {
        let (leading, lags) = self.rule(progress)?;
        let mut row = Row::with_room(self.cells() as usize, total);
        row.push(&self.first_cell());
        match self.in_machine_words(&leading, &lags) {
            Some((leading, lags)) => self.fill_by_limbs(&mut row, leading, &lags, progress)?,
            None => self.fill_by_big_integers(&mut row, &leading, &lags, progress)?,
        }
        Ok(row)
    }

    /// The rule in the kernel's terms, if it stays within the kernel's bounds to the end of the row.
    fn in_machine_words(
        &self,
        leading: &BigInt,
        lags: &[Lag<BigInt>],
    ) -> Option<(u64, Vec<Lag<i64>>)> {
        let largest: BigUint = lags
            .iter()
            .map(|lag| lag.base.magnitude() + lag.slope.magnitude() * self.cells())
            .sum();
        largest.to_i64().and((leading * self.cells()).to_i64())?;
        let narrow = |lag: &Lag<BigInt>| {
            Some(Lag {
                distance: lag.distance,
                base: lag.base.to_i64()?,
                slope: lag.slope.to_i64()?,
            })
        };
        Some((
            leading.to_u64()?,
            lags.iter().map(narrow).collect::<Option<_>>()?,
        ))
    }

    /// A number of lags that is known at compile time keeps the kernel's operands in registers.
    fn fill_by_limbs(
        &self,
        row: &mut Row,
        leading: u64,
        lags: &[Lag<i64>],
        progress: &Progress,
    ) -> Result<()> {
        match lags.len() {
            0..=3 => self.fill_unrolled::<3>(row, leading, lags, progress),
            4..=5 => self.fill_unrolled::<5>(row, leading, lags, progress),
            6 => self.fill_unrolled::<6>(row, leading, lags, progress),
            7 => self.fill_unrolled::<7>(row, leading, lags, progress),
            _ => self.fill(row, progress, |k, earlier, cell| {
                let operands: Vec<_> = lags
                    .iter()
                    .map_while(|lag| lag.operand(k, earlier))
                    .collect();
                combine_many(&operands, k as u64 * leading, cell);
            }),
        }
    }

    fn fill_unrolled<const N: usize>(
        &self,
        row: &mut Row,
        leading: u64,
        lags: &[Lag<i64>],
        progress: &Progress,
    ) -> Result<()> {
        self.fill(row, progress, |k, earlier, cell| {
            let nothing = Operand::new(earlier.cell(k - 1), 0);
            let operand = |index: usize| {
                lags.get(index)
                    .and_then(|lag| lag.operand(k, earlier))
                    .unwrap_or(nothing)
            };
            combine::<N>(std::array::from_fn(operand), k as u64 * leading, cell);
        })
    }

    fn fill(
        &self,
        row: &mut Row,
        progress: &Progress,
        write: impl Fn(usize, Earlier, &mut [u64]),
    ) -> Result<()> {
        let cells = self.cells();
        for k in 1..cells as usize {
            if k % CELLS_PER_REPORT == 0 {
                progress.report(k as u64, cells)?;
            }
            // Running totals only grow, so the latest cell is the longest operand.
            row.push_with(row.cell(k - 1).len() + 1, |earlier, cell| {
                write(k, earlier, cell)
            });
        }
        Ok(())
    }

    /// The same rule in plain num-bigint, for weights too long for the kernel.
    fn fill_by_big_integers(
        &self,
        row: &mut Row,
        leading: &BigInt,
        lags: &[Lag<BigInt>],
        progress: &Progress,
    ) -> Result<()> {
        for k in 1..self.cells() as usize {
            progress.report(k as u64, self.cells())?;
            let product = |lag: &Lag<BigInt>| {
                BigInt::from(from_limbs(row.cell(k - lag.distance))) * (&lag.base - &lag.slope * k)
            };
            let sum: BigInt = lags
                .iter()
                .take_while(|lag| lag.distance <= k)
                .map(product)
                .sum();
            row.push((sum / (leading * k)).magnitude());
        }
        Ok(())
    }
}
