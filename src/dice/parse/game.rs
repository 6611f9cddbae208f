//! What a game pays: `win 10 if 6, 5 if 4 or 5, else lose 2`.

use super::test::Tested;
use super::vocabulary::{ELSE, FOR_EACH, IF, LOSE, NOTHING, UNITS, WIN};
use super::{Doubt, Parser};
use crate::dice::facts::NumberOf;
use crate::dice::{Comparison, Expression, Function};
use crate::error::Result;

impl Parser<'_> {
    pub(super) fn game(&mut self) -> Result<Expression> {
        let (start, mut cases) = (self.start(), Vec::new());
        let mut follows_a_loss = false;
        loop {
            if self.cursor.at_end() || self.cursor.at(")") || self.at(&["given"]) {
                let is_nothing = self.takes_first(Doubt::OtherRolls, start);
                cases.push(Expression::whole(if is_nothing { 0 } else { -1 }));
                return Ok(Expression::Apply(Function::Cases, cases));
            }
            let is_last = !cases.is_empty() && self.eat(ELSE);
            cases.push(self.prize(&mut follows_a_loss)?);
            if is_last || cases.len() > 1 && self.eat(ELSE) {
                return Ok(Expression::Apply(Function::Cases, cases));
            }

            if self.eat(FOR_EACH) {
                let dice = Expression::fact(NumberOf(self.faces(Tested::Faces)?));
                let factors = cases.pop().into_iter().chain([dice.clone()]);
                cases.push(Expression::joined(Function::Multiply, factors));
                cases.push(dice.is(Comparison::AtLeast, 1));
                self.check_is_the_only_case(cases.len(), start)?;
            } else if self.eat(IF) {
                cases.push(self.event()?);
            } else {
                let cure = "for example win 10 if sum = 12, else -1";
                return Err(self.unexpected("a prize needs an if", cure));
            }
            self.eat(&[",", ";"]);
        }
    }

    /// Only one case of a game pays, but prizes for each die would be meant to add up.
    fn check_is_the_only_case(&mut self, parts: usize, start: usize) -> Result<()> {
        self.eat(&[",", ";"]);
        if parts == 2 && self.at_end_of_clause() {
            return Ok(());
        }
        let cause = "a prize for each die cannot stand beside another prize";
        Err(self.cursor.refuse_from(
            start,
            cause,
            "add them up, as in 2 * (number of 6s) - (number of 1s)",
        ))
    }

    /// Each may have its own `win` or `lose`.
    fn prize(&mut self, follows_a_loss: &mut bool) -> Result<Expression> {
        let start = self.start();
        let is_loss = self.cursor.eat_one_of(&[(LOSE, true), (WIN, false)]);
        let prize = match self.eat(NOTHING) {
            true => Expression::whole(0),
            false => self.value()?,
        };
        self.eat(UNITS);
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
