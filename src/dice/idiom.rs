//! Phrases that stand for something built from facts: `doubles`, `full house`, `range`.

use std::fmt;

use num_integer::Integer;

use super::Comparison::{AtLeast, AtMost, Equal};
use super::facts::{
    Extreme, InARow, LongestRun, MOST_FACES_IN_A_ROW, MostAlike, NumberOf, OneDie, Repeated,
    Rising, RunningTotal, Straight, Total,
};
use super::names::{CARDS_IN_A_PACK, KING};
use super::{CardFeature, Dice, Die, Expression, Function, MAX_SUM, NumberTest, Pool, too_large};
use crate::error::{Error, Result};
use crate::text::{counted, joined, listed, spelled};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Idiom {
    Range,
    Difference,
    Average,

    // These are events.
    Doubles,
    AllSame,
    AllDifferent,
    /// At least so many dice show one face.
    OfAKind(i64),
    /// So many faces come up so many times each, and every other die is different.
    Sets {
        faces: i64,
        times: i64,
    },
    AtLeastPairs(i64),
    FullHouse,
    /// Of so many dice, or else of all.
    Straight(Option<i64>),
    EveryFace,
    InOrder(Vec<NumberTest>),
    Increasing,
    Decreasing,
    /// No two neighbours are alike.
    Alternating,
    /// Anywhere among the dice.
    InARow(Vec<NumberTest>),
    /// After some die.
    RunningTotal(NumberTest),
    /// Of cards.
    AllShare(CardFeature),
    NoneShare(CardFeature),
}

impl Idiom {
    pub fn is_event(&self) -> bool {
        !matches!(self, Self::Range | Self::Difference | Self::Average)
    }

    /// The same in facts. It refuses dice of which it cannot be said.
    pub(super) fn meaning(&self, dice: &Dice) -> Result<Expression> {
        self.check_count(dice)?;
        let die = |place| Expression::fact(OneDie(place));
        let most_alike = || Expression::fact(MostAlike);
        let repeated = |times| Expression::fact(Repeated { times });
        let number_of = |faces| Expression::fact(NumberOf(faces));
        let all = |events: Vec<Expression>| Expression::joined(Function::And, events);

        Ok(match *self {
            Self::Range => {
                Expression::fact(Extreme::Highest).minus(Expression::fact(Extreme::Lowest))
            }
            Self::Difference => Expression::apply(Function::Abs, [die(0).minus(die(1))]),
            Self::Average => average(dice)?,
            Self::Doubles if dice.names().is_empty() => die(0).minus(die(1)).is(Equal, 0),
            Self::AllSame | Self::Doubles => repeated(1).is(AtMost, 1),
            Self::AllDifferent => most_alike().is(AtMost, 1),
            Self::OfAKind(dice) => most_alike().is(AtLeast, dice),
            Self::Sets { faces, times } => all(vec![
                most_alike().is(Equal, times),
                repeated(times).is(Equal, faces),
                repeated(2).is(Equal, faces),
            ]),
            Self::AtLeastPairs(pairs) => repeated(2).is(AtLeast, pairs),
            Self::FullHouse => all(vec![most_alike().is(Equal, 3), repeated(1).is(Equal, 2)]),
            Self::Straight(length) => {
                let length = length.map_or_else(|| number_of_dice(dice), Expression::whole);
                let longest = Expression::fact(Straight { pack: None });
                longest.minus(length).is(AtLeast, 0)
            }
            Self::EveryFace => repeated(1).is(AtLeast, dice.different_faces()),
            Self::InOrder(ref faces) => {
                let each = (0..).zip(faces);
                all(each
                    .map(|(at, face)| die(at).passes(face.clone()))
                    .collect())
            }
            Self::Increasing => Expression::fact(Rising { sign: 1 }).is(Equal, 1),
            Self::Decreasing => Expression::fact(Rising { sign: -1 }).is(Equal, 1),
            Self::Alternating => Expression::fact(LongestRun::of(None)).is(AtMost, 1),
            Self::InARow(ref faces) => Expression::fact(dice.in_a_row(faces)?).is(Equal, 1),
            Self::RunningTotal(_) if !dice.is_addition() && dice.names().is_empty() => {
                let cause = "a running total only adds up the faces, and these dice do more";
                return Err(Error::refused(
                    cause,
                    "list the faces as they count, as in 3d{-1,1}",
                ));
            }
            Self::RunningTotal(ref test) => {
                Expression::fact(RunningTotal::new(test, dice.thrown().faces)).is(Equal, 1)
            }
            Self::AllShare(shared) => {
                let each = shared
                    .names()
                    .map(|it| number_of(NumberTest::Named(it).negated()));
                Expression::joined(Function::Or, each.map(|it| it.is(Equal, 0)))
            }
            Self::NoneShare(shared) => {
                let each = shared.names().map(|it| number_of(NumberTest::Named(it)));
                all(each.map(|it| it.is(AtMost, 1)).collect())
            }
        })
    }

    fn check_count(&self, dice: &Dice) -> Result<()> {
        let (needed, others): (usize, &[&str]) = match self {
            Self::Difference => (2, &["range"]),
            Self::Doubles => (2, &["all same", "2 of a kind"]),
            Self::FullHouse => (5, &[]),
            Self::InOrder(faces) => (faces.len(), &[]),
            Self::AllShare(_) | Self::NoneShare(_) => return dice.check_are_of_one_kind(self),
            Self::Average => return dice.check_has_dice(1).and(dice.check_none_explodes(self)),
            _ => return Ok(()),
        };
        let rolled = dice.thrown().dice;
        if rolled.len() == 1.0 && rolled.low == needed as f64 {
            return Ok(());
        }

        let rolled = match rolled.len() {
            1.0 => format!("{} rolled", counted(dice.count(), "die is", "dice are")),
            _ => "their number varies".into(),
        };
        let needed = spelled(needed as u64);
        let cure = match others {
            [] => format!("use {needed} dice"),
            _ => format!("write {}", listed(others, "or")),
        };
        let cause =
            format!("\"{self}\" ") + &dice.reworded(&format!("needs {needed} dice, but {rolled}"));
        let error = Error::refused(cause, dice.reworded(&cure));
        Err(match self {
            Self::InOrder(faces) if (faces.len() as u64) < dice.count() => {
                error.with_replacements([Self::InARow(faces.clone())])
            }
            _ => error.with_replacements(others),
        })
    }

    pub(super) fn in_words(&self, dice: &Dice) -> String {
        let number = |number: i64| spelled(number as u64);
        dice.reworded(&match *self {
            Self::Range => "the range (the highest face minus the lowest)".into(),
            Self::Difference => "the difference".into(),
            Self::Average => "the average of the faces".into(),
            Self::Doubles => "both dice show the same face".into(),
            Self::AllSame => "all dice show the same face".into(),
            Self::AllDifferent => "no two dice show the same face".into(),
            Self::OfAKind(1) => "at least one die shows a face".into(),
            Self::OfAKind(dice) => format!("at least {} dice show the same face", number(dice)),
            Self::Sets { faces: 1, times } => format!(
                "exactly {} dice show the same face, and any others are all different",
                number(times)
            ),
            Self::Sets { faces, times } => format!(
                "{} faces come up {} times each, and any other dice are all different",
                number(faces),
                number(times)
            ),
            Self::AtLeastPairs(pairs) => {
                format!("at least {} faces come up twice or more", number(pairs))
            }
            Self::FullHouse => "three dice show one face and two show another".into(),
            Self::Straight(None) => "the faces are consecutive numbers, in any order".into(),
            Self::Straight(Some(dice)) => {
                format!("at least {} dice show consecutive numbers", number(dice))
            }
            Self::EveryFace => "every face comes up at least once".into(),
            Self::Increasing => "each face is higher than the one before".into(),
            Self::Decreasing => "each face is lower than the one before".into(),
            Self::Alternating => "no die shows the same face as the one before".into(),
            Self::RunningTotal(ref test) => {
                format!("the running total is ever {}", test.in_words())
            }
            Self::InARow(ref faces) => {
                let each = faces.iter().map(NumberTest::face_in_words);
                return format!("somewhere there is {}", joined(each, ", then "));
            }
            Self::AllShare(shared) => format!("all dice have the same {}", shared.noun()),
            Self::NoneShare(shared) => format!("no two dice have the same {}", shared.noun()),
            Self::InOrder(ref faces) => {
                let each = faces.iter().map(NumberTest::face_in_words);
                return dice.reworded("the dice show ") + &joined(each, ", then ");
            }
        })
    }
}

impl Expression {
    /// If it asks for one set of like dice.
    pub(super) fn size_of_set(&self) -> Option<i64> {
        match self {
            Self::Idiom(Idiom::OfAKind(times) | Idiom::Sets { times, faces: 1 }) => Some(*times),
            _ => None,
        }
    }
}

impl Dice {
    /// Cards go by rank.
    pub(super) fn different_faces(&self) -> i64 {
        let pools = self.formula().pools_in_view().into_iter();
        let each = pools.filter(|pool| pool.count > 0).map(Pool::settled_die);
        let faces = Die::from_runs(each.flat_map(|die| die.runs().to_vec()));
        faces.face_count() as i64 - self.names().pack.map_or(0, |_| CARDS_IN_A_PACK - KING)
    }

    pub(super) fn in_a_row(&self, faces: &[NumberTest]) -> Result<InARow> {
        if faces.len() > MOST_FACES_IN_A_ROW {
            let cause = format!("this passes the limit of {MOST_FACES_IN_A_ROW} faces in a row");
            return Err(Error::refused(cause, "shorten it"));
        }
        let each = faces.iter().map(|it| self.names().in_codes(it, false));
        each.collect::<Result<_>>().map(InARow)
    }
}

fn number_of_dice(dice: &Dice) -> Expression {
    let throws = dice.thrown().throws;
    let fewest = Expression::whole(throws.low as i64);
    if throws.len() == 1.0 {
        return fewest;
    }
    let of_any_face = Expression::fact(NumberOf(NumberTest::Compared(AtMost, MAX_SUM)));
    Expression::apply(Function::Max, [of_any_face, fewest])
}

/// Where the number of dice varies, the total is brought to a denominator that suits them all.
fn average(dice: &Dice) -> Result<Expression> {
    let throws = dice.thrown().throws;
    let mut counts = throws.low as i64..=throws.high as i64;
    let within_limit = |parts: i128| (parts <= MAX_SUM.into()).then_some(parts);
    let parts = counts.try_fold(1, |parts: i128, count| {
        within_limit(parts.lcm(&count.into()))
    });
    let parts = Expression::whole(parts.ok_or_else(too_large)? as i64);

    let total = match dice.is_addition() {
        true => Expression::Sum,
        false => Expression::fact(Total),
    };
    let weight = Expression::apply(Function::Floor, [parts.clone(), number_of_dice(dice)]);
    let units = Expression::apply(Function::Multiply, [weight, total]);
    Ok(Expression::apply(Function::Divide, [units, parts]))
}

impl fmt::Display for Idiom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Range => write!(f, "range"),
            Self::Difference => write!(f, "difference"),
            Self::Average => write!(f, "average"),
            Self::Doubles => write!(f, "doubles"),
            Self::AllSame => write!(f, "all same"),
            Self::AllDifferent => write!(f, "all different"),
            Self::OfAKind(dice) => write!(f, "{dice} of a kind"),
            Self::Sets { faces: 1, times: 2 } => write!(f, "exactly one pair"),
            Self::Sets { faces, times: 2 } => write!(f, "exactly {faces} pairs"),
            Self::Sets { times, .. } => {
                write!(f, "exactly {times} of a kind with the rest different")
            }
            Self::AtLeastPairs(pairs) => write!(f, "at least {pairs} pairs"),
            Self::FullHouse => write!(f, "full house"),
            Self::Straight(None) => write!(f, "straight"),
            Self::Straight(Some(dice)) => write!(f, "straight of {dice}"),
            Self::EveryFace => write!(f, "every face"),
            Self::Increasing => write!(f, "increasing"),
            Self::Decreasing => write!(f, "decreasing"),
            Self::Alternating => write!(f, "alternating"),
            Self::InARow(faces) => write!(f, "({}) in a row", joined(faces, ",")),
            Self::RunningTotal(test) => f.write_str(&RunningTotal::spelled(test)),
            Self::AllShare(shared) => write!(f, "all same {}", shared.noun()),
            Self::NoneShare(shared) => write!(f, "all different {}s", shared.noun()),
            Self::InOrder(faces) => write!(f, "({})", joined(faces, ",")),
        }
    }
}
