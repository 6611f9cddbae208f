//! A question read back in words, so that a misreading shows.

use super::Comparison::{AtLeast, Equal};
use super::facts::OneDie;
use super::spelling::{Counted, bracketed_if, cases, how_many, how_often};
use super::{
    AskedValue, Comparison, Device, Dice, Events, Expression, Function, Idiom, Link, NumberTest,
    Series,
};
use crate::text::{joined, listed, spelled};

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
    pub(super) fn in_words(&self) -> String {
        let each = |tests: &[Self]| Vec::from_iter(tests.iter().map(Self::in_words));
        match self {
            Self::Compared(Equal, number) => number.to_string(),
            Self::Compared(comparison, bound) => format!("{} {bound}", comparison.in_words()),
            Self::Named(name) => name.in_words(),
            Self::Any(tests) => listed(&each(tests), "or"),
            Self::MultipleOf(_) | Self::FactorOf(_) | Self::Square => format!("a {self}"),
            Self::Not(test) => match &**test {
                Self::Any(tests) => format!("neither {}", each(tests).join(" nor ")),
                Self::Compared(Comparison::NotEqual, number) => number.to_string(),
                test => format!("not {}", test.in_words()),
            },
            _ => self.to_string(),
        }
    }

    /// What stands before "rolls".
    fn amount_in_words(&self) -> String {
        match self {
            Self::Compared(Equal, number) => format!("exactly {number}"),
            Self::Even | Self::Odd | Self::Prime | Self::Composite | Self::Square => {
                format!("{} of", self.face_in_words())
            }
            _ => self.face_in_words(),
        }
    }

    /// What follows "shows".
    pub fn face_in_words(&self) -> String {
        match self {
            Self::Even | Self::Odd => format!("an {self} number"),
            Self::Prime | Self::Composite | Self::Square => format!("a {self} number"),
            Self::Between(..) => format!("a number {self}"),
            Self::Compared(Comparison::NotEqual, face) => format!("anything but {face}"),
            Self::Not(test) => format!("anything but {}", test.face_in_words()),
            Self::Any(tests) => {
                listed(&Vec::from_iter(tests.iter().map(Self::face_in_words)), "or")
            }
            _ => self.in_words(),
        }
    }
}

impl Function {
    /// For one that makes a number, from the words for its arguments.
    pub(super) fn in_words(&self, arguments: &[String]) -> String {
        let (list, quotient) = (listed(arguments, "and"), arguments.join(" divided by "));
        match self {
            Self::Multiply => arguments.join(" times "),
            Self::Power => arguments.join(" to the power of "),
            Self::Floor => format!("{quotient}, rounded down"),
            Self::Ceil => format!("{quotient}, rounded up"),
            Self::Mod => format!("the remainder of {quotient}"),
            Self::Max => format!("the highest of {list}"),
            Self::Min => format!("the lowest of {list}"),
            Self::Abs => format!("the size of {list}"),
            Self::Cases => format!("the winnings of {}", cases(arguments, "and otherwise")),
            _ => quotient,
        }
    }
}

impl Counted<'_> {
    fn in_words(&self, dice: &Dice) -> String {
        match *self {
            Self::Dice(Equal, 0, NumberTest::Not(faces)) => {
                dice.reworded_for(faces, "every die shows ") + &faces.face_in_words()
            }
            Self::Dice(Equal, 0, faces) => {
                dice.reworded_for(faces, "no die shows ") + &faces.face_in_words()
            }
            Self::Dice(how, count, faces) => {
                let dice_show =
                    dice.reworded_for(faces, if count == 1 { "die shows" } else { "dice show" });
                let (how_many, count) = (how_many(how), spelled(count as u64));
                format!("{how_many} {count} {dice_show} {}", faces.face_in_words())
            }
            Self::Rolls(how, times, series) => {
                let event = bracketed_if(series.event.has_parts(), series.event.in_words(dice));
                format!("{event} {}", how_often(how, times, series))
            }
        }
    }
}

impl Expression {
    /// A value as the subject of a sentence, or an event as a whole one.
    pub fn in_words(&self, dice: &Dice) -> String {
        let say = |argument: &Self| argument.in_words(dice);
        match self {
            Self::Sum if dice.count() == 1 && dice.device() == Device::Die => "the roll".into(),
            Self::Sum if dice.count() == 1 => dice.reworded("the die"),
            Self::Sum if !dice.adds_its_dice() => "the result".into(),
            Self::Sum => "the sum".into(),
            Self::Fact(fact) => fact.in_words(dice),
            Self::Idiom(idiom) => idiom.in_words(dice),
            Self::Picked(choice) => format!("the {} was picked", choice.in_short()),
            Self::Goal(goal) => goal.in_words(dice),
            Self::Series(series) => match (series.rolls, &series.rival) {
                (Some(_), _) => format!("how often {} {}", say(&series.event), series.length()),
                (_, Some(rival)) => format!("{} before {}", say(&series.event), say(rival)),
                _ => format!(
                    "the number of {} until {}",
                    dice.goes()[1],
                    say(&series.event)
                ),
            },
            Self::Apply(function, _) if function.is_event() => self.event_in_words(function, dice),
            Self::Apply(Function::Add | Function::Negate, _) => {
                self.addition([" plus ", " minus ", "minus "], say)
            }
            Self::Apply(Function::Abs, only) => {
                Function::Abs.in_words(&[format!("({})", say(&only[0]))])
            }
            Self::Apply(function @ (Function::Floor | Function::Ceil), only) => {
                format!("({})", function.in_words(&[say(&only[0])]))
            }
            Self::Apply(function, _) => function.in_words(&self.operands(say)),
            Self::Number(_) | Self::Pool(_) | Self::RolledCount(..) => self.to_string(),
        }
    }

    fn event_in_words(&self, function: &Function, dice: &Dice) -> String {
        if let Some(counted) = self.as_counted() {
            return counted.in_words(dice);
        }
        let first = &self.arguments()[0];
        let say = |it: &Self| bracketed_if(it.has_parts(), it.in_words(dice));
        let between = |link: &str| joined(self.arguments().iter().map(say), link);
        match (function, first.as_series()) {
            (
                Function::Test(test),
                Some(Series {
                    event,
                    rolls: None,
                    rival: None,
                    ..
                }),
            ) => {
                let is_one = matches!(test, NumberTest::Compared(_, 1));
                let rolls = dice.goes()[usize::from(!is_one)];
                let event = event.in_words(dice);
                format!("it takes {} {rolls} until {event}", test.amount_in_words())
            }
            (Function::Test(test), _)
                if test.has_names() && *first == Self::Sum && dice.count() > 1 =>
            {
                let [place, _] = dice.places_showing(test).unwrap_or_default();
                Self::fact(OneDie(place))
                    .passes(test.clone())
                    .in_words(dice)
            }
            (Function::Test(test), _) => format!("{} is {}", say(first), test.in_words()),
            (Function::Compare(comparison), _) => {
                between(&format!(" is {} ", comparison.in_words()))
            }
            (Function::MultipleOf, _) => between(" is a multiple of "),
            (Function::Not, _) => first.opposite_in_words(dice),
            (Function::And, _) => between(" and "),
            _ => between(" or "),
        }
    }

    pub fn opposite_in_words(&self, dice: &Dice) -> String {
        let opposite = match self.as_counted() {
            Some(Counted::Dice(Equal, 0, faces)) => Some(Counted::Dice(AtLeast, 1, faces)),
            Some(Counted::Dice(AtLeast, 1, faces)) => Some(Counted::Dice(Equal, 0, faces)),
            Some(Counted::Rolls(AtLeast, 1, series)) => Some(Counted::Rolls(Equal, 0, series)),
            _ => None,
        };
        if let Some(opposite) = opposite {
            return opposite.in_words(dice);
        }
        match self {
            Self::Idiom(Idiom::AllDifferent) => Idiom::OfAKind(2).in_words(dice),
            Self::Idiom(Idiom::OfAKind(2)) => Idiom::AllDifferent.in_words(dice),
            Self::Idiom(Idiom::Doubles) => dice.reworded("the two dice differ"),
            Self::Picked(choice) => format!("the {} was not picked", choice.in_short()),
            Self::Apply(Function::Test(test), value) if self.as_counted().is_none() => value[0]
                .clone()
                .passes(test.clone().negated())
                .in_words(dice),
            Self::Apply(Function::Not, event) => event[0].in_words(dice),
            Self::Apply(Function::Or, events) => {
                let each = events.iter().map(|it| format!("({})", it.in_words(dice)));
                format!("neither {}", joined(each, " nor "))
            }
            _ => format!("it is not true that ({})", self.in_words(dice)),
        }
    }
}

impl AskedValue {
    pub fn in_words(&self, dice: &Dice) -> String {
        let mut value = self.value.in_words(dice);
        if self.value.is_event() {
            value = format!("whether {value} (1 is yes, 0 is no)");
        }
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
            |(letter, event): (char, &Expression)| format!("{letter}: {}.", event.in_words(dice));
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
