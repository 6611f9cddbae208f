//! The keys that a finished screen names, so that a finger can press them where it reads of them.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;

use super::input::Key;
use super::theme::ACCENT;

struct Word {
    text: String,
    area: Rect,
    is_accented: bool,
}

/// Each with the place of its name and of the word after it.
pub fn named_keys(buffer: &Buffer, area: Rect) -> Vec<(Rect, Key)> {
    let mut found = Vec::new();
    for row in area.intersection(buffer.area).rows() {
        let words = words_in(buffer, row);
        for (index, word) in words.iter().enumerate() {
            let before = words[..index]
                .last()
                .filter(|it| it.text.eq_ignore_ascii_case("press"));
            let after = words
                .get(index + 1)
                .filter(|it| it.area.x == word.area.right() + 1);
            if let Some(key) = key_of(word, before.is_some(), after) {
                let places = before.into_iter().chain(after).map(|it| it.area);
                found.push((places.fold(word.area, Rect::union), key));
            }
        }
    }
    found
}

/// A letter is a key in "press g" and in "x reveals", and where it has the colour of keys.
fn key_of(word: &Word, follows_press: bool, after: Option<&Word>) -> Option<Key> {
    let long_names = [
        Key::Enter,
        Key::Esc,
        Key::Tab,
        Key::PageDown,
        Key::Char(' '),
    ];
    if let Some(key) = long_names.into_iter().find(|key| key.name() == word.text) {
        return Some(key);
    }
    let letter = word
        .text
        .parse()
        .ok()
        .filter(|it: &char| it.is_ascii_lowercase() || *it == 'R')?;
    let has_verb =
        letter != 'a' && after.is_some_and(|it| it.text.len() > 3 && it.text.ends_with('s'));
    (follows_press || has_verb || word.is_accented).then_some(Key::Char(letter))
}

fn words_in(buffer: &Buffer, row: Rect) -> Vec<Word> {
    let cells = Vec::from_iter(row.columns().map(|it| (it, &buffer[it.as_position()])));
    let words = cells.split(|(_, cell)| cell.symbol() == " ");
    let word = |cells: &[(Rect, &Cell)]| {
        let ((first, cell), (last, _)) = (cells.first()?, cells.last()?);
        let text = String::from_iter(cells.iter().map(|(_, cell)| cell.symbol()));
        Some(Word {
            text: text.trim_matches(['.', ',', ';', ':', '(', ')']).to_owned(),
            area: first.union(*last),
            is_accented: Some(cell.fg) == ACCENT.fg && cell.modifier == ACCENT.add_modifier,
        })
    };
    words.filter_map(word).collect()
}
