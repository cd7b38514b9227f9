//! Where a system keeps its messages, which diffs and sequence charts both go by.

use serde::{Deserialize, Serialize};

/// A variable that holds messages: a set, bag or queue, or a function to such.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Channel {
    pub variable: String,
    /// A name for each index that leads to a collection, as `src` and `dst` in `net[src][dst]`.
    #[serde(default)]
    pub indices: Vec<String>,
    /// Templates over the indices and `message`. The sender is needed only to draw a message that
    /// was sent before the first step. Without a receiver it is a node's own queue, which is not drawn.
    pub from: Option<String>,
    pub to: Option<String>,
    #[serde(default)]
    pub label: String,
}
