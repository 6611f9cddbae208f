//! The text behind the `#` of the web page's address: dice or a question, and then `&name=value`.

use std::fmt;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use strum::{Display, EnumString};

use crate::error::{Error, Result};
use crate::text::{joined, printable, shortened};

/// Mail and chat programs cut a link short at brackets and other signs.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b':').remove(b',');

#[derive(Clone, Copy, Debug, PartialEq, Display, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Setting {
    Lesson,
    Step,
    Practice,
    Seed,
    View,
    Pane,
    Answers,
}

#[derive(Debug, Default, PartialEq)]
pub struct TaskLink {
    pub entry: String,
    settings: Vec<(Setting, String)>,
}

impl TaskLink {
    /// An `&` that no setting follows is the "and" of a question.
    pub fn read(text: &str) -> Self {
        let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let (mut entry, mut settings) = (Vec::new(), Vec::new());
        for piece in text.split('&') {
            let (name, value) = piece.split_once('=').unwrap_or((piece, ""));
            match name.parse() {
                Ok(setting) => settings.push((setting, decoded(value))),
                Err(_) => entry.push(decoded(piece)),
            }
        }
        Self {
            entry: entry.join("&"),
            settings,
        }
    }

    pub fn with(mut self, setting: Setting, value: impl ToString) -> Self {
        self.settings.push((setting, value.to_string()));
        self
    }

    pub fn get(&self, wanted: Setting) -> Option<&str> {
        let (_, value) = self.settings.iter().find(|(it, _)| *it == wanted)?;
        Some(value)
    }

    pub fn number(&self, setting: Setting) -> Result<Option<u64>> {
        let read = |text: &str| {
            text.parse()
                .map_err(|_| unknown(setting, text, "a whole number"))
        };
        self.get(setting).map(read).transpose()
    }

    /// The one of `all` whose name the setting has.
    pub fn one_of<T: Copy>(
        &self,
        setting: Setting,
        all: &[T],
        name: impl Fn(T) -> &'static str,
    ) -> Result<Option<T>> {
        let find = |text: &str| {
            let found = all
                .iter()
                .copied()
                .find(|it| name(*it).eq_ignore_ascii_case(text));
            let known = || joined(all.iter().map(|it| name(*it).to_lowercase()), ", ");
            found.ok_or_else(|| unknown(setting, text, &known()))
        };
        self.get(setting).map(find).transpose()
    }
}

fn unknown(setting: Setting, value: &str, known: &str) -> Error {
    let value = shortened(&printable(value), 40);
    Error::refused(
        format!("the link has \"{value}\" for its {setting}"),
        format!("it can have {known}"),
    )
}

impl fmt::Display for TaskLink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let encoded = |text| utf8_percent_encode(text, ESCAPED).to_string();
        let entry = Some(encoded(&self.entry)).filter(|it| !it.is_empty());
        let settings = self.settings.iter();
        let settings = settings.map(|(name, value)| format!("{name}={}", encoded(value)));
        f.write_str(&joined(entry.into_iter().chain(settings), "&"))
    }
}
