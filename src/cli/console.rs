//! Where a command writes: results to standard output, and all else to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use super::progress_bar::{self, StdoutOverBar};
use crate::dice::note_on;
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::text::printable;

const BUFFER_BYTES: usize = 64 << 10;

pub(super) struct Console<'a> {
    pub out: &'a mut dyn Write,
    pub progress: &'a Progress,
}

impl Console<'_> {
    pub fn line(&mut self, text: impl Display) -> Result<()> {
        writeln!(self.out, "{text}").map_err(Error::output)
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.out.write_all(bytes).map_err(Error::output)
    }
}

/// Runs `command` with buffered output, and with a progress bar if it takes long.
pub(super) fn on_console(command: impl FnOnce(&mut Console) -> Result<()>) -> Result<()> {
    progress_bar::watching(|progress| {
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, StdoutOverBar::new());
        let result = command(&mut Console {
            out: &mut out,
            progress,
        });

        // What a command wrote before it failed is still sent.
        let flushed = out.flush().map_err(Error::output);
        result.and(flushed)
    })
}

/// Writes to standard error, which may be closed too.
pub(super) fn remark(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// Says so if the notation means something else in other tools.
pub(super) fn remark_on_notation(typed: &str) {
    if let Some(note) = note_on(typed) {
        remark(format_args!("note: {}", printable(&note)));
    }
}
