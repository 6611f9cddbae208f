//! Events that count dice: `at least two 6s`, `3 of a kind`, `more 6s than 1s`.

use super::test::Tested;
use super::vocabulary::*;
use super::{Doubt, Parser};
use crate::dice::Comparison::{AtLeast, Equal, Greater, Less};
use crate::dice::facts::{MostAlike, NumberOf, Repeated};
use crate::dice::{Event, Expression, Function, Idiom, NumberTest};
use crate::error::Result;

/// How many: `at least two`, `no`, `1 or 2`.
enum HowMany {
    Bounded(NumberTest),
    /// It may mean exactly so many, or at least.
    Unbounded(i64),
}

impl Parser<'_> {
    /// As in "of the two dice are". Says whether they named the dice, or had a plural verb.
    pub(super) fn eat_words_for_dice(&mut self) -> bool {
        let has_of = self.eat(OF);
        if self.at(ALIKE) {
            return has_of;
        }
        self.eat(THEM);
        self.eat_number_of_dice();
        let has_noun = self.eat_noun() || has_of && self.eat(ROLLS);
        self.eat(&["that", "which"]);
        let is_plural = !self.at(EXACTLY) && self.eat(ARE);
        self.eat(IS);
        has_of || has_noun || is_plural
    }

    pub(super) fn at_words_for_dice(&mut self) -> bool {
        !self.sees(|it| it.place().is_some()) && [OF, DICE, IS, ARE].iter().any(|it| self.at(it))
    }

    pub(super) fn at_amount(&mut self) -> bool {
        self.sees(|parser| parser.amount().is_some())
    }

    fn amount(&mut self) -> Option<HowMany> {
        let start = self.start();
        let bound = self.bound();
        let words = [
            (NO, Equal),
            (NEITHER, Equal),
            (SOME, AtLeast),
            (EITHER, AtLeast),
        ];
        if let Some(how) =
            self.attempt(|it| it.cursor.eat_one_of(&words).filter(|_| bound.is_none()))
        {
            return Some(HowMany::Bounded(NumberTest::Compared(
                how,
                (how == AtLeast).into(),
            )));
        }

        let number = match bound.is_some() && self.eat(A) {
            true if self.at(PAIRS) || self.at(DOUBLES) => 1,
            true => return None,
            false => self
                .any_whole_number()
                .filter(|it| *it >= 0 && !self.follows_plural())?,
        };
        if let Some(how) = bound.filter(|it| *it != Equal).or_else(|| self.open_end()) {
            return Some(HowMany::Bounded(NumberTest::Compared(how, number)));
        }

        let several = self.attempt(|parser| {
            let is_range = parser.at_hyphen() && parser.eat(MINUS) || parser.eat(TO);
            let other = (is_range || parser.eat(OR)).then(|| parser.any_whole_number())??;
            let is_counted =
                parser.at_words_for_dice() || parser.at_test() && !parser.cursor.at_comparison();
            let can_count =
                is_counted && !parser.at_hyphen() && number <= parser.dice_count() as i64;
            let least_sum = parser.dice.as_ref()?.thrown().sum.low as i64;
            match is_range {
                true => can_count.then_some(NumberTest::Between(number, other)),
                false => (can_count
                    && (number < least_sum || parser.takes_first(Doubt::Counts, start)))
                .then(|| NumberTest::one_of([number, other])),
            }
        });
        let exactly = bound.map(|_| NumberTest::equal_to(number));
        Some(
            several
                .or(exactly)
                .map_or(HowMany::Unbounded(number), HowMany::Bounded),
        )
    }

    pub(super) fn unbounded(&mut self, number: i64, start: usize) -> NumberTest {
        let is_exact = number == 0 || self.takes_first(Doubt::Bound, start);
        NumberTest::Compared(if is_exact { Equal } else { AtLeast }, number)
    }

    fn settled(&mut self, amount: &HowMany, start: usize) -> NumberTest {
        match amount {
            HowMany::Bounded(test) => test.clone(),
            HowMany::Unbounded(number) => self.unbounded(*number, start),
        }
    }

    /// One must come next.
    pub(super) fn bounded_amount(&mut self, start: usize) -> Result<NumberTest> {
        match self.amount() {
            Some(amount) => Ok(self.settled(&amount, start)),
            None => {
                Err(self.unexpected("a number of dice was expected", "for example at least one"))
            }
        }
    }

    /// `None` if something else stands there, such as `at least 10`.
    pub(super) fn counting(&mut self) -> Result<Option<Event>> {
        let start = self.start();
        let Some(amount) = self.amount() else {
            return Ok(None);
        };
        let typed = self.cursor.text_from(start);
        let is_bounded = matches!(amount, HowMany::Bounded(_));
        if let Some(event) = self.attempt_or_refuse(|it| it.counted_pattern(&amount, start))? {
            return Ok(Some(event));
        }

        let has_verb = self.at(IS);
        let is_about_dice = self.eat_words_for_dice();
        if self.at(PAIRS)
            && !matches!(
                amount,
                HowMany::Unbounded(_) | HowMany::Bounded(NumberTest::Compared(AtLeast | Equal, _))
            )
        {
            let cause = "pairs are counted only with exactly or at least";
            return Err(self
                .cursor
                .refuse_from(start, cause, "for example not at least 2 pairs"));
        }
        if let Some(event) = self.counted_alike(&amount, start) {
            return self.fitting(start, event).map(Some);
        }
        // `7 - first` is arithmetic, and neither `2 is even` nor `3 < sum` counts anything.
        let is_one = typed.split(' ').any(|word| word == "one");
        let is_a_number =
            !is_bounded && (has_verb && !is_one || self.cursor.at_comparison() || self.at(MINUS));
        let at_faces = (self.at_test() || self.at(&["("])) && !is_a_number;
        let has_no_number =
            !typed.contains(|it: char| it.is_ascii_digit()) && self.at_unknown_word();
        if !(at_faces || is_about_dice || is_bounded && (is_one || has_no_number)) {
            return Ok(None);
        }

        // `more than 3 less than 9` is likelier to be meant as a range than as what cannot happen.
        let dice = self.dice_count() as i64;
        let is_too_many =
            matches!(amount, HowMany::Bounded(NumberTest::Compared(_, it)) if it > dice);
        if is_too_many
            && !is_about_dice
            && (self.at(AT_LEAST)
                || self.at(AT_MOST)
                || self.at(&["less than", "more than", "greater than"]))
        {
            let (cause, place) = ("this counts dice, but fewer are rolled", self.start());
            let error =
                self.cursor
                    .refuse_from(start, cause, "a range of sums is like 3 < sum < 9");
            return Err(error.with_drafts([self.cursor.rewritten(place..place, "and ")]));
        }

        if let Some(event) = self.attempt(|it| it.with_open_end(&amount, start)) {
            return self.fitting(start, event).map(Some);
        }
        let faces_start = self.start();
        self.faces(Tested::Faces)?;
        let amount = self.settled(&amount, start);
        self.cursor.position = faces_start;
        self.shown(amount, |faces| faces, start).map(Some)
    }

    /// The end of `two sixes or more`.
    fn with_open_end(&mut self, amount: &HowMany, start: usize) -> Option<Event> {
        let (HowMany::Unbounded(dice) | HowMany::Bounded(NumberTest::Compared(Equal, dice @ 1..))) =
            *amount
        else {
            return None;
        };
        let face = self.any_whole_number().filter(|_| self.follows_plural())?;
        let end = self.open_end().filter(|_| !self.at_rolls())?;
        let has_faces_beyond = self.can_show(&NumberTest::Compared(
            if end == AtLeast { Greater } else { Less },
            face,
        ));
        let is_of_count = !has_faces_beyond || self.takes_first(Doubt::Counts, start);
        is_of_count
            .then(|| Event::shown(NumberTest::Compared(end, dice), NumberTest::equal_to(face)))
    }

    /// `no doubles`, `exactly two doubles in 5 rolls`.
    fn counted_pattern(&mut self, amount: &HowMany, start: usize) -> Result<Option<Event>> {
        let is_of_pairs = self.sees(|it| it.eat(PAIRS) && !it.at(OF));
        if is_of_pairs && !self.sees(|it| it.eat(PAIRS) && it.at_rolls()) {
            return Ok(None);
        }
        let Some(pattern) = self.pattern()? else {
            return Ok(None);
        };
        let amount = self.settled(amount, start);
        match (
            self.at_own_rolls(),
            amount.holds_for(0),
            amount.holds_for(1),
        ) {
            (true, ..) => Ok(Some(
                self.over_separate_rolls(pattern, start)?.passes(amount),
            )),
            (_, true, false) => Ok(Some(pattern.opposite())),
            (_, false, true) => Ok(Some(pattern)),
            _ => Err(self.unexpected(
                "the number of rolls is missing",
                "for example exactly two doubles in 5 rolls",
            )),
        }
    }

    /// `3 of a kind`, `two pairs`, `exactly two are the same`, `at least 3 different faces`.
    fn counted_alike(&mut self, amount: &HowMany, start: usize) -> Option<Event> {
        use HowMany::{Bounded, Unbounded};
        let idiom = |idiom| Some(Expression::Idiom(idiom));
        if self.eat(PAIRS) {
            return match *amount {
                Unbounded(1) => idiom(self.one_pair(start)),
                Bounded(NumberTest::Compared(AtLeast, 1)) => idiom(Idiom::OfAKind(2)),
                Bounded(NumberTest::Compared(AtLeast, pairs)) => idiom(Idiom::AtLeastPairs(pairs)),
                Unbounded(0) | Bounded(NumberTest::Compared(Equal, 0)) => {
                    idiom(Idiom::AllDifferent)
                }
                Unbounded(faces) | Bounded(NumberTest::Compared(Equal, faces)) => {
                    idiom(Idiom::Sets { faces, times: 2 })
                }
                Bounded(_) => None,
            };
        }
        if self
            .attempt(|it| {
                (it.eat(DIFFERENT) && it.eat_noun() | it.at_end_of_clause()).then_some(())
            })
            .is_some()
        {
            return Some(
                Expression::fact(Repeated { times: 1 }).passes(self.settled(amount, start)),
            );
        }

        // Its `of` has been read, as if it began "of the dice".
        let is_of_a_kind = self.eat(&["a kind"]);
        let are_alike = |it: &mut Self| (it.eat(ALIKE), it.eat_noun(), it.at_end_of_clause());
        if !is_of_a_kind {
            self.attempt(|it| matches!(are_alike(it), (true, _, true)).then_some(()))?;
        }
        let amount = match *amount {
            Unbounded(dice) if is_of_a_kind => {
                NumberTest::Compared(self.open_end().unwrap_or(AtLeast), dice)
            }
            _ => self.settled(amount, start),
        };
        match amount {
            NumberTest::Compared(AtLeast, dice) => idiom(Idiom::OfAKind(dice)),
            NumberTest::Compared(Equal, 0) => idiom(Idiom::AllDifferent),
            NumberTest::Compared(Equal, times @ 2..)
                if self.eat(REST_DIFFERENT) || self.takes_first(Doubt::Rest, start) =>
            {
                idiom(Idiom::Sets { faces: 1, times })
            }
            amount => Some(Expression::fact(MostAlike).passes(amount)),
        }
    }

    /// That so many dice show what `change` makes of the faces at the cursor.
    pub(super) fn shown(
        &mut self,
        amount: NumberTest,
        change: fn(NumberTest) -> NumberTest,
        start: usize,
    ) -> Result<Event> {
        let mut faces = vec![self.faces(Tested::Faces)?];
        while let Some(more) = self.more_faces(OR, start) {
            faces.push(more);
        }
        // `5s and 6s` may be one set of faces, and is after `all`.
        let is_about_all = change(NumberTest::Even) != NumberTest::Even;
        let in_same_set = |it: &mut Self| {
            let is_listed = it.follows_plural()
                && it.eat(AND)
                && it.sees(|it| it.any_whole_number().is_some() && it.follows_plural());
            let more = is_listed.then(|| it.faces(Tested::Faces).ok())??;
            (is_about_all || it.takes_first(Doubt::Numbers, start)).then_some(more)
        };
        faces.extend(std::iter::from_fn(|| self.attempt(in_same_set)));
        let faces = NumberTest::any(faces);
        self.last_count = Some(Expression::fact(NumberOf(faces.clone())));
        let faces = change(faces);
        if self.at_own_rolls() {
            return self.shown_in_rolls(amount, faces, start);
        }

        // No ordinary die shows a 7, so `no 7` may be about the sum.
        let is_a_sum =
            !self.follows_plural() && faces.as_list().is_some() && !self.can_show(&faces);
        if is_a_sum
            && self.cursor.text_from(start).starts_with("no ")
            && !self.takes_first(Doubt::FacesOrSum, start)
        {
            return Ok(Expression::Sum.passes(faces.negated()));
        }

        let mut events = vec![Event::shown(amount.clone(), faces)];
        // "Two sixes and a five" has a count for each.
        let has_own_count =
            |it: &mut Self| !amount.holds_for(0) && !amount.holds_for(1) && it.eat(AND) && it.at(A);
        while !self.sees(has_own_count)
            && let Some(more) = self.more_faces(AND, start)
        {
            self.count_a_part()?;
            events.push(Event::shown(amount.clone(), change(more)));
        }
        self.subject = None;
        self.fitting(start, Event::joined(Function::And, events))
    }

    /// The end of `no 6s or even`, in the reading where that is not about the sum.
    fn more_faces(&mut self, link: Words, start: usize) -> Option<NumberTest> {
        self.attempt(|parser| {
            let is_bare =
                parser.eat(link) && parser.at_test() && !parser.at(NOT) && !parser.at(EXACTLY);
            let faces = is_bare.then(|| parser.faces(Tested::Faces).ok())??;
            let is_meant = parser.at_end_of_clause() && !parser.at(ON);
            (is_meant && parser.takes_first(Doubt::Subject, start)).then_some(faces)
        })
    }

    /// `more 6s than 1s`.
    pub(super) fn more_than(&mut self) -> Result<Option<Event>> {
        let comparison = self.cursor.eat_one_of(&[(MORE, Greater), (FEWER, Less)]);
        let Some(comparison) = comparison.filter(|_| !self.at(THAN)) else {
            return Ok(None);
        };
        let first = self.faces(Tested::Faces)?;
        if !self.eat(THAN) {
            return Err(self.unexpected("than was expected here", "for example more 6s than 1s"));
        }
        let both = [first, self.faces(Tested::Faces)?].map(|it| Expression::fact(NumberOf(it)));
        Ok(Some(Event::apply(Function::Compare(comparison), both)))
    }
}

impl Event {
    pub(super) fn shown(amount: NumberTest, faces: NumberTest) -> Self {
        Self::fact(NumberOf(faces)).passes(amount)
    }

    /// Faces that are listed twice must be shown twice.
    pub(super) fn each_shown(mut all: Vec<NumberTest>) -> Self {
        let mut events = Vec::new();
        while let Some(faces) = all.first().cloned() {
            let times = all.extract_if(.., |it| *it == faces).count() as i64;
            events.push(Self::shown(NumberTest::Compared(AtLeast, times), faces));
        }
        Self::joined(Function::And, events)
    }

    /// No die shows anything else.
    pub(super) fn all_show(faces: NumberTest) -> Self {
        Self::shown(NumberTest::equal_to(0), faces.negated())
    }
}
