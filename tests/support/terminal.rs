//! A program in a pseudo-terminal, and the screen that it has drawn. The tests, the benchmark and
//! the pictures share it.
#![allow(dead_code, reason = "each user needs a part of it")]

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const END: &str = "\x1b[F";

/// Generous, since it is only reached when something is broken.
const DEADLINE: Duration = Duration::from_secs(60);

pub struct Terminal {
    pub parser: vt100::Parser,
    pub raw: Vec<u8>,
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    writer: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
}

pub fn command(program: &str, arguments: &[&str]) -> CommandBuilder {
    let mut command = CommandBuilder::new(program);
    command.args(arguments);
    command.env("TERM", "xterm-256color");
    command.env("LC_ALL", "C.UTF-8");
    command.env_remove("NO_COLOR");

    // A new one each time, so that no run is offered the tally of another, or the user's own.
    let home = tempfile::tempdir().unwrap().path().to_owned();
    command.cwd(std::env::temp_dir());
    command.env("HOME", &home);
    command.env("XDG_STATE_HOME", &home);
    command
}

pub fn size(cols: u16, rows: u16) -> PtySize {
    PtySize {
        rows,
        cols,
        pixel_width: 0,
        pixel_height: 0,
    }
}

impl Terminal {
    pub fn start(command: CommandBuilder, columns: u16, rows: u16) -> Self {
        let pair = native_pty_system().openpty(size(columns, rows)).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut buffer)
                && sender.send(buffer[..length].to_vec()).is_ok()
            {}
        });
        let writer = pair.master.take_writer().unwrap();
        Self {
            parser: vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0),
            raw: Vec::new(),
            child,
            master: pair.master,
            writer,
            output,
        }
    }

    pub fn send(&mut self, keys: &str) {
        self.writer.write_all(keys.as_bytes()).unwrap();
    }

    pub fn signal(&self, signal: Signal) {
        let process = Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap();
        kill_process(process, signal).unwrap();
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        let screen = self.parser.screen_mut();
        screen.set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.master.resize(size(columns, rows)).unwrap();
    }

    /// Whether every mode is as a shell expects to find it.
    pub fn is_restored(&self) -> bool {
        let screen = self.parser.screen();
        let modes = format!("{:?}", self.master.get_termios().unwrap().local_flags);
        modes.contains("ICANON")
            && !screen.alternate_screen()
            && !screen.hide_cursor()
            && !screen.bracketed_paste()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    }

    pub fn text(&self) -> String {
        self.parser.screen().contents()
    }

    /// False if nothing came in time.
    pub fn read(&mut self, timeout: Duration) -> bool {
        let Ok(bytes) = self.output.recv_timeout(timeout) else {
            return false;
        };
        self.parser.process(&bytes);
        self.raw.extend(bytes);
        true
    }

    #[track_caller]
    pub fn wait_until(&mut self, done: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + DEADLINE;
        while !done(self) {
            assert!(
                self.read(deadline.saturating_duration_since(Instant::now())),
                "gave up waiting on:\n{}",
                self.text()
            );
        }
    }

    /// Every frame ends by hiding the cursor or by placing it.
    pub fn is_between_frames(&self) -> bool {
        let tail = String::from_utf8_lossy(&self.raw[self.raw.len().saturating_sub(20)..]);
        tail.ends_with("\x1b[?25l") || tail.contains("\x1b[?25h") && tail.ends_with('H')
    }

    /// Waits for a whole frame that has `text` and no work under way.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        let is_finished = |screen: String| {
            screen.contains(text) && !screen.contains("computing") && !screen.contains("Esc stops")
        };
        self.wait_until(|terminal| terminal.is_between_frames() && is_finished(terminal.text()));
    }

    /// Presses keys, and waits for the next frame.
    #[track_caller]
    pub fn press(&mut self, keys: &str) {
        while self.read(Duration::ZERO) {}
        let before = self.raw.len();
        self.send(keys);
        self.wait_until(|terminal| terminal.raw.len() > before && terminal.is_between_frames());
    }

    /// Reads to the end of the output, and returns the exit status.
    pub fn wait_for_exit(&mut self) -> u32 {
        while self.read(DEADLINE) {}
        let _ = self.child.kill();
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
