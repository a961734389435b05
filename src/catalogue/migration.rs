//! Reads the names that tfmod no longer offers, and that users' stored files may still hold.
//!
//! They are taken in `.tfmod.hcl`, `codemod.hcl`, `case.hcl` and ignore comments, and refused as flags.

use super::{Catalogue, SelectionError};
use crate::codemod::Setting;
use crate::module::{Version, WrittenFor};
use crate::rules::schema_check;

/// It is now `schema-check` with `providers = "aws"`.
pub(super) const AWS_SCHEMA_CHECK: &str = "aws-schema-check";
/// It is now `from`.
const PROVIDER_VERSION: &str = "provider-version";

/// The name that a stored name has today.
pub(super) fn present_name(stored: &str) -> Option<&'static str> {
    (stored == AWS_SCHEMA_CHECK).then_some(schema_check::NAME)
}

/// The name that an ignore comment from an earlier release may give this codemod.
pub(super) fn former_name(codemod: &str) -> Option<&'static str> {
    (codemod == schema_check::NAME).then_some(AWS_SCHEMA_CHECK)
}

/// What to pass in place of a name that is gone.
pub(super) fn help_for_codemod(name: &str) -> Option<String> {
    let help = "It was removed. Use `--codemod schema-check --set schema-check.providers=aws`.";
    (name == AWS_SCHEMA_CHECK).then(|| help.to_owned())
}

/// Refuses an option that is gone, with what to pass in its place.
pub(super) fn refuse_removed_option(setting: &Setting) -> Result<(), SelectionError> {
    if setting.key != PROVIDER_VERSION {
        return Ok(());
    }
    Err(SelectionError::UnknownOption {
        codemod: setting.codemod.clone(),
        key: setting.key.clone(),
        help: "It was removed. Use `--from PROVIDER=VERSION`, such as `--from aws=4.67`.".to_owned(),
    })
}

impl Catalogue {
    /// Takes a setting from a stored file. It is returned as it is, unless it is a `provider-version`,
    /// which moves into `from` and outranks what that says of the provider.
    pub fn migrate_setting(&self, setting: Setting, from: &mut WrittenFor) -> Result<Option<Setting>, SelectionError> {
        if setting.key != PROVIDER_VERSION {
            return Ok(Some(setting));
        }
        let codemods = self.expand(&setting.codemod)?;
        if matches!(setting.value.as_str(), "" | "auto") {
            return Ok(None);
        }
        let unfit = |reason: String| SelectionError::UnfitOptions { codemod: setting.codemod.clone(), reason };
        let version = setting.value.parse::<Version>().map_err(|error| unfit(error.to_string()))?;
        let providers: Vec<String> =
            codemods.iter().flat_map(|codemod| codemod.rules.providers_with_old_version()).collect();
        if providers.is_empty() {
            return Err(unfit(format!("it names no provider, so write `from = \"PROVIDER={}\"`", setting.value)));
        }
        for provider in providers {
            from.providers.insert(provider, version);
        }
        Ok(None)
    }
}
