//! The longest run in one row of flips, and the dice that say how long such runs really are.

use std::ops::Range;

use crate::dice::facts::LongestRun;
use crate::dice::{Dice, Expression, Function, NumberTest};

/// Longer runs are counted as this long. Real ones hardly ever are.
pub(crate) const LONGEST_COUNTED: i64 = 15;

pub(crate) struct Runs {
    /// Without them, a run of any face counts.
    faces: Option<NumberTest>,
}

impl Runs {
    /// Those that any of the `words` are about, or else those of any face.
    pub fn asked_in<'a>(words: impl IntoIterator<Item = &'a Expression>) -> Option<Self> {
        let mut leaves = words.into_iter().flat_map(Expression::leaves);
        let faces = leaves
            .find_map(|it| it.as_fact::<LongestRun>())?
            .faces
            .clone();
        Some(Self { faces })
    }

    pub const OF_ANY_FACE: Self = Self { faces: None };

    /// "longest run of heads".
    pub fn name(&self) -> String {
        self.value().to_string()
    }

    fn value(&self) -> Expression {
        Expression::fact(LongestRun::of(self.faces.clone()))
    }

    /// So many of these dice, with their longest run.
    pub fn among(&self, dice: &Dice, count: usize) -> Option<Dice> {
        let counted = Expression::apply(
            Function::Min,
            [self.value(), Expression::whole(LONGEST_COUNTED)],
        );
        dice.without_value()
            .with_number(count as u64)?
            .asking(counted.into())
            .ok()
    }

    /// The places of the first of the longest runs.
    pub fn longest_in(&self, faces: &[i64], dice: &Dice) -> Range<usize> {
        let test = self
            .faces
            .as_ref()
            .and_then(|it| dice.names().in_codes(it, false).ok());
        let kind = |face: &i64| {
            test.as_ref()
                .map_or(dice.thrown().alike(*face), |it| it.holds_for(*face).into())
        };
        let (mut longest, mut start) = (0..0, 0);
        for run in faces.chunk_by(|one, next| kind(one) == kind(next)) {
            if run.len() > longest.len() && (test.is_none() || kind(&run[0]) == 1) {
                longest = start..start + run.len();
            }
            start += run.len();
        }
        longest
    }
}
