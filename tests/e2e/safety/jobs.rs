//! The commands that write, each with a folder to work in and the result that it gives undisturbed.

use std::collections::BTreeMap;
use std::path::Path;

use e2e::Sandbox;
use serde_json::Value;

use crate::common::{spin_edited, spin_only, store};

type Files = BTreeMap<String, Vec<u8>>;

pub(super) struct Job {
    pub(super) sandbox: Sandbox,
    pub(super) line: &'static str,
    before: Files,
    after: Files,
}

impl Job {
    /// A build that replaces a site, and has a new entry to score.
    pub(super) fn build() -> Self {
        let sandbox = spin_only();
        store(&sandbox, "old", "run_1/spin.tla", variant(1));
        sandbox.run("build").exits(0);
        sandbox.write("out/CNAME", "example.org\n");
        store(&sandbox, "new", "run_1/spin.tla", variant(2));
        Self::new(sandbox, "build")
    }

    /// An import of a table and an archive, which adds to what an earlier one stored.
    pub(super) fn import() -> Self {
        let sandbox = spin_only();
        for (round, models) in [("first", 0..1), ("second", 0..6)] {
            let mut table = "model,system,p1,p2,p3,p4\n".to_owned();
            for model in models {
                let cell = format!("{round}/docs/leaderboard/specs/m{model}/spin");
                sandbox.write(&format!("{cell}/spin.tla"), variant(round.len()));
                sandbox.write(&format!("{cell}/spin.cfg"), "SPECIFICATION Spec\n");
                table += &format!("m{model},spin,1,1,0.5,0.{model}\n");
            }
            let path = format!("{round}/docs/leaderboard/detail_repaired.csv");
            sandbox.write(&path, table);
        }
        sandbox.run("import first").exits(0);
        Self::new(sandbox, "import second")
    }

    pub(super) fn new(sandbox: Sandbox, line: &'static str) -> Self {
        let twin = Sandbox::new();
        twin.copy(&sandbox.path(""), ".");
        twin.run(line).exits(0);
        let (before, after) = (kept(&sandbox), kept(&twin));
        assert!(before != after, "`{line}` has nothing to do");
        Self {
            sandbox,
            line,
            before,
            after,
        }
    }

    /// The output is the old one or the new one, and so is each stored file. A folder of the data
    /// has all of its files, unless its run says that it is unfinished.
    #[track_caller]
    pub(super) fn assert_whole(&self, when: &str) {
        let now = kept(&self.sandbox);
        let output = |files: &Files| {
            let mut files = files.clone();
            files.retain(|name, _| name.starts_with("out/"));
            files
        };
        let outputs = [&self.before, &self.after].map(output);
        assert!(outputs.contains(&output(&now)), "{when}: out/ is torn");
        for name in self.before.keys() {
            assert!(now.contains_key(name), "{when}: {name} is lost");
        }
        for (name, content) in now.iter().filter(|it| it.0.starts_with("data/")) {
            let folder = Path::new(name).parent().unwrap();
            if self.before.get(name) == Some(content) || is_unfinished(&now, folder) {
                continue;
            }
            assert!(
                self.after.get(name) == Some(content),
                "{when}: {name} is torn"
            );
            for sibling in self.after.keys() {
                let is_due = Path::new(sibling).parent() == Some(folder);
                assert!(!is_due || now.contains_key(sibling), "{when}: no {sibling}");
            }
        }
    }

    /// Everything is as the undisturbed command left it.
    #[track_caller]
    pub(super) fn assert_finished(&self) {
        let now = kept(&self.sandbox);
        assert_eq!(
            Vec::from_iter(now.keys()),
            Vec::from_iter(self.after.keys())
        );
        for (name, content) in &now {
            assert!(*content == self.after[name], "{name} differs");
        }
    }
}

/// The reference, told apart from other copies by a comment.
pub(super) fn variant(number: usize) -> String {
    spin_edited("\nInit ==", &format!("\n\\* {number}\nInit =="))
}

fn is_unfinished(files: &Files, run: &Path) -> bool {
    let record = files.get(&format!("{}/run.json", run.display()));
    record.is_some_and(|it| serde_json::from_slice::<Value>(it).unwrap()["failure"].is_string())
}

/// The files that commands read, without the times in their records.
fn kept(sandbox: &Sandbox) -> Files {
    let mut files = sandbox.files("");
    files.retain(|name, _| !name.split('/').any(|part| part.starts_with('.')));
    for (name, content) in &mut files {
        if name.starts_with("data/submissions/") && name.ends_with(".json") {
            let record = serde_json::from_slice(content);
            let mut record = record.unwrap_or_else(|error| panic!("{name}: {error}"));
            drop_times(&mut record);
            *content = record.to_string().into_bytes();
        }
    }
    files
}

fn drop_times(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|key, _| key != "filed_at" && key != "seconds");
            fields.values_mut().for_each(drop_times);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_times),
        _ => {}
    }
}
