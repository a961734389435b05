//! Finds the list that a `count` counts, and the key that takes the place of each of its indexes.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::module::Module;
use crate::refactor::{Obstacle, Outcome};
use crate::semantic::{Constant, Given, Mark, Possibility, Secrecy};
use crate::syntax::{self, Arena, Expr, ExprKind, Item, Node, is_identifier};

const BY_HAND: &str = "Write `for_each` and a `moved` block for each instance by hand.";

/// The attributes that name an object, in the order in which they are tried.
const NAMING_ATTRIBUTES: [&str; 3] = ["name", "key", "id"];

/// What the user has said about the keys.
#[derive(Default)]
pub(crate) struct KeyChoice<'c> {
    /// The variable files that the root module is run with.
    pub given: Given,
    /// The attribute that names an element.
    pub attribute: Option<&'c str>,
}

pub(super) struct Keys<'a> {
    pub list: &'a Expr<'a>,
    /// The `x` of `count = x ? length(list) : 0`.
    pub condition: Option<&'a Expr<'a>>,
    /// The key of each index.
    pub by_index: Vec<Arc<str>>,
    pub kind: KeyKind,
    /// They may come from a variable file, whose values no report repeats.
    pub are_private: bool,
}

pub(super) enum KeyKind {
    String,
    Number,
    /// The elements are objects, and this attribute tells them apart.
    Attribute(String),
}

impl<'a> Keys<'a> {
    pub fn of(
        module: Module<'a>,
        block: &'a Item<'a>,
        count: &'a Expr<'a>,
        choice: &KeyChoice<'_>,
        arena: &'a Arena,
    ) -> Outcome<Self> {
        let (condition, length) = match &module.through_locals(count).kind {
            ExprKind::Conditional([condition, length, none]) if none.text == "0" => (Some(condition), length),
            _ => (None, count),
        };
        let length = module.through_locals(length);
        let fixed: Option<usize> = length.text.parse().ok();
        let list = match (length.args_of("length"), fixed) {
            (Some([list]), _) => Some(list),
            (_, Some(_)) => sole_indexed_list(module, block, arena),
            _ => None,
        };
        let Some(list) = list else {
            return Err(Obstacle::new(count, "this `count` is not the length of a list", BY_HAND));
        };
        for part in [Some(list), condition].into_iter().flatten() {
            check_not_marked(module, count, part)?;
        }
        let lists = possible_lists(module, count, list, &choice.given)?;
        if fixed.is_some_and(|fixed| lists.iter().any(|possible| elements(possible).len() != fixed)) {
            let message = format!("this `count` is not the length of `{}` for each user of the module", list.text);
            return Err(Obstacle::new(count, message, BY_HAND));
        }

        let are_private = !choice.given.0.is_empty() || lists.iter().any(|list| module.is_input_value(list.origin));
        // Any attribute but a name might be a password, unless the configuration itself spells it out.
        let sample = if are_private { None } else { lists.first().and_then(|longest| elements(longest).first()) };
        let mut disagreement = None;
        for kind in candidates(sample, choice) {
            match agreed_keys(&lists, &kind) {
                Ok(by_index) => {
                    let keys = Self { list, condition, by_index, kind, are_private };
                    return keys.check_not_secret(module, block, count, choice).map(|()| keys);
                }
                Err(Mismatch::Disagree(first, second)) => disagreement = disagreement.or(Some((first, second))),
                Err(Mismatch::NoKey) => {}
            }
        }
        let list = list.text;
        Err(match (disagreement, choice.attribute) {
            (Some((first, second)), _) => {
                let (first, second) = (module.location(first.origin), module.location(second.origin));
                unknown_keys(count, &format!("`{list}` differs between {first} and {second}"), BY_HAND)
            }
            (_, Some(name)) => {
                let message = format!("`{name}` does not tell each element of `{list}` from the others");
                Obstacle::new(
                    count,
                    message,
                    "Give `--key` an attribute whose strings the code shows, with no repeats.",
                )
            }
            _ => {
                let message = format!("the elements of `{list}` have no key that tells each from the others");
                Obstacle::new(
                    count,
                    message,
                    "Name an attribute with `--key`, or write `for_each` and the `moved` blocks by hand.",
                )
            }
        })
    }

    /// A key is copied into the code, and shows in every plan. So what may be a secret is none, even if it is not marked.
    fn check_not_secret(
        &self,
        module: Module<'a>,
        block: &'a Item<'a>,
        count: &Expr<'_>,
        choice: &KeyChoice<'_>,
    ) -> Outcome {
        let name = match &self.kind {
            KeyKind::Attribute(name) => name,
            KeyKind::String => self.list.text,
            KeyKind::Number => return Ok(()),
        };
        let is_chosen = choice.attribute.is_some();
        if (is_chosen || !sounds_secret(name)) && !self.fills_sensitive_argument(module, block) {
            return Ok(());
        }
        let message = format!("the keys would come from `{}`, and may be secrets", self.list.text);
        Err(Obstacle::new(
            count,
            message,
            "Keys show in the code and in every plan. Give each element a name, and key by that.",
        ))
    }

    /// The value that would be the key goes into an argument that the provider hides.
    fn fills_sensitive_argument(&self, module: Module<'a>, block: &'a Item<'a>) -> bool {
        let indexes = block.value.descendants().filter(|expr| expr.is_path("count", "index"));
        indexes.filter_map(|index| module.parent(index)?.expr()).any(|read| {
            read.text.contains(self.list.text)
                && read.text.ends_with(&self.kind.step())
                && module.slot(read).member().is_some_and(|member| member.is_sensitive())
        })
    }
}

/// The list in each `LIST[count.index]` and `element(LIST, count.index)` of a block, if they all have the same one.
fn sole_indexed_list<'a>(module: Module<'a>, block: &'a Item<'a>, arena: &'a Arena) -> Option<&'a Expr<'a>> {
    let mut lists = Vec::new();
    for index in block.value.descendants().filter(|expr| expr.is_path("count", "index")) {
        let Some(parent) = module.parent(index).and_then(Node::expr) else { continue };
        match (&parent.kind, parent.args_of("element")) {
            (_, Some([list, _])) => lists.push(list),
            (ExprKind::Access(base, [first, ..]), _) if first.span.contains(index.span) => lists.push(base),
            (ExprKind::Access(_, steps), _) => {
                // The start of a traversal is no node of the tree, so it is parsed by itself.
                let step = steps.iter().find(|step| step.span.contains(index.span))?;
                let text = parent.slice(parent.span.head().gap_to(step.span));
                lists.push(arena.alloc(syntax::parse_expression(arena, text).ok()?));
            }
            _ => {}
        }
    }
    // The instances of another block are no list of keys.
    lists.retain(|list| !list.as_reference().is_some_and(|reference| reference.target.has_state()));
    let first = *lists.first()?;
    lists.iter().all(|list| list.text == first.text).then_some(first)
}

/// `count` takes a sensitive value, and `for_each` does not.
fn check_not_marked(module: Module<'_>, count: &Expr<'_>, part: &Expr<'_>) -> Outcome {
    // In a list that is written out, only the keys matter, and a sensitive key is not known.
    if module.through_locals(part).as_list().is_some() {
        return Ok(());
    }
    let why = match module.secrecy(part, Mark::Sensitive) {
        Secrecy::Plain => return Ok(()),
        Secrecy::Unknown => "may be sensitive, as it comes from a module that is not in the repository",
        Secrecy::Sensitive => "is sensitive",
    };
    Err(Obstacle::new(count, format!("`{}` {why}, and `for_each` takes no sensitive value", part.text), BY_HAND))
}

/// The list as each user of the module has it, the longest first.
fn possible_lists(module: Module<'_>, count: &Expr<'_>, list: &Expr<'_>, given: &Given) -> Outcome<Vec<Possibility>> {
    let possibilities = module.constants_given(list, given);
    let with_var_file =
        "Pass the values that it is applied with, as `--var-file FILE`. An empty file stands for the defaults.";
    if possibilities.all.iter().any(|possible| !matches!(possible.value, Constant::List(_))) {
        return Err(unknown_keys(count, &format!("the code does not show `{}` as a list", list.text), with_var_file));
    }
    if let Some(variable) = possibilities.open_variable {
        let name = module.block_of(variable).and_then(|block| block.label(0)).unwrap_or_default();
        let holder = module.project().holders(variable.file).first().map(|&id| module.project().module(id));
        return Err(match holder.is_some_and(|holder| holder.has_known_caller()) {
            true => {
                let why =
                    format!("only examples and tests here set `var.{name}`, and its real callers have other lists");
                unknown_keys(
                    count,
                    &why,
                    "Release `for_each` as a breaking change, for which callers write `moved` blocks.",
                )
            }
            false => unknown_keys(count, &format!("a flag or a caller elsewhere may set `var.{name}`"), with_var_file),
        });
    }
    let mut lists = possibilities.all;
    lists.sort_by_key(|possible| std::cmp::Reverse(elements(possible).len()));
    if lists.first().is_none_or(|longest| elements(longest).is_empty()) {
        return Err(unknown_keys(
            count,
            &format!("`{}` is empty wherever the code shows it", list.text),
            with_var_file,
        ));
    }
    Ok(lists)
}

fn unknown_keys(count: &Expr<'_>, why: &str, help: &str) -> Obstacle {
    Obstacle::new(count, format!("the keys cannot be worked out, as {why}"), help)
}

fn elements(list: &Possibility) -> &[Constant] {
    list.value.elements().unwrap_or_default()
}

/// The keys to try. The other attributes of the `sample` element come after those that name an object.
fn candidates(sample: Option<&Constant>, choice: &KeyChoice<'_>) -> Vec<KeyKind> {
    if let Some(name) = choice.attribute {
        return Vec::from_iter(is_identifier(name).then(|| KeyKind::Attribute(name.to_owned())));
    }
    let mut names = NAMING_ATTRIBUTES.map(str::to_owned).to_vec();
    if let Some(Constant::Map(attributes)) = sample {
        let usable = attributes.keys().filter(|name| is_identifier(name) && !sounds_secret(name));
        names.extend(usable.map(|name| name.to_string()));
    }
    [KeyKind::String, KeyKind::Number].into_iter().chain(names.into_iter().map(KeyKind::Attribute)).collect()
}

fn sounds_secret(name: &str) -> bool {
    const SECRETS: [&str; 10] = [
        "password",
        "passwd",
        "passphrase",
        "secret",
        "token",
        "credential",
        "api_key",
        "access_key",
        "private_key",
        "license_key",
    ];
    let name = name.to_lowercase();
    // In `secret_names`, the last word says that these are no secrets.
    let only_names_one = ["_name", "_id", "_arn", "_path"].iter().any(|end| name.trim_end_matches('s').ends_with(end));
    !only_names_one && SECRETS.iter().any(|word| name.contains(word))
}

enum Mismatch<'l> {
    NoKey,
    /// These two lists have different keys at one index.
    Disagree(&'l Possibility, &'l Possibility),
}

/// One set of `moved` blocks serves all users if each list is the start of the longest.
fn agreed_keys<'l>(lists: &'l [Possibility], kind: &KeyKind) -> Result<Vec<Arc<str>>, Mismatch<'l>> {
    let keys_of = |list: &Possibility| {
        let keys: Option<Vec<Arc<str>>> = elements(list).iter().map(|element| kind.key(element)).collect();
        keys.filter(|keys| BTreeSet::from_iter(keys).len() == keys.len()).ok_or(Mismatch::NoKey)
    };
    let (longest, others) = lists.split_first().ok_or(Mismatch::NoKey)?;
    let keys = keys_of(longest)?;
    for other in others {
        if !keys.starts_with(&keys_of(other)?) {
            return Err(Mismatch::Disagree(longest, other));
        }
    }
    Ok(keys)
}

impl KeyKind {
    fn key(&self, element: &Constant) -> Option<Arc<str>> {
        match (self, element) {
            (Self::String, Constant::String(_)) | (Self::Number, Constant::Number(_)) => element.to_text(),
            (Self::Attribute(name), Constant::Map(attributes)) => match attributes.get(name.as_str())? {
                Constant::String(key) => Some(key.clone()),
                _ => None,
            },
            _ => None,
        }
    }

    /// What follows an element to give its key.
    pub fn step(&self) -> String {
        if let Self::Attribute(name) = self { format!(".{name}") } else { String::new() }
    }
}
