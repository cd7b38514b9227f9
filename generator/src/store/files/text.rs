//! The one place where bytes become text, whatever editor or spreadsheet saved them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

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

/// A byte-order mark names the encoding. Without one, chardetng tells which it is.
pub(crate) fn decode(bytes: &[u8]) -> Result<String> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, is_damaged) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    ensure!(
        !is_damaged,
        "it starts as {}, but is damaged",
        encoding.name()
    );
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let utf16 =
            |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
        let saved: [Vec<u8>; 5] = [
            "\u{feff}Modèle\r\nx\r\n".into(),
            "Modèle\rx\r".into(),
            b"Mod\xe8le\nx\n".into(),
            utf16("\u{feff}Modèle\r\nx\r\n", u16::to_le_bytes),
            utf16("\u{feff}Modèle\nx\n", u16::to_be_bytes),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes).unwrap(), "Modèle\nx\n");
        }
    }

    #[test]
    fn text_in_a_code_page_of_the_east_is_not_taken_for_a_western_one() {
        let saved = b"\xcc\xee\xe4\xe5\xeb\xfc \xf1\xe8\xf1\xf2\xe5\xec\xfb";
        assert_eq!(decode(saved).unwrap(), "Модель системы");
    }

    #[test]
    fn binary_and_damaged_files_are_refused() {
        assert!(decode(b"PK\x03\x04\0\0").is_err());
        assert!(decode(b"\xff\xfea\0b").is_err());
    }
}
