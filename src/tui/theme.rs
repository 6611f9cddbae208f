//! Colours from the terminal's own palette, and stand-ins for where there is no colour or no UTF-8.
//!
//! Text keeps the terminal's own colour wherever it can, since that alone reads well on every background.

use ratatui::style::{Color, Style};

use crate::text::printable;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Theme {
    pub colour: bool,
    pub ascii: bool,
}

pub(super) const PLAIN: Style = Style::new();
pub(super) const BOLD: Style = Style::new().bold();
pub(super) const INVERSE: Style = Style::new().bold().reversed();
/// Lines and shading, never words that must be read.
pub(super) const FAINT: Style = Style::new().fg(Color::DarkGray);
pub(super) const BARS: Style = Style::new().fg(Color::LightBlue);
pub(super) const SELECTED: Style = Style::new().fg(Color::Yellow);
pub(super) const SECOND: Style = Style::new().fg(Color::Green);
pub(super) const CURVE: Style = BOLD;
pub(super) const ACCENT: Style = Style::new().fg(Color::LightBlue).bold();
pub(super) const ALERT: Style = Style::new().fg(Color::LightRed).bold();
/// Text on the selection's colour. Without colour it is inverse.
pub(super) const LIT: Style = Style::new().fg(Color::Black).bg(Color::Yellow);

impl Theme {
    pub fn from_environment(ascii: bool) -> Self {
        let set = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set);
        // Windows has no locale variables, and its terminals take Unicode.
        let unicode = locale.map_or(cfg!(windows), |locale| {
            locale.to_lowercase().replace('-', "").contains("utf8")
        });
        Self {
            colour: set("NO_COLOR").is_none(),
            ascii: ascii || !unicode,
        }
    }

    /// Under `NO_COLOR` crossterm turns each colour into a full reset, so none may be set at all.
    pub(super) fn style(self, style: Style) -> Style {
        match style.bg {
            _ if self.colour => style,
            Some(_) => Style {
                fg: None,
                bg: None,
                ..style
            }
            .reversed(),
            None => Style { fg: None, ..style },
        }
    }

    /// Text as it will be shown, and so as it must be measured.
    pub(super) fn text(self, text: &str) -> String {
        let text = printable(text);
        if self.ascii && !text.is_ascii() {
            text.chars().map(in_ascii).collect()
        } else {
            text
        }
    }
}

fn in_ascii(c: char) -> String {
    let stand_in = match crate::text::plain_form(c) {
        plain if plain.is_ascii() => return plain.to_string(),
        '≤' => "<=",
        '≥' => ">=",
        '≠' => "!=",
        '≈' => "~",
        '…' => "...",
        '←' | '◀' => "<",
        '→' | '▶' => ">",
        '↑' | '▲' => "^",
        '↓' => "v",
        '×' => "x",
        'µ' => "u",
        '·' | '░' | '▁' | '▂' | '▏' | '▎' => ".",
        '▃' | '▄' | '▅' | '▍' | '▌' | '▋' | '━' => "=",
        '▆' | '▇' | '█' | '▊' | '▉' | '┃' => "#",
        '▓' => "@",
        '▒' => ":",
        '●' => "o",
        '•' | '\u{2800}'..='\u{28ff}' => "*",
        '─' | '╌' => "-",
        '│' => "|",
        '┤' | '├' | '┬' | '┼' | '└' | '┌' | '╭' | '╮' | '╰' | '╯' => "+",
        '“' | '”' => "\"",
        '‘' | '’' => "'",
        '↵' => "/",
        'é' | 'è' => "e",
        _ => "?",
    };
    stand_in.to_owned()
}
