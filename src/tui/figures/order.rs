//! The curves, the board of a wait, and the chances of a longest run.

use super::Figures;
use crate::dice::Dice;
use crate::distribution::Distribution;
use crate::explain::board::{Arrow, Board, Square};
use crate::explain::curves::{Curves, end_for};
use crate::tui::work::{Answer, Query};

pub struct BoardFigures<'a> {
    pub squares: Vec<Square>,
    pub arrows: Vec<Arrow>,
    pub tour: &'a [(String, usize)],
}

impl<'a> Figures<'a> {
    pub fn curved_dice(&self) -> Vec<Dice> {
        self.scene.curved_dice(self.dice(), self.selected.counted)
    }

    /// It is the same for all the numbers along one axis.
    pub fn curves_query(&self) -> Query {
        let (mut all, to) = (self.curved_dice(), end_for(&self.curved_dice()));
        for dice in &mut all {
            *dice = dice.with_number(to).unwrap_or(dice.clone());
        }
        Query::Trends { all, to }
    }

    pub fn curves(&self) -> Option<Curves> {
        match self.store.answer(&self.curves_query())? {
            Answer::Trends(trends) => Some(Curves::of(&self.curved_dice(), trends, self.mask)),
            _ => None,
        }
    }

    pub fn board_query(&self) -> Query {
        let (dice, seed) = (self.dice().clone(), self.scene.seed);
        Query::Board { dice, seed }
    }

    /// `Some(None)` if there are too many states to draw.
    pub fn board(&self) -> Option<Option<BoardFigures<'a>>> {
        let Answer::Board(board) = self.store.answer(&self.board_query())? else {
            return None;
        };
        let masked = |board: &'a Board| BoardFigures {
            squares: board.squares(self.mask),
            arrows: board.arrows(self.mask),
            tour: &board.tour,
        };
        Some(board.as_ref().map(masked))
    }

    /// Of other dice than those on screen, once a [`Query::Exact`] has been answered.
    pub fn distribution_of(&self, dice: &Dice) -> Option<&'a Distribution> {
        match self.store.answer(&Query::Exact(dice.clone()))? {
            Answer::Exact(distribution) => self.mask.reveal(&**distribution),
            _ => None,
        }
    }
}
