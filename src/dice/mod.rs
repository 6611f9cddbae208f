//! What is rolled, its notation and its wording.

mod die;
mod event;
mod expression;
mod parse;
mod pool;
mod question;
mod words;

use std::fmt;
use std::sync::Arc;

pub(crate) use die::{Die, Run};
pub(crate) use event::{Comparison, Event};
use expression::{Expression, Linear};
pub(crate) use parse::{Admit, Entry, MAX_LENGTH, parse};
pub(crate) use pool::{Faces, Pool};
pub use question::Question;
pub(crate) use question::Target;

use crate::error::{Error, Result};
use crate::text::grouped;

/// The largest size of a sum, a face or a constant. Every sum is then exact as a double, and so in JSON.
pub(crate) const MAX_SUM: i64 = 1_000_000_000_000_000;
pub(crate) const MAX_DICE: u64 = 1_000_000;

/// Dice to be rolled and added up, read from notation such as `3d6`, `4d6kh3` or `2d6+d8-1`.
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
pub struct Dice(Arc<(Expression, Linear)>);

fn too_large() -> Error {
    Error::refused(
        format!(
            "these numbers pass the limit of {} either side of zero",
            grouped(MAX_SUM)
        ),
        "use smaller numbers",
    )
}

impl Dice {
    fn new(expression: Expression) -> Result<Self> {
        let linear = expression.linear().ok_or_else(too_large)?;
        let numbers = linear
            .pools
            .iter()
            .map(|(multiplier, _)| *multiplier)
            .chain([linear.constant]);
        if numbers
            .into_iter()
            .any(|number| number.unsigned_abs() > MAX_SUM as u64)
        {
            return Err(too_large());
        }
        Ok(Self(Arc::new((expression, linear))))
    }

    pub(crate) fn plain(count: u64, faces: Faces) -> Self {
        let pool = Pool::plain(count, faces);
        Self(Arc::new((
            Expression::of(pool.clone()),
            Linear {
                constant: 0,
                pools: vec![(1, pool)],
            },
        )))
    }

    pub(crate) fn constant(&self) -> i64 {
        self.0.1.constant
    }

    /// Each pool behind its multiplier, in the order typed.
    pub(crate) fn pools(&self) -> &[(i64, Pool)] {
        &self.0.1.pools
    }

    /// How many dice are thrown.
    pub(crate) fn count(&self) -> u64 {
        self.pools()
            .iter()
            .fold(0, |count, (_, pool)| count.saturating_add(pool.count))
    }

    /// How many dice go into the sum.
    pub(crate) fn kept(&self) -> u64 {
        self.pools().iter().map(|(_, pool)| pool.kept()).sum()
    }

    /// Whether counts are weights, in that the rolls behind them are not equally likely.
    pub(crate) fn is_weighted(&self) -> bool {
        self.pools()
            .iter()
            .any(|(_, pool)| pool.reroll.is_some() || pool.faces.is_weighted())
    }

    /// The pool of each die in turn.
    pub(crate) fn each_die(&self) -> impl Iterator<Item = &Pool> {
        self.pools()
            .iter()
            .flat_map(|(_, pool)| std::iter::repeat_n(pool, pool.count as usize))
    }

    /// The sum when the dice, in the order typed, have settled on `faces`. It may reorder them.
    pub(crate) fn sum_of(&self, mut faces: &mut [i64]) -> i64 {
        self.pools()
            .iter()
            .fold(self.constant(), |sum, (multiplier, pool)| {
                sum + multiplier
                    * pool.score(
                        faces
                            .split_off_mut(..pool.count as usize)
                            .unwrap_or_default(),
                    )
            })
    }

    /// These dice with one pool changed. The limits on cost are not checked here.
    pub(crate) fn with_pool(
        &self,
        index: usize,
        change: impl FnOnce(&mut Pool) -> Result<()>,
    ) -> Result<Self> {
        let mut expression = self.0.0.clone();
        let Some(pool) = expression.pools_mut().into_iter().nth(index) else {
            return Err(Error::refused(
                "there are no dice to change",
                "type some, such as 2d6",
            ));
        };
        change(pool)?;
        pool.check_reroll()?;
        pool.check_keep()?;
        Self::new(expression)
    }

    /// More or fewer dice in the first pool, down to 1.
    pub(crate) fn with_more_dice(&self, more: i64) -> Result<Self> {
        self.with_pool(0, |pool| {
            if more < 0 && pool.count <= 1 {
                return Err(Error::refused(
                    "there must be at least one die",
                    "press → for more",
                ));
            }
            let fewest = pool
                .keep
                .map_or(1, |keep| keep.number + u64::from(keep.drops));
            // A long stride stops at the fewest dice that make sense; from there, the refusal says why.
            pool.count = pool
                .count
                .saturating_add_signed(more)
                .max(if pool.count > fewest { fewest } else { 1 });
            Ok(())
        })
    }

    /// More or fewer faces on the dice of the first pool, down to 2.
    pub(crate) fn with_more_faces(&self, more: i64) -> Result<Self> {
        self.with_pool(0, |pool| match &mut pool.faces {
            Faces::Numbered(faces) if *faces + more >= 2 => {
                *faces += more;
                Ok(())
            }
            Faces::Numbered(_) => Err(Error::refused(
                "a die needs two faces to be worth rolling",
                "press + for more",
            )),
            _ => Err(Error::refused(
                "this die has its own list of faces",
                "press e to edit it",
            )),
        })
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
        self.0.0.fmt(f)
    }
}
