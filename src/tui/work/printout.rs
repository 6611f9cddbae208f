//! Pages to print, which are saved under names of their own.

use crate::error::Result;
use crate::exercises::{Bank, HomeworkOrder};
use crate::files::{Files, NewFile};
use crate::lesson::Lesson;
use crate::progress::Progress;
use crate::scene::PaneName;
use crate::text::listed;

const SHEETS: &str = ".html";
const KEY: &str = "-key.html";

pub enum Printout {
    Homework(HomeworkOrder),
    /// Of the built-in lesson of this name.
    Worksheet(&'static str),
}

impl Printout {
    /// Replaces nothing, and says what it has saved.
    pub fn save(
        &self,
        files: &dyn Files,
        panes: &[PaneName],
        progress: &Progress,
    ) -> Result<String> {
        let (stem, pages) = match self {
            Self::Homework(order) => {
                let homework = Bank::built_in().homework(order, progress)?;
                let pages = vec![
                    (SHEETS, homework.sheets(progress)?),
                    (KEY, homework.key(progress)?),
                ];
                (format!("homework-{}", order.seed), pages)
            }
            Self::Worksheet(name) => {
                let lesson = Lesson::open(files, name.as_ref(), panes, progress)?;
                (
                    name.to_string(),
                    vec![(SHEETS, lesson.worksheet(progress)?)],
                )
            }
        };

        let name = files.free_name("".as_ref(), &stem, &[SHEETS, KEY]);
        let names = Vec::from_iter(pages.iter().map(|(ending, _)| format!("{name}{ending}")));
        let new = names
            .iter()
            .zip(pages)
            .map(|(name, (_, page))| NewFile::of_text(name, page.to_html()));
        let place = files.save(new.collect(), false)?;
        Ok(format!(
            "Saved {} in {place}, to open and print.",
            listed(&names, "and")
        ))
    }
}
