//! Letters that are four cells wide and four high, for the back row.

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::Line;
use tui_big_text::{BigText, PixelSize};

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

pub fn write(surface: &mut Surface, mut lines: Vec<Line>, area: Rect) {
    // The font's zero has a stroke through it, and from afar passes for an 8.
    for span in lines.iter_mut().flat_map(|line| &mut line.spans) {
        span.content = span.content.replace('0', "O").into();
    }

    let text = BigText::builder()
        .pixel_size(PixelSize::Quadrant)
        .lines(lines)
        .build();
    surface.render(text, area);
}

pub fn write_centred(surface: &mut Surface, line: Line, area: Rect) {
    let columns = tiles::middle_columns(area, width(surface, &line.to_string()));
    let top = area.height.saturating_sub(LETTER.height) / 2;
    write(surface, vec![line], tiles::rows(columns, top..area.height));
}
