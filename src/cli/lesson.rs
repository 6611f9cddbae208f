//! `lesson`: opens a lesson, prints its worksheet, or lists the built-in ones.

use std::io::{self, IsTerminal};
use std::path::Path;

use super::arguments::{LessonArguments, TerminalFlags};
use super::console::{Console, on_console};
use super::{explore, progress_bar};
use crate::error::Result;
use crate::lesson::{Lesson, LessonTitle, catalogue};
use crate::scene::Scene;
use crate::tui;

const NAME_WIDTH: usize = 18;

pub(super) fn run(arguments: &LessonArguments) -> Result<()> {
    let Some(name) = &arguments.name else {
        return on_console(list);
    };

    if arguments.print || !io::stdout().is_terminal() {
        on_console(|console| print_worksheet(console, name))
    } else {
        teach(name, &arguments.terminal)
    }
}

fn list(console: &mut Console) -> Result<()> {
    for LessonTitle { name, title } in catalogue() {
        console.line(format_args!("{name:<NAME_WIDTH$}{title}"))?;
    }
    Ok(())
}

fn print_worksheet(console: &mut Console, name: &Path) -> Result<()> {
    let lesson = Lesson::open(name, &tui::pane_names(), console.progress)?;
    lesson.write_worksheet(console.out, console.progress)
}

fn teach(name: &Path, flags: &TerminalFlags) -> Result<()> {
    let lesson =
        progress_bar::watching(|progress| Lesson::open(name, &tui::pane_names(), progress))?;
    tui::run(Scene::default(), Some(lesson), explore::settings(flags))
}
