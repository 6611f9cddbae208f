//! The one spelling in which a question is printed. Read again, it is the same question.

use std::fmt::{self, Display, Formatter};

use super::{
    AskedValue, Event, Events, Fact, Idiom, Link, Mention, NumberTest, Operator, RollValue, Series,
};
use crate::dice::Comparison;
use crate::text::{NUMBER_WORDS, ORDINALS, counted, joined};

impl Operator {
    pub fn sign(self) -> &'static str {
        match self {
            Self::Plus => "+",
            Self::Minus => "-",
            Self::Times => "*",
        }
    }

    /// Whether a value needs brackets to its left, and to its right.
    pub(super) fn brackets(self, left: &RollValue, right: &RollValue) -> [bool; 2] {
        let is_times = self == Self::Times;
        let is_loose = |value: &RollValue, is_right: bool| match value {
            RollValue::Arithmetic(_, Self::Times, _) => is_right && is_times,
            RollValue::Arithmetic(..) => is_right || is_times,
            value => value.runs_on(),
        };
        [is_loose(left, false), is_loose(right, true)]
    }
}

pub(super) fn bracketed_if(is_needed: bool, text: impl Display) -> String {
    if is_needed {
        format!("({text})")
    } else {
        text.to_string()
    }
}

impl RollValue {
    /// A game or a series holds whole events, so within anything else it needs brackets.
    fn runs_on(&self) -> bool {
        matches!(self, Self::Win(..) | Self::Fact(Fact::Series(_)))
    }

    /// As it is written within anything else.
    pub fn enclosed(&self) -> String {
        bracketed_if(self.runs_on(), self)
    }
}

/// `once`, `3 times`.
pub(super) fn times(times: i64) -> String {
    match times {
        1 => "once".into(),
        _ => format!("{times} times"),
    }
}

impl Series {
    /// `in 10 rolls`.
    pub(super) fn length(&self) -> String {
        format!("in {}", counted(self.rolls.unwrap_or(0), "roll", "rolls")).replace(',', "")
    }
}

impl Display for Series {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match (&self.event, self.rolls) {
            (event, Some(_)) => write!(f, "{} {}", event.as_part(), self.length()),
            (
                Event::Is(RollValue::Fact(Fact::Sum), NumberTest::Compared(Comparison::Equal, sum)),
                None,
            ) => {
                write!(f, "rolls until {sum}")
            }
            (event, None) => write!(f, "rolls until {}", event.as_part()),
        }
    }
}

impl Event {
    pub(super) fn has_parts(&self) -> bool {
        matches!(self, Self::And(_) | Self::Or(_))
            || matches!(self.idiom(), Some(Idiom::Repeated(..)))
    }

    fn as_part(&self) -> String {
        bracketed_if(self.has_parts(), self)
    }
}

impl NumberTest {
    /// As it follows `is`.
    fn as_predicate(&self) -> String {
        match self {
            Self::Compared(Comparison::Equal, number) => number.to_string(),
            Self::Compared(comparison, bound) => format!("{comparison} {bound}"),
            Self::OneOf(numbers) => joined(numbers, " or "),
            Self::Between(low, high) => format!("from {low} to {high}"),
            Self::Even => "even".into(),
            Self::Odd => "odd".into(),
            Self::Prime => "prime".into(),
            Self::MultipleOf(divisor) => format!("multiple of {divisor}"),
            Self::Not(test) => format!("not {}", test.as_predicate()),
        }
    }

    /// `6`, `5s or 6s`, `above 4`.
    pub(super) fn as_faces(&self, is_plural: bool) -> String {
        let ending = if is_plural { "s" } else { "" };
        match self {
            Self::Compared(Comparison::Equal, face) => format!("{face}{ending}"),
            Self::OneOf(faces) => joined(faces.iter().map(|it| format!("{it}{ending}")), " or "),
            Self::Compared(Comparison::Greater, bound) => format!("above {bound}"),
            Self::Compared(Comparison::Less, bound) => format!("below {bound}"),
            Self::Compared(Comparison::AtLeast, bound) => format!("{bound} or more"),
            Self::Compared(Comparison::AtMost, bound) => format!("{bound} or less"),
            test => test.as_predicate(),
        }
    }
}

impl Display for Fact {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        use Comparison::{Greater, Less, NotEqual};

        match self {
            Self::Sum => write!(f, "sum"),
            Self::Die(place @ 1..=3) => write!(f, "{}", ORDINALS[*place as usize - 1]),
            Self::Die(place) => write!(f, "die {place}"),
            Self::Max => write!(f, "max"),
            Self::Min => write!(f, "min"),
            Self::Product => write!(f, "product"),
            Self::NumberOf(faces @ NumberTest::Compared(Greater | Less | NotEqual, _)) => {
                write!(f, "number {}", faces.as_faces(true))
            }
            Self::NumberOf(faces) => write!(f, "number of {}", faces.as_faces(true)),
            Self::MostAlike => write!(f, "most of a kind"),
            Self::AllSame => write!(f, "all same"),
            Self::Picked(choice) => write!(f, "picked {choice}"),
            Self::Series(series) => write!(f, "{series}"),
        }
    }
}

impl Display for RollValue {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fact(fact) => write!(f, "{fact}"),
            Self::Difference => write!(f, "difference"),
            Self::Constant(number) => write!(f, "{number}"),
            Self::Arithmetic(left, operator, right) => {
                let [around_left, around_right] = operator.brackets(left, right);
                let left = bracketed_if(around_left, left);
                let right = bracketed_if(around_right, right);
                write!(f, "{left} {} {right}", operator.sign())
            }
            Self::Abs(value) => write!(f, "abs({value})"),
            Self::Win(prizes, otherwise) => {
                write!(f, "win ")?;
                for prize in prizes {
                    write!(f, "{} if {}, ", prize.value.enclosed(), prize.event)?;
                }
                write!(f, "else {}", otherwise.enclosed())
            }
            Self::Whether(event) => write!(f, "{event}"),
        }
    }
}

impl Display for Idiom<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::OfAKind(dice) => write!(f, "{dice} of a kind"),
            Self::Picked(choice) => write!(f, "picked {choice}"),
            Self::Repeated(how_many, number, series) => {
                let (event, length) = (series.event.as_part(), series.length());
                write!(f, "{event} {how_many} {} {length}", times(number))
            }
            Self::AllDifferent => write!(f, "all different"),
            Self::All(faces) => write!(f, "all {}", faces.as_faces(true)),
            Self::No(faces) => write!(f, "no {}", faces.as_faces(true)),
            Self::Shown(how_many, dice, faces) => {
                let faces = faces.as_faces(dice != 1);
                match NUMBER_WORDS.get(dice as usize) {
                    Some(word) => write!(f, "{how_many} {word} {faces}"),
                    None => write!(f, "{how_many} {dice} {faces}"),
                }
            }
        }
    }
}

impl Display for Event {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(idiom) = self.idiom() {
            return write!(f, "{idiom}");
        }

        match self {
            Self::Is(value, test) => {
                let value = value.enclosed();
                match test {
                    NumberTest::Compared(sign, bound) => write!(f, "{value} {sign} {bound}"),
                    NumberTest::OneOf(_) => write!(f, "{value} = {}", test.as_predicate()),
                    NumberTest::Between(low, high) => write!(f, "{low} <= {value} <= {high}"),
                    _ => write!(f, "{value} is {}", test.as_predicate()),
                }
            }
            Self::Compares(left, comparison, right) => {
                // Its list of faces could otherwise run on into the event that follows an `or`.
                let counts_faces = |it: &Mention| matches!(it.fact, Fact::NumberOf(_));
                let right = if right.mentions().iter().any(counts_faces) {
                    format!("({right})")
                } else {
                    right.enclosed()
                };
                write!(f, "{} {comparison} {right}", left.enclosed())
            }
            Self::Doubles => write!(f, "doubles"),
            Self::AllSame => write!(f, "all same"),
            Self::Not(event) => write!(f, "not {}", event.as_part()),
            Self::And(events) => write!(f, "{}", joined(events.iter().map(Self::as_part), " and ")),
            Self::Or(events) => write!(f, "{}", joined(events.iter().map(Self::as_part), " or ")),
        }
    }
}

impl Display for AskedValue {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.condition {
            Some(condition) => write!(f, "{} given {condition}", self.value),
            None => write!(f, "{}", self.value),
        }
    }
}

impl Display for Events {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match (self.link, &self.b) {
            (Link::Given | Link::Versus, Some(b)) => {
                write!(f, "{} {} {b}", self.a, self.link.word())
            }
            _ => write!(f, "{}", self.asked()),
        }
    }
}
