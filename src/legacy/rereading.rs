//! What a later run would make of modules that this one has edited, and has not recorded as upgraded.

use super::state::{self, LegacyState, UpgradeProgress};
use crate::module::{Dialect, File, Module, ModuleData, ModuleId, Project};
use crate::syntax::Reading;
use crate::text::FileId;

/// A later run would be sure of a dialect that is not this run's.
pub(super) fn looks_like_other_dialect(module: Module<'_>) -> bool {
    later_dialect(module).is_some_and(|later| later != module.dialect() && later != Dialect::Unknown)
}

/// Text that this run reads as 0.11 did, and that a later one would not, as its file now looks modern.
pub(super) fn text_that_turns_modern(module: Module<'_>) -> Option<(&File, usize)> {
    let is_at_risk = |file: &File| file.tree().reading == Reading::Hcl1 && file.is_changed();
    if !module.files().any(is_at_risk) {
        return None;
    }
    let later = read_again(module)?;
    let mut turned = module
        .files()
        .zip(later.files())
        .filter(|(now, later)| is_at_risk(now) && later.tree().reading == Reading::Hcl2);
    turned.find_map(|(now, later)| Some((now, later.tree().readings_part_at?)))
}

fn later_dialect(module: Module<'_>) -> Option<Dialect> {
    Some(read_again(module)?.module(ModuleId(0)).dialect())
}

/// The edited module by itself, unless `required_version` settles its dialect.
fn read_again(module: Module<'_>) -> Option<Project> {
    if module.requires_modern() {
        return None;
    }
    let files = module.files().zip(0..).map(|(file, id)| file.with_text(FileId(id), file.shared_text()));
    let files: Vec<File> = files.collect::<Option<_>>()?;
    let ids = files.iter().map(|file| file.id).collect();
    let alone = ModuleData::new(module.folder().to_owned(), module.repository().into(), ids);
    let dialects = LegacyState::of(module.project()).for_later_run(1);
    let mut later = Project::new(files, vec![alone], Vec::new(), module.schemas().clone(), dialects);
    state::parse_as_written(&mut later);
    Some(later)
}

/// The edited project as a later run reads it that is told that the `legacy` modules are for 0.11.
/// The `undone` modules have their old text.
pub(super) fn read_again_as_legacy(project: &Project, legacy: &[ModuleId], undone: &[ModuleId]) -> Option<Project> {
    let text_of = |file: &File| match project.holders(file.id).iter().any(|holder| undone.contains(holder)) {
        true => file.source.text.clone(),
        false => file.shared_text(),
    };
    let dialects = LegacyState::of(project).for_later_run(project.modules().count());
    let mut later = project.with_texts(text_of, dialects)?;
    legacy.iter().for_each(|id| LegacyState::of_mut(&mut later).modules[id.0].is_stated_legacy = true);
    Some(later)
}

/// Marks each module that was rewritten for 1.x alone and does not say so, since a second upgrade
/// would change its values. Says whether there was one.
pub(super) fn mark_unrecorded_upgrades(project: &mut Project) -> bool {
    let is_unrecorded = |module: &Module<'_>| {
        module.files().any(File::is_changed)
            && module.upgrade() == UpgradeProgress::InThisRun
            && !module.requires_modern()
    };
    let unrecorded: Vec<ModuleId> = project.modules().filter(is_unrecorded).map(|module| module.id).collect();
    unrecorded.iter().for_each(|id| LegacyState::of_mut(project).modules[id.0].cannot_record_upgrade = true);
    !unrecorded.is_empty()
}

/// Takes as unknown each module that looked modern before an upgrade and does not after it, so that
/// the next attempt records its dialect. Says whether there was one.
pub(super) fn mark_unclear_dialects(project: &mut Project) -> bool {
    let became_unclear = |module: &Module<'_>| {
        LegacyState::of(project).run_upgrades
            && module.files().any(File::is_changed)
            && module.dialect() == Dialect::Modern
            && later_dialect(*module).is_some_and(|later| later != Dialect::Modern)
    };
    let unclear: Vec<ModuleId> = project.modules().filter(became_unclear).map(|module| module.id).collect();
    if let Some(dialects) = LegacyState::of_mut(project).dialects.get_mut() {
        unclear.iter().for_each(|id| dialects[id.0] = Dialect::Unknown);
    }
    !unclear.is_empty()
}
