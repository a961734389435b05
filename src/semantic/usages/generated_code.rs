//! Code that Terragrunt or `terraform query` adds to a module, which may refer to what the module declares.

use crate::module::Module;
use crate::syntax::Target;
use crate::text::Location;

impl Module<'_> {
    /// The places where a unit's `generate` blocks or own `.tf` files, or a query, name the target.
    pub fn generated_uses(self, target: Target<'_>) -> Vec<Location> {
        let (project, address) = (self.project(), [target.to_string()]);
        let mut places = Vec::new();
        for unit in self.units().chain(self.possible_units()) {
            for file in project.files_of(unit) {
                places.extend(file.body().all("generate").flat_map(|block| file.find_words(block.span, &address)));
            }
            let Some(beside) = project.module_in(&unit.folder).filter(|own| own.id != self.id) else { continue };
            let (overrides, own): (Vec<_>, Vec<_>) =
                beside.declarations_of(target).partition(|it| beside.file_of(*it).is_override());
            if own.is_empty() {
                places.extend(overrides.iter().map(|block| beside.location(block)));
                places.extend(beside.configuration().flat_map(|file| file.find_words(file.span(), &address)));
            }
        }
        let queries = self.other_files().filter(|file| file.name().ends_with(".tfquery.hcl"));
        places.extend(queries.flat_map(|file| file.find_words(file.span(), &address)));
        places.extend(self.unread_mentions(&address[0]));
        places
    }
}
