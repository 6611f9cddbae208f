//! A question about the sum of some dice.

use std::fmt;

use super::{Comparison, Dice, Event};

/// A question with a yes or no for each roll: `3d6 >= 15`, `6 <= 2d6 <= 8` or `9d4 > 6d6`.
///
/// ```
/// let question: dicesum::Question = "6 <= 2d6 <= 8".parse()?;
/// assert_eq!(question.probability()?.to_string(), "4/9");
/// # Ok::<(), dicesum::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub(crate) dice: Dice,
    pub(crate) target: Target,
    /// The whole question, with its sides in the order typed.
    pub(super) spelling: String,
}

/// What makes the answer yes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// The sum is one of these.
    Sums(Event),
    /// The sum compares so with that of other dice.
    Rival(Comparison, Dice),
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelling)
    }
}
