//! Which columns hold rolls, which hold totals, and which are clutter.

use super::Sheet;
use crate::sheet::cell::{Cell, Kind};
use crate::sheet::vocabulary::{Role, are_extremes, is_numbered, role};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Column {
    Empty,
    /// With what to call it, if it has no heading.
    Clutter(&'static str),
    Totals,
    Data,
}

impl Sheet<'_> {
    /// `leading` says that no column of data stands to the left.
    pub(super) fn classify(&self, column: usize, leading: bool) -> Column {
        let filled = self.cells(column).filter(|cell| cell.is_filled());
        let (all, numbers) = (
            filled.clone().count(),
            filled.clone().filter_map(Cell::whole),
        );
        let (whole, of_kind) = (numbers.clone().count(), |kind: Kind| {
            filled
                .clone()
                .filter(|cell| cell.kind() == Some(kind))
                .count()
        });
        let steps = || {
            numbers
                .clone()
                .zip(numbers.clone().skip(1))
                .map(|(a, b)| b.saturating_sub(a))
        };
        let role = role(self.heading(column));
        let is_data = matches!(role, Some(Role::Roll | Role::Die | Role::Outcome));
        let numbered = is_numbered(self.heading(column));
        let least_rows = if role == Some(Role::Roll) {
            2
        } else if numbers.clone().next() == Some(1) {
            4
        } else {
            6
        };
        let counts_up = whole >= least_rows && steps().all(|step| step == 1)
            || whole >= 8 && steps().all(|step| step > 0);
        let has_company = || {
            self.body.iter().any(|&row| {
                self.grid.rows[row]
                    .filled()
                    .filter(|cell| cell.is_numeric())
                    .nth(1)
                    .is_some()
            })
        };
        match role {
            _ if all == 0 => Column::Empty,
            _ if !self.task.selects(column) => Column::Clutter("unchosen"),
            _ if self.task.columns.is_some() => Column::Data,
            _ if 2 * of_kind(Kind::Stamp) > all => Column::Clutter("timestamp"),
            _ if counts_up
                && !numbered
                && role != Some(Role::Outcome)
                && (leading
                    || whole >= 8
                    || role == Some(Role::Roll) && self.heading(column) == self.heading(0))
                && has_company() =>
            {
                Column::Clutter("index")
            }
            Some(Role::Derived | Role::Label) if !numbered && has_company() => {
                Column::Clutter("label")
            }
            Some(Role::Group)
                if leading
                    && !numbered
                    && self.heading(column).to_string().split(' ').count() == 1 =>
            {
                Column::Clutter("label")
            }
            Some(Role::Total) => Column::Totals,
            _ if whole == 0
                && (!is_data || leading && has_company())
                && of_kind(Kind::Garbled) + of_kind(Kind::ThousandsOrDecimal) == 0
                && (all > 1 || leading || self.heading(column).is_filled()) =>
            {
                Column::Clutter("text")
            }
            _ if !is_data
                && all >= 4
                && (4 * of_kind(Kind::Word) > 3 * all || 2 * of_kind(Kind::Decimal) > all) =>
            {
                Column::Clutter("text")
            }
            _ => Column::Data,
        }
    }

    pub(super) fn row_sum(&self, row: usize, columns: &[usize]) -> i128 {
        columns
            .iter()
            .filter_map(|&column| self.grid.rows[row].get(column).whole())
            .map(i128::from)
            .sum()
    }

    /// The columns of data, those of totals, and the names of the rest.
    pub(super) fn sort_columns(&self) -> (Vec<usize>, Vec<usize>, Vec<String>) {
        let (mut data, mut totals, mut rest) = (Vec::new(), Vec::new(), Vec::new());
        for column in 0..self.grid.width {
            // One long line has no columns to speak of.
            let is_plain = self.body.len() == 1
                && self.heading.is_none()
                && self.task.columns.is_none()
                && self.grid.rows[self.body[0]].get(column).whole().is_some();
            match if is_plain {
                Column::Data
            } else {
                self.classify(column, data.is_empty())
            } {
                Column::Empty => {}
                Column::Data => data.push(column),
                Column::Totals => totals.push(column),
                Column::Clutter(kind) => rest.push(match self.heading(column).word() {
                    Some(_) if column > 0 && self.heading(column) == self.heading(0) => {
                        format!("column {}", column + 1)
                    }
                    Some(_) => format!(
                        "the {} column",
                        self.heading(column).to_string().to_lowercase()
                    ),
                    None => format!("column {} ({kind})", column + 1),
                }),
            }
        }
        let plain: Vec<usize> = data
            .iter()
            .copied()
            .filter(|column| role(self.heading(*column)) != Some(Role::Extreme))
            .collect();
        data.retain(|&column| {
            let beside = |&row: &usize| {
                (
                    self.grid.rows[row].get(column).whole(),
                    plain
                        .iter()
                        .filter_map(|&other| self.grid.rows[row].get(other).whole())
                        .collect(),
                )
            };
            let derived = role(self.heading(column)) == Some(Role::Extreme)
                && self.task.columns.is_none()
                && are_extremes(self.body.iter().map(beside));
            rest.extend(derived.then(|| {
                format!(
                    "the {} column",
                    self.heading(column).to_string().to_lowercase()
                )
            }));
            !derived
        });
        let adds_up = |column: usize, parts: &[usize]| {
            self.body.iter().all(|&row| {
                self.grid.rows[row].get(column).whole().map(i128::from)
                    == Some(self.row_sum(row, parts))
            })
        };
        if self.body.len() >= 3 && data.len() >= 3 && self.task.columns.is_none() {
            if adds_up(data[data.len() - 1], &data[..data.len() - 1]) {
                totals.extend(data.pop());
            } else if adds_up(data[0], &data[1..]) {
                totals.push(data.remove(0));
            }
        }
        if data.is_empty() {
            data = std::mem::take(&mut totals);
        }
        (data, totals, rest)
    }
}
