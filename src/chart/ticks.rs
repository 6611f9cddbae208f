//! Round numbers along an axis.

pub(crate) struct Tick {
    pub place: f64,
    pub label: String,
}

/// 1, 2, 5, 10, 20, … times a power of ten, from the first that is at least `least`.
pub(crate) fn round_steps(least: f64) -> impl Iterator<Item = f64> {
    let least = least.max(1e-300);
    let start = least.log10().floor().min(300.0) as i32;
    let steps = (start..start + 40)
        .flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
    steps.filter(move |step| *step >= least * (1.0 - 1e-9))
}

/// A multiple of a round `step`, with as many decimals as the step has.
pub(crate) fn step_label(value: f64, step: f64) -> String {
    match (-step.log10() - 1e-9).ceil().max(0.0) as usize {
        decimals @ 0..=6 => format!("{:.decimals$}", value + 0.0),
        _ if value == 0.0 => "0".into(),
        _ => format!("{value:.1e}"),
    }
}

/// As many ticks from `low` to `high` as leave their labels apart on an axis `columns` characters long.
pub(crate) fn ticks(low: f64, high: f64, columns: f64, least_step: f64) -> Vec<Tick> {
    let per_column = (high - low) / columns.max(1.0);
    let label_width = |step: f64| {
        [low, high]
            .map(|end| step_label(end, step).len())
            .into_iter()
            .max()
            .unwrap_or(0)
    };
    let fits = |step: &f64| *step >= per_column * (label_width(*step) + 3) as f64;
    let Some(step) = round_steps(per_column.max(least_step)).find(fits) else {
        return Vec::new();
    };
    let multiples = (low / step).ceil() as i64..=(high / step).floor() as i64;
    multiples
        .map(|multiple| multiple as f64 * step)
        .map(|place| Tick {
            place,
            label: step_label(place, step),
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(low: f64, high: f64, least_step: f64) -> Vec<String> {
        ticks(low, high, 48.0, least_step)
            .into_iter()
            .map(|tick| tick.label)
            .collect()
    }

    #[test]
    fn ticks_fall_on_round_numbers() {
        assert_eq!(labels(3308.5, 3692.5, 1.0), ["3400", "3500", "3600"]);
        assert_eq!(labels(-0.3, 0.45, 0.0), ["-0.2", "0.0", "0.2", "0.4"]);
    }
}
