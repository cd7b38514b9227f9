//! The specs' texts, read back from the cells' files one at a time.

use std::io;

use submission::Submission;

use super::file::{File, Folder};
use crate::shared::address;
use crate::shared::catalogue::Catalogue;
use crate::specs::SearchIndex;

pub(super) fn read(folder: &dyn Folder, key: &str) -> io::Result<Submission> {
    Ok(serde_json::from_str(
        &folder.read(&address::spec_data(key))?,
    )?)
}

pub(super) fn write_search_data(folder: &dyn Folder, catalogue: &Catalogue) -> io::Result<()> {
    let mut index = SearchIndex::default();
    for (place, label) in catalogue.0.iter().enumerate() {
        index.add(place, &read(folder, &label.key)?.spec);
    }
    let mut shards = index.shards().into_iter().enumerate();
    shards.try_for_each(|(number, shard)| {
        folder.write(File::json(address::search_data(number), &shard))
    })
}
