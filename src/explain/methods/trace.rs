//! A textbook algorithm, stopped at one of its steps. It is run afresh for each, which takes no
//! memory and lets it go backwards too.

use std::panic::Location;

use num_bigint::BigUint;

use super::Method;
use super::watch::{Memory, Moment, Watch};
use crate::dice::Die;
use crate::error::{Error, Result};
use crate::explain::Addends;
use crate::progress::Progress;

const MAX_DICE: u64 = 20;
const MAX_SUM: i64 = 500;
/// The recursion counts in `u128`.
const MAX_BITS: f64 = 127.0;

/// A call that has not returned yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StackFrame {
    pub dice_left: usize,
    pub sum: usize,
    /// The face that it is trying.
    pub face: Option<usize>,
}

/// An array that the algorithm holds, with a cell for each sum from 0.
#[derive(Clone, Debug)]
pub(crate) struct HeldArray {
    pub cells: Vec<BigUint>,
    /// Where the cells are probabilities.
    pub out_of: Option<BigUint>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Trace {
    /// Counted from 1. It is less than was asked for if the algorithm ends sooner.
    pub step: u64,
    /// `None` once it has ended.
    pub moment: Option<Moment>,
    /// Its place in the method's listing.
    pub line: usize,
    pub stack: Vec<StackFrame>,
    /// The counts; `old` and `new`; or the rows of the table.
    pub arrays: Vec<HeldArray>,
    /// How many dice the finished rows have.
    pub rows_done: usize,
}

struct Tracer<'a> {
    dice: usize,
    last_step: u64,
    /// The number of each line of the listing.
    lines: Vec<u32>,
    trace: Trace,
    progress: &'a Progress,
}

impl Trace {
    /// Sums are those of the faces, without any constant.
    pub fn of(method: Method, addends: &Addends, step: u64, progress: &Progress) -> Result<Self> {
        admit(addends)?;
        let mut tracer = Tracer {
            dice: addends.count() as usize,
            last_step: step,
            lines: method.listing().iter().map(|line| line.number).collect(),
            trace: Self::default(),
            progress,
        };

        // Each face is its own value, so that an array's index is the sum itself.
        let outcome = method.last_row(addends, |_| 0, &mut tracer);
        if tracer.trace.moment.is_some() {
            return Ok(tracer.trace);
        }
        outcome?;
        Self::at_end(method, addends, tracer.trace.step, progress)
    }

    /// What the last of `steps` left behind, with the line that returns it lit.
    fn at_end(method: Method, addends: &Addends, steps: u64, progress: &Progress) -> Result<Self> {
        let last = match steps {
            0 => Self::default(),
            _ => Self::of(method, addends, steps, progress)?,
        };
        let line_before_closing_brace = method.listing().len().saturating_sub(2);
        Ok(Self {
            step: steps + 1,
            moment: None,
            line: line_before_closing_brace,
            stack: Vec::new(),
            ..last
        })
    }
}

fn admit(addends: &Addends) -> Result<()> {
    let cure = "try dice such as 2d6 or 3d4";
    let largest_sum = || addends.dice().map(Die::highest).sum::<i64>();
    if addends.count() > MAX_DICE || largest_sum() > MAX_SUM || addends.total_bits() > MAX_BITS {
        let cause = format!(
            "the code is stepped through for up to {MAX_DICE} dice, sums up to {MAX_SUM} and \
             totals that fit 127 bits"
        );
        return Err(Error::refused(cause, cure));
    }
    if addends.dice().any(|die| die.lowest() < 0) {
        let cause = "the code uses each sum as an index, so no die may add less than 0";
        return Err(Error::refused(cause, cure));
    }
    Ok(())
}

impl Watch for Tracer<'_> {
    #[track_caller]
    fn after(&mut self, moment: Moment, memory: Memory) -> Result<()> {
        let line_below = self.line_below(Location::caller());
        self.note(moment, memory, line_below.saturating_sub(1))
    }

    #[track_caller]
    fn before(&mut self, moment: Moment, memory: Memory) -> Result<()> {
        let line_below = self.line_below(Location::caller());
        self.note(moment, memory, line_below)
    }
}

impl Tracer<'_> {
    fn line_below(&self, caller: &Location) -> usize {
        self.lines.partition_point(|line| *line < caller.line())
    }

    fn note(&mut self, moment: Moment, memory: Memory, line: usize) -> Result<()> {
        self.progress.check()?;
        self.follow(moment);

        self.trace.step += 1;
        if self.trace.step < self.last_step {
            return Ok(());
        }
        self.trace.moment = Some(moment);
        self.trace.line = line;
        self.trace.arrays = copy_of(memory);

        // This is the step that was wanted, so the algorithm need not go on.
        Err(Error::cancelled())
    }

    fn follow(&mut self, moment: Moment) {
        let stack = &mut self.trace.stack;
        match moment {
            Moment::Entered(dice_left, sum) => stack.push(StackFrame {
                dice_left,
                sum,
                face: None,
            }),
            // Any deeper calls have returned by now.
            Moment::Face(dice_left, face) => {
                let depth = self.dice - dice_left;
                stack.truncate(depth + 1);
                stack[depth].face = Some(face);
            }
            Moment::RowDone => self.trace.rows_done += 1,
            _ => {}
        }
    }
}

fn copy_of(memory: Memory) -> Vec<HeldArray> {
    let counts = |cells: Vec<BigUint>| HeldArray {
        cells,
        out_of: None,
    };
    match memory {
        Memory::Counts(cells) => vec![counts(cells.iter().map(|it| (*it).into()).collect())],
        Memory::Rows(old, new) => vec![counts(old.to_vec()), counts(new.to_vec())],
        Memory::Table(rows, being_filled) => {
            let all = rows.iter().chain(being_filled);
            all.map(|row| HeldArray {
                cells: row.ways.clone(),
                out_of: Some(row.out_of.clone()),
            })
            .collect()
        }
    }
}
