//! Choosing how much homework to make, and on what.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::panel::Panel;
use crate::exercises::{
    Bank, HomeworkOrder, MAX_LEVEL, MAX_QUESTIONS, MAX_VERSIONS, USUAL_QUESTIONS, topic_in_words,
};
use crate::text::capitalised;
use crate::tui::input::Key;
use crate::tui::surface::Surface;
use crate::tui::theme::{LIT, PLAIN};

const WIDTH: u16 = 56;

pub struct HomeworkMenu {
    order: HomeworkOrder,
    rows: Vec<HomeworkRow>,
    current: usize,
}

enum HomeworkRow {
    Questions,
    Versions,
    Level,
    /// With none, the row stands for all of them.
    Topic(Option<String>),
}

impl HomeworkMenu {
    pub fn new(seed: u64) -> Self {
        use HomeworkRow::{Level, Questions, Topic, Versions};

        let mut rows = vec![Questions, Versions, Level, Topic(None)];
        let bank = Bank::built_in();
        rows.extend(bank.topics().into_iter().map(|it| Topic(Some(it.into()))));
        let order = HomeworkOrder {
            topics: Vec::new(),
            level: None,
            questions: USUAL_QUESTIONS,
            versions: 1,
            seed,
        };
        Self {
            order,
            rows,
            current: 0,
        }
    }

    /// The topics are in the order of the list, since their order bears on the questions.
    pub fn order(&self) -> HomeworkOrder {
        let topics = self.rows.iter().filter_map(|row| match row {
            HomeworkRow::Topic(topic) => topic.clone().filter(|it| self.order.topics.contains(it)),
            _ => None,
        });
        HomeworkOrder {
            topics: topics.collect(),
            ..self.order
        }
    }

    /// Any key but Enter and Esc.
    pub fn press(&mut self, key: Key) {
        match key {
            Key::Up | Key::Char('k') | Key::WheelUp => {
                self.point_at(self.current.saturating_sub(1))
            }
            Key::Down | Key::Char('j') | Key::WheelDown => self.point_at(self.current + 1),
            Key::Right | Key::Char('+' | '=' | 'l' | ' ') => self.change(1),
            Key::Left | Key::Char('-' | 'h') => self.change(-1),
            Key::PageUp | Key::Home => self.point_at(0),
            Key::PageDown | Key::End => self.point_at(self.rows.len()),
            Key::ShiftRight => self.change(10),
            Key::ShiftLeft => self.change(-10),
            _ => {}
        }
    }

    pub fn point_at(&mut self, index: usize) {
        self.current = index.min(self.rows.len() - 1);
    }

    fn change(&mut self, more: i8) {
        let order = &mut self.order;
        let moved = |number: u8, least, most| number.saturating_add_signed(more).clamp(least, most);
        match &self.rows[self.current] {
            HomeworkRow::Questions => order.questions = moved(order.questions, 1, MAX_QUESTIONS),
            HomeworkRow::Versions => order.versions = moved(order.versions, 1, MAX_VERSIONS),
            HomeworkRow::Level => {
                order.level =
                    Some(moved(order.level.unwrap_or(0), 0, MAX_LEVEL)).filter(|it| *it > 0)
            }
            HomeworkRow::Topic(None) => order.topics.clear(),
            HomeworkRow::Topic(Some(topic)) if order.topics.contains(topic) => {
                order.topics.retain(|it| it != topic)
            }
            HomeworkRow::Topic(Some(topic)) => order.topics.push(topic.clone()),
        }
    }

    pub fn draw(&self, surface: &mut Surface, area: Rect) {
        let panel = Panel {
            title: "Homework",
            hint: "←→ change; Enter saves; Esc closes",
            width: WIDTH,
            line_count: self.rows.len(),
        };
        panel.draw_list(surface, area, self.current, Key::Right, |index| {
            self.line(index)
        });
    }

    fn line(&self, index: usize) -> Line<'static> {
        let order = &self.order;
        let tick = |is_chosen| if is_chosen { "[x]" } else { "[ ]" };
        let text = match &self.rows[index] {
            HomeworkRow::Questions => format!("Questions on each sheet: {}", order.questions),
            HomeworkRow::Versions => {
                format!("Versions, each with its own numbers: {}", order.versions)
            }
            HomeworkRow::Level => match order.level {
                Some(level) => format!("Level: {level} of {MAX_LEVEL}, where 1 is the easiest"),
                None => "Level: easy and hard together".into(),
            },
            HomeworkRow::Topic(None) => {
                format!("{} A bit of everything", tick(order.topics.is_empty()))
            }
            HomeworkRow::Topic(Some(topic)) => {
                format!(
                    "{} {}",
                    tick(order.topics.contains(topic)),
                    capitalised(&topic_in_words(topic))
                )
            }
        };
        match index == self.current {
            true => Line::styled(format!("▶ {text}"), LIT),
            false => Line::styled(format!("  {text}"), PLAIN),
        }
    }
}
