//! Taking the terminal over, listening to it, and giving it back whatever happens.

use std::io::{self, BufWriter, Stdout, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::Sender;
use std::time::Duration;

use crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    Event, MouseEventKind,
};
use crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::Message;
use super::app::App;

/// Input that follows within this time belongs to the same burst.
const BURST_GAP: Duration = Duration::from_micros(100);
const LONGEST_BURST: usize = 4096;

static TAKEN: AtomicBool = AtomicBool::new(false);

fn take(mouse: bool) -> io::Result<()> {
    TAKEN.store(true, SeqCst);
    enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
    // An old Windows console has no bracketed paste, and is usable without it.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    if mouse {
        execute!(io::stdout(), EnableMouseCapture)
    } else {
        Ok(())
    }
}

/// Does its work once, and ignores errors: the terminal may be gone.
fn restore() {
    if TAKEN.swap(false, SeqCst) {
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
        let _ = disable_raw_mode();
    }
}

pub(super) fn print_after_exit(lines: &[String]) {
    let _ = lines
        .iter()
        .try_for_each(|line| writeln!(io::stderr(), "{line}"));
}

pub(super) struct Screen {
    /// Never dropped, since ratatui would then print about a dead terminal, and that aborts.
    terminal: std::mem::ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    #[cfg_attr(not(unix), expect(dead_code))]
    mouse: bool,
}

impl Screen {
    pub fn open(mouse: bool, sender: &Sender<Message>) -> io::Result<Self> {
        #[cfg(unix)]
        unix::watch(sender)?;
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
            // A panic on a worker would otherwise leave the program waiting for it.
            std::process::exit(101);
        }));
        let terminal = Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(
            1 << 16,
            io::stdout(),
        )))?;
        let screen = Self {
            terminal: std::mem::ManuallyDrop::new(terminal),
            mouse,
        };
        take(mouse)?;
        // The first poll is what starts listening for resizes, so it must come before the first frame.
        event::poll(Duration::ZERO)?;
        let sender = sender.clone();
        // Never joined: on a dead terminal, reading can spin for ever.
        std::thread::spawn(move || {
            while let Ok(events) = read_burst() {
                if !events.is_empty() && sender.send(Message::Input(events)).is_err() {
                    return;
                }
            }
            let _ = sender.send(Message::Quit);
        });
        Ok(screen)
    }

    pub fn draw(&mut self, app: &mut App) -> io::Result<()> {
        if !TAKEN.load(SeqCst) {
            return Ok(());
        }
        let drawn = self.terminal.draw(|frame| {
            app.viewport = super::views::draw(frame.buffer_mut(), app);
            if let Some(position) = app.viewport.cursor {
                frame.set_cursor_position(position);
            }
        });
        drawn.map(drop)
    }

    #[cfg(unix)]
    pub fn suspend(&mut self) -> io::Result<()> {
        restore();
        // This always stops the program, so a SIGCONT follows, and that takes the terminal again.
        signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)
    }

    #[cfg(unix)]
    pub fn resume(&mut self) -> io::Result<()> {
        // Touching the terminal from the background would stop the program again, perhaps with a signal to quit unread.
        if rustix::termios::tcgetpgrp(io::stdout())
            .is_ok_and(|group| group != rustix::process::getpgrp())
        {
            TAKEN.store(false, SeqCst);
            return Ok(());
        }
        // A shell resets the modes during a stop, without crossterm's knowledge.
        let _ = disable_raw_mode();
        take(self.mouse)?;
        // `Terminal::clear` would ask for the cursor's position, and the input thread would take the answer.
        let size = self.terminal.size()?;
        self.terminal.resize(size.into())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn read_burst() -> io::Result<Vec<Event>> {
    let mut events = vec![event::read()?];
    while events.len() < LONGEST_BURST && event::poll(BURST_GAP)? {
        events.push(event::read()?);
    }
    events.retain(
        |event| !matches!(event, Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved),
    );
    Ok(events)
}

#[cfg(unix)]
mod unix {
    use std::io;
    use std::sync::mpsc::Sender;

    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    use signal_hook::iterator::Signals;

    use super::Message;

    /// Turns signals, and the loss of the terminal, into messages.
    pub fn watch(sender: &Sender<Message>) -> io::Result<()> {
        let mut signals = Signals::new([SIGINT, SIGTERM, SIGQUIT, SIGHUP, SIGTSTP, SIGCONT])?;
        let (on_signal, on_hang_up) = (sender.clone(), sender.clone());
        std::thread::spawn(move || {
            signals.forever().try_for_each(|signal| {
                on_signal.send(match signal {
                    SIGTSTP => Message::Suspend,
                    SIGCONT => Message::Continued,
                    _ => Message::Quit,
                })
            })
        });
        // No SIGHUP comes when the shell above ignores it, but a poll for nothing still ends at a hang-up.
        std::thread::spawn(move || {
            let stdout = io::stdout();
            let mut watched = [PollFd::new(&stdout, PollFlags::empty())];
            while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
            if watched[0]
                .revents()
                .intersects(PollFlags::HUP | PollFlags::ERR)
            {
                let _ = on_hang_up.send(Message::Quit);
            }
        });
        Ok(())
    }
}
