//! A round of draws from a bag, whose things are not put back.
//!
//! A group's draws are counted as a hand, in no order: `C(things, taken)` for each kind of thing. All
//! hands of one size have equally many orders, so those are multiplied in once, at the end.

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::Walk;
use super::layers::{Bag, Layer};
use super::rounds::{RowWork, States, with_row};
use super::state::State;
use crate::error::Result;
use crate::number::{binomials, factorial_ratio};

impl Walk {
    /// Any number of the draws that are left take things of the layer's kind. At the group's last
    /// layer, all of them do.
    pub(super) fn drawing<R: RowWork>(
        &self,
        states: &States<R::Row>,
        layer: &Layer,
        bag: Bag,
        rows: &mut R,
    ) -> Result<States<R::Row>> {
        rows.begin_round(states.len(), false)?;
        let step = &layer.moves[0];
        let (score, things) = (
            step.scores.lowest(),
            step.scores.total().to_i64().unwrap_or(0),
        );
        let changes_state = !step.looks.is_empty();
        let mut hands = FxHashMap::<i64, Vec<BigUint>>::default();
        let (mut next, mut running, mut closed) =
            (States::default(), State::default(), State::default());

        for (key, row) in states {
            let (placed, taken) = (key.numbers[layer.placed_at], key.numbers[bag.taken_at]);
            let (left, room) = (layer.dice - placed, things - taken);
            let fewest = if layer.chooses { 0 } else { left };
            let most_counted = if R::ARE_COUNTED { layer.dice as u64 } else { 0 };
            let hands = hands
                .entry(room)
                .or_insert_with(|| binomials(room as u64, most_counted.min(room as u64) + 1));

            running.copy_from(key);
            let mut added = 0;
            for drawn in (if changes_state { 0 } else { fewest })..=left.min(room) {
                if drawn > 0 && changes_state {
                    let seen = running.repeats(step).next().map_or(0, |(seen, _)| seen);
                    match self.layout.take(&mut running, step, seen) {
                        Some(more) => added += more,
                        None => break,
                    }
                }
                if drawn < fewest {
                    continue;
                }
                closed.copy_from(&running);
                closed.numbers[layer.placed_at] = if layer.chooses { placed + drawn } else { 0 };
                closed.numbers[bag.taken_at] = if bag.is_shared { taken + drawn } else { 0 };
                self.layout.close(&mut closed, layer);
                let ways = hands.get(drawn as usize).unwrap_or(&hands[0]);
                with_row(&mut next, &closed, |to| {
                    rows.add_moved(to, row, added + drawn * score, ways)
                });
            }
            rows.end_state(next.len())?;
        }
        Ok(next)
    }

    /// In how many orders all the hands together can be drawn.
    pub(super) fn orders_of_hands(&self) -> BigUint {
        let groups = self
            .layers
            .iter()
            .filter(|it| it.bag.is_some() && !it.chooses);
        groups
            .map(|it| factorial_ratio(it.dice as u64, 0))
            .product()
    }
}
