//! Keys as Windows reports them: with their releases, and with the letters of the layout in use.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

const LATIN: &str = "qwertyuiopasdfghjklzxcvbnm";
/// What the same keys have on the Russian and on the Greek layout.
const OTHER_LAYOUTS: [&str; 2] = ["йцукенгшщзфывапролдячсмить", ";ςερτυθιοπασδφγηξκλζχψωβνμ"];

/// Ctrl-C arrives as a capital under Caps Lock, and as the layout's own letter.
pub(super) fn latin_letter(letter: char) -> char {
    let small = letter.to_lowercase().next().unwrap_or(letter);
    let mut keys = OTHER_LAYOUTS
        .iter()
        .flat_map(|it| it.chars().zip(LATIN.chars()));
    keys.find(|it| it.0 == small && !small.is_ascii())
        .map_or(small, |it| it.1)
}

/// An Alt code, and a pasted symbol that the layout lacks, arrive only as a key's release.
#[derive(Default)]
pub(super) struct KeysDown {
    letters: Vec<char>,
    follows_a_press: bool,
}

impl KeysDown {
    /// A release that belongs to no press becomes one. Not so for ASCII, since a terminal keeps the press of
    /// Ctrl-V to itself.
    pub fn with_lone_release_typed(&mut self, event: Event) -> Event {
        let Event::Key(KeyEvent {
            code: KeyCode::Char(typed),
            kind,
            modifiers,
            ..
        }) = event
        else {
            return event;
        };
        let is_press = kind != KeyEventKind::Release;
        let follows_a_press = std::mem::replace(&mut self.follows_a_press, is_press);
        let was_down = self.letters.contains(&typed);
        self.letters.retain(|it| *it != typed);
        if is_press {
            self.letters.push(typed);
        } else if follows_a_press && !was_down {
            // Shift was let go first, so the key comes up as its other character.
            self.letters.pop();
        } else if !was_down && !typed.is_ascii() && !modifiers.contains(KeyModifiers::CONTROL) {
            return Event::Key(KeyCode::Char(typed).into());
        }
        event
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `↓` before a character is its press, and `↑` its release.
    fn typed(events: &str) -> String {
        let (mut keys_down, characters) = (KeysDown::default(), Vec::from_iter(events.chars()));
        let each = characters.chunks(2).map(|pair| {
            let kind = if pair[0] == '↓' {
                KeyEventKind::Press
            } else {
                KeyEventKind::Release
            };
            keys_down.with_lone_release_typed(Event::Key(KeyEvent::new_with_kind(
                KeyCode::Char(pair[1]),
                KeyModifiers::NONE,
                kind,
            )))
        });
        each.filter_map(|it| it.as_key_press_event()?.code.as_char())
            .collect()
    }

    #[test]
    fn a_symbol_that_is_only_released_is_typed_once() {
        assert_eq!(typed("↓m↑m↑≥↓7↑7"), "m≥7");
        assert_eq!(typed("↓m↓m↓m↑m↑≤↑≤"), "mmm≤≤");
    }

    #[test]
    fn no_release_of_a_real_key_is_typed() {
        assert_eq!(typed("↓é↑é"), "é");
        assert_eq!(typed("↓д↓а↑д↑а"), "да");
        assert_eq!(typed("↓2↑é↑≥"), "2≥");
        assert_eq!(typed("↑v"), "");
    }
}
