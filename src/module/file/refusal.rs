//! Asks hcl-edit, the authority on modern HCL, and allows for what it is known to misread.

use std::borrow::Cow;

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
            !["redefined object key", "expected at most"].iter().any(|it| refusal.reason.contains(it))
        })
    }

    fn first_in(text: &str) -> Option<Self> {
        let text = without_misread_heredocs(text);
        // Terraform accepts a byte order mark.
        let content = text.trim_start_matches('\u{feff}');
        let error = hcl_edit::parser::parse_body(content).err()?;
        let offset = text.len() - content.len() + error.location().offset();
        Some(Self { offset, reason: error.message().to_owned() })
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

/// Each gives way to an empty string that is padded to its length.
fn without_misread_heredocs(text: &str) -> Cow<'_, str> {
    let arena = Arena::new();
    let mut masked = Cow::Borrowed(text);
    let tree = text.contains("<<").then(|| syntax::parse(&arena, FileId::default(), text, Reading::Hcl2));
    let Some(Ok(tree)) = tree else { return masked };
    for heredoc in tree.body.descendants().filter_map(Node::expr).filter(|it| is_misread(it)) {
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
