//! Whether a line headed "Max" or "Min" is worked out from others, or is a pupil's.

/// A cell of that line, and the numbers that it may be the largest or the smallest of.
pub(super) struct ClaimedExtreme {
    pub value: Option<i64>,
    pub among: Vec<i64>,
}

/// Whether every value is the largest of its numbers, or every value the smallest.
pub(super) fn are_extremes(claims: impl Iterator<Item = ClaimedExtreme>) -> bool {
    let mut all_largest = true;
    let mut all_smallest = true;

    for claim in claims {
        all_largest &= claim.value == claim.among.iter().copied().max();
        all_smallest &= claim.value == claim.among.iter().copied().min();
        if !all_largest && !all_smallest {
            return false;
        }
    }
    true
}
