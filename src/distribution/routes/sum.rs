//! Adding up the parts of some dice.

use std::slice;

use super::{chains, narrowed, plan_of_part, terms};
use crate::dice::{Expression, Function, Linear, Resolution, Span};
use crate::distribution::plan::Plan;
use crate::distribution::recurrence::ChainTerm;
use crate::distribution::term::{Lattice, Term};
use crate::error::Result;

/// Some of the parts, which are computed together.
#[derive(Clone, Copy)]
enum Summand<'a> {
    /// If there are several, each adds all its dice.
    Terms(&'a [Term]),
    /// One recurrence serves all the exploding dice that are simply added, and any plain ones.
    Chains(&'a [Term], &'a [ChainTerm]),
    Other(i64, &'a Expression),
}

pub(super) fn plan(mut linear: Linear, window: Span) -> Result<Option<Plan>> {
    // Sums that go down without end are those of other dice, turned around.
    let goes_down = |(multiplier, part): &(i64, &Expression)| {
        let may_be_endless = !matches!(part, Expression::Pool(pool) if pool.explosion.is_none());
        may_be_endless && part.span().scaled(*multiplier).low.is_infinite()
    };
    let is_turned = linear.parts.iter().any(goes_down);
    let mut window = window.minus(Span::of(linear.constant, linear.constant));
    if is_turned {
        linear.parts.iter_mut().for_each(|(it, _)| *it = -*it);
        window = window.scaled(-1);
    }

    let (mut terms, mut chains, mut others) = (Vec::new(), Vec::new(), Vec::new());
    for (multiplier, part) in linear.parts {
        match part {
            Expression::Pool(pool) if pool.explosion.is_none() || pool.count == 0 => {
                terms.push(Term::of(multiplier, pool));
            }
            Expression::Pool(pool)
                if multiplier > 0 && pool.keep.is_none() && part.span().is_endless() =>
            {
                chains.push(ChainTerm::of(multiplier, pool));
            }
            _ => others.push(Summand::Other(multiplier, part)),
        }
    }
    let sum = of_all(Term::joined(terms.into_iter()), &chains, others, window)?;
    let sum = sum.map(|sum| {
        if is_turned {
            sum.mapped(|sum| -sum)
        } else {
            sum
        }
    });
    Ok(sum.map(|sum| sum.shifted(linear.constant)))
}

/// For the whole table of terms that add all their dice.
pub(in crate::distribution) fn added(terms: &[Term]) -> Result<Plan> {
    let plan = of_all(terms.to_vec(), &[], Vec::new(), Span::ALL)?;
    Ok(plan.unwrap_or_else(|| terms::by_recurrence(terms)))
}

fn of_all(
    terms: Vec<Term>,
    chains: &[ChainTerm],
    others: Vec<Summand>,
    window: Span,
) -> Result<Option<Plan>> {
    let (kept, added): (Vec<Term>, Vec<Term>) = terms.into_iter().partition(|it| it.keep.is_some());
    let alone = |term| Summand::Terms(slice::from_ref(term));
    let others = [others, kept.iter().map(alone).collect()].concat();
    let with = |summands: Vec<_>| joined(&[summands, others.clone()].concat(), window);

    let separately = || with(added.iter().map(alone).collect());
    match added.len() {
        _ if !chains.is_empty() => with(vec![Summand::Chains(&added, chains)]),
        0 if others.is_empty() => Ok(Some(terms::by_recurrence(&[]))),
        0 | 1 => separately(),
        _ => {
            let together = with(vec![Summand::Terms(&added)])?;
            Ok(together.map(|plan| plan.or_cheaper(|| separately().ok()?)))
        }
    }
}

fn joined(summands: &[Summand], window: Span) -> Result<Option<Plan>> {
    let spans: Vec<Span> = summands.iter().map(Summand::span).collect();
    let added = |spans: &[Span]| spans.iter().copied().fold(Span::of(0, 0), Span::plus);
    let mut planned = Vec::new();
    for (index, summand) in summands.iter().enumerate() {
        // Outside this, it puts the whole sum outside the window, whatever the others add.
        let own_window = window
            .minus(added(&spans[..index]))
            .minus(added(&spans[index + 1..]));
        if own_window.within(spans[index]).is_endless() {
            return Ok(None);
        }
        let Some(plan) = summand.plan(narrowed(own_window, spans[index])?)? else {
            return Ok(None);
        };
        planned.push((plan, spans[index]));
    }

    // The fewest sums first, so that the list so far stays short for longest.
    planned.sort_by(|(one, _), (other, _)| one.cost.sums.total_cmp(&other.cost.sums));
    let (plans, spans): (Vec<Plan>, Vec<Span>) = planned.into_iter().unzip();
    let mut so_far: Option<Plan> = None;
    for (index, plan) in plans.into_iter().enumerate() {
        let window = narrowed(
            window.minus(added(&spans[index + 1..])),
            added(&spans[..=index]),
        )?;
        so_far = Some(match so_far {
            Some(earlier) => earlier.plus(plan, window),
            None => plan,
        });
    }
    Ok(so_far)
}

impl Summand<'_> {
    fn span(&self) -> Span {
        let of_terms = |terms: &[Term]| {
            let lattice = Lattice::of(terms);
            Span::of(lattice.first, lattice.last)
        };
        match self {
            Self::Terms(terms) => of_terms(terms),
            Self::Chains(terms, chains) => {
                let stops: Vec<Term> = chains.iter().map(ChainTerm::stops).collect();
                Span::new(of_terms(terms).low + of_terms(&stops).low, f64::INFINITY)
            }
            Self::Other(multiplier, part) => part.span().scaled(*multiplier),
        }
    }

    fn plan(self, window: Span) -> Result<Option<Plan>> {
        let before_multiplying = |multiplier| {
            let spans = [Span::ALL, Span::of(multiplier, multiplier)];
            Function::Multiply
                .needs_of(0, &spans, Resolution::EXACT.with_window(window))
                .window
        };
        let plan = match self {
            Self::Terms([term]) => {
                let mut term = term.clone();
                // Where one die is the whole sum, its faces outside the window are alike too.
                if term.added() == 1
                    && term.keep.is_none_or(|it| it.success.is_none())
                    && window != self.span()
                {
                    term.die = term.die.within(before_multiplying(term.multiplier));
                }
                Some(terms::plan(term))
            }
            Self::Terms(terms) => Some(terms::by_recurrence(terms)),
            Self::Chains(terms, chains) => Some(chains::added(terms, chains, window.high as i64)?),
            Self::Other(1, part) => plan_of_part(part, window)?,
            Self::Other(multiplier, part) => plan_of_part(part, before_multiplying(multiplier))?
                .map(|plan| plan.mapped(move |sum| sum.saturating_mul(multiplier))),
        };
        Ok(plan.map(|plan| plan.within(window)))
    }
}
