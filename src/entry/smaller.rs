//! The cure for an entry that passes a limit: the largest one like it that does not.

use super::EntryReader;
use crate::dice::{Entry, Faces, MAX_ESTIMATED_DICE, Pool, Target};
use crate::error::{Error, Kind, Offer};
use crate::text::shortened;

const LONGEST_QUOTE: usize = 60;

/// A question about `die 4` makes no sense with fewer dice than that.
const MOST_TRIES_FOR_A_START: u64 = 8;

/// The cost of words and of explosions is found by a walk, so a search stops this near to the limit.
const NEAR_ENOUGH: f64 = 1.5;

/// A number in the spelling of an entry that can be made smaller.
struct Knob<'a> {
    /// The words that it stands in.
    old: String,
    /// The least that it may be, and a number that is too large.
    numbers: (u64, u64),
    new: &'a dyn Fn(u64) -> String,
}

impl EntryReader<'_> {
    pub(super) fn with_smaller_offer(self, error: Error, entry: &Entry) -> Error {
        if error.kind() != Kind::Limit {
            return self.with_offers(error, Vec::new());
        }
        let rivals = match entry {
            Entry::Question(question) => match &question.target {
                Target::Rival(_, rival) => rival.pools(),
                _ => &[],
            },
            Entry::Dice(_) => &[],
        };
        let pools = entry
            .dice()
            .pools()
            .iter()
            .chain(rivals)
            .map(|(_, pool)| pool);
        let size =
            |pool: &&Pool| u128::from(pool.count) * u128::from(pool.faces.die().face_count());
        let Some(pool) = pools.max_by_key(size) else {
            return error;
        };

        let rolls = entry.dice().repeats().unwrap_or(0);
        let faces = if let Faces::Numbered(faces) = pool.faces {
            faces as u64
        } else {
            0
        };
        let with_faces = |faces| {
            Pool {
                faces: Faces::Numbered(faces as i64),
                ..pool.clone()
            }
            .to_string()
        };
        let knobs = [
            Knob {
                old: format!("{rolls} rolls"),
                numbers: (2, rolls.min(MAX_ESTIMATED_DICE + 1)),
                new: &|rolls| format!("{rolls} rolls"),
            },
            Knob {
                old: pool.to_string(),
                numbers: (1, pool.count.min(MAX_ESTIMATED_DICE + 1)),
                new: &|count| with_count(pool, count).to_string(),
            },
            // A die with one face fits anything, and is of no use.
            Knob {
                old: pool.to_string(),
                numbers: (2, faces),
                new: &with_faces,
            },
        ];
        match knobs.iter().find_map(|knob| self.largest(entry, knob)) {
            Some((cure, offer)) => error.with_first_cure(cure).with_offers(vec![offer]),
            None => error,
        }
    }

    /// Bisects for the largest number that is admitted.
    fn largest(self, entry: &Entry, knob: &Knob) -> Option<(String, Offer)> {
        let (spelling, (least, most)) = (entry.to_string(), knob.numbers);
        let attempt = |number| self.offer(&spelling.replace(&knob.old, &(knob.new)(number)));
        let mut smallest = least..most.min(MOST_TRIES_FOR_A_START + 1);
        let (mut fitting, mut offer) = smallest.find_map(|it| Some((it, attempt(it)?)))?;

        let near_enough = if spelling.contains(": ") || entry.dice().thrown().throws.is_endless() {
            NEAR_ENOUGH
        } else {
            1.0
        };
        let mut too_large = most;
        while too_large - fitting > 1 && too_large as f64 > near_enough * fitting as f64 {
            let middle = (fitting as f64 * too_large as f64).sqrt() as u64;
            let round_by = 10u64.pow(middle.ilog10().saturating_sub(1));
            let middle = if near_enough > 1.0 {
                middle - middle % round_by
            } else {
                middle
            };
            let middle = middle.clamp(fitting + 1, too_large - 1);
            match attempt(middle) {
                Some(larger) => (fitting, offer) = (middle, larger),
                None => too_large = middle,
            }
        }
        let up_to = if too_large - fitting == 1 {
            "up to "
        } else {
            ""
        };
        let words = shortened(&(knob.new)(fitting), LONGEST_QUOTE);
        Some((format!("{up_to}{words} would fit"), offer))
    }
}

/// Where too few dice are left to keep or drop as many, the same share of them is.
fn with_count(pool: &Pool, count: u64) -> Pool {
    let mut smaller = pool.with_count(count);
    if let Some(keep) = smaller.keep.as_mut().filter(|keep| keep.named() >= count) {
        for number in [&mut keep.number, &mut keep.other_end] {
            *number = (*number as f64 * count as f64 / pool.count as f64) as u64;
        }
        keep.number = keep.number.max(u64::from(!keep.drops));
    }
    smaller
}
