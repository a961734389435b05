//! What a file is for, which its name tells.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    /// `.tf` or `.tofu`, or their JSON forms.
    Configuration,
    /// Configuration whose blocks are merged into those of the same address in the other files.
    Override,
    /// `.tfvars`, or its JSON form.
    Variables,
    /// `.tftest.hcl` or `.tofutest.hcl`, and the `.tfmock.hcl` files that they load.
    Test,
    /// The `terragrunt.hcl` of a unit.
    Terragrunt,
    /// `.tfbackend`: the rest of a partial backend configuration.
    Backend,
    /// Any other `.hcl` file, such as one that Terragrunt includes, or Packer's or Nomad's.
    OtherHcl,
}

impl FileKind {
    pub fn of(file_name: &str) -> Option<Self> {
        // Terraform passes over hidden files, among them editors' lock files.
        if file_name.starts_with('.') {
            return None;
        }
        let kind = match file_name.strip_suffix(".json").unwrap_or(file_name).rsplit_once('.')? {
            (stem, "tf" | "tofu") if stem == "override" || stem.ends_with("_override") => Self::Override,
            (_, "tf" | "tofu") => Self::Configuration,
            (_, "tfvars") => Self::Variables,
            _ if file_name.ends_with(".json") => return None,
            (_, "tfbackend") => Self::Backend,
            ("terragrunt", "hcl") => Self::Terragrunt,
            (stem, "hcl") if [".tftest", ".tofutest", ".tfmock"].iter().any(|it| stem.ends_with(it)) => Self::Test,
            (_, "hcl") => Self::OtherHcl,
            _ => return None,
        };
        Some(kind)
    }

    /// Terraform reads its blocks as part of the module.
    pub fn is_configuration(self) -> bool {
        matches!(self, Self::Configuration | Self::Override)
    }

    /// Every codemod sees it among the module's files.
    pub fn is_in_module(self) -> bool {
        self.is_configuration() || self == Self::Variables
    }
}

#[cfg(test)]
mod tests {
    use super::FileKind::{self, *};

    #[test]
    fn a_name_tells_the_kind() {
        let kinds = [
            ("main.tf", Some(Configuration)),
            ("dns-override.tf", Some(Configuration)),
            ("override.old.tf", Some(Configuration)),
            ("override.tf.json", Some(Override)),
            ("eu.west_override.tofu", Some(Override)),
            ("prod.auto.tfvars.json", Some(Variables)),
            ("unit.tofutest.hcl", Some(Test)),
            ("terragrunt.hcl", Some(Terragrunt)),
            ("prod.s3.tfbackend", Some(Backend)),
            ("root.hcl", Some(OtherHcl)),
            (".#main.tf", None),
            ("package.json", None),
        ];
        for (name, kind) in kinds {
            assert_eq!(FileKind::of(name), kind, "{name}");
        }
    }
}
