//! Places inside the inputs of a call, and changes to those inputs.

use std::sync::Arc;

use crate::semantic::{Constant, Inputs, TypeConstraint};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum PathStep {
    Name(Arc<str>),
    Position(usize),
}

/// It starts with the name of an input. The empty path is the call itself.
pub(super) type InputPath = Vec<PathStep>;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum InputEdit {
    /// In the object at `holder`.
    Rename {
        holder: InputPath,
        from: Arc<str>,
        to: Arc<str>,
    },
    Set {
        holder: InputPath,
        name: Arc<str>,
        value: Constant,
    },
    Reshape {
        path: InputPath,
        shape: NewShape,
    },
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum NewShape {
    /// The value becomes the one element of a list.
    InList,
    /// Each element's position becomes its key.
    ListAsMap,
    /// Each element's value of `key` becomes its key.
    ListByKey {
        key: Arc<str>,
        fate: KeyFate,
    },
    MapAsList,
    /// A list of one element becomes that element, and an empty one becomes null.
    OnlyElement,
}

/// Whether an element still has the entry that has given it its key.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum KeyFate {
    Stays,
    Leaves,
}

impl InputEdit {
    /// The path whose value this takes away or gives another form, and where the parts of that value go.
    pub fn relocations(&self, inputs: &Inputs) -> Option<(InputPath, Vec<Relocation>)> {
        match self {
            Self::Rename { holder, from, to } => {
                let (from, to) = (with(holder, PathStep::Name(from.clone())), with(holder, PathStep::Name(to.clone())));
                Some((from.clone(), vec![Relocation { from, to }]))
            }
            Self::Set { .. } => None,
            Self::Reshape { path, shape } => {
                let (PathStep::Name(name), holder) = path.split_last()? else { return None };
                Some((path.clone(), shape.relocations(path, object_at(inputs, holder)?.get(name)?)))
            }
        }
    }

    pub fn apply(&self, inputs: &mut Inputs) {
        match self {
            Self::Rename { holder, from, to } => change_object(inputs, holder, &|object| {
                if let Some(value) = object.remove(from) {
                    object.insert(to.clone(), value);
                }
            }),
            Self::Set { holder, name, value } => {
                change_object(inputs, holder, &|object| drop(object.insert(name.clone(), value.clone())));
            }
            Self::Reshape { path, shape } => {
                let Some((PathStep::Name(name), holder)) = path.split_last() else { return };
                change_object(inputs, holder, &|object| {
                    if let Some(value) = object.get(name).and_then(|value| shape.of(value)) {
                        object.insert(name.clone(), value);
                    }
                });
            }
        }
    }
}

impl NewShape {
    /// `None` where the value cannot take this shape.
    pub fn of(&self, value: &Constant) -> Option<Constant> {
        match (self, value) {
            (Self::InList, Constant::List(_) | Constant::Set(_)) => None,
            (Self::InList, _) => Some(Constant::List([value.clone()].into())),
            (Self::ListAsMap, Constant::List(elements)) => Some(Constant::map_of(
                elements.iter().enumerate().map(|(position, element)| (position.to_string(), element.clone())),
            )),
            (Self::ListByKey { key, fate }, Constant::List(elements)) => {
                let mut map = Inputs::new();
                for element in elements.iter() {
                    let Constant::Map(entries) = element else { return None };
                    let Constant::String(own_key) = entries.get(key)? else { return None };
                    let kept = entries.iter().filter(|(name, _)| *name != key || *fate == KeyFate::Stays);
                    let element = Constant::map_of(kept.map(|(name, part)| (name.clone(), part.clone())));
                    if map.insert(own_key.clone(), element).is_some() {
                        return None;
                    }
                }
                Some(Constant::Map(Arc::new(map)))
            }
            (Self::MapAsList, Constant::Map(entries)) => Some(Constant::List(entries.values().cloned().collect())),
            (Self::OnlyElement, Constant::List(elements)) if elements.len() <= 1 => {
                Some(elements.first().cloned().unwrap_or(Constant::Null))
            }
            _ => None,
        }
    }

    /// Where the parts of `value`, which is at `path`, are once it has this shape.
    fn relocations(&self, path: &[PathStep], value: &Constant) -> Vec<Relocation> {
        let position = |position| with(path, PathStep::Position(position));
        let elements = value.elements().unwrap_or_default().iter().enumerate();
        let to_key =
            |index: usize, key: Arc<str>| Relocation { from: position(index), to: with(path, PathStep::Name(key)) };
        match self {
            Self::InList => vec![Relocation { from: path.to_vec(), to: position(0) }],
            Self::OnlyElement => vec![Relocation { from: position(0), to: path.to_vec() }],
            Self::ListAsMap => elements.map(|(index, _)| to_key(index, index.to_string().into())).collect(),
            Self::ListByKey { key, .. } => {
                let relocation = |(index, element): (usize, &Constant)| match element {
                    Constant::Map(entries) => Some(to_key(index, entries.get(key)?.to_text()?)),
                    _ => None,
                };
                elements.filter_map(relocation).collect()
            }
            // Its text may become a `for` expression, in which no key can be edited.
            Self::MapAsList => Vec::new(),
        }
    }
}

/// An edit takes all that is at one path to another.
pub(super) struct Relocation {
    from: InputPath,
    to: InputPath,
}

impl Relocation {
    pub fn forward(&self, path: &[PathStep]) -> Option<InputPath> {
        Some([&self.to, path.strip_prefix(&self.from[..])?].concat())
    }

    pub fn back(&self, path: &[PathStep]) -> Option<InputPath> {
        Some([&self.from, path.strip_prefix(&self.to[..])?].concat())
    }
}

/// The same inputs without the one at `path`. `None` where they have none there.
pub(super) fn without(inputs: &Inputs, path: &[PathStep]) -> Option<Inputs> {
    let (PathStep::Name(name), holder) = path.split_last()? else { return None };
    object_at(inputs, holder)?.get(name)?;
    let mut rest = inputs.clone();
    change_object(&mut rest, holder, &|object| drop(object.remove(name)));
    Some(rest)
}

fn change_object(object: &mut Inputs, path: &[PathStep], change: &dyn Fn(&mut Inputs)) {
    match path.split_first() {
        None => change(object),
        Some((PathStep::Name(name), rest)) => {
            object.get_mut(name).into_iter().for_each(|value| change_value(value, rest, change))
        }
        Some((PathStep::Position(_), _)) => {}
    }
}

fn change_value(value: &mut Constant, path: &[PathStep], change: &dyn Fn(&mut Inputs)) {
    match (value, path.split_first()) {
        (Constant::Map(entries), _) => change_object(Arc::make_mut(entries), path, change),
        (Constant::List(elements), Some((PathStep::Position(position), rest))) => {
            Arc::make_mut(elements).get_mut(*position).into_iter().for_each(|value| change_value(value, rest, change));
        }
        _ => {}
    }
}

/// The object at a path.
pub(super) fn object_at<'i>(inputs: &'i Inputs, path: &[PathStep]) -> Option<&'i Inputs> {
    let Some((first, rest)) = path.split_first() else { return Some(inputs) };
    let PathStep::Name(first) = first else { return None };
    let mut value = inputs.get(first)?;
    for key in rest {
        value = match (value, key) {
            (Constant::Map(entries), PathStep::Name(name)) => entries.get(name)?,
            (Constant::List(elements), PathStep::Position(position)) => elements.get(*position)?,
            _ => return None,
        };
    }
    if let Constant::Map(entries) = value { Some(entries) } else { None }
}

/// The type of the part of a value that `path` leads to.
pub(super) fn type_at<'t>(mut constraint: &'t TypeConstraint, path: &[PathStep]) -> Option<&'t TypeConstraint> {
    for key in path {
        constraint = match (constraint, key) {
            (TypeConstraint::Any, _) => constraint,
            (TypeConstraint::List(element) | TypeConstraint::Set(element) | TypeConstraint::Map(element), _) => element,
            (TypeConstraint::Tuple(elements), PathStep::Position(position)) => elements.get(*position)?,
            (TypeConstraint::Object(attributes), PathStep::Name(name)) => &attributes.get(name)?.constraint,
            _ => return None,
        };
    }
    Some(constraint)
}

pub(super) fn with(path: &[PathStep], key: PathStep) -> InputPath {
    [path, &[key]].concat()
}

/// Such as `listeners.http.rules[0]`.
pub(super) fn spelled(path: &[PathStep]) -> String {
    let mut text = String::new();
    for key in path {
        match key {
            PathStep::Name(name) if text.is_empty() => text += name,
            PathStep::Name(name) => text += &format!(".{name}"),
            PathStep::Position(position) => text += &format!("[{position}]"),
        }
    }
    text
}
