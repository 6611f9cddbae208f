//! How long a method takes on this machine.

use std::fmt;
use std::time::{Duration, Instant};

use super::Method;

use crate::error::Result;
use crate::explain::Addends;
use crate::progress::Progress;

/// Powers of ten of seconds: what is run in full, and what is run as a sample of something longer.
const MEASURED_UP_TO: f64 = 0.0;
const SAMPLED_UP_TO: f64 = -1.3;
/// A timing is not worth more memory than this.
const MOST_BYTES: f64 = 2e8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Timing {
    /// The power of ten, since recursion can need more seconds than a float holds.
    log_seconds: f64,
    pub measured: bool,
}

fn log_seconds_of<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let start = Instant::now();
    let _result = std::hint::black_box(work()?);
    Ok(start.elapsed().as_secs_f64().max(1e-9).log10())
}

/// Runs the method if that takes under about a second. Otherwise it runs on fewer dice, and scales up by the steps.
/// The fast method has run already, in `fast_time`.
pub(crate) fn time(
    method: Method,
    addends: &Addends,
    fast_time: Duration,
    progress: &Progress,
) -> Result<Timing> {
    if method == Method::Fast {
        return Ok(Timing {
            log_seconds: fast_time.as_secs_f64().max(1e-9).log10(),
            measured: true,
        });
    }
    let predicted = |addends: &Addends| method.predicted_cost(addends).log_seconds;
    let runs_within = |addends: &Addends, limit| {
        predicted(addends) <= limit
            && method.predicted_cost(addends).bytes <= MOST_BYTES
            && method.obstacle(addends).is_none()
    };
    if runs_within(addends, MEASURED_UP_TO) {
        return Ok(Timing {
            log_seconds: log_seconds_of(|| method.run(addends, progress))?,
            measured: true,
        });
    }
    let samples = (1..addends.count()).map(|count| addends.first(count));
    let sample = samples
        .take_while(|sample| runs_within(sample, SAMPLED_UP_TO))
        .last();
    // A very short run would time the clock, not the method.
    let correction = match sample.filter(|sample| predicted(sample) > -4.0) {
        Some(sample) => log_seconds_of(|| method.run(&sample, progress))? - predicted(&sample),
        None => 0.0,
    };
    Ok(Timing {
        log_seconds: predicted(addends) + correction,
        measured: false,
    })
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNITS: [(f64, &str); 7] = [
            (1e-6, "µs"),
            (1e-3, "ms"),
            (1.0, "s"),
            (60.0, "minutes"),
            (3600.0, "hours"),
            (86_400.0, "days"),
            (31_557_600.0, "years"),
        ];
        let (size, unit) = UNITS
            .into_iter()
            .rfind(|(size, _)| size.log10() <= self.log_seconds)
            .unwrap_or(UNITS[0]);
        let power = self.log_seconds - size.log10();
        f.write_str(if self.measured { "" } else { "≈ " })?;
        match power {
            ..1.0 => write!(f, "{:.1} {unit}", 10f64.powf(power)),
            ..3.0 => write!(f, "{:.0} {unit}", 10f64.powf(power)),
            _ => write!(
                f,
                "{}e{} {unit}",
                10f64.powf(power.fract()).round().min(9.0),
                power.floor()
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn estimates_are_marked_and_in_fitting_units() {
        let text = |log_seconds, measured| {
            Timing {
                log_seconds,
                measured,
            }
            .to_string()
        };
        assert_eq!(text(0.0025f64.log10(), true), "2.5 ms");
        assert_eq!(text(1200f64.log10(), false), "≈ 20 minutes");
        assert_eq!(text(770.0, false), "≈ 3e762 years");
    }
}
