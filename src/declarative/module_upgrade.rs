//! A `codemod.hcl` that takes the calls of one module to its next release: built in, or shipped in the module.
//!
//! A shipped one is data from a stranger. It is handed the text of one call at a time, and can reach nothing else.

use std::collections::BTreeMap;

use super::actions::editor::{Converted, DraftPath, Editor};
use super::actions::whole_blocks::NeededData;
use super::glob::Glob;
use super::load::actions::{ACTIONS, CONDITIONS, Loader};
use super::load::definition::check_format;
use super::load::reader::{self, Mistake, OrMistake, Reader, entries, mistake, only, printable, sole_label};
use super::load::snippets::SnippetName;
use super::rule::{Action, Condition, RuleBody};
use super::select::conditions::{Applies, judge};
use super::select::selected::Phase;
use super::snippet::Snippet;
use crate::codemod::Author;
use crate::module::{File, Module};
use crate::refactor::{Obstacle, Outcome, Package, Remark};
use crate::rewrite::Draft;
use crate::syntax::{self, Arena, Item};
use crate::text::Fix;

const META_ARGUMENTS: [&str; 7] = ["source", "version", "count", "for_each", "providers", "depends_on", "lifecycle"];

pub(crate) struct ModuleUpgrade {
    rules: Vec<CallRule>,
}

struct CallRule {
    labels: Vec<Glob>,
    calls: Option<Package>,
    folder: Glob,
    new_folder: Option<String>,
    scope: RuleBody,
    reads: Vec<(String, NewRead<Snippet>)>,
    note: Option<String>,
    /// The type and the name of each data source that the new text may read.
    needs_data: Vec<(String, String)>,
}

/// What the reads of an output become.
#[derive(Clone)]
pub(crate) enum NewRead<Value = Option<String>> {
    /// A read of `to`, between the two halves of a `wrap`.
    From { to: String, wrap: Option<(String, String)> },
    /// An expression that needs no output. In a result it is `None` where the call does not give it.
    Value(Value),
    /// A manual step, with this advice.
    Reported(String),
}

/// A call on its way through the codemods.
pub(crate) struct CallText<'a> {
    pub module: Module<'a>,
    pub file: &'a File,
    /// Where it stands in that file.
    pub place: &'a Item<'a>,
    /// A `module` block, or a unit's `inputs`.
    pub text: String,
    pub package: &'a Package,
    /// The folder that it calls, from the package's root.
    pub folder: String,
    /// Each output's reads, by its name in the old release.
    pub reads: BTreeMap<String, NewRead>,
    /// The inputs that are only renamed, by their names in the old release.
    pub renames: BTreeMap<String, String>,
    pub steps: Vec<Remark>,
    pub notes: Vec<String>,
    /// The start of a reference to each data source that new text may read, with the fix that declares it.
    pub data_sources: BTreeMap<String, Fix>,
}

impl ModuleUpgrade {
    /// Only a built-in one may add data sources to the caller.
    pub fn read(source: &str, author: Author) -> Result<Self, Mistake> {
        let arena = Arena::new();
        let tree = reader::parse_strictly(&arena, source)?;
        check_format(&tree.body)?;
        only(tree.body.items, &["format"], &["module"])?;
        let loader = Loader { reader: Reader::default(), source };
        Ok(Self {
            rules: tree
                .body
                .all("module")
                .map(|block| CallRule::read(loader, block, author))
                .collect::<OrMistake<_>>()?,
        })
    }

    /// `base` is the folder of the package that the rules' folders start from.
    pub fn apply(&self, call: &mut CallText<'_>, base: &str) {
        let Some(folder) = inside(&call.folder, base).map(str::to_owned) else { return };
        let (mut reads, mut renames) = (BTreeMap::new(), BTreeMap::new());
        let rules: Vec<&CallRule> = self.rules.iter().filter(|rule| rule.is_for(call, &folder)).collect();
        for rule in rules {
            match rule.apply(call, &mut reads, &mut renames) {
                Ok(true) if let Some(new) = &rule.new_folder => {
                    call.folder = format!("{base}/{new}").trim_matches(['/', '.']).to_owned();
                }
                Ok(_) => {}
                Err(obstacle) => call.steps.push(Obstacle { span: call.place.header(), ..obstacle }),
            }
        }
        // The names that an earlier codemod has given are those that this one knows.
        for earlier in call.reads.values_mut() {
            if let NewRead::From { to, wrap: None } = earlier
                && let Some(later) = reads.get(to)
            {
                *earlier = later.clone();
            }
        }
        for earlier in call.renames.values_mut() {
            *earlier = renames.get(earlier).unwrap_or(earlier).clone();
        }
        reads.append(&mut call.reads);
        renames.append(&mut call.renames);
        (call.reads, call.renames) = (reads, renames);
    }
}

/// The rest of `folder` after `base`, which is `.` where they are the same.
fn inside<'f>(folder: &'f str, base: &str) -> Option<&'f str> {
    match folder.strip_prefix(base)? {
        "" => Some("."),
        rest if base.is_empty() => Some(rest),
        rest => rest.strip_prefix('/'),
    }
}

impl CallRule {
    fn read(loader: Loader<'_>, block: &Item<'_>, author: Author) -> OrMistake<Self> {
        let mut arguments = [&CONDITIONS[..], &["calls", "folder", "new_folder", "message", "note"]].concat();
        arguments.extend((author == Author::Tfmod).then_some("needs_data"));
        let data_source = |entry: &Item<'_>| Ok((loader.reader.key(&entry.key())?, loader.reader.name(&entry.value)?));
        let needs_data = block.value_of("needs_data").map_or(Ok(&[][..]), entries)?.iter().map(data_source);
        only(block.items(), &arguments, &[&ACTIONS[..], &["references", "bump"]].concat())?;
        let text = |name| loader.reader.optional_text(block, name);
        let has_actions = block.items().iter().any(Item::is_block) || block.get("new_folder").is_none();
        let mut scope = if has_actions {
            loader.scope(block)?
        } else {
            RuleBody { conditions: loader.conditions(block)?, ..RuleBody::default() }
        };
        // The command chooses the calls and raises their version.
        scope.actions.retain(|action| !matches!(action, Action::Bump(_)));
        scope.conditions.retain(|condition| !matches!(condition, Condition::Calls(_)));
        if let Some(folder) = block.value_of("new_folder")
            && !loader
                .reader
                .text(folder)?
                .split('/')
                .all(|name| name == "." || syntax::is_identifier(&format!("_{name}")))
        {
            return Err(mistake(
                folder,
                "this is not a folder inside the package",
                "Write one such as `modules/role`.",
            ));
        }
        Ok(Self {
            labels: block
                .labels
                .iter()
                .map(|label| Ok(Glob::new(&loader.reader.key(label)?)))
                .collect::<OrMistake<_>>()?,
            calls: text("calls")?.as_deref().and_then(Package::of),
            folder: Glob::new(text("folder")?.as_deref().unwrap_or(".")),
            new_folder: text("new_folder")?,
            reads: block
                .all("references")
                .map(|references| read_references(loader, references))
                .collect::<OrMistake<_>>()?,
            note: text("note")?.as_deref().map(printable),
            scope,
            needs_data: needs_data.collect::<OrMistake<_>>()?,
        })
    }

    fn is_for(&self, call: &CallText<'_>, folder: &str) -> bool {
        let is_called = match &self.calls {
            Some(package) => package == call.package,
            None => self.folder.matches(folder),
        };
        is_called && self.labels.iter().all(|label| label.matches(call.place.label(0).unwrap_or_default()))
    }

    /// Says whether the rule's conditions hold. After an obstacle the call is as it was.
    fn apply(
        &self,
        call: &mut CallText<'_>,
        reads: &mut BTreeMap<String, NewRead>,
        renames: &mut BTreeMap<String, String>,
    ) -> Outcome<bool> {
        let internal = |_| Obstacle::internal(call.place.header());
        let before = Draft::with_text(call.file, call.place, &call.text).map_err(internal)?;
        let block = before.item(&[]).map_err(internal)?;
        let verdict = judge(call.module, &self.scope.conditions, &[block], Phase::Afterwards, || None);
        let data: Vec<NeededData> =
            self.needs_data.iter().map(|(kind, name)| NeededData::of(call.module, call.place, kind, name)).collect();
        // A data source of the caller's must ask the same provider as the call does.
        let can_have_data = block.is_block()
            && block.get("providers").is_none()
            && data.iter().all(|needed| needed.written == needed.actual);
        if matches!(verdict, Applies::No) || !(data.is_empty() || can_have_data) {
            return Ok(false);
        }
        let draft = Draft::with_text(call.file, call.place, &call.text).map_err(internal)?;
        let mut editor =
            Editor { converted: Converted::Never, ..Editor::new(call.module.for_copies_from(call.place), draft) };
        editor.run(&self.scope, &DraftPath::default())?;
        if let Applies::Unknown(unknown) = verdict {
            let would_act = !editor.changes.is_empty() || !editor.reports.is_empty();
            return if would_act { Err(unknown) } else { Ok(false) };
        }
        let after = editor.draft.item(&[]).map_err(internal)?;
        let text_in = |block: &Item<'_>, name| block.get(name).map(|item| item.value.text.to_owned());
        if let Some(name) =
            META_ARGUMENTS.iter().find(|name| block.is_block() && text_in(block, name) != text_in(after, name))
        {
            let message = format!("a rule of the module's codemod is not applied, as it would change `{name}`");
            return Err(Obstacle::new(block.header(), message, "Tell the module's author."));
        }

        for (name, read) in &self.reads {
            let read = match read {
                NewRead::From { to, wrap } => NewRead::From { to: to.clone(), wrap: wrap.clone() },
                NewRead::Reported(help) => NewRead::Reported(help.clone()),
                NewRead::Value(value) => {
                    let text = value.render(before.file(), block, None, "").ok();
                    let is_term = |text: &str| {
                        syntax::parse_expression(&Arena::new(), text)
                            .is_ok_and(|expr| expr.precedence() == syntax::Precedence::Term)
                    };
                    NewRead::Value(text.map(|text| if is_term(&text) { text } else { format!("({text})") }))
                }
            };
            reads.entry(name.clone()).or_insert(read);
        }
        for action in self.scope.actions.iter().filter(|_| self.scope.conditions.is_empty()) {
            if let Action::Rename { from, to, conversion, .. } = action
                && conversion.is_none()
            {
                renames.entry(from.clone()).or_insert_with(|| to.clone());
            }
        }
        for NeededData { written, declaration, .. } in data {
            call.data_sources.insert(written, declaration);
        }
        call.text = editor.draft.text().to_owned();
        let at_call = |remark| Remark { span: call.place.header(), ..remark };
        call.steps.extend(editor.reports.into_iter().map(at_call));
        call.notes.extend(editor.warnings.iter().map(|warning| format!("Also, {}. {}", warning.message, warning.help)));
        call.notes.extend(self.note.clone().filter(|_| !editor.changes.is_empty()));
        Ok(true)
    }
}

fn read_references(loader: Loader<'_>, block: &Item<'_>) -> OrMistake<(String, NewRead<Snippet>)> {
    let name = loader.reader.name(sole_label(block)?)?;
    if let Some(help) = loader.reader.optional_text(block, "report")? {
        only(block.items(), &["report"], &[])?;
        return Ok((name, NewRead::Reported(printable(&help))));
    }
    if let Some(value) = loader.snippet(block, "value", SnippetName::None)? {
        only(block.items(), &["value"], &[])?;
        return Ok((name, NewRead::Value(value)));
    }
    only(block.items(), &["to", "wrap", "value", "report"], &[])?;
    let to = loader.reader.optional_text(block, "to")?.unwrap_or_else(|| name.clone());
    if !to.split('.').all(syntax::is_identifier) {
        return Err(mistake(
            block.header(),
            "`to` is not the name of an output",
            "Write one such as `arn` or `group.id`.",
        ));
    }
    let wrap = match loader.snippet(block, "wrap", SnippetName::Old)? {
        None => None,
        Some(wrap) => {
            let help = "It must hold `old` once, and no `self`.";
            let (open, close) =
                wrap.around_old().ok_or_else(|| mistake(block.header(), "this `wrap` will not do", help))?;
            Some(if wrap.is_term { (open, close) } else { (format!("({open}"), format!("{close})")) })
        }
    };
    Ok((name, NewRead::From { to, wrap }))
}
