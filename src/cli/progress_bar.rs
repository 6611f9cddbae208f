//! A bar on standard error, for work that lasts while someone is watching.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::progress::Progress;

/// Work that ends sooner shows no bar.
const FIRST_DELAY: Duration = Duration::from_millis(500);
const REFRESH_DELAY: Duration = Duration::from_millis(100);

enum BarState {
    Waiting,
    Shown(ProgressBar),
    /// The work has ended, or its results are being written to the same terminal.
    Retired,
}

/// There is one standard error, and so one bar.
static BAR: Mutex<BarState> = Mutex::new(BarState::Waiting);

/// Does `work`, while another thread shows how far it is.
pub(super) fn watching<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    if !io::stderr().is_terminal() {
        return work(progress);
    }

    thread::scope(|scope| {
        // Nothing is ever sent: the watcher learns of the end when the sender is dropped.
        let (_working, ended) = channel();
        scope.spawn(move || watch(progress, &ended));
        work(progress)
    })
}

fn watch(progress: &Progress, ended: &Receiver<()>) {
    let mut delay = FIRST_DELAY;
    while ended.recv_timeout(delay) == Err(RecvTimeoutError::Timeout) {
        refresh(progress.percent());
        delay = REFRESH_DELAY;
    }
    retire();
}

fn refresh(percent: u32) {
    let Ok(mut state) = BAR.lock() else {
        return;
    };

    if matches!(*state, BarState::Waiting) && percent > 0 {
        *state = BarState::Shown(new_bar());
    }
    if let BarState::Shown(bar) = &*state {
        bar.set_position(percent.into());
    }
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("working [{bar:40}] {pos}%")
        .unwrap_or_else(|_| ProgressStyle::default_bar())
        .progress_chars("=> ");
    ProgressBar::new(100).with_style(style)
}

fn retire() {
    let Ok(mut state) = BAR.lock() else {
        return;
    };

    if let BarState::Shown(bar) = &*state {
        bar.finish_and_clear();
    }
    *state = BarState::Retired;
}

/// Standard output, which takes the bar away before it writes over it.
pub(super) struct StdoutOverBar {
    stdout: io::StdoutLock<'static>,
    is_terminal: bool,
}

impl StdoutOverBar {
    pub fn new() -> Self {
        Self {
            stdout: io::stdout().lock(),
            is_terminal: io::stdout().is_terminal(),
        }
    }
}

impl Write for StdoutOverBar {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_terminal {
            retire();
        }
        self.stdout.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }
}
