//! Pruning the rules of proconio's macros.
//!
//! `input!` has a rule for standard input and one for `from SOURCE`, and the first brings 3 KB
//! of readers with it. These macros choose a rule by its first word, as in `from` or `@kind`,
//! and fall back on the rules that have none. Other crates' macros may not, so they stay whole.

use super::index::{Id, Index, Kind, Node};
use super::mentions::Mentions;
use super::path::first_word;
use crate::bundle::tokens::{self, Token};
use std::rc::Rc;

impl Index<'_> {
    /// Gives the macro `id`, whose tokens are `definition`, a child for each rule.
    pub(super) fn split_rules(&mut self, id: Id, definition: &[Token]) {
        let Some(body) = definition.iter().rfind(|token| token.is("{")) else {
            return;
        };
        for rule in body.inner.split_inclusive(|token| token.is(";")) {
            self.push(Node {
                name: first_word(&rule[0].inner).unwrap_or_default(),
                range: tokens::extent(rule),
                mentions: Rc::new(Mentions::of_arguments(rule)),
                ..Node::new(Kind::Macro, self.nodes[id].krate, Some(id))
            });
        }
    }

    /// What an invocation of the macro `id` may expand through: some of its rules, or all of it.
    pub(super) fn expansions(&self, id: Id, first_word: Option<&str>) -> Vec<Id> {
        let rules = &self.nodes[id].children;
        let with = |word: &str| -> Vec<Id> {
            rules
                .iter()
                .copied()
                .filter(|&rule| self.nodes[rule].name == word)
                .collect()
        };
        match first_word.map(with) {
            _ if rules.is_empty() => vec![id],
            None => rules.clone(),
            Some(chosen) if chosen.is_empty() => with(""),
            Some(chosen) => chosen,
        }
    }
}
