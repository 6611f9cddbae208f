//! The rules for ordinary sheets. They only point at cells, as a user would.
//!
//! 1. `tables` cuts the sheet into tables, and takes off their titles.
//! 2. `set_aside` takes out the rows and columns that are no data, and doubts some.
//! 3. `tally` and `rolls` point at what is left, in each way that it could be meant.
//! 4. Here, a reading is taken if it has no rival.

mod alike;
mod rolls;
mod set_aside;
mod tables;
mod tally;

pub(super) use set_aside::index_length;

use super::block::Block;
use super::cell::TextKind;
use super::grid::Grid;
use super::options::{Direction, Layout};
use super::pointing::{MarkedCount, Pointing};
use super::selection::{Area, Indices};
use super::task::Task;
use crate::error::Error;

/// How much a reading has in its favour, from the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Sure,
    /// It keeps any other from being used unasked.
    Doubtful,
    /// It is offered if there is a question anyway.
    Possible,
}

#[derive(Clone)]
pub(super) struct Candidate {
    pub pointing: Pointing,
    pub count: MarkedCount,
    standing: Standing,
}

/// What the user has said so far.
#[derive(Default)]
pub(super) struct Told {
    pub layout: Option<Layout>,
    pub direction: Option<Direction>,
    pub rows: Option<Indices>,
    pub columns: Option<Indices>,
    /// So that counts are offered first, and a line which is one short or over is not taken for rolls.
    pub expects_counts: bool,
    /// Every number stands for a name, so it is data whatever pattern it makes.
    pub has_only_codes: bool,
}

#[derive(Default)]
pub(super) struct Finding {
    /// Likeliest first, each with a different tally.
    pub readings: Vec<Candidate>,
    /// Whether the first can be used without asking.
    pub is_sure: bool,
    /// Why the likeliest reading fails, if it does.
    pub fault: Option<Error>,
}

struct Guesser<'a> {
    grid: &'a Grid,
    task: &'a Task<'a>,
    told: &'a Told,
}

impl Told {
    fn lines(&self, direction: Direction) -> Option<&Indices> {
        match direction {
            Direction::Down => self.columns.as_ref(),
            Direction::Across => self.rows.as_ref(),
        }
    }

    /// Those of the lines that the user did not leave out.
    fn chosen(&self, direction: Direction, lines: &Indices) -> Indices {
        lines & self.lines(direction).unwrap_or(lines)
    }

    fn allows(&self, layout: Layout) -> bool {
        let family = |it| {
            if it == Layout::Groups {
                Layout::Tally
            } else {
                it
            }
        };
        self.layout
            .is_none_or(|wanted| family(wanted) == family(layout))
    }
}

impl Candidate {
    /// Of cells that the user pointed at.
    pub fn of(pointing: Pointing, grid: &Grid, task: &Task) -> Self {
        let pointing = pointing.directed(grid, task);
        let count = pointing.count(grid, task);
        Self {
            pointing,
            count,
            standing: Standing::Sure,
        }
    }

    pub fn fits(&self) -> bool {
        self.count.faults == 0
    }

    fn with_fault(mut self, fault: Option<Error>) -> Self {
        fault.into_iter().for_each(|it| self.count.add_fault(it));
        self
    }

    fn at_best(mut self, standing: Standing) -> Self {
        self.standing = self.standing.max(standing);
        self
    }
}

impl Finding {
    pub fn of(mut all: Vec<Candidate>, mut fault: Option<Error>) -> Self {
        all.sort_by_key(|it| it.standing);
        let rivals = || all.iter().filter(|it| it.standing <= Standing::Doubtful);
        let slipped = rivals().find(|it| it.count.has_slipped());
        let nearest = all
            .iter()
            .filter(|it| !it.fits())
            .min_by_key(|it| !it.count.has_slipped());
        let failed = slipped.or(nearest.filter(|_| !rivals().any(Candidate::fits)));
        fault = fault.or(failed.and_then(|it| it.count.first_fault.clone()));

        let sure = rivals().find(|it| it.standing == Standing::Sure && it.fits());
        if sure.is_some_and(|it| it.count.rolls() == 0) {
            let cure = "fill in how often each came up";
            fault.get_or_insert(Error::refused(
                "the tally is empty: no roll is counted",
                cure,
            ));
        }
        let agrees = |sure: &Candidate| {
            rivals()
                .filter(|it| it.fits())
                .all(|it| it.count.tally() == sure.count.tally())
        };
        let is_sure = fault.is_none() && sure.is_some_and(agrees);

        let mut readings: Vec<Candidate> = Vec::new();
        for candidate in all
            .into_iter()
            .filter(|it| it.fits() && it.count.rolls() > 0)
        {
            if !readings
                .iter()
                .any(|it| it.count.tally() == candidate.count.tally())
            {
                readings.push(candidate);
            }
        }
        Self {
            readings,
            is_sure,
            fault,
        }
    }
}

pub(super) fn find(grid: &Grid, task: &Task, told: &Told) -> Finding {
    let guesser = Guesser { grid, task, told };
    let mut findings = Vec::new();
    for table in tables::tables_of(grid) {
        findings.extend(guesser.of_table(&table));
    }
    let mut finding = match findings.len() {
        0 | 1 => findings.pop().unwrap_or_default(),
        _ => guesser.of_several(findings),
    };
    if let Some(fault) = guesser.error_value() {
        (finding.fault, finding.is_sure) = (Some(fault), false);
    }
    finding
}

impl Guesser<'_> {
    fn candidate(&self, layout: Layout, block: &Block, standing: Standing) -> Option<Candidate> {
        let is_wanted = self.told.allows(layout) && !block.area().is_empty();
        let candidate = || Candidate::of(Pointing::of(layout, block), self.grid, self.task);
        is_wanted.then(|| candidate().at_best(standing))
    }

    /// `None` for one that has no data, or none that the user chose.
    fn of_table(&self, table: &Area) -> Option<Finding> {
        let is_chosen = |direction| {
            !self
                .told
                .chosen(direction, table.lines(direction))
                .is_empty()
        };
        if !is_chosen(Direction::Down) || !is_chosen(Direction::Across) {
            return None;
        }
        let tallies = match self
            .as_pairs(table)
            .map_or_else(|| self.as_tallies(table), Ok)
        {
            Ok(tallies) => tallies,
            Err(fault) => return Some(Finding::of(Vec::new(), Some(fault))),
        };
        let (mut all, mut fault) = (tallies.candidates, None);
        if !tallies.are_headed || all.is_empty() {
            match self.as_rolls(table) {
                Ok(rolls) => all = [rolls, all].concat(),
                Err(error) => fault = Some(error).filter(|_| all.is_empty()),
            }
        }
        if self.told.expects_counts {
            all.sort_by_key(|it| it.pointing.layout != Layout::Tally);
        }
        (!all.is_empty() || fault.is_some()).then(|| Finding::of(all, fault))
    }

    /// Tables make one reading if they agree, or are parts of one tally or one list.
    fn of_several(&self, findings: Vec<Finding>) -> Finding {
        let firsts: Vec<&Candidate> = findings
            .iter()
            .filter_map(|it| it.readings.first())
            .collect();
        let are_sure = findings.iter().all(|it| it.is_sure);
        let agree = firsts
            .windows(2)
            .all(|pair| pair[0].count.tally() == pair[1].count.tally());

        let together = firsts.first().filter(|_| firsts.len() > 1).map(|first| {
            let data = firsts
                .iter()
                .fold(Area::default(), |all, it| all.joined(&it.pointing.data));
            let whole = Candidate::of(
                Pointing {
                    data,
                    ..first.pointing.clone()
                },
                self.grid,
                self.task,
            );
            let listed: usize = firsts.iter().map(|it| it.count.by_sum.len()).sum();
            let headings = |it: &Candidate| {
                let block = it.pointing.block(self.grid).headed();
                Vec::from_iter(
                    block
                        .lines
                        .iter()
                        .map(|line| block.heading(line).to_string()),
                )
            };
            let are_parts = match first.pointing.layout.holds_counts() {
                true => listed == whole.count.by_sum.len(),
                false => firsts.iter().all(|it| headings(it) == headings(first)),
            };
            (whole, are_parts)
        });
        let together = together.filter(|(whole, _)| {
            whole.fits()
                && whole.count.rolls() == firsts.iter().map(|it| it.count.rolls()).sum::<u64>()
        });

        let are_like = firsts
            .iter()
            .all(|it| it.pointing.layout == firsts[0].pointing.layout);
        let fault = findings.iter().find_map(|it| it.fault.clone());
        let all = match together {
            Some((whole, true)) if are_sure && are_like => vec![whole],
            _ if are_sure && agree && !are_like => vec![firsts[0].clone()],
            _ => {
                let each = findings.iter().flat_map(|it| it.readings.clone());
                each.chain(together.map(|(whole, _)| whole))
                    .map(|it| it.at_best(Standing::Doubtful))
                    .collect()
            }
        };
        Finding::of(all, fault)
    }

    /// The first cell in which a formula failed, unless the user left it out.
    fn error_value(&self) -> Option<Error> {
        let sheet = Area::of_all(self.grid);
        let columns = self.told.chosen(Direction::Down, &sheet.columns);
        self.told
            .chosen(Direction::Across, &sheet.rows)
            .iter()
            .find_map(|row| {
                let column = columns
                    .iter()
                    .find(|it| self.grid.cell(row, *it).is(TextKind::ErrorValue))?;
                let cause = format!("{} is a spreadsheet's error", self.grid.cell(row, column));
                Some(self.grid.fault(
                    row,
                    column,
                    cause,
                    "mend the formula, or type the value in its place",
                ))
            })
    }
}
