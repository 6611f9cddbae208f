//! Events about all the faces together: `doubles`, `full house`, `(2,5)`, `3 and 4`.

use super::links::Clause;
use super::test::Tested;
use super::vocabulary::*;
use super::{Doubt, Parser};
use crate::dice::{
    CardFeature, Comparison, Counted, Event, Expression, Function, Idiom, NumberTest,
};
use crate::error::{Error, Result};

impl Parser<'_> {
    /// `None`, and no move, if none comes next.
    pub(super) fn pattern(&mut self) -> Result<Option<Event>> {
        let start = self.start();
        let sets = [(DOUBLES, 2), (PAIRS, 2), (TRIPLES, 3)];
        let of_one_face = self.attempt(|parser| {
            let dice = parser.cursor.eat_one_of(&sets)?;
            parser.eat(OF);
            (!parser.at_repeat()).then_some((dice, parser.one_face()?))
        });
        if let Some((dice, face)) = of_one_face {
            return self.set_of(dice, face, start).map(Some);
        }

        let idiom = if self.eat(DOUBLES) {
            Idiom::Doubles
        } else if self.eat(TRIPLES) {
            Idiom::OfAKind(3)
        } else if self.eat(PAIRS) {
            self.one_pair(start)
        } else if self.eat(FULL_HOUSE) {
            Idiom::FullHouse
        } else if self.eat(STRAIGHT) {
            self.eat(DICE);
            Idiom::Straight(self.attempt(|it| it.eat(OF).then(|| it.any_whole_number())?))
        } else if let Some(faces) = self
            .attempt(Self::faces_in_order)
            .or_else(|| self.attempt(Self::initials))
        {
            Idiom::InOrder(faces)
        } else {
            return Ok(None);
        };
        self.fitting(start, Expression::Idiom(idiom)).map(Some)
    }

    pub(super) fn one_pair(&mut self, start: usize) -> Idiom {
        match self.takes_first(Doubt::Bound, start) {
            true => Idiom::Sets { faces: 1, times: 2 },
            false => Idiom::OfAKind(2),
        }
    }

    /// Three of a kind are a pair too, but whoever asks for both means other dice.
    pub(super) fn check_sets_are_separate(&self, clauses: &[Clause], start: usize) -> Result<()> {
        let is_open = |clause: &Clause| !self.cursor.text_in(clause.span.clone()).starts_with('(');
        let size = |clause: &Clause| clause.meaning.size_of_set().filter(|_| is_open(clause));
        let meant = match clauses
            .iter()
            .map(size)
            .collect::<Option<Vec<_>>>()
            .as_deref()
        {
            Some([2, 3] | [3, 2]) => "full house",
            Some([2, 2]) => "two pairs",
            _ => return Ok(()),
        };
        let error = Error::doubtful("both of these could be met by the same dice");
        Err(self
            .cursor
            .point_from(start, error.with_replacements([meant])))
    }

    /// The cursor stands behind `double 6`.
    fn set_of(&mut self, dice: i64, face: NumberTest, start: usize) -> Result<Event> {
        if self.at_more_items(Tested::Faces) {
            let name = self.cursor.text_from(start);
            let name = name.split(' ').next().unwrap_or_default();
            self.link();
            let place = self.start();
            let cause = format!("a {name} has one face");
            let error = self.cursor.point_from(start, Error::doubtful(cause));
            let drafts =
                [name, "sum ="].map(|it| self.cursor.rewritten(place..place, &format!("{it} ")));
            return Err(error.with_drafts(drafts));
        }
        Ok(
            match self.dice_count() as i64 == dice && self.dice.iter().all(|it| it.has_fixed_dice())
            {
                true => Event::all_show(face),
                false => Event::shown(self.unbounded(dice, start), face),
            },
        )
    }

    /// `(2,5)`.
    pub(super) fn faces_in_order(&mut self) -> Option<Vec<NumberTest>> {
        let mut faces = Vec::new();
        while self.eat(if faces.is_empty() { &["("] } else { &[","] }) {
            faces.push(self.one_face()?);
        }
        (faces.len() > 1 && self.eat(&[")"])).then_some(faces)
    }

    /// `all even`, `both dice are the same`, `the numbers differ`, `every face`.
    pub(super) fn about_all_dice(&mut self) -> Result<Option<Event>> {
        let start = self.start();
        let every_face =
            |it: &mut Self| (it.eat_every_face(), it.eat(APPEARS), it.at_end_of_clause());
        if self
            .attempt(|it| matches!(every_face(it), (true, _, true)).then_some(()))
            .is_some()
        {
            return Ok(Some(Expression::Idiom(Idiom::EveryFace)));
        }

        if self.eat(ONE_OF_EACH) {
            let event = self.one_of_each();
            return self.fitting(start, event).map(Some);
        }

        let no_two = self.eat(NO_TWO);
        let only_faces = |it: &mut Self| (it.eat(ONLY) && it.at_plural_or_kind()).then_some(());
        let is_about_all = !no_two && (self.eat(ALL) || self.attempt(only_faces).is_some());
        // As in `both first and second are 6`.
        if is_about_all
            && self.sees(|it| (it.eat(THE), it.place()).1.is_some() && it.cursor.has_ahead(AND))
        {
            return self.clause().map(|it| Some(it.meaning));
        }
        self.eat_words_for_dice();
        let is_about_all = is_about_all || self.eat(ALL);

        let alike = [(ALIKE, Idiom::AllSame), (DIFFERENT, Idiom::AllDifferent)];
        let idiom = self.attempt(|parser| {
            let idiom = match parser.cursor.eat_one_of(&alike) {
                Some(Idiom::AllSame) if no_two => Idiom::AllDifferent,
                idiom if no_two => return idiom.and(None),
                Some(idiom) => idiom,
                None => parser
                    .eat(&["consecutive"])
                    .then_some(Idiom::Straight(None))?,
            };
            let traits = [(SUIT, CardFeature::Suit), (COLOUR, CardFeature::Colour)];
            let idiom = match (parser.eat_noun(), parser.cursor.eat_one_of(&traits), idiom) {
                (false, Some(shared), Idiom::AllSame) => Idiom::AllShare(shared),
                (false, Some(shared), Idiom::AllDifferent) => Idiom::NoneShare(shared),
                (_, shared, idiom) => shared.is_none().then_some(idiom)?,
            };
            parser.attempt(|it| (it.eat(ON) && it.eat(ALL)).then(|| it.eat(DICE)));
            (parser.at_end_of_clause() && !parser.at(ON)).then_some(idiom)
        });
        match idiom {
            Some(idiom) => self.fitting(start, Expression::Idiom(idiom)).map(Some),
            None if is_about_all => {
                let none = NumberTest::equal_to(0);
                let event = self.shown(none, NumberTest::negated, start)?;
                Ok(Some(self.or_all_of_one(event, start)))
            }
            None => Ok(None),
        }
    }

    /// The colours of cards are not their faces.
    pub(super) fn eat_every_face(&mut self) -> bool {
        self.eat(EVERY_FACE) || !self.has_cards() && self.eat(EVERY_COLOUR)
    }

    fn one_of_each(&mut self) -> Event {
        let features = [(SUIT, CardFeature::Suit), (COLOUR, CardFeature::Colour)];
        let feature = self.cursor.eat_one_of(&features);
        let Some(feature) = feature.filter(|it| self.has_cards() || *it == CardFeature::Suit)
        else {
            self.eat_noun();
            return Event::apply(
                Function::And,
                [Idiom::EveryFace, Idiom::AllDifferent].map(Expression::Idiom),
            );
        };
        let one = |name| Event::shown(NumberTest::equal_to(1), NumberTest::Named(name));
        Event::joined(Function::And, feature.names().map(one))
    }

    /// `both red or blue` may mean both red or both blue.
    fn or_all_of_one(&mut self, event: Event, start: usize) -> Event {
        let names = match event.as_counted() {
            Some(Counted::Dice(_, 0, NumberTest::Not(faces))) if faces.has_names() => faces.parts(),
            _ => return event,
        };
        let is_open = names.len() > 1 && !self.cursor.text_from(start).contains('(');
        if !is_open || !self.takes_first(Doubt::Grouping, start) {
            return event;
        }
        Event::joined(
            Function::Or,
            names.into_iter().cloned().map(Event::all_show),
        )
    }

    /// `red and blue`, or `red, blue`. `None` where each is about a draw of its own anyway.
    fn named_faces(&mut self, each: Vec<NumberTest>, has_and: bool, start: usize) -> Option<Event> {
        let is_followed = self.sees(|it| it.link().is_some());
        let are_of_several = each.iter().all(|it| self.is_name_of_several(it));
        (are_of_several && (has_and || !is_followed)).then_some(())?;
        let has_every_draw = each.len() as u64 == self.dice_count();
        Some(
            match !has_and && has_every_draw && self.takes_first(Doubt::Numbers, start) {
                true => Expression::Idiom(Idiom::InOrder(each)),
                false => Event::each_shown(each),
            },
        )
    }

    /// Numbers with only `and` or commas between them: `3 and 4`, `a 3 and a 4`, `6,6`.
    pub(super) fn numbers(&mut self) -> Result<Option<Event>> {
        let start = self.start();
        let (mut numbers, mut has_and, mut has_article) = (Vec::new(), false, false);
        let mut has_then = false;
        loop {
            let next = self.attempt(|parser| {
                let then = !numbers.is_empty()
                    && parser
                        .attempt(|it| (it.eat(&[","]), it.eat(THEN)).1.then_some(()))
                        .is_some();
                let link = if numbers.is_empty() || then {
                    None
                } else {
                    parser.link()?
                };
                has_then |= then;
                let (article, number) = (parser.eat(A), parser.one_face()?);
                let is_alone = parser.at_end_of_clause() && !parser.at_open_end() && !parser.at(ON);
                (link != Some(Function::Or) && is_alone).then_some((
                    link.is_some(),
                    article,
                    number,
                ))
            });
            let Some((and, article, number)) = next else {
                break;
            };
            (has_and, has_article) = (has_and || and, has_article || article);
            numbers.push(number);
        }
        // In `2, 3 or 12` they are a plain list.
        if numbers.len() < 2 || !has_and && self.at_more_items(Tested::Value) {
            return Ok(None);
        }

        let (each, order) = (numbers, [(IN_ORDER, true), (ANY_ORDER, false)]);
        let in_any_order = || Event::each_shown(each.clone());
        match self.cursor.eat_one_of(&order) {
            Some(false) => return Ok(Some(in_any_order())),
            None if !has_then => {}
            _ => {
                return self
                    .fitting(start, Expression::Idiom(Idiom::InOrder(each)))
                    .map(Some);
            }
        }
        let Some(numbers) = NumberTest::any(each.clone())
            .as_list()
            .filter(|_| !self.is_name_of_several(&each[0]))
        else {
            return Ok(self.named_faces(each, has_and, start));
        };

        let is_shown = |it: &i64| self.can_show(&NumberTest::equal_to(*it));
        let (count, dice) = (numbers.len() as u64, self.dice_count());
        let can_be_faces =
            numbers.iter().all(is_shown) && (count == dice || has_and && count < dice);
        let mut different = numbers.clone();
        different.sort_unstable();
        different.dedup();
        let can_be_sums = different.len() == numbers.len() && !(has_article && can_be_faces);

        let either = Expression::Sum.passes(NumberTest::one_of(numbers.clone()));
        Ok(Some(match (can_be_faces, has_and) {
            (false, false) if can_be_sums => self.bare(either, start).meaning,
            _ if can_be_sums && !self.takes_first(Doubt::Numbers, start) => either,
            (true, false) => Expression::Idiom(Idiom::InOrder(each)),
            (true, true) => in_any_order(),
            (false, true) if can_be_sums => {
                let each = numbers
                    .iter()
                    .map(|it| Expression::Sum.is(Comparison::Equal, *it));
                Event::joined(Function::And, each)
            }
            (false, _) => {
                let error =
                    Error::doubtful("these are neither a face for each die, nor different sums");
                let sums = Expression::Sum.passes(NumberTest::one_of(different.clone()));
                let faces = (count < dice).then(in_any_order);
                return Err(self.cursor.point_from(
                    start,
                    error.with_replacements(faces.into_iter().chain([sums])),
                ));
            }
        }))
    }
}
