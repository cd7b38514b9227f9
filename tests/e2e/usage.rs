//! What every command has in common.

use std::collections::{BTreeMap, BTreeSet};

use e2e::Sandbox;

#[test]
fn bad_usage_exits_with_2() {
    Sandbox::new()
        .run("--no-such-flag")
        .exits(2)
        .says(&["--no-such-flag"]);
}

#[test]
fn help_lists_the_exit_statuses() {
    let help = Sandbox::new().run("--help").exits(0).stdout;
    assert!(help.contains("2 bad usage or input"));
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
fn bash_completes_a_flag_and_its_value() {
    let script = r#"
        source <("$0" completions bash)
        offer() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _sysmobench "$1" "$3" "$2"; echo "${COMPREPLY[@]}"; }
        offer sysmobench reweight --comp
        offer sysmobench completions z
    "#;
    let mut bash = std::process::Command::new("bash");
    let offered = e2e::Output::of(bash.args(["-c", script]).arg(e2e::binary()));
    assert_eq!(offered.exits(0).stdout, "--compare\nzsh\n");
}

/// The flags of each command that does work, by the words that start it.
fn flags_in_help(words: &[&str], found: &mut BTreeMap<String, BTreeSet<String>>) {
    let help = Sandbox::new()
        .run(&format!("{} -h", words.join(" ")))
        .exits(0)
        .stdout;
    let listed = help.split_once("Commands:\n").map_or("", |it| it.1);
    let listed = listed.lines().take_while(|line| !line.is_empty());
    let commands = listed.filter_map(|line| line.split_whitespace().next());
    let commands = Vec::from_iter(commands.filter(|name| *name != "help"));
    if commands.is_empty() || words.is_empty() {
        let lines = help.lines().filter(|line| line.starts_with("      --"));
        let flags = lines.filter_map(|line| line.split_whitespace().next());
        found.insert(words.join(" "), flags.map(str::to_owned).collect());
    }
    for command in commands {
        flags_in_help(&[words, &[command]].concat(), found);
    }
}

/// The flags in the first column of a section's table, and those of the groups that it links to.
fn flags_in_section(section: &str, all: &[&str]) -> BTreeSet<String> {
    let cells = section
        .lines()
        .filter_map(|line| line.strip_prefix('|')?.split('|').next());
    let words = cells.flat_map(|cell| cell.split([' ', '`']));
    let mut flags = BTreeSet::from_iter(words.filter(|it| is_flag(it)).map(str::to_owned));
    for group in all {
        let title = group.lines().next().unwrap().to_lowercase();
        if title.ends_with(" flags") && section.contains(&format!("(#{})", title.replace(' ', "-")))
        {
            flags.extend(flags_in_section(group, &[]));
        }
    }
    flags
}

fn is_flag(word: &str) -> bool {
    word.strip_prefix("--")
        .is_some_and(|name| name.starts_with(char::is_alphabetic))
}

#[test]
fn the_manual_lists_exactly_the_commands_and_flags_of_the_help() {
    let mut in_help = BTreeMap::new();
    flags_in_help(&[], &mut in_help);
    let manual = std::fs::read_to_string(e2e::root().join("docs/commands.md")).unwrap();
    let sections = Vec::from_iter(manual.split("\n### ").skip(1));
    let mut in_manual = BTreeMap::new();
    for section in &sections {
        if let Some(rest) = section.strip_prefix("`sysmobench") {
            let words = rest.split('`').next().unwrap().split_whitespace();
            let words = words.take_while(|word| word.starts_with(char::is_lowercase));
            let command = Vec::from_iter(words).join(" ");
            in_manual.insert(command, flags_in_section(section, &sections));
        }
    }
    assert_eq!(
        Vec::from_iter(in_manual.keys()),
        Vec::from_iter(in_help.keys())
    );
    for (command, flags) in &in_help {
        assert_eq!(&in_manual[command], flags, "sysmobench {command}");
    }
}
