//! Files appear whole or not at all: each is written under a temporary name, then renamed.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::{Error, Kind, Result};

/// A finished file that has not yet taken its name. Dropping it removes it.
pub(crate) struct Draft {
    file: NamedTempFile,
    path: PathBuf,
}

fn cannot_write(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::file(
        format!("cannot write {}: {cause}", path.display()),
        "choose a folder that exists, has room and may be written to",
    )
}

/// Whether anything has this name, even a broken link.
pub(crate) fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

impl Draft {
    pub fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Self> {
        let folder = path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        if path.is_dir() {
            return Err(Error::file(
                format!("cannot write {}: it is a folder", path.display()),
                "choose another name",
            ));
        }
        // Not the default of `tempfile`, which lets only the owner read.
        let create = |path: &Path| std::fs::File::create_new(path);
        let file = tempfile::Builder::new()
            .prefix(".dicesum")
            .make_in(folder, create)
            .map_err(|error| cannot_write(path, error.kind()))?;
        let mut out = BufWriter::new(file.as_file());
        let written = fill(&mut out).and_then(|()| out.flush().map_err(Error::output));
        drop(out);
        match written {
            Err(error) if error.kind() == Kind::File => Err(error.within(path.display())),
            other => other.map(|()| Self {
                file,
                path: path.to_owned(),
            }),
        }
    }

    pub fn publish(self, overwrite: bool) -> Result<()> {
        let Self { file, path } = self;
        let renamed = if overwrite {
            file.persist(&path)
        } else {
            file.persist_noclobber(&path)
        };
        renamed
            .map(drop)
            .map_err(|error| cannot_write(&path, error.error.kind()))
    }
}

/// Publishes all the drafts, or removes again those that it had newly made.
pub(crate) fn publish_all(drafts: Vec<Draft>, overwrite: bool) -> Result<()> {
    let mut made: Vec<PathBuf> = Vec::new();
    for draft in drafts {
        let new = (!is_taken(&draft.path)).then(|| draft.path.clone());
        draft.publish(overwrite).inspect_err(|_| {
            made.iter()
                .for_each(|path| drop(std::fs::remove_file(path)))
        })?;
        made.extend(new);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn draft(path: &Path) -> Draft {
        Draft::write(path, |out| out.write_all(b"new").map_err(Error::output)).unwrap()
    }

    #[test]
    fn a_failed_write_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        assert!(Draft::write(&folder.path().join("a"), |_| Err(Error::cancelled())).is_err());
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }

    #[test]
    fn a_name_taken_meanwhile_undoes_the_whole_save() {
        let folder = tempfile::tempdir().unwrap();
        let (first, second) = (folder.path().join("a"), folder.path().join("b"));
        let drafts = vec![draft(&first), draft(&second)];
        std::fs::write(&second, "old").unwrap();
        assert!(publish_all(drafts, false).is_err());
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
        assert_eq!(std::fs::read_to_string(second).unwrap(), "old");
    }
}
