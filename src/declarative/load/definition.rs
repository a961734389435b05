//! Reads a `codemod.hcl`: its options, requirements and rules.

use super::actions::{ACTIONS, CONDITIONS, Loader};
use super::implied::implied_changes;
use super::measured;
use super::reader::{self, OrMistake, Reader, entries, list, mistake, only, printable, required, sole_label};
use super::snippets::SnippetName;
use crate::codemod::{OptionSpec, Options};
use crate::declarative::definition::{CodemodFile, RuleSet};
use crate::declarative::expressions::ExpressionRule;
use crate::declarative::glob::Glob;
use crate::declarative::rule::*;
use crate::declarative::snippet::Snippet;
use crate::module::Constraint;
use crate::refactor::Bound;
use crate::syntax::{self, Body, Item};

/// The option that every codemod with a `required_provider` takes.
pub(crate) const RAISE_CONSTRAINT: &str = "raise-constraint";
pub(crate) const IF_NEEDED: &str = "if-needed";

/// For a text whose syntax has been checked before.
pub(crate) fn read(source: &str, options: Option<&Options>) -> OrMistake<CodemodFile> {
    definition(source, &reader::parse(&syntax::Arena::new(), source)?.body, options)
}

pub(crate) fn definition(source: &str, body: &Body<'_>, values: Option<&Options>) -> OrMistake<CodemodFile> {
    check_format(body)?;
    let keywords = BlockKind::KEYWORDS.map(|(keyword, _)| keyword);
    let blocks = ["option", "required_provider", "provider_upgrade", "expression"];
    only(body.items, &["format", "preset", "todo_comments"], &[&blocks[..], &keywords].concat())?;
    let mut definition = CodemodFile::default();
    if let Some(preset) = body.get("preset") {
        if let Some(other) = body.items.iter().find(|item| item.is_block()) {
            return Err(mistake(
                other.header(),
                "a preset only lists codemods",
                "Move this into a codemod of its own.",
            ));
        }
        let members = list(&preset.value)?.iter().map(|name| Reader::default().text(name));
        return Ok(CodemodFile { preset: Some(members.collect::<OrMistake<_>>()?), ..definition });
    }
    for block in body.all("option") {
        let spec = option(block)?;
        if definition.options.iter().any(|other| other.name == spec.name) {
            return Err(mistake(block.header(), "this name is taken", "Give the option another name."));
        }
        definition.options.push(spec);
    }
    let declared: Vec<String> = definition.options.iter().map(|spec| spec.name.clone()).collect();
    let loader = Loader { reader: Reader { declared: &declared, values }, source };
    for block in body.all("provider_upgrade").chain(body.all("required_provider")) {
        definition.requirements.push(loader.requirement(block)?);
    }
    let mut rules = Vec::with_capacity(body.items.len());
    for block in body.items {
        if let Some(kind) = BlockKind::of(block.name()) {
            rules.push(loader.rule(kind, block)?);
        }
    }
    for upgrade in definition.requirements.iter().filter(|requirement| requirement.is_upgrade) {
        rules.extend(measured::rules_for(&upgrade.provider, upgrade.lowest().0, &rules));
    }
    definition.rules = RuleSet::new(rules);
    let is_upgrade = definition.requirements.iter().any(|requirement| requirement.is_upgrade);
    definition.leaves_todo_comments = match body.get("todo_comments") {
        Some(switch) => loader.choice(&switch.value, &[("true", true), ("false", false)])?,
        None => is_upgrade,
    };
    definition.expressions =
        body.all("expression").map(|block| ExpressionRule::read(loader.reader, block)).collect::<OrMistake<_>>()?;
    if definition.rules.all().is_empty() && definition.expressions.is_empty() && definition.requirements.is_empty() {
        return Err(mistake(
            body.span.head(),
            "this codemod does nothing",
            "Add a rule, such as `resource \"TYPE\" { … }`.",
        ));
    }
    let has_lower_bound =
        definition.requirements.iter().any(|requirement| matches!(requirement.bound, Bound::AtLeast(_)));
    if has_lower_bound && !declared.iter().any(|name| name == RAISE_CONSTRAINT) {
        let description =
            "With `if-needed`, a reusable module that allows the new version and needs no edit keeps its constraint";
        let mut is_only_if_needed = is_upgrade;
        for raise in body.all("required_provider").filter_map(|block| block.value_of("raise")) {
            is_only_if_needed |= loader.choice(raise, &[("always", false), (IF_NEEDED, true)])?;
        }
        let choices = if is_only_if_needed { [IF_NEEDED, "always"] } else { ["always", IF_NEEDED] };
        definition.options.push(OptionSpec::choice(RAISE_CONSTRAINT, description, &choices));
    }
    definition.sole_provider = definition.find_sole_provider();
    definition.has_own_options = !declared.is_empty();
    Ok(definition)
}

pub(crate) fn check_format(body: &Body<'_>) -> OrMistake<()> {
    match body.get("format") {
        Some(format) if format.value.text == "1" => Ok(()),
        Some(format) => {
            Err(mistake(&format.value, "this tfmod reads only format 1", "Use a newer tfmod, or write `format = 1`."))
        }
        None => Err(mistake(body.span.head(), "the file does not state its format", "Start it with `format = 1`.")),
    }
}

fn option(block: &Item<'_>) -> OrMistake<OptionSpec> {
    only(block.items(), &["description", "default", "choices"], &[])?;
    let reader = Reader::default();
    let choices = block.value_of("choices").map_or(Ok(&[][..]), list)?.iter().map(|choice| reader.text(choice));
    let spec = OptionSpec {
        name: reader.name(sole_label(block)?)?,
        description: printable(&reader.optional_text(block, "description")?.unwrap_or_default()),
        default: reader.optional_text(block, "default")?,
        choices: choices.collect::<OrMistake<_>>()?,
    };
    if spec.default.as_ref().is_some_and(|default| !spec.choices.is_empty() && !spec.choices.contains(default)) {
        return Err(mistake(required(block, "default")?, "the default is not among the choices", "Add it to them."));
    }
    Ok(spec)
}

impl Loader<'_> {
    fn requirement(self, block: &Item<'_>) -> OrMistake<Requirement> {
        let is_upgrade = block.name() == "provider_upgrade";
        if is_upgrade {
            only(block.items(), &["source", "at_least"], &[])?;
            required(block, "at_least")?;
        }
        only(block.items(), &["source", "version", "at_least", "raise"], &[])?;
        let provider = self.reader.name(sole_label(block)?)?;
        let constraint = |text: &str| Constraint::parse(text).map(|_| text.to_owned());
        let bound = match (block.value_of("version"), block.value_of("at_least")) {
            (Some(exact), None) => Bound::Exactly(self.reader.parsed(exact, String::new(), "~> 5.0", constraint)?),
            (None, Some(lowest)) => Bound::AtLeast(self.version(lowest)?),
            _ => return Err(mistake(block.header(), "this needs one of `version` and `at_least`", "Set just one.")),
        };
        let source = self.reader.optional_text(block, "source")?.unwrap_or_else(|| format!("hashicorp/{provider}"));
        Ok(Requirement { provider, source, bound, is_upgrade })
    }

    fn rule(self, kind: BlockKind, block: &Item<'_>) -> OrMistake<Rule> {
        let (mut arguments, mut blocks) = ([&CONDITIONS[..], &["message", "note"]].concat(), ACTIONS.to_vec());
        let has_provider = matches!(kind, BlockKind::Resource | BlockKind::Data | BlockKind::Provider);
        let has_attributes = matches!(kind, BlockKind::Resource | BlockKind::Data | BlockKind::Module);
        if has_provider {
            arguments.extend(["provider_below", "provider_since", "needs_data"]);
        }
        if kind == BlockKind::Resource {
            arguments.extend(["state", "imported", "lacked"]);
        }
        arguments.extend((kind == BlockKind::Module).then_some("calls"));
        blocks.extend((kind == BlockKind::Module).then_some("bump"));
        blocks.extend((kind == BlockKind::Resource).then_some("add_resource"));
        blocks.extend(has_attributes.then_some("remove_block"));
        blocks.extend(has_attributes.then_some("references"));
        blocks.extend(
            (has_attributes || matches!(kind, BlockKind::Variable | BlockKind::Output)).then_some("rename_block"),
        );
        only(block.items(), &arguments, &blocks)?;
        if let Some(extra) = block.labels.get(kind.labels()) {
            let help = format!("A `{}` block has {}.", block.name(), ["no labels", "one", "two"][kind.labels()]);
            return Err(mistake(extra, "this label is one too many", help));
        }
        let is_about_block = |item: &&Item<'_>| matches!(item.name(), "rename_block" | "add_resource" | "remove_block");
        if let Some(second) = block.items().iter().filter(is_about_block).nth(1) {
            let message = "a rule takes only one of `rename_block`, `add_resource` and `remove_block`";
            return Err(mistake(second.header(), message, "Join the two, or write two rules."));
        }
        if let Some(removal) = block.get("remove_block") {
            only(removal.items(), &[], &[])?;
            if let Some(other) = block.items().iter().find(|inner| inner.is_block() && inner.span != removal.span) {
                return Err(mistake(other.header(), "this acts on a block that the rule removes", "Delete it."));
            }
        }
        let scope = self.scope(block)?;
        let mut attributes =
            block.all("references").map(|inner| self.references(inner)).collect::<OrMistake<Vec<_>>>()?;
        if block.get("provider_below").is_none() {
            check_needs_no_old_version(block)?;
        }
        if matches!(kind, BlockKind::Resource | BlockKind::Data | BlockKind::Locals) {
            implied_changes(&scope, &mut attributes);
        }
        let data_source = |entry: &Item<'_>| Ok((self.reader.key(&entry.key())?, self.reader.name(&entry.value)?));
        let needs_data = block.value_of("needs_data").map_or(Ok(&[][..]), entries)?.iter().map(data_source);
        Ok(Rule {
            kind,
            labels: block
                .labels
                .iter()
                .map(|label| Ok(Glob::new(&self.reader.key(label)?)))
                .collect::<OrMistake<_>>()?,
            provider_below: block.value_of("provider_below").map(|value| self.version(value)).transpose()?,
            provider_since: block.value_of("provider_since").map(|value| self.version(value)).transpose()?,
            new_resource: block.get("add_resource").map(|inner| self.new_resource(inner)).transpose()?.map(Box::new),
            removes_block: block.get("remove_block").is_some(),
            needs_data: needs_data.collect::<OrMistake<_>>()?,
            state: self.state(block)?,
            message: self.reader.optional_text(block, "message")?,
            note: self.reader.optional_text(block, "note")?,
            address: block.get("rename_block").map(|inner| self.address(kind, inner)).transpose()?.map(Box::new),
            scope,
            attributes,
        })
    }

    fn state(self, rule: &Item<'_>) -> OrMistake<Vec<(ArgumentPath, InState)>> {
        let choices =
            [("refreshed", InState::Refreshed), ("updates", InState::Updates), ("replaces", InState::Replaces)];
        let mut state = Vec::new();
        for entry in rule.value_of("state").map_or(Ok(&[][..]), entries)? {
            let outcome = self.choice(&entry.value, &choices)?;
            if self.reader.key(&entry.key())? != "*" {
                state.push((self.reader.path(&entry.key())?, outcome));
            } else if outcome == InState::Replaces {
                return Err(mistake(
                    entry.key(),
                    "this import would replace every object",
                    "Name the arguments instead.",
                ));
            } else {
                state.push((vec!["*".to_owned()], outcome));
            }
        }
        Ok(state)
    }

    fn references(self, block: &Item<'_>) -> OrMistake<AttributeChange> {
        let path = self.reader.path(sole_label(block)?)?;
        let except_in = self.reader.optional_text(block, "except_in")?.map(|pattern| Glob::new(&pattern));
        if let Some(help) = self.reader.optional_text(block, "report")? {
            only(block.items(), &["report", "except_in"], &[])?;
            return Ok(AttributeChange { path, reads: ReadChange::Reported(help), ignored_as: None, except_in });
        }
        if let Some(name) = block.value_of("instead") {
            only(block.items(), &["instead"], &[])?;
            return Ok(AttributeChange {
                path,
                reads: ReadChange::Instead(self.reader.name(name)?),
                ignored_as: None,
                except_in,
            });
        }
        if let Some(now) = block.value_of("now") {
            only(block.items(), &["now"], &[])?;
            let choices = [("list", Collection::List), ("object", Collection::Object), ("set", Collection::Set)];
            return Ok(AttributeChange {
                path,
                reads: ReadChange::Retyped(self.choice(now, &choices)?),
                ignored_as: None,
                except_in,
            });
        }
        only(block.items(), &["to", "wrap", "report", "now", "instead", "except_in"], &[])?;
        let traversal = |text: &str| {
            let whole = format!("a.{text}");
            syntax::parse_expression(&syntax::Arena::new(), &whole)
                .is_ok_and(|expr| expr.as_traversal().is_some())
                .then(|| text.to_owned())
        };
        let to =
            block.value_of("to").map(|value| self.reader.parsed(value, String::new(), "options[0].size", traversal));
        let (to, wrap) = (to.transpose()?, self.snippet(block, "wrap", SnippetName::Old)?);
        if to.as_deref().and_then(|to| to.split(['.', '[']).next()) == path.last().map(String::as_str) {
            return Err(mistake(required(block, "to")?, "this starts with the old name", "Use `wrap` instead."));
        }
        if wrap.as_ref().map_or(to.is_none(), |wrap| wrap.around_old().is_none()) {
            let help = "Give `to`, `report`, or a `wrap` that holds `old` once and no `self`.";
            return Err(mistake(block.header(), "this does not say what the references become", help));
        }
        Ok(AttributeChange { path, ignored_as: to.clone(), reads: ReadChange::Stated { to, wrap }, except_in })
    }

    fn new_resource(self, block: &Item<'_>) -> OrMistake<NewResource> {
        only(block.items(), &["take", "reads", "import_id"], &["content"])?;
        let taken = |entry: &Item<'_>| Ok((self.reader.path(&entry.key())?, self.reader.name(&entry.value)?));
        let reads = block.value_of("reads").map_or(Ok(&[][..]), list)?.iter().map(|element| self.reader.name(element));
        let lack = || mistake(block.header(), "`add_resource` needs `content`", "Add `content { … }`.");
        let snippet = |expr| Snippet::read(self.reader, self.source, expr, SnippetName::This);
        Ok(NewResource {
            kind: self.reader.name(sole_label(block)?)?,
            takes: entries(required(block, "take")?)?.iter().map(taken).collect::<OrMistake<_>>()?,
            reads: reads.collect::<OrMistake<_>>()?,
            import_id: snippet(required(block, "import_id")?)?,
            content: snippet(block.value_of("content").ok_or_else(lack)?)?,
        })
    }

    fn address(self, kind: BlockKind, block: &Item<'_>) -> OrMistake<BlockRename> {
        let arguments: &[&str] = match kind {
            BlockKind::Resource => &["name", "type", "import_id"],
            BlockKind::Data => &["name", "type"],
            _ => &["name"],
        };
        only(block.items(), arguments, &[])?;
        let name = |key| block.value_of(key).map(|value| self.reader.name(value)).transpose();
        let address = BlockRename {
            kind: name("type")?,
            name: name("name")?,
            import_id: self.snippet(block, "import_id", SnippetName::None)?,
        };
        if !block.labels.is_empty() || (address.kind.is_none() && address.name.is_none()) {
            return Err(mistake(
                block.header(),
                "this does not give a new address",
                "Write `rename_block { name = \"NEW\" }`.",
            ));
        }
        Ok(address)
    }
}

/// Some actions would also change code that was written for the new provider.
fn check_needs_no_old_version(scope: &Item<'_>) -> OrMistake<()> {
    for action in scope.items().iter().filter(|item| item.is_block()) {
        let changes_depth = action.value_of("now").is_some_and(|now| now.word() != Some("set"));
        match action.name() {
            "nested" => check_needs_no_old_version(action)?,
            "references" if !changes_depth => {}
            "default" | "references" => {
                let help = "Add `provider_below` to the rule, with the version that made the change.";
                return Err(mistake(
                    action.header(),
                    "this is right only for code that ran on an older provider",
                    help,
                ));
            }
            _ => {}
        }
    }
    Ok(())
}
