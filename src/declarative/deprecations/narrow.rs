//! Narrows a rule of a provider preset to the part that holds within one major version, with the same plan.

use crate::declarative::glob::Glob;
use crate::declarative::rule::{
    Action, ArgumentPath, AttributeChange, Conversion, InState, ReadChange, Rule, RuleBody,
};
use crate::declarative::snippet::SnippetPart;
use crate::schema::{BlockSchema, Member, Subject};

pub(super) struct Narrowed {
    pub rule: Rule,
    /// The arguments and attributes that it rewrites.
    pub deprecated: Vec<ArgumentPath>,
    /// Those that its result uses.
    pub successors: Vec<ArgumentPath>,
}

/// One resource type, data source or provider block, as one release has it.
pub(super) struct TypeInRelease<'n> {
    pub subject: Subject,
    pub type_name: &'n str,
    pub schema: BlockSchema,
}

/// The parts of `rule` that replace something which the release deprecates by something which it has.
pub(super) fn narrow(rule: &Rule, release: &TypeInRelease<'_>) -> Vec<Narrowed> {
    // A rule that asks for the old version follows a new default or meaning, which this release does not have.
    // A new type or a new resource needs an import, which shows in the plan.
    let changes_whole_block = rule.address.is_some() || rule.new_resource.is_some() || rule.removes_block;
    if rule.depends_on_old_version() || changes_whole_block {
        return Vec::new();
    }
    match release.whole(rule) {
        Some(whole) => vec![whole],
        None => independent_parts(rule).iter().filter_map(|part| release.whole(part)).collect(),
    }
}

/// One rule for each rename and each change of an attribute that needs none of the rule's other actions.
fn independent_parts(rule: &Rule) -> Vec<Rule> {
    let empty = Rule {
        scope: RuleBody { conditions: rule.scope.conditions.clone(), actions: Vec::new() },
        attributes: Vec::new(),
        message: None,
        note: None,
        ..rule.clone()
    };
    let mut parts = Vec::new();
    let mut renamed = Vec::new();
    for action in &rule.scope.actions {
        let edits = edits_of(action, &[]);
        let [ActionEffect { from: Some(from), to: Some(_), conversion }] = edits.as_slice() else { continue };
        renamed.push(from.clone());
        if conversion.is_some_and(reads_other_arguments) {
            continue;
        }
        let mut part = empty.clone();
        part.scope.actions.push(action.clone());
        part.attributes.extend(rule.attributes.iter().filter(|change| change.path == *from).cloned());
        parts.push(part);
    }
    // A rule that edits only some blocks says what their attributes are after that edit.
    if !rule.scope.conditions.is_empty() && !rule.scope.actions.is_empty() {
        return parts;
    }
    for change in rule.attributes.iter().filter(|change| !renamed.contains(&change.path)) {
        if matches!(change.reads, ReadChange::Stated { to: Some(_), .. }) {
            parts.push(Rule { attributes: vec![change.clone()], ..empty.clone() });
        }
    }
    parts
}

fn reads_other_arguments(conversion: &Conversion) -> bool {
    let mut pieces = conversion.wrap.iter().flat_map(|wrap| &wrap.pieces);
    conversion.id_of.is_some() || pieces.any(|piece| matches!(piece, SnippetPart::Own(_)))
}

/// What an action takes out of a block, and what it writes there.
struct ActionEffect<'r> {
    from: Option<ArgumentPath>,
    to: Option<ArgumentPath>,
    conversion: Option<&'r Conversion>,
}

fn edits_of<'r>(action: &'r Action, parents: &[String]) -> Vec<ActionEffect<'r>> {
    let at = |name: &String| Some([parents, std::slice::from_ref(name)].concat());
    let (from, to, conversion) = match action {
        Action::Nested(name, scope) => {
            let parents = at(name).unwrap_or_default();
            return scope.actions.iter().flat_map(|inner| edits_of(inner, &parents)).collect();
        }
        Action::Rename { from, to, conversion } => (at(from), at(to), Some(conversion)),
        Action::Move { from, to, conversion } => {
            (Some([parents, from].concat()), Some([parents, to].concat()), Some(conversion))
        }
        Action::Remove(name) | Action::RemoveUnless(name, _) | Action::Change(name, _) => (at(name), None, None),
        Action::Set { path, .. } => (None, Some([parents, path].concat()), None),
        Action::SetBlock { name, .. } => (None, at(name), None),
        // Any other action is about the next major version alone.
        _ => (None, None, None),
    };
    vec![ActionEffect { from, to, conversion }]
}

impl TypeInRelease<'_> {
    /// The rule, if all that it does holds in this release.
    fn whole(&self, rule: &Rule) -> Option<Narrowed> {
        let (mut deprecated, mut successors) = (Vec::new(), Vec::new());
        for edit in rule.scope.actions.iter().flat_map(|action| edits_of(action, &[])) {
            if edit.from.is_none() && edit.to.is_none() {
                return None;
            }
            if let Some(from) = &edit.from {
                let root = self.deprecated_part(from)?;
                if !self.keeps_state(root) {
                    return None;
                }
                deprecated.push(root.to_vec());
            }
            if let Some(to) = edit.to {
                if rule.state.iter().any(|(path, outcome)| to.starts_with(path) && *outcome != InState::Refreshed) {
                    return None;
                }
                if !self.member(&to)?.is_settable() || self.deprecated_part(&to).is_some() || !self.keeps_state(&to) {
                    return None;
                }
                successors.push(to);
            }
        }
        // Without a successor, only a resource shows by its schema that the argument makes no difference.
        if self.subject != Subject::Resource && !deprecated.is_empty() && successors.is_empty() {
            return None;
        }
        let edits_block = !deprecated.is_empty();
        for change in &rule.attributes {
            let Some(successor) = successor_of(change) else { continue };
            if self.member(&successor).is_none() || self.deprecated_part(&successor).is_some() {
                return None;
            }
            match self.deprecated_part(&change.path) {
                Some(root) => deprecated.push(root.to_vec()),
                None if edits_block => {}
                None => return None,
            }
            successors.push(successor);
        }
        let only_follows_reads = rule.scope.actions.is_empty()
            && rule.attributes.iter().all(|change| matches!(change.reads, ReadChange::Stated { to: Some(_), .. }));
        if !(edits_block || only_follows_reads) {
            return None;
        }

        let rule = Rule { labels: vec![Glob::new(self.type_name)], ..rule.clone() };
        Some(Narrowed { rule, deprecated, successors })
    }

    fn member(&self, path: &[String]) -> Option<Member> {
        self.schema.member_at(path.iter().map(String::as_str))
    }

    /// The start of `path` that names something deprecated: the argument itself, or a block round it.
    fn deprecated_part<'p>(&self, path: &'p [String]) -> Option<&'p [String]> {
        let mut starts = (1..=path.len()).map(|length| &path[..length]);
        starts.find(|start| self.member(start).is_some_and(Member::is_deprecated))
    }

    /// The provider fills a computed argument in whether or not the code sets it. So where the old and the new one
    /// both are, a change from one to the other is none in the plan. Only resources have a state to differ from.
    fn keeps_state(&self, path: &[String]) -> bool {
        self.subject != Subject::Resource || self.member(path).is_some_and(Member::is_computed)
    }
}

/// The attribute that a `references` block has the reads use.
fn successor_of(change: &AttributeChange) -> Option<ArgumentPath> {
    let ReadChange::Stated { to: Some(to), .. } = &change.reads else { return None };
    let (_, parents) = change.path.split_last()?;
    let names = to.split('.').filter_map(|step| step.split('[').next()).map(str::to_owned);
    Some(parents.iter().cloned().chain(names).collect())
}
