//! Some rows of a table that is too large to count exactly, with the digits that are sure.

use std::io::Write;

use super::distribution::{ABBREVIATED_WIDTH, columns_for_programs, statistics, sum_column, title};
use super::listing::Listing;
use super::parallel::make_in_order;
use super::{Foot, Head, Report, ReportColumn, Value};
use crate::dice::{Dice, Event};
use crate::distribution::{Source, Transform};
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::text::grouped;

const MAX_ROWS: usize = 100_000;
const ROWS_IN_A_BATCH: usize = 256;

pub(crate) fn write(
    out: &mut dyn Write,
    dice: &Dice,
    table: &Transform,
    listing: Listing,
    progress: &Progress,
) -> Result<()> {
    let rows = listing.window.rows(table)?;
    if rows.len() > MAX_ROWS {
        let (from, to) = (table.sum(rows.start), table.sum(rows.start + MAX_ROWS - 1));
        return Err(Error::refused(
            format!(
                "these sums pass the limit of {} estimated rows",
                grouped(MAX_ROWS)
            ),
            format!("--from {from} --to {to} would fit"),
        ));
    }

    let printer = EstimatePrinter { table, listing };
    let mut report = Report::begin(out, listing.format, printer.head(dice))?;
    make_in_order(
        rows.len(),
        ROWS_IN_A_BATCH,
        |row| printer.row(table.sum(rows.start + row)),
        |done, row| {
            progress.report(done as u64, rows.len() as u64)?;
            report.row(&row)
        },
    )?;

    let mut total = vec!["total".into()];
    total.extend(printer.for_people(table.event_at(rows)));
    report.end(&Foot {
        total,
        ..Foot::default()
    })
}

struct EstimatePrinter<'a> {
    table: &'a Transform,
    listing: Listing,
}

impl EstimatePrinter<'_> {
    fn head(&self, dice: &Dice) -> Head {
        let Listing { format, window, .. } = self.listing;
        let moments = &self.table.moments;

        let mut fields = vec![
            ("dice", Value::text(dice)),
            ("total", Value::Missing),
            ("mean", Value::text(&moments.mean)),
            ("variance", Value::text(&moments.variance)),
        ];
        fields.extend(window.fields());

        let [widest_count, widest_chance] = self.for_people(Event::exactly(self.table.lowest()));
        let ends = [self.table.lowest(), self.table.highest()].map(|sum| sum.to_string());
        let columns_for_people = vec![
            sum_column(format, dice, ends),
            ReportColumn::named("count").with_room_for(widest_count.len().max(ABBREVIATED_WIDTH)),
            ReportColumn::named("probability").with_room_for(widest_chance.len()),
        ];

        Head {
            lines: vec![
                title(dice, &self.table.all_ways()),
                statistics(moments),
                "too many dice to count exactly; every digit shown is true".into(),
            ],
            fields,
            list_name: "rows",
            columns: match format.is_for_people() {
                true => columns_for_people,
                false => columns_for_programs(),
            },
        }
    }

    fn row(&self, sum: i64) -> Vec<Value> {
        let mut row = vec![Value::number(sum)];
        if self.listing.format.is_for_people() {
            row.extend(self.for_people(Event::exactly(sum)).map(Value::Text));
            return row;
        }

        let probability = |event| self.table.chance(event).machine(self.listing.places);
        let events = [
            Event::exactly(sum),
            Event::at_most(sum),
            Event::at_least(sum),
        ];
        row.push(Value::Missing);
        row.extend(events.map(|it| probability(it).map_or(Value::Missing, Value::Number)));
        row
    }

    /// The count and the probability.
    fn for_people(&self, event: Event) -> [String; 2] {
        let chance = self.table.chance(event);
        let places = self.listing.places;
        let decimal = places.and_then(|_| chance.machine(places));
        [
            self.table.ways(event).abbreviated(ABBREVIATED_WIDTH),
            decimal.unwrap_or_else(|| chance.percentage().to_string()),
        ]
    }
}
