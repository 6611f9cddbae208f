//! The table of sums, counts and probabilities.

use std::io::Write;
use std::ops::Range;

use num_bigint::BigUint;

use super::listing::Listing;
use super::parallel::make_in_order;
use super::{Foot, Format, Head, JsonField, Report, ReportColumn, Value};
use crate::dice::Dice;
use crate::distribution::{Distribution, End, Moments, PossibleSums, Source, Table};
use crate::error::Result;
use crate::explain::events::short_fraction;
use crate::number::digits::{abbreviated, fixed, in_full, machine, percent};
use crate::number::{Count, Fraction, Label, Probability};
use crate::progress::Progress;
use crate::text::followed_by;

/// People are shown longer counts abbreviated.
pub(crate) const MOST_DIGITS_FOR_PEOPLE: usize = 100;
/// The width of the counts in a table whose total is abbreviated.
pub(super) const ABBREVIATED_WIDTH: usize = 12;

/// In characters. A longer mean or variance is only given as a decimal.
const LONGEST_FRACTION: usize = 15;
const COUNT_COLUMN: usize = 1;

/// Each thread formats about this many bits of counts at a time.
const BATCH_BITS: u64 = 1 << 21;
// What the rest of a row weighs beside its count.
const BITS_PER_ROW: u64 = 500;
const BITS_PER_PLACE: u64 = 10;

/// `3d6: three six-sided dice, 216 equally likely rolls`.
pub(crate) fn title(dice: &Dice, total: &Count) -> String {
    let description = followed_by(&dice.in_words(), &dice.total_in_words(total));
    format!("{dice}: {description}")
}

/// The rows that a format lists. JSON has the rest of an endless table in a field of its own.
pub(super) fn listed_rows(format: Format, table: &Table) -> Range<usize> {
    match table.rest().filter(|_| format == Format::Json) {
        Some(End::Low) => 1..table.len(),
        Some(End::High) => 0..table.len() - 1,
        None => 0..table.len(),
    }
}

/// That field: where the rest begins, and what `about` says of its row.
pub(super) fn beyond(
    table: &Table,
    about: impl FnOnce(usize) -> [JsonField; 2],
) -> Option<JsonField> {
    let from = table.rest_from()?;
    let mut fields = vec![("from", Value::Number(table.amount(from).for_programs()))];
    fields.extend(about(table.index_of(from)?));
    Some(("beyond", Value::Object(fields)))
}

pub(super) fn label(format: Format, sums: &PossibleSums, sum: i64) -> Value {
    match sums.amount(sum) {
        Label::Name(name) => Value::text(name),
        _ if format.is_for_people() => Value::Number(sums.label_of(sum)),
        _ => Value::Number(sums.label_for_programs(sum)),
    }
}

/// The first and the last, and those beside them, which are longer where they are fractions.
pub(super) fn end_labels(table: &PossibleSums) -> [String; 2] {
    let longer = |indices: [usize; 2]| {
        // Any name may be the longest.
        let names = (0..table.len()).take_while(|_| table.scale().has_names());
        let indices = indices.into_iter().chain(names);
        let labels = indices.map(|index| table.label_of(table.sum(index.min(table.len() - 1))));
        labels.max_by_key(String::len).unwrap_or_default()
    };
    [
        longer([0, 1]),
        longer([table.len() - 1, table.len().saturating_sub(2)]),
    ]
}

/// Wide enough for the sums at both `ends`, and for the word under them.
pub(super) fn sum_column(format: Format, dice: &Dice, ends: [String; 2]) -> ReportColumn {
    let name = match format.is_for_people() && !dice.is_called_a_sum() {
        true => dice.value_name().heading,
        false => "sum".into(),
    };
    ReportColumn::named(name)
        .with_room_for(ends[0].len())
        .with_room_for(ends[1].len())
        .with_room_for("total".len())
}

/// `mean = 161/36 ≈ 4.472, variance = 2555/1296 ≈ 1.971, SD ≈ 1.404`.
pub(super) fn statistics(moments: &Moments) -> String {
    let [mean, variance] =
        [&moments.mean, &moments.variance].map(|it| moments.equated(it, LONGEST_FRACTION));
    let sd = moments.sd();
    let sign = if sd.is_exact { '=' } else { '≈' };
    format!("mean {mean}, variance {variance}, SD {sign} {}", sd.text)
}

pub(super) fn columns_for_programs() -> Vec<ReportColumn> {
    let names = ["sum", "count", "probability", "at_most", "at_least"];
    names.map(ReportColumn::named).into()
}

pub(crate) fn write(
    out: &mut dyn Write,
    dice: &Dice,
    distribution: &Distribution,
    listing: Listing,
    progress: &Progress,
) -> Result<()> {
    let Listing {
        format,
        places,
        wanted,
    } = listing;
    let table = &distribution.table;
    let rows = wanted.rows(table)?;
    let mut decimal_counts = match wanted.is_whole() && !format.is_for_people() {
        true => distribution.decimal_counts(progress)?,
        false => None,
    };
    let printer = TablePrinter {
        converts_counts: decimal_counts.is_none(),
        table,
        format,
        places,
        mean_of_game: (dice.is_game() && table.rest().is_none() && wanted.is_whole())
            .then_some(&distribution.moments.mean),
        abbreviates: in_full(table.total(), MOST_DIGITS_FOR_PEOPLE).is_none(),
    };

    let mut head = if format.is_for_people() {
        printer.head_for_people(dice, &distribution.moments)
    } else {
        printer.head_for_programs(dice, &distribution.moments)
    };
    head.fields.extend(wanted.fields());
    let mut report = Report::begin(out, format, head)?;

    // Every core takes part in turning numbers into decimal digits.
    let listed = listed_rows(format, table);
    let listed = listed.start.max(rows.start)..listed.end.min(rows.end);
    make_in_order(
        listed.len(),
        printer.batch_size(),
        |index| printer.row(listed.start + index),
        |index, mut row| {
            if let Some(count) = decimal_counts.as_mut().and_then(Iterator::next) {
                row[COUNT_COLUMN] = Value::Text(count);
            }
            progress.report(index as u64, listed.len() as u64)?;
            report.row(&row)
        },
    )?;

    report.end(&printer.foot(rows))
}

struct TablePrinter<'a> {
    table: &'a Table,
    format: Format,
    places: Option<usize>,
    /// People are shown how it adds up.
    mean_of_game: Option<&'a Fraction>,
    /// Whether the total is too long to show to people.
    abbreviates: bool,
    /// Otherwise they come in decimal from elsewhere, and their cells are left empty.
    converts_counts: bool,
}

impl TablePrinter<'_> {
    fn has_order(&self) -> bool {
        !self.table.scale().has_names()
    }

    fn unless_of_names(&self, value: Value) -> Value {
        if self.has_order() {
            value
        } else {
            Value::Missing
        }
    }

    fn head_for_people(&self, dice: &Dice, moments: &Moments) -> Head {
        let total = self.table.total();
        let mut lines = vec![title(dice, &total.into())];
        lines.extend(self.has_order().then(|| statistics(moments)));
        if self.table.rest().is_some() {
            lines.push("only short fractions are shown; --format csv has every count".into());
        } else if self.abbreviates {
            lines.push("long counts are rounded here; --format csv has every digit".into());
        }

        let (count_name, count_width) = match self.table.rest() {
            Some(_) => ("fraction", ABBREVIATED_WIDTH),
            None if self.abbreviates => ("count", ABBREVIATED_WIDTH),
            None => ("count", self.count_for_people(total).len()),
        };
        let probability_width = "0.".len() + self.places.unwrap_or(0);
        let mut columns = vec![
            sum_column(self.format, dice, end_labels(self.table)),
            ReportColumn::named(count_name).with_room_for(count_width),
            ReportColumn::named("probability").with_room_for(probability_width),
        ];
        if self.mean_of_game.is_some() {
            columns.push(ReportColumn::named("value × probability"));
        }

        Head {
            lines,
            columns,
            ..Head::default()
        }
    }

    fn head_for_programs(&self, dice: &Dice, moments: &Moments) -> Head {
        Head {
            lines: Vec::new(),
            fields: vec![
                ("dice", Value::text(dice)),
                ("total", Value::text(self.table.total())),
                (
                    "mean",
                    self.unless_of_names(Value::Text(moments.in_full(&moments.mean))),
                ),
                (
                    "variance",
                    self.unless_of_names(Value::Text(moments.in_full(&moments.variance))),
                ),
            ],
            list_name: "rows",
            columns: columns_for_programs(),
        }
    }

    fn row(&self, index: usize) -> Vec<Value> {
        let sum = label(self.format, self.table, self.table.sum(index));
        let count = self.table.count(index);
        if self.format.is_for_people() {
            let mut row = vec![
                sum,
                Value::Text(self.count_for_people(&count)),
                Value::Text(self.probability_for_people(&count)),
            ];
            let share = |_| Value::Text(self.table.part_of_mean(self.table.sum(index)).text);
            row.extend(self.mean_of_game.map(share));
            return row;
        }

        let below = self.table.below(index);
        let at_most = &below + &count;
        let at_least = self.table.total() - below;
        vec![
            sum,
            match self.converts_counts {
                true => Value::text(&count),
                false => Value::Missing,
            },
            self.probability_for_programs(&count),
            self.unless_of_names(self.probability_for_programs(&at_most)),
            self.unless_of_names(self.probability_for_programs(&at_least)),
        ]
    }

    /// The total is that of the listed `rows`.
    fn foot(&self, rows: Range<usize>) -> Foot {
        let total = &self.table.count_of(rows.clone());
        let rest = self
            .table
            .rest_from()
            .and_then(|sum| self.table.index_of(sum));
        let lists_the_rest = rest.is_some_and(|index| rows.contains(&index));
        let mut row = vec![
            "total".into(),
            self.count_for_people(total),
            self.probability_for_people(total),
        ];
        row.extend(self.mean_of_game.map(|mean| mean.in_brief().text));
        let about_rest = |index| {
            let count = self.table.count(index);
            let probability = self.probability_for_programs(&count);
            [("count", Value::text(count)), ("probability", probability)]
        };
        Foot {
            total: row,
            fields: Vec::from_iter(beyond(self.table, about_rest).filter(|_| lists_the_rest)),
            ..Foot::default()
        }
    }

    /// The counts of endless dice are out of a total that depends on where the table stops.
    fn count_for_people(&self, count: &BigUint) -> String {
        if self.table.rest().is_some() {
            let chance = Probability::new(count.clone(), self.table.total().clone());
            short_fraction(&chance).unwrap_or_default()
        } else if self.abbreviates {
            abbreviated(count, ABBREVIATED_WIDTH)
        } else {
            abbreviated(count, MOST_DIGITS_FOR_PEOPLE)
        }
    }

    fn probability_for_people(&self, count: &BigUint) -> String {
        match self.places {
            Some(places) => fixed(count, self.table.total(), places),
            None => percent(count, self.table.total()),
        }
    }

    fn probability_for_programs(&self, count: &BigUint) -> Value {
        Value::Number(machine(count, self.table.total(), self.places))
    }

    /// In rows.
    fn batch_size(&self) -> usize {
        let places = self.places.unwrap_or(0) as u64;
        let row_bits = self.table.total().bits() + BITS_PER_ROW + BITS_PER_PLACE * places;
        (BATCH_BITS / row_bits).max(1) as usize
    }
}
