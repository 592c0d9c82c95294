//! When the items that no path names are needed: `impl` blocks, and their members.

use super::index::{Id, Index, Kind, SOLUTION, Shape};
use super::items::ANCHORS;
use super::needs::Needs;
use super::path::Path;
use crate::bundle::package::Treatment;

/// A node stays if its crate does and its needs are met.
pub struct Rule {
    pub node: Id,
    pub needs: Needs,
    /// Whether it is a member, which must also be used.
    pub needs_use: bool,
}

impl Index {
    pub fn rules(&self) -> Vec<Rule> {
        let mut rules = Vec::new();
        let mut add = |node, needs, needs_use| {
            rules.push(Rule {
                node,
                needs,
                needs_use,
            })
        };
        for (id, node) in self
            .nodes
            .iter()
            .enumerate()
            .filter(|it| it.1.krate != SOLUTION)
        {
            let (scope, members) = (self.home(id), node.children.iter().copied());
            let needs_of = |paths: &[Path]| {
                Needs::from_iter(paths.iter().filter_map(|it| self.needs(it, scope)))
            };
            let is_anchor = match &node.kind {
                Kind::Generated(generated) => {
                    ANCHORS.split(' ').any(|it| generated.words.contains(it))
                }
                kind => matches!(kind, Kind::Anchor),
            };
            if is_anchor || self.packages[node.krate].is_unpruned {
                add(id, Needs::new(), false);
            }
            if node.is_value() {
                self.inner_impls(id)
                    .into_iter()
                    .for_each(|needs| add(id, needs, false));
            }
            match &node.kind {
                Kind::Generated(generated) => {
                    let impls = self.generated_impls(id, &generated.sources);
                    impls.into_iter().for_each(|needs| add(id, needs, false));
                }
                Kind::Macro => members.for_each(|it| add(it, self.definition_needs(it, id), false)),
                Kind::Trait => {
                    members.for_each(|it| add(it, vec![vec![id]], self.nodes[it].is_value()))
                }
                Kind::Impl {
                    trait_path: None,
                    self_head,
                    ..
                } => {
                    let needs = needs_of(self_head.as_slice());
                    members.for_each(|it| add(it, needs.clone(), self.nodes[it].is_value()));
                }
                // An `impl` matters once its trait and its type do: a value cannot exist unless
                // some code names its type. That covers `Drop`, `Display` and operators.
                Kind::Impl {
                    trait_path: Some(path),
                    trait_arguments,
                    self_head,
                } => {
                    let mut needs = needs_of(self_head.as_slice());
                    match self.needs(path, scope) {
                        Some(traits) => needs.push(traits),
                        // A lone `impl` lets the compiler infer an argument that nobody names, but
                        // the standard library has others of these.
                        None if path.name() == "From" || needs.is_empty() => {
                            needs.extend(needs_of(trait_arguments))
                        }
                        None => {}
                    }
                    add(id, needs, false);
                    let candidates = self.resolve(path, scope).targets;
                    for member in members {
                        let name = &*self.nodes[member].name;
                        // Where the trait is in doubt, every member stays, and needs its declaration.
                        for &declared in candidates.iter().flat_map(|&it| self.named(it, name)) {
                            add(declared, vec![vec![member]], false);
                        }
                        // These only speed up an iterator, and `std` calls them only for the same call.
                        let is_shortcut = self.packages[node.krate].treatment == Treatment::StandIn
                            && matches!(name, "count" | "last");
                        add(member, self.definition_needs(member, id), is_shortcut);
                    }
                }
                _ => {}
            }
        }
        rules
    }

    /// What the inlined traits declare for a `member` of their `impl`.
    pub(super) fn declarations(&self, member: Id) -> Vec<Id> {
        let node = &self.nodes[member];
        let path = match &node.kind {
            Kind::Template(path) => Some(path),
            _ => self.trait_of(member),
        };
        let traits = match path {
            Some(path) if path.name().starts_with('$') => self.traits_passed(member),
            _ => (path.and_then(|path| self.needs(path, self.home(member)))).unwrap_or_default(),
        };
        let may_be_any = node.name.is_empty() && !matches!(node.kind, Kind::Member(Shape::Type));
        let declared = traits.iter().flat_map(|&id| match may_be_any {
            true => &self.nodes[id].children[..],
            false => self.named(id, &node.name),
        });
        declared.copied().collect()
    }

    /// A member of a trait's `impl` goes exactly when the trait's declaration of it does.
    fn definition_needs(&self, member: Id, block: Id) -> Needs {
        let mut needs = vec![vec![block], self.declarations(member)];
        needs.retain(|nodes| !nodes.is_empty());
        needs
    }

    /// The trait of the `impl` block that `member` stands in.
    pub(super) fn trait_of(&self, member: Id) -> Option<&Path> {
        match &self.nodes[self.nodes[member].parent?].kind {
            Kind::Impl { trait_path, .. } => trait_path.as_ref(),
            _ => None,
        }
    }
}
