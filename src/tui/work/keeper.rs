//! Unsaved tallies in the user's state folder, where they outlast a hang-up, a kill or a crash.
//!
//! Each run has a file of its own there, and holds a lock on a second one beside it. The system frees
//! the lock however the run ends, so a file whose lock is free has been left behind.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::ClassTally;
use crate::dice::Dice;
use crate::input::describe_io_error;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptTally {
    pub dice: String,
    /// As it would be typed.
    pub text: String,
    /// `None` until it has been read.
    pub rolls: Option<u64>,
}

pub struct Keeper {
    folder: PathBuf,
    /// This run's lock, once it has something to keep.
    lock: Option<NamedTempFile>,
    /// Files that were left behind, with their locks. They go once this run has written its own.
    taken_over: Vec<(PathBuf, File)>,
    written: Vec<KeptTally>,
    has_failed: bool,
}

impl KeptTally {
    pub fn of(tally: &ClassTally) -> Self {
        Self {
            rolls: Some(tally.reading.tally.rolls()),
            ..Self::unfinished(&tally.dice, &tally.lasting)
        }
    }

    pub fn unfinished(dice: &Dice, text: &str) -> Self {
        Self {
            dice: dice.to_string(),
            text: text.to_owned(),
            rolls: None,
        }
    }
}

impl Keeper {
    pub fn in_state_folder() -> Self {
        let folder = dirs::state_dir().or_else(dirs::data_local_dir);
        Self::in_folder(folder.unwrap_or_else(std::env::temp_dir).join("dicesum"))
    }

    fn in_folder(folder: PathBuf) -> Self {
        Self {
            folder,
            lock: None,
            taken_over: Vec::new(),
            written: Vec::new(),
            has_failed: false,
        }
    }

    /// What runs that have ended left behind, the newest last. A file that cannot be read stays.
    pub fn take_over(&mut self) -> Vec<KeptTally> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut paths: Vec<PathBuf> = entries
            .map(|it| it.path())
            .filter(|it| it.extension() == Some("json".as_ref()) && it.is_file())
            .collect();
        paths.sort_by_key(|it| it.metadata().and_then(|it| it.modified()).ok());

        let mut left = Vec::new();
        for path in paths {
            if let Some((tallies, lock)) = left_behind(&path) {
                left.extend(tallies);
                self.taken_over.push((path, lock));
            }
        }
        left
    }

    /// Says why it could not, the first time.
    pub fn keep(&mut self, tallies: Vec<KeptTally>) -> Option<String> {
        if tallies == self.written {
            return None;
        }
        let error = self.write(tallies).err()?;
        let (folder, why) = (self.folder.display(), describe_io_error(&error));
        let words =
            format!("your tally cannot be backed up in {folder} ({why}), so save it with s");
        (!std::mem::replace(&mut self.has_failed, true)).then_some(words)
    }

    fn write(&mut self, tallies: Vec<KeptTally>) -> io::Result<()> {
        let lock = match &mut self.lock {
            Some(lock) => lock,
            none => {
                fs::create_dir_all(&self.folder)?;
                let lock = tempfile::Builder::new()
                    .prefix("tally-")
                    .suffix(".lock")
                    .tempfile_in(&self.folder)?;
                lock.as_file().lock()?;
                none.insert(lock)
            }
        };

        let path = lock.path().with_extension("json");
        if tallies.is_empty() {
            let _ = fs::remove_file(path);
        } else {
            let mut file = NamedTempFile::new_in(&self.folder)?;
            file.write_all(&serde_json::to_vec(&tallies)?)?;
            file.persist(path)?;
        }
        self.written = tallies;
        for (path, _lock) in self.taken_over.drain(..) {
            fs::remove_file(&path)?;
            let _ = fs::remove_file(path.with_extension("lock"));
        }
        Ok(())
    }
}

fn left_behind(path: &Path) -> Option<(Vec<KeptTally>, File)> {
    let lock = File::options()
        .append(true)
        .create(true)
        .open(path.with_extension("lock"))
        .ok()?;
    lock.try_lock().ok()?;
    Some((serde_json::from_slice(&fs::read(path).ok()?).ok()?, lock))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(text: &str) -> Vec<KeptTally> {
        vec![KeptTally::unfinished(&Dice::default(), text)]
    }

    #[test]
    fn a_tally_is_offered_once_its_run_has_ended_and_to_one_run_only() {
        let folder = tempfile::tempdir().unwrap();
        let [mut first, mut second, mut third, mut fourth] =
            [(); 4].map(|()| Keeper::in_folder(folder.path().into()));
        assert_eq!(
            (first.keep(tally("1")), second.keep(tally("2"))),
            (None, None)
        );
        assert_eq!(third.take_over(), []);

        drop(first);
        assert_eq!(third.take_over(), tally("1"));
        assert_eq!(fourth.take_over(), []);

        third.keep(tally("1"));
        third.keep(Vec::new());
        drop((second, third));
        assert_eq!(fourth.take_over(), tally("2"));
    }

    #[test]
    fn a_folder_that_cannot_be_written_is_said_once_and_tried_again() {
        let file = NamedTempFile::new().unwrap();
        let mut keeper = Keeper::in_folder(file.path().join("folder"));

        assert!(
            keeper
                .keep(tally("1"))
                .unwrap()
                .contains("cannot be backed up")
        );
        assert_eq!(keeper.keep(tally("1 2")), None);

        let path = file.path().to_owned();
        drop(file);
        keeper.keep(tally("1 2"));
        drop(keeper);
        let kept = Keeper::in_folder(path.join("folder")).take_over();
        fs::remove_dir_all(path).unwrap();
        assert_eq!(kept, tally("1 2"));
    }
}
