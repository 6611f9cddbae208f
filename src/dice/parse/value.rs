//! Arithmetic, which is the same before the colon and after it.

use super::Parser;
use super::vocabulary::*;
use crate::dice::{Expression, Function};
use crate::error::{Error, Result};

/// Each with whether it is a minus.
const SIGNS: [(Words, bool); 2] = [(PLUS, false), (MINUS, true)];

const FACTORS: [(Words, Function); 3] = [
    (TIMES, Function::Multiply),
    (DIVIDED, Function::Divide),
    (MOD, Function::Mod),
];

/// The characters that end a value.
const CLOSERS: &str = "),:=<>≤≥≠";

type GrammarRule<'a> = fn(&mut Parser<'a>) -> Result<Expression>;

impl<'a> Parser<'a> {
    pub(super) fn value(&mut self) -> Result<Expression> {
        self.not_an_event(Self::value_or_bracket)
    }

    /// It is an event only if that stands alone in a bracket.
    pub(super) fn value_or_bracket(&mut self) -> Result<Expression> {
        let start = self.start();
        let mut addends = vec![self.term()?];
        loop {
            let is_hyphen = self.dice.is_some() && self.at_hyphen();
            let sign = self.start();
            let Some(is_minus) = self.cursor.eat_one_of(&SIGNS) else {
                return Ok(Expression::joined(Function::Add, addends));
            };
            self.check_is_a_value(&addends[0], start..sign)?;
            let addend = self.operand(sign, Self::term)?;
            if let (true, Some(Expression::Number(low)), Expression::Number(high)) =
                (is_hyphen, addends.last(), &addend)
                && low.to_f64() < high.to_f64()
            {
                let cause = "a hyphen between two numbers is a range, and no range can stand here";
                let faces = self.cursor.rewritten(0..0, "").replace('-', ",");
                let drafts = [self.cursor.rewritten(sign..sign + 1, " - "), faces];
                return Err(self
                    .cursor
                    .point_from(start, Error::doubtful(cause))
                    .with_drafts(drafts));
            }
            addends.push(if is_minus { addend.negated() } else { addend });
        }
    }

    fn term(&mut self) -> Result<Expression> {
        self.signed(Self::product)
    }

    fn signed(&mut self, rule: GrammarRule<'a>) -> Result<Expression> {
        match self.cursor.eat_one_of(&SIGNS) {
            Some(true) => Ok(self.not_an_event(rule)?.negated()),
            _ => rule(self),
        }
    }

    fn product(&mut self) -> Result<Expression> {
        let start = self.start();
        let mut factors = vec![self.power()?];
        for _ in 0..super::MAX_PARTS {
            let sign = self.start();
            // As in `6 three times in 10 rolls`.
            let function = self.attempt(|it| it.cursor.eat_one_of(&FACTORS).filter(|_| !it.at(IN)));
            let Some(function) = function else {
                return Ok(Expression::joined(Function::Multiply, factors));
            };
            self.check_is_a_value(&factors[0], start..sign)?;
            let other = self.operand(sign, |it| it.signed(Self::power))?;
            if function == Function::Multiply {
                factors.push(other);
            } else {
                let so_far = Expression::joined(Function::Multiply, factors);
                factors = vec![self.fitting(start, Expression::apply(function, [so_far, other]))?];
            }
        }
        let cause = format!("this passes the limit of {} factors", super::MAX_PARTS);
        Err(self.cursor.refuse_from(start, cause, "multiply fewer"))
    }

    pub(super) fn power(&mut self) -> Result<Expression> {
        let start = self.start();
        let base = self.atom()?;
        let sign = self.start();
        let exponent = match self.cursor.eat_one_of(&[(SQUARED, true), (POWER, false)]) {
            Some(true) => Expression::whole(2),
            Some(false) => self.operand(sign, Self::atom)?,
            None => return Ok(base),
        };
        self.check_is_a_value(&base, start..sign)?;
        self.fitting(start, Expression::apply(Function::Power, [base, exponent]))
    }

    /// What follows the operator at `sign`.
    fn operand(&mut self, sign: usize, rule: GrammarRule<'a>) -> Result<Expression> {
        if self.cursor.peek().is_none_or(|next| CLOSERS.contains(next)) {
            let name = match self.cursor.text_from(sign).trim() {
                "+" => "plus",
                "-" => "minus",
                _ => "sign",
            };
            let cause = format!("something must follow the {name}");
            let error = Error::refused(cause, "add a number or dice, as in 2d6+1");
            return Err(self
                .cursor
                .point(error, self.cursor.trimmed_span_from(sign)));
        }
        self.not_an_event(rule)
    }

    pub(super) fn not_an_event(&mut self, rule: GrammarRule<'a>) -> Result<Expression> {
        let start = self.start();
        let value = rule(self)?;
        self.check_is_a_value(&value, self.cursor.trimmed_span_from(start))?;
        Ok(value)
    }

    fn check_is_a_value(&self, value: &Expression, span: std::ops::Range<usize>) -> Result<()> {
        if !value.is_event() {
            return Ok(());
        }
        let cure = "use a value such as sum, max or number of 6s";
        let error = Error::refused("this is an event, where a number was expected", cure);
        Err(self.cursor.point(error, span))
    }

    /// `max(d8,d10)`, `floor(sum/2)`. `None` if no function comes next.
    pub(super) fn call(&mut self) -> Result<Option<Expression>> {
        let start = self.start();
        if self.at(&["round ("]) {
            let cause = "dice tools disagree on which way a half is rounded";
            let error = self
                .cursor
                .refuse_here(cause, "write floor(d6/2) or ceil(d6/2)");
            return Err(error.with_replacements(["floor", "ceil"]));
        }
        let Some(function) = self.cursor.eat_one_of(&CALLS) else {
            return Ok(None);
        };
        let bracket = self.cursor.trimmed_span_from(start).end - 1;
        let takes_several = matches!(function, Function::Max | Function::Min | Function::Pick);
        let arguments = self.nested(true, |parser| {
            let mut arguments = vec![parser.value()?];
            while takes_several && parser.eat(&[","]) {
                arguments.push(parser.value()?);
            }
            Ok(arguments)
        })?;
        self.close_bracket(bracket)?;
        self.check_call(start, &function, &arguments)?;
        Ok(Some(Expression::Apply(function, arguments)))
    }

    fn check_call(
        &self,
        start: usize,
        function: &Function,
        arguments: &[Expression],
    ) -> Result<()> {
        let refusal = |cause: &str, cure| self.cursor.refuse_from(start, cause, cure);
        Err(match (function, arguments, arguments[0].arguments()) {
            (Function::Pick, ..) if self.dice.is_some() => refusal(
                "a pick stands before the colon",
                "for example pick(d4,d6): picked d6",
            ),
            // Other tools take `max(2d6)` for the higher of the two dice, or for 12.
            (Function::Max | Function::Min | Function::Pick, [only], _) => {
                let cause = "this needs two or more rolls, with commas between them";
                let keep = if *function == Function::Max {
                    "kh1"
                } else {
                    "kl1"
                };
                let one_die = (*function != Function::Pick).then(|| only.without_spaces() + keep);
                refusal(cause, "for example max(d6,d8)").with_replacements(one_die)
            }
            // As in `floor(d6+1/2)`.
            (
                Function::Floor | Function::Ceil,
                [Expression::Apply(Function::Add, _)],
                [others @ .., Expression::Apply(Function::Divide, last)],
            ) if self.dice.is_none() && last[0].as_whole().is_some() => {
                let all = Expression::Apply(Function::Add, [others, &last[..1]].concat());
                let quotient = Expression::apply(Function::Divide, [all, last[1].clone()]);
                let meant = Expression::apply(function.clone(), [quotient]).without_spaces();
                let cure = "put brackets around all that is divided";
                refusal("this would divide only the last term", cure).with_replacements([meant])
            }
            _ => return Ok(()),
        })
    }

    /// The opening bracket is at `start`.
    pub(super) fn close_bracket(&mut self, start: usize) -> Result<()> {
        if self.eat(&[")"]) {
            return Ok(());
        }
        let end = self.start();
        if !self.cursor.at_end() && !self.cursor.at(":") {
            return Err(self.extra_text());
        }
        let error = Error::refused("this bracket is not closed", "add a ) to match it");
        let closed = self.cursor.rewritten(end..end, ")");
        Err(self
            .cursor
            .point(error, start..start + 1)
            .with_drafts([closed]))
    }
}
