//! Charts of a ranking, drawn by plotters as SVG in the theme's colours.
//! Each comes with its figures as text, and as a file to download.

mod canvas;
mod difference;
mod dumbbell;
mod expense;
mod figure;
mod heat_map;
mod labels;
mod patches;
mod profile;
mod repair;
mod rows;
mod runs;
mod source_gap;

pub(crate) use difference::DifferencePlot;
pub(crate) use expense::TokenChart;
pub(crate) use heat_map::HeatMap;
pub(crate) use patches::ReadOrRecited;
pub(crate) use profile::PhaseProfile;
pub(crate) use repair::RepairChart;
pub(crate) use rows::ChartRows;
pub(crate) use runs::RunsSection;
pub(crate) use source_gap::{SourceGapSection, SourceGaps};
