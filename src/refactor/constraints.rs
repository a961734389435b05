//! Sets the versions of Terraform and of providers that a module requires.

use super::bounds::Bound;
use crate::module::{Constraint, File, Module, Program, Version};
use crate::rewrite::{Style, add_entry, append_block, append_item, in_block, quote};
use crate::syntax::{Expr, Item};
use crate::text::{Fix, Span, Spanned};

impl Bound {
    /// `None` where there is no constraint to raise.
    fn applied_to(&self, module: Module<'_>, constraints: &[&Expr<'_>]) -> Option<Fix> {
        // Constraints add up, so one that is high enough raises those that allow its releases.
        // One in an override file takes the place of the others instead.
        let add_up = !constraints.iter().any(|constraint| module.file_of(*constraint).is_override());
        let parsed = |constraint: &Expr<'_>| constraint.word().and_then(Constraint::parse).unwrap_or(Constraint::ANY);
        let all = constraints.iter().map(|constraint| parsed(constraint)).fold(Constraint::ANY, Constraint::and);
        if add_up && !matches!(self, Self::Exactly(_)) && !all.is_empty() && all.and(self.range()) == all {
            return Some(Fix::default());
        }
        let replace = |constraint: &&Expr<'_>| {
            Some(Fix::replace(constraint, quote(&self.instead_of(constraint.word().unwrap_or_default())?)))
        };
        (!constraints.is_empty()).then(|| constraints.iter().filter_map(replace).collect())
    }
}

/// The files of a module that one program reads. OpenTofu reads `x.tofu` in place of `x.tf`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum View {
    /// What both read. As the only view, it is the whole module.
    Both,
    Terraform,
    OpenTofu,
}

impl View {
    /// The views that a setting must reach.
    fn all_of(module: Module<'_>) -> &'static [Self] {
        let may_have_twins = module.has_tofu_files();
        if may_have_twins && module.programs().len() > 1 { &[Self::Terraform, Self::OpenTofu] } else { &[Self::Both] }
    }

    fn of(module: Module<'_>, file: &File) -> Self {
        match (module.is_read_by(file, Program::Terraform), module.is_read_by(file, Program::OpenTofu)) {
            (true, true) => Self::Both,
            (true, false) => Self::Terraform,
            (false, _) => Self::OpenTofu,
        }
    }

    fn reads(self, module: Module<'_>, node: impl Spanned) -> bool {
        self == Self::Both || [self, Self::Both].contains(&Self::of(module, module.file_of(node)))
    }
}

/// One fix for all views. An edit that two of them need is made once.
fn for_each_view(module: Module<'_>, fix_for: impl Fn(View) -> Option<Fix>) -> Option<Fix> {
    let mut all = Fix::default();
    for &view in View::all_of(module) {
        let new: Vec<_> = fix_for(view)?.edits.into_iter().filter(|edit| !all.edits.contains(edit)).collect();
        all.edits.extend(new);
    }
    Some(all)
}

/// The fix is empty where the module already requires as much, and `None` where no file can say it.
pub(crate) fn require_terraform(module: Module<'_>, lowest: Version) -> Option<Fix> {
    let bound = Bound::AtLeast(lowest);
    for_each_view(module, |view| {
        let constraints: Vec<_> = module
            .required_versions()
            .filter(|argument| view.reads(module, *argument))
            .map(|argument| &argument.value)
            .collect();
        let setting = format!("required_version = {}", quote(&bound.text()));
        bound
            .applied_to(module, &constraints)
            .or_else(|| Some(add_to_view(module, view, "required_version", &setting)?.1))
    })
}

/// As [`require_terraform`], for a provider under each of its local names. `source` is for an entry that must be added.
pub(crate) fn require_provider(module: Module<'_>, provider: &str, source: &str, bound: &Bound) -> Option<Fix> {
    let mut all = raise_generated(module, provider, bound)?;
    let mut names = module.local_names_of(provider);
    if names.is_empty() {
        // A root module may require a provider that only the modules it calls use.
        names.push(provider);
    }
    // Local names with one source are one provider, so its first entry speaks for it.
    let kind = |name| module.provider_source(name).rsplit('/').next().unwrap_or_default();
    names.sort_by_key(|&name| (kind(name), !module.provider_entries().any(|entry| entry.name() == name)));
    // Two new entries may each need a new `terraform` block, so each waits for the one before.
    for names in names.chunk_by(|&a, &b| kind(a) == kind(b)) {
        let source = if names[0] == provider { source.to_owned() } else { format!("hashicorp/{}", names[0]) };
        let fix = for_each_view(module, |view| require_in_view(module, view, names, &source, bound))?;
        let adds_entry = |fix: &Fix| fix.edits.iter().any(|edit| edit.span.is_empty());
        if !(adds_entry(&all) && adds_entry(&fix)) {
            all.add(fix);
        }
    }
    Some(all)
}

/// Raises the constraints that Terragrunt generates. `None` where one also serves a module that this run may not
/// change, which would then pass for upgraded.
fn raise_generated(module: Module<'_>, provider: &str, bound: &Bound) -> Option<Fix> {
    let (project, mut fix) = (module.project(), Fix::default());
    for constraint in module.generated_constraints(provider) {
        let Some(new) = constraint.text.and_then(|old| bound.instead_of(&old)) else { continue };
        let mut served = project.units_reading(constraint.span.file).filter_map(|unit| project.module_of(unit));
        if served.any(|other| !other.configuration().any(File::is_editable)) {
            return None;
        }
        fix.add(Fix::replace(constraint.span, quote(&new)));
    }
    Some(fix)
}

/// What to do about the lock files that hold a release which is no longer `allowed`. A caller that constrains the
/// provider itself is left out, since it is raised too and names its own.
pub(crate) fn lock_file_note(module: Module<'_>, provider: &str, allowed: Constraint) -> Option<String> {
    const NAMED: usize = 3;
    let is_raised_too = |caller: &Module<'_>| {
        caller.provider_constraints(provider).iter().any(|constraint| caller.file_of(*constraint).is_editable())
    };
    let mut outdated = module.with_all_callers();
    outdated.retain(|caller| caller.id == module.id || !is_raised_too(caller));
    let mut outdated: Vec<Module<'_>> = outdated.into_iter().flat_map(Module::with_unit_folders).collect();
    outdated.retain(|folder| folder.locked_version(provider).is_some_and(|locked| !allowed.allows(locked)));
    let folders = match outdated.as_slice() {
        [] => return None,
        [only] if only.id == module.id => "this module".to_owned(),
        _ => {
            let names: Vec<&str> = outdated.iter().take(NAMED).map(|folder| folder.name()).collect();
            let others = outdated.len() - names.len();
            format!("`{}{}`", names.join(", "), if others > 0 { format!(" and {others} more") } else { String::new() })
        }
    };
    Some(format!("Run `terraform init -upgrade` to update the lock file, `.terraform.lock.hcl`, of {folders}."))
}

fn require_in_view(module: Module<'_>, view: View, names: &[&str], source: &str, bound: &Bound) -> Option<Fix> {
    let is_read = |item: &&Item<'_>| view.reads(module, *item);
    let mut entries: Vec<_> =
        module.provider_entries().filter(|entry| names.contains(&entry.name())).filter(is_read).collect();
    entries.sort_by_key(|entry| module.file_of(*entry).is_override());
    let has_name = |block: &&Item<'_>| block.label(0).is_some_and(|name| names.contains(&name));
    let blocks: Vec<_> = module.blocks_of("provider").filter(has_name).filter(is_read).collect();
    let constraints: Vec<_> = entries.iter().chain(&blocks).filter_map(|item| item.provider_version()).collect();
    let version = || format!("version = {}", quote(&bound.text()));
    let with_version = |entry: &Item<'_>| add_entry(module.file_of(entry), entry, &version());
    if let Some(raised) = bound.applied_to(module, &constraints) {
        // An entry in an override file takes the place of the whole entry that it overrides.
        let hiding =
            entries.last().filter(|entry| module.file_of(**entry).is_override() && entry.provider_version().is_none());
        return Some(raised.and(hiding.map(|entry| with_version(entry)).unwrap_or_default()));
    }
    if module.needs_hcl1() {
        return blocks.first().map(|block| append_item(module.file_of(*block), block, &version()));
    }
    let provider = module.provider_named(names[0]);
    if !module.generated_constraints(provider).is_empty() {
        return Some(Fix::default());
    }
    if let Some(entry) = entries.last() {
        return Some(with_version(entry));
    }
    let uses_it = |block: &Item<'_>| block.provider_local_name().is_some_and(|name| names.contains(&name));
    if module.blocks_with_provider().any(uses_it)
        && !module.blocks_with_provider().any(|block| uses_it(block) && is_read(&block))
    {
        return Some(Fix::default());
    }
    let entry = format!("{} = {{\n\tsource  = {}\n\t{}\n}}", names[0], quote(source), version());
    let lists = module.blocks_of("terraform").flat_map(|block| block.all("required_providers"));
    match lists.filter(is_read).find(|list| !module.file_of(*list).is_override()) {
        Some(list) => list.body().map(|_| append_item(module.file_of(list), list, &entry)),
        None if module.generator_of_required_providers().is_some() => None,
        None => Some(add_to_view(module, view, "required_providers", &in_block("required_providers", &entry))?.1),
    }
}

/// Adds to a `terraform` block that only this module holds, or in a new one in `versions.tf`.
/// Returns the place too. `None` where that file may not be created.
pub(crate) fn add_setting(module: Module<'_>, lines: &str) -> Option<(Span, Fix)> {
    add_among(module, lines, |_| true)
}

/// Adds a setting where both programs read it, unless the other has its own: it must not get a second one.
fn add_to_view(module: Module<'_>, view: View, name: &str, lines: &str) -> Option<(Span, Fix)> {
    if View::all_of(module).len() == 1 {
        return add_among(module, lines, |file| view.reads(module, file.span()));
    }
    let other_has_it =
        module.blocks_of("terraform").any(|block| block.get(name).is_some() && !view.reads(module, block));
    let shared =
        if other_has_it { None } else { add_among(module, lines, |file| View::of(module, file) == View::Both) };
    shared.or_else(|| add_among(module, lines, |file| View::of(module, file) == view))
}

fn add_among(module: Module<'_>, lines: &str, is_wanted: impl Fn(&File) -> bool) -> Option<(Span, Fix)> {
    // A file such as `providers-override.tf` is no override to Terraform, but its author meant it as one.
    let is_meant_to_override = |file: &File| file.is_override() || file.name().contains("-override.");
    let is_own = |file: &File| {
        let is_generated = module.generator_of(file.name()).is_some();
        file.is_editable() && !module.shares(file) && !is_generated && !is_meant_to_override(file) && is_wanted(file)
    };
    if let Some(block) =
        module.blocks_of("terraform").find(|block| block.body().is_some() && is_own(module.file_of(block)))
    {
        // An argument goes before the nested blocks, not after them.
        let add = if lines.contains('\n') || !block.is_block() { append_item } else { add_entry };
        return Some((block.header(), add(module.file_of(block), block, lines)));
    }
    let neighbour = module.configuration().find(|file| file.is_editable() && !file.body().items.is_empty())?;
    let file = module.versions_file().into_iter().chain(module.configuration()).find(|file| is_own(file))?;
    let block = in_block("terraform", lines);
    let fix = match file.text().is_empty() {
        true => Fix::insert_after(file.span(), Style::of(neighbour).lay_out(&(block + "\n"), "")),
        false => append_block(file, &block),
    };
    Some((neighbour.body().items[0].header(), fix))
}
