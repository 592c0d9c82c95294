//! Code of one edition in a bundle of another.
//!
//! The compiler's migration lints find what would change. Going up, their fixes keep the meaning.
//! Going down there are none, so such a place is refused.

use super::prune::index::{Id, Index, Place};
use super::tokens::{self, Token, is_among, text_at};
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticSpan};
use std::ops::Range;

/// The lints of code that compiles in both editions and runs differently, apart from drop order.
const SILENT: &str = "array_into_iter boxed_slice_into_iter rust_2021_incompatible_closure_captures \
    rust_2021_prelude_collisions rust_2024_prelude_collisions dependency_on_unit_never_type_fallback \
    never_type_fallback_flowing_into_unsafe";
/// A variable whose destructor the lints take seriously.
const WITNESS: &str = "let _witness = ::std::io::BufWriter::new(::std::io::sink());";

/// A part of a crate's text, and what replaces it.
pub type Fix = (Id, Range<usize>, String);

/// What must be done about a place if it stays in the bundle.
#[derive(PartialEq)]
pub struct Change {
    pub place: Place,
    /// The error is why it cannot be fixed.
    pub fixes: Result<Vec<Fix>, String>,
}

/// From the edition that a crate is written in to the bundle's.
#[derive(Clone, Copy)]
pub struct Crossing {
    pub from: u16,
    pub to: u16,
}

impl Crossing {
    /// The edition in which the lints work.
    pub fn older(self) -> u16 {
        self.from.min(self.to)
    }

    pub fn lints(self) -> impl Iterator<Item = &'static str> {
        let groups = [
            (2021, "rust-2021-compatibility"),
            (2024, "rust-2024-compatibility"),
        ];
        let is_crossed =
            move |edition: u16| self.older() < edition && edition <= self.from.max(self.to);
        (groups.into_iter())
            .filter_map(move |(edition, group)| is_crossed(edition).then_some(group))
    }

    /// Code to insert for the check alone, each with its offset.
    ///
    /// Before 2024, the temporaries of an `if let` live through its `else`, and those of a block's
    /// value outlive the block. The lints overlook a `RefCell`'s borrow there, unless it is dropped
    /// beside a variable, so they get one.
    pub fn witnesses(self, index: &Index, root: Id) -> Vec<(usize, String)> {
        let (krate, mut witnesses) = (&index.crates[root], Vec::new());
        if self.from < 2024 || self.to >= 2024 {
            return witnesses;
        }
        tokens::walk(&krate.tokens, &mut |tokens, at| {
            let start = tokens[at].range.start;
            let is_constant = || {
                let item = index.tokens_of(index.node_at((root, start))).iter();
                (item.take_while(|token| !token.is("fn")))
                    .any(|it| it.is("const") || it.is("static"))
            };
            if let Some(value) = tested_before_else(&tokens[at..]).filter(|_| !is_constant()) {
                let value = &krate.text.as_str()[tokens::extent(value)];
                let trial = format!("{{ {WITNESS} match {value} {{ _ => () }} }}");
                witnesses.push((start, format!("if false {{ {trial}; loop {{}} }} else ")));
            } else if tokens[at].is("{")
                && is_among(text_at(tokens, at.wrapping_sub(1)), "if in match while")
                && !is_constant()
            {
                witnesses.push((start + 1, WITNESS.to_owned()));
            }
        });
        witnesses
    }

    /// What `lint` calls for at `place`, if anything. `locate` finds a span in the bundle's crates.
    pub fn change(
        self,
        index: &Index,
        lint: &Diagnostic,
        place: Place,
        locate: impl Fn(&DiagnosticSpan) -> Option<(Id, Range<usize>)>,
    ) -> Option<Change> {
        let (name, is_up) = (lint.code.as_ref()?.code.as_str(), self.from < self.to);
        let is_drop = matches!(name, "if_let_rescope" | "tail_expr_drop_order");
        let suggested = || {
            let is_sure = |span: &DiagnosticSpan| {
                span.suggestion_applicability == Some(Applicability::MachineApplicable)
            };
            let help = lint
                .children
                .iter()
                .find(|it| it.spans.iter().any(is_sure))?;
            let parts = help.spans.iter().map(|span| {
                let (krate, range) = locate(span)?;
                Some((krate, range, span.suggested_replacement.clone()?))
            });
            let mut fixes: Vec<Fix> = parts.collect::<Option<_>>()?;
            fixes.retain(|(_, _, text)| !text.contains("// TODO"));
            Some(fixes)
        };
        let fixes = match name {
            _ if is_drop && !order_shows(lint, is_up, |span| locate(span).is_some()) => {
                return None;
            }
            _ if !is_up => None,
            "static_mut_refs" => Some(vec![(place.0, 0..0, format!("#![allow({name})]\n"))]),
            "edition_2024_expr_fragment_specifier" if !may_match_more(index, place) => return None,
            "unsafe_op_in_unsafe_fn" => return None,
            _ => suggested(),
        };
        let Self { from, to } = self;
        let reason = match is_drop {
            true => format!(
                "a temporary value here is dropped at another time in edition {to}, which the site has, \
                 than in {from}. Work out the value in a `let` statement first"
            ),
            false => format!(
                "this means something else in edition {to}, which the site has, than in {from}. \
                 Write it so that both agree: {}",
                lint.message
            ),
        };
        // Whatever else is left over does not compile, which the proof shows.
        (fixes.is_some() || is_drop || is_among(name, SILENT)).then(|| Change {
            place,
            fixes: fixes.ok_or(reason),
        })
    }
}

/// If `tokens` begin `if let PATTERN = VALUE {…} else` and the value calls something, that value.
fn tested_before_else(tokens: &[Token]) -> Option<&[Token]> {
    if !tokens[0].is("if") || text_at(tokens, 1) != "let" {
        return None;
    }
    let sign = (2..tokens.len()).find(|&at| tokens[at].is("=") && !tokens[at - 1].is(".."))?;
    let rest = &tokens[sign + 1..];
    let is_block = |&at: &usize| rest[at].is("{") && !is_among(&rest[at - 1].text, "! unsafe");
    let matches = rest
        .iter()
        .take_while(|it| !it.is("{"))
        .filter(|it| it.is("match"));
    let body = (1..rest.len()).filter(is_block).nth(matches.count())?;
    let has_call = rest[..body]
        .iter()
        .any(|it| it.kind == tokens::Kind::Group || it.text.starts_with('$'));
    (has_call && text_at(rest, body + 1) == "else").then_some(&rest[..body])
}

/// Whether the destructors that `lint` lists can be told to run in another order. Most of the
/// standard library's only free memory.
fn order_shows(lint: &Diagnostic, is_up: bool, is_ours: impl Fn(&DiagnosticSpan) -> bool) -> bool {
    let says =
        |span: &DiagnosticSpan, name: &str| span.label.as_ref().is_some_and(|it| it.contains(name));
    // A note begins with the name of its value, if there are several. A generic one has no note.
    let is_temporary = |note: &&Diagnostic| match note.message.split('`').nth(1) {
        Some(name) => {
            (lint.spans.iter()).any(|span| span.is_primary && says(span, &format!("`{name}`")))
        }
        None => true,
    };
    let notes = lint
        .children
        .iter()
        .filter(|it| it.message.contains("destructor"));
    let (temporary, variables): (Vec<_>, Vec<_>) = notes.partition(is_temporary);
    let has = |notes: &[&Diagnostic], is_it: &dyn Fn(&DiagnosticSpan) -> bool| {
        notes.iter().flat_map(|note| &note.spans).any(is_it)
    };
    let is_standard = |span: &DiagnosticSpan| span.file_name.contains("/library/");
    let acts =
        |span: &DiagnosticSpan| !is_standard(span) || span.file_name.contains("/io/buffered/");
    let borrows = |span: &DiagnosticSpan| span.file_name.ends_with("/cell.rs");
    let locks = |span: &DiagnosticSpan| borrows(span) || span.file_name.contains("/sync/");
    let is_if_let = lint
        .code
        .as_ref()
        .is_some_and(|it| it.code == "if_let_rescope");
    if is_if_let || lint.spans.iter().any(|span| says(span, "`_witness`")) {
        // It is held through the code that follows, or no longer.
        return has(&temporary, &acts) || (!is_up && has(&temporary, &locks));
    }
    let disturbs =
        |one: &[&Diagnostic], other: &[&Diagnostic]| has(one, &is_ours) && has(other, &borrows);
    (has(&temporary, &acts) && has(&variables, &acts))
        || disturbs(&temporary, &variables)
        || disturbs(&variables, &temporary)
}

/// Whether the macro at `place` may be given `_` or `const {…}`, which 2024's `expr` also matches.
fn may_match_more(index: &Index, (root, offset): Place) -> bool {
    let is_new = |token: &Token| token.is("_") || token.is("const");
    let mut names = Vec::new();
    let mut found = false;
    tokens::walk(&index.crates[root].tokens, &mut |tokens, at| {
        if text_at(tokens, at.wrapping_sub(3)) == "macro_rules"
            && tokens[at].range.contains(&offset)
        {
            names.push(&tokens[at - 1].text);
            let mut rules = tokens[at].inner.split(|token| token.is(";"));
            found |= rules.any(|rule| rule.first().is_some_and(|it| it.inner.iter().any(is_new)));
        }
    });
    for krate in &index.crates {
        tokens::walk(&krate.tokens, &mut |tokens, at| {
            if let [name, bang, arguments, ..] = &tokens[at..] {
                found |= bang.is("!")
                    && names.contains(&&name.text)
                    && arguments.inner.iter().any(is_new);
            }
        });
    }
    found
}
