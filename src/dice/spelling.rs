//! The one spelling in which a question is printed. Read again, it is the same question.

use std::fmt::{self, Display, Formatter};

use super::Comparison::{AtLeast, AtMost, Equal, Greater, Less};
use super::Goal;
use super::facts::NumberOf;
use super::{
    AskedValue, Comparison, Device, Event, Events, Expression, Function, Link, NumberTest, Pool,
    Series,
};
use crate::text::{NUMBER_WORDS, counted, joined};

/// How tightly an expression holds together, from the loosest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tightness {
    /// A game or a series holds whole events, and would run on into what follows.
    Sentence,
    Sum,
    Product,
    Power,
    Whole,
}

/// `at least two 6s`, or `doubles at least twice in 10 rolls`.
pub(crate) enum Counted<'a> {
    Dice(Comparison, i64, &'a NumberTest),
    Rolls(Comparison, i64, &'a Series),
}

pub(super) fn bracketed_if(is_needed: bool, text: impl Display) -> String {
    match is_needed {
        true => format!("({text})"),
        false => text.to_string(),
    }
}

/// What stands before a count.
pub(super) fn how_many(comparison: Comparison) -> &'static str {
    match comparison {
        Equal => "exactly",
        _ => comparison.in_words(),
    }
}

/// `at least once in 10 rolls`.
pub(super) fn how_often(comparison: Comparison, times: i64, series: &Series) -> String {
    let (how_many, length) = (how_many(comparison), series.length());
    match times {
        1 => format!("{how_many} once {length}"),
        _ => format!("{how_many} {times} times {length}"),
    }
}

impl Expression {
    /// If it is an event that people say with a count.
    pub fn as_counted(&self) -> Option<Counted<'_>> {
        let (value, &NumberTest::Compared(how @ (AtLeast | AtMost | Equal), number @ 0..)) =
            self.as_test()?
        else {
            return None;
        };
        match (value.as_fact(), value.as_series()) {
            (Some(NumberOf(faces)), _) => Some(Counted::Dice(how, number, faces)),
            (_, Some(series)) if series.rolls.is_some() => {
                Some(Counted::Rolls(how, number, series))
            }
            _ => None,
        }
    }

    fn tightness(&self) -> Tightness {
        match self {
            Self::Number(number) if number.units < 0 => Tightness::Sum,
            Self::Apply(Function::Add | Function::Negate, _) => Tightness::Sum,
            Self::Apply(Function::Multiply | Function::Divide | Function::Mod, _) => {
                Tightness::Product
            }
            Self::Apply(Function::Power, _) => Tightness::Power,
            Self::Apply(Function::Cases, _) | Self::Series(_) => Tightness::Sentence,
            _ => Tightness::Whole,
        }
    }

    /// As it is written within anything else.
    pub fn enclosed(&self) -> String {
        bracketed_if(self.tightness() == Tightness::Sentence, self)
    }

    /// As the dice before a colon are written.
    pub(super) fn without_spaces(&self) -> String {
        let has_words = |it: &&Pool| !matches!(it.device, Device::Die | Device::Trial);
        self.spelled(
            if self.is_staged() || self.pools_in_view().iter().any(has_words) {
                " "
            } else {
                ""
            },
        )
    }

    /// Each argument of some arithmetic as `say` has it, in any brackets that it needs.
    pub(super) fn operands(&self, say: impl Fn(&Self) -> String) -> Vec<String> {
        let own = self.tightness();
        let is_multiplication = |it: &Self| matches!(it, Self::Apply(Function::Multiply, _));
        let operand = |(index, argument): (usize, &Self)| {
            // As in `a * b / c`, which is worked out from the left.
            let leads = index == 0
                && own == Tightness::Product
                && !(is_multiplication(self) && is_multiplication(argument));
            let is_loose = match own {
                Tightness::Sentence | Tightness::Whole => {
                    argument.tightness() == Tightness::Sentence
                }
                _ => argument.tightness() < own || argument.tightness() == own && !leads,
            };
            bracketed_if(is_loose, say(argument))
        };
        self.arguments().iter().enumerate().map(operand).collect()
    }

    /// An addition, with `signs` for plus, for minus, and for a minus at the start.
    pub(super) fn addition(&self, signs: [&str; 3], say: impl Fn(&Self) -> String) -> String {
        let addend = |(index, addend): (usize, &Self)| {
            let is_taken_away = match addend {
                Self::Number(number) => number.units < 0,
                addend => matches!(addend, Self::Apply(Function::Negate, _)),
            };
            let (sign, size) = match (is_taken_away, index) {
                (false, 0) => ("", addend.clone()),
                (false, _) => (signs[0], addend.clone()),
                (true, 0) => (signs[2], addend.clone().negated()),
                (true, _) => (signs[1], addend.clone().negated()),
            };
            format!(
                "{sign}{}",
                bracketed_if(size.tightness() <= Tightness::Sum, say(&size))
            )
        };
        match self {
            Self::Apply(Function::Add, addends) => addends.iter().enumerate().map(addend).collect(),
            _ => addend((0, self)),
        }
    }

    fn spelled(&self, space: &str) -> String {
        let function = match self {
            Self::Apply(function, _) => function,
            Self::Number(number) => return number.to_string(),
            Self::Pool(pool) => return pool.to_string(),
            Self::RolledCount(count, pool) => {
                return format!("({}){}", count.without_spaces(), pool.without_count());
            }
            Self::Sum => return "sum".into(),
            Self::Fact(fact) => return fact.to_string(),
            Self::Idiom(idiom) => return idiom.to_string(),
            Self::Picked(choice) => return format!("picked {choice}"),
            Self::Series(series) => return series.to_string(),
            Self::Goal(goal) => return goal.to_string(),
        };

        let say = |argument: &Self| argument.spelled(space);
        let spaced = |sign: &str| format!("{space}{sign}{space}");
        let operands = || self.operands(say);
        match function {
            Function::Add | Function::Negate => {
                self.addition([&spaced("+"), &spaced("-"), "-"], say)
            }
            Function::Multiply => operands().join(&spaced("*")),
            Function::Divide => operands().join(&spaced("/")),
            Function::Mod => operands().join(" mod "),
            Function::Power => operands().join("^"),
            Function::Cases => format!("win {}", cases(&operands(), "else")),
            Function::Then(tests) => {
                let test = |it: &NumberTest| {
                    if it.has_names() {
                        it.to_string()
                    } else {
                        it.as_faces(false)
                    }
                };
                stages(operands(), tests.iter().map(test), ["then", "else"])
            }
            _ if function.is_event() => self.spelled_as_event(function),
            _ => {
                // A comma would go on with the list of faces in `number of 6s`.
                let counts_faces = |it: &Self| self.arguments().len() > 1 && it.ends_in_faces();
                let each = self.arguments().iter().zip(operands());
                let each = each.map(|(it, text)| bracketed_if(counts_faces(it), text));
                let name = format!("{function:?}").to_lowercase();
                format!("{name}({})", joined(each, &format!(",{space}")))
            }
        }
    }

    fn ends_in_faces(&self) -> bool {
        self.leaves().any(|it| it.as_fact::<NumberOf>().is_some())
    }

    fn spelled_as_event(&self, function: &Function) -> String {
        match self.as_counted() {
            Some(Counted::Dice(Equal, 0, NumberTest::Not(faces))) => {
                return format!("all {}", faces.as_faces(true));
            }
            Some(Counted::Dice(Equal, 0, faces)) => return format!("no {}", faces.as_faces(true)),
            Some(Counted::Dice(how, dice, faces)) => {
                let word = NUMBER_WORDS.get(dice as usize).filter(|_| dice < 20);
                let number = word.map_or(dice.to_string(), |it| it.to_string());
                return format!("{} {number} {}", how_many(how), faces.as_faces(dice != 1));
            }
            Some(Counted::Rolls(how, times, series)) => {
                return format!(
                    "{} {}",
                    series.event.as_part(),
                    how_often(how, times, series)
                );
            }
            None => {}
        }

        let arguments = self.arguments();
        let value = || arguments[0].enclosed();
        // Its list of faces could otherwise run on into the event that follows an `or`.
        let other = || bracketed_if(arguments[1].ends_in_faces(), arguments[1].enclosed());
        match function {
            Function::Test(test) if test.has_names() && arguments[0] == Self::Sum => {
                test.to_string()
            }
            Function::Test(NumberTest::Compared(sign, bound)) => {
                format!("{} {sign} {bound}", value())
            }
            Function::Test(NumberTest::Between(low, high)) => {
                format!("{low} <= {} <= {high}", value())
            }
            Function::Test(test @ NumberTest::Any(_)) => format!("{} = {test}", value()),
            Function::Test(test) => format!("{} is {test}", value()),
            Function::Compare(sign) => format!("{} {sign} {}", value(), other()),
            Function::MultipleOf => format!("{} is multiple of {}", value(), other()),
            Function::Not => format!("not {}", arguments[0].as_part()),
            // Without brackets, `3 of a kind and 2 of a kind` is asked about.
            Function::And if arguments.iter().all(|it| it.size_of_set().is_some()) => {
                joined(arguments.iter().map(|it| format!("({it})")), " and ")
            }
            Function::And => joined(arguments.iter().map(Self::as_part), " and "),
            _ => {
                let alternative = |(index, event): (usize, &Self)| {
                    let text = event.as_part();
                    let is_open = |next: &Self| {
                        text.starts_with("not ")
                            || text.starts_with("no ") && matches!(next, Self::Idiom(_))
                    };
                    bracketed_if(arguments.get(index + 1).is_some_and(is_open), &text)
                };
                joined(arguments.iter().enumerate().map(alternative), " or ")
            }
        }
    }

    pub(super) fn has_parts(&self) -> bool {
        matches!(self, Self::Apply(Function::And | Function::Or, _))
            || matches!(self.as_counted(), Some(Counted::Rolls(..)))
    }

    pub(super) fn as_part(&self) -> String {
        // In `sum = 2 or 1 twice`, the 1 would be read with the 2.
        let is_times = matches!(self, Self::Goal(goal) if matches!(**goal, Goal::Times { .. }));
        bracketed_if(self.has_parts() || is_times, self)
    }
}

/// From each prize and its event in turn, and then the last prize.
pub(super) fn cases(arguments: &[String], otherwise: &str) -> String {
    let case = |case: &[String]| match case {
        [prize, event] => format!("{prize} if {event}"),
        last => format!("{otherwise} {}", last.concat()),
    };
    joined(arguments.chunks(2).map(case), ", ")
}

/// From the first stage and each branch, the tests, and the words for "then" and "else".
pub(super) fn stages(
    mut stages: Vec<String>,
    mut tests: impl Iterator<Item = String>,
    [then, otherwise]: [&str; 2],
) -> String {
    let first = stages.remove(0);
    let each = stages
        .into_iter()
        .flat_map(|it| [Some(it), tests.next()])
        .flatten();
    format!("{first} {then} {}", cases(&Vec::from_iter(each), otherwise))
}

impl Display for Expression {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(" "))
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
        let event: &Event = &self.event;
        match (&self.rival, self.rolls) {
            (_, Some(_)) => {
                // Without brackets, these would count through all the rolls.
                let counts =
                    event.as_counted().is_some() || matches!(event, Event::Apply(Function::Not, _));
                write!(
                    f,
                    "{} {}",
                    bracketed_if(counts || event.has_parts(), event),
                    self.length()
                )
            }
            (Some(rival), None) => write!(f, "{} before {}", event.as_part(), rival.as_part()),
            (None, None) => write!(f, "rolls until {}", event.as_awaited()),
        }
    }
}

/// As it follows `is`.
impl Display for NumberTest {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Compared(Equal, number) => write!(f, "{number}"),
            Self::Compared(comparison, bound) => write!(f, "{comparison} {bound}"),
            Self::Between(low, high) => write!(f, "from {low} to {high}"),
            Self::MultipleOf(divisor) => write!(f, "multiple of {divisor}"),
            Self::FactorOf(multiple) => write!(f, "factor of {multiple}"),
            Self::Named(name) => name.fmt(f),
            Self::Not(test) => write!(f, "not {test}"),
            Self::Any(tests) => f.write_str(&bracketed_if(
                self.as_list().is_none(),
                joined(tests, " or "),
            )),
            kind => f.write_str(&format!("{kind:?}").to_lowercase()),
        }
    }
}

impl NumberTest {
    /// `6`, `5s or 6s`, `above 4`.
    pub fn as_faces(&self, is_plural: bool) -> String {
        let ending = if is_plural { "s" } else { "" };
        match (self, self.as_list()) {
            (_, Some(faces)) => joined(faces.iter().map(|it| format!("{it}{ending}")), " or "),
            (Self::Named(name), _) => name.counted(is_plural),
            (Self::Compared(Greater, bound), _) => format!("above {bound}"),
            (Self::Compared(Less, bound), _) => format!("below {bound}"),
            (Self::Compared(AtLeast, bound), _) => format!("{bound} or more"),
            (Self::Compared(AtMost, bound), _) => format!("{bound} or less"),
            (test, _) => test.to_string(),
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
