//! The ways in which a chat wraps one and the same spec.

use submission::Submission;

const MODULE: &str = "---- MODULE gate ----\nCONSTANT N\n\nInit ==\n    <<N>> = <<1>>\n====\n";
const CONFIG: &str = "CONSTANT N = 1\nINIT Init\n";

fn read(reply: &str) -> Submission {
    Submission::from_reply(reply, "gate")
}

fn plain_reply() -> String {
    format!("```tla\n{MODULE}```\n```cfg\n{CONFIG}```\n")
}

fn prefixed(prefix: &str, text: &str) -> String {
    text.lines()
        .map(|line| format!("{prefix}{line}\n"))
        .collect()
}

fn module(name: &str, body: &str) -> String {
    format!("---- MODULE {name} ----\n{body}\n====\n")
}

#[test]
fn no_wrapping_changes_what_is_read() {
    let (plain, draft) = (plain_reply(), module("gate", "Draft == 1"));
    for reply in [
        plain.replace('\n', "\r\n"),
        plain.replace("```", "~~~~"),
        plain
            .replace("```tla", "```TLA+ title=gate")
            .replace("```cfg", "```"),
        plain.replace("```\n```cfg", "```cfg"),
        plain.trim_end_matches("```\n").trim_end().to_owned(),
        prefixed("> ", &plain),
        prefixed("> > ", &plain),
        prefixed("    ", &plain),
        format!("1. The spec:\n{}", prefixed("   ", &plain)),
        format!("<answer>\n{plain}</answer>"),
        format!("````markdown\n{plain}````"),
        format!("```markdown\n{plain}```"),
        format!("This was wrong:\n```tla\nx != 1\n```\n{plain}"),
        format!("```tla\n{draft}```\n```cfg\nCONSTANT N = 2\nINIT Old\n```\nBetter:\n{plain}"),
        format!("```tla\n{draft}```</think>\n{plain}"),
        format!("{plain}You had:\n> ```tla\n{}> ```", prefixed("> ", &draft)),
        format!("{plain}Or try:\n```cfg\nCONSTANT N = 2\n```"),
        format!("{plain}For liveness:\n```cfg\nSPECIFICATION Fair\n```"),
        format!(
            "{plain}Unused:\n```tla\n{}```",
            module("MC", "EXTENDS gate")
        ),
    ] {
        let expected = Submission::new(MODULE, Some(CONFIG.to_owned()));
        assert_eq!(read(&reply), expected, "{reply}");
        let form = Submission::new(&reply, Some("INIT Stale".to_owned()));
        assert_eq!(Submission::from_form(form, "gate"), expected, "{reply}");
    }
}

#[test]
fn a_module_needs_no_fence() {
    for reply in [format!("Here:\n{MODULE}Bye."), prefixed("> ", MODULE)] {
        assert_eq!(read(&reply), Submission::new(MODULE, None));
    }
}

#[test]
fn a_draft_in_the_reasoning_is_dropped() {
    let reply = format!("{}</think>\nI give up.", plain_reply());
    assert_eq!(read(&reply), Submission::new("\nI give up.", None));
}

#[test]
fn helpers_are_kept_as_far_as_they_are_needed_whatever_the_spec_is_called() {
    let (first, second) = (module("A", "I == INSTANCE B"), module("B", ""));
    for name in ["gate", "other"] {
        let spec = module(name, "EXTENDS Naturals, A\nBroken == )");
        let found = read(&format!("{}{spec}{first}{second}", module("B", "Old == 1")));
        assert_eq!(found.spec, spec);
        assert_eq!(Vec::from_iter(found.modules.values()), [&first, &second]);
    }
}

#[test]
fn an_inner_module_stays_inside() {
    let outer = module("outer", module("gate", "").trim_end());
    assert_eq!(read(&outer), Submission::new(&outer, None));
}

#[test]
fn a_truncated_block_is_kept_for_partial_credit() {
    let reply = "Here:\n  ```tla\n  ---- MODULE gate ----\n  Init ==";
    assert_eq!(read(reply).spec, "---- MODULE gate ----\nInit ==\n");
}

#[test]
fn a_module_file_stays_whole_if_its_first_module_is_the_one_meant() {
    let spec = |text: &str| Submission::from_module_file(text, "gate").spec;
    for text in [
        format!("Notes.\n{MODULE}History."),
        format!("Here:\n{}", plain_reply()),
        format!("{}{MODULE}", module("MC", "EXTENDS gate")),
        "---- MODULE gate ----\nInit ==".to_owned(),
    ] {
        assert_eq!(spec(&text), text);
    }
    for text in [
        module("gate", "Draft == 1") + MODULE,
        prefixed("> ", &plain_reply()),
    ] {
        assert_eq!(spec(&text), MODULE);
    }
}

#[test]
fn files_opened_in_any_order_make_the_same_submission() {
    let (spec, first, second) = (
        module("gate", "EXTENDS A"),
        module("A", "EXTENDS B"),
        module("B", ""),
    );
    let expected = read(&format!("{spec}{first}{second}"));
    for order in [[&spec, &first, &second], [&second, &first, &spec]] {
        let (mut together, mut singly) = (Submission::default(), Submission::default());
        together.add_modules(order.map(String::clone).into());
        order
            .iter()
            .for_each(|&text| singly.add_modules(vec![text.clone()]));
        assert_eq!([&together, &singly], [&expected; 2]);
    }
}

#[test]
fn a_reply_without_a_module_is_quoted_once_and_inside_its_fence() {
    let reply = format!("Here it is:\n```\n{CONFIG}```");
    assert_eq!(
        read(&reply).in_fences(),
        format!("````tla\n{reply}\n````\n\n")
    );
}

#[test]
fn a_spec_with_a_fence_in_a_comment_is_read_back_whole() {
    let spec = MODULE.replace("Init ==", "(*\n```\n*)\nInit ==");
    let submission = Submission::new(spec, Some(CONFIG.to_owned()));
    assert_eq!(read(&submission.in_fences()), submission);
}

#[test]
fn a_fenced_diff_keeps_a_blank_last_line_of_context() {
    let block = submission::fenced("diff", "-a\n+b\n \n");
    assert_eq!(block, "```diff\n-a\n+b\n \n```\n");
}
