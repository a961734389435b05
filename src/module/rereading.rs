//! What a later run would make of modules that this one has edited, and has not recorded as upgraded.

use super::{Dialect, File, Module, ModuleData, ModuleId, Project};
use crate::syntax::Reading;
use crate::text::FileId;

impl<'a> Module<'a> {
    /// A later run would be sure of a dialect that is not this run's.
    pub fn looks_like_other_dialect(self) -> bool {
        self.read_again().is_some_and(|later| ![self.dialect(), Dialect::Unknown].contains(&later.dialects()[0]))
    }

    /// Text that this run reads as 0.11 did, and that a later one would not, as its file now looks modern.
    pub fn text_that_turns_modern(self) -> Option<(&'a File, usize)> {
        let is_at_risk = |file: &File| file.tree().reading == Reading::Legacy && file.is_changed();
        let later = self.files().any(is_at_risk).then(|| self.read_again())??;
        let mut turned = self
            .files()
            .zip(later.files())
            .filter(|(now, later)| is_at_risk(now) && later.tree().reading == Reading::Modern);
        turned.find_map(|(now, later)| Some((now, later.tree().readings_part_at?)))
    }

    /// The edited module by itself, unless `required_version` settles its dialect.
    fn read_again(self) -> Option<Project> {
        if self.excludes_legacy() {
            return None;
        }
        let files = self.files().zip(0..).map(|(file, id)| file.with_text(FileId(id), file.shared_text()));
        let files: Vec<File> = files.collect::<Option<_>>()?;
        let ids = files.iter().map(|file| file.id).collect();
        let module = ModuleData::new(self.folder().to_owned(), self.data().repository.clone(), ids, false);
        Some(Project::new(files, vec![module], Vec::new(), self.schemas().clone(), self.project.stated_version))
    }
}

impl Project {
    /// The edited project as a later run reads it that is told that the `legacy` modules are for 0.11.
    /// The `undone` modules have their old text.
    pub fn read_again_as_legacy(&self, legacy: &[ModuleId], undone: &[ModuleId]) -> Option<Self> {
        let read = |file: &File| match self.holders(file.id).iter().any(|it| undone.contains(it)) {
            true => file.with_text(file.id, file.source.text.clone()),
            false => file.with_text(file.id, file.shared_text()),
        };
        let files = self.files.iter().map(read).collect::<Option<_>>()?;
        let modules = self.modules().map(|it| it.data().unread(legacy.contains(&it.id))).collect();
        Some(Self::new(files, modules, Vec::new(), self.schemas.clone(), self.stated_version))
    }

    /// Takes as unknown each module that looked modern before an upgrade and does not after it, so that
    /// the next attempt records its dialect. Says whether there was one.
    pub fn doubt_fading_dialects(&mut self) -> bool {
        let fades = |module: &Module<'_>| {
            self.upgrades
                && module.files().any(File::is_changed)
                && module.dialect() == Dialect::Modern
                && module.read_again().is_some_and(|later| later.dialects() != [Dialect::Modern])
        };
        let fading: Vec<ModuleId> = self.modules().filter(fades).map(|module| module.id).collect();
        if let Some(dialects) = self.dialects.get_mut() {
            fading.iter().for_each(|id| dialects[id.0] = Dialect::Unknown);
        }
        !fading.is_empty()
    }
}
