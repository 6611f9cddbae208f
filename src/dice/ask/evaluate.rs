//! Values and events from facts, and which facts they need.

use super::{AskedValue, Event, Fact, NumberTest, Operator, RollValue};
use crate::dice::Comparison;

static TWO_OR_MORE: NumberTest = NumberTest::Compared(Comparison::AtLeast, 2);

/// What is known of one roll, or of several that are alike.
pub(crate) trait Facts {
    fn get(&self, fact: &Fact) -> i64;

    fn passes(&self, fact: &Fact, test: &NumberTest) -> bool {
        test.holds_for(self.get(fact))
    }
}

/// A question that speaks of only one fact needs only that number.
impl Facts for i64 {
    fn get(&self, _: &Fact) -> i64 {
        *self
    }
}

/// One place where a question speaks of a fact.
#[derive(Clone, Copy)]
pub(crate) struct Mention<'a> {
    pub fact: &'a Fact,
    /// `None` where the number itself is needed, and not just a yes or no.
    pub test: Option<&'a NumberTest>,
}

impl<'a> Mention<'a> {
    fn exact(fact: &'a Fact) -> Self {
        Self { fact, test: None }
    }
}

impl RollValue {
    /// Its [`Self::reach`] must be within the limit on sums.
    pub fn of(&self, facts: &impl Facts) -> i64 {
        match self {
            Self::Fact(fact) => facts.get(fact),
            Self::Difference => facts.get(&Fact::Max) - facts.get(&Fact::Min),
            Self::Constant(number) => *number,
            Self::Arithmetic(left, Operator::Plus, right) => left.of(facts) + right.of(facts),
            Self::Arithmetic(left, Operator::Minus, right) => left.of(facts) - right.of(facts),
            Self::Arithmetic(left, Operator::Times, right) => left.of(facts) * right.of(facts),
            Self::Abs(value) => value.of(facts).abs(),
            Self::Win(prizes, otherwise) => {
                let won = prizes.iter().find(|prize| prize.event.holds(facts));
                won.map_or(&**otherwise, |prize| &prize.value).of(facts)
            }
            Self::Whether(event) => event.holds(facts).into(),
        }
    }

    pub fn mentions(&self) -> Vec<Mention<'_>> {
        match self {
            Self::Fact(fact) => vec![Mention::exact(fact)],
            Self::Difference => vec![Mention::exact(&Fact::Max), Mention::exact(&Fact::Min)],
            Self::Constant(_) => Vec::new(),
            Self::Arithmetic(left, _, right) => [left.mentions(), right.mentions()].concat(),
            Self::Abs(value) => value.mentions(),
            Self::Win(prizes, otherwise) => {
                let mut mentions = otherwise.mentions();
                for prize in prizes {
                    mentions.extend(prize.value.mentions());
                    mentions.extend(prize.event.mentions());
                }
                mentions
            }
            Self::Whether(event) => event.mentions(),
        }
    }

    /// How far from zero it, or a number on the way to it, can get, given the same for each fact.
    pub fn reach(&self, of_fact: &dyn Fn(&Fact) -> f64) -> f64 {
        match self {
            Self::Fact(fact) => of_fact(fact),
            Self::Difference => 2.0 * of_fact(&Fact::Max),
            Self::Constant(number) => number.abs() as f64,
            Self::Arithmetic(left, Operator::Times, right) => {
                left.reach(of_fact).max(1.0) * right.reach(of_fact).max(1.0)
            }
            Self::Arithmetic(left, _, right) => left.reach(of_fact) + right.reach(of_fact),
            Self::Abs(value) => value.reach(of_fact),
            Self::Win(prizes, otherwise) => prizes
                .iter()
                .flat_map(|prize| [prize.value.reach(of_fact), prize.event.reach(of_fact)])
                .fold(otherwise.reach(of_fact), f64::max),
            Self::Whether(event) => event.reach(of_fact),
        }
    }
}

impl Event {
    pub fn holds(&self, facts: &impl Facts) -> bool {
        match self {
            Self::Is(RollValue::Fact(fact), test) => facts.passes(fact, test),
            Self::Is(value, test) => test.holds_for(value.of(facts)),
            Self::Compares(left, comparison, right) => {
                comparison.holds_for(left.of(facts).cmp(&right.of(facts)))
            }
            Self::Doubles => facts.passes(&Fact::MostAlike, &TWO_OR_MORE),
            Self::AllSame => facts.get(&Fact::AllSame) == 1,
            Self::Not(event) => !event.holds(facts),
            Self::And(events) => events.iter().all(|event| event.holds(facts)),
            Self::Or(events) => events.iter().any(|event| event.holds(facts)),
        }
    }

    pub fn mentions(&self) -> Vec<Mention<'_>> {
        match self {
            Self::Is(RollValue::Fact(fact), test) => {
                let test = Some(test);
                vec![Mention { fact, test }]
            }
            Self::Is(value, _) => value.mentions(),
            Self::Compares(left, _, right) => [left.mentions(), right.mentions()].concat(),
            Self::Doubles => vec![Mention {
                fact: &Fact::MostAlike,
                test: Some(&TWO_OR_MORE),
            }],
            Self::AllSame => vec![Mention::exact(&Fact::AllSame)],
            Self::Not(event) => event.mentions(),
            Self::And(events) | Self::Or(events) => {
                events.iter().flat_map(Self::mentions).collect()
            }
        }
    }

    /// As for a value. A fact that is only tested takes no part in any arithmetic.
    pub fn reach(&self, of_fact: &dyn Fn(&Fact) -> f64) -> f64 {
        match self {
            Self::Is(RollValue::Fact(_), _) | Self::Doubles | Self::AllSame => 0.0,
            Self::Is(value, _) => value.reach(of_fact),
            Self::Compares(left, _, right) => left.reach(of_fact).max(right.reach(of_fact)),
            Self::Not(event) => event.reach(of_fact),
            Self::And(events) | Self::Or(events) => {
                let reaches = events.iter().map(|event| event.reach(of_fact));
                reaches.fold(0.0, f64::max)
            }
        }
    }
}

impl AskedValue {
    /// `None` for a roll that misses the condition.
    pub fn of(&self, facts: &impl Facts) -> Option<i64> {
        let counts = self.condition.as_ref().is_none_or(|it| it.holds(facts));
        counts.then(|| self.value.of(facts))
    }

    pub fn mentions(&self) -> Vec<Mention<'_>> {
        let mut mentions = self.value.mentions();
        mentions.extend(self.condition.iter().flat_map(Event::mentions));
        mentions
    }
}
