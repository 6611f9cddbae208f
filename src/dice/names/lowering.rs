//! Lowering words about faces, where some faces have names.

use std::fmt::Display;

use super::Names;
use crate::dice::facts::{LongestRun, NumberOf, OneDie, Shows, Straight};
use crate::dice::pool::ListedFaces;
use crate::dice::{Comparison, Device, Dice, Expression, Function, NumberTest, Pool};
use crate::error::{Error, Result};
use crate::text::{listed, shortened};

const MOST_NAMES_LISTED: usize = 8;
const LONGEST_LIST: usize = 100;

impl Names {
    /// "the names are red and blue".
    pub fn in_words(&self) -> String {
        if self.pack.is_some() {
            return "cards have names such as ace, 7, heart, red, face card and queen of clubs"
                .into();
        }
        let mut names = Vec::from_iter(self.all().map(|(_, it)| it.to_string()));
        if names.len() > MOST_NAMES_LISTED {
            names.splice(MOST_NAMES_LISTED.., ["others".into()]);
        }
        match names.len() {
            0 => "these dice have only numbers".into(),
            _ => format!(
                "the names are {}",
                shortened(&listed(&names, "and"), LONGEST_LIST)
            ),
        }
    }

    /// A test with no `not` and no `or`: the codes that pass, and whether numbered faces are meant.
    fn meant_by(&self, test: &NumberTest) -> Result<(Vec<i64>, bool)> {
        if let NumberTest::Named(name) = test {
            let faces = self.faces_called(name);
            let unknown = || Error::refused(format!("there is no {name} here"), self.in_words());
            return (!faces.is_empty())
                .then_some((faces, false))
                .ok_or_else(unknown);
        }
        if self.has_numbers {
            return Ok((Vec::new(), true));
        }

        // Whether an ace is high or low, and what a king is worth, differ from game to game.
        let is_of_number_cards = match test {
            NumberTest::Compared(Comparison::Equal, rank) => (2..=10).contains(rank),
            NumberTest::Between(low, high) => *low >= 2 && *high <= 10,
            test => *test == NumberTest::Even,
        };
        let Some(pack) = self.pack.filter(|_| is_of_number_cards) else {
            let cause = match self.pack {
                Some(_) => format!("it is not plain which cards are {test}"),
                None => format!("these faces have no numbers, so none is {test}"),
            };
            return Err(Error::refused(cause, self.in_words()));
        };
        let passes = |face: &i64| {
            pack.card(*face)
                .and_then(|it| it.number())
                .is_some_and(|it| test.holds_for(it))
        };
        Ok((self.all().map(|it| it.0).filter(passes).collect(), false))
    }

    /// The same test of codes. With `keeps_to_its_kind`, "not heads" is tails, and no face of a die
    /// that lies beside the coin.
    pub fn in_codes(&self, test: &NumberTest, keeps_to_its_kind: bool) -> Result<NumberTest> {
        let parts = test.parts();
        let meant: Vec<_> = parts
            .iter()
            .map(|it| self.meant_by(it))
            .collect::<Result<_>>()?;
        if self.is_empty() {
            return Ok(test.clone());
        }
        let family = |face: i64| self.each[(face - self.first) as usize].family;
        let families = Vec::from_iter(meant.iter().flat_map(|it| &it.0).map(|it| family(*it)));

        let passes = |face: &i64| {
            let is_meant = |part: &NumberTest| {
                parts
                    .iter()
                    .zip(&meant)
                    .any(|(own, it)| *own == part && it.0.contains(face))
            };
            test.holds_if(&is_meant) && (!keeps_to_its_kind || families.contains(&family(*face)))
        };
        let codes = Vec::from_iter(self.all().map(|it| it.0).filter(passes));
        let stretch = |it: &[i64]| match it {
            [first, .., last] => NumberTest::Between(*first, *last),
            _ => NumberTest::equal_to(it[0]),
        };
        let mut tests = Vec::from_iter(codes.chunk_by(|one, next| one + 1 == *next).map(stretch));

        if meant.iter().any(|it| it.1) || self.has_numbers && !keeps_to_its_kind {
            let is_named = NumberTest::Compared(Comparison::AtLeast, self.first);
            tests.push(NumberTest::any([test.clone().negated(), is_named]).negated());
        }
        Ok(match tests.is_empty() {
            true => NumberTest::Between(1, 0),
            false => NumberTest::any(tests),
        })
    }
}

impl Dice {
    /// The pools that the draw at a place can come from.
    pub(crate) fn pools_at(&self, place: u64) -> impl Iterator<Item = &Pool> {
        let all = self.formula().pools_with_places().into_iter();
        all.filter(move |(places, _)| places.contains(&place))
            .map(|it| it.1)
    }

    pub(in crate::dice) fn has_names_at(&self, die: &Expression) -> bool {
        let place = die.as_fact::<OneDie>().filter(|_| !self.names().is_empty());
        place.is_some_and(|it| self.pools_at(it.0).any(Pool::has_names))
    }

    /// The first and the last place at which a draw can show one of the names in a test.
    pub(crate) fn places_showing(&self, test: &NumberTest) -> Result<[u64; 2]> {
        let meant: Vec<_> = test
            .parts()
            .into_iter()
            .map(|it| self.names().meant_by(it))
            .collect::<Result<_>>()?;
        let can_show = |pool: &Pool| {
            let mut codes = meant.iter().flat_map(|it| &it.0);
            codes.any(|code| {
                pool.faces
                    .listed()
                    .iter()
                    .any(|it| (it.first..=it.last).contains(code))
            })
        };
        let all = self.formula().pools_with_places().into_iter();
        let places = all
            .filter(|it| can_show(it.1))
            .map(|it| [it.0.start, it.0.end.max(1) - 1]);
        Ok(places
            .reduce(|one, other| [one[0].min(other[0]), one[1].max(other[1])])
            .unwrap_or([0, 0]))
    }

    /// A test of one draw that may show a name. `None` if it is a plain test of a number.
    pub(in crate::dice) fn test_of_names(
        &self,
        subject: &Expression,
        test: &NumberTest,
    ) -> Result<Option<Expression>> {
        let is_a_lone_card = self.names().pack.is_some() && self.count() == 1;
        let place = match subject.as_fact::<OneDie>() {
            Some(die) if test.has_names() || self.has_names_at(subject) => die.0,
            _ if *subject == Expression::Sum && (test.has_names() || is_a_lone_card) => {
                let [first, last] = self.places_showing(test)?;
                if first < last {
                    let cause = self.reworded("several dice can show") + &format!(" {test}");
                    let cure = format!(
                        "say which, as in first is {test} or at least one {}",
                        test.as_faces(false)
                    );
                    return Err(Error::refused(cause, cure));
                }
                first
            }
            _ if test.has_names() => {
                let cause = format!("{subject} is a number, and {test} is a name");
                return Err(Error::refused(
                    cause,
                    format!("for example first is {test}"),
                ));
            }
            _ => return Ok(None),
        };

        self.check_has_dice(place + 1)?;
        let has_numbers = self.pools_at(place).any(|it| !it.has_names());
        let is_never = match test.has_names() {
            true => {
                let named = NumberTest::any(test.parts().into_iter().cloned());
                let codes = self.names().in_codes(&named, false)?;
                let has_one = |it: &ListedFaces| (it.first..=it.last).any(|it| codes.holds_for(it));
                let mut pools = self.pools_at(place).filter(|it| it.has_names());
                !pools.any(|it| it.faces.listed().iter().any(has_one))
            }
            false => !has_numbers && self.names().has_numbers,
        };
        if is_never
            && !test.has_names()
            && self.pools_at(place).all(|it| it.device == Device::Cards)
        {
            let cause = "beside numbered dice, a number is theirs and no card's";
            return Err(Error::refused(
                cause,
                "name the cards, as in red 7 or black 7",
            ));
        }
        if is_never {
            let cause = format!("{} is never {test}", subject.in_words(self));
            return Err(Error::refused(
                cause,
                "the draws are counted in the order typed",
            ));
        }
        let faces = self.names().in_codes(test, false)?;
        Ok(Some(
            Expression::fact(Shows { place, faces }).is(Comparison::Equal, 1),
        ))
    }

    /// `first = second`. `None` unless it compares two draws that may show names.
    pub(in crate::dice) fn comparison_of_names(
        &self,
        comparison: Comparison,
        sides: &[Expression],
    ) -> Option<Expression> {
        let is_of_sameness = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        let are_names = sides.iter().all(|it| self.has_names_at(it)) && self.names().pack.is_none();
        (is_of_sameness && are_names)
            .then(|| sides[0].clone().minus(sides[1].clone()).is(comparison, 0))
    }

    /// The sum or a fact, with codes for any names. It refuses one that needs numbers and has none.
    pub(in crate::dice) fn leaf_in_codes(&self, leaf: &Expression) -> Result<Expression> {
        let names = self.names();
        if let Some(NumberOf(test)) = leaf.as_fact() {
            let has_a_number = !test.parts().iter().all(|it| it.has_names());
            if has_a_number && names.has_numbers && names.pack.is_some() {
                let cause = format!("{test} could be on a card or on a die");
                return Err(Error::refused(cause, "name the draw, as in second is 6"));
            }
            return Ok(Expression::fact(NumberOf(names.in_codes(test, true)?)));
        }
        if let Some(LongestRun { faces, .. }) = leaf.as_fact() {
            let faces = faces
                .as_ref()
                .map(|it| names.in_codes(it, false))
                .transpose()?;
            let pack = names.pack;
            return Ok(Expression::fact(LongestRun { faces, pack }));
        }
        let needs_numbers = match leaf {
            _ if leaf.as_fact::<Straight>().is_some() && self.device() == Device::Cards => {
                return Ok(Expression::fact(Straight { pack: names.pack }));
            }
            _ if leaf.as_fact::<OneDie>().is_some() => self.has_names_at(leaf),
            Expression::Fact(fact) => fact.needs_numbers(),
            _ => !names.has_numbers,
        };
        match needs_numbers && !names.is_empty() {
            true => Err(self.has_no_numbers(leaf)),
            false => Ok(leaf.clone()),
        }
    }

    fn has_no_numbers(&self, leaf: &impl Display) -> Error {
        let some = if self.names().has_numbers {
            "some of these dice"
        } else {
            "these dice"
        };
        let cause = self.reworded(some)
            + &format!(" have names and not numbers, so \"{leaf}\" is no number");
        let name = self
            .names()
            .counted_by_default()
            .map(|it| it.counted(true))
            .unwrap_or_default();
        Error::refused(
            cause,
            format!("count names, as in number of {name}, or test one, as in all {name}"),
        )
    }
}

impl Expression {
    /// Each pool in view, with all the places that its dice can take.
    fn pools_with_places(&self) -> Vec<(std::ops::Range<u64>, &Pool)> {
        let mut all = Vec::new();
        self.place_pools([0, 0], &mut all);
        all
    }

    /// `before` is the fewest and the most dice that come earlier.
    fn place_pools<'a>(
        &'a self,
        mut before: [u64; 2],
        all: &mut Vec<(std::ops::Range<u64>, &'a Pool)>,
    ) {
        if let Self::Pool(pool) | Self::RolledCount(_, pool) = self {
            return all.push((before[0]..before[1].saturating_add(pool.count), pool));
        }
        for (index, part) in self.arguments().iter().enumerate() {
            part.place_pools(before, all);
            let is_a_choice = match self {
                Self::Apply(Function::Then(_), _) => index > 0,
                node => matches!(node, Self::Apply(Function::Pick, _)),
            };
            let dice = part.number_of_dice();
            if !is_a_choice {
                before = [
                    before[0].saturating_add(dice.low as u64),
                    before[1].saturating_add(dice.high as u64),
                ];
            }
        }
    }
}
