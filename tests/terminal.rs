//! The real program in a pseudo-terminal: keys, signals and hang-up.
#![cfg(unix)]

#[path = "support/terminal.rs"]
mod terminal;

use std::io::Read;
use std::time::Duration;

use rustix::process::Signal;
use terminal::{DOWN, END, RIGHT, Terminal, command, size};

const PROGRAM: &str = env!("CARGO_BIN_EXE_dicesum");

fn open(arguments: &[&str]) -> Terminal {
    let mut terminal = Terminal::start(command(PROGRAM, arguments), 80, 24);
    terminal.wait_for("quit");
    terminal
}

fn has_footer_in_row_50(terminal: &Terminal) -> bool {
    let text = terminal.text();
    text.lines().nth(49).is_some_and(|row| row.contains("quit"))
}

#[test]
fn arrows_change_the_dice_and_the_selection() {
    let mut terminal = open(&[]);
    terminal.wait_for("P(sum = 7) = 6/36");
    terminal.send(RIGHT);
    terminal.wait_for("P(sum = 10) = 27/216");
    terminal.send(&DOWN.repeat(2));
    terminal.wait_for("P(sum = 12) = 25/216");
}

#[test]
fn a_burst_of_a_thousand_keys_loses_none() {
    let mut terminal = open(&[]);
    terminal.send(&RIGHT.repeat(1000));
    terminal.wait_for("mean 3507");
    terminal.send(&format!("1000\r{END}"));
    terminal.wait_for("P(sum = 6000) ≈ 7.06e-779");
}

#[test]
fn the_terminal_is_restored_however_the_program_ends() {
    let endings: [&dyn Fn(&mut Terminal); 5] = [
        &|terminal| terminal.send("q"),
        &|terminal| terminal.send("e\x03"),
        &|terminal| terminal.send("30000\r\x03"),
        &|terminal| terminal.signal(Signal::INT),
        &|terminal| terminal.signal(Signal::TERM),
    ];
    for end in endings {
        let mut terminal = open(&[]);
        assert!(!terminal.is_restored());
        end(&mut terminal);
        assert_eq!(terminal.wait_for_exit(), 0);
        assert!(terminal.is_restored());
    }
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_the_program_continues() {
    let mut terminal = Terminal::start(
        command(
            "sh",
            &["-mc", "\"$0\"; echo stopped; read line; fg", PROGRAM],
        ),
        80,
        24,
    );
    terminal.wait_for("P(sum = 7)");
    terminal.send("\x1a");
    terminal.wait_until(|terminal| terminal.text().contains("stopped"));
    assert!(terminal.is_restored());
    terminal.send("\n");
    terminal.wait_for("P(sum = 7)");
    terminal.send(RIGHT);
    terminal.wait_for("P(sum = 10)");
}

#[test]
fn a_stopped_program_can_be_killed() {
    let script = "\"$0\"; kill %1; bg; wait; jobs; echo over";
    let mut terminal = Terminal::start(command("sh", &["-mc", script, PROGRAM]), 80, 24);
    terminal.wait_for("P(sum = 7)");
    terminal.send("\x1a");
    terminal.wait_until(|terminal| terminal.text().contains("over"));
    assert!(terminal.is_restored() && !terminal.text().contains("tty output"));
}

#[test]
fn the_program_exits_when_its_terminal_goes_even_if_no_signal_comes() {
    let pair = portable_pty::native_pty_system()
        .openpty(size(80, 24))
        .unwrap();
    // With no controlling terminal there is no SIGHUP at all.
    let mut detached = command(PROGRAM, &[]);
    detached.set_controlling_tty(false);
    let mut child = pair.slave.spawn_command(detached).unwrap();
    let (mut reader, mut seen) = (pair.master.try_clone_reader().unwrap(), Vec::new());
    while !String::from_utf8_lossy(&seen).contains("quit") {
        let mut buffer = [0; 4096];
        let length = reader.read(&mut buffer).unwrap();
        seen.extend(&buffer[..length]);
    }
    drop((reader, pair));
    let (sender, exited) = std::sync::mpsc::channel();
    let mut killer = child.clone_killer();
    std::thread::spawn(move || sender.send(child.wait().is_ok()));
    let outcome = exited.recv_timeout(Duration::from_secs(60));
    let _ = killer.kill();
    assert_eq!(outcome, Ok(true));
}

#[test]
fn an_idle_program_writes_nothing() {
    let mut terminal = open(&[]);
    terminal.wait_for("P(sum = 7)");
    assert!(!terminal.read(Duration::from_millis(300)));
}

#[test]
fn a_resized_window_is_filled() {
    let mut terminal = open(&[]);
    terminal.resize(160, 50);
    terminal.wait_until(has_footer_in_row_50);
}

#[test]
fn the_environment_can_ask_for_no_colour_and_for_ascii() {
    let mut plain = command(PROGRAM, &["--no-mouse"]);
    plain.env("NO_COLOR", "1");
    plain.env("LC_ALL", "C");
    let mut terminal = Terminal::start(plain, 80, 24);
    terminal.wait_for("P(<= 7) ~ 58.33%");
    let raw = String::from_utf8(terminal.raw.clone()).unwrap();
    assert!(raw.is_ascii() && !raw.contains("38;5") && !raw.contains("?1000h"));
}

#[test]
fn saving_never_overwrites_unasked() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("dicesum-1d6.svg"), "mine").unwrap();
    let mut in_folder = command(PROGRAM, &["d6"]);
    in_folder.cwd(folder.path());
    let mut terminal = Terminal::start(in_folder, 100, 24);
    terminal.wait_for("quit");
    for (keys, expected) in [
        ("t9 11 10 13 11 6\r", "about 75%"),
        ("s", "dicesum-1d6-2"),
        ("\x7f\x7f\r", "Overwrite"),
        ("n", "save as"),
        ("-new\r", "Saved"),
    ] {
        terminal.send(keys);
        terminal.wait_for(expected);
    }
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(read("dicesum-1d6.svg"), "mine");
    assert!(
        read("dicesum-1d6-new.csv")
            .starts_with("sum,count,probability,at_most,at_least\n1,1,0.166666666666667")
    );
    assert!(read("dicesum-1d6-new.svg").contains("60 real rolls"));
    assert!(read("dicesum-1d6-new-tally.csv").starts_with("sum,observed,expected\n1,9,10\n"));
    terminal.send("s\x15missing/name\r");
    terminal.wait_for("cannot write");
    assert_eq!(folder.path().read_dir().unwrap().count(), 4);
}

#[test]
fn an_unsaved_tally_outlives_ctrl_c() {
    let mut terminal = open(&["d6"]);
    terminal.send("t9 11 10 13 11 6\r");
    terminal.wait_for("Real rolls");
    terminal.send("\x03");
    terminal.wait_for_exit();
    assert!(terminal.text().contains("1:9 2:11 3:10 4:13 5:11 6:6"));
}

#[test]
fn ctrl_z_does_nothing_where_no_shell_could_continue_the_program() {
    let mut terminal = open(&[]);
    terminal.send("\x1a");
    terminal.send(RIGHT);
    terminal.wait_for("P(sum = 10)");
}

#[test]
fn ctrl_z_stops_a_script_that_runs_the_program_too() {
    let script = "sh -c '\"$0\"; true' \"$0\"; echo stopped; read line; fg";
    let mut terminal = Terminal::start(command("sh", &["-mc", script, PROGRAM]), 80, 24);
    terminal.wait_for("P(sum = 7)");

    terminal.send("\x1a");
    terminal.wait_until(|terminal| terminal.text().contains("stopped"));
    terminal.send("\n");
    terminal.wait_for("P(sum = 7)");
}

#[test]
fn a_resize_is_noticed_after_a_key_that_cannot_be_parsed() {
    let mut terminal = open(&[]);
    terminal.send("\x1b[99z");
    terminal.read(Duration::from_millis(100));

    terminal.resize(160, 50);
    terminal.wait_until(has_footer_in_row_50);
}

#[test]
fn a_mouse_move_right_after_escape_types_nothing() {
    let mut terminal = open(&[]);
    terminal.send(&format!("\x1b\x1b[<35;10;5M{RIGHT}"));
    terminal.wait_for("P(sum = 10)");
}

#[test]
fn cells_that_arrive_as_keystrokes_are_one_tally() {
    let mut terminal = open(&["d6"]);
    terminal.press("t");
    terminal.send("1\t9\r2\t11\r3\t10\r4\t13\r5\t11\r6\t6\r");
    terminal.wait_for("6 6↵");

    terminal.send("\r");
    terminal.wait_for("Real rolls: 60");
}

#[test]
fn an_east_asian_terminal_is_asked_how_wide_its_symbols_are() {
    for (answer, bar) in [("\x1b[1;2R", "██"), ("\x1b[1;3R", "##")] {
        let mut in_japan = command(PROGRAM, &["3d6"]);
        in_japan.env("LC_ALL", "ja_JP.UTF-8");
        let mut terminal = Terminal::start(in_japan, 80, 24);

        terminal.wait_until(|terminal| terminal.raw.ends_with(b"\x1b[6n"));
        terminal.send(answer);
        terminal.wait_for(bar);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_table_that_memory_cannot_hold_gives_a_message() {
    let script = "ulimit -v 900000; exec \"$0\" 36000d6";
    let mut terminal = Terminal::start(command("sh", &["-c", script, PROGRAM]), 80, 24);
    terminal.wait_for("P(sum = 126000)");
    terminal.send("i");
    terminal.wait_for("not enough free memory");

    terminal.send("i3\r");
    terminal.wait_for("P(sum = 10)");
    terminal.send("q");
    assert_eq!(terminal.wait_for_exit(), 0);
    assert!(terminal.is_restored());
}

#[test]
fn a_tally_outlasts_a_hang_up_and_a_kill() {
    for signal in [Signal::HUP, Signal::KILL] {
        let state = tempfile::tempdir().unwrap();
        let start = || {
            let mut command = command(PROGRAM, &["d6"]);
            command.env("HOME", state.path());
            command.env("XDG_STATE_HOME", state.path());
            Terminal::start(command, 80, 24)
        };

        let mut first = start();
        first.wait_for("quit");
        first.send("t9 11 10 13 11 6\r");
        first.wait_for("Real rolls: 60");
        first.signal(signal);
        first.wait_for_exit();

        let mut second = start();
        second.wait_for("you left your tally of 60 rolls of 1d6");
        second.send("u");
        second.wait_for("Real rolls: 60");
    }
}

#[test]
fn esc_and_a_key_that_arrive_as_one_are_two() {
    let mut terminal = open(&[]);
    terminal.send("e");
    terminal.wait_until(|it| !it.text().contains("quit"));
    terminal.send("\x1b\x03");
    assert_eq!(terminal.wait_for_exit(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn the_views_open_under_a_limit_on_addresses() {
    let script = "ulimit -v 153600; exec \"$0\" d6";
    let mut terminal = Terminal::start(command("sh", &["-c", script, PROGRAM]), 80, 24);
    terminal.wait_for("quit");
    terminal.send("t9 11 10 13 11 6\r");
    terminal.wait_for("Real rolls: 60");
    terminal.send(&format!("{RIGHT}\t\t\t\t\t\tq"));
    terminal.wait_for("Quit all the same?");
}
