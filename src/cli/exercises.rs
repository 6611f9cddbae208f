//! `practice` and `homework`, which draw on one bank of exercises.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::arguments::{HomeworkArguments, PracticeArguments, TextOrJson};
use super::console::{Console, remark};
use super::lesson::writer_for;
use super::{explore, progress_bar};
use crate::error::{Error, Result};
use crate::exercises::{Bank, Homework, HomeworkOrder, Practice, Problem};
use crate::experiment::fresh_seed;
use crate::files::{Disk, Files, NewFile, check_is_free};
use crate::report::{Value, write_object};
use crate::scene::Scene;
use crate::text::printable;
use crate::tui;

pub(super) fn practise(arguments: &PracticeArguments) -> Result<()> {
    let bank = progress_bar::watching(|progress| {
        Bank::open(arguments.bank.exercises.as_deref(), progress)
    })?;
    let mut scene = Scene::default();
    scene.seed = arguments.bank.seed.unwrap_or_else(fresh_seed);
    let practice = Practice::new(bank, &arguments.topics, scene.seed)?;
    if !io::stdout().is_terminal() {
        return Err(Error::refused(
            "practice needs a terminal",
            "`dicesum homework` prints the same questions",
        ));
    }
    let mut app = tui::App::new(scene, None);
    app.start_practice(practice);
    tui::run(app, explore::settings(&arguments.terminal))
}

pub(super) fn set_homework(console: &mut Console, arguments: &HomeworkArguments) -> Result<()> {
    let progress = console.progress;
    let seed = arguments.bank.seed.unwrap_or_else(fresh_seed);
    let order = HomeworkOrder {
        topics: arguments.topics.clone(),
        level: arguments.level,
        questions: arguments.questions,
        versions: arguments.versions,
        seed,
    };
    let bank = Bank::open(arguments.bank.exercises.as_deref(), progress)?;
    let homework = bank.homework(&order, progress)?;

    match (&arguments.output, arguments.format) {
        (Some(path), _) => {
            let (write, key_path) = (writer_for(path)?, key_beside(path));
            check_is_free(path, arguments.force)?;
            check_is_free(&key_path, arguments.force)?;
            let sheets = NewFile::of_text(path, write(&homework.sheets(progress)?));
            let key = NewFile::of_text(&key_path, write(&homework.key(progress)?));
            Disk.save(vec![sheets, key], arguments.force)?;
            remark(printable(&format!(
                "Wrote {} and {}, with --seed {seed}.",
                path.display(),
                key_path.display()
            )));
            Ok(())
        }
        (_, TextOrJson::Json) => write_json(console, &homework),
        _ if arguments.key => console.write(homework.key(progress)?.to_markdown().as_bytes()),
        _ => {
            console.write(homework.sheets(progress)?.to_markdown().as_bytes())?;
            console.out.flush().map_err(Error::output)?;
            remark(format_args!(
                "For the key, run this again with --seed {seed} --key."
            ));
            Ok(())
        }
    }
}

/// `hw-key.html` for `hw.html`.
fn key_beside(path: &Path) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push("-key.");
    name.push(path.extension().unwrap_or_default());
    path.with_file_name(name)
}

fn write_json(console: &mut Console, homework: &Homework) -> Result<()> {
    let question = |problem: &Problem| {
        Value::Object(vec![
            ("topic", Value::text(&problem.topic)),
            ("level", Value::number(problem.level)),
            ("text", Value::text(&problem.text)),
            ("question", Value::text(&problem.entry)),
            ("answer", Value::text(problem.key.answer.value())),
        ])
    };
    let version = |(number, problems): (u64, &Vec<Problem>)| {
        let questions = Value::Several(problems.iter().map(question).collect());
        Value::Object(vec![
            ("version", Value::number(number)),
            ("questions", questions),
        ])
    };
    let versions = Value::Several((1..).zip(&homework.versions).map(version).collect());
    let fields = [
        ("seed", Value::number(homework.seed)),
        ("versions", versions),
    ];
    write_object(console.out, &fields).map_err(Error::output)
}
