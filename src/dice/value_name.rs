//! What the numbers along a chart are called: sums, or the value that takes their place.

use super::facts::{Extreme, NumberOf, OneDie};
use super::{
    Comparison, Device, Dice, Event, Events, Expression, Function, Link, NumberTest, SumRange,
};
use crate::error::{Error, Result};
use crate::number::{Amount, Label, Scale};
use crate::text::listed;

const SUM: &str = "sum";

/// A value with a longer spelling is just called a value.
const LONGEST_HEADING: usize = 19;
const OF_THE_DICE: &str = " of the dice";

#[derive(Clone, Debug)]
pub(crate) struct ValueName {
    /// For a column or an axis: `sum`, `number of 6s`.
    pub heading: String,
    /// For a sentence about any of them: `sum` or `value`. It takes an s.
    pub noun: &'static str,
    /// What stands around an amount, as in "a sum of 7" and "a 6 on 2 of the dice".
    before: String,
    after: &'static str,
    pub scale: Scale,
}

impl ValueName {
    fn of(heading: &str, before: &str) -> Self {
        Self {
            heading: heading.to_owned(),
            noun: if heading == SUM { SUM } else { "value" },
            before: before.to_owned(),
            after: "",
            scale: Scale::WHOLE,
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
                (heading, before, OF_THE_DICE)
            }
            (_, _, Some(Extreme::Highest)) => (heading, "a highest face of ".into(), ""),
            (_, _, Some(Extreme::Lowest)) => (heading, "a lowest face of ".into(), ""),
            (Expression::Series(series), ..) if series.rival.is_none() => match series.rolls {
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
    pub fn label(&self, units: i64) -> Label {
        self.scale.label(units)
    }

    /// For a chart of several sets of dice.
    pub fn shared_by<'a>(all: impl IntoIterator<Item = &'a Dice>) -> Self {
        let all: Vec<&Dice> = all.into_iter().collect();
        let is_alike = |dice: &&Dice| {
            dice.charted_value() == all[0].charted_value()
                && dice.scale() == all[0].scale()
                && dice.value_name().heading == all[0].value_name().heading
        };
        if all.iter().all(is_alike) {
            return all[0].value_name();
        }
        Self {
            scale: Scale::in_parts(all[0].parts()),
            ..Self::of("value", "a value of ")
        }
    }

    pub fn is_sum(&self) -> bool {
        self.noun == SUM
    }

    /// `a sum of 7`, where the amount is `7`.
    pub fn with_amount(&self, amount: &str) -> String {
        let after = match amount {
            "1" if !self.after.starts_with(" of") => self.after.trim_end_matches('s'),
            _ => self.after,
        };
        format!("{}{amount}{after}", self.before)
    }

    /// `red or blue`, where the numbers stand for names.
    fn names_in(&self, event: SumRange) -> Option<String> {
        let names = Vec::from_iter(
            self.scale
                .names()
                .filter(|it| event.contains(it.0))
                .map(|it| it.1),
        );
        (!names.is_empty()).then(|| listed(&names, "or"))
    }

    /// What follows "the chance of": "a sum of 11 or more".
    pub fn in_words(&self, event: SumRange) -> String {
        let (low, high, outside) = (self.label(event.low), self.label(event.high), event.outside);
        if let Some(names) = self.names_in(event) {
            names
        } else if outside {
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
        } else if let Some(names) = self.names_in(event) {
            format!("{name} = {names}")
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
        let scale = self.scale();
        let name = match self.charted_value() {
            _ if scale.has_names() && self.count() == 1 => ValueName::of("result", ""),
            value if scale.has_names() => ValueName::of(&value.to_string(), ""),
            Expression::Sum if !self.adds_its_dice() => ValueName::of("result", "a result of "),
            value => ValueName::of_value(&value),
        };
        let after = match (name.after, self.device()) {
            (OF_THE_DICE, Device::Coin) => " of the coins",
            (OF_THE_DICE, Device::Trial) => " of the results",
            (OF_THE_DICE, Device::Cards) => " of the cards",
            (OF_THE_DICE, Device::Spinner | Device::Bag) => " of the draws",
            (" rolls", Device::Coin) => " flips",
            (" rolls", Device::Spinner) => " spins",
            (" rolls", Device::Bag | Device::Cards) => " draws",
            (after, _) => after,
        };
        ValueName {
            scale,
            after,
            ..name
        }
    }

    /// What the numbers of their table stand for.
    pub(crate) fn scale(&self) -> Scale {
        match !self.names().is_empty() && self.has_names_at(&self.charted_value()) {
            true => self.names().as_scale(),
            false => Scale::in_parts(self.parts()),
        }
    }

    /// Counted dice such as `4d6cs=6` add up a number of faces, and so are named for that.
    pub(crate) fn charted_value(&self) -> Expression {
        let names = self.names();
        let counted = names.counted_by_default().filter(|_| !names.has_numbers);
        match (self.asked_value(), counted, self.formula()) {
            (Some(asked), ..) => asked.value.clone(),
            (_, Some(_), _) if self.count() == 1 => Expression::fact(OneDie(0)),
            (_, Some(name), _) => Expression::fact(NumberOf(NumberTest::Named(name))),
            (.., Expression::Pool(pool)) if pool.keep.is_none() && pool.explosion.is_none() => {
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
        if self.scale().has_names() {
            let named = self.names().all().filter(|(code, _)| range.contains(*code));
            let tests = named.map(|(_, name)| NumberTest::Named(name.clone()));
            return value.passes(NumberTest::any(tests));
        }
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

    /// Refuses a table of names, which have no mean and no order.
    pub(crate) fn check_has_numbers(&self) -> Result<()> {
        if !self.scale().has_names() {
            return Ok(());
        }
        let cause = "this comes to a name, and names have no mean and no order";
        let name = self.names().counted_by_default().map(|it| it.counted(true));
        Err(Error::refused(
            cause,
            format!(
                "ask for a number, such as number of {}",
                name.unwrap_or_default()
            ),
        ))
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
        match self.is_called_a_sum() {
            true => SUM,
            false => self.value_name().noun,
        }
    }

    /// `sum 7`, or `2 heads` where it is names that are counted.
    pub(crate) fn label_of_sum(&self, sum: i64) -> String {
        match self.names().counted_by_default() {
            Some(name) if !self.is_called_a_sum() => format!("{sum} {}", name.counted(sum != 1)),
            _ => format!("sum {sum}"),
        }
    }

    pub(crate) fn is_called_a_sum(&self) -> bool {
        self.asked_value().is_none() && (self.names().is_empty() || self.names().has_numbers)
    }
}
