//! `methods`: what each of the four algorithms costs.

use std::time::Duration;

use num_bigint::BigUint;

use super::arguments::{MethodsArguments, TextOrJson};
use super::console::Console;
use crate::dice::Dice;
use crate::distribution::{Distribution, admit_table};
use crate::error::Result;
use crate::explain::Addends;
use crate::explain::methods::{MethodCost, costs, outgrown, time};
use crate::number::digits::readable;
use crate::report::distribution::title;
use crate::report::{Foot, Format, Head, Report, ReportColumn, Value};

/// In characters. A longer number of steps is rounded for people.
const LONGEST_STEP_COUNT: usize = 30;
const MEMORY_WIDTH: usize = 7;
const TIME_WIDTH: usize = 16;

pub(super) fn run(console: &mut Console, arguments: &MethodsArguments) -> Result<()> {
    let dice = Dice::read(&arguments.dice, &|it| {
        Addends::of(it).and_then(|_| admit_table(it))
    })?;
    let addends = Addends::of(&dice)?;

    let distribution = Distribution::compute(&dice, console.progress)?;
    let printer = MethodsPrinter {
        costs: costs(&addends, &distribution),
        total: distribution.total().clone(),
        fast_time: distribution.time,
        dice,
        addends,
    };
    // The table can be large, and timing the other methods needs memory of its own.
    drop(distribution);

    match arguments.format {
        TextOrJson::Text => printer.write_text(console),
        TextOrJson::Json => printer.write_json(console),
    }
}

struct MethodsPrinter {
    dice: Dice,
    addends: Addends,
    total: BigUint,
    costs: [MethodCost; 4],
    fast_time: Duration,
}

impl MethodsPrinter {
    fn write_text(&self, console: &mut Console) -> Result<()> {
        let head = Head {
            lines: vec![title(&self.dice, &(&self.total).into())],
            columns: self.text_columns(),
            ..Head::default()
        };

        let mut report = Report::begin(console.out, Format::Text, head)?;
        for cost in &self.costs {
            let timing = time(cost.method, &self.addends, self.fast_time, console.progress)?;
            report.row(&[
                Value::text(cost.method.name()),
                Value::Text(steps_for_people(cost)),
                Value::text(cost.method.unit()),
                Value::Text(cost.memory()),
                Value::text(timing),
            ])?;
        }

        report.end(&Foot {
            lines: vec![
                "Steps are exact. Memory, and times marked ≈, are estimates.".into(),
                outgrown(self.total.bits()),
            ],
            ..Foot::default()
        })
    }

    fn text_columns(&self) -> Vec<ReportColumn> {
        let mut names = ReportColumn::named("name");
        let mut steps = ReportColumn::named("steps");
        let mut units = ReportColumn::named("unit");
        for cost in &self.costs {
            names = names.with_room_for(cost.method.name().len());
            steps = steps.with_room_for(steps_for_people(cost).len());
            units = units.with_room_for(cost.method.unit().len());
        }

        let memory = ReportColumn::named("memory").with_room_for(MEMORY_WIDTH);
        let time = ReportColumn::named("time").with_room_for(TIME_WIDTH);
        vec![names, steps, units, memory, time]
    }

    /// Only what is exact, and so the same on every machine.
    fn write_json(&self, console: &mut Console) -> Result<()> {
        let head = Head {
            lines: Vec::new(),
            fields: vec![("dice", Value::text(&self.dice))],
            list_name: "methods",
            columns: ["name", "steps", "unit"].map(ReportColumn::named).into(),
        };

        let mut report = Report::begin(console.out, Format::Json, head)?;
        for cost in &self.costs {
            report.row(&[
                Value::text(cost.method.name()),
                Value::text(&cost.steps),
                Value::text(cost.method.unit()),
            ])?;
        }
        report.end(&Foot::default())
    }
}

fn steps_for_people(cost: &MethodCost) -> String {
    readable(&cost.steps, LONGEST_STEP_COUNT)
}
