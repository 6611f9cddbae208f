//! `longest straight`: the most faces that follow one another, in whatever order they were thrown.

use super::{Draw, Order, Rule};
use crate::dice::names::{ACE, KING};
use crate::dice::{Dice, Pack, Resolution, Span, Thrown};

#[derive(Debug)]
pub(crate) struct Straight {
    /// Cards go by rank, and an ace may also follow a king.
    pub pack: Option<Pack>,
}

impl Rule for Straight {
    fn names(&self) -> &'static [&'static str] {
        &["longest straight"]
    }

    fn in_words(&self, dice: &Dice) -> String {
        dice.reworded("the largest number of consecutive faces")
    }

    fn span(&self, thrown: Thrown) -> Span {
        Span::new(1.0, thrown.throws.high.min(thrown.faces.len()))
    }

    /// The longest straight, the length of the latest, its last face, and whether there is an ace.
    fn start(&self) -> Vec<i64> {
        vec![0, 0, 0, 0]
    }

    fn look(&self, face: i64, _: Resolution) -> Option<i64> {
        let card = self.pack.and_then(|it| it.card(face));
        Some(card.map_or(face, |it| it.rank))
    }

    fn step(&self, state: &mut [i64], draw: Draw, wanted: Resolution) {
        let latest = match draw.look - state[2] {
            0 => state[1].max(1),
            1 => wanted.ordered().capped(state[1] + 1),
            _ => 1,
        };
        let has_ace = state[3].max((self.pack.is_some() && draw.look == ACE).into());
        let high_ace = has_ace * i64::from(draw.look == KING && latest < KING);
        let longest = wanted.ordered().stand_in(state[0].max(latest + high_ace));
        state.copy_from_slice(&[longest, latest, draw.look, has_ace]);
    }

    fn leave(&self, state: &mut [i64], face: i64) {
        if state[2] != face {
            state[1..3].fill(0);
        }
    }

    fn order(&self) -> Order {
        Order::Ascending
    }
}
