//! Gives a JSON file the form of HCL, so that its blocks and references count like any others.

use std::ops::Range;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::kind::FileKind;
use super::translation::Translation;
use crate::syntax::{self, Arena, is_identifier};

pub(super) fn to_hcl(json: &str, kind: FileKind) -> Result<Translation, serde_json::Error> {
    let content = json.trim_start_matches('\u{feff}');
    // Unlike a raw value, this limits the depth, on which the recursion below relies.
    serde_json::from_str::<serde_json::Value>(content)?;
    let mut writer = HclWriter { json, kind, hcl: Translation::default() };
    writer.write_members(Some(""), serde_json::from_str(content)?)?;
    Ok(writer.hcl)
}

type WriteResult = Result<(), serde_json::Error>;

struct HclWriter<'j> {
    json: &'j str,
    kind: FileKind,
    hcl: Translation,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Strings {
    Values,
    /// Each holds a reference with no `${…}` round it.
    Addresses,
}

impl<'j> HclWriter<'j> {
    /// `block` is the keyword of the block whose body this is: empty for the file, and `None` for a plain object.
    fn write_members(&mut self, block: Option<&str>, object: &'j RawValue) -> WriteResult {
        for (key, value) in members(object)? {
            let name: String = serde_json::from_str(key.get())?;
            if block.is_some() && name == "//" {
                continue;
            }
            match block.and_then(|block| label_count(self.kind, block, &name, value)) {
                Some(count) => self.write_blocks(&name, key, &[], count, value)?,
                // Terraform refuses such a file, and nothing is known about what it holds.
                None if block == Some("") && self.kind.is_configuration() => {}
                None => {
                    let is_address = block.is_some_and(|block| holds_addresses(block, &name));
                    self.write_string(key, Strings::Values)?;
                    self.hcl.push_separator(" = ");
                    self.write_value(value, if is_address { Strings::Addresses } else { Strings::Values })?;
                    self.hcl.push_separator("\n");
                }
            }
        }
        Ok(())
    }

    /// Writes the blocks in `content`, which nests one object for each label that is still missing.
    fn write_blocks(
        &mut self,
        keyword: &str,
        key: &'j RawValue,
        labels: &[&'j RawValue],
        count: usize,
        content: &'j RawValue,
    ) -> WriteResult {
        if content.get().starts_with('[') {
            for element in serde_json::from_str::<Vec<&RawValue>>(content.get())? {
                self.write_blocks(keyword, key, labels, count, element)?;
            }
        } else if labels.len() < count {
            for (label, inner) in members(content)? {
                if label.get() != "\"//\"" {
                    self.write_blocks(keyword, label, &[labels, &[label]].concat(), count, inner)?;
                }
            }
        } else if content.get().starts_with('{') {
            // Several blocks share the outer keys, so only the innermost one shows where this block is.
            self.hcl.push(keyword, self.range_of(key));
            for label in labels {
                let label = serde_json::to_string(&serde_json::from_str::<String>(label.get())?)?;
                self.hcl.push_separator(" ");
                self.hcl.push(&label, self.range_of(key));
            }
            self.hcl.push_separator(" ");
            self.write_object(Some(keyword), content)?;
            self.hcl.push_separator("\n");
        }
        Ok(())
    }

    fn write_object(&mut self, block: Option<&str>, object: &'j RawValue) -> WriteResult {
        let range = self.range_of(object);
        self.hcl.push("{", range.start..range.start + 1);
        self.write_members(block, object)?;
        self.hcl.push("}", range.end - 1..range.end);
        Ok(())
    }

    fn write_value(&mut self, value: &'j RawValue, strings: Strings) -> WriteResult {
        let range = self.range_of(value);
        match value.get().as_bytes().first() {
            Some(b'{') => self.write_object(None, value)?,
            Some(b'"') => self.write_string(value, strings)?,
            Some(b'[') => {
                self.hcl.push("[", range.start..range.start + 1);
                for (position, element) in serde_json::from_str::<Vec<&RawValue>>(value.get())?.into_iter().enumerate()
                {
                    self.hcl.push_separator(if position == 0 { "" } else { ", " });
                    self.write_value(element, strings)?;
                }
                self.hcl.push("]", range.end - 1..range.end);
            }
            _ => self.hcl.push(value.get(), range),
        }
        Ok(())
    }

    fn write_string(&mut self, string: &'j RawValue, strings: Strings) -> WriteResult {
        let (value, range) = (serde_json::from_str::<String>(string.get())?, self.range_of(string));
        if strings == Strings::Addresses && is_address(&value) {
            self.hcl.push(&value, range.start + 1..range.end - 1);
            return Ok(());
        }
        // JSON may spell any character with an escape, even inside `${…}`, where HCL takes none.
        let mut text = serde_json::to_string(&value)?;
        if self.kind == FileKind::Variables {
            // These strings are not templates.
            text = text.replace('$', "\\u0024");
        }
        self.hcl.push(&text, range);
        Ok(())
    }

    /// A raw value borrows the text that it was read from.
    fn range_of(&self, value: &'j RawValue) -> Range<usize> {
        let start = value.get().as_ptr().addr() - self.json.as_ptr().addr();
        start..start + value.get().len()
    }
}

/// How many labels the block `name` has inside the block `parent`. `None` for an argument.
/// JSON writes both alike, so only the language's own blocks can be told.
fn label_count(kind: FileKind, parent: &str, name: &str, value: &RawValue) -> Option<usize> {
    use FileKind::{Component, Configuration, OtherHcl, Override, Terragrunt, Test};
    Some(match (kind, parent, name) {
        (Configuration | Override, "", "resource" | "data" | "ephemeral" | "action") => 2,
        (Configuration | Override, "", "variable" | "output" | "module" | "provider" | "check") => 1,
        (Configuration | Override, "", "locals" | "terraform" | "moved" | "removed" | "import") => 0,
        (Configuration | Override, "check", "data") => 2,
        (Configuration | Override, "resource" | "data" | "ephemeral" | "module" | "removed", "lifecycle") => 0,
        (Configuration | Override, "lifecycle", "action_trigger") => 0,
        (Configuration | Override, "resource" | "removed", "provisioner") => 1,

        (Test, "", "run" | "variable" | "provider" | "mock_provider") | (Test, "run", "variable") => 1,
        (Test, "" | "mock_provider", "mock_resource" | "mock_data") => 1,
        (Test, "" | "run" | "mock_provider", "override_resource" | "override_data" | "override_module") => 0,
        (Test, "" | "run", "variables") | (Test, "run", "module" | "plan_options" | "assert") => 0,

        (Component, "", "component" | "stack" | "variable" | "output") => 1,
        (Component, "", "locals" | "removed" | "required_providers") => 0,

        (Terragrunt | OtherHcl, "", "terraform" | "locals" | "dependencies" | "remote_state") => 0,
        (Terragrunt | OtherHcl, "", "dependency" | "generate" | "feature" | "unit" | "stack") => 1,
        (Terragrunt | OtherHcl, "terraform", "extra_arguments") => 1,
        (Terragrunt | OtherHcl, "", "include") => {
            let is_path = |(key, path): &(&RawValue, &RawValue)| key.get() == "\"path\"" && path.get().starts_with('"');
            usize::from(!members(value).ok()?.iter().any(is_path))
        }
        _ => return None,
    })
}

fn holds_addresses(block: &str, argument: &str) -> bool {
    matches!(
        (block, argument),
        ("moved" | "removed" | "import", "from" | "to")
            | ("resource" | "data" | "ephemeral" | "module" | "output", "depends_on")
            | ("lifecycle", "replace_triggered_by")
            | ("action_trigger", "actions")
            | ("run", "expect_failures")
            | ("plan_options", "target" | "replace")
            | ("override_resource" | "override_data" | "override_module", "target")
    )
}

fn is_address(text: &str) -> bool {
    let arena = Arena::new();
    let starts_with_name = text.split(['.', '[']).next().is_some_and(is_identifier);
    starts_with_name && syntax::parse_expression(&arena, text).is_ok_and(|expr| expr.text == text)
}

/// The keys and values of an object, in order and with repeats, as Terraform reads them. Other values have none.
fn members(object: &RawValue) -> Result<Vec<(&RawValue, &RawValue)>, serde_json::Error> {
    struct Members;

    impl<'j> Visitor<'j> for Members {
        type Value = Vec<(&'j RawValue, &'j RawValue)>;

        fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            formatter.write_str("an object")
        }

        fn visit_map<Map: MapAccess<'j>>(self, mut map: Map) -> Result<Self::Value, Map::Error> {
            std::iter::from_fn(|| map.next_entry().transpose()).collect()
        }
    }

    if !object.get().starts_with('{') {
        return Ok(Vec::new());
    }
    serde_json::Deserializer::from_str(object.get()).deserialize_map(Members)
}

#[cfg(test)]
mod tests {
    use crate::module::{Access, File, FileKind};
    use crate::text::{FileId, Source};

    #[test]
    fn a_place_is_a_range_of_the_json_text() {
        let json = r#"{
  "resource": {"terraform_data": {
    "a": {"input": "é ${var.size}"},
    "b": [{"depends_on": ["terraform_data.a"]}]
  }},
  "moved": [{"from": "terraform_data.old[\"x\"]", "to": "terraform_data.b"}]
}"#;
        let text = format!("\u{feff}{json}");
        let source = Source { path: "main.tf.json".into(), name: "main.tf.json".into(), text: text.as_str().into() };
        let file = File::parse(FileId::default(), source.into(), FileKind::Configuration, Access::Editable).unwrap();
        let written = |span| &text[file.location(span).range];

        let references = file.expressions().iter().filter(|expr| expr.as_reference().is_some());
        let references: Vec<&str> = references.map(|expr| written(expr.span)).collect();
        assert_eq!(references, ["var.size", "terraform_data.a", r#"terraform_data.old[\"x\"]"#, "terraform_data.b"]);
        let headers: Vec<&str> = file.body().items.iter().map(|block| written(block.header())).collect();
        assert_eq!(headers, [r#""a""#, r#""b""#, r#""moved""#]);
    }
}
