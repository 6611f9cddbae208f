//! Events whose only fact is a series, or the sum of compound dice.

use num_bigint::BigUint;

use super::plan::Request;
use crate::dice::{
    Dice, Formula, Grain, MAX_DICE, MAX_SUM, Part, RollValue, Series, Span, series_in,
};
use crate::distribution::Table;
use crate::distribution::compound::{REST_OF_A_TABLE, Recipe, Subject, far_span};
use crate::distribution::counts::Counts;
use crate::distribution::limits::{WithinLimits, refusal};
use crate::distribution::plan::RouteCost;
use crate::error::Result;
use crate::progress::Progress;
use crate::text::grouped;

pub(super) struct CompoundFact {
    dice: Dice,
    series: Option<Series>,
    /// Of all its tests together.
    grain: Grain,
    /// For the arithmetic that is done with it.
    settles_beyond: f64,
    /// Whether each of its numbers is wanted. For an endless one, those of its table will do.
    is_tabled: bool,
}

impl CompoundFact {
    pub fn planned(dice: &Dice, request: &Request) -> WithinLimits<(Self, RouteCost)> {
        let mentions = request.mentions();
        let of_events = request.events.iter().map(|it| it.settles_beyond());
        let bounds: Vec<Option<f64>> = of_events
            .chain(request.value.map(RollValue::settles_beyond))
            .collect();

        let no_test = Grain::Coarse {
            marks: Vec::new(),
            period: 1,
        };
        let grains = mentions.iter().filter_map(|it| it.test).map(Grain::of);
        let fact = Self {
            dice: dice.clone(),
            series: series_in(&mentions).cloned(),
            grain: grains.fold(no_test, |all, one| all.joined(&one)),
            settles_beyond: bounds.iter().flatten().copied().fold(0.0, f64::max),
            is_tabled: bounds.contains(&None),
        };
        if fact.series.as_ref().and_then(|it| it.rolls) > Some(MAX_DICE) {
            return Err(format!("{} rolls in a series", grouped(MAX_DICE)));
        }

        let subject = Subject::planned(dice, fact.series.as_ref())?;
        let window = fact.window(&subject.formula);
        let span = subject.formula.span();
        let reach = if span.is_endless() {
            window.reach()
        } else {
            span.reach()
        };
        // A bare test does no arithmetic, but its bound can lie just past the limit.
        request.check_reach(&|_| reach.min(MAX_SUM as f64))?;

        let mut cost = Recipe::of(&subject.formula, window)?.cost;
        cost.seconds += subject.seconds;
        Ok((fact, cost))
    }

    pub fn table(&self, progress: &Progress) -> Result<Table> {
        let formula = Subject::exact(&self.dice, self.series.as_ref(), progress)?;
        let recipe = Recipe::of(&formula, self.window(&formula)).map_err(refusal)?;
        let counts = recipe.counts(progress)?;

        Table::from_counts(match (self.cycle(), &formula.parts[..]) {
            (Some(cycle), [(_, Part::Pool(wait))]) if formula.span().is_endless() => {
                let chain = wait.chain();
                folded(counts, cycle, &chain.stops.total(), &chain.goes_on.total())
            }
            _ => counts,
        })
    }

    /// The period of tests such as `even`, if there are any.
    fn cycle(&self) -> Option<i64> {
        self.grain.period().filter(|period| *period > 1)
    }

    /// Past its ends, no test can tell the numbers apart but by their place in a cycle.
    fn window(&self, formula: &Formula) -> Span {
        let span = formula.span();
        if !span.is_endless() {
            return Span::ALL;
        }

        let marks = self
            .grain
            .marks()
            .iter()
            .map(|mark| Span::of(mark - 1, *mark));
        let near_end = if span.low.is_infinite() {
            span.high
        } else {
            span.low
        };
        let mut window = marks.fold(Span::new(near_end, near_end), Span::union);
        if self.settles_beyond > 0.0 {
            window = window.union(Span::new(-self.settles_beyond, self.settles_beyond));
        }
        if self.is_tabled {
            window = window.union(far_span(formula, REST_OF_A_TABLE).plus(Span::of(-1, 1)));
        }
        window.plus(Span::of(0, self.cycle().unwrap_or(0)))
    }
}

/// Shares out the rest of a wait, which is its last entry, among the `cycle` entries before it.
///
/// Each cycle is `r = (misses / total)^cycle` times as likely as the one before, so the last of them
/// stands for `1 / (1 - r)` times its own weight.
fn folded(counts: Counts, cycle: i64, hits: &BigUint, misses: &BigUint) -> Counts {
    let whole = (hits + misses).pow(cycle as u32);
    let without_rest = &whole - misses.pow(cycle as u32);

    let mut entries = counts.into_entries();
    entries.pop();
    let last_cycle = entries.len() - cycle as usize;
    for (index, (_, count)) in entries.iter_mut().enumerate() {
        *count *= if index < last_cycle {
            &without_rest
        } else {
            &whole
        };
    }
    Counts(entries)
}
