//! The data folder: the user's, laid over the one that is built in. A system or an entry of the
//! user's replaces the built-in one of the same id, whole. Only the user's folder is written.

pub(crate) mod citations;
mod data;
mod data_path;
mod entries;
pub(crate) mod files;
mod filing;
pub(crate) mod forks;
pub(crate) mod jar;
mod locks;
pub(crate) mod net;
mod repairs;
mod repository;
mod runs;
pub(crate) mod sources;
pub(crate) mod spec_file;
mod systems;
pub(crate) mod tasks;

pub(crate) use data::{Data, check_entry_id};
pub(crate) use data_path::DataPath;
pub(crate) use entries::EntryFile;
pub(crate) use filing::NewRun;
pub(crate) use locks::Lock;
pub(crate) use repairs::RepairManifest;
pub(crate) use repository::RepositoryUrl;
pub(crate) use runs::{MAX_SPEC_BYTES, RunRecord, StoredRun};
pub(crate) use systems::system_order;
