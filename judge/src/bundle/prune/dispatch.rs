//! Pruning the rules of the macros in our stand-in for proconio.
//!
//! `input!` has a rule for standard input and one for `from SOURCE`, and the first brings a reader
//! with it. These macros choose a rule by its first word, as in `from` or `@kind`, and fall back on
//! the rules that have none. Other crates' macros may not, so they stay whole.

use super::index::{Id, Index, Kind, Node};
use super::mentions::Mentions;
use super::path::first_word;
use crate::bundle::tokens::{self, Token};
use std::rc::Rc;

impl Index {
    /// Gives the macro `id`, whose tokens are `definition`, a child for each rule.
    pub(super) fn split_rules(&mut self, id: Id, definition: &[Token]) {
        let Some(body) = definition.iter().rfind(|token| token.is("{")) else {
            return;
        };
        for rule in body.inner.split_inclusive(|token| token.is(";")) {
            self.push(Node {
                name: first_word(&rule[0].inner).unwrap_or_default(),
                range: tokens::extent(rule),
                mentions: Rc::new(Mentions::of_rules(rule)),
                ..Node::new(Kind::Macro, self.nodes[id].krate, Some(id))
            });
        }
    }

    /// The rules of `id`, if it is a macro that has been split into them.
    pub(super) fn rules_of(&self, id: Id) -> &[Id] {
        let children = &self.nodes[id].children;
        let is_split = |&first: &Id| {
            matches!(
                (&self.nodes[id].kind, &self.nodes[first].kind),
                (Kind::Macro, Kind::Macro)
            )
        };
        if children.first().is_some_and(is_split) {
            children
        } else {
            &[]
        }
    }

    /// What an invocation of the macro `id` may expand through: some of its rules, or all of it.
    pub(super) fn expansions(&self, id: Id, first_word: Option<&str>) -> Vec<Id> {
        let rules = self.rules_of(id);
        let with = |word: &str| -> Vec<Id> {
            rules
                .iter()
                .copied()
                .filter(|&rule| self.nodes[rule].name == word)
                .collect()
        };
        match first_word.map(with) {
            _ if rules.is_empty() => vec![id],
            None => rules.to_vec(),
            Some(chosen) if chosen.is_empty() => with(""),
            Some(chosen) => chosen,
        }
    }
}
