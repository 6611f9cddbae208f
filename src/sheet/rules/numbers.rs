//! What can be said of some numbers, whatever they stand for.

use super::block::Block;
use super::task::Task;

/// Two lines could be a prediction and a result. This many suggest groups.
pub(super) const MANY_GROUPS: usize = 3;

pub(super) fn total_of(numbers: impl Iterator<Item = i64>) -> i128 {
    numbers.map(i128::from).sum()
}

/// Whether many lines all count the same number of rolls.
pub(super) fn have_equal_sizes(counts: &Block) -> bool {
    let sizes = counts.lines.iter().map(|line| counts.size(line));
    counts.line_count() >= MANY_GROUPS && sizes.is_sorted_by(i128::eq)
}

/// If the numbers go up by one, perhaps starting over for each pupil, how long a run they are worth.
pub(super) fn index_length(mut numbers: impl Iterator<Item = i64>) -> usize {
    let first = numbers.next().unwrap_or(0);

    let (mut previous, mut length) = (first, 1);
    for number in numbers {
        let starts_over = number == first && previous > first && matches!(first, 0 | 1);
        if previous.checked_add(1) == Some(number) {
            length += 1;
        } else if !starts_over {
            return 0;
        }
        previous = number;
    }
    length
}

/// Whether `stated` is what the faces make, as a sum or as the value that was asked for.
pub(super) fn is_made_by(faces: impl Iterator<Item = i64>, stated: i64, task: &Task) -> bool {
    let mut faces: Vec<i64> = faces.take(task.dice.count() as usize + 1).collect();
    task.first_wrong_face(&faces).is_none()
        && (task.dice.value_of(&faces) == Some(stated) || task.dice.sum_of(&mut faces) == stated)
}
