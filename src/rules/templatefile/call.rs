//! Writes the expression that gives a `template_file`'s text.

use std::cell::OnceCell;

use super::FirstMajor;
use super::template::Needs;
use crate::module::{Module, Version};
use crate::rewrite::{self, Style, as_operand, edited_text};
use crate::semantic::Kinds;
use crate::semantic::PathRules;
use crate::syntax::{BinaryOp, Expr, ExprKind, Item, PartKind, is_identifier};
use crate::text::{Fix, Span};

pub(super) struct NotConvertible {
    pub span: Span,
    pub message: String,
    pub help: &'static str,
}

impl NotConvertible {
    pub fn new(span: Span, message: impl Into<String>, help: &'static str) -> Self {
        Self { span, message: message.into(), help }
    }
}

#[derive(Default)]
pub(super) struct Rendering {
    /// Each `name = value` of the `locals` block.
    pub arguments: Vec<String>,
    /// The parts of the old block that these hold, comments and all.
    pub copied: Vec<Span>,
    pub calls_templatestring: bool,
    pub warning: Option<&'static str>,
}

/// The `template` provider of one module. Telling its release reads the whole module, so the answer is kept.
pub(super) struct Provider {
    was_first_major: OnceCell<Option<bool>>,
    where_unknown: FirstMajor,
}

impl Provider {
    pub fn new(where_unknown: FirstMajor) -> Self {
        Self { was_first_major: OnceCell::new(), where_unknown }
    }

    fn was_first_major(&self, module: Module<'_>) -> Option<bool> {
        *self.was_first_major.get_or_init(|| module.ran_below("template", Version(2, 0, 0)))
    }
}

/// The `for` expression that stands for `count` or `for_each`.
struct InstanceLoop {
    open: String,
    close: &'static str,
    /// The index of the present instance, with its brackets.
    index: String,
    /// Has the block's expressions read the variables of the `for`.
    fix: Fix,
}

struct CallWriter<'a> {
    module: Module<'a>,
    provider: &'a Provider,
    block: &'a Item<'a>,
    repetition: Option<InstanceLoop>,
    done: Rendering,
}

impl Rendering {
    /// `spare_name` is for a second local, where the template's own text needs one.
    pub fn of<'a>(
        module: Module<'a>,
        provider: &'a Provider,
        block: &'a Item<'a>,
        name: &str,
        spare_name: &str,
    ) -> Result<Self, NotConvertible> {
        let lack = || NotConvertible::new(block.header(), "it has no `template`", "Set one, and run tfmod again.");
        let template = block.value_of("template").ok_or_else(lack)?.unwrapped();
        let mut writer =
            CallWriter { module, provider, block, repetition: repetition(module, block), done: Self::default() };
        writer
            .done
            .copied
            .extend(block.value_of("count").or(block.value_of("for_each")).map(|repetition| repetition.span));
        let value = match paths_of(template) {
            Some(paths) => writer.of_files(template, &paths)?,
            None => match writer.substituted(template) {
                Some(text) => text,
                None => writer.of_string(template, spare_name)?,
            },
        };
        let argument = format!("{name} = {}", writer.repeated(&value));
        writer.done.arguments.push(argument);
        Ok(writer.done)
    }
}

/// `range()` refuses to give more numbers than this.
const RANGE_LIMIT: usize = 1024;

/// Whether the code shows that a count can be above what `range()` gives.
fn may_exceed_range(module: Module<'_>, count: &Expr<'_>) -> bool {
    let mut largest = 0.0_f64;
    for part in count.descendants() {
        for origin in module.origins(part) {
            let source = origin.expr;
            let number = source.as_number().or_else(|| source.as_string()?.parse().ok());
            let length = source.as_list().map(|elements| elements.len() as f64);
            largest = largest.max(number.or(length).unwrap_or_default());
        }
    }
    // What a sum or a product comes to is not worked out, so smaller parts count too.
    let multiplies = count.descendants().any(|part| matches!(part.kind, ExprKind::Binary(BinaryOp::Multiply, _)));
    let adds = count.descendants().any(|part| matches!(part.kind, ExprKind::Binary(BinaryOp::Add, _)));
    let bound = if multiplies {
        largest * largest
    } else if adds {
        largest * 2.0
    } else {
        largest
    };
    bound > RANGE_LIMIT as f64
}

fn repetition(module: Module<'_>, block: &Item<'_>) -> Option<InstanceLoop> {
    let fresh = |wanted: &str| {
        let mut name = wanted.to_owned();
        let binds =
            |part: &Expr<'_>, name: &str| matches!(&part.kind, ExprKind::For(part) if part.variables.contains(&name));
        while block.value.descendants().any(|part| part.text == name || binds(part, &name)) {
            name.push('_');
        }
        name
    };
    let reading = |root: &'static str, field: &'static str, name: &str| -> Fix {
        let prefix = |expr: &Expr<'_>| match expr.as_traversal()? {
            (first, [step, ..]) if first == root && step.attribute() == Some(field) => {
                Some(expr.span.through(step.span))
            }
            _ => None,
        };
        block.value.descendants().filter_map(prefix).map(|span| Fix::replace(span, name)).collect()
    };
    if let Some(count) = block.value_of("count").map(Expr::unwrapped) {
        let index = fresh("i");
        let indexes = if may_exceed_range(module, count) {
            let (start, count) = (fresh("start"), count.text);
            format!(
                "flatten([for {start} in range(0, {count}, {RANGE_LIMIT}) : range({start}, min({start} + {RANGE_LIMIT}, {count}))])"
            )
        } else {
            format!("range({})", count.text)
        };
        let open = format!("[for {index} in {indexes} : ");
        return Some(InstanceLoop {
            open,
            close: "]",
            fix: reading("count", "index", &index),
            index: format!("[{index}]"),
        });
    }
    let (collection, key, value) = (block.value_of("for_each")?, fresh("key"), fresh("value"));
    let open = format!("{{ for {key}, {value} in {} : {key} => ", as_operand(collection, collection.text));
    let fix = reading("each", "key", &key).and(reading("each", "value", &value));
    Some(InstanceLoop { open, close: " }", index: format!("[{key}]"), fix })
}

/// Each `file(…)` call with its path, where the template is one or a choice among such.
fn paths_of<'a>(template: &'a Expr<'a>) -> Option<Vec<(&'a Expr<'a>, &'a Expr<'a>)>> {
    let template = template.unwrapped();
    match (&template.kind, template.args_of("file")) {
        (_, Some([path])) => Some(vec![(template, path)]),
        (ExprKind::Conditional(parts), _) => Some([paths_of(&parts[1])?, paths_of(&parts[2])?].concat()),
        _ => None,
    }
}

/// A key that is no name, in one of the maps that a value is made of.
fn odd_key(module: Module<'_>, value: &Expr<'_>) -> Option<String> {
    for part in value.unwrapped().args_of("merge").unwrap_or(std::slice::from_ref(value)) {
        for origin in module.origins(part) {
            let Some(object) = origin.expr.as_object() else { continue };
            let mut keys = object.items.iter().map(Item::name);
            if let Some(key) = keys.find(|key| !key.is_empty() && !is_identifier(key)) {
                return Some(key.to_owned());
            }
        }
    }
    None
}

fn is_string(module: Module<'_>, value: &Expr<'_>) -> bool {
    module.kinds(value).is_surely(Kinds::STRING)
}

impl<'a> CallWriter<'a> {
    fn text(&self, expr: &Expr<'_>, fix: Fix) -> String {
        edited_text(
            expr,
            &fix.and(self.repetition.as_ref().map(|repetition| repetition.fix.clone()).unwrap_or_default()),
        )
    }

    /// Text that may be followed by more of an expression, which a heredoc's last line may not.
    fn closed(&self, expr: &Expr<'_>, text: String) -> String {
        let style = Style::of(self.module.file_of(expr));
        if expr.is_heredoc() { format!("{text}{}{}", style.newline, style.inner_indent(self.block)) } else { text }
    }

    fn repeated(&self, value: &str) -> String {
        let Some(InstanceLoop { open, close, .. }) = &self.repetition else { return value.to_owned() };
        let template = if value.starts_with("<<") { self.block.value_of("template") } else { None };
        format!(
            "{open}{}{close}",
            template.map_or(value.to_owned(), |template| self.closed(template, value.to_owned()))
        )
    }

    fn entries(&self) -> Option<&'a [Item<'a>]> {
        let Some(vars) = self.block.value_of("vars") else { return Some(&[]) };
        let entries = &vars.unwrapped().as_object()?.items;
        entries.iter().all(|entry| !entry.name().is_empty()).then_some(entries)
    }

    /// The variables, with a string made of each whose type may matter. `None` stands for an unknown template.
    fn variables(&mut self, needs: Option<&[Needs]>) -> Result<String, NotConvertible> {
        let Some(vars) = self.block.value_of("vars") else { return Ok("{}".to_owned()) };
        self.done.copied.push(vars.span);
        let Some(entries) = self.entries() else {
            if let Some(odd) = odd_key(self.module, vars) {
                let help = "No template can read it, and the function refuses it. Pass only what the template reads.";
                return Err(NotConvertible::new(
                    vars.span,
                    format!("`vars` may hold `{odd}`, which is not a name"),
                    help,
                ));
            }
            let mut map = as_operand(vars, &self.text(vars, Fix::default()));
            if self.module.may_be_null(vars) {
                map = format!("({map} == null ? {{}} : {map})");
            }
            return Ok(format!("{{ for name, text in {map} : name => tostring(text) }}"));
        };
        if let Some(odd) = entries.iter().find(|entry| !is_identifier(entry.name())) {
            let help = "No template can read it. Delete it, and run tfmod again.";
            return Err(NotConvertible::new(odd.key().span, format!("`{}` is not a name", odd.name()), help));
        }
        let matters = |entry: &&Item<'_>| {
            needs.is_none_or(|all| all.iter().any(|need| need.computed_with.contains(entry.name())))
        };
        let as_string = |entry: &Item<'_>| match entry.value.kind {
            ExprKind::Bool(_) => Fix::wrap(&entry.value, "\"", "\""),
            ExprKind::Number
                if entry.value.text.parse::<u64>().is_ok_and(|number| number.to_string() == entry.value.text) =>
            {
                Fix::wrap(&entry.value, "\"", "\"")
            }
            _ => Fix::wrap(&entry.value, "tostring(", ")"),
        };
        let fix = entries
            .iter()
            .filter(|entry| !is_string(self.module, &entry.value))
            .filter(matters)
            .map(as_string)
            .collect();
        Ok(self.text(vars, fix))
    }

    fn call(&mut self, function: &str, template: &str, needs: Option<&[Needs]>) -> Result<String, NotConvertible> {
        let call = format!("{function}({template}, {})", self.variables(needs)?);
        Ok(if needs.into_iter().flatten().any(|need| need.may_give_no_string) {
            format!("tostring({call})")
        } else {
            call
        })
    }

    /// Checks that the function will render a template's text as the provider did.
    fn inspect(&mut self, at: Span, text: &str) -> Result<Needs, NotConvertible> {
        let mend = "Correct the template, and run tfmod again.";
        let needs = Needs::of(text)
            .map_err(|why| NotConvertible::new(at, format!("its template does not parse ({why})"), mend))?;
        if let Some(run) = ["$$${", "%%%{"].into_iter().find(|run| text.contains(run)) {
            let help = "Write the signs before the brace as `${\"$\"}` or `${\"%\"}`, and run tfmod again.";
            return Err(NotConvertible::new(
                at,
                format!("its template holds `{run}`, which the function reads differently"),
                help,
            ));
        }
        if let Some(function) = &needs.lost_function {
            return Err(NotConvertible::new(
                at,
                format!("its template calls `{function}()`, which Terraform no longer has"),
                mend,
            ));
        }
        let is_unset =
            |name: &&String| self.entries().is_some_and(|all| !all.iter().any(|entry| entry.name() == *name));
        if let Some(name) = needs.names.iter().find(is_unset) {
            return Err(NotConvertible::new(
                at,
                format!("its template reads `{name}`, which `vars` does not set"),
                mend,
            ));
        }
        if needs.reads_files {
            self.done.warning =
                Some("Its template reads files, which must now exist when Terraform validates and plans.");
        }
        if needs.differs_by_release {
            match self.provider.was_first_major(self.module) {
                Some(true) => {
                    let help = "Rewrite its `$$`, `%{` and `/` for the template language of Terraform 0.12, raise the provider to 2.0, and run tfmod again.";
                    return Err(NotConvertible::new(
                        at,
                        "its template is in the language of template provider 1.x",
                        help,
                    ));
                }
                None if self.provider.where_unknown == FirstMajor::Possible => {
                    self.done.warning =
                        Some("If this ran on template provider 1.x, `$$`, `%{` and `/` now render differently.");
                }
                _ => {}
            }
        }
        Ok(needs)
    }

    fn of_files(&mut self, template: &Expr<'_>, paths: &[(&Expr<'_>, &Expr<'_>)]) -> Result<String, NotConvertible> {
        let mut all_needs = Some(Vec::new());
        let mut unwrap = Fix::default();
        for (call, path) in paths {
            let text = self
                .module
                .disk()
                .named_file(path, PathRules::default())
                .ok()
                .and_then(|bytes| String::from_utf8(bytes).ok());
            match text {
                Some(text) => {
                    let needs = self.inspect(path.span, &text)?;
                    all_needs.iter_mut().for_each(|all: &mut Vec<Needs>| all.push(needs.clone()));
                }
                None => all_needs = None,
            }
            self.done.copied.push(path.span);
            unwrap.add(
                Fix::delete(call.span.head().gap_to(path.span)).and(Fix::delete(path.span.tail().through(call.span))),
            );
        }
        let file = self.module.file_of(template);
        if file
            .comments_in(template.span)
            .iter()
            .any(|comment| !paths.iter().any(|(_, path)| path.span.contains(*comment)))
        {
            return Err(NotConvertible::new(
                template.span,
                "there is a comment inside `template`",
                "Move it, and run tfmod again.",
            ));
        }
        let path = self.text(template, unwrap);
        self.call("templatefile", &path, all_needs.as_deref())
    }

    /// An inline template that only prints its variables, with their values in their places.
    fn substituted(&mut self, template: &'a Expr<'a>) -> Option<String> {
        let (string, entries) = (template.as_template()?, self.entries()?);
        let (mut fix, mut used) = (Fix::default(), Vec::new());
        for literal in string.literals() {
            let text = template.slice(literal);
            let mut plain = text.split("$${");
            let mut offset = literal.start() + plain.next()?.len();
            for piece in plain {
                let (inside, _) = piece.split_once('}')?;
                let value = &entries.iter().rfind(|entry| entry.name() == inside.trim())?.value;
                let span = literal.with(offset..offset + inside.len() + "$${}".len());
                let is_alone = span == string.content;
                let has_comment = !self.module.file_of(value).comments_in(value.span).is_empty();
                if value.text.contains('\n') || has_comment || is_alone {
                    return None;
                }
                fix.add(Fix::replace(span, format!("${{{}}}", self.text(value, Fix::default()))));
                used.push(inside.trim());
                offset += piece.len() + "$${".len();
            }
            if ["$$$", "%{", "\\u", "\\U"].iter().any(|sign| text.contains(sign))
                || text.replace("$${", "").contains("$$")
            {
                return None;
            }
        }
        // What the string interpolates was rendered too, and may be what reads the other variables.
        let inner = string
            .parts
            .iter()
            .map(|part| if let PartKind::Interpolation(inner) = &part.kind { Some(inner) } else { None });
        let inner: Vec<&Expr<'_>> = inner.collect::<Option<_>>()?;
        if inner.iter().any(|expr| !expr.is_path("count", "index")) {
            let reads_file = |expr: &Expr<'_>| expr.args_of("file").is_some() || expr.text.contains("$${");
            if inner.iter().flat_map(|expr| expr.descendants()).any(reads_file)
                || !entries.iter().all(|entry| used.contains(&entry.name()))
            {
                return None;
            }
            self.done.warning =
                Some("A `${` or `%{` inside the values that this string interpolates is no longer expanded.");
        }
        self.done.copied.push(template.span);
        Some(rewrite::spliced(&self.text(template, fix)))
    }

    /// `templatestring()` takes its template only from a reference.
    fn of_string(&mut self, template: &'a Expr<'a>, spare_name: &str) -> Result<String, NotConvertible> {
        let needs = template.as_string().map(|text| self.inspect(template.span, &text)).transpose()?;
        self.done.calls_templatestring = true;
        self.done.copied.push(template.span);
        let mut source = self.text(template, Fix::default());
        if template.as_reference().is_none_or(|reference| reference.rest.iter().any(|step| step.is_splat())) {
            let repetition = if source == template.text { None } else { self.repetition.as_ref() };
            let value = match repetition {
                Some(_) => self.repeated(&source),
                None if source.contains('\n') && !template.is_heredoc() => as_operand(template, &source),
                None => source,
            };
            self.done.arguments.push(format!("{spare_name} = {value}"));
            source = format!("local.{spare_name}{}", repetition.map_or("", |repetition| &repetition.index));
        }
        self.call("templatestring", &source, needs.as_ref().map(std::slice::from_ref))
    }
}
