//! Where users' files come from and go to. That is the disk, except on the web page.

mod disk;

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

pub(crate) use disk::{Disk, check_is_free};

use crate::error::{Error, Result};
use crate::input::{SizeLimit, read_stream};

pub(crate) trait Files {
    fn open(&self, path: &Path, limit: SizeLimit) -> Result<Box<dyn Read + '_>>;

    /// Whether there is a file of this name to open.
    fn has(&self, path: &Path) -> bool;

    /// Whether saving under this name would replace something.
    fn is_taken(&self, path: &Path) -> bool;

    /// The path by which the file can be told from others, if it can be opened again another day.
    fn lasting_path(&self, path: &Path) -> Option<PathBuf>;

    /// Saves all of them or none. Returns where they are, to follow the word "in".
    fn save(&self, files: Vec<NewFile>, may_replace: bool) -> Result<String>;

    fn read(&self, path: &Path, limit: SizeLimit) -> Result<Vec<u8>> {
        read_stream(self.open(path, limit)?, limit)
    }

    /// `stem`, with a number behind it if one of the `endings` would make a name that is taken.
    fn free_name(&self, folder: &Path, stem: &str, endings: &[&str]) -> String {
        let is_in_use = |name: &str| {
            let mut paths = endings.iter().map(|it| folder.join(format!("{name}{it}")));
            paths.any(|path| self.is_taken(&path))
        };
        let mut name = stem.to_owned();
        let mut number = 1;
        while is_in_use(&name) {
            number += 1;
            name = format!("{stem}-{number}");
        }
        name
    }
}

type Writer<'a> = Box<dyn FnOnce(&mut dyn Write) -> Result<()> + 'a>;

/// It is written as it is saved, since a table can be larger than the memory.
pub(crate) struct NewFile<'a> {
    pub path: PathBuf,
    pub write: Writer<'a>,
}

impl NewFile<'_> {
    pub fn of_text(path: impl Into<PathBuf>, text: String) -> Self {
        Self {
            path: path.into(),
            write: Box::new(move |out| out.write_all(text.as_bytes()).map_err(Error::output)),
        }
    }
}
