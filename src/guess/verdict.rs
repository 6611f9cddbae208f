//! Where a guess and the truth differ, in a kind sentence.

use std::cmp::Ordering;

use super::{AnswerKey, Marking, Sketch, TypedAnswer, WrongWay};
use crate::chart::Bins;
use crate::dice::SumRange;
use crate::distribution::{End, Summary};
use crate::explain::Unreduced;
use crate::number::{Chance, Count};
use crate::text::{capitalised, grouped};

/// A sketch is very close if no more than this share of it stands in the wrong bars.
const CLOSE_SKETCH: f64 = 0.06;
const FAIR_SKETCH: f64 = 0.15;
const MOST_DIGITS: usize = 12;
/// Floats that differ by less are the same number.
const SAME: f64 = 1e-9;

/// `11%`, to the nearest whole percent, since nobody draws more exactly than that.
pub(crate) fn rough_percent(share: f64) -> String {
    match share {
        0.0 => "0%".into(),
        ..0.005 => "under 1%".into(),
        0.995..1.0 => "over 99%".into(),
        _ => format!("{:.0}%", (100.0 * share).round()),
    }
}

/// `7`, or `10 to 12` for a bar of several sums.
pub(crate) fn sums_of_bar(bins: &Bins, bar: usize, highest_sum: i64) -> String {
    let (first, last) = bins.sums(bar).into_inner();
    let [first, last] = [first, last.min(highest_sum)].map(|sum| bins.amount(sum));
    match last {
        _ if bins.rest_at(bar) == Some(End::High) => End::High.label_of(first),
        _ if bins.rest_at(bar) == Some(End::Low) => End::Low.label_of(last),
        last if last == first => first.to_string(),
        last => format!("{first} to {last}"),
    }
}

fn percent(chance: &Chance) -> String {
    chance.percentage().plain()
}

pub(crate) fn on_sketch(sketch: &Sketch, truth: &Summary) -> String {
    let table = truth.table();
    let bins = Sketch::bins(table);
    let totals = bins.totals(table);
    let excess = |bar: &usize| sketch.share(*bar) - totals[*bar].unwrap_or(0.0);

    let misplaced: f64 = (0..bins.bars).map(|bar| excess(&bar).max(0.0)).sum();
    let praise = match misplaced {
        ..SAME => return "Exactly right! Your guess has the true shape.".into(),
        ..CLOSE_SKETCH => "Very close!",
        ..FAIR_SKETCH => "Not far off.",
        _ => "A good try.",
    };

    let mut bars: Vec<usize> = (0..bins.bars).collect();
    bars.sort_by(|a, b| excess(a).total_cmp(&excess(b)));
    let sums = |bar| sums_of_bar(&bins, bar, table.highest());
    let figures = |bar| {
        let (first, last) = bins.sums(bar).into_inner();
        let chance = truth.table().chance(SumRange::between(first, last));
        format!(
            "{}, not {}",
            percent(&chance),
            rough_percent(sketch.share(bar))
        )
    };

    let (too_low, too_high) = (bars[0], bars[bars.len() - 1]);
    format!(
        "{praise} {} is more likely than you guessed ({}), and {} is less likely ({}).",
        capitalised(&truth.dice.value_name().with_amount(&sums(too_low))),
        figures(too_low),
        sums(too_high),
        figures(too_high)
    )
}

pub(crate) fn on_sum(picked: i64, truth: &Summary) -> String {
    let chance = |sum| percent(&truth.table().chance(SumRange::exactly(sum)));
    let (peak, name) = (truth.peak(), truth.dice.value_name());
    let (guess, best, noun) = (name.label(picked), name.label(peak), name.noun);

    if truth.all_sums_are_modes() {
        format!(
            "Your guess of {guess} is as good as any: each {noun} has a chance of {}.",
            chance(peak)
        )
    } else if truth.modes().is_some_and(|modes| modes.contains(&picked)) {
        format!(
            "Exactly right! No {noun} is more likely than {guess}, at {}.",
            chance(picked)
        )
    } else if truth.modes().is_some() && chance(picked) == chance(peak) {
        format!(
            "Your guess of {guess} has a chance of {}. The best bet is {best}, but only just.",
            chance(picked)
        )
    } else if truth.modes().is_none() {
        format!(
            "Your guess of {guess} has a chance of {}. The best bet is {}.",
            chance(picked),
            truth.modes_in_words()
        )
    } else {
        format!(
            "Your guess of {guess} has a chance of {}. A better bet is {best}, at {}.",
            chance(picked),
            chance(peak)
        )
    }
}

/// An estimated chance is taken to fifteen places, but never as 0 or 1.
pub(crate) fn on_chance(guess: &TypedAnswer, truth: &Chance, wrong_ways: &[WrongWay]) -> Marking {
    const PLACES: u64 = 10u64.pow(15);
    let near = || {
        Unreduced::new(
            ((truth.to_f64() * PLACES as f64) as u64).clamp(1, PLACES - 1),
            PLACES,
        )
    };
    let key = AnswerKey {
        answer: truth.exact().map_or_else(near, Unreduced::from),
        is_a_chance: true,
        wrong_ways: wrong_ways.to_vec(),
    };
    key.mark(guess)
}

pub(crate) fn on_count(guessed: u64, truth: &Count) -> String {
    let count = truth.readable(MOST_DIGITS);
    let ordering = match truth {
        Count::Exact(truth) => truth.cmp(&guessed.into()),
        Count::Bounded(truth) if truth.to_f64() < guessed as f64 => Ordering::Less,
        Count::Bounded(_) => Ordering::Greater,
    };
    let more_or_fewer = match ordering {
        Ordering::Equal => return format!("Exactly right! Your guess of {count} is the answer."),
        Ordering::Greater => "more",
        Ordering::Less => "fewer",
    };
    let guessed = grouped(guessed);
    format!(
        "A good try. The answer is {count}, which is {more_or_fewer} than your guess of {guessed}."
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::Progress;

    fn summary(notation: &str) -> Summary {
        Summary::compute(&notation.parse().unwrap(), &Progress::default()).unwrap()
    }

    fn sketch_of(levels: &[u8]) -> Sketch {
        let mut sketch = Sketch::default();
        for (bar, level) in levels.iter().enumerate() {
            sketch.draw(bar, *level);
        }
        sketch
    }

    #[test]
    fn only_the_proportions_of_a_sketch_count() {
        let triangle = sketch_of(&[2, 4, 6, 8, 10, 12, 10, 8, 6, 4, 2]);
        assert!(on_sketch(&triangle, &summary("2d6")).starts_with("Exactly right"));
    }

    #[test]
    fn a_flat_sketch_is_told_where_it_is_furthest_out() {
        let verdict = on_sketch(&sketch_of(&[3; 11]), &summary("2d6"));

        assert!(verdict.contains("7 is more likely than you guessed (16.67%, not 9%)"));
        assert!(verdict.contains("is less likely (2.78%, not 9%)"));
    }

    #[test]
    fn a_verdict_has_no_exponents() {
        assert!(
            on_sketch(&sketch_of(&[3]), &summary("1000d6")).contains("(under 0.01%, not 100%)")
        );
    }

    #[test]
    fn any_of_the_most_likely_sums_is_a_good_guess() {
        assert!(on_sum(11, &summary("3d6")).starts_with("Exactly right"));
        assert!(on_sum(9, &summary("3d6")).contains("11.57%. A better bet is 10, at 12.50%"));
        assert!(on_sum(2, &summary("d6")).contains("as good as any"));
    }

    #[test]
    fn a_count_is_told_which_way_it_is_out() {
        assert!(on_count(25, &Count::Exact(25u32.into())).starts_with("Exactly right"));
        assert!(
            on_count(6, &Count::Exact(25u32.into()))
                .contains("25, which is more than your guess of 6")
        );
    }

    #[test]
    fn a_chance_is_exactly_right_only_if_it_is() {
        let verdict = |typed, truth: &Chance| {
            on_chance(&TypedAnswer::of_a_chance(typed).unwrap(), truth, &[]).feedback
        };
        let sixth = Chance::of_fraction(6, 36);
        assert_eq!(verdict("1/6", &sixth), "Exactly right!");
        assert!(verdict("0.17", &sixth).contains("rounded"));
        assert!(verdict("0.01", &sixth).ends_with("too low."));
        assert!(verdict("16%", &sixth).contains("round the last"));
        assert!(verdict("7/36", &sixth).contains("too high"));

        // No float can tell this chance from 0.
        let all_sixes = summary("1000d6").table().chance(SumRange::exactly(6000));
        assert!(verdict("0", &all_sixes).contains("too low"));
    }
}
