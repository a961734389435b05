//! Sets the values at an address.

use rustc_hash::FxHashSet;

use super::addresses::base_declarations;
use super::expressions::{Context, comments_above, is_global, undeclared, why_not_hcl};
use super::unfollowed;
use super::value_address::{Address, Lookup, Segment, Stop, collections, joined};
use super::value_checks::ValueChecks;
use super::{Change, Obstacle, Outcome, meta_arguments};
use crate::module::{File, Module, Version};
use crate::rewrite::{self, Draft, Style};
use crate::schema::{self, BlockSchema, LANGUAGE, Member, Shape, Subject};
use crate::semantic::{Constant, Possibility};
use crate::syntax::{self, Arena, Expr, ExprKind, Node, Target, is_identifier};
use crate::text::{Fix, Span, did_you_mean, line_end};

const QUOTE_IT: &str = "If it is meant as text, give it in double quotes, which a shell passes on as '\"text\"'.";

/// The text of one expression.
#[derive(Clone)]
pub(crate) struct NewValue(String);

impl NewValue {
    pub(super) fn text(&self) -> &str {
        &self.0
    }
}

impl std::str::FromStr for NewValue {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (arena, source) = (Arena::new(), format!("{}\n", text.trim()));
        let problem = match syntax::parse_expression(&arena, &source) {
            Ok(expr) if expr.text.len() + 1 < source.len() => Some("a comment stands beside it".to_owned()),
            Ok(expr) => why_not_hcl(&expr).map(str::to_owned),
            Err(error) => Some(error.to_string()),
        };
        match problem {
            Some(problem) => Err(format!("it is not one expression: {problem}. {QUOTE_IT}")),
            None => Ok(Self(source.replace("\r\n", "\n"))),
        }
    }
}

/// Sets each value at the address. Its last name is added to a block or an object that lacks it.
pub(crate) fn set<'a>(
    module: Module<'a>,
    files: &[&'a File],
    address: &Address,
    value: &NewValue,
) -> Lookup<Outcome<Change>> {
    let mut lookup = Lookup { places: Vec::new(), passed_over: Vec::new() };
    let arena = Arena::new();
    let Ok(value) = syntax::parse_expression(&arena, &value.0) else { return lookup };
    let setter = ValueSetter { module, address, value: &value };
    let checks = ValueChecks::new(module, &value);
    let mut dead_ends = Vec::new();
    for file in files {
        let search = address.search(file);
        lookup.passed_over.extend(search.passed_over);
        dead_ends.extend(search.dead_ends);
        for stop in search.found {
            let span = if stop.is_block() { stop.item.header() } else { stop.value.span };
            let result = check_declaration(module, &checks, &stop, None)
                .and_then(|()| setter.replace(&stop))
                .and_then(|fix| setter.checked(&stop, stop.path.get(1).map_or("", |argument| argument.name()), fix));
            lookup.places.push(result.map(|fix| {
                let mut change = Change::new(span, format!("`{}` is set", stop.address), fix);
                report_later_merges(module, stop.value, &mut change);
                if let [block, argument, ..] = stop.path[..] {
                    change.steps.extend(unfollowed::added_override(module, block, argument.name()));
                }
                change
            }));
        }
    }
    // A block and its overrides are one, and so are all `terraform` blocks. The name goes into the first.
    let mut settled = FxHashSet::default();
    for (stop, segments) in dead_ends {
        let Some(names) = segments.iter().map(Segment::name).collect::<Option<Vec<&str>>>() else { continue };
        let full = names.iter().fold(stop.address.clone(), |start, name| joined(&start, name));
        let file = module.file_of(stop.item);
        if names_alias(module, stop.item, names[0]) {
            continue;
        }
        if stop.path.len() == 1 && stop.is_block() && file.kind.is_configuration() && stop.item.name() != "provider" {
            let is_elsewhere = setter.parts_of(&stop).any(|part| part.members(names[0]).next().is_some());
            // OpenTofu reads its own copy of a block, from a `.tofu` file.
            let is_copy = file.name().ends_with(".tofu") && stop.item.target().is_some();
            if is_elsewhere || file.is_override() || !settled.insert((stop.address.clone(), is_copy)) {
                continue;
            }
        }
        if let Some(result) = setter.add(&stop, &names) {
            let result = check_declaration(module, &checks, &stop, Some(names[0])).and(result);
            let result = result.and_then(|fix| {
                setter.checked(&stop, stop.path.get(1).map_or(names[0], |argument| argument.name()), fix)
            });
            lookup.places.push(result.map(|fix| {
                let mut change = Change::new(stop.item.header(), format!("`{full}` is set"), fix);
                let argument = stop.path.get(1).map_or(names[0], |argument| argument.name());
                change
                    .steps
                    .extend(stop.path.first().and_then(|block| unfollowed::added_override(module, block, argument)));
                change
            }));
        }
    }
    lookup
}

/// `added` is the name that the address goes on with, where the place does not have that yet.
fn check_declaration<'a>(
    module: Module<'a>,
    checks: &ValueChecks<'a>,
    stop: &Stop<'a>,
    added: Option<&'a str>,
) -> Outcome {
    let (Some(block), Some(argument)) = (stop.path.first(), stop.path.get(1).map(|item| item.name()).or(added)) else {
        return Ok(());
    };
    let is_whole_argument = match stop.path[..] {
        [_, argument] => added.is_none() && argument.value.span == stop.value.span,
        _ => stop.path.len() == 1,
    };
    let refusal = match block.target() {
        _ if !module.file_of(*block).kind.is_configuration() => None,
        Some(variable @ Target::Variable(_)) if is_whole_argument => checks.refusal_for_variable(variable, argument),
        _ => checks.refusal(block, argument),
    };
    let Some(why) = refusal else { return Ok(()) };
    let message = format!("`{}` is not set to this value: {why}", stop.address);
    Err(Obstacle::new(stop.item.header(), message, "Terraform would refuse the result. Give another value."))
}

/// In `provider.aws.west.region`, the name `west` leads to another block, and is no argument of the default one.
fn names_alias(module: Module<'_>, block: &syntax::Item<'_>, name: &str) -> bool {
    let mut providers = module.blocks_of("provider").filter(|other| other.label(0) == block.label(0));
    block.name() == "provider" && providers.any(|other| other.value_of("alias").and_then(Expr::word) == Some(name))
}

/// In `merge()`, a later argument wins where it has the same key.
fn report_later_merges<'a>(module: Module<'a>, value: &Expr<'_>, change: &mut Change) {
    let mut key = None;
    for node in module.ancestors(value) {
        let maps = match node {
            Node::Item(entry) => {
                key = Some(entry.name());
                continue;
            }
            Node::Expr(expr) => expr.args_of("merge").unwrap_or_default(),
        };
        // An object that is written out is set too, as the address leads there as well.
        let is_computed = |map: &&Expr<'_>| map.span.start() >= value.span.end() && collections(map).is_empty();
        for later in maps.iter().filter(is_computed) {
            let lacks_key = |possible: &Possibility| match &possible.value {
                Constant::Map(entries) => key.is_some_and(|key| !entries.contains_key(key)),
                other => *other == Constant::Null,
            };
            if module.constants(later).all.iter().all(lacks_key) {
                change
                    .add_note(format!("`{}` is merged in after it, and would win if it had the same key.", later.text));
            } else {
                let message = format!("`{}` is merged in after it, and wins where it has the same key", later.text);
                change.add_step(later, message, "Set the key there too, or take it out.");
            }
        }
    }
}

struct ValueSetter<'s, 'a> {
    module: Module<'a>,
    address: &'s Address,
    value: &'s Expr<'s>,
}

impl<'a> ValueSetter<'_, 'a> {
    /// The blocks that Terraform merges with this top-level one, itself among them.
    fn parts_of(&self, stop: &Stop<'a>) -> Box<dyn Iterator<Item = &'a syntax::Item<'a>> + 'a> {
        match stop.item.target() {
            Some(target) => Box::new(self.module.declarations_of(target)),
            None => Box::new(self.module.blocks_of(stop.item.name())),
        }
    }

    /// The schema of a block that has `name`, be it the language's or the provider's, or else the likeliest.
    fn schema(&self, stop: &Stop<'a>, name: &str) -> Option<BlockSchema> {
        let (top, innermost) = (stop.path.first()?, stop.path.last()?);
        if !self.module.file_of(*top).kind.is_configuration() {
            return None;
        }
        if stop.path.len() > 1 {
            return self.module.slot(*innermost).value()?.block();
        }
        let keyword = if top.name() == "data" { "resource" } else { top.name() };
        let language = LANGUAGE.block(Subject::Keyword, keyword);
        if top.subject().is_none() || language.is_some_and(|schema| schema.member(name).is_some()) {
            return language;
        }
        let releases = self.allowed_schemas(top);
        releases.iter().find(|schema| schema.member(name).is_some()).or(releases.first()).copied()
    }

    /// The block's schema in each major release of its provider that the module can run on, the newest first.
    fn allowed_schemas(&self, block: &'a syntax::Item<'a>) -> Vec<BlockSchema> {
        let module = self.module;
        let mut schemas = Vec::new();
        if let (Some(subject), Some(kind), Some(provider)) =
            (block.subject(), block.label(0), module.provider_of(block))
        {
            let (allowed, locked) = (module.allowed_provider_versions(provider), module.locked_version(provider));
            let can_run = |major: &u64| {
                *major >= allowed.lowest.0
                    && allowed.reaches(Version(*major, 0, 0))
                    && locked.is_none_or(|locked| locked.0 == *major)
            };
            let releases =
                schema::majors(provider).filter(can_run).filter_map(|major| schema::release(provider, major));
            schemas.extend(releases.filter_map(|release| release.block(subject, kind)));
        }
        schemas.reverse();
        if schemas.is_empty() { module.schemas_of(block).collect() } else { schemas }
    }

    /// Gives the fix back, unless it breaks one of the arguments that Terraform itself reads.
    fn checked(&self, stop: &Stop<'a>, argument: &str, fix: Fix) -> Outcome<Fix> {
        let Some((&block, target)) = stop.path.first().and_then(|block| Some((block, block.target()?))) else {
            return Ok(fix);
        };
        let file = self.module.file_of(block);
        if !file.kind.is_configuration() || file.is_json || !meta_arguments::is_meta_argument(block, argument) {
            return Ok(fix);
        }
        let bad_edit = |_| Obstacle::internal(block.header());
        let mut draft = Draft::of(file, block).map_err(bad_edit)?;
        draft.absorb(fix.clone()).map_err(bad_edit)?;
        let base = base_declarations(self.module, target).first().copied().unwrap_or(block);
        meta_arguments::check_result(block, draft.item(&[]).map_err(bad_edit)?, base).map(|()| fix)
    }

    /// Whether a `module` block can take an argument that it does not set yet.
    fn call_takes(&self, call: &syntax::Item<'_>, name: &str) -> bool {
        let Some(callee) = self.module.callee(call) else { return true };
        callee.declares_variable(name) || (meta_arguments::is_meta_argument(call, name) && name != "version")
    }

    fn replace(&self, stop: &Stop<'a>) -> Outcome<Fix> {
        let (file, old) = (self.module.file_of(stop.item), stop.value);
        if stop.is_block() {
            let message = format!("`{}` is a block, not a value", stop.address);
            return Err(Obstacle::new(stop.item.header(), message, "Add the name of an argument to the address."));
        }
        let Some((argument, blocks)) = stop.path.split_last() else { return Ok(Fix::default()) };
        self.check(file, Context::of(file, blocks, argument.name()), old.span)?;
        let ends_line = file.text()[old.span.end()..line_end(file.text(), old.span.end())].is_empty();
        let text = match self.text(file, Style::of(file).indent(old.span)) {
            text if self.value.is_heredoc() && !ends_line => format!("({text}{})", Style::of(file).newline),
            text => text,
        };
        if text == old.text {
            return Ok(Fix::default());
        }
        let lost: Vec<Span> = file
            .comments_in(old.span)
            .iter()
            .filter(|comment| !text.contains(self.module.text(**comment)))
            .copied()
            .collect();
        Ok(comments_above(file, old.span, &lost).and(Fix::replace(old, text)))
    }

    /// `None` where the address does not lead here after all.
    fn add(&self, stop: &Stop<'a>, names: &[&str]) -> Option<Outcome<Fix>> {
        let file = self.module.file_of(stop.item);
        let place = match stop.path.split_last() {
            Some((argument, blocks)) if !stop.is_block() => Context::of(file, blocks, argument.name()),
            _ => Context::of(file, &stop.path, names[0]),
        };
        let fix = match stop.is_block() {
            true => self.add_to_block(stop, names)?,
            false if names.len() == 1 => self.add_to_value(stop, names[0], place)?,
            false => return None,
        };
        Some(self.check(file, place, stop.value.span.with(stop.value.span.end() - 1..stop.value.span.end())).and(fix))
    }

    fn add_to_block(&self, stop: &Stop<'a>, names: &[&str]) -> Option<Outcome<Fix>> {
        // A new local would appear in every module, and a misspelt one would pass for done.
        if stop.item.name() == "locals" || !is_identifier(names[0]) {
            return None;
        }
        if !self.call_takes(stop.item, names[0]) {
            let message = format!("`{}` calls a local module, which takes no `{}`", stop.address, names[0]);
            let obstacle = Obstacle::new(stop.item.header(), message, "Declare the variable there first.");
            return (!self.address.has_wildcard()).then_some(Err(obstacle));
        }
        let file = self.module.file_of(stop.item);
        let schema = self.schema(stop, names[0]);
        let is_argument = |member: Member| member.is_settable() && !member.is_block();
        let (mut blocks, mut member) = (0, schema.and_then(|schema| schema.member(names[0])));
        while let Some(inner) = member.filter(|member| member.is_block()).and_then(|member| member.value.block())
            && blocks + 1 < names.len()
        {
            blocks += 1;
            member = inner.member(names[blocks]);
        }
        let fits = match member {
            Some(member) => is_argument(member) && names.len() - blocks <= 1 + usize::from(is_map(member)),
            None => schema.is_none() && names.len() == 1 && !self.address.spans_types(),
        };
        if !fits {
            let schema = schema.filter(|schema| schema.member(names[0]).is_none() && !self.address.spans_types())?;
            return Some(Err(unknown_argument(stop, schema, names[0])));
        }

        let style = Style::of(file);
        let indent = style.inner_indent(stop.item);
        let mut lines = format!("{} = {PLACEHOLDER}", key(names[names.len() - 1]));
        if blocks + 1 < names.len() {
            lines = rewrite::in_block(&format!("{} =", names[blocks]), &lines);
        }
        lines = names[..blocks].iter().rev().fold(lines, |inner, name| rewrite::in_block(name, &inner));
        let fix = if blocks > 0 {
            rewrite::append_item(file, stop.item, &lines)
        } else {
            rewrite::add_entry(file, stop.item, &lines)
        };
        Some(Ok(self.filled(fix, file, &(indent + &style.unit.repeat(names.len() - 1)))))
    }

    fn add_to_value(&self, stop: &Stop<'a>, name: &str, place: Context) -> Option<Outcome<Fix>> {
        let (file, map) = (self.module.file_of(stop.item), stop.value);
        let entry = format!("{} = {PLACEHOLDER}", key(name));
        let inner = map.unwrapped();
        // Of the maps that are merged, the last one wins.
        let last = inner.args_of("merge").and_then(<[_]>::last).unwrap_or(inner);
        let fix = match collections(last).last() {
            Some(object) if object.as_object().is_some() => rewrite::add_to_object(file, object, &entry),
            Some(_) => return None,
            None if inner.args_of("merge").is_some() => Fix::insert_after(last, format!(", {{ {entry} }}")),
            None if place == Context::Expression && self.module.slot(stop.item).member().is_some_and(is_map) => {
                rewrite::wrap_in_call(self.module, map, "merge", &format!(", {{ {entry} }}"))?
            }
            None if matches!(
                inner.kind,
                ExprKind::Access(..) | ExprKind::Call(_) | ExprKind::Conditional(_) | ExprKind::For(_)
            ) =>
            {
                let message = format!("`{}` is computed, so `{name}` is not set in it", stop.address);
                return Some(Err(Obstacle::new(map, message, "Set it where the value comes from.")));
            }
            None => return None,
        };
        Some(Ok(self.filled(fix, file, &Style::of(file).inner_indent(stop.item))))
    }

    /// The value is put in after the new lines are laid out, as a heredoc's lines must not be indented.
    fn filled(&self, mut fix: Fix, file: &File, indent: &str) -> Fix {
        let (text, newline) = (self.text(file, indent), Style::of(file).newline);
        for edit in &mut fix.edits {
            let ends_line = edit.text.contains(&format!("{PLACEHOLDER}{newline}"));
            let text = if self.value.is_heredoc() && !ends_line { &format!("({text}{newline})") } else { &text };
            edit.text = edit.text.replace(PLACEHOLDER, text);
        }
        fix
    }

    /// The value for a line that has this indentation.
    fn text(&self, file: &File, indent: &str) -> String {
        let indent = if self.value.descendants().any(Expr::is_heredoc) { "" } else { indent };
        self.value.text.replace('\n', &format!("{}{indent}", Style::of(file).newline))
    }

    /// `each` needs `for_each` in its block, and `count` needs `count`.
    fn has_instances_for(&self, name: &str, span: Span) -> bool {
        let has = |argument| {
            let block = self.module.block_of(span);
            let parts =
                block.and_then(syntax::Item::target).into_iter().flat_map(|target| self.module.declarations_of(target));
            parts.chain(block).any(|part| part.get(argument).is_some())
        };
        match name {
            "each" => has("for_each"),
            "count" => has("count"),
            _ => true,
        }
    }

    /// Whether the value can stand at `span`, and means there what it says.
    fn check(&self, file: &File, place: Context, span: Span) -> Outcome {
        let refuse =
            |why: &str, help| Err(Obstacle::new(span, format!("`{}` is not written: {why}", self.value.text), help));
        if place == Context::Syntax {
            return Ok(());
        }
        if let Some(why) = place.refusal(self.value) {
            return refuse(why, QUOTE_IT);
        }
        for (name, reference) in free_names(self.value) {
            match (self.module.binds_at(span, name), is_global(self.module, name)) {
                (true, true) => {
                    return refuse(
                        &format!("`{name}` is a loop's variable here"),
                        "Give the loop's variable another name.",
                    );
                }
                (true, false) => {}
                (false, _) if reference.as_traversal().is_none() => {
                    return refuse(&format!("`{name}` refers to nothing"), QUOTE_IT);
                }
                (false, _) if !file.kind.is_configuration() => {}
                (false, _) if !self.has_instances_for(name, span) => {
                    return refuse(
                        &format!("this block has no `{name}`"),
                        "Narrow the address to the blocks that have one.",
                    );
                }
                (false, _) => {
                    if let Some(target) = undeclared(self.module, reference) {
                        return refuse(&format!("`{target}` is not declared in this module"), QUOTE_IT);
                    }
                }
            }
        }
        Ok(())
    }
}

/// No file holds this character outside a string, so it can mark the value's place in new text.
const PLACEHOLDER: char = '\0';

fn is_map(member: Member) -> bool {
    matches!(member.value.shape(), Shape::Map(_))
}

fn key(name: &str) -> String {
    if is_identifier(name) && name != "for" { name.to_owned() } else { rewrite::quote(name) }
}

fn unknown_argument(stop: &Stop<'_>, schema: BlockSchema, name: &str) -> Obstacle {
    let nearest = did_you_mean(name, schema.members().map(|member| member.name));
    let owner =
        if stop.path.first().is_some_and(|block| block.subject().is_some()) { "the provider" } else { "Terraform" };
    let help = format!("{nearest}If the release of {owner} that you run has it, add the argument by hand.");
    Obstacle::new(stop.item.header(), format!("`{}` takes no `{name}`", stop.address), help)
}

/// Each name that no loop in the expression declares, with the reference that it starts.
fn free_names<'e>(expr: &'e Expr<'e>) -> Vec<(&'e str, &'e Expr<'e>)> {
    let (mut names, mut last_base) = (Vec::new(), None);
    for part in expr.descendants() {
        let name = if let ExprKind::Access(base, _) = part.kind { base } else { part };
        if matches!(name.kind, ExprKind::Name) && !name.is_bound() && last_base.replace(name.span) != Some(name.span) {
            names.push((name.text, part));
        }
    }
    names
}
