//! What the next draw can be. Faces that the question cannot tell apart share a branch.

use std::iter::repeat_n;

use num_bigint::BigUint;
use num_traits::Zero;

use crate::dice::facts::{NumberOf, Shows};
use crate::dice::{
    Device, Dice, Evaluator, Events, Expression, Function, Idiom, NumberTest, Pool, Region, Roll,
};
use crate::explain::unreduced::Unreduced;
use crate::text::listed;

const MOST_FACES: u64 = 1000;
const MOST_FACES_NAMED: usize = 6;

/// One branch.
#[derive(Clone)]
pub(in crate::explain) struct FaceGroup {
    pub faces: Vec<i64>,
    pub chance: Unreduced,
}

pub(in crate::explain) struct Forks<'a> {
    pub dice: &'a Dice,
    region: Evaluator,
    /// All that the question asks of a face, unless it `looks_further`.
    tests: Vec<NumberTest>,
    pub looks_further: bool,
    /// The tests as they were typed, which give a set of cards its name.
    pub typed: Vec<NumberTest>,
}

impl<'a> Forks<'a> {
    pub fn of(dice: &'a Dice, events: &Events) -> Option<Self> {
        let region = events.region_with(dice).ok()?;
        let test = |leaf: &Expression| {
            let counted = leaf.as_fact::<NumberOf>().map(|it| it.0.clone());
            counted.or(leaf.as_fact::<Shows>().map(|it| it.faces.clone()))
        };
        let mut tests = Vec::from_iter(region.leaves().filter_map(test));
        if let Expression::Apply(Function::Then(of_stages), _) = dice.formula() {
            tests.extend(of_stages.clone());
        }

        let mut typed: Vec<NumberTest> = Vec::new();
        for node in events.each().flat_map(Expression::nodes) {
            let of_die = node
                .as_test()
                .filter(|it| it.0.as_fact::<NumberOf>().is_none());
            let own = match node {
                Expression::Idiom(Idiom::InOrder(faces)) => faces.clone(),
                Expression::Idiom(Idiom::AllShare(feature) | Idiom::NoneShare(feature)) => {
                    feature.names().map(NumberTest::Named).collect()
                }
                _ => Vec::from_iter(test(node).or(of_die.map(|it| it.1.clone()))),
            };
            for part in own.iter().flat_map(NumberTest::parts) {
                typed.extend(Some(part.clone()).filter(|it| !typed.contains(it)));
            }
        }
        let looks_further = region.leaves().any(|it| test(it).is_none());
        Some(Self {
            dice,
            region: Evaluator::new(region, dice),
            tests,
            looks_further,
            typed,
        })
    }

    /// The pool of each draw, for a path that begins with these faces.
    pub fn line_up(&self, faces: &[i64]) -> Vec<&'a Pool> {
        let stages = self.dice.formula().stages_after(faces.first());
        let pools = stages.into_iter().flat_map(Expression::pools_in_view);
        pools
            .flat_map(|it| repeat_n(it, it.count as usize))
            .collect()
    }

    pub fn region_of(&self, faces: &[i64]) -> Region {
        Region::ALL[self.region.of(Roll::of(self.dice, faces)) as usize]
    }

    /// Each face of a pool with what is left of its weight.
    pub fn left_in(&self, pool: &Pool, faces: &[i64]) -> Option<Vec<(i64, BigUint)>> {
        let die = Some(pool.settled_die()).filter(|it| it.face_count() <= MOST_FACES)?;
        let line_up = self.line_up(faces);
        let is_out = |own: &Pool| pool.stays_out && std::ptr::eq(own, pool);
        let taken = |face| {
            line_up
                .iter()
                .zip(faces)
                .filter(|(own, it)| is_out(own) && **it == face)
                .count()
        };
        let left = die
            .faces()
            .map(|(face, weight)| (face, weight - taken(face)));
        Some(left.filter(|it| !it.1.is_zero()).collect())
    }

    /// Of a draw from the pool after those `faces`. Faces that differ in their `mark` stay apart.
    pub fn marked(
        &self,
        pool: &Pool,
        faces: &[i64],
        mark: impl Fn(i64) -> Option<i64>,
    ) -> Option<Vec<FaceGroup>> {
        let left = self.left_in(pool, faces)?;
        let whole: BigUint = left.iter().map(|it| &it.1).sum();
        let mut forks: Vec<(_, FaceGroup)> = Vec::new();
        for (face, weight) in left {
            let kind = (
                mark(face),
                Vec::from_iter(self.tests.iter().map(|it| it.holds_for(face))),
            );
            let chance =
                Unreduced::new(weight, whole.clone()).decimal_if(pool.has_decimal_chances());
            match forks.iter_mut().find(|it| it.0 == kind) {
                Some((_, fork)) => {
                    fork.faces.push(face);
                    fork.chance.part += chance.part;
                }
                None => forks.push((
                    kind,
                    FaceGroup {
                        faces: vec![face],
                        chance,
                    },
                )),
            }
        }
        Some(forks.into_iter().map(|it| it.1).collect())
    }

    /// With as few branches as can be told beforehand.
    pub fn fewest(&self, pool: &Pool, faces: &[i64]) -> Option<Vec<FaceGroup>> {
        self.marked(pool, faces, |face| self.looks_further.then_some(face))
    }

    /// What follows "shows", for some of `all` the faces that are left.
    pub fn in_words(&self, pool: &Pool, own: &[i64], all: &[i64]) -> String {
        let says_just_these = |test: &NumberTest| {
            let in_codes = self.dice.names().in_codes(test, false);
            in_codes.is_ok_and(|test| all.iter().all(|it| test.holds_for(*it) == own.contains(it)))
        };
        let any = NumberTest::any(self.typed.clone());
        let tests = self.typed.iter().cloned().chain([any]);
        let mut tests = tests.clone().chain(tests.map(|it| it.opposite_faces()));
        let is_named = pool.device != Device::Cards;
        match (own, tests.find(says_just_these)) {
            ([only], _) if is_named => pool.label_of(*only),
            _ if own.len() == all.len() => "anything".into(),
            (_, Some(test)) => test.face_in_words(),
            _ if is_named && own.len() <= MOST_FACES_NAMED => listed(
                &Vec::from_iter(own.iter().map(|it| pool.label_of(*it))),
                "or",
            ),
            _ => self.name_of(pool, own),
        }
    }
}
