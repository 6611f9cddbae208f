//! Exploding dice: added up, or else kept and counted as whole dice.

use num_bigint::BigUint;
use num_traits::One;

use super::ranked::ranked_counts;
use super::terms;
use crate::dice::{Die, MAX_SUM, Pool, Run, Span};
use crate::distribution::cost::{Cost, MAX_SUMS, RankedSize, listed_bytes};
use crate::distribution::counts::Counts;
use crate::distribution::limits::sum_limit;
use crate::distribution::plan::Plan;
use crate::distribution::recurrence::{ChainTerm, Recurrence};
use crate::distribution::term::{Kept, Term};
use crate::error::{Error, Result};
use crate::text::grouped;

/// Each is a term of the recurrence.
pub(in crate::distribution) const MAX_EXPLODING_FACES: u64 = 10_000;

impl ChainTerm {
    pub(super) fn of(multiplier: i64, pool: &Pool) -> Self {
        Self {
            multiplier,
            count: pool.count,
            chain: pool.exploding_die(),
        }
    }
}

/// For a pool that explodes, by itself.
pub(super) fn plan(pool: &Pool, window: Span) -> Result<Plan> {
    let term = ChainTerm::of(1, pool);
    let counts_whole_dice = pool.success.filter(|_| !pool.counts_every_throw());

    if term.chain.goes_on.face_count() == 0 {
        Ok(terms::plan(term.stops()))
    } else if let Some(test) = counts_whole_dice {
        counted(pool, test.face)
    } else if pool.kept() < pool.count {
        kept(pool, window.high as i64)
    } else {
        added(&[], &[term], window.high as i64)
    }
}

/// The sums from `ceiling` on are counted there.
pub(super) fn added(terms: &[Term], chains: &[ChainTerm], ceiling: i64) -> Result<Plan> {
    for ChainTerm {
        multiplier, chain, ..
    } in chains
    {
        if chain.goes_on.face_count() > MAX_EXPLODING_FACES {
            let limit = grouped(MAX_EXPLODING_FACES);
            return Err(Error::limit(format!("{limit} faces that explode")));
        }
        let largest = chain.goes_on.highest().max(chain.stops.highest().abs());
        let dice = chains.iter().map(|it| it.count as f64).sum::<f64>();
        if largest as f64 * *multiplier as f64 * dice > MAX_SUM as f64 {
            return Err(sum_limit());
        }
    }

    let recurrence = Recurrence::with_chains(terms, chains, ceiling);
    let mut cost = Cost::of_recurrence(&recurrence, MAX_SUMS as f64 + 1.0);
    cost.sums += 1.0;
    cost.bytes += listed_bytes(cost.sums, cost.bits) / 2.0;
    cost.check_for_planning()?;

    Ok(Plan::new(cost, move |progress| {
        let table = recurrence.table(progress)?;
        let rest_from = ceiling.max(table.highest() + 1);
        Ok(Counts(table.all_rows().collect()).with_rest_at(rest_from, table.total()))
    }))
}

fn one_die(pool: &Pool, ceiling: i64) -> Result<Plan> {
    added(&[], &[ChainTerm::of(1, &pool.with_count(1))], ceiling)
}

fn as_die(counts: Counts) -> Die {
    let faces = counts.into_entries().into_iter();
    Die::from_runs(faces.map(|(face, weight)| Run::single(face, weight)))
}

/// `4d6!!cs>=8`. It matters only whether a die is below `face`, on it or above it.
fn counted(pool: &Pool, face: i64) -> Result<Plan> {
    let die = one_die(pool, face + 1)?.mapped(move |sum| sum.clamp(face - 1, face + 1));

    // The real weights are not known yet. These are as long, and unequal, and so cost as much.
    let weight = BigUint::one() << die.cost.bits as u64;
    let weights = (0u32..).zip(face - 1..=face + 1);
    let stand_in = Die::from_runs(weights.map(|(odd, face)| Run::single(face, &weight + odd)));
    let mut cost = terms::plan(Term::with_die(1, pool, stand_in)).listed().cost;
    cost.seconds += die.cost.seconds;
    cost.bytes = cost.bytes.max(die.cost.bytes);

    let pool = pool.clone();
    Ok(Plan::new(cost, move |progress| {
        let term = Term::with_die(1, &pool, as_die(die.counts(progress)?));
        terms::plan(term).counts(progress)
    }))
}

/// `5d10!!kh3`. A kept die that reaches far enough takes the sum past the ceiling by itself.
fn kept(pool: &Pool, ceiling: i64) -> Result<Plan> {
    let keep = Kept::of(pool);
    let lowest = pool.exploding_die().stops.lowest();
    let far_enough = ceiling - (keep.number as i64 - 1) * lowest;
    let die = one_die(pool, far_enough)?;

    let size = RankedSize {
        faces: die.cost.sums,
        sums: die.cost.sums,
        bits: die.cost.bits * pool.count as f64,
    };
    let mut cost = Cost::of_ranked(size, keep);
    cost.seconds += die.cost.seconds;
    cost.check_for_planning()?;

    let pool = pool.clone();
    Ok(Plan::new(cost, move |progress| {
        let term = Term::with_die(1, &pool, as_die(die.counts(progress)?));
        let below_ceiling = ranked_counts(&term, keep, ceiling, progress)?;
        Ok(below_ceiling.with_rest_at(ceiling, &term.total()))
    }))
}
