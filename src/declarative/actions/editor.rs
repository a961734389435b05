//! The scratch copy of a block that a rule's actions edit, and the edits that several of them share.

use crate::declarative::select::selected::Phase;
use crate::declarative::snippet::Snippet;
use crate::module::{File, Module};
use crate::refactor::{Obstacle, Outcome};
use crate::rewrite::{self, Draft, Style};
use crate::schema::{BlockSchema, LANGUAGE, Member, Subject};
use crate::syntax::{Expr, Item, Node};
use crate::text::{Fix, Span};

/// A block or an object in the draft.
#[derive(Clone, Default)]
pub(crate) struct DraftPath {
    pub path: Vec<usize>,
    pub schema: Option<BlockSchema>,
}

impl DraftPath {
    pub fn member(&self, name: &str) -> Option<Member> {
        let of_language =
            || LANGUAGE.block(Subject::Keyword, "resource")?.member(name).filter(|member| member.is_block());
        self.schema.and_then(|schema| schema.member(name)).or_else(|| self.path.is_empty().then(of_language)?)
    }

    /// The place inside the item at `index`, which for a `dynamic` block is its content.
    pub fn inside(&self, index: usize, item: &Item<'_>) -> Self {
        let content = item.items().iter().position(|inner| item.is_dynamic() && inner.name() == "content");
        let path = self.path.iter().copied().chain([index]).chain(content).collect();
        Self { path, schema: self.member(item.generated_name()).and_then(|member| member.value.block()) }
    }
}

/// Whether an earlier run may have converted a value. If so, one that has the form of the result stays.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Converted {
    Maybe,
    Never,
}

/// Spans in `changes`, `reports` and the obstacles that [`Editor::run`] returns are the real file's.
pub(crate) struct Editor<'a> {
    pub module: Module<'a>,
    pub draft: Draft,
    /// What was done, in words.
    pub changes: Vec<(Span, String)>,
    pub reports: Vec<Obstacle>,
    /// What a person must check after the change.
    pub steps: Vec<String>,
    /// What is worth knowing, whether or not anything changes.
    pub warnings: Vec<Obstacle>,
    /// What is worth knowing about the change.
    pub notes: Vec<String>,
    /// Whether a `change` can meet its own result, which it cannot in a new block.
    pub converted: Converted,
    pub phase: Phase,
    /// The real block, unless the draft is of a new one.
    pub block: Option<&'a Item<'a>>,
}

impl<'a> Editor<'a> {
    pub fn new(module: Module<'a>, draft: Draft) -> Self {
        Self {
            module,
            draft,
            changes: Vec::new(),
            reports: Vec::new(),
            steps: Vec::new(),
            warnings: Vec::new(),
            notes: Vec::new(),
            converted: Converted::Maybe,
            phase: Phase::Afterwards,
            block: None,
        }
    }

    pub fn file(&self) -> &File {
        self.draft.file()
    }

    pub fn holder(&self, place: &DraftPath) -> Outcome<&Item<'_>> {
        self.draft.item(&place.path).map_err(|_| Obstacle::internal(self.file().span().head()))
    }

    /// Applies a fix, and notes what it does at `at`.
    pub fn edit(&mut self, at: Span, what: String, fix: &Fix) -> Outcome {
        self.changes.push((self.draft.origin(at), what));
        self.draft.edit(fix).map_err(|_| Obstacle::internal(at))
    }

    /// The block is in an override file, so what it sets takes the place of all that its base sets.
    pub fn overrides(&self, place: &DraftPath) -> bool {
        place.path.is_empty() && self.block.is_some_and(|block| self.module.file_of(block).is_override())
    }

    /// A new top-level `name` belongs in another block: in the base of an override, or in the one
    /// `locals` or `terraform` block that has it, and failing that the first.
    pub fn belongs_elsewhere(&self, place: &DraftPath, name: &str) -> bool {
        let Some(block) = self.block.filter(|block| place.path.is_empty() && block.labels.is_empty()) else {
            return self.overrides(place);
        };
        let mut alike = self.module.blocks_of(block.name()).peekable();
        let first = alike.peek().copied();
        alike.find(|other| other.get(name).is_some()).or(first).is_some_and(|other| other.span != block.span)
    }

    /// The `text` of a snippet as an argument's value, inside `"${…}"` where the module needs HCL1.
    pub fn as_value(&self, text: String, snippet: &Snippet) -> String {
        if snippet.is_hcl1_form { text } else { self.module.spelling().argument_value(text) }
    }

    pub fn remove(&mut self, place: &DraftPath, name: &str) -> Outcome {
        // One at a time, since each takes a blank line with it.
        while let Some(item) = { self.holder(place)?.members(name).next() } {
            let (at, fix) = (item.header(), rewrite::remove_item(self.file(), item));
            self.edit(at, format!("`{name}` is no longer used"), &fix)?;
        }
        Ok(())
    }
}

pub(crate) fn new_value(name: &str) -> String {
    format!("`{name}` takes another value")
}

/// A `dynamic` block's iterator is named after it, so that is renamed too.
pub(crate) fn renamed(file: &File, item: &Item<'_>, to: &str) -> Fix {
    if !item.is_dynamic() {
        return rewrite::rename(&item.key(), to);
    }
    let (fix, old) = (rewrite::rename(&item.labels[0], to), item.generated_name());
    if item.get("iterator").is_some() {
        return fix;
    }
    let content = &item.content().value;
    let is_taken = |dynamic: &Item<'_>| dynamic.iterator_name().is_some_and(|name| name == to || name == old);
    let nested = Node::Expr(content).descendants().filter_map(Node::item);
    let names_new = content.descendants().any(|expr| expr.word() == Some(to) && expr.as_template().is_none());
    if names_new || nested.into_iter().any(is_taken) {
        return fix.and(rewrite::add_entry(file, item, &format!("iterator = {old}")));
    }
    let root = |read: &Expr<'_>| read.span.with(read.span.start()..read.span.start() + old.len());
    let reads_element = |expr: &&Expr<'_>| matches!(expr.as_traversal(), Some((first, [step, ..])) if first == old && matches!(step.key(), Some("key" | "value")));
    fix.and(content.descendants().filter(reads_element).map(|read| Fix::replace(root(read), to)).collect())
}

/// Gives an item another value. The comments inside the old one go on the lines above.
pub(crate) fn replace_value(file: &File, item: &Item<'_>, text: &str) -> Fix {
    let style = Style::of(file);
    let comments = style.comment_lines(file.comments_in(item.value.span), style.indent(item.span));
    let fix = Fix::replace(&item.value, text);
    if comments.is_empty() { fix } else { Fix::insert_before(item, comments).and(fix) }
}
