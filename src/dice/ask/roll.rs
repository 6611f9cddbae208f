//! The facts of a roll that lies on the table.

use super::{Fact, Facts, Grain, NumberTest};
use crate::dice::Dice;

pub(crate) struct Roll<'a> {
    /// With a `pick`, those that were picked.
    pub dice: &'a Dice,
    /// In the order typed, after any rerolls.
    pub faces: &'a [i64],
    /// Only that of fixed dice can be told from their faces.
    pub sum: Option<i64>,
}

impl<'a> Roll<'a> {
    pub fn of(dice: &'a Dice, faces: &'a [i64]) -> Self {
        let sum = None;
        Self { dice, faces, sum }
    }

    fn product(&self, grain: &Grain) -> i64 {
        let times = |product: i64, face: &i64| grain.folded(product as i128 * *face as i128);
        self.faces.iter().fold(1, times)
    }

    fn most_alike(&self) -> usize {
        let mut sorted = self.faces.to_vec();
        sorted.sort_unstable();
        let kinds = sorted.chunk_by(|one, next| one == next);
        kinds.map(<[i64]>::len).max().unwrap_or(0)
    }
}

impl Facts for Roll<'_> {
    fn get(&self, fact: &Fact) -> i64 {
        let faces = self.faces.iter().copied();
        match fact {
            Fact::Sum | Fact::Series(_) => {
                let of_faces = || self.dice.sum_of(&mut self.faces.to_vec());
                self.sum.unwrap_or_else(of_faces)
            }
            Fact::Picked(choice) => (**choice == *self.dice).into(),
            Fact::Die(place) => self.faces[*place as usize - 1],
            Fact::Max => faces.max().unwrap_or(0),
            Fact::Min => faces.min().unwrap_or(0),
            Fact::Product => self.product(&Grain::Exact),
            Fact::NumberOf(test) => faces.filter(|face| test.holds_for(*face)).count() as i64,
            Fact::MostAlike => self.most_alike() as i64,
            Fact::AllSame => self.faces.is_sorted_by(|one, next| one == next).into(),
        }
    }

    /// A product of many dice fits no machine number, but its tests can do without it.
    fn passes(&self, fact: &Fact, test: &NumberTest) -> bool {
        test.holds_for(match fact {
            Fact::Product => self.product(&Grain::of(test)),
            _ => self.get(fact),
        })
    }
}
