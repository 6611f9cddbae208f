//! Every roll of up to three dice, with those in the events lit.

use ratatui::layout::{Constraint, Rect, Size};

use super::words::EventWords;
use super::{EVENT_KEYS, two_way_table};
use crate::dice::Dice;
use crate::explain::grid::RollGrid;
use crate::explain::sides::GridSide;
use crate::scene::{PaneName, Scene};
use crate::tui::figures::Figures;
use crate::tui::keys::{Binding, PaneAction};
use crate::tui::panes::grid::{SCROLL, caption};
use crate::tui::panes::{Pane, PaneKind};
use crate::tui::surface::{Surface, split_top};
use crate::tui::widgets::face_grids::{FaceRow, ThreeDiceGrids};
use crate::tui::widgets::pair_grid::{GridPicture, GridScroll};

pub const PANE: PaneKind = PaneKind {
    name: PaneName::EVENT_GRID,
    label: "grid",
    suits: has_few_rolls,
    open: || Box::new(EventGridPane::default()),
};

const MOST_FACES: u64 = 100;
const MOST_FACES_OF_THREE_DICE: u64 = 12;
/// A picture keeps so many rows before the sentence under it gets any.
const ROWS_TO_KEEP: u16 = 8;

fn has_few_rolls(dice: &Dice, _: &Scene) -> bool {
    let most_faces = match dice.count() {
        _ if !dice.has_fixed_dice() => return false,
        1 | 2 => MOST_FACES,
        3 => MOST_FACES_OF_THREE_DICE,
        _ => return false,
    };
    dice.each_die()
        .all(|pool| GridSide::of(pool).len() <= most_faces)
}

#[derive(Default)]
struct EventGridPane {
    scroll: Option<GridScroll>,
}

impl Pane for EventGridPane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        let events = figures.events();
        let Some(grid) = figures.event_grid() else {
            return two_way_table::draw(surface, area, figures);
        };
        let mut words = EventWords::new(&events, figures);
        if !grid.has_equal_cells() {
            words.note(match figures.dice().count() {
                _ if !figures.dice().names().is_empty() => {
                    "They are not equally likely: the number after each colon is a weight."
                }
                2 => "2:3 is a face of 2 that weighs 3. A cell weighs its row times its column.",
                _ => "The rolls are not equally likely: 2:3 is a face of 2 that weighs 3.",
            });
        }

        let is_drawn = match grid.sides.len() {
            1 => draw_one(surface, area, &grid, &words),
            2 => self.draw_two(surface, area, &grid, figures, &words),
            _ => draw_three(surface, area, &grid, &words),
        };
        if !is_drawn {
            two_way_table::draw(surface, area, figures);
        }
    }

    fn keys(&self) -> Vec<Binding> {
        [&EVENT_KEYS[..], &[SCROLL]].concat()
    }

    fn act(&mut self, action: PaneAction, _: &Figures) {
        if let Some(scroll) = &mut self.scroll {
            scroll.act(action);
        }
    }

    fn dice_changed(&mut self) {
        self.scroll = None;
    }
}

/// Each of these draws nothing and returns false if its picture does not fit.
impl EventGridPane {
    fn draw_two(
        &mut self,
        surface: &mut Surface,
        area: Rect,
        grid: &RollGrid,
        figures: &Figures,
        words: &EventWords,
    ) -> bool {
        let beside = GridPicture::fitting(
            surface,
            EventWords::room_beside(area),
            grid,
            figures,
            &mut None,
        );
        if beside.is_whole() {
            let Size { width, height } = beside.size();
            let place = words.draw_beside(surface, area, width);
            beside.draw(
                surface,
                place.centered_vertically(Constraint::Length(height)),
            );
            return true;
        }

        let place = words.draw_around(surface, area, area.height);
        let [place, caption_row] = split_top(place, place.height.saturating_sub(1));
        let picture =
            GridPicture::fitting(surface, place.as_size(), grid, figures, &mut self.scroll);
        let Size { width, height } = picture.size();
        picture.draw(
            surface,
            place.centered(Constraint::Length(width), Constraint::Length(height)),
        );
        surface.write(
            caption::one_line(grid, picture.is_whole()).centered(),
            caption_row,
        );
        true
    }
}

fn draw_one(surface: &mut Surface, area: Rect, grid: &RollGrid, words: &EventWords) -> bool {
    let room = EventWords::room_beside(area);
    if let Some(faces) = FaceRow::fitting(surface, grid, room) {
        let place = words.draw_beside(surface, area, room.width);
        faces.draw(surface, place);
        return true;
    }
    let room = Size::new(area.width, area.height.saturating_sub(2));
    if FaceRow::fitting(surface, grid, room).is_none() {
        return false;
    }
    let place = words.draw_around(surface, area, ROWS_TO_KEEP);
    if let Some(faces) = FaceRow::fitting(surface, grid, place.as_size()) {
        faces.draw(surface, place);
    }
    true
}

fn draw_three(surface: &mut Surface, area: Rect, grid: &RollGrid, words: &EventWords) -> bool {
    if let Some(grids) = ThreeDiceGrids::fitting(grid, EventWords::room_beside(area)) {
        let place = words.draw_beside(surface, area, grids.width());
        grids.draw(surface, place);
        return true;
    }

    // The key takes up to two rows.
    let room = Size::new(area.width, area.height.saturating_sub(2));
    if ThreeDiceGrids::fitting(grid, room).is_none() {
        return false;
    }
    let place = words.draw_around(surface, area, ROWS_TO_KEEP.max(room.height));
    if let Some(grids) = ThreeDiceGrids::fitting(grid, place.as_size()) {
        grids.draw(surface, place);
    }
    true
}
