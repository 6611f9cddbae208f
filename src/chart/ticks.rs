//! Round numbers along an axis.

use super::Bins;
use crate::distribution::Source;
use crate::text::shortened;

/// Keeps a step that floats have made a hair too small or too large from being misjudged.
const ROUNDING_SLACK: f64 = 1e-9;
/// How many powers of ten [`round_steps`] goes through.
const POWERS: i32 = 40;
/// A label that needs more decimals is written in scientific notation.
const MOST_DECIMALS: usize = 6;
/// The fewest blank characters between two labels.
const LABEL_GAP: usize = 3;

#[derive(Clone)]
pub(crate) struct Tick {
    pub place: f64,
    pub label: String,
}

/// 1, 2, 5, 10, 20, … times a power of ten, from the first that is at least `least`.
pub(crate) fn round_steps(least: f64) -> impl Iterator<Item = f64> {
    // Both bounds keep the powers within what a float can hold.
    let least = least.max(1e-300);
    let first_power = least.log10().floor().min(300.0) as i32;

    (first_power..first_power + POWERS)
        .flat_map(round_steps_at_power)
        .filter(move |step| *step >= least * (1.0 - ROUNDING_SLACK))
}

fn round_steps_at_power(power: i32) -> [f64; 3] {
    let unit = 10f64.powi(power);
    [unit, 2.0 * unit, 5.0 * unit]
}

/// A multiple of a round `step`, with as many decimals as the step has.
pub(crate) fn step_label(value: f64, step: f64) -> String {
    let decimals = (-step.log10() - ROUNDING_SLACK).ceil().max(0.0) as usize;
    if decimals <= MOST_DECIMALS {
        // Adding zero turns -0 into 0.
        format!("{:.decimals$}", value + 0.0)
    } else if value == 0.0 {
        "0".into()
    } else {
        format!("{value:.1e}")
    }
}

/// As many ticks from `low` to `high` as leave their labels apart, on an axis that is `columns`
/// characters long.
pub(crate) fn ticks(low: f64, high: f64, columns: f64, least_step: f64) -> Vec<Tick> {
    let Some(step) = smallest_legible_step(low, high, columns, least_step) else {
        return Vec::new();
    };

    let first = (low / step).ceil() as i64;
    let last = (high / step).floor() as i64;
    let mut ticks = Vec::new();
    for multiple in first..=last {
        let place = multiple as f64 * step;
        let label = step_label(place, step);
        ticks.push(Tick { place, label });
    }
    ticks
}

/// The same along an axis of sums, with each tick moved to the nearest sum that can be rolled.
pub(crate) fn ticks_at_sums(bins: &Bins, tables: &[&dyn Source], columns: f64) -> Vec<Tick> {
    let mut ticks = ticks_at_listed_sums(bins, tables, columns);

    // The bar for the rest always has its label, and others make way for it.
    for bar in bins.rest_bars() {
        let (label, sums) = (bins.label(bar), bins.sums(bar));
        let place = (*sums.start() as f64).midpoint(*sums.end() as f64);
        let distance = |tick: &Tick| (bins.across(tick.place) - bins.across(place)).abs() * columns;
        let is_beyond = |tick: &Tick| bins.event(bar).contains(tick.place as i64);
        ticks.retain(|tick| {
            !is_beyond(tick) && distance(tick) > (label.len() + tick.label.len() / 2) as f64 + 1.0
        });
        ticks.push(Tick { place, label });
    }
    ticks.sort_by(|one, other| one.place.total_cmp(&other.place));
    ticks
}

fn ticks_at_listed_sums(bins: &Bins, tables: &[&dyn Source], columns: f64) -> Vec<Tick> {
    // A name cannot be told from its neighbours, so each has a label, however short.
    if bins.scale.has_names() && bins.per_bar == 1 {
        let room = (columns as usize / bins.bars.max(1)).saturating_sub(1);
        let tick = |bar| Tick {
            place: *bins.sums(bar).start() as f64,
            label: shortened(&bins.label(bar), room),
        };
        if room > 1 {
            return (0..bins.bars).map(tick).collect();
        }
    }
    let parts = bins.scale.parts as f64;
    let mut at_sums: Vec<Tick> = Vec::new();
    for round in ticks(bins.left / parts, bins.right / parts, columns, 1.0 / parts) {
        let round = (round.place * parts).round() as i64;
        let nearest_of_each = tables.iter().map(|table| table.nearest(round));
        let Some(sum) = nearest_of_each.min_by_key(|sum| sum.abs_diff(round)) else {
            continue;
        };

        let place = sum as f64;
        let label = bins.amount(sum).to_string();
        let is_clear_of = |last: &Tick| {
            let apart = columns * (bins.across(place) - bins.across(last.place));
            apart > label.len().max(last.label.len()) as f64
        };
        if (bins.left..=bins.right).contains(&place) && at_sums.last().is_none_or(is_clear_of) {
            at_sums.push(Tick { place, label });
        }
    }
    at_sums
}

fn smallest_legible_step(low: f64, high: f64, columns: f64, least_step: f64) -> Option<f64> {
    let per_column = (high - low) / columns.max(1.0);

    round_steps(per_column.max(least_step)).find(|&step| {
        let widest_label = step_label(low, step)
            .len()
            .max(step_label(high, step).len());
        step >= per_column * (widest_label + LABEL_GAP) as f64
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Distribution;
    use crate::text::joined;

    fn labels(low: f64, high: f64, least_step: f64) -> Vec<String> {
        let ticks = ticks(low, high, 48.0, least_step);
        ticks.into_iter().map(|tick| tick.label).collect()
    }

    #[test]
    fn ticks_of_sums_stand_only_at_sums_that_can_be_rolled() {
        for (dice, sums) in [
            ("2*d6+1", "3 5 7 9 11 13"),
            ("d{1,10,100}", "1 10 100"),
            ("2d6", "2 3 4 5 6 7 8 9 10 11 12"),
        ] {
            let table = Distribution::of(&dice.parse().unwrap()).unwrap().table;
            let ticks = ticks_at_sums(&Bins::fitted(&[&table], 130), &[&table], 110.0);
            assert_eq!(joined(ticks.iter().map(|tick| &tick.label), " "), sums);
        }
    }

    #[test]
    fn ticks_fall_on_round_numbers() {
        assert_eq!(labels(3308.5, 3692.5, 1.0), ["3400", "3500", "3600"]);
        assert_eq!(labels(-0.3, 0.45, 0.0), ["-0.2", "0.0", "0.2", "0.4"]);
    }
}
