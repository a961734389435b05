//! Evaluates loops, splats, and the forms that differ where one instance of a module is evaluated.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::constant::{Constant, Presence, Symbol, TypeConstraint};
use super::constants::{Evaluation, Possibilities};
use super::conversion::{convert, may_become_text, unified};
use super::functions::may_fail;
use super::parts::{Elements, elements_of, part_of};
use crate::module::Module;
use crate::syntax::{Expr, For, Step, StepKind, Template};

impl Evaluation<'_> {
    /// The branch that is not taken often fails, so only its type counts.
    pub fn of_branch_taken(
        &mut self,
        module: Module<'_>,
        condition: &Expr<'_>,
        yes: &Expr<'_>,
        no: &Expr<'_>,
    ) -> Constant {
        let condition = self.of(module, condition).only();
        if let Some(flag) = condition.to_bool() {
            let (taken, other) = if flag { (yes, no) } else { (no, yes) };
            let value = self.of(module, taken).only();
            if !may_become_text(&value) {
                return value;
            }
            return unified(vec![value, self.of(module, other).only()]).swap_remove(0);
        }
        if !matches!(condition, Constant::Symbol(_)) {
            return if condition == Constant::Unknown { Constant::Unknown } else { Constant::Error };
        }
        match (self.of(module, yes).only(), self.of(module, no).only()) {
            (yes, no) if yes == no => yes,
            (Constant::Error, other) | (other, Constant::Error) => other,
            (yes, no) => self.not_known("?", &[condition, yes, no], Presence::MayFail),
        }
    }

    /// Unlike `try`, `lookup` fails on a null, and converts its default to the type of the map's values.
    pub fn prepare_lookup(&self, args: &[Expr<'_>], operands: &mut [Possibilities]) {
        let (Some(names), [map_expr, ..], [map, _key, default]) = (self.names, args, operands) else { return };
        names.must_not_be_null(&map.only(), "a `lookup` in a value that may be null");
        if let Some(TypeConstraint::Map(element)) = names.declared_type(map_expr).as_deref()
            && element.is_scalar()
        {
            default.all.iter_mut().for_each(|possibility| possibility.value = convert(&possibility.value, element));
        }
    }

    /// A string of literals with values between them.
    pub fn joined(&self, literals: &[Cow<'_, str>], values: &[Constant]) -> Constant {
        // A string inside a string is taken apart, so that it does not matter in which steps one was built.
        let mut parts = Vec::new();
        for (position, literal) in literals.iter().enumerate() {
            parts.push(Constant::String(literal.as_ref().into()));
            match values.get(position) {
                Some(Constant::Symbol(inner)) if let Some(Constant::List(pieces)) = inner.made_by("string") => {
                    parts.extend(pieces.iter().cloned());
                }
                // In a string, a number is the same as its digits.
                Some(Constant::Symbol(inner)) if let Some(number) = inner.made_by("as string") => {
                    parts.push(number.clone());
                }
                value => parts.extend(value.cloned()),
            }
        }
        let (mut pieces, mut text) = (Vec::new(), String::new());
        for part in parts {
            match part.to_text() {
                Some(known) => text += &known,
                None if part == Constant::Null => return Constant::Error,
                None => pieces.extend([Constant::String(std::mem::take(&mut text).into()), part]),
            }
        }
        pieces.push(Constant::String(text.into()));
        let presence = if values.iter().any(may_fail) { Presence::SureUnlessFailing } else { Presence::Sure };
        let is_empty = |piece: &Constant| piece.to_text().is_some_and(|text| text.is_empty());
        let is_path = |piece: &Constant| {
            self.names.zip(piece.to_text()).is_some_and(|(names, text)| names.files_at(&text).is_some())
        };
        match &pieces[..] {
            [text] => text.clone(),
            [before, only @ Constant::Symbol(_), after] if is_empty(before) && is_empty(after) => {
                convert(only, &Arc::new(TypeConstraint::String))
            }
            _ if pieces.iter().any(|piece| piece.has_gaps() || is_path(piece)) => {
                self.not_known("string", &pieces, presence)
            }
            _ => Constant::Symbol(Symbol::made("string", &Constant::List(pieces.into()), presence)),
        }
    }

    /// A heredoc, or a string with directives, is the same as another with the same text and the same values in it.
    pub fn of_unread_template(&mut self, module: Module<'_>, expr: &Expr<'_>, template: &Template<'_>) -> Constant {
        if self.names.is_none() {
            return Constant::Unknown;
        }
        let text = |text: &str| Constant::String(text.replace("\r\n", "\n").into());
        let mut pieces: Vec<Constant> = template.literals().map(|literal| text(expr.slice(literal))).collect();
        pieces.push(Constant::Bool(expr.text.starts_with("<<-")));
        for part in template.parts {
            match part.expr() {
                Some(inner) => {
                    pieces.push(text(expr.slice(part.span.head().gap_to(inner.span))));
                    pieces.push(text(expr.slice(inner.span.gap_to(part.span.tail()))));
                    // A directive may guard it, so a failure here is not one of the whole.
                    let value = self.of(module, inner).only();
                    pieces.push(if value == Constant::Error { Constant::Null } else { value });
                }
                None => pieces.push(text(expr.slice(part.span))),
            }
        }
        self.not_known("template", &pieces, Presence::Sure)
    }

    /// An object with these keys and values.
    pub fn object_of(&self, pairs: &[[Constant; 2]]) -> Constant {
        let mut object = BTreeMap::new();
        for [key, value] in pairs {
            match key.to_text() {
                Some(key) if *value != Constant::Error => object.insert(key, value.clone()),
                _ => return self.not_known("object", pairs.as_flattened(), Presence::MayBeNull),
            };
        }
        Constant::Map(Arc::new(object))
    }

    pub fn of_loop(&mut self, module: Module<'_>, expr: &Expr<'_>, for_loop: &For<'_>) -> Constant {
        let collection = self.of(module, &for_loop.collection).only();
        let (elements, over) = match elements_of(&collection) {
            Elements::Known(elements) => (elements, None),
            Elements::Symbolic { collection, key, value } => (vec![(key, value)], Some(collection)),
            Elements::None if collection == Constant::Unknown => return Constant::Unknown,
            Elements::None => return Constant::Error,
        };
        // For each element that may be kept: its condition, its key and its value.
        let mut results: Vec<[Constant; 3]> = Vec::new();
        for (key, value) in elements {
            let outer = self.bound.len();
            self.bound.extend(for_loop.variables.iter().rev().map(|&name| name.into()).zip([value, key]));
            let mut evaluate =
                |part: Option<&Expr<'_>>| part.map_or(Constant::Bool(true), |part| self.of(module, part).only());
            let condition = evaluate(for_loop.condition.as_ref());
            if condition.to_bool() != Some(false) {
                results.push([condition, evaluate(for_loop.key.as_ref()), evaluate(Some(&for_loop.value))]);
            }
            self.bound.truncate(outer);
        }

        let groups = expr.slice(for_loop.value.span.gap_to(expr.span.tail())).trim_start().starts_with("...");
        let is_decided = |[condition, key, value]: &[Constant; 3]| {
            condition.to_bool().is_some() && key.to_text().is_some() && *value != Constant::Error
        };
        if !results.is_empty() && (over.is_some() || !results.iter().all(is_decided)) {
            let operands: Vec<Constant> = results.into_iter().flatten().chain(over).collect();
            return self.not_known(if groups { "for..." } else { "for" }, &operands, Presence::MayFail);
        }
        if for_loop.key.is_none() {
            return Constant::List(results.into_iter().map(|[_, _, value]| value).collect());
        }
        let mut by_key: BTreeMap<Arc<str>, Vec<Constant>> = BTreeMap::new();
        for [_, key, value] in results {
            by_key.entry(key.to_text().unwrap_or_default()).or_default().push(value);
        }
        if groups {
            return Constant::map_of(by_key.into_iter().map(|(key, values)| (key, Constant::List(values.into()))));
        }
        if by_key.values().any(|values| values.len() > 1) {
            return Constant::Error;
        }
        Constant::map_of(by_key.into_iter().filter_map(|(key, mut values)| Some((key, values.pop()?))))
    }

    /// Takes steps that may hold splats.
    pub fn after_steps(&mut self, module: Module<'_>, mut value: Constant, mut steps: &[Step<'_>]) -> Constant {
        while let Some((step, rest)) = steps.split_first() {
            steps = rest;
            let key = match &step.kind {
                StepKind::Attribute(name) | StepKind::DottedIndex(name) => Constant::String((*name).into()),
                StepKind::Index(index) => self.of(module, index).only(),
                StepKind::Splat => return self.of_each_element(module, &value, rest),
                // After `.*`, an index in brackets picks from the whole list.
                StepKind::DottedSplat => {
                    let own = rest.iter().take_while(|step| !matches!(step.kind, StepKind::Index(_))).count();
                    value = self.of_each_element(module, &value, &rest[..own]);
                    steps = &rest[own..];
                    continue;
                }
            };
            value = part_of(&value, &key).unwrap_or_else(|| self.not_known("[]", &[value, key], Presence::MayFail));
        }
        value
    }

    fn of_each_element(&mut self, module: Module<'_>, list: &Constant, steps: &[Step<'_>]) -> Constant {
        let elements = match (list, elements_of(list)) {
            (Constant::Unknown | Constant::Error, _) => return list.clone(),
            (_, Elements::Symbolic { collection, value, .. }) => {
                let each = self.after_steps(module, value, steps);
                return self.not_known("[*]", &[collection, each], Presence::MayFail);
            }
            (Constant::Null, _) => &[],
            _ => list.elements().unwrap_or(std::slice::from_ref(list)),
        };
        let results: Vec<Constant> =
            elements.iter().map(|element| self.after_steps(module, element.clone(), steps)).collect();
        if results.contains(&Constant::Error) { Constant::Error } else { Constant::List(results.into()) }
    }
}
