//! Names in the words of a question. They are found first, so that no rule takes one for its own word.

use super::test::Tested;
use super::vocabulary::*;
use super::{Doubt, Parser};
use crate::dice::names::LONGEST_NAME;
use crate::dice::{Device, Dice, Event, Expression, Function, Name, NumberTest};

const QUOTES: &str = "'\"‘’“”";

/// The scripts of China, Japan and Korea begin here. They put no spaces between words.
const FIRST_EAST_ASIAN: char = '\u{2e80}';

pub(super) fn is_quote(character: char) -> bool {
    QUOTES.contains(character)
}

/// Whether a word can begin or end before the character at `index`.
fn is_edge(text: &[char], index: usize) -> bool {
    let is_letter =
        |it: Option<&char>| it.is_some_and(|it| it.is_alphanumeric() && *it < FIRST_EAST_ASIAN);
    !is_letter(text.get(index)) || !is_letter(text.get(index.wrapping_sub(1)))
}

fn in_lower_case(text: &[char]) -> String {
    String::from_iter(text).to_lowercase()
}

/// The longest name at `start`, and where it ends. It may stand in quotes.
fn name_at(text: &[char], start: usize, dice: &Dice) -> Option<(Name, usize)> {
    let quotes = usize::from(is_quote(text[start]));
    let longest = LONGEST_NAME + "''es".len();
    text[start + quotes..]
        .first()
        .filter(|it| !it.is_ascii() || it.is_alphanumeric())?;
    let is_past = |end: &usize| {
        ",:{}".contains(text[*end]) || dice.device() == Device::Cards && text[*end] == ')'
    };
    let last = (start..text.len().min(start + longest))
        .take_while(|it| !is_past(it))
        .count();
    let ends = (start + 1 + 2 * quotes..=start + last).rev();
    let mut ends = ends.filter(|end| {
        text[end - 1] != ' ' && is_edge(text, *end) && (quotes == 0 || is_quote(text[end - 1]))
    });
    ends.find_map(|end| {
        Some((
            dice.names()
                .spelled(&in_lower_case(&text[start + quotes..end - quotes]))?,
            end,
        ))
    })
}

impl Parser<'_> {
    /// From the cursor to the `end`, or else to that of the text.
    pub(super) fn mark_names(&mut self, dice: &Dice, end: Option<usize>) {
        if dice.names().is_empty() {
            return;
        }
        let mut text = self.cursor.unmarked_text();
        text.truncate(end.unwrap_or(text.len()));
        let mut start = self.cursor.position;
        while start < text.len() {
            let word_end = (start + 1..)
                .find(|it| is_edge(&text, *it))
                .unwrap_or(text.len());
            let found = match name_at(&text, start, dice).filter(|_| text[start] != ' ') {
                Some((name, end)) => Some((vec![name], end)),
                None => (dice
                    .names()
                    .with_initials(&String::from_iter(&text[start..word_end])))
                .zip(Some(word_end)),
            };
            let is_meant = |(_, end): &(_, usize)| {
                let is_a_word = is_known_word(&in_lower_case(&text[start..*end]));
                !is_a_word || self.doubts.choose(Doubt::Name(start), 2, start..*end) == 0
            };
            let Some((names, end)) = found.filter(is_meant) else {
                start = word_end;
                continue;
            };
            let length = (end - start) / names.len();
            for name in names {
                self.cursor.mark(start..start + length, name);
                start += length;
            }
        }
    }

    /// With any noun, as in "red ball".
    fn named_face(&mut self) -> Option<NumberTest> {
        let name = self.cursor.eat_name()?;
        self.attempt(|it| (it.eat(THINGS) && !it.at_number()).then_some(()));
        Some(NumberTest::Named(name))
    }

    /// A name or a whole number.
    pub(super) fn one_face(&mut self) -> Option<NumberTest> {
        self.named_face()
            .or_else(|| self.any_whole_number().map(NumberTest::equal_to))
    }

    pub(super) fn at_name(&mut self) -> bool {
        self.sees(|it| {
            it.eat(THE);
            it.cursor.eat_name().is_some()
        })
    }

    /// The names in `HTH`.
    pub(super) fn initials(&mut self) -> Option<Vec<NumberTest>> {
        let mut faces = vec![NumberTest::Named(self.cursor.eat_name()?)];
        while self.cursor.behind() != Some(' ')
            && let Some(name) = self.cursor.eat_name()
        {
            faces.push(NumberTest::Named(name));
        }
        (faces.len() > 1).then_some(faces)
    }

    /// `red`, or `red or blue`. Where nothing is tested by name, those are two events.
    pub(super) fn names(&mut self, subject: &Expression, tested: Tested) -> Option<Event> {
        self.at_name().then(|| self.eat(THE))?;
        let mut faces = vec![self.named_face()?];
        let is_bare = tested == Tested::Value && *subject == Expression::Sum;
        let another = |it: &mut Self| {
            it.link()
                .filter(|link| *link != Some(Function::And) && !is_bare)?;
            it.eat(A);
            let face = it.named_face()?;
            (tested == Tested::FacesToCount || it.at_end_of_clause() && !it.at(ON)).then_some(face)
        };
        faces.extend(std::iter::from_fn(|| self.attempt(another)));
        let each = faces.into_iter().map(|it| subject.clone().passes(it));
        Some(Event::joined(Function::Or, each))
    }

    /// Whether the test has a name that more than one draw can show.
    pub(super) fn is_name_of_several(&self, test: &NumberTest) -> bool {
        let dice = self.dice.as_ref();
        let is_named = test.has_names() || dice.is_some_and(|it| it.device() == Device::Cards);
        let places = dice
            .filter(|_| is_named)
            .and_then(|it| it.places_showing(test).ok());
        places.is_some_and(|[first, last]| first < last)
    }
}
