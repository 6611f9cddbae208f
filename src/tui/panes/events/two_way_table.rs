//! The four counts, with their totals in the margins.

use ratatui::layout::{Constraint, Rect, Size};
use ratatui::text::{Line, Span};

use super::EVENT_KEYS;
use super::words::EventWords;
use crate::explain::events::MaskedEvents;
use crate::scene::PaneName;
use crate::tui::figures::Figures;
use crate::tui::keys::Binding;
use crate::tui::panes::{Pane, PaneKind, any_dice};
use crate::tui::surface::{Surface, split_left, split_top, styled, to_u16};
use crate::tui::theme::{BOLD, FAINT};
use crate::tui::widgets::axes::{AXIS_ROWS, AxisMark, draw_bottom_axis};
use crate::tui::widgets::bars::{Paint, horizontal_bar};
use crate::tui::widgets::shade::draw_cell;
use crate::tui::widgets::{large_text, tiles};

pub const PANE: PaneKind = PaneKind {
    name: PaneName::TWO_WAY_TABLE,
    label: "table",
    suits: any_dice,
    open: || Box::new(TwoWayTablePane),
};

const HEADING_WIDTH: u16 = "weights ".len() as u16;
const LONGEST_HEADING: u16 = "not A".len() as u16;
const TALLEST_CELL: u16 = 7;
const FEWEST_ROWS: u16 = 7;
const FEWEST_ROWS_FOR_A_SCALE: u16 = 9;

struct TwoWayTablePane;

impl Pane for TwoWayTablePane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        draw(surface, area, figures);
    }

    fn keys(&self) -> Vec<Binding> {
        EVENT_KEYS.to_vec()
    }
}

pub(super) fn draw(surface: &mut Surface, area: Rect, figures: &Figures) {
    let events = figures.events();
    let words = EventWords::new(&events, figures);

    let amounts = events.table().into_iter().flat_map(|row| row.cells);
    let widest = amounts
        .map(|(it, _)| surface.measure(&it))
        .fold(0, u16::max);

    let room = EventWords::room_beside(area).width;
    let mut place = if HEADING_WIDTH + 3 * (widest + 1).max(6) <= room {
        words.draw_beside(surface, area, room)
    } else {
        words.draw_around(surface, area, FEWEST_ROWS)
    };

    if !events.has_b() && place.height >= FEWEST_ROWS_FOR_A_SCALE {
        let [scale, table] = split_top(place, place.height - (place.height / 4).max(3));
        draw_scale(surface, scale, &events);
        place = table;
    }
    draw_table(surface, place, &events, widest);
}

/// Of the row and the column of headings, and of each cell.
struct TableSizes {
    heading: Size,
    cell: Size,
}

impl TableSizes {
    fn fitting(surface: &Surface, room: Size, rows: u16, widest: u16) -> Self {
        let letter = large_text::LETTER;
        let large_heading = Size::new((LONGEST_HEADING + 1) * letter.width, letter.height + 1);
        let large_cell_width = large_heading.width.max((widest + 1) * letter.width);
        let has_large_headings = surface.theme.has_graphics()
            && large_heading.width + 3 * large_cell_width <= room.width
            && (rows + 1) * large_heading.height <= room.height;

        let (heading, widest_cell) = if has_large_headings {
            (large_heading, large_cell_width)
        } else {
            (
                Size::new(HEADING_WIDTH, 1),
                widest.max(3) * letter.width + 3,
            )
        };
        let width = (room.width.saturating_sub(heading.width) / 3).min(widest_cell);
        let mut height = (room.height.saturating_sub(heading.height) / rows).clamp(1, TALLEST_CELL);

        // Large letters go in every cell or in none.
        if width <= widest * letter.width {
            height = height.min(letter.height);
        }
        let cell = Size::new(width, height);
        Self { heading, cell }
    }
}

fn draw_table(surface: &mut Surface, area: Rect, events: &MaskedEvents, widest: u16) {
    let rows = events.table();
    let row_count = to_u16(rows.len());
    let TableSizes { heading, cell } =
        TableSizes::fitting(surface, area.as_size(), row_count, widest);

    let width = Constraint::Length(heading.width + 3 * cell.width);
    let height = Constraint::Length(heading.height + row_count * cell.height);
    let [top, body] = split_top(area.centered(width, height), heading.height);
    let cells_of = |strip| {
        let [left, cells] = split_left(strip, heading.width);
        let cells = tiles::across(cells, cell.width).map(|it| tiles::columns(it, 1..cell.width));
        (left, cells)
    };
    let draw_heading = |surface: &mut Surface, text: String, place: Rect| {
        let body = tiles::last_rows(place, place.height.max(2) - 1);
        if heading.height > 1 {
            large_text::write_centred(surface, text.into(), body);
        } else {
            surface.write(styled(text, BOLD).centered(), tiles::middle_row(body));
        }
    };

    let (corner, columns) = cells_of(top);
    surface.write(
        Line::from(events.unit()).centered(),
        tiles::middle_row(corner),
    );
    for (text, place) in MaskedEvents::table_headings().into_iter().zip(columns) {
        draw_heading(surface, text, place);
    }

    for (row, strip) in rows.into_iter().zip(tiles::down(body, cell.height)) {
        let (left, columns) = cells_of(strip);
        if events.has_b() {
            draw_heading(surface, row.heading, left);
        }
        for ((amount, shade), place) in row.cells.into_iter().zip(columns) {
            draw_cell(surface, place, &amount, shade);
        }
    }
}

/// One event alone has room for its chance on a line from never to certain.
fn draw_scale(surface: &mut Surface, area: Rect, events: &MaskedEvents) {
    let bar_rows = (area.height / 5).clamp(1, 4);
    let percent = events.percent();
    let room = Size::new(
        area.width,
        area.height.saturating_sub(bar_rows + AXIS_ROWS + 1),
    );
    let is_large = large_text::fits(surface, &percent, room);
    let percent_rows = if is_large {
        large_text::LETTER.height + 1
    } else {
        0
    };

    let area = area.centered_vertically(Constraint::Length(percent_rows + bar_rows + AXIS_ROWS));
    let [percent_area, area] = split_top(area, percent_rows);
    let [bar_area, axis] = split_top(area, bar_rows);
    large_text::write_centred(surface, percent.into(), percent_area);

    let chance = events.counted.as_ref().map(|it| it.answer());
    let possible = chance.filter(|it| it.count().bits() > 0);
    let paint = Paint::selected(surface.theme);
    let bar = possible.map_or(Span::default(), |it| {
        horizontal_bar(it.to_f64(), area.width, paint)
    });
    let rest = "·".repeat(
        area.width
            .saturating_sub(surface.measure(&bar.content))
            .into(),
    );
    let line: Line = bar + Span::styled(rest, FAINT);
    surface.write_lines(vec![line; bar_rows.into()], bar_area);

    let mark = |(across, label): (f64, &str)| AxisMark {
        across,
        label: label.into(),
    };
    draw_bottom_axis(
        surface,
        axis,
        &[(0.0, "never"), (0.5, "half"), (1.0, "certain")].map(mark),
    );
}
