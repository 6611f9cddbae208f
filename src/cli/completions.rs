//! `completions`: a script that completes commands and flags in a shell.

use clap::CommandFactory;

use super::arguments::{Arguments, CompletionsArguments};
use super::console::Console;
use crate::error::Result;

pub(super) fn run(console: &mut Console, arguments: &CompletionsArguments) -> Result<()> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    let mut command = Arguments::command();
    clap_complete::generate(arguments.shell, &mut command, "dicesum", &mut script);

    console.write(&script)
}
