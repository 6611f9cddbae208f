//! Two dice that are not told apart: `one is twice the other`.

use super::Parser;
use super::vocabulary::{LAST, NEITHER, NOT, OTHER, UNEQUAL};
use crate::dice::facts::OneDie;
use crate::dice::{Event, Expression, Function};
use crate::error::Result;
use crate::text::ORDINALS;

impl Parser<'_> {
    /// A phrase. If it speaks of one die and the other, it is read of the first and the second, and
    /// then holds either way round.
    pub(super) fn phrase(&mut self) -> Result<Expression> {
        let start = self.start();
        let Some((one, other)) = self.one_and_other() else {
            return self.plain_phrase();
        };
        self.one_die = Some(one);
        let phrase = self.plain_phrase();
        self.one_die = None;

        let (phrase, end) = (phrase?, self.cursor.position);
        if end <= other {
            return Ok(phrase);
        }
        self.cursor.position = start;
        let spoilers = [
            &ORDINALS[..],
            LAST,
            NOT,
            NEITHER,
            &["die 1", "die 2", "die one", "die two"],
        ];
        let is_spoilt = |words| self.cursor.find(words).is_some_and(|it| it < end);
        let is_unclear = spoilers.into_iter().any(is_spoilt) || !phrase.is_event();
        self.cursor.position = end;
        if is_unclear || phrase.series().is_some() {
            let cause = "it is not clear here which die is the other";
            return Err(self
                .cursor
                .refuse_from(start, cause, "call them first and second"));
        }
        Ok(either_way_round(phrase))
    }

    /// Where those two words stand.
    fn one_and_other(&self) -> Option<(usize, usize)> {
        let is_open = self.dice_count() == 2 && self.one_die.is_none();
        let other = self.cursor.find(OTHER).filter(|_| is_open)?;
        let one = self
            .cursor
            .find_all(&["one"])
            .take_while(|it| *it < other)
            .last()?;
        (self.cursor.find(UNEQUAL) != Some(other)).then_some((one, other))
    }

    /// Which die `one` or `other` is, if that comes next.
    pub(super) fn paired_place(&mut self) -> Option<i64> {
        match self.one_die? == self.start() {
            true => self.eat(&["one"]).then_some(1),
            false => self.eat(OTHER).then_some(2),
        }
    }
}

pub(super) fn die(place: u64) -> Expression {
    Expression::fact(OneDie(place))
}

pub(super) fn either_way_round(event: Event) -> Event {
    let swapped = event.replacing(&mut |node| Some(die(1 - node.as_fact::<OneDie>()?.0)));
    Event::apply(Function::Or, [event, swapped])
}
