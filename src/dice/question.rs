//! A question about a roll of some dice.

use std::fmt;
use std::sync::Arc;

use super::facts::OneDie;
use super::{Comparison, Dice, Events, Expression, Function, SumRange};

/// A question with a yes or no for each roll: `3d6 >= 15`, `9d4 > 6d6`, `4d6: at least one 6` or
/// `2d6: sum > 7 given first = 4`.
///
/// ```
/// let question: dicesum::Question = "6 <= 2d6 <= 8".parse()?;
/// assert_eq!(question.probability()?.to_string(), "4/9");
///
/// let question: dicesum::Question = "2d6: sum >= 10 given at least one 6".parse()?;
/// assert_eq!(question.probability()?.to_string(), "5/11");
/// # Ok::<(), dicesum::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub(crate) dice: Dice,
    pub(crate) target: Target,
    /// The whole question, with its sides in the order typed.
    pub(super) spelling: String,
}

/// All that was typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    Dice(Dice),
    Question(Question),
}

/// What makes the answer yes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// The sum is one of these.
    Sums(SumRange),
    /// The sum compares so with that of other dice.
    Rival(Comparison, Dice),
    /// The roll is in some events. The dice then have no value of their own, unless the events are
    /// about a series of rolls.
    Events(Arc<Events>),
}

impl Question {
    /// `3d6: max > 4` as a range of the table of `3d6: max`, if its words ask no more than that.
    pub(crate) fn as_range(&self) -> Option<Self> {
        let Target::Events(events) = &self.target else {
            return None;
        };
        let (value, range) = events.as_range(&self.dice)?;
        Some(Self {
            dice: self.dice.asking(value.clone().into()).ok()?,
            target: Target::Sums(range),
            spelling: self.spelling.clone(),
        })
    }

    /// The same as events of one roll. Two sets of dice have none, unless each is one plain die.
    pub(crate) fn as_events(&self) -> Option<(Dice, Events)> {
        let events = match &self.target {
            Target::Events(events) => (**events).clone(),
            Target::Sums(range) => {
                let mut events = self.dice.events_of(*range);
                // A range has forgotten whether it was typed as `> 8` or as `>= 9`.
                if self.spelling.split(' ').any(|it| it == ">" || it == "<") {
                    events.a = events.a.with_strict_bound();
                }
                events
            }
            Target::Rival(comparison, rival) => {
                let is_one_die = |it: &Dice| it.count() == 1 && it.is_addition();
                (is_one_die(&self.dice) && is_one_die(rival)).then_some(())?;
                let both = self
                    .dice
                    .notation
                    .typed
                    .clone()
                    .plus(rival.notation.typed.clone());
                let each = [0, 1].map(|place| Expression::fact(OneDie(place)));
                let event = Expression::apply(Function::Compare(*comparison), each);
                return Some((Dice::new(both).ok()?, Events::alone(event)));
            }
        };
        Some((self.dice.asked_about(&events), events))
    }

    pub(crate) fn about(dice: &Dice, events: Events) -> Self {
        Self {
            spelling: format!("{}: {events}", dice.without_value()),
            dice: dice.asked_about(&events),
            target: Target::Events(Arc::new(events)),
        }
    }
}

impl Dice {
    /// With the series of the events as their value, or else with none.
    pub(crate) fn asked_about(&self, events: &Events) -> Self {
        let of_series = events
            .series()
            .and_then(|it| self.asking(it.clone().value().into()).ok());
        of_series.unwrap_or_else(|| self.without_value())
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelling)
    }
}

impl Entry {
    pub fn dice(&self) -> &Dice {
        match self {
            Self::Dice(dice) | Self::Question(Question { dice, .. }) => dice,
        }
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dice(dice) => dice.fmt(f),
            Self::Question(question) => question.fmt(f),
        }
    }
}
