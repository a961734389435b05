//! The upgrades of popular modules that come with tfmod. Each is `codemods/modules/NAME.hcl`.

use std::sync::OnceLock;

use crate::codemod::Author;
use crate::declarative::ModuleUpgrade;
use crate::module::Version;

pub(super) struct BuiltIn {
    /// Its name in the registry. Its repository on GitHub is named after that.
    module: &'static str,
    /// The major version that it leads to.
    major: u64,
    source: &'static str,
    upgrade: OnceLock<Option<ModuleUpgrade>>,
}

const fn built_in(module: &'static str, major: u64, source: &'static str) -> BuiltIn {
    BuiltIn { module, major, source, upgrade: OnceLock::new() }
}

/// Those of one module are in the order of their versions.
static ALL: [BuiltIn; 10] = [
    built_in("alb", 9, include_str!("../../codemods/modules/alb-v9.hcl")),
    built_in("alb", 10, include_str!("../../codemods/modules/alb-v10.hcl")),
    built_in("ecs", 6, include_str!("../../codemods/modules/ecs-v6.hcl")),
    built_in("ecs", 7, include_str!("../../codemods/modules/ecs-v7.hcl")),
    built_in("eks", 20, include_str!("../../codemods/modules/eks-v20.hcl")),
    built_in("eks", 21, include_str!("../../codemods/modules/eks-v21.hcl")),
    built_in("iam", 6, include_str!("../../codemods/modules/iam-v6.hcl")),
    built_in("rds", 7, include_str!("../../codemods/modules/rds-v7.hcl")),
    built_in("sqs", 4, include_str!("../../codemods/modules/sqs-v4.hcl")),
    built_in("vpc", 4, include_str!("../../codemods/modules/vpc-v4.hcl")),
];

/// The upgrades that lie between two releases of a package.
pub(super) fn between(package: &str, old: Version, new: Version) -> impl Iterator<Item = &'static ModuleUpgrade> {
    let is_wanted = move |upgrade: &&BuiltIn| {
        let name = upgrade.module;
        let names = [
            format!("terraform-aws-modules/{name}/aws"),
            format!("github.com/terraform-aws-modules/terraform-aws-{name}"),
        ];
        (old.0 + 1..=new.0).contains(&upgrade.major) && names.iter().any(|name| name == package)
    };
    // A test reads each of them, so none fails here.
    ALL.iter().filter(is_wanted).filter_map(|built_in| {
        built_in.upgrade.get_or_init(|| ModuleUpgrade::read(built_in.source, Author::Tfmod).ok()).as_ref()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_built_in_upgrade_is_listed_and_can_be_read() {
        for upgrade in &ALL {
            if let Err(mistake) = ModuleUpgrade::read(upgrade.source, Author::Tfmod) {
                panic!(
                    "{} {}: {} at `{}`",
                    upgrade.module, upgrade.major, mistake.message, &upgrade.source[mistake.range]
                );
            }
            let path = format!("codemods/modules/{}-v{}.hcl", upgrade.module, upgrade.major);
            assert_eq!(std::fs::read_to_string(path).unwrap(), upgrade.source);
        }
        assert_eq!(std::fs::read_dir("codemods/modules").unwrap().count(), ALL.len());
    }
}
