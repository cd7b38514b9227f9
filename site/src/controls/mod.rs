//! The controls that the leaderboard and Compare share: the board, the weights and the systems.

mod selection;
mod systems;
mod weights;

#[cfg(feature = "hydrate")]
pub(crate) use selection::view_of;
pub(crate) use selection::{Selection, ViewSwitches};
pub(crate) use systems::SystemPanel;
pub(crate) use weights::WeightPanel;
