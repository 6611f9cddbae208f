//! Faults that no input is known to cause. Each test runs itself again in a pseudo-terminal, and
//! that copy opens a screen and goes wrong on purpose.

#[path = "../../../tests/support/terminal.rs"]
mod support;

use rustix::process::Signal;
use support::{Terminal, command};

use super::{Screen, Settings};
use crate::tui::theme::Theme;

const IS_THE_COPY: &str = "DICESUM_TEST_COPY";
const EXIT_NOTES: &str = "an unsaved tally";

/// The terminal of a copy of the calling test, in which `fault` strikes while a frame is drawn.
fn drawing_with(fault: fn()) -> Terminal {
    if std::env::var_os(IS_THE_COPY).is_some() {
        let settings = Settings {
            theme: Theme::from_environment(false),
            mouse: true,
        };
        let mut screen = Screen::open(settings, |_| ()).unwrap();
        screen.set_exit_notes(vec![EXIT_NOTES.into()]);
        let _ = screen.draw(|_, _| {
            fault();
            None
        });
    }

    let program = std::env::current_exe().unwrap();
    let thread = std::thread::current();
    let arguments = ["--exact", thread.name().unwrap(), "--nocapture"];
    let mut copy = command(program.to_str().unwrap(), &arguments);
    copy.env(IS_THE_COPY, "1");
    copy.env("RUST_BACKTRACE", "0");
    Terminal::start(copy, 200, 24)
}

fn get_stuck() {
    println!("STUCK");
    loop {
        std::thread::park();
    }
}

#[track_caller]
fn assert_ends_soundly(terminal: &mut Terminal, status: u32) {
    assert_eq!(terminal.wait_for_exit(), status);
    assert!(terminal.is_restored());
    assert!(terminal.text().contains(EXIT_NOTES), "{}", terminal.text());
}

#[test]
fn a_panic_restores_the_terminal_and_can_be_read() {
    let mut terminal = drawing_with(|| panic!("on purpose"));

    assert_ends_soundly(&mut terminal, 101);
    assert!(terminal.text().contains("on purpose"));
}

#[test]
fn a_panic_on_a_worker_does_too() {
    let mut terminal = drawing_with(|| {
        std::thread::spawn(|| panic!("on purpose"));
        get_stuck();
    });

    assert_ends_soundly(&mut terminal, 101);
}

#[test]
fn ctrl_c_ends_a_program_that_is_stuck() {
    let mut terminal = drawing_with(get_stuck);
    terminal.wait_until(|terminal| terminal.text().contains("STUCK"));
    assert!(!terminal.is_restored());

    terminal.send("\x03");
    assert_ends_soundly(&mut terminal, 1);
}

#[test]
fn a_signal_ends_a_program_that_is_stuck() {
    let mut terminal = drawing_with(get_stuck);
    terminal.wait_until(|terminal| terminal.text().contains("STUCK"));

    terminal.signal(Signal::TERM);
    assert_ends_soundly(&mut terminal, 1);
}
