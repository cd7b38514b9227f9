//! Takes the spec and its cfg out of a model's reply, which may hold reasoning, drafts and prose.

use crate::Submission;

const THINKING_ENDS: [&str; 2] = ["</think>", "</thinking>"];
const CFG_KEYWORDS: [&str; 5] = ["CONSTANT", "CONSTANTS", "INIT", "NEXT", "SPECIFICATION"];

impl Submission {
    /// The last complete module called `module` in a reply, else the last complete one, else the
    /// last `tla` block, else the whole reply; with the last cfg block.
    pub fn from_reply(reply: &str, module: &str) -> Self {
        let answer = answer(reply);
        let blocks = fenced_blocks(answer);
        let last_block = |wanted: &dyn Fn(&Block) -> bool| {
            blocks
                .iter()
                .rfind(|block| wanted(block))
                .map(|block| block.text.clone())
        };
        let mut modules: Vec<_> = blocks
            .iter()
            .flat_map(|block| modules(&block.text))
            .collect();
        if modules.is_empty() {
            modules = self::modules(answer);
        }
        let named = modules
            .iter()
            .rfind(|text| tla_syntax::module_name(text) == Some(module));
        let spec = (named.or(modules.last()).cloned())
            .or_else(|| last_block(&|block| block.label.starts_with("tla")))
            .unwrap_or_else(|| answer.to_owned());
        let config = last_block(&|block| block.label == "cfg")
            .or_else(|| last_block(&|block| reads_like_cfg(&block.text)));

        let mut submission = Self::new(spec, config);
        for text in modules {
            let name = tla_syntax::module_name(&text).filter(|name| *name != submission.module());
            if let Some(name) = name.map(str::to_owned) {
                submission.modules.insert(name, text);
            }
        }
        submission
    }

    /// The last YAML block of a reply that has this key at its top level, else the whole answer.
    pub fn yaml_in_reply(reply: &str, key: &str) -> String {
        let (answer, key) = (answer(reply), format!("{key}:"));
        let has_key = |block: &Block| block.text.lines().any(|line| line.starts_with(&key));
        let block = fenced_blocks(answer).into_iter().rfind(has_key);
        block.map_or_else(|| answer.to_owned(), |block| block.text)
    }

    /// Takes the cfg from a file's text, which may still have a reply's fence and prose around it.
    pub fn set_config(&mut self, text: &str) {
        let fenced = Self::from_reply(text, "").config;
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

struct Block {
    label: String,
    text: String,
}

/// The fenced blocks, without the indentation of their fences. The last may be unclosed.
fn fenced_blocks(text: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut lines = text.lines();
    while let Some(opening) = lines.next() {
        let fence = opening.trim_start();
        let Some(mark) = ["```", "~~~"]
            .into_iter()
            .find(|mark| fence.starts_with(mark))
        else {
            continue;
        };
        let indent = &opening[..opening.len() - fence.len()];
        let inside = lines
            .by_ref()
            .take_while(|line| !line.trim_start().starts_with(mark));
        let inside = inside.flat_map(|line| [line.strip_prefix(indent).unwrap_or(line), "\n"]);
        blocks.push(Block {
            label: fence.trim_start_matches(['`', '~']).trim().to_lowercase(),
            text: inside.collect(),
        });
    }
    blocks
}

/// Each outermost module that has both its header and its closing line.
fn modules(text: &str) -> Vec<String> {
    let lines: Vec<_> = text.lines().collect();
    let mut open = Vec::new();
    let mut found: Vec<std::ops::RangeInclusive<usize>> = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        if line.trim_start().starts_with("----") && line.contains("MODULE") {
            open.push(at);
        } else if line.trim_start().starts_with("====")
            && let Some(start) = open.pop()
        {
            found.truncate(found.partition_point(|earlier| *earlier.start() < start));
            found.push(start..=at);
        }
    }
    found
        .into_iter()
        .map(|range| lines[range].join("\n") + "\n")
        .collect()
}

fn reads_like_cfg(text: &str) -> bool {
    let mut words = text.split_whitespace();
    !text.contains("==") && words.any(|word| CFG_KEYWORDS.contains(&word))
}

#[cfg(test)]
mod tests {
    use super::*;

    const MODULE: &str = "---- MODULE gate ----\nInit == TRUE\n====\n";

    #[test]
    fn a_quoted_line_before_the_module_is_passed_over() {
        let reply = format!(
            "This was wrong:\n```tla\nx != 1\n```\n```TLA+\n{MODULE}```\n```cfg\nINIT Init\n```"
        );
        let submission = Submission::from_reply(&reply, "gate");
        assert_eq!(submission.spec, MODULE);
        assert_eq!(submission.config.as_deref(), Some("INIT Init\n"));
    }

    #[test]
    fn a_draft_in_the_reasoning_is_dropped() {
        let reply = format!("```tla\n{MODULE}```\n```cfg\nINIT Draft\n```</think>\nI give up.");
        assert_eq!(
            Submission::from_reply(&reply, "gate"),
            Submission::new("\nI give up.", None)
        );
    }

    #[test]
    fn the_expected_name_wins_over_a_later_module() {
        let other = "---- MODULE Aid ----\n====\n";
        let submission = Submission::from_reply(&format!("{MODULE}And also:\n{other}"), "gate");
        assert_eq!(submission.spec, MODULE);
        assert_eq!(submission.modules["Aid"], other);
    }

    #[test]
    fn an_inner_module_stays_inside() {
        let outer = "---- MODULE outer ----\n---- MODULE gate ----\n====\n====\n";
        assert_eq!(
            Submission::from_reply(outer, "gate"),
            Submission::new(outer, None)
        );
    }

    #[test]
    fn a_truncated_block_is_kept_for_partial_credit() {
        let reply = "Here:\n  ```tla\n  ---- MODULE gate ----\n  Init ==";
        assert_eq!(
            Submission::from_reply(reply, "gate").spec,
            "---- MODULE gate ----\nInit ==\n"
        );
    }

    #[test]
    fn an_unlabelled_cfg_is_recognised() {
        let reply = format!("```\n{MODULE}```\n```\nINIT Init\n```");
        assert_eq!(
            Submission::from_reply(&reply, "gate").config.as_deref(),
            Some("INIT Init\n")
        );
    }
}
