//! List the equally likely outcomes that count, and count them.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{Arithmetic, Solver, Working};
use crate::dice::{Device, Dice, Evaluator, Event, Pool, Roll};
use crate::explain::unreduced::Unreduced;
use crate::text::{capitalised, joined, listed};

const MOST_OUTCOMES: usize = 3000;
/// Of outcomes, or of the groups that they are counted in.
const MOST_LISTED: usize = 12;

/// The outcomes that count: a sentence about them, and their number.
struct CountedOutcomes {
    /// What stands before the event, and after it.
    words: [String; 2],
    count: Arithmetic,
    thought: usize,
}

pub(super) fn by_counting(solver: &Solver, event: &Event) -> Option<Working> {
    let dice = solver.dice;
    let pools = Vec::from_iter(dice.each_die().take(MOST_LISTED));
    (!dice.is_weighted() && event.series().is_none()).then_some(())?;
    let all = dice.every_roll(MOST_OUTCOMES)?;
    let holds = Evaluator::new(event.lowered(dice).ok()?.units, dice);
    let own = Vec::from_iter(all.iter().filter(|it| holds.of(Roll::of(dice, it)) == 1));
    // Nobody can list two faces apart that look alike.
    let has_twins = pools
        .iter()
        .any(|it| it.size() > it.settled_die().face_count());
    let counted = match pools[..] {
        [] => None,
        [pool] => of_one(dice, pool, event, &own),
        _ if has_twins => by_first(dice, &own).filter(|_| dice.names().is_empty()),
        _ => one_by_one(&pools, &own)
            .or_else(|| by_combination(dice, &pools, &own, &all))
            .or_else(|| by_first(dice, &own)),
    }?;

    let mut working = Working::with_thought(counted.thought);
    match (pools.len(), solver.is_at_top()) {
        (1, true) => working.say(format!(
            "There are {} outcomes, all equally likely.",
            all.len()
        )),
        (1, false) => {}
        _ => drop(working.work(
            "The number of equally likely outcomes is",
            outcomes_of(dice),
        )),
    }
    let [before, after] = counted.words;
    let sentence = capitalised(&format!("{before}{}{after}", solver.words(event)));
    if !solver.is_at_top() {
        working.work(&sentence, counted.count.over(Arithmetic::whole(all.len())));
        return Some(working);
    }
    match counted.count {
        Arithmetic::Number(_) => working.say(sentence + "."),
        count => drop(working.work(&sentence, count)),
    }
    let words = match pools.len() {
        1 => solver.conclusion(event),
        _ => format!(
            "That is {} of the {}, so the chance is",
            own.len(),
            all.len()
        ),
    };
    working.work(&words, Unreduced::new(own.len(), all.len()));
    Some(working)
}

/// `6 × 6`, or `10 × 9 × 8`.
fn outcomes_of(dice: &Dice) -> Arithmetic {
    let of_pool = |(_, pool): &(i64, Pool)| {
        let (faces, stays_out) = (pool.settled_die().total(), u64::from(pool.stays_out));
        (0..pool.count).map(move |taken| Arithmetic::whole(&faces - taken * stays_out))
    };
    Arithmetic::product(dice.pools().iter().flat_map(of_pool))
}

fn label(pool: &Pool, face: i64) -> String {
    match pool.device {
        Device::Cards | Device::Coin => pool.look_of(face).label,
        _ => pool.label_of(face),
    }
}

impl CountedOutcomes {
    fn ending(after: String, count: Arithmetic, thought: usize) -> Self {
        let words = [String::new(), after];
        Self {
            words,
            count,
            thought,
        }
    }

    fn listing(list: &[String]) -> Self {
        let after = match list {
            [] => " in no outcome".into(),
            _ => format!(" for {}", listed(list, "and")),
        };
        Self::ending(after, Arithmetic::whole(list.len()), list.len() / 2)
    }
}

/// One die, spinner, ball or card.
fn of_one(dice: &Dice, pool: &Pool, event: &Event, own: &[&Vec<i64>]) -> Option<CountedOutcomes> {
    const SHORTEST_PROGRESSION: usize = 7;
    let faces = Vec::from_iter(own.iter().map(|it| it[0]));
    let list = Vec::from_iter(faces.iter().map(|it| label(pool, *it)));
    let test = event.as_test().map(|it| it.1);
    let is_one_set = test.is_some_and(|it| it.parts().len() == 1);
    let is_a_list = test.is_some_and(|it| it.as_list().is_some());
    let is_evenly_spaced = faces.windows(3).all(|it| it[2] - it[1] == it[1] - it[0]);
    let in_so_many = |count| {
        CountedOutcomes::ending(
            format!(" in {} of the {} outcomes", own.len(), pool.size()),
            count,
            0,
        )
    };
    match pool.device {
        Device::Cards if is_one_set => Some(in_so_many(Arithmetic::whole(own.len()))),
        Device::Cards => (own.len() < MOST_LISTED).then(|| CountedOutcomes::listing(&list)),
        _ if pool.has_names() => {
            let each = faces
                .chunk_by(i64::eq)
                .map(|it| Arithmetic::whole(it.len()));
            Some(in_so_many(Arithmetic::sum(each)))
        }
        _ if !dice.is_addition() && (1..=MOST_LISTED).contains(&own.len()) => {
            let after = dice.reworded(" when the die shows ") + &listed(&list, "or");
            Some(CountedOutcomes::ending(
                after,
                Arithmetic::whole(own.len()),
                own.len() / 2,
            ))
        }
        _ if is_a_list || !dice.is_addition() => Some(in_so_many(Arithmetic::whole(own.len()))),
        _ if is_evenly_spaced && own.len() >= SHORTEST_PROGRESSION => {
            let after = format!(
                " for {}, {} and so on up to {}",
                list[0],
                list[1],
                list.last()?
            );
            Some(CountedOutcomes::ending(
                after,
                Arithmetic::whole(own.len()),
                0,
            ))
        }
        _ => (own.len() <= 2 * MOST_LISTED).then(|| CountedOutcomes::listing(&list)),
    }
}

fn outcome(pools: &[&Pool], faces: &[i64]) -> String {
    let labels = pools
        .iter()
        .zip(faces)
        .map(|(pool, face)| label(pool, *face));
    match pools.iter().all(|it| it.device == Device::Coin) {
        true => joined(labels, ""),
        false => format!("({})", joined(labels, ",")),
    }
}

fn one_by_one(pools: &[&Pool], own: &[&Vec<i64>]) -> Option<CountedOutcomes> {
    let list = || Vec::from_iter(own.iter().map(|it| outcome(pools, it)));
    (own.len() <= MOST_LISTED).then(|| CountedOutcomes::listing(&list()))
}

/// As Galileo did: each set of faces, with the number of its orders.
fn by_combination(
    dice: &Dice,
    pools: &[&Pool],
    own: &[&Vec<i64>],
    all: &[Vec<i64>],
) -> Option<CountedOutcomes> {
    (dice.pools().len() == 1 && pools.len() > 2).then_some(())?;
    let (own, all) = (combinations(own.iter().copied()), combinations(all));
    let has_every_order = own.iter().all(|(faces, orders)| all[faces] == *orders);
    (has_every_order && own.len() <= MOST_LISTED).then_some(())?;
    let list = Vec::from_iter(own.keys().map(|it| outcome(pools, it)));
    let after = format!(
        " for {}, in any order. Add up their orders",
        listed(&list, "and")
    );
    let orders = Arithmetic::sum(own.values().map(|it| Arithmetic::whole(*it)));
    Some(CountedOutcomes::ending(after, orders, list.len()))
}

fn combinations<'a>(rolls: impl IntoIterator<Item = &'a Vec<i64>>) -> BTreeMap<Vec<i64>, usize> {
    let mut all = BTreeMap::new();
    for mut faces in rolls.into_iter().cloned() {
        faces.sort_unstable();
        *all.entry(faces).or_default() += 1;
    }
    all
}

/// Along each row of the grid of two dice.
fn by_first(dice: &Dice, own: &[&Vec<i64>]) -> Option<CountedOutcomes> {
    let first = dice
        .each_die()
        .next()
        .filter(|_| dice.count() == 2)?
        .settled_die();
    let rows_of = |(face, rows): (i64, &BigUint)| {
        let rows = rows.to_usize().unwrap_or(1);
        vec![Arithmetic::whole(own.iter().filter(|it| it[0] == face).count() / rows); rows]
    };
    (first.total() <= MOST_LISTED.into()).then(|| CountedOutcomes {
        words: [
            "In each row of the grid, count how often ".into(),
            String::new(),
        ],
        count: Arithmetic::sum(first.faces().flat_map(rows_of)),
        thought: MOST_LISTED / 2,
    })
}
