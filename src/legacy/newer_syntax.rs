//! Finds what a fix would add to a 0.11 module that Terraform 0.11 cannot read.
//!
//! Codemods and commands write modern HCL. Their fixes are tried on a copy of the blocks that they touch,
//! so none of them has to ask which Terraform the module is for.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::module::{File, Project};
use crate::syntax::{self, Arena, Expr, ExprKind, Item, Node, PartKind, StepKind};
use crate::text::{Edit, FileId, Fix};

/// The functions of Terraform 0.11.15.
const FUNCTIONS: &str = "abs base64decode base64encode base64gzip base64sha256 base64sha512 basename bcrypt ceil \
    chomp chunklist cidrhost cidrnetmask cidrsubnet coalesce coalescelist compact concat contains dirname distinct \
    element file filebase64sha256 filebase64sha512 filemd5 filesha1 filesha256 filesha512 flatten floor format \
    formatlist indent index join jsonencode keys length list log lookup lower map matchkeys max md5 merge min \
    pathexpand pow replace rsadecrypt sha1 sha256 sha512 signum slice sort split substr timeadd timestamp title \
    transpose trimspace upper urlencode uuid values zipmap";

/// The first such thing, in words, such as "a `moved` block".
pub(super) fn added_by(project: &Project, fix: &Fix) -> Option<String> {
    let mut edits_by_file: BTreeMap<FileId, Vec<&Edit>> = BTreeMap::new();
    for edit in &fix.edits {
        let mut holders = project.holders(edit.span.file).iter().map(|&holder| project.module(holder));
        if holders.any(|module| module.needs_hcl1() && module.configuration().next().is_some()) {
            edits_by_file.entry(edit.span.file).or_default().push(edit);
        }
    }
    for (id, mut edits) in edits_by_file {
        edits.sort_by_key(|edit| (edit.span.start(), edit.span.end()));
        let file = project.file(id);
        for (range, edits) in by_touched_blocks(file, &edits) {
            let mut before = newer_syntax(file, &file.text()[range.clone()]);
            for found in newer_syntax(file, &edited(file.text(), range, &edits)) {
                let Some(index) = before.iter().position(|old| *old == found) else { return Some(found) };
                before.swap_remove(index);
            }
        }
    }
    None
}

/// Groups sorted edits by the range of whole top-level items that they touch.
fn by_touched_blocks<'e>(file: &File, edits: &[&'e Edit]) -> Vec<(Range<usize>, Vec<&'e Edit>)> {
    let items = file.body().items;
    let mut groups: Vec<(Range<usize>, Vec<&Edit>)> = Vec::new();
    for &edit in edits {
        let mut range = edit.span.range();
        let first = items.partition_point(|item| item.span.end() < edit.span.start());
        for item in items[first..].iter().take_while(|item| item.span.start() <= edit.span.end()) {
            range = range.start.min(item.span.start())..range.end.max(item.span.end());
        }
        match groups.last_mut() {
            Some((last, edits)) if range.start <= last.end => {
                last.end = last.end.max(range.end);
                edits.push(edit);
            }
            _ => groups.push((range, vec![edit])),
        }
    }
    groups
}

fn edited(text: &str, range: Range<usize>, edits: &[&Edit]) -> String {
    let mut result = String::new();
    let mut copied = range.start;
    for edit in edits {
        // A fix may hold the same replacement twice.
        if edit.span.start() >= copied {
            result += &text[copied..edit.span.start()];
            result += &edit.text;
            copied = edit.span.end();
        }
    }
    result + &text[copied..range.end]
}

/// Text that does not parse gives nothing here, since the engine refuses it.
fn newer_syntax(file: &File, text: &str) -> Vec<String> {
    let arena = Arena::new();
    let Ok(tree) = syntax::parse(&arena, file.id, text, file.tree().reading) else { return Vec::new() };
    let mut found = Vec::new();
    if tree.body.descendants().filter_map(Node::item).any(|item| item.name() == "use_lockfile") {
        found.push("`use_lockfile`".to_owned());
    }
    // Terragrunt's files and tests are HCL2, whatever their module is.
    if file.kind.is_configuration() {
        for block in tree.body.items {
            found.extend(newer_block(block));
            in_structure(&block.value, &mut found);
        }
    }
    found
}

fn newer_block(block: &Item<'_>) -> Option<String> {
    match (block.name(), block.label(0)) {
        (keyword @ ("moved" | "removed" | "check"), _) => Some(format!("a `{keyword}` block")),
        ("import", _) => Some("an `import` block".to_owned()),
        ("resource" | "data" | "module", _) if block.get("for_each").is_some() => Some("`for_each`".to_owned()),
        ("resource", Some("terraform_data")) => Some("`terraform_data`".to_owned()),
        _ => None,
    }
}

/// Looks at a value outside `${…}`, where 0.11 has only literals, lists and objects.
fn in_structure(value: &Expr<'_>, found: &mut Vec<String>) {
    match &value.kind {
        ExprKind::Object(body) => {
            for item in body.items {
                if item.name() == "dynamic" && !item.labels.is_empty() {
                    found.push("a `dynamic` block".to_owned());
                }
                in_structure(&item.value, found);
            }
        }
        ExprKind::List(elements) => {
            for element in *elements {
                in_structure(element, found);
            }
        }
        _ => {
            found.extend(value.descendants().filter_map(|inner| newer_expression(inner, value)));
            if !value.is_hcl1_form() {
                found.push("an expression outside `\"${…}\"`".to_owned());
            }
        }
    }
}

fn newer_expression(expr: &Expr<'_>, whole_value: &Expr<'_>) -> Option<String> {
    let words = match &expr.kind {
        ExprKind::Call(call) if !FUNCTIONS.split(' ').any(|name| name == call.name) => {
            return Some(format!("`{}()`", call.name));
        }
        ExprKind::Null => "`null`",
        ExprKind::For(_) => "a `for` expression",
        ExprKind::List(_) | ExprKind::Object(_) => "a list or an object inside an expression",
        ExprKind::Access(_, steps) if steps.iter().any(|step| matches!(step.kind, StepKind::Splat)) => "`[*]`",
        ExprKind::Template(_) if expr.is_heredoc() && expr.span != whole_value.span => "a heredoc inside an expression",
        ExprKind::Template(template) if template.parts.iter().any(|part| matches!(part.kind, PartKind::For(..))) => {
            "a template directive"
        }
        _ => return None,
    };
    Some(words.to_owned())
}
