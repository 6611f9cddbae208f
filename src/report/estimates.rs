//! Some rows of a table that is too large to count exactly, with the digits that are sure.

use std::io::Write;

use super::distribution::{ABBREVIATED_WIDTH, columns_for_programs, statistics, sum_column, title};
use super::listing::Listing;
use super::parallel::make_in_order;
use super::{Foot, Head, Report, ReportColumn, Value};
use crate::dice::{Dice, SumRange};
use crate::distribution::{LEAST_DIGITS, Source, Transform};
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::text::grouped;

const MAX_ROWS: usize = 100_000;
const ROWS_IN_A_BATCH: usize = 256;

pub(crate) fn write(
    out: &mut dyn Write,
    dice: &Dice,
    transform: &Transform,
    listing: Listing,
    progress: &Progress,
) -> Result<()> {
    let rows = listing.wanted.rows(transform)?;
    if rows.len() > MAX_ROWS {
        let (from, to) = (
            transform.sum(rows.start),
            transform.sum(rows.start + MAX_ROWS - 1),
        );
        return Err(Error::refused(
            format!(
                "these sums pass the limit of {} estimated rows",
                grouped(MAX_ROWS)
            ),
            format!("--from {from} --to {to} would fit"),
        ));
    }

    // Nothing is written until every row is known to have its digits.
    let printer = EstimatePrinter { transform, listing };
    let mut all_rows = Vec::new();
    make_in_order(
        rows.len(),
        ROWS_IN_A_BATCH,
        |row| printer.row(transform.sum(rows.start + row)),
        |done, row| {
            all_rows.push(row?);
            progress.report(done as u64, rows.len() as u64)
        },
    )?;

    let mut report = Report::begin(out, listing.format, printer.head(dice))?;
    all_rows.iter().try_for_each(|row| report.row(row))?;

    let mut total = vec!["total".into()];
    total.extend(printer.for_people(transform.event_at(rows)));
    report.end(&Foot {
        total,
        ..Foot::default()
    })
}

struct EstimatePrinter<'a> {
    transform: &'a Transform,
    listing: Listing,
}

impl EstimatePrinter<'_> {
    fn head(&self, dice: &Dice) -> Head {
        let Listing { format, wanted, .. } = self.listing;
        let moments = &self.transform.moments;

        let mut fields = vec![
            ("dice", Value::text(dice)),
            ("total", Value::Missing),
            ("mean", Value::text(&moments.mean)),
            ("variance", Value::text(&moments.variance)),
        ];
        fields.extend(wanted.fields());

        let [widest_count, widest_chance] =
            self.for_people(SumRange::exactly(self.transform.lowest()));
        let ends = [self.transform.lowest(), self.transform.highest()].map(|sum| sum.to_string());
        let columns_for_people = vec![
            sum_column(format, dice, ends),
            ReportColumn::named("count").with_room_for(widest_count.len().max(ABBREVIATED_WIDTH)),
            ReportColumn::named("probability").with_room_for(widest_chance.len()),
        ];

        Head {
            lines: vec![
                title(dice, &self.transform.all_ways()),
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
        let close_chance = |event| match self.transform.chance(event) {
            chance if chance.has_digits(LEAST_DIGITS) => Ok(chance),
            _ => Err(Error::refused(
                format!("these dice are too uneven for a close estimate at the sum {sum}"),
                "list other sums, or use few enough dice for an exact table",
            )),
        };

        let mut row = vec![Value::number(sum)];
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
        let chance = self.transform.chance(event);
        let places = self.listing.places;
        let decimal = places.and_then(|_| chance.machine(places));
        [
            self.transform.ways(event).abbreviated(ABBREVIATED_WIDTH),
            decimal.unwrap_or_else(|| chance.percentage().to_string()),
        ]
    }
}
