//! `bind`, and the flags that have a model or an agent write a binding or translate templates.

use e2e::{Answer, Mock, manual};

use super::*;

const BIND: &str = "bind latch.tla --task spin";
const GUARDED: (&str, &str) = ("Retry(t)", r"Retry(t) /\ owner = Nobody");

fn yaml(text: &str) -> Answer {
    Answer::text(&format!("Here it is.\n\n```yaml\n{text}```\n"))
}

/// The latch, with the model `m` at this mock.
fn with_model(mock: &Mock) -> Sandbox {
    let sandbox = latch(&[], &[]);
    let model = "provider: openai, model_name: small, api_key: sk-test";
    write_model(&sandbox, &format!("{model}, url: '{}'", mock.url()));
    sandbox
}

/// The binding in the results of a single cell, which earned full marks through it.
#[track_caller]
fn stored_binding(sandbox: &Sandbox, output: Output) -> String {
    let said = output.exits(0).stdout;
    let folder = said.rsplit_once("Results: ").unwrap().1.trim();
    let result = sandbox.json(&format!("{folder}/result.json"));
    assert_fields(&result, json!({"score": 1.0, "bound": true}));
    sandbox.read(&format!("{folder}/binding.yaml"))
}

#[test]
fn the_manuals_commands_work_with_the_manuals_binding() {
    let commands = &manual::blocks("bindings.md", "Bindings", "sh")[0];
    let binding = &manual::blocks("bindings.md", "The file", "yaml")[0];
    let sandbox = latch(&[], &[]);
    for line in commands.lines() {
        let line = line.split('#').next().unwrap();
        sandbox
            .run(line.strip_prefix("sysmobench ").unwrap())
            .exits(0);
        sandbox.write("binding.yaml", binding);
    }
    let stored = sandbox.read("data/submissions/mine/spin/run_1/binding.yaml");
    assert_eq!(&stored, binding);
}

#[test]
fn a_skeleton_names_all_there_is_to_fill_in_and_is_never_overwritten() {
    let sandbox = latch(&[], &[]);
    sandbox.run(BIND).exits(0);
    let skeleton = sandbox.read("binding.yaml");
    assert_has(
        &skeleton,
        &[
            "  Cpus:\n",
            "  lastCall:\n",
            "  Spin(t):\n",
            "Ask(c, how)",
            "Retry!2(c)",
        ],
    );
    sandbox
        .run(BIND)
        .exits(2)
        .says(&["binding.yaml:", "`Cpus`, `Nobody`"]);
    assert_eq!(sandbox.read("binding.yaml"), skeleton);

    let filled = [
        ("Cpus", "Threads"),
        ("Nobody", "Nobody"),
        ("lastCall", "last"),
        ("Spin(t)", "[Retry(_)]"),
    ];
    let fill = |text: String, (key, value)| {
        text.replace(&format!("  {key}:\n"), &format!("  {key}: {value}\n"))
    };
    sandbox.write("binding.yaml", filled.into_iter().fold(skeleton, fill));
    sandbox.run(BIND).exits(1).prints(&[
        "passed no parameter of `Spin(t)`",
        "locked, pc, preemptDisabled",
        "P2: Ask",
    ]);
    sandbox
        .run(&format!("{BIND} --binding latch.yaml"))
        .exits(0);
}

#[test]
fn the_skeleton_of_a_spec_in_the_contracts_vocabulary_is_complete() {
    let sandbox = spin_only();
    sandbox.copy(&root().join("data/systems/spin/reference"), "spec");
    sandbox.run("bind spec/spin.tla --task spin").exits(0);
    let score = "score spec/spin.tla --task spin --binding spec/binding.yaml";
    sandbox.run(score).exits(0);
}

#[test]
fn a_spec_that_does_not_parse_is_not_sent_to_a_model() {
    let mock = Mock::script([yaml("")]);
    let sandbox = with_model(&mock);
    sandbox.edit("latch.tla", "~Busy(c)", "~Idle(c)");
    sandbox
        .run(&format!("{BIND} --model m"))
        .exits(2)
        .says(&["latch.tla:16", "P1"]);
    assert!(mock.requests().is_empty());
}

#[test]
fn a_model_is_told_each_fault_until_the_checks_pass() {
    let faults = [
        GUARDED,
        ("owner /= Nobody", "owner = Nobody"),
        ("\"spinning\"", "\"waiting\""),
    ];
    let wrong = faults.map(|fault| yaml(&edited("latch.yaml", &[fault])));
    let right = yaml(&(fixture("latch.yaml") + "written_by: an expert\n"));
    let mock = Mock::script([&wrong[..], &[right]].concat());
    let sandbox = with_model(&mock);
    sandbox.run(&format!("{BIND} --model m")).exits(0);
    assert_eq!(
        sandbox.read("binding.yaml"),
        fixture("latch.yaml") + "written_by: \"small\"\n"
    );

    let requests = mock.requests();
    let told = [
        "Busy(c) ==",
        "binding.yaml:18: ",
        "`locked = TRUE`",
        "not of the type",
    ];
    assert_eq!(requests.len(), told.len());
    for (request, part) in requests.iter().zip(told) {
        assert_has(request.prompt(), &[part]);
        assert!(!request.prompt().contains("MutualExclusion"));
    }
    sandbox
        .run(&format!("{BIND} --model m"))
        .exits(2)
        .says(&["--force"]);
}

#[test]
fn an_answer_that_never_passes_is_shown_and_not_stored() {
    let mock = Mock::script([yaml(&edited("latch.yaml", &[GUARDED]))]);
    let sandbox = with_model(&mock);
    let output = sandbox.run(&format!("{BIND} --tv-model m")).exits(1);
    output.says(&["cannot add a guard"]).prints(&[GUARDED.1]);
    assert!(!sandbox.path("binding.yaml").exists());
    assert_eq!(
        mock.requests().len(),
        2,
        "a repeated answer ends the asking"
    );
}

#[cfg(unix)]
#[test]
fn an_agent_may_leave_the_binding_as_a_file() {
    let sandbox = latch(&[], &[]);
    let copy = json!(["cp", sandbox.path("latch.yaml"), "binding.yaml"]);
    write_model(&sandbox, &format!("provider: command, command: {copy}"));
    let cell = "--task spin --metric transition_validation --spec-file latch.tla --tv-agent m";
    let output = sandbox.run(cell);
    assert!(stored_binding(&sandbox, output).ends_with("written_by: \"m\"\n"));
}

#[test]
fn a_sweep_binds_what_needs_it_and_pays_for_no_reply_twice() {
    let mock = Mock::script([
        Answer::text(&format!("```tla\n{}```\n", fixture("latch.tla"))),
        yaml(&edited("latch.yaml", &[GUARDED])),
        Answer::new(400, r#"{"error": {"message": "not now"}}"#),
        yaml(&fixture("latch.yaml")),
    ]);
    let sandbox = with_model(&mock);
    let sweep = "batch --all --model m --method no_source --entry m --runs 1 --tv-model m";
    sandbox.run(&format!("{sweep} --skip-tv")).exits(0);
    assert_eq!(mock.requests().len(), 1);
    sandbox.run(sweep).exits(3).says(&["not now"]);
    for _ in 0..2 {
        sandbox.run(sweep).exits(0);
        assert_eq!(mock.requests().len(), 4);
    }
    assert_eq!(mock.requests()[2].prompt(), mock.requests()[3].prompt());
    sandbox.run("build").exits(0);
    assert_eq!(standing(&sandbox, "m")["bound"], true);
}

const TEMPLATES: &str = "templates:
  - name: SpinnersAsked
    type: safety
    natural_language: A thread that spins has made a call.
    tla_example: |
      SpinnersAsked == \\A p \\in Procs : state[p] = 1 => asked[p]
";

fn translation(always: &str) -> String {
    format!(
        "properties:
  - name: SpinnersAsked
    type: safety
    natural_language: A thread that spins has made a call.
    bounds: three_threads
    always: '\\A t \\in Threads : pc[t] = \"spinning\" => {always}'
    witness: locked
"
    )
}

#[test]
fn a_template_is_judged_only_through_a_translation_that_the_reference_keeps() {
    let mock = Mock::script(
        ["lastCall[t] = \"drop\"", "lastCall[t] /= \"none\""].map(|it| yaml(&translation(it))),
    );
    let sandbox = with_model(&mock);
    sandbox.copy_built_in("systems/spin");
    let properties = "data/systems/spin/invariants.yaml";
    sandbox.write(properties, sandbox.read(properties) + TEMPLATES);
    assert_eq!(
        part(&report(&sandbox), "invariants", "SpinnersAsked")["verdict"],
        "not_run"
    );

    let cell =
        "--task spin --metric invariant_verification --inv-model m --inv-translator-type direct";
    let spec = "data/systems/spin/reference/spin.tla";
    let output = sandbox.run(&format!("{cell} --spec-file {spec}"));
    assert!(stored_binding(&sandbox, output).contains("translated_by: \"small\""));
    assert!(mock.requests()[0].prompt().contains("asked[p]"));
    let told = "known to be right: violated";
    assert_has(mock.requests()[1].prompt(), &[told]);

    let translate = format!("{BIND} --binding latch.yaml --inv-model m");
    sandbox.run(&translate).exits(0);
    sandbox.run(SCORE).exits(0);
    sandbox.edit("latch.yaml", "SpinnersAsked", "MutualExclusion");
    sandbox
        .run(SCORE)
        .exits(2)
        .says(&["latch.yaml:23", "unknown template"]);
}
