//! Turning one crate's files into one text, without its tests and the features that are off.

mod attributes;
mod branches;
pub mod cfg;
mod editions;
mod file;
mod includes;
mod modules;
mod visit;

use super::package::{Package, Request, Treatment};
use super::text::{Edits, Refusal, Text};
use super::tokens;
use super::{depth, stand_ins};
use anyhow::Result;
use file::{Context, File, Folders};
use std::path::{Path, PathBuf};
use syn::visit::Visit;

/// The crate `package` as one text. A solution keeps its documentation and a library does not.
pub fn flatten(request: &Request, package: &Package, is_solution: bool) -> Result<Text> {
    let switches = cfg::Switches {
        bundled: true,
        submission: !request.is_whole,
        ..cfg::Switches::of(package)
    };
    let context = &Context {
        package,
        switches,
        is_solution,
        site_edition: request.editions[0],
        workspace: request.workspace,
    };
    let (root, folders) = (&package.root, Folders::of_root(&package.root));
    let text = match stand_ins::source(package) {
        Some(source) => edit(
            context,
            &Text::of_file(&package.name, source),
            root,
            folders,
            &[],
        )?,
        None => read(context, root, folders, &[])?,
    };
    Ok(text.unwrap_or_default())
}

/// `None` if the file switches itself off with `#![cfg(…)]`. `outer` are the files around it.
fn read(
    context: &Context,
    path: &Path,
    folders: Folders,
    outer: &[PathBuf],
) -> Result<Option<Text>> {
    let name = context.name_of(path);
    let unreadable = |error| Refusal(format!("cannot read {name}: {error}"));
    let identity = path.canonicalize().map_err(unreadable)?;
    if outer.contains(&identity) {
        return Err(Refusal(format!("{name} includes itself")).into());
    }
    let content = std::fs::read_to_string(path).map_err(unreadable)?;
    let mut text = Text::of_file(&name, as_rustc_reads(&content));
    if context.package.edition < 2021 {
        text = editions::with_dyn(&text);
    }
    edit(
        context,
        &text,
        path,
        folders,
        &[outer, &[identity]].concat(),
    )
}

fn edit(
    context: &Context,
    text: &Text,
    path: &Path,
    folders: Folders,
    open: &[PathBuf],
) -> Result<Option<Text>> {
    let (syntax, tokens) = match tokens::parse::<syn::File>(text.as_str()) {
        Ok((file, tokens)) => (Ok(file), tokens),
        Err(error) => match tokens::parse::<syn::Expr>(text.as_str()) {
            Ok((expression, tokens)) if folders.is_included => (Err(expression), tokens),
            _ => {
                let reason = match error.to_string() {
                    deep if deep == depth::TOO_DEEP => deep,
                    error => format!("this is not valid Rust: {error}"),
                };
                return Err(text.refuse(error.span().byte_range().start, reason));
            }
        },
    };
    let mut file = File {
        context,
        switches: context.switches.clone(),
        text,
        path,
        tokens: &tokens,
        folders,
        edits: Edits::new(text),
        gone: Default::default(),
        inclusions: Vec::new(),
        failure: None,
    };
    if file.is_switched_off_within(&tokens) {
        return Ok(None);
    }
    match &syntax {
        Ok(items) => file.visit_file(items),
        Err(expression) => file.visit_expr(expression),
    }
    file.failure.take().map_or(Ok(()), Err)?;
    file.edit_tokens(&tokens, false)?;
    if context.package.edition == 2015 && context.package.treatment != Treatment::StandIn {
        file.modernise();
    }
    let files = Vec::from_iter(file.inclusions.iter().map(|it| (&it.path, &it.folders)));
    let inner =
        |&(path, folders): &(&PathBuf, &Folders)| read(context, path, folders.clone(), open);
    let texts = match open.len() {
        1 => depth::in_parallel(&files, inner)?,
        _ => files.iter().map(inner).collect::<Result<_>>()?,
    };
    for (inclusion, code) in file.inclusions.into_iter().zip(texts) {
        if let Some(code) = code {
            (inclusion.place)(code, &mut file.edits);
        }
    }
    Ok(Some(file.edits.apply()))
}

/// The compiler skips a byte-order mark and a `#!` line, and reads CRLF as LF, in strings too.
fn as_rustc_reads(content: &str) -> String {
    let mut content = content.trim_start_matches('\u{feff}');
    if content
        .strip_prefix("#!")
        .is_some_and(|rest| !rest.trim_start().starts_with('['))
    {
        content = &content[content.find('\n').unwrap_or(content.len())..];
    }
    content.replace("\r\n", "\n")
}
