//! Some dice of one kind and their modifiers, as they were typed: `4d6ro1kh3`.

use std::fmt;
use std::ops::Range;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::One;

use super::{Comparison, Device, Die, Explosion, MAX_ESTIMATED_DICE, Name, Run, SumRange};
use crate::error::{Error, Result};
use crate::number::Fraction;
use crate::text::{counted, joined};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pool {
    pub count: u64,
    pub device: Device,
    pub faces: Faces,
    /// Whether what is drawn is not put back.
    pub stays_out: bool,
    pub reroll: Option<Reroll>,
    /// A lower face counts as this one.
    pub lowest_face: Option<i64>,
    pub explosion: Option<Explosion>,
    pub keep: Option<Keep>,
    /// Count the dice that show such a face, in place of adding them.
    pub success: Option<FaceTest>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Faces {
    /// From 1 to this number.
    Numbered(i64),
    /// -1, 0 and 1.
    Fudge,
    Listed(Vec<ListedFaces>),
}

/// One item between braces: `3`, `0..9`, `1:0.25` or `3 red`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ListedFaces {
    pub first: i64,
    pub last: i64,
    /// With one, the face is 0 until lowering gives it its code.
    pub name: Option<Name>,
    pub weight: Option<FaceWeight>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FaceWeight {
    pub value: Fraction,
    /// As typed, so that `0.25` does not come back as `1/4`.
    pub spelling: String,
}

/// Which faces a modifier applies to: `1`, `>=5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FaceTest {
    /// `None` where the number stood alone, as in `rr1`.
    pub comparison: Option<Comparison>,
    pub face: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Reroll {
    /// Whether the second throw stays, whatever it shows.
    pub once: bool,
    pub test: FaceTest,
}

/// Keeps or drops the `number` highest or lowest dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Keep {
    /// Whether the dice named are dropped, not kept.
    pub drops: bool,
    /// Whether the dice named are the highest, not the lowest.
    pub highest: bool,
    pub number: u64,
    /// How many more are dropped from the other end, as in `dh1dl1`.
    pub other_end: u64,
}

impl FaceTest {
    pub fn comparison(self) -> Comparison {
        self.comparison.unwrap_or(Comparison::Equal)
    }

    pub fn event(self) -> SumRange {
        self.comparison().with(self.face)
    }
}

impl FaceWeight {
    pub fn whole(weight: BigUint) -> Self {
        let spelling = weight.to_string();
        let value = Fraction::whole(weight);
        Self { value, spelling }
    }
}

impl Faces {
    /// From faces and their weights, for a die that is computed with and never printed.
    pub fn weighing(faces: impl Iterator<Item = (i64, BigUint)>) -> Self {
        let listed = |(face, weight)| ListedFaces {
            first: face,
            last: face,
            name: None,
            weight: Some(FaceWeight {
                value: Fraction::whole(weight),
                spelling: String::new(),
            }),
        };
        Self::Listed(faces.map(listed).collect())
    }

    /// There are none unless they were listed.
    pub fn listed(&self) -> &[ListedFaces] {
        match self {
            Self::Numbered(_) | Self::Fudge => &[],
            Self::Listed(items) => items,
        }
    }

    pub fn is_weighted(&self) -> bool {
        self.listed().iter().any(|item| item.weight.is_some())
    }

    pub fn die(&self) -> Die {
        match self {
            Self::Numbered(faces) => Die::uniform(1, *faces),
            Self::Fudge => Die::uniform(-1, 1),
            Self::Listed(items) => listed_die(items),
        }
    }
}

/// Fractional weights are brought to one denominator, which is then left out.
fn listed_die(items: &[ListedFaces]) -> Die {
    let mut denominator = BigUint::one();
    for item in items {
        if let Some(weight) = &item.weight {
            denominator = denominator.lcm(weight.value.denominator());
        }
    }

    Die::from_runs(items.iter().map(|item| item.run(&denominator)))
}

impl ListedFaces {
    pub fn named(text: &str) -> Self {
        Self {
            first: 0,
            last: 0,
            name: Some(Name::new(text)),
            weight: None,
        }
    }

    pub(super) fn without_weight(&self) -> String {
        match &self.name {
            // Between braces, only these words could be taken for something else.
            Some(name) if name.text().contains(' ') => name.to_string(),
            Some(name) => name.text().to_owned(),
            None if self.first == self.last => self.first.to_string(),
            None => format!("{}..{}", self.first, self.last),
        }
    }

    pub(super) fn in_words(&self) -> String {
        match &self.name {
            Some(name) => name.text().to_owned(),
            None => self.without_weight().replace("..", " to "),
        }
    }

    /// These faces with their weight times `scale`, which must make it whole.
    pub(super) fn run(&self, scale: &BigUint) -> Run {
        let weight = match &self.weight {
            Some(FaceWeight { value, .. }) => value.magnitude() * scale / value.denominator(),
            None => scale.clone(),
        };
        Run::new(self.first, self.last, weight)
    }
}

impl Pool {
    pub fn plain(count: u64, faces: Faces) -> Self {
        Self {
            count,
            device: Device::Die,
            faces,
            stays_out: false,
            reroll: None,
            lowest_face: None,
            explosion: None,
            keep: None,
            success: None,
        }
    }

    pub fn with_count(&self, count: u64) -> Self {
        Self {
            count,
            ..self.clone()
        }
    }

    pub fn has_modifiers(&self) -> bool {
        let changes_faces = self.reroll.is_some() || self.lowest_face.is_some();
        changes_faces || self.explosion.is_some() || self.keep.is_some() || self.success.is_some()
    }

    pub fn is_a_numbered_die(&self) -> bool {
        self.device == Device::Die && !self.has_names()
    }

    /// The same throws, with every one of them simply added.
    pub fn as_thrown(&self) -> Self {
        let one_by_one = |explosion| Explosion {
            is_one_die: false,
            ..explosion
        };
        Self {
            explosion: self.explosion.map(one_by_one),
            keep: None,
            success: None,
            ..self.clone()
        }
    }

    /// One throw of a die, once its rerolls are over and a low face has been raised.
    pub fn settled_die(&self) -> Die {
        let thrown = self.faces.die();
        let die = match self.reroll {
            Some(reroll) if reroll.once => thrown.rerolled_once(reroll.test.event()),
            Some(reroll) => thrown.only(reroll.test.event().complement()),
            None => thrown,
        };
        match self.lowest_face {
            Some(lowest) => die.raised_to(lowest),
            None => die,
        }
    }

    /// How many dice are left after keeping or dropping.
    pub fn kept(&self) -> u64 {
        match self.keep {
            Some(keep) if keep.drops => self.count.saturating_sub(keep.named()),
            Some(keep) => keep.number,
            None => self.count,
        }
    }

    /// The places of the dice that are kept, with the dice in ascending order.
    pub fn kept_ranks(&self) -> Range<u64> {
        let dropped_below = match self.keep {
            Some(keep) if keep.drops && keep.highest => keep.other_end,
            Some(keep) if keep.drops => keep.number,
            Some(keep) if keep.highest => self.count - keep.number,
            _ => 0,
        };
        dropped_below..dropped_below + self.kept()
    }

    /// Whether its modifiers make sense together.
    pub fn check(&self) -> Result<()> {
        self.check_holds_enough()?;
        self.check_reroll()?;
        self.check_explosion()?;
        self.check_keep()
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
        let Some(keep) = self.keep else {
            return Ok(());
        };
        if (1..=self.count).contains(&self.kept()) {
            return Ok(());
        }

        let mut cure = keep.what_is_possible(self.count);
        // In `d4d6` the second d drops dice.
        if keep.drops && !keep.highest && keep.other_end == 0 && keep.number > self.count {
            cure += "; a rolled number of dice needs brackets, as in (d4)d6";
        }
        Err(Error::refused(keep.why_impossible(self.count), cure))
    }
}

impl Keep {
    pub fn only(number: u64, highest: bool) -> Self {
        Self {
            drops: false,
            highest,
            number,
            other_end: 0,
        }
    }

    /// How many dice are kept, or are dropped from both ends together.
    pub fn named(self) -> u64 {
        self.number + self.other_end
    }

    /// With fewer dice, it could not keep or drop what it says.
    pub fn fewest_dice(self) -> u64 {
        self.named() + u64::from(self.drops)
    }

    fn why_impossible(self, dice: u64) -> String {
        if self.named() == 0 {
            return "at least 1 die must be kept".into();
        }

        // A huge number was capped as it was read, so it may not be the one that was typed.
        let number = if self.named() > MAX_ESTIMATED_DICE {
            "that many".into()
        } else {
            self.named().to_string()
        };
        let dice_are = counted(dice, "die is", "dice are");
        let kept = if self.drops { "dropped" } else { "kept" };
        format!("{dice_are} rolled, so {number} cannot be {kept}")
    }

    fn what_is_possible(self, dice: u64) -> String {
        let verb = if self.drops { "drop" } else { "keep" };
        let most = if self.drops {
            dice.saturating_sub(1)
        } else {
            dice
        };

        match most {
            0 => "roll more dice".into(),
            1 => format!("{verb} 1, or roll more dice"),
            2 => format!("{verb} 1 or 2, or roll more dice"),
            _ => format!("{verb} 1 to {most}, or roll more dice"),
        }
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.spelled_as_device() {
            Some(text) => f.write_str(&text),
            None => write!(f, "{}{}", self.count, self.without_count()),
        }
    }
}

impl Pool {
    /// `d6ro1kh3`.
    pub(super) fn without_count(&self) -> String {
        let modifiers = [
            self.reroll.map(|it| it.to_string()),
            self.lowest_face.map(|face| format!("min{face}")),
            self.explosion_spelling(),
            self.keep.map(|it| it.to_string()),
            (self.success.filter(|_| !self.has_names())).map(|test| format!("cs{test}")),
        ];
        format!("d{}{}", self.faces, joined(modifiers.iter().flatten(), ""))
    }
}

impl fmt::Display for Faces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Numbered(faces) => write!(f, "{faces}"),
            Self::Fudge => write!(f, "F"),
            Self::Listed(items) => write!(f, "{{{}}}", joined(items, ",")),
        }
    }
}

impl fmt::Display for ListedFaces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.without_weight())?;
        if let Some(weight) = &self.weight {
            write!(f, ":{}", weight.spelling)?;
        }
        Ok(())
    }
}

impl fmt::Display for FaceTest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(comparison) = self.comparison {
            write!(f, "{comparison}")?;
        }
        write!(f, "{}", self.face)
    }
}

impl fmt::Display for Reroll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = if self.once { "ro" } else { "rr" };
        write!(f, "{letters}{}", self.test)
    }
}

impl fmt::Display for Keep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = if self.drops { 'd' } else { 'k' };
        let (end, other_end) = if self.highest { ('h', 'l') } else { ('l', 'h') };
        write!(f, "{verb}{end}{}", self.number)?;
        if self.other_end > 0 {
            write!(f, "d{other_end}{}", self.other_end)?;
        }
        Ok(())
    }
}
