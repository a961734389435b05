//! What the upgrade of a `module` block and that of a Terragrunt unit have in common.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::built_in;
use super::outputs::Outputs;
use super::pair::{Pair, Renamed};
use super::releases::Fetched;
use super::renames::Renames;
use crate::declarative::CallText;
use crate::module::{File, Module};
use crate::refactor::bump::{BumpProgress, Site};
use crate::refactor::{Change, Obstacle, Outcome, Release, Remark};
use crate::rewrite::Draft;
use crate::semantic::Variable;
use crate::syntax::Item;
use crate::text::{Fix, Span};

/// A site with the two releases between which it moves.
#[derive(Clone)]
pub(super) struct SiteUpgrade<'m, 'a> {
    pub module: Module<'a>,
    pub site: &'m Site<'a>,
    pub old: &'m Fetched,
    pub new: &'m Fetched,
    /// The version or the commit that it gets.
    pub release: Release,
    pub progress: BumpProgress,
    pub renamed: &'m RenamedByPair,
}

/// What is worked out once for two releases of a folder.
#[derive(Default)]
pub(super) struct RenamedByPair(Mutex<BTreeMap<[String; 4], Arc<Renamed>>>);

/// A call after the codemods, with what the comparison of the two releases adds to them.
pub(super) struct Prepared<'m> {
    pub text: CallText<'m>,
    pub pair: Pair<'m>,
    pub renames: Renames,
    pub outputs: Outputs,
}

/// All that the upgrade of a site does and says.
pub(super) struct Done {
    pub change: Change,
    pub steps: Vec<Remark>,
}

impl<'m, 'a: 'm> SiteUpgrade<'m, 'a> {
    /// `text` is that of a `module` block or of a unit's `inputs`, and stands at `place` in `file`.
    pub fn prepare(&self, file: &'a File, place: &'a Item<'a>, text: &str) -> Outcome<Prepared<'m>> {
        let old_folder = self.site.package.folder();
        let mut text = CallText {
            module: self.module,
            file,
            place,
            text: text.to_owned(),
            package: &self.site.package,
            folder: old_folder.to_owned(),
            reads: BTreeMap::new(),
            renames: BTreeMap::new(),
            steps: Vec::new(),
            data_sources: BTreeMap::new(),
            notes: Vec::new(),
        };
        let unreadable = |release: &Fetched, why: &str, help: &str| {
            let folder = if old_folder.is_empty() { "the root folder".to_owned() } else { format!("`{old_folder}`") };
            Obstacle::new(self.site.span(), format!("this is not upgraded: in {}, {folder} {why}", release.name), help)
        };
        // A call that is raised already may have moved to a folder that only the new release has.
        let old = self
            .old
            .module_at(old_folder)
            .or(self.new.module_at(old_folder).filter(|_| self.progress == BumpProgress::Raised));
        let old = old.ok_or_else(|| unreadable(self.old, "holds no module", "Check the `source`."))?;
        if self.progress == BumpProgress::OnOldRelease || !self.is_for_new_release(&text) {
            self.run_codemods(&mut text);
        }
        let help = "The module's changelog may name a folder that takes its place.";
        let new = self.new.module_at(&text.folder).ok_or_else(|| unreadable(self.new, "is gone", help))?;
        for (release, planner) in [(self.old, old), (self.new, new)] {
            if planner.module.has_unread_files() {
                return Err(unreadable(release, "has a file that does not parse", "Upgrade the call by hand."));
            }
        }

        let pair = Pair { old, new, old_name: &self.old.name, new_name: &self.new.name };
        let key = [self.old.name.clone(), self.new.name.clone(), old_folder.to_owned(), text.folder.clone()];
        let known = self.renamed.0.lock().unwrap_or_else(PoisonError::into_inner).get(&key).cloned();
        let renamed = known.unwrap_or_else(|| Arc::new(pair.renamed()));
        self.renamed.0.lock().unwrap_or_else(PoisonError::into_inner).insert(key, renamed.clone());

        let mut renames = renamed.variables.clone();
        for (old, new) in
            text.renames.iter().filter(|(_, to)| Variable::values_of(new.module).contains_key(to.as_str()))
        {
            renames.retain(|_, to| **to != **new);
            renames.insert(old.as_str().into(), new.as_str().into());
        }
        let outputs = Outputs::of(pair, &text.reads, &renamed.outputs);
        Ok(Prepared { text, pair, renames, outputs })
    }

    /// Someone has done more than raise the version, and a codemod must not be run twice.
    fn is_for_new_release(&self, call: &CallText<'_>) -> bool {
        let Some(old) = self.old.module_at(&call.folder) else { return true };
        let Some(new) = self.new.module_at(&call.folder) else { return false };
        let (old, new) = (Variable::values_of(old.module), Variable::values_of(new.module));
        let Ok(draft) = Draft::with_text(call.file, call.place, &call.text) else { return false };
        let is_new = |input: &Item<'_>| new.contains_key(input.name()) && !old.contains_key(input.name());
        draft.item(&[]).is_ok_and(|block| block.items().iter().any(is_new))
    }

    fn run_codemods(&self, call: &mut CallText<'_>) {
        if let Some((old, new)) = self.old.version.zip(self.new.version) {
            built_in::between(self.site.package.name(), old, new).for_each(|upgrade| upgrade.apply(call, ""));
        }
        // A shipped codemod is for the calls of the releases that did not have it yet.
        for shipped in &self.new.codemods {
            if self.old.codemods.iter().any(|old| (&old.folder, &old.name) == (&shipped.folder, &shipped.name)) {
                continue;
            }
            match &shipped.upgrade {
                Ok(upgrade) => upgrade.apply(call, &shipped.folder),
                Err(why) if call.folder.starts_with(&shipped.folder) => {
                    let message = format!("the codemod `{}` of {} is not run: {why}", shipped.name, self.new.name);
                    let help = "A module's codemod may hold only `module` rules for its own calls. Tell its author.";
                    call.steps.push(Remark::new(self.site.span(), message, help));
                }
                Err(_) => {}
            }
        }
    }

    /// Has the source name the folder that a codemod has moved the call to.
    pub fn move_to_folder(&self, folder: &str) -> Outcome<Fix> {
        let old = self.site.package.folder();
        if old == folder {
            return Ok(Fix::default());
        }
        let source = self.site.block.value_of("source").filter(|_| !old.is_empty());
        let found = source.and_then(|source| Some((source.span, source.text.rfind(&format!("/{old}"))? + 1)));
        let Some((span, offset)) = found else {
            let message = format!(
                "this is not upgraded: its module is now in `{folder}`, and its source does not spell out the folder"
            );
            return Err(Obstacle::new(
                self.site.span(),
                message,
                "Write the folder into the `source`, and run this again.",
            ));
        };
        Ok(Fix::replace(span.with(span.start() + offset..span.start() + offset + old.len()), folder))
    }

    pub fn message(&self) -> String {
        format!("`{}` moves from {} to {}", self.site.package, self.old.name, self.new.name)
    }
}

/// The narrowest edits that give `span`, which lies in the top-level item `place`, this text.
pub(super) fn replacement(file: &File, place: &Item<'_>, span: Span, text: &str) -> Outcome<Fix> {
    let mut draft = Draft::of(file, place).map_err(|_| Obstacle::internal(span))?;
    draft.absorb(Fix::replace(span, text)).map_err(|_| Obstacle::internal(span))?;
    Ok(draft.into_fix())
}
