//! How long a method takes on this machine.
//!
//! Times are kept as powers of ten of seconds, since recursion can need more than a float holds.

use std::fmt;
use std::hint::black_box;
use std::time::Duration;

use web_time::Instant;

use super::Method;
use crate::error::Result;
use crate::explain::Addends;
use crate::page_limits::seconds_to_spare;
use crate::progress::Progress;

/// Anything up to this is run in full.
const MOST_SECONDS_MEASURED: f64 = seconds_to_spare(1.0);
/// 50 ms: the sample that stands for something longer.
const LONGEST_SAMPLE: f64 = -1.3;
/// 100 µs: a shorter run would time the clock, not the method.
const SHORTEST_SAMPLE: f64 = -4.0;
/// A timing is not worth more memory than this.
const MOST_BYTES: f64 = 2e8;

/// The seconds in each, ascending.
const UNITS: [(f64, &str); 7] = [
    (1e-6, "µs"),
    (1e-3, "ms"),
    (1.0, "s"),
    (60.0, "minutes"),
    (3600.0, "hours"),
    (86_400.0, "days"),
    (31_557_600.0, "years"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Timing {
    log_seconds: f64,
    pub measured: bool,
}

impl Timing {
    fn measurement(log_seconds: f64) -> Self {
        Self {
            log_seconds,
            measured: true,
        }
    }

    fn estimate(log_seconds: f64) -> Self {
        Self {
            log_seconds,
            measured: false,
        }
    }
}

/// Runs the method if that takes under about a second. Otherwise it runs on fewer dice, and scales
/// up by the steps. The fast method has run already, in `fast_time`.
pub(crate) fn time(
    method: Method,
    addends: &Addends,
    fast_time: Duration,
    progress: &Progress,
) -> Result<Timing> {
    if method == Method::Fast {
        return Ok(Timing::measurement(log_seconds_in(fast_time)));
    }
    if runs_within(method, addends, MOST_SECONDS_MEASURED.log10()) {
        return Ok(Timing::measurement(measure(method, addends, progress)?));
    }

    let correction = match largest_sample(method, addends) {
        Some(sample) => measure(method, &sample, progress)? - predict(method, &sample),
        None => 0.0,
    };
    Ok(Timing::estimate(predict(method, addends) + correction))
}

/// As many of the dice as run quickly, unless they are too few to be timed.
fn largest_sample(method: Method, addends: &Addends) -> Option<Addends> {
    let mut largest = None;
    for count in 1..addends.count() {
        let sample = addends.first(count);
        if !runs_within(method, &sample, LONGEST_SAMPLE) {
            break;
        }
        largest = Some(sample);
    }
    largest.filter(|sample| predict(method, sample) > SHORTEST_SAMPLE)
}

fn runs_within(method: Method, addends: &Addends, log_seconds: f64) -> bool {
    let cost = method.predicted_cost(addends);
    let is_cheap = cost.log_seconds <= log_seconds && cost.bytes <= MOST_BYTES;
    is_cheap && method.obstacle(addends).is_none()
}

fn predict(method: Method, addends: &Addends) -> f64 {
    method.predicted_cost(addends).log_seconds
}

fn measure(method: Method, addends: &Addends, progress: &Progress) -> Result<f64> {
    let start = Instant::now();
    // The result is named so that it is freed only after the clock is read.
    let _result = black_box(method.run(addends, progress)?);
    Ok(log_seconds_in(start.elapsed()))
}

fn log_seconds_in(duration: Duration) -> f64 {
    let never_zero = duration.max(Duration::from_nanos(1));
    never_zero.as_secs_f64().log10()
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.measured {
            f.write_str("≈ ")?;
        }

        let largest_reached = UNITS
            .into_iter()
            .rfind(|(seconds, _)| seconds.log10() <= self.log_seconds);
        let (seconds_in_unit, unit) = largest_reached.unwrap_or(UNITS[0]);

        let power = self.log_seconds - seconds_in_unit.log10();
        if power < 1.0 {
            write!(f, "{:.1} {unit}", 10f64.powf(power))
        } else if power < 3.0 {
            write!(f, "{:.0} {unit}", 10f64.powf(power))
        } else {
            let leading_digit = 10f64.powf(power.fract()).round().min(9.0);
            write!(f, "{leading_digit}e{} {unit}", power.floor())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn estimates_are_marked_and_in_fitting_units() {
        let short = Timing::measurement(f64::log10(0.0025));
        assert_eq!(short.to_string(), "2.5 ms");

        let long = Timing::estimate(f64::log10(1200.0));
        assert_eq!(long.to_string(), "≈ 20 minutes");

        let endless = Timing::estimate(770.0);
        assert_eq!(endless.to_string(), "≈ 3e762 years");
    }
}
