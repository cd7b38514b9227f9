//! The one place where bytes become text, whatever editor or spreadsheet saved them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The largest file that is read at all.
pub(crate) const MAX_FILE_BYTES: u64 = 32 << 20;

/// A file's text, with `\n` line ends and no byte-order mark.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    read_limited(path, MAX_FILE_BYTES)
}

/// [`read_text`], for a kind of file that has a lower limit.
pub(crate) fn read_limited(path: &Path, limit: u64) -> Result<String> {
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
        ensure!(
            bytes.len() as u64 <= limit,
            "it is larger than the limit of {} MB",
            limit >> 20
        );
        decode(&bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Reads UTF-8 or UTF-16, and takes anything else for Windows-1252, as Excel and Notepad write it.
pub(crate) fn decode(bytes: &[u8]) -> Result<String> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
    let text = text.with_context(|| format!("it starts as {}, but is damaged", encoding.name()))?;
    ensure!(
        !text.contains('\0'),
        "it is not a text file; save it as plain text in UTF-8"
    );
    let text = text.trim_start_matches('\u{feff}');
    Ok(text
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n"))
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=255, 0, 1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let utf16 =
            |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
        let saved: [Vec<u8>; 6] = [
            "\u{feff}né\r\nx\r\n".into(),
            "né\rx\r".into(),
            b"n\xe9\nx\n".into(),
            utf16("\u{feff}né\r\nx\r\n", u16::to_le_bytes),
            utf16("\u{feff}né\nx\n", u16::to_be_bytes),
            utf16("né\nx\n", u16::to_le_bytes),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes).unwrap(), "né\nx\n");
        }
    }

    #[test]
    fn binary_and_damaged_files_are_refused() {
        assert!(decode(b"PK\x03\x04\0\0").is_err());
        assert!(decode(b"\xff\xfea\0b").is_err());
    }
}
