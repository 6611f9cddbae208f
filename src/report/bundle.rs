//! What the explorer saves under one name: the table, the chart, and a tally if there is one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::save::{Draft, is_taken, publish_all};
use super::svg::Plot;
use super::{Format, distribution, experiment};
use crate::chart::Mode;
use crate::dice::Dice;
use crate::distribution::Summary;
use crate::error::{Error, Result};
use crate::experiment::Tally;
use crate::progress::Progress;

const ENDINGS: [&str; 4] = [".csv", ".svg", "-tally.csv", "-pinned.csv"];

pub(crate) struct Bundle {
    pub main: Arc<Summary>,
    pub pinned: Option<Arc<Summary>>,
    pub mode: Mode,
    pub normal: bool,
    /// With whether they are real or simulated.
    pub rolls: Option<(Tally, &'static str)>,
}

fn paths(name: &Path) -> [PathBuf; 4] {
    let typed_ending = name
        .extension()
        .is_some_and(|extension| extension == "csv" || extension == "svg");
    let stem = if typed_ending {
        name.with_extension("")
    } else {
        name.to_owned()
    }
    .into_os_string();
    ENDINGS.map(|ending| {
        let mut path = stem.clone();
        path.push(ending);
        path.into()
    })
}

/// A name from the dice that is safe on every system, and under which `folder` has none of the files.
pub(crate) fn free_name(folder: &Path, dice: &Dice) -> String {
    let safe: String = dice
        .to_string()
        .chars()
        .take(40)
        .map(|c| {
            if c.is_ascii_alphanumeric() || "+-".contains(c) {
                c
            } else {
                '_'
            }
        })
        .collect();
    let names = (1..).map(|number| {
        if number == 1 {
            format!("dicesum-{safe}")
        } else {
            format!("dicesum-{safe}-{number}")
        }
    });
    names
        .into_iter()
        .find(|name| !paths(&folder.join(name)).iter().any(|path| is_taken(path)))
        .unwrap_or(safe)
}

impl Bundle {
    fn paths(&self, name: &Path) -> Vec<PathBuf> {
        let wanted = [true, true, self.rolls.is_some(), self.pinned.is_some()];
        paths(name)
            .into_iter()
            .zip(wanted)
            .filter_map(|(path, wanted)| wanted.then_some(path))
            .collect()
    }

    pub fn would_overwrite(&self, name: &Path) -> bool {
        self.paths(name).iter().any(|path| is_taken(path))
    }

    /// Returns the names of the files, and their folder.
    pub fn save(
        &self,
        name: &Path,
        overwrite: bool,
        progress: &Progress,
    ) -> Result<(Vec<String>, PathBuf)> {
        let (paths, main) = (self.paths(name), &*self.main);
        let series = [Some(main), self.pinned.as_deref()]
            .into_iter()
            .flatten()
            .collect();
        let plot = Plot {
            series,
            mode: self.mode,
            normal: self.normal,
            observed: self.rolls.as_ref().map(|(tally, kind)| (tally, *kind)),
        };
        let mut drafts = vec![
            Draft::write(&paths[0], |out| {
                distribution::write(
                    out,
                    Format::Csv,
                    &main.dice,
                    &main.distribution,
                    None,
                    progress,
                )
            })?,
            Draft::write(&paths[1], |out| {
                out.write_all(plot.to_svg().as_bytes())
                    .map_err(Error::output)
            })?,
        ];
        if let Some((tally, kind)) = &self.rolls {
            let source = experiment::RollSource::Real { read: kind };
            drafts.push(Draft::write(&paths[2], |out| {
                experiment::write(out, Format::Csv, &main.dice, main.table(), tally, &source)
            })?);
        }
        if let Some(pinned) = &self.pinned {
            drafts.push(Draft::write(&paths[paths.len() - 1], |out| {
                distribution::write(
                    out,
                    Format::Csv,
                    &pinned.dice,
                    &pinned.distribution,
                    None,
                    progress,
                )
            })?);
        }
        publish_all(drafts, overwrite)?;
        let whole = std::path::absolute(&paths[0]).unwrap_or_default();
        let names = paths
            .iter()
            .filter_map(|path| path.file_name())
            .map(|name| name.to_string_lossy().into_owned());
        Ok((names.collect(), whole.parent().unwrap_or(&whole).to_owned()))
    }
}
