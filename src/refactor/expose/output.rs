//! Gives each caller an output that repeats the called module's.

use rustc_hash::FxHashMap;

use super::callers::{self, CallOfModule, Naming};
use crate::module::{Module, Repetition};
use crate::refactor::{Change, Obstacle, Outcome, declaring};
use crate::rewrite::Block;
use crate::semantic::{Mark, Secrecy};
use crate::syntax::{ExprKind, Target};
use crate::text::Fix;

/// `None` where every caller passes it on already.
///
/// ```hcl
/// output "address" {
///   value = { for key, instance in module.node : key => instance.address }
/// }
/// ```
pub(crate) fn expose_output<'a>(module: Module<'a>, target: Target<'a>) -> Outcome<Option<Change>> {
    let Some(declaration) = module.declaration(target) else { return Ok(None) };
    if module.has_flag(target, "ephemeral") {
        let message = format!("`{target}` is ephemeral, and a root module can have no such output");
        return Err(Obstacle::new(declaration.header(), message, "Read it in the caller that needs it."));
    }
    let secrecy = match module.argument(target, "value") {
        _ if module.has_flag(target, "sensitive") => Secrecy::Sensitive,
        Some(value) => module.secrecy(value, Mark::Sensitive),
        None => Secrecy::Unknown,
    };

    let mut change = Change::new(declaration.header(), String::new(), Fix::default());
    let mut names = FxHashMap::from_iter([(module.id, vec![target.name().to_owned()])]);
    let mut added = Vec::new();
    for (caller, calls) in callers::upwards(module, declaration)? {
        let file = declaring::file_for(caller, "output")?;
        let description = module.argument(target, "description").map(|text| declaring::as_argument(module, text, file));
        let naming = if calls.len() == 1 { Naming::Same } else { Naming::AfterCall };
        let (mut own_names, mut blocks) = (Vec::<String>::new(), Vec::new());
        for call in &calls {
            for inner in names.get(&call.callee.id).into_iter().flatten() {
                let value = read_of(caller, call, inner);
                if let Some(existing) = output_with_value(caller, &value) {
                    own_names.push(existing.to_owned());
                    continue;
                }
                let taken: Vec<&str> = own_names.iter().map(String::as_str).collect();
                let name = callers::free_name(caller, call, Target::Output(inner), naming, &taken)?;
                let is_same_value =
                    value == format!("{}.{}", call.target, target.name()) && call.callee.id == module.id;
                let constraint = module.argument(target, "type").filter(|_| is_same_value);
                let output = Block::new("output")
                    .label(&name)
                    .optional_argument("description", description.as_ref())
                    .optional_argument("type", constraint.map(|text| declaring::as_argument(module, text, file)))
                    .argument("value", value)
                    .optional_argument("sensitive", (secrecy != Secrecy::Plain).then_some(true));
                blocks.push(output);
                declaring::report_readers_of_new_output(caller, &name, &mut change);
                added.push(format!("`output.{name}` in {}", caller.name()));
                own_names.push(name);
            }
        }
        if !blocks.is_empty() {
            change.fix.add(declaring::add_blocks(file, "output", blocks));
        }
        names.insert(caller.id, own_names);
    }
    if added.is_empty() {
        return Ok(None);
    }
    change.message = format!("`{target}` is now passed on by {}", added.join(", "));
    change.add_note("The next plan shows the new output.");
    if secrecy == Secrecy::Unknown {
        change.add_note("It is marked sensitive, as it comes from a module that tfmod cannot see.");
    }
    Ok(Some(change))
}

fn read_of(caller: Module<'_>, call: &CallOfModule<'_>, output: &str) -> String {
    let address = call.target;
    match caller.repetition(address) {
        Repetition::One => format!("{address}.{output}"),
        Repetition::Enabled(_) => format!("try({address}.{output}, null)"),
        Repetition::ForEach(_) => format!("{{ for key, instance in {address} : key => instance.{output} }}"),
        Repetition::Count(count) => match &caller.through_locals(count).kind {
            ExprKind::Conditional([_, yes, no]) if matches!((yes.text, no.text), ("1", "0") | ("0", "1")) => {
                format!("one({address}[*].{output})")
            }
            _ => format!("{address}[*].{output}"),
        },
    }
}

fn output_with_value<'a>(caller: Module<'a>, text: &str) -> Option<&'a str> {
    let has_it =
        |target: &Target<'_>| caller.argument(*target, "value").is_some_and(|value| value.unwrapped().text == text);
    caller.blocks_of("output").filter_map(|block| block.target()).find(has_it).map(Target::name)
}
