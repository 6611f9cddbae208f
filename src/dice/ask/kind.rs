//! What kind of value is charted: a game, or a yes or no.

use super::RollValue;
use crate::dice::Dice;

impl RollValue {
    /// Also where a stake is taken off them, as in `(win 10 if 6, else 0) - 1`.
    pub(super) fn has_winnings(&self) -> bool {
        match self {
            Self::Win(..) => true,
            Self::Arithmetic(left, _, right) => left.has_winnings() || right.has_winnings(),
            _ => false,
        }
    }
}

impl Dice {
    /// Whether the value is what a game pays.
    pub(crate) fn is_game(&self) -> bool {
        let value = self.asked_value().map(|asked| &asked.value);
        value.is_some_and(RollValue::has_winnings)
    }

    /// Whether the value only says if an event holds.
    pub(crate) fn is_yes_or_no(&self) -> bool {
        matches!(self.charted_value(), RollValue::Whether(_))
    }
}
