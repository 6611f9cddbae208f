//! What the horizontal axis measures: the sum, the average per die or the standard score.

use serde::Deserialize;

use super::{Bins, Tick, ticks, ticks_at_sums};
use crate::dice::{Dice, ValueName};
use crate::distribution::{Source, Summary};

/// The standard-score axis runs this far each way.
pub(crate) const STANDARD_REACH: f64 = 4.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Axis {
    #[default]
    Sum,
    Average,
    Standard,
}

impl Axis {
    pub const ALL: [Self; 3] = [Self::Sum, Self::Average, Self::Standard];

    pub fn name(self, value: &ValueName) -> String {
        match self {
            Self::Sum => value.heading.clone(),
            Self::Average => "average per die".into(),
            Self::Standard => "standard score".into(),
        }
    }

    /// Only a sum of fixed dice has an average per die, and names have only their own axis.
    pub fn suits(self, dice: &Dice) -> bool {
        self == Self::Sum
            || !dice.scale().has_names() && (self != Self::Average || dice.is_plain_sum())
    }

    pub fn scale(self, summary: &Summary) -> Ruler {
        match self {
            Self::Sum => Ruler::SUMS,
            Self::Average => Ruler::per_die(&summary.dice),
            Self::Standard => Ruler::standard_score(summary),
        }
    }

    /// Each lies at a sum, whatever its label measures.
    pub fn ticks(
        self,
        bins: &Bins,
        scale: Ruler,
        tables: &[&dyn Source],
        columns: f64,
    ) -> Vec<Tick> {
        if self == Self::Sum {
            return ticks_at_sums(bins, tables, columns);
        }

        // A round number on the very edge must not come and go with the last bit of a float.
        let left = scale.place(bins.left) - 1e-9;
        let right = scale.place(bins.right) + 1e-9;
        let mut ticks = ticks(left, right, columns, 0.0);
        for tick in &mut ticks {
            tick.place = scale.sum(tick.place);
        }
        ticks
    }

    /// Sums follow the probability. The other two axes stand still, so that the bell is seen to
    /// narrow or settle.
    pub fn bins(self, summary: &Summary, tables: &[&dyn Source], columns: usize) -> Bins {
        match self {
            Self::Sum => Bins::fitted(tables, columns),
            Self::Average => {
                let table = summary.table();
                let half_step = table.spacing() as f64 / 2.0;
                let left = table.lowest() as f64 - half_step;
                let right = table.highest() as f64 + half_step;
                Bins::fixed(tables, left, right, columns)
            }
            Self::Standard => {
                let scale = self.scale(summary);
                let left = scale.sum(-STANDARD_REACH);
                let right = scale.sum(STANDARD_REACH);
                Bins::fixed(tables, left, right, columns)
            }
        }
    }
}

/// A place on the axis is `(sum - origin) / unit`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ruler {
    origin: f64,
    unit: f64,
}

impl Ruler {
    pub const SUMS: Self = Self {
        origin: 0.0,
        unit: 1.0,
    };

    pub fn per_die(dice: &Dice) -> Self {
        Self {
            origin: 0.0,
            unit: dice.kept().max(1) as f64,
        }
    }

    fn standard_score(summary: &Summary) -> Self {
        match summary.normal {
            Some(normal) => Self {
                origin: normal.mean,
                unit: normal.sd,
            },
            // A single possible sum has no spread to divide by.
            None => Self {
                origin: summary.table().lowest() as f64,
                unit: 1.0,
            },
        }
    }

    pub fn place(self, sum: f64) -> f64 {
        (sum - self.origin) / self.unit
    }

    pub fn sum(self, place: f64) -> f64 {
        place * self.unit + self.origin
    }
}
