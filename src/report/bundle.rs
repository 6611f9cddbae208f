//! What the explorer saves under one name: the table, the chart, and any rolls.

use std::io::Write;
use std::path::{Path, PathBuf, is_separator};
use std::sync::Arc;

use super::experiment::RollSource;
use super::listing::Listing;
use super::svg::{EventPicture, Plot};
use super::{Format, distribution, events, experiment};
use crate::chart::Mode;
use crate::dice::Dice;
use crate::distribution::{ChartParts, Summary, admit_saved_table};
use crate::error::{Error, Result};
use crate::experiment::Tally;
use crate::explain::Mask;
use crate::explain::events::{CountedEvents, MaskedEvents};
use crate::files::{Files, NewFile};
use crate::progress::Progress;
use crate::scene::PaneName;

const TABLE: &str = ".csv";
const CHART: &str = ".svg";
const PINNED_TABLE: &str = "-pinned.csv";
/// Each kind of rolls has its own file, so that no other kind can ever replace a class's data.
const CLASS_ROLLS: &str = "-tally.csv";
const SIMULATED_ROLLS: &str = "-simulated.csv";
const LESSON_ROLLS: &str = "-lesson.csv";

const EVENTS_TABLE: &str = "-events.csv";
const EVENTS_PICTURE: &str = "-events.svg";

const ENDINGS: [&str; 8] = [
    EVENTS_TABLE,
    EVENTS_PICTURE,
    TABLE,
    CHART,
    PINNED_TABLE,
    CLASS_ROLLS,
    SIMULATED_ROLLS,
    LESSON_ROLLS,
];

const LONGEST_DICE_IN_A_NAME: usize = 40;

pub(crate) struct Bundle {
    pub main: Arc<Summary>,
    pub pinned: Option<Arc<Summary>>,
    pub mode: Mode,
    pub normal: bool,
    /// They are drawn in the chart.
    pub shown_rolls: Option<ShownRolls>,
    /// Whether or not it is shown.
    pub class_tally: Option<Tally>,
    pub events: Option<ShownEvents>,
}

pub(crate) struct ShownEvents {
    pub counted: Arc<CountedEvents>,
    pub pane: PaneName,
}

pub(crate) struct ShownRolls {
    pub tally: Tally,
    pub kind: RollsKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RollsKind {
    Class,
    Simulated,
    Lesson,
}

pub(crate) struct SavedFiles {
    pub names: Vec<String>,
    /// In words.
    pub place: String,
    /// Canonical paths, which can be compared.
    pub all: Vec<PathBuf>,
    pub class_tally: Option<PathBuf>,
    /// Whether a table was left out, because it passes the limits.
    pub lacks_a_table: bool,
}

struct BundleFile<'a> {
    path: PathBuf,
    contents: Contents<'a>,
}

enum Contents<'a> {
    Table(&'a Summary),
    Chart,
    Rolls(&'a Tally),
    EventsTable(&'a CountedEvents),
    EventsPicture(&'a ShownEvents),
}

/// Whether the exact table is within the limits.
fn has_table(summary: &Summary) -> bool {
    admit_saved_table(&summary.dice).is_ok()
}

fn with_ending(name: &Path, ending: &str) -> PathBuf {
    let mut path = name.as_os_str().to_owned();
    path.push(ending);
    path.into()
}

fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

/// A name from the dice that is safe on every system, and that no file in `folder` has yet.
pub(crate) fn free_name(files: &dyn Files, folder: &Path, dice: &Dice) -> String {
    let mut stem = String::from("dicesum-");
    for character in dice.to_string().chars().take(LONGEST_DICE_IN_A_NAME) {
        let is_safe = character.is_ascii_alphanumeric() || "+-".contains(character);
        stem.push(if is_safe { character } else { '_' });
    }
    files.free_name(folder, &stem, &ENDINGS)
}

impl Bundle {
    /// What the files' names begin with, given what was typed: less any `.csv` or `.svg`, and with
    /// a free name where only a folder was given.
    pub fn name_for(&self, files: &dyn Files, typed: &Path) -> PathBuf {
        let mut text = typed.to_string_lossy().into_owned();
        if [TABLE, CHART]
            .iter()
            .any(|ending| text.to_ascii_lowercase().ends_with(ending))
        {
            text.truncate(text.len() - TABLE.len());
        }

        let last_part = text.rsplit(is_separator).next().unwrap_or_default();
        let name = PathBuf::from(&text);
        if matches!(last_part, "" | "." | "..") {
            return name.join(free_name(files, &name, &self.main.dice));
        }
        name
    }

    fn contents(&self, name: &Path) -> Vec<BundleFile<'_>> {
        let file = |ending, contents| BundleFile {
            path: with_ending(name, ending),
            contents,
        };
        let table =
            |ending, summary| has_table(summary).then(|| file(ending, Contents::Table(summary)));
        let mut files = Vec::from_iter(table(TABLE, &self.main));
        files.push(file(CHART, Contents::Chart));

        if let Some(tally) = &self.class_tally {
            files.push(file(CLASS_ROLLS, Contents::Rolls(tally)));
        }
        if let Some(ShownRolls { tally, kind }) = &self.shown_rolls {
            match kind {
                RollsKind::Class => {}
                RollsKind::Simulated => files.push(file(SIMULATED_ROLLS, Contents::Rolls(tally))),
                RollsKind::Lesson => files.push(file(LESSON_ROLLS, Contents::Rolls(tally))),
            }
        }
        if let Some(shown) = &self.events {
            files.push(file(EVENTS_TABLE, Contents::EventsTable(&shown.counted)));
            files.push(file(EVENTS_PICTURE, Contents::EventsPicture(shown)));
        }
        if let Some(pinned) = &self.pinned {
            files.extend(table(PINNED_TABLE, pinned));
        }
        files
    }

    /// The names of the files that saving would replace.
    pub fn taken_files(&self, files: &dyn Files, name: &Path) -> Vec<String> {
        let all = self.contents(name).into_iter();
        let taken = all.filter(|file| files.is_taken(&file.path));
        taken.map(|file| file_name(&file.path)).collect()
    }

    pub fn save(
        &self,
        files: &dyn Files,
        name: &Path,
        may_replace: bool,
        progress: &Progress,
    ) -> Result<SavedFiles> {
        let all = self.contents(name);
        let new = all.iter().map(|file| NewFile {
            path: file.path.clone(),
            write: Box::new(|out| self.write(out, &file.contents, progress)),
        });
        let place = files.save(new.collect(), may_replace)?;

        let paths = all.iter().map(|file| &file.path);
        Ok(SavedFiles {
            names: paths.clone().map(|path| file_name(path)).collect(),
            place,
            all: paths.filter_map(|path| files.lasting_path(path)).collect(),
            class_tally: files.lasting_path(&with_ending(name, CLASS_ROLLS)),
            lacks_a_table: !self.plot().series.into_iter().all(has_table),
        })
    }

    fn write(&self, out: &mut dyn Write, contents: &Contents, progress: &Progress) -> Result<()> {
        match contents {
            Contents::Table(summary) => {
                let exact = summary.distribution(progress)?;
                let listing = Listing::whole(Format::Csv);
                distribution::write(out, &summary.dice, &exact, listing, progress)
            }
            Contents::Chart => {
                let parts = self.chart_parts(progress);
                progress.check()?;
                let events = self.events.as_ref().map(|shown| &*shown.counted.events);
                let plot = Plot {
                    parts: events.zip(parts.as_ref()),
                    ..self.plot()
                };
                out.write_all(plot.to_svg().as_bytes())
                    .map_err(Error::output)
            }
            Contents::EventsTable(counted) => {
                events::write(out, Format::Csv, counted, Default::default())
            }
            Contents::EventsPicture(ShownEvents { counted, pane }) => {
                let picture = EventPicture {
                    events: MaskedEvents::of(&counted.dice, counted, Mask::NONE),
                    pane: *pane,
                    has_words: true,
                };
                out.write_all(picture.to_svg().as_bytes())
                    .map_err(Error::output)
            }
            Contents::Rolls(tally) => {
                // CSV has no place for where the rolls came from.
                let source = RollSource::Real {
                    read: "",
                    groups: &[],
                };
                let dice = &self.main.dice;
                if !has_table(&self.main) {
                    return experiment::write_without_table(out, Format::Csv, dice, tally, &source);
                }
                let table = &self.main.distribution(progress)?.table;
                experiment::write(out, Format::Csv, dice, table, tally, &source)
            }
        }
    }

    /// The chart is shaded if the screen's would be.
    fn chart_parts(&self, progress: &Progress) -> Option<ChartParts> {
        let shown = self.events.as_ref().filter(|_| self.pinned.is_none())?;
        let CountedEvents { dice, events, .. } = &*shown.counted;
        ChartParts::of(dice, events, ChartParts::SECONDS_ON_SCREEN, progress).ok()
    }

    fn plot(&self) -> Plot<'_> {
        let mut series = vec![&*self.main];
        series.extend(self.pinned.as_deref());

        let observed = self.shown_rolls.as_ref().map(|rolls| match rolls.kind {
            RollsKind::Class | RollsKind::Lesson => (&rolls.tally, "real"),
            RollsKind::Simulated => (&rolls.tally, "simulated"),
        });
        Plot {
            mode: self.mode,
            normal: self.normal,
            observed,
            ..Plot::of(series)
        }
    }
}
