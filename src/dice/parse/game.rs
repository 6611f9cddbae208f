//! What a game pays: `win 10 if 6, 5 if 4 or 5, else lose 2`.

use super::Parser;
use super::vocabulary::{ELSE, IF, LOSE, WIN};
use crate::dice::{Expression, Function};
use crate::error::Result;

impl Parser<'_> {
    pub(super) fn game(&mut self) -> Result<Expression> {
        let mut cases = Vec::new();
        let mut follows_a_loss = false;
        loop {
            if self.cursor.at_end() || self.cursor.at(")") {
                let cause = "the game does not say what the other rolls win";
                let error = self
                    .cursor
                    .refuse_here(cause, "end it with else 0, or else -1");
                let end = self.cursor.position;
                return Err(error.with_drafts([self.cursor.rewritten(end..end, ", else 0")]));
            }
            let is_last = !cases.is_empty() && self.eat(ELSE);
            cases.push(self.prize(&mut follows_a_loss)?);
            if is_last || cases.len() > 1 && self.eat(ELSE) {
                return Ok(Expression::Apply(Function::Cases, cases));
            }

            if !self.eat(IF) {
                let cure = "for example win 10 if sum = 12, else -1";
                return Err(self.unexpected("a prize needs an if", cure));
            }
            cases.push(self.event()?);
            self.eat(&[",", ";"]);
        }
    }

    /// Each may have its own `win` or `lose`.
    fn prize(&mut self, follows_a_loss: &mut bool) -> Result<Expression> {
        let start = self.start();
        let is_loss = self.cursor.eat_one_of(&[(LOSE, true), (WIN, false)]);
        let prize = self.value()?;
        let typed = self.cursor.text_from(start);
        if is_loss.is_none() && *follows_a_loss && prize.as_whole() != Some(0) {
            let cause = "after a loss, this could be won or lost";
            let error = self
                .cursor
                .refuse_from(start, cause, "put win or lose before it");
            return Err(error.with_replacements(["win", "lose"].map(|it| format!("{it} {typed} "))));
        }

        *follows_a_loss = is_loss.unwrap_or(*follows_a_loss);
        match prize {
            Expression::Number(loss) if *follows_a_loss && loss.units < 0 => {
                let cause = "to lose less than nothing is to win";
                let error = self
                    .cursor
                    .refuse_from(start, cause, "write lose 3, or win -3");
                Err(error.with_replacements([format!("win {loss} ")]))
            }
            loss if *follows_a_loss => Ok(loss.negated()),
            prize => Ok(prize),
        }
    }
}
