//! Streams as bytes, and bytes as text.

use std::io::{self, ErrorKind, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::error::{Error, Result};

const KIB: u64 = 1 << 10;
const MIB: u64 = 1 << 20;

/// The encoding is guessed from this many bytes.
const BYTES_SAMPLED: usize = 1 << 20;

const CTRL_Z: char = '\x1a';
const NEXT_LINE: char = '\u{85}';
const LINE_SEPARATOR: char = '\u{2028}';

/// A size that a kind of file may not pass.
#[derive(Clone, Copy)]
pub(crate) struct SizeLimit {
    pub bytes: u64,
    pub cure: &'static str,
}

impl SizeLimit {
    pub fn error(self, what: &str) -> Error {
        let size = if self.bytes >= MIB {
            format!("{} MiB", self.bytes / MIB)
        } else {
            format!("{} KiB", self.bytes / KIB)
        };
        Error::refused(format!("{what} passes the limit of {size}"), self.cure)
    }
}

pub(crate) fn read_stream(stream: impl Read, limit: SizeLimit) -> Result<Vec<u8>> {
    read_checking(stream, limit, |_piece| Ok(()))
}

/// Stops at the first piece that fails its `check`, without reading the rest.
pub(crate) fn read_checking(
    mut stream: impl Read,
    limit: SizeLimit,
    mut check: impl FnMut(&[u8]) -> Result<()>,
) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    loop {
        let start = bytes.len();
        let mut piece = stream.by_ref().take(MIB);
        let length = piece.read_to_end(&mut bytes).map_err(cannot_read)?;

        if bytes.len() as u64 > limit.bytes {
            return Err(limit.error("the file"));
        }
        check(&bytes[start..])?;
        if (length as u64) < MIB {
            return Ok(bytes);
        }
    }
}

pub(crate) fn cannot_read(error: io::Error) -> Error {
    let cause = match error.kind() {
        ErrorKind::NotFound => "there is no such file".to_owned(),
        _ => format!("cannot be read: {}", describe_io_error(&error)),
    };
    Error::file(
        cause,
        "check the name, and that it is a file that you may open",
    )
}

/// What went wrong, worded to stand inside a sentence: "permission denied".
pub(crate) fn describe_io_error(error: &io::Error) -> String {
    if error.kind() == ErrorKind::NotFound {
        return "there is no such file or folder".to_owned();
    }

    let message = error.to_string();
    let description = match message.split_once(" (os error ") {
        Some((description, _code)) => description,
        None => &message,
    };
    with_lower_case_start(description)
}

fn with_lower_case_start(text: &str) -> String {
    let mut characters = text.chars();
    match characters.next() {
        Some(first) => format!("{}{}", first.to_lowercase(), characters.as_str()),
        None => String::new(),
    }
}

/// Text in the encoding that it seems to have, with every line ending as `\n`.
pub(crate) fn decode(bytes: &[u8]) -> Result<String> {
    decode_as(guess_encoding(bytes), bytes)
}

/// A byte-order mark overrides `encoding`.
pub(crate) fn decode_as(encoding: &'static Encoding, bytes: &[u8]) -> Result<String> {
    let (text, _encoding, _had_errors) = encoding.decode(bytes);

    // Old programs end a file with Ctrl-Z, or pad it with zeros.
    let text = text.trim_end_matches([CTRL_Z, '\0']);
    if text.contains('\0') {
        return Err(Error::refused(
            "this is not text in an encoding that can be recognised",
            "save it again as UTF-8 text",
        ));
    }

    let text = text.replace("\r\n", "\n");
    Ok(text.replace(['\r', NEXT_LINE, LINE_SEPARATOR], "\n"))
}

pub(crate) fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[..bytes.len().min(BYTES_SAMPLED)];
    let is_whole_file = sample.len() == bytes.len();

    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, is_whole_file);
    detector.guess(None, Utf8Detection::Allow)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::files::{Disk, Files};

    fn read_small_file(path: &Path) -> Result<Vec<u8>> {
        let limit = SizeLimit {
            bytes: MIB,
            cure: "shorten it",
        };
        Disk.read(path, limit)
    }

    fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(to_bytes).collect()
    }

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let marked_little_endian = utf16("\u{feff}Häufigkeit\r\n1", u16::to_le_bytes);
        let marked_big_endian = utf16("\u{feff}Häufigkeit\r1", u16::to_be_bytes);
        let marked_utf8 = "\u{feff}Häufigkeit\n1".as_bytes();
        let latin1 = b"H\xe4ufigkeit\r\n1\x1a";

        for bytes in [
            &marked_little_endian,
            &marked_big_endian,
            marked_utf8,
            latin1,
        ] {
            assert_eq!(decode(bytes).unwrap(), "Häufigkeit\n1");
        }
    }

    #[test]
    fn a_missing_file_is_called_missing() {
        let folder = tempfile::tempdir().unwrap();
        let error = read_small_file(&folder.path().join("missing.csv")).unwrap_err();

        assert_eq!(error.cause(), "there is no such file");
    }

    #[cfg(unix)]
    #[test]
    fn other_failures_are_in_the_systems_words_without_its_code() {
        let folder = tempfile::tempdir().unwrap();
        let error = read_small_file(folder.path()).unwrap_err();

        assert_eq!(error.cause(), "cannot be read: is a directory");
    }

    #[test]
    fn a_description_can_stand_inside_a_sentence() {
        let missing = io::Error::from(ErrorKind::NotFound);
        assert_eq!(
            describe_io_error(&missing),
            "there is no such file or folder"
        );

        let wrapped = io::Error::other("Permission denied (os error 13) at path \"a\"");
        assert_eq!(describe_io_error(&wrapped), "permission denied");

        let without_code = io::Error::other("Not valid UTF-8");
        assert_eq!(describe_io_error(&without_code), "not valid UTF-8");
    }
}
