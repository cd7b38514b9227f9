//! Holds the help to its examples, and writes the manual's page of commands from it.

use std::path::Path;
use std::{env, fs};

use clap::{Arg, Command, CommandFactory, Parser};

use super::Cli;

const REWRITE: &str = "UPDATE_DOCS=1 cargo test --bin sysmobench commands::";

const OPENING: &str = "\
# Commands

Every command and flag, as `sysmobench COMMAND --help` gives them. Results go to standard output and progress to standard error.

| Exit status | Meaning |
|---|---|
| 0 | Done, and nothing fell short. `build`, `batch` and `original` exit 0 whatever the specs scored |
| 1 | The spec or the task fell short |
| 2 | Bad usage or input |
| 3 | A fault of the tool or its machine, such as a limit of the engine or a full disk |
";

/// The structs of `flags/` that the page lists once, each with the title of its section.
const SHARED: [(&str, &str); 4] = [
    ("DataArgs", "Data"),
    ("EngineArgs", "Engine"),
    ("ModelsArgs", "Model"),
    ("AuthorArgs", "Binding"),
];

#[test]
fn every_command_has_an_example_and_every_example_parses() {
    for command in commands() {
        let name = command.get_bin_name().unwrap_or("sysmobench");
        let examples = examples(&command);
        assert!(!examples.is_empty(), "`{name}` has no example");
        for example in examples {
            let call = &example[example.find(name).expect(&example)..];
            let words = call.split(['>', ')']).next().unwrap().split_whitespace();
            if let Err(error) = Cli::try_parse_from(words) {
                panic!("{example}\n{error}");
            }
        }
    }
}

#[test]
fn the_manual_has_the_page_that_the_flags_give() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/commands.md");
    let page = page();
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &page).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap().lines().eq(page.lines()),
        "docs/commands.md is stale. Write it again with: {REWRITE}"
    );
}

/// The program and all its commands, in the order of the help.
fn commands() -> Vec<Command> {
    fn with_children(command: &Command) -> Vec<Command> {
        let children = command.get_subcommands();
        let children = children.filter(|child| child.get_name() != "help");
        let children = children.flat_map(with_children);
        [command.clone()].into_iter().chain(children).collect()
    }
    let mut program = Cli::command();
    program.build();
    with_children(&program)
}

fn examples(command: &Command) -> Vec<String> {
    let text = command.get_after_help().cloned().unwrap_or_default();
    let text = text.to_string();
    let lines = text.lines();
    let examples =
        lines.filter_map(|line| line.strip_prefix("Example: ").or(line.strip_prefix("  ")));
    examples.map(str::to_owned).collect()
}

fn page() -> String {
    let commands = commands();
    let mut page = OPENING.to_owned();
    page.extend(
        commands
            .iter()
            .filter(|it| !it.has_subcommands())
            .map(section),
    );
    page += "\n## Flags that commands share\n";
    let original = commands.iter().find(|it| it.get_name() == "original");
    for (group, title) in SHARED {
        let flags = flags_of(original.unwrap(), group);
        page += &format!("\n### {title} flags\n{}", table(flags));
    }
    page
}

fn section(command: &Command) -> String {
    let about = command.get_long_about().or(command.get_about()).unwrap();
    let about = about.to_string().replace("\n\n", ". ").replace("..", ".");
    let (mut shared, mut links) = (Vec::new(), Vec::new());
    for (group, title) in SHARED {
        let (flags, name) = (flags_of(command, group), title.to_lowercase());
        if !flags.is_empty() {
            links.push(format!("[{name}](#{name}-flags)"));
        }
        shared.extend(flags);
    }
    let links = match links.is_empty() {
        true => String::new(),
        false => format!(" Shared flags: {}.", links.join(", ")),
    };
    let own = command.get_arguments().filter(|it| !shared.contains(it));
    format!(
        "\n## `{}`\n\n{}.{links}\n\n```sh\n{}\n```\n{}",
        command.get_bin_name().unwrap(),
        with_flags_as_code(about.trim_end_matches('.')),
        examples(command)[0],
        table(own.collect()),
    )
}

/// Puts backticks around each flag that has none.
fn with_flags_as_code(text: &str) -> String {
    let words = text.split(' ').map(|word| {
        let flag = word.trim_end_matches([',', ';', '.', ']']);
        match flag.starts_with("--") {
            true => word.replacen(flag, &format!("`{flag}`"), 1),
            false => word.to_owned(),
        }
    });
    Vec::from_iter(words).join(" ")
}

fn flags_of<'a>(command: &'a Command, group: &str) -> Vec<&'a Arg> {
    let groups = command.get_groups().filter(|it| it.get_id() == group);
    let ids = Vec::from_iter(groups.flat_map(|it| it.get_args()));
    let flags = command.get_arguments();
    flags.filter(|it| ids.contains(&it.get_id())).collect()
}

fn table(mut arguments: Vec<&Arg>) -> String {
    arguments.retain(|it| !it.is_hide_set() && it.get_id() != "help");
    if arguments.is_empty() {
        return String::new();
    }
    let rows = String::from_iter(arguments.into_iter().map(row));
    format!("\n| Argument | Meaning |\n|---|---|\n{rows}")
}

fn row(argument: &Arg) -> String {
    let help = argument.get_help().expect("every argument has a help");
    let help = with_flags_as_code(&help.to_string());
    let (meaning, stated) = help.split_once(" [default: ").unwrap_or((&help, "]"));
    let values = argument.get_possible_values();
    let values = Vec::from_iter(values.iter().map(|it| format!("`{}`", it.get_name())));
    let meaning = match values.is_empty() {
        true => meaning.to_owned(),
        false => format!("{meaning}: {}", values.join(", ")),
    };
    let fallback = match argument.get_default_values() {
        [value] if argument.get_action().takes_values() => format!("`{}`", value.display()),
        _ => stated.trim_end_matches(']').to_owned(),
    };
    let variable = argument
        .get_env()
        .map(|name| format!("`${}`", name.display()));
    let defaults = variable.into_iter().chain([fallback]);
    let default = Vec::from_iter(defaults.filter(|it| !it.is_empty())).join(", else ");
    let usage = argument.to_string().replace(['<', '>'], "");
    let ending = match &*default {
        _ if argument.is_required_set() && !argument.is_positional() => ". Required".to_owned(),
        "" => default,
        _ => format!(". Default: {default}"),
    };
    format!("| `{usage}` | {meaning}{ending} |\n")
}
