//! The few questions about a module's dialect that code outside `legacy/` may ask.

use super::{Dialect, Module, Spelling, Syntax};

impl Module<'_> {
    pub fn spelling(self) -> &'static dyn Spelling {
        self.project.dialects().spelling(self)
    }

    /// Whether the Terraform that reads this module can run this major version of a provider.
    pub fn can_run_provider(self, provider: &str, major: u64) -> bool {
        crate::schema::last_major_for_hcl1(provider).is_none_or(|last| major <= last) || !self.needs_hcl1()
    }

    /// The dialect that the module had when it was read.
    pub fn dialect(self) -> Dialect {
        self.project.dialects().dialect(self)
    }

    pub fn needs_hcl1(self) -> bool {
        self.project.dialects().syntax(self) == Syntax::Hcl1
    }
}
