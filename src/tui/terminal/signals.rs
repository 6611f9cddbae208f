//! Signals, job control and hang-up, on Unix.

use std::io;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
use rustix::termios::tcgetpgrp;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;

use super::{TerminalEvent, insist_on_quitting};
use crate::tui::input::Input;

/// Reports signals, and the loss of the terminal.
pub fn watch(report: impl Fn(TerminalEvent) + Clone + Send + 'static) -> io::Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGQUIT, SIGHUP, SIGTSTP, SIGCONT, SIGWINCH])?;
    let report_hang_up = report.clone();

    std::thread::spawn(move || {
        for signal in signals.forever() {
            report(match signal {
                SIGTSTP => TerminalEvent::Suspend,
                SIGCONT => TerminalEvent::Continued,
                // After a key that it cannot parse, crossterm is deaf to resizes until the next.
                SIGWINCH => TerminalEvent::Inputs(vec![Input::Resize]),
                _ => {
                    insist_on_quitting();
                    TerminalEvent::Quit
                }
            });
        }
    });

    std::thread::spawn(move || {
        if wait_for_hang_up() {
            insist_on_quitting();
            report_hang_up(TerminalEvent::Quit);
        }
    });
    Ok(())
}

/// No SIGHUP comes when the shell above ignores it, but a poll for nothing still ends at a hang-up.
fn wait_for_hang_up() -> bool {
    let stdout = io::stdout();
    let mut watched = [PollFd::new(&stdout, PollFlags::empty())];
    while poll(&mut watched, None) == Err(Errno::INTR) {}

    let [terminal] = watched;
    terminal
        .revents()
        .intersects(PollFlags::HUP | PollFlags::ERR)
}

/// Whether a shell could continue the program after a stop. Such a shell gives each job a process
/// group of its own, and hands it the terminal.
pub fn has_job_control() -> bool {
    let group = getpgrp();
    let is_own_group = getsid(None).is_ok_and(|leader| leader != group);
    is_own_group && tcgetpgrp(io::stdout()) == Ok(group)
}

pub fn is_in_background() -> bool {
    tcgetpgrp(io::stdout()).is_ok_and(|foreground| foreground != getpgrp())
}

/// Stops the whole job. The shell waits for its first process, which may be `cargo run` or a
/// script.
pub fn stop() -> io::Result<()> {
    Ok(kill_current_process_group(Signal::STOP)?)
}
