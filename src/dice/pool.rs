//! Some dice of one kind and their modifiers, as they were typed: `4d6ro1kh3`.

use std::fmt;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::One;

use super::{Comparison, Die, Event, Run};
use crate::error::{Error, Result};
use crate::number::Fraction;
use crate::text::{counted, joined};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pool {
    pub count: u64,
    pub faces: Faces,
    pub reroll: Option<Reroll>,
    pub keep: Option<Keep>,
    /// Count the dice that show such a face, in place of adding them.
    pub success: Option<FaceTest>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Faces {
    /// From 1 to this number.
    Numbered(i64),
    Fudge,
    Listed(Vec<ListedFaces>),
}

/// One item between braces: `3`, `0..9` or `1:0.25`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ListedFaces {
    pub first: i64,
    pub last: i64,
    /// The value, and its spelling.
    pub weight: Option<(Fraction, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FaceTest {
    /// `None` where the number stood alone, as in `rr1`.
    pub comparison: Option<Comparison>,
    pub face: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Reroll {
    pub once: bool,
    pub test: FaceTest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Keep {
    /// Whether the dice named are dropped, not kept.
    pub drops: bool,
    pub highest: bool,
    pub number: u64,
}

impl FaceTest {
    pub fn event(self) -> Event {
        self.comparison.unwrap_or(Comparison::Equal).with(self.face)
    }
}

impl Faces {
    /// Fractional weights are brought to one denominator, which is then left out.
    pub fn die(&self) -> Die {
        let items = match self {
            Self::Numbered(faces) => return Die::uniform(1, *faces),
            Self::Fudge => return Die::uniform(-1, 1),
            Self::Listed(items) => items,
        };
        let weights = items.iter().filter_map(|item| item.weight.as_ref());
        let scale = weights.fold(BigUint::one(), |scale, (weight, _)| {
            scale.lcm(weight.denominator())
        });
        Die::from_runs(items.iter().map(|item| Run {
            first: item.first,
            last: item.last,
            weight: match &item.weight {
                Some((weight, _)) => weight.magnitude() * &scale / weight.denominator(),
                None => scale.clone(),
            },
        }))
    }

    pub fn is_weighted(&self) -> bool {
        matches!(self, Self::Listed(items) if items.iter().any(|item| item.weight.is_some()))
    }
}

impl Pool {
    pub fn plain(count: u64, faces: Faces) -> Self {
        Self {
            count,
            faces,
            reroll: None,
            keep: None,
            success: None,
        }
    }

    /// One die as it lies once its rerolls are over.
    pub fn settled_die(&self) -> Die {
        let die = self.faces.die();
        match self.reroll {
            None => die,
            Some(Reroll { once: true, test }) => die.rerolled_once(test.event()),
            Some(Reroll { once: false, test }) => die.only(test.event().complement()),
        }
    }

    /// How many dice are left after keeping or dropping.
    pub fn kept(&self) -> u64 {
        match self.keep {
            Some(keep) if keep.drops => self.count.saturating_sub(keep.number),
            Some(keep) => keep.number,
            None => self.count,
        }
    }

    pub fn keeps_highest(&self) -> bool {
        self.keep.is_none_or(|keep| keep.highest != keep.drops)
    }

    /// What these settled faces add to the sum. It may reorder them.
    pub fn score(&self, faces: &mut [i64]) -> i64 {
        let kept = (self.kept() as usize).min(faces.len());
        if kept < faces.len() {
            faces.select_nth_unstable_by_key(kept, |face| {
                if self.keeps_highest() { -face } else { *face }
            });
        }
        match self.success.map(FaceTest::event) {
            Some(event) => faces[..kept]
                .iter()
                .filter(|face| event.contains(**face))
                .count() as i64,
            // Only a pool that is multiplied by 0 can overflow.
            None => faces[..kept]
                .iter()
                .fold(0, |sum, face| sum.wrapping_add(*face)),
        }
    }

    pub fn check_reroll(&self) -> Result<()> {
        if self.reroll.is_some() && self.settled_die().runs().is_empty() {
            return Err(Error::refused(
                "every face is rerolled, so the die would roll for ever",
                "leave a face that stays, or write ro to reroll once",
            ));
        }
        Ok(())
    }

    pub fn check_keep(&self) -> Result<()> {
        let Some(Keep { drops, number, .. }) = self.keep else {
            return Ok(());
        };
        if (1..=self.count).contains(&self.kept()) {
            return Ok(());
        }
        let (verb, done, most) = if drops {
            ("drop", "dropped", self.count.saturating_sub(1))
        } else {
            ("keep", "kept", self.count)
        };
        let cure = match most {
            0 => "roll more dice".to_owned(),
            1 => format!("{verb} 1, or roll more dice"),
            2 => format!("{verb} 1 or 2, or roll more dice"),
            _ => format!("{verb} 1 to {most}, or roll more dice"),
        };
        let rolled = counted(self.count, "die is", "dice are");
        Err(match number {
            0 => Error::refused("at least 1 die must be kept", cure),
            _ if number > super::MAX_DICE => Error::refused(
                format!("{rolled} rolled, so that many cannot be {done}"),
                cure,
            ),
            _ => Error::refused(
                format!("{rolled} rolled, so {number} cannot be {done}"),
                cure,
            ),
        })
    }
}

impl fmt::Display for ListedFaces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.first)?;
        if self.last != self.first {
            write!(f, "..{}", self.last)?;
        }
        self.weight
            .iter()
            .try_for_each(|(_, spelling)| write!(f, ":{spelling}"))
    }
}

impl fmt::Display for FaceTest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.comparison
            .iter()
            .try_for_each(|comparison| comparison.fmt(f))?;
        write!(f, "{}", self.face)
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.faces {
            Faces::Numbered(faces) => write!(f, "{}d{faces}", self.count)?,
            Faces::Fudge => write!(f, "{}dF", self.count)?,
            Faces::Listed(items) => write!(f, "{}d{{{}}}", self.count, joined(items, ","))?,
        }
        if let Some(Reroll { once, test }) = self.reroll {
            write!(f, "{}{test}", if once { "ro" } else { "rr" })?;
        }
        if let Some(Keep {
            drops,
            highest,
            number,
        }) = self.keep
        {
            write!(
                f,
                "{}{}{number}",
                if drops { 'd' } else { 'k' },
                if highest { 'h' } else { 'l' }
            )?;
        }
        self.success
            .iter()
            .try_for_each(|test| write!(f, "cs{test}"))
    }
}
