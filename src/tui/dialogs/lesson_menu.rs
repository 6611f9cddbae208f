//! The list of lessons.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::panel::Panel;
use crate::lesson::{LessonTitle, catalogue};
use crate::tui::keys::Action;
use crate::tui::surface::Surface;
use crate::tui::theme::LIT;
use crate::tui::widgets::scroll::Scroll;

const WIDTH: u16 = 44;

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
    pub fn act(&mut self, action: Action) -> Option<MenuChoice> {
        let last = self.lessons.len();
        let wanted = match action {
            Action::Escape | Action::ChooseLesson => return Some(MenuChoice::Close),
            Action::LessonForward => return Some(self.choice()),

            Action::MoveSelection(by) => self.current.saturating_add_signed(by as isize),
            Action::SelectLowest | Action::PageSelection(..0) => 0,
            Action::SelectHighest | Action::PageSelection(_) => last,
            Action::PointAtLesson(index) => index,
            // 0 stands for 10, as on a keyboard's top row.
            Action::TypeDice(Some('0')) => 9,
            Action::TypeDice(Some(digit)) => digit.to_digit(10)? as usize - 1,
            _ => self.current,
        };
        self.current = wanted.min(last);
        None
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
            surface.on_click(row, Action::PointAtLesson(index));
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
