//! One face more, from the lowest up: choose how many of the dice that are left show it.
//!
//! The dice come in order of rank, so it is known at once which of them are kept. While this goes
//! on, each key is followed by how many dice of each group have been placed, and by how many show
//! the face at hand.

use std::collections::BTreeSet;

use num_bigint::BigUint;
use num_traits::One;

use super::key::Needs;
use super::stages::Group;
use super::states::{Headway, States};
use crate::error::Result;
use crate::progress::Progress;

pub(super) struct FaceByFace<'a> {
    pub groups: &'a [Group],
    pub needs: &'a Needs,
    /// Rolls in which more dice than this are alike are left out.
    pub most_alike: Option<u64>,
}

impl FaceByFace<'_> {
    pub fn take(&self, states: States, headway: &mut Headway) -> Result<States> {
        let alike_index = self.placed_index(self.groups.len());
        let mut states = states.with_keys(|key| key.resize(alike_index + 1, 0));

        let all_faces = self.groups.iter().flat_map(|group| group.die.faces());
        let faces: BTreeSet<i64> = all_faces.map(|(face, _)| face).collect();
        for face in faces {
            for (index, group) in self.groups.iter().enumerate() {
                if let Some(weight) = group.weight_of(face) {
                    states = self.with_face(&states, index, face, weight, headway.progress)?;
                    headway.step()?;
                }
            }
            if self.counts_alike() {
                states = states.with_keys(|key| key[alike_index] = 0);
            }
        }
        Ok(states.with_keys(|key| key.truncate(self.needs.slots.len())))
    }

    fn placed_index(&self, group: usize) -> usize {
        self.needs.slots.len() + group
    }

    /// One group alone never comes back to a face.
    fn counts_alike(&self) -> bool {
        self.most_alike.is_some() && self.groups.len() > 1
    }

    fn with_face(
        &self,
        states: &States,
        index: usize,
        face: i64,
        weight: &BigUint,
        progress: &Progress,
    ) -> Result<States> {
        let group = &self.groups[index];
        let effects = self.needs.effects_of(face, group.place);
        let placed_index = self.placed_index(index);
        let alike_index = self.placed_index(self.groups.len());
        let is_last_face = face == group.die.highest();

        let mut next = States::default();
        let mut next_key = Vec::new();
        for (key, row) in states.iter() {
            progress.check()?;

            let left = group.count - key[placed_index] as u64;
            let room = self.most_alike.map(|most| most - key[alike_index] as u64);
            let first_rank = self.placed_of_pool(group, key);

            // `ways` is C(left, showing) · weight^showing.
            let mut ways = BigUint::one();
            next_key.clone_from(key);
            for showing in 0..=left.min(room.unwrap_or(left)) {
                if showing > 0 {
                    ways *= weight;
                    ways *= left - showing + 1;
                    ways /= showing;
                    self.needs.apply(&effects, &mut next_key);
                    next_key[placed_index] += 1;
                    next_key[alike_index] += i64::from(self.counts_alike());
                }

                if showing == left || !is_last_face {
                    let added = kept_among(group, first_rank, showing) as i64;
                    let score = added * group.score_of(face);
                    next.add_to_row(&next_key, |it| it.add_moved(row.entries(), score, &ways));
                }
            }
        }
        Ok(next)
    }

    /// How many dice rank below the next one of `group`.
    fn placed_of_pool(&self, group: &Group, key: &[i64]) -> u64 {
        let placed = self.groups.iter().zip(&key[self.placed_index(0)..]);
        let of_pool = placed.filter(|(other, _)| other.ranking == group.ranking);
        of_pool.map(|(_, placed)| *placed as u64).sum()
    }
}

/// How many are kept of `count` dice whose ranks begin at `first_rank`.
fn kept_among(group: &Group, first_rank: u64, count: u64) -> u64 {
    let Some(ranking) = &group.ranking else {
        return count;
    };
    let end = ranking.kept.end.min(first_rank + count);
    end.saturating_sub(ranking.kept.start.max(first_rank))
}
