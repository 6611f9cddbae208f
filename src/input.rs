//! Users' files as bytes, and bytes as text.

use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::error::{Error, Result};

/// A size that a kind of file may not pass.
#[derive(Clone, Copy)]
pub(crate) struct SizeLimit {
    pub bytes: u64,
    pub cure: &'static str,
}

impl SizeLimit {
    pub fn error(self, what: &str) -> Error {
        let size = if self.bytes >= 1 << 20 {
            format!("{} MiB", self.bytes >> 20)
        } else {
            format!("{} KiB", self.bytes >> 10)
        };
        Error::refused(format!("{what} passes the limit of {size}"), self.cure)
    }
}

fn cannot_read(error: std::io::Error) -> Error {
    Error::file(
        format!("cannot be read: {}", error.kind()),
        "check the name, and that it is a file that you may open",
    )
}

pub(crate) fn read_stream(stream: impl Read, limit: SizeLimit) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream
        .take(limit.bytes + 1)
        .read_to_end(&mut bytes)
        .map_err(cannot_read)?;
    if bytes.len() as u64 > limit.bytes {
        Err(limit.error("the file"))
    } else {
        Ok(bytes)
    }
}

pub(crate) fn read_file(path: &Path, limit: SizeLimit) -> Result<Vec<u8>> {
    let file = std::fs::File::open(path).map_err(cannot_read)?;
    if file
        .metadata()
        .is_ok_and(|metadata| metadata.len() > limit.bytes)
    {
        return Err(limit.error("the file"));
    }
    read_stream(file, limit)
}

/// UTF-16 without a mark shows as a zero beside each ASCII character.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros = |offset: usize| {
        bytes
            .iter()
            .skip(offset)
            .step_by(2)
            .take(500)
            .filter(|byte| **byte == 0)
            .count()
    };
    let enough = (bytes.len() / 2).min(500).div_ceil(3).max(1);
    match (zeros(0), zeros(1)) {
        (even, odd) if odd >= enough && odd > 4 * even => Some(UTF_16LE),
        (even, odd) if even >= enough && even > 4 * odd => Some(UTF_16BE),
        _ => None,
    }
}

/// Text in whatever encoding it was saved, with every line ending as `\n`.
pub(crate) fn decode(bytes: &[u8]) -> Result<String> {
    let known = Encoding::for_bom(bytes)
        .map(|(encoding, _)| encoding)
        .or_else(|| unmarked_utf16(bytes));
    let encoding = known
        .or(std::str::from_utf8(bytes).is_ok().then_some(UTF_8))
        .unwrap_or_else(|| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&bytes[..bytes.len().min(1 << 16)], bytes.len() <= 1 << 16);
            detector.guess(None, Utf8Detection::Deny)
        });
    let text = encoding.decode(bytes).0;
    // Old programs end a file with Ctrl-Z, or pad it with zeros.
    let text = text.trim_end_matches(['\x1a', '\0']);
    if text.contains('\0') {
        return Err(Error::refused(
            "this is not text in an encoding that can be read",
            "save it again as UTF-8 text",
        ));
    }
    Ok(text
        .replace("\r\n", "\n")
        .replace(['\r', '\u{85}', '\u{2028}'], "\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let little: Vec<u8> = "Häufigkeit\r\n1"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        let big: Vec<u8> = "\u{feff}Häufigkeit\r1"
            .encode_utf16()
            .flat_map(u16::to_be_bytes)
            .collect();
        for bytes in [
            &little,
            &big,
            "\u{feff}Häufigkeit\n1".as_bytes(),
            b"H\xe4ufigkeit\r\n1\x1a",
        ] {
            assert_eq!(decode(bytes).unwrap(), "Häufigkeit\n1");
        }
    }
}
