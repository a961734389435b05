//! `to_argument`: blocks become an object, a list or a flag.

use super::editor::{DraftPath, Editor};
use super::iterators::ForLoop;
use crate::declarative::rule::ArgumentForm;
use crate::module::File;
use crate::refactor::{Obstacle, Outcome};
use crate::rewrite::{self, Style, as_operand};
use crate::syntax::{Expr, ExprKind, Item};
use crate::text::{Fix, Span};

impl Editor<'_> {
    pub fn make_argument(&mut self, place: &DraftPath, name: &str, form: &ArgumentForm) -> Outcome {
        let file = self.file();
        let blocks: Vec<&Item<'_>> = self.holder(place)?.members(name).collect();
        let Some(&first) = blocks.iter().find(|block| block.is_block()) else { return Ok(()) };
        let refuse = |why: &str| {
            Obstacle::new(
                first.header(),
                format!("`{name}` cannot become an argument: {why}"),
                "Make the change by hand.",
            )
        };
        if blocks.iter().any(|block| !block.is_block() || !(block.labels.is_empty() || block.is_dynamic())) {
            return Err(refuse("it is written in several forms"));
        }
        let holds_block = blocks.iter().any(|block| block.content().items().iter().any(Item::is_block));
        let are_static = !blocks.iter().any(|block| block.is_dynamic());
        let fix = match form {
            ArgumentForm::Flag => flag(file, name, &blocks),
            ArgumentForm::Object | ArgumentForm::List if holds_block => return Err(refuse("it holds a block")),
            ArgumentForm::Object if are_static && blocks.len() == 1 => rewrite::blocks_to_map(file, &blocks),
            ArgumentForm::Object if blocks.iter().any(|block| !block.is_dynamic()) => {
                return Err(refuse("there are several, and the rule does not say `list = true`"));
            }
            ArgumentForm::List if are_static && blocks.len() == 1 => rewrite::blocks_to_list(file, &blocks),
            _ => {
                let list = List { file, blocks: &blocks, form, outer: Style::of(file).indent(first.span) };
                let (comments, value) = list.write()?;
                let value = if matches!(form, ArgumentForm::Object) { format!("one({value})") } else { value };
                in_place_of(file, &blocks, &format!("{comments}{name} = {value}"))
            }
        };
        self.edit(first.header(), format!("`{name}` is now an argument"), &fix)
    }
}

/// Puts text where the first block is, and takes the others away. The text must hold their comments.
fn in_place_of(file: &File, blocks: &[&Item<'_>], text: &str) -> Fix {
    let Some((first, later)) = blocks.split_first() else { return Fix::default() };
    let first = if later.is_empty() { first.span } else { rewrite::with_comments(file, first) };
    let cuts = later.iter().map(|block| rewrite::cut(file, rewrite::with_comments(file, block)));
    cuts.collect::<Fix>().and(Fix::replace(first, text)).untangled()
}

/// The comments of `block` that lie in none of the `copied` parts, each on a line that ends at `indent`.
fn other_comments(file: &File, block: Span, copied: &[Span], indent: &str) -> String {
    let left = file.comments_in(block).iter().filter(|&&comment| !copied.iter().any(|part| part.contains(comment)));
    Style::of(file).comment_lines(left, indent)
}

/// What goes when a block becomes part of an argument. The comments round a lone block stay where they are.
fn extent(file: &File, block: &Item<'_>, all: &[&Item<'_>]) -> Span {
    if all.len() == 1 { block.span } else { rewrite::with_comments(file, block) }
}

fn flag(file: &File, name: &str, blocks: &[&Item<'_>]) -> Fix {
    let collections: Option<Vec<&Expr<'_>>> =
        blocks.iter().map(|block| block.is_dynamic().then(|| block.value_of("for_each"))?).collect();
    let collections = collections.unwrap_or_default();
    let tests: Vec<String> = collections.iter().map(|collection| is_not_empty(collection)).collect();
    let value = if tests.is_empty() { "true".to_owned() } else { tests.join(" || ") };
    let copied: Vec<Span> = collections.iter().map(|collection| collection.span).collect();
    let indent = Style::of(file).indent(blocks[0].span);
    let comments: String =
        blocks.iter().map(|block| other_comments(file, extent(file, block, blocks), &copied, indent)).collect();
    in_place_of(file, blocks, &format!("{comments}{name} = {value}"))
}

fn is_not_empty(collection: &Expr<'_>) -> String {
    match &collection.kind {
        ExprKind::Conditional([test, yes, no])
            if no.text == "[]"
                && yes.as_list().is_some_and(|elements| !elements.is_empty())
                && !collection.text.contains(['#', '/']) =>
        {
            test.text.to_owned()
        }
        _ => format!("length({}) > 0", collection.text),
    }
}

/// Static and `dynamic` blocks as one list, in their order.
struct List<'l> {
    file: &'l File,
    blocks: &'l [&'l Item<'l>],
    form: &'l ArgumentForm,
    /// The indentation of the argument.
    outer: &'l str,
}

impl List<'_> {
    /// The comments that go above the argument, and its value.
    fn write(&self) -> Outcome<(String, String)> {
        let Style { newline, unit, .. } = Style::of(self.file);
        let runs: Vec<&[&Item<'_>]> = self.blocks.chunk_by(|a, b| !a.is_dynamic() && !b.is_dynamic()).collect();
        if let [run] = runs.as_slice() {
            return self.run(run, self.outer);
        }
        let inner = format!("{}{unit}", self.outer);
        let mut text = format!("concat({newline}");
        for run in runs {
            let (comments, list) = self.run(run, &inner)?;
            text += &format!("{inner}{comments}{list},{newline}");
        }
        Ok((String::new(), format!("{text}{})", self.outer)))
    }

    /// The list for one `dynamic` block or for a run of static ones, on a line that has `indent`.
    fn run(&self, run: &[&Item<'_>], indent: &str) -> Outcome<(String, String)> {
        let style = Style::of(self.file);
        if let [dynamic] = run
            && dynamic.is_dynamic()
        {
            let element = self.element(dynamic)?;
            let for_loop = ForLoop::over(dynamic, element)?;
            let value = self.placed(element, &for_loop.fix, indent);
            let collection = self.placed(for_loop.collection, &Fix::default(), indent);
            let list =
                format!("[for {} in {} : {value}]", for_loop.variables(), as_operand(for_loop.collection, &collection));
            let copied = [element.span, for_loop.collection.span];
            return Ok((other_comments(self.file, extent(self.file, dynamic, self.blocks), &copied, indent), list));
        }
        let inner = format!("{indent}{}", style.unit);
        let mut list = format!("[{}", style.newline);
        for block in run {
            let element = self.element(block)?;
            let comments = other_comments(self.file, extent(self.file, block, self.blocks), &[element.span], &inner);
            list += &format!("{inner}{comments}{},{}", self.placed(element, &Fix::default(), &inner), style.newline);
        }
        Ok((String::new(), format!("{list}{indent}]")))
    }

    fn element<'b>(&self, block: &'b Item<'b>) -> Outcome<&'b Expr<'b>> {
        let ArgumentForm::ListOf(name) = self.form else { return Ok(&block.content().value) };
        let lack = || Obstacle::new(block.header(), format!("`{name}` is not set here"), "Make the change by hand.");
        block.content().value_of(name).ok_or_else(lack)
    }

    /// The text of an expression, with the edits of `fix`, for a line that has `indent`.
    fn placed(&self, expr: &Expr<'_>, fix: &Fix, indent: &str) -> String {
        let style = Style::of(self.file);
        let mut edits: Vec<_> = fix.edits.iter().collect();
        edits.sort_by_key(|edit| edit.span);
        let piece = |span: Span| style.reindented(span, style.indent(expr.span), indent);
        let (mut text, mut done) = (String::new(), expr.span.head());
        for edit in edits {
            text += &(piece(done.gap_to(edit.span)) + &edit.text);
            done = edit.span;
        }
        text += &piece(done.gap_to(expr.span.tail()));
        // Nothing may follow the end of a heredoc on its line.
        if expr.is_heredoc() { format!("{text}{}{indent}", style.newline) } else { text }
    }
}
