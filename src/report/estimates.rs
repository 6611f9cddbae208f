//! Some rows of a table that is too large to count exactly, with the digits that are sure.

use std::io::Write;

use super::distribution::{
    ABBREVIATED_WIDTH, columns_for_programs, end_labels, label, statistics, sum_column, title,
};
use super::listing::Listing;
use super::parallel::make_in_order;
use super::{Foot, Format, Head, Report, ReportColumn, Value};
use crate::dice::{Dice, SumRange};
use crate::distribution::{Estimate, LEAST_DIGITS};
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::text::grouped;

pub(crate) const MAX_ROWS: usize = 100_000;
const ROWS_IN_A_BATCH: usize = 256;

pub(crate) fn write(
    out: &mut dyn Write,
    dice: &Dice,
    estimate: &dyn Estimate,
    listing: Listing,
    progress: &Progress,
) -> Result<()> {
    let mut rows = listing.wanted.rows(estimate)?;
    // JSON has no row that stands for all the rest.
    if listing.format == Format::Json && estimate.rest().is_some() {
        rows.end = rows.end.min(estimate.len() - 1).max(rows.start);
    }
    if rows.len() > MAX_ROWS {
        let [from, to] = [rows.start, rows.start + MAX_ROWS - 1]
            .map(|row| estimate.amount(estimate.sum(row)).for_programs());
        return Err(Error::refused(
            format!(
                "these sums pass the limit of {} estimated rows",
                grouped(MAX_ROWS)
            ),
            format!("--from {from} --to {to} would fit"),
        ));
    }

    // Nothing is written until every row is known to have its digits.
    let printer = EstimatePrinter { estimate, listing };
    let mut all_rows = Vec::new();
    make_in_order(
        rows.len(),
        ROWS_IN_A_BATCH,
        |row| printer.row(estimate.sum(rows.start + row)),
        |done, row| {
            all_rows.push(row?);
            progress.report(done as u64, rows.len() as u64)
        },
    )?;

    let mut report = Report::begin(out, listing.format, printer.head(dice))?;
    all_rows.iter().try_for_each(|row| report.row(row))?;

    let mut total = vec!["total".into()];
    total.extend(
        (!rows.is_empty())
            .then(|| printer.for_people(estimate.event_at(rows)))
            .into_iter()
            .flatten(),
    );
    report.end(&Foot {
        total,
        ..Foot::default()
    })
}

struct EstimatePrinter<'a> {
    estimate: &'a dyn Estimate,
    listing: Listing,
}

impl EstimatePrinter<'_> {
    fn head(&self, dice: &Dice) -> Head {
        let Listing { format, wanted, .. } = self.listing;
        let moments = self.estimate.moments();

        let mut fields = vec![
            ("dice", Value::text(dice)),
            ("total", Value::Missing),
            ("mean", Value::text(&moments.mean)),
            ("variance", Value::text(&moments.variance)),
        ];
        fields.extend(wanted.fields());

        let [widest_count, widest_chance] =
            self.for_people(SumRange::exactly(self.estimate.lowest()));
        let ends = end_labels(self.estimate);
        let columns_for_people = vec![
            sum_column(format, dice, ends),
            ReportColumn::named("count").with_room_for(widest_count.len().max(ABBREVIATED_WIDTH)),
            ReportColumn::named("probability").with_room_for(widest_chance.len()),
        ];

        Head {
            lines: vec![
                title(dice, &self.estimate.all_ways()),
                statistics(moments),
                "exact counts would pass the limits; every digit shown is true".into(),
            ],
            fields,
            list_name: "rows",
            columns: match format.is_for_people() {
                true => columns_for_people,
                false => columns_for_programs(),
            },
        }
    }

    fn row(&self, sum: i64) -> Result<Vec<Value>> {
        let close_chance = |event| match self.estimate.chance(self.estimate.widened(event)) {
            chance if chance.has_digits(LEAST_DIGITS) => Ok(chance),
            _ => Err(Error::refused(
                format!(
                    "these dice are too uneven for a close estimate at the sum {}",
                    self.estimate.amount(sum)
                ),
                "list other sums, or use few enough dice for an exact table",
            )),
        };

        let mut row = vec![label(self.listing.format, self.estimate, sum)];
        if self.listing.format.is_for_people() {
            close_chance(SumRange::exactly(sum))?;
            row.extend(self.for_people(SumRange::exactly(sum)).map(Value::Text));
            return Ok(row);
        }

        row.push(Value::Missing);
        for event in [
            SumRange::exactly(sum),
            SumRange::at_most(sum),
            SumRange::at_least(sum),
        ] {
            let digits = close_chance(event)?.machine(self.listing.places);
            row.push(digits.map_or(Value::Missing, Value::Number));
        }
        Ok(row)
    }

    /// The count and the probability.
    fn for_people(&self, event: SumRange) -> [String; 2] {
        let event = self.estimate.widened(event);
        let chance = self.estimate.chance(event);
        let places = self.listing.places;
        let decimal = places.and_then(|_| chance.machine(places));
        [
            // The counts of endless dice are out of no total.
            match self.estimate.rest() {
                Some(_) => String::new(),
                None => self.estimate.ways(event).abbreviated(ABBREVIATED_WIDTH),
            },
            decimal.unwrap_or_else(|| chance.percentage().to_string()),
        ]
    }
}
