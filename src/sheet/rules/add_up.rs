//! Adding up the cells of a reading, and checking them against the totals that the sheet states.

use super::block::Block;
use super::candidate::{Candidate, Standing};
use super::numbers::{is_made_by, total_of};
use super::task::Task;
use crate::error::Result;
use crate::sheet::cell::{Cell, LONGEST_TEXT_SHOWN};
use crate::sheet::numerals::{count_in, digits_in, list_in, strokes_in};
use crate::sheet::options::Layout;
use crate::sheet::selection::Indices;
use crate::text::shortened;

/// A slip of the pen explains one wrong cell, and another among so many.
pub(super) const CELLS_PER_SLIP: usize = 25;

const MEND_OR_OTHER_DICE: &str = "mend the cell, or check that these are the dice that were rolled";
const MEND_OR_EMPTY: &str = "mend or empty the cell";
const MEND_THE_TOTAL: &str = "mend the cell or the total that is wrong";

pub(super) struct Adder<'a> {
    task: &'a Task<'a>,
    data: &'a Block<'a>,
    candidate: Candidate,
}

impl<'a> Adder<'a> {
    pub fn new(layout: Layout, data: &'a Block<'a>, task: &'a Task<'a>) -> Self {
        let candidate = Candidate::new(layout, data);
        Self {
            task,
            data,
            candidate,
        }
    }

    /// Every cell is a count. `sum_of` has its line and the index of its place, and gives the sum
    /// counted, or `None` for rolls that missed a condition. `sums` is the line to blame for that.
    pub fn counts(mut self, sums: usize, sum_of: impl Fn(usize, usize) -> Option<i64>) -> Self {
        let data = self.data;
        let is_strokes = self.candidate.layout == Layout::Strokes;
        let read = if is_strokes { strokes_in } else { count_in };

        let outcome = data
            .places
            .iter()
            .enumerate()
            .try_for_each(|(index, place)| {
                for line in &data.lines {
                    let cell = data.cell(line, place);
                    let cure = "write the count in plain digits";
                    let rolls = read(cell).map_err(|cause| data.fault(line, place, cause, cure))?;

                    self.candidate.empty_cells += u64::from(!cell.is_filled());
                    self.add(sum_of(line, index), rolls, sums, place)?;
                }
                Ok(())
            });
        self.candidate.note(Standing::Faulty, outcome);
        self
    }

    /// Every number is a roll, or the face of one die in the roll of its place. It goes on past its
    /// first faults, to learn whether they are mere slips.
    pub fn rolls(mut self) -> Self {
        let data = self.data;
        let filled = data.all_cells().count();
        // One list among single rolls is more likely a slip.
        let has_lists = 2 * data.all_cells().filter_map(list_in).count() > filled;

        let mut slips_left = 1 + filled / CELLS_PER_SLIP;
        for place in &data.places {
            let mut faces = Vec::new();
            let cells = data
                .lines
                .iter()
                .map(|line| self.add_cell(line, place, has_lists, &mut faces));
            let mut faults: Vec<_> = cells.filter(Result::is_err).take(slips_left + 1).collect();
            if faults.is_empty() && !faces.is_empty() {
                faults.extend(self.add_dice(&faces, place).err().map(Err));
            }

            for fault in faults {
                let Some(left) = slips_left.checked_sub(1) else {
                    self.candidate.note(Standing::Faulty, fault);
                    return self;
                };
                slips_left = left;
                self.candidate.note(Standing::Slipped, fault);
            }
        }
        self
    }

    fn add_cell(
        &mut self,
        line: usize,
        place: usize,
        has_lists: bool,
        faces: &mut Vec<i64>,
    ) -> Result<()> {
        let (cell, layout) = (self.data.cell(line, place), self.candidate.layout);
        self.candidate.empty_cells += u64::from(cell.is_blank());

        let numbers = match cell {
            _ if cell.is_blank() => return Ok(()),
            _ if layout == Layout::Rolls && self.task.sum_in(cell).is_some() => {
                return self.add(self.task.sum_in(cell), 1, line, place);
            }
            _ if layout == Layout::Digits => digits_in(cell),
            Cell::Whole(face) => Some(vec![face]),
            _ => list_in(cell).filter(|_| has_lists),
        };
        let unreadable = || {
            self.data
                .fault(line, place, cell.why_not_whole(), MEND_OR_EMPTY)
        };

        for number in numbers.ok_or_else(unreadable)? {
            match layout {
                Layout::Dice => faces.push(number),
                _ => self.add(Some(number), 1, line, place)?,
            }
        }
        Ok(())
    }

    fn add_dice(&mut self, faces: &[i64], place: usize) -> Result<()> {
        let (data, lines) = (self.data, &self.data.lines);
        let Some(index) = self.task.first_wrong_face(faces) else {
            return self.add(self.task.dice.value_of(faces), 1, 0, place);
        };

        if let Some(line) = lines.iter().find(|&it| data.cell(it, place).is_blank()) {
            let cause = "this die is missing from its roll";
            return Err(data.fault(line, place, cause, "fill it in, or remove the whole roll"));
        }
        let line = lines.iter().nth(index).or(lines.last()).unwrap_or(0);
        let cause = format!("{} cannot be rolled with this die", data.cell(line, place));
        Err(data.fault(line, place, cause, MEND_OR_OTHER_DICE))
    }

    fn add(&mut self, sum: Option<i64>, rolls: u64, line: usize, place: usize) -> Result<()> {
        match sum {
            None => self.candidate.set_aside += rolls,
            Some(sum) if self.task.is_sum(sum) => {
                *self.candidate.counts.entry(sum).or_default() += rolls
            }
            Some(_) if rolls == 0 => {}
            Some(sum) => {
                let dice = shortened(&self.task.dice.to_string(), LONGEST_TEXT_SHOWN);
                let cause = format!(
                    "{} cannot be rolled with {dice}",
                    self.task.table.amount(sum)
                );
                return Err(self.data.fault(line, place, cause, MEND_OR_OTHER_DICE));
            }
        }
        Ok(())
    }

    /// `lines` and `places` are those of the totals that the sheet states.
    pub fn checked(mut self, lines: &Indices, places: &Indices) -> Candidate {
        let outcome = self
            .check(self.data, lines)
            .and_then(|()| self.check(&self.data.turned(), places));
        self.candidate.note(Standing::Slipped, outcome);
        self.candidate
    }

    /// A total adds up the cells beside it or the whole table, or counts the rolls. Beside the dice
    /// of a roll it may be their sum or value, which differs if some are dropped.
    fn check(&self, parts: &Block, totals: &Indices) -> Result<()> {
        let are_rolls = !self.candidate.layout.holds_counts();

        for line in totals {
            let rolls = self.candidate.rolls();
            let of_sheet = self.task.rolls_of_sheet.unwrap_or(rolls);
            let of_table = [total_of(parts.all_numbers()), rolls.into(), of_sheet.into()];
            for place in &parts.places {
                let stated = match parts.cell(line, place) {
                    Cell::Whole(stated) => stated,
                    cell if cell.is_numeric() => {
                        return Err(parts.fault(line, place, cell.why_not_whole(), MEND_THE_TOTAL));
                    }
                    cell => match count_in(cell) {
                        Ok(strokes) if cell.is_marks() => strokes as i64,
                        _ => continue,
                    },
                };
                let beside = || parts.numbers_at(place);
                let added = total_of(beside());

                let is_count = !parts.runs_down() && beside().count() as i64 == stated;
                let is_of_rolls =
                    are_rolls && (is_count || is_made_by(beside(), stated, self.task));
                if added != stated.into() && !of_table.contains(&stated.into()) && !is_of_rolls {
                    let noun = if are_rolls { "rolls" } else { "counts" };
                    let cause =
                        format!("the stated total is {stated}, but the {noun} add up to {added}");
                    return Err(parts.fault(line, place, cause, MEND_THE_TOTAL));
                }
            }
        }
        Ok(())
    }
}
