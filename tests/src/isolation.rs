//! Keeps a command away from real providers and agents, whatever keys the developer has set.

use std::env;
use std::process::Command;
use std::sync::LazyLock;

use crate::{Answer, Mock, root};

/// The value of `TEST_KEY`, which is the only key that a command has.
pub const KEY: &str = "sk-test-4f9c2e7a1b8d6035";

/// The proxy for every address but loopback's. It lets nothing through.
static DEAD_END: LazyLock<Mock> =
    LazyLock::new(|| Mock::script([Answer::new(403, "the tests stay on loopback")]));

pub(crate) fn isolate(command: &mut Command) {
    for (name, _) in env::vars_os() {
        let upper = name.to_string_lossy().to_uppercase();
        if ["_KEY", "_TOKEN", "_PROXY"]
            .iter()
            .any(|it| upper.ends_with(it))
        {
            command.env_remove(name);
        }
    }
    command.env("TEST_KEY", KEY);
    command.env_remove("SYSMOBENCH_REPOSITORY");
    command.env("ALL_PROXY", DEAD_END.url());
    command.env("NO_PROXY", "127.0.0.1,localhost");
    // The agents' programs are found there first.
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = [root().join("tests/stand-ins")].into_iter();
    let path = env::join_paths(folders.chain(env::split_paths(&path)));
    command.env("PATH", path.unwrap());
}
