//! Code that Terragrunt or `terraform query` adds to a module, which may declare names and refer to the module's.

use crate::module::{File, Mention, Module};
use crate::syntax::{Body, Expr, Node, Target, is_word_character};
use crate::text::{Location, Span};

/// The uses of one declaration in code that is added to its module.
#[derive(Default)]
pub(crate) struct AddedUses {
    /// The address in each reference that only this module gets, so that it can be rewritten.
    pub references: Vec<AddedReference>,
    /// Uses in text that is only searched or that other modules get too, and declarations of the same address.
    pub others: Vec<Location>,
}

pub(crate) struct AddedReference {
    pub span: Span,
    /// A loop or a `dynamic` block there binds the name that the new address starts with.
    pub hides_new_root: bool,
}

impl<'a> Module<'a> {
    /// Every use that no operation on the module's own files, its callers and its tests would reach.
    pub fn generated_uses(self, target: Target<'_>) -> Vec<Location> {
        let AddedUses { references, mut others } = self.added_uses(target, target);
        others.extend(references.iter().map(|reference| self.location(reference.span)));
        others
    }

    /// As [`Self::generated_uses`], with what is needed to write `new` in place of the target.
    pub fn added_uses(self, target: Target<'_>, new: Target<'_>) -> AddedUses {
        let mut uses = self.uses_in_added_code(target, new);
        let address = [target.to_string()];
        let queries = self.other_files().filter(|file| file.name().contains(".tfquery."));
        uses.others.extend(queries.flat_map(|file| file.find_words(file.span(), &address)));
        uses.others.extend(self.unread_mentions(&address[0]));
        match target {
            Target::Variable(name) => uses.others.extend(self.arguments_in_added_code(name)),
            Target::Local(_) | Target::Output(_) => {}
            _ => uses.others.extend(self.unfollowed_addresses(&address[0])),
        }
        uses
    }

    /// Where code that is added to the module reads one attribute of a block, or one output of a call, or may.
    pub fn added_reads(self, target: Target<'_>, attribute: &str) -> Vec<Location> {
        if self.units().chain(self.possible_units()).next().is_none() {
            return Vec::new();
        }
        let uses = self.uses_in_added_code(target, target);
        let mut places: Vec<Location> = uses.references.iter().map(|reference| self.location(reference.span)).collect();
        places.extend(uses.others);
        places.retain(|place| {
            let mut after = &place.source.text[place.range.end..];
            if after.starts_with('[') {
                after = after.split_once(']').map_or(after, |(_, rest)| rest);
            }
            let read = after.strip_prefix('.').and_then(|after| after.split(|next| !is_word_character(next)).next());
            read.is_none_or(|read| read == attribute || read.is_empty())
        });
        places
    }

    /// Where code that is added to the module holds an address that nothing declares, as a `moved` block may.
    pub fn added_history_of(self, target: Target<'_>) -> Vec<Location> {
        let address = target.to_string();
        let mut texts: Vec<Location> = self.generated_code().into_iter().map(|text| text.location().clone()).collect();
        for file in self.folders_of_units().into_iter().flat_map(Module::configuration) {
            texts.push(file.location(file.span()));
        }
        texts.retain(|text| !text.find_word("from").is_empty());
        texts.iter().flat_map(|text| text.find_word(&address)).collect()
    }

    fn uses_in_added_code(self, target: Target<'_>, new: Target<'_>) -> AddedUses {
        let mut uses = AddedUses { others: self.added_declarations(target), ..AddedUses::default() };
        if matches!(target, Target::Output(_)) {
            return uses;
        }
        let address = [target.to_string()];
        for text in self.generated_code() {
            let found = self.read_generated(text, target.name(), |code| {
                let mut references = references_in(code.body, target, new);
                for reference in &mut references {
                    reference.span = code.place_of(reference.span);
                }
                references
            });
            match found {
                Some(references) => uses.add(self, references),
                None => uses.others.extend(text.places_of(&address)),
            }
        }
        for beside in self.folders_of_units() {
            for file in beside.configuration() {
                uses.add(self, references_in(file.body(), target, new));
            }
        }
        for unit in self.possible_units() {
            let Some(beside) = self.project().module_in(&unit.folder) else { continue };
            // Its own declaration shows that the unit runs another module, unless it is an override.
            let (overrides, own): (Vec<_>, Vec<_>) =
                beside.declarations_of(target).partition(|block| beside.file_of(*block).is_override());
            if own.is_empty() && beside.id != self.id {
                uses.others.extend(overrides.iter().map(|block| beside.location(block)));
                uses.others.extend(beside.configuration().flat_map(|file| file.find_words(file.span(), &address)));
            }
        }
        uses
    }

    /// Whether all the code that comes from a Terragrunt file, or from a unit's own `.tf` file, goes into this module.
    fn gets_alone(self, file: &File, span: Span) -> bool {
        let project = self.project();
        if file.kind.is_configuration() {
            let [holder] = project.holders(file.id) else { return false };
            let mut units = project.module(*holder).units();
            return units.all(|unit| project.module_of(unit).is_some_and(|module| module.id == self.id));
        }
        let mut units = project.units_reading(file.id).chain(project.units_made_by(span)).peekable();
        units.peek().is_some()
            && units.all(|unit| project.module_of(unit).is_some_and(|module| module.id == self.id))
            && project.units_looking_into(file.id).all(|unit| {
                unit.generated_code.iter().all(|text| text.location().source.path != file.source.path)
                    || project.module_of(unit).is_some_and(|module| module.id == self.id)
            })
    }

    /// Where code that is added to a caller overrides its call, and may set this variable.
    fn arguments_in_added_code(self, name: &str) -> Vec<Location> {
        let mut places = Vec::new();
        for (caller, call) in self.callers().filter(|(caller, _)| caller.units().next().is_some()) {
            let overrides = call.target().map(|call| caller.added_declarations(call)).unwrap_or_default();
            places.extend(overrides.iter().flat_map(|block| block.find_word(name)));
        }
        places
    }

    /// Where scripts, generated code and callers that cannot be followed name an address in this module.
    fn unfollowed_addresses(self, address: &str) -> Vec<Location> {
        let holds = |location: &&Location, start: &str| {
            let mut starts = location.find_word(start).into_iter().map(|found| found.range.end);
            starts.any(|end| {
                let rest = Location { source: location.source.clone(), range: end..location.range.end };
                !rest.find_word(&format!(".{address}")).is_empty()
            })
        };
        let mut places: Vec<Location> = Vec::new();
        let own = self.script_mentions(Mention::Address).into_iter();
        places.extend(
            own.filter(|target| target.find_word(address).iter().any(|at| at.range.start == target.range.start))
                .cloned(),
        );
        for module in self.with_all_callers() {
            for call in module.possible_calls() {
                let start = format!("module.{}", call.label);
                let addresses = self.project().loose_users.addresses().iter();
                places.extend(addresses.filter(|location| holds(location, &start)).cloned());
            }
            for (caller, call) in module.callers() {
                let start = format!("module.{}", call.label(0).unwrap_or_default());
                let mut texts: Vec<Location> = caller.script_mentions(Mention::Address).into_iter().cloned().collect();
                texts.extend(caller.generated_code().into_iter().map(|text| text.location().clone()));
                for file in caller.folders_of_units().into_iter().flat_map(Module::configuration) {
                    texts.push(file.location(file.span()));
                }
                let named = texts.iter().filter(|location| holds(location, &start));
                places.extend(named.flat_map(|location| location.find_word(&format!(".{address}"))));
            }
        }
        places
    }
}

impl AddedUses {
    fn add(&mut self, module: Module<'_>, references: Vec<AddedReference>) {
        let Some(first) = references.first() else { return };
        let file = module.file_of(first.span);
        if file.is_editable() && module.gets_alone(file, first.span) {
            self.references.extend(references);
        } else {
            self.others.extend(references.iter().map(|reference| file.location(reference.span)));
        }
    }
}

/// An earlier `moved` block is left out, as a new one continues it.
fn references_in<'a>(body: &'a Body<'a>, target: Target<'_>, new: Target<'_>) -> Vec<AddedReference> {
    let (address, new_address) = (target.to_string(), new.to_string());
    let new_root = new_address.split('.').next().unwrap_or_default();
    let mut references = Vec::new();
    let mut add = |span| references.push(AddedReference { span, hides_new_root: body.binds_at(span, new_root) });
    for block in body.items.iter().filter(|block| block.name() != "moved") {
        for node in Node::Item(block).descendants() {
            if let Some(reference) = node.expr().and_then(Expr::as_reference)
                && reference.target == target
            {
                add(reference.expr.span.through(reference.name.span));
            }
            let dependencies = node.item().filter(|item| item.name() == "depends_on");
            for string in dependencies.and_then(|list| list.value.as_list()).unwrap_or_default() {
                if let Some(template) = string.as_template().filter(|_| string.word() == Some(&address)) {
                    add(template.content);
                }
            }
        }
    }
    references
}
