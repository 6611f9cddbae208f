//! Files on the disk. They appear whole or not at all: each is written under a temporary name, then renamed.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{Files, NewFile};
use crate::error::{Error, Kind, Result};
use crate::input::{SizeLimit, cannot_read, describe_io_error};

/// A longer chain of links is a loop.
const MOST_LINKS: usize = 40;

pub(crate) struct Disk;

impl Files for Disk {
    fn open(&self, path: &Path, limit: SizeLimit) -> Result<Box<dyn Read>> {
        let file = File::open(path).map_err(cannot_read)?;
        if file.metadata().is_ok_and(|it| it.len() > limit.bytes) {
            return Err(limit.error("the file"));
        }
        Ok(Box::new(file))
    }

    fn has(&self, path: &Path) -> bool {
        path.is_file()
    }

    /// Even a broken link takes a name.
    fn is_taken(&self, path: &Path) -> bool {
        path.symlink_metadata().is_ok()
    }

    fn lasting_path(&self, path: &Path) -> Option<PathBuf> {
        path.canonicalize().ok()
    }

    fn save(&self, files: Vec<NewFile>, may_replace: bool) -> Result<String> {
        let folder = files
            .first()
            .map(|it| std::path::absolute(folder_of(&it.path)));
        let drafts = files.into_iter().map(|it| Draft::write(&it.path, it.write));
        publish_all(drafts.collect::<Result<_>>()?, may_replace)?;
        let folder = folder.and_then(io::Result::ok).unwrap_or_default();
        Ok(folder.display().to_string())
    }
}

/// A finished file that has not yet taken its name. Dropping it removes it.
struct Draft {
    file: NamedTempFile,
    /// Never a link.
    path: PathBuf,
}

/// For commands that replace a file only with `--force`.
pub(crate) fn check_is_free(path: &Path, is_forced: bool) -> Result<()> {
    // `--force` would not help with a folder, which saving refuses in its own words.
    let would_replace_file = Disk.is_taken(path) && !path.is_dir();
    if would_replace_file && !is_forced {
        return Err(Error::file(
            format!("{} already exists", path.display()),
            "choose another name, or add --force to replace it",
        ));
    }
    Ok(())
}

/// Where a link leads, whether or not a file is there. Renaming onto the link would replace it.
fn behind_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match path.read_link() {
            Ok(target) => path = folder_of(&path).join(target),
            Err(_) => break,
        }
    }
    path
}

fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> Error {
    let folder = folder_of(path);
    let cause = if folder.exists() {
        describe_io_error(error)
    } else {
        format!("the folder {} does not exist", folder.display())
    };
    Error::file(
        format!("cannot write {}: {cause}", path.display()),
        "choose a folder that exists, has room and may be written to",
    )
}

fn check_replaceable(path: &Path) -> Result<()> {
    let obstacle = match path.symlink_metadata() {
        Ok(found) if found.is_dir() => "it is a folder",
        Ok(found) if !found.is_file() => "it is not an ordinary file",
        _ => return Ok(()),
    };
    Err(Error::file(
        format!("cannot write {}: {obstacle}", path.display()),
        "choose another name",
    ))
}

/// A file beside `path`, with the permissions of any file that is there now.
fn temporary_file(path: &Path) -> io::Result<NamedTempFile> {
    // Not the default of `tempfile`, which lets only the owner read.
    let file = tempfile::Builder::new()
        .prefix(".dicesum")
        .make_in(folder_of(path), |path| File::create_new(path))?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    Ok(file)
}

impl Draft {
    fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Self> {
        let path = behind_links(path);
        check_replaceable(&path)?;
        let file = temporary_file(&path).map_err(|error| cannot_write(&path, &error))?;

        let mut out = BufWriter::new(file.as_file());
        let written = fill(&mut out).and_then(|()| out.flush().map_err(Error::output));
        drop(out);
        // Else a power cut just after the renaming could leave neither the old file nor the new.
        let written = written.and_then(|()| file.as_file().sync_all().map_err(Error::output));

        match written {
            Ok(()) => Ok(Self { file, path }),
            Err(error) if error.kind() == Kind::File => Err(error.within(path.display())),
            Err(error) => Err(error),
        }
    }

    fn publish(self, may_replace: bool) -> Result<()> {
        let Self { file, path } = self;

        // Some volumes cannot rename without replacing, but all can create without replacing. So an
        // empty file claims the name first.
        if !may_replace {
            File::create_new(&path).map_err(|error| cannot_write(&path, &error))?;
        }
        if let Err(failure) = file.persist(&path) {
            if !may_replace {
                let _ = fs::remove_file(&path);
            }
            return Err(cannot_write(&path, &failure.error));
        }
        Ok(())
    }
}

/// Publishes all the drafts, or removes again those that it had newly made.
fn publish_all(drafts: Vec<Draft>, may_replace: bool) -> Result<()> {
    let mut newly_made = Vec::new();
    for draft in drafts {
        let path = draft.path.clone();
        let is_new = !Disk.is_taken(&path);

        if let Err(error) = draft.publish(may_replace) {
            for path in newly_made {
                let _ = fs::remove_file(path);
            }
            return Err(error);
        }
        if is_new {
            newly_made.push(path);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn draft(path: &Path) -> Result<Draft> {
        Draft::write(path, |out| out.write_all(b"new").map_err(Error::output))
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
        let first = folder.path().join("a");
        let second = folder.path().join("b");
        let drafts = vec![draft(&first).unwrap(), draft(&second).unwrap()];
        fs::write(&second, "old").unwrap();

        assert!(publish_all(drafts, false).is_err());
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
        assert_eq!(fs::read_to_string(second).unwrap(), "old");
    }

    #[test]
    fn a_missing_folder_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let error = draft(&folder.path().join("missing/a")).err().unwrap();

        assert!(error.cause().ends_with("missing does not exist"), "{error}");
    }

    #[cfg(unix)]
    #[test]
    fn replacing_a_file_keeps_its_mode_and_a_link_to_it() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("file");
        let link = folder.path().join("link");
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        symlink("file", &link).unwrap();

        draft(&link).unwrap().publish(true).unwrap();

        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&file).unwrap(), "new");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[cfg(unix)]
    #[test]
    fn a_loop_of_links_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        std::os::unix::fs::symlink("link", &link).unwrap();

        assert!(draft(&link).is_err());
    }
}
