//! Attributes: conditions are settled, and a library loses those that change no behaviour.

use super::cfg::{Condition, Switches};
use super::file::File;
use crate::bundle::tokens::{self, Attribute, Token};

/// Attributes that only speak to a library's readers, linters or other crates.
const IDLE: &str = "clippy deny deprecated doc forbid must_use no_std non_exhaustive \
    recursion_limit rustfmt warn";

impl File<'_> {
    pub(super) fn condition(&self, predicate: &[Token]) -> Condition {
        Condition::of(predicate, self.text.as_str(), &self.switches)
    }

    /// Whether `predicate` may stay as written: it is the user's own, and means the same to the
    /// site's compiler.
    pub(super) fn may_stay(&self, predicate: &[Token]) -> bool {
        let on_site = Condition::of(predicate, self.text.as_str(), &Switches::default());
        self.context.is_solution && on_site == self.condition(predicate)
    }

    /// Whether an attribute that opens `tokens` switches them off: an inner one, or an outer one.
    pub(super) fn is_switched_off(&self, tokens: &[Token], is_inner: bool) -> bool {
        let switches_off = |attribute: &Attribute| match attribute.name() {
            "cfg" => self.condition(attribute.arguments()) == Condition::Known(false),
            name => attribute.content.len() == 1 && matches!(name, "test" | "bench"),
        };
        (Attribute::leading(tokens).0.iter()).any(|it| it.is_inner == is_inner && switches_off(it))
    }

    /// Tells whether it has been changed, and so needs no second look.
    pub(super) fn edit_attribute(&mut self, attribute: &Attribute, in_macro: bool) -> bool {
        let range = attribute.range.clone();
        let opening = if attribute.is_inner { "#![" } else { "#[" };
        let mut arguments = tokens::list(attribute.arguments());
        match (attribute.name(), arguments.next()) {
            ("cfg", Some(predicate)) if !self.may_stay(predicate) => {
                match self.condition(predicate) {
                    // A macro may insist on an attribute here.
                    Condition::Known(true) if !in_macro => self.edits.remove(range),
                    condition => self.settle_as(predicate, condition),
                }
            }
            ("cfg_attr", Some(predicate)) => match self.condition(predicate) {
                Condition::Known(false) if !in_macro => self.edits.remove(range),
                Condition::Known(true) if !in_macro => {
                    let source = self.text.as_str();
                    let kept = arguments.filter(|content| !self.is_idle(content));
                    let kept = kept
                        .map(|content| format!("{opening}{}]", &source[tokens::extent(content)]));
                    self.edits.replace(range, kept.collect::<String>());
                }
                _ if self.may_stay(predicate) => return false,
                condition => self.settle_as(predicate, condition),
            },
            _ if !in_macro && self.is_idle(attribute.content) => self.edits.remove(range),
            _ => return false,
        }
        true
    }

    fn settle_as(&mut self, predicate: &[Token], condition: Condition) {
        (self.edits).replace(tokens::extent(predicate), condition.predicate());
    }

    fn is_idle(&self, content: &[Token]) -> bool {
        let name = tokens::text_at(content, 0);
        if self.context.is_solution {
            // Such as `#![doc = include_str!("README.md")]`.
            return name == "doc" && tokens::text_at(content, 3) == "!";
        }
        // The bundle allows a library every warning, but a lint that is an error needs its `allow`.
        let is_warning = |it: &[Token]| it[0].is_among("clippy dead_code missing_docs unsafe_code");
        match content {
            [_, lints] if name == "allow" => tokens::list(&lints.inner).all(is_warning),
            _ => tokens::is_among(name, IDLE),
        }
    }
}
