//! How to cite this site's results, and the paper whose method they follow.

use std::collections::BTreeMap;

use board::Provenance;

pub(super) const PAPER: &str = "@inproceedings{cheng2026sysmobench,
  title     = {{SysMoBench}: Evaluating {AI} on Formally Modeling Complex Real-World Systems},
  author    = {Qian Cheng and Ruize Tang and Emilie Ma and Finn Hackett and Peiyang He and
               Yiming Su and Ivan Beschastnikh and Yu Huang and Xiaoxing Ma and Tianyin Xu},
  booktitle = {ICLR},
  year      = {2026},
  eprint    = {2509.23130}
}";

/// What scored the site's own boards. Scores can be compared where all of it agrees.
pub struct Revisions<'a> {
    /// `builtin` or `tlc`.
    pub engine: &'a str,
    pub made_by: &'a Provenance,
    /// The revision of each system and fork, by its id.
    pub tasks: BTreeMap<&'a str, &'a str>,
}

impl Revisions<'_> {
    /// A BibTeX entry. Its note repeats the version, since most styles print no `version` field.
    pub(super) fn citation(&self, repository: Option<&str>) -> String {
        let (version, revision) = (&self.made_by.tool_version, &self.made_by.engine_revision);
        let tasks = self.tasks.iter();
        let tasks = tasks.map(|(id, revision)| format!("{} {revision}", id.replace('_', "\\_")));
        let tasks = Vec::from_iter(tasks);
        let lines = Vec::from_iter(tasks.chunks(3).map(|line| line.join(", ")));
        let tasks = lines.join(",\n             ");
        let url = repository.map(|url| format!("\n  url     = {{{url}}},"));
        let (engine, url) = (self.engine, url.unwrap_or_default());
        format!(
            "@misc{{sysmobench-{version},
  key     = {{sysmobench}},
  title   = {{{{sysmobench}}: Scoring {{TLA+}} Specs Against Traces of Real Systems}},
  version = {{{version}}},{url}
  note    = {{Version {version}, engine {engine} {revision}. Task revisions:
             {tasks}}}
}}"
        )
    }
}
