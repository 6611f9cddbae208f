//! A vertical axis whose round numbers fall on evenly spaced rows.

use crate::chart::{round_steps, step_label};
use crate::tui::canvas::Canvas;
use crate::tui::theme::{FAINT, PLAIN};

#[derive(Clone, Copy)]
pub(in crate::tui) struct HeightAxis {
    /// The probability at the top of the highest row.
    pub top: f64,
    step: f64,
    rows_per_step: usize,
}

impl HeightAxis {
    /// The scale that holds `highest` in `rows` and wastes the fewest of them.
    pub fn holding(highest: f64, rows: usize) -> Self {
        let (highest, rows) = (highest.clamp(1e-200, 1.0), rows.max(1));
        let scale = |step: f64| {
            let rows_per_step = (step / highest * rows as f64 + 1e-9) as usize;
            (rows_per_step >= if rows < 9 { 1 } else { 2 } && rows_per_step <= rows).then(|| Self {
                top: step * rows as f64 / rows_per_step as f64,
                step,
                rows_per_step,
            })
        };
        let scales = round_steps(highest / 10.0)
            .take_while(|step| *step <= highest * 1.001)
            .filter_map(scale);
        let waste = |axis: &Self| {
            axis.top
                * if 2 * axis.rows_per_step > rows || axis.rows_per_step > 12 {
                    1.25
                } else {
                    1.0
                }
        };
        scales
            .min_by(|a, b| waste(a).total_cmp(&waste(b)))
            .unwrap_or(Self {
                top: highest,
                step: highest,
                rows_per_step: usize::MAX,
            })
    }

    /// Each label stands in the row whose top edge has its value.
    pub fn draw(self, canvas: &mut Canvas, labelled: bool) {
        let (x, rows) = (canvas.width().saturating_sub(1), canvas.height());
        canvas.fill(x, 0, 1, rows, '│', FAINT);
        for multiple in (1..=rows / self.rows_per_step)
            .filter(|multiple| labelled && *multiple as f64 * self.step < 1.001)
        {
            let (y, value) = (
                rows - multiple * self.rows_per_step,
                multiple as f64 * self.step,
            );
            let label = if self.step < 1e-5 {
                format!("{value:.1e}").replace(".0e", "e")
            } else {
                step_label(100.0 * value, 100.0 * self.step) + "%"
            };
            canvas.right(x, y, &label, PLAIN);
            canvas.text(x, y, "┤", FAINT);
        }
    }
}
