//! The whole text: dice, and whatever is asked about them.

use super::Parser;
use super::atom::EXAMPLES;
use super::vocabulary::{GIVEN, PICKED, VERSUS};
use crate::dice::{
    AskedValue, Dice, Entry, Events, Expression, Function, Link, NumberTest, Question, Target,
};
use crate::error::{Error, Result};
use crate::text::joined;

const RANGE_EXAMPLE: &str = "for example 6 <= 2d6 <= 8";

impl Parser<'_> {
    pub(super) fn entry(&mut self) -> Result<Entry> {
        let start = self.start();
        if self.cursor.at_end() {
            return Err(self.cursor.refuse_here("the dice are missing", EXAMPLES));
        }
        if let Some(dice) = self.attempt_or_refuse(Self::number_of_dice)? {
            return Ok(Entry::Dice(dice));
        }

        let is_enclosed = self.cursor.eat_probability_bracket();
        if let Some(dice) = self
            .at_hand
            .filter(|_| !self.cursor.rest_as_text().contains([':', '{']))
        {
            self.check_lists_of_ranks(dice)?;
            self.mark_names(dice, None);
        }
        let entry = match self.at_hand.filter(|_| !self.names_dice()) {
            Some(at_hand) => {
                let entry = self.ask(at_hand.without_value())?;
                beside(entry, at_hand).map_err(|error| self.cursor.point_from(0, error))?
            }
            None => self.dice_and_question()?,
        };
        if is_enclosed {
            self.close_bracket(self.cursor.trimmed_span_from(start).start + 1)?;
        }
        self.eat(&["?", "."]);
        match self.cursor.at_end() {
            true => Ok(entry),
            false => Err(self.extra_text()),
        }
    }

    /// A number, if it is the whole text.
    fn number_of_dice(&mut self) -> Result<Option<Dice>> {
        let start = self.start();
        let is_negative = self.cursor.eat_sign() < 0;
        self.start();
        let count = self.cursor.saturating_number();
        let span = start..self.cursor.position;
        self.start();
        match count.filter(|_| self.cursor.at_end()) {
            Some(_) if is_negative => {
                let cause = "the number of dice cannot be negative";
                Err(self
                    .cursor
                    .point(Error::refused(cause, "for example 3 or 3d6"), span))
            }
            Some(count) => {
                let pool = self.usual_pool(count as u64);
                pool.check()
                    .map_err(|error| self.cursor.point(error, span))?;
                Dice::new(Expression::Pool(pool)).map(Some)
            }
            None => Ok(None),
        }
    }

    /// `3 dice` does, but `three dice are even` counts those at hand.
    fn names_dice(&mut self) -> bool {
        let in_words = self.sees(|it| {
            it.dice_in_words().is_some()
                && !it.at_words_for_dice()
                && !it.at_number()
                && !it.cursor.letter_ahead(0)
        });
        let in_notation = self.sees(|parser| {
            while !parser.cursor.at_end() && !parser.at(PICKED) {
                if parser.cursor.at(":") || parser.cursor.at_lone_die_letter() {
                    return true;
                }
                parser.cursor.position += 1;
            }
            false
        });
        in_words
            || in_notation
            || self.at_things()
            || self.cursor.has_ahead(&["sided", "drop", "keep"])
    }

    fn dice_and_question(&mut self) -> Result<Entry> {
        let start = self.start();
        let first = self.side()?;
        if self.eat(&[":"]) {
            let is_enclosed = self.cursor.eat_probability_bracket();
            let (bracket, entry) = (self.cursor.position, self.ask(first)?);
            return is_enclosed
                .then(|| self.close_bracket(bracket - 1))
                .transpose()
                .map(|_| entry);
        }

        if first.pools().is_empty() || self.sees(Self::compares_with_dice) {
            return self.compared(first, start);
        }
        if !self.at_test() || self.at_number() {
            return Ok(Entry::Dice(first));
        }
        // As in `10 coins >= 6`, which is about the number of heads.
        if !first.names().is_empty() && !first.names().has_numbers && self.cursor.at_comparison() {
            return self.compared(first, start);
        }

        let has_sign = self.cursor.at_comparison();
        let entry = self.ask(first.clone())?;
        // A plain comparison picks out sums of the table, and has no colon.
        if let Entry::Question(Question {
            target: Target::Events(events),
            ..
        }) = &entry
            && let Some((Expression::Sum, &NumberTest::Compared(sign, bound))) = events.a.as_test()
            && has_sign
            && events.link == Link::Alone
        {
            let spelling = format!("{first} {sign} {bound}");
            return Ok(question(first, Target::Sums(sign.with(bound)), spelling));
        }
        Ok(entry)
    }

    fn compares_with_dice(&mut self) -> bool {
        if !matches!(self.cursor.comparison(), Ok(Some(_))) {
            return false;
        }
        self.start();
        let is_meant = self.cursor.at_end() || self.names_dice();
        self.value()
            .map_or(is_meant, |it| it.leaves().next().is_some())
    }

    fn side(&mut self) -> Result<Dice> {
        let start = self.start();
        let typed = self.experiment()?;
        self.dice_of(typed, start)
    }

    /// Of what has been read since `start`.
    pub(super) fn dice_of(&self, typed: Expression, start: usize) -> Result<Dice> {
        let dice = check_keeps_of_several(&typed).and_then(|()| Dice::new(typed.clone()));
        dice.map_err(|error| {
            let is_fractional = typed.lowered_alone().is_ok_and(|it| it.parts > 1);
            let rounded = [Function::Floor, Function::Ceil]
                .into_iter()
                .filter(|_| is_fractional);
            let error = error
                .with_replacements(rounded.map(|it| with_rounding(&typed, &it).without_spaces()));
            self.cursor
                .point(error, self.cursor.trimmed_span_from(start))
        })
    }

    /// `2d6 > d12`, `15 <= 3d6`, `6 <= 2d6 <= 8`.
    fn compared(&mut self, first: Dice, start: usize) -> Result<Entry> {
        let (mut sides, mut signs) = (vec![first], Vec::new());
        let spelled = |side: &Dice| side.notation.typed.without_spaces();
        let mut spelling = spelled(&sides[0]);
        while let Some(sign) = self.cursor.comparison()? {
            self.start();
            if self.cursor.at_end() {
                let cause = "a number or dice must follow the comparison";
                return Err(self.cursor.refuse_here(cause, "for example 3d6 >= 15"));
            }
            sides.push(self.side()?);
            signs.push(sign);
            spelling += &format!(" {sign} {}", spelled(&sides[signs.len()]));
        }

        if !signs.is_empty() && sides.iter().any(|it| it.scale().has_names()) {
            let cause = "names are not more or less than anything";
            return Err(self.cursor.refuse_from(
                start,
                cause,
                "ask after a colon, as in coin: heads",
            ));
        }
        let number = |side: &Dice| side.formula().as_whole();
        let numbers: Vec<Option<i64>> = sides.iter().map(number).collect();
        let (subject, target) = match (&numbers[..], &signs[..]) {
            ([_], _) => return Ok(Entry::Dice(sides.remove(0))),
            ([None, None], [sign]) => (0, Target::Rival(*sign, sides[1].clone())),
            ([None, Some(bound)], [sign]) => (0, Target::Sums(sign.with(*bound))),
            ([Some(bound), None], [sign]) => (1, Target::Sums(sign.flipped().with(*bound))),
            ([Some(low), None, Some(high)], [first, second]) if first.points_like(*second) => (
                1,
                Target::Sums(first.flipped().with(*low).within(second.with(*high))),
            ),
            (sides, _) => {
                let cause = match sides {
                    [Some(_), Some(_)] => "this question has no dice",
                    [Some(_), None, Some(_)] => "the two signs of a range must point the same way",
                    _ => "a range needs the dice between two numbers",
                };
                return Err(self.cursor.refuse_from(start, cause, RANGE_EXAMPLE));
            }
        };
        Ok(question(sides.swap_remove(subject), target, spelling))
    }

    fn ask(&mut self, dice: Dice) -> Result<Entry> {
        if dice.pools().is_empty() {
            let cure = "name some first, as in 2d6: doubles";
            return Err(self
                .cursor
                .refuse_from(0, "there are no dice to ask about", cure));
        }
        self.check_lists_of_ranks(&dice)?;
        self.mark_names(&dice, None);
        self.dice = Some(dice.clone());
        let start = self.start();
        let phrase = match self.race()? {
            Some(race) => race,
            None => self.phrase()?,
        };
        let mut first = self.clause_from(start, phrase);

        self.attempt(|it| (it.eat(&[","]) && it.at(GIVEN)).then_some(()));
        let link = self
            .cursor
            .eat_one_of(&[(GIVEN, Link::Given), (VERSUS, Link::Versus)]);
        if link == Some(Link::Versus) || first.meaning.leaves().next().is_none() {
            first = self.as_event(first)?;
        }
        if !first.meaning.is_event() && first.meaning.series().is_none() {
            self.subject = Some(first.meaning.clone());
        }
        let second = link.map(|_| self.event()).transpose()?;

        let entry = match (first.meaning, link.zip(second.clone())) {
            (value, _) if !value.is_event() => dice
                .asking(AskedValue {
                    value,
                    condition: second,
                })
                .map(Entry::Dice),
            (a, Some((link, b))) => about(&dice, Events::linked(a, link, b)),
            (a, None) => about(&dice, Events::of(a)),
        };
        entry.map_err(|error| self.cursor.point_from(0, error))
    }
}

fn question(dice: Dice, target: Target, spelling: String) -> Entry {
    Entry::Question(Question {
        dice,
        target,
        spelling,
    })
}

fn about(dice: &Dice, events: Events) -> Result<Entry> {
    events.region_with(dice)?;
    Ok(Entry::Question(Question::about(dice, events)))
}

/// The condition of a value that is at hand stands, unless the words have a `given` or a `vs`. And
/// a plain `sum >= 10` picks bars of the chart, as `max = 6` does in a chart of that value.
fn beside(entry: Entry, at_hand: &Dice) -> Result<Entry> {
    let condition = at_hand.condition().cloned();
    let with_condition = |value: &Expression, own: Option<&Expression>| {
        let (value, condition) = (value.clone(), own.cloned().or(condition.clone()));
        at_hand.asking(AskedValue { value, condition })
    };
    let (events, spelling) = match entry {
        Entry::Question(Question {
            target: Target::Events(events),
            spelling,
            ..
        }) => (events, spelling),
        entry => {
            let value = entry
                .dice()
                .asked_value()
                .map_or(&Expression::Sum, |it| &it.value);
            return with_condition(value, entry.dice().condition()).map(Entry::Dice);
        }
    };

    let is_charted =
        |value: &Expression| at_hand.asked_value().is_some_and(|it| it.value == *value);
    match (events.as_range(at_hand), condition.clone()) {
        (Some((value, range)), _) if *value == Expression::Sum || is_charted(value) => Ok(
            question(with_condition(value, None)?, Target::Sums(range), spelling),
        ),
        (_, Some(condition)) if !matches!(events.link, Link::Given | Link::Versus) => about(
            at_hand,
            Events::linked(events.asked(), Link::Given, condition),
        ),
        _ => about(at_hand, (*events).clone()),
    }
}

/// With each part that is not whole rounded.
fn with_rounding(typed: &Expression, rounding: &Function) -> Expression {
    typed.replacing(&mut |node| {
        let is_sum = matches!(node, Expression::Apply(Function::Add | Function::Negate, _));
        let is_whole = node.lowered_alone().is_ok_and(|it| it.parts == 1);
        let rounded = || Expression::apply(rounding.clone(), [node.clone()]);
        (is_whole || !is_sum).then(|| if is_whole { node.clone() } else { rounded() })
    })
}

/// In other tools, `1d8+1d10k1` keeps the higher of both dice.
fn check_keeps_of_several(typed: &Expression) -> Result<()> {
    let (Expression::Apply(Function::Add, _), [others @ .., Expression::Pool(last)]) =
        (typed, typed.arguments())
    else {
        return Ok(());
    };
    let are_pools = others.iter().all(|it| matches!(it, Expression::Pool(_)));
    let Some(keep) = last.keep.filter(|_| last.count == 1 && are_pools) else {
        return Ok(());
    };
    let mut plain = last.clone();
    plain.keep = None;
    let each = || {
        others
            .iter()
            .map(Expression::to_string)
            .chain([plain.to_string()])
    };
    let function = if keep.highest { "max" } else { "min" };
    let meant = [
        format!("{function}({})", joined(each(), ",")),
        joined(each(), "+"),
    ];
    Err(Error::doubtful(format!("{last} keeps one of one die")).with_replacements(meant))
}
