//! The line in which dice, a guess, a tally or a name is typed.

use tui_input::InputRequest;

use crate::dice::MAX_LENGTH;
use crate::error::{Error, Offer, Result};
use crate::text::grouped;
use crate::tui::input::Key;

const MAX_TALLY_LENGTH: usize = 100_000;
const LINE_BREAK_MARK: &str = "↵";
/// As in `9 9`.
const SHORTEST_TALLY: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Dice,
    Guess,
    /// To a question of the practice.
    Answer,
    Tally,
    Save,
    Lesson,
    /// Of a question in a lesson. Its text cannot be changed.
    Reading,
}

impl Purpose {
    pub fn takes_file(self) -> bool {
        matches!(self, Self::Tally | Self::Lesson)
    }
}

pub struct Prompt {
    pub purpose: Purpose,
    pub(super) field: tui_input::Input,
    /// What was wrong with the text when it was last entered.
    pub(super) error: Option<Error>,
    /// Which of the error's offers Enter takes.
    pub(super) picked: usize,
    /// What the last paste took the place of.
    pub(super) replaced: Option<String>,
    /// What the prompt opened with: the dice, an earlier tally, or a proposed name.
    offered: String,
    /// Whether that is a name of the program's own making.
    is_proposal: bool,
    /// Then a count that is typed at once begins the next group's, and does not lengthen the last.
    pub offers_finished_tally: bool,
}

impl Prompt {
    pub fn new(purpose: Purpose, offered: impl Into<String>) -> Self {
        let offered = offered.into();
        Self {
            purpose,
            field: tui_input::Input::new(offered.clone()),
            error: None,
            picked: 0,
            replaced: None,
            offered,
            is_proposal: false,
            offers_finished_tally: false,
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
            picked: 0,
            ..self
        }
    }

    pub fn text(&self) -> &str {
        self.field.value()
    }

    pub(super) fn offers(&self) -> &[Offer] {
        match (self.purpose, &self.error) {
            (Purpose::Dice | Purpose::Reading, Some(error)) => error.offers(),
            _ => &[],
        }
    }

    /// The offer that is picked, and else the text.
    pub fn entered(&self) -> &str {
        self.offers()
            .get(self.picked)
            .map_or(self.text(), |offer| &offer.question)
    }

    pub fn is_blank(&self) -> bool {
        self.text().trim().is_empty()
    }

    /// Any key but Enter and Esc.
    pub fn press(&mut self, key: Key) {
        let offers = self.offers().len();
        let is_untouched =
            std::mem::take(&mut self.offers_finished_tally) && self.holds_earlier_text();
        match key {
            Key::Down if offers > 0 => self.picked = (self.picked + 1) % offers,
            Key::Up if offers > 0 => self.picked = (self.picked + offers - 1) % offers,
            _ if self.purpose == Purpose::Reading => {}
            Key::Char(digit @ '0'..='9') if is_untouched => self.replace(digit.into()),
            Key::Char(character) => self.insert(&character.to_string()),
            Key::Ctrl('y') if self.replaced.is_some() => {
                let earlier = self.replaced.take().unwrap_or_default();
                self.replace(earlier);
            }
            Key::Tab if self.purpose == Purpose::Tally => self.insert("\t"),
            _ => {
                let change = editing_request(key).and_then(|request| self.field.handle(request));
                if change.is_some_and(|change| change.value) {
                    self.error = None;
                }
            }
        }
    }

    pub fn holds_earlier_text(&self) -> bool {
        !self.offered.is_empty() && self.text() == self.offered
    }

    /// Keys that arrived together replace only an earlier tally. What has come to this prompt may
    /// be quick typing, or the first piece of the same paste.
    pub fn type_burst(&mut self, text: &str) {
        let text = self.with_line_breaks_marked(text);
        let begins_next_tally = std::mem::take(&mut self.offers_finished_tally)
            && text.starts_with(|it: char| it.is_ascii_digit());
        if self.holds_earlier_text() && (begins_next_tally || self.takes_as_whole_tally(&text)) {
            self.replace(text);
        } else {
            self.insert(&text);
        }
    }

    pub fn paste(&mut self, text: &str) {
        let text = self.with_line_breaks_marked(text);
        let goes_on_from_typing =
            !self.holds_earlier_text() && self.text().ends_with(' ') && !is_block(&text);
        if self.takes_as_whole_tally(&text) && !goes_on_from_typing {
            self.replace(text);
        } else {
            self.insert(&text);
        }
    }

    /// Only a tally has lines. Elsewhere a break stays in sight, since it must not join two lines.
    fn with_line_breaks_marked(&self, text: &str) -> String {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        match self.purpose {
            Purpose::Tally => text,
            _ => text.trim_matches('\n').replace('\n', LINE_BREAK_MARK),
        }
    }

    /// A single count, or a flag, is only a part of one.
    fn takes_as_whole_tally(&self, text: &str) -> bool {
        let is_addition = text.starts_with(' ') || text.starts_with("--");
        let is_one_number = text.trim().chars().all(|c| c.is_ascii_digit());
        let is_whole_line =
            !is_addition && !is_one_number && text.chars().count() >= SHORTEST_TALLY;
        self.purpose == Purpose::Tally && (is_block(text) || is_whole_line)
    }

    fn replace(&mut self, text: String) {
        let old = self.text().to_owned();
        let end = text.chars().count();
        self.set_text(text, end);
        if self.error.is_none() && !old.trim().is_empty() {
            self.replaced = Some(old);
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
        if self.purpose == Purpose::Reading {
            return;
        }
        self.error = self.check_length(&text).err();
        if self.error.is_none() {
            self.field = tui_input::Input::new(text).with_cursor(cursor);
        }
    }

    fn check_length(&self, text: &str) -> Result<()> {
        let (limit, cure) = match self.purpose {
            Purpose::Tally => (
                MAX_TALLY_LENGTH,
                "save the cells as a file, and drop that here",
            ),
            _ => (MAX_LENGTH, "use something shorter"),
        };
        if text.chars().count() > limit {
            let cause = format!("that passes the limit of {} characters", grouped(limit));
            return Err(Error::refused(cause, cure));
        }
        Ok(())
    }

    /// Refuses a name that came about by accident.
    pub fn check_name_is_meant(&self) -> Result<()> {
        if self.text().contains('\t') || self.text().contains(LINE_BREAK_MARK) {
            return Err(Error::refused(
                "a name cannot hold a tab or a line break",
                "Delete it, and type a name. To enter a tally, press Esc and then t.",
            ));
        }

        // Someone who types `sum=7` or `seven` has pressed s without meaning to save. The rest of
        // their question then hangs on the end of the proposed name.
        let added = self.text().strip_prefix(&self.offered).unwrap_or("");
        let is_usual_addition =
            added.trim().is_empty() || added.starts_with(['-', '_', '.', '/', '\\']);
        if !self.is_proposal || is_usual_addition {
            return Ok(());
        }
        Err(Error::refused(
            "nothing was saved, because this looks like a question and not a name",
            "To ask a question, press Esc and then /. To add to the name, type - first.",
        ))
    }
}

fn is_block(text: &str) -> bool {
    text.trim().contains(['\n', '\t'])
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
