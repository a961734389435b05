//! What a module offers to its callers, and asks of them. Override files are applied.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::values::{Constant, Names, TypeConstraint};
use crate::module::Module;
use crate::syntax::{Expr, Item, Target};

pub(crate) struct Interface<'a> {
    pub variables: BTreeMap<&'a str, Variable<'a>>,
    pub outputs: BTreeMap<&'a str, Output<'a>>,
    /// The resources and the calls, whose addresses are in the state of each user.
    pub resources: BTreeMap<Target<'a>, Resource<'a>>,
    /// Each provider that it declares or uses, by its local name.
    pub providers: BTreeMap<&'a str, ProviderRequirement<'a>>,
}

pub(crate) struct Variable<'a> {
    pub description: Option<&'a Expr<'a>>,
    pub constraint: Option<&'a Expr<'a>>,
    /// A variable with no default is required.
    pub default: Option<&'a Expr<'a>>,
    pub is_sensitive: bool,
    pub is_ephemeral: bool,
}

/// What a variable makes of the value that it is given, or of none.
pub(crate) struct VariableValue {
    pub constraint: Arc<TypeConstraint>,
    pub default: Option<Constant>,
    pub is_nullable: bool,
}

/// A default or a type reads no names.
pub(crate) struct NoNames;

impl Names for NoNames {
    fn value_of(&self, _: Target<'_>) -> Constant {
        Constant::Error
    }
}

pub(crate) struct Output<'a> {
    pub block: &'a Item<'a>,
    pub description: Option<&'a Expr<'a>>,
    pub value: Option<&'a Expr<'a>>,
}

pub(crate) struct Resource<'a> {
    /// The `prevent_destroy` that protects it.
    pub protection: Option<&'a Item<'a>>,
    /// The provisioners that run when it is destroyed.
    pub destroy_provisioners: Vec<&'a Item<'a>>,
}

pub(crate) struct ProviderRequirement<'a> {
    pub source: Option<&'a Expr<'a>>,
    pub version: Option<&'a Expr<'a>>,
}

impl<'a> Interface<'a> {
    pub fn of(module: Module<'a>) -> Self {
        let mut interface = Self {
            variables: BTreeMap::new(),
            outputs: BTreeMap::new(),
            resources: BTreeMap::new(),
            providers: BTreeMap::new(),
        };
        for (target, block) in module.declarations() {
            match target {
                Target::Variable(name) => {
                    interface.variables.entry(name).or_insert_with(|| Variable::of(module, target));
                }
                Target::Output(name) => {
                    interface.outputs.entry(name).or_insert_with(|| Output::of(module, target, block));
                }
                Target::Resource(..) | Target::Module(_) => {
                    interface.resources.entry(target).or_insert_with(|| Resource::of(module, target));
                }
                _ => {}
            }
        }
        for name in module.provider_names() {
            let entry = module.provider_entries().filter(|entry| entry.name() == name).last();
            let source = entry.and_then(|entry| entry.value_of("source"));
            interface
                .providers
                .insert(name, ProviderRequirement { source, version: entry.and_then(Item::provider_version) });
        }
        interface
    }
}

impl<'a> Variable<'a> {
    /// The declared type of what an expression such as `var.site.tags` reads, also through local values.
    pub fn type_read_by(module: Module<'a>, read: &'a Expr<'a>) -> Option<&'a Arc<TypeConstraint>> {
        let reference = module.through_locals(read).as_reference()?;
        let Target::Variable(name) = reference.target else { return None };
        let mut declared = &Self::values_of(module).get(name)?.constraint;
        for step in reference.rest {
            declared = match &**declared {
                TypeConstraint::List(element) | TypeConstraint::Map(element) if !step.is_splat() => element,
                TypeConstraint::Object(attributes) => &attributes.get(step.key()?)?.constraint,
                _ => return None,
            };
        }
        Some(declared)
    }

    /// The type and the default of each variable of a module, evaluated.
    pub fn values_of(module: Module<'a>) -> &'a BTreeMap<Arc<str>, VariableValue> {
        module.remembered(|| {
            let mut evaluate = |expr: &Expr<'_>| module.value_in(expr, &NoNames, &Vec::new());
            let mut values = BTreeMap::new();
            for (target, _) in module.declarations() {
                let Target::Variable(name) = target else { continue };
                let value = VariableValue {
                    constraint: match module.argument(target, "type") {
                        Some(constraint) => TypeConstraint::of(constraint, &mut evaluate),
                        None => Arc::new(TypeConstraint::Any),
                    },
                    default: module.argument(target, "default").map(&mut evaluate),
                    is_nullable: module.argument(target, "nullable").is_none_or(|flag| flag.text != "false"),
                };
                values.insert(name.into(), value);
            }
            values
        })
    }

    fn of(module: Module<'a>, target: Target<'a>) -> Self {
        Self {
            description: module.argument(target, "description"),
            constraint: module.argument(target, "type"),
            default: module.argument(target, "default"),
            is_sensitive: module.has_flag(target, "sensitive"),
            is_ephemeral: module.has_flag(target, "ephemeral"),
        }
    }
}

impl<'a> Output<'a> {
    fn of(module: Module<'a>, target: Target<'a>, block: &'a Item<'a>) -> Self {
        Self { block, description: module.argument(target, "description"), value: module.argument(target, "value") }
    }
}

impl<'a> Resource<'a> {
    fn of(module: Module<'a>, target: Target<'a>) -> Self {
        let mut resource = Self { protection: None, destroy_provisioners: Vec::new() };
        for part in module.declarations_of(target) {
            let flag = part.get("lifecycle").and_then(|lifecycle| lifecycle.get("prevent_destroy"));
            resource.protection =
                resource.protection.or(flag.filter(|flag| flag.value.text.trim_matches('"') != "false"));
            resource
                .destroy_provisioners
                .extend(part.all("provisioner").filter(|provisioner| provisioner.runs_on_destroy()));
        }
        resource
    }
}

impl Item<'_> {
    /// It is a provisioner with `when = destroy`.
    pub fn runs_on_destroy(&self) -> bool {
        self.name() == "provisioner" && self.value_of("when").and_then(Expr::word) == Some("destroy")
    }
}
