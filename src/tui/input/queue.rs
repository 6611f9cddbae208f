//! Input that waits its turn, and the pastes that hide in it.
//!
//! Windows and some terminals deliver a paste as keystrokes, with Enter between its lines. Taken
//! one by one, the first line would be entered and the rest obeyed as commands.

use std::collections::VecDeque;
use std::time::Duration;

use super::{Input, Key};

/// A key at a prompt waits this long for company, which is within a frame.
const FIRST_PAUSE: Duration = Duration::from_millis(8);
/// Once keys come faster than anyone types, a paste is over only after this much quiet.
const LAST_PAUSE: Duration = Duration::from_millis(25);
/// So many keys are enough to tell a paste from a held key.
const KEYS_COMPARED: usize = 64;

/// Where text would go now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typing {
    /// No prompt is open, and each key is a command.
    Nowhere,
    /// The one prompt that opens by just typing.
    Dice,
    OtherPrompt,
}

#[derive(Default)]
pub struct InputQueue {
    inputs: VecDeque<Input>,
    /// The keys at the front began with no prompt open and are no paste, like `100⏎x` from a
    /// script.
    is_typing_ahead: bool,
}

/// The character that an input stands for in pasted text.
fn as_text(input: &Input) -> Option<char> {
    match input {
        Input::Key(Key::Char(character)) => Some(*character),
        Input::Key(Key::Tab) => Some('\t'),
        Input::Key(Key::Enter) => Some('\r'),
        Input::Key(Key::Ctrl('j')) => Some('\n'),
        _ => None,
    }
}

fn is_line_break(character: char) -> bool {
    character == '\r' || character == '\n'
}

fn filled_lines(text: &str) -> Vec<&str> {
    text.split(is_line_break)
        .filter(|line| !line.trim().is_empty())
        .collect()
}

/// Whether keys that came with no prompt open are a spreadsheet's cells, and not commands.
fn looks_like_cells(text: &str) -> bool {
    let opens_tally_first = text
        .strip_prefix('t')
        .is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
    if opens_tally_first {
        return false;
    }

    let lines = filled_lines(text);
    let has_columns = lines.iter().all(|line| line.trim().contains('\t'));
    let fewest_lines = if has_columns { 2 } else { 3 };
    let has_digit = |line: &&str| line.contains(|c: char| c.is_ascii_digit());
    lines.len() >= fewest_lines && lines[1..].iter().all(has_digit)
}

impl InputQueue {
    pub fn extend(&mut self, inputs: Vec<Input>) {
        self.inputs.extend(inputs);
    }

    pub fn peek(&self) -> Option<&Input> {
        self.inputs.front()
    }

    pub fn len(&self) -> usize {
        self.inputs.len()
    }

    /// How long to wait for more, if the last keys could be the start of a paste.
    pub fn pause(&self, typing: Typing) -> Option<Duration> {
        let mut last_keys = self.inputs.iter().rev().map_while(as_text);
        let last = last_keys.next()?;
        if last_keys.take(KEYS_COMPARED).any(|earlier| earlier != last) {
            return Some(LAST_PAUSE);
        }

        let is_held = self.inputs.len() > 2;
        (typing != Typing::Nowhere && !is_held).then_some(FIRST_PAUSE)
    }

    /// The next input. Keys that arrived together at a prompt come as one.
    pub fn pop(&mut self, typing: Typing) -> Option<Input> {
        let input = match typing {
            Typing::Nowhere | Typing::Dice if self.is_typing_ahead => self.inputs.pop_front(),
            Typing::Nowhere => self.pop_without_prompt(),
            Typing::Dice | Typing::OtherPrompt => self.pop_at_prompt(),
        };
        if self.peek().and_then(as_text).is_none() {
            self.is_typing_ahead = false;
        }
        input
    }

    fn pop_without_prompt(&mut self) -> Option<Input> {
        let text = self.leading_text();
        if looks_like_cells(&text) {
            return Some(Input::Paste(self.take(text)));
        }
        self.is_typing_ahead = true;
        self.inputs.pop_front()
    }

    /// An Enter after a single line is left to do its work.
    fn pop_at_prompt(&mut self) -> Option<Input> {
        let text = self.leading_text();
        if filled_lines(&text).len() > 1 {
            return Some(Input::Paste(self.take(text)));
        }

        let line: String = text.chars().take_while(|c| !is_line_break(*c)).collect();
        if line.chars().count() > 1 {
            return Some(Input::Typed(self.take(line)));
        }
        self.inputs.pop_front()
    }

    fn leading_text(&self) -> String {
        self.inputs.iter().map_while(as_text).collect()
    }

    /// Removes the keys that spell `text`.
    fn take(&mut self, text: String) -> String {
        self.inputs.drain(..text.chars().count());
        text
    }
}
