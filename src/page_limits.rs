//! The web page's limits on work. They are lower than the program's, because it has one thread,
//! cannot stop what it has begun, and counts places in 32 bits.

use crate::error::{Error, Result};

const IS_PAGE: bool = cfg!(all(target_family = "wasm", feature = "app"));

/// As estimated for the program. A browser takes a few times as long.
const MAX_SECONDS: f64 = 1.0;
const MAX_BYTES: f64 = (256 << 20) as f64;
/// The rows of two tables must fit in an `isize` together.
const MAX_ROWS: usize = 1_000_000_000;
/// Of a file that is read or saved. It is held several times over on its way.
pub(crate) const MAX_FILE_BYTES: usize = 16 << 20;

/// Like the next two, this is asked only about what the program would admit.
pub(crate) fn admit_work(seconds: f64, bytes: f64) -> Result<()> {
    refuse_if(seconds > MAX_SECONDS || bytes > MAX_BYTES)
}

pub(crate) fn admit_rows(rows: usize) -> Result<()> {
    refuse_if(rows > MAX_ROWS)
}

pub(crate) fn admit_file(bytes: f64) -> Result<()> {
    refuse_if(bytes > MAX_FILE_BYTES as f64)
}

fn refuse_if(is_too_much: bool) -> Result<()> {
    if IS_PAGE && is_too_much {
        return Err(Error::past_limit(
            "this passes a limit of the web page, and needs the desktop program".into(),
            "ask for less, or run dicesum on a desktop computer",
        ));
    }
    Ok(())
}

/// For a piece of work whose length is ours to choose. On the page, keys wait behind it.
pub(crate) const fn seconds_to_spare(in_the_program: f64) -> f64 {
    if IS_PAGE {
        in_the_program / 10.0
    } else {
        in_the_program
    }
}
