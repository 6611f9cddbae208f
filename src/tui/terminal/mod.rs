//! Taking the terminal over, and giving it back whatever happens. Only this module knows crossterm.

mod listen;
#[cfg(unix)]
mod signals;
#[cfg(all(test, unix))]
mod tests;
mod windows_keys;

use std::io::{self, BufWriter, Stdout, Write};
use std::mem::ManuallyDrop;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::Print;
use crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::input::Input;
use super::theme::{Glyphs, Theme, locale};

/// After Ctrl-C or a signal, the program has this long to end by itself.
const TIME_TO_QUIT: Duration = Duration::from_secs(1);
/// Then the terminal has this long to take the codes that restore it.
const TIME_TO_RESTORE: Duration = Duration::from_millis(200);

/// There is one terminal, and any thread may have to give it back.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);
static EXIT_NOTES: Mutex<Vec<String>> = Mutex::new(Vec::new());

pub struct Settings {
    pub theme: Theme,
    pub mouse: bool,
}

/// What the terminal and the system have to tell.
pub enum TerminalEvent {
    /// All that arrived together.
    Inputs(Vec<Input>),
    #[cfg(unix)]
    Suspend,
    /// The program goes on after a stop, and the screen may hold anything.
    #[cfg(unix)]
    Continued,
    /// A signal, or the loss of the terminal.
    Quit,
}

/// The terminal, for as long as the explorer has it.
pub struct Screen {
    /// Never dropped, since ratatui would then print about a dead terminal, and that aborts.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    settings: Settings,
}

impl Screen {
    pub fn open(
        settings: Settings,
        report: impl Fn(TerminalEvent) + Clone + Send + 'static,
    ) -> io::Result<Self> {
        #[cfg(unix)]
        signals::watch(report.clone())?;
        restore_on_panic();

        let output = BufWriter::with_capacity(1 << 16, io::stdout());
        let mut screen = Self {
            terminal: ManuallyDrop::new(Terminal::new(CrosstermBackend::new(output))?),
            settings,
        };
        take(screen.settings.mouse)?;

        // This asks the terminal a question, so it must come before anything else listens.
        if screen.settings.theme.has_graphics() && has_wide_symbols()? {
            screen.settings.theme.glyphs = Glyphs::Unambiguous;
        }
        listen::start(report);
        Ok(screen)
    }

    /// `draw` returns the place of the text cursor, if there is one.
    pub fn draw(
        &mut self,
        draw: impl FnOnce(&mut Buffer, Theme) -> Option<Position>,
    ) -> io::Result<()> {
        if !IS_TAKEN.load(SeqCst) {
            return Ok(());
        }
        self.terminal.draw(|frame| {
            if let Some(cursor) = draw(frame.buffer_mut(), self.settings.theme) {
                frame.set_cursor_position(cursor);
            }
        })?;
        Ok(())
    }

    /// Lines to leave on the terminal, however the program ends.
    pub fn set_exit_notes(&self, lines: Vec<String>) {
        if let Ok(mut exit_notes) = EXIT_NOTES.lock() {
            *exit_notes = lines;
        }
    }

    /// Stops the program until a shell continues it. With no such shell, it does nothing.
    pub fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        if signals::has_job_control() {
            restore();
            signals::stop()?;
        }
        Ok(())
    }

    #[cfg(unix)]
    pub fn resume(&mut self) -> io::Result<()> {
        // Touching the terminal from the background would stop the program again, perhaps with a
        // signal to quit unread.
        if signals::is_in_background() {
            IS_TAKEN.store(false, SeqCst);
            return Ok(());
        }

        // A shell resets the modes during a stop, without crossterm's knowledge.
        let _ = disable_raw_mode();
        take(self.settings.mouse)?;

        // `Terminal::clear` would ask for the cursor's position, and the input thread would take
        // the answer.
        let size = self.terminal.size()?;
        self.terminal.resize(size.into())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        leave();
    }
}

fn take(mouse: bool) -> io::Result<()> {
    IS_TAKEN.store(true, SeqCst);
    enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;

    // An old Windows console has no bracketed paste, and is usable without it.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    if mouse {
        execute!(io::stdout(), EnableMouseCapture)?;
    }
    Ok(())
}

/// Does its work once, and ignores errors: the terminal may be gone.
fn restore() {
    if IS_TAKEN.swap(false, SeqCst) {
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
        let _ = disable_raw_mode();
    }
}

/// Restores the terminal for good.
fn leave() {
    restore();
    if let Ok(mut exit_notes) = EXIT_NOTES.lock() {
        for line in exit_notes.drain(..) {
            let _ = writeln!(io::stderr(), "{line}");
        }
    }
}

fn restore_on_panic() {
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        leave();
        report_panic(panic);
        // A panic on a worker would otherwise leave the program waiting for it.
        std::process::exit(101);
    }));
}

/// Ends the program shortly, in case the thread that draws is stuck and cannot.
fn insist_on_quitting() {
    std::thread::spawn(|| {
        std::thread::sleep(TIME_TO_QUIT);

        // Writing can block too, if it is the terminal that is stuck. Leaving raw mode cannot.
        std::thread::spawn(leave);
        std::thread::sleep(TIME_TO_RESTORE);
        let _ = disable_raw_mode();
        std::process::exit(1);
    });
}

/// Whether symbols of ambiguous width take two columns here, found by printing one.
fn has_wide_symbols() -> io::Result<bool> {
    let is_east_asian =
        |locale: String| ["zh", "ja", "ko"].iter().any(|tag| locale.starts_with(tag));
    if !locale().map_or(cfg!(windows), is_east_asian) {
        return Ok(false);
    }

    execute!(io::stdout(), cursor::MoveTo(0, 0), Print('●'))?;
    let is_wide = cursor::position().is_ok_and(|(column, _)| column > 1);
    execute!(io::stdout(), Clear(ClearType::All))?;
    Ok(is_wide)
}
