//! Embeds the page and the definition of each built-in codemod, `codemods/SUBJECT/NAME/`, and none of its cases.
//! Also embeds the lines of `providers/` from which `provider_upgrade` works out rules, and the digests
//! with their deprecated parts.

#[path = "src/schema/shared_lines.rs"]
mod shared_lines;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use shared_lines::SharedLines;

fn main() -> io::Result<()> {
    embed_codemods()?;
    embed_measured_values()?;
    embed_provider_digests()?;
    embed_language_digest()
}

fn write_output(name: &str, text: &str) -> io::Result<()> {
    fs::write(PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join(name), text)
}

/// Writes the text that the digests share, and a list with an entry for each `PROVIDER-VERSION.txt`.
fn embed_provider_digests() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src/schema/data");
    let mut releases = BTreeMap::new();
    for entry in fs::read_dir("src/schema/data")? {
        let path = entry?.path();
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let (provider, version) = name.rsplit_once('-').unwrap_or_default();
        let Some(major) = version.split('.').next().and_then(|major| major.parse::<u64>().ok()) else {
            return Err(io::Error::other(format!("{} is not named PROVIDER-VERSION.txt", path.display())));
        };
        if releases.insert((provider.to_owned(), major), (version.to_owned(), fs::read_to_string(&path)?)).is_some() {
            return Err(io::Error::other(format!("src/schema/data has two releases of {provider} {major}")));
        }
    }

    let (mut shared, mut code) = (SharedLines::default(), String::from("&[\n"));
    for ((provider, major), (version, digest)) in releases {
        let mut add = |digest: &str| format!("Digest {{ lines: PROVIDER_LINES, starts: &{:?} }}", shared.add(digest));
        let (whole, parts) = (add(&digest), add(&deprecated_parts(&digest)));
        code += &format!(
            "EmbeddedRelease {{ provider: {provider:?}, major: {major}, version: {version:?}, digest: {whole}, \
             deprecated_parts: {parts} }},\n"
        );
    }
    write_output("provider_lines.txt", &shared.text)?;
    write_output("releases.rs", &(code + "]\n"))
}

fn embed_language_digest() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src/schema/language.txt");
    let mut shared = SharedLines::default();
    let starts = shared.add(&fs::read_to_string("src/schema/language.txt")?);
    let code = format!("Digest {{ lines: {:?}, starts: &{starts:?} }}\n", shared.text);
    write_output("language.rs", &code)
}

/// The digest with only what is deprecated, and what leads there. `src/schema/digest.rs` has the format.
fn deprecated_parts(digest: &str) -> String {
    let members: BTreeMap<&str, &str> = digest.lines().map(|line| line.split_once(' ').unwrap_or((line, ""))).collect();
    let (mut parts, mut known) = (String::new(), BTreeMap::new());
    for (&key, line) in &members {
        let kept: Vec<&str> =
            line.split(' ').filter(|member| leads_to_deprecated(member, &members, &mut known)).collect();
        if !kept.is_empty() || key.starts_with('!') || members.contains_key(format!("!{key}").as_str()) {
            parts += &[&[key][..], &kept].concat().join(" ");
            parts.push('\n');
        }
    }
    parts
}

/// `member` is `name:flags:type`. `known` holds the answers for nested blocks, which many members may share.
fn leads_to_deprecated<'d>(
    member: &'d str,
    members: &BTreeMap<&str, &'d str>,
    known: &mut BTreeMap<&'d str, bool>,
) -> bool {
    let mut fields = member.split(':').skip(1);
    if fields.next().is_some_and(|flags| flags.contains('d')) {
        return true;
    }
    let Some(nested) = fields.next().and_then(|code| code.get(code.find('#')?..)) else { return false };
    if !known.contains_key(nested) {
        let leads = members[nested].split(' ').any(|inner| leads_to_deprecated(inner, members, known));
        known.insert(nested, leads);
    }
    known[nested]
}

fn embed_codemods() -> io::Result<()> {
    println!("cargo::rerun-if-changed=codemods");
    let mut subjects_by_name = BTreeMap::new();
    for subject in subfolders(Path::new("codemods"))? {
        for name in subfolders(&Path::new("codemods").join(&subject))? {
            if !Path::new(&format!("codemods/{subject}/{name}/README.md")).is_file() {
                continue;
            }
            if let Some(other) = subjects_by_name.insert(name.clone(), subject.clone()) {
                return Err(io::Error::other(format!("the codemod `{name}` is in both `{other}` and `{subject}`")));
            }
        }
    }

    let mut code = String::from("&[\n");
    for (name, subject) in subjects_by_name {
        let folder = format!("codemods/{subject}/{name}");
        let page = include_str_of(&format!("{folder}/README.md"));
        let definition = if Path::new(&folder).join("codemod.hcl").is_file() {
            format!("Some({})", include_str_of(&format!("{folder}/codemod.hcl")))
        } else {
            "None".to_owned()
        };
        code +=
            &format!("Embedded {{ subject: {subject:?}, name: {name:?}, page: {page}, definition: {definition} }},\n");
    }
    code += "]\n";
    write_output("embedded.rs", &code)
}

/// Writes a list with the provider, the new major version and the lines about values of each `PROVIDER-OLD-NEW*.txt`.
fn embed_measured_values() -> io::Result<()> {
    println!("cargo::rerun-if-changed=providers");
    let mut lines_by_upgrade = BTreeMap::new();
    for entry in fs::read_dir("providers")? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let parts: Vec<&str> = name.split('.').next().unwrap_or_default().split('-').collect();
        let [provider, _, new] = parts[..] else { continue };
        let Ok(major) = new.parse::<u64>() else { continue };
        if name.ends_with(".reasons.txt") {
            continue;
        }
        let lines: &mut String = lines_by_upgrade.entry((provider.to_owned(), major)).or_default();
        for line in fs::read_to_string(&path)?.lines() {
            if !line.starts_with('#') && matches!(line.split(' ').nth(1), Some("case-sensitive" | "refuses-empty")) {
                lines.extend([line, "\n"]);
            }
        }
    }

    let mut code = String::from("&[\n");
    for ((provider, major), lines) in lines_by_upgrade {
        code += &format!("Measured {{ provider: {provider:?}, major: {major}, lines: {lines:?} }},\n");
    }
    code += "]\n";
    write_output("measured.rs", &code)
}

fn subfolders(folder: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.path().is_dir() {
            names.push(entry.file_name().to_string_lossy().into_owned());
        }
    }
    Ok(names)
}

fn include_str_of(path: &str) -> String {
    format!(r#"include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/{path}"))"#)
}
