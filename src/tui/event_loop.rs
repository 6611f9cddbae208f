//! The one place with threads and a clock. Everything arrives on one channel, and each turn of the
//! loop draws once.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::app::App;
use super::input::{Input, InputQueue};
use super::panes::pane_names;
use super::terminal::{Screen, Settings, TerminalEvent};
use super::work::{Answer, Effect, FileOutcome, FileTask, Job, Keeper, Query};
use crate::error::{Error, Result};
use crate::files::Disk;
use crate::progress::Progress;
use crate::report::bundle::free_name;

/// How long a key's frame waits for its answers, so that small dice never flash `computing`.
const GRACE: Duration = Duration::from_millis(5);
const PROGRESS_REFRESH: Duration = Duration::from_millis(125);

enum Message {
    Terminal(TerminalEvent),
    Answered(Query, Result<Answer>),
    FileDone(Arc<Progress>, FileTask, Result<FileOutcome>),
}

struct EventLoop {
    app: App,
    screen: Screen,
    keeper: Keeper,
    sender: Sender<Message>,
    messages: Receiver<Message>,
    /// What has arrived since the input was last looked at. It joins the queue between turns.
    arrived: Vec<Input>,
    inputs: InputQueue,
    /// When a pane that plays by itself moves on.
    next_tick: Option<Instant>,
    /// Saves are waited for at the end, so that they can remove their temporary files.
    saves: Vec<JoinHandle<()>>,
    has_quit: bool,
}

/// Runs the explorer until the user leaves it.
pub fn run(mut app: App, settings: Settings) -> Result<()> {
    let (sender, messages) = channel();
    let to_loop = sender.clone();
    let report = move |event| drop(to_loop.send(Message::Terminal(event)));

    let mut keeper = Keeper::in_state_folder();
    app.offer_tallies(keeper.take_over());
    let mut event_loop = EventLoop {
        app,
        keeper,
        screen: Screen::open(settings, report).map_err(unusable_terminal)?,
        sender,
        messages,
        arrived: Vec::new(),
        inputs: InputQueue::default(),
        next_tick: None,
        saves: Vec::new(),
        has_quit: false,
    };
    let outcome = event_loop.run();
    event_loop.close();
    outcome.map_err(unusable_terminal)
}

fn unusable_terminal(error: io::Error) -> Error {
    Error::file(
        format!("cannot use the terminal: {error}"),
        "run `dicesum table` for output that needs none",
    )
}

impl EventLoop {
    fn run(&mut self) -> io::Result<()> {
        self.settle(Instant::now() + GRACE)?;
        while !self.has_quit {
            self.start_jobs();
            self.draw()?;
            // Drawing can bring a list back from beyond its end, to rows that are not at hand.
            self.start_jobs();
            self.wait()?;
            self.gather_inputs()?;
            self.handle_inputs()?;
        }
        Ok(())
    }

    fn keep_tallies(&mut self) {
        self.screen.set_exit_notes(self.app.exit_notes());
        if let Some(failure) = self.keeper.keep(self.app.tallies_to_keep()) {
            self.app.warn(failure);
        }
    }

    fn draw(&mut self) -> io::Result<()> {
        self.keep_tallies();
        self.screen
            .draw(|buffer, theme| self.app.draw(buffer, theme))
    }

    /// Sleeps until something happens. With no work under way and nothing playing, that may be
    /// for ever.
    fn wait(&mut self) -> io::Result<()> {
        let now = Instant::now();
        let pace = self.app.pace();
        self.next_tick = pace.map(|pace| self.next_tick.unwrap_or(now + pace));
        let next_refresh = self.app.is_busy().then_some(now + PROGRESS_REFRESH);

        if self.arrived.is_empty() {
            let wake_up = [self.next_tick, next_refresh].into_iter().flatten().min();
            self.receive_one(wake_up)?;
        }
        while let Ok(message) = self.messages.try_recv() {
            self.receive(message)?;
        }

        if self.next_tick.is_some_and(|due| due <= Instant::now()) {
            self.next_tick = None;
            self.app.tick();
            self.settle(Instant::now() + GRACE)?;
        }
        Ok(())
    }

    /// Queues what has arrived. If that could be the start of a paste, it waits for the rest.
    fn gather_inputs(&mut self) -> io::Result<()> {
        while !self.arrived.is_empty() {
            self.inputs.extend(std::mem::take(&mut self.arrived));
            let Some(pause) = self.inputs.pause(self.app.recipient()) else {
                break;
            };
            let deadline = Instant::now() + pause;
            while self.arrived.is_empty() && self.receive_one(Some(deadline))? {}
        }
        Ok(())
    }

    fn handle_inputs(&mut self) -> io::Result<()> {
        let deadline = Instant::now() + GRACE;
        while !self.has_quit
            && let Some(input) = self.inputs.pop(self.app.recipient())
        {
            // Of a key that is held, only the last press needs its answers.
            let is_repeated = self.inputs.peek() == Some(&input);
            if let Some(effect) = self.app.update(input) {
                self.carry_out(effect)?;
                self.wait_for_answers(deadline)?;
            }
            if !is_repeated {
                self.settle(deadline)?;
            }
        }
        Ok(())
    }

    /// Starts the work that is needed, and gives it until `deadline` to finish.
    fn settle(&mut self, deadline: Instant) -> io::Result<()> {
        if self.start_jobs() > 0 {
            self.wait_for_answers(deadline)?;
        }
        Ok(())
    }

    fn wait_for_answers(&mut self, deadline: Instant) -> io::Result<()> {
        while !self.has_quit && self.app.is_busy() && self.receive_one(Some(deadline))? {
            self.start_jobs();
        }
        Ok(())
    }

    /// False if no message came in time.
    fn receive_one(&mut self, deadline: Option<Instant>) -> io::Result<bool> {
        let message = match deadline {
            Some(deadline) => {
                let time_left = deadline.saturating_duration_since(Instant::now());
                self.messages.recv_timeout(time_left).ok()
            }
            None => self.messages.recv().ok(),
        };
        let Some(message) = message else {
            return Ok(false);
        };
        self.receive(message)?;
        Ok(true)
    }

    fn receive(&mut self, message: Message) -> io::Result<()> {
        match message {
            Message::Answered(query, answer) => self.app.receive(&query, answer),
            Message::FileDone(progress, task, outcome) => {
                self.app.finish_file_task(&progress, task, outcome);
            }
            Message::Terminal(TerminalEvent::Inputs(inputs)) => self.arrived.extend(inputs),
            #[cfg(unix)]
            Message::Terminal(TerminalEvent::Suspend) => self.screen.suspend()?,
            #[cfg(unix)]
            Message::Terminal(TerminalEvent::Continued) => self.screen.resume()?,
            Message::Terminal(TerminalEvent::Quit) => self.has_quit = true,
        }
        Ok(())
    }

    /// Gives each new job a thread, and returns how many there were.
    fn start_jobs(&mut self) -> usize {
        let jobs = self.app.take_jobs();
        let started = jobs.len();
        for job in jobs {
            let sender = self.sender.clone();
            thread::spawn(move || work(job, &sender));
        }

        // Freeing a large table takes longer than a frame.
        let unneeded = self.app.take_unneeded_answers();
        if !unneeded.is_empty() {
            thread::spawn(move || drop(unneeded));
        }
        started
    }

    fn carry_out(&mut self, effect: Effect) -> io::Result<()> {
        match effect {
            Effect::File(task, progress) => self.start_file_task(task, progress),
            Effect::FindFreeName(dice) => {
                self.app.propose_name(free_name(&Disk, "".as_ref(), &dice))
            }
            Effect::Suspend => self.screen.suspend()?,
            Effect::Quit => self.has_quit = true,
        }
        Ok(())
    }

    fn start_file_task(&mut self, task: FileTask, progress: Arc<Progress>) {
        let is_save = task.is_save();
        let sender = self.sender.clone();
        let thread = thread::spawn(move || {
            let outcome = task.run(&Disk, &pane_names(), &progress);
            let _ = sender.send(Message::FileDone(progress, task, outcome));
        });
        if is_save {
            self.saves.push(thread);
        }
    }

    fn close(mut self) {
        self.keep_tallies();
        drop(self.screen);

        self.app.cancel_all_work();
        for save in self.saves {
            let _ = save.join();
        }
        // The system takes large tables back faster than dropping them would.
        std::mem::forget(self.app);
    }
}

fn work(job: Job, sender: &Sender<Message>) {
    let start = Instant::now();
    let answer = job.run();
    thread::sleep(job.query.least_time().saturating_sub(start.elapsed()));
    let _ = sender.send(Message::Answered(job.query, answer));
}
