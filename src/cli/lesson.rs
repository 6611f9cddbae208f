//! `lesson`: opens a lesson, writes its worksheet, or lists the built-in ones.

use std::io::{self, IsTerminal};
use std::path::Path;

use super::arguments::{LessonArguments, TerminalFlags};
use super::console::{Console, on_console};
use super::{explore, progress_bar};
use crate::error::{Error, Result};
use crate::experiment::fresh_seed;
use crate::files::{Disk, Files, NewFile, check_is_free};
use crate::lesson::{Lesson, LessonTitle, Worksheet, catalogue};
use crate::scene::Scene;
use crate::tui;

const NAME_WIDTH: usize = 18;

pub(super) fn run(arguments: &LessonArguments) -> Result<()> {
    let Some(name) = &arguments.name else {
        return on_console(list);
    };

    if let Some(path) = &arguments.output {
        on_console(|console| save_worksheet(console, name, path, arguments.force))
    } else if arguments.print || !io::stdout().is_terminal() {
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
    let lesson = Lesson::open(&Disk, name, &tui::pane_names(), console.progress)?;
    let worksheet = lesson.worksheet(console.progress)?;
    console.write(worksheet.to_markdown().as_bytes())
}

/// By the ending of a file's name.
pub(super) fn writer_for(path: &Path) -> Result<fn(&Worksheet) -> String> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    match extension.to_str() {
        Some("html" | "htm") => Ok(Worksheet::to_html),
        Some("md" | "markdown") => Ok(Worksheet::to_markdown),
        _ => Err(Error::refused(
            format!(
                "a worksheet is HTML or Markdown, but {} ends in neither .html nor .md",
                path.display()
            ),
            "name it like sheet.html; a browser can print that, or save it as a PDF",
        )),
    }
}

fn save_worksheet(console: &mut Console, name: &Path, path: &Path, is_forced: bool) -> Result<()> {
    let write = writer_for(path)?;
    check_is_free(path, is_forced)?;

    let lesson = Lesson::open(&Disk, name, &tui::pane_names(), console.progress)?;
    let text = write(&lesson.worksheet(console.progress)?);
    Disk.save(vec![NewFile::of_text(path, text)], is_forced)
        .map(drop)
}

fn teach(name: &Path, flags: &TerminalFlags) -> Result<()> {
    let lesson =
        progress_bar::watching(|progress| Lesson::open(&Disk, name, &tui::pane_names(), progress))?;
    let mut scene = Scene::default();
    scene.seed = fresh_seed();
    let app = tui::App::new(scene, Some(lesson));
    tui::run(app, explore::settings(flags))
}
