//! Code of one edition in a bundle of another.
//!
//! The compiler's migration lints find what would change. Going up, their fixes keep the meaning.
//! Going down there are none, so such a place is refused. The lints cannot tell when a change in
//! the order of drops matters, so that is left to the [rehearsal](super::rehearsal).

use super::package::{Package, Treatment};
use super::prune::index::{Id, Index, Node, Place};
use super::prune::path::{Path, Role};
use super::tokens::{self, Token, is_among};
use crate::toolchain::{Diagnostic, Span};
use std::ops::Range;

/// The lints of code that compiles in both editions and runs differently, apart from drop order.
const SILENT: &str = "array_into_iter boxed_slice_into_iter rust_2021_incompatible_closure_captures \
    rust_2021_prelude_collisions rust_2024_prelude_collisions dependency_on_unit_never_type_fallback \
    never_type_fallback_flowing_into_unsafe";
/// Of a macro's `expr`, which from 2024 on also matches `_` and `const {…}`.
const FRAGMENT: &str = "edition_2024_expr_fragment_specifier";

/// A part of a crate's text, and what replaces it.
pub type Fix = (Id, Range<usize>, String);

/// What must be done about a place if it stays in the bundle.
#[derive(PartialEq)]
pub struct Change {
    pub place: Place,
    /// Whether a value is dropped at another time there, which seldom shows.
    pub is_of_drop: bool,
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
    /// That of `package` in a bundle of the edition `to`.
    pub fn of(package: &Package, to: u16) -> Self {
        // The stand-ins mean the same in any edition.
        let from = match package.treatment {
            Treatment::StandIn => to,
            _ => package.edition.max(2018),
        };
        Self { from, to }
    }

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

    /// What `lint` calls for at `place`, if anything. `locate` finds a span in the bundle's crates.
    pub fn change(
        self,
        index: &Index,
        lint: &Diagnostic,
        place: Place,
        locate: impl Fn(&Span) -> Option<(Id, Range<usize>)>,
    ) -> Option<Change> {
        let (name, is_up) = (lint.code(), self.from < self.to);
        let is_of_drop = matches!(name, "if_let_rescope" | "tail_expr_drop_order");
        let suggested = || {
            let help = lint
                .children
                .iter()
                .find(|it| it.spans.iter().any(Span::is_sure))?;
            let parts = help.spans.iter().map(|span| {
                let (krate, range) = locate(span)?;
                Some((krate, range, span.suggested_replacement.clone()?))
            });
            let mut fixes: Vec<Fix> = parts.collect::<Option<_>>()?;
            fixes.retain(|(_, _, text)| !text.contains("// TODO"));
            Some(fixes)
        };
        let fixes = match name {
            FRAGMENT if !may_match_more(index, place, is_up) => return None,
            _ if !is_up => None,
            "static_mut_refs" => Some(vec![(place.0, 0..0, format!("#![allow({name})]\n"))]),
            "unsafe_op_in_unsafe_fn" => return None,
            _ => suggested(),
        };
        let Self { from, to } = self;
        let reason = format!(
            "this means something else in edition {to}, which the site has, than in {from}. \
             Write it so that both agree: {}",
            lint.message
        );
        // Whatever else is left over does not compile, which the proof shows.
        (fixes.is_some() || is_of_drop || name == FRAGMENT || is_among(name, SILENT)).then(|| {
            Change {
                place,
                is_of_drop,
                fixes: fixes.ok_or(reason),
            }
        })
    }
}

/// Whether the macro at `place` may choose another rule for `_` or `const {…}`. Going up, the fix
/// does no harm, so any sign will do. Going down, it takes a call that passes one.
fn may_match_more(index: &Index, (root, offset): Place, is_up: bool) -> bool {
    let has_new = |group: &Token| group.inner.iter().any(|it| it.is_among("_ const"));
    let mut names = Vec::new();
    for rules in tokens::around(&index.crates[root].tokens, offset).filter(|it| it.is_rules()) {
        let matchers = rules.inner.split(|it| it.is(";")).filter_map(<[_]>::first);
        let matchers = Vec::from_iter(matchers);
        match matchers.iter().position(|matcher| has_new(matcher)) {
            Some(_) if is_up => return true,
            // An earlier rule takes it in both editions.
            Some(rule) if matchers[rule].range.start < offset => {}
            _ if matchers.len() > 1 => names.push(rules.back(1)),
            _ => {}
        }
    }
    let is_given_new = |node: &Node, call: &Path| {
        let tokens = tokens::within(
            &index.crates[node.krate].tokens,
            &(call.head.start..call.end),
        );
        (tokens.last()).is_some_and(|list| passes_new(list) || is_up && has_new(list))
    };
    index.nodes.iter().any(|node| {
        let mut calls = node
            .mentions
            .paths
            .iter()
            .filter(|it| it.role == Role::Macro);
        calls.any(|call| names.contains(&call.name()) && is_given_new(node, call))
    })
}

/// Whether `_` or `const {…}` stands for a value in `list`, or in a list that it holds.
fn passes_new(list: &Token) -> bool {
    let mut values = list.inner.split(|it| it.is_among(", ; =>"));
    values.any(|value| match value {
        [only] => only.is("_") || passes_new(only),
        [word, block, ..] => word.is("const") && block.is("{"),
        [] => false,
    })
}
