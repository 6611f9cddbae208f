//! Exploding dice: on some faces a die is thrown again, and the throws are added.

use super::pool::FaceTest;
use super::{Die, Pool, SumRange};
use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Explosion {
    /// `None` stands for the highest face.
    pub test: Option<FaceTest>,
    /// `!!`: the throws of one die are kept, dropped and counted as one die.
    pub is_one_die: bool,
}

/// A die that is thrown until it stops. Each face is what its throw adds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ExplodingDie {
    pub stops: Die,
    /// Its faces are above 0. There are none if the die does not explode.
    pub goes_on: Die,
}

impl Pool {
    pub fn exploding_faces(&self) -> Option<SumRange> {
        Some(match self.explosion?.test {
            Some(test) => test.event(),
            None => SumRange::exactly(self.faces.die().highest()),
        })
    }

    /// Whether `cs` looks at each throw, and not at what the throws of a die add up to.
    pub fn counts_every_throw(&self) -> bool {
        self.success.is_some() && self.explosion.is_some_and(|it| !it.is_one_die)
    }

    /// Whether `cs` looks at what the throws of an exploding die add up to.
    pub fn counts_whole_dice(&self) -> bool {
        self.success.is_some() && self.explosion.is_some_and(|it| it.is_one_die)
    }

    /// One of its dice, before any is kept, dropped or counted as a whole.
    pub fn exploding_die(&self) -> ExplodingDie {
        let die = self.settled_die();
        let no_face = SumRange::between(1, 0);
        let exploding = self.exploding_faces().unwrap_or(no_face);
        let stops = die.only(exploding.complement());
        let goes_on = die.only(exploding);

        match self.success.filter(|_| self.counts_every_throw()) {
            // A throw that goes on and adds nothing might as well not have been made.
            Some(test) => ExplodingDie {
                stops: stops.counting(test.event()),
                goes_on: goes_on.counting(test.event()).only(SumRange::exactly(1)),
            },
            None => ExplodingDie { stops, goes_on },
        }
    }

    pub fn check_explosion(&self) -> Result<()> {
        let Some(exploding) = self.exploding_faces() else {
            return Ok(());
        };
        let die = self.settled_die();
        let goes_on = die.only(exploding);

        let (cause, cure) = if goes_on.face_count() == 0 {
            let cure =
                "name a face that the die can show; a question needs a space, as in d6! >= 7";
            return Err(Error::refused("no face explodes", cure)
                .with_replacements(self.other_uses_of_test()));
        } else if goes_on.face_count() == die.face_count() {
            let cause = "every face explodes, so the die would roll for ever";
            (cause, "leave a face that stops, as in d6!>=5")
        } else if goes_on.lowest() <= 0 {
            let cure = "name a face above 0; to subtract, leave a space: dF! - 1";
            ("an exploding face must be positive", cure)
        } else if self.keep.is_some() && self.explosion.is_some_and(|it| !it.is_one_die) {
            let cause = "dice tools disagree on which exploding dice are kept";
            let mut whole = self.clone();
            whole.explosion = self.explosion.map(Explosion::made_one_die);
            let cure = "with !!, each die is kept or dropped with all its throws";
            return Err(Error::refused(cause, cure).with_replacements([whole]));
        } else {
            return Ok(());
        };
        Err(Error::refused(cause, cure))
    }

    /// In `4d6!!>=7` the test was meant for something else.
    fn other_uses_of_test(&self) -> Vec<String> {
        let Some(test) = self.explosion.and_then(|it| it.test) else {
            return Vec::new();
        };
        let mut plain = self.clone();
        plain.explosion = self.explosion.map(|it| Explosion { test: None, ..it });
        let question = format!("{plain} {} {}", test.comparison(), test.face);

        plain.explosion = plain.explosion.map(Explosion::made_one_die);
        plain.success = Some(test);
        vec![plain.to_string(), question]
    }

    pub(super) fn explosion_spelling(&self) -> Option<String> {
        let explosion = self.explosion?;
        let marks = if explosion.is_one_die { "!!" } else { "!" };
        let die = self.faces.die();

        Some(match explosion.test {
            Some(test) => format!("{marks}{test}"),
            // Or the `-1` of `dF!-1` would be read as its face.
            None if die.lowest() < 0 => format!("{marks}{}", die.highest()),
            None => marks.to_owned(),
        })
    }
}

impl Explosion {
    fn made_one_die(self) -> Self {
        Self {
            is_one_die: true,
            ..self
        }
    }
}
