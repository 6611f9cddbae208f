//! Where only the number of each kind matters: the binomial formula, and combinations.

use num_traits::ToPrimitive;

use super::{Arithmetic, Solver, UNUSUAL, Working, series};
use crate::dice::facts::Order;
use crate::dice::{Device, Dice, Event, Events, Expression};
use crate::explain::draws::Forks;
use crate::explain::unreduced::Unreduced;
use crate::number::Fraction;
use crate::text::{listed, spelled};

const MOST_MIXES: usize = 5;
/// Each mix is tried on a roll of all the dice.
const MOST_DICE_TRIED: u64 = 1_100_000;
const MOST_MIXES_TRIED: u64 = 2000;

/// So many draws of each kind, in any order.
pub(super) struct Mix {
    /// `two show heads and one shows tails`.
    pub words: String,
    /// `heads`.
    pub first_face: String,
    /// Of each kind that is drawn at all: its chance at first, and how often it comes.
    pub kinds: Vec<(Unreduced, u64)>,
    pub stays_out: bool,
}

impl Mix {
    fn draws(&self) -> u64 {
        self.kinds.iter().map(|it| it.1).sum()
    }

    fn one_order(&self) -> Arithmetic {
        if !self.stays_out {
            return Arithmetic::product(
                self.kinds
                    .iter()
                    .map(|(chance, times)| Arithmetic::power(chance, *times)),
            );
        }
        let left = self
            .kinds
            .iter()
            .flat_map(|(chance, times)| (0..*times).map(move |taken| (chance, taken)));
        let each = (0u64..).zip(left);
        Arithmetic::product(each.map(|(drawn, (chance, taken))| {
            Unreduced::new(&chance.part - taken, &chance.whole - drawn)
        }))
    }

    /// Each kind but the last chooses its places among those that are left.
    fn orders(&self) -> Arithmetic {
        let mut places = self.draws();
        let but_last = &self.kinds[..self.kinds.len() - 1];
        Arithmetic::product(but_last.iter().map(|(_, times)| {
            places -= times;
            Arithmetic::Choose(places + times, *times)
        }))
    }

    fn chance(&self) -> Arithmetic {
        Arithmetic::product([self.orders(), self.one_order()])
    }

    /// The handfuls from a bag.
    fn handfuls(&self) -> Option<Arithmetic> {
        let of_kind = |(chance, times): &(Unreduced, u64)| {
            Some(Arithmetic::Choose(chance.part.to_u64()?, *times))
        };
        Some(Arithmetic::product(
            self.kinds.iter().map(of_kind).collect::<Option<Vec<_>>>()?,
        ))
    }
}

pub(super) fn by_mixes(solver: &Solver, event: &Event) -> Option<Working> {
    let mixes = mixes_of(solver.dice, event, MOST_MIXES)?;
    // Two draws have a tree or a grid, and sums are listed.
    let is_of_sums = solver.has_plain_dice() && event.as_counted().is_none();
    let is_usual = solver.dice.count() > 2 && !is_of_sums;
    let mut working = Working::with_thought(if is_usual { 0 } else { UNUSUAL });
    if let [mix] = &mixes[..]
        && let [(chance, _)] = &mix.kinds[..]
        && !mix.stays_out
    {
        let face = &mix.first_face;
        working.work(
            &(solver.dice.reworded("The chance that one die shows ") + face + " is"),
            chance.clone(),
        );
        working.work(
            &format!("The chance that {} is", mix.words),
            mix.one_order(),
        );
        return Some(working);
    }
    add_up(&mut working, &mixes, &solver.conclusion(event))?;
    Some(working)
}

fn all_of(count: u64) -> String {
    match count {
        2 => "both".into(),
        _ => format!("all {}", spelled(count)),
    }
}

pub(super) fn add_up(working: &mut Working, mixes: &[Mix], conclusion: &str) -> Option<()> {
    let first = mixes.first()?;
    let chance_that = |mix: &Mix| format!("The chance that {} is", mix.words);
    match mixes {
        _ if first.stays_out && mixes.iter().any(|it| it.kinds.len() > 1) => {
            let size = first.kinds[0].0.whole.to_u64()?;
            let all = working.work(
                "The number of equally likely choices is",
                Arithmetic::Choose(size, first.draws()),
            );
            let mut own = Vec::new();
            for mix in mixes {
                own.push(working.work(
                    &format!("The choices in which {}", mix.words),
                    mix.handfuls()?,
                ));
            }
            working.work(conclusion, Arithmetic::sum(own).over(all));
        }
        [mix] if mix.kinds.len() == 1 => drop(working.work(&chance_that(mix), mix.chance())),
        [mix] => {
            let one = working.work(
                &format!("One order in which {}", mix.words),
                mix.one_order(),
            );
            let orders = working.work("The number of such orders is", mix.orders());
            working.work(conclusion, Arithmetic::product([orders, one]));
        }
        [_, _, _, ..] if mixes.iter().all(|it| it.chance() == first.chance()) => {
            let one = working.work(&chance_that(first), first.chance());
            let words = format!(
                "There are {} cases like it, all as likely. {conclusion}",
                spelled(mixes.len() as u64)
            );
            working.work(
                &words,
                Arithmetic::product([Arithmetic::whole(mixes.len()), one.into()]),
            );
        }
        _ => {
            let each = Vec::from_iter(
                mixes
                    .iter()
                    .map(|it| working.work(&chance_that(it), it.chance())),
            );
            working.work(conclusion, Arithmetic::sum(each));
        }
    }
    Some(())
}

/// What the chance would be if each mix could come in only one order.
pub(crate) fn chance_of_one_order(dice: &Dice, event: &Event) -> Option<Fraction> {
    const MOST_COUNTED: usize = 100;
    let dice = &dice.without_value();
    let mixes = mixes_of(dice, event, MOST_COUNTED)
        .or_else(|| series::mixes_of(&Solver { dice, depth: 0 }, event, &mut Working::default()))?;
    Some(
        Arithmetic::sum(mixes.iter().map(Mix::one_order))
            .result()
            .value(),
    )
}

/// Those in which the event holds, if there are at most so many.
fn mixes_of(dice: &Dice, event: &Event, most: usize) -> Option<Vec<Mix>> {
    let [(_, pool)] = dice.pools() else {
        return None;
    };
    let is_unordered = |leaf: &Expression| match leaf {
        Expression::Fact(fact) => fact.order() != Order::AsThrown && fact.places() == (0..u64::MAX),
        leaf => *leaf == Expression::Sum,
    };
    let lowered = event.lowered(dice).ok()?.units;
    (dice.has_fixed_dice() && pool.count > 1 && lowered.leaves().all(is_unordered)).then_some(())?;

    let forks = Forks::of(dice, &Events::alone(event.clone()))?;
    let mut kinds = forks.fewest(pool, &[])?;
    // What is asked about comes before all the rest.
    kinds.sort_by_key(|it| it.faces.len());
    let tried = (1..kinds.len() as u64)
        .try_fold(1u64, |all, it| Some(all.checked_mul(pool.count + it)? / it))?;
    (tried <= MOST_MIXES_TRIED && tried * pool.count <= MOST_DICE_TRIED).then_some(())?;

    let all = Vec::from_iter(kinds.iter().flat_map(|it| it.faces.clone()));
    let mut mixes = Vec::new();
    for counts in ways_to_share(pool.count, kinds.len()) {
        let own = Vec::from_iter(kinds.iter().zip(counts).filter(|it| it.1 > 0));
        let is_held = !pool.stays_out
            || own
                .iter()
                .all(|(kind, times)| kind.chance.part >= (*times).into());
        let faces = Vec::from_iter(
            own.iter()
                .flat_map(|(kind, times)| std::iter::repeat_n(kind.faces[0], *times as usize)),
        );
        if !is_held || !forks.region_of(&faces).in_a {
            continue;
        }
        let [shows, show] = match pool.device {
            Device::Bag | Device::Trial => ["is", "are"],
            _ => ["shows", "show"],
        };
        let each = own.iter().map(|(kind, times)| {
            let face = forks.in_words(pool, &kind.faces, &all);
            match *times {
                1 => format!("one {shows} {face}"),
                times if times == pool.count => format!("{} {show} {face}", all_of(times)),
                times => format!("{} {show} {face}", spelled(times)),
            }
        });
        mixes.push(Mix {
            words: listed(&Vec::from_iter(each), "and"),
            first_face: forks.in_words(pool, &own[0].0.faces, &all),
            kinds: own
                .iter()
                .map(|(kind, times)| (kind.chance.clone(), *times))
                .collect(),
            stays_out: pool.stays_out,
        });
        (mixes.len() <= most).then_some(())?;
    }
    Some(mixes)
}

/// Every list of so many `shares` that add up to `all`.
fn ways_to_share(all: u64, shares: usize) -> Vec<Vec<u64>> {
    if shares == 1 {
        return vec![vec![all]];
    }
    let with_first = |first| {
        ways_to_share(all - first, shares - 1)
            .into_iter()
            .map(move |rest| [vec![first], rest].concat())
    };
    (0..=all).flat_map(with_first).collect()
}
