//! The code that `cfg` hides from this machine's compiler, and what it may change elsewhere.

use super::index::{Id, Index, Kind, Place, Region, Scope};
use super::path::{Path, Role};
use crate::bundle::flatten::cfg::{Condition, Switches};
use crate::bundle::syntax;
use crate::bundle::tokens::{self, Attribute, Token};
use std::collections::BTreeSet;
use std::ops::Range;

#[derive(Clone, Default)]
pub struct Unseen {
    ranges: Vec<Region>,
    /// All that is written there.
    text: String,
    /// The items that a call which was seen may mean on another machine. After
    /// `#[cfg(windows)] type A = B;`, `A::new()` may mean `B::new`.
    doubted: BTreeSet<Id>,
}

impl Unseen {
    /// Among the `visits` of a walk, while `conditions` hold.
    pub fn find(index: &Index, visits: &BTreeSet<(Id, Id)>, conditions: &BTreeSet<String>) -> Self {
        let mut unseen = Self::default();
        let here = Switches {
            conditions: conditions.clone(),
            is_complete: true,
            ..Switches::default()
        };
        // The inherent methods whose conditions hold here.
        let mut present = Vec::new();
        for (root, krate) in index.crates.iter().enumerate() {
            for token in tokens::walk(&krate.tokens) {
                if let Some(attribute) = Attribute::opening(token.rest())
                    && attribute.name() == "cfg"
                {
                    let code = if attribute.is_inner {
                        token.siblings
                    } else {
                        governed(token.rest())
                    };
                    match Condition::of(attribute.arguments(), krate.text.as_str(), &here) {
                        Condition::Known(true) => {
                            present.extend(inherent_methods(index, root, code))
                        }
                        _ => unseen.hide(index, root, tokens::extent(code)),
                    }
                }
            }
        }
        let mut known = 0;
        while known < unseen.ranges.len() + unseen.doubted.len() {
            known = unseen.ranges.len() + unseen.doubted.len();
            for &(node, module) in visits {
                unseen.spread(index, Scope { module, node });
            }
        }
        // Where one of those is left out, a call of it may mean a trait's method of that name.
        for id in (0..index.nodes.len()).filter(|&id| matches!(index.nodes[id].kind, Kind::Trait)) {
            (unseen.doubted).extend(present.iter().flat_map(|name| index.named(id, name)));
        }
        unseen
    }

    pub fn holds(&self, (krate, offset): Place) -> bool {
        (self.ranges.iter()).any(|(home, range)| *home == krate && range.contains(&offset))
    }

    /// Whether `word` is written in it.
    pub fn has_word(&self, word: &str) -> bool {
        self.text.contains(word)
    }

    pub fn doubts(&self, id: Id) -> bool {
        self.doubted.contains(&id)
    }

    fn touches(&self, index: &Index, id: Id) -> bool {
        let node = &index.nodes[id];
        let overlaps =
            |range: &Range<usize>| range.start < node.range.end && node.range.start < range.end;
        (self.ranges.iter()).any(|(home, range)| *home == node.krate && overlaps(range))
    }

    fn hide(&mut self, index: &Index, krate: Id, range: Range<usize>) {
        if !self.ranges.contains(&(krate, range.clone())) {
            self.text += &index.crates[krate].text.as_str()[range.clone()];
            self.ranges.push((krate, range));
        }
    }

    fn spread(&mut self, index: &Index, scope: Scope) {
        let (id, node) = (scope.node, &index.nodes[scope.node]);
        let targets = |path: &Path| index.resolve(path, scope).targets;
        let types = match &node.kind {
            Kind::Impl(block) => block
                .self_head
                .as_ref()
                .and_then(|it| index.needs(it, scope)),
            _ => None,
        };
        let is_of_doubted_type = types.iter().flatten().any(|&id| self.doubts(id));
        let is_in_doubted_block = node.parent.is_some_and(|parent| self.doubts(parent));
        let is_hidden = !node.range.is_empty() && self.holds((node.krate, node.range.end - 1));
        if is_of_doubted_type || is_in_doubted_block || is_hidden {
            self.doubted.insert(id);
        }
        // The types in a function's body stay inside it.
        let body = match index.tokens_of(id) {
            [signature @ .., body] if signature.iter().any(|token| token.is("fn")) => {
                body.range.clone()
            }
            _ => 0..0,
        };
        for path in &node.mentions.paths {
            let is_unseen = self.holds((node.krate, path.head.start));
            let is_shown = self.doubts(id) && !body.contains(&path.head.start);
            if (is_unseen && !self.doubts(id)) || is_shown {
                self.doubted.extend(targets(path));
            }
            if !matches!(path.role, Role::Macro | Role::Loose) {
                continue;
            }
            for target in targets(path) {
                let invoked = &index.nodes[target];
                if invoked.is_macro() && is_unseen {
                    self.hide(index, invoked.krate, invoked.range.clone());
                } else if invoked.is_macro() && self.touches(index, target) {
                    // Its arguments may end up in the part that is hidden.
                    self.hide(index, node.krate, path.head.start..path.end);
                }
            }
        }
    }
}

/// The names of the functions in `code` that stand in an inherent `impl`.
fn inherent_methods(index: &Index, krate: Id, code: &[Token]) -> Vec<String> {
    let is_inherent =
        |block: Id| matches!(&index.nodes[block].kind, Kind::Impl(it) if it.of_trait.is_none());
    let block_at = |offset: usize| index.nodes[index.node_at((krate, offset))].parent;
    tokens::walk(code)
        .filter(|it| it.back(1) == "fn" && block_at(it.range.start).is_some_and(is_inherent))
        .map(|name| name.text.clone())
        .collect()
}

/// No less than what the attribute that opens `tokens` applies to.
fn governed(tokens: &[Token]) -> &[Token] {
    match syntax::declaration(tokens).0 {
        // What follows may use the variable, whose type is unknown.
        "let" => tokens,
        "" => tokens
            .split_inclusive(|it| it.is(";"))
            .next()
            .unwrap_or(tokens),
        _ => syntax::statement(tokens),
    }
}
