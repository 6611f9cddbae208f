//! Reading whole words and phrases, and passing over the spaces around them.

use super::{COMPARISONS, Cursor};

/// Other languages write `3W6`, `3T6` or `3K6`.
const DIE_LETTERS: &str = "dwtk";

impl Cursor<'_> {
    /// Where the next thing starts.
    pub fn next_position(&mut self) -> usize {
        self.skip_spaces();
        self.position
    }

    pub(super) fn after_spaces(&self, position: usize) -> usize {
        let spaces = self.plain[position..].iter().take_while(|it| **it == ' ');
        position + spaces.count()
    }

    /// The letters that come next. There may be none.
    pub fn word(&self) -> String {
        let rest = &self.plain[self.after_spaces(self.position)..];
        let letters = rest.iter().take_while(|it| it.is_ascii_alphabetic());
        letters.collect()
    }

    /// Where `phrase` ends, if it stands at `position` and no word runs on past it.
    fn end_of(&self, phrase: &str, mut position: usize) -> Option<usize> {
        // Most phrases fail at once, and a question tries hundreds.
        if self.plain.get(position).copied() != phrase.chars().next() {
            return None;
        }
        for word in phrase.split(' ') {
            position = self.after_spaces(position);
            for character in word.chars() {
                self.plain.get(position).filter(|it| **it == character)?;
                position += 1;
            }

            let runs_on = self
                .plain
                .get(position)
                .is_some_and(char::is_ascii_alphabetic);
            if runs_on && self.plain[position - 1].is_ascii_alphabetic() {
                return None;
            }
        }
        Some(self.after_spaces(position))
    }

    fn end_of_any(&self, phrases: &[&str], position: usize) -> Option<usize> {
        let position = self.after_spaces(position);
        phrases
            .iter()
            .filter_map(|it| self.end_of(it, position))
            .max()
    }

    pub fn at_any(&self, phrases: &[&str]) -> bool {
        self.end_of_any(phrases, self.position).is_some()
    }

    pub fn eat_any(&mut self, phrases: &[&str]) -> bool {
        let end = self.end_of_any(phrases, self.position);
        self.position = end.unwrap_or(self.position);
        end.is_some()
    }

    pub fn at_comparison(&self) -> bool {
        self.at_any(&COMPARISONS.map(|(sign, _)| sign))
    }

    /// The meaning of whichever list has the longest phrase that comes next.
    pub fn eat_one_of<T: Clone>(&mut self, meanings: &[(&[&str], T)]) -> Option<T> {
        let with_end = |(words, meaning): &'_ (&[&str], T)| {
            Some((self.end_of_any(words, self.position)?, meaning.clone()))
        };
        let (end, meaning) = meanings
            .iter()
            .filter_map(with_end)
            .max_by_key(|(end, _)| *end)?;
        self.position = end;
        Some(meaning)
    }

    /// Where the first of the words stands in the rest of the text.
    pub fn find(&self, words: &[&str]) -> Option<usize> {
        self.find_all(words).next()
    }

    pub fn find_all(&self, words: &[&str]) -> impl Iterator<Item = usize> {
        (self.position..self.plain.len()).filter(|&position| {
            let is_within_word = self.plain[position.saturating_sub(1)..=position]
                .iter()
                .all(char::is_ascii_alphabetic)
                && position > 0;
            let is_start = self.plain[position] != ' ' && !is_within_word;
            is_start && self.end_of_any(words, position).is_some()
        })
    }

    pub fn has_ahead(&self, words: &[&str]) -> bool {
        self.find(words).is_some()
    }

    /// Whether dice such as `2d6`, `d%` or `d{1,2}` come next.
    pub fn at_dice(&self) -> bool {
        let digits = (0..).take_while(|it| self.digit_ahead(*it)).count();
        let is_faces = |next: char| next.is_ascii_digit() || "%{f".contains(next);
        self.ahead(digits) == Some('d') && self.ahead(digits + 1).is_some_and(is_faces)
    }

    /// Whether the letter of a die comes next, perhaps after a number. A letter that begins a word,
    /// like the t of "two", is no die. But `dF` is one.
    pub fn at_die_letter(&self) -> bool {
        let number = self
            .rest()
            .iter()
            .take_while(|it| it.is_ascii_digit() || **it == '.');
        let letter = self.after_spaces(self.position + number.count()) - self.position;
        let begins_word = self.letter_ahead(letter + 1) && self.ahead(letter + 1) != Some('f');
        !begins_word
            && self
                .ahead(letter)
                .is_some_and(|it| DIE_LETTERS.contains(it))
    }

    /// The same, unless it is the end of a word.
    pub fn at_lone_die_letter(&self) -> bool {
        let ends_word = self
            .behind()
            .is_some_and(|it| it.is_alphabetic() || it == '\'');
        self.at_die_letter() && !ends_word
    }

    /// The `P(` that a textbook puts around a question.
    pub fn eat_probability_bracket(&mut self) -> bool {
        self.eat_any(&["p ("])
    }
}
