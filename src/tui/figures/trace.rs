//! A textbook algorithm at one of its steps. Where it is is never hidden, but its counts are.

use num_traits::Zero;

use super::{Figure, Figures, Mask};
use crate::explain::methods::{Method, Moment, StackFrame, Trace};
use crate::number::ratio_to_f64;
use crate::tui::work::{Answer, Query};

const MOST_DIGITS: usize = 6;
const LEAST_FULL_COUNT: u32 = 6;

pub struct TraceFigures<'a> {
    pub step: u64,
    pub moment: Option<Moment>,
    pub line: usize,
    pub stack: &'a [StackFrame],
    pub rows_done: usize,
    trace: &'a Trace,
    mask: Mask,
}

impl<'a> Figures<'a> {
    pub fn trace_query(&self, method: Method, step: u64) -> Query {
        let dice = self.dice().clone();
        Query::Trace { dice, method, step }
    }

    /// The newest that has come. An earlier step stands in while the next is on its way.
    pub fn trace(&self, wanted: Method) -> Option<TraceFigures<'a>> {
        let newest = self.store.newest(|query| {
            matches!(query, Query::Trace { dice, method, .. }
                if dice == self.dice() && *method == wanted)
        });
        let (_, Answer::Trace(trace)) = newest? else {
            return None;
        };
        Some(TraceFigures {
            step: trace.step,
            moment: trace.moment,
            line: trace.line,
            stack: &trace.stack,
            rows_done: trace.rows_done,
            trace,
            mask: self.mask,
        })
    }
}

impl TraceFigures<'_> {
    /// The length of each array that is held.
    pub fn lengths(&self) -> Vec<usize> {
        let arrays = self.trace.arrays.iter();
        arrays.map(|array| array.cells.len()).collect()
    }

    /// `None` beyond the end of the array.
    pub fn cell(&self, array: usize, sum: usize) -> Option<Figure> {
        let count = self.trace.arrays.get(array)?.cells.get(sum)?;
        Some(Figure::count(self.mask.reveal(count), MOST_DIGITS))
    }

    /// For drawing: a cell as a share of the largest that is held. `None` for 0.
    pub fn share(&self, array: usize, sum: usize) -> Option<f64> {
        let arrays = &self.mask.reveal(self.trace)?.arrays;
        let count = arrays
            .get(array)?
            .cells
            .get(sum)
            .filter(|it| !it.is_zero())?;
        let largest = arrays.iter().flat_map(|array| &array.cells).max()?;

        // Or the very first count would fill the width.
        let full_width = largest.clone().max(LEAST_FULL_COUNT.into());
        Some(ratio_to_f64(count, &full_width))
    }

    /// The denominator of a row of probabilities.
    pub fn out_of(&self, array: usize) -> Option<Figure> {
        let total = self.trace.arrays.get(array)?.out_of.as_ref()?;
        Some(Figure::count(self.mask.reveal(total), MOST_DIGITS))
    }
}
