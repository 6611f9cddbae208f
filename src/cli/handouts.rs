//! What is printed to be kept: `plot`, `lesson --print`, `completions` and `man`.

use std::path::Path;

use clap::CommandFactory;

use super::Console;
use super::arguments::Arguments;
use crate::chart::Mode;
use crate::dice::Dice;
use crate::distribution::{Summary, admit_together};
use crate::error::{Error, Result};
use crate::lesson::{Lesson, LessonTitle, catalogue};
use crate::report::save::{Draft, is_taken};
use crate::report::svg::{MAX_SERIES, Plot};

pub(super) fn plot(
    console: &mut Console,
    notations: &[String],
    output: &Path,
    normal: bool,
    mode: Mode,
    force: bool,
) -> Result<()> {
    if notations.len() > MAX_SERIES {
        return Err(Error::refused(
            format!("a chart has a limit of {MAX_SERIES} sets of dice"),
            "draw the others on a second chart",
        ));
    }
    let dice: Vec<Dice> = notations
        .iter()
        .map(|text| text.parse())
        .collect::<Result<_>>()?;
    admit_together(&dice)?;
    let to_console = output == Path::new("-") || output == Path::new("/dev/stdout");
    if !to_console
        && output
            .extension()
            .is_none_or(|extension| !extension.eq_ignore_ascii_case("svg"))
    {
        return Err(Error::refused(
            format!(
                "the chart is SVG, but {} does not end in .svg",
                output.display()
            ),
            "name it like dice.svg",
        ));
    }
    if !to_console && !force && is_taken(output) && !output.is_dir() {
        return Err(Error::file(
            format!("{} already exists", output.display()),
            "choose another name, or add --force to replace it",
        ));
    }
    let summaries: Vec<Summary> = dice
        .iter()
        .map(|dice| Summary::compute(dice, console.progress))
        .collect::<Result<_>>()?;
    let svg = Plot {
        series: summaries.iter().collect(),
        mode,
        normal,
        observed: None,
    }
    .to_svg();
    if to_console {
        return console.line(svg.trim_end());
    }
    Draft::write(output, |out| {
        out.write_all(svg.as_bytes()).map_err(Error::output)
    })?
    .publish(force)
}

pub(super) fn lesson(console: &mut Console, name: Option<&Path>) -> Result<()> {
    match name {
        Some(name) => {
            Lesson::open(name, console.progress)?.write_worksheet(console.out, console.progress)
        }
        None => catalogue()
            .into_iter()
            .try_for_each(|LessonTitle { name, title }| {
                console.line(format_args!("{name:<18}{title}"))
            }),
    }
}

pub(super) fn completions(console: &mut Console, shell: clap_complete::Shell) -> Result<()> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "dicesum", &mut script);
    console.out.write_all(&script).map_err(Error::output)
}

/// One page, with each command's flags and the explorer's keys on it.
pub(super) fn manual(console: &mut Console) -> Result<()> {
    let mut command = Arguments::command().disable_help_subcommand(true);
    command.build();
    let mut page = Vec::new();
    let mut write = || -> std::io::Result<()> {
        use std::io::Write;
        let main = clap_mangen::Man::new(command.clone());
        main.render_title(&mut page)?;
        main.render_name_section(&mut page)?;
        main.render_synopsis_section(&mut page)?;
        main.render_options_section(&mut page)?;
        let verbatim = |text: &str| {
            format!(
                ".nf\n{}\n.fi",
                text.trim_end().replace('\\', "\\e").replace('-', "\\-")
            )
        };
        writeln!(page, ".SH COMMANDS")?;
        for subcommand in command.get_subcommands() {
            writeln!(
                page,
                ".SS {}\n{}",
                subcommand.get_name(),
                verbatim(&subcommand.clone().term_width(72).render_help().to_string())
            )?;
        }
        writeln!(page, ".SH KEYS")?;
        crate::tui::documented_keys()
            .try_for_each(|(keys, meaning)| writeln!(page, ".TP\n\\fB{keys}\\fR\n{meaning}"))?;
        writeln!(
            page,
            ".SH EXAMPLES\n{}",
            verbatim(
                &command
                    .get_after_help()
                    .map(ToString::to_string)
                    .unwrap_or_default()
            )
        )?;
        writeln!(
            page,
            ".SH EXIT STATUS\n0 for success, 2 for input that is refused, 1 for a file that cannot be opened or written."
        )
    };
    write()
        .and_then(|()| console.out.write_all(&page))
        .map_err(Error::output)
}
