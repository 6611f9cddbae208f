//! Values: the names of facts, arithmetic, and a game's winnings.

use super::test::ListEnd;
use super::vocabulary::{DICE, ELSE, FACTS, MONEY, UNTIL};
use super::{AskReader, Meaning, Phrase};
use crate::dice::MAX_SUM;
use crate::dice::ask::{Fact, Operator, Prize, RollValue};
use crate::error::Result;
use crate::text::ORDINALS;

const SIGNS: [(&[&str], Operator); 2] = [(&["+"], Operator::Plus), (&["-"], Operator::Minus)];
const TIMES: [(&[&str], Operator); 1] = [(&["*"], Operator::Times)];

const GAME_EXAMPLE: &str = "for example win 10 if sum = 12, else -1";

impl AskReader<'_, '_> {
    pub(super) fn value(&mut self) -> Result<RollValue> {
        let phrase = self.value_or_bracket()?;
        self.as_value(phrase)
    }

    /// It is an event only if that stands alone in a bracket.
    pub(super) fn value_or_bracket(&mut self) -> Result<Phrase> {
        self.operations(&SIGNS, |reader| reader.operations(&TIMES, Self::factor))
    }

    /// Operands with any of `operators` between them, taken from the left.
    fn operations(
        &mut self,
        operators: &[(&[&str], Operator)],
        operand: fn(&mut Self) -> Result<Phrase>,
    ) -> Result<Phrase> {
        let start = self.cursor.next_position();
        let mut phrase = operand(self)?;

        while let Some(operator) = self.cursor.eat_one_of(operators) {
            let left = self.as_value(phrase)?;
            let right = operand(self)?;
            let right = self.as_value(right)?;
            phrase = self.value_from(start, worked_out(left, operator, right));
        }
        Ok(phrase)
    }

    fn factor(&mut self) -> Result<Phrase> {
        let start = self.cursor.next_position();
        self.count_a_part()?;

        if self.cursor.eat_any(&["("]) {
            let Phrase { meaning, .. } = self.phrase()?;
            self.expect_closing_bracket()?;
            return Ok(match meaning {
                Meaning::Value(value) => self.value_from(start, value),
                Meaning::SumRange(event) => self.event_from(start, event),
            });
        }

        let value = self.single_value()?;
        let fits = value.check_count(self.dice.count());
        let phrase = self.value_from(start, value);
        fits.map_err(|error| self.cursor.point(error, phrase.span.clone()))?;
        Ok(phrase)
    }

    fn single_value(&mut self) -> Result<RollValue> {
        self.cursor.eat_any(&["the", "+"]);
        self.cursor.eat_any(MONEY);
        if self.at_number() {
            return self.constant();
        }
        if self.cursor.eat_any(&["-"]) {
            let factor = self.factor()?;
            return self.as_value(factor).map(negated);
        }

        if self.cursor.eat_any(&["abs"]) {
            if !self.cursor.at("(") {
                let cure = "for example abs(first - second)";
                return Err(self.unexpected("abs needs brackets", cure));
            }
            let bracket = self.factor()?;
            return Ok(RollValue::Abs(Box::new(self.as_value(bracket)?)));
        }
        if self.cursor.at_any(&["win", "lose"]) {
            return self.game();
        }
        if self.cursor.eat_any(UNTIL) {
            return self.wait();
        }
        if self.cursor.eat_any(&["difference"]) {
            return Ok(RollValue::Difference);
        }
        self.fact().map(RollValue::Fact)
    }

    fn constant(&mut self) -> Result<RollValue> {
        let start = self.cursor.position;
        let number = self.number()?;
        if self.cursor.text_from(start).trim_end().ends_with('s')
            && !(self.dice.count() == 1 && self.at_repeat())
        {
            return Err(self.faces_alone(number, start));
        }
        Ok(RollValue::Constant(number))
    }

    fn fact(&mut self) -> Result<Fact> {
        let start = self.cursor.next_position();
        if self.cursor.eat_any(&["number"]) {
            return Ok(Fact::NumberOf(self.faces_up_to(ListEnd::Test)?));
        }
        if self.cursor.eat_any(&["die"]) {
            let place = self.number()?;
            if place < 1 {
                let cause = "dice are numbered from 1";
                return Err(self
                    .cursor
                    .refuse_from(start, cause, "write die 1, or first"));
            }
            return Ok(Fact::Die(place as u64));
        }

        let mut places = (1..).zip(ORDINALS);
        let place = places.find(|(_, ordinal)| self.cursor.eat_any(&[ordinal]));
        let named_die = place.map(|(place, _)| Fact::Die(place));
        let Some(fact) = named_die.or_else(|| self.cursor.eat_one_of(&FACTS)) else {
            return Err(self.unexpected(
                "an event or a value was expected",
                "for example doubles, sum > 7, at least one 6, or max",
            ));
        };

        // As in "the first die" and "the highest number".
        self.cursor.eat_any(DICE);
        Ok(fact)
    }

    fn game(&mut self) -> Result<RollValue> {
        let was_in_game = std::mem::replace(&mut self.is_in_game, true);

        let mut prizes = Vec::new();
        let mut follows_a_loss = false;
        while prizes.is_empty() || !self.cursor.eat_any(ELSE) {
            if self.cursor.at_end() && !prizes.is_empty() {
                let cause = "the game does not say what the other rolls win";
                return Err(self
                    .cursor
                    .refuse_here(cause, "end it with else 0, or else -1"));
            }

            let value = self.prize(&mut follows_a_loss)?;
            if !self.cursor.eat_any(&["if"]) {
                return Err(self.unexpected("a prize needs an if", GAME_EXAMPLE));
            }
            let event = self.event()?;
            prizes.push(Prize { value, event });
            self.cursor.eat_any(&[",", ";"]);
        }

        let otherwise = self.prize(&mut follows_a_loss)?;
        self.is_in_game = was_in_game;
        Ok(RollValue::Win(prizes, Box::new(otherwise)))
    }

    /// Each may have its own `win` or `lose`.
    fn prize(&mut self, follows_a_loss: &mut bool) -> Result<RollValue> {
        let start = self.cursor.next_position();
        let is_loss = self
            .cursor
            .eat_one_of(&[(&["lose"], true), (&["win"], false)]);
        if is_loss.is_none() && *follows_a_loss {
            let cause = "after a loss, this could be won or lost";
            return Err(self.unexpected(cause, "put win or lose before it"));
        }
        *follows_a_loss = is_loss == Some(true);

        match self.value()? {
            value if !*follows_a_loss => Ok(value),
            RollValue::Constant(..0) => {
                let cause = "to lose less than nothing is to win";
                Err(self.cursor.refuse_from(start, cause, "leave out the minus"))
            }
            loss => Ok(negated(loss)),
        }
    }
}

/// `2 * 5` is a number like any other, and so can be the bound of a test.
fn worked_out(left: RollValue, operator: Operator, right: RollValue) -> RollValue {
    if let (RollValue::Constant(left), RollValue::Constant(right)) = (&left, &right) {
        let result = match operator {
            Operator::Plus => left + right,
            Operator::Minus => left - right,
            Operator::Times => left.saturating_mul(*right),
        };
        if (-MAX_SUM..=MAX_SUM).contains(&result) {
            return RollValue::Constant(result);
        }
    }
    RollValue::Arithmetic(Box::new(left), operator, Box::new(right))
}

fn negated(value: RollValue) -> RollValue {
    let minus_one = Box::new(RollValue::Constant(-1));
    match value {
        RollValue::Constant(number) => RollValue::Constant(-number),
        value => RollValue::Arithmetic(minus_one, Operator::Times, Box::new(value)),
    }
}
