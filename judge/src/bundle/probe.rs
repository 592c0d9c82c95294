//! Asking the compiler which function each call means, and what the site's edition would change.
//!
//! Every function and constant that may be needed is marked `#[deprecated]`, with its number as
//! the note. The compiler then warns of each use, in macros too, and those warnings are the call
//! graph. The crates are checked apart, as Cargo builds them, so it is the graph of the program
//! that was judged.

use super::editions::{Change, Crossing};
use super::links::Links;
use super::package::{Checked, Request, Unit};
use super::prune::calls::Calls;
use super::prune::index::{Id, Place};
use super::prune::reach::Reach;
use super::prune::unseen::Unseen;
use super::prune::variants::Variants;
use super::render;
use super::text::{Edits, Text};
use crate::sort;
use crate::toolchain::{Diagnostic, Span};
use anyhow::Result;
use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

/// A note is this, then the number of a node or a variant.
const NOTE: &str = "judge#";
/// This, then a number, is the condition for one share of the bodies.
const SHARE: &str = "judge_share_";
/// Below this size of its bodies, a crate is checked sooner by one compiler.
const MOST_BYTES_UNSHARED: usize = 30_000;
const MOST_COMPILERS: usize = 4;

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
    let index = &reach.index;
    let written = |&root: &Id| Crossing::of(&index.packages[root], 0).from;
    let newest = reach.inlined_crates().iter().map(written).max();
    let suitable = request.editions.iter().find(|&&it| Some(it) >= newest);
    let edition = *suitable.unwrap_or(&request.editions[request.editions.len() - 1]);
    let crossing = |root: Id| Crossing::of(&index.packages[root], edition);
    let variants = Variants::of(index);
    let probe = Probe::new(reach, |root, edits| mark(reach, &variants, root, edits));
    let units = probe.units(&|unit| {
        let crossing = crossing(unit.package);
        unit.edition = crossing.older();
        let lints = crossing.lints().chain(["deprecated"]);
        (unit.flags).extend(lints.map(|lint| format!("--force-warn={lint}")));
        if unit.source.contains(SHARE) {
            let shares = (0..compilers()).map(|share| format!("--cfg={SHARE}{share}"));
            unit.shares = shares.collect();
        }
    });
    let checked = (request.check)(&units, &reach.outside_crates())?;
    let errors = probe.errors(&checked);
    let (mut found, mut changes) = (Vec::new(), Vec::new());
    for lint in checked.diagnostics.iter().filter(|it| it.is_warning()) {
        if let Some(call) = probe.call(lint) {
            found.push(call);
            continue;
        }
        let place = lint
            .primary()
            .and_then(|span| probe.places(span).first().copied());
        let change = place.and_then(|place| {
            crossing(place.0).change(index, lint, place, |span| probe.locate(span))
        });
        // A macro is reported each time that it is invoked.
        changes.extend(change.filter(|change| !changes.contains(change)));
    }
    let unseen = || Unseen::find(index, &reach.visits, &checked.conditions);
    let calls = match errors.is_empty() {
        true => Calls::new(index, found, variants, unseen()),
        false => Calls::default(),
    };
    Ok(Findings {
        edition,
        changes,
        calls,
        errors,
    })
}

fn compilers() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_COMPILERS))
}

/// Marks the callees of the crate `root`. If it is large, its functions' bodies are dealt out among
/// several compilers.
fn mark(reach: &Reach, variants: &Variants, root: Id, edits: &mut Edits) {
    let index = &reach.index;
    let note = |number: usize| format!("#[deprecated = \"{NOTE}{number}\"] ");
    let live = || (reach.live.iter().copied()).filter(|&id| index.nodes[id].krate == root);
    let bodies = Vec::from_iter(live().filter_map(|id| index.replaceable_body(id)));
    if bodies.iter().map(Range::len).sum::<usize>() > MOST_BYTES_UNSHARED {
        let mut loads = vec![0; compilers()];
        for body in bodies {
            let share = (0..loads.len()).min_by_key(|&it| loads[it]).unwrap_or(0);
            loads[share] += body.len();
            let opening =
                format!("{{ #[cfg(not({SHARE}{share}))] loop {{}} #[cfg({SHARE}{share})] ");
            edits.insert(body.start, opening);
            edits.insert(body.end, "}");
        }
    }
    for id in live().filter(|&id| index.is_callee(id)) {
        edits.insert(index.nodes[id].range.start, note(id));
    }
    for (number, ((krate, at), _)) in variants.declared.iter().enumerate() {
        if *krate == root {
            edits.insert(*at, note(index.nodes.len() + number));
        }
    }
}

pub struct Probe<'a> {
    reach: &'a Reach,
    /// Each crate as it is checked. Its origin is the crate's flattened text.
    texts: HashMap<Id, Text>,
}

impl<'a> Probe<'a> {
    /// The crates as far as they are reached, each with what `edit` does to it.
    pub fn new(reach: &'a Reach, edit: impl Fn(Id, &mut Edits)) -> Self {
        let links = Links::find(reach);
        let edited = |root: Id| {
            let flat = Text::of_file("", reach.index.crates[root].text.as_str().to_owned());
            let mut edits = Edits::new(&flat);
            edit(root, &mut edits);
            render::prune(reach, &links, root, &mut edits);
            (root, edits.apply())
        };
        let texts = reach.inlined_crates().into_iter().map(edited).collect();
        Self { reach, texts }
    }

    /// The crates for the compiler to check, as `prepare` has them.
    pub fn units(&self, prepare: &dyn Fn(&mut Unit)) -> Vec<Unit> {
        let index = &self.reach.index;
        let unit = |(&root, text): (&Id, &Text)| {
            let package = &index.packages[root];
            let features = package.features.iter().map(|it| format!("feature={it:?}"));
            let conditions = features.chain(package.conditions.clone());
            let mut unit = Unit {
                package: root,
                source: text.as_str().to_owned(),
                edition: package.edition,
                flags: conditions.map(|it| format!("--cfg={it}")).collect(),
                shares: vec![format!("--cfg={SHARE}0")],
            };
            prepare(&mut unit);
            unit
        };
        let mut units: Vec<Unit> = self.texts.iter().map(unit).collect();
        // A crate depends on more than any that it depends on.
        sort::by_cached_key(&mut units, |unit| {
            let is_used = |&&used: &&Id| index.depends_on(unit.package, used);
            (self.texts.keys().filter(is_used).count(), unit.package)
        });
        units
    }

    pub fn errors(&self, checked: &Checked) -> Vec<String> {
        let mut errors = Vec::new();
        for error in checked.diagnostics.iter().filter_map(|it| self.error(it)) {
            // Each share reports those outside the bodies.
            errors.extend(Some(error).filter(|error| !errors.contains(error)));
        }
        if !checked.compiled && errors.is_empty() {
            errors.push("the compiler crashed".to_owned());
        }
        errors
    }

    /// The crate that was checked in `file`, and its text there.
    fn text_of(&self, file: &str) -> Option<(&Id, &Text)> {
        let name = Path::new(file).file_stem()?.to_str()?;
        self.texts.get_key_value(&name.parse().ok()?)
    }

    /// The end of the `line`th line of `file`, counting from 1.
    pub fn line(&self, file: &str, line: usize) -> Option<Place> {
        let (&krate, text) = self.text_of(file)?;
        let lines = text.as_str().split_inclusive('\n').take(line);
        let end = lines.map(str::len).sum::<usize>().checked_sub(1)?;
        Some((krate, text.origin(end)?.1))
    }

    fn locate(&self, span: &Span) -> Option<(Id, Range<usize>)> {
        let (&krate, text) = self.text_of(&span.file_name)?;
        let origin = |offset: usize| Some(text.origin(offset)?.1);
        let (start, mut end) = (origin(span.byte_start)?, origin(span.byte_end)?);
        if span.byte_start < span.byte_end {
            // What was pruned right after it is no part of it.
            end = end.min(origin(span.byte_end - 1)? + 1);
        }
        Some((krate, start..end))
    }

    /// Where `span` begins, then where each macro that it came out of is invoked.
    fn places(&self, span: &Span) -> Vec<Place> {
        let place = |span| self.locate(span).map(|(krate, range)| (krate, range.start));
        std::iter::successors(Some(span), |span| span.invocation())
            .filter_map(place)
            .collect()
    }

    fn call(&self, diagnostic: &Diagnostic) -> Option<(Id, Vec<Place>)> {
        let callee = diagnostic.message.rsplit_once(NOTE)?.1.parse().ok()?;
        Some((callee, self.places(diagnostic.primary()?)))
    }

    fn error(&self, diagnostic: &Diagnostic) -> Option<String> {
        let message = &diagnostic.message;
        if !diagnostic.is_error() || message.starts_with("aborting due") {
            return None;
        }
        let span = diagnostic.primary();
        let place = span.and_then(|span| self.places(span).pop());
        let place = place.map(|place| self.reach.index.shown(place) + ": ");
        let label = span.and_then(|span| span.label.as_ref());
        let label = label.map_or(String::new(), |label| format!(": {label}"));
        Some(format!("{}{message}{label}", place.unwrap_or_default()))
    }
}
