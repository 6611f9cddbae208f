//! Keeping the best `k` of `n` dice, without enumerating rolls.
//!
//! Every roll has a worst kept face `t`, and some number `j < k` of dice that beat it. Those `j`
//! are a plain sum over the better faces, the other `k - j` kept dice show `t`, and the dropped
//! ones show `t` or worse. [`any_die`] and [`even_die`] add that up, and [`dropped`] goes by the
//! dice that are not kept.

mod any_die;
mod cost;
mod dropped;
mod even_die;
mod rest;

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;
use rest::WaysOfTheRest;

use crate::dice::{Die, SumRange};
use crate::distribution::counts::Counts;
use crate::distribution::term::{Kept, Lattice, Term};
use crate::error::Result;
use crate::number::binomials;
use crate::progress::Progress;

#[derive(Clone, Copy, Debug)]
pub(super) enum KeepMethod {
    AnyDie,
    EvenDie,
    Dropped,
}

/// A count for every point of a lattice, which may be negative along the way.
struct DenseCounts {
    lattice: Lattice,
    counts: Vec<BigInt>,
}

impl KeepMethod {
    /// Those that can serve a term.
    pub fn all_for(term: &Term, keep: Kept) -> Vec<Self> {
        let mut methods = vec![Self::AnyDie, Self::Dropped];
        if term.die.runs().len() == 1 && keep.success.is_none() {
            methods.push(Self::EvenDie);
        }
        methods
    }

    /// All the dropped dice must lie at one end.
    pub fn counts(self, term: &Term, keep: Kept, progress: &Progress) -> Result<Counts> {
        let counts = match self {
            Self::AnyDie => any_die::counts(term, keep, progress)?,
            Self::EvenDie => even_die::counts(term, keep, progress)?,
            Self::Dropped => dropped::counts(term, keep, progress)?,
        };
        Ok(counts.times(term.multiplier))
    }
}

impl DenseCounts {
    /// For the sums of the kept dice, before the multiplier.
    fn for_scores_of(term: &Term) -> Self {
        let unmultiplied = Term {
            multiplier: 1,
            ..term.clone()
        };
        let mut lattice = unmultiplied.lattice();
        lattice.spacing = lattice.spacing.max(1);
        let counts = vec![BigInt::ZERO; lattice.len() as usize];
        Self { lattice, counts }
    }

    /// What lands beyond the lattice would only cancel there.
    fn add(&mut self, sum: i64, count: &BigInt) {
        if (self.lattice.first..=self.lattice.last).contains(&sum) {
            self.counts[((sum - self.lattice.first) / self.lattice.spacing) as usize] += count;
        }
    }

    fn make_running_totals(&mut self) {
        for index in 1..self.counts.len() {
            let (earlier, later) = self.counts.split_at_mut(index);
            later[0] += &earlier[index - 1];
        }
    }

    fn into_counts(self) -> Counts {
        let sums = (0..).map(|point| self.lattice.first + point * self.lattice.spacing);
        let counts = self.counts.into_iter().map(|count| count.into_parts().1);
        let entries = counts.zip(sums).filter(|(count, _)| !count.is_zero());
        Counts(entries.map(|(count, sum)| (sum, count)).collect())
    }
}

/// The faces with their weights, from the first to be dropped to the first to be kept.
fn worst_first(die: &Die, keep: Kept) -> Box<dyn Iterator<Item = (i64, &BigUint)> + '_> {
    if keep.is_highest() {
        Box::new(die.faces())
    } else {
        Box::new(die.faces().rev())
    }
}

/// What a die that shows `face` or a better one adds to the sum.
fn at_least_as_good(face: i64, die: &Die, keep: Kept) -> Die {
    let faces = if keep.is_highest() {
        die.only(SumRange::at_least(face))
    } else {
        die.only(SumRange::at_most(face))
    };

    match keep.success {
        Some(success) => faces.counting(success),
        None => faces,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;

    use super::*;
    use crate::dice::{Dice, Run};
    use crate::testing::{all_rolls, seeded};

    fn by_enumeration(faces: &[(i64, u64)], dice: usize, keep: Kept) -> Counts {
        let mut counts = BTreeMap::<i64, BigUint>::new();
        for (mut roll, weight) in all_rolls(faces, dice) {
            roll.sort_unstable();
            let kept = &roll[keep.below as usize..dice - keep.above as usize];
            let sum = kept.iter().map(|face| keep.score_of(*face)).sum();
            *counts.entry(sum).or_default() += weight;
        }
        Counts(counts.into_iter().collect())
    }

    fn any_faces() -> impl Strategy<Value = Vec<(i64, u64)>> {
        let even = (-3..4i64, 0..5i64, 1..4u64).prop_map(|(first, more, weight)| {
            (first..=first + more).map(|face| (face, weight)).collect()
        });
        let any = prop::collection::btree_map(-6..9i64, 1..5u64, 1..5).prop_map(Vec::from_iter);
        prop_oneof![even, any]
    }

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn every_method_matches_enumeration(
            faces in any_faces(),
            (number, dropped) in (1..4u64, 1..4u64),
            keeps_highest: bool,
            success in prop::option::weighted(0.3, (-2..5i64, 0..3i64)),
        ) {
            let keep = Kept {
                number,
                below: if keeps_highest { dropped } else { 0 },
                above: if keeps_highest { 0 } else { dropped },
                success: success.map(|(low, more)| SumRange::between(low, low + more)),
            };
            let runs = faces.iter().map(|&(face, weight)| Run::single(face, weight.into()));
            let term = Term {
                multiplier: 1,
                count: number + dropped,
                die: Die::from_runs(runs),
                keep: Some(keep),
            };

            let expected = by_enumeration(&faces, term.count as usize, keep);
            for method in KeepMethod::all_for(&term, keep) {
                let found = method.counts(&term, keep, &Progress::default()).unwrap();
                prop_assert_eq!(&found, &expected, "{:?}", method);
            }
        }
    }

    #[test]
    fn the_methods_agree_on_dice_too_many_to_enumerate() {
        for notation in ["40d20dl3", "30d12kl17", "3d300kh2", "200d6kh1"] {
            let dice: Dice = notation.parse().unwrap();
            let term = &Term::all(&dice)[0];
            let keep = term.keep.unwrap();

            let counts = |method: KeepMethod| method.counts(term, keep, &Progress::default());
            let expected = counts(KeepMethod::AnyDie);
            assert_eq!(counts(KeepMethod::EvenDie), expected, "{notation}");
            assert_eq!(counts(KeepMethod::Dropped), expected, "{notation}");
        }
    }
}
