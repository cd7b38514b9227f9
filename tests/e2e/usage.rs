//! What every command has in common.

use e2e::Sandbox;

#[test]
fn bad_usage_exits_with_2() {
    Sandbox::new()
        .run("--no-such-flag")
        .exits(2)
        .says(&["--no-such-flag"]);
}

#[test]
fn the_help_lists_the_commands_and_exit_statuses_on_one_screen() {
    let help = Sandbox::new().run("--help").exits(0).stdout;
    assert!(help.lines().count() <= 24, "{help}");
    assert!(help.lines().all(|line| line.len() <= 80), "{help}");
    for expected in ["  score ", "  original ", "2 bad usage or input"] {
        assert!(help.contains(expected), "{help}");
    }
    let mut bare = std::process::Command::new(e2e::binary());
    let bare = e2e::Output::of(bare.env("TLA2TOOLS_JAR", "tla2tools.jar"));
    bare.exits(2).says(&["  original "]);
}

#[test]
fn the_originals_flags_work_with_their_command_and_without() {
    let sandbox = Sandbox::new();
    let flags = "--list-methods --list-metrics";
    let without = sandbox.run(flags).exits(0).stdout;
    let with = sandbox.run(&format!("original {flags}"));
    assert!(without.contains("transition_validation"));
    assert_eq!(with.exits(0).stdout, without);
}

#[test]
fn each_shell_gets_a_script_that_knows_the_commands_and_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = Sandbox::new()
            .run(&format!("completions {shell}"))
            .exits(0)
            .stdout;
        for word in ["reweight", "verify", "tlc-timeout"] {
            assert!(script.contains(word), "{shell} lacks {word}");
        }
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs bash"]
fn bash_completes_a_flag_and_its_value() {
    let script = r#"
        eval "$("$0" completions bash)"
        offer() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _sysmobench "$1" "$3" "$2"; echo "${COMPREPLY[@]}"; }
        offer sysmobench reweight --comp
        offer sysmobench completions z
    "#;
    let mut bash = std::process::Command::new("bash");
    let offered = e2e::Output::of(bash.args(["-c", script]).arg(e2e::binary()));
    assert_eq!(offered.exits(0).stdout, "--compare\nzsh\n");
}
