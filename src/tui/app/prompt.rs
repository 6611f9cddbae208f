//! The line in which dice, a tally or a name is typed.

use crossterm::event::{Event, KeyCode, KeyEvent};
use tui_input::backend::crossterm::to_input_request;
use tui_input::{Input, InputRequest};

use super::{App, Overlay, Risk};
use crate::dice::{Entry, Faces, MAX_LENGTH, Question};
use crate::error::Error;
use crate::scene::View;
use crate::text::grouped;
use crate::tui::keys;

const MAX_TALLY_LENGTH: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) enum Purpose {
    Dice,
    Tally,
    Save,
    Lesson,
}

#[derive(Clone, Debug)]
pub(in crate::tui) struct Prompt {
    pub purpose: Purpose,
    pub input: Input,
    /// What was wrong with the text when it was last entered.
    pub error: Option<Error>,
}

impl Prompt {
    pub(super) fn new(purpose: Purpose, text: String) -> Self {
        Self {
            purpose,
            input: Input::new(text),
            error: None,
        }
    }

    pub(super) fn refused(self, error: Error) -> Overlay {
        Overlay::Prompt(Self {
            error: Some(error),
            ..self
        })
    }

    /// All of `text` goes in, or none of it.
    fn insert(&mut self, text: &str) {
        let (limit, cure) = match self.purpose {
            Purpose::Tally => (
                MAX_TALLY_LENGTH,
                "save the cells as a file, and give its path here",
            ),
            _ => (MAX_LENGTH, "use something shorter"),
        };
        let (value, cursor) = (self.input.value(), self.input.cursor());
        if value.chars().count() + text.chars().count() > limit {
            self.error = Some(Error::refused(
                format!("that passes the limit of {} characters", grouped(limit)),
                cure,
            ));
            return;
        }
        let (before, after) = value.split_at(
            value
                .char_indices()
                .nth(cursor)
                .map_or(value.len(), |(at, _)| at),
        );
        self.input =
            Input::new([before, text, after].concat()).with_cursor(cursor + text.chars().count());
        self.error = None;
    }
}

impl App {
    pub(super) fn prompt_key(&mut self, mut prompt: Prompt, key: &KeyEvent) {
        match (key.code, keys::typed(key)) {
            (KeyCode::Enter, _) => return self.submit(prompt),
            (KeyCode::Esc, _) if prompt.purpose == Purpose::Tally => {
                return self.put_tally_aside(prompt.input.value());
            }
            (KeyCode::Esc, _) => return,
            (KeyCode::Tab, _) if prompt.purpose == Purpose::Tally => prompt.insert("\t"),
            (_, Some(character)) => prompt.insert(character.encode_utf8(&mut [0; 4])),
            _ => {
                let request = to_input_request(&Event::Key(*key))
                    .filter(|request| !matches!(request, InputRequest::InsertChar(_)));
                if request
                    .and_then(|request| prompt.input.handle(request))
                    .is_some_and(|change| change.value)
                {
                    prompt.error = None;
                }
            }
        }
        self.overlay = Some(Overlay::Prompt(prompt));
    }

    pub(super) fn paste(&mut self, text: &str) {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        match self.overlay {
            Some(Overlay::Prompt(_)) => {}
            Some(Overlay::Confirm(_)) => return,
            _ if text.trim().contains(['\n', '\t'])
                || self.scene.view == View::Roll && text.trim().parse::<Entry>().is_err() =>
            {
                self.open_tally_prompt()
            }
            _ => self.overlay = Some(Overlay::Prompt(Prompt::new(Purpose::Dice, String::new()))),
        }
        if let Some(Overlay::Prompt(prompt)) = &mut self.overlay {
            // Elsewhere than in a tally, a line break stays in sight and is refused: it must not join two lines.
            prompt.insert(&if prompt.purpose == Purpose::Tally {
                text
            } else {
                text.trim_matches('\n').replace('\n', "↵")
            });
        }
    }

    fn submit(&mut self, prompt: Prompt) {
        match prompt.purpose {
            Purpose::Tally if prompt.input.value().trim().is_empty() => {
                self.tally_draft.clear();
                self.overlay = self
                    .real_tally()
                    .map(|_| Overlay::Confirm(Risk::ClearTally));
            }
            _ if prompt.input.value().trim().is_empty() => {}
            Purpose::Dice => {
                let faces = self
                    .scene
                    .dice
                    .pools()
                    .first()
                    .map_or(Faces::Numbered(6), |(_, pool)| pool.faces.clone());
                let fits = |entry: Entry| match &entry {
                    Entry::Dice(dice) | Entry::Question(Question { dice, .. }) => {
                        self.admit(dice).map(|()| entry.clone())
                    }
                };
                match crate::dice::parse(
                    prompt.input.value(),
                    &faces,
                    &crate::distribution::admit_table,
                )
                .and_then(fits)
                {
                    Ok(entry) => self.scene.enter(entry),
                    Err(error) => self.overlay = Some(prompt.refused(error)),
                }
            }
            Purpose::Tally => self.read_tally(prompt),
            Purpose::Save => self.save(prompt, false),
            Purpose::Lesson => self.open_lesson(prompt),
        }
    }
}
