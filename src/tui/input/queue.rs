//! Input that waits its turn, and the pastes that hide in it.
//!
//! Windows and some terminals deliver a paste as keystrokes, with Enter between its lines. Taken
//! one by one, the first line would be entered and the rest obeyed as commands. So keys that could
//! be text and arrive together are looked at as one *run*.

use std::collections::VecDeque;
use std::time::Duration;

use super::{Input, Key};

/// How long a key waits for company. The first two are well within a frame.
const PAUSE_OF_A_COMMAND: Duration = Duration::from_millis(2);
const PAUSE_AT_A_PROMPT: Duration = Duration::from_millis(8);
const PAUSE_IN_A_PASTE: Duration = Duration::from_millis(40);

/// So many keys are enough to tell a paste from a held key.
const KEYS_COMPARED: usize = 64;

/// What would get a key now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recipient {
    /// Each key is a command.
    KeyTable,
    Confirmation,
    /// It opens by just typing, as does the one for a guess.
    DicePrompt,
    /// It holds an earlier tally, which a paste would replace and a key would add to.
    UntouchedTallyPrompt,
    TallyPrompt,
    OtherPrompt,
}

#[derive(Default)]
pub struct InputQueue {
    inputs: VecDeque<Input>,
    /// The keys taken so far from a run that is no paste, like `100⏎x` from a script.
    typed_ahead: usize,
    /// Several lines have gone to the open prompt, and more may follow after a hitch.
    is_pasting: bool,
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

fn has_digit(text: &str) -> bool {
    text.contains(|character: char| character.is_ascii_digit())
}

/// Whether a run that came with no prompt open is a spreadsheet's cells, and not commands.
fn looks_like_cells(run: &str) -> bool {
    let opens_tally_first = run
        .strip_prefix('t')
        .is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
    if opens_tally_first {
        return false;
    }

    let lines: Vec<&str> = run
        .split(is_line_break)
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .collect();
    let is_row = |line: &&str| {
        line.split_once('\t')
            .is_some_and(|(_, rest)| has_digit(rest))
    };
    let is_column = lines.len() >= 3 && lines[1..].iter().all(|line| has_digit(line));
    is_column || lines.iter().any(is_row)
}

impl InputQueue {
    pub fn extend(&mut self, inputs: Vec<Input>) {
        self.inputs.extend(inputs);
    }

    pub fn peek(&self) -> Option<&Input> {
        self.inputs.front()
    }

    /// How long to wait for more, if the last keys could be the start of a paste.
    pub fn pause(&self, recipient: Recipient) -> Option<Duration> {
        let run_backwards = self.inputs.iter().rev().map_while(as_text);
        let last_keys: Vec<char> = run_backwards.take(KEYS_COMPARED).collect();
        let last = *last_keys.first()?;

        let is_faster_than_typing = last_keys.iter().any(|key| *key != last);
        if is_faster_than_typing {
            return Some(PAUSE_IN_A_PASTE);
        }
        let is_held = last_keys.len() > 2;
        if is_held {
            return None;
        }

        Some(match recipient {
            Recipient::KeyTable | Recipient::Confirmation => PAUSE_OF_A_COMMAND,
            // Here a slow paste that was taken for typing would make a false tally.
            Recipient::UntouchedTallyPrompt => PAUSE_IN_A_PASTE,
            Recipient::TallyPrompt if is_line_break(last) => PAUSE_IN_A_PASTE,
            _ => PAUSE_AT_A_PROMPT,
        })
    }

    /// The next input. Keys that are text come as one.
    pub fn pop(&mut self, recipient: Recipient) -> Option<Input> {
        let is_typing_ahead = self.typed_ahead > 0;
        let text = match recipient {
            Recipient::KeyTable | Recipient::DicePrompt if is_typing_ahead => None,
            Recipient::KeyTable => self.cells(),
            Recipient::Confirmation => self.word_with_a_y(),
            _ => self.text_for_prompt(),
        };

        let input = match text {
            Some(text) => self.take(text),
            None => self.take_one(recipient)?,
        };
        if self.peek().and_then(as_text).is_none() {
            self.typed_ahead = 0;
        }
        Some(input)
    }

    fn run(&self) -> String {
        self.inputs.iter().map_while(as_text).collect()
    }

    fn cells(&self) -> Option<String> {
        Some(self.run()).filter(|run| looks_like_cells(run))
    }

    /// The y of "Nancy" is nobody's answer to the question that its c has raised.
    fn word_with_a_y(&self) -> Option<String> {
        let run = self.run();
        let rest = run.strip_prefix(['y', 'Y'])?;
        let stands_alone = self.typed_ahead <= 1 && rest.trim().is_empty();
        (!stands_alone).then_some(run)
    }

    /// An Enter after a single line of typing is left to do its work.
    fn text_for_prompt(&self) -> Option<String> {
        let run = self.run();
        let (first_line, rest) = run.split_once(is_line_break).unwrap_or((&run, ""));
        let has_more_lines = !rest.trim().is_empty();
        let is_row_of_cells = first_line.trim().contains('\t');
        let goes_on_pasting = self.is_pasting && !run.trim().is_empty();

        if has_more_lines || is_row_of_cells || goes_on_pasting {
            Some(run)
        } else if first_line.chars().count() > 1 {
            Some(first_line.to_owned())
        } else {
            None
        }
    }

    /// Removes the keys that spell `text`.
    fn take(&mut self, text: String) -> Input {
        self.inputs.drain(..text.chars().count());
        self.is_pasting |= text.contains(is_line_break);
        Input::Typed(text)
    }

    fn take_one(&mut self, recipient: Recipient) -> Option<Input> {
        let input = self.inputs.pop_front()?;
        self.is_pasting = false;
        if recipient == Recipient::KeyTable || self.typed_ahead > 0 {
            self.typed_ahead += 1;
        }
        Some(input)
    }
}
