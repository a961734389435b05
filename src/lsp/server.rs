//! The loop that takes each message to its handler.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::time::Duration;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self, Notification as _};
use lsp_types::request::{self, Request as _};
use lsp_types::{
    DidChangeTextDocumentParams, DidChangeWorkspaceFoldersParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, MessageType, TextDocumentSyncKind,
};
use serde_json::{Value, from_value, json};

use super::client::{self, Client};
use super::failure::{Answer, Failure};
use super::session::{Freshness, Session};
use super::transport::{self, Event, Inbox};
use super::{actions, names};
use crate::engine::panic_cause;

/// After this long with no message, the folders that a change elsewhere may bear on are checked again.
const PAUSE_IN_TYPING: Duration = Duration::from_millis(200);

/// How often an idle server looks at the disk.
const DISK_INTERVAL: Duration = Duration::from_secs(1);

/// A change to any of these may change a finding.
const WATCHED_FILES: &str = "**/*.{tf,tofu,tfvars,hcl,json,pub}";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    AfterShutdown,
    WithoutShutdown,
}

enum ServerPhase {
    Starting,
    Running(Box<Session>),
    ShutDown,
}

/// Serves one editor on standard input and output, until it says `exit` or closes the input.
pub(crate) fn serve(codemod_dirs: &[PathBuf]) -> Ending {
    let (mut inbox, mut phase) = (Inbox::of_standard_input(), ServerPhase::Starting);
    loop {
        let mut patience = DISK_INTERVAL;
        if let ServerPhase::Running(session) = &mut phase {
            check(session, Freshness::Changed, &mut inbox);
            if session.next_to_check(Freshness::Doubtful).is_some() {
                patience = PAUSE_IN_TYPING;
            }
        }
        match (inbox.next(patience), &mut phase) {
            (Event::End, _) => break,
            (Event::Message(Message::Notification(exit)), _) if exit.method == notification::Exit::METHOD => break,
            (Event::Message(Message::Request(request)), _) => respond(request, &mut phase, &mut inbox, codemod_dirs),
            (Event::Message(Message::Notification(notification)), ServerPhase::Running(session)) => {
                let method = notification.method.clone();
                if let Err(failure) = survive(|| take(session, notification)) {
                    client::show(MessageType::ERROR, &format!("{method}: {}", failure.message));
                }
            }
            (Event::Silence, ServerPhase::Running(session)) => {
                session.look_at_disk();
                check(session, Freshness::Doubtful, &mut inbox);
            }
            _ => {}
        }
    }
    if matches!(phase, ServerPhase::ShutDown) { Ending::AfterShutdown } else { Ending::WithoutShutdown }
}

/// Brings diagnostics up to date, for as long as no message is waiting.
fn check(session: &mut Session, state: Freshness, inbox: &mut Inbox) {
    while inbox.is_empty()
        && let Some(folder) = session.next_to_check(state)
    {
        if let Err(failure) = survive(|| Ok(session.findings(&folder))) {
            client::show(MessageType::ERROR, &failure.message);
            return;
        }
    }
}

fn respond(request: Request, phase: &mut ServerPhase, inbox: &mut Inbox, codemod_dirs: &[PathBuf]) {
    let id = request.id.clone();
    let answer = match (request.method.as_str(), &mut *phase) {
        (request::Initialize::METHOD, ServerPhase::Starting) => {
            from_value(request.params).map_err(Failure::from).map(|greeting| {
                *phase = ServerPhase::Running(Box::new(Session::new(Client::new(greeting), codemod_dirs)));
                introduction()
            })
        }
        (_, ServerPhase::Starting) => {
            Err(Failure::new(ErrorCode::ServerNotInitialized, "`initialize` must come first"))
        }
        (_, ServerPhase::ShutDown) => Err(Failure::new(ErrorCode::InvalidRequest, "the server has been shut down")),
        (request::Initialize::METHOD, _) => Err(Failure::new(ErrorCode::InvalidRequest, "the server is initialized")),
        (request::Shutdown::METHOD, _) => {
            *phase = ServerPhase::ShutDown;
            Ok(Value::Null)
        }
        (_, ServerPhase::Running(session)) => {
            let cancelled = Err(Failure::new(ErrorCode::RequestCanceled, "the request was cancelled"));
            let answer = if inbox.cancels(&id) { cancelled.clone() } else { survive(|| answer(session, request)) };
            if inbox.cancels(&id) { cancelled } else { answer }
        }
    };
    transport::send(match answer {
        Ok(result) => Response::new_ok(id, result),
        Err(failure) => Response::new_err(id, failure.code as i32, failure.message),
    });
}

/// The server runs beside another for Terraform, so it offers no completion, hover or formatting.
fn introduction() -> Value {
    json!({
        "serverInfo": { "name": "tfmod", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": "utf-16",
            // With whole texts, one lost message cannot put every later edit in the wrong place.
            "textDocumentSync": { "openClose": true, "change": TextDocumentSyncKind::FULL, "save": true },
            "renameProvider": { "prepareProvider": true },
            "referencesProvider": true,
            "codeActionProvider": { "codeActionKinds": actions::kinds(), "resolveProvider": true },
            "executeCommandProvider": { "commands": [actions::SHOW_REMARKS] },
            "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
        },
    })
}

fn answer(session: &mut Session, Request { method, params, .. }: Request) -> Answer<Value> {
    Ok(match method.as_str() {
        request::PrepareRenameRequest::METHOD => json!(names::prepare_rename(session, from_value(params)?)?),
        request::Rename::METHOD => json!(names::rename(session, from_value(params)?)?),
        request::References::METHOD => json!(names::references(session, from_value(params)?)?),
        request::CodeActionRequest::METHOD => json!(actions::list(session, from_value(params)?)?),
        request::CodeActionResolveRequest::METHOD => json!(actions::resolve(session, from_value(params)?)?),
        request::ExecuteCommand::METHOD => json!(actions::execute(session, from_value(params)?)?),
        _ => return Err(Failure::new(ErrorCode::MethodNotFound, format!("tfmod does not offer `{method}`"))),
    })
}

fn take(session: &mut Session, Notification { method, params }: Notification) -> Answer<()> {
    match method.as_str() {
        notification::Initialized::METHOD if session.client.watches_files() => ask_to_watch_files(),
        notification::DidOpenTextDocument::METHOD => {
            let DidOpenTextDocumentParams { text_document } = from_value(params)?;
            let uri = text_document.uri.clone();
            session.documents.open(text_document);
            session.note_text(&uri);
        }
        notification::DidChangeTextDocument::METHOD => {
            let DidChangeTextDocumentParams { text_document, content_changes } = from_value(params)?;
            session.documents.change(&text_document.uri, text_document.version, content_changes);
            session.note_text(&text_document.uri);
        }
        notification::DidCloseTextDocument::METHOD => {
            let DidCloseTextDocumentParams { text_document } = from_value(params)?;
            session.close(&text_document.uri);
        }
        notification::DidSaveTextDocument::METHOD | notification::DidChangeWatchedFiles::METHOD => {
            session.note_disk_change();
        }
        notification::DidChangeWorkspaceFolders::METHOD => {
            let DidChangeWorkspaceFoldersParams { event } = from_value(params)?;
            for folder in event.removed {
                session.client.remove_folder(&folder.uri);
            }
            for folder in event.added {
                session.client.add_folder(&folder.uri);
            }
            session.note_disk_change();
        }
        _ => {}
    }
    Ok(())
}

fn ask_to_watch_files() {
    let registration = json!({
        "id": "tfmod-files",
        "method": notification::DidChangeWatchedFiles::METHOD,
        "registerOptions": { "watchers": [{ "globPattern": WATCHED_FILES }] },
    });
    let (id, method) = ("watch-files".to_owned().into(), request::RegisterCapability::METHOD.to_owned());
    transport::send(Request::new(id, method, json!({ "registrations": [registration] })));
}

/// A crash fails one message, and the server goes on.
fn survive<T>(work: impl FnOnce() -> Answer<T>) -> Answer<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = format!("tfmod crashed ({}). This is a fault in tfmod, not in your code.", panic_cause(&*panic));
        Err(Failure::new(ErrorCode::InternalError, message))
    })
}
