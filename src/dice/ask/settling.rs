//! How far from zero a fact must be for a question to give one answer from there on.
//!
//! That is how much of an endless fact has to be counted. A test of the bare fact has its own marks,
//! so these bounds are only for arithmetic on it. `None` means that there may be no such place.

use super::{AskedValue, Event, Events, Grain, RollValue};
use crate::dice::Formula;

fn furthest(bounds: impl IntoIterator<Item = Option<f64>>) -> Option<f64> {
    bounds
        .into_iter()
        .try_fold(0.0, |furthest, bound| Some(bound?.max(furthest)))
}

impl RollValue {
    pub fn settles_beyond(&self) -> Option<f64> {
        match self {
            Self::Fact(_) | Self::Difference => None,
            Self::Constant(_) => Some(0.0),
            Self::Arithmetic(left, _, right) => {
                furthest([left.settles_beyond(), right.settles_beyond()])
            }
            Self::Abs(value) => value.settles_beyond(),
            Self::Win(prizes, otherwise) => {
                let of_prizes = prizes
                    .iter()
                    .flat_map(|it| [it.value.settles_beyond(), it.event.settles_beyond()]);
                furthest(of_prizes.chain([otherwise.settles_beyond()]))
            }
            Self::Whether(event) => event.settles_beyond(),
        }
    }

    /// Whether it only adds numbers to one mention of a fact, multiplies that, or takes its size.
    pub fn is_arithmetic(&self) -> bool {
        self.mentions().len() == 1 && self.as_formula(&Formula::constant(0)).is_some()
    }
}

impl Event {
    pub fn settles_beyond(&self) -> Option<f64> {
        match self {
            Self::Is(RollValue::Fact(_), _) | Self::Doubles | Self::AllSame => Some(0.0),
            // Such a value is constant, or no nearer to zero than its fact less its own numbers.
            Self::Is(value, test) if value.is_arithmetic() => {
                let grain = Grain::of(test);
                let marks = grain.marks().iter().map(|mark| mark.abs() as f64);
                let bound = marks.fold(0.0, f64::max) + value.reach(&|_| 0.0) + 1.0;
                (grain.period() == Some(1)).then_some(bound)
            }
            Self::Is(value, _) => value.settles_beyond(),
            Self::Compares(left, _, right) => {
                furthest([left.settles_beyond(), right.settles_beyond()])
            }
            Self::Not(event) => event.settles_beyond(),
            Self::And(events) | Self::Or(events) => {
                furthest(events.iter().map(Self::settles_beyond))
            }
        }
    }
}

impl AskedValue {
    pub(super) fn settles(&self) -> bool {
        let mut condition = self.condition.iter();
        self.value.settles_beyond().is_some() && condition.all(|it| it.settles_beyond().is_some())
    }

    pub fn is_arithmetic(&self) -> bool {
        self.condition.is_none() && self.value.is_arithmetic()
    }
}

impl Events {
    pub(super) fn settle(&self) -> bool {
        self.each().all(|event| event.settles_beyond().is_some())
    }
}
