//! Which sums go in which bar, and how high it is: for the screen and the SVG alike.

mod bins;
mod ticks;

use std::ops::RangeInclusive;

use serde::Deserialize;

pub(crate) use bins::Bins;
pub(crate) use ticks::{round_steps, step_label, ticks};

use crate::dice::Event;
use crate::distribution::{Normal, Summary, Table};
use crate::experiment::Tally;
use crate::number::digits::percent;
use crate::text::grouped;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Mode {
    #[default]
    Exactly,
    AtMost,
    AtLeast,
}

impl Mode {
    pub const ALL: [Self; 3] = [Self::Exactly, Self::AtMost, Self::AtLeast];

    /// What is counted for a bar or a row that holds the sums `low` to `high`.
    pub fn event(self, sums: RangeInclusive<i64>) -> Event {
        let (low, high) = sums.into_inner();
        match self {
            Self::Exactly => Event::between(low, high),
            Self::AtMost => Event::at_most(high),
            Self::AtLeast => Event::at_least(low),
        }
    }

    pub fn heading(self) -> &'static str {
        ["probability", "at most", "at least"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Axis {
    #[default]
    Sum,
    Average,
    Standard,
}

/// A place on the axis is `(sum - origin) / unit`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    origin: f64,
    unit: f64,
}

impl Scale {
    pub const SUMS: Self = Self {
        origin: 0.0,
        unit: 1.0,
    };

    pub fn place(self, sum: f64) -> f64 {
        (sum - self.origin) / self.unit
    }

    pub fn sum(self, place: f64) -> f64 {
        place * self.unit + self.origin
    }
}

/// The standard-score axis runs this far each way.
const STANDARD_REACH: f64 = 4.0;

impl Axis {
    pub const ALL: [Self; 3] = [Self::Sum, Self::Average, Self::Standard];

    pub fn name(self) -> &'static str {
        ["sum", "average per die", "standard score"][self as usize]
    }

    pub fn scale(self, summary: &Summary) -> Scale {
        match (self, summary.normal) {
            (Self::Sum, _) => Scale::SUMS,
            (Self::Average, _) => Scale {
                origin: 0.0,
                unit: summary.dice.kept().max(1) as f64,
            },
            (Self::Standard, Some(normal)) => Scale {
                origin: normal.mean,
                unit: normal.sd,
            },
            (Self::Standard, None) => Scale {
                origin: summary.table().lowest() as f64,
                unit: 1.0,
            },
        }
    }

    /// Sums follow the probability. The other two axes stand still, so that the bell is seen to narrow or settle.
    pub fn bins(self, summary: &Summary, tables: &[&Table], columns: usize) -> Bins {
        let (scale, table) = (self.scale(summary), summary.table());
        let half_step = table.spacing() as f64 / 2.0;
        match self {
            Self::Sum => Bins::fitted(tables, columns),
            Self::Average => Bins::fixed(
                tables,
                table.lowest() as f64 - half_step,
                table.highest() as f64 + half_step,
                columns,
            ),
            Self::Standard => Bins::fixed(
                tables,
                scale.sum(-STANDARD_REACH),
                scale.sum(STANDARD_REACH),
                columns,
            ),
        }
    }
}

impl Bins {
    /// The probability that each bar shows; `None` where it holds no possible sum.
    pub fn heights(&self, table: &Table, mode: Mode) -> Vec<Option<f64>> {
        let height = |(low, high)| {
            let event = mode.event(low..=high);
            (!table.indices(low, high).is_empty())
                .then(|| table.share_of(table.indices(event.low, event.high)))
        };
        (0..self.bars)
            .map(|bar| height(self.sums(bar).into_inner()))
            .collect()
    }

    /// The same for rolls that were made; `None` where there were none.
    pub fn shares(&self, tally: &Tally, mode: Mode) -> Vec<Option<f64>> {
        let counts = (0..self.bars).map(|bar| tally.count(mode.event(self.sums(bar))));
        counts
            .map(|count| (count > 0).then(|| count as f64 / tally.rolls() as f64))
            .collect()
    }

    /// The height of the normal curve at `x`, on the scale of these bars.
    pub fn curve(&self, normal: Normal, table: &Table, mode: Mode, x: f64) -> f64 {
        let width = self.bar_width().max(table.spacing() as f64);
        match mode {
            Mode::Exactly => normal.density(x) * width,
            Mode::AtMost => normal.below(x + width / 2.0),
            Mode::AtLeast => normal.above(x - width / 2.0),
        }
    }

    /// The probability of the sums in no bar, as text, if there are any.
    pub fn outside(&self, table: &Table) -> Option<String> {
        let inside = if self.bars == 0 {
            0..0
        } else {
            table.indices(self.first, *self.sums(self.bars - 1).end())
        };
        (inside.len() < table.len())
            .then(|| percent(&(table.total() - table.count_of(inside)), table.total()))
    }

    /// What a bar's height means, where bars hold several sums.
    pub fn grouping(&self, table: &Table, mode: Mode) -> Option<String> {
        let sums = grouped(self.per_bar);
        let (low, high) = self.sums(self.bars.checked_sub(1)?).into_inner();
        let short = mode == Mode::Exactly
            && low <= table.highest()
            && table.highest() < high
            && table.share_of(table.indices(low, high)) > 1e-3;
        (self.per_bar > 1).then(|| match mode {
            Mode::Exactly if short => format!("bar = chance of {sums} sums (last bar: fewer)"),
            Mode::Exactly => format!("bar = chance of {sums} sums together"),
            Mode::AtMost => format!("bar = at most the last of its {sums} sums"),
            Mode::AtLeast => format!("bar = at least the first of its {sums} sums"),
        })
    }
}
