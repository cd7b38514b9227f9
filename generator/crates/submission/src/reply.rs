//! Takes a submission out of a model's reply, which may hold reasoning, drafts, tips and prose.

use std::collections::{BTreeMap, BTreeSet};

use tla_syntax::{lexemes, module_name};

use crate::markdown::{Block, fenced_blocks};
use crate::{Submission, modules};

const THINKING_ENDS: [&str; 2] = ["</think>", "</thinking>"];
const CONSTANT_WORDS: &[&str] = &["CONSTANT", "CONSTANTS"];
const BEHAVIOUR_WORDS: &[&str] = &["INIT", "NEXT", "SPECIFICATION"];

impl Submission {
    /// The spec is the reply's last complete module called `module`, else its last complete one
    /// that no other needs, else its last `tla` block, else all of it. It comes with the last
    /// version of each module that it needs, and with the last whole cfg.
    pub fn from_reply(reply: &str, module: &str) -> Self {
        let answer = answer(reply);
        let blocks = own_blocks(answer);
        let found = complete_modules(answer, &blocks);
        let needed: BTreeSet<_> = found
            .iter()
            .flat_map(|text| modules::imports(text))
            .collect();
        let is_root = |text: &&String| module_name(text).is_none_or(|name| !needed.contains(name));
        let unfinished = blocks.iter().rfind(|block| block.label.starts_with("tla"));
        let spec = (found.iter().rfind(|text| module_name(text) == Some(module)))
            .or_else(|| found.iter().rfind(is_root))
            .or(found.last())
            .or(unfinished.map(|block| &block.text))
            .map_or(answer, String::as_str);

        let mut submission = Self::new(spec, config(&blocks, spec));
        let named = |text: &String| Some((module_name(text)?.to_owned(), text.clone()));
        submission.choose_modules(found.iter().filter_map(named).collect());
        submission
    }

    /// [`Self::from_reply`] for the text of a `.tla` file. A parser starts at the file's first
    /// module, so if that is the one meant, the text stays whole and its lines keep their numbers.
    pub fn from_module_file(text: &str, module: &str) -> Self {
        let found = Self::from_reply(text, module);
        let is_first_meant = match modules::complete(text).first() {
            None => modules::complete(&found.spec).is_empty(),
            Some(first) => {
                found.module() != module
                    || first.split_whitespace().eq(found.spec.split_whitespace())
                    || modules::imports(first).iter().any(|name| name == module)
            }
        };
        if !is_first_meant || answer(text) != text {
            return found;
        }
        Self {
            spec: text.to_owned(),
            modules: BTreeMap::new(),
            ..found
        }
    }

    /// What a form holds, whose spec field may have been given a whole reply. The reply's own cfg
    /// and modules come before those in the other fields.
    pub fn from_form(form: Self, module: &str) -> Self {
        let has_module = |block: &Block| module_name(&block.text).is_some();
        let mut found = match fenced_blocks(&form.spec).iter().any(has_module) {
            true => Self::from_reply(&form.spec, module),
            false => Self::from_module_file(&form.spec, module),
        };
        if let (None, Some(config)) = (&found.config, &form.config) {
            found.set_config(config);
        }
        found.binding = form.binding;
        found.choose_modules(form.modules);
        found
    }

    /// The last YAML block of a reply that has this key at its top level, else the whole answer.
    pub fn yaml_in_reply(reply: &str, key: &str) -> String {
        let (answer, key) = (answer(reply), format!("{key}:"));
        let has_key = |block: &Block| block.text.lines().any(|line| line.starts_with(&key));
        let blocks = fenced_blocks(answer).into_iter().filter(has_key);
        let block = blocks.max_by_key(|block| !block.is_quoted);
        block.map_or_else(|| answer.to_owned(), |block| block.text)
    }

    /// Takes the cfg from a file's text, which may still have a reply's fence and prose around it.
    pub fn set_config(&mut self, text: &str) {
        let fenced = config(&own_blocks(answer(text)), &self.spec);
        self.config = Some(fenced.unwrap_or_else(|| text.to_owned()));
    }
}

/// What follows the reasoning.
fn answer(reply: &str) -> &str {
    // Some servers drop the opening tag, so only the closing one can be relied on.
    let ends = THINKING_ENDS
        .iter()
        .filter_map(|tag| Some(reply.rfind(tag)? + tag.len()));
    &reply[ends.max().unwrap_or(0)..]
}

/// The fenced blocks. What an answer quotes counts only if it has no module of its own.
fn own_blocks(answer: &str) -> Vec<Block> {
    let mut blocks = fenced_blocks(answer);
    let is_own_module = |block: &Block| !block.is_quoted && module_name(&block.text).is_some();
    if blocks.iter().any(is_own_module) {
        blocks.retain(|block| !block.is_quoted);
    }
    blocks
}

/// The modules in the blocks, else those that stand in no fence, else those in a quotation.
fn complete_modules(answer: &str, blocks: &[Block]) -> Vec<String> {
    let fenced = blocks
        .iter()
        .flat_map(|block| modules::complete(&block.text));
    let mut found: Vec<_> = fenced.collect();
    if found.is_empty() {
        found = modules::complete(answer);
    }
    if found.is_empty() {
        let quoted = answer.lines().filter_map(|line| line.strip_prefix('>'));
        let lines = quoted.flat_map(|line| [line.strip_prefix(' ').unwrap_or(line), "\n"]);
        found = modules::complete(&lines.collect::<String>());
    }
    found
}

/// The last whole cfg: one that names a behaviour and, if the spec has constants, gives some. So a
/// later tip such as "change this line" does not replace it. Failing that, the nearest to whole.
fn config(blocks: &[Block], spec: &str) -> Option<String> {
    let needs_constants = has_any(spec, CONSTANT_WORDS);
    let candidates = blocks.iter().filter_map(|block| {
        let has_behaviour = has_any(&block.text, BEHAVIOUR_WORDS);
        let has_constants = has_any(&block.text, CONSTANT_WORDS);
        let is_labelled = block.label == "cfg";
        let reads_like_cfg = (has_behaviour || has_constants) && !block.text.contains("==");
        let is_whole = has_behaviour && (has_constants || !needs_constants);
        let rank = (
            is_whole,
            is_labelled,
            has_constants && needs_constants,
            has_behaviour,
        );
        (is_labelled || reads_like_cfg).then_some((rank, block))
    });
    let best = candidates.max_by_key(|(rank, _)| *rank);
    best.map(|(_, block)| block.text.clone())
}

fn has_any(code: &str, words: &[&str]) -> bool {
    lexemes(code).iter().any(|word| words.contains(&word.text))
}
