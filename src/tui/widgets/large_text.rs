//! Letters that are four cells wide and four high, for the back row.

use font8x8::{BASIC_FONTS, LATIN_FONTS, UnicodeFonts};
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::symbols::pixel::QUADRANTS;
use ratatui::text::Line;

use super::tiles;
use crate::tui::surface::{Surface, to_u16};

pub const LETTER: Size = Size::new(4, 4);
/// With its margins, a window of 110 columns.
const LARGE_PAGE: Size = Size::new(108, 36);

/// Whether a page is large enough for large letters above its pane.
pub fn suits(page: Size) -> bool {
    page.width >= LARGE_PAGE.width && page.height >= LARGE_PAGE.height
}

/// The font has the letters of western Europe, and is made of blocks.
pub fn can_write(surface: &Surface, text: &str) -> bool {
    surface.theme.has_graphics() && text.chars().all(|character| character <= 'ÿ')
}

pub fn width(surface: &Surface, text: &str) -> u16 {
    surface.measure(text).saturating_mul(LETTER.width)
}

/// On one line.
pub fn fits(surface: &Surface, text: &str, room: Size) -> bool {
    can_write(surface, text) && width(surface, text) <= room.width && LETTER.height <= room.height
}

/// Wrapped, if it all fits. Returns the rest of the area.
pub fn write_wrapped(surface: &mut Surface, text: &str, style: Style, area: Rect) -> Rect {
    let lines = surface.wrap(text, style, area.width / LETTER.width);
    let rows = to_u16(lines.len()).saturating_mul(LETTER.height);
    let fits_whole = |word| fits(surface, word, area.as_size());
    if rows > area.height || !text.split(' ').all(fits_whole) {
        return area;
    }
    write(surface, lines, area);
    tiles::rows(area, rows..area.height)
}

pub fn write(surface: &mut Surface, lines: Vec<Line>, area: Rect) {
    for (line, top) in lines.iter().zip(area.rows().step_by(LETTER.height.into())) {
        let places = top.columns().step_by(LETTER.width.into());
        for (letter, place) in line.styled_graphemes(Style::new()).zip(places) {
            let place = Rect::from((place.as_position(), LETTER)).intersection(area);
            surface.buffer.set_style(place, letter.style);
            let dots = dots_of(letter.symbol.chars().next().unwrap_or(' '));
            for cell in place.positions() {
                let (row, column) = (usize::from(cell.y - place.y) * 2, (cell.x - place.x) * 2);
                let [upper, lower] = [row, row + 1].map(|row| dots[row] >> column & 0b11);
                surface.buffer[cell].set_char(QUADRANTS[usize::from(upper | lower << 2)]);
            }
        }
    }
}

/// Eight rows of eight dots, with the leftmost in the lowest bit.
fn dots_of(letter: char) -> [u8; 8] {
    // The font's zero has a stroke through it, and from afar passes for an 8.
    let letter = if letter == '0' { 'O' } else { letter };
    BASIC_FONTS
        .get(letter)
        .or_else(|| LATIN_FONTS.get(letter))
        .unwrap_or_default()
}

pub fn write_centred(surface: &mut Surface, line: Line, area: Rect) {
    let columns = tiles::middle_columns(area, width(surface, &line.to_string()));
    let top = area.height.saturating_sub(LETTER.height) / 2;
    write(surface, vec![line], tiles::rows(columns, top..area.height));
}
