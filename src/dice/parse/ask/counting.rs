//! Events that count dice: `at least two 6s`, `3 of a kind`.

use super::AskReader;
use super::vocabulary::{DICE, DOUBLES, IS};
use crate::dice::Comparison;
use crate::dice::ask::Event;
use crate::error::Result;

impl AskReader<'_, '_> {
    /// It leaves the cursor where it was if something else stands there, such as `at least 10`.
    pub(super) fn counting(&mut self) -> Result<Option<Event>> {
        let start = self.cursor.next_position();
        let event = self.counting_from(start)?;
        if event.is_none() {
            self.cursor.position = start;
        }
        Ok(event)
    }

    fn counting_from(&mut self, start: usize) -> Result<Option<Event>> {
        let in_front = self.comparison_in_words();
        if !self.at_number() || self.cursor.at("-") {
            return Ok(None);
        }
        let is_spelled_out = self.cursor.letter_ahead(0);
        let dice = self.number()?;
        let comparison = in_front.or_else(|| self.open_end());

        if self.cursor.eat_any(&["of a kind"]) {
            return self.of_a_kind(comparison, dice, start).map(Some);
        }

        if let Some(comparison) = comparison
            && self.cursor.eat_any(DOUBLES)
        {
            return self.doubles_in_rolls(comparison, dice).map(Some);
        }

        // `7 - first` is arithmetic, where `exactly 7 -1s` counts a negative face.
        let at_faces = self.at_faces() && (comparison.is_some() || !self.cursor.at("-"));
        let Some(comparison) = comparison else {
            let is_tested = self.cursor.at_any(IS) || self.cursor.at_comparison();
            if at_faces && !is_tested {
                return Err(self.how_many_is_unsaid(start));
            }
            return Ok(None);
        };

        // `at least 10` tests the sum, but `at least one` has only left out its faces.
        let counts_dice = at_faces || is_spelled_out && dice == 1;
        if !counts_dice {
            return Ok(None);
        }

        // `more than 3 less than 9` is likelier to be meant as a range than as what cannot happen.
        let at_bound = self
            .cursor
            .at_any(&["at", "less", "more", "fewer", "greater"]);
        if at_bound && dice as u64 > self.dice.count() {
            return Err(self.cursor.refuse_from(
                start,
                format!("this counts dice, but fewer than {dice} are rolled"),
                "for a range of sums, write for example 3 < sum < 9",
            ));
        }
        let faces = self.faces()?;
        Ok(Some(Event::shown(comparison, dice, faces)))
    }

    fn of_a_kind(&self, comparison: Option<Comparison>, dice: i64, start: usize) -> Result<Event> {
        if comparison.is_some_and(|it| it != Comparison::AtLeast) {
            return Err(self.cursor.refuse_from(
                start,
                format!("{dice} of a kind means that at least {dice} dice are alike"),
                format!(
                    "for no more than that, write {dice} of a kind and not {} of a kind",
                    dice + 1
                ),
            ));
        }
        Ok(Event::of_a_kind(dice))
    }

    fn at_faces(&mut self) -> bool {
        self.cursor.at_any(DICE) || self.cursor.at_any(&["of"]) || self.at_test()
    }
}
