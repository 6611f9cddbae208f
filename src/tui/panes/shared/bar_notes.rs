//! The legend and the notes above a bar chart.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use crate::tui::surface::{Surface, split_top, to_u16};

/// Takes at most a third of `area`, and returns the rest. It takes a row even when there is nothing
/// to say, so that the chart stands still when a note appears.
pub fn draw_notes(
    surface: &mut Surface,
    area: Rect,
    legend: Vec<Line<'static>>,
    mut notes: Vec<String>,
) -> Rect {
    if let [earlier @ .., _] = notes.as_mut_slice() {
        for note in earlier {
            note.push(';');
        }
    }
    let mut items = legend;
    for note in notes {
        items.extend(surface.wrap(&note, Style::new(), area.width));
    }

    let lines = surface.flow(items, area.width);
    let rows = to_u16(lines.len()).max(1).min(area.height / 3);

    let [notes_area, chart] = split_top(area, rows);
    surface.write_lines(lines, notes_area);
    chart
}
