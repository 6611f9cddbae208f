//! A test that names no value. It is about the sum, but its neighbours can give it another reading.

use super::links::Clause;
use super::pairing::{die, either_way_round};
use super::{Doubt, Parser};
use crate::dice::facts::{NumberOf, OneDie};
use crate::dice::{Comparison, Counted, Device, Event, Expression, Function, Idiom, NumberTest};

impl Parser<'_> {
    /// It may be about the last value that was tested, or the last faces that were counted.
    pub(super) fn bare(&mut self, mut test: Event, start: usize) -> Clause {
        let subject = self.subject.clone().filter(|it| *it != Expression::Sum);
        let count = self.last_count.clone().filter(|_| self.could_count(&test));
        // Only a draw can show a name.
        let is_a_name = test
            .as_test_of(&Expression::Sum)
            .is_some_and(|it| it.has_names());
        let subject = subject.filter(|it| !is_a_name || it.as_fact::<OneDie>().is_some());
        if let Some(subject) = subject.or(count.filter(|_| !is_a_name))
            && self.takes_first(Doubt::Subject, start)
        {
            test = test.with(&Expression::Sum, &subject);
        }
        if !is_a_name
            && self.is_one_die()
            && self.dice.iter().any(|it| it.device() == Device::Cards)
        {
            test = test.with(&Expression::Sum, &die(0));
        }
        Clause {
            is_bare: true,
            ..self.clause_from(start, test)
        }
    }

    /// In `first is red or 7`, whether the last draw that was tested is meant again.
    pub(super) fn subject_takes(&mut self, start: usize) -> bool {
        let is_a_draw = self
            .subject
            .iter()
            .any(|it| it.as_fact::<OneDie>().is_some());
        is_a_draw && self.takes_first(Doubt::Subject, start)
    }

    /// Whether it names a number that is small enough to be one of dice.
    fn could_count(&self, test: &Event) -> bool {
        let most = self.dice_count() as i64;
        let is_small =
            |test| matches!(test, NumberTest::Compared(_, it) if (0..=most).contains(&it));
        most > 1 && test.as_test_of(&Expression::Sum).is_some_and(is_small)
    }

    /// In `at least 2 but fewer than 4 sixes`, both numbers count sixes.
    pub(super) fn share_later_counts(&mut self, clauses: &mut [Clause]) {
        for index in 1..clauses.len() {
            let count = clauses[index].meaning.subject().cloned();
            let earlier = &mut clauses[index - 1];
            if let Some(count) = count.filter(|it| it.as_fact::<NumberOf>().is_some())
                && earlier.is_bare
                && self.could_count(&earlier.meaning)
                && self.takes_first(Doubt::Subject, earlier.span.start)
            {
                earlier.meaning = earlier.meaning.with(&Expression::Sum, &count);
            }
        }
    }

    /// In `doubles and odd` and `both odd but not 1`, the end may be about every die too.
    pub(super) fn spread_over_all_dice(&mut self, clauses: &mut [Clause], start: usize) {
        let is_about_all = match (&clauses[0].meaning, clauses[0].meaning.as_counted()) {
            (Event::Idiom(Idiom::Doubles | Idiom::AllSame | Idiom::AllDifferent), _) => true,
            (_, counted) => matches!(
                counted,
                Some(Counted::Dice(Comparison::Equal, 0, NumberTest::Not(_)))
            ),
        };
        for clause in clauses.iter_mut().filter(|it| is_about_all && it.is_bare) {
            let faces = clause.meaning.as_test_of(&Expression::Sum);
            let tells_faces_apart =
                |it: &NumberTest| self.can_show(it) && self.can_show(&it.clone().negated());
            if let Some(faces) = faces.filter(tells_faces_apart)
                && self.takes_first(Doubt::FacesOrSum, start)
            {
                clause.meaning = Event::all_show(faces);
            }
        }
    }

    /// `even and odd` may be meant of a die each.
    pub(super) fn one_die_each(&mut self, clauses: &[Clause], start: usize) -> Option<Event> {
        let dice = self.dice_count();
        let has_names = self.dice.iter().any(|it| !it.names().is_empty());
        let is_open =
            (2..=dice).contains(&(clauses.len() as u64)) && self.subject.is_none() && !has_names;
        let as_faces = |clause: &Clause| {
            let faces = clause.meaning.as_test_of(&Expression::Sum)?;
            let is_plain = is_open && clause.is_bare && clause.denial.is_none();
            let is_kind = faces.as_range().is_none() || faces.as_list().is_some();
            Some(faces).filter(|it| is_plain && is_kind && self.can_show(it))
        };
        let each: Vec<NumberTest> = clauses.iter().map(as_faces).collect::<Option<_>>()?;
        self.takes_first(Doubt::Numbers, start).then_some(())?;
        if dice > 2 {
            return Some(Event::each_shown(each));
        }
        let both = (0..)
            .zip(each)
            .map(|(place, faces)| die(place).passes(faces));
        Some(either_way_round(Event::joined(Function::And, both)))
    }
}
