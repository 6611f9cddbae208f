//! Which sums the picture has room for, and how far apart they stand.

use super::working::Focus;
use crate::tui::surface::{Surface, to_u16};

const WIDEST_PITCH: u16 = 11;
const NARROWEST_LABELLED_PITCH: u16 = 3;

pub struct SumColumns {
    /// Those in sight, as the lower chart has them.
    pub sums: Vec<i64>,
    pub pitch: u16,
    /// How far the upper chart is moved to the right.
    pub upper_offset: i64,
    /// Whether other sums are out of sight.
    pub are_cropped: bool,
}

impl SumColumns {
    /// All the sums if they fit with their labels, and else those around the window.
    pub fn fitting(surface: &Surface, focus: &Focus, width: u16) -> Self {
        let Focus { cell, die, .. } = focus;

        // Equal sums stand above each other, unless that would put the window far from its bar.
        let upper_offset = match die.lowest() {
            -1..=1 => 0,
            lowest => lowest - 1,
        };
        let sums = sums_of_both_charts(focus, upper_offset, width.max(1).into());

        // The columns from the window's first bar to the one in focus, whichever way round.
        let place_of = |sum: i64| sums.partition_point(|other| *other < sum);
        let here = place_of(cell.sum);
        let start = place_of(cell.sum - die.highest() + upper_offset).min(here);
        let end = place_of(cell.sum - die.lowest() + upper_offset + 1).max(here + 1);

        let pitch_for_window = width / to_u16(end - start);
        let pitch = labelled_pitch(surface, &sums, width)
            .min(pitch_for_window)
            .max(1);
        let fitting = usize::from(width / pitch).clamp(1, sums.len().max(1));

        // They stand in the middle. If they are too wide, the bar in focus stays in sight.
        let centred = (start + end).saturating_sub(fitting) / 2;
        let first = centred
            .clamp((here + 1).saturating_sub(fitting), here)
            .min(sums.len().saturating_sub(fitting));

        Self {
            are_cropped: fitting < sums.len(),
            sums: sums.into_iter().skip(first).take(fitting).collect(),
            pitch,
            upper_offset,
        }
    }
}

/// Ascending, and no more than `each_way` on each side of the focus.
fn sums_of_both_charts(focus: &Focus, upper_offset: i64, each_way: usize) -> Vec<i64> {
    let Focus { table, cell, .. } = focus;
    let mut sums = table.sums_near(cell.dice, cell.sum, each_way);
    let above = table.sums_near(cell.dice - 1, cell.sum - upper_offset, each_way);
    sums.extend(above.iter().map(|sum| sum + upper_offset));

    sums.sort_unstable();
    sums.dedup();
    sums
}

/// The pitch at which all the sums fill `width`, or a wider one if their labels need it.
fn labelled_pitch(surface: &Surface, sums: &[i64], width: u16) -> u16 {
    let labels = sums.iter().map(|sum| surface.measure(&sum.to_string()) + 1);
    let for_labels = labels.fold(NARROWEST_LABELLED_PITCH, u16::max);
    let for_all = width / to_u16(sums.len()).max(1);
    for_all.max(for_labels).min(WIDEST_PITCH)
}
