//! What is rolled, its notation and its wording.

mod ask;
mod die;
mod explosion;
mod expression;
mod formula;
mod parse;
mod pool;
mod question;
mod scoring;
mod span;
mod sum_range;

mod editing;
mod pips;
mod reading;
mod rolling;
mod words;

use std::fmt;
use std::sync::Arc;

pub(crate) use ask::{
    AskedValue, Event, Events, Fact, Facts, Grain, Link, Mention, NumberTest, Region, Roll,
    RollValue, Series, series_in,
};
pub(crate) use ask::{Idiom, ValueName};
pub(crate) use die::{Die, Run};
pub(crate) use explosion::{Chain, Explosion};
use expression::{Expression, Factor};
pub(crate) use formula::{Formula, Function, Part};
pub(crate) use parse::{Admit, Entry, parse};
pub(crate) use parse::{is_known_word, note_on, parse_beside};
pub(crate) use pips::{Pips, pips_of};
pub(crate) use pool::{FaceTest, Faces, Pool};
pub use question::Question;
pub(crate) use question::Target;
pub(crate) use span::Span;
pub(crate) use sum_range::{Comparison, SumRange};

use crate::error::{Error, Result};
use crate::text::grouped;

/// The largest size of a sum, a face or a constant. Every sum is then exact as a double, and so
/// in JSON.
pub(crate) const MAX_SUM: i64 = 1_000_000_000_000_000;

pub(crate) const MAX_DICE: u64 = 1_000_000;

/// The same where only the leading digits of figures are wanted.
pub(crate) const MAX_ESTIMATED_DICE: u64 = 10_000_000;

/// The most characters in a piece of notation.
pub(crate) const MAX_LENGTH: usize = 10_000;

/// Dice to be rolled and added up, read from notation such as `3d6`, `4d6kh3` or `max(d8!,d6)-1`.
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
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dice {
    /// As typed, for printing and editing.
    expression: Arc<Expression>,
    formula: Arc<Formula>,
    /// Those of the formula.
    pools: Arc<[(i64, Pool)]>,
    /// What takes the place of the sum, wherever one is tabled, charted or rolled.
    asked_value: Option<Arc<AskedValue>>,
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

impl Dice {
    fn new(expression: Expression) -> Result<Self> {
        let formula = expression.formula()?;
        formula.check()?;
        Ok(Self::of_formula(expression, formula))
    }

    fn of_formula(expression: Expression, formula: Formula) -> Self {
        Self {
            expression: Arc::new(expression),
            pools: formula.pools().into(),
            formula: Arc::new(formula),
            asked_value: None,
        }
    }

    /// One pool, with no modifiers.
    pub(crate) fn plain(count: u64, faces: Faces) -> Self {
        let pool = Pool::plain(count, faces);
        let expression = Expression::of(Factor::Pool(pool.clone()));
        Self::of_formula(expression, Formula::of(Part::Pool(pool)))
    }

    /// The same dice with `asked` in the place of their sum.
    pub(crate) fn asking(&self, asked: AskedValue) -> Result<Self> {
        asked.check_fits(self)?;
        let is_sum = asked.value == RollValue::SUM && asked.condition.is_none();
        Ok(Self {
            asked_value: (!is_sum).then(|| Arc::new(asked)),
            ..self.clone()
        })
    }

    /// The same dice, with their sum.
    pub(crate) fn without_value(&self) -> Self {
        Self {
            asked_value: None,
            ..self.clone()
        }
    }

    pub(crate) fn asked_value(&self) -> Option<&AskedValue> {
        self.asked_value.as_deref()
    }

    pub(crate) fn condition(&self) -> Option<&Event> {
        self.asked_value()?.condition.as_ref()
    }

    /// How many dice are thrown. Where that is not fixed, the most before any explode.
    pub(crate) fn count(&self) -> u64 {
        self.formula.most_dice()
    }

    pub(crate) fn formula(&self) -> &Formula {
        &self.formula
    }

    pub(crate) fn constant(&self) -> i64 {
        self.formula.constant
    }

    /// Each pool behind its multiplier, in the order typed. They make up the sum only if the
    /// formula is linear.
    pub(crate) fn pools(&self) -> &[(i64, Pool)] {
        &self.pools
    }

    /// Whether one face for each die tells all that happened.
    pub(crate) fn has_fixed_dice(&self) -> bool {
        self.formula.has_fixed_dice() && self.series().is_none()
    }

    /// What a `pick` picks from. There are none unless it is all that was typed.
    pub(crate) fn choices(&self) -> Vec<Self> {
        let choices = self.expression.choices().unwrap_or_default();
        choices.iter().cloned().flat_map(Self::new).collect()
    }

    /// These dice with one pool changed. The limits on cost are not checked here.
    pub(crate) fn with_pool(
        &self,
        index: usize,
        change: impl FnOnce(&mut Pool) -> Result<()>,
    ) -> Result<Self> {
        let mut expression = Expression::clone(&self.expression);
        let Some(pool) = expression.pools_mut().into_iter().nth(index) else {
            return Err(Error::refused(
                "there are no dice to change",
                "type some, such as 2d6",
            ));
        };

        change(pool)?;
        pool.check()?;

        let changed = Self::new(expression)?;
        match self.asked_value() {
            Some(asked) => changed.asking(asked.clone()),
            None => Ok(changed),
        }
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
        match self.asked_value() {
            Some(asked) => write!(f, "{}: {asked}", self.expression),
            None => self.expression.fmt(f),
        }
    }
}
