//! A bar on standard error, for work that lasts while someone is watching.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::progress::Progress;

const PATIENCE: Duration = Duration::from_millis(500);
const REFRESH: Duration = Duration::from_millis(100);

enum Bar {
    Waiting,
    Shown(ProgressBar),
    /// Results are being written to the same terminal.
    Retired,
}

/// There is one standard error, and so one bar.
static BAR: Mutex<Bar> = Mutex::new(Bar::Waiting);

fn retire() {
    if let Ok(mut bar) = BAR.lock()
        && let Bar::Shown(shown) = std::mem::replace(&mut *bar, Bar::Retired)
    {
        shown.finish_and_clear();
    }
}

fn refresh(percent: u32) {
    let Ok(mut bar) = BAR.lock() else { return };
    if matches!(*bar, Bar::Waiting) && percent > 0 {
        let style = ProgressStyle::with_template("working [{bar:40}] {pos}%")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        *bar = Bar::Shown(ProgressBar::new(100).with_style(style.progress_chars("=> ")));
    }
    if let Bar::Shown(shown) = &*bar {
        shown.set_position(percent.into());
    }
}

pub(super) fn watching<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    if !io::stderr().is_terminal() {
        return work(progress);
    }
    std::thread::scope(|scope| {
        let (_alive, ended) = channel::<()>();
        scope.spawn(move || {
            let mut wait = PATIENCE;
            while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                refresh(progress.percent());
                wait = REFRESH;
            }
            retire();
        });
        work(progress)
    })
}

/// Standard output, which takes the bar away before it writes over it.
pub(super) struct Stdout {
    inner: io::StdoutLock<'static>,
    is_terminal: bool,
}

impl Stdout {
    pub fn new() -> Self {
        Self {
            inner: io::stdout().lock(),
            is_terminal: io::stdout().is_terminal(),
        }
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_terminal {
            retire();
        }
        self.inner.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
