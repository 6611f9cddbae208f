//! The tree of a few draws: a branch for each name, with the fractions as they are counted.

use std::iter::repeat_n;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::events::{MaskedEvents, Shade, brief};
use super::tree::Branch;
use crate::dice::facts::{NumberOf, Shows};
use crate::dice::{
    Device, Dice, Evaluator, Expression, Function, Hue, Idiom, Link, NumberTest, Pool, Region,
    Roll, branch_after,
};
use crate::number::digits::machine;
use crate::number::{Fraction, Probability};
use crate::scene::PaneName;
use crate::text::{grouped, joined, listed};

const MOST_DRAWS: u64 = 3;
const MOST_PATHS: usize = 27;
const MOST_FACES: u64 = 100;
/// With more names, those that the question cannot tell apart share a branch.
const MOST_NAMES_APART: u64 = 3;
const MOST_TERMS_WRITTEN: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TreeForm {
    Forward,
    /// The second of two stages comes first.
    Reversed,
    /// How many of 1,000 times go each way.
    Counts,
}

pub(crate) struct DrawTree<'a> {
    events: &'a MaskedEvents<'a>,
    form: TreeForm,
    paths: Vec<Path>,
}

#[derive(Clone, Default)]
struct Path {
    steps: Vec<Step>,
    region: Option<Region>,
}

#[derive(Clone)]
struct Step {
    name: String,
    hue: Option<Hue>,
    chance: Share,
    /// What is in the bag afterwards.
    left: String,
}

/// A fraction that is not reduced.
#[derive(Clone)]
struct Share {
    part: BigUint,
    whole: BigUint,
    /// Whether it was typed so, as 0.3 or 30% is.
    is_decimal: bool,
}

impl TreeForm {
    /// That of a pane, if it has one and it suits the dice.
    pub fn of(pane: PaneName, dice: &Dice) -> Option<Self> {
        let is_staged = matches!(dice.formula(), Expression::Apply(Function::Then(_), _));
        let stages = if is_staged {
            dice.formula().arguments()
        } else {
            std::slice::from_ref(dice.formula())
        };
        let has_tree = (is_staged || !dice.names().is_empty())
            && (2..=MOST_DRAWS).contains(&dice.count())
            && stages.iter().all(Expression::has_fixed_count)
            && !dice.thrown().throws.is_endless()
            && dice.series().is_none()
            && dice.condition().is_none();
        let has_two_stages = is_staged && dice.thrown().dice.low == 2.0 && dice.count() == 2;
        match pane {
            PaneName::DRAW_TREE => has_tree.then_some(Self::Forward),
            PaneName::REVERSED_DRAWS => (has_tree && has_two_stages).then_some(Self::Reversed),
            PaneName::COUNTED_DRAWS => (has_tree && is_staged).then_some(Self::Counts),
            _ => None,
        }
    }
}

impl Share {
    fn value(&self) -> Fraction {
        Fraction::new(self.part.clone(), self.whole.clone())
    }

    fn reduced(value: &Fraction, is_decimal: bool) -> Self {
        let (part, whole) = (value.magnitude().clone(), value.denominator().clone());
        Self {
            part,
            whole,
            is_decimal,
        }
    }

    fn text(&self) -> String {
        match self.is_decimal {
            true => machine(&self.part, &self.whole, None),
            false => format!("{}/{}", self.part, self.whole),
        }
    }
}

impl Path {
    fn chance(&self) -> Share {
        let each = || self.steps.iter().map(|it| &it.chance);
        Share {
            part: each().map(|it| &it.part).product(),
            whole: each().map(|it| &it.whole).product(),
            is_decimal: each().all(|it| it.is_decimal),
        }
    }
}

fn total_of<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Fraction {
    paths
        .into_iter()
        .fold(Fraction::whole(0), |all, it| all + it.chance().value())
}

impl<'a> DrawTree<'a> {
    /// `None` if it has too many branches.
    pub fn of(events: &'a MaskedEvents, form: TreeForm) -> Option<Self> {
        let mut paths = Vec::new();
        Grower::of(events)?.grow(&Path::default(), &[], &mut paths)?;
        if form == TreeForm::Reversed {
            paths = reversed(&paths);
        }
        Some(Self {
            events,
            form,
            paths,
        })
    }

    pub fn branches(&self) -> Vec<Branch> {
        self.branches_at(0, &self.paths)
    }

    fn branches_at(&self, level: usize, paths: &[Path]) -> Vec<Branch> {
        let mask = self.events.mask;
        let name = |path: &Path| path.steps.get(level).map(|it| it.name.clone());
        let branch = |paths: &[Path]| {
            let (path, step) = (&paths[0], paths[0].steps.get(level)?);
            let chance = match self.form {
                TreeForm::Counts => self.count_of(paths),
                _ => step.chance.text(),
            };
            let branch = Branch {
                hue: step.hue,
                note: step.left.clone(),
                is_lit: mask
                    .reveal(paths)
                    .is_some_and(|all| all.iter().any(|it| self.verdict(it) == Some(true))),
                ..Branch::new(
                    &step.name,
                    Shade::Plain,
                    mask.text(mask.reveal_working(chance)),
                )
            };
            if level + 1 < path.steps.len() {
                return Some(branch.with_twigs(self.branches_at(level + 1, paths)));
            }
            let factors = joined(path.steps.iter().map(|it| it.chance.text()), " × ");
            let product = match self.form {
                TreeForm::Counts => self.count_of(paths),
                _ => format!("{factors} = {}", path.chance().text()),
            };
            Some(branch.ending_in(
                mask.text(mask.reveal(product)),
                self.events.shade_of(path.region),
            ))
        };
        paths
            .chunk_by(|one, next| name(one) == name(next))
            .filter_map(branch)
            .collect()
    }

    fn verdict(&self, path: &Path) -> Option<bool> {
        self.events.link().verdict(path.region?)
    }

    /// 1,000, or more if that would not leave every count whole.
    fn out_of(&self) -> BigUint {
        let each = self
            .paths
            .iter()
            .map(|it| it.chance().value().denominator().clone());
        let least = each.fold(BigUint::one(), |all, it| all.lcm(&it));
        let mut round = (3..8).map(|zeros| BigUint::from(10u32).pow(zeros));
        round
            .find(|it| it.is_multiple_of(&least))
            .unwrap_or_else(|| least.lcm(&100u32.into()))
    }

    fn count_of(&self, paths: &[Path]) -> String {
        grouped(total_of(paths) * Fraction::whole(self.out_of()))
    }

    /// How the marked paths come to the answer. While that is hidden, it says only how to read the tree.
    pub fn working(&self) -> String {
        let opening = match self.form {
            TreeForm::Counts => format!("Imagine doing this {} times. ", grouped(self.out_of())),
            _ => String::new(),
        };
        let Some(counted) = &self.events.counted else {
            return opening;
        };
        let term = |path: &Path| match self.form {
            TreeForm::Counts => self.count_of(std::slice::from_ref(path)),
            _ => path.chance().text(),
        };
        let terms = |is_wanted: fn(Option<bool>) -> bool| {
            let terms = Vec::from_iter(
                self.paths
                    .iter()
                    .filter(|it| is_wanted(self.verdict(it)))
                    .map(term),
            );
            match terms.len() {
                0 => "0".into(),
                1..=MOST_TERMS_WRITTEN => terms.join(" + "),
                _ => format!(
                    "{} + {} + … + {}",
                    terms[0],
                    terms[1],
                    terms[terms.len() - 1]
                ),
            }
        };
        let (yes, answer) = (terms(|it| it == Some(true)), in_brief(&counted.answer()));
        let lit = self
            .paths
            .iter()
            .filter(|it| self.verdict(it) == Some(true))
            .count();
        opening
            + &match (self.events.link(), self.form, lit) {
                (Link::Given, ..) => format!(
                    "The marked part is {yes} out of {}, which is {answer}.",
                    terms(|it| it.is_some())
                ),
                (_, _, 0) => "No path is marked, so this cannot happen.".into(),
                (_, TreeForm::Counts, _) => format!("It happens {yes} times, which is {answer}."),
                (_, _, 1) if yes == answer => format!("Multiply along the marked path: {yes}."),
                (_, _, 1) => format!("Multiply along the marked path: {yes}, which is {answer}."),
                _ => format!("Multiply along each marked path, and add: {yes}, which is {answer}."),
            }
    }
}

fn in_brief(chance: &Probability) -> String {
    let about = if super::events::short_fraction(chance).is_some() {
        ""
    } else {
        "about "
    };
    format!("{about}{}", brief(chance))
}

/// The same two steps of each path, with the second first.
fn reversed(paths: &[Path]) -> Vec<Path> {
    let second = |path: &Path| path.steps[1].name.clone();
    let mut sorted = paths.to_vec();
    sorted.sort_by_key(|path| paths.iter().position(|it| second(it) == second(path)));

    let turned = |path: &Path| {
        let alike = || paths.iter().filter(|it| second(it) == second(path));
        let first = Share::reduced(&total_of(alike()), alike().all(|it| it.chance().is_decimal));
        let both = path.chance();
        let then = Fraction::new(&both.part * &first.whole, &both.whole * &first.part);
        let step = |index: usize, chance| Step {
            chance,
            left: String::new(),
            ..path.steps[index].clone()
        };
        Path {
            steps: vec![step(1, first), step(0, Share::reduced(&then, false))],
            ..*path
        }
    };
    sorted.iter().map(turned).collect()
}

struct Grower<'a> {
    dice: &'a Dice,
    region: Evaluator,
    /// All that the question asks of a face, unless it `looks_further`.
    tests: Vec<NumberTest>,
    looks_further: bool,
    /// The tests as they were typed, which give a set of cards its name.
    typed: Vec<NumberTest>,
}

impl<'a> Grower<'a> {
    fn of(MaskedEvents { dice, events, .. }: &'a MaskedEvents) -> Option<Self> {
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
        let stages = match (self.dice.formula(), faces.first()) {
            (Expression::Apply(Function::Then(tests), all), Some(face)) => {
                vec![&all[0], &all[1 + branch_after(*face, tests)]]
            }
            (formula, _) => vec![formula],
        };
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
    fn grow(&self, path: &Path, faces: &[i64], paths: &mut Vec<Path>) -> Option<()> {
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
            let chance = Share {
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
            let step = Step {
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
            let own = match self.looks_further {
                true if is_last && !pool.has_names() => {
                    Some(self.region_of(&[faces, &[face]].concat()).index() as i64)
                }
                is_needed => (is_needed || has_few_names).then_some(face),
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
                Some((_, (alike, all))) => (*all, ()) = (&*all + weight, alike.push(face)),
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
        let label = |face: &i64| {
            names
                .of_face(*face)
                .map_or(face.to_string(), |it| it.text().into())
        };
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
