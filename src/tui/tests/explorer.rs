//! An `App`, with the test in the place of the event loop.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use crate::files::Disk;
use crate::report::bundle::free_name;
use crate::scene::{PaneName, Scene};
use crate::text::joined;
use crate::tui::app::App;
use crate::tui::input::{Input, InputQueue, Key};
use crate::tui::panes::pane_names;
use crate::tui::theme::{Glyphs, Theme};
use crate::tui::work::{Effect, Job, Query};

pub struct Explorer {
    pub app: App,
    pub size: Size,
    pub theme: Theme,
    /// Started, and not answered yet.
    pub jobs: Vec<Job>,
    queue: InputQueue,
    pub effects: Vec<Effect>,
    pub has_quit: bool,
}

/// One character for each key, so that a string is a sequence of presses.
fn key(character: char) -> Input {
    Input::Key(match character {
        '←' => Key::Left,
        '→' => Key::Right,
        '↑' => Key::Up,
        '↓' => Key::Down,
        '⇞' => Key::PageUp,
        '⇟' => Key::PageDown,
        '⇱' => Key::Home,
        '⇲' => Key::End,
        '⇥' => Key::Tab,
        '⇤' => Key::ShiftTab,
        '⎋' => Key::Esc,
        '⌫' => Key::Backspace,
        '⌧' => Key::Ctrl('u'),
        '⏎' => Key::Enter,
        other => Key::Char(other),
    })
}

pub fn scene_of(entry: &str) -> Scene {
    let mut scene = Scene::default();
    scene.enter(entry.parse().unwrap());
    scene
}

impl Explorer {
    pub fn on(entry: &str) -> Self {
        Self::of(App::new(scene_of(entry), None))
    }

    pub fn in_pane(pane: PaneName, entry: &str) -> Self {
        let mut scene = scene_of(entry);
        scene.show(pane);
        Self::of(App::new(scene, None))
    }

    pub fn of(app: App) -> Self {
        let mut explorer = Self {
            app,
            size: Size::new(80, 24),
            theme: Theme {
                colour: true,
                glyphs: Glyphs::Unicode,
            },
            jobs: Vec::new(),
            queue: InputQueue::default(),
            effects: Vec::new(),
            has_quit: false,
        };
        explorer.finish_work();
        explorer
    }

    /// Presses keys one by one, each after all that the one before has started is done.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for character in keys.chars() {
            self.send(key(character)).finish_work();
        }
        self
    }

    /// Presses keys one by one, and answers nothing.
    pub fn press_without_waiting(&mut self, keys: &str) -> &mut Self {
        for character in keys.chars() {
            self.send(key(character));
        }
        self
    }

    /// Delivers keys all at once, as a paste arrives on Windows.
    pub fn burst(&mut self, keys: &str) -> &mut Self {
        self.queue.extend(keys.chars().map(key).collect());
        while let Some(input) = self.queue.pop(self.app.recipient()) {
            self.send(input).finish_work();
        }
        self
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.send(Input::Paste(text.into())).finish_work()
    }

    #[track_caller]
    pub fn click_on(&mut self, text: &str) -> &mut Self {
        let place = self.place_of(text);
        self.send(Input::Click(place)).finish_work()
    }

    #[track_caller]
    pub fn place_of(&mut self, text: &str) -> Position {
        let screen = self.text();
        let mut rows = screen.lines().enumerate();
        let (row, (before, _)) = rows
            .find_map(|(row, line)| Some((row, line.split_once(text)?)))
            .unwrap();
        Position::new(before.chars().count() as u16, row as u16)
    }

    pub fn send(&mut self, input: Input) -> &mut Self {
        self.effects.extend(self.app.update(input));
        self.collect_jobs();
        self
    }

    /// Timings are left out, since they differ from run to run.
    pub fn collect_jobs(&mut self) {
        let jobs = self.app.take_jobs().into_iter();
        self.jobs
            .extend(jobs.filter(|job| !matches!(job.query, Query::Timing { .. })));
    }

    /// Runs one of the jobs that have been started, and delivers its answer.
    pub fn answer(&mut self, index: usize) -> &mut Self {
        let job = self.jobs.remove(index);
        self.app.receive(&job.query, job.run());
        self.collect_jobs();
        self
    }

    pub fn finish_work(&mut self) -> &mut Self {
        loop {
            // Drawing sets the scroll positions, which queries depend on.
            self.collect_jobs();
            self.buffer();
            self.collect_jobs();

            if let Some(effect) = self.effects.pop() {
                self.carry_out(effect);
            } else if self.jobs.is_empty() {
                return self;
            } else {
                self.answer(0);
            }
        }
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::File(task, progress) => {
                let outcome = task.run(&Disk, &pane_names(), &progress);
                self.app.finish_file_task(&progress, task, outcome);
            }
            Effect::FindFreeName(dice) => {
                self.app.propose_name(free_name(&Disk, "".as_ref(), &dice))
            }
            Effect::Quit => self.has_quit = true,
            Effect::Suspend => {}
        }
    }

    pub fn buffer(&mut self) -> Buffer {
        let mut buffer = Buffer::empty(Rect::from((Position::ORIGIN, self.size)));
        self.app.draw(&mut buffer, self.theme);
        buffer
    }

    pub fn text(&mut self) -> String {
        let buffer = self.buffer();
        let mut text = String::new();
        for row in buffer.area.rows() {
            let line: String = row.positions().map(|at| buffer[at].symbol()).collect();
            text += line.trim_end();
            text.push('\n');
        }
        text
    }

    /// Spaces and line breaks count alike.
    fn has(&mut self, text: &str) -> bool {
        let words = |text: &str| joined(text.split_whitespace(), " ");
        words(&self.text()).contains(&words(text))
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.has(text), "no \"{text}\" in\n{}", self.text());
        self
    }

    /// The words in their order, whatever stands between them.
    #[track_caller]
    pub fn shows_beside_dice(&mut self, text: &str) -> &mut Self {
        let screen = self.text();
        let mut on_screen = screen.split_whitespace();
        let has_all = text
            .split_whitespace()
            .all(|word| on_screen.any(|it| it == word));
        assert!(has_all, "no \"{text}\" in\n{screen}");
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, text: &str) -> &mut Self {
        assert!(!self.has(text), "\"{text}\" in\n{}", self.text());
        self
    }
}
