//! `dicesum` with no command: the explorer on a terminal, and a table or an answer in a pipe.

use std::io::{self, IsTerminal};

use super::arguments::{ExploreArguments, TerminalFlags, TextOrJson};
use super::console::{on_console, remark, remark_on_notation};
use super::{prob, table};
use crate::dice::{Dice, Entry, note_on};
use crate::distribution::admit_figures;
use crate::error::{Error, Result};
use crate::experiment::fresh_seed;
use crate::scene::Scene;
use crate::tui;

/// Up to this many letters may be an attempt at dice, such as `dF`.
const MOST_LETTERS_IN_DICE: usize = 3;

pub(super) fn run(arguments: &ExploreArguments) -> Result<()> {
    let entry = read_entry(&arguments.dice)?;
    let compared = match &arguments.compare {
        Some(notation) => Some(read_compared(notation)?),
        None => None,
    };

    let mut typed = [&arguments.dice].into_iter().chain(&arguments.compare);
    let note = typed.find_map(|text| note_on(text));
    if io::stdout().is_terminal() {
        let scene = opening_scene(entry, compared, arguments)?;
        let mut app = tui::App::new(scene, None);
        app.show_note(note);
        return tui::run(app, settings(&arguments.terminal));
    }

    remark_on_notation(&arguments.dice);
    if compared.is_some() {
        remark("--compare needs a terminal; `dicesum prob \"A > B\"` compares dice in a script");
    }
    on_console(|console| match &entry {
        Entry::Dice(dice) => table::write_whole(console, dice),
        Entry::Question(question) => {
            prob::write(console, question, TextOrJson::Text, None).map(drop)
        }
    })
}

pub(super) fn settings(flags: &TerminalFlags) -> tui::Settings {
    tui::Settings {
        theme: tui::Theme::from_environment(flags.ascii),
        mouse: !flags.no_mouse,
    }
}

/// A mistyped command or flag arrives here too, where an error about notation would only puzzle.
fn read_entry(text: &str) -> Result<Entry> {
    let entry = text.parse();
    if entry.is_err() && looks_like_command_or_flag(text) {
        let error = Error::refused(
            "dice, a command or a flag were expected",
            "give dice such as 3d6; `dicesum --help` lists the commands and flags",
        );
        return Err(error.at(text, 0..text.len()));
    }
    entry
}

fn looks_like_command_or_flag(text: &str) -> bool {
    let is_word = text.chars().all(|c| c.is_ascii_alphabetic() || c == '-');
    is_word && (text.starts_with("--") || text.len() > MOST_LETTERS_IN_DICE)
}

fn read_compared(notation: &str) -> Result<Dice> {
    let dice = Dice::read(notation, &admit_figures);
    dice.map_err(|error| error.within("--compare"))
}

fn opening_scene(
    entry: Entry,
    compared: Option<Dice>,
    arguments: &ExploreArguments,
) -> Result<Scene> {
    entry.check_condition()?;

    let mut scene = Scene::default();
    scene.enter(entry);

    if let Some(dice) = compared {
        if scene.pinned.is_some() {
            return Err(Error::refused(
                "the question already compares two sets of dice",
                "leave out --compare",
            ));
        }
        scene.pin(dice);
    }

    scene.view = arguments.view.unwrap_or(scene.view);
    scene.normal = arguments.normal;
    scene.hidden = arguments.hide;
    scene.seed = arguments.seed.unwrap_or_else(fresh_seed);
    Ok(scene)
}
