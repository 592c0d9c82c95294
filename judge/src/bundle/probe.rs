//! Asking the compiler which function each call means, and what the site's edition would change.
//!
//! Every function and constant that may be needed is marked `#[deprecated]`, with its number as
//! the note. The compiler then warns of each use, in macros too, and those warnings are the call
//! graph. The crates are checked apart, as Cargo builds them, so it is the graph of the program
//! that was judged.

use super::editions::{Change, Crossing};
use super::links::Links;
use super::package::{Request, Treatment, Unit};
use super::prune::calls::Calls;
use super::prune::index::{Id, Place};
use super::prune::reach::Reach;
use super::prune::unseen::Unseen;
use super::render;
use super::text::{Edits, Text};
use anyhow::Result;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

/// A note is this, then the number of a node or a variant.
const NOTE: &str = "judge#";

pub struct Findings {
    /// The one of the site's that suits the crates best.
    pub edition: u16,
    pub changes: Vec<Change>,
    pub calls: Calls,
    /// The compiler's errors, with their places. If there are any, no call is known.
    pub errors: Vec<String>,
}

/// Checks what `reach` holds.
pub fn ask(request: &Request, reach: &Reach) -> Result<Findings> {
    let mut roots = reach.inlined_crates();
    let index = &reach.index;
    // The stand-ins mean the same in any edition.
    let written = |root: Id| {
        let package = &index.packages[root];
        (package.treatment != Treatment::StandIn).then_some(package.edition.max(2018))
    };
    let newest = roots.iter().filter_map(|&root| written(root)).max();
    let suitable = request.editions.iter().find(|&&it| Some(it) >= newest);
    let edition = *suitable.unwrap_or(&request.editions[request.editions.len() - 1]);
    let crossing = |root: Id| Crossing {
        from: written(root).unwrap_or(edition),
        to: edition,
    };
    let probe = Probe::new(reach, &roots, crossing);
    // A crate depends on more than any that it depends on.
    roots.sort_by_cached_key(|&user| {
        let crates = probe.texts.keys();
        crates.filter(|&&used| index.depends_on(user, used)).count()
    });
    let unit = |&root: &Id| {
        let package = &index.packages[root];
        let features = package.features.iter().map(|it| format!("feature={it:?}"));
        Unit {
            package: root,
            source: probe.texts[&root].as_str().to_owned(),
            edition: crossing(root).older(),
            conditions: features.chain(package.conditions.clone()).collect(),
            lints: crossing(root).lints().chain(["deprecated"]).collect(),
        }
    };
    let units: Vec<Unit> = roots.iter().map(unit).collect();
    let checked = (request.check)(&units, &reach.outside_crates())?;
    let mut errors: Vec<String> = (checked.diagnostics.iter())
        .filter_map(|diagnostic| probe.error(diagnostic))
        .collect();
    if !checked.compiled && errors.is_empty() {
        errors.push("the compiler crashed".to_owned());
    }
    let calls = (checked.diagnostics.iter()).filter_map(|diagnostic| probe.call(diagnostic));
    let calls = match errors.is_empty() {
        true => Calls::new(
            index,
            calls,
            Unseen::find(index, &reach.visits, &checked.conditions),
        ),
        false => Calls::default(),
    };
    let mut changes = Vec::new();
    for lint in checked
        .diagnostics
        .iter()
        .filter(|it| it.level == DiagnosticLevel::Warning && probe.call(it).is_none())
    {
        let place = primary(lint).and_then(|span| probe.places(span).first().copied());
        let change = place.and_then(|place| {
            crossing(place.0).change(index, lint, place, |span| probe.locate(span))
        });
        // A macro is reported each time that it is invoked.
        changes.extend(change.filter(|change| !changes.contains(change)));
    }
    Ok(Findings {
        edition,
        changes,
        calls,
        errors,
    })
}

struct Probe<'a> {
    reach: &'a Reach,
    /// Each crate as it is checked. Its origin is the crate's flattened text.
    texts: BTreeMap<Id, Text>,
}

impl<'a> Probe<'a> {
    fn new(reach: &'a Reach, roots: &[Id], crossing: impl Fn(Id) -> Crossing) -> Self {
        let (index, links) = (&reach.index, Links::find(reach));
        let mark = |number: usize| format!("#[deprecated = \"{NOTE}{number}\"] ");
        let marked = |&root: &Id| {
            let flat = Text::of_file("", index.crates[root].text.as_str().to_owned());
            let mut edits = Edits::new(&flat);
            for &id in &reach.live {
                if index.nodes[id].krate == root && index.is_callee(id) {
                    edits.insert(index.nodes[id].range.start, mark(id));
                }
            }
            for (number, ((krate, at), _)) in index.variants.declared.iter().enumerate() {
                if *krate == root {
                    edits.insert(*at, mark(index.nodes.len() + number));
                }
            }
            for (at, witness) in crossing(root).witnesses(index, root) {
                edits.insert(at, witness);
            }
            render::prune(reach, &links, root, &mut edits);
            (root, edits.apply())
        };
        let texts = roots.iter().map(marked).collect();
        Self { reach, texts }
    }

    fn locate(&self, span: &DiagnosticSpan) -> Option<(Id, Range<usize>)> {
        let name = Path::new(&span.file_name).file_stem()?.to_str()?;
        let (&krate, text) = self.texts.get_key_value(&name.parse().ok()?)?;
        let origin = |offset: u32| Some(text.origin(offset as usize)?.1);
        Some((krate, origin(span.byte_start)?..origin(span.byte_end)?))
    }

    /// Where `span` begins, then where each macro that it came out of is invoked.
    fn places(&self, span: &DiagnosticSpan) -> Vec<Place> {
        let place = |span| self.locate(span).map(|(krate, range)| (krate, range.start));
        std::iter::successors(Some(span), |span| Some(&span.expansion.as_ref()?.span))
            .filter_map(place)
            .collect()
    }

    fn call(&self, diagnostic: &Diagnostic) -> Option<(Id, Vec<Place>)> {
        let callee = diagnostic.message.rsplit_once(NOTE)?.1.parse().ok()?;
        Some((callee, self.places(primary(diagnostic)?)))
    }

    fn error(&self, diagnostic: &Diagnostic) -> Option<String> {
        let message = &diagnostic.message;
        if diagnostic.level != DiagnosticLevel::Error || message.starts_with("aborting due") {
            return None;
        }
        let span = primary(diagnostic);
        let place = span.and_then(|span| self.places(span).pop());
        let place = place.map(|place| self.reach.index.shown(place) + ": ");
        let label = span.and_then(|span| span.label.as_ref());
        let label = label.map_or(String::new(), |label| format!(": {label}"));
        Some(format!("{}{message}{label}", place.unwrap_or_default()))
    }
}

fn primary(diagnostic: &Diagnostic) -> Option<&DiagnosticSpan> {
    diagnostic.spans.iter().find(|span| span.is_primary)
}
