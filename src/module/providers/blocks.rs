//! Which provider a block belongs to.

use crate::schema::{Subject, first_word_of_type, provider_of_type};
use crate::syntax::Item;

impl<'a> Item<'a> {
    /// The provider whose schema describes a `resource`, `data` or `provider` block.
    pub fn provider_name(&self) -> Option<&'a str> {
        self.subject().and(self.label(0)).map(provider_of_type)
    }

    /// The name by which the module knows that provider: its key in `required_providers`.
    pub fn provider_local_name(&self) -> Option<&'a str> {
        match (self.subject()?, self.value_of("provider")) {
            (Subject::Provider, _) => self.label(0),
            (_, Some(chosen)) => chosen.text.trim_matches('"').split('.').next(),
            (_, None) => self.label(0).map(first_word_of_type),
        }
    }

    #[inline(always)]
    pub fn subject(&self) -> Option<Subject> {
        match self.name() {
            "resource" => Some(Subject::Resource),
            "data" => Some(Subject::Data),
            "provider" => Some(Subject::Provider),
            _ => None,
        }
    }
}
