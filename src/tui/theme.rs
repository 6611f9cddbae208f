//! Colours from the terminal's own palette, and stand-ins for what a terminal cannot show.
//!
//! Text keeps the terminal's own colour wherever it can, since that alone reads well on every
//! background.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier, Style};
use unicode_width::UnicodeWidthChar;

use crate::dice::Hue;
use crate::text::{SUPERSCRIPT_DIGITS, plain_form, printable};

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const INVERSE: Style = Style::new().bold().reversed();
/// For lines and shading, never for words that must be read.
pub const FAINT: Style = Style::new().fg(Color::DarkGray);
pub const BARS: Style = Style::new().fg(Color::LightBlue);
pub const SELECTED: Style = Style::new().fg(Color::Yellow);
pub const SECOND: Style = Style::new().fg(Color::Green);
pub const GUESS: Style = Style::new().fg(Color::LightMagenta);
pub const CURVE: Style = BOLD;
pub const ACCENT: Style = Style::new().fg(Color::LightBlue).bold();
pub const ALERT: Style = Style::new().fg(Color::LightRed).bold();
/// Text on the selection's colour. Without colour it is inverse.
pub const LIT: Style = Style::new().fg(Color::Black).bg(Color::Yellow);

// Text on a block of colour. Each ink reads on its own ground, whatever the terminal's is.
pub const ON_BLUE: Style = Style::new().fg(Color::White).bg(Color::LightBlue);
pub const ON_RED: Style = Style::new().fg(Color::White).bg(Color::Red);
pub const ON_GREEN: Style = Style::new().fg(Color::Black).bg(Color::Green);
pub const ON_MAGENTA: Style = Style::new().fg(Color::White).bg(Color::Magenta);
pub const ON_CYAN: Style = Style::new().fg(Color::Black).bg(Color::Cyan);
pub const ON_GREY: Style = Style::new().fg(Color::White).bg(Color::DarkGray);

/// The block of a ball or of a spinner's part. Its white and its black show on either background.
pub fn block_in(hue: Hue) -> Style {
    let dark_on = |index| Style::new().fg(Color::Black).bg(Color::Indexed(index));
    let light_on = |index| Style::new().fg(Color::White).bg(Color::Indexed(index));
    match hue {
        Hue::Red => ON_RED,
        Hue::Blue => ON_BLUE,
        Hue::Green => ON_GREEN,
        Hue::Yellow => LIT,
        Hue::Purple => ON_MAGENTA,
        Hue::Orange => dark_on(208),
        Hue::Pink => dark_on(218),
        Hue::White => dark_on(252),
        Hue::Grey => dark_on(245),
        Hue::Brown => light_on(94),
        Hue::Black => light_on(16),
    }
}

pub fn card_in(hue: Hue) -> Style {
    block_in(Hue::White).fg(if hue == Hue::Red {
        Color::Red
    } else {
        Color::Black
    })
}

/// The colour of such a block, for glyphs that continue it.
pub fn ground_of(block: Style) -> Style {
    Style::new().fg(block.bg.unwrap_or(Color::Reset))
}

/// The characters that a terminal can be trusted with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyphs {
    Unicode,
    /// Some East Asian terminals give two columns to symbols such as `●`, `→` and `█`.
    /// Those get stand-ins, and everything else stays.
    Unambiguous,
    Ascii,
}

#[derive(Clone, Copy, Debug)]
pub struct Theme {
    pub colour: bool,
    pub glyphs: Glyphs,
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

/// The locale in lower case, such as `en_gb.utf-8`. Windows has none.
pub fn locale() -> Option<String> {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .find_map(variable)?;
    Some(locale.to_lowercase())
}

impl Theme {
    pub fn from_environment(wants_ascii: bool) -> Self {
        let has_unicode = match locale() {
            Some(locale) => locale.replace('-', "").contains("utf8"),
            None => cfg!(windows),
        };
        let glyphs = if has_unicode && !wants_ascii {
            Glyphs::Unicode
        } else {
            Glyphs::Ascii
        };
        Self {
            colour: variable("NO_COLOR").is_none(),
            glyphs,
        }
    }

    /// Whether blocks, lines and dots are drawn as themselves.
    pub fn has_graphics(self) -> bool {
        self.glyphs == Glyphs::Unicode
    }

    /// Whether what is selected needs a shape of its own, since colour may not tell it apart.
    pub fn marks_by_shape(self) -> bool {
        !self.colour || !self.has_graphics()
    }

    fn can_show(self, character: char) -> bool {
        match self.glyphs {
            Glyphs::Unicode => true,
            Glyphs::Unambiguous => {
                // Dots would go ill with the stand-ins for blocks.
                let is_braille = ('\u{2800}'..='\u{28ff}').contains(&character);
                character.width() == character.width_cjk() && !is_braille
            }
            Glyphs::Ascii => character.is_ascii(),
        }
    }

    /// Text as it will be shown, and so as it must be measured: `≤` can become `<=`.
    pub fn spell(self, text: &str) -> String {
        let mut spelled = String::with_capacity(text.len());
        let mut is_in_power = false;
        for character in printable(text).chars() {
            // Only some raised digits are of doubtful width, but a power must be written one way.
            let raised = SUPERSCRIPT_DIGITS.iter().position(|it| *it == character);
            let raised = raised.filter(|_| !self.has_graphics());
            let was_in_power = std::mem::replace(&mut is_in_power, raised.is_some());

            if let Some(digit) = raised {
                spelled += &format!("{}{digit}", if was_in_power { "" } else { "^" });
            } else if self.can_show(character) {
                spelled.push(character);
            } else if let Some(letters) = long_stand_in(character) {
                spelled.push_str(letters);
            } else {
                spelled.push(stand_in(character));
            }
        }
        spelled
    }

    /// Fits a finished frame to the terminal, so that no widget needs to know the theme.
    pub fn apply(self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            if !self.colour {
                remove_colour(cell);
            }
            if let Some(unfit) = cell.symbol().chars().find(|c| !self.can_show(*c)) {
                cell.set_char(stand_in(unfit));
            }
        }
    }
}

/// Under `NO_COLOR` crossterm turns each colour into a full reset, which cancels bold and
/// reverse. So none may be set at all.
fn remove_colour(cell: &mut Cell) {
    if cell.bg != Color::Reset {
        cell.modifier.insert(Modifier::REVERSED);
    }
    cell.fg = Color::Reset;
    cell.bg = Color::Reset;
}

fn long_stand_in(character: char) -> Option<&'static str> {
    match character {
        '≤' => Some("<="),
        '≥' => Some(">="),
        '≠' => Some("!="),
        '…' => Some("..."),
        _ => None,
    }
}

fn stand_in(character: char) -> char {
    match plain_form(character) {
        plain if plain.is_ascii() => plain,
        '≈' => '~',
        '←' | '◀' => '<',
        '→' | '▶' | '…' => '>',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        '×' => 'x',
        '♠' => 's',
        '♥' => 'h',
        '♦' => 'd',
        '♣' => 'c',
        'µ' => 'u',
        '·' | '▁' | '▂' | '▏' | '▎' | '⣀' | '⣤' | '⡇' => '.',
        '▃' | '▄' | '▀' | '▅' | '▍' | '▌' | '▋' | '━' => '=',
        '▆' | '▇' | '█' | '▊' | '▉' | '┃' => '#',
        '▒' => '%',
        '⣶' | '⣿' => ':',
        '●' => 'o',
        '○' => '-',
        '•' | '\u{2800}'..='\u{28ff}' => '*',
        '─' | '▔' => '-',
        '│' | '▕' => '|',
        '╵' | '┤' | '├' | '┬' | '┼' | '└' | '┌' | '╭' | '╮' | '╰' | '╯' => {
            '+'
        }
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '↵' | '÷' => '/',
        'é' | 'è' => 'e',
        _ => '?',
    }
}
