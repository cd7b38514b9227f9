//! What every command has in common.

use e2e::Sandbox;

#[test]
fn bad_usage_exits_with_2() {
    Sandbox::new()
        .run(&["--no-such-flag"])
        .exits(2)
        .says(&["--no-such-flag"]);
}

#[test]
fn help_lists_the_exit_statuses() {
    let help = Sandbox::new().run(&["--help"]).exits(0).stdout;
    assert!(help.contains("2 bad usage or input"));
}
