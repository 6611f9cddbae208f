//! What each way of keeping dice is estimated to cost.

use super::KeepMethod;
use crate::dice::MAX_SUM;
use crate::distribution::cost::{
    Cost, NANOSECOND, accumulate_seconds, limbs, listed_bytes, merge_seconds, most_sums,
    product_seconds, total_bits,
};
use crate::distribution::routes::terms;
use crate::distribution::term::{Kept, Term};

impl KeepMethod {
    pub fn cost(self, term: &Term, keep: Kept) -> Cost {
        match self {
            Self::AnyDie => of_any_die(term, keep),
            Self::EvenDie => of_even_die(term, keep),
            Self::Dropped => of_dropped(term, keep),
        }
    }
}

fn of_any_die(term: &Term, keep: Kept) -> Cost {
    let sums = most_sums(term);
    let bits = total_bits(term);
    let kept = keep.number as f64;

    // For each face: the window over the better faces,
    let runs = term.scores().runs().len() as f64;
    let each_cell = if runs > 1.0 {
        runs * merge_seconds(runs, sums, bits, term.count) / 2.0
    } else {
        (40.0 + 2.5 * limbs(bits)) * NANOSECOND
    };
    let accumulating = accumulate_seconds(sums, bits);
    let sliding = (kept - 1.0) * sums * (each_cell + accumulating / kept) / 3.0;

    // the ways of the other dice,
    let weighing = seconds_for_the_rest(term, keep);

    // and picking out those better faces.
    let setup = accumulating + 300.0 * term.die.runs().len() as f64 * NANOSECOND;

    let faces = term.die.face_count() as f64;
    Cost {
        seconds: faces * (sliding + weighing + setup),
        bytes: listed_bytes(sums, bits) * 1.5 + kept * binomial_bits(term, keep.number) / 8.0,
        sums,
        bits,
    }
}

fn of_even_die(term: &Term, keep: Kept) -> Cost {
    let sums = term.lattice().len() as f64;
    let (faces, kept) = (term.die.face_count() as f64, keep.number as f64);

    // Along the way the numbers outgrow the counts by a binomial.
    let bits = total_bits(term);
    let each_term = (60.0 + 7.0 * limbs(bits + kept)) * NANOSECOND;
    let terms = faces * kept * (kept + 1.0) / 2.0;
    let running_totals = kept * sums * addition_seconds(bits + kept);

    Cost {
        seconds: terms * each_term + running_totals + faces * seconds_for_the_rest(term, keep),
        bytes: listed_bytes(sums + 2.0 * faces, bits + kept),
        sums,
        bits,
    }
}

fn of_dropped(term: &Term, keep: Kept) -> Cost {
    let dropped = term.count - keep.number;
    let bits = total_bits(term);

    // The sum of all the dice is worked out, though it may pass the limit that the kept ones meet.
    let all_added = Term {
        multiplier: 1,
        die: term.scores(),
        keep: None,
        ..*term
    };
    if all_added.reach() > MAX_SUM as f64 {
        return Cost {
            seconds: f64::INFINITY,
            bytes: f64::INFINITY,
            ..Cost::OF_NO_DICE
        };
    }
    let power = terms::plan(all_added).cost;

    let factor_bits =
        binomial_bits(term, dropped) + bits * (dropped - 1) as f64 / term.count as f64;
    let weighing = product_seconds(bits, factor_bits) * (dropped - 1) as f64 / dropped as f64;
    let each_sum = weighing + 4.0 * addition_seconds(bits);
    let each_power = power.seconds + power.sums * each_sum + 20_000.0 * NANOSECOND;

    // On average a power has half of the faces.
    let powers = (term.die.face_count() + 1) as f64 * dropped as f64 / 2.0;
    let points = term.lattice().len() as f64;
    Cost {
        seconds: powers * each_power + points * addition_seconds(0.0),
        bytes: 2.0 * power.bytes + listed_bytes(most_sums(term), bits) + 32.0 * points,
        sums: most_sums(term),
        bits,
    }
}

/// For one face: the ways of the dice that do not beat it, for each number that do.
fn seconds_for_the_rest(term: &Term, keep: Kept) -> f64 {
    let bits = total_bits(term);
    let power = product_seconds(bits, bits) / 4.0;
    let weighing = product_seconds(bits, binomial_bits(term, keep.number));
    power + keep.number as f64 * (weighing + 4.0 * product_seconds(bits, 64.0))
}

/// Of the number of ways to choose up to so many of the dice.
fn binomial_bits(term: &Term, chosen: u64) -> f64 {
    let dice = term.count as f64;
    total_bits(term).min(chosen as f64 * dice.log2()).min(dice)
}

fn addition_seconds(bits: f64) -> f64 {
    (25.0 + 0.8 * limbs(bits)) * NANOSECOND
}
