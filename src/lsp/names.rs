//! Rename and references: the requests about the name at a position.

use std::ops::Range;
use std::path::PathBuf;

use lsp_types::{
    MessageType, PrepareRenameResponse, ReferenceParams, RenameParams, TextDocumentPositionParams, WorkspaceEdit,
};

use super::diagnostics::describe;
use super::failure::{Answer, Failure};
use super::session::Session;
use super::{client, operations, repository};
use crate::codemod::Reads;
use crate::module::{File, Module, Project};
use crate::refactor::{self, NewAddress};
use crate::syntax::Target;
use crate::text::Location;
use crate::workspace::Focus;

/// A definition, in a form that outlasts the project in which it was found.
struct Named {
    folder: PathBuf,
    address: String,
    /// Where the name stands in the file that was asked about.
    range: Range<usize>,
}

pub(super) fn prepare_rename(
    session: &mut Session,
    params: TextDocumentPositionParams,
) -> Answer<Option<PrepareRenameResponse>> {
    let Some(named) = only_one(definitions_at(session, &params)?)? else { return Ok(None) };
    let document = session.document(&params.text_document.uri)?;
    let placeholder = document.text[named.range.clone()].to_owned();
    Ok(Some(PrepareRenameResponse::RangeWithPlaceholder {
        range: document.positions().range(named.range),
        placeholder,
    }))
}

pub(super) fn rename(session: &mut Session, params: RenameParams) -> Answer<Option<WorkspaceEdit>> {
    let named = only_one(definitions_at(session, &params.text_document_position)?)?;
    let named = named.ok_or_else(|| Failure::refusal("There is nothing here that tfmod can rename."))?;
    let old = named.target()?;
    let name = old.name_in(params.new_name.trim()).to_owned();
    if name == old.name() {
        return Ok(Some(WorkspaceEdit::default()));
    }
    let (focus, address) = (named.focus()?, named.address.clone());
    let edit = operations::run(session, "rename", &focus, move |module| match Target::parse(&address) {
        Some(old) => refactor::rename(module, old, NewAddress::named(&name)),
        None => Ok(None),
    })?;
    if !edit.remarks.is_empty() {
        client::show(MessageType::WARNING, &edit.remarks);
    }
    Ok(Some(edit.changes))
}

pub(super) fn references(session: &mut Session, params: ReferenceParams) -> Answer<Option<Vec<lsp_types::Location>>> {
    let (mut found, mut unclear) = (Vec::new(), Vec::new());
    for named in definitions_at(session, &params.text_document_position)? {
        let (target, repository) = (named.target()?, session.repository(&named.folder)?);
        let texts = session.documents.texts(&repository.root);
        let request = repository.request_for_all(&named.folder, &texts);
        let mut workspace = repository::open(&request, Reads::ALL, &texts)?;
        let answer = workspace.ask_module(&named.focus()?, |module| {
            places_of(
                module,
                target,
                if params.context.include_declaration { Declarations::Listed } else { Declarations::LeftOut },
            )
        });
        if let Some((sure, possible)) = answer {
            found.extend(sure);
            unclear.extend(possible);
        }
    }
    if !unclear.is_empty() {
        let places = Location::list(unclear);
        client::show(MessageType::WARNING, &format!("It may also be used at {places}, which tfmod cannot follow."));
    }

    found.sort_by(|a, b| (&a.source.name, a.range.start).cmp(&(&b.source.name, b.range.start)));
    found.dedup_by(|a, b| (&a.source.name, &a.range) == (&b.source.name, &b.range));
    let mut locations = Vec::new();
    for in_one_file in found.chunk_by(|a, b| a.source.name == b.source.name) {
        let source = &in_one_file[0].source;
        let Some(uri) = session.uri_of(&source.path) else { continue };
        let positions = session.positions_in(&source.path, &source.text);
        for location in in_one_file {
            locations.push(lsp_types::Location::new(uri.clone(), positions.range(location.range.clone())));
        }
    }
    Ok(Some(locations))
}

#[derive(PartialEq, Eq)]
enum Declarations {
    Listed,
    LeftOut,
}

/// The places that use a declaration, and those that may.
fn places_of(module: Module<'_>, target: Target<'_>, declarations: Declarations) -> (Vec<Location>, Vec<Location>) {
    let usages = module.usages(target);
    let mut found = usages.in_other_text;
    found.extend(usages.found.iter().map(|usage| module.location(usage.span)));
    if declarations == Declarations::Listed {
        found.extend(module.declared_names(target).map(|name| module.location(name)));
    }
    let mut unclear = usages.unclear;
    unclear.extend(module.unread_mentions(target.name()));
    (found, unclear)
}

/// An input that several modules share stands for a variable of each.
fn definitions_at(session: &mut Session, params: &TextDocumentPositionParams) -> Answer<Vec<Named>> {
    let folder = session.document(&params.text_document.uri)?.folder().to_owned();
    let repository = session.repository(&folder)?;
    let document = session.document(&params.text_document.uri)?;
    if let Some(error) = &document.parse_error {
        return Err(Failure::refusal(describe([error])));
    }
    let texts = session.documents.texts(&repository.root);
    let paths = repository::files_in(&folder, &texts);
    let Some(kind) = document.kind().filter(|_| paths.contains(&document.path)) else { return Ok(Vec::new()) };

    let offset = document.positions().offset(params.position);
    let question = |project: &Project, file: &File| {
        let mut found = Vec::new();
        for definition in project.definitions_at(file, offset) {
            let (folder, address) = (definition.module.folder().to_owned(), definition.target.to_string());
            found.push(Named { folder, address, range: definition.name.range() });
        }
        found
    };
    let request = repository.request(paths, &texts);
    let mut found = repository::open(&request, Reads::ALL, &texts)?.ask_file(&document.path, question);
    // A module's files lead to all that they name. Other files may serve modules anywhere in the repository.
    if found.is_empty() && !kind.is_configuration() {
        let request = repository.request_for_all(&folder, &texts);
        found = repository::open(&request, Reads::ALL, &texts)?.ask_file(&document.path, question);
    }
    if found.iter().any(|named| named.folder == folder) {
        found.retain(|named| named.folder == folder);
    }
    Ok(found)
}

fn only_one(mut found: Vec<Named>) -> Answer<Option<Named>> {
    if let [first, _, ..] = &found[..] {
        let (address, count) = (&first.address, found.len());
        let message =
            format!("This stands for `{address}` of {count} modules. Rename it where one of them declares it.");
        return Err(Failure::refusal(message));
    }
    Ok(found.pop())
}

impl Named {
    fn target(&self) -> Answer<Target<'_>> {
        Target::parse(&self.address).ok_or_else(|| Failure::refusal(format!("`{}` is not an address", self.address)))
    }

    fn focus(&self) -> Answer<Focus> {
        Ok(Focus::on_users(self.folder.clone(), self.target()?))
    }
}
