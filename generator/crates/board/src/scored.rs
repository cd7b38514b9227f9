//! A spec together with its report: what scoring hands to the archive and to the pages.

use serde::{Deserialize, Serialize};
use submission::Submission;

use crate::{Report, Variant};

/// One run of a cell, as written or as repaired.
#[derive(Clone, Debug, Serialize)]
pub struct ScoredSpec {
    pub number: u32,
    pub variant: Variant,
    pub submission: Submission,
    pub report: Report,
    /// What is wrong with it, if it is a control that was made so.
    pub story: Option<Story>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Story {
    pub name: String,
    pub text: String,
}
