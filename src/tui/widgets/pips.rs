//! A die as it lies on the table.

use ratatui::style::Style;

use crate::tui::canvas::Canvas;

pub(in crate::tui) const WIDTH: usize = 7;
pub(in crate::tui) const HEIGHT: usize = 3;

const FACES: [[&str; HEIGHT]; 6] = [
    ["       ", "   ●   ", "       "],
    ["     ● ", "       ", " ●     "],
    ["     ● ", "   ●   ", " ●     "],
    [" ●   ● ", "       ", " ●   ● "],
    [" ●   ● ", "   ●   ", " ●   ● "],
    [" ●   ● ", " ●   ● ", " ●   ● "],
];

/// With pips if it is a six-sided die, and else with its number.
pub(in crate::tui) fn die(
    canvas: &mut Canvas,
    x: usize,
    y: usize,
    face: i64,
    six_sided: bool,
    style: Style,
) {
    canvas.fill(x, y, WIDTH, HEIGHT, ' ', style);
    match usize::try_from(face - 1)
        .ok()
        .and_then(|index| FACES.get(index))
        .filter(|_| six_sided)
    {
        Some(rows) => {
            for (y, row) in (y..).zip(rows) {
                canvas.text(x, y, row, style);
            }
        }
        None => canvas
            .part(x, y + 1, WIDTH, 1)
            .centred(0, WIDTH, 0, &face.to_string(), style),
    }
}
