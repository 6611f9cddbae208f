//! `man`: one manual page, with each command's flags and the explorer's keys on it.
//!
//! The page is in roff: `.SH` starts a section, `.SS` a subsection and `.TP` an item of a list.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_mangen::Man;

use super::arguments::Arguments;
use super::console::Console;
use super::examples;
use crate::error::{Error, Result};
use crate::tui::{KeyHelp, documented_keys};

/// Leaves room for the page's indent on a terminal of 80 columns.
const HELP_WIDTH: usize = 72;
const EXIT_STATUS: &str =
    "0 for success, 2 for input that is refused, 1 for a file that cannot be opened or written.";

pub(super) fn run(console: &mut Console) -> Result<()> {
    write_page(console.out).map_err(Error::output)
}

fn write_page(out: &mut dyn Write) -> io::Result<()> {
    let mut program = Arguments::command().disable_help_subcommand(true);
    program.build();

    let generated = Man::new(program.clone());
    generated.render_title(out)?;
    generated.render_name_section(out)?;
    generated.render_synopsis_section(out)?;
    generated.render_options_section(out)?;

    writeln!(out, ".SH COMMANDS")?;
    for command in program.get_subcommands() {
        let help = command.clone().term_width(HELP_WIDTH).render_help();
        writeln!(out, ".SS {}", command.get_name())?;
        write_verbatim(out, &help.to_string())?;
    }

    writeln!(out, ".SH KEYS")?;
    for KeyHelp { keys, meaning } in documented_keys() {
        writeln!(out, ".TP")?;
        writeln!(out, "\\fB{keys}\\fR")?;
        writeln!(out, "{meaning}")?;
    }

    writeln!(out, ".SH EXAMPLES")?;
    write_verbatim(out, examples::OVERVIEW)?;

    writeln!(out, ".SH EXIT STATUS")?;
    writeln!(out, "{EXIT_STATUS}")
}

/// Lines that keep their breaks, and dashes that can be copied into a shell.
fn write_verbatim(out: &mut dyn Write, text: &str) -> io::Result<()> {
    let escaped = text.trim_end().replace('\\', "\\e").replace('-', "\\-");
    writeln!(out, ".nf\n{escaped}\n.fi")
}
