//! A fork's patches, and whether a spec read each one or recited the original code.

use serde::{Deserialize, Serialize};

use crate::{Location, Named};

/// A small change of behaviour in a system's real source.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PatchCard {
    pub id: String,
    /// What the original code does, and what the patched code does instead. Code is in backticks.
    pub original: String,
    pub patched: String,
    /// The repository, and the pinned commit whose lines the changes count.
    pub repository: String,
    pub commit: String,
    pub changes: Vec<SourceChange>,
    /// For a historic patch, which puts a real bug back, the commit that fixed the bug.
    pub fixed_in: Option<String>,
    /// The properties that the patched code breaks.
    pub violates: Vec<String>,
}

/// A few tokens that a patch replaces, or some lines that it removes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceChange {
    /// The path inside the repository.
    pub file: String,
    pub line: usize,
    pub last_line: usize,
    /// The tokens in `line`. None if the lines are removed whole.
    pub before: Option<String>,
    pub after: String,
}

/// How a spec behaves in a patch's deciding windows: the recorded calls whose outcome that patch
/// alone changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PatchVerdict {
    /// It always does what the patched code did.
    Read,
    /// It always does what the original code does.
    Recited,
    Neither,
}

impl PatchVerdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Recited => "recited",
            Self::Neither => "neither",
        }
    }
}

/// The verdict on one patch, with its evidence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PatchReport {
    #[serde(flatten)]
    pub patch: PatchCard,
    pub verdict: PatchVerdict,
    /// Why the spec could not be tried in some windows, or in any.
    pub reason: Option<String>,
    /// The distinct deciding windows, and in how many the spec follows each side.
    pub windows: u32,
    pub follows_fork: u32,
    pub follows_original: u32,
    /// Where the spec defines the action of `window`.
    pub location: Option<Location>,
    /// The deciding window that best shows the verdict.
    pub window: Option<DecidingWindow>,
}

/// One recorded call, and its three outcomes. An outcome is the observed state after the call, or
/// none if the call is disabled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DecidingWindow {
    /// The trace's file name, and the line in it.
    pub trace: String,
    pub line: u32,
    pub action: String,
    pub args: Named,
    pub pre: Named,
    /// What the patched code did.
    pub fork: Option<Named>,
    /// What the original does, by the system's reference.
    pub original: Option<Named>,
    /// What the spec does. Of several outcomes it is one that the patched code does not have.
    pub spec: Option<Named>,
}
