//! The labels in the cells of a grid.

use crate::dice::facts::OneDie;
use crate::dice::{Dice, Event, Events, Expression, Function};
use crate::text::joined;

/// Larger faces could make a product that no cell can hold.
const LARGEST_LABELLED_FACE: i64 = 10_000;

/// What the cells of a grid say: the value that the question tests, or else the faces.
pub(crate) struct CellLabels<'a> {
    dice: &'a Dice,
    pub value: Option<&'a Expression>,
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
        let valued = self
            .value
            .and_then(|it| self.dice.asking(it.clone().into()).ok());
        let label = valued.and_then(|it| Some(it.value_name().label(it.value_of(faces)?)));
        label.map_or_else(|| joined(faces, ","), |it| it.to_string())
    }
}

/// A named die can be read off the side of the grid, and so can a number of sixes.
fn tested_value(event: &Event) -> Option<&Expression> {
    match (event, event.arguments()) {
        _ if event.as_counted().is_some() => None,
        (Event::Apply(Function::Test(_), _), [value])
        | (Event::Apply(Function::Compare(_), _), [value, Expression::Number(_)]) => {
            value.as_fact::<OneDie>().is_none().then_some(value)
        }
        (_, events) => events
            .iter()
            .filter(|it| it.is_event())
            .find_map(tested_value),
    }
}
