//! The site's pages, as Leptos components. With `ssr` they are rendered to files, and with
//! `hydrate` their interactive parts are brought to life in a browser.
#![cfg(any(feature = "ssr", feature = "hydrate"))]
#![allow(unreachable_pub, reason = "`#[component]` makes its props public")]
// The leaderboard is one deeply nested type.
#![recursion_limit = "256"]

mod charts;
mod compare;
mod controls;
mod diff;
mod entry;
mod evidence;
mod findings;
#[cfg(feature = "hydrate")]
mod hydrate;
mod leaderboard;
#[cfg(feature = "ssr")]
mod pages;
mod playground;
mod shared;
mod source;
mod specs;

#[cfg(feature = "hydrate")]
pub use hydrate::{start_figures, start_ranks, start_specs};
#[cfg(feature = "ssr")]
pub use pages::{CellIndex, CellPages, File, Folder, Manual, ManualPage, Revisions, Setup, Site};
