//! What the walk remembers of the dice so far, and how one more die changes that.

use std::ops::Range;

use num_traits::ToPrimitive;

use super::layers::{Layer, Move};
use crate::dice::facts::{Draw, Order, Sorting};
use crate::dice::{Expression, Fact, Resolution, Span, Thrown};
use crate::distribution::variable::Variable;
use crate::error::Result;

/// All of a state but its sum.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct State {
    /// The states of the facts, and then how many dice of each group have been given a face.
    pub numbers: Vec<i64>,
    /// Where faces are interchangeable, it matters how many have come up and not which. Ascending.
    seen: Vec<SeenFaces>,
}

/// So many faces of a class have come up so many times each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct SeenFaces {
    class: usize,
    times: i64,
    faces: i64,
}

impl State {
    /// It keeps its own memory, since it is overwritten for every move.
    pub fn copy_from(&mut self, other: &Self) {
        self.numbers.clone_from(&other.numbers);
        self.seen.clone_from(&other.seen);
    }

    /// For the faces of a move: how often some have come up before, and how many those are.
    pub fn repeats(&self, step: &Move) -> impl Iterator<Item = (i64, i64)> {
        let seen = self.seen.iter().filter(|it| it.class == step.class);
        let unseen = step.faces - seen.clone().map(|it| it.faces).sum::<i64>();
        let all = seen.map(|it| (it.times, it.faces)).chain([(0, unseen)]);
        let held = step.scores.runs()[0]
            .weight
            .to_i64()
            .filter(|_| step.stays_out);
        all.filter(move |(times, faces)| *faces > 0 && held != Some(*times))
    }

    fn add_faces(&mut self, class: usize, times: i64, faces: i64) {
        match self
            .seen
            .binary_search_by_key(&(class, times), |it| (it.class, it.times))
        {
            Ok(index) if self.seen[index].faces == -faces => drop(self.seen.remove(index)),
            Ok(index) => self.seen[index].faces += faces,
            Err(index) => self.seen.insert(
                index,
                SeenFaces {
                    class,
                    times,
                    faces,
                },
            ),
        }
    }
}

/// One fact in a key.
#[derive(Clone)]
pub(super) struct Slot {
    pub fact: Fact,
    pub wanted: Resolution,
    at: Range<usize>,
    /// If it is the score of kept dice, so many times that goes into the sum as it comes.
    multiplier: i64,
}

impl Slot {
    pub fn adds_to_sum(&self) -> bool {
        self.multiplier != 0
    }
}

/// What a key has room for, and what becomes of it in the end.
#[derive(Clone)]
pub(super) struct StateLayout {
    pub slots: Vec<Slot>,
    /// The scores of the pools that add all their dice to the sum, behind their multipliers.
    pub addends: Vec<(i64, Fact)>,
    /// Where the sum starts, and where it can end. `None` if there is no row of sums.
    pub row: Option<(i64, Span)>,
    /// How often a face has come up is counted this far.
    pub most_seen: i64,
    /// With `Sum` for the number in the row.
    pub value: Expression,
    pub thrown: Thrown,
    /// Whether the dice must be taken one by one, in the order typed.
    pub is_in_order: bool,
    /// A slot, and the result from which it makes no more difference.
    ceiling: Option<(usize, i64)>,
}

impl StateLayout {
    pub fn of(variable: &Variable, is_in_order: bool) -> Result<Self> {
        let mut variable = variable.clone();
        let in_row = take_row(&mut variable);
        let mut layout = Self {
            slots: Vec::new(),
            addends: Vec::new(),
            row: in_row
                .as_ref()
                .map(|it| (it.linear().constant, variable.thrown.sum)),
            most_seen: 0,
            value: variable.value.clone(),
            thrown: variable.thrown,
            is_in_order,
            ceiling: None,
        };
        for (leaf, wanted) in variable.needs()?.0 {
            layout.remember(&leaf, wanted, 0);
        }
        let parts = in_row.iter().flat_map(|it| it.linear().parts);
        for (multiplier, score) in parts.filter(|(multiplier, _)| *multiplier != 0) {
            match score {
                Expression::Fact(fact) if fact.order() == Order::Any => {
                    layout.addends.push((multiplier, fact.clone()))
                }
                _ => layout.remember(score, Resolution::EXACT, multiplier),
            }
        }
        Ok(layout)
    }

    fn remember(&mut self, leaf: &Expression, wanted: Resolution, multiplier: i64) {
        let Expression::Fact(mut fact) = leaf.clone() else {
            return;
        };
        if self.is_in_order && fact.order() == Order::Ascending {
            let dice = (fact.places().end - fact.places().start).min(self.thrown.dice.high as u64);
            let dice = dice as usize;
            fact = Fact::new(Sorting { fact, dice });
        }
        if let Order::Repeats(most_seen) = fact.order() {
            let top = wanted.ordered().window.high;
            self.most_seen = self.most_seen.max(most_seen.unwrap_or(top as i64));
            let span = fact.span(self.thrown);
            let is_worth_it = span.low < top && top < span.high && !self.thrown.throws.is_endless();
            if is_worth_it && self.ceiling.is_none() {
                self.ceiling = Some((self.slots.len(), top as i64));
            }
        }
        let at = self.length()..self.length() + fact.start().len();
        self.slots.push(Slot {
            fact,
            wanted,
            at,
            multiplier,
        });
    }

    /// How many of a key's numbers belong to facts.
    pub fn length(&self) -> usize {
        self.slots.last().map_or(0, |slot| slot.at.end)
    }

    pub fn ceiling(&self) -> Option<(Expression, i64)> {
        let (slot, top) = self.ceiling?;
        Some((Expression::Fact(self.slots[slot].fact.clone()), top))
    }

    pub fn needs_ascending(&self) -> bool {
        let is_for_all = |it: &Slot| {
            it.fact.places().end - it.fact.places().start >= self.thrown.dice.high as u64
        };
        self.slots
            .iter()
            .any(|it| it.fact.order() == Order::Ascending && is_for_all(it))
    }

    pub fn first_key(&self, layers: &[Layer]) -> State {
        let mut numbers: Vec<i64> = self.slots.iter().flat_map(|it| it.fact.start()).collect();
        numbers.resize(
            layers
                .iter()
                .map(|it| it.bag.map_or(it.placed_at, |bag| bag.taken_at) + 1)
                .fold(numbers.len(), usize::max),
            0,
        );
        let seen = Vec::new();
        State { numbers, seen }
    }

    /// One more die, whose face has been `seen` so often before. Returns what that adds to the sum
    /// beyond the move's own scores, or `None` if it reaches the ceiling.
    pub fn take(&self, key: &mut State, step: &Move, seen: i64) -> Option<i64> {
        let mut added = 0;
        for &(index, look) in &step.looks {
            let slot = &self.slots[index];
            let state = &mut key.numbers[slot.at.clone()];
            let draw = Draw {
                look,
                seen,
                dice: self.thrown.dice.high as i64,
                goes_on: step.goes_on,
            };
            slot.fact.step(state, draw, slot.wanted);
            if slot.adds_to_sum() {
                added += slot.multiplier * std::mem::take(&mut state[0]);
            }
            if self
                .ceiling
                .is_some_and(|(own, top)| own == index && slot.fact.result(state) >= top)
            {
                return None;
            }
        }
        if seen < self.most_seen || step.stays_out {
            key.add_faces(step.class, seen + 1, 1);
            if seen > 0 {
                key.add_faces(step.class, seen, -1);
            }
        }
        Some(added)
    }

    /// Forgets what no later die needs. After the last, that leaves only the outcome.
    pub fn close(&self, key: &mut State, layer: &Layer) {
        for &(index, look) in layer.moves[0].looks.iter().filter(|_| layer.ends_its_faces) {
            let slot = &self.slots[index];
            slot.fact.leave(&mut key.numbers[slot.at.clone()], look);
        }
        for slot in layer.settled.iter().map(|index| &self.slots[*index]) {
            let state = &mut key.numbers[slot.at.clone()];
            let result = slot.wanted.stand_in(slot.fact.result(state));
            state.fill(0);
            state[0] = result;
        }
        if layer.ends_its_faces {
            key.seen.clear();
        }
        if layer.is_last && self.row.is_none() {
            let outcome = self.values(key, 0);
            key.numbers.clear();
            key.numbers.extend(outcome);
        }
    }

    /// The value of a state after the last layer, and what it would be at the ceiling.
    pub fn outcome(&self, key: &State, sum: i64) -> [i64; 2] {
        match self.row {
            Some(_) => self.values(key, sum),
            None => [key.numbers[0], key.numbers[1]],
        }
    }

    /// What the value would be if no more dice came.
    pub fn value_so_far(&self, key: &State, sum: i64) -> i64 {
        self.value.of(&mut |leaf| {
            let is_it = |it: &&Slot| matches!(leaf, Expression::Fact(fact) if *fact == it.fact);
            let result = |it: &Slot| {
                it.wanted
                    .stand_in(it.fact.result(&key.numbers[it.at.clone()]))
            };
            self.slots.iter().find(is_it).map_or(sum, result)
        })
    }

    /// Whether a wait is past every total that could stop it.
    pub fn has_strayed(&self, key: &State) -> bool {
        let has_strayed = |it: &Slot| it.fact.has_strayed(&key.numbers[it.at.clone()]);
        let each = self.slots.iter().filter_map(has_strayed);
        each.reduce(|all, it| all && it) == Some(true)
    }

    fn values(&self, key: &State, sum: i64) -> [i64; 2] {
        let value = |ceiling: Option<(usize, i64)>| {
            self.value.of(&mut |leaf| {
                let is_it =
                    |slot: &Slot| matches!(leaf, Expression::Fact(fact) if *fact == slot.fact);
                match (self.slots.iter().position(is_it), ceiling) {
                    (Some(index), Some((own, top))) if index == own => top,
                    (Some(index), _) => key.numbers[self.slots[index].at.start],
                    (None, _) => sum,
                }
            })
        };
        [value(None), self.ceiling.map_or(0, |it| value(Some(it)))]
    }
}

/// Which scores go into the row, which then stands as the variable's `Sum`. That is all of them if
/// they are simply added, or else the widest. The others become facts, as do all that explode.
fn take_row(variable: &mut Variable) -> Option<Expression> {
    variable.value.leaves().find(|it| **it == Expression::Sum)?;
    let scores = variable.dice.as_scores();
    if variable.dice.is_linear() {
        return Some(scores);
    }
    let width = |score: &&Expression| score.span_with(variable.thrown).len() as u64;
    let widest = scores.leaves().max_by_key(width).cloned();
    let widest = widest.filter(|_| !variable.thrown.throws.is_endless());
    let sum = widest
        .as_ref()
        .map_or(scores.clone(), |it| scores.with(it, &Expression::Sum));
    variable.value = variable.value.with(&Expression::Sum, &sum);
    variable.thrown.sum = widest.as_ref()?.span_with(variable.thrown);
    widest
}
