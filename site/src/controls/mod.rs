//! The controls that the leaderboard and Compare share: the board, the weights and the systems.

mod selection;
mod systems;
mod weights;

pub(crate) use selection::{Selection, ViewSwitches};
pub(crate) use systems::SystemPanel;
pub(crate) use weights::WeightPanel;
