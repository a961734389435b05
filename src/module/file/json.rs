//! Gives a JSON file the form of HCL, so that its declarations count like any others.

use std::fmt::Write;

use serde_json::Value;

use crate::module::FileKind;

pub(in crate::module) fn to_hcl(json: &str, kind: FileKind) -> Result<String, serde_json::Error> {
    let document: Value = serde_json::from_str(json.trim_start_matches('\u{feff}'))?;
    let mut hcl = String::new();
    for (keyword, content) in members(&document) {
        if kind == FileKind::Variables {
            // These strings are not templates.
            let _ =
                writeln!(hcl, "{} = {}", Value::from(keyword.as_str()), content.to_string().replace('$', "\\u0024"));
            continue;
        }
        let labels = match keyword.as_str() {
            "resource" | "data" => 2,
            "variable" | "output" | "module" | "provider" => 1,
            "locals" | "terraform" => 0,
            _ => continue,
        };
        write_blocks(&mut hcl, keyword, labels, content);
    }
    Ok(hcl)
}

fn write_blocks(hcl: &mut String, header: &str, labels: usize, content: &Value) {
    match content {
        Value::Array(blocks) => blocks.iter().for_each(|block| write_blocks(hcl, header, labels, block)),
        // A JSON object is an HCL object too.
        Value::Object(_) if labels == 0 => drop(writeln!(hcl, "{header} {content}")),
        _ => {
            for (label, inner) in members(content) {
                write_blocks(hcl, &format!("{header} {}", Value::from(label.as_str())), labels - 1, inner);
            }
        }
    }
}

fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten().filter(|(key, _)| *key != "//")
}
