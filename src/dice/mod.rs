//! What is rolled and what is asked about it: one tree, its grammar, and its wording.
//!
//! `parse` makes an [`Expression`] of the text, and `lowering` makes that ready to be counted.
//! `facts` has a file for each thing that can be read off the faces. `spelling` and `words` say a
//! tree again, and `roll` works it out for one outcome.

mod device;
mod dice_words;
mod die;
mod each_die;
mod editing;
mod events;
mod explosion;
mod expression;
pub(crate) mod facts;
mod follower;
mod function;
mod goal;
mod idiom;
mod linear;
mod look;
mod lowering;
mod names;
mod number_test;
mod parse;
mod pips;
mod pool;
mod question;
mod resolution;
mod rewriting;
mod roll;
mod sentences;
mod series;
mod span;
mod spelling;
mod sum_range;
mod value_name;
mod words;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub use question::Question;
pub(crate) use {
    device::Device,
    die::{Die, Run},
    events::{Events, Link, Region},
    explosion::{ExplodingDie, Explosion},
    expression::{Event, Expression},
    facts::Fact,
    follower::Follower,
    function::Function,
    goal::{Goal, GoalWatch},
    idiom::Idiom,
    linear::{Linear, branch_after},
    look::{FaceLook, Hue, Shape},
    names::{CardFeature, Name, Names, Pack},
    number_test::NumberTest,
    parse::{Readings, is_known_word, note_on, parse},
    pips::{Pips, pips_of},
    pool::{FaceTest, Faces, Keep, Pool},
    question::{Entry, Target},
    resolution::{Needs, Resolution},
    roll::{Evaluator, Roll},
    series::Series,
    span::{Span, Thrown},
    spelling::Counted,
    sum_range::{Comparison, SumRange},
    value_name::ValueName,
};

use crate::error::{Error, Result};
use crate::text::grouped;

/// The largest size of a sum, a face or a constant. Every sum is then exact as a double, and so
/// in JSON.
pub(crate) const MAX_SUM: i64 = 1_000_000_000_000_000;

pub(crate) const MAX_DICE: u64 = 1_000_000;

/// The same where only the leading digits of figures are wanted.
pub(crate) const MAX_ESTIMATED_DICE: u64 = 10_000_000;

/// Words about faces look at each one.
pub(crate) const MAX_FACES_LOOKED_AT: u64 = 1_000_000;

/// The most characters in a piece of notation.
pub(crate) const MAX_LENGTH: usize = 10_000;

/// Dice to be rolled and added up, read from notation such as `3d6`, `4d6kh3` or `max(d8!,d6)-1`.
///
/// Coins, spinners, bags and cards are dice too: `3 coins`, `2 from {3 red, 2 blue}`. Several with
/// names come to how many show the first name, and one to the place of its name, counted from 1.
///
/// After a colon, another value can take the place of the sum: `2d6: max`, `6d6: number of 1s`.
///
/// Parsing refuses dice whose table would pass the limits on time and memory.
///
/// ```
/// let dice: dicesum::Dice = "D20 + 5".parse()?;
/// assert_eq!(dice.to_string(), "1d20+5");
/// assert!("1000000000d6".parse::<dicesum::Dice>().is_err());
/// # Ok::<(), dicesum::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Dice {
    notation: Arc<Notation>,
    /// What takes the place of the sum, wherever one is tabled, charted or rolled.
    value: Option<Arc<TabledValue>>,
}

/// What stands before the colon.
#[derive(Debug)]
struct Notation {
    typed: Expression,
    /// The same, lowered.
    formula: Expression,
    names: Names,
    pools: Vec<(i64, Pool)>,
    thrown: Thrown,
}

/// A value as it was typed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct AskedValue {
    pub value: Expression,
    /// Rolls that miss it have no value.
    pub condition: Option<Event>,
}

#[derive(Debug)]
struct TabledValue {
    asked: AskedValue,
    /// The same, lowered.
    units: Evaluator,
    parts: i64,
    condition: Option<Evaluator>,
}

fn too_large() -> Error {
    let limit = grouped(MAX_SUM);
    Error::refused(
        format!("these numbers pass the limit of {limit} either side of zero"),
        "use smaller numbers",
    )
}

fn check_number(number: i64) -> Result<()> {
    if number.unsigned_abs() > MAX_SUM as u64 {
        return Err(too_large());
    }
    Ok(())
}

/// Making dice. The limits on cost are not checked here.
impl Dice {
    fn new(typed: Expression) -> Result<Self> {
        let names = Names::of(&typed)?;
        let lowered = names.coded(&typed)?.lowered_alone()?;
        if lowered.parts != 1 {
            let cause = "a sum is a whole number, so it must be said how this rounds";
            return Err(Error::refused(
                cause,
                "put floor(...) or ceil(...) around it",
            ));
        }
        let dice = Self::of_formula(typed, lowered.units, names);
        let is_drawn_from = |(_, pool): &(i64, Pool)| pool.device.is_drawn_from();
        if dice.thrown().throws.is_endless() && dice.pools().iter().any(is_drawn_from) {
            let cause = "dice that explode cannot be counted beside a bag or cards";
            return Err(Error::refused(cause, "leave out the !"));
        }
        let side_by_side = dice.formula().linear().parts;
        let is_a_hand = |part: &&(i64, &Expression)| matches!(part.1, Expression::Pool(pool) if pool.device == Device::Cards && pool.stays_out);
        if side_by_side.iter().filter(is_a_hand).count() > 1 {
            let error = Error::doubtful("these cards could be kept out of one pack, or put back");
            let hand = format!("{} cards", dice.count());
            let meant = [format!("{hand} with replacement"), hand].into_iter().rev();
            return Err(error.with_replacements(meant.filter(|_| dice.device() == Device::Cards)));
        }
        let is_open = |node: &Expression| node.span() == Span::ALL;
        if dice.thrown().throws.is_endless() && dice.formula().nodes().any(is_open) {
            return Err(Error::refused(
                "this has no end in either direction, so no chance of it can be counted exactly",
                "give one of the exploding dice an end, as in d6! - min(d6!,60)",
            ));
        }
        Ok(dice)
    }

    fn of_formula(typed: Expression, formula: Expression, names: Names) -> Self {
        let notation = Arc::new(Notation {
            pools: formula.pools(),
            thrown: Thrown::of(&formula),
            typed,
            formula,
            names,
        });
        let value = None;
        Self { notation, value }
    }

    /// One pool, with no modifiers.
    pub(crate) fn plain(count: u64, faces: Faces) -> Self {
        let pool = Expression::Pool(Pool::plain(count, faces));
        Self::of_formula(pool.clone(), pool, Names::none())
    }

    /// The same dice with `asked` in the place of their sum.
    pub(crate) fn asking(&self, asked: AskedValue) -> Result<Self> {
        self.asking_in_parts(asked, 1)
    }

    /// With units so small that both `parts` of them, and the value's own, make 1.
    fn asking_in_parts(&self, asked: AskedValue, parts: i64) -> Result<Self> {
        if asked == Expression::Sum.into() && parts == 1 {
            return Ok(self.without_value());
        }
        let both = [asked.value.clone()]
            .into_iter()
            .chain(asked.condition.clone());
        Expression::joined(Function::Add, both).check_has_one_series()?;

        let lowered = asked.value.lowered(self)?;
        let parts = num_integer::lcm(i128::from(parts), lowered.parts.into());
        let parts = i64::try_from(parts).map_err(|_| too_large())?;
        let condition = asked.condition.as_ref().map(|it| it.lowered(self));
        let value = TabledValue {
            units: Evaluator::new(lowered.in_parts(parts)?, self),
            condition: condition
                .transpose()?
                .map(|it| Evaluator::new(it.units, self)),
            parts,
            asked,
        };
        Ok(Self {
            value: Some(Arc::new(value)),
            ..self.clone()
        })
    }

    /// Gives them all the largest units that they can share.
    pub(crate) fn share_units(all: Vec<&mut Self>) {
        if all.iter().all(|dice| dice.parts() == 1) {
            return;
        }
        let in_parts = |dice: &Self, parts| {
            let asked = dice
                .asked_value()
                .cloned()
                .unwrap_or(Expression::Sum.into());
            dice.asking_in_parts(asked, parts)
        };
        let parts = all.iter().fold(1, |parts, dice| {
            in_parts(dice, parts).map_or(parts, |it| it.parts())
        });
        for dice in all {
            *dice = in_parts(dice, parts).unwrap_or(dice.clone());
        }
    }

    /// The same dice, with their sum.
    pub(crate) fn without_value(&self) -> Self {
        Self {
            value: None,
            ..self.clone()
        }
    }

    /// These dice with one pool changed.
    pub(crate) fn with_pool(
        &self,
        index: usize,
        change: impl FnOnce(&mut Pool) -> Result<()>,
    ) -> Result<Self> {
        let mut typed = self.notation.typed.clone();
        let Some(pool) = typed.pools_mut().into_iter().nth(index) else {
            return Err(Error::refused(
                "there are no dice to change",
                "type some, such as 2d6",
            ));
        };
        change(pool)?;
        pool.check()?;

        let changed = Self::new(typed)?;
        match self.asked_value() {
            Some(asked) => changed.asking(asked.clone()),
            None => Ok(changed),
        }
    }
}

/// What is thrown.
impl Dice {
    /// How many dice are thrown. Where that is not fixed, the most before any explode.
    pub(crate) fn count(&self) -> u64 {
        self.thrown().dice.high as u64
    }

    /// What stands before the colon, lowered.
    pub(crate) fn formula(&self) -> &Expression {
        &self.notation.formula
    }

    pub(crate) fn names(&self) -> &Names {
        &self.notation.names
    }

    pub(crate) fn thrown(&self) -> Thrown {
        self.notation.thrown
    }

    pub(crate) fn constant(&self) -> i64 {
        self.formula().linear().constant
    }

    /// Each pool behind its multiplier, in the order typed. They make up the sum only if the
    /// formula is linear.
    pub(crate) fn pools(&self) -> &[(i64, Pool)] {
        &self.notation.pools
    }

    /// Whether some rolls have other throws than others.
    fn formula_varies(&self) -> bool {
        !self.formula().has_fixed_count() || self.thrown().throws.is_endless()
    }

    /// Whether one face for each die tells all that happened.
    pub(crate) fn has_fixed_dice(&self) -> bool {
        !self.formula_varies() && self.series().is_none()
    }

    /// What a `pick` picks from. There are none unless it is all that was typed.
    pub(crate) fn choices(&self) -> Vec<Self> {
        match &self.notation.typed {
            Expression::Apply(Function::Pick, all) => {
                all.iter().cloned().flat_map(Self::new).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// What is tabled.
impl Dice {
    pub(crate) fn asked_value(&self) -> Option<&AskedValue> {
        Some(&self.value.as_ref()?.asked)
    }

    pub(crate) fn condition(&self) -> Option<&Event> {
        self.asked_value()?.condition.as_ref()
    }

    /// The sum or the value, lowered, and likewise any condition.
    pub(crate) fn tabled(&self) -> (&Expression, Option<&Event>) {
        match &self.value {
            Some(it) => (
                &it.units.expression,
                it.condition.as_ref().map(|it| &it.expression),
            ),
            None => (&Expression::Sum, None),
        }
    }

    /// How many units of their table make 1. It is 100 for a game that pays 1.50.
    pub(crate) fn parts(&self) -> i64 {
        self.value.as_ref().map_or(1, |value| value.parts)
    }

    /// The series that their value is about.
    pub(crate) fn series(&self) -> Option<&Series> {
        self.asked_value()?.value.series()
    }

    /// The N of `in N rolls`.
    pub(crate) fn repeats(&self) -> Option<u64> {
        self.series()?.rolls
    }

    /// Whether they only add up plain pools, and are asked about nothing but that sum.
    pub(crate) fn is_plain_sum(&self) -> bool {
        self.value.is_none() && self.formula().is_linear()
    }

    /// Whether their table would go on for ever.
    pub(crate) fn has_no_end(&self) -> bool {
        self.tabled().0.span_with(self.thrown()).is_endless()
    }

    fn as_typed(&self) -> (&Expression, Option<&AskedValue>, i64) {
        (&self.notation.typed, self.asked_value(), self.parts())
    }
}

impl From<Expression> for AskedValue {
    fn from(value: Expression) -> Self {
        let condition = None;
        Self { value, condition }
    }
}

impl PartialEq for Dice {
    fn eq(&self, other: &Self) -> bool {
        self.as_typed() == other.as_typed()
    }
}

impl Eq for Dice {}

impl Hash for Dice {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.as_typed().hash(hasher);
    }
}

impl Default for Dice {
    /// `2d6`.
    fn default() -> Self {
        Self::plain(2, Faces::Numbered(6))
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A number alone would be read as so many dice.
        let is_a_number = matches!(self.notation.typed, Expression::Number(_));
        f.write_str(&spelling::bracketed_if(
            is_a_number,
            self.notation.typed.without_spaces(),
        ))?;
        match self
            .asked_value()
            .filter(|it| **it != Expression::Sum.into())
        {
            Some(asked) => write!(f, ": {asked}"),
            None => Ok(()),
        }
    }
}
