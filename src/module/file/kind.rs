//! What a file is for, which its name tells.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    /// `.tf` or `.tofu`, or their JSON forms.
    Configuration,
    /// Configuration whose blocks are merged into those of the same address in the other files.
    Override,
    /// `.tfvars`, or its JSON form.
    Variables,
    /// `.tftest.hcl` or `.tofutest.hcl`, the `.tfmock.hcl` files that they load, or their JSON forms.
    Test,
    /// The `terragrunt.hcl` of a unit, or its JSON form.
    Terragrunt,
    /// The `.tfcomponent.hcl` of a Terraform stack, once `.tfstack.hcl`, or its JSON form.
    Component,
    /// `.tfbackend`: the rest of a partial backend configuration.
    Backend,
    /// Any other `.hcl` file, such as one that Terragrunt includes, or Packer's or Nomad's.
    OtherHcl,
}

impl FileKind {
    pub fn of(file_name: &str) -> Option<Self> {
        let is_json = file_name.ends_with(".json");
        let (stem, ending) = file_name.strip_suffix(".json").unwrap_or(file_name).rsplit_once('.')?;
        // JSON takes the place of `.hcl` in Terraform's names, and follows it in Terragrunt's.
        let purpose = match (ending, is_json) {
            ("hcl", false) => stem.rsplit_once('.').map_or("", |(_, purpose)| purpose),
            (_, true) => ending,
            _ => "",
        };
        let kind = match (ending, purpose) {
            ("tf" | "tofu", _) if stem == "override" || stem.ends_with("_override") => Self::Override,
            ("tf" | "tofu", _) => Self::Configuration,
            ("tfvars", _) => Self::Variables,
            ("tfbackend", _) if !is_json => Self::Backend,
            (_, "tftest" | "tofutest" | "tfmock") => Self::Test,
            (_, "tfcomponent" | "tfstack") => Self::Component,
            ("hcl", _) if stem == "terragrunt" => Self::Terragrunt,
            ("hcl", _) | (_, "tfquery") => Self::OtherHcl,
            _ => return None,
        };
        // Terraform passes over hidden files, but for variable files. Emacs and macOS leave files of their own beside those.
        let is_leftover = file_name.starts_with(".#") || file_name.starts_with("._");
        let is_passed_over = file_name.starts_with('.') && (kind != Self::Variables || is_leftover);
        (!is_passed_over).then_some(kind)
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
            ("terragrunt.hcl.json", Some(Terragrunt)),
            ("unit.tftest.json", Some(Test)),
            ("shop.tfcomponent.hcl", Some(Component)),
            (".auto.tfvars", Some(Variables)),
            (".local.auto.tfvars.json", Some(Variables)),
            (".#prod.tfvars", None),
            (".terraform.lock.hcl", None),
            (".#main.tf", None),
            ("package.json", None),
        ];
        for (name, kind) in kinds {
            assert_eq!(FileKind::of(name), kind, "{name}");
        }
    }
}
