//! The specs that a board shows as controls: wrong on purpose, so that readers see what each phase
//! catches. Each kind is one entry, whose runs are its examples.

use board::{PropertyKind, Story};
use serde::{Deserialize, Serialize};

use crate::mutants::{Mutant, MutantKind};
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

impl Task {
    pub fn showcase(&self) -> Vec<ControlEntry> {
        let of_kind =
            |kind| self.mutant_runs(self.mutants.iter().filter(move |it| it.kind == kind));
        let breaking = |kind| self.mutant_runs(self.mutant_that_breaks(kind));
        let slips = self.slips.iter().filter_map(|slip| {
            let submission = slip.apply(self.reference()).ok()?;
            Some(ControlRun {
                submission,
                story: story(&slip.name, &slip.description),
                is_slip: true,
            })
        });
        let told = [
            (
                "textbook",
                "Textbook mutants",
                of_kind(MutantKind::Textbook),
            ),
            ("merged", "Merged steps", of_kind(MutantKind::Merged)),
            ("unsafe", "Breaks safety", breaking(PropertyKind::Safety)),
            ("stuck", "Breaks liveness", breaking(PropertyKind::Liveness)),
            ("slips", "Typical slips", slips.collect()),
        ];
        let generated = self.controls().into_iter().map(|control| {
            let run = ControlRun {
                submission: control.submission,
                story: None,
                is_slip: false,
            };
            (control.id, control.name, vec![run])
        });
        let entries = told
            .into_iter()
            .chain(generated)
            .filter(|(.., runs)| !runs.is_empty());
        entries
            .map(|(id, name, runs)| ControlEntry {
                id: id.to_owned(),
                name: name.to_owned(),
                runs,
            })
            .collect()
    }

    /// A mutant whose edits do not fit is left out. `system verify` reports it.
    fn mutant_runs<'a>(&self, mutants: impl IntoIterator<Item = &'a Mutant>) -> Vec<ControlRun> {
        let run = |mutant: &Mutant| {
            let submission = mutant.apply(self.reference()).ok()?;
            Some(ControlRun {
                submission,
                story: story(&mutant.name, &mutant.description),
                is_slip: false,
            })
        };
        mutants.into_iter().filter_map(run).collect()
    }

    /// One that was written for a property, if there is one, and one that no other entry shows.
    fn mutant_that_breaks(&self, kind: PropertyKind) -> Option<&Mutant> {
        let is_of_kind = |name: &Text| {
            self.properties
                .list
                .iter()
                .any(|it| it.name.text == name.text && it.kind() == kind)
        };
        let breaking = self
            .mutants
            .iter()
            .filter(|it| it.violates.iter().any(is_of_kind));
        breaking.min_by_key(|mutant| match mutant.kind {
            MutantKind::Faulty => 0,
            MutantKind::Textbook | MutantKind::Merged => 2,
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
