//! The code that never runs because it needs a variant that nothing constructs.

use super::index::{Id, Index, Place, Regions};
use super::path::Path;
use crate::bundle::syntax;
use crate::bundle::tokens::{self, Attribute, Token, extent};
use std::ops::Range;

/// The derives that construct no variant of their own accord. `#[default]` is looked for apart.
const DERIVES: &str = "Clone Copy Debug Default Eq Hash Ord PartialEq PartialOrd";

/// What makes a value out of zero bytes, and so some variant without naming it.
const ZEROING: &str = "alloc_zeroed write_bytes zeroed";

#[derive(Default)]
pub struct Variants {
    /// The variants that only code which names them can construct, with their names.
    pub declared: Vec<(Place, String)>,
    /// Where to name a variant is not to construct it.
    pub patterns: Regions,
    pub arms: Vec<Arm>,
}

/// An arm of a `match`, or the block of an `if let`.
#[derive(Clone)]
pub struct Arm {
    pub krate: Id,
    pub body: Range<usize>,
    /// The places of paths in its pattern. One of each list must have been constructed.
    pub needs: Vec<Vec<Range<usize>>>,
}

impl Variants {
    pub fn of(index: &Index) -> Self {
        let mut variants = Self::default();
        for (root, krate) in index.crates.iter().enumerate() {
            if tokens::has_any(&krate.tokens, ZEROING) {
                return Self::default();
            }
            variants.add(root, &krate.tokens);
        }
        variants
    }

    /// Looks through `tokens`, but into no macro that may make something else of them.
    fn add(&mut self, krate: Id, tokens: &[Token]) {
        for part in syntax::parts(tokens) {
            if let ("enum", [.., body]) = syntax::declaration(part) {
                self.declare(krate, &Attribute::leading(part).0, &body.inner);
            } else if let Some(arrow) = tokens::position(part, "=>") {
                self.add_pattern(krate, Attribute::leading(part).1, &part[arrow + 1..]);
            }
            for token in tokens::each(part) {
                let rest = &token.rest()[1..];
                if token.is("if") && token.ahead(1) == "let" {
                    let block = syntax::body(token.rest()).map(|at| &token.rest()[at..=at]);
                    self.add_pattern(krate, &rest[1..], block.unwrap_or_default());
                } else if token.is("let") {
                    self.add_pattern(krate, rest, &[]);
                } else if token.is_arguments() && token.back(2) == "matches" {
                    let value = syntax::statement(&token.inner);
                    self.add_pattern(krate, &token.inner[value.len()..], &[]);
                } else if !token.is_rules() && !token.is_opaque() {
                    self.add(krate, &token.inner);
                }
            }
        }
    }

    /// A number can be transmuted into an enum that has no fields, or that has a `repr`.
    fn declare(&mut self, krate: Id, attributes: &[Attribute], body: &[Token]) {
        let is_known = |word: &Token| word.is(",") || word.is_among(DERIVES);
        let is_plain =
            |it: &Attribute| it.name() == "derive" && it.arguments().iter().all(is_known);
        let variants = syntax::fields(body);
        let has_fields = |variant: &&[Token]| variant.get(1).is_some_and(|it| !it.inner.is_empty());
        if variants.iter().any(has_fields) && attributes.iter().all(is_plain) {
            let names = variants
                .into_iter()
                .map(|variant| &variant[0])
                .filter(|it| it.is_word());
            (self.declared)
                .extend(names.map(|name| ((krate, name.range.start), name.text.clone())));
        }
    }

    /// `tokens` begin with a pattern, and `body` runs only if that matches.
    fn add_pattern(&mut self, krate: Id, tokens: &[Token], body: &[Token]) {
        let pattern = syntax::pattern(tokens);
        let needs = needs(pattern);
        if !needs.is_empty() {
            self.patterns.add(krate, extent(pattern));
            let body = Some(body).filter(|it| !it.is_empty()).map(extent);
            self.arms
                .extend(body.map(|body| Arm { krate, body, needs }));
        }
    }
}

fn needs(pattern: &[Token]) -> Vec<Vec<Range<usize>>> {
    let all = |tuple: &Token| Vec::from_iter(tokens::list(&tuple.inner).flat_map(needs));
    let length = Path::opening(pattern).map_or(0, |(_, length)| length);
    match pattern.split_at(length) {
        ([_], [at, inner @ ..]) if at.is("@") => needs(inner),
        _ if pattern.iter().any(|it| it.is("|")) => {
            let cases = pattern.split(|it| it.is("|")).map(|case| needs(case).pop());
            Vec::from_iter(
                cases
                    .collect::<Option<Vec<_>>>()
                    .map(|cases| cases.concat()),
            )
        }
        ([], [reference, inner @ ..]) if reference.is("&") => needs(inner),
        ([], [tuple]) if tuple.is("(") => all(tuple),
        ([], _) => Vec::new(),
        ([name], []) if !name.text.starts_with(char::is_uppercase) => Vec::new(),
        (path, [tuple]) if tuple.is("(") => [vec![vec![extent(path)]], all(tuple)].concat(),
        (path, rest) if rest.iter().all(|it| it.is("{")) => vec![vec![extent(path)]],
        _ => Vec::new(),
    }
}
