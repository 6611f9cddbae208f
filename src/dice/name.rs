//! What the numbers along a chart are called: sums, or the value that takes their place.

use super::facts::{Extreme, NumberOf, OneDie};
use super::{Comparison, Dice, Event, Events, Expression, Function, Link, NumberTest, SumRange};
use crate::number::Amount;

const SUM: &str = "sum";

/// A value with a longer spelling is just called a value.
const LONGEST_HEADING: usize = 19;

#[derive(Clone, Debug)]
pub(crate) struct ValueName {
    /// For a column or an axis: `sum`, `number of 6s`.
    pub heading: String,
    /// For a sentence about any of them: `sum` or `value`. It takes an s.
    pub noun: &'static str,
    /// What stands around an amount, as in "a sum of 7" and "a 6 on 2 of the dice".
    before: String,
    after: &'static str,
    /// How many of its units make 1.
    parts: i64,
}

impl ValueName {
    fn of(heading: &str, before: &str) -> Self {
        Self {
            heading: heading.to_owned(),
            noun: if heading == SUM { SUM } else { "value" },
            before: before.to_owned(),
            after: "",
            parts: 1,
        }
    }

    fn of_value(value: &Expression) -> Self {
        let spelling = value.to_string();
        let heading = match spelling.len() {
            ..=LONGEST_HEADING => spelling.as_str(),
            _ => "value",
        };
        let (heading, before, after) = match (value, value.as_fact(), value.as_fact()) {
            (_, Some(NumberOf(faces)), _) => {
                let before = format!("{} on ", faces.face_in_words());
                (heading, before, " of the dice")
            }
            (_, _, Some(Extreme::Highest)) => (heading, "a highest face of ".into(), ""),
            (_, _, Some(Extreme::Lowest)) => (heading, "a lowest face of ".into(), ""),
            (Expression::Series(series), ..) => match series.rolls {
                Some(_) => ("times", "the event ".into(), " times"),
                None => ("wait", "a wait of ".into(), " rolls"),
            },
            _ if value.is_event() => ("yes or no", "a value of ".into(), ""),
            _ if value.has_function(&Function::Cases) => ("winnings", "winnings of ".into(), ""),
            _ if heading.contains([' ', '(', '^', '-']) || value.as_fact::<OneDie>().is_some() => {
                (heading, "a value of ".into(), "")
            }
            _ if heading.starts_with(['a', 'e', 'i', 'o']) => {
                (heading, format!("an {heading} of "), "")
            }
            _ => (heading, format!("a {heading} of "), ""),
        };
        Self {
            after,
            ..Self::of(heading, &before)
        }
    }

    /// A number of its units, as people write it.
    pub fn label(&self, units: i64) -> Amount {
        Amount::new(units, self.parts)
    }

    /// For a chart of several sets of dice.
    pub fn shared_by<'a>(all: impl IntoIterator<Item = &'a Dice>) -> Self {
        let all: Vec<&Dice> = all.into_iter().collect();
        let is_alike = |dice: &&Dice| {
            dice.charted_value() == all[0].charted_value()
                && dice.value_name().heading == all[0].value_name().heading
        };
        if all.iter().all(is_alike) {
            return all[0].value_name();
        }
        Self {
            parts: all[0].parts(),
            ..Self::of("value", "a value of ")
        }
    }

    pub fn is_sum(&self) -> bool {
        self.noun == SUM
    }

    /// `a sum of 7`, where the amount is `7`.
    pub fn with_amount(&self, amount: &str) -> String {
        let after = match amount {
            "1" => self.after.trim_end_matches('s'),
            _ => self.after,
        };
        format!("{}{amount}{after}", self.before)
    }

    /// What follows "the chance of": "a sum of 11 or more".
    pub fn in_words(&self, event: SumRange) -> String {
        let (low, high, outside) = (self.label(event.low), self.label(event.high), event.outside);
        if outside {
            format!("anything but {}", self.in_words(event.complement()))
        } else if low == high {
            self.with_amount(&low.to_string())
        } else if event.low == -SumRange::UNBOUNDED {
            self.with_amount(&format!("{high} or less"))
        } else if event.high == SumRange::UNBOUNDED {
            self.with_amount(&format!("{low} or more"))
        } else if self.is_sum() {
            format!("a sum from {low} to {high}")
        } else {
            self.with_amount(&format!("{low} to {high}"))
        }
    }

    /// `sum = 9`, `sum ≥ 15`, `6 ≤ sum ≤ 8`.
    pub fn claim(&self, event: SumRange) -> String {
        let (low, high, outside) = (self.label(event.low), self.label(event.high), event.outside);
        let name = &self.heading;

        if low == high {
            let sign = if outside { '≠' } else { '=' };
            format!("{name} {sign} {low}")
        } else if outside {
            format!("not {}", self.claim(event.complement()))
        } else if event.low == -SumRange::UNBOUNDED {
            format!("{name} ≤ {high}")
        } else if event.high == SumRange::UNBOUNDED {
            format!("{name} ≥ {low}")
        } else {
            format!("{low} ≤ {name} ≤ {high}")
        }
    }
}

impl Dice {
    pub(crate) fn value_name(&self) -> ValueName {
        let name = match self.charted_value() {
            Expression::Sum if !self.adds_its_dice() => ValueName::of("result", "a result of "),
            value => ValueName::of_value(&value),
        };
        let parts = self.parts();
        ValueName { parts, ..name }
    }

    /// Counted dice such as `4d6cs=6` add up a number of faces, and so are named for that.
    pub(crate) fn charted_value(&self) -> Expression {
        match (self.asked_value(), self.formula()) {
            (Some(asked), _) => asked.value.clone(),
            (_, Expression::Pool(pool)) if pool.keep.is_none() && pool.explosion.is_none() => {
                pool.success.map_or(Expression::Sum, |it| {
                    Expression::fact(NumberOf(NumberTest::Compared(it.comparison(), it.face)))
                })
            }
            _ => Expression::Sum,
        }
    }

    /// That the charted value lies in a range of its units.
    pub(crate) fn event_of(&self, range: SumRange) -> Event {
        let value = self.charted_value();
        let compared = |comparison, units| {
            let bound = Expression::Number(Amount::new(units, self.parts()));
            Event::apply(Function::Compare(comparison), [value.clone(), bound])
        };
        match NumberTest::of_range(range) {
            test if self.parts() == 1 => value.passes(test),
            NumberTest::Compared(comparison, units) => compared(comparison, units),
            NumberTest::Between(low, high) => {
                let ends = [(Comparison::AtLeast, low), (Comparison::AtMost, high)];
                Event::apply(Function::And, ends.map(|(sign, end)| compared(sign, end)))
            }
            _ => self.event_of(range.complement()).opposite(),
        }
    }

    /// The same, under any condition of theirs.
    pub(crate) fn events_of(&self, range: SumRange) -> Events {
        match self.condition() {
            Some(condition) => Events::linked(self.event_of(range), Link::Given, condition.clone()),
            None => Events::alone(self.event_of(range)),
        }
    }

    /// Whether the value is what a game pays, perhaps less a stake.
    pub(crate) fn is_game(&self) -> bool {
        let value = self.charted_value();
        !value.is_event() && value.has_function(&Function::Cases)
    }

    /// Whether the value only says if an event holds.
    pub(crate) fn is_yes_or_no(&self) -> bool {
        self.charted_value().is_event()
    }

    /// The noun for output that scripts may read, where counted dice have always had sums.
    pub(crate) fn printed_noun(&self) -> &'static str {
        match self.asked_value() {
            Some(_) => self.value_name().noun,
            None => SUM,
        }
    }
}
