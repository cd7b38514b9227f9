//! A spec together with its report: what scoring hands to the archive and to the pages.

use serde::Serialize;
use submission::Submission;

use crate::{Report, Variant};

/// One run of a cell, as written or as repaired.
#[derive(Clone, Debug, Serialize)]
pub struct ScoredSpec {
    pub number: u32,
    pub variant: Variant,
    pub submission: Submission,
    pub report: Report,
}
