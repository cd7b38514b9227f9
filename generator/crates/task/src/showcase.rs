//! The specs that a board shows as controls: wrong on purpose, so that readers see what each phase
//! catches. Each kind is one entry, whose runs are its examples.

use board::{PropertyKind, Story};
use serde::{Deserialize, Serialize};

use crate::mutants::Mutant;
use crate::mutants::MutantKind::{Faulty, Merged, Textbook};
use crate::yaml::Text;
use crate::{Submission, Task};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ControlEntry {
    pub id: String,
    pub name: String,
    /// Never empty.
    pub runs: Vec<ControlRun>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ControlRun {
    pub submission: Submission,
    pub story: Option<Story>,
    /// Whether it is shown beside its repair.
    pub is_slip: bool,
}

impl ControlRun {
    pub fn new(submission: Submission, story: Option<Story>, is_slip: bool) -> Self {
        Self {
            submission,
            story,
            is_slip,
        }
    }
}

impl Task {
    pub fn showcase(&self) -> Vec<ControlEntry> {
        let of_kind =
            |kind| self.mutant_runs(self.mutants.iter().filter(move |it| it.kind == kind));
        let breaking = |kind| self.mutant_runs(self.mutant_that_breaks(kind));
        let slips = self.slips.iter().filter_map(|slip| {
            let spec = slip.apply(self.reference()).ok()?;
            Some(ControlRun::new(
                spec,
                story(&slip.name, &slip.description),
                true,
            ))
        });
        let mut entries = vec![
            ("textbook", "Textbook mutants", of_kind(Textbook)),
            ("merged", "Merged steps", of_kind(Merged)),
            ("unsafe", "Breaks safety", breaking(PropertyKind::Safety)),
            ("stuck", "Breaks liveness", breaking(PropertyKind::Liveness)),
            ("slips", "Typical slips", slips.collect()),
        ];
        for (id, name, spec) in self.controls() {
            entries.push((id, name, vec![ControlRun::new(spec, None, false)]));
        }
        entries.retain(|(.., runs)| !runs.is_empty());
        let entry = |(id, name, runs): (&str, &str, _)| ControlEntry {
            id: id.to_owned(),
            name: name.to_owned(),
            runs,
        };
        entries.into_iter().map(entry).collect()
    }

    /// A mutant whose edits do not fit is left out. `system verify` reports it.
    fn mutant_runs<'a>(&self, mutants: impl IntoIterator<Item = &'a Mutant>) -> Vec<ControlRun> {
        let run = |mutant: &Mutant| {
            let story = story(&mutant.name, &mutant.description);
            Some(ControlRun::new(
                mutant.apply(self.reference()).ok()?,
                story,
                false,
            ))
        };
        mutants.into_iter().filter_map(run).collect()
    }

    /// One that was written for a property, if there is one, and one that no other entry shows.
    fn mutant_that_breaks(&self, kind: PropertyKind) -> Option<&Mutant> {
        let of_kind = self.properties.list.iter().filter(|it| it.kind() == kind);
        let is_of_kind = |name: &Text| of_kind.clone().any(|it| it.name.text == name.text);
        let is_breaking = |mutant: &&Mutant| mutant.violates.iter().any(is_of_kind);
        let breaking = self.mutants.iter().filter(is_breaking);
        breaking.min_by_key(|mutant| match mutant.kind {
            Faulty => 0,
            Textbook | Merged => 2,
            _ => 1,
        })
    }
}

fn story(name: &Text, description: &str) -> Option<Story> {
    Some(Story {
        name: name.text.clone(),
        text: description.trim().to_owned(),
    })
}
