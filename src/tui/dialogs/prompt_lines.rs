//! How a prompt looks: its text, and under it a word of help or what is wrong.

use std::ops::Range;

use ratatui::text::{Line, Span};

use super::{Prompt, Purpose};
use crate::dice::{Readings, parse};
use crate::error::Error;
use crate::guess::Guess;
use crate::scene::Scene;
use crate::text::{joined, shortened};
use crate::tui::figures::Sums;
use crate::tui::surface::{Surface, styled};
use crate::tui::theme::{ACCENT, ALERT, BOLD, FAINT, LIT, PLAIN};

const DICE_EXAMPLES: &str =
    "dice like 3d6, 2d6+d8 or 4d6kh3; a value like max; Enter accepts, Esc cancels";
const QUESTION_EXAMPLES: &str =
    "or ask: sum >= 10; doubles; at least one 6; sum > 7 given first = 4";

/// Before the reading of an offer. With the room that wrapping wastes, that keeps to two rows.
const INDENT: &str = "    ";
const READING_MARGIN: u16 = 10;

pub struct PromptLines {
    pub lines: Vec<Line<'static>>,
    /// In the first line.
    pub cursor_column: u16,
}

/// The part of a long text that is in sight. Places are counted in characters.
struct TextWindow {
    characters: Vec<char>,
    first: usize,
    room: u16,
}

impl TextWindow {
    /// Scrolled as little as keeps the character at `focus` in sight.
    fn around(surface: &Surface, text: &str, focus: usize, room: u16) -> Self {
        let visible = |character| if character == '\n' { '↵' } else { character };
        let characters: Vec<char> = text.chars().map(visible).collect();

        let mut first = focus.min(characters.len());
        let mut used = 0;
        for character in characters[..first].iter().rev() {
            used += surface.measure(&character.to_string());
            if used > room {
                break;
            }
            first -= 1;
        }
        Self {
            characters,
            first,
            room,
        }
    }

    /// What is in sight before `end`, and a little more where the line runs on.
    fn up_to(&self, end: usize) -> String {
        let length = end
            .saturating_sub(self.first)
            .min(2 * usize::from(self.room));
        self.characters[self.first..].iter().take(length).collect()
    }
}

impl Prompt {
    /// `sums` are those of the scene's dice, if they are known.
    pub fn lines(
        &self,
        surface: &Surface,
        width: u16,
        scene: &Scene,
        sums: Option<Sums>,
    ) -> PromptLines {
        let label = self.label();
        let room = width.saturating_sub(surface.measure(label) + 2);
        let cursor = self.field.cursor();

        // The text scrolls to keep a mistake in sight, or else the cursor.
        let mistake = self.mistake();
        let focus = match &mistake {
            Some(span) => cursor.clamp(span.start, span.start + usize::from(room / 3)),
            None => cursor,
        };
        let window = TextWindow::around(surface, self.text(), focus, room);
        let column = |place| surface.measure(&format!("{label}{}", window.up_to(place)));

        let text = window.up_to(usize::MAX);
        let mut lines = vec![Span::styled(label, ACCENT) + Span::styled(text, BOLD)];
        if let Some(span) = mistake {
            let length = (column(span.end) - column(span.start)).max(1);
            let carets = "^".repeat(length.into());
            lines.push(styled(
                surface.pad_left(&carets, column(span.start) + length),
                ALERT,
            ));
        }
        match &self.error {
            Some(error) => lines.extend(self.error_lines(surface, width, error)),
            None if self.purpose == Purpose::Dice => {
                lines.extend(self.reading_or_examples(surface, width, scene));
            }
            None => lines.extend(surface.wrap(&self.help(scene, sums), PLAIN, width)),
        }

        PromptLines {
            lines,
            cursor_column: column(cursor),
        }
    }

    /// Always on two rows, so that the screen stands still while someone types.
    fn reading_or_examples(
        &self,
        surface: &Surface,
        width: u16,
        scene: &Scene,
    ) -> Vec<Line<'static>> {
        // Limits are left to Enter, since judging them can take longer than a key may.
        let Ok(Readings {
            entries,
            doubt: None,
        }) = parse(self.text(), Some(&scene.dice))
        else {
            return vec![DICE_EXAMPLES.into(), QUESTION_EXAMPLES.into()];
        };

        let reading = shortened(&entries[0].in_words(), 3 * usize::from(width));
        let mut lines = surface.wrap(&reading, PLAIN, width);
        let rest = joined(lines.drain(1..), " ");
        lines.push(rest.into());
        lines
    }

    fn label(&self) -> &'static str {
        match self.purpose {
            Purpose::Dice => "dice: ",
            Purpose::Guess => "your guess: ",
            Purpose::Answer => "your answer: ",
            Purpose::Tally => "tally: ",
            Purpose::Save => "save as: ",
            Purpose::Lesson => "lesson file: ",
            Purpose::Reading => "this step: ",
        }
    }

    /// Other errors point into a file, and not into what was typed.
    fn mistake(&self) -> Option<Range<usize>> {
        match self.purpose {
            Purpose::Dice | Purpose::Reading => self.error.as_ref()?.span(),
            _ => None,
        }
    }

    fn help(&self, scene: &Scene, sums: Option<Sums>) -> String {
        match self.purpose {
            Purpose::Dice | Purpose::Reading => DICE_EXAMPLES.into(),
            Purpose::Answer => "Enter marks it; Esc goes back".into(),
            Purpose::Guess if matches!(scene.guess, Some(Guess::Sum | Guess::Count(_))) => {
                "a whole number; Enter reveals the answer, Esc cancels".into()
            }
            Purpose::Guess => {
                "like 1/6, 17%, 0.17 or 1 in 6; Enter reveals the answer, Esc cancels".into()
            }
            Purpose::Lesson => {
                "name a .toml file, or drop it here; Enter opens it, Esc cancels".into()
            }
            Purpose::Save if scene.hidden => {
                "Enter saves the table and the chart, which show the answers; Esc cancels".into()
            }
            Purpose::Save if scene.events.is_some() => {
                "Enter saves the tables (.csv), the chart and the picture (.svg); Esc cancels"
                    .into()
            }
            Purpose::Save => {
                "Enter saves the table and any rolls (.csv) and the chart (.svg); Esc cancels"
                    .into()
            }
            Purpose::Tally if self.replaced.is_some() => {
                "This replaced the earlier text, which Ctrl-Y brings back. Enter reads it.".into()
            }
            Purpose::Tally => {
                let noun = scene.dice.value_name().noun;
                let mut dice = shortened(&scene.dice.to_string(), 20);
                if let Some(sums) = sums {
                    dice += &format!(
                        " from {} to {}",
                        sums.label_of(sums.lowest()),
                        sums.label_of(sums.highest())
                    );
                }
                let pairs = match sums.filter(|_| scene.dice.scale().has_names()) {
                    Some(sums) => format!("{}:5", sums.label_of(sums.lowest())),
                    None => "2:5 3:9".into(),
                };
                format!(
                    "Type a count for each {noun} of {dice}, or pairs like {pairs}. \
                     Or paste cells, or name or drop a file. Then Enter."
                )
            }
        }
    }

    fn error_lines(&self, surface: &Surface, width: u16, error: &Error) -> Vec<Line<'static>> {
        let mut lines = surface.wrap(error.cause(), ALERT, width);
        let cures = error.cure().lines();
        lines.extend(cures.flat_map(|cure| surface.wrap(cure, PLAIN, width)));
        if self.offers().is_empty() {
            return lines;
        }

        for (index, offer) in self.offers().iter().enumerate() {
            let (mark, style) = if index == self.picked {
                ("▶", LIT)
            } else {
                (" ", BOLD)
            };
            let question = surface.fit(&format!(" {} ", offer.question), width.saturating_sub(1));
            lines.push(
                Span::styled(mark, ACCENT)
                    + Span::styled(question.trim_end().to_owned() + " ", style),
            );
            let reading = shortened(
                &offer.reading,
                2 * usize::from(width.saturating_sub(READING_MARGIN)),
            );
            let reading = surface.wrap(&reading, PLAIN, width.saturating_sub(INDENT.len() as u16));
            lines.extend(
                reading
                    .into_iter()
                    .map(|line| format!("{INDENT}{line}").into()),
            );
        }
        let keys = match (self.offers().len(), self.purpose) {
            (1, Purpose::Dice) => "Enter takes this; or change the text; Esc cancels",
            (_, Purpose::Dice) => "↑ ↓ choose, and Enter takes it; or change the text; Esc cancels",
            _ => "↑ ↓ choose, and Enter takes it; Esc cancels",
        };
        lines.push(styled(keys, FAINT));
        lines
    }
}
