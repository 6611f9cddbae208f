//! Finding the paths of a tree, and which faces share a branch.

use std::iter::repeat_n;

use num_bigint::BigUint;
use num_traits::Zero;

use super::{Path, Stage, Unreduced};
use crate::dice::facts::{NumberOf, Shows};
use crate::dice::{
    Device, Dice, Evaluator, Expression, Function, Hue, Idiom, NumberTest, Pool, Region, Roll,
};
use crate::explain::events::MaskedEvents;
use crate::text::{joined, listed};

const MOST_PATHS: usize = 27;
const MOST_FACES: u64 = 100;
/// With more names, those that the question cannot tell apart share a branch.
const MOST_NAMES_APART: u64 = 3;

pub(super) struct Grower<'a> {
    dice: &'a Dice,
    region: Evaluator,
    /// All that the question asks of a face, unless it `looks_further`.
    tests: Vec<NumberTest>,
    looks_further: bool,
    /// The tests as they were typed, which give a set of cards its name.
    typed: Vec<NumberTest>,
}

impl<'a> Grower<'a> {
    pub fn of(MaskedEvents { dice, events, .. }: &'a MaskedEvents) -> Option<Self> {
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
    fn line_up(&self, faces: &[i64]) -> Vec<&'a Pool> {
        let stages = self.dice.formula().stages_after(faces.first());
        let pools = stages.into_iter().flat_map(Expression::pools_in_view);
        pools
            .flat_map(|it| repeat_n(it, it.count as usize))
            .collect()
    }

    fn region_of(&self, faces: &[i64]) -> Region {
        Region::ALL[self.region.of(Roll::of(self.dice, faces)) as usize]
    }

    /// Each face of a pool with what is left of its weight.
    fn left_in(&self, pool: &Pool, faces: &[i64]) -> Option<Vec<(i64, BigUint)>> {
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

    /// `faces` has one face that stands for each step of the path so far.
    pub fn grow(&self, path: &Path, faces: &[i64], paths: &mut Vec<Path>) -> Option<()> {
        let line_up = self.line_up(faces);
        let Some(pool) = line_up.get(faces.len()) else {
            paths.push(Path {
                region: Some(self.region_of(faces)),
                ..path.clone()
            });
            return (paths.len() <= MOST_PATHS).then_some(());
        };
        let left = self.left_in(pool, faces)?;
        let whole: BigUint = left.iter().map(|it| &it.1).sum();
        for (alike, part) in self.branches_of(pool, faces, left) {
            let faces = [faces, &alike[..1]].concat();
            let chance = Unreduced {
                part,
                whole: whole.clone(),
                is_decimal: pool.has_decimal_chances(),
            };
            let is_drawn_again = self
                .line_up(&faces)
                .get(faces.len())
                .is_some_and(|it| std::ptr::eq(*it, *pool));
            // Other colours would pass for those of the events.
            let has_colours = pool
                .name_of(alike[0])
                .is_some_and(|it| pool.device == Device::Coin || Hue::named(it.text()).is_some());
            let step = Stage {
                name: self.name_of(pool, &alike),
                hue: pool
                    .look_of(alike[0])
                    .hue
                    .filter(|_| alike.len() == 1 && has_colours),
                left: if is_drawn_again && pool.device.is_drawn_from() {
                    self.contents(pool, &faces)?
                } else {
                    String::new()
                },
                chance,
            };
            let steps = [&path.steps[..], &[step]].concat();
            self.grow(
                &Path {
                    steps,
                    region: None,
                },
                &faces,
                paths,
            )?;
        }
        Some(())
    }

    /// The faces that go together, with their weight.
    fn branches_of(
        &self,
        pool: &Pool,
        faces: &[i64],
        left: Vec<(i64, BigUint)>,
    ) -> Vec<(Vec<i64>, BigUint)> {
        let is_last = !faces.is_empty() && faces.len() + 1 == self.line_up(faces).len();
        let has_few_names = pool.has_names() && pool.settled_die().face_count() <= MOST_NAMES_APART;
        let kind = |face: i64| {
            let own = if self.looks_further && is_last && !pool.has_names() {
                Some(self.region_of(&[faces, &[face]].concat()).index() as i64)
            } else {
                (self.looks_further || has_few_names).then_some(face)
            };
            (
                own,
                Vec::from_iter(self.tests.iter().map(|it| it.holds_for(face))),
            )
        };
        let mut branches: Vec<(_, (Vec<i64>, BigUint))> = Vec::new();
        for (face, weight) in left {
            let kind = kind(face);
            match branches.iter_mut().find(|it| it.0 == kind) {
                Some((_, (alike, all))) => {
                    alike.push(face);
                    *all += weight;
                }
                None => branches.push((kind, (vec![face], weight))),
            }
        }
        branches.into_iter().map(|it| it.1).collect()
    }

    fn name_of(&self, pool: &Pool, alike: &[i64]) -> String {
        let names = self.dice.names();
        if pool.device == Device::Cards {
            let holds = |test: &&NumberTest| {
                names
                    .in_codes(test, false)
                    .is_ok_and(|it| it.holds_for(alike[0]))
            };
            return match (
                Vec::from_iter(self.typed.iter().filter(holds)).as_slice(),
                &self.typed[..],
            ) {
                ([], [only]) => format!("not {only}"),
                ([], _) => "other".into(),
                (own, _) => joined(own, ", "),
            };
        }
        let label = |face: &i64| pool.label_of(*face);
        match alike {
            [first, _, .., last] if !pool.has_names() && last - first + 1 == alike.len() as i64 => {
                format!("{first} to {last}")
            }
            [_, _, _, _, ..] => "other".into(),
            _ => listed(&Vec::from_iter(alike.iter().map(label)), "or"),
        }
    }

    /// "2 red, 2 blue left".
    fn contents(&self, pool: &Pool, faces: &[i64]) -> Option<String> {
        let left = self.left_in(pool, faces)?;
        if pool.device == Device::Cards || left.len() as u64 > MOST_NAMES_APART {
            return Some(format!(
                "{} left",
                left.iter().map(|it| &it.1).sum::<BigUint>()
            ));
        }
        let each = left
            .iter()
            .map(|(face, things)| format!("{things} {}", self.name_of(pool, &[*face])));
        Some(format!("{} left", joined(each, ", ")))
    }
}
