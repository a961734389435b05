//! Places inside the inputs of a call, and changes to those inputs.

use std::sync::Arc;

use crate::semantic::{Constant, Inputs, Type};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Key {
    Name(Arc<str>),
    Position(usize),
}

/// It starts with the name of an input. The empty path is the call itself.
pub(super) type Path = Vec<Key>;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum InputEdit {
    /// In the object at `holder`.
    Rename {
        holder: Path,
        from: Arc<str>,
        to: Arc<str>,
    },
    Set {
        holder: Path,
        name: Arc<str>,
        value: Constant,
    },
    Reshape {
        path: Path,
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
    pub fn relocations(&self, inputs: &Inputs) -> Option<(Path, Vec<Relocation>)> {
        match self {
            Self::Rename { holder, from, to } => {
                let (from, to) = (with(holder, Key::Name(from.clone())), with(holder, Key::Name(to.clone())));
                Some((from.clone(), vec![Relocation { from, to }]))
            }
            Self::Set { .. } => None,
            Self::Reshape { path, shape } => {
                let (Key::Name(name), holder) = path.split_last()? else { return None };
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
                let Some((Key::Name(name), holder)) = path.split_last() else { return };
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
    fn relocations(&self, path: &[Key], value: &Constant) -> Vec<Relocation> {
        let position = |position| with(path, Key::Position(position));
        let elements = value.elements().unwrap_or_default().iter().enumerate();
        let to_key = |index: usize, key: Arc<str>| Relocation { from: position(index), to: with(path, Key::Name(key)) };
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
    from: Path,
    to: Path,
}

impl Relocation {
    pub fn forward(&self, path: &[Key]) -> Option<Path> {
        Some([&self.to, path.strip_prefix(&self.from[..])?].concat())
    }

    pub fn back(&self, path: &[Key]) -> Option<Path> {
        Some([&self.from, path.strip_prefix(&self.to[..])?].concat())
    }
}

/// The same inputs without the one at `path`. `None` where they have none there.
pub(super) fn without(inputs: &Inputs, path: &[Key]) -> Option<Inputs> {
    let (Key::Name(name), holder) = path.split_last()? else { return None };
    object_at(inputs, holder)?.get(name)?;
    let mut rest = inputs.clone();
    change_object(&mut rest, holder, &|object| drop(object.remove(name)));
    Some(rest)
}

fn change_object(object: &mut Inputs, path: &[Key], change: &dyn Fn(&mut Inputs)) {
    match path.split_first() {
        None => change(object),
        Some((Key::Name(name), rest)) => {
            object.get_mut(name).into_iter().for_each(|value| change_value(value, rest, change))
        }
        Some((Key::Position(_), _)) => {}
    }
}

fn change_value(value: &mut Constant, path: &[Key], change: &dyn Fn(&mut Inputs)) {
    match (value, path.split_first()) {
        (Constant::Map(entries), _) => change_object(Arc::make_mut(entries), path, change),
        (Constant::List(elements), Some((Key::Position(position), rest))) => {
            Arc::make_mut(elements).get_mut(*position).into_iter().for_each(|value| change_value(value, rest, change));
        }
        _ => {}
    }
}

/// The object at a path.
pub(super) fn object_at<'i>(inputs: &'i Inputs, path: &[Key]) -> Option<&'i Inputs> {
    let Some((first, rest)) = path.split_first() else { return Some(inputs) };
    let Key::Name(first) = first else { return None };
    let mut value = inputs.get(first)?;
    for key in rest {
        value = match (value, key) {
            (Constant::Map(entries), Key::Name(name)) => entries.get(name)?,
            (Constant::List(elements), Key::Position(position)) => elements.get(*position)?,
            _ => return None,
        };
    }
    if let Constant::Map(entries) = value { Some(entries) } else { None }
}

/// The type of the part of a value that `path` leads to.
pub(super) fn type_at<'t>(mut constraint: &'t Type, path: &[Key]) -> Option<&'t Type> {
    for key in path {
        constraint = match (constraint, key) {
            (Type::Any, _) => constraint,
            (Type::List(element) | Type::Set(element) | Type::Map(element), _) => element,
            (Type::Tuple(elements), Key::Position(position)) => elements.get(*position)?,
            (Type::Object(attributes), Key::Name(name)) => &attributes.get(name)?.constraint,
            _ => return None,
        };
    }
    Some(constraint)
}

pub(super) fn with(path: &[Key], key: Key) -> Path {
    [path, &[key]].concat()
}

/// Such as `listeners.http.rules[0]`.
pub(super) fn spelled(path: &[Key]) -> String {
    let mut text = String::new();
    for key in path {
        match key {
            Key::Name(name) if text.is_empty() => text += name,
            Key::Name(name) => text += &format!(".{name}"),
            Key::Position(position) => text += &format!("[{position}]"),
        }
    }
    text
}
