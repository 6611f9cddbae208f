//! `ways`: the combinations that make a sum.

use num_bigint::BigUint;
use num_traits::Zero;

use super::arguments::WaysArguments;
use super::console::Console;
use crate::dice::{Dice, Names};
use crate::distribution::{Distribution, Term};
use crate::error::Result;
use crate::explain::Addends;
use crate::explain::ways::{Combination, Ways, WaysDice};
use crate::number::digits::abbreviated;
use crate::progress::Progress;
use crate::report::distribution::{MOST_DIGITS_FOR_PEOPLE, title};
use crate::report::{Foot, Format, Head, Report, ReportColumn, Value};

/// For people, more dice than this are written by multiplicity.
const MOST_DICE_SPELLED: u64 = 20;
/// In characters. Longer combinations stick out of their column.
const WIDEST_FACES_COLUMN: usize = 44;

pub(super) fn run(console: &mut Console, arguments: &WaysArguments) -> Result<()> {
    let dice: Dice = arguments.dice.parse()?;
    // Where what a die adds depends on the others, its face is given as thrown.
    let depends_on_others = Term::all(&dice).iter().any(|term| term.keep.is_some())
        || dice.formula().has_dependent_draws();
    let ways_dice = if depends_on_others || !dice.names().is_empty() {
        WaysDice::as_thrown(&dice)?
    } else {
        WaysDice::as_added(&Addends::of(&dice)?)
    };

    let distribution = Distribution::compute(&dice, console.progress)?;
    let total = distribution.total().clone();
    let printer = WaysPrinter {
        dice: ways_dice,
        names: dice.names(),
        sum: arguments.sum,
        count: distribution.count(arguments.sum),
        limit: arguments.limit,
        format: arguments.output.format,
    };
    // The table can be large, and the search needs memory of its own.
    drop(distribution);

    let mut report = Report::begin(console.out, printer.format, printer.head(&dice, &total))?;
    let unlisted = printer.write_combinations(&mut report, console.progress)?;
    printer.finish(report, &unlisted)
}

struct WaysPrinter<'a> {
    dice: WaysDice,
    names: &'a Names,
    sum: i64,
    /// The arrangements of all the combinations together.
    count: BigUint,
    limit: u64,
    format: Format,
}

impl WaysPrinter<'_> {
    fn head(&self, dice: &Dice, total: &BigUint) -> Head {
        let sum = self.sum;
        let count = for_people(&self.count);
        let constant = dice.constant_in_words();
        let article = if dice.is_called_a_sum() { "the " } else { "" };
        let label = dice.label_of_sum(sum);

        let mut columns = vec![
            ReportColumn::named("faces").with_room_for(self.faces_width()),
            ReportColumn::named("arrangements").with_room_for(count.len()),
        ];
        if self.has_by_die_column() {
            columns.push(ReportColumn::named("by_die"));
        }

        Head {
            lines: vec![
                title(dice, &total.into()),
                format!("{article}{label} has the count {count}{constant}"),
            ],
            fields: vec![
                ("dice", Value::text(dice)),
                ("sum", Value::number(sum)),
                ("count", Value::text(&self.count)),
            ],
            list_name: "combinations",
            columns,
        }
    }

    /// Programs get the faces in ascending order, which hides which of unlike dice shows which.
    fn has_by_die_column(&self) -> bool {
        !self.format.is_for_people() && self.dice.groups.len() > 1
    }

    fn faces_width(&self) -> usize {
        let mut widest_face = 0;
        for group in &self.dice.groups {
            for face in [group.die.lowest(), group.die.highest()] {
                widest_face = widest_face.max(self.names.in_brief(face).len());
            }
        }

        let faces = (widest_face + " ".len()) * self.dice.count() as usize;
        let bars = "| ".len() * self.dice.groups.len();
        (faces + bars).min(WIDEST_FACES_COLUMN)
    }

    /// Returns the arrangements of the combinations that the limit left out.
    fn write_combinations(&self, report: &mut Report, progress: &Progress) -> Result<BigUint> {
        let mut unlisted = self.count.clone();
        // An impossible sum can lie so far out that searching for it would overflow.
        if unlisted.is_zero() {
            return Ok(unlisted);
        }

        let mut ways = Ways::new(&self.dice, self.sum, progress);
        for _ in 0..self.limit {
            // Once the count is used up, searching on would find only dead ends.
            if unlisted.is_zero() || !ways.advance()? {
                break;
            }

            let way = ways.current();
            unlisted -= &way.arrangements;
            report.row(&self.row(&way))?;
        }
        Ok(unlisted)
    }

    fn row(&self, way: &Combination) -> Vec<Value> {
        if self.format.is_for_people() {
            let faces = if self.dice.count() > MOST_DICE_SPELLED {
                way.by_multiplicity(self.names)
            } else {
                way.spelled_out(self.names)
            };
            let arrangements = for_people(&way.arrangements);
            return vec![Value::Text(faces), Value::Text(arrangements)];
        }

        let mut ascending: Vec<i64> = way.faces().collect();
        ascending.sort_unstable();

        let mut row = vec![self.listed(ascending), Value::text(&way.arrangements)];
        if self.has_by_die_column() {
            row.push(self.listed(way.faces().collect()));
        }
        row
    }

    fn listed(&self, faces: Vec<i64>) -> Value {
        let name = |face| self.names.of_face(face).map(|it| Value::text(it.text()));
        let each = faces
            .into_iter()
            .map(|it| name(it).unwrap_or(Value::number(it)));
        Value::List(each.collect())
    }

    /// Every format says so if the list was cut.
    fn finish(&self, mut report: Report, unlisted: &BigUint) -> Result<()> {
        let is_cut = !unlisted.is_zero();
        let mut foot = Foot {
            total: vec!["total".into(), for_people(&self.count)],
            lines: Vec::new(),
            fields: vec![("truncated", Value::Flag(is_cut))],
        };
        if !is_cut {
            return report.end(&foot);
        }

        let limit = self.limit;
        let notice = format!("the list is cut at the limit of {limit}; raise --limit for more");
        match self.format {
            Format::Text | Format::Markdown => {
                let arrangements = Value::Text(for_people(unlisted));
                report.row(&[Value::text("all the others"), arrangements])?;
                foot.lines.push(notice);
            }
            Format::Csv => {
                let mut row = vec![Value::Text(notice), Value::text(unlisted)];
                if self.has_by_die_column() {
                    row.push(Value::Missing);
                }
                report.row(&row)?;
            }
            Format::Json => foot.fields.push(("limit", Value::number(limit))),
        }
        report.end(&foot)
    }
}

fn for_people(count: &BigUint) -> String {
    abbreviated(count, MOST_DIGITS_FOR_PEOPLE)
}
