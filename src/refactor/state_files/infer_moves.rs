//! Turns each destroy and create of the same object in a plan into a `moved` block.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::address::{AddressPart, ObjectAddress};
use super::plan::{PlannedInstance, SavedPlan};
use crate::module::Module;
use crate::refactor::{Change, Obstacle, Outcome, Remark, declaring, history, require_terraform};
use crate::text::{Fix, Span};

type InferredMove = (ObjectAddress, ObjectAddress);

/// `module` is the root module that was planned. `None` where the plan holds nothing that could be a move.
pub(crate) fn infer_moves(module: Module<'_>, plan: &SavedPlan) -> Outcome<Option<Change>> {
    let at = declaring::file_for(module, "moved")?.span().head();
    let mut addresses = plan.created.iter().map(|created| &created.address);
    if let Some(missing) = addresses.find(|address| address.is_declared(module) == Some(false)) {
        let message = format!("the plan creates `{}`, which this module does not have", missing.without_keys());
        return Err(Obstacle::new(at, message, "Pass `--module` the root module that was planned, or plan again."));
    }

    let mut steps = Vec::new();
    let (pairs, unmatched) = pair_up(plan, at, &mut steps);
    let is_creating = pairs.len() < plan.created.len();
    let moves = widened(module, plan, pairs);
    let mut by_module: BTreeMap<_, BTreeSet<InferredMove>> = BTreeMap::new();
    for (from, to) in moves {
        if !from.ends_in_key() && !to.ends_in_key() && from.is_declared(module) == Some(true) {
            let message = format!("`{}` cannot move, as it is still declared", from.without_keys());
            steps.push(Remark::new(at, message, "Give its block another name, and plan again."));
            continue;
        }
        let (holder, depth) = holder_of(module, &from, &to);
        let relative = (ObjectAddress(from.0[depth..].to_vec()), ObjectAddress(to.0[depth..].to_vec()));
        by_module.entry(holder.id).or_default().insert(relative);
    }

    if is_creating && !unmatched.is_empty() {
        let message =
            format!("the plan destroys {}, and creates nothing with the same type and values", list(&unmatched));
        steps.push(Remark::new(at, message, "If one was changed as well as moved, write its `moved` block by hand."));
    }

    let (mut fix, mut count) = (Fix::default(), 0);
    for (id, moves) in by_module {
        count += write(module.project().module(id), moves, &mut fix)?;
    }
    if count == 0 {
        return merged(steps).map_or(Ok(None), Err);
    }
    let message = if count == 1 { "1 move is recorded".to_owned() } else { format!("{count} moves are recorded") };
    let mut change = Change { steps, ..Change::new(at, message, fix) };
    if !is_creating && !unmatched.is_empty() {
        change.add_note(format!("The plan still destroys {}.", list(&unmatched)));
    }
    change.add_note("Plan again: values that were unknown could not be compared.");
    Ok(Some(change))
}

fn list(names: &BTreeSet<String>) -> String {
    names.iter().map(String::as_str).collect::<Vec<_>>().join(", ")
}

fn merged(steps: Vec<Remark>) -> Option<Remark> {
    steps.into_iter().reduce(|first, next| {
        let help = if first.help.contains(&next.help) { first.help } else { format!("{} {}", first.help, next.help) };
        Remark::new(first.span, format!("{}; {}", first.message, next.message), help)
    })
}

/// Returns how many blocks were not there yet.
fn write(module: Module<'_>, moves: BTreeSet<InferredMove>, fix: &mut Fix) -> Outcome<usize> {
    let written: BTreeSet<_> =
        module.blocks_of("moved").filter_map(|block| ObjectAddress::of_expr(block.value_of("from")?)).collect();
    let (mut edits, mut blocks, mut count, mut has_keys) = (Fix::default(), Vec::new(), 0, false);
    for (from, to) in moves.into_iter().filter(|(from, _)| !written.contains(from)) {
        has_keys |= from.0.iter().chain(&to.0).any(|part| matches!(part, AddressPart::Key(_)));
        count += 1;
        match history::turn_round(module, &from.to_string(), &to.to_string()) {
            Some(turned) => edits.add(turned),
            None => {
                edits.add(history::keep_one_chain(module, &from.to_string(), &to.to_string()));
                blocks.push(history::moved_block(from, to));
            }
        }
    }
    if !blocks.is_empty() {
        edits.add(declaring::add_blocks(declaring::file_for(module, "moved")?, "moved", blocks));
        edits.add(require_terraform(module, history::MOVED_BLOCKS).unwrap_or_default());
    }
    fix.add(if has_keys { edits.private() } else { edits });
    Ok(count)
}

/// The pairs in which each object fits the other and nothing else, and the names of the destroyed ones that fit nothing.
fn pair_up(plan: &SavedPlan, at: Span, steps: &mut Vec<Remark>) -> (Vec<InferredMove>, BTreeSet<String>) {
    let mut by_type: BTreeMap<(&str, &str), [Vec<&PlannedInstance>; 2]> = BTreeMap::new();
    for (side, objects) in [&plan.destroyed, &plan.created].into_iter().enumerate() {
        for object in objects {
            by_type.entry((object.address.resource_type(), &object.provider)).or_default()[side].push(object);
        }
    }
    let (mut pairs, mut ambiguous, mut unmatched) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    for ((kind, _), [destroyed, created]) in by_type {
        let old: Vec<Value> = destroyed.iter().map(|object| object.parsed_values()).collect();
        let emptiness = if kind == "terraform_data" { Emptiness::Exact } else { Emptiness::Loose };
        // For each destroyed object: how many created ones fit it, and the last of them with its own count.
        let mut fitting = vec![(0, None); old.len()];
        for object in &created {
            let (values, unknown) = (object.parsed_values(), object.parsed_unknown());
            let found: Vec<usize> =
                (0..old.len()).filter(|&position| fits(&old[position], &values, &unknown, emptiness)).collect();
            for &position in &found {
                fitting[position] = (fitting[position].0 + 1, Some((object, found.len())));
            }
        }

        for (object, fit) in destroyed.iter().zip(fitting) {
            let name = format!("`{}`", object.address.without_keys());
            match fit {
                (1, Some((new, 1))) => pairs.push((object.address.clone(), new.address.clone())),
                (0, _) => drop(unmatched.insert(name)),
                _ => drop(ambiguous.insert(name)),
            }
        }
    }
    if !ambiguous.is_empty() {
        let message = format!("more than one move would fit {}", list(&ambiguous));
        let help = "tfmod does not guess. Plan again if it has recorded other moves, or write these by hand.";
        steps.push(Remark::new(at, message, help));
    }
    (pairs, unmatched)
}

/// Most providers store an empty value for an argument that is not set, and plan null for it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Emptiness {
    Loose,
    Exact,
}

/// All that is known of the new object is as in the old one.
fn fits(old: &Value, new: &Value, unknown: &Value, emptiness: Emptiness) -> bool {
    match (old, new) {
        _ if *unknown == true => true,
        (Value::Object(olds), Value::Object(news)) => {
            let mut names = news.keys().chain(olds.keys().filter(|name| !news.contains_key(*name)));
            names.all(|name| fits(&old[name], &new[name], &unknown[name], emptiness))
        }
        (Value::Array(olds), Value::Array(news)) => {
            olds.len() == news.len()
                && (0..olds.len()).all(|position| fits(&olds[position], &news[position], &unknown[position], emptiness))
        }
        (_, Value::Null) if emptiness == Emptiness::Loose => match old {
            Value::Array(elements) => elements.is_empty(),
            Value::Object(entries) => entries.is_empty(),
            _ => old.is_null() || *old == "" || *old == false || *old == 0,
        },
        _ => old == new,
    }
}

/// Moves a whole resource or call where all its objects go the same way. That also fits states with other instances.
fn widened(module: Module<'_>, plan: &SavedPlan, pairs: Vec<InferredMove>) -> BTreeSet<InferredMove> {
    let mut in_state: FxHashMap<&[AddressPart], usize> = FxHashMap::default();
    for address in plan.destroyed.iter().map(|object| &object.address).chain(&plan.staying) {
        for end in 1..=address.0.len() {
            *in_state.entry(&address.0[..end]).or_default() += 1;
        }
    }
    let mut moving: FxHashMap<(&[AddressPart], &[AddressPart]), usize> = FxHashMap::default();
    for start in pairs.iter().flat_map(starts_with_same_rest) {
        *moving.entry(start).or_default() += 1;
    }
    let moves_whole = |&(from, to): &(&[AddressPart], &[AddressPart])| {
        let is_gone = from.last().is_some_and(AddressPart::is_key)
            || ObjectAddress(from.to_vec()).is_declared(module) == Some(false);
        is_gone && !in_state.contains_key(to) && in_state.get(from) == moving.get(&(from, to))
    };
    let widest = |pair| match starts_with_same_rest(pair).filter(moves_whole).last() {
        Some((from, to)) => (ObjectAddress(from.to_vec()), ObjectAddress(to.to_vec())),
        None => pair.clone(),
    };
    pairs.iter().map(widest).collect()
}

/// The starts of two addresses that a `moved` block could name in their place, the longest first.
fn starts_with_same_rest((from, to): &InferredMove) -> impl Iterator<Item = (&[AddressPart], &[AddressPart])> {
    let same = from.0.iter().rev().zip(to.0.iter().rev()).take_while(|(old, new)| old == new).count();
    let starts = (1..=same).map(|cut| (&from.0[..from.0.len() - cut], &to.0[..to.0.len() - cut]));
    let is_call = |start: &[AddressPart]| {
        start.iter().rfind(|part| !part.is_key()).map(|part| matches!(part, AddressPart::Call(_)))
    };
    starts.filter(move |(old, new)| is_call(old).is_some() && is_call(old) == is_call(new) && !new.starts_with(old))
}

/// A block that was renamed inside a child module was renamed for all its callers, so the `moved` block goes there.
/// Also returns how many parts of the addresses lead to that module.
fn holder_of<'a>(root: Module<'a>, from: &ObjectAddress, to: &ObjectAddress) -> (Module<'a>, usize) {
    let (mut module, mut depth) = (root, 0);
    while let Some(call) = from.0.get(depth).and_then(AddressPart::target).and_then(|target| module.declaration(target))
        && let Some(callee) = module.callee(call)
        && let end = depth + 1 + usize::from(from.0.get(depth + 1).is_some_and(AddressPart::is_key))
        && to.0.starts_with(&from.0[..end])
        && [from, to].iter().all(|address| address.0.get(end).is_some_and(|part| !part.is_key()))
    {
        (module, depth) = (callee, end);
    }
    // Keys may differ from one caller to the next.
    let has_keys = from.0[depth..].iter().chain(&to.0[depth..]).any(AddressPart::is_key);
    if has_keys || declaring::file_for(module, "moved").is_err() { (root, 0) } else { (module, depth) }
}
