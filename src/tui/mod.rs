//! The explorer.
//!
//! ```text
//! input thread ─┐
//! signals ──────┼─ one channel ─ drain ─ App::handle ─ draw once
//! workers ──────┘                            └─ newest request ─ workers
//! ```

mod app;
mod canvas;
mod keys;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod views;
mod widgets;
mod worker;

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use app::App;
use crossterm::event::Event;
pub(crate) use keys::documented_keys;
use terminal::Screen;
pub(crate) use theme::Theme;
use worker::{Update, Workers};

use crate::error::{Error, Result};
use crate::lesson::Lesson;
use crate::scene::Scene;

/// How long a frame waits for results, so that small dice never flash a `computing` frame.
const GRACE: Duration = Duration::from_millis(8);
const PROGRESS_REFRESH: Duration = Duration::from_millis(125);
/// One cell of the Steps view, at a pace that a class can follow.
const PLAYBACK_PACE: Duration = Duration::from_millis(600);

pub(crate) struct Settings {
    pub theme: Theme,
    pub mouse: bool,
}

enum Message {
    /// All that arrived together.
    Input(Vec<Event>),
    Result(Update),
    /// The program was continued after a stop, and the screen may hold anything.
    #[cfg(unix)]
    Continued,
    #[cfg(unix)]
    Suspend,
    /// A signal, or the loss of the terminal.
    Quit,
}

struct EventLoop {
    app: App,
    screen: Screen,
    workers: Workers,
    messages: Receiver<Message>,
    inputs: VecDeque<Event>,
    next_cell: Option<Instant>,
}

pub(crate) fn run(scene: Scene, lesson: Option<Lesson>, settings: Settings) -> Result<()> {
    let (sender, messages) = channel();
    let mut app = App::new(scene, settings.theme);
    if let Some(lesson) = lesson {
        app.start_lesson(lesson);
    }
    let unusable = |error| {
        Error::file(
            format!("cannot use the terminal: {error}"),
            "run `dicesum table` for output that needs none",
        )
    };
    let screen = Screen::open(settings.mouse, &sender).map_err(unusable)?;
    let mut event_loop = EventLoop {
        app,
        screen,
        workers: Workers::new(sender),
        messages,
        inputs: VecDeque::new(),
        next_cell: None,
    };
    let outcome = event_loop.run();
    let EventLoop {
        app,
        screen,
        workers,
        ..
    } = event_loop;
    drop(screen);
    workers.finish();
    terminal::print_after_exit(&app.unsaved_tallies());
    // The system takes large tables back faster than dropping them would.
    std::mem::forget(app);
    outcome.map_err(unusable)
}

impl EventLoop {
    fn run(&mut self) -> std::io::Result<()> {
        while !self.app.quit {
            self.settle()?;
            self.app.percent = self
                .app
                .awaited()
                .map_or(0, |slot| self.workers.percent(slot));
            self.screen.draw(&mut self.app)?;
            self.wait()?;
            while let Some(event) = self.inputs.pop_front().filter(|_| !self.app.quit) {
                if self.app.needs_results_for(&event) {
                    self.settle()?;
                }
                self.app.handle(&event);
                #[cfg(unix)]
                if std::mem::take(&mut self.app.suspend) {
                    self.screen.suspend()?;
                }
            }
        }
        Ok(())
    }

    /// Hands out new work, and gives it a moment to finish.
    fn settle(&mut self) -> std::io::Result<()> {
        let deadline = Instant::now() + GRACE;
        let mut fresh = false;
        loop {
            for job in self.app.take_jobs() {
                fresh |= job.slot.is_awaited();
                self.workers.submit(job);
            }
            if !fresh || self.app.awaited().is_none() {
                return Ok(());
            }
            match self
                .messages
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
            {
                Ok(message) => self.receive(message)?,
                Err(_) => return Ok(()),
            }
        }
    }

    /// Sleeps until something happens. With no work and no playback, that is never.
    fn wait(&mut self) -> std::io::Result<()> {
        self.next_cell = self.app.is_playing().then(|| {
            self.next_cell
                .unwrap_or_else(|| Instant::now() + PLAYBACK_PACE)
        });
        let refresh = self
            .app
            .awaited()
            .map(|_| Instant::now() + PROGRESS_REFRESH);
        let mut message = match refresh.into_iter().chain(self.next_cell).min() {
            _ if !self.inputs.is_empty() || self.app.quit => None,
            Some(deadline) => self
                .messages
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
                .ok(),
            None => self.messages.recv().ok(),
        };
        while let Some(next) = message.take().or_else(|| self.messages.try_recv().ok()) {
            self.receive(next)?;
        }
        if self
            .next_cell
            .take_if(|due| *due <= Instant::now())
            .is_some()
        {
            self.app.step_playback(1);
        }
        Ok(())
    }

    fn receive(&mut self, message: Message) -> std::io::Result<()> {
        match message {
            Message::Input(events) => self.inputs.extend(events),
            Message::Result(update) => update(&mut self.app),
            #[cfg(unix)]
            Message::Continued => self.screen.resume()?,
            #[cfg(unix)]
            Message::Suspend => self.screen.suspend()?,
            Message::Quit => self.app.quit = true,
        }
        Ok(())
    }
}
