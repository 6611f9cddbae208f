//! What the numbers along a chart are called: sums, or the value that takes their place.

use super::{Fact, RollValue};
use crate::dice::{Dice, SumRange};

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
}

impl ValueName {
    fn of(heading: &str, before: &str) -> Self {
        Self {
            heading: heading.to_owned(),
            noun: if heading == SUM { SUM } else { "value" },
            before: before.to_owned(),
            after: "",
        }
    }

    fn of_value(value: &RollValue) -> Self {
        let spelling = value.to_string();
        let heading = match spelling.len() {
            ..=LONGEST_HEADING => spelling.as_str(),
            _ => "value",
        };

        match value {
            RollValue::Fact(Fact::NumberOf(faces)) => Self {
                after: " of the dice",
                ..Self::of(heading, &format!("{} on ", faces.face_in_words()))
            },
            RollValue::Fact(Fact::Series(series)) if series.rolls.is_some() => Self {
                after: " times",
                ..Self::of("times", "the event ")
            },
            RollValue::Fact(Fact::Series(_)) => Self {
                after: " rolls",
                ..Self::of("wait", "a wait of ")
            },
            RollValue::Fact(Fact::Max) => Self::of(heading, "a highest face of "),
            RollValue::Fact(Fact::Min) => Self::of(heading, "a lowest face of "),
            RollValue::Fact(Fact::Sum | Fact::Product) | RollValue::Difference => {
                Self::of(heading, &format!("a {heading} of "))
            }
            _ if value.has_winnings() => Self::of("winnings", "winnings of "),
            RollValue::Whether(_) => Self::of("yes or no", "a value of "),
            _ => Self::of(heading, "a value of "),
        }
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
        Self::of("value", "a value of ")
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
        let SumRange { low, high, outside } = event;
        if outside {
            format!("anything but {}", self.in_words(event.complement()))
        } else if low == high {
            self.with_amount(&low.to_string())
        } else if low == -SumRange::UNBOUNDED {
            self.with_amount(&format!("{high} or less"))
        } else if high == SumRange::UNBOUNDED {
            self.with_amount(&format!("{low} or more"))
        } else if self.is_sum() {
            format!("a sum from {low} to {high}")
        } else {
            self.with_amount(&format!("{low} to {high}"))
        }
    }

    /// `sum = 9`, `sum ≥ 15`, `6 ≤ sum ≤ 8`.
    pub fn claim(&self, event: SumRange) -> String {
        let SumRange { low, high, outside } = event;
        let name = &self.heading;

        if low == high {
            let sign = if outside { '≠' } else { '=' };
            format!("{name} {sign} {low}")
        } else if outside {
            format!("not {}", self.claim(event.complement()))
        } else if low == -SumRange::UNBOUNDED {
            format!("{name} ≤ {high}")
        } else if high == SumRange::UNBOUNDED {
            format!("{name} ≥ {low}")
        } else {
            format!("{low} ≤ {name} ≤ {high}")
        }
    }
}

impl Dice {
    pub(crate) fn value_name(&self) -> ValueName {
        match self.charted_value() {
            RollValue::Fact(Fact::Sum) if !self.adds_its_dice() => {
                ValueName::of("result", "a result of ")
            }
            value => ValueName::of_value(&value),
        }
    }

    /// The noun for output that scripts may read, where counted dice have always had sums.
    pub(crate) fn printed_noun(&self) -> &'static str {
        match self.asked_value() {
            Some(_) => self.value_name().noun,
            None => SUM,
        }
    }
}
