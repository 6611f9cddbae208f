//! Adding up the cells that are pointed at. Every reading of a sheet is made here, whether the user
//! pointed or the rules did.

use std::collections::BTreeMap;

use super::block::Block;
use super::cell::{Cell, LONGEST_TEXT_SHOWN};
use super::grid::Grid;
use super::labels::{line_of_sums, no_sum};
use super::numerals::{count_in, digits_in, list_in, strokes_in};
use super::options::{Direction, Layout};
use super::selection::{Area, Indices};
use super::task::Task;
use super::vocabulary::words_around_sum;
use crate::dice::SumRange;
use crate::error::{Error, Result};
use crate::experiment::Tally;
use crate::text::shortened;

const MEND: &str = "mend that cell, or empty it";
const MEND_OR_OTHER_DICE: &str = "mend that cell, or name the dice that were rolled";
/// A reading with more faults than one, and one in so many cells, is simply wrong.
const CELLS_PER_SLIP: usize = 25;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pointing {
    pub layout: Layout,
    /// Which way a line of counts runs, or the faces of one die. If none is given, the cells say.
    pub direction: Option<Direction>,
    pub data: Area,
}

/// What the cells come to.
#[derive(Clone, Default)]
pub(super) struct MarkedCount {
    /// With a 0 for each sum that a tally lists and that never came up.
    pub by_sum: BTreeMap<i64, u64>,
    /// Sums that share one count, which stands at the lowest of them.
    pub lumps: Vec<SumRange>,
    /// The lines that say which sum each count is for.
    pub sums: Indices,
    pub empty_cells: u64,
    /// The rolls that missed a condition.
    pub set_aside: u64,
    pub faults: usize,
    pub first_fault: Option<Error>,
    slips_allowed: usize,
}

impl MarkedCount {
    pub fn rolls(&self) -> u64 {
        self.by_sum.values().sum()
    }

    pub fn tally(&self) -> Tally {
        Tally::from(self.by_sum.clone()).with_lumps(self.lumps.clone())
    }

    /// Whether it fails in so few cells that it may have been meant.
    pub fn has_slipped(&self) -> bool {
        (1..=self.slips_allowed).contains(&self.faults)
    }

    pub fn add_fault(&mut self, fault: Error) {
        self.faults += 1;
        self.first_fault.get_or_insert(fault);
    }
}

impl Pointing {
    pub(super) fn of(layout: Layout, block: &Block) -> Self {
        let layout = match layout {
            Layout::Tally | Layout::Groups if block.line_count() > 1 => Layout::Groups,
            Layout::Groups => Layout::Tally,
            layout => layout,
        };
        Self {
            layout,
            direction: Some(block.direction),
            data: block.area(),
        }
    }

    /// With the direction that the cells suggest.
    pub(super) fn directed(self, grid: &Grid, task: &Task) -> Self {
        let Self {
            layout,
            direction: None,
            data,
        } = self
        else {
            return self;
        };
        let fits = |direction: Direction| {
            let block = Block::of(grid, &data, direction);
            match (layout, block.lines.first()) {
                (Layout::Dice, _) => u8::from(block.line_count() as u64 == task.dice.count()),
                (Layout::Tally | Layout::Groups | Layout::Strokes, Some(line)) => {
                    let has_sums =
                        block.place_count() > 1 && line_of_sums(&block, line, task).is_some();
                    2 * u8::from(has_sums) + u8::from(block.place_count() == task.table.len())
                }
                _ => 0,
            }
        };
        let is_across = fits(Direction::Across) > fits(Direction::Down);
        let direction = if is_across {
            Direction::Across
        } else {
            Direction::Down
        };
        Self {
            layout,
            direction: Some(direction),
            data,
        }
    }

    pub fn way(&self) -> Direction {
        self.direction.unwrap_or(Direction::Down)
    }

    pub(super) fn block<'a>(&self, grid: &'a Grid) -> Block<'a> {
        Block::of(grid, &self.data, self.way())
    }

    pub(super) fn count(&self, grid: &Grid, task: &Task) -> MarkedCount {
        let data = self.block(grid);
        let slips_allowed = (data.line_count() * data.place_count() / CELLS_PER_SLIP).max(1);
        let count = MarkedCount {
            slips_allowed,
            ..MarkedCount::default()
        };
        let has_lists = data
            .all_cells()
            .take(100)
            .map(|it| if list_in(it).is_some() { 1 } else { -1 })
            .sum::<i32>()
            >= 0;
        let mut adder = Adder {
            task,
            data,
            layout: self.layout,
            has_lists,
            count,
        };
        adder.add_all();
        adder.count
    }
}

struct Adder<'a> {
    task: &'a Task<'a>,
    data: Block<'a>,
    layout: Layout,
    /// One `2,5` among plain rolls is a slip, and no list.
    has_lists: bool,
    count: MarkedCount,
}

impl Adder<'_> {
    fn add_all(&mut self) {
        let (lines, places) = (self.data.lines.clone(), self.data.places.clone());
        if self.layout == Layout::Dice {
            return self.each(&places, |adder, place| adder.add_dice(place));
        }
        // Row by row, so that the first fault is the one that a reader meets first.
        if !self.layout.holds_counts() {
            self.data = Block::of(self.data.grid, &self.data.area(), Direction::Across);
            let Block { lines, places, .. } = self.data.clone();
            return self.each(&lines, |adder, row| {
                adder.each(&places, |adder, column| adder.add_rolls(row, column));
                Ok(())
            });
        }
        self.each(&lines, |adder, line| {
            let sums = adder.line_of_sums(line)?;
            let mut in_order = adder.task.table.sums();
            adder.each(&places, |adder, place| match sums {
                _ if adder.layout == Layout::Pairs => adder.add_pair(line, place),
                Some(sums) => adder.add_labelled(sums, line, place),
                None => adder.add(in_order.next(), adder.count_at(line, place)?, line, place),
            });
            Ok(())
        });
    }

    /// It goes on past a fault, until there are too many.
    fn each(&mut self, indices: &Indices, mut add: impl FnMut(&mut Self, usize) -> Result<()>) {
        for index in indices.iter() {
            if let Err(fault) = add(self, index) {
                self.count.add_fault(fault);
            }
            if self.count.faults > self.count.slips_allowed {
                return;
            }
        }
    }

    /// `None` where the counts are simply in order.
    fn line_of_sums(&mut self, line: usize) -> Result<Option<usize>> {
        let sums =
            line_of_sums(&self.data, line, self.task).filter(|_| self.layout != Layout::Pairs);
        let (given, needed) = (self.data.place_count(), self.task.table.len());
        if sums.is_none() && given != needed && self.layout != Layout::Pairs {
            let cause =
                format!("as counts, {needed} are needed, one for each sum, but {given} are given");
            return Err(Error::refused(
                cause,
                "write 0 for a sum that never came up",
            ));
        }
        self.count.sums.extend(sums);
        Ok(sums)
    }

    fn count_at(&self, line: usize, place: usize) -> Result<u64> {
        let read = if self.layout == Layout::Strokes {
            strokes_in
        } else {
            count_in
        };
        read(self.data.cell(line, place)).map_err(|cause| self.data.fault(line, place, cause, MEND))
    }

    fn add_labelled(&mut self, sums: usize, line: usize, place: usize) -> Result<()> {
        let (label, cell) = (self.data.cell(sums, place), self.data.cell(line, place));
        let is_like_another = || {
            let others = self.data.places.iter().filter(|it| *it != place).take(3);
            others
                .map(|it| words_around_sum(self.data.cell(sums, it)))
                .any(|it| it == words_around_sum(label))
        };
        let named = self.task.sums_named_by(label);
        let Some(named) =
            named.filter(|_| !self.task.is_only_mentioned(label) || is_like_another())
        else {
            return if cell.is_countable() {
                Err(no_sum(&self.data, sums, place))
            } else {
                Ok(())
            };
        };
        self.count.empty_cells += u64::from(cell.is_blank());
        let rolls = self.count_at(line, place)?;

        let rows = self.task.table.indices(named.low, named.high);
        if named.low == named.high || rows.is_empty() {
            return self.add(Some(named.low), rolls, sums, place);
        }
        let lump = self.task.table.event_at(rows.clone());
        if rows.len() > 1 && !self.count.lumps.contains(&lump) {
            self.count.lumps.push(lump);
        }
        self.add(Some(self.task.table.sum(rows.start)), rolls, sums, place)
    }

    /// The faces stand just above the counts, and just left of them.
    fn add_pair(&mut self, line: usize, place: usize) -> Result<()> {
        let before = |all: &Indices| all.first()?.checked_sub(1);
        let first = before(&self.data.lines).and_then(|it| self.data.cell(it, place).whole());
        let second = before(&self.data.places).and_then(|it| self.data.cell(line, it).whole());
        let faces: Vec<i64> = first.into_iter().chain(second).collect();
        if self.task.first_wrong_face(&faces).is_some() {
            let cure = "a grid of pairs has the faces of two dice along its top and its left";
            return Err(self
                .data
                .fault(line, place, "this count is for no pair of faces", cure));
        }
        self.add(
            self.task.dice.value_of(&faces),
            self.count_at(line, place)?,
            line,
            place,
        )
    }

    fn add_rolls(&mut self, line: usize, place: usize) -> Result<()> {
        let cell = self.data.cell(line, place);
        if let (Layout::Rolls, Some(sum)) = (self.layout, self.task.sum_in(cell)) {
            return self.add(Some(sum), 1, line, place);
        }
        self.count.empty_cells += u64::from(cell.is_blank());
        let mut rolls = self
            .numbers_at(line, place, self.layout == Layout::Digits)?
            .into_iter();
        rolls.try_for_each(|sum| {
            self.add(
                Some(sum.saturating_mul(self.task.table.parts())),
                1,
                line,
                place,
            )
        })
    }

    fn add_dice(&mut self, place: usize) -> Result<()> {
        let lines = &self.data.lines;
        // A lone cell holds all the dice, perhaps run together.
        let as_digits =
            |cell: Cell| lines.len() == 1 && self.task.dice.count() > 1 && cell.is_whole();
        let mut faces = Vec::new();
        for line in lines.iter() {
            faces.extend(self.numbers_at(line, place, as_digits(self.data.cell(line, place)))?);
        }
        let Some(wrong) = self
            .task
            .first_wrong_face(&faces)
            .filter(|_| !faces.is_empty())
        else {
            let value = (!faces.is_empty()).then(|| self.task.dice.value_of(&faces));
            return value.map_or(Ok(()), |it| self.add(it, 1, 0, place));
        };

        let blank = lines
            .iter()
            .find(|it| self.data.cell(*it, place).is_blank());
        let line = blank.or(lines.iter().take(wrong + 1).last()).unwrap_or(0);
        let cause = match faces.get(wrong) {
            Some(face) if blank.is_none() && (wrong as u64) < self.task.dice.count() => {
                self.impossible(face)
            }
            Some(_) if blank.is_none() => "this roll has too many dice".into(),
            _ => "this die is missing from its roll".into(),
        };
        Err(self.data.fault(line, place, cause, MEND_OR_OTHER_DICE))
    }

    fn numbers_at(&self, line: usize, place: usize, as_digits: bool) -> Result<Vec<i64>> {
        let cell = self.data.cell(line, place);
        let numbers = match cell {
            _ if cell.is_blank() => Some(Vec::new()),
            _ if as_digits => digits_in(cell),
            Cell::Whole(number) => Some(vec![number]),
            _ => list_in(cell).filter(|_| self.has_lists),
        };
        let names = self.task.dice.names();
        let why = || match cell.is_word() && !names.is_empty() {
            true => format!("\"{cell}\" is not known: {}", names.in_words()),
            false => cell.why_not_whole(),
        };
        numbers.ok_or_else(|| self.data.fault(line, place, why(), MEND))
    }

    fn add(&mut self, sum: Option<i64>, rolls: u64, line: usize, place: usize) -> Result<()> {
        match sum {
            None => self.count.set_aside += rolls,
            Some(sum) if self.task.is_sum(sum) => {
                *self.count.by_sum.entry(sum).or_default() += rolls
            }
            Some(_) if rolls == 0 => {}
            Some(sum) => {
                let cause = self.impossible(self.task.table.amount(sum));
                return Err(self.data.fault(line, place, cause, MEND_OR_OTHER_DICE));
            }
        }
        Ok(())
    }

    fn impossible(&self, number: impl std::fmt::Display) -> String {
        let dice = shortened(&self.task.dice.to_string(), LONGEST_TEXT_SHOWN);
        format!("{number} cannot be rolled with {dice}")
    }
}
