//! What an expression comes to on one roll that lies on the table.

use super::facts::{Draw, Order};
use super::{Dice, Events, Expression, Fact, Needs, Region, Resolution};

#[derive(Clone, Copy)]
pub(crate) struct Roll<'a> {
    /// With a `pick`, those that were picked.
    pub dice: &'a Dice,
    /// A face for each die, in the order typed and after any rerolls.
    pub faces: &'a [i64],
    /// The throws that explosions added.
    pub explosions: &'a [i64],
    /// Only that of fixed dice can be told from their faces.
    pub sum: Option<i64>,
}

impl<'a> Roll<'a> {
    pub fn of(dice: &'a Dice, faces: &'a [i64]) -> Self {
        Self {
            dice,
            faces,
            explosions: &[],
            sum: None,
        }
    }

    fn read(&self, fact: &Fact, wanted: Resolution) -> i64 {
        let mut faces = [self.faces, self.explosions].concat();
        faces.truncate(fact.places().end.try_into().unwrap_or(usize::MAX));
        let faces = &mut faces[fact.places().start as usize..];
        if !matches!(fact.order(), Order::Any | Order::AsThrown) {
            faces.sort_unstable();
        }

        let (mut state, thrown) = (fact.start(), self.dice.thrown());
        let alike = faces.chunk_by(|one, next| thrown.alike(*one) == thrown.alike(*next));
        for (seen, face) in alike.flat_map(|alike| (0..).zip(alike)) {
            if let Some(look) = fact.look(*face, wanted) {
                let draw = Draw {
                    look,
                    seen,
                    dice: self.faces.len() as i64,
                    goes_on: false,
                };
                fact.step(&mut state, draw, wanted);
            }
        }
        fact.result(&state)
    }
}

/// A lowered expression that is ready for one roll after another.
#[derive(Clone, Debug)]
pub(crate) struct Evaluator {
    pub expression: Expression,
    needs: Needs,
}

impl Evaluator {
    pub fn new(expression: Expression, dice: &Dice) -> Self {
        let needs = Needs::of(&expression, &|it| it.span_with(dice.thrown()), &|_| false);
        Self { expression, needs }
    }

    pub fn of(&self, roll: Roll) -> i64 {
        self.expression.of(&mut |leaf| match leaf {
            Expression::Fact(fact) => {
                roll.read(fact, self.needs.of_leaf(leaf).unwrap_or(Resolution::EXACT))
            }
            Expression::Picked(choice) => (choice.formula() == roll.dice.formula()).into(),
            _ => roll
                .sum
                .unwrap_or_else(|| roll.dice.sum_of(&mut roll.faces.to_vec())),
        })
    }
}

/// Of fixed dice that have settled on `faces`.
impl Dice {
    /// The sum, or the units of the value that takes its place. `None` if a condition sets the roll
    /// aside.
    pub(crate) fn value_of(&self, faces: &[i64]) -> Option<i64> {
        self.value_on(Roll::of(self, faces))
    }

    /// The same for any roll. For a series, its number stands as the roll's sum.
    pub(crate) fn value_on(&self, roll: Roll) -> Option<i64> {
        let Some(value) = &self.value else {
            return Some(self.sum_of(&mut roll.faces.to_vec()));
        };
        let counts = value.condition.as_ref().is_none_or(|it| it.of(roll) == 1);
        counts.then(|| value.units.of(roll))
    }

    /// The events must fit the dice.
    pub(crate) fn region_of(&self, events: &Events, faces: &[i64]) -> Region {
        let on_roll = |index| Evaluator::new(index, self).of(Roll::of(self, faces));
        Region::ALL[events.region_with(self).map_or(0, on_roll) as usize]
    }
}
