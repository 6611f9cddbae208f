//! The grid of all pairs: of two dice that are added, or of one die against another.

pub(super) mod caption;

use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};

use super::{Pane, PaneKind};
use crate::dice::Dice;
use crate::explain::Mask;
use crate::explain::grid::{RollGrid, Subject};
use crate::scene::{PaneName, View};
use crate::tui::figures::Figures;
use crate::tui::input::Key;
use crate::tui::keys::Action::InPane;
use crate::tui::keys::PaneAction::{self, Move, Page, Sideways};
use crate::tui::keys::{self, Binding};
use crate::tui::surface::Surface;
use crate::tui::widgets::pair_grid::{GridPicture, GridScroll};
use crate::tui::widgets::scroll::WHEEL_STEP;

pub const PANE: PaneKind = PaneKind {
    name: PaneName::new(View::Ways, "grid"),
    label: "grid",
    suits: |dice, _| RollGrid::of_pairs(dice, Subject::Sums { lit: None }, Mask::NONE).is_some(),
    open: || Box::new(GridPane::default()),
};

pub const CONTEST: PaneKind = PaneKind {
    name: PaneName::CONTEST,
    label: "who wins",
    suits: |dice, scene| {
        // A condition would rule out some of the cells.
        let is_one_die =
            |dice: &Dice| dice.count() == 1 && dice.has_fixed_dice() && dice.condition().is_none();
        is_one_die(dice) && scene.pinned.as_ref().is_some_and(is_one_die)
    },
    open: || Box::new(GridPane::default()),
};

/// Between the grid and the words beside it.
const GAP: u16 = 5;

pub(super) const SCROLL: Binding = Binding::new(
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
        if !draw_with_caption_beside(surface, area, &grid, figures) {
            self.draw_with_caption_under(surface, area, &grid, figures);
        }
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
        if let Some(scroll) = &mut self.scroll {
            scroll.act(action);
        }
    }

    fn subject_changed(&mut self) {
        self.scroll = None;
    }
}

impl GridPane {
    fn draw_with_caption_under(
        &mut self,
        surface: &mut Surface,
        area: Rect,
        grid: &RollGrid,
        figures: &Figures,
    ) {
        let room = Size::new(area.width, area.height.saturating_sub(1));
        let picture = GridPicture::fitting(surface, room, grid, figures, &mut self.scroll);
        let size = picture.size();

        let [grid_rows, caption_row] = Layout::vertical([size.height, 1])
            .flex(Flex::Center)
            .areas(area);
        let grid_area = grid_rows.centered_horizontally(Constraint::Length(size.width));
        picture.draw(surface, grid_area);

        let caption = caption::one_line(grid, picture.is_whole());
        surface.write(caption.centered(), caption_row);
    }
}

/// It draws nothing and returns false unless the whole grid fits, so it never has to scroll.
fn draw_with_caption_beside(
    surface: &mut Surface,
    area: Rect,
    grid: &RollGrid,
    figures: &Figures,
) -> bool {
    let picture = GridPicture::fitting(surface, area.as_size(), grid, figures, &mut None);
    let size = picture.size();
    let caption_width = caption::width(area.height);
    if !picture.is_whole() || size.width + GAP + caption_width > area.width {
        return false;
    }

    let [grid_columns, caption_area] = Layout::horizontal([size.width, caption_width])
        .spacing(GAP)
        .flex(Flex::Center)
        .areas(area);
    let grid_area = grid_columns.centered_vertically(Constraint::Length(size.height));
    picture.draw(surface, grid_area);
    caption::draw(surface, caption_area, picture.colours(), grid, figures);
    true
}
