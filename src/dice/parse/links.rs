//! Clauses that are joined by `and`, `or` and `nor`.

use std::ops::Range;

use super::vocabulary::{AND, EITHER, NOR, OR};
use super::{Doubt, Parser};
use crate::dice::{Comparison, Event, Expression, Function};
use crate::error::{Error, Result};
use crate::text::shortened;

/// A clause, and what its wording leaves open.
pub(super) struct Clause {
    pub meaning: Expression,
    pub span: Range<usize>,
    /// It begins with a `not`, or has one in its test, and no bracket says where that ends.
    pub denial: Option<Denial>,
    /// It is a test that names no value.
    pub is_bare: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Denial {
    Clause,
    Test,
    /// `no 6s`, `no pairs`.
    Faces,
}

impl Parser<'_> {
    /// An event, or else a value that stands alone.
    pub(super) fn plain_phrase(&mut self) -> Result<Expression> {
        let start = self.start();
        self.attempt(|it| (it.eat(EITHER) && !it.at_words_for_dice()).then_some(()));
        let around = std::mem::take(&mut self.follows_one_roll);
        let mut clauses = vec![self.clause()?];
        let mut links = Vec::new();
        self.follows_one_roll = clauses[0].meaning.series().is_none();
        while let Some(link) = self.link() {
            links.push(link);
            clauses.push(self.clause()?);
        }
        self.follows_one_roll = around;
        if links.is_empty() {
            return self.repeated(clauses.remove(0), start);
        }

        let meaning = self.linked(clauses, links, start)?;
        let whole = self.clause_from(start, meaning);
        self.repeated(whole, start)
    }

    pub(super) fn event(&mut self) -> Result<Event> {
        let start = self.start();
        let phrase = self.phrase()?;
        let clause = self.clause_from(start, phrase);
        Ok(self.as_event(clause)?.meaning)
    }

    pub(super) fn clause_from(&self, start: usize, meaning: Expression) -> Clause {
        Clause {
            meaning,
            span: self.cursor.trimmed_span_from(start),
            denial: None,
            is_bare: false,
        }
    }

    /// `Some(None)` is a comma by itself.
    pub(super) fn link(&mut self) -> Option<Option<Function>> {
        self.attempt(|parser| {
            let comma_ends = parser.comma_ends && !parser.at_list_with_or();
            let has_comma = parser.eat(&[","]);
            let word = parser
                .cursor
                .eat_one_of(&[(AND, Function::And), (OR, Function::Or)]);
            let is_a_link = has_comma && !comma_ends && !parser.at_end_of_clause();
            (word.is_some() && !(has_comma && comma_ends) || is_a_link).then_some(word)
        })
    }

    /// As after the 2 of `win 1 if 2, 3 or 12`.
    fn at_list_with_or(&mut self) -> bool {
        self.sees(|parser| {
            while parser.eat(&[","]) && parser.any_whole_number().is_some() {}
            parser.eat(OR) && parser.at_number()
        })
    }

    fn linked(
        &mut self,
        clauses: Vec<Clause>,
        links: Vec<Option<Function>>,
        start: usize,
    ) -> Result<Event> {
        // As in "A, B or C", a comma means what the next word does.
        let mut functions = Vec::new();
        for index in 0..links.len() {
            functions.push(match links[index..].iter().flatten().next() {
                Some(function) => function.clone(),
                None if self.takes_first(Doubt::Comma, start) => Function::And,
                None => Function::Or,
            });
        }

        if functions == [Function::And] {
            self.check_sets_are_separate(&clauses, start)?;
        }
        let is_mixed = functions.iter().any(|it| *it != functions[0]);
        let (inner, outer) = match functions[0].clone() {
            only if !is_mixed => (only.clone(), only),
            _ if self.takes_first(Doubt::Grouping, start) => (Function::And, Function::Or),
            _ => (Function::Or, Function::And),
        };
        let mut groups: Vec<Vec<Clause>> = Vec::new();
        let links_before = [None].into_iter().chain(functions.into_iter().map(Some));
        for (clause, link) in self.as_events(clauses)?.into_iter().zip(links_before) {
            match groups.last_mut().filter(|_| link.as_ref() == Some(&inner)) {
                Some(group) => group.push(clause),
                None => groups.push(vec![clause]),
            }
        }

        let mut joined = Vec::new();
        for mut group in groups {
            joined.push(match group.len() {
                1 => group.remove(0),
                _ => {
                    let meaning = self.joined(&inner, group, start);
                    self.clause_from(start, meaning)
                }
            });
        }
        Ok(self.joined(&outer, joined, start))
    }

    fn joined(&mut self, function: &Function, mut clauses: Vec<Clause>, start: usize) -> Event {
        if *function == Function::And
            && let Some(event) = self.one_die_each(&clauses, start)
        {
            return event;
        }
        if *function == Function::And {
            self.spread_over_all_dice(&mut clauses, start);
        }
        let reaches_on = |pair: &[Clause]| match pair[0].denial {
            _ if pair[1].denial == Some(Denial::Clause) => false,
            Some(Denial::Clause) if *function == Function::Or => true,
            Some(Denial::Faces) => {
                *function == Function::Or && matches!(pair[1].meaning, Event::Idiom(_))
            }
            denial => denial.is_some() && pair[1].is_bare && pair[1].denial.is_none(),
        };
        let denial = clauses.windows(2).position(reaches_on);
        let mut events: Vec<Event> = clauses.into_iter().map(|it| it.meaning).collect();
        if let Some(index) = denial.filter(|_| self.takes_first(Doubt::Not, start)) {
            let mut denied = events.split_off(index);
            denied[0] = denied[0].clone().denied();
            events.push(Event::Apply(function.clone(), denied).opposite());
        }
        Event::joined(function.clone(), events)
    }

    /// The cursor stands behind the first word of `neither doubles nor sum = 10`.
    pub(super) fn neither(&mut self) -> Result<Event> {
        self.follows_one_roll = true;
        let mut clauses = vec![self.clause()?];
        while self.eat(NOR) {
            clauses.push(self.clause()?);
        }
        if clauses.len() == 1 {
            let cure = "for example neither doubles nor sum = 10";
            return Err(self.unexpected("nor was expected here", cure));
        }
        let clauses = self.as_events(clauses)?;
        let (start, are_bare) = (clauses[0].span.start, clauses.iter().all(|it| it.is_bare));
        let either = Event::joined(Function::Or, clauses.into_iter().map(|it| it.meaning));

        // `neither 1 nor 2` may be about every die.
        let faces = either
            .as_test_of(&Expression::Sum)
            .filter(|it| are_bare && it.as_list().is_some() && self.can_show(it));
        Ok(
            match faces
                .filter(|_| self.dice_count() > 1 && self.takes_first(Doubt::FacesOrSum, start))
            {
                Some(faces) => Event::all_show(faces.negated()),
                None => either.opposite(),
            },
        )
    }

    /// In `first or second is 6`, a value takes the test of the next.
    fn as_events(&mut self, mut clauses: Vec<Clause>) -> Result<Vec<Clause>> {
        for index in (1..clauses.len()).rev() {
            let (value, next) = (&clauses[index - 1].meaning, &clauses[index]);
            let is_a_subject = !value.is_event() && value.leaves().next().is_some();
            let is_tested = !next.is_bare && next.meaning.as_counted().is_none();
            if let Some(subject) = next.meaning.subject().filter(|_| is_a_subject && is_tested) {
                clauses[index - 1].meaning = next.meaning.with(subject, value);
            }
        }
        let mut events: Vec<Clause> = clauses
            .into_iter()
            .map(|it| self.as_event(it))
            .collect::<Result<_>>()?;
        self.share_later_counts(&mut events);
        Ok(events)
    }

    /// A number by itself is a test of the sum.
    pub(super) fn as_event(&mut self, clause: Clause) -> Result<Clause> {
        let value = &clause.meaning;
        if value.is_event() {
            return Ok(clause);
        }
        if value.leaves().next().is_none() {
            let test = Expression::Sum.compared(Comparison::Equal, clause.meaning);
            return Ok(self.bare(test, clause.span.start));
        }
        if self.at_unknown_word() {
            return Err(self.extra_text());
        }
        let value = shortened(&value.enclosed(), 40);
        let error = Error::refused(
            format!("{value} is a number, where an event was expected"),
            format!("give it a test, as in {value} = 3 or {value} is even"),
        );
        Err(self.cursor.point(error, clause.span))
    }
}

impl Event {
    /// The opposite, with the `not` in its test if it is one.
    pub(super) fn denied(self) -> Self {
        match self {
            Self::Apply(Function::Test(test), value) => {
                Self::Apply(Function::Test(test.negated()), value)
            }
            Self::Apply(Function::Not, mut event) => event.remove(0),
            event => event.opposite(),
        }
    }

    /// The value that it tests first.
    pub(super) fn subject(&self) -> Option<&Self> {
        let first = self.arguments().first().filter(|_| self.is_event())?;
        if first.is_event() {
            first.subject()
        } else {
            Some(first)
        }
    }
}
