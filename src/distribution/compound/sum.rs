//! Adding up the parts of a formula.

use super::chains;
use super::recipe::{Recipe, narrowed};
use crate::dice::{Formula, Part, Span};
use crate::distribution::limits::WithinLimits;
use crate::distribution::recurrence::ChainTerm;
use crate::distribution::term::{Lattice, Term};

/// Some of the parts, which are computed together.
enum Summand<'a> {
    Terms(Vec<Term>),
    /// One recurrence serves all the exploding dice that are simply added, and any plain ones.
    Chains(Vec<Term>, Vec<ChainTerm>),
    Other(i64, &'a Part),
}

pub(super) fn recipe(formula: &Formula, window: Span) -> WithinLimits<Recipe> {
    // Sums that go down without end are those of another formula, turned around.
    if formula.span().low.is_infinite() {
        let turned = formula
            .clone()
            .scaled(-1)
            .map_err(|it| it.cause().to_owned())?;
        return Ok(recipe(&turned, window.scaled(-1))?.mapped(|sum| -sum));
    }

    let constant = formula.constant;
    let window = window.plus(Span::of(-constant, -constant));
    let summands = summands_of(formula);
    let spans: Vec<Span> = summands.iter().map(Summand::span).collect();

    let mut so_far: Option<Recipe> = None;
    for (index, summand) in summands.iter().enumerate() {
        let (before, after) = (added(&spans[..index]), added(&spans[index + 1..]));
        let own = summand.recipe(leaving_room(window, before.plus(after)))?;

        let window_so_far = narrowed(leaving_room(window, after), before.plus(spans[index]))?;
        so_far = Some(match so_far {
            Some(earlier) => earlier.plus(own, window_so_far),
            None => own,
        });
    }

    let sum = so_far.map_or_else(|| Recipe::of_terms(&[]), Ok)?;
    Ok(sum.mapped(move |sum| sum + constant))
}

fn summands_of(formula: &Formula) -> Vec<Summand<'_>> {
    let (mut terms, mut chains, mut summands) = (Vec::new(), Vec::new(), Vec::new());
    for (multiplier, part) in &formula.parts {
        match part {
            Part::Pool(pool) if pool.explosion.is_none() => terms.push(Term::of(*multiplier, pool)),
            Part::Pool(pool)
                if *multiplier > 0 && pool.keep.is_none() && pool.span().is_endless() =>
            {
                chains.push(ChainTerm::of(*multiplier, pool));
            }
            _ => summands.push(Summand::Other(*multiplier, part)),
        }
    }

    let mut terms = Term::joined(terms.into_iter());
    if !chains.is_empty() {
        let added = terms.extract_if(.., |term| term.keep.is_none()).collect();
        summands.push(Summand::Chains(added, chains));
    }
    if !terms.is_empty() {
        summands.push(Summand::Terms(terms));
    }
    summands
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

    fn recipe(&self, window: Span) -> WithinLimits<Recipe> {
        let window = narrowed(window, self.span())?;
        let recipe = match *self {
            Self::Terms(ref terms) => Recipe::of_terms(terms)?,
            Self::Chains(ref terms, ref chains) => {
                chains::added(terms, chains, window.high as i64)?
            }
            Self::Other(multiplier, part) => {
                let scaled = move |sum: i64| sum.saturating_mul(multiplier);
                Recipe::of_part(part, divided(window, multiplier))?.mapped(scaled)
            }
        };
        Ok(recipe.within(window))
    }
}

fn added(spans: &[Span]) -> Span {
    spans.iter().copied().fold(Span::of(0, 0), Span::plus)
}

/// Outside this, a part puts the whole sum outside the window, whatever the `others` add.
fn leaving_room(window: Span, others: Span) -> Span {
    window.plus(others.scaled(-1))
}

/// The window of a part that is to be multiplied.
fn divided(window: Span, multiplier: i64) -> Span {
    if multiplier == 0 {
        return window;
    }
    let Span { low, high } = window.scaled(multiplier.signum());
    let size = multiplier.abs() as f64;
    Span::new((low / size).floor(), (high / size).ceil())
}
