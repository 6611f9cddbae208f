//! The web page's files: those that the user has handed to it, and its downloads.

use std::cell::RefCell;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::error::{Error, Result};
use crate::files::{Files, NewFile};
use crate::input::SizeLimit;
use crate::page_limits;

#[derive(Default)]
pub struct BrowserFiles {
    /// The latest.
    pub given: Option<(PathBuf, Vec<u8>)>,
    pub downloads: RefCell<Vec<Download>>,
}

#[derive(Serialize)]
pub struct Download {
    name: String,
    text: String,
}

impl Files for BrowserFiles {
    fn open(&self, path: &Path, _: SizeLimit) -> Result<Box<dyn Read + '_>> {
        let (_, bytes) = self
            .given
            .as_ref()
            .filter(|_| self.has(path))
            .ok_or_else(|| {
                Error::file(
                    "a web page cannot open a file by its name",
                    "drop the file here, or press the button \"Choose a file\"",
                )
            })?;
        page_limits::admit_file(bytes.len() as f64)?;
        Ok(Box::new(&bytes[..]))
    }

    fn has(&self, path: &Path) -> bool {
        self.given.as_ref().is_some_and(|(name, _)| name == path)
    }

    /// The browser numbers a download whose name is taken.
    fn is_taken(&self, _: &Path) -> bool {
        false
    }

    /// A download may be blocked, so the page keeps every tally itself.
    fn lasting_path(&self, _: &Path) -> Option<PathBuf> {
        None
    }

    fn save(&self, files: Vec<NewFile>, _: bool) -> Result<String> {
        let mut downloads = Vec::new();
        for NewFile { path, write } in files {
            let mut bytes = Vec::new();
            write(&mut bytes)?;
            downloads.push(Download {
                name: path.file_name().unwrap_or_default().display().to_string(),
                text: String::from_utf8_lossy(&bytes).into_owned(),
            });
        }
        self.downloads.borrow_mut().extend(downloads);
        Ok("your downloads".into())
    }
}
