//! What is typed where some dice are at hand already, as in the explorer and in a lesson.

use super::ask::{self, Ask, at_dice};
use super::cursor::Cursor;
use super::question::QuestionSide;
use super::{Admit, Entry, check_length, compared, entry_of, parse};
use crate::dice::{AskedValue, Dice, Events, Faces, Link, Question, RollValue, Target};
use crate::error::Result;

/// Words that name no dice are about those `at_hand`, and a number alone is that many of them.
pub(crate) fn parse_beside(typed: &str, at_hand: &Dice, admit: Admit) -> Result<Entry> {
    let faces = match at_hand.pools().first() {
        Some((_, pool)) => pool.faces.clone(),
        None => Faces::Numbered(6),
    };
    let refusal = match parse(typed, &faces, admit) {
        Ok(entry) => return Ok(entry),
        Err(refusal) => refusal,
    };
    check_length(typed)?;

    let mut cursor = Cursor::new(typed);
    if !is_in_words(&mut cursor) {
        return Err(refusal);
    }
    let names_dice = names_dice(&mut cursor);

    // `sum > d12` sets the dice at hand against others.
    if names_dice && cursor.eat_any(&["sum"]) && cursor.at_comparison() {
        let (dice, span) = (at_hand.without_value(), 0..cursor.position);
        return compared(QuestionSide { dice, span }, &mut cursor, false, admit);
    }
    if names_dice {
        return Err(refusal);
    }

    let ask = ask::ask(&mut cursor, at_hand, false)?;
    let entry = match range_of_chart(&ask, at_hand) {
        Some(question) => admit(&question.dice).map(|()| Entry::Question(question)),
        None => entry_of(with_condition_of(at_hand, ask), at_hand, admit),
    };
    entry.map_err(|error| cursor.point_from(0, error))
}

/// The condition of a value that is at hand stands, unless the words have a `given` or a `vs`.
fn with_condition_of(at_hand: &Dice, ask: Ask) -> Ask {
    let Some(condition) = at_hand.condition().cloned() else {
        return ask;
    };
    match ask {
        Ask::Value(mut asked) => {
            asked.condition.get_or_insert(condition);
            Ask::Value(asked)
        }
        Ask::Events(events) if matches!(events.link, Link::Given | Link::Versus) => {
            Ask::Events(events)
        }
        Ask::Events(events) => Ask::Events(Events::linked(events.asked(), Link::Given, condition)),
    }
}

/// Otherwise it is an attempt at dice, such as `3d`, or a number of them.
fn is_in_words(cursor: &mut Cursor) -> bool {
    let text = cursor.rest_as_text();
    let mut words = text.split(|it: char| !it.is_ascii_alphabetic());
    let has_sign = text.contains(['=', '<', '>', '≤', '≥', '≠']);
    words.any(|word| word.len() > 1 || word == "s") || has_sign || ask::has_a_link(cursor)
}

/// It leaves the cursor at the start.
fn names_dice(cursor: &mut Cursor) -> bool {
    let mut names_dice = false;
    let mut is_within_word = false;
    while let Some(character) = cursor.peek() {
        // The dice that these words name are among those at hand.
        if cursor.at_any(&["picked"]) {
            break;
        }
        names_dice |= character == ':' || !is_within_word && at_dice(cursor);
        is_within_word = character.is_ascii_alphanumeric();
        cursor.position += 1;
    }
    cursor.position = 0;
    names_dice
}

/// A plain `sum >= 10` picks bars of the chart, as `2d6 >= 10` does. So does `max = 6` in a chart
/// of that value.
fn range_of_chart(ask: &Ask, at_hand: &Dice) -> Option<Question> {
    let Ask::Events(events) = ask else {
        return None;
    };
    let (value, range) = events.as_range()?;

    let is_charted = at_hand.asked_value().is_some_and(|it| it.value == *value);
    if !is_charted && *value != RollValue::SUM {
        return None;
    }

    let asked = AskedValue {
        value: value.clone(),
        condition: at_hand.condition().cloned(),
    };
    let dice = at_hand.asking(asked).ok()?;
    Some(Question {
        target: Target::Sums(range),
        spelling: format!("{}: {events}", at_hand.without_value()),
        dice,
    })
}
