//! Writes a digest from the output of `terraform providers schema -json`.

use std::collections::BTreeMap;
use std::fmt::Write;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::Subject;
use super::digest::flag;

#[derive(Debug, thiserror::Error)]
pub(crate) enum SchemaError {
    #[error("it is not JSON: {0}")]
    Json(#[from] serde_json::Error),
    #[error("it has no `provider_schemas`, so it is not the output of `terraform providers schema -json`")]
    NoProviders,
}

pub(crate) fn digest_of(json: &str) -> Result<String, SchemaError> {
    let document: Value = serde_json::from_str(json.trim_start_matches('\u{feff}'))?;
    let providers = document["provider_schemas"].as_object().ok_or(SchemaError::NoProviders)?;
    let mut writer = DigestWriter::default();
    for (address, provider) in providers {
        let short_name = address.rsplit('/').next().unwrap_or(address);
        writer.top_level(Subject::Provider, short_name, &provider["provider"]);
        for (subject, key) in [(Subject::Resource, "resource_schemas"), (Subject::Data, "data_source_schemas")] {
            for (name, schema) in entries(&provider[key]) {
                writer.top_level(subject, name, schema);
            }
        }
    }
    Ok(writer.lines.iter().flat_map(|(key, members)| [key, members, "\n"]).collect())
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten().filter(|(name, _)| crate::syntax::is_identifier(name))
}

#[derive(Default)]
struct DigestWriter {
    lines: BTreeMap<String, String>,
    /// Equal nested blocks share a line, which keeps the recursive schemas of aws small.
    nested: FxHashMap<String, String>,
}

impl DigestWriter {
    fn top_level(&mut self, subject: Subject, name: &str, schema: &Value) {
        let members = self.members(&schema["block"]);
        self.lines.insert(format!("{}{name}", subject.prefix()), members);
        if schema["block"]["deprecated"] == true {
            self.lines.insert(format!("!{}{name}", subject.prefix()), String::new());
        }
    }

    fn members(&mut self, block: &Value) -> String {
        let mut line = String::new();
        for (name, attribute) in entries(&block["attributes"]) {
            let nested = &attribute["nested_type"];
            let flags = flags(&[
                (flag::REQUIRED, attribute["required"] == true),
                (flag::OPTIONAL, attribute["optional"] == true),
                (flag::COMPUTED, attribute["computed"] == true),
                (flag::SENSITIVE, attribute["sensitive"] == true),
                (flag::NESTED, nested.is_object()),
                (flag::DEPRECATED, attribute["deprecated"] == true),
            ]);
            let code = if nested.is_object() { self.nesting(nested, nested) } else { self.code(&attribute["type"]) };
            let _ = write!(line, " {name}:{flags}:{code}");
        }
        for (name, nested) in entries(&block["block_types"]) {
            let flags = flags(&[
                (flag::BLOCK, true),
                (flag::REQUIRED, nested["min_items"].as_u64().is_some_and(|least| least > 0)),
                // Terraform does not print this for a block, but `scripts/read-schema` does.
                (flag::COMPUTED, nested["computed"] == true),
                (flag::AT_MOST_ONE, nested["max_items"] == 1 || nested["nesting_mode"] == "single"),
                (flag::DEPRECATED, nested["block"]["deprecated"] == true),
            ]);
            let _ = write!(line, " {name}:{flags}:{}", self.nesting(nested, &nested["block"]));
        }
        line
    }

    fn nesting(&mut self, nested: &Value, block: &Value) -> String {
        let members = self.members(block);
        format!("{}{}", collection_code(&nested["nesting_mode"]), self.share(members))
    }

    fn code(&mut self, value_type: &Value) -> String {
        match (value_type.as_str(), &value_type[0]) {
            (Some("string"), _) => "s".into(),
            (Some("number"), _) => "n".into(),
            (Some("bool"), _) => "b".into(),
            (None, kind) if kind == "object" => {
                let mut members = String::new();
                for (name, inner) in entries(&value_type[1]) {
                    let _ = write!(members, " {name}:{}:{}", flag::OPTIONAL, self.code(inner));
                }
                self.share(members)
            }
            (None, kind) if !collection_code(kind).is_empty() => {
                format!("{}{}", collection_code(kind), self.code(&value_type[1]))
            }
            _ => "?".into(),
        }
    }

    fn share(&mut self, members: String) -> String {
        let next = format!("#{:x}", self.nested.len());
        let id = self.nested.entry(members.clone()).or_insert(next).clone();
        self.lines.entry(id.clone()).or_insert(members);
        id
    }
}

fn flags(candidates: &[(char, bool)]) -> String {
    candidates.iter().filter(|(_, set)| *set).map(|(flag, _)| flag).collect()
}

fn collection_code(kind: &Value) -> &'static str {
    match kind.as_str() {
        Some("list") => "L",
        Some("set") => "S",
        Some("map") => "M",
        _ => "",
    }
}
