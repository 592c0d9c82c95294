//! When the items that no path names are needed: `impl` blocks, and their members.

use super::index::{Id, Index, Kind, SOLUTION, Shape};
use super::items::ANCHORS;
use super::needs::Needs;
use super::path::Path;
use crate::bundle::package::Treatment;

pub struct Rule {
    pub node: Id,
    pub needs: Needs,
    /// Whether it is a member, which must also be used.
    pub needs_use: bool,
}

impl Rule {
    fn new(node: Id, needs: Needs) -> Self {
        Self {
            node,
            needs,
            needs_use: false,
        }
    }
}

impl Index {
    pub fn rules(&self) -> Vec<Rule> {
        let mut rules = Vec::new();
        for (id, node) in self.nodes.iter().enumerate() {
            let (scope, members) = (self.home(id), node.children.iter());
            let needs_of = |paths: &[Path]| -> Needs {
                paths
                    .iter()
                    .flat_map(|path| self.needs(path, scope))
                    .collect()
            };
            if node.krate == SOLUTION {
                continue;
            }
            if self.packages[node.krate].is_unpruned {
                rules.push(Rule::new(id, vec![vec![node.krate]]));
            }
            if matches!(node.kind, Kind::Value | Kind::Member(Shape::Value)) {
                rules.extend(
                    self.inner_impls(id)
                        .into_iter()
                        .map(|needs| Rule::new(id, needs)),
                );
            }
            match &node.kind {
                Kind::Anchor => rules.push(Rule::new(id, vec![vec![node.krate]])),
                Kind::Generated(generated) => {
                    if ANCHORS
                        .split(' ')
                        .any(|word| generated.words.contains(word))
                    {
                        rules.push(Rule::new(id, vec![vec![node.krate]]));
                    }
                    let impls = self.generated_impls(id, &generated.sources).into_iter();
                    rules.extend(impls.map(|needs| Rule::new(id, needs)));
                }
                Kind::Template(_) => {
                    rules.extend(node.parent.map(|owner| self.definition_rule(id, owner)))
                }
                Kind::Trait => {
                    rules.extend(members.map(|&member| self.member_rule(member, vec![vec![id]])));
                }
                Kind::Impl {
                    trait_path: None,
                    self_head,
                    ..
                } => {
                    let needs = needs_of(self_head.as_slice());
                    rules.extend(members.map(|&member| self.member_rule(member, needs.clone())));
                }
                // An `impl` matters once its trait and its type do: a value cannot exist unless
                // some code names its type. That covers `Drop`, `Display` and operators.
                Kind::Impl {
                    trait_path: Some(path),
                    trait_arguments,
                    self_head,
                } => {
                    let traits = self.needs(path, scope).concat();
                    let mut needs = needs_of(self_head.as_slice());
                    if !traits.is_empty() {
                        needs.push(traits);
                    } else if path.name() == "From" || needs.is_empty() {
                        // A lone `impl` lets the compiler infer an argument that nobody names, but the standard library has others of these.
                        needs.extend(needs_of(trait_arguments));
                    }
                    rules.push(Rule::new(id, needs));
                    // Where the trait is in doubt, every member stays, and needs its declaration.
                    for candidate in self.resolve(path, scope).targets {
                        for &member in members.clone() {
                            let declared = self.named(candidate, &self.nodes[member].name).iter();
                            rules.extend(declared.map(|&it| Rule::new(it, vec![vec![member]])));
                        }
                    }
                    rules.extend(members.map(|&member| self.definition_rule(member, id)));
                }
                _ => {}
            }
        }
        rules
    }

    fn member_rule(&self, member: Id, needs: Needs) -> Rule {
        let kind = &self.nodes[member].kind;
        let needs_use = matches!(kind, Kind::Member(Shape::Value));
        Rule {
            needs_use,
            ..Rule::new(member, needs)
        }
    }

    /// What the inlined traits declare for a `member` of their `impl`.
    pub(super) fn declarations(&self, member: Id) -> Vec<Id> {
        let node = &self.nodes[member];
        let traits = match (&node.kind, node.parent.map(|block| &self.nodes[block].kind)) {
            (Kind::Template(path), _) if path.name().starts_with('$') => self.traits_passed(member),
            (Kind::Template(path), _)
            | (
                _,
                Some(Kind::Impl {
                    trait_path: Some(path),
                    ..
                }),
            ) => self.needs(path, self.home(member)).concat(),
            _ => Vec::new(),
        };
        let may_be_any = node.name.is_empty() && !matches!(node.kind, Kind::Member(Shape::Type));
        let declared = traits.iter().flat_map(|&id| match may_be_any {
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
        let needs_use = self.packages[node.krate].treatment == Treatment::StandIn
            && matches!(&*node.name, "count" | "last");
        Rule {
            needs_use,
            ..Rule::new(member, needs)
        }
    }
}
