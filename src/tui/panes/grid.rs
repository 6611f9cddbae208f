//! The grid of all pairs: of two dice that are added, or of one die against another.

use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};
use ratatui::text::{Line, Span};

use super::{Pane, PaneKind};
use crate::dice::Comparison;
use crate::scene::{PaneName, View};
use crate::text::{grouped, shortened};
use crate::tui::figures::{Figures, PairGrid};
use crate::tui::input::Key;
use crate::tui::keys::Action::InPane;
use crate::tui::keys::PaneAction::{self, Move, Page, Sideways};
use crate::tui::keys::{self, Binding};
use crate::tui::surface::{Surface, styled, to_u16};
use crate::tui::theme::{BOLD, PLAIN};
use crate::tui::widgets::pair_grid::{GridPicture, GridScroll};
use crate::tui::widgets::scroll::WHEEL_STEP;
use crate::tui::widgets::{large_text, tiles};

pub const PANE: PaneKind = PaneKind {
    name: PaneName::new(View::Ways, "grid"),
    label: "grid",
    suits: |dice, _| dice.count() == 2,
    open: || Box::new(GridPane::default()),
};

pub const CONTEST: PaneKind = PaneKind {
    name: PaneName::CONTEST,
    label: "who wins",
    suits: |dice, pinned| dice.count() == 1 && pinned.is_some_and(|rival| rival.count() == 1),
    open: || Box::new(GridPane::default()),
};

/// The columns of the words beside the grid.
const CAPTION_WIDTH: u16 = 26;
const LARGE_CAPTION_WIDTH: u16 = 36;
const FEWEST_ROWS_FOR_A_LARGE_CAPTION: u16 = 24;
const GAP: u16 = 5;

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
        let Some(grid) = figures.contest_pairs().or_else(|| figures.pairs()) else {
            return;
        };
        // A caption beside the grid leaves it every row, but takes no part in its scrolling.
        let picture = GridPicture::fitting(surface, area.as_size(), &grid, figures, &mut None);
        let size = picture.size();
        let caption_width = match area.height {
            ..FEWEST_ROWS_FOR_A_LARGE_CAPTION => CAPTION_WIDTH,
            _ => LARGE_CAPTION_WIDTH,
        };
        if picture.is_whole() && size.width + GAP + caption_width <= area.width {
            let rows = area.centered_vertically(Constraint::Length(size.height));
            let [grid_area, beside] = Layout::horizontal([size.width, caption_width])
                .spacing(GAP)
                .flex(Flex::Center)
                .areas(rows);
            picture.draw(surface, grid_area);
            draw_caption(
                surface,
                tiles::crossing(beside, area),
                &picture,
                &grid,
                figures,
            );
            return;
        }

        let room = Size::new(area.width, area.height.saturating_sub(1));
        let picture = GridPicture::fitting(surface, room, &grid, figures, &mut self.scroll);
        let size = picture.size();
        let [grid_rows, caption_row] = Layout::vertical([size.height, 1])
            .flex(Flex::Center)
            .areas(area);
        let grid_area = grid_rows.centered_horizontally(Constraint::Length(size.width));
        picture.draw(surface, grid_area);
        surface.write(
            short_caption(&grid, picture.is_whole()).centered(),
            caption_row,
        );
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

fn are_equally_likely(grid: &PairGrid) -> bool {
    grid.down.repeats && grid.across.repeats
}

fn short_caption(grid: &PairGrid, is_whole: bool) -> Line<'static> {
    if !is_whole {
        let rows = grouped(grid.down.len());
        let columns = grouped(grid.across.len());
        format!("part of {rows} rows by {columns} columns; PgUp PgDn < > scroll").into()
    } else if are_equally_likely(grid) {
        "first die down, second die across; every cell is equally likely".into()
    } else {
        "headings are face:weight; a cell weighs its row's times its column's".into()
    }
}

/// Which die is which, and how many cells are lit.
fn draw_caption(
    surface: &mut Surface,
    area: Rect,
    picture: &GridPicture,
    grid: &PairGrid,
    figures: &Figures,
) {
    let [down, across] = picture.colours();
    let mut lines = vec![
        Span::styled(" first die ", down) + " down".into(),
        Line::default(),
        Span::styled(" second die ", across) + " across".into(),
        Line::default(),
    ];
    let likelihood = if are_equally_likely(grid) {
        "Every cell is equally likely."
    } else {
        "Headings are face:weight. A cell weighs its row's weight times its column's."
    };
    lines.extend(surface.wrap(likelihood, PLAIN, area.width));

    let mut large = None;
    if let Some(lit) = grid.lit_cells().filter(|_| are_equally_likely(grid)) {
        let all = grid.down.len() * grid.across.len();
        let sentence = format!(
            "{lit} of the {all} cells {}.",
            what_is_lit(grid, figures, lit)
        );
        lines.push(Line::default());
        lines.extend(surface.wrap(&sentence, BOLD, area.width));
        large = Some(format!("{lit}/{all}"));
    }

    let large = large.filter(|text| {
        area.height >= FEWEST_ROWS_FOR_A_LARGE_CAPTION
            && large_text::fits(surface, text, area.as_size())
    });
    let large_rows = large.as_ref().map_or(0, |_| large_text::LETTER.height + 1);
    let [_, words, below] = Layout::vertical([
        Constraint::Length((area.height / 4).min(area.height.saturating_sub(to_u16(lines.len())))),
        Constraint::Length(to_u16(lines.len()) + large_rows.min(1)),
        Constraint::Length(large_rows),
    ])
    .areas(area);
    surface.write_lines(lines, words);
    if let Some(text) = large {
        large_text::write(surface, vec![styled(text, PLAIN)], below);
    }
}

fn what_is_lit(grid: &PairGrid, figures: &Figures, lit: usize) -> String {
    let have = if lit == 1 { "has" } else { "have" };
    if !grid.is_contest() {
        return format!(
            "{have} {}",
            shortened(&figures.selected.event.in_words(), 60)
        );
    }

    let relation = match figures.scene.comparison {
        Comparison::Greater => "higher than",
        Comparison::AtLeast => "at least as high as",
        Comparison::Equal => "equal to",
        Comparison::NotEqual => "different from",
        Comparison::AtMost => "at most as high as",
        Comparison::Less => "lower than",
    };
    format!("{have} the first die {relation} the second")
}
