//! The commands: arguments in, an exit status out.

mod arguments;
mod exact;
mod experiment;
mod explain;
mod handouts;
mod progress_bar;
mod steps;

use std::io::{BufWriter, IsTerminal, Write};
use std::process::ExitCode;

use arguments::{Arguments, Command, Explore, TerminalFlags, TextOrJson};
use clap::Parser;

use crate::dice::Entry;
use crate::error::{Error, Kind, Result};
use crate::explain::methods::Method;
use crate::progress::Progress;
use crate::report::Format;
use crate::scene::Scene;
use crate::{sheet, tui};

/// Where a command writes its result and reports its progress.
struct Console<'a> {
    out: &'a mut dyn Write,
    progress: &'a Progress,
}

impl Console<'_> {
    fn line(&mut self, text: impl std::fmt::Display) -> Result<()> {
        writeln!(self.out, "{text}").map_err(Error::output)
    }
}

/// Writes to standard error, which may be closed too.
fn remark(text: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{text}");
}

pub(crate) fn main() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) => {
            let _ = error.print();
            return ExitCode::from(if error.use_stderr() { 2 } else { 0 });
        }
    };
    let Err(error) = run(arguments) else {
        return ExitCode::SUCCESS;
    };
    if error.kind() == Kind::ClosedPipe {
        return ExitCode::SUCCESS;
    }
    remark(format_args!("error: {error}"));
    ExitCode::from(if error.kind() == Kind::Refused { 2 } else { 1 })
}

fn run(
    Arguments {
        command,
        explore: flags,
    }: Arguments,
) -> Result<()> {
    match command {
        None => explore(&flags),
        Some(Command::Lesson {
            name: Some(name),
            print: false,
            terminal,
        }) if std::io::stdout().is_terminal() => {
            let lesson =
                progress_bar::watching(|progress| crate::lesson::Lesson::open(&name, progress))?;
            tui::run(Scene::default(), Some(lesson), settings(&terminal))
        }
        Some(command) => on_console(|console| execute(console, command)),
    }
}

fn on_console(command: impl FnOnce(&mut Console) -> Result<()>) -> Result<()> {
    progress_bar::watching(|progress| {
        let mut out = BufWriter::with_capacity(1 << 16, progress_bar::Stdout::new());
        let result = command(&mut Console {
            out: &mut out,
            progress,
        });
        result.and(out.flush().map_err(Error::output))
    })
}

fn execute(console: &mut Console, command: Command) -> Result<()> {
    match command {
        Command::Table {
            dice,
            method,
            output,
            digits,
        } => {
            let dice = dice.map_or_else(exact::dice_from_standard_input, |text| text.parse())?;
            exact::table(console, &dice, method, output.format, digits.places())
        }
        Command::Prob {
            question,
            format,
            digits,
        } => exact::prob(console, &question.parse()?, format, digits.places()),
        Command::Ways {
            dice,
            sum,
            limit,
            output,
        } => explain::ways(console, &dice.parse()?, sum, limit, output.format),
        Command::Steps { dice } => steps::steps(console, &dice.parse()?),
        Command::Methods { dice, format } => explain::methods(console, &dice.parse()?, format),
        Command::Roll {
            dice,
            times,
            seed,
            output,
        } => experiment::roll(
            console,
            &crate::dice::Dice::read(&dice, &crate::distribution::admit_size)?,
            times,
            seed,
            output.format,
        ),
        Command::Check {
            dice,
            file,
            layout,
            columns,
            sheet,
            output,
        } => experiment::check(
            console,
            &dice.parse()?,
            &file,
            &sheet::Options {
                layout,
                columns,
                sheet,
                expects_counts: false,
            },
            output.format,
        ),
        Command::Plot {
            dice,
            output,
            normal,
            show,
            force,
        } => handouts::plot(console, &dice, &output, normal, show, force),
        Command::Lesson { name, .. } => handouts::lesson(console, name.as_deref()),
        Command::Completions { shell } => handouts::completions(console, shell),
        Command::Man => handouts::manual(console),
    }
}

fn settings(flags: &TerminalFlags) -> tui::Settings {
    tui::Settings {
        theme: tui::Theme::from_environment(flags.ascii),
        mouse: !flags.no_mouse,
    }
}

fn explore(flags: &Explore) -> Result<()> {
    let entry: Entry =
        flags
            .dice
            .parse()
            .map_err(|error| match flags.dice.trim_start_matches("--") {
                name if (name.len() > 3 || flags.dice.starts_with("--"))
                    && name.chars().all(|c| c.is_ascii_alphabetic() || c == '-') =>
                {
                    let cure =
                        "give dice such as 3d6; `dicesum --help` lists the commands and flags";
                    Error::refused("dice, a command or a flag were expected", cure)
                        .at(&flags.dice, 0..flags.dice.len())
                }
                _ => error,
            })?;
    let compare = flags
        .compare
        .as_ref()
        .map(|text| {
            text.parse()
                .map_err(|error: Error| error.within("--compare"))
        })
        .transpose()?;
    if !std::io::stdout().is_terminal() {
        if compare.is_some() {
            remark(
                "--compare needs a terminal; `dicesum prob \"A > B\"` compares dice in a script",
            );
        }
        return on_console(|console| match &entry {
            Entry::Dice(dice) => exact::table(console, dice, Method::Fast, Format::Text, None),
            Entry::Question(question) => exact::prob(console, question, TextOrJson::Text, None),
        });
    }
    let mut scene = Scene::default();
    scene.enter(entry);
    if let Some(dice) = compare {
        if scene.pinned.is_some() {
            return Err(Error::refused(
                "the question already compares two sets of dice",
                "leave out --compare",
            ));
        }
        scene.pin(dice);
    }
    (scene.view, scene.normal, scene.hidden) = (flags.view, flags.normal, flags.hide);
    scene.seed = flags.seed.unwrap_or_else(crate::experiment::fresh_seed);
    tui::run(scene, None, settings(&flags.terminal))
}
