//! Users' files as bytes, and bytes as text.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::error::{Error, Result};

const KIB: u64 = 1 << 10;
const MIB: u64 = 1 << 20;

/// UTF-16 is recognised from this many pairs of bytes.
const PAIRS_SAMPLED: usize = 500;
/// An older encoding is guessed from this many bytes.
const BYTES_SAMPLED: usize = 1 << 16;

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

pub(crate) fn read_file(path: &Path, limit: SizeLimit) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(cannot_read)?;

    if let Ok(metadata) = file.metadata()
        && metadata.len() > limit.bytes
    {
        return Err(limit.error("the file"));
    }
    read_stream(file, limit)
}

pub(crate) fn read_stream(stream: impl Read, limit: SizeLimit) -> Result<Vec<u8>> {
    // One byte more than the limit is enough to show that it was passed.
    let mut stream = stream.take(limit.bytes + 1);
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).map_err(cannot_read)?;

    if bytes.len() as u64 > limit.bytes {
        return Err(limit.error("the file"));
    }
    Ok(bytes)
}

fn cannot_read(error: io::Error) -> Error {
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

/// Text in whatever encoding it was saved, with every line ending as `\n`.
pub(crate) fn decode(bytes: &[u8]) -> Result<String> {
    let (text, _encoding, _had_errors) = encoding_of(bytes).decode(bytes);

    // Old programs end a file with Ctrl-Z, or pad it with zeros.
    let text = text.trim_end_matches([CTRL_Z, '\0']);
    if text.contains('\0') {
        return Err(Error::refused(
            "this is not text in an encoding that can be read",
            "save it again as UTF-8 text",
        ));
    }

    let text = text.replace("\r\n", "\n");
    Ok(text.replace(['\r', NEXT_LINE, LINE_SEPARATOR], "\n"))
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if let Some((encoding, _mark_length)) = Encoding::for_bom(bytes) {
        return encoding;
    }
    if let Some(encoding) = unmarked_utf16(bytes) {
        return encoding;
    }
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    guess_older_encoding(bytes)
}

/// UTF-16 without a byte-order mark shows as a zero beside each ASCII character.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    /// At least one character in this many has to be ASCII.
    const ASCII_ONE_IN: usize = 3;
    /// Zeros have to be over this many times commoner on one side of the pairs than on the other.
    const LOPSIDED: usize = 4;

    let pairs = (bytes.len() / 2).min(PAIRS_SAMPLED);
    let enough = pairs.div_ceil(ASCII_ONE_IN).max(1);
    let zeros_first = zeros_in_every_other_byte(bytes, 0);
    let zeros_second = zeros_in_every_other_byte(bytes, 1);

    if zeros_second >= enough && zeros_second > LOPSIDED * zeros_first {
        Some(UTF_16LE)
    } else if zeros_first >= enough && zeros_first > LOPSIDED * zeros_second {
        Some(UTF_16BE)
    } else {
        None
    }
}

fn zeros_in_every_other_byte(bytes: &[u8], start: usize) -> usize {
    let sample = bytes.iter().skip(start).step_by(2).take(PAIRS_SAMPLED);
    sample.filter(|&&byte| byte == 0).count()
}

fn guess_older_encoding(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[..bytes.len().min(BYTES_SAMPLED)];
    let is_whole_file = sample.len() == bytes.len();

    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, is_whole_file);
    detector.guess(None, Utf8Detection::Deny)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_small_file(path: &Path) -> Result<Vec<u8>> {
        let limit = SizeLimit {
            bytes: MIB,
            cure: "shorten it",
        };
        read_file(path, limit)
    }

    fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(to_bytes).collect()
    }

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let unmarked_little_endian = utf16("Häufigkeit\r\n1", u16::to_le_bytes);
        let marked_big_endian = utf16("\u{feff}Häufigkeit\r1", u16::to_be_bytes);
        let marked_utf8 = "\u{feff}Häufigkeit\n1".as_bytes();
        let latin1 = b"H\xe4ufigkeit\r\n1\x1a";

        for bytes in [
            &unmarked_little_endian,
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
