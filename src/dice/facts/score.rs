//! What one pool comes to. No question names it: it is how the walk follows a sum that is more than
//! an addition of dice.

use std::ops::Range;

use super::{Draw, Order, Rule};
use crate::dice::{Dice, Expression, Pool, Resolution, Span, Thrown};

#[derive(Debug)]
struct Score {
    pool: Pool,
    first_place: u64,
    /// The least that one die comes to.
    lowest: i64,
}

impl Expression {
    /// With each pool replaced by its score. The same dice must be thrown in every roll.
    pub fn as_scores(&self) -> Self {
        let mut dice_before = 0;
        self.replacing(&mut |node| {
            let Self::Pool(pool) = node else { return None };
            let score = Score {
                pool: pool.clone(),
                first_place: dice_before,
                lowest: pool.exploding_die().stops.lowest(),
            };
            dice_before += pool.count;
            Some(match pool.count {
                0 => Self::whole(0),
                _ => Self::fact(score),
            })
        })
    }
}

impl Score {
    fn keeps_all(&self) -> bool {
        self.pool.kept() == self.pool.count
    }

    /// Whether the throws of an exploding die are added up before it is kept or counted.
    fn takes_whole_dice(&self) -> bool {
        self.pool.counts_whole_dice() || self.pool.explosion.is_some() && !self.keeps_all()
    }

    /// What one die, or one throw, adds if it is kept.
    fn of_one(&self, face: i64) -> i64 {
        let success = self.pool.success;
        success.map_or(face, |test| test.event().contains(face).into())
    }

    /// With room for what the other dice may yet take away.
    fn widened(&self, wanted: Resolution) -> Resolution {
        let losses = Span::of(0, (-self.lowest).max(0)).scaled(self.pool.count as i64);
        wanted.with_window(wanted.window.plus(losses))
    }

    /// The state is the die at hand, and then the best dice so far in ascending order.
    fn step_of_whole_dice(&self, state: &mut [i64], draw: Draw, wanted: Resolution) {
        let wanted = match self.pool.success {
            Some(test) => Resolution::EXACT.with_window(Span::of(test.face + 1, test.face + 1)),
            None => wanted.ordered(),
        };
        state[0] = self.widened(wanted).capped(state[0] + draw.look);
        if !draw.goes_on {
            state.sort_unstable();
            state[0] = 0;
        }
    }
}

impl Rule for Score {
    fn spelling(&self) -> String {
        format!("{} from die {}", self.pool, self.first_place + 1)
    }

    fn in_words(&self, _: &Dice) -> String {
        self.spelling()
    }

    fn span(&self, _: Thrown) -> Span {
        self.pool.span(0.0)
    }

    /// Unless it takes whole dice: the score, and how many dice have come if only some are kept.
    fn start(&self) -> Vec<i64> {
        if !self.takes_whole_dice() {
            return vec![0, 0];
        }
        let best_dice = self.pool.count - self.pool.kept_ranks().start;
        [vec![0], vec![i64::MIN; best_dice as usize]].concat()
    }

    fn look(&self, face: i64, wanted: Resolution) -> Option<i64> {
        Some(match self.takes_whole_dice() {
            true => face,
            // Past the window only the remainder of a face matters, if nothing can be negative.
            false if self.keeps_all() && self.lowest >= 0 && wanted.window.high >= 0.0 => {
                wanted.capped(self.of_one(face))
            }
            false => self.of_one(face),
        })
    }

    fn step(&self, state: &mut [i64], draw: Draw, wanted: Resolution) {
        if self.takes_whole_dice() {
            return self.step_of_whole_dice(state, draw, wanted);
        }
        if self.pool.kept_ranks().contains(&(state[1] as u64)) {
            state[0] = self.widened(wanted).capped(state[0] + draw.look);
        }
        state[1] += i64::from(!self.keeps_all());
    }

    fn result(&self, state: &[i64]) -> i64 {
        if !self.takes_whole_dice() {
            return state[0];
        }
        let kept = &state[1..=self.pool.kept() as usize];
        kept.iter().map(|die| self.of_one(*die)).sum()
    }

    fn order(&self) -> Order {
        match self.keeps_all() || self.takes_whole_dice() {
            true => Order::Any,
            false => Order::Ascending,
        }
    }

    fn places(&self) -> Range<u64> {
        self.first_place..self.first_place + self.pool.count
    }
}
