//! How an entry's specs were asked for.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum Method {
    DirectCall,
    AgentBased,
    TraceBased,
    NoSource,
    /// By the original benchmark, which keeps the best of several runs.
    Imported,
    /// In a way of the user's own, under the name that `entry.yaml` gives it.
    Other(String),
}

impl Method {
    /// The name in files.
    pub fn as_str(&self) -> &str {
        match self {
            Self::DirectCall => "direct_call",
            Self::AgentBased => "agent_based",
            Self::TraceBased => "trace_based",
            Self::NoSource => "no_source",
            Self::Imported => "imported",
            Self::Other(name) => name,
        }
    }
}

impl From<String> for Method {
    fn from(name: String) -> Self {
        use Method::*;
        let mut known = [DirectCall, AgentBased, TraceBased, NoSource, Imported].into_iter();
        known.find(|it| it.as_str() == name).unwrap_or(Other(name))
    }
}

impl From<Method> for String {
    fn from(method: Method) -> Self {
        method.as_str().to_owned()
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
