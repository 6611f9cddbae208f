//! A worked solution: its words, with the arithmetic in a column beside them.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::large_text;
use crate::explain::working::{Signs, Working};
use crate::tui::surface::{Surface, split_top, to_u16};
use crate::tui::theme::{ACCENT, BOLD, PLAIN};

const GAP: u16 = 2;
const INDENT: u16 = 4;

/// The rows of each line.
fn rows_of(
    surface: &Surface,
    working: &Working,
    shown: usize,
    width: u16,
) -> Vec<Vec<Line<'static>>> {
    let column = to_u16(working.width_of_words(usize::from(width) * 2 / 3)) + GAP;
    let numbered = (1..).zip(&working.lines);
    let rows = numbered.map(|(number, line)| {
        let (words, sum) = (line.lead(), line.worked(Signs::Typeset));
        let mut rows = surface.wrap(&words, PLAIN, width);
        let (Some(sum), Some(last)) = (sum, rows.last_mut()) else {
            return rows;
        };
        let style = if number == shown { ACCENT } else { BOLD };
        let (used, length) = (surface.measure_line(last), surface.measure(&sum));
        match [column.max(used + GAP), used + GAP]
            .into_iter()
            .find(|it| it + length <= width)
        {
            Some(start) => last.extend([
                Span::raw(" ".repeat((start - used).into())),
                Span::styled(sum, style),
            ]),
            None => {
                let indented = |row: Line<'static>| {
                    Span::raw(" ".repeat(INDENT.into())) + Span::styled(row.to_string(), style)
                };
                rows.extend(
                    surface
                        .wrap(&sum, style, width.saturating_sub(INDENT))
                        .into_iter()
                        .map(indented),
                );
            }
        }
        rows
    });
    rows.collect()
}

/// That of all its lines, so that nothing moves as they come.
pub fn height(surface: &Surface, working: &Working, width: u16) -> u16 {
    to_u16(
        rows_of(surface, working, 0, width)
            .iter()
            .map(|it| it.len() + 1)
            .sum(),
    )
}

/// Where the first `shown` lines do not fit, the earliest make way. Where there is room, the last sum is
/// said again in large letters.
pub fn draw(surface: &mut Surface, area: Rect, working: &Working, shown: usize) {
    let all_rows = height(surface, working, area.width);
    let gap = usize::from(all_rows <= area.height + 1);
    let each = rows_of(surface, working, shown, area.width)
        .into_iter()
        .take(shown);
    let mut rows =
        Vec::from_iter(each.flat_map(|it| it.into_iter().chain(vec![Line::default(); gap])));
    rows.drain(..(rows.len() - gap.min(shown)).saturating_sub(area.height.into()));
    surface.write_lines(rows, area);

    // Large letters have no raised digits.
    let newest = working.lines[..shown]
        .last()
        .and_then(|it| it.worked(Signs::Typed));
    let [_, below] = split_top(area, all_rows);
    large_text::write_wrapped(surface, &newest.unwrap_or_default(), ACCENT, below);
}
