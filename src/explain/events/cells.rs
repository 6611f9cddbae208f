//! The labels in the cells of a grid.

use crate::dice::{Dice, Event, Events, Fact, Roll, RollValue};
use crate::text::joined;

/// Larger faces could make a product that no cell can hold.
const LARGEST_LABELLED_FACE: i64 = 10_000;

/// What the cells of a grid say: the value that the question tests, or else the faces.
pub(crate) struct CellLabels<'a> {
    dice: &'a Dice,
    pub value: Option<&'a RollValue>,
}

impl<'a> CellLabels<'a> {
    pub fn new(dice: &'a Dice, events: &'a Events) -> Self {
        let has_small_faces = dice.pools().iter().all(|(_, pool)| {
            let die = pool.faces.die();
            die.lowest().abs().max(die.highest().abs()) <= LARGEST_LABELLED_FACE
        });
        let value = events.each().find_map(tested_value);
        Self {
            dice,
            value: value.filter(|_| has_small_faces),
        }
    }

    pub fn of(&self, faces: &[i64]) -> String {
        let dice = self.dice;
        match self.value {
            Some(value) => value.of(&Roll::of(dice, faces)).to_string(),
            None => joined(faces, ","),
        }
    }
}

/// A named die can be read off the side of the grid, and so can a number of sixes.
fn tested_value(event: &Event) -> Option<&RollValue> {
    match event {
        _ if event.idiom().is_some() => None,
        Event::Is(RollValue::Fact(Fact::Die(_)), _) => None,
        Event::Is(value, _) => Some(value),
        Event::Not(event) => tested_value(event),
        Event::And(events) | Event::Or(events) => events.iter().find_map(tested_value),
        Event::Compares(..) | Event::Doubles | Event::AllSame => None,
    }
}
