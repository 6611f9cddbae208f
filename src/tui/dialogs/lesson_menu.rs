//! The list of lessons.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::panel::Panel;
use crate::lesson::{LessonTitle, catalogue};
use crate::tui::input::Key;
use crate::tui::keys::Action;
use crate::tui::surface::Surface;
use crate::tui::theme::LIT;
use crate::tui::widgets::scroll::Scroll;

const WIDTH: u16 = 46;

pub struct LessonMenu {
    /// After them comes one more item, for a file.
    lessons: Vec<LessonTitle>,
    current: usize,
}

pub enum MenuChoice {
    BuiltIn(&'static str),
    File,
    Close,
}

impl LessonMenu {
    pub fn new() -> Self {
        Self {
            lessons: catalogue(),
            current: 0,
        }
    }

    /// `None` while the menu stays open.
    pub fn press(&mut self, key: Key) -> Option<MenuChoice> {
        let wanted = match key {
            Key::Esc | Key::Char('o') => return Some(MenuChoice::Close),
            Key::Enter => return Some(self.choice()),

            Key::Up | Key::Char('k') | Key::WheelUp => self.current.saturating_sub(1),
            Key::Down | Key::Char('j') | Key::WheelDown => self.current + 1,
            Key::Home | Key::PageUp => 0,
            Key::End | Key::PageDown => self.lessons.len(),
            // 0 stands for 10, as on a keyboard's top row.
            Key::Char('0') => 9,
            Key::Char(digit) => digit.to_digit(10)? as usize - 1,
            _ => self.current,
        };
        self.point_at(wanted);
        None
    }

    pub fn point_at(&mut self, index: usize) {
        self.current = index.min(self.lessons.len());
    }

    fn choice(&self) -> MenuChoice {
        match self.lessons.get(self.current) {
            Some(lesson) => MenuChoice::BuiltIn(lesson.name),
            None => MenuChoice::File,
        }
    }

    pub fn draw(&self, surface: &mut Surface, area: Rect) {
        let panel = Panel {
            title: "Lessons",
            hint: "↑↓ choose; Enter opens; Esc closes",
            width: WIDTH,
            line_count: self.lessons.len() + 1,
        };
        let mut scroll = Scroll::centred_on(self.current, area.height.saturating_sub(2).into());
        let list = panel.draw(surface, area, &mut scroll, |index| self.line(index));

        for (index, row) in (scroll.first()..).zip(list.rows()) {
            surface.on_click(row, Action::PointAt(index));
        }
    }

    fn line(&self, index: usize) -> Line<'static> {
        let text = match self.lessons.get(index) {
            Some(lesson) => format!("{:>2}  {}", index + 1, lesson.title),
            None => "    A lesson file of your own…".into(),
        };
        if index == self.current {
            Line::styled(format!("▶{text}"), LIT)
        } else {
            Line::from(format!(" {text}"))
        }
    }
}
