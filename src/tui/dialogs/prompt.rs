//! The line in which dice, a tally or a name is typed.

use tui_input::InputRequest;

use crate::dice::MAX_LENGTH;
use crate::error::{Error, Result};
use crate::text::grouped;
use crate::tui::input::Key;

const MAX_TALLY_LENGTH: usize = 100_000;
/// As in `9 9`.
const SHORTEST_TALLY: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Dice,
    Tally,
    Save,
    Lesson,
}

pub struct Prompt {
    pub purpose: Purpose,
    pub(super) field: tui_input::Input,
    /// What was wrong with the text when it was last entered.
    pub(super) error: Option<Error>,
    /// What the prompt opened with: the dice, an earlier tally, or a proposed name.
    offered: String,
    /// Whether that is a name of the program's own making.
    is_proposal: bool,
}

impl Prompt {
    pub fn new(purpose: Purpose, offered: impl Into<String>) -> Self {
        let offered = offered.into();
        Self {
            purpose,
            field: tui_input::Input::new(offered.clone()),
            error: None,
            offered,
            is_proposal: false,
        }
    }

    pub fn proposing(name: String) -> Self {
        Self {
            is_proposal: true,
            ..Self::new(Purpose::Save, name)
        }
    }

    /// The same text, to be mended.
    pub fn refused(self, error: Error) -> Self {
        Self {
            error: Some(error),
            ..self
        }
    }

    pub fn text(&self) -> &str {
        self.field.value()
    }

    pub fn is_blank(&self) -> bool {
        self.text().trim().is_empty()
    }

    /// Any key but Enter and Esc.
    pub fn press(&mut self, key: Key) {
        match key {
            Key::Char(character) => self.insert(&character.to_string()),
            Key::Tab if self.purpose == Purpose::Tally => self.insert("\t"),
            _ => {
                let change = editing_request(key).and_then(|request| self.field.handle(request));
                if change.is_some_and(|change| change.value) {
                    self.error = None;
                }
            }
        }
    }

    /// Characters of one line that arrived together. Over an earlier tally they are taken for a
    /// paste. Anywhere else they may be quick typing, which must not wipe out what came before it.
    pub fn type_burst(&mut self, text: &str) {
        if self.text() == self.offered {
            self.paste(text);
        } else {
            self.insert(text);
        }
    }

    pub fn paste(&mut self, text: &str) {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        if self.purpose != Purpose::Tally {
            // A line break stays in sight and is refused: it must not join two lines.
            self.insert(&text.trim_matches('\n').replace('\n', "↵"));
        } else if is_whole_tally(&text) {
            self.set_text(text.clone(), text.chars().count());
        } else {
            self.insert(&text);
        }
    }

    fn insert(&mut self, text: &str) {
        let cursor = self.field.cursor();
        let before = self.text().chars().take(cursor);
        let after = self.text().chars().skip(cursor);
        let whole = before.chain(text.chars()).chain(after).collect();
        self.set_text(whole, cursor + text.chars().count());
    }

    /// Text that is too long changes nothing.
    fn set_text(&mut self, text: String, cursor: usize) {
        self.error = self.check_length(&text).err();
        if self.error.is_none() {
            self.field = tui_input::Input::new(text).with_cursor(cursor);
        }
    }

    fn check_length(&self, text: &str) -> Result<()> {
        let (limit, cure) = match self.purpose {
            Purpose::Tally => (
                MAX_TALLY_LENGTH,
                "save the cells as a file, and give its path here",
            ),
            _ => (MAX_LENGTH, "use something shorter"),
        };
        if text.chars().count() > limit {
            let cause = format!("that passes the limit of {} characters", grouped(limit));
            return Err(Error::refused(cause, cure));
        }
        Ok(())
    }

    /// Someone who types `sum=7` or `seven` has pressed `s` without meaning to save. The rest of
    /// their question then hangs on the end of the proposed name.
    pub fn check_name_is_meant(&self) -> Result<()> {
        let Some(added) = self
            .text()
            .strip_prefix(&self.offered)
            .filter(|_| self.is_proposal)
        else {
            return Ok(());
        };
        if added.trim().is_empty() || added.starts_with(['-', '_', '.', '/', '\\']) {
            return Ok(());
        }
        Err(Error::refused(
            "nothing was saved, since this may be a question whose s began a save",
            "To ask a question, press Esc and then /. To add to the name, begin with -.",
        ))
    }
}

/// Whether pasted text replaces what is there. A single count, or a flag, is added to it.
fn is_whole_tally(text: &str) -> bool {
    let is_block = text.trim().contains(['\n', '\t']);
    let continues = text.starts_with(' ') || text.starts_with("--");
    let is_one_number = text.trim().chars().all(|c| c.is_ascii_digit());
    is_block || !continues && !is_one_number && text.chars().count() >= SHORTEST_TALLY
}

/// The editing keys of a shell.
fn editing_request(key: Key) -> Option<InputRequest> {
    Some(match key {
        Key::Left | Key::Ctrl('b') => InputRequest::GoToPrevChar,
        Key::Right | Key::Ctrl('f') => InputRequest::GoToNextChar,
        Key::CtrlLeft => InputRequest::GoToPrevWord,
        Key::CtrlRight => InputRequest::GoToNextWord,
        Key::Home | Key::Ctrl('a') => InputRequest::GoToStart,
        Key::End | Key::Ctrl('e') => InputRequest::GoToEnd,
        Key::Backspace | Key::Ctrl('h') => InputRequest::DeletePrevChar,
        Key::Delete => InputRequest::DeleteNextChar,
        Key::Ctrl('w') => InputRequest::DeletePrevWord,
        Key::CtrlDelete => InputRequest::DeleteNextWord,
        Key::Ctrl('k') => InputRequest::DeleteTillEnd,
        Key::Ctrl('u') => InputRequest::DeleteLine,
        Key::Ctrl('y') => InputRequest::Yank,
        _ => return None,
    })
}
