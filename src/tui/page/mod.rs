//! The event loop of the web page. It runs in a worker, with one thread, and speaks JSON with
//! `web/worker.js`: messages come in, and a frame goes out before each spell of work.
//!
//! `ratzilla` is not used, since it needs the window, where work would freeze the page.

mod files;
mod picture;
mod shapes;
mod storage;

use std::collections::VecDeque;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use serde::{Deserialize, Serialize};
#[cfg(target_family = "wasm")]
use wasm_bindgen::prelude::wasm_bindgen;
use web_time::Instant;

use files::{BrowserFiles, Download};
use picture::PagePicture;
use storage::{StorageChange, Stored, to_json};

use super::app::{App, TallyRecord};
use super::input::{Input, Key};
use super::panes::pane_names;
use super::theme::{Glyphs, Theme};
use super::work::{Answer, Effect, Job, Query};
use crate::error::Result;
use crate::page_limits::MAX_FILE_BYTES;
use crate::report::bundle::free_name;
use crate::scene::Scene;

/// After so much work, the keys that have come meanwhile get their turn.
const SPELL: Duration = Duration::from_millis(15);
/// The address changes once the keys rest, since browsers limit how often it may.
const QUIET_BEFORE_LINK: Duration = Duration::from_millis(250);

const THEME: Theme = Theme {
    colour: true,
    glyphs: Glyphs::Unicode,
};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum PageMessage {
    Size(u16, u16),
    Link(String),
    Key(Key),
    Paste(String),
    Click(u16, u16),
    Drag(u16, u16),
    SeveralFiles,
    StorageFailed,
}

#[derive(Serialize)]
struct PageFrame {
    picture: PagePicture,
    cursor: Option<(u16, u16)>,
    /// Whether another frame is on its way.
    is_busy: bool,
    takes_text: bool,
    takes_file: bool,
    takes_drags: bool,
    link: Option<String>,
    storage: Option<StorageChange>,
    downloads: Vec<Download>,
}

/// The explorer behind a web page.
#[cfg_attr(target_family = "wasm", wasm_bindgen)]
pub struct Page {
    app: App,
    area: Rect,
    files: BrowserFiles,
    /// As the last frame left it.
    stored: TallyRecord,
    effect: Option<Effect>,
    jobs: VecDeque<Job>,
    /// An answer that must not come before its time.
    held_back: Option<(Instant, Query, Result<Answer>)>,
    next_tick: Option<Instant>,
    link_due: Option<Instant>,
}

#[cfg_attr(target_family = "wasm", wasm_bindgen)]
impl Page {
    /// `stored` is a `Stored` as JSON.
    pub fn open(seed: u32, link: &str, stored: &str) -> Self {
        let mut scene = Scene::default();
        scene.seed = seed.into();
        let mut page = Self {
            app: App::new(scene, None),
            area: Rect::ZERO,
            files: BrowserFiles::default(),
            stored: TallyRecord::default(),
            effect: None,
            jobs: VecDeque::new(),
            held_back: None,
            next_tick: None,
            link_due: None,
        };
        page.app.can_quit = false;
        page.begin(link, &serde_json::from_str(stored).unwrap_or_default());
        page
    }

    /// Takes a `PageMessage` as JSON.
    pub fn receive(&mut self, message: &str) {
        let Ok(message) = serde_json::from_str(message) else {
            return;
        };
        self.carry_out_effect();
        match message {
            PageMessage::Size(columns, rows) => self.area = Rect::new(0, 0, columns, rows),
            PageMessage::Link(text) => {
                (self.effect, self.link_due) = (self.app.follow_link(&text), None)
            }
            PageMessage::Key(key) => self.take(Input::Key(key)),
            PageMessage::Paste(text) => self.take(Input::Paste(text)),
            PageMessage::Click(x, y) => self.take(Input::Click(Position { x, y })),
            PageMessage::Drag(x, y) => self.take(Input::Drag(Position { x, y })),
            PageMessage::SeveralFiles => self.app.refuse_several_files(),
            PageMessage::StorageFailed => self
                .app
                .warn("this browser will not keep your tally, so save it with s".into()),
        }
    }

    /// So many of a file's bytes are enough to read it, or to see that it is too large.
    pub fn bytes_wanted() -> usize {
        MAX_FILE_BYTES + 1
    }

    /// For a file that was dropped or picked.
    pub fn receive_file(&mut self, name: &str, bytes: Vec<u8>) {
        self.carry_out_effect();
        self.link_due = Some(Instant::now() + QUIET_BEFORE_LINK);
        // The name goes through a prompt, where these would be read as quotes or flags.
        let name = name.trim().replace(['"', '\''], "’").replace("--", "–");
        self.files.given = Some((name.clone().into(), bytes));
        self.effect = self.app.take_file(&name);
    }

    /// A `PageFrame` as JSON.
    pub fn frame(&mut self) -> String {
        self.catch_up();
        let mut buffer = Buffer::empty(self.area);
        let cursor = self.app.draw(&mut buffer, THEME);
        // Drawing can bring a list back from beyond its end, to rows that are not at hand.
        self.take_jobs();

        let is_busy = self.app.is_busy() || self.effect.is_some();
        let is_link_due = !is_busy
            && self
                .link_due
                .take_if(|due| *due <= Instant::now())
                .is_some();
        let stored = std::mem::replace(&mut self.stored, self.app.tally_record());
        to_json(&PageFrame {
            picture: PagePicture::of(&buffer),
            cursor: cursor.map(Into::into),
            is_busy,
            takes_text: self.app.takes_text(),
            takes_file: self.app.takes_file(),
            takes_drags: self.app.takes_drags(),
            link: is_link_due.then(|| self.app.link()).flatten(),
            storage: StorageChange::between(&stored, &self.stored),
            downloads: self.files.downloads.take(),
        })
    }

    /// Works for a spell. Returns the milliseconds until the next frame, if one will be needed.
    pub fn work(&mut self) -> Option<f64> {
        let end = Instant::now() + SPELL;
        let mut has_worked = self.carry_out_effect();
        self.take_jobs();
        // What the screen does not wait for must not hold up a frame.
        while let Some(job) = self.jobs.pop_front() {
            if has_worked && (!job.query.is_awaited() || Instant::now() > end) {
                self.jobs.push_front(job);
                break;
            }
            self.run(job);
            has_worked = true;
        }
        if has_worked {
            return Some(0.0);
        }

        let held_back = self.held_back.as_ref().map(|(due, ..)| *due);
        let link_due = self.link_due.filter(|_| !self.app.is_busy());
        let next = [held_back, self.next_tick, link_due]
            .into_iter()
            .flatten()
            .min()?;
        Some(next.saturating_duration_since(Instant::now()).as_secs_f64() * 1e3)
    }
}

impl Page {
    fn begin(&mut self, link: &str, stored: &Stored) {
        let is_new_tab = stored.own().is_none();
        let mut own = stored.own().unwrap_or_default();
        let others = stored.others(&own);
        for tally in own.in_use.drain(..) {
            self.effect = self.app.restore_tally(tally);
            self.carry_out_effect();
        }
        self.effect = self.app.follow_link(link);
        let opens_lesson = self.effect.is_some();
        match is_new_tab && !opens_lesson && self.app.has_plain_screen() {
            true => self.app.offer_tallies(others),
            false => self.app.restore_tallies_put_aside(others, own),
        }
        // Without those in use, so that the first frame adds them to the shared list.
        self.stored = TallyRecord {
            in_use: Vec::new(),
            ..self.app.tally_record()
        };
    }

    /// The address stays as it was typed until the user does something.
    fn take(&mut self, input: Input) {
        self.effect = self.app.update(input);
        self.link_due = Some(Instant::now() + QUIET_BEFORE_LINK);
    }

    /// Does what has fallen due.
    fn catch_up(&mut self) {
        let now = Instant::now();
        if let Some((_, query, answer)) = self.held_back.take_if(|(due, ..)| *due <= now) {
            self.app.receive(&query, answer);
        }
        if self.next_tick.take_if(|due| *due <= now).is_some() {
            self.app.tick();
        }
        self.next_tick = self
            .app
            .pace()
            .map(|pace| self.next_tick.unwrap_or(now + pace));
        self.take_jobs();
    }

    fn take_jobs(&mut self) {
        self.jobs.extend(self.app.take_jobs());
        self.jobs
            .make_contiguous()
            .sort_by_key(|job| !job.query.is_awaited());
        self.app.take_unneeded_answers();
    }

    fn run(&mut self, job: Job) {
        let due = Instant::now() + job.query.least_time();
        let answer = job.run();
        match job.query.least_time() {
            Duration::ZERO => self.app.receive(&job.query, answer),
            // Only one batch of rolls is under way at a time.
            _ => self.held_back = Some((due, job.query, answer)),
        }
        self.take_jobs();
    }

    /// False if there was none.
    fn carry_out_effect(&mut self) -> bool {
        match self.effect.take() {
            Some(Effect::File(task, progress)) => {
                let outcome = task.run(&self.files, &pane_names(), &progress);
                self.app.finish_file_task(&progress, task, outcome);
            }
            Some(Effect::FindFreeName(dice)) => {
                self.app
                    .propose_name(free_name(&self.files, "".as_ref(), &dice))
            }
            Some(Effect::Suspend | Effect::Quit) => {}
            None => return false,
        }
        true
    }
}
