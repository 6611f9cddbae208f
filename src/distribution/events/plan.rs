//! Chooses how a question is counted, within the limits.

use super::compound::CompoundFact;
use super::cost::cost_of;
use super::key::Needs;
use super::stages::DiceStage;
use crate::dice::{
    Dice, Die, Event, Fact, Grain, MAX_SUM, Mention, NumberTest, Pool, RollValue, Run, series_in,
};
use crate::distribution::Term;
use crate::distribution::limits::{WithinLimits, check_cost, check_size, plan_within_limits};
use crate::distribution::plan::{Plan, RouteCost};
use crate::distribution::term::Kept;
use crate::number::log2;
use crate::text::grouped;

/// Words about faces look at each one, for each different die.
const MAX_FACES: u64 = 100_000;

const MAX_FACES_GONE_THROUGH: u64 = 10_000_000;
const SECONDS_PER_FACE: f64 = 1e-7;

// What it takes to ask the question of one cell, and to keep a count for each value.
const SECONDS_PER_MENTION: f64 = 3e-8;
const SECONDS_TO_TEST_A_PRIME: f64 = 5e-7;
const BYTES_PER_VALUE: f64 = 150.0;

/// What will be asked of each roll.
pub(super) struct Request<'a> {
    /// If there is one, each of its numbers gets a count.
    pub value: Option<&'a RollValue>,
    pub events: Vec<&'a Event>,
}

pub(super) struct EventPlan {
    pub route: EventRoute,
    pub cost: RouteCost,
}

pub(super) enum EventRoute {
    /// The only fact that is mentioned is the sum of some terms, which has a quicker route.
    Table(FactAsSum, Plan),
    Wide {
        needs: Needs,
        constant: i64,
        /// The last has every roll.
        passes: Vec<Pass>,
    },
    /// The only fact is a series, or the sum of compound dice.
    Compound(CompoundFact),
    /// Faces are mentioned beside a sum that is not simply theirs, so each roll is looked at.
    EveryRoll(Dice),
    /// Each choice is counted by itself.
    Pick(Vec<(Dice, EventPlan)>),
}

pub(super) struct FactAsSum {
    pub terms: Vec<Term>,
    pub constant: i64,
}

/// One run of the dynamic programme.
///
/// To track how many dice are alike would mean trying every number of dice on every face. It is far
/// quicker to count the rolls with *at most* so many alike, and to subtract one such count from the
/// next.
pub(super) struct Pass {
    pub stages: Vec<DiceStage>,
    pub most_alike: Option<u64>,
}

impl Request<'_> {
    /// Which dice were picked needs no tracking, since each choice has its own plan.
    pub fn mentions(&self) -> Vec<Mention<'_>> {
        let of_events = self.events.iter().flat_map(|event| event.mentions());
        let of_value = self.value.into_iter().flat_map(RollValue::mentions);
        let all = of_events.chain(of_value);
        all.filter(|it| !matches!(it.fact, Fact::Picked(_)))
            .collect()
    }

    /// So that no arithmetic can overflow.
    pub fn check_reach(&self, of_fact: &dyn Fn(&Fact) -> f64) -> WithinLimits<()> {
        let mut reaches = Vec::from_iter(self.value.map(|value| value.reach(of_fact)));
        reaches.extend(self.events.iter().map(|event| event.reach(of_fact)));

        let needs = Needs::of(&self.mentions());
        let tracked_in_full = needs.slots.iter().filter(|it| it.grain == Grain::Exact);
        reaches.extend(tracked_in_full.map(|slot| of_fact(&slot.fact)));
        if reaches.into_iter().any(|reach| reach > MAX_SUM as f64) {
            return Err(format!("{} for a value", grouped(MAX_SUM)));
        }
        Ok(())
    }

    /// `cost` with that of asking the question of each of its cells.
    fn added_to(&self, mut cost: RouteCost) -> RouteCost {
        let seconds_for = |mention: &Mention| match mention.test {
            Some(NumberTest::OneOf(numbers)) => SECONDS_PER_MENTION + numbers.len() as f64 * 1e-9,
            Some(test) if Grain::of(test) == Grain::Exact => SECONDS_TO_TEST_A_PRIME,
            _ => SECONDS_PER_MENTION,
        };
        cost.seconds += cost.sums * self.mentions().iter().map(seconds_for).sum::<f64>();
        if self.value.is_some() {
            cost.bytes += cost.sums * (BYTES_PER_VALUE + cost.bits / 4.0);
        }
        cost
    }
}

impl EventPlan {
    pub fn of(dice: &Dice, request: &Request) -> WithinLimits<Self> {
        check_size(dice)?;
        let choices = dice.choices();
        if choices.is_empty() || series_in(&request.mentions()).is_some() {
            return Self::of_thrown(dice, request);
        }

        let mut cost = RouteCost::OF_NO_DICE;
        let mut plans = Vec::new();
        for choice in choices {
            let plan = Self::of_thrown(&choice, request)?;
            cost.seconds += plan.cost.seconds;
            cost.bytes += plan.cost.bytes;
            cost.sums += plan.cost.sums;
            cost.bits += plan.cost.bits + 1.0;
            plans.push((choice, plan));
        }
        check_cost(cost)?;
        let route = EventRoute::Pick(plans);
        Ok(Self { route, cost })
    }

    fn of_thrown(dice: &Dice, request: &Request) -> WithinLimits<Self> {
        let mentions = request.mentions();

        let within_limits = |plan: WithinLimits<Self>| {
            let Self { route, cost } = plan?;
            let cost = request.added_to(cost);
            check_cost(cost).map(|()| Self { route, cost })
        };

        let is_about_faces = mentions
            .iter()
            .any(|it| !matches!(it.fact, Fact::Sum | Fact::Series(_)));
        let is_compound = !dice.formula().is_linear() || series_in(&mentions).is_some();
        if is_compound && !is_about_faces {
            let (fact, cost) = CompoundFact::planned(dice, request)?;
            let route = EventRoute::Compound(fact);
            return within_limits(Ok(Self { route, cost }));
        }

        request.check_reach(&|fact| reach_of(fact, dice))?;
        let needs = Needs::of(&mentions);
        if is_compound && needs.sum {
            return within_limits(Self::every_roll(dice));
        }

        let by_table = FactAsSum::of(dice, &needs).map(|it| within_limits(Self::by_table(it)));
        let is_only_the_sum = needs.slots.is_empty();
        match by_table {
            Some(by_table) if is_only_the_sum => by_table,
            Some(Ok(by_table)) => Ok(match within_limits(Self::wide(dice, needs)) {
                Ok(wide) if wide.cost.seconds < by_table.cost.seconds => wide,
                _ => by_table,
            }),
            _ => within_limits(Self::wide(dice, needs)),
        }
    }

    fn every_roll(dice: &Dice) -> WithinLimits<Self> {
        let each_die = || dice.each_die().map(Pool::settled_die);
        let rolls: f64 = each_die().map(|die| die.face_count() as f64).product();
        if rolls * dice.count() as f64 > MAX_FACES_GONE_THROUGH as f64 {
            let limit = grouped(MAX_FACES_GONE_THROUGH);
            return Err(format!(
                "{limit} faces in all rolls, for a question about faces and a function"
            ));
        }

        let cost = RouteCost {
            seconds: rolls * dice.count() as f64 * SECONDS_PER_FACE,
            bytes: 0.0,
            sums: rolls,
            bits: each_die().map(|die| log2(&die.total())).sum(),
        };
        let route = EventRoute::EveryRoll(dice.without_value());
        Ok(Self { route, cost })
    }

    fn by_table(sum: FactAsSum) -> WithinLimits<Self> {
        let plan = plan_within_limits(&sum.terms, sum.constant)?;
        Ok(Self {
            cost: plan.cost,
            route: EventRoute::Table(sum, plan),
        })
    }

    fn wide(dice: &Dice, needs: Needs) -> WithinLimits<Self> {
        let stages = DiceStage::all(dice, &needs);
        let groups = stages.iter().flat_map(DiceStage::groups);
        check_faces(groups.map(|group| &group.die))?;

        let mut passes = Vec::new();
        for &mark in &needs.alike_marks {
            if (2..=dice.count() as i64).contains(&mark) {
                passes.push(Pass {
                    stages: DiceStage::all_at_once(dice, &needs),
                    most_alike: Some(mark as u64 - 1),
                });
            }
        }
        let most_alike = None;
        passes.push(Pass { stages, most_alike });

        Ok(Self {
            cost: cost_of(&passes, &needs),
            route: EventRoute::Wide {
                constant: dice.constant(),
                needs,
                passes,
            },
        })
    }
}

fn check_faces<'a>(dice: impl Iterator<Item = &'a Die>) -> WithinLimits<()> {
    if dice.map(Die::face_count).fold(0, u64::saturating_add) > MAX_FACES {
        let limit = grouped(MAX_FACES);
        return Err(format!("{limit} faces for a question about faces"));
    }
    Ok(())
}

impl FactAsSum {
    /// A number of sixes is a sum of ones and zeros, and the highest face is a pool that keeps one.
    fn of(dice: &Dice, needs: &Needs) -> Option<Self> {
        if !needs.alike_marks.is_empty() {
            return None;
        }
        let fact = match &needs.slots[..] {
            [] => {
                let (terms, constant) = (Term::all(dice), dice.constant());
                return Some(Self { terms, constant });
            }
            [only] if !needs.sum => &only.fact,
            _ => return None,
        };

        let mut terms = Term::faces_of(dice);
        match (fact, &mut terms[..]) {
            (Fact::NumberOf(test), all) => {
                check_faces(all.iter().map(|term| &term.die)).ok()?;
                for term in all {
                    term.die = counting(&term.die, test);
                }
            }
            (Fact::Max | Fact::Min, [only]) => {
                let dropped = only.count.saturating_sub(1);
                let below = if *fact == Fact::Max { dropped } else { 0 };
                let keep = Kept {
                    number: 1,
                    below,
                    above: dropped - below,
                    success: None,
                };
                only.keep = (only.count > 1).then_some(keep);
            }
            _ => return None,
        }
        Some(Self { terms, constant: 0 })
    }
}

fn counting(die: &Die, test: &NumberTest) -> Die {
    Die::from_runs(die.faces().map(|(face, weight)| {
        let score = test.holds_for(face).into();
        Run::new(score, score, weight.clone())
    }))
}

/// How far from zero a fact can get.
fn reach_of(fact: &Fact, dice: &Dice) -> f64 {
    let largest_face = |term: &Term| term.die.lowest().abs().max(term.die.highest().abs()) as f64;
    let terms = Term::faces_of(dice);
    match fact {
        Fact::Sum if !dice.formula().is_linear() => dice.formula().span().reach(),
        // Neither is ever tracked.
        Fact::Series(_) | Fact::Picked(_) => 1.0,
        Fact::Sum => {
            let of_terms: f64 = Term::all(dice).iter().map(Term::reach).sum();
            of_terms + dice.constant().abs() as f64
        }
        Fact::Die(_) | Fact::Max | Fact::Min => terms.iter().map(largest_face).fold(0.0, f64::max),
        Fact::Product => {
            let of_term = |term: &Term| largest_face(term).max(1.0).powf(term.count as f64);
            terms.iter().map(of_term).product()
        }
        Fact::NumberOf(_) | Fact::MostAlike | Fact::AllSame => dice.count() as f64,
    }
}
