//! The working, a line at each key, with the question's picture beside it where there is room.

use ratatui::layout::Rect;

use crate::explain::draws::TreeForm;
use crate::explain::working::NO_SHORT_WAY;
use crate::scene::PaneName;
use crate::tui::figures::Figures;
use crate::tui::input::Key;
use crate::tui::keys::Action::InPane;
use crate::tui::keys::PaneAction::{self, Move};
use crate::tui::keys::{self, Binding};
use crate::tui::panes::{Pane, PaneKind, any_dice, balance};
use crate::tui::surface::{Surface, split_left, split_top, to_u16};
use crate::tui::theme::BOLD;
use crate::tui::widgets::{tiles, working};
use crate::tui::work::Query;

pub const PANE: PaneKind = PaneKind {
    name: PaneName::WORKING,
    label: "working",
    suits: any_dice,
    open: || Box::new(WorkingPane::default()),
};

const NEXT_LINE: Binding = Binding::new(
    "next line",
    "in the working: show a line more, or one fewer",
    &[(Key::Char(' '), InPane(Move(1)))],
)
.or(&[(Key::Down, InPane(Move(1))), (Key::Up, InPane(Move(-1)))]);

/// What a picture needs, with its key.
const PICTURE_WIDTH: u16 = 78;
const PICTURE_HEIGHT: u16 = 17;
const TALLEST_PICTURE: u16 = 23;
const NARROWEST_BESIDE_IT: u16 = 56;
const GAP: u16 = 3;

#[derive(Default)]
struct WorkingPane {
    shown: usize,
    /// What the lines are of. They begin again with another question.
    about: Option<Query>,
}

impl WorkingPane {
    fn shown(&self, figures: &Figures) -> usize {
        let all = figures.working().flatten().map_or(0, |it| it.lines.len());
        match self.about == Some(figures.working_query()) {
            _ if figures.context.is_practice => all,
            true => self.shown.min(all),
            false => 0,
        }
    }
}

fn picture(figures: &Figures) -> Box<dyn Pane> {
    match figures.asks_for_a_mean() {
        true => (balance::PANE.open)(),
        false => (PaneKind::first_of_events(figures.dice(), figures.scene).open)(),
    }
}

impl Pane for WorkingPane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        let is_wide = area.width >= NARROWEST_BESIDE_IT + GAP + PICTURE_WIDTH;
        let picture_width = if is_wide {
            PICTURE_WIDTH.max(area.width / 2) + GAP
        } else {
            0
        };
        let [own, beside] = split_left(area, area.width - picture_width);

        let mut question = surface.wrap(&figures.task_in_words(), BOLD, own.width);
        question.truncate(if figures.context.is_picture_only {
            0
        } else {
            2
        });
        let rows = to_u16(question.len());
        let [heading, mut own] = split_top(own, rows + rows.min(1));
        surface.write_sentences(question, heading);

        let (shown, mut place) = (
            self.shown(figures),
            tiles::columns(beside, GAP..beside.width),
        );
        let mut has_lines_left = false;
        match figures.working() {
            None if figures.scene.hidden => {
                surface.write("The working is hidden along with the answer.", own)
            }
            None => {}
            Some(None) => surface.write(NO_SHORT_WAY, own),
            Some(Some(lines)) => {
                let rows = working::height(surface, lines, own.width);
                if !is_wide && own.height >= rows + PICTURE_HEIGHT {
                    [own, place] = split_top(own, rows);
                }
                has_lines_left = shown < lines.lines.len();
                working::draw(surface, own, lines, shown);
                if shown == 0 {
                    surface.write("How would you begin? Press Space for the first line.", own);
                }
            }
        }
        // Only a tree gains by more rows. Beside any other picture, the key would grow and squeeze it.
        if TreeForm::of(PaneName::DRAW_TREE, figures.dice()).is_none() {
            place = tiles::rows(place, 0..TALLEST_PICTURE);
        }
        if !place.is_empty() {
            picture(figures).draw(surface, place, &figures.as_picture(has_lines_left));
        }
    }

    fn is_about_selection(&self) -> bool {
        false
    }

    fn keys(&self) -> Vec<Binding> {
        vec![NEXT_LINE, keys::ASK, keys::PANE, keys::DICE, keys::VIEW]
    }

    fn act(&mut self, action: PaneAction, figures: &Figures) {
        if let Move(lines) = action {
            self.shown = self.shown(figures).saturating_add_signed(lines);
            self.about = Some(figures.working_query());
        }
    }

    fn queries(&self, figures: &Figures) -> Vec<Query> {
        [
            vec![figures.working_query()],
            picture(figures).queries(figures),
        ]
        .concat()
    }
}
