//! Choosing dice, coins, a spinner, a bag or cards with no notation, and changing what they hold.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::panel::{FRAME_HEIGHT, Panel};
use crate::dice::{Dice, Hue};
use crate::text::grouped;
use crate::tui::input::Key;
use crate::tui::surface::Surface;
use crate::tui::theme::{LIT, PLAIN, block_in};

const WIDTH: u16 = 38;

/// Each with the notation that it opens on.
const KINDS: [(&str, &str); 5] = [
    ("Dice", "2d6"),
    ("Coins", "3 coins"),
    ("A spinner", "spinner{red:3,blue:2,green:1}"),
    ("A bag of coloured balls", "2 from {3 red, 2 blue}"),
    ("A pack of cards", "2 cards"),
];
const COLOURS_OFFERED: usize = 6;

#[derive(Default)]
pub struct ThingsMenu {
    /// While they are being changed: each name, with how many have it.
    contents: Option<Vec<(String, u64)>>,
    current: usize,
}

pub enum ThingsChoice {
    Kind(&'static str),
    /// So many more of this name.
    More(String, i64),
    Close,
}

impl ThingsMenu {
    /// `None` unless the dice are a bag or a spinner with so many of each name.
    pub fn of_contents(dice: &Dice) -> Option<Self> {
        let mut menu = Self {
            contents: Some(dice.contents()?),
            current: 0,
        };
        let contents = menu.contents.as_mut()?;
        for (colour, hue) in &Hue::NAMED[..COLOURS_OFFERED] {
            if !contents
                .iter()
                .any(|(name, _)| Hue::named(name) == Some(*hue))
            {
                contents.push(((*colour).into(), 0));
            }
        }
        Some(menu)
    }

    /// The names stay where they are in the list.
    pub fn follow(&mut self, dice: &Dice) {
        let own = dice.contents().unwrap_or_default();
        for (name, count) in self.contents.iter_mut().flatten() {
            *count = own.iter().find(|it| it.0 == *name).map_or(0, |it| it.1);
        }
    }

    fn len(&self) -> usize {
        self.contents.as_ref().map_or(KINDS.len(), Vec::len)
    }

    /// `None` if the key only moves in the list.
    pub fn press(&mut self, key: Key) -> Option<ThingsChoice> {
        let more = |more| {
            Some(ThingsChoice::More(
                self.contents.as_ref()?[self.current].0.clone(),
                more,
            ))
        };
        match key {
            Key::Enter if self.contents.is_none() => {
                return Some(ThingsChoice::Kind(KINDS[self.current].1));
            }
            Key::Esc | Key::Enter | Key::Char('b') => return Some(ThingsChoice::Close),
            Key::Right | Key::Char('+' | '=' | 'l') => return more(1),
            Key::Left | Key::Char('-' | 'h') => return more(-1),
            Key::Up | Key::Char('k') | Key::WheelUp => {
                self.point_at(self.current.saturating_sub(1))
            }
            Key::Down | Key::Char('j') | Key::WheelDown => self.point_at(self.current + 1),
            _ => {}
        }
        None
    }

    pub fn point_at(&mut self, index: usize) {
        self.current = index.min(self.len() - 1);
    }

    /// It stands under the pane, so that the bag or the spinner stays in sight.
    pub fn height(&self) -> usize {
        self.len() + usize::from(FRAME_HEIGHT)
    }

    pub fn draw(&self, surface: &mut Surface, area: Rect) {
        let (title, hint) = match self.contents {
            Some(_) => ("How many of each?", "↑↓ choose; ←→ change; Enter closes"),
            None => ("What shall we use?", "↑↓ choose; Enter opens; Esc closes"),
        };
        let panel = Panel {
            title,
            hint,
            width: WIDTH,
            line_count: self.len(),
        };
        let key = if self.contents.is_some() {
            Key::Right
        } else {
            Key::Enter
        };
        panel.draw_list(surface, area, self.current, key, |index| self.line(index));
    }

    fn line(&self, index: usize) -> Line<'static> {
        let (mark, style) = if index == self.current {
            ("▶ ", LIT)
        } else {
            ("  ", PLAIN)
        };
        let Some((name, count)) = self.contents.as_ref().map(|it| &it[index]) else {
            return Line::styled(format!("{mark}{} ", KINDS[index].0), style);
        };
        let swatch = Span::styled("  ", Hue::named(name).map_or(PLAIN, block_in));
        Line::from(vec![
            mark.into(),
            swatch,
            " ".into(),
            Span::styled(format!(" {:>3} {name} ", grouped(count)), style),
        ])
    }
}
