//! What several pages use: addresses, the query, data files, numbers as text, and small components.

pub(crate) mod address;
pub(crate) mod catalogue;
pub(crate) mod download;
pub(crate) mod filter;
pub(crate) mod query;
pub(crate) mod remote;
pub(crate) mod repository;
pub(crate) mod svg;
pub(crate) mod text;
pub(crate) mod widgets;
