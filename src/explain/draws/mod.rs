//! The tree of a few draws: a branch for each name, with the fractions as they are counted.

mod forks;
mod grower;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::One;

use super::events::{MaskedEvents, Shade, in_brief_words};
use super::tree::Branch;
use super::unreduced::Unreduced;
use crate::dice::{Dice, Expression, Hue, Link, Region};
use crate::number::Fraction;
use crate::scene::PaneName;
use crate::text::{grouped, joined};
pub(super) use forks::{FaceGroup, Forks};

const MOST_DRAWS: u64 = 3;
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
    steps: Vec<DrawStage>,
    region: Option<Region>,
}

#[derive(Clone)]
struct DrawStage {
    name: String,
    hue: Option<Hue>,
    chance: Unreduced,
    /// What is in the bag afterwards.
    left: String,
}

impl TreeForm {
    /// That of a pane, if it has one and it suits the dice.
    pub fn of(pane: PaneName, dice: &Dice) -> Option<Self> {
        let is_staged = dice.formula().is_staged();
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

impl Path {
    fn chance(&self) -> Unreduced {
        let each = self.steps.iter().map(|it| it.chance.clone());
        let product = each.fold(Unreduced::new(1, 1u32), |all, it| all * it);
        // A decimal times a fraction has no counts to show.
        let has_a_decimal = self.steps.iter().any(|it| it.chance.is_decimal);
        if has_a_decimal {
            product.reduced()
        } else {
            product
        }
    }
}

fn total_of<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Unreduced {
    let each = paths.into_iter().map(Path::chance);
    each.fold(Unreduced::new(0, 1u32), |all, it| all + it)
        .reduced()
}

impl<'a> DrawTree<'a> {
    /// `None` if it has too many branches.
    pub fn of(events: &'a MaskedEvents, form: TreeForm) -> Option<Self> {
        let mut paths = Vec::new();
        Forks::of(events.dice, &events.events)?.grow(&Path::default(), &[], &mut paths)?;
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
            Some(branch.ending_in(mask.text(mask.reveal(product)), self.shade_of(path)))
        };
        paths
            .chunk_by(|one, next| name(one) == name(next))
            .filter_map(branch)
            .collect()
    }

    /// Only the paths that count stand out, and those that a condition leaves.
    fn shade_of(&self, path: &Path) -> Shade {
        let shade = self.events.shade_of(path.region);
        match self.events.link() {
            Link::Given | Link::Versus => shade,
            link => Shade::lit_if(shade.is_yes(link)),
        }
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
        grouped(total_of(paths).value() * Fraction::whole(self.out_of()))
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
        let (yes, answer) = (
            terms(|it| it == Some(true)),
            in_brief_words(&counted.answer()),
        );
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

/// The same two steps of each path, with the second first.
fn reversed(paths: &[Path]) -> Vec<Path> {
    let second = |path: &Path| path.steps[1].name.clone();
    let mut sorted = paths.to_vec();
    sorted.sort_by_key(|path| paths.iter().position(|it| second(it) == second(path)));

    let turned = |path: &Path| {
        let alike = || paths.iter().filter(|it| second(it) == second(path));
        let first = total_of(alike());
        let then = (path.chance() / first.clone()).reduced();
        let step = |index: usize, chance| DrawStage {
            chance,
            left: String::new(),
            ..path.steps[index].clone()
        };
        Path {
            steps: vec![step(1, first), step(0, then)],
            ..*path
        }
    };
    sorted.iter().map(turned).collect()
}
