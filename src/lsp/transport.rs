//! Messages on standard input and output.
//!
//! `lsp_server::Connection` ends at the first message that is not valid, and hands over one message at a time. This
//! reader goes on after a bad message, and looks ahead for cancellations.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use lsp_server::{ErrorCode, Message, RequestId};
use lsp_types::notification::{Cancel, Notification};
use serde_json::{Value, json};

const LENGTH_HEADER: &str = "content-length:";

pub(super) enum Event {
    Message(Message),
    /// No message came in time.
    Silence,
    /// The editor has closed the input.
    End,
}

pub(super) struct Inbox {
    receiver: Receiver<Message>,
    waiting: VecDeque<Message>,
}

impl Inbox {
    pub fn of_standard_input() -> Self {
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            let mut input = io::stdin().lock();
            while let Ok(Some(body)) = read_body(&mut input) {
                if decode(&body).is_some_and(|message| sender.send(message).is_err()) {
                    break;
                }
            }
        });
        Self { receiver, waiting: VecDeque::new() }
    }

    pub fn next(&mut self, patience: Duration) -> Event {
        if let Some(message) = self.waiting.pop_front() {
            return Event::Message(message);
        }
        match self.receiver.recv_timeout(patience) {
            Ok(message) => Event::Message(message),
            Err(RecvTimeoutError::Timeout) => Event::Silence,
            Err(RecvTimeoutError::Disconnected) => Event::End,
        }
    }

    pub fn is_empty(&mut self) -> bool {
        self.waiting.extend(self.receiver.try_iter());
        self.waiting.is_empty()
    }

    /// Whether a message that is still waiting cancels this request.
    pub fn cancels(&mut self, id: &RequestId) -> bool {
        self.waiting.extend(self.receiver.try_iter());
        let id = json!(id);
        self.waiting.iter().any(|message| match message {
            Message::Notification(notification) => {
                notification.method == Cancel::METHOD && notification.params.get("id") == Some(&id)
            }
            _ => false,
        })
    }
}

/// A failure to write means that the editor is gone, and the end of the input then stops the server.
pub(super) fn send(message: impl Into<Message>) {
    let _ = message.into().write(&mut io::stdout().lock());
}

/// The next message's content, or `None` at the end of the input. Text that has no valid length is passed over.
fn read_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut length: Option<u64> = None;
    loop {
        let mut line = Vec::new();
        if input.read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).trim().to_ascii_lowercase();
        // The rest of a message that was longer than it said may stand before the header.
        if let Some((_, value)) = line.rsplit_once(LENGTH_HEADER) {
            length = value.trim().parse().ok();
        }
        if let Some(length) = length
            && line.is_empty()
        {
            let mut body = Vec::new();
            input.take(length).read_to_end(&mut body)?;
            return Ok(Some(body));
        }
    }
}

/// Answers content that is no message with an error.
fn decode(body: &[u8]) -> Option<Message> {
    let value: Value = match serde_json::from_slice(body) {
        Ok(value) => value,
        Err(error) => {
            reject(&Value::Null, ErrorCode::ParseError, &format!("the message is not JSON: {error}"));
            return None;
        }
    };
    let id = value.get("id").cloned();
    match serde_json::from_value(value) {
        // A request whose id is neither a whole number nor a string would pass for a notification.
        Ok(Message::Notification(_)) if id.is_some() => {}
        Ok(message) => return Some(message),
        Err(_) => {}
    }
    reject(&id.unwrap_or_default(), ErrorCode::InvalidRequest, "the message is not a request or a notification");
    None
}

/// `lsp_server::Response` cannot hold the null id that JSON-RPC asks for here.
fn reject(id: &Value, code: ErrorCode, message: &str) {
    let body = json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code as i32, "message": message } }).to_string();
    let mut output = io::stdout().lock();
    let _ = write!(output, "Content-Length: {}\r\n\r\n{body}", body.len()).and_then(|()| output.flush());
}
