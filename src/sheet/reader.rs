//! Reading a sheet by its options: the one sure reading, or else the choices.

use super::groups::groups_in;
use super::guess::{self, Candidate, Finding, Told};
use super::pointing::Pointing;
use super::selection::{Area, chosen_columns, chosen_rows, columns_as_flag, rows_as_flag};
use super::task::Task;
use super::wording::Wording;
use super::{Choice, Options, Outcome, Reading, Sheet, SheetQuestion};
use crate::dice::Dice;
use crate::distribution::Table;
use crate::error::{Error, Result};
use crate::experiment::{Group, Tally};
use crate::text::{counted, joined, listed};

/// One for each digit key.
const MOST_CHOICES: usize = 9;

impl Sheet {
    pub(super) fn read(&self, task: &Task) -> Result<Outcome> {
        let finding = self.find(&self.options, task)?;
        if finding.is_sure {
            return Ok(Outcome::Read(self.reading(&finding.readings[0], task)));
        }
        let choices = self.choices(&finding, task);
        // One line is sooner mended than pointed at.
        if choices.is_empty() && self.line_number(self.grid.height() - 1) == 1 {
            return Err(finding.fault.unwrap_or_else(super::nothing_to_read));
        }
        Ok(Outcome::Ask(SheetQuestion {
            choices,
            fault: finding.fault,
            sheet: self.clone(),
        }))
    }

    /// What comes of marking some cells. It is just what its flags give.
    pub fn point(&self, pointing: &Pointing, dice: &Dice, table: &Table) -> Result<Choice> {
        let (task, options) = (Task::new(dice, table), self.options_for(pointing));
        let finding = self.find(&options, &task)?;
        match finding.fault {
            None if finding.is_sure => Ok(self.choice(&finding.readings[0], &options, &task)),
            fault => Err(fault.unwrap_or_else(super::nothing_to_read)),
        }
    }

    pub fn options_for(&self, pointing: &Pointing) -> Options {
        Options {
            layout: Some(pointing.layout),
            direction: pointing.direction,
            columns: Some(columns_as_flag(&pointing.data.columns)),
            rows: Some(rows_as_flag(&pointing.data.rows, &self.grid)),
            ..self.options.clone()
        }
    }

    fn find(&self, options: &Options, task: &Task) -> Result<Finding> {
        let grid = &*self.grid;
        let (rows, columns) = (options.rows.as_deref(), options.columns.as_deref());
        let told = Told {
            layout: options.layout,
            direction: options.direction,
            rows: rows.map(|it| chosen_rows(it, grid)).transpose()?,
            columns: columns.map(|it| chosen_columns(it, grid)).transpose()?,
            expects_counts: options.expects_counts,
            has_only_codes: self.has_only_codes(task),
        };
        let guessed = guess::find(grid, task, &told);
        let (Some(layout), Some(rows), Some(columns)) = (told.layout, told.rows, told.columns)
        else {
            return Ok(guessed);
        };

        // The very cells that were marked are counted, unless they take in their sums or headings.
        let (direction, data) = (told.direction, Area { rows, columns });
        let pointed = Candidate::of(
            Pointing {
                layout,
                direction,
                data,
            },
            grid,
            task,
        );
        let has_its_labels = |it: &Candidate| {
            let (marked, read) = (&pointed.pointing.data, it.pointing.block(grid));
            let sums = &it.count.sums & marked.lines(read.direction);
            let ends = |area: &Area| (area.rows.last(), area.columns.last());
            match pointed.fits() {
                true => sums.iter().any(|line| read.numbers(line).is_sorted()),
                false => !sums.is_empty() || ends(marked) == ends(&read.area()),
            }
        };
        let is_better = guessed.is_sure && has_its_labels(&guessed.readings[0]);
        Ok(if is_better {
            guessed
        } else {
            Finding::of(vec![pointed], None)
        })
    }

    /// Each with the fewest flags that are found to give it.
    fn choices(&self, finding: &Finding, task: &Task) -> Vec<Choice> {
        let tried = |wanted: &Candidate| {
            let all = self.options_for(&wanted.pointing);
            let undirected = Options {
                direction: self.options.direction,
                ..all.clone()
            };
            let without_rows = Options {
                rows: self.options.rows.clone(),
                ..undirected.clone()
            };
            let layout_alone = Options {
                layout: all.layout,
                ..self.options.clone()
            };

            let gives_it = |options: &Options| {
                let found = self.find(options, task);
                found.is_ok_and(|it| {
                    it.is_sure && it.readings[0].count.tally() == wanted.count.tally()
                })
            };
            let options = [layout_alone, without_rows, undirected, all]
                .into_iter()
                .find(gives_it)?;
            Some(self.choice(wanted, &options, task))
        };
        finding
            .readings
            .iter()
            .take(MOST_CHOICES)
            .filter_map(tried)
            .collect()
    }

    fn choice(&self, found: &Candidate, options: &Options, task: &Task) -> Choice {
        Choice {
            tally: found.count.tally(),
            summary: Wording::of(self, found, task).summary(),
            flags: options.as_flags(),
            sheet: self.clone(),
            pointing: found.pointing.clone(),
            sums: found.count.sums.clone(),
        }
    }

    fn reading(&self, found: &Candidate, task: &Task) -> Reading {
        let tally = found.count.tally();
        Reading {
            words: Wording::of(self, found, task).in_full(),
            groups: groups_in(&found.pointing, &self.grid, task, &tally),
            tally,
        }
    }
}

/// Their total if they were all named. Else the choices: each alone, and then their total.
pub(super) fn read_several(
    sheets: &[Sheet],
    why_choose: Option<Error>,
    task: &Task,
) -> Result<Outcome> {
    let (mut choices, mut groups) = (Vec::new(), Vec::new());
    for sheet in sheets {
        match (sheet.find(&sheet.options, task), &sheet.name) {
            (Ok(finding), name) if finding.is_sure => {
                let choice = sheet.choice(&finding.readings[0], &sheet.options, task);
                groups.extend(name.clone().map(|name| Group {
                    name,
                    tally: choice.tally.clone(),
                }));
                choices.push(choice);
            }
            (_, Some(name)) if why_choose.is_none() => {
                let asked = sheet
                    .read(task)
                    .and_then(|it| it.without_asking(task.table));
                return asked
                    .map(Outcome::Read)
                    .map_err(|it| it.within(format!("on the sheet \"{name}\"")));
            }
            (Ok(finding), _) => choices.extend(sheet.choices(&finding, task)),
            (Err(_), _) => {}
        }
    }

    let total = total_of(groups);
    if why_choose.is_none() {
        return Ok(Outcome::Read(total));
    }
    // A sheet that has half of all the rolls of each sum is itself the total of the others.
    let is_a_total = |it: &Group| Tally::sum_of([&it.tally, &it.tally]) == total.tally;
    if total.groups.len() > 1 && (total.groups.len() == 2 || !total.groups.iter().any(is_a_total)) {
        let is_added = |sheet: &&Sheet| {
            total
                .groups
                .iter()
                .any(|it| sheet.name.as_ref() == Some(&it.name))
        };
        let names = sheets
            .iter()
            .filter(is_added)
            .filter_map(|it| it.options.sheet.as_ref());
        let options = Options {
            sheet: Some(joined(names, ",")),
            ..sheets[0].options.clone()
        };
        let (tally, summary, flags) = (total.tally, total.words, options.as_flags());
        choices.insert(
            0,
            Choice {
                tally,
                summary,
                flags,
                ..choices[0].clone()
            },
        );
    }
    let sheet = sheets[0].clone();
    Ok(Outcome::Ask(SheetQuestion {
        fault: why_choose,
        choices,
        sheet,
    }))
}

fn total_of(groups: Vec<Group>) -> Reading {
    let tally = Tally::sum_of(groups.iter().map(|it| &it.tally));
    let names = Vec::from_iter(groups.iter().map(|it| format!("\"{}\"", it.name)));
    let rolls = counted(tally.rolls(), "roll", "rolls");
    let words = format!("{rolls} on the sheets {}, added up", listed(&names, "and"));
    Reading {
        tally,
        words,
        groups,
    }
}
