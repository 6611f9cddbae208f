//! Which sums of a table are listed, and how.

use std::ops::Range;

use super::{Format, JsonField, Value};
use crate::distribution::PossibleSums;
use crate::error::{Error, Result};
use crate::number::Amount;

#[derive(Clone, Copy)]
pub(crate) struct Listing {
    pub format: Format,
    /// So many decimals, if given, replace percentages and significant digits.
    pub places: Option<usize>,
    pub wanted: ListedSums,
}

/// The lowest and the highest sum that may be listed.
#[derive(Clone, Copy, Default)]
pub(crate) struct ListedSums {
    from: Option<f64>,
    to: Option<f64>,
}

impl Listing {
    pub fn whole(format: Format) -> Self {
        Self {
            format,
            places: None,
            wanted: ListedSums::default(),
        }
    }
}

impl ListedSums {
    pub fn of(from: Option<f64>, to: Option<f64>) -> Result<Self> {
        if from.into_iter().chain(to).any(|end| !end.is_finite()) {
            return Err(Error::refused(
                "--from and --to need numbers",
                "for example --from 10",
            ));
        }
        if let (Some(from), Some(to)) = (from, to)
            && from > to
        {
            return Err(Error::refused(
                format!("no sum is from {from} to {to}"),
                format!("write --from {to} --to {from}"),
            ));
        }
        Ok(Self { from, to })
    }

    pub fn is_whole(self) -> bool {
        self.from.is_none() && self.to.is_none()
    }

    /// The indices of its sums, of which there must be some.
    pub(super) fn rows(self, sums: &PossibleSums) -> Result<Range<usize>> {
        let (lowest, highest) = (sums.lowest(), sums.highest());
        // A float may miss a whole number of units by a hair.
        let units = |end: f64, round: fn(f64) -> f64| {
            Amount::units_in(&end.to_string(), sums.parts())
                .unwrap_or(round(end * sums.parts() as f64) as i64)
        };
        let (from, to) = (
            self.from.map(|it| units(it, f64::ceil)),
            self.to.map(|it| units(it, f64::floor)),
        );
        let rows = sums.indices(from.unwrap_or(lowest), to.unwrap_or(highest));
        if rows.is_empty() {
            let nearest = sums.nearest(from.or(to).unwrap_or(lowest));
            let [lowest, highest, nearest] = [lowest, highest, nearest].map(|it| sums.label_of(it));
            return Err(Error::refused(
                "the table has no row between --from and --to",
                format!("its rows go from {lowest} to {highest}, and the nearest is {nearest}"),
            ));
        }
        Ok(rows)
    }

    /// For JSON, the ends that were given.
    pub(super) fn fields(self) -> impl Iterator<Item = JsonField> {
        let ends = [("from", self.from), ("to", self.to)].into_iter();
        ends.filter_map(|(name, sum)| Some((name, Value::number(sum?))))
    }
}
