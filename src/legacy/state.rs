//! What a run knows about 0.11 in each module of a project.

use std::any::Any;
use std::sync::OnceLock;

use smallvec::SmallVec;

use super::kinds::{DeclaredKinds, Kind};
use super::{dialect, spelling};
use crate::module::{
    Dialect, Dialects, EditKind, File, FileKind, Module, ModuleId, Project, Spelling, StatedIn, Syntax, Version,
};
use crate::syntax::{Expr, ExprKind, Reading, Target};
use crate::text::FileId;

/// Where a module stands on its way from 0.11.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UpgradeProgress {
    /// It was written for 1.x, or its `required_version` says by now that it is.
    NotNeeded,
    /// This run takes all of it to 1.x, and records that in `required_version`.
    InThisRun,
    /// A later run may still give its text the 0.11 meaning.
    Pending,
}

pub(super) struct LegacyState {
    /// What `--from` says.
    stated_version: Option<Version>,
    stated_in: StatedIn,
    /// The run has all the codemods of an upgrade.
    pub run_upgrades: bool,
    pub modules: Vec<ModuleState>,
    pub dialects: OnceLock<Vec<Dialect>>,
    kinds: OnceLock<DeclaredKinds>,
}

#[derive(Default)]
pub(super) struct ModuleState {
    is_whole: bool,
    /// There is a place to record an upgrade, which `.tfvars` files alone do not give.
    has_editable_block: bool,
    /// An attempt has shown that the upgrade does not get into `required_version`.
    pub cannot_record_upgrade: bool,
    /// It is taken for 0.11, whatever its text shows.
    pub is_stated_legacy: bool,
    has_modern_syntax: OnceLock<bool>,
}

#[cfg(any(test, feature = "internals"))]
pub(crate) fn dialects(modules: usize, stated_version: Option<Version>) -> Box<dyn Dialects> {
    dialects_stated(modules, stated_version, StatedIn::Flag)
}

/// What a project of this many modules needs to tell their dialects.
pub(crate) fn dialects_stated(
    modules: usize,
    stated_version: Option<Version>,
    stated_in: StatedIn,
) -> Box<dyn Dialects> {
    Box::new(LegacyState {
        stated_version,
        stated_in,
        run_upgrades: false,
        modules: (0..modules).map(|_| ModuleState::default()).collect(),
        dialects: OnceLock::new(),
        kinds: OnceLock::new(),
    })
}

impl LegacyState {
    const ONLY_SOURCE: &str = "every project gets its dialects from `legacy::dialects`";

    pub fn of(project: &Project) -> &Self {
        (project.dialects() as &dyn Any).downcast_ref().expect(Self::ONLY_SOURCE)
    }

    /// What a later run with the same `--from` starts with.
    pub fn for_later_run(&self, modules: usize) -> Box<dyn Dialects> {
        dialects_stated(modules, self.stated_version, self.stated_in)
    }

    pub fn of_mut(project: &mut Project) -> &mut Self {
        (project.dialects_mut() as &mut dyn Any).downcast_mut().expect(Self::ONLY_SOURCE)
    }
}

impl Dialects for LegacyState {
    fn dialect(&self, module: Module<'_>) -> Dialect {
        let infer = || {
            let is_stated_legacy = |id: ModuleId| self.modules[id.0].is_stated_legacy;
            dialect::infer(module.project(), self.stated_version, self.stated_in, is_stated_legacy)
        };
        self.dialects.get_or_init(infer)[module.id.0]
    }

    fn known_dialect(&self, module: ModuleId) -> Option<Dialect> {
        self.dialects.get().map(|dialects| dialects[module.0])
    }

    fn syntax(&self, module: Module<'_>) -> Syntax {
        let has_modern_syntax =
            || *self.modules[module.id.0].has_modern_syntax.get_or_init(|| dialect::has_modern_syntax(module));
        match module.dialect() {
            Dialect::Modern => Syntax::Hcl2,
            _ if module.is_upgraded_now() || has_modern_syntax() => Syntax::Hcl2,
            Dialect::Legacy => Syntax::Hcl1,
            Dialect::Unknown => Syntax::Both,
        }
    }

    fn spelling(&self, module: Module<'_>) -> &'static dyn Spelling {
        spelling::of(self.syntax(module))
    }

    fn settle(&self, project: &Project) {
        if let Some(module) = project.modules().next() {
            self.dialect(module);
        }
    }

    fn forget(&mut self, module: ModuleId) {
        self.kinds.take();
        self.modules[module.0].has_modern_syntax.take();
    }
}

impl<'a> Module<'a> {
    /// The kind of a variable, a local or an output.
    pub fn declared_kind(self, target: Target<'_>) -> Kind {
        LegacyState::of(self.project()).kinds.get_or_init(|| DeclaredKinds::solve(self.project())).get(self, target)
    }

    pub(super) fn takes_hcl2(self) -> bool {
        self.project().dialects().syntax(self) == Syntax::Hcl2
    }

    fn legacy_state(self) -> &'a ModuleState {
        &LegacyState::of(self.project()).modules[self.id.0]
    }

    pub(super) fn upgrade(self) -> UpgradeProgress {
        if self.is_upgraded_now() {
            UpgradeProgress::InThisRun
        } else if self.dialect() == Dialect::Modern || self.requires_modern() {
            UpgradeProgress::NotNeeded
        } else {
            UpgradeProgress::Pending
        }
    }

    fn is_upgraded_now(self) -> bool {
        LegacyState::of(self.project()).run_upgrades
            && self.dialect() == Dialect::Legacy
            && self.is_whole()
            && self.legacy_state().has_editable_block
    }

    /// Every `.tf` and `.tofu` file may be edited, in this module and in those that share its files.
    pub(super) fn is_whole(self) -> bool {
        self.legacy_state().is_whole
    }

    /// Its `required_version` cannot be written: it is no constraint, or an ignore comment covers it.
    pub(super) fn cannot_record_upgrade(self) -> bool {
        self.legacy_state().cannot_record_upgrade
    }
}

/// Works out which modules an attempt can upgrade whole, from the files that it may edit.
pub(super) fn find_whole_modules(project: &mut Project) {
    let needs_no_more = |file: &File| {
        file.kind == FileKind::Variables || file.is_json || file.is_editable() || reads_alike_in_both(file)
    };
    let is_open = |module: Module<'_>| {
        !module.has_unread_files() && !module.cannot_record_upgrade() && module.files().all(needs_no_more)
    };
    let open: SmallVec<[bool; 8]> = project.modules().map(is_open).collect();
    let facts = |module: Module<'_>| {
        let is_whole = module.files().all(|file| project.holders(file.id).iter().all(|holder| open[holder.0]));
        (is_whole, module.configuration().any(|file| file.is_editable() && !file.body().items.is_empty()))
    };
    let facts: SmallVec<[(bool, bool); 8]> = project.modules().map(facts).collect();
    for (module, facts) in LegacyState::of_mut(project).modules.iter_mut().zip(facts) {
        (module.is_whole, module.has_editable_block) = facts;
    }
}

/// The file holds nothing that the two dialects could read differently, and no bound on their versions.
pub(super) fn reads_alike_in_both(file: &File) -> bool {
    let is_plain = |expr: &Expr<'_>| match expr.kind {
        ExprKind::Object(_) | ExprKind::List(_) => true,
        ExprKind::Number => !expr.text.starts_with('0'),
        _ => expr.word().is_some_and(|text| !text.contains(['$', '%', '\\'])),
    };
    !file.text().contains("required_version") && file.expressions().iter().copied().all(is_plain)
}

/// Files are first parsed as HCL2. Those that may be for 0.11, and that it splits differently, are parsed again.
pub(super) fn parse_as_written(project: &mut Project) {
    let is_hcl1 = |file: &&File| {
        let may_be_legacy = |&holder: &ModuleId| project.module(holder).dialect() != Dialect::Modern;
        // A half-upgraded file may hold real directives.
        file.tree().readings_part_at.is_some()
            && file.kind.is_in_module()
            && project.holders(file.id).iter().all(may_be_legacy)
            && !dialect::has_bare_expression(file)
    };
    let files: Vec<FileId> = project.files().iter().filter(is_hcl1).map(|file| file.id).collect();
    for id in files {
        project.files_mut([id], EditKind::Code)[id.index()].read_as(Reading::Hcl1);
    }
}
