//! The direct recurrence, which gives each running total from a few earlier ones, for any mix of
//! added dice.
//!
//! The running totals `c(k)` are the coefficients of `Q = Π F^e`, where each `F` is a short
//! polynomial: a die, or `1 - x^f` and `1 - x` for a run of equal faces, and one more `(1 - x)^-1`
//! that adds the counts up.
//!
//! A die that explodes is `S / (W - E)`, with `S` for the faces that stop, `E` for those that go on
//! and `W` for their whole weight. That is two more such factors, so its first counts are exact,
//! with no limit on the number of throws.
//!
//! With `A = Π F` and `B = A · Σ e·x·F'/F`, differentiating gives `A·x·Q' = B·Q`, that is
//!
//! `k·A(0)·c(k) = Σ_{j ≥ 1} (B(j) + j·A(j) - k·A(j)) · c(k - j)`.
//!
//! This module derives that rule, and `rule` fills a row by it.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Zero};

use super::cost::total_bits;
use super::polynomial::Polynomial;
use super::row::Row;
use super::rule::{CellRule, Lag};
use super::table::Table;
use super::term::{Lattice, Term};
use crate::dice::{Die, ExplodingDie};
use crate::error::Result;
use crate::number::log2;
use crate::progress::Progress;
use crate::two_cores::side_by_side;

/// Of all the cells together.
const BITS_WORTH_A_THREAD: u64 = 3_000_000;

#[derive(Clone, Debug)]
pub(crate) struct Recurrence {
    /// Cell `k` belongs to its point `k`.
    pub(super) lattice: Lattice,
    /// Then only the first half of the row is computed.
    is_symmetric: bool,
    /// Each `F` with its exponent `e`.
    factors: BTreeMap<Polynomial, i64>,
    terms: Vec<Term>,
    /// Powers that the total has beside those of the terms, and that make every count whole.
    explosions: Vec<Explosions>,
}

/// `multiplier` times the sum of `count` exploding dice. The multiplier is above 0.
#[derive(Clone, Debug)]
pub(super) struct ChainTerm {
    pub multiplier: i64,
    pub count: u64,
    pub chain: ExplodingDie,
}

#[derive(Clone, Debug)]
struct Explosions {
    /// `W`.
    weight: BigUint,
    dice: u64,
    /// The most explosions that a sum in the row can have.
    depth: u64,
}

impl Recurrence {
    /// None of the terms may keep or drop.
    pub fn new(terms: &[Term]) -> Self {
        let is_symmetric = terms.iter().all(|term| term.die.is_symmetric());
        Self::on(Lattice::of(terms), terms, is_symmetric)
    }

    /// For the sums below `ceiling`, or at least for the lowest.
    pub(super) fn with_chains(terms: &[Term], chains: &[ChainTerm], ceiling: i64) -> Self {
        let all_terms = [
            terms.to_vec(),
            chains.iter().map(ChainTerm::stops).collect(),
        ]
        .concat();
        let mut lattice = Lattice::of(&all_terms);
        for ChainTerm {
            multiplier, chain, ..
        } in chains
        {
            let step = chain.goes_on.spacing().gcd(&chain.goes_on.lowest());
            lattice.spacing = lattice.spacing.gcd(&(step * multiplier));
        }
        let length = (ceiling - 1 - lattice.first).max(0);
        lattice.last = lattice.first + length - length % lattice.spacing;

        let mut recurrence = Self::on(lattice, &all_terms, false);
        for term in chains {
            recurrence.divide_by_explosions(term);
        }
        recurrence
    }

    fn on(lattice: Lattice, terms: &[Term], is_symmetric: bool) -> Self {
        let mut recurrence = Self {
            lattice,
            is_symmetric,
            factors: BTreeMap::new(),
            terms: terms.to_vec(),
            explosions: Vec::new(),
        };

        // Dividing by 1 - x turns counts into running totals.
        recurrence.multiply(Polynomial::one_minus_power(1), -1);
        for term in terms {
            recurrence.multiply_by_term(term);
        }

        recurrence.factors.retain(|_, exponent| *exponent != 0);
        recurrence
    }

    /// Divides `Q` by `(W - E)^count`.
    fn divide_by_explosions(&mut self, term: &ChainTerm) {
        let ExplodingDie { stops, goes_on } = &term.chain;
        let weight = stops.total() + goes_on.total();
        let power_of = |face: i64| (face * term.multiplier / self.lattice.spacing) as u64;

        let mut factor = Polynomial::default();
        factor.add_term(0, weight.clone().into());
        for (face, weight) in goes_on.faces() {
            factor.add_term(power_of(face), -BigInt::from(weight.clone()));
        }

        self.explosions.push(Explosions {
            weight,
            dice: term.count,
            depth: (self.cells() - 1) / power_of(goes_on.lowest()),
        });
        self.multiply(factor, -(term.count as i64));
    }

    /// Multiplies `Q` by `factor^exponent`.
    fn multiply(&mut self, factor: Polynomial, exponent: i64) {
        *self.factors.entry(factor).or_default() += exponent;
    }

    fn multiply_by_term(&mut self, term: &Term) {
        // A die with one face only moves and scales the row, as the lattice and first cell do.
        if term.die.face_count() <= 1 {
            return;
        }

        let die = signed_die(term);
        let stride = (term.lattice().spacing / self.lattice.spacing) as u64;
        let placed = PlacedDie::new(&die, stride);
        let exponent = term.count as i64;

        let has_short_runs = die.face_count() <= 2 * die.runs().len() as u64 + 1;
        if has_short_runs {
            self.multiply(placed.face_by_face(), exponent);
        } else {
            self.multiply(placed.ends_of_runs(), exponent);
            self.multiply(Polynomial::one_minus_power(stride), -exponent);
        }
    }

    /// How many cells are computed.
    pub fn cells(&self) -> u64 {
        if self.is_symmetric {
            self.lattice.len().div_ceil(2)
        } else {
            self.lattice.len()
        }
    }

    /// At most how many earlier cells feed each one: as many as `A` has terms after its first.
    pub fn most_lags(&self) -> f64 {
        let mut most_terms = 1.0f64;
        let mut degree = 0.0;
        for factor in self.factors.keys() {
            most_terms *= factor.term_count() as f64;
            degree += factor.degree() as f64;
        }

        (most_terms - 1.0).min(degree).min(self.cells() as f64)
    }

    /// The number of coefficients in all factors together.
    pub fn factor_lengths(&self) -> f64 {
        let lengths = self.factors.keys().map(Polynomial::term_count);
        lengths.sum::<usize>() as f64
    }

    /// At most how many bits the multipliers of one cell take together.
    pub fn multiplier_bits(&self) -> f64 {
        let bits_of_a: f64 = self.factors.keys().map(|factor| log2(&factor.size())).sum();

        // The multipliers outgrow `A` by at most a few times the length of the row.
        let extra_bits = (4.0 * self.lattice.len() as f64).log2();
        bits_of_a + extra_bits
    }

    pub fn total(&self) -> BigUint {
        let of_chains = self.explosions.iter();
        let of_chains = of_chains.map(|it| it.weight.pow((it.dice + it.depth) as u32));
        self.plain_terms()
            .iter()
            .map(Term::total)
            .chain(of_chains)
            .product()
    }

    pub fn total_bits(&self) -> f64 {
        let of_chains = self.explosions.iter();
        let of_chains = of_chains.map(|it| log2(&it.weight) * (it.dice + it.depth) as f64);
        self.plain_terms()
            .iter()
            .map(total_bits)
            .chain(of_chains)
            .sum()
    }

    /// The others are the faces on which exploding dice stop.
    fn plain_terms(&self) -> &[Term] {
        &self.terms[..self.terms.len() - self.explosions.len()]
    }

    pub(super) fn table(&self, progress: &Progress) -> Result<Table> {
        let (total, cells) = (self.total(), self.cells());
        let has_two_ends = !self.is_symmetric && self.explosions.is_empty();
        if !has_two_ends || cells * total.bits() < BITS_WORTH_A_THREAD {
            let running = self.running_totals(cells, &total, progress)?;
            return Ok(Table::from_running_totals(
                running,
                None,
                self.lattice,
                total,
            ));
        }

        // From both ends at once. An end with shorter counts takes more of the cells.
        let turned = |term: &Term| Term {
            multiplier: -term.multiplier,
            ..term.clone()
        };
        let turned = Self::new(&Vec::from_iter(self.terms.iter().map(turned)));
        let [low, high] = [self, &turned].map(|it| it.first_cell().bits() + 2 * total.bits());
        let low_cells = cells * high / (low + high);
        let (running, from_top) = side_by_side(
            || self.running_totals(low_cells, &total, progress),
            || turned.running_totals(cells - low_cells, &total, &progress.unreported()),
        );
        Ok(Table::from_running_totals(
            running?,
            Some(from_top?),
            self.lattice,
            total,
        ))
    }

    fn running_totals(&self, cells: u64, total: &BigUint, progress: &Progress) -> Result<Row> {
        let rule = self.rule(cells, progress)?;
        let mut row = Row::with_room(cells as usize, total)?;
        row.push(&self.first_cell());
        rule.fill(&mut row, progress)?;
        Ok(row)
    }

    /// The rule for the counts themselves, from one end of the row to the other.
    pub(super) fn rule_for_counts(&self, progress: &Progress) -> Result<CellRule<BigInt>> {
        let mut of_counts = self.clone();
        of_counts.is_symmetric = false;
        of_counts.multiply(Polynomial::one_minus_power(1), 1);
        of_counts.factors.retain(|_, exponent| *exponent != 0);
        of_counts.rule(of_counts.cells(), progress)
    }

    /// The count of the smallest sum.
    pub fn first_cell(&self) -> BigUint {
        let mut count = BigUint::one();
        for term in &self.terms {
            let die = signed_die(term);
            let lowest_weight = &die.runs()[0].weight;
            count *= lowest_weight.pow(term.count as u32);
        }
        for Explosions { weight, depth, .. } in &self.explosions {
            count *= weight.pow(*depth as u32);
        }
        count
    }

    /// For a row of so many cells. A power beyond those would never be used.
    fn rule(&self, cells: u64, progress: &Progress) -> Result<CellRule<BigInt>> {
        // By the product rule, one more factor turns A into A·F, and B into B·F + A·e·x·F'.
        let mut a = Polynomial::one();
        let mut b = Polynomial::default();
        for (factor, &exponent) in &self.factors {
            progress.check()?;

            let mut next_a = Polynomial::default();
            next_a.add_product(&a, factor, cells);

            let mut next_b = Polynomial::default();
            next_b.add_product(&b, factor, cells);
            next_b.add_product(&a, &factor.scaled_derivative(exponent), cells);

            a = next_a;
            b = next_b;
        }

        // B(j) + j·A(j), for every j from 1 at which either has a term.
        let mut bases = b;
        for (j, coefficient) in a.terms() {
            if j >= 1 {
                bases.add_term(j, coefficient * j);
            }
        }

        let lags = bases.terms().map(|(j, base)| Lag {
            distance: j as usize,
            base: base.clone(),
            slope: a.coefficient(j),
        });
        Ok(CellRule {
            cells,
            leading: a.coefficient(0),
            lags: lags.collect(),
        })
    }
}

impl ChainTerm {
    /// Each die ends on one of these faces.
    pub fn stops(&self) -> Term {
        Term {
            multiplier: self.multiplier,
            count: self.count,
            die: self.chain.stops.clone(),
            keep: None,
        }
    }
}

/// The term's die, turned around if it is subtracted. The multiplier's size is left to the stride.
fn signed_die(term: &Term) -> Die {
    term.die.times(term.multiplier.signum())
}

/// A die laid along the row: its faces become powers of `x`, and their weights coefficients.
struct PlacedDie<'a> {
    die: &'a Die,
    /// Of the faces.
    spacing: i64,
    /// How many cells one spacing takes.
    stride: u64,
    /// Divided out, to keep the coefficients small.
    common_weight: BigUint,
}

impl<'a> PlacedDie<'a> {
    fn new(die: &'a Die, stride: u64) -> Self {
        let mut common_weight = BigUint::zero();
        for run in die.runs() {
            common_weight = common_weight.gcd(&run.weight);
        }

        Self {
            die,
            spacing: die.spacing(),
            stride,
            common_weight,
        }
    }

    fn power(&self, face: i64) -> u64 {
        let steps = (face - self.die.lowest()) / self.spacing;
        steps as u64 * self.stride
    }

    fn coefficient(&self, weight: &BigUint) -> BigInt {
        BigInt::from(weight / &self.common_weight)
    }

    /// The die itself, with a term for each face.
    fn face_by_face(&self) -> Polynomial {
        let mut polynomial = Polynomial::default();
        for (face, weight) in self.die.faces() {
            polynomial.add_term(self.power(face), self.coefficient(weight));
        }
        polynomial
    }

    /// The die times `1 - x^stride`, which leaves only the two ends of a run of any length.
    fn ends_of_runs(&self) -> Polynomial {
        let mut polynomial = Polynomial::default();
        for run in self.die.runs() {
            let coefficient = self.coefficient(&run.weight);
            polynomial.add_term(self.power(run.first), coefficient.clone());
            polynomial.add_term(self.power(run.last + 1), -coefficient);
        }
        polynomial
    }
}
