//! Why a request gets an error for its answer.

use lsp_server::ErrorCode;

use crate::workspace::DiscoveryError;

pub(super) type Answer<T> = Result<T, Failure>;

#[derive(Clone)]
pub(super) struct Failure {
    pub code: ErrorCode,
    /// The editor shows it to the user.
    pub message: String,
}

impl Failure {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    /// The request was understood, and tfmod does not carry it out.
    pub fn refusal(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::RequestFailed, message)
    }
}

impl From<DiscoveryError> for Failure {
    fn from(error: DiscoveryError) -> Self {
        Self::refusal(error.to_string())
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::new(ErrorCode::InvalidParams, format!("the parameters are not valid: {error}"))
    }
}
