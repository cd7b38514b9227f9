//! What the end-to-end tests share: the binary, a folder to run it in, and checks on what it says.

#[cfg(feature = "browser")]
pub mod browser;
mod checkout;
mod isolation;
pub mod manual;
mod mock;
mod output;
mod sandbox;

pub use checkout::{PATIENCE, binary, files_under, kill, root, shared, systems, text_of};
pub use isolation::KEY;
pub use mock::{Answer, Mock, Request};
pub use output::{Output, assert_fields, assert_has};
pub use sandbox::Sandbox;
