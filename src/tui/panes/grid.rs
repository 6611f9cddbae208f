//! The grid of all pairs, for two dice.

use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::text::Line;

use super::{Pane, PaneKind};
use crate::scene::{PaneName, View};
use crate::text::grouped;
use crate::tui::figures::{Figures, PairGrid};
use crate::tui::input::Key;
use crate::tui::keys::Action::InPane;
use crate::tui::keys::PaneAction::{self, Move, Page, Sideways};
use crate::tui::keys::{self, Binding};
use crate::tui::surface::{Surface, split_top};
use crate::tui::widgets::pair_grid::{GridPicture, GridScroll};
use crate::tui::widgets::scroll::WHEEL_STEP;

pub const PANE: PaneKind = PaneKind {
    name: PaneName::new(View::Ways, "grid"),
    label: "grid",
    suits: |dice| dice.count() == 2,
    open: || Box::new(GridPane::default()),
};

const SCROLL: Binding = Binding::new(
    "scroll",
    "scroll a grid that does not fit",
    &[(Key::PageDown, InPane(Page(1)))],
)
.or(&[
    (Key::PageUp, InPane(Page(-1))),
    (Key::Char('<'), InPane(Sideways(-WHEEL_STEP))),
    (Key::Char('>'), InPane(Sideways(WHEEL_STEP))),
])
.or_unnamed(&[
    (Key::WheelUp, InPane(Move(-WHEEL_STEP))),
    (Key::WheelDown, InPane(Move(WHEEL_STEP))),
    (Key::WheelLeft, InPane(Sideways(-WHEEL_STEP))),
    (Key::WheelRight, InPane(Sideways(WHEEL_STEP))),
]);

#[derive(Default)]
struct GridPane {
    /// `None` until the grid is drawn, which brings the selected sum into sight.
    scroll: Option<GridScroll>,
}

impl Pane for GridPane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        let Some(grid) = figures.pairs() else {
            return;
        };
        let [_caption, space] = split_top(area, 1);
        let picture =
            GridPicture::fitting(surface, space.as_size(), &grid, figures, &mut self.scroll);

        let size = picture.size();
        let [grid_rows, caption_row] = Layout::vertical([size.height, 1])
            .flex(Flex::Center)
            .areas(area);
        picture.draw(
            surface,
            grid_rows.centered_horizontally(Constraint::Length(size.width)),
        );
        surface.write(caption(&grid, picture.is_whole()).centered(), caption_row);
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

    fn act(&mut self, action: PaneAction, _: &Figures) {
        let Some(scroll) = &mut self.scroll else {
            return;
        };
        match action {
            Sideways(columns) => scroll.columns.act(Move(columns)),
            _ => scroll.rows.act(action),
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
