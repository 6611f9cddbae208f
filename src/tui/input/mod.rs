//! What the user does, in our own terms.

mod queue;

pub use queue::{InputQueue, Recipient};
use ratatui::layout::Position;
use serde::Deserialize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    /// Keys that arrived together: a paste, a piece of one, or just quick typing.
    Typed(String),
    /// What the terminal has marked as a paste.
    Paste(String),
    Click(Position),
    Drag(Position),
    Resize,
}

/// A key with its modifiers. Turns of the wheel count as keys, so that one table serves both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Key {
    Char(char),
    /// Always in lower case.
    Ctrl(char),
    Left,
    Right,
    Up,
    Down,
    ShiftLeft,
    ShiftRight,
    CtrlLeft,
    CtrlRight,
    Home,
    End,
    PageUp,
    PageDown,
    Tab,
    ShiftTab,
    Enter,
    Esc,
    Backspace,
    Delete,
    CtrlDelete,
    WheelUp,
    WheelDown,
    WheelLeft,
    WheelRight,
}

impl Key {
    pub fn is_wheel(self) -> bool {
        matches!(
            self,
            Self::WheelUp | Self::WheelDown | Self::WheelLeft | Self::WheelRight
        )
    }

    /// As the footer, the help and the manual write it.
    pub fn name(self) -> String {
        match self {
            Self::Char(' ') => "Space".into(),
            Self::Char(character) => character.into(),
            Self::Ctrl(letter) => format!("Ctrl-{}", letter.to_ascii_uppercase()),
            Self::Left => "←".into(),
            Self::Right => "→".into(),
            Self::Up => "↑".into(),
            Self::Down => "↓".into(),
            Self::PageUp => "PgUp".into(),
            Self::PageDown => "PgDn".into(),
            Self::ShiftTab => "Shift-Tab".into(),
            other => format!("{other:?}"),
        }
    }
}
