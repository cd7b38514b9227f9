//! From the site's Contribute page to a pull request, and the workflow's review of it.

use e2e::{Output, Sandbox, files_under};

use crate::common::{spin_only, spin_reference};

const URL: &str = "https://git.example/lab/bench";
#[cfg(unix)]
const RUN: &str = "sysmobench/data/submissions/my-model/spin/run_1";

fn with_repository(url: &str) -> Sandbox {
    let sandbox = spin_only();
    let settings = sandbox.read("data/settings.yaml");
    sandbox.write(
        "data/settings.yaml",
        format!("{settings}repository: {url}\n"),
    );
    sandbox
}

#[test]
fn every_page_names_the_repository_and_none_is_invented() {
    let sandbox = with_repository(&format!("{URL}.git"));
    sandbox.write("data/submissions/m/spin/run_1/spin.tla", spin_reference());
    let every_page_links_to = |url: &str| {
        let files = files_under(&sandbox.path("out"));
        assert!(files.contains_key("cells/evaluated/m/spin.html"));
        for (path, html) in files.iter().filter(|it| it.0.ends_with(".html")) {
            let html = String::from_utf8_lossy(html);
            let footer = html.rsplit_once("<footer>").expect(path).1;
            assert!(footer.contains(&format!("{url}\"")), "{path}: {footer}");
        }
    };
    sandbox.run("build").exits(0);
    every_page_links_to(URL);
    let page = sandbox.read("out/contribute.html");
    let data = sandbox.json("out/boards/evaluated/data.json");
    let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
    for expected in [
        format!("href=\"{URL}/releases\""),
        format!("cargo install --locked --git {URL} sysmobench"),
        format!("url     = {{{URL}}}"),
        format!("Version {}", text(&data["tool_version"])),
        format!("builtin {}", text(&data["engine_revision"])),
        format!("spin {}", text(&data["systems"][0]["task_revision"])),
        "@inproceedings{cheng2026sysmobench".to_owned(),
    ] {
        assert!(page.contains(&expected), "no {expected} in {page}");
    }

    let (mut build, other) = (sandbox.command("build"), "https://github.com/a/b");
    Output::of(build.env("SYSMOBENCH_REPOSITORY", other)).exits(0);
    every_page_links_to(other);

    sandbox.write("data/settings.yaml", spin_only().read("data/settings.yaml"));
    sandbox.run("build").exits(0);
    every_page_links_to("contribute.html#install");
    let page = sandbox.read("out/contribute.html");
    assert!(page.contains("does not name its repository") && !page.contains("git clone"));
    assert!(!page.replace("https://arxiv.org/", "").contains("https://"));
}

#[test]
fn a_repository_that_is_no_web_address_is_refused() {
    let refused = with_repository("git@github.com:a/b.git").run("build");
    refused
        .exits(2)
        .says(&["settings.yaml", "line 4", "https://github.com/OWNER/NAME"]);
    let refused = spin_only().run("build --repository a/b");
    refused.exits(2).says(&["--repository", "a web address"]);
}

/// Runs a script with a Git for which [`URL`] is the folder `origin`.
#[cfg(unix)]
fn shell(sandbox: &Sandbox, script: &str) -> Output {
    let origin = sandbox.path("origin");
    let settings = format!(
        "[user]\nname = test\nemail = test@example.org\n[url {origin:?}]\ninsteadOf = {URL}\n"
    );
    sandbox.write("gitconfig", settings);
    let mut shell = sandbox.shell(script);
    shell.env("GIT_CONFIG_GLOBAL", sandbox.path("gitconfig"));
    shell.env("REVIEW", e2e::root().join(".github/scripts/review_runs.py"));
    Output::of(shell.env("SYSMOBENCH_BIN", e2e::binary()))
}

/// A clone with a run on the branch `my-model`, by the commands of the Contribute page.
#[cfg(unix)]
fn pull_request() -> Sandbox {
    let sandbox = with_repository(URL);
    sandbox.run("build").exits(0);
    sandbox.write(
        "origin/data/submissions/old/spin/run_1/spin.tla",
        spin_reference(),
    );
    sandbox.commit("origin");
    let faulty = spin_reference().replace("Attempt(t, \"idle\")", "Attempt(t, \"holding\")");
    sandbox.write("reply.md", format!("Here it is.\n```tla\n{faulty}```\n"));

    let page = sandbox.read("out/contribute.html");
    let block = |id: &str| {
        let section = page.split_once(&format!("id=\"{id}\"")).unwrap().1;
        let block = section.split_once("<pre tabindex=\"0\"><code>").unwrap().1;
        block.split_once("</code>").unwrap().0.lines()
    };
    // The prompt would fetch the source, and the server would not end.
    let is_local = |line: &&str| !line.contains(" prompt ") && !line.ends_with(" serve");
    let lines = Vec::from_iter(block("model").chain(block("hand-in")).filter(is_local));
    let script = lines
        .join("\n")
        .replace("FORK", URL)
        .replace("reply.md", "../reply.md");
    shell(&sandbox, &script).exits(0);
    sandbox
}

#[cfg(unix)]
#[test]
#[ignore = "needs python3"]
fn a_run_is_handed_in_as_the_page_says_and_the_review_scores_and_checks_it() {
    let sandbox = pull_request();
    let spec = format!("{RUN}/spin.tla");
    let report = sandbox
        .run(&format!("score {spec} --task spin --json"))
        .json();
    let overall = 100.0 * report["overall"].as_f64().unwrap();
    assert!(overall < 100.0);
    let row = format!("| `my-model/spin/run_1` | `my-model` | {overall:.1} |");
    let review = shell(&sandbox, "cd origin; python3 \"$REVIEW\" HEAD my-model");
    review
        .exits(0)
        .prints(&[&row, "as in its reply", "All checks pass."]);

    let review_after = |change: &str| {
        let script = format!(
            "cd sysmobench/data/submissions; git switch -q --detach my-model; {change}
            git add -A ..; git commit -qm Change; python3 \"$REVIEW\" origin/HEAD"
        );
        shell(&sandbox, &script)
    };
    let own_task = "mkdir -p ../systems/spin; echo broken > ../systems/spin/task.yaml";
    review_after(own_task).exits(0).prints(&[&row]);
    review_after(
        "echo '\\* x' >> old/spin/run_1/spin.tla; echo > old/spin/run_1/spin.cfg
        cp old/spin/run_1/spin.tla my-model/spin/run_1/; echo > my-model/notes.txt
        ln -s spin.tla my-model/spin/run_1/Other.tla
        mkdir -p new/spin/run_1; echo '{' > new/spin/run_1/run.json",
    )
    .exits(1)
    .prints(&[
        "`old/spin/run_1/spin.tla` is stored already",
        "`old/spin/run_1/spin.cfg` changes a stored run",
        "`my-model/spin/run_1` has a spec that is not the one in its `reply.md`",
        "`my-model/notes.txt` is neither",
        "`my-model/spin/run_1/Other.tla` is a link",
        "`new/spin/run_1` has no score",
        "`new/entry.yaml` must name the `model`",
    ]);
    let unknown = review_after("mv my-model/spin my-model/spinn").exits(1);
    unknown.prints(&[
        "there is no task",
        "`my-model/spinn/run_1` could not be scored",
    ]);
}
