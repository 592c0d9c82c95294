//! When the items that no path names are needed: `impl` blocks, and their members.

use super::index::{Id, Impl, Index, Kind, SOLUTION, Shape};
use super::items::ANCHORS;
use super::needs::Needs;
use super::path::Path;
use crate::bundle::package::Treatment;
use crate::bundle::tokens::is_among;

/// A node stays if its crate does and its needs are met.
pub struct Rule {
    pub node: Id,
    pub needs: Needs,
    /// Whether it is a member, which must also be used.
    pub needs_use: bool,
}

fn rule(node: Id, needs: Needs, needs_use: bool) -> Rule {
    Rule {
        node,
        needs,
        needs_use,
    }
}

impl Index {
    pub fn rules(&self) -> Vec<Rule> {
        let mut rules = Vec::new();
        for id in (0..self.nodes.len()).filter(|&id| self.nodes[id].krate != SOLUTION) {
            let (node, members) = (&self.nodes[id], self.nodes[id].children.iter().copied());
            let mut own = Vec::from_iter(self.packages[node.krate].is_unpruned.then(Needs::new));
            match &node.kind {
                Kind::Anchor => own.push(Needs::new()),
                Kind::Value | Kind::Member(Shape::Value) => own.extend(self.inner_impls(id)),
                Kind::Generated(generated) => {
                    own.extend(self.generated_impls(id, &generated.sources));
                    let is_anchor = generated.words.iter().any(|it| is_among(it, ANCHORS));
                    own.extend(is_anchor.then(Needs::new));
                }
                Kind::Macro => rules.extend(members.map(|it| self.definition_rule(it, id))),
                Kind::Trait => rules.extend(members.map(|it| self.member_rule(it, vec![vec![id]]))),
                Kind::Impl(block) => self.add_impl_rules(id, block, &mut rules),
                _ => {}
            }
            rules.extend(own.into_iter().map(|needs| rule(id, needs, false)));
        }
        rules
    }

    fn add_impl_rules(&self, id: Id, block: &Impl, rules: &mut Vec<Rule>) {
        let (scope, members) = (self.home(id), &self.nodes[id].children);
        let needs_of = |path| self.needs(path, scope);
        let mut needs = Needs::from_iter(block.self_head.as_ref().and_then(needs_of));
        let Some(path) = &block.of_trait else {
            let rule = |&member| self.member_rule(member, needs.clone());
            return rules.extend(members.iter().map(rule));
        };
        // An `impl` matters once its trait and its type do: a value cannot exist unless some code
        // names its type. That covers `Drop`, `Display` and operators.
        if let Some(traits) = needs_of(path) {
            needs.push(traits);
        } else if path.name() == "From" || needs.is_empty() {
            // A lone `impl` lets the compiler infer an argument that nobody names, but the standard
            // library has others of these.
            needs.extend(block.trait_arguments.iter().filter_map(needs_of));
        }
        rules.push(rule(id, needs, false));
        let traits = self.resolve(path, scope).targets;
        for &member in members {
            rules.push(self.definition_rule(member, id));
            // Where the trait is in doubt, every member stays, and needs its declaration.
            let name = &self.nodes[member].name;
            let declared = traits.iter().flat_map(|&it| self.named(it, name));
            rules.extend(declared.map(|&it| rule(it, vec![vec![member]], false)));
        }
    }

    fn member_rule(&self, member: Id, needs: Needs) -> Rule {
        rule(member, needs, self.nodes[member].is_value())
    }

    /// What the inlined traits declare for a `member` of their `impl`.
    pub(super) fn declarations(&self, member: Id) -> Vec<Id> {
        let node = &self.nodes[member];
        let needs = |path| self.needs(path, self.home(member));
        let traits = match &node.kind {
            Kind::Template(path) => self.template_traits(member, path),
            _ => self.trait_of(member).and_then(needs),
        };
        let may_be_any = node.name.is_empty() && !matches!(node.kind, Kind::Member(Shape::Type));
        let declared = traits.iter().flatten().flat_map(|&id| match may_be_any {
            true => &self.nodes[id].children[..],
            false => self.named(id, &node.name),
        });
        declared.copied().collect()
    }

    /// A member of a trait's `impl` goes exactly when the trait's declaration of it does.
    fn definition_rule(&self, member: Id, block: Id) -> Rule {
        let mut needs = vec![vec![block], self.declarations(member)];
        needs.retain(|nodes| !nodes.is_empty());
        // These only speed up an iterator, and the standard library calls them only for the same call.
        let node = &self.nodes[member];
        let is_shortcut = self.packages[node.krate].treatment == Treatment::StandIn
            && is_among(&node.name, "count last");
        rule(member, needs, is_shortcut)
    }

    /// The trait of the `impl` block that `member` stands in.
    pub(super) fn trait_of(&self, member: Id) -> Option<&Path> {
        match &self.nodes[self.nodes[member].parent?].kind {
            Kind::Impl(block) => block.of_trait.as_ref(),
            _ => None,
        }
    }
}
