//! Upgrades the Terragrunt units that share one `source`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::call::{CallUpgrade, Editing};
use super::inputs::CallerNames;
use super::outputs::ReadOfOutput;
use super::requirements::CallingCode;
use super::stage::{Done, Prepared, SiteUpgrade, replacement};
use super::surroundings;
use crate::module::File;
use crate::module::terragrunt::Unit;
use crate::refactor::bump::Sites;
use crate::refactor::bump::units::{NameChange, NewRelease};
use crate::refactor::{Change, Obstacle, Outcome, Remark};
use crate::rewrite;
use crate::semantic::{Constant, Inputs, Presence, Variable};
use crate::syntax::{Expr, ExprKind, Item, Node};
use crate::text::{Fix, Location, Span};

const OPENING: &str = "inputs = ";
const NO_INPUTS: &str = "inputs = {\n}";

pub(super) fn upgrade<'a>(found: &SiteUpgrade<'_, 'a>, sites: &Sites<'a>, presets: &[String]) -> Outcome<Done> {
    let (module, site) = (found.module, found.site);
    let units = site.units().filter(|units| !units.is_empty()).ok_or_else(|| {
        let message = "this is not upgraded: the units that take this source are not known, or run different modules";
        Obstacle::new(site.span(), message, "Upgrade them by hand, or add a `tfmod-ignore` comment.")
    })?;
    let mut done = Done {
        change: Change::new(site.span(), found.message(), sites.bump(site, &found.release)?),
        steps: Vec::new(),
    };
    let (mut renames, mut rewritten, mut folders) = (BTreeSet::new(), Vec::new(), BTreeSet::new());
    let mut last = None;
    for &unit in &units {
        let own = OwnInputs::of(found, unit)?;
        let prepared = own.upgrade(found, &mut renames, &mut done)?;
        rewritten.extend(own.object.map(|object| object.span));
        folders.insert(prepared.text.folder.clone());
        last = Some(prepared);
    }
    let (Some(prepared), 1) = (last, folders.len()) else { return Err(Obstacle::internal(site.span())) };
    done.change.fix.add(found.move_to_folder(&prepared.text.folder)?);

    let mut new =
        NewRelease { package: &site.package, release: &found.release, inputs: Vec::new(), outputs: Vec::new() };
    new.inputs.extend(renames.iter().map(|(old, new)| NameChange { old, new: Some(new) }));
    for old in prepared.outputs.changed() {
        if let Some(name) = prepared.outputs.new_name(old) {
            new.outputs.push(NameChange { old, new: Some(name) });
            continue;
        }
        let readers = module.readers_of_unit_output(&units, old);
        let spans = readers.reads.iter().chain(&readers.disputed);
        let places: Vec<Location> = spans.map(|&span| module.location(span)).chain(readers.unclear).collect();
        if !places.is_empty() {
            let message =
                format!("the output `{old}` is gone in {}, and is read at {}", found.new.name, Location::list(places));
            done.steps.push(Remark::new(site.span(), message, "Read another output, or get the value elsewhere."));
        }
    }
    // The units' own inputs have their new names already.
    let mut followed = site.follow_in_units(&units, &new)?;
    let (inside, outside): (Vec<_>, _) =
        followed.edits.into_iter().partition(|edit| rewritten.iter().any(|span| span.contains(edit.span)));
    followed.edits = outside;
    if inside.iter().any(|edit| module.text(edit.span).starts_with(['.', '['])) {
        let message = "this is not upgraded: one of its units reads an output that another of them renames";
        return Err(Obstacle::new(site.span(), message, "Give each of them a `source` of its own."));
    }
    done.change.fix.add(followed);
    let caller = CallingCode { module, units: &units, span: site.span(), presets };
    caller.check(prepared.pair, site.package.name(), &mut done.steps, &mut done.change.notes);
    Ok(done)
}

/// The object in a unit's own file whose entries win over all other inputs.
struct OwnInputs<'a> {
    unit: &'a Unit,
    file: &'a File,
    argument: Option<&'a Item<'a>>,
    object: Option<&'a Expr<'a>>,
}

impl<'a> OwnInputs<'a> {
    fn of(found: &SiteUpgrade<'_, 'a>, unit: &'a Unit) -> Outcome<Self> {
        let file = found.module.project().files_of(unit).next().ok_or_else(|| Obstacle::internal(found.site.span()))?;
        let argument = file.body().get("inputs");
        let last = argument.map(|inputs| inputs.value.args_of("merge").and_then(<[_]>::last).unwrap_or(&inputs.value));
        let is_written_out = |value: &&Expr<'_>| {
            value.as_object().is_some_and(|object| object.items.iter().all(|entry| !entry.name().is_empty()))
        };
        Ok(Self { unit, file, argument, object: last.filter(is_written_out) })
    }

    fn upgrade<'m>(
        &self,
        found: &SiteUpgrade<'m, 'a>,
        renames: &mut BTreeSet<(Arc<str>, Arc<str>)>,
        done: &mut Done,
    ) -> Outcome<Prepared<'m>> {
        let module = found.module;
        let place = self.argument.or(self.file.body().items.first()).unwrap_or(found.site.block);
        let span = if self.file.id == found.site.span().file { found.site.span() } else { place.header() };
        let old_text = self.object.map_or(NO_INPUTS.to_owned(), |object| format!("{OPENING}{}", object.text));
        let old_text = old_text.replace(NO_INPUTS, &rewrite::Style::of(self.file).lay_out(NO_INPUTS, ""));
        let mut prepared = found.prepare(self.file, place, &old_text)?;
        let editing =
            if self.argument.is_some() && self.object.is_none() { Editing::Impossible } else { Editing::Possible };
        if editing == Editing::Impossible {
            prepared.text.text.clone_from(&old_text);
        }
        let name = format!("the unit {}", self.file.source.name);
        let other_inputs = self.other_inputs(found, &prepared, span, &mut done.steps);
        // Each output of a unit is an output of its state.
        let used_outputs: BTreeMap<Arc<str>, ReadOfOutput> =
            prepared.outputs.0.keys().map(|output| (output.clone(), ReadOfOutput::at(span))).collect();
        let call = CallUpgrade {
            name: name.clone(),
            span,
            pair: prepared.pair,
            renames: &prepared.renames,
            outputs: &prepared.outputs,
            used_outputs: &used_outputs,
            progress: found.progress,
            old_text: &old_text,
            text: &prepared.text,
            other_inputs,
            editing,
            is_provided_for: &|_| false,
        };
        let mut upgraded = call.upgrade()?;

        done.change.fix.add(match (self.argument.zip(self.object), upgraded.text.strip_prefix(OPENING)) {
            _ if upgraded.text == old_text => Fix::default(),
            (Some((argument, object)), Some(text)) => replacement(self.file, argument, object.span, text)?,
            (None, _) if editing == Editing::Possible => {
                rewrite::append_top_level(self.file, &upgraded.text, rewrite::Style::of(self.file).newline)
            }
            _ => return Err(Obstacle::internal(span)),
        });
        renames.extend(upgraded.renames);
        // A codemod has renamed only those in the unit's own file, and other code may read any of them.
        let is_set = |old: &str| module.project().inputs_of(self.unit).iter().any(|input| input.name() == old);
        let is_gone = |old: &str| !Variable::values_of(prepared.pair.new.module).contains_key(old);
        for (old, new) in prepared.text.renames.iter().filter(|(old, _)| is_set(old) && is_gone(old)) {
            renames.insert((old.as_str().into(), new.as_str().into()));
        }
        done.steps.extend(prepared.text.steps.drain(..).map(|step| Remark {
            span,
            message: format!("in {name}, {}", step.message),
            ..step
        }));
        done.steps.append(&mut upgraded.steps);
        done.steps.extend(surroundings::check(module, self.unit, prepared.pair, span));
        done.change.notes.extend(prepared.text.notes.drain(..).chain(upgraded.notes));
        // The module is the root of a unit, so no file of the repository can hold a `moved` block for it.
        for (from, to) in upgraded.moves.known.iter().chain(&upgraded.moves.unknown) {
            let message = format!("`{from}` in {name} is `{to}` in {}", found.new.name);
            let command = shlex::try_join(["terragrunt", "run", "--", "state", "mv", from, to]).unwrap_or_default();
            done.steps
                .push(Remark::new(span, message, format!("Run `{command}` there, or it is destroyed.")).may_replace());
        }
        Ok(prepared)
    }

    /// What the unit gets from anywhere else. An input that it may or may not get counts as set, to a value that is not known.
    fn other_inputs(
        &self,
        found: &SiteUpgrade<'_, 'a>,
        prepared: &Prepared<'_>,
        span: Span,
        steps: &mut Vec<Remark>,
    ) -> Inputs {
        let module = found.module;
        let own = |name: &str| self.object.and_then(|object| object.as_object()?.get(name));
        let all = module.project().inputs_of(self.unit);
        let (mut inputs, mut uncertain) = (Inputs::new(), BTreeMap::new());
        for &input in all.iter().filter(|input| !self.object.is_some_and(|object| object.span.contains(input.span))) {
            let (name, names) = (input.name(), CallerNames::of(module, module.file_of(input)));
            let is_conditional =
                |node: Node<'_>| node.expr().is_some_and(|expr| matches!(expr.kind, ExprKind::Conditional(_)));
            // An `include` may merge two collections, where of two plain values one wins.
            let is_plain = |item: &Item<'_>| {
                item.value.as_string().is_some() || matches!(item.value.kind, ExprKind::Number | ExprKind::Bool(_))
            };
            if own(name).is_some_and(is_plain) && module.file_of(input).kind != crate::module::FileKind::Variables {
                continue;
            }
            if own(name).is_none() && module.path_to(input).any(is_conditional) {
                uncertain.insert(Arc::from(name), module.location(input));
            } else if all.iter().filter(|other| other.name() == name).count() > 1
                || !module.file_of(input).name().ends_with(".hcl")
            {
                inputs.insert(name.into(), Constant::symbol(name, Presence::MayBeNull));
            } else {
                inputs.extend(names.values([input]));
            }
        }
        let (old, new) = (Variable::values_of(prepared.pair.old.module), Variable::values_of(prepared.pair.new.module));
        for name in old.keys().filter(|name| own(name).is_none() && !inputs.contains_key(*name)) {
            let mut places = module.unclear_inputs_of(self.unit, name).into_iter();
            uncertain.extend(places.next().map(|(_, place)| (name.clone(), place)));
        }
        for (name, place) in uncertain {
            let later = new.get(prepared.renames.get(&name).unwrap_or(&name));
            if old.get(&name).zip(later).is_some_and(|(old, new)| old.default != new.default) {
                let message =
                    format!("the default of `{name}` changes in {}, and {place} may or may not set it", found.new.name);
                steps.push(Remark::new(
                    span,
                    message,
                    "Where it does not, set the old default in the unit's `inputs`.",
                ));
            }
            inputs.insert(name.clone(), Constant::symbol(name, Presence::MayBeNull));
        }
        inputs
    }
}
