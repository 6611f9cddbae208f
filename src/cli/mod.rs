//! The commands: arguments in, an exit status out. Each command has a file of its name.

mod arguments;
mod check;
mod completions;
mod console;
mod examples;
mod exercises;
mod explore;
mod lesson;
mod man;
mod methods;
mod plot;
mod prob;
mod progress_bar;
mod roll;
mod steps;
mod table;
mod teaching;
mod trend;
mod values;
mod ways;

use std::process::ExitCode;

use clap::Parser;

use arguments::{Arguments, Command};
use console::{on_console, remark, remark_on_notation};

use crate::error::{Error, Kind, Result};

/// The exit status for a file that cannot be opened or written.
const FAILED: u8 = 1;
/// The exit status for input that is refused.
const REFUSED: u8 = 2;

pub(crate) fn main() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(message) => return report_usage(&message),
    };

    match run(arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => report_error(&error),
    }
}

fn run(arguments: Arguments) -> Result<()> {
    let Some(command) = arguments.command else {
        return explore::run(&arguments.explore);
    };

    for notation in command.notations() {
        remark_on_notation(notation);
    }

    match &command {
        Command::Table(arguments) => on_console(|console| table::run(console, arguments)),
        Command::Prob(arguments) => on_console(|console| prob::run(console, arguments)),
        Command::Trend(arguments) => on_console(|console| trend::run(console, arguments)),
        Command::Ways(arguments) => on_console(|console| ways::run(console, arguments)),
        Command::Steps(arguments) => on_console(|console| steps::run(console, arguments)),
        Command::Methods(arguments) => on_console(|console| methods::run(console, arguments)),
        Command::Roll(arguments) => on_console(|console| roll::run(console, arguments)),
        Command::Check(arguments) => on_console(|console| check::run(console, arguments)),
        Command::Plot(arguments) => on_console(|console| plot::run(console, arguments)),
        Command::Lesson(arguments) => lesson::run(arguments),
        Command::Practice(arguments) => exercises::practise(arguments),
        Command::Homework(arguments) => {
            on_console(|console| exercises::set_homework(console, arguments))
        }
        Command::Completions(arguments) => {
            on_console(|console| completions::run(console, arguments))
        }
        Command::Man => on_console(man::run),
    }
}

/// To clap, `--help` and `--version` are errors too, but ones that go to standard output.
fn report_usage(message: &clap::Error) -> ExitCode {
    // If it cannot be printed, there is nowhere left to say so.
    let _ = message.print();

    if message.use_stderr() {
        ExitCode::from(REFUSED)
    } else {
        ExitCode::SUCCESS
    }
}

fn report_error(error: &Error) -> ExitCode {
    // A reader such as `head` has all that it wants.
    if error.kind() == Kind::ClosedPipe {
        return ExitCode::SUCCESS;
    }

    remark(format_args!("error: {error}"));
    match error.kind() {
        Kind::Refused | Kind::Doubtful | Kind::Limit => ExitCode::from(REFUSED),
        _ => ExitCode::from(FAILED),
    }
}
