//! Lessons: steps that each set a scene, ask the class to predict, and explain.

mod calculator;
mod doubts;
mod figures;
mod format;
mod notation;
mod scene;
mod step;
#[cfg(test)]
mod tests;
mod text;
mod worksheet;

use std::path::Path;

pub(crate) use doubts::{Choices, DoubtfulText};
use format::LessonFile;
use step::StepBuilder;
pub(crate) use step::{LessonTally, Step};
use text::one_paragraph;
pub(crate) use worksheet::Worksheet;

use crate::error::{Error, Result};
use crate::files::Files;
use crate::input::{self, SizeLimit};
use crate::progress::Progress;
use crate::scene::PaneName;
use crate::text::joined;
use crate::toml_file::TomlFile;

const FILE_SIZE: SizeLimit = SizeLimit {
    bytes: 256 << 10,
    cure: "split it into several lessons",
};
const MAX_STEPS: usize = 100;
const MAX_TITLE_WIDTH: usize = 60;

struct BuiltInLesson {
    name: &'static str,
    toml: &'static str,
}

macro_rules! built_in {
    ($name:literal) => {
        BuiltInLesson {
            name: $name,
            toml: include_str!(concat!("../../assets/lessons/", $name, ".toml")),
        }
    };
}

/// A lesson can be opened by its number, so new ones go at the end.
const BUILT_IN: [BuiltInLesson; 24] = [
    built_in!("why-seven"),
    built_in!("galileo"),
    built_in!("at-least-one-six"),
    built_in!("large-numbers"),
    built_in!("the-bell"),
    built_in!("lopsided-die"),
    built_in!("fair-die"),
    built_in!("which-dice-win"),
    built_in!("one-cell"),
    built_in!("recursion"),
    built_in!("and-or"),
    built_in!("knowing"),
    built_in!("independent"),
    built_in!("fair-game"),
    built_in!("birthdays"),
    built_in!("waiting"),
    built_in!("which-die"),
    built_in!("what-is-chance"),
    built_in!("coins"),
    built_in!("the-bag"),
    built_in!("rare-illness"),
    built_in!("stickers"),
    built_in!("streaks"),
    built_in!("unfair-race"),
];

#[derive(Clone, Debug)]
pub(crate) struct LessonTitle {
    /// What [`Lesson::open`] knows it by.
    pub name: &'static str,
    pub title: String,
}

/// The name and title of each built-in lesson.
pub(crate) fn catalogue() -> Vec<LessonTitle> {
    let mut titles = Vec::new();
    for lesson in BUILT_IN {
        let file = TomlFile::of_lesson(lesson.toml).parse();
        titles.push(LessonTitle {
            name: lesson.name,
            title: file.map(|file| file.title.into_inner()).unwrap_or_default(),
        });
    }
    titles
}

#[derive(Clone, Debug)]
pub(crate) struct Lesson {
    /// If it is built in.
    pub name: Option<&'static str>,
    pub title: String,
    /// Never empty.
    pub steps: Vec<Step>,
}

impl Lesson {
    /// A built-in lesson by name or number, or else a file. Its steps may name any of `panes`.
    pub fn open(
        files: &dyn Files,
        name: &Path,
        panes: &[PaneName],
        progress: &Progress,
    ) -> Result<Self> {
        if let Some(BuiltInLesson { name, toml }) = find_built_in(name) {
            let name = Some(name);
            return Ok(Self {
                name,
                ..Self::parse(toml, panes, progress)?
            });
        }

        let is_bare_word = name.extension().is_none() && name.components().count() <= 1;
        if is_bare_word && !files.has(name) && !files.is_taken(name) {
            let known = joined(BUILT_IN.map(|lesson| lesson.name), ", ");
            return Err(Error::refused(
                format!("there is no lesson \"{}\"", name.display()),
                format!("give a file, or one of {known}"),
            ));
        }

        let text = files
            .read(name, FILE_SIZE)
            .and_then(|it| input::decode(&it));
        text.and_then(|text| Self::parse(&text, panes, progress))
            .map_err(|error| error.within(name.display()))
    }

    /// Works out every figure now, so that a broken lesson is refused before a class sees it.
    pub fn parse(text: &str, panes: &[PaneName], progress: &Progress) -> Result<Self> {
        let source = TomlFile::of_lesson(text);
        let file = source.parse()?;
        check_number_of_steps(&file, source)?;

        let title = one_paragraph(file.title.get_ref(), MAX_TITLE_WIDTH)
            .map_err(|error| source.blame(&file.title, error))?;

        let mut builder = StepBuilder::new(source, &file, panes, progress);
        let mut steps = Vec::new();
        for entry in &file.steps {
            steps.push(builder.build(entry.get_ref(), &Choices::new())?);
        }
        Ok(Self {
            name: None,
            title,
            steps,
        })
    }
}

fn find_built_in(name_or_number: &Path) -> Option<BuiltInLesson> {
    for (number, lesson) in (1..).zip(BUILT_IN) {
        let has_name = name_or_number == Path::new(lesson.name);
        let has_number = name_or_number == Path::new(&number.to_string());
        if has_name || has_number {
            return Some(lesson);
        }
    }
    None
}

fn check_number_of_steps(file: &LessonFile, source: TomlFile) -> Result<()> {
    if let Some(one_too_many) = file.steps.get(MAX_STEPS) {
        let cause = format!("the lesson passes the limit of {MAX_STEPS} steps");
        let error = Error::refused(cause, FILE_SIZE.cure);
        return Err(source.blame(one_too_many, error));
    }

    if file.steps.is_empty() {
        let error = Error::refused(
            "the lesson has no steps",
            "add [[step]], and under it ask = \"…\" and explain = \"…\"",
        );
        return Err(source.blame(&file.title, error));
    }
    Ok(())
}
