//! Matches the resources of two plans, and lists where they differ.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::semantic::{Constant, Inputs, Planned, PlannedResource, Presence};

/// All addresses are those of instances, and start inside the module.
#[derive(Default)]
pub(super) struct Differences {
    /// The old address of each resource that both plans have, by its new address.
    pub earlier: BTreeMap<String, String>,
    /// The moves that the new release does not make itself.
    pub moves: Vec<(String, String)>,
    /// By their old addresses.
    pub destroyed: Vec<String>,
    pub created: Vec<String>,
    pub changed: Vec<Changed>,
    /// How far apart the plans are. Only the order of two such numbers means something.
    pub distance: usize,
}

/// One value that differs.
pub(super) struct Changed {
    /// The old address of its resource, or `output`.
    pub address: String,
    /// The argument, then the keys inside it. Positions in lists are left out.
    pub path: Vec<Arc<str>>,
    pub old: Constant,
    pub new: Constant,
}

pub(super) const OUTPUT: &str = "output";

impl Differences {
    pub fn between(old: &Planned, new: &Planned) -> Self {
        let mut differences = Self::default();
        let mut left_over = Vec::new();
        for address in old.resources.keys() {
            let moved = after_moves(address, &new.moves);
            // Terraform by itself follows a resource that gains or loses `count`, unless a `moved` block names it.
            let mut places = vec![moved.clone()];
            if moved == *address {
                places.extend([format!("{moved}[0]"), moved.trim_end_matches("[0]").to_owned()]);
            }
            let is_free =
                |place: &String| new.resources.contains_key(place) && !differences.earlier.contains_key(place);
            match places.into_iter().find(is_free) {
                Some(place) => drop(differences.earlier.insert(place, address.clone())),
                None => left_over.push((address, moved)),
            }
        }
        differences.match_by_arguments(left_over, old, new);

        for (address, resource) in &new.resources {
            match differences.earlier.get(address).and_then(|earlier| old.resources.get_key_value(earlier)) {
                Some((earlier, before)) => differences.changed.extend(changes(earlier, before, resource)),
                None => differences.created.push(address.clone()),
            }
        }
        let has_object = |plan: &Planned, address: &String| !plan.resources[address].is_bookkeeping();
        differences.destroyed.retain(|address| has_object(old, address));
        differences.created.retain(|address| has_object(new, address));
        let size = |resource: &PlannedResource| 20 + 4 * resource.arguments.values().map(weight).sum::<usize>();
        differences.distance = differences.changed.iter().map(Changed::weight).sum::<usize>()
            + differences.destroyed.iter().map(|address| size(&old.resources[address])).sum::<usize>()
            + differences.created.iter().map(|address| size(&new.resources[address])).sum::<usize>();
        differences
    }

    /// Pairs each resource that has lost its address with the new one of its type that is most like it.
    fn match_by_arguments(&mut self, left_over: Vec<(&String, String)>, old: &Planned, new: &Planned) {
        let unmatched: Vec<_> =
            new.resources.iter().filter(|(address, _)| !self.earlier.contains_key(*address)).collect();
        let mut candidates = Vec::new();
        for (index, (address, _)) in left_over.iter().enumerate() {
            let before = &old.resources[*address];
            for &(place, after) in unmatched
                .iter()
                .filter(|(_, after)| after.kind == before.kind && after.provisioners == before.provisioners)
            {
                let distance: usize = changes(address, before, after).iter().map(Changed::weight).sum();
                let is_same = |(name, value): &(&Arc<str>, &Constant)| {
                    after.arguments.get(*name).is_some_and(|other| are_alike(value, other))
                };
                let shared = before.arguments.iter().filter(is_same).count();
                let size: usize = before.arguments.values().map(weight).sum();
                // A value that differs adds twice its weight to the distance, so this is less than half of them.
                let is_close = distance == 0 || distance < size || 2 * shared > before.arguments.len();
                if is_close && !before.is_bookkeeping() && &*before.kind != "provider" {
                    let likeness = (strsim::normalized_levenshtein(address, place) * 1000.0) as usize;
                    candidates.push((distance, std::cmp::Reverse(likeness), index, place));
                }
            }
        }
        candidates.sort();
        let mut matched = BTreeSet::new();
        for (_, _, index, place) in candidates {
            if !self.earlier.contains_key(place) && matched.insert(index) {
                let (address, moved) = &left_over[index];
                self.earlier.insert(place.clone(), (*address).clone());
                self.moves.push((moved.clone(), place.clone()));
            }
        }
        self.moves.sort();
        let destroyed = left_over.iter().enumerate().filter(|(index, _)| !matched.contains(index));
        self.destroyed = destroyed.map(|(_, (address, _))| (*address).clone()).collect();
    }

    pub fn compare_output(&mut self, name: &Arc<str>, old: &Constant, new: &Constant) {
        let mut walk =
            ValueComparison { address: OUTPUT, path: vec![name.clone()], converts: false, found: Vec::new() };
        walk.compare(old, new);
        self.distance += walk.found.iter().map(Changed::weight).sum::<usize>();
        self.changed.append(&mut walk.found);
    }

    /// Each difference here is one of those `before`, or what is left of one. So a change that only happens to make
    /// two values look more alike does not count as an improvement.
    pub fn adds_nothing_to(&self, before: &Self) -> bool {
        let mut known: BTreeMap<_, Vec<&Changed>> = BTreeMap::new();
        for change in &before.changed {
            known.entry((&change.address, &change.path)).or_default().push(change);
        }
        let was_there = |change: &Changed| {
            let is_as_before = |earlier: &&Changed| {
                earlier.new == change.new
                    || change.may_be_the_default()
                    || !(earlier.new.is_known() || change.new.is_known())
            };
            let had_gaps = |earlier: &Changed| earlier.new.has_gaps() && earlier.overlaps(change);
            known.get(&(&change.address, &change.path)).is_some_and(|earlier| earlier.iter().any(is_as_before))
                || before.destroyed.contains(&change.address)
                || before.changed.iter().any(had_gaps)
        };
        self.changed.iter().all(was_there)
            && self.destroyed.iter().all(|address| before.destroyed.contains(address))
            && self.created.iter().all(|address| before.created.contains(address))
    }

    /// One of these differences is in a place that `other` has too.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.changed.iter().any(|change| other.changed.iter().any(|theirs| theirs.overlaps(change)))
            || self.destroyed.iter().any(|address| other.destroyed.contains(address))
            || !(self.created.is_empty() || other.created.is_empty())
    }

    /// Both have the same differences, with the same values.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let values =
            |all: &Self| all.changed.iter().map(|change| (change.path.clone(), change.new.clone())).collect::<Vec<_>>();
        self.distance == other.distance && self.created == other.created && values(self) == values(other)
    }
}

impl Changed {
    fn overlaps(&self, other: &Self) -> bool {
        self.address == other.address && (self.path.starts_with(&other.path) || other.path.starts_with(&self.path))
    }

    fn weight(&self) -> usize {
        if self.may_be_the_default() {
            return 1;
        }
        // A value that could not be worked out must not look better than one that differs in many places.
        let factor = if self.new.has_gaps() { 4 } else { 2 };
        factor * weight(&self.old).max(weight(&self.new))
    }

    /// One is not set, and the other is what a provider most often takes for that.
    pub fn may_be_the_default(&self) -> bool {
        let is_zero = |value: &Constant| matches!(value.to_text().as_deref(), Some("" | "false" | "0"));
        (self.old == Constant::Null && is_zero(&self.new)) || (self.new == Constant::Null && is_zero(&self.old))
    }
}

fn weight(value: &Constant) -> usize {
    match value {
        Constant::List(elements) | Constant::Set(elements) => 1 + elements.iter().map(weight).sum::<usize>(),
        Constant::Map(entries) => 1 + entries.values().map(weight).sum::<usize>(),
        Constant::Null => 0,
        _ => 1,
    }
}

/// Where the `moved` blocks of a release take an address.
fn after_moves(address: &str, moves: &[(String, String)]) -> String {
    let mut address = address.to_owned();
    let mut unused: Vec<&(String, String)> = moves.iter().collect();
    let rest_after = |address: &str, (from, to): &(String, String)| {
        let rest = address.strip_prefix(from.as_str())?;
        let keeps_key = !from.ends_with(']') && !to.ends_with(']');
        (rest.is_empty() || rest.starts_with('.') || (keeps_key && rest.starts_with('['))).then(|| rest.to_owned())
    };
    while let Some(position) = unused.iter().position(|statement| rest_after(&address, statement).is_some()) {
        let statement = unused.remove(position);
        address = format!("{}{}", statement.1, rest_after(&address, statement).unwrap_or_default());
    }
    address
}

fn changes(address: &str, old: &PlannedResource, new: &PlannedResource) -> Vec<Changed> {
    let converts = PlannedResource::converts_values(&old.kind);
    let mut walk = ValueComparison { address, path: Vec::new(), converts, found: Vec::new() };
    walk.compare_entries(&old.arguments, &new.arguments);
    walk.found.retain(|change| !change.path.first().is_some_and(|argument| new.ignored.contains(argument)));
    // The state may differ from the code in whatever the old release ignored.
    for argument in
        old.ignored.iter().filter(|argument| !new.ignored.contains(argument) && !new.ignored.contains(&"all".into()))
    {
        let (address, path) = (address.to_owned(), vec![format!("{argument} (no longer ignored)").into()]);
        walk.found.push(Changed {
            address,
            path,
            old: Constant::Null,
            new: Constant::symbol(argument, Presence::Sure),
        });
    }
    walk.found
}

fn are_alike(old: &Constant, new: &Constant) -> bool {
    let mut walk = ValueComparison { address: "", path: Vec::new(), converts: true, found: Vec::new() };
    walk.compare(old, new);
    walk.found.is_empty()
}

struct ValueComparison<'w> {
    address: &'w str,
    path: Vec<Arc<str>>,
    /// A provider gets the values, so `"80"` is the same as `80`, and a set the same as a list of its elements.
    converts: bool,
    found: Vec<Changed>,
}

impl ValueComparison<'_> {
    fn compare(&mut self, old: &Constant, new: &Constant) {
        if old == new && !old.has_gaps() {
            return;
        }
        let earlier = self.found.len();
        match (old, new) {
            (Constant::Symbol(old), _)
                if self.converts
                    && let Some(old) = old.before_scalar_conversion() =>
            {
                return self.compare(old, new);
            }
            (_, Constant::Symbol(new))
                if self.converts
                    && let Some(new) = new.before_scalar_conversion() =>
            {
                return self.compare(old, new);
            }
            (Constant::Map(old), Constant::Map(new)) => {
                self.compare_entries(old, new);
                if self.converts {
                    return;
                }
            }
            (Constant::List(old), Constant::List(new)) if old.len() == new.len() => {
                return old.iter().zip(new.iter()).for_each(|(old, new)| self.compare(old, new));
            }
            // The order may matter to the provider, and a set is handed over sorted.
            (Constant::Set(set), Constant::List(list)) | (Constant::List(list), Constant::Set(set))
                if self.converts
                    && set.len() == list.len()
                    && set.iter().zip(list.iter()).all(|(a, b)| are_alike(a, b)) =>
            {
                return;
            }
            (Constant::Symbol(old), Constant::Symbol(new)) => {
                if let (Some(old), Some(new)) = (&old.made_of, &new.made_of) {
                    self.compare(old, new);
                }
            }
            _ if self.converts && old.to_text().is_some() && old.to_text() == new.to_text() => return,
            _ => {}
        }
        if self.found.len() == earlier {
            let (address, path) = (self.address.to_owned(), self.path.clone());
            self.found.push(Changed { address, path, old: old.clone(), new: new.clone() });
        }
    }

    fn compare_entries(&mut self, old: &Inputs, new: &Inputs) {
        for name in old.keys().chain(new.keys().filter(|name| !old.contains_key(*name))) {
            self.path.push(name.clone());
            self.compare(old.get(name).unwrap_or(&Constant::Null), new.get(name).unwrap_or(&Constant::Null));
            self.path.pop();
        }
    }
}

/// An address without the keys of instances, such as `module.node.aws_instance.this`.
pub(super) fn without_keys(address: &str) -> String {
    let mut plain = String::new();
    let (mut is_in_key, mut is_quoted, mut is_escaped) = (false, false, false);
    for character in address.chars() {
        match character {
            _ if is_escaped => is_escaped = false,
            '\\' if is_quoted => is_escaped = true,
            '"' if is_in_key => is_quoted = !is_quoted,
            '[' if !is_quoted => is_in_key = true,
            ']' if !is_quoted => is_in_key = false,
            _ if !is_in_key => plain.push(character),
            _ => {}
        }
    }
    plain
}
