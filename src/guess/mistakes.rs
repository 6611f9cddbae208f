//! The mistakes that learners make, and the answer that each would give.

use super::learner::{Learner, uneven_values};
use crate::dice::{Dice, Event, Events, Function, Link};
use crate::explain::Unreduced;
use crate::explain::working::chance_of_one_order;
use crate::progress::Progress;
use crate::scene::PaneName;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Mistake {
    ValuesAlike,
    Unordered,
    OneOrder,
    Boundary,
    Opposite,
    Overlap,
    TriesAdded,
    Independent,
    Replacement,
    Reversed,
    Joint,
    ConditionIgnored,
}

#[derive(Clone, Debug)]
pub(crate) struct WrongWay {
    pub mistake: Mistake,
    pub value: Unreduced,
    /// What follows "if".
    pub cause: String,
    /// A sentence that puts it right.
    pub cure: &'static str,
}

impl Mistake {
    /// The picture that shows what is wrong with it. `None` for the question's usual one.
    pub fn refuting_pane(self, dice: &Dice) -> Option<PaneName> {
        let has_names = !dice.names().is_empty();
        Some(match self {
            Self::ValuesAlike => PaneName::CHART_AND_TABLE,
            Self::Opposite | Self::Overlap => PaneName::VENN,
            Self::TriesAdded => PaneName::TREND,
            Self::Independent | Self::Reversed | Self::Joint | Self::ConditionIgnored
                if !dice.formula().is_staged() =>
            {
                PaneName::TWO_WAY_TABLE
            }
            Self::Unordered | Self::Boundary if !has_names => PaneName::EVENT_GRID,
            _ => return None,
        })
    }

    /// Whether it is a mistake even where it comes to the right answer.
    fn can_be_lucky(self) -> bool {
        use Mistake::{Opposite, Reversed, TriesAdded, Unordered, ValuesAlike};
        matches!(
            self,
            ValuesAlike | Unordered | Opposite | TriesAdded | Reversed
        )
    }

    fn giving(self, value: Option<Unreduced>, cause: &str, cure: &'static str) -> Option<WrongWay> {
        Some(WrongWay {
            mistake: self,
            value: value?.reduced(),
            cause: cause.into(),
            cure,
        })
    }
}

/// Those that apply. One that would change nothing, as with events that are independent, is no mistake.
pub(crate) fn wrong_ways(dice: &Dice, events: &Events, progress: &Progress) -> Vec<WrongWay> {
    let learner = Learner {
        dice: &dice.without_value(),
        events,
        progress,
    };
    let Some(answer) = learner.chance(events.clone()) else {
        return Vec::new();
    };
    let all = [
        in_counting(learner, dice),
        in_reading(learner, dice, &answer),
        in_combining(learner),
        with_a_condition(learner),
    ];
    let ways = all.into_iter().flatten().flatten();
    ways.filter(|it| it.mistake.can_be_lucky() || it.value.compared_with(&answer).is_ne())
        .collect()
}

fn in_counting(learner: Learner, dice: &Dice) -> Vec<Option<WrongWay>> {
    let values_alike = learner.with_values_alike().and_then(|(value, noun)| {
        Mistake::ValuesAlike.giving(
            Some(value),
            &format!("every {noun} is as likely as any other"),
            "But some have more ways to happen.",
        )
    });
    let one_order = match learner.events.condition() {
        None => chance_of_one_order(dice, &learner.events.asked()),
        Some(_) => None,
    };
    vec![
        values_alike,
        Mistake::Unordered.giving(
            learner.without_order(),
            "the same results in another order count as one outcome",
            "But each order is an outcome of its own.",
        ),
        Mistake::OneOrder.giving(
            one_order.map(Into::into),
            "you count only one order",
            "But it can happen in other orders too.",
        ),
    ]
}

fn in_reading(learner: Learner, dice: &Dice, answer: &Unreduced) -> Vec<Option<WrongWay>> {
    let others = learner.events.asked().with_other_boundaries();
    let boundaries = others.into_iter().map(|other| {
        let cause = format!("you find the chance that {}", other.in_words(dice));
        let cure = "Look again at whether the number at the edge counts.";
        Mistake::Boundary.giving(learner.instead(other), &cause, cure)
    });
    let opposite = Mistake::Opposite.giving(
        Some(Unreduced::new(1, 1u32) + -answer.clone()),
        "you find the chance that it does not happen",
        "The two chances add up to 1.",
    );
    boundaries.chain([opposite]).collect()
}

fn in_combining(learner: Learner) -> Vec<Option<WrongWay>> {
    let asked = learner.events.asked();
    let combined = |parts: Option<Vec<Event>>, combine: fn(Unreduced, Unreduced) -> Unreduced| {
        let each = parts?.into_iter().map(|it| learner.instead(it));
        each.collect::<Option<Vec<_>>>()?
            .into_iter()
            .reduce(combine)
    };
    let sides = matches!(asked, Event::Apply(Function::And, _)).then(|| asked.arguments().to_vec());
    let (other_draws, cure_for_draws) = match learner.dice.pools().iter().any(|it| it.1.stays_out) {
        true => (
            "each draw is put back",
            "But it stays out, and that changes the next.",
        ),
        false => (
            "each draw stays out",
            "But it is put back, so the next is like the first.",
        ),
    };
    let has_no_condition = learner.events.condition().is_none();
    vec![
        Mistake::Overlap.giving(
            combined(asked.alternatives(), |all, it| all + it),
            "you simply add the chances",
            "But both can happen at once, and that is then counted twice.",
        ),
        Mistake::TriesAdded.giving(
            learner.with_tries_added().filter(|_| has_no_condition),
            "you add up the chances of the tries",
            "But it can happen on several tries, which then count again.",
        ),
        Mistake::Independent.giving(
            combined(sides, |all, it| all * it),
            "you multiply the chances that each has by itself",
            "But here one thing changes the chance of the other.",
        ),
        Mistake::Replacement.giving(
            learner.with_other_replacement(),
            other_draws,
            cure_for_draws,
        ),
    ]
}

fn with_a_condition(learner: Learner) -> Vec<Option<WrongWay>> {
    let (asked, Some(known)) = (learner.events.asked(), learner.events.condition()) else {
        return Vec::new();
    };
    let of =
        |a: &Event, link, b: &Event| learner.chance(Events::linked(a.clone(), link, b.clone()));
    vec![
        Mistake::Reversed.giving(
            of(known, Link::Given, &asked),
            "what is known and what is asked change places",
            "Start from what you are told.",
        ),
        Mistake::Joint.giving(
            of(&asked, Link::And, known),
            "you find the chance that both happen",
            "But one is known already, so look only at the cases where it holds.",
        ),
        Mistake::ConditionIgnored.giving(
            learner.chance(Events::alone(asked)),
            "you leave out what you are told",
            "What you are told rules out some outcomes.",
        ),
    ]
}

/// Of the values, whatever their chances.
pub(super) fn plain_average(dice: &Dice, progress: &Progress) -> Option<WrongWay> {
    let values = uneven_values(dice, progress)?;
    let sum: i128 = values.iter().map(|it| i128::from(*it)).sum();
    Mistake::ValuesAlike.giving(
        Some(Unreduced::new(
            sum,
            values.len() as u128 * dice.parts() as u128,
        )),
        "every result is as likely as any other",
        "But some come more often, and so count for more.",
    )
}
