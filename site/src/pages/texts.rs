//! The specs' texts, read back from the cells' files one at a time.

use std::io::{self, BufWriter, Write};

use serde::ser::{SerializeSeq, Serializer};
use submission::Submission;

use super::file::Folder;
use crate::shared::address;
use crate::shared::catalogue::Catalogue;

pub(super) fn read(folder: &dyn Folder, key: &str) -> io::Result<Submission> {
    Ok(serde_json::from_str(
        &folder.read(&address::spec_data(key))?,
    )?)
}

/// Every text, in the catalogue's order.
pub(super) fn write_search_data(folder: &dyn Folder, catalogue: &Catalogue) -> io::Result<()> {
    let mut file = BufWriter::new(folder.create(address::SEARCH_DATA)?);
    let mut json = serde_json::Serializer::new(&mut file);
    let mut list = json.serialize_seq(None)?;
    for label in &catalogue.0 {
        list.serialize_element(&read(folder, &label.key)?.spec)?;
    }
    list.end()?;
    file.flush()
}
