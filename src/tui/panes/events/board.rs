//! The states of a wait or a race as a board, on which a token moves.

use ratatui::layout::Rect;

use crate::explain::board::{Board, SquareKind};
use crate::scene::PaneName;
use crate::text::{counted, joined};
use crate::tui::figures::{BoardFigures, Figures};
use crate::tui::input::Key;
use crate::tui::keys::Action::InPane;
use crate::tui::keys::{self, Binding, PaneAction};
use crate::tui::panes::shared::exact_chart::draw_chart;
use crate::tui::panes::{Pane, PaneKind};
use crate::tui::surface::{Surface, split_top, styled, to_u16};
use crate::tui::theme::{BOLD, PLAIN};
use crate::tui::widgets::board::BoardPicture;
use crate::tui::work::Query;

pub const PANE: PaneKind = PaneKind {
    name: PaneName::BOARD,
    label: "board",
    suits: |dice, _| dice.series().is_some_and(|it| it.rolls.is_none()),
    open: || Box::new(BoardPane::default()),
};

const STEP: Binding = Binding::new(
    "roll",
    "on the board of a wait: roll once, and move the token",
    &[(Key::Char('r'), InPane(PaneAction::Move(1)))],
);
const MOST_ROLLS_LISTED: usize = 20;

#[derive(Default)]
struct BoardPane {
    rolls: usize,
}

impl Pane for BoardPane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        let Some(board) = figures.board() else {
            return;
        };
        let [game, key] = Board::caption(figures.dice());
        let mut lines = surface.wrap(&game, BOLD, area.width);
        lines.truncate(if figures.context.is_picture_only {
            0
        } else {
            2
        });
        let key = surface.wrap(&key, PLAIN, area.width);
        let [caption, rest] = split_top(surface.write_lines(lines, area), to_u16(key.len()));
        let [place, story] = split_top(rest, rest.height.saturating_sub(1));
        let picture = board.as_ref().and_then(|it| {
            Some((
                it,
                BoardPicture::fitting(surface, &it.squares, &it.arrows, place)?,
            ))
        });
        let Some((board, picture)) = picture else {
            let is_race = figures.dice().series().is_some_and(|it| it.rival.is_some());
            let bars = if is_race {
                " Bar 1 is a win, and bar 0 a loss."
            } else {
                ""
            };
            surface.write(
                format!("No row of squares can show this here.{bars}"),
                caption,
            );
            return draw_chart(surface, rest, figures);
        };
        surface.write_lines(key, caption);

        let game = self.latest_game(board);
        let start = board
            .squares
            .iter()
            .position(|it| it.kind == SquareKind::Start);
        picture.draw(surface, game.last().map(|it| it.1).or(start).unwrap_or(0));
        let [one, many] = figures.dice().goes();
        let latest = game
            .iter()
            .skip(game.len().saturating_sub(MOST_ROLLS_LISTED));
        let dots = if game.len() > MOST_ROLLS_LISTED {
            "… "
        } else {
            ""
        };
        if !game.is_empty() {
            let rolls = counted(game.len() as u64, one, many);
            surface.write(
                styled(
                    format!("{rolls}: {dots}{}", joined(latest.map(|it| &it.0), " ")),
                    BOLD,
                ),
                story,
            );
        }
    }

    fn is_about_selection(&self) -> bool {
        false
    }

    fn keys(&self) -> Vec<Binding> {
        vec![
            STEP,
            keys::ASK,
            keys::PANE,
            keys::ROLL_MANY,
            keys::VIEW,
            keys::HIDE,
        ]
    }

    fn act(&mut self, _: PaneAction, _: &Figures) {
        self.rolls += 1;
    }

    fn queries(&self, figures: &Figures) -> Vec<Query> {
        vec![figures.board_query()]
    }

    fn dice_changed(&mut self) {
        self.rolls = 0;
    }
}

impl BoardPane {
    /// Its rolls so far, each with the square that it led to.
    fn latest_game<'a>(&self, board: &BoardFigures<'a>) -> &'a [(String, usize)] {
        let made = &board.tour[..self.rolls % (board.tour.len() + 1)];
        let is_finish = |it: &(String, usize)| {
            matches!(board.squares[it.1].kind, SquareKind::Won | SquareKind::Lost)
        };
        made.split_inclusive(is_finish)
            .next_back()
            .unwrap_or_default()
    }
}
