use super::*;

const APP: &str = r#"variable "size" {}"#;
const CALL: &str = r#"
module "app" {
  source = "../app"
}
"#;

fn request(root: &Path, files: &[(&str, &str)]) -> Request {
    for (name, text) in files {
        write(root, name, text);
    }
    Request { working_folder: root.into(), paths: vec![".".into()], honours_gitignore: true, ..Request::default() }
}

fn write(root: &Path, name: &str, text: &str) {
    std::fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
    std::fs::write(root.join(name), text).unwrap();
}

fn open(request: &Request) -> Workspace<'_> {
    Workspace::open(request, Reads { calls: true, tests: true, terragrunt: true, units: true, output_readers: true })
        .unwrap()
}

fn type_into(workspace: &mut Workspace<'_>, name: &str, text: &str) {
    workspace.update(Path::new(name), Some(text.as_bytes().into())).unwrap();
}

/// The files that set `var.size` of the module in `app`, or may.
fn setters(workspace: &mut Workspace<'_>) -> Vec<String> {
    let of_project = |waiting: &WaitingProject<'_>| {
        let (project, mut names) = (waiting.load().project, Vec::new());
        for module in project.modules().filter(|module| module.name() == "app") {
            let sure = module.inputs("size").into_iter().map(|input| module.location(input.item));
            let unclear = module.unclear_inputs("size").into_iter().map(|(_, location)| location);
            names.extend(sure.chain(unclear).map(|location| location.source.name.clone()));
        }
        names
    };
    let mut names = workspace.map_projects(None, of_project).concat();
    names.sort();
    names
}

#[test]
fn unsaved_texts_count_in_every_file_until_they_are_dropped() {
    let root = tempfile::tempdir().unwrap();
    let request = request(root.path(), &[("app/main.tf", APP), ("live/main.tf", ""), ("unit/terragrunt.hcl", "")]);
    let mut workspace = open(&request);
    assert!(setters(&mut workspace).is_empty());

    type_into(&mut workspace, "live/main.tf", &CALL.replace('}', "size = 1\n}"));
    type_into(&mut workspace, "app/never-saved.tfvars", "size = 2");
    type_into(&mut workspace, "unit/terragrunt.hcl", "terraform {\n source = \"../app\"\n}\ninputs = { size = 3 }");
    assert_eq!(setters(&mut workspace), ["app/never-saved.tfvars", "live/main.tf", "unit/terragrunt.hcl"]);

    workspace.update(Path::new("live/main.tf"), None).unwrap();
    workspace.update(Path::new("app/never-saved.tfvars"), None).unwrap();
    assert_eq!(setters(&mut workspace), ["unit/terragrunt.hcl"]);
}

#[test]
fn files_that_come_change_and_go_on_the_disk_are_picked_up() {
    let root = tempfile::tempdir().unwrap();
    let request = request(root.path(), &[("live/main.tf", &CALL.replace('}', "size = 1\n}")), ("run.sh", "")]);
    let mut workspace = open(&request);
    assert!(setters(&mut workspace).is_empty());

    write(root.path(), "app/main.tf", APP);
    workspace.update(Path::new("app/main.tf"), None).unwrap();
    assert_eq!(setters(&mut workspace), ["live/main.tf"]);

    std::fs::remove_file(root.path().join("live/main.tf")).unwrap();
    workspace.update(Path::new("live/main.tf"), None).unwrap();
    assert!(setters(&mut workspace).is_empty());

    write(root.path(), "run.sh", "TF_VAR_size=1 terraform apply");
    workspace.update(Path::new("run.sh"), None).unwrap();
    assert_eq!(setters(&mut workspace), ["run.sh"]);
}

#[test]
fn a_keystroke_keeps_the_links_and_parses_only_its_own_file() {
    let root = tempfile::tempdir().unwrap();
    let request = request(root.path(), &[("app/main.tf", APP), ("live/main.tf", CALL), ("other/main.tf", APP)]);
    let mut workspace = open(&request);
    let tree_of = |workspace: &Workspace<'_>, name: &str| {
        let file = workspace.parsed.values().find(|file| file.source.name == name);
        file.map(|file| std::ptr::from_ref(file.tree()).addr())
    };
    type_into(&mut workspace, "live/main.tf", CALL);
    setters(&mut workspace);
    let before = tree_of(&workspace, "app/main.tf");
    assert!(before.is_some());

    type_into(&mut workspace, "live/main.tf", &CALL.replace('}', "size = 1\n}"));
    assert!(workspace.links.is_some());
    assert_eq!(setters(&mut workspace), ["live/main.tf"]);
    assert_eq!(tree_of(&workspace, "app/main.tf"), before);
    assert_eq!(tree_of(&workspace, "other/main.tf"), None);
}

#[test]
fn a_lock_file_that_comes_between_two_runs_is_read() {
    let root = tempfile::tempdir().unwrap();
    let request = request(root.path(), &[("app/main.tf", APP)]);
    let mut workspace = open(&request);
    let is_locked =
        |waiting: &WaitingProject<'_>| waiting.load().project.modules().any(|module| module.has_lock_file());
    assert_eq!(workspace.map_projects(None, is_locked), [false]);

    write(root.path(), "app/.terraform.lock.hcl", "");
    assert_eq!(workspace.map_projects(None, is_locked), [true]);
}
