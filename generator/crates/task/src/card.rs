//! Describes a task for readers.

use std::rc::Rc;

use board::{ActionCard, ChartRules, ForbiddenCard, PropertyCard, SystemCard, Term};
use rustc_hash::FxHashSet;
use tla_check::{Symbols, Value};

use crate::manifest::Forbidden;
use crate::properties::{Claim, FairActions, LeadsTo, Property};
use crate::text::{listed, wrapped};
use crate::trace::decode;
use crate::{Material, Task};

/// How many windows the traces have for one action.
#[derive(Clone, Copy, Default)]
pub struct WindowCount {
    pub all: u32,
    pub distinct: u32,
}

impl Task {
    /// The contract, traces and properties, as the site shows them.
    pub fn card(&self) -> SystemCard {
        let (manifest, contract) = (&self.manifest, self.contract());
        let constants = contract.constants.iter();
        let variables = contract.variables.iter();
        let paths = manifest.source_files.iter().map(|file| file.path.clone());
        let textbook_gap = manifest.textbook_gap.as_deref().map(str::trim);
        SystemCard {
            id: self.id.clone(),
            name: manifest.name.clone(),
            description: manifest.description.trim().to_owned(),
            system_type: manifest.system_type.name().to_owned(),
            language: manifest.language.clone(),
            module: self.module().to_owned(),
            repository: manifest.repository.url.clone(),
            commit: manifest.repository.commit.clone(),
            version: manifest.repository.version.clone(),
            source_files: paths.collect(),
            textbook_gap: textbook_gap.map(str::to_owned),
            trace_origin: manifest.trace_origin.trim().to_owned(),
            traces: self.traces.len() as u32,
            constants: constants
                .map(|(name, it)| term(name, &it.value, &it.meaning))
                .collect(),
            definitions: contract.definitions.text.clone(),
            variables: variables
                .map(|(name, it)| term(name, &it.type_in_words(), &it.meaning))
                .collect(),
            actions: self.action_cards(),
            properties: self.properties.list.iter().map(property_card).collect(),
            chart: self.chart_rules(),
            prompt: self.prompt_template(Material::Source),
            patches: (self.fork.iter().flat_map(|fork| &fork.patches))
                .map(|patch| patch.card(manifest))
                .collect(),
        }
    }

    /// The windows of each action, in the contract's order.
    pub fn window_counts(&self) -> Vec<WindowCount> {
        let symbols = Symbols::new();
        let mut counts = vec![WindowCount::default(); self.contract().actions.len()];
        let mut seen = FxHashSet::default();
        for trace in &self.traces {
            let constants: Rc<[Value]> = decode(&trace.constants, &symbols);
            for (pre, call, post) in trace.windows() {
                let window = (constants.clone(), &pre.values, &call.args, &post.values);
                counts[call.action].all += 1;
                counts[call.action].distinct += u32::from(seen.insert((call.action, window)));
            }
        }
        counts
    }

    fn chart_rules(&self) -> ChartRules {
        let chart = &self.manifest.chart;
        let lanes = chart.lanes.iter().flat_map(|(lane, actions)| {
            actions
                .iter()
                .map(|action| (action.text.clone(), lane.clone()))
        });
        ChartRules {
            lanes: lanes.collect(),
            channels: chart.channels.clone(),
        }
    }

    fn action_cards(&self) -> Vec<ActionCard> {
        let actions = self.contract().actions.iter().zip(self.window_counts());
        actions
            .map(|((name, action), count)| ActionCard {
                name: name.clone(),
                parameters: (action.parameters.iter())
                    .map(|(name, it)| term(name, &it.domain, &it.meaning))
                    .collect(),
                call: action.call.text.clone(),
                source: (action.source.clone())
                    .or_else(|| Some(action.forbidden.first()?.source.clone())),
                determined: action.determined,
                windows: count.all,
                distinct_windows: count.distinct,
                forbidden: action.forbidden.iter().map(forbidden_card).collect(),
            })
            .collect()
    }
}

fn forbidden_card(step: &Forbidden) -> ForbiddenCard {
    ForbiddenCard {
        reason: step.reason.trim().to_owned(),
        source: step.source.clone(),
    }
}

fn term(name: &str, tla: &impl ToString, meaning: &str) -> Term {
    Term {
        name: name.to_owned(),
        tla: tla.to_string(),
        meaning: meaning.trim().to_owned(),
    }
}

fn property_card(property: &Property) -> PropertyCard {
    PropertyCard {
        name: property.name.text.clone(),
        kind: property.kind(),
        meaning: property.meaning.trim().to_owned(),
        formula: match &property.claim {
            Claim::Always(claim) => wrapped("[](", &claim.text, ")"),
            Claim::Step(claim) => wrapped("[][", &claim.text, "]_vars"),
            Claim::LeadsTo(claim) => leads_to(claim),
        },
        witness: property.witness.text.clone(),
    }
}

fn leads_to(claim: &LeadsTo) -> String {
    let mut text = String::new();
    for (name, set) in &claim.each {
        text += &format!("\\A {name} \\in {set} :\n");
    }
    text += &wrapped("   (", &claim.whenever.text, ")\n");
    text += &wrapped("~> (", &claim.eventually.text, ")");
    let FairActions { weak, strong } = &claim.fairness;
    for (strength, actions) in [("weak", weak), ("strong", strong)] {
        if !actions.is_empty() {
            text += &format!("\n\\* under {strength} fairness of {}", listed(actions));
        }
    }
    text
}
