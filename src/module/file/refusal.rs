//! Asks hcl-edit, the authority on modern HCL, and allows for what it is known to misread.

use std::borrow::Cow;
use std::ops::Range;

use rayon::prelude::*;

use crate::syntax::{self, Arena, Expr, Node, Reading, Tree};
use crate::text::FileId;

/// Why a modern parser refuses a file.
#[derive(Clone)]
pub(crate) struct Refusal {
    pub offset: usize,
    pub reason: String,
}

impl Refusal {
    pub(in crate::module) fn of(text: &str) -> Option<Self> {
        // Terraform accepts repeated object keys, and longer chains of operators than hcl-edit does.
        Self::first_in(text).filter(|refusal| {
            !["redefined object key", "expected at most"].iter().any(|reason| refusal.reason.contains(reason))
        })
    }

    fn first_in(text: &str) -> Option<Self> {
        const OPENING: &str = "part = {";
        if text.bytes().all(|byte| byte == b'\n') {
            return None;
        }
        let mut text = without_misread_heredocs(text);
        let parts = parts_of_large_objects(&text);
        let in_parts = parts.par_iter().find_map_first(|part| {
            let refusal = Self::first_in(&format!("{OPENING}{}}}", &text[part.clone()]))?;
            Some(Self { offset: part.end.min(part.start + refusal.offset.saturating_sub(OPENING.len())), ..refusal })
        });
        for part in parts {
            text.to_mut().replace_range(part.clone(), &" ".repeat(part.len()));
        }
        // Terraform accepts a byte order mark.
        let content = text.trim_start_matches('\u{feff}');
        let in_rest = hcl_edit::parser::parse_body(content).err().map(|error| Self {
            offset: text.len() - content.len() + error.location().offset(),
            reason: error.message().to_owned(),
        });
        in_parts.into_iter().chain(in_rest).min_by_key(|refusal| refusal.offset)
    }
}

/// Both parsers read all of it as modern HCL. Only hcl-edit takes a lone CR for a blank.
pub(in crate::module) fn is_surely_modern(text: &str) -> bool {
    let is_malformed = |expr: &Expr<'_>| expr.malformed_parts().next().is_some();
    let is_whole = |tree: Tree<'_>| !tree.body.descendants().filter_map(Node::expr).any(is_malformed);
    Refusal::first_in(text).is_none()
        && syntax::parse(&Arena::new(), FileId::default(), text, Reading::Hcl2).is_ok_and(is_whole)
        && !text.lines().any(|line| line.contains('\r'))
}

/// hcl-edit compares each key of an object with all earlier ones, which takes quadratic time, and its tree is many
/// times as large as the text. So it is shown the entries of a large object a few at a time.
fn parts_of_large_objects(text: &str) -> Vec<Range<usize>> {
    const ENTRIES: usize = 256;
    // A shorter text holds no object that is worth this parse.
    const LARGE_TEXT_BYTES: usize = 32 << 10;
    let arena = Arena::new();
    let tree = (text.len() > LARGE_TEXT_BYTES).then(|| syntax::parse(&arena, FileId::default(), text, Reading::Hcl2));
    let Some(Ok(tree)) = tree else { return Vec::new() };
    let (mut parts, mut last_block) = (Vec::<Range<usize>>::new(), None);
    for node in tree.body.descendants() {
        let object = match node {
            Node::Item(item) => {
                last_block = item.is_block().then_some(item.value.span);
                continue;
            }
            Node::Expr(expr) => expr.as_object().filter(|body| body.items.len() > ENTRIES),
        };
        let Some(object) = object.filter(|object| Some(object.span) != last_block) else { continue };
        // An object inside another is found when its part is checked.
        if parts.last().is_some_and(|last| object.span.start() < last.end) {
            continue;
        }
        let inside = object.span.start() + 1..object.span.end() - 1;
        let mut start = inside.start;
        for pair in object.items.windows(2).skip(ENTRIES - 1).step_by(ENTRIES) {
            // Where nothing parts two entries, hcl-edit must see that.
            if text[pair[0].span.end()..pair[1].span.start()].contains([',', '\n']) {
                parts.push(start..pair[1].span.start());
                start = pair[1].span.start();
            }
        }
        if start > inside.start {
            parts.push(start..inside.end);
        }
    }
    parts
}

/// Each gives way to an empty string that is padded to its length.
fn without_misread_heredocs(text: &str) -> Cow<'_, str> {
    let arena = Arena::new();
    let mut masked = Cow::Borrowed(text);
    let tree = text.contains("<<").then(|| syntax::parse(&arena, FileId::default(), text, Reading::Hcl2));
    let Some(Ok(tree)) = tree else { return masked };
    for heredoc in tree.body.descendants().filter_map(Node::expr).filter(|expr| is_misread(expr)) {
        // An outer heredoc has already hidden the one inside it.
        if masked[heredoc.span.range()].starts_with("<<") {
            masked.to_mut().replace_range(heredoc.span.range(), &format!("\"\"{}", " ".repeat(heredoc.text.len() - 2)));
        }
    }
    masked
}

/// hcl-edit reads on past a marker on the first line, and stops at any later line that only starts with it.
fn is_misread(expr: &Expr<'_>) -> bool {
    if !expr.is_heredoc() {
        return false;
    }
    let mut lines = expr.text.lines().map(str::trim_start);
    let marker = lines.next().unwrap_or_default().trim_start_matches(['<', '-']);
    let is_closed = lines.next_back() == Some(marker);
    is_closed && (lines.clone().next().is_none() || lines.any(|line| line.starts_with(marker)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_in_a_large_object_is_found_at_its_place() {
        let entries: String = (0..4000).map(|number| format!("  key{number} = {{ size = 1 }}\n")).collect();
        let text = |last: &str| format!("locals {{\nall = {{\n{entries}{last}\n}}\n}}\n");
        assert!(Refusal::of(&text("last = 1")).is_none());
        let broken = text("last = 'one'");
        let offset = Refusal::of(&broken).unwrap().offset;
        assert_eq!(broken[..offset].matches('\n').count(), 4002);
    }
}
