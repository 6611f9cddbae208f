//! Events that ask only how many faces match: birthdays, and the hands of poker.

use num_traits::ToPrimitive;

use super::{Arithmetic, Solver, Working};
use crate::dice::facts::{MostAlike, Repeated};
use crate::dice::{Evaluator, Event, Expression, Pool, Roll};
use crate::explain::unreduced::Unreduced;
use crate::text::{counted, listed, spelled};

const MOST_DICE_IN_SETS: u64 = 10;
const MOST_SHAPES: usize = 4;

/// Faces that are all as likely.
struct EvenFaces<'a> {
    pool: &'a Pool,
    /// One of each. For cards, one of each rank.
    different: Vec<i64>,
    /// How many of each a bag or a pack holds.
    copies: u64,
    noun: [String; 2],
}

/// The sizes of the sets that match, from the largest: 3 and 2 for a full house.
type SetSizes = Vec<u64>;

pub(super) fn by_matches(solver: &Solver, event: &Event) -> Option<Working> {
    let dice = solver.dice;
    let lowered = event.lowered(dice).ok()?.units;
    let is_of_matches =
        |it: &Expression| it.as_fact::<MostAlike>().is_some() || it.as_fact::<Repeated>().is_some();
    let [(_, pool)] = dice.pools() else {
        return None;
    };
    (dice.has_fixed_dice() && pool.count > 1 && lowered.leaves().all(is_of_matches))
        .then_some(())?;
    let faces = EvenFaces::of(solver, pool)?;
    let shapes = faces.shapes_where(solver, lowered)?;

    let mut working = Working::default();
    let size = faces.copies * faces.different.len() as u64;
    let left = |drawn: u64| size - if pool.stays_out { drawn } else { 0 };
    match &shapes[..] {
        [shape] if shape[0] == 1 => {
            let each = (0..pool.count).map(|it| Unreduced::new(size - it * faces.copies, left(it)));
            working.work(
                "Each must differ from all before it",
                Arithmetic::product(each),
            );
        }
        [shape] if shape.len() == 1 => {
            let next = |drawn: u64| Unreduced::new(faces.copies + left(drawn) - size, left(drawn));
            let all = match pool.stays_out {
                true => Arithmetic::product((1..pool.count).map(next)),
                false => Arithmetic::power(&next(0), pool.count - 1),
            };
            working.work(
                "The first can be anything, and each of the others must match it",
                all,
            );
        }
        _ => {
            let all = working.work("The number of equally likely outcomes is", faces.outcomes());
            let own = Vec::from_iter(
                shapes
                    .iter()
                    .map(|it| faces.work_out(&mut working, it, shapes.len() == 1)),
            );
            working.work(&solver.conclusion(event), Arithmetic::sum(own).over(all));
        }
    }
    (1..=MOST_SHAPES).contains(&shapes.len()).then_some(working)
}

impl<'a> EvenFaces<'a> {
    fn of(solver: &Solver, pool: &'a Pool) -> Option<Self> {
        const MOST_FACES: u64 = 10_000;
        let (die, thrown) = (pool.settled_die(), solver.dice.thrown());
        let weight = die.runs().first()?.weight.clone();
        (die.face_count() <= MOST_FACES && die.runs().iter().all(|it| it.weight == weight))
            .then_some(())?;
        let mut different = Vec::from_iter(die.faces().map(|it| it.0));
        different.dedup_by_key(|it| thrown.alike(*it));
        let copies = (die.total() / different.len()).to_u64()?;
        let noun = ["face", "faces"].map(|it| solver.dice.reworded(it));
        Some(Self {
            pool,
            different,
            copies,
            noun,
        })
    }

    fn shapes_where(&self, solver: &Solver, lowered: Expression) -> Option<Vec<SetSizes>> {
        let dice = self.pool.count;
        let largest = if self.pool.stays_out {
            self.copies
        } else {
            dice
        };
        let mut shapes = match dice {
            ..=MOST_DICE_IN_SETS => shapes_of(dice, largest),
            // Of more dice, it can be asked only that none match.
            _ => {
                let is_of_largest = lowered
                    .leaves()
                    .all(|it| it.as_fact::<MostAlike>().is_some());
                let can_match = (2..=dice as i64).any(|alike| lowered.of(&mut |_| alike) == 1);
                (is_of_largest && !can_match).then(|| vec![vec![1; dice as usize]])?
            }
        };
        let holds = Evaluator::new(lowered, solver.dice);
        shapes.retain(|shape| {
            let sets = shape.iter().zip(&self.different);
            let roll = Vec::from_iter(
                sets.flat_map(|(size, face)| std::iter::repeat_n(*face, *size as usize)),
            );
            shape.len() <= self.different.len() && holds.of(Roll::of(solver.dice, &roll)) == 1
        });
        Some(shapes)
    }

    /// Hands if the draws stay out, and else rolls in their order.
    fn outcomes(&self) -> Arithmetic {
        let faces = self.different.len() as u64;
        match self.pool.stays_out {
            true => Arithmetic::Choose(faces * self.copies, self.pool.count),
            false => Arithmetic::power(&Unreduced::new(faces, 1u32), self.pool.count),
        }
    }

    /// For each size of set, its faces are chosen, and then its cards or its places.
    fn work_out(&self, working: &mut Working, shape: &SetSizes, has_room: bool) -> Unreduced {
        let (mut faces, mut places) = (self.different.len() as u64, self.pool.count);
        let mut steps = Vec::new();
        for sets in shape.chunk_by(u64::eq) {
            let (count, size) = (sets.len() as u64, sets[0]);
            let mut factors = vec![Arithmetic::Choose(faces, count)];
            for _ in sets {
                factors.push(Arithmetic::Choose(
                    if self.pool.stays_out {
                        self.copies
                    } else {
                        places
                    },
                    size,
                ));
                places -= size;
            }
            faces -= count;
            let how_often = match size {
                1 => "once".into(),
                2 => "twice".into(),
                _ => format!("{} times", spelled(size)),
            };
            steps.push((
                format!(
                    "{} coming {how_often}",
                    counted(count, &self.noun[0], &self.noun[1])
                ),
                factors,
            ));
        }

        let which = match self.pool.stays_out {
            true => format!("the {} for that", self.pool.device.plural()),
            false => "the places for that".into(),
        };
        if !has_room {
            let words = listed(&Vec::from_iter(steps.iter().map(|it| &it.0)), "and");
            let factors = steps.iter().map(|it| Arithmetic::product(it.1.clone()));
            return working.work(&format!("Those with {words}"), Arithmetic::product(factors));
        }
        let each = steps.into_iter().map(|(words, factors)| {
            working.work(
                &format!("Choose {words}, and {which}"),
                Arithmetic::product(factors),
            )
        });
        let each = Vec::from_iter(each);
        working.work("Multiply these choices", Arithmetic::product(each))
    }
}

fn shapes_of(dice: u64, largest: u64) -> Vec<SetSizes> {
    let with_first = |first| {
        shapes_of(dice - first, first)
            .into_iter()
            .map(move |rest| [vec![first], rest].concat())
    };
    match dice {
        0 => vec![Vec::new()],
        _ => (1..=largest.min(dice)).flat_map(with_first).collect(),
    }
}
