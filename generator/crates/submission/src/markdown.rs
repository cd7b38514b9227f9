//! The fenced blocks of a Markdown text, wherever they stand: in lists, quotations or one another.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

/// How many blocks deep to look for more: a chat may wrap a whole answer in a fence, or indent it.
const DEPTH: usize = 2;

pub(crate) struct Block {
    /// The first word after the fence, in lower case.
    pub(crate) label: String,
    pub(crate) text: String,
    pub(crate) is_quoted: bool,
}

/// A block that holds the text, whatever fences the text has itself.
pub fn fenced(label: &str, text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    let text = text.strip_suffix('\n').unwrap_or(text);
    format!("{fence}{label}\n{text}\n{fence}\n")
}

/// The blocks in the order in which they open. The last may be unclosed.
pub(crate) fn fenced_blocks(text: &str) -> Vec<Block> {
    blocks_within(&text.replace("\r\n", "\n"), DEPTH)
}

fn blocks_within(text: &str, depth: usize) -> Vec<Block> {
    // After a tag such as `<answer>`, Markdown would take a fence for part of the HTML. The copy
    // has no tags and the same offsets.
    let untagged = text.replace('<', "?");
    let (mut blocks, mut quotations) = (Vec::new(), 0);
    let (mut label, mut content) = (None, String::new());
    for (event, range) in Parser::new(&untagged).into_offset_iter() {
        match event {
            Event::Start(Tag::BlockQuote(_)) => quotations += 1,
            Event::End(TagEnd::BlockQuote(_)) => quotations -= 1,
            Event::Start(Tag::CodeBlock(kind)) => {
                content.clear();
                if let CodeBlockKind::Fenced(info) = kind {
                    label = Some(info.split(' ').next().unwrap_or_default().to_lowercase());
                }
            }
            // Text that is not the source's is the rest of a tab that indented the block.
            Event::Text(part) if part.len() != range.len() => content += &part,
            Event::Text(_) => content += &text[range],
            Event::End(TagEnd::CodeBlock) => {
                if !content.ends_with('\n') {
                    content.push('\n');
                }
                let inner = depth
                    .checked_sub(1)
                    .map(|depth| blocks_within(&content, depth));
                let own = label.take().map(|label| Block {
                    label,
                    text: std::mem::take(&mut content),
                    is_quoted: false,
                });
                for mut block in own.into_iter().chain(inner.into_iter().flatten()) {
                    block.is_quoted |= quotations > 0;
                    blocks.push(block);
                }
            }
            _ => {}
        }
    }
    blocks
}
