//! Which methods and associated constants may be in use.
//!
//! A receiver's type is unknown, so a call counts for every member that it could compile
//! against: one of that name and number of arguments, which is visible to the caller.

use super::index::{Id, Index, Kind, Shape, Visibility};
use super::usage::{Member, Usage};
use crate::bundle::tokens::{self, text_at};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// The members that the code kept so far mentions.
#[derive(Default)]
pub struct Uses {
    /// For each name, how it is used, in which module, and on which type if that is written.
    by_name: HashMap<String, HashSet<(Usage, Id, Option<String>)>>,
    /// The names that may stand for a type of another name.
    aliases: HashSet<String>,
    pub by_module: BTreeMap<Id, HashSet<String>>,
    /// The words in the arguments of macros.
    pub macro_words: BTreeSet<String>,
    /// Whether a macro variable stands for a member, which makes any of those words one.
    pub has_variable_member: bool,
}

impl Uses {
    pub fn new(index: &Index) -> Self {
        let mut aliases = HashSet::new();
        for krate in &index.crates {
            tokens::walk(&krate.tokens, &mut |tokens, at| {
                if tokens[at].is("type") || tokens[at].is("as") {
                    aliases.insert(text_at(tokens, at + 1).to_owned());
                }
            });
        }
        Self {
            aliases,
            ..Self::default()
        }
    }

    /// Whether `owner::…` surely means no member of the inherent `impl` around `member`.
    fn is_of_other_type(&self, owner: &str, member: Id, index: &Index) -> bool {
        let block = index.nodes[member]
            .parent
            .map(|block| &index.nodes[block].kind);
        let Some(Kind::Impl {
            trait_path: None,
            self_head,
            ..
        }) = block
        else {
            return false;
        };
        // A macro may make an alias of any word that it is given.
        let is_plain =
            |name: &str| !self.aliases.contains(name) && !self.macro_words.contains(name);
        matches!(&self_head[..], [own] if own.name() != owner && is_plain(own.name()) && is_plain(owner))
    }

    pub fn add(&mut self, member: &Member, module: Id) {
        let Member { name, usage, owner } = member;
        self.by_name
            .entry(name.clone())
            .or_default()
            .insert((*usage, module, owner.clone()));
        self.by_module
            .entry(module)
            .or_default()
            .insert(name.clone());
    }

    pub fn may_come_by_macro(&self, name: &str) -> bool {
        self.has_variable_member && self.macro_words.contains(name)
    }

    pub fn may_mean(&self, member: Id, index: &Index) -> bool {
        let node = &index.nodes[member];
        let is_in_trait = node
            .parent
            .is_some_and(|parent| matches!(index.nodes[parent].kind, Kind::Trait));
        let fits = |usage: Usage| match (usage, &node.kind) {
            (Usage::Path, _) => true,
            (Usage::Definition, _) => is_in_trait,
            (Usage::Call(Some(count)), Kind::Member(Shape::Method { arguments })) => {
                count == *arguments
            }
            (_, kind) => matches!(kind, Kind::Member(Shape::Method { .. })),
        };
        let home = index.scope_of(member);
        let sees = |module: Id| match node.visibility {
            Visibility::Public => index.depends_on(index.nodes[module].krate, node.krate),
            limited => index.visible_from(module, home) <= limited,
        };
        let mut uses = self.by_name.get(&node.name).into_iter().flatten();
        self.may_come_by_macro(&node.name)
            || uses.any(|(usage, module, owner)| {
                let is_other = |owner: &String| self.is_of_other_type(owner, member, index);
                fits(*usage) && sees(*module) && !owner.as_ref().is_some_and(is_other)
            })
    }
}
