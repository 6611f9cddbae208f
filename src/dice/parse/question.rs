//! Makes a question of the sides and comparisons that were read.

use std::ops::Range;

use crate::dice::{Comparison, Dice, Question, SumRange, Target};
use crate::error::{Error, Result};

const RANGE_EXAMPLE: &str = "for example 6 <= 2d6 <= 8";

/// What stands on one side of a comparison.
pub(super) struct QuestionSide {
    pub dice: Dice,
    pub span: Range<usize>,
}

/// A comparison, and the side to its right.
pub(super) struct ComparedSide {
    pub comparison: Comparison,
    pub side: QuestionSide,
}

impl QuestionSide {
    /// Its value, if it has no dice.
    fn number(&self) -> Option<i64> {
        if self.dice.pools().is_empty() {
            Some(self.dice.constant())
        } else {
            None
        }
    }
}

pub(super) fn from_sides(first: &QuestionSide, others: &[ComparedSide]) -> Result<Question> {
    let (subject, target) = match others {
        [second] => subject_and_target(first, second.comparison, &second.side)?,
        [middle, last] => (&middle.side, Target::Sums(range(first, middle, last)?)),
        _ => {
            return Err(Error::refused(
                "a question has at most two comparisons",
                RANGE_EXAMPLE,
            ));
        }
    };

    let mut spelling = first.dice.to_string();
    for ComparedSide { comparison, side } in others {
        spelling += &format!(" {comparison} {}", side.dice);
    }

    Ok(Question {
        dice: subject.dice.clone(),
        target,
        spelling,
    })
}

/// The side that a single comparison asks about, and what it asks.
fn subject_and_target<'a>(
    left: &'a QuestionSide,
    comparison: Comparison,
    right: &'a QuestionSide,
) -> Result<(&'a QuestionSide, Target)> {
    match (left.number(), right.number()) {
        (None, Some(bound)) => Ok((left, Target::Sums(comparison.with(bound)))),
        (Some(bound), None) => Ok((right, Target::Sums(comparison.flipped().with(bound)))),
        (None, None) => Ok((left, Target::Rival(comparison, right.dice.clone()))),
        (Some(_), Some(_)) => Err(Error::refused(
            "this question has no dice",
            "in a question a number is a constant: write 3d6 >= 15",
        )),
    }
}

/// The sums that `6 <= 2d6 <= 8` or `8 >= 2d6 >= 6` asks about.
fn range(first: &QuestionSide, middle: &ComparedSide, last: &ComparedSide) -> Result<SumRange> {
    let numbers = (first.number(), middle.side.number(), last.side.number());
    let (Some(left_bound), None, Some(right_bound)) = numbers else {
        return Err(Error::refused(
            "a range needs the dice between two numbers",
            RANGE_EXAMPLE,
        ));
    };

    if !middle.comparison.points_like(last.comparison) {
        return Err(Error::refused(
            "the two signs of a range must point the same way",
            RANGE_EXAMPLE,
        ));
    }

    let left_allows = middle.comparison.flipped().with(left_bound);
    let right_allows = last.comparison.with(right_bound);
    Ok(left_allows.within(right_allows))
}
