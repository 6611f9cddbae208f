//! The list of lessons, and that of the topics to practise.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::panel::Panel;
use crate::exercises::{Bank, topic_in_words};
use crate::lesson::catalogue;
use crate::text::capitalised;
use crate::tui::input::Key;
use crate::tui::surface::Surface;
use crate::tui::theme::LIT;

const WIDTH: u16 = 60;

pub struct Menu {
    title: &'static str,
    items: Vec<(String, MenuChoice)>,
    current: usize,
}

#[derive(Clone)]
pub enum MenuChoice {
    Lesson(&'static str),
    Worksheet(&'static str),
    LessonFile,
    Homework,
    Topics,
    /// With no topic, all are mixed.
    Practice(Option<String>),
    Close,
}

impl Menu {
    pub fn of_lessons() -> Self {
        let lessons = catalogue()
            .into_iter()
            .map(|it| (it.title, MenuChoice::Lesson(it.name)));
        let others = [
            ("Make homework…", MenuChoice::Homework),
            ("Practise by yourself…", MenuChoice::Topics),
            ("A lesson file of your own…", MenuChoice::LessonFile),
        ];
        Self::new("Lessons", lessons, &others)
    }

    pub fn of_topics() -> Self {
        let bank = Bank::built_in();
        let topics = bank.topics().into_iter();
        let each = topics.map(|it| {
            (
                capitalised(&topic_in_words(it)),
                MenuChoice::Practice(Some(it.into())),
            )
        });
        let mixed = ("A bit of everything".into(), MenuChoice::Practice(None));
        Self::new("Practice", [mixed].into_iter().chain(each), &[])
    }

    fn new(
        title: &'static str,
        numbered: impl Iterator<Item = (String, MenuChoice)>,
        others: &[(&str, MenuChoice)],
    ) -> Self {
        let numbered = (1..)
            .zip(numbered)
            .map(|(number, (text, choice))| (format!("{number:>2}  {text}"), choice));
        let others = others
            .iter()
            .map(|(text, choice)| (format!("    {text}"), choice.clone()));
        Self {
            title,
            items: numbered.chain(others).collect(),
            current: 0,
        }
    }

    /// `None` while the menu stays open.
    pub fn press(&mut self, key: Key) -> Option<MenuChoice> {
        let wanted = match key {
            Key::Esc | Key::Char('o') => return Some(MenuChoice::Close),
            Key::Enter => return Some(self.items[self.current].1.clone()),
            Key::Char('w') => return self.lit_lesson().map(MenuChoice::Worksheet),

            Key::Up | Key::Char('k') | Key::WheelUp => self.current.saturating_sub(1),
            Key::Down | Key::Char('j') | Key::WheelDown => self.current + 1,
            Key::Home | Key::PageUp => 0,
            Key::End | Key::PageDown => self.items.len(),
            // 0 stands for 10, as on a keyboard's top row.
            Key::Char('0') => 9,
            Key::Char(digit) => digit.to_digit(10)? as usize - 1,
            _ => self.current,
        };
        self.point_at(wanted);
        None
    }

    fn lit_lesson(&self) -> Option<&'static str> {
        match self.items[self.current].1 {
            MenuChoice::Lesson(name) => Some(name),
            _ => None,
        }
    }

    pub fn point_at(&mut self, index: usize) {
        self.current = index.min(self.items.len() - 1);
    }

    pub fn draw(&self, surface: &mut Surface, area: Rect) {
        let panel = Panel {
            title: self.title,
            hint: match self.lit_lesson() {
                Some(_) => "Enter opens; w saves a worksheet; Esc closes",
                None => "↑↓ choose; Enter opens; Esc closes",
            },
            width: WIDTH,
            line_count: self.items.len(),
        };
        panel.draw_list(surface, area, self.current, Key::Enter, |index| {
            self.line(index)
        });
    }

    fn line(&self, index: usize) -> Line<'static> {
        let text = self.items.get(index).map_or("", |it| &it.0);
        if index == self.current {
            Line::styled(format!("▶{text}"), LIT)
        } else {
            Line::from(format!(" {text}"))
        }
    }
}
