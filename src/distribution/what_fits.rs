//! The cure for dice that pass a limit: the largest dice like them that do not.

use crate::dice::{Dice, Faces, MAX_ESTIMATED_DICE, Pool};
use crate::text::shortened;

/// Longer notation is cut short.
const LONGEST_SUGGESTION: usize = 60;

const MOST_TRIES_FOR_A_START: u64 = 8;

/// Shrinks the largest pool until the dice fit: by its number of dice, or failing that its faces.
pub(super) fn what_would_fit(dice: &Dice, fits: &dyn Fn(&Dice) -> bool) -> String {
    if let Some(series) = dice.series() {
        let cure = match series.rolls {
            Some(_) => "use fewer rolls",
            None => "wait for something likelier, or ask `dicesum prob` about a short wait",
        };
        return cure.into();
    }

    let pools = dice.pools().iter().map(|(_, pool)| pool).enumerate();
    let largest = pools.max_by(|(_, one), (_, other)| size(one).total_cmp(&size(other)));
    let Some((index, pool)) = largest else {
        return "use smaller numbers".into();
    };

    let search = PoolSearch {
        dice,
        index,
        pool,
        fits,
    };
    let Some(fitting) = search.most_dice().or_else(|| search.most_faces()) else {
        return "use fewer dice, fewer faces or smaller numbers".into();
    };

    let notation = shortened(&fitting.to_string(), LONGEST_SUGGESTION);
    format!("up to {notation} would fit")
}

fn size(pool: &Pool) -> f64 {
    pool.count as f64 * pool.faces.die().face_count() as f64
}

/// The search for a smaller pool, in place of the one at `index` of `dice`.
struct PoolSearch<'a> {
    dice: &'a Dice,
    index: usize,
    pool: &'a Pool,
    fits: &'a dyn Fn(&Dice) -> bool,
}

impl PoolSearch<'_> {
    fn most_dice(&self) -> Option<Dice> {
        self.largest(self.pool.count.min(MAX_ESTIMATED_DICE), set_count)
    }

    fn most_faces(&self) -> Option<Dice> {
        let Faces::Numbered(faces) = self.pool.faces else {
            return None;
        };
        // A die with one face fits anything, and is of no use.
        self.attempt(2, set_faces)?;
        self.largest(faces as u64, set_faces)
    }

    /// Bisects for the largest number up to `most` with which `set` makes the dice fit.
    fn largest(&self, most: u64, set: fn(&mut Pool, u64)) -> Option<Dice> {
        // A question about `die 4` makes no sense with fewer dice than that.
        let mut smallest = 1..=most.min(MOST_TRIES_FOR_A_START);
        let start = smallest.find_map(|number| Some((number, self.attempt(number, set)?)));
        let (mut fitting, mut best) = start?;
        let mut too_large = most + 1;

        while too_large - fitting > 1 {
            let middle = fitting.midpoint(too_large);
            if let Some(dice) = self.attempt(middle, set) {
                best = dice;
                fitting = middle;
            } else {
                too_large = middle;
            }
        }
        Some(best)
    }

    /// The changed dice, if they make sense and fit.
    fn attempt(&self, number: u64, set: fn(&mut Pool, u64)) -> Option<Dice> {
        let changed = self.dice.with_pool(self.index, |pool| {
            set(pool, number);
            Ok(())
        });
        changed.ok().filter(self.fits)
    }
}

/// Where too few dice are left to keep or drop as many, the same share of them is.
fn set_count(pool: &mut Pool, count: u64) {
    if let Some(keep) = &mut pool.keep {
        if keep.named() >= count {
            for number in [&mut keep.number, &mut keep.other_end] {
                *number = (*number as f64 * count as f64 / pool.count as f64) as u64;
            }
        }
        if !keep.drops {
            keep.number = keep.number.max(1);
        }
    }
    pool.count = count;
}

fn set_faces(pool: &mut Pool, faces: u64) {
    pool.faces = Faces::Numbered(faces as i64);
}
