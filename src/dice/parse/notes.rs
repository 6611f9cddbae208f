//! Notation that means something else in other dice tools, and how to write that other meaning.

use super::parse;
use crate::dice::{Comparison, Dice, Entry, Expression, FaceTest, Faces, Pool, Target};
use crate::text::shortened;

const LONGEST_NOTE: usize = 200;

/// One line about the first such thing in `typed`, if it is good notation and has any.
pub(crate) fn note_on(typed: &str) -> Option<String> {
    let entry = parse(typed, None).ok()?.entries.swap_remove(0);
    let (dice, target) = match &entry {
        Entry::Dice(dice) => (dice, None),
        Entry::Question(question) => (&question.dice, Some(&question.target)),
    };
    let rival = match target {
        Some(Target::Rival(_, rival)) => rival.pools(),
        _ => &[],
    };
    let pools = || dice.pools().iter().chain(rival).map(|(_, pool)| pool);

    let note = pools()
        .find_map(strict_test)
        .or_else(|| pools().find_map(digits))
        .or_else(|| certain_sum(dice, target?))?;
    Some(shortened(&note, LONGEST_NOTE))
}

/// `2d6ro<2`, `d6!>5`.
fn strict_test(pool: &Pool) -> Option<String> {
    let mut wider = pool.clone();
    let of_reroll = wider.reroll.iter_mut().map(|it| &mut it.test);
    let of_explosion = wider.explosion.iter_mut().flat_map(|it| &mut it.test);
    let is_strict =
        |test: &&mut FaceTest| matches!(test.comparison(), Comparison::Less | Comparison::Greater);
    let test = of_reroll.chain(of_explosion).find(is_strict)?;

    let (typed, face) = (*test, test.face);
    test.comparison = Some(match typed.comparison() {
        Comparison::Less => Comparison::AtMost,
        _ => Comparison::AtLeast,
    });
    wider.check().ok()?;
    Some(format!(
        "{typed} leaves out the {face} here; to include it, as Roll20 does, write {wider}"
    ))
}

/// `d66`.
fn digits(pool: &Pool) -> Option<String> {
    let (faces, digits, dice) = match pool.faces {
        Faces::Numbered(66) => (66, "two", "d6*10+d6"),
        Faces::Numbered(666) => (666, "three", "d6*100+d6*10+d6"),
        _ => return None,
    };
    Some(format!(
        "d{faces} has {faces} faces here; for {digits} digits, write {dice}"
    ))
}

/// `10d10>=8`.
fn certain_sum(dice: &Dice, target: &Target) -> Option<String> {
    let (Expression::Pool(pool), Target::Sums(event)) = (dice.formula(), target) else {
        return None;
    };
    let is_a_face = |number| pool.faces.die().has_face(number);
    let (sign, face) = match (event.low, event.high) {
        (low, high) if low == high => ("=", low),
        (low, _) if is_a_face(low) => (">=", low),
        (_, high) => ("<=", high),
    };

    let span = dice.formula().span();
    let (lowest, highest) = (span.low as i64, span.high.min(1e18) as i64);
    let is_open = event.overlaps(lowest, highest) && event.complement().overlaps(lowest, highest);
    let could_count = pool.count > 1 && pool.success.is_none() && is_a_face(face);
    (could_count && !is_open && !event.outside).then(|| {
        format!("this asks about the sum, so its answer is certain; to count successes, write {pool}cs{sign}{face}")
    })
}
