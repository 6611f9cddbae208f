//! `completions`: a script that completes commands and flags in a shell.

use clap::{Command, CommandFactory};

use super::arguments::{Arguments, CompletionsArguments};
use super::console::Console;
use crate::error::Result;

pub(super) fn run(console: &mut Console, arguments: &CompletionsArguments) -> Result<()> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    // With the dice among them, zsh would take a command for those, and complete none of its flags.
    let all = Arguments::command();
    let mut command = Command::new("dicesum")
        .version(env!("CARGO_PKG_VERSION"))
        .args(all.get_arguments().filter(|it| !it.is_positional()))
        .subcommands(all.get_subcommands());
    clap_complete::generate(arguments.shell, &mut command, "dicesum", &mut script);

    console.write(&script)
}
