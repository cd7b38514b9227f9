//! Charts of a ranking, drawn by plotters as SVG in the theme's colours.
//! Each comes with its figures as text.

mod canvas;
mod difference;
mod dumbbell;
mod figure;
mod heat_map;
mod profile;
mod repair;
mod rows;
mod source_gap;
mod tokens;

pub(crate) use difference::DifferencePlot;
pub(crate) use heat_map::HeatMap;
pub(crate) use profile::PhaseProfile;
pub(crate) use repair::RepairChart;
pub(crate) use rows::ChartRows;
pub(crate) use source_gap::{SourceGapSection, SourceGaps};
pub(crate) use tokens::TokenChart;
