//! Upgrades the `module` blocks of one module, with the reads of their outputs.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::addresses::{instances_of, is_provided_for};
use super::call::{CallUpgrade, Editing};
use super::inputs::CallerNames;
use super::outputs::{OutputReads, address_of};
use super::requirements::CallingCode;
use super::stage::{Done, SiteUpgrade, replacement};
use crate::engine::Partition;
use crate::module::{Module, Version};
use crate::refactor::bump::Sites;
use crate::refactor::{Change, Obstacle, Outcome, Remark};
use crate::rewrite::{self, Block, Style};
use crate::syntax::Item;
use crate::text::{Edit, Fix};

/// The first release of Terraform in which a `moved` block can reach into another package.
const MOVES_INTO_PACKAGES: Version = Version(1, 3, 0);

/// A call that can move, with the edits that go with that.
struct Ready<'r, 'm, 'a> {
    found: &'r SiteUpgrade<'m, 'a>,
    source: Fix,
    reads: OutputReads,
}

pub(super) fn upgrade<'a>(moves: &[SiteUpgrade<'_, 'a>], sites: &Sites<'a>, presets: &[String]) -> Vec<Outcome<Done>> {
    let (mut ready, mut results) = (Vec::new(), Vec::new());
    for found in moves {
        match Ready::of(found, sites) {
            Ok(call) => ready.push(call),
            Err(obstacle) => results.push(Err(obstacle)),
        }
    }
    // One call may read another's outputs. Those edits go into its text first, and the two then move together.
    let mut together = Partition::new(ready.len());
    let mut inside = vec![Fix::default(); ready.len()];
    let mut blocks: Vec<_> =
        ready.iter().enumerate().map(|(index, call)| (call.found.site.block.span, index)).collect();
    blocks.sort();
    let mut outside = vec![Fix::default(); ready.len()];
    for (index, call) in ready.iter().enumerate() {
        for edit in call.reads.fix.edits.iter().chain(&call.source.edits).cloned() {
            let before = &blocks[..blocks.partition_point(|(span, _)| span.head() <= edit.span)];
            match before.last().filter(|(span, _)| span.contains(edit.span)) {
                Some(&(_, holder)) => {
                    together.join(index, holder);
                    inside[holder].edits.push(edit);
                }
                None => outside[index].edits.push(edit),
            }
        }
    }
    // Equal edits are made once, so all calls that need a data source add it in the same place.
    let declared = RefCell::default();
    for group in together.into_groups() {
        let mut all: Option<Done> = None;
        let finish = |&index: &usize| ready[index].finish(&inside[index], &outside[index].edits, &declared, presets);
        let outcome: Outcome<Vec<Done>> = group.iter().map(finish).collect();
        for mut done in outcome.map_err(|obstacle| results.push(Err(obstacle))).unwrap_or_default() {
            match &mut all {
                None => all = Some(done),
                Some(all) => {
                    all.change.fix.add(done.change.fix);
                    all.change.notes.append(&mut done.change.notes);
                    all.change.required_terraform = all.change.required_terraform.max(done.change.required_terraform);
                    all.steps.append(&mut done.steps);
                }
            }
        }
        results.extend(all.map(Ok));
    }
    results
}

impl<'r, 'm, 'a> Ready<'r, 'm, 'a> {
    fn of(found: &'r SiteUpgrade<'m, 'a>, sites: &Sites<'a>) -> Outcome<Self> {
        let (module, block) = (found.module, found.site.block);
        let prepared = found.prepare(module.file_of(block), block, module.text(block.span))?;
        let source = sites.bump(found.site, &found.release)?.and(found.move_to_folder(&prepared.text.folder)?);
        Ok(Self { found, source, reads: prepared.outputs.follow(module, block, prepared.pair) })
    }

    fn finish(
        &self,
        inside: &Fix,
        outside: &[Edit],
        declared: &RefCell<BTreeMap<String, Fix>>,
        presets: &[String],
    ) -> Outcome<Done> {
        let (found, module, block) = (self.found, self.found.module, self.found.site.block);
        let (file, address) = (module.file_of(block), address_of(block));
        let old_text = rewrite::edited_span(file, block.span, inside);
        let mut prepared = found.prepare(file, block, &old_text)?;
        let target = block.target().ok_or_else(|| Obstacle::internal(block.header()))?;
        let overrides = module.declarations_of(target).filter(|layer| module.file_of(*layer).is_override());
        let overriding: Vec<&Item<'_>> = overrides.flat_map(Item::items).collect();
        let instances = instances_of(module, target);
        let is_provided = |inner: &str| {
            let instances = instances.as_deref().unwrap_or_default();
            !instances.is_empty()
                && instances.iter().all(|instance| is_provided_for(module, &format!("{instance}.{inner}")))
        };
        let call = CallUpgrade {
            name: format!("`{address}`"),
            span: block.header(),
            pair: prepared.pair,
            renames: &prepared.renames,
            outputs: &prepared.outputs,
            used_outputs: &self.reads.used,
            progress: found.progress,
            old_text: &old_text,
            text: &prepared.text,
            other_inputs: CallerNames::of(module, file).values(overriding.iter().copied()),
            editing: Editing::Possible,
            is_provided_for: &is_provided,
        };
        let mut upgraded = call.upgrade()?;

        let mut change =
            Change::new(found.site.span(), found.message(), replacement(file, block, block.span, &upgraded.text)?);
        change.fix.edits.extend_from_slice(outside);
        for (written, declaration) in &prepared.text.data_sources {
            if change.fix.edits.iter().chain(&self.reads.fix.edits).any(|edit| edit.text.contains(written)) {
                change
                    .fix
                    .add(declared.borrow_mut().entry(written.clone()).or_insert_with(|| declaration.clone()).clone());
            }
        }
        for (old, new) in &upgraded.renames {
            let renamed = overriding.iter().filter(|input| input.name() == &**old);
            change.fix.add(renamed.map(|input| rewrite::rename(&input.key(), new)).collect());
        }
        let mut steps = std::mem::take(&mut prepared.text.steps);
        steps.iter_mut().for_each(|step| step.message = format!("in `{address}`, {}", step.message));
        steps.append(&mut upgraded.steps);
        steps.extend(self.reads.steps.iter().map(|step| Remark::new(step.span, &step.message, &step.help)));

        let mut moved_blocks = Vec::new();
        for (from, to) in &upgraded.moves.known {
            if instances.iter().flatten().any(|instance| is_provided_for(module, &format!("{instance}.{to}"))) {
                let message =
                    format!("`{from}` in `{address}` is now `{to}`, which an older block of the caller moves away");
                let help = "Replace that block by one that moves the object to its new address.";
                steps.push(Remark::new(block.header(), message, help).may_replace());
                continue;
            }
            if upgraded.moves.contested.contains(from) {
                let message =
                    format!("`{from}` in `{address}` is now `{to}`, and the release moves only its keyed instances");
                let help = "Terraform refuses a second `moved` block for it. Move it with `terraform state mv`.";
                steps.push(Remark::new(block.header(), message, help).may_replace());
                continue;
            }
            let Some(instances) = &instances else {
                upgraded.moves.unknown.insert((from.clone(), to.clone()));
                continue;
            };
            for instance in instances.iter().filter(|instance| !is_provided_for(module, &format!("{instance}.{from}")))
            {
                change.fix.add(follow_imports(module, &format!("{instance}.{from}"), &format!("{instance}.{to}")));
                moved_blocks.push(
                    Block::new("moved")
                        .argument("from", format!("{instance}.{from}"))
                        .argument("to", format!("{instance}.{to}")),
                );
            }
        }
        for (from, to) in &upgraded.moves.by_release {
            for instance in instances.as_deref().unwrap_or_default() {
                change.fix.add(follow_imports(module, &format!("{instance}.{from}"), &format!("{instance}.{to}")));
            }
        }
        if !moved_blocks.is_empty() {
            change.fix.add(rewrite::insert_after_block(file, block, &Block::join(moved_blocks, Style::of(file))));
            change.require_terraform(MOVES_INTO_PACKAGES);
        }
        for (from, to) in &upgraded.moves.unknown {
            let message = format!("`{from}` in `{address}` is now `{to}`, and the keys of the instances are not known");
            let help = "Add a `moved` block for each instance, or it is destroyed. `terraform state list` shows them.";
            steps.push(Remark::new(block.header(), message, help).may_replace());
        }
        change.notes = [prepared.text.notes, upgraded.notes].concat();
        let caller = CallingCode { module, units: &[], span: found.site.span(), presets };
        caller.check(prepared.pair, found.site.package.name(), &mut steps, &mut change.notes);
        Ok(Done { change, steps })
    }
}

/// An `import` block must name a resource that the configuration has.
fn follow_imports(module: Module<'_>, from: &str, to: &str) -> Fix {
    let mut fix = Fix::default();
    for address in module.blocks_of("import").filter_map(|block| block.value_of("to")) {
        if address
            .text
            .strip_prefix(from)
            .is_some_and(|rest| rest.is_empty() || (rest.starts_with('[') && !to.starts_with(from)))
        {
            fix.add(Fix::replace(address.span.with(address.span.start()..address.span.start() + from.len()), to));
        }
    }
    fix
}
