//! A question read back in words, so that a misreading shows.

use super::spelling::{bracketed_if, times};
use super::{AskedValue, Event, Events, Fact, Idiom, Link, NumberTest, Operator, RollValue};
use crate::dice::{Comparison, Dice};
use crate::text::{ORDINALS, joined, listed, spelled};

impl Comparison {
    /// What stands between "is" and the other side.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Equal => "equal to",
            Self::NotEqual => "not",
            Self::Less => "less than",
            Self::AtMost => "at most",
            Self::Greater => "more than",
            Self::AtLeast => "at least",
        }
    }
}

impl NumberTest {
    /// What follows "is".
    fn in_words(&self) -> String {
        match self {
            Self::Compared(Comparison::Equal, number) => number.to_string(),
            Self::Compared(comparison, bound) => format!("{} {bound}", comparison.in_words()),
            Self::OneOf(numbers) => listed(numbers, "or"),
            Self::Between(low, high) => format!("from {low} to {high}"),
            Self::Even => "even".into(),
            Self::Odd => "odd".into(),
            Self::Prime => "prime".into(),
            Self::MultipleOf(divisor) => format!("a multiple of {divisor}"),
            Self::Not(test) => match &**test {
                Self::OneOf(numbers) => format!("neither {}", joined(numbers, " nor ")),
                Self::Compared(Comparison::NotEqual, number) => number.to_string(),
                test => format!("not {}", test.in_words()),
            },
        }
    }

    /// What stands before "rolls".
    fn amount_in_words(&self) -> String {
        match self {
            Self::Compared(Comparison::Equal, number) => format!("exactly {number}"),
            Self::Even | Self::Odd | Self::Prime => format!("{} of", self.face_in_words()),
            _ => self.face_in_words(),
        }
    }

    /// What follows "shows".
    pub fn face_in_words(&self) -> String {
        match self {
            Self::Even | Self::Odd => format!("an {} number", self.in_words()),
            Self::Prime => "a prime number".into(),
            Self::Between(..) => format!("a number {}", self.in_words()),
            Self::Compared(Comparison::NotEqual, face) => format!("anything but {face}"),
            Self::Not(test) => format!("anything but {}", test.face_in_words()),
            _ => self.in_words(),
        }
    }
}

/// `the first die`, and among unlike dice `the first die (the d6)`.
fn die_in_words(place: u64, dice: &Dice) -> String {
    let index = place as usize - 1;
    let name = match ORDINALS.get(index) {
        Some(ordinal) => format!("the {ordinal} die"),
        None => format!("die {place}"),
    };

    let Some(own) = dice.each_die().nth(index) else {
        return name;
    };
    if dice.pools().iter().all(|(_, pool)| pool.faces == own.faces) {
        return name;
    }
    format!("{name} (the d{})", own.faces)
}

impl RollValue {
    pub fn in_words(&self, dice: &Dice) -> String {
        match self {
            Self::Fact(Fact::Sum) if dice.count() == 1 => "the roll".into(),
            Self::Fact(Fact::Sum) if !dice.adds_its_dice() => "the result".into(),
            Self::Fact(Fact::Series(series)) => {
                let event = series.event.in_words(&dice.without_value());
                match series.rolls {
                    Some(_) => format!("how often {event} {}", series.length()),
                    None => format!("the number of rolls until {event}"),
                }
            }
            Self::Fact(Fact::Die(place)) => die_in_words(*place, dice),
            Self::Fact(Fact::Max) => "the highest face".into(),
            Self::Fact(Fact::Min) => "the lowest face".into(),
            Self::Fact(Fact::NumberOf(faces)) => {
                format!("the number of dice that show {}", faces.face_in_words())
            }
            Self::Fact(_) | Self::Difference => format!("the {self}"),
            Self::Constant(number) => number.to_string(),
            Self::Arithmetic(left, operator, right) => {
                let word = match operator {
                    Operator::Plus => "plus",
                    Operator::Minus => "minus",
                    Operator::Times => "times",
                };
                let [around_left, around_right] = operator.brackets(left, right);
                let left = bracketed_if(around_left, left.in_words(dice));
                let right = bracketed_if(around_right, right.in_words(dice));
                format!("{left} {word} {right}")
            }
            Self::Abs(value) => format!("the size of ({})", value.in_words(dice)),
            Self::Win(prizes, otherwise) => {
                let mut words = "the winnings of".to_owned();
                for prize in prizes {
                    let value = prize.value.in_words(dice);
                    words += &format!(" {value} if {},", prize.event.in_words(dice));
                }
                format!("{words} and otherwise {}", otherwise.in_words(dice))
            }
            Self::Whether(event) => format!("whether {} (1 is yes, 0 is no)", event.in_words(dice)),
        }
    }
}

impl Idiom<'_> {
    fn in_words(&self, dice: &Dice) -> String {
        let dice_show = |dice: i64| match dice {
            1 => "one die shows".to_owned(),
            _ => format!("{} dice show", spelled(dice as u64)),
        };
        match *self {
            Self::OfAKind(dice) => format!("at least {} the same face", dice_show(dice)),
            Self::Picked(choice) => format!("the {} was picked", choice.in_short()),
            Self::Repeated(how_many, number, series) => {
                let event = series.event.in_words(&dice.without_value());
                let event = bracketed_if(series.event.has_parts(), event);
                format!("{event} {how_many} {} {}", times(number), series.length())
            }
            Self::AllDifferent => "no two dice show the same face".into(),
            Self::All(faces) => format!("every die shows {}", faces.face_in_words()),
            Self::No(faces) => format!("no die shows {}", faces.face_in_words()),
            Self::Shown(how_many, dice, faces) => {
                format!("{how_many} {} {}", dice_show(dice), faces.face_in_words())
            }
        }
    }
}

impl Event {
    pub fn in_words(&self, dice: &Dice) -> String {
        if let Some(idiom) = self.idiom() {
            return idiom.in_words(dice);
        }

        let as_part = |event: &Self| bracketed_if(event.has_parts(), event.in_words(dice));
        match self {
            Self::Is(RollValue::Fact(Fact::Series(series)), test) if series.rolls.is_none() => {
                let event = series.event.in_words(&dice.without_value());
                let is_one = matches!(test, NumberTest::Compared(_, 1));
                let rolls = if is_one { "roll" } else { "rolls" };
                format!("it takes {} {rolls} until {event}", test.amount_in_words())
            }
            Self::Is(value, test) => format!("{} is {}", value.in_words(dice), test.in_words()),
            Self::Compares(left, comparison, right) => {
                let (left, right) = (left.in_words(dice), right.in_words(dice));
                format!("{left} is {} {right}", comparison.in_words())
            }
            Self::Doubles => "both dice show the same face".into(),
            Self::AllSame => "all dice show the same face".into(),
            Self::Not(event) => event.opposite_in_words(dice),
            Self::And(events) => joined(events.iter().map(as_part), " and "),
            Self::Or(events) => joined(events.iter().map(as_part), " or "),
        }
    }

    pub fn opposite_in_words(&self, dice: &Dice) -> String {
        let opposite = match (self, self.idiom()) {
            (_, Some(Idiom::AllDifferent)) => Idiom::OfAKind(2),
            (_, Some(Idiom::OfAKind(2))) => Idiom::AllDifferent,
            (_, Some(Idiom::No(faces))) => Idiom::Shown("at least", 1, faces),
            (_, Some(Idiom::Shown("at least", 1, faces))) => Idiom::No(faces),
            (_, Some(Idiom::Repeated("at least", 1, series))) => {
                Idiom::Repeated("exactly", 0, series)
            }

            (_, Some(Idiom::Picked(choice))) => {
                return format!("the {} was not picked", choice.in_short());
            }
            (Self::Is(value, test), None) => {
                return Self::Is(value.clone(), test.clone().negated()).in_words(dice);
            }
            (Self::Doubles, _) => return "the two dice differ".into(),
            (Self::Not(event), _) => return event.in_words(dice),
            (Self::Or(events), _) => {
                let each = events.iter().map(|it| format!("({})", it.in_words(dice)));
                return format!("neither {}", joined(each, " nor "));
            }
            _ => return format!("it is not true that ({})", self.in_words(dice)),
        };
        opposite.in_words(dice)
    }
}

impl AskedValue {
    pub fn in_words(&self, dice: &Dice) -> String {
        let value = self.value.in_words(dice);
        match &self.condition {
            Some(condition) => format!("{value}, given that {}", condition.in_words(dice)),
            None => value,
        }
    }
}

impl Events {
    /// `A: the sum is 7.`, and the same for any B.
    pub fn each_in_words(&self, dice: &Dice) -> Vec<String> {
        let named =
            |(letter, event): (char, &Event)| format!("{letter}: {}.", event.in_words(dice));
        ['A', 'B'].into_iter().zip(self.each()).map(named).collect()
    }

    /// What stands in `P(...)`. For `vs` that is both events.
    pub fn claim(&self) -> String {
        match self.link {
            Link::Versus => self.asked().to_string(),
            _ => self.to_string(),
        }
    }

    /// What follows "the chance that".
    pub fn in_words(&self, dice: &Dice) -> String {
        let asked = self.asked().in_words(dice);
        match (self.link, &self.b) {
            (Link::Given, Some(b)) => format!("{asked}, given that {}", b.in_words(dice)),
            _ => asked,
        }
    }
}
