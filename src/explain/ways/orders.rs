//! The ordered rolls behind one combination.

use num_bigint::BigUint;

use super::combination::{Combination, Pick};
use super::groups::WaysDice;

/// Goes through the orders of a combination's faces, each as a combination with a pick for each
/// die.
pub(super) struct Orders {
    picks: Vec<Pick>,
    /// The same for every order.
    weight: BigUint,
}

impl Orders {
    /// Starts with the faces ascending.
    pub fn of(combination: &Combination, dice: &WaysDice) -> Self {
        let mut picks = Vec::new();
        let mut weight = BigUint::from(1u32);
        for pick in &combination.picks {
            let one_die = Pick { times: 1, ..*pick };
            picks.extend(std::iter::repeat_n(one_die, pick.times as usize));
            weight *= dice.groups[pick.group].weight_of(pick.face, 0..pick.times);
        }
        Self { picks, weight }
    }

    pub fn current(&self, most_dice: usize) -> Combination {
        Combination {
            picks: self.picks.iter().copied().take(most_dice).collect(),
            arrangements: self.weight.clone(),
        }
    }

    /// False after the last order. The groups turn over like the digits of a counter.
    pub fn advance(&mut self) -> bool {
        let groups = self.picks.chunk_by_mut(|a, b| a.group == b.group);
        groups.rev().any(next_order)
    }
}

/// The next in a dictionary's order. After the last it returns false, and goes back to the first.
fn next_order(dice: &mut [Pick]) -> bool {
    let Some(pivot) = dice
        .windows(2)
        .rposition(|pair| pair[0].face < pair[1].face)
    else {
        dice.reverse();
        return false;
    };

    let tail = &mut dice[pivot + 1..];
    tail.reverse();
    let pivot_face = dice[pivot].face;
    let next_larger = dice[pivot + 1..].partition_point(|die| die.face <= pivot_face);
    dice.swap(pivot, pivot + 1 + next_larger);
    true
}
