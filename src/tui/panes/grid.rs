//! The grid of all pairs, for two dice.

use std::ops::Range;

use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::Block;

use super::{Pane, PaneKind};
use crate::explain::pairs::GridSide;
use crate::number::digits::abbreviated;
use crate::scene::{PaneName, View};
use crate::text::grouped;
use crate::tui::figures::{Figures, PairGrid};
use crate::tui::input::Key;
use crate::tui::keys::Action::{self, InPane};
use crate::tui::keys::{self, Binding};
use crate::tui::surface::{Surface, split_left, split_top, styled};
use crate::tui::theme::{ACCENT, INVERSE, LIT};
use crate::tui::widgets::die::{self, DieFace};
use crate::tui::widgets::scroll::{Scroll, WHEEL_STEP};
use crate::tui::widgets::{rules, tiles};

pub const PANE: PaneKind = PaneKind {
    name: PaneName::new(View::Ways, "grid"),
    label: "grid",
    suits: |dice| dice.count() == 2,
    open: || Box::new(GridPane::default()),
};

const SCROLL: Binding = Binding::new(
    "scroll",
    "scroll a grid that does not fit",
    &[(Key::PageDown, InPane)],
)
.or(&[
    (Key::PageUp, InPane),
    (Key::Char('<'), InPane),
    (Key::Char('>'), InPane),
])
.or_unnamed(&[
    (Key::WheelUp, InPane),
    (Key::WheelDown, InPane),
    (Key::WheelLeft, InPane),
    (Key::WheelRight, InPane),
]);

const TALLEST_CELL: u16 = 4;
/// The width of the headings is judged from so many of them, and the last.
const HEADINGS_MEASURED: u64 = 100;

#[derive(Default)]
struct GridPane {
    /// `None` until the grid is drawn, which brings the selected sum into sight.
    scroll: Option<GridScroll>,
}

struct GridScroll {
    rows: Scroll,
    columns: Scroll,
}

/// How the cells are drawn.
struct CellShape {
    size: Size,
    /// Of the widest number in any cell or heading.
    text_width: u16,
}

impl Pane for GridPane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        let Some(grid) = figures.pairs() else {
            return;
        };

        // The two rules and the caption take a column and two rows.
        let room = Size::new(area.width.saturating_sub(1), area.height.saturating_sub(2));
        let shape = CellShape::fitting(surface, room, &grid, figures);
        let fitting_rows = usize::from(room.height / shape.size.height).saturating_sub(1);
        let fitting_columns = usize::from(room.width / shape.size.width).saturating_sub(1);

        let scroll = self.scroll.get_or_insert_with(|| {
            let near = grid.cell_near(figures.selected.sum);
            GridScroll {
                rows: Scroll::centred_on(near.row as usize, fitting_rows),
                columns: Scroll::centred_on(near.column as usize, fitting_columns),
            }
        });
        let rows = scroll.rows.visible(grid.down.len() as usize, fitting_rows);
        let columns = scroll
            .columns
            .visible(grid.across.len() as usize, fitting_columns);

        let width = (columns.len() as u16 + 1) * shape.size.width + 1;
        let height = (rows.len() as u16 + 1) * shape.size.height + 1;
        let with_caption = area.centered_vertically(Constraint::Length(height + 1));
        let [grid_rows, caption_row] = split_top(with_caption, height);
        let grid_area = grid_rows.centered_horizontally(Constraint::Length(width));

        let is_whole =
            rows.len() as u64 == grid.down.len() && columns.len() as u64 == grid.across.len();
        surface.write(caption(&grid, is_whole).centered(), caption_row);
        let part = VisiblePart {
            grid,
            shape,
            rows,
            columns,
        };
        part.draw(surface, grid_area);
    }

    fn keys(&self) -> Vec<Binding> {
        vec![
            keys::SUM,
            keys::PANE,
            keys::DICE,
            keys::VIEW,
            keys::RANGE,
            keys::FACES,
            keys::ASK,
            SCROLL,
        ]
    }

    fn press(&mut self, key: Key, _: &Figures) {
        let Some(scroll) = &mut self.scroll else {
            return;
        };
        match key {
            Key::Char('<') | Key::WheelLeft => scroll.columns.move_by(-WHEEL_STEP),
            Key::Char('>') | Key::WheelRight => scroll.columns.move_by(WHEEL_STEP),
            _ => scroll.rows.press(key),
        }
    }

    fn subject_changed(&mut self) {
        self.scroll = None;
    }
}

fn caption(grid: &PairGrid, is_whole: bool) -> Line<'static> {
    if !is_whole {
        let rows = grouped(grid.down.len());
        let columns = grouped(grid.across.len());
        format!("part of {rows} rows by {columns} columns; PgUp PgDn < > scroll").into()
    } else if grid.down.repeats && grid.across.repeats {
        "first die down, second die across; every cell is equally likely".into()
    } else {
        "headings are face:weight; a cell weighs its row's times its column's".into()
    }
}

fn heading(side: &GridSide, place: u64) -> String {
    let face = side.face(place);
    match face.weight {
        Some(weight) => format!("{}:{}", face.face, abbreviated(weight, 6)),
        None => face.face.to_string(),
    }
}

fn is_ordinary_die(side: &GridSide) -> bool {
    let is_ordinary_face = |place| {
        let face = side.face(place);
        face.face == place as i64 + 1 && face.weight.is_none()
    };
    side.len() == 6 && (0..6).all(is_ordinary_face)
}

impl CellShape {
    /// The largest cells at which the whole grid fits, or else the smallest that can be read.
    fn fitting(surface: &Surface, room: Size, grid: &PairGrid, figures: &Figures) -> Self {
        let mut texts = vec![
            figures.sums.lowest().to_string(),
            figures.sums.highest().to_string(),
        ];
        for side in [&grid.down, &grid.across] {
            let places = (0..side.len().min(HEADINGS_MEASURED)).chain([side.len() - 1]);
            texts.extend(places.map(|place| heading(side, place)));
        }
        let text_width = texts
            .iter()
            .map(|text| surface.measure(text))
            .fold(1, u16::max);

        let share_of = |room: u16, side: &GridSide| (u64::from(room) / (side.len() + 1)) as u16;
        let height = share_of(room.height, &grid.down).clamp(1, TALLEST_CELL);
        // A character is about twice as tall as it is wide.
        let square_width = (2 * height).max(text_width) + 2;
        let width = share_of(room.width, &grid.across).clamp(text_width + 1, square_width);
        Self {
            size: Size::new(width, height),
            text_width,
        }
    }

    /// A number as it stands in its cell: in the middle, with its units under those above.
    fn padded(&self, surface: &Surface, text: &str) -> String {
        surface.pad_left(text, (self.size.width + self.text_width).div_ceil(2))
    }
}

struct VisiblePart<'a> {
    grid: PairGrid<'a>,
    shape: CellShape,
    rows: Range<usize>,
    columns: Range<usize>,
}

impl VisiblePart<'_> {
    fn draw(&self, surface: &mut Surface, area: Rect) {
        let Size { width, height } = self.shape.size;
        let heading_rule_and_body = |size| {
            [
                Constraint::Length(size),
                Constraint::Length(1),
                Constraint::Fill(1),
            ]
        };
        let [top, rule_across, body_rows] =
            Layout::vertical(heading_rule_and_body(height)).areas(area);
        let [left, rule_down, body_columns] =
            Layout::horizontal(heading_rule_and_body(width)).areas(area);
        surface.render(rules::horizontal(), rule_across);
        surface.render(rules::vertical(), rule_down);

        // A heading of two rows keeps to the rule under it.
        let top = if height == 2 { tiles::row(top, 1) } else { top };
        for (column, strip) in self.columns.clone().zip(tiles::across(body_columns, width)) {
            self.draw_heading(
                surface,
                tiles::crossing(strip, top),
                &self.grid.across,
                column,
            );
        }

        for (row, row_strip) in self.rows.clone().zip(tiles::down(body_rows, height)) {
            self.draw_heading(
                surface,
                tiles::crossing(left, row_strip),
                &self.grid.down,
                row,
            );
            let cells = tiles::across(tiles::crossing(body_columns, row_strip), width);
            for (column, cell) in self.columns.clone().zip(cells) {
                self.draw_cell(surface, cell, row as u64, column as u64);
            }
        }
    }

    fn draw_heading(&self, surface: &mut Surface, area: Rect, side: &GridSide, place: usize) {
        let size = self.shape.size;
        let has_room_for_pips = size.height > die::SIZE.height && size.width > die::SIZE.width;
        if has_room_for_pips
            && is_ordinary_die(&self.grid.down)
            && is_ordinary_die(&self.grid.across)
        {
            let [_, place_of_die] = split_left(area, (size.width - die::SIZE.width) / 2);
            let face = DieFace {
                face: side.face(place as u64).face,
                has_pips: true,
                style: INVERSE,
            };
            surface.render(face, place_of_die);
        } else {
            let text = self.shape.padded(surface, &heading(side, place as u64));
            surface.write(styled(text, ACCENT), tiles::middle_row(area));
        }
    }

    fn draw_cell(&self, surface: &mut Surface, area: Rect, row: u64, column: u64) {
        let cell = self.grid.cell(row, column);
        let text = self.shape.padded(surface, &cell.figure.to_string());
        surface.write(text, tiles::middle_row(area));
        if let Some(sum) = cell.sum {
            surface.on_click(area, Action::Select(sum));
        }
        if !cell.is_lit {
            return;
        }

        // An even number of rows has no middle, so the light leaves out a row and a column.
        let inset = 1 - area.height % 2;
        let light = tiles::rows(
            tiles::columns(area, inset..area.width),
            0..area.height - inset,
        );
        surface.render(Block::new().style(LIT), light);
        if surface.theme.marks_by_shape() && light.width >= self.shape.text_width + 2 {
            surface.write("•", tiles::middle_row(light));
        }
    }
}
