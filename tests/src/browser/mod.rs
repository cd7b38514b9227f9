//! A real browser on a built site, which is served under a sub-path.

mod driver;
mod page;
mod server;

pub use fantoccini::key::Key;
pub use page::Page;
pub use server::Server;

/// The folder of the site's app: the one that `SYSMOBENCH_BUNDLE` names, or else the checkout's.
pub fn bundle() -> String {
    let named = std::env::var_os("SYSMOBENCH_BUNDLE");
    let folder = crate::root().join(named.unwrap_or("target/bundle".into()));
    let path = folder.display().to_string();
    assert!(
        folder.exists(),
        "{path} is missing: run `cargo xtask bundle`"
    );
    path
}
