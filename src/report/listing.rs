//! Which sums of a table are listed, and how.

use std::ops::Range;

use super::{Format, JsonField, Value};
use crate::distribution::PossibleSums;
use crate::error::{Error, Result};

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
    from: Option<i64>,
    to: Option<i64>,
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
    pub fn of(from: Option<i64>, to: Option<i64>) -> Result<Self> {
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
        let rows = sums.indices(self.from.unwrap_or(lowest), self.to.unwrap_or(highest));
        if rows.is_empty() {
            let nearest = sums.nearest(self.from.or(self.to).unwrap_or(lowest));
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
