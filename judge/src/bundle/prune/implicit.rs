//! Items that are needed without being named: `impl` blocks, and traits that are merely in scope.

use super::index::{Id, Index, Kind, SOLUTION, Shape, Visibility};
use super::path::{Path, Role};
use super::resolve::Scope;
use crate::bundle::packages::Treatment;
use crate::bundle::tokens::PRELUDE;

/// Conditions that must all hold, each being that one of its nodes is in the bundle.
pub type Needs = Vec<Vec<Id>>;

/// Modules of the standard library with no trait whose methods could be called.
const TRAITLESS: &str = "cell collections fs marker mem num path rc sync thread time vec";

pub struct Rule {
    pub node: Id,
    pub needs: Needs,
    /// Whether it is a member, which must also be used.
    pub needs_use: bool,
}

/// Something in a module's scope that its code may depend on without naming it.
pub struct Ambient {
    /// A trait of ours, which matters only if one of its members is used.
    pub local_trait: Option<Id>,
    pub route: Vec<Id>,
}

impl Index<'_> {
    /// When each library item that no path names belongs in the bundle.
    pub fn rules(&self) -> Vec<Rule> {
        let mut rules = Vec::new();
        for (id, node) in self
            .nodes
            .iter()
            .enumerate()
            .filter(|(_, node)| node.krate != SOLUTION)
        {
            let always = |needs| Rule {
                node: id,
                needs,
                needs_use: false,
            };
            match &node.kind {
                Kind::Anchor => rules.push(always(vec![vec![node.krate]])),
                Kind::Generated(generated) => {
                    rules.extend(self.generated_impls(id, generated).into_iter().map(always))
                }
                Kind::Trait => rules.extend(
                    node.children
                        .iter()
                        .map(|&member| self.member_rule(member, vec![vec![id]])),
                ),
                Kind::Impl {
                    trait_path,
                    trait_arguments,
                    self_type,
                } => {
                    self.impl_rules(
                        id,
                        trait_path.as_ref(),
                        trait_arguments,
                        self_type,
                        &mut rules,
                    );
                }
                _ => {}
            }
        }
        rules
    }

    fn member_rule(&self, member: Id, needs: Needs) -> Rule {
        let is_fixture = matches!(
            self.nodes[member].kind,
            Kind::Member(Shape::Type | Shape::Generated)
        );
        Rule {
            node: member,
            needs,
            needs_use: !is_fixture,
        }
    }

    /// An `impl` matters once its trait and its type do: a value cannot exist unless some code
    /// names its type. That covers `Drop`, `Display`, operators and `Iterator`.
    fn impl_rules(
        &self,
        id: Id,
        trait_path: Option<&Path>,
        trait_arguments: &[Path],
        self_type: &[Path],
        rules: &mut Vec<Rule>,
    ) {
        let scope = Scope {
            module: self.scope_of(id),
            node: id,
        };
        let members = &self.nodes[id].children;
        let mut needs: Needs = self_type
            .iter()
            .flat_map(|path| self.needs(path, scope))
            .collect();
        let Some(trait_path) = trait_path else {
            return rules.extend(
                members
                    .iter()
                    .map(|&member| self.member_rule(member, needs.clone())),
            );
        };
        let traits = self.needs(trait_path, scope).concat();
        if traits.is_empty() {
            // With a trait of ours, a lone `impl` lets the compiler infer an argument nobody names.
            needs.extend(
                trait_arguments
                    .iter()
                    .flat_map(|path| self.needs(path, scope)),
            );
        } else {
            needs.push(traits.clone());
        }
        rules.push(Rule {
            node: id,
            needs,
            needs_use: false,
        });

        // A member goes exactly when the trait's declaration of it does.
        for &member in members {
            let name = &self.nodes[member].name;
            let declared = traits
                .iter()
                .flat_map(|&id| &self.nodes[id].children)
                .copied();
            let declared: Vec<Id> = declared
                .filter(|&id| self.nodes[id].name == *name)
                .collect();
            let needs = [vec![id], declared]
                .into_iter()
                .filter(|nodes| !nodes.is_empty())
                .collect();
            rules.push(Rule {
                node: member,
                needs,
                needs_use: false,
            });
        }
    }

    /// What must be in the bundle for the type or trait `path` to be in use. In doubt, nothing.
    pub(super) fn needs(&self, path: &Path, scope: Scope) -> Needs {
        self.needs_through(path, scope, &[])
    }

    fn needs_through(&self, path: &Path, scope: Scope, aliases: &[Id]) -> Needs {
        let found = self.resolve(path, scope);
        if found.is_foreign || found.is_partial || found.targets.is_empty() {
            return Vec::new();
        }
        // The type that an alias stands for can be in use while the alias is not.
        if let &[alias] = &found.targets[..]
            && let Kind::Alias(paths) = &self.nodes[alias].kind
            && !aliases.contains(&alias)
        {
            let scope = Scope {
                module: self.scope_of(alias),
                node: alias,
            };
            let aliases = [aliases, &[alias]].concat();
            return paths
                .iter()
                .flat_map(|path| self.needs_through(path, scope, &aliases))
                .collect();
        }
        let name = path.name();
        let is_certain = |&id: &Id| match &self.nodes[id].kind {
            Kind::Type(_) | Kind::Trait => true,
            Kind::Generated(generated) => {
                let is_known = PRELUDE.split(' ').any(|known| known == name);
                generated.defines_types_only()
                    && name.starts_with(char::is_uppercase)
                    && name.len() > 1
                    && !is_known
                    && !found.may_be_foreign
            }
            _ => false,
        };
        let is_guess = |&id: &Id| matches!(self.nodes[id].kind, Kind::Generated(_));
        let (guesses, known): (Vec<Id>, Vec<Id>) =
            found.targets.iter().copied().partition(is_guess);
        let decisive = if known.is_empty() { guesses } else { known };
        if decisive.iter().all(is_certain) {
            vec![found.targets]
        } else {
            Vec::new()
        }
    }

    /// The traits in the scope of `module`, and the imports that may be or hold traits.
    pub fn ambient(&self, module: Id) -> Vec<Ambient> {
        let mut ambient = Vec::new();
        self.gather_ambient(
            module,
            Visibility::Private,
            &[],
            &mut Vec::new(),
            &mut ambient,
        );
        ambient
    }

    fn gather_ambient(
        &self,
        module: Id,
        least: Visibility,
        route: &[Id],
        seen: &mut Vec<(Id, Visibility)>,
        ambient: &mut Vec<Ambient>,
    ) {
        if seen.contains(&(module, least)) {
            return;
        }
        seen.push((module, least));
        for &id in self.nodes[module]
            .children
            .iter()
            .filter(|&&id| self.nodes[id].visibility >= least)
        {
            let node = &self.nodes[id];
            let route = [route, &[id]].concat();
            let meanings = match &node.kind {
                Kind::Import {
                    import,
                    targets: Some(targets),
                } => {
                    let is_external =
                        |&target: &Id| matches!(self.nodes[target].kind, Kind::External);
                    let is_traitless = matches!(&import.path.segments[..], [std, module, _, ..] if std == "std" && TRAITLESS.split(' ').any(|known| known == module));
                    let may_be_trait = node.name == "*"
                        || (import.path.role == Role::Import
                            && !is_traitless
                            && import.path.name().starts_with(char::is_uppercase));
                    if may_be_trait
                        && targets.iter().all(is_external)
                        && !self.is_idle_import(id, targets)
                    {
                        ambient.push(Ambient {
                            local_trait: None,
                            route: route.clone(),
                        });
                    }
                    targets.as_slice()
                }
                Kind::Module { .. } => continue,
                _ => std::slice::from_ref(&id),
            };
            for &target in meanings {
                match &self.nodes[target].kind {
                    Kind::Trait => ambient.push(Ambient {
                        local_trait: Some(target),
                        route: route.clone(),
                    }),
                    Kind::Generated(generated) if generated.has_trait => {
                        ambient.push(Ambient {
                            local_trait: None,
                            route: route.clone(),
                        });
                    }
                    Kind::Module { .. } if node.name == "*" => {
                        self.gather_ambient(
                            target,
                            self.visible_from(module, target),
                            &route,
                            seen,
                            ambient,
                        );
                    }
                    _ => {}
                }
            }
        }
    }

    /// Keeping an import from an unavailable crate would refuse the bundle. One that its module
    /// spells out is taken to be there for the items that do, which may all be pruned.
    fn is_idle_import(&self, id: Id, targets: &[Id]) -> bool {
        let is_unavailable = |&root: &Id| self.packages[root].treatment != Treatment::OnSite;
        let siblings = self.nodes[self.scope_of(id)].children.iter();
        let items =
            siblings.flat_map(|sibling| self.nodes[*sibling].children.iter().chain([sibling]));
        let mut paths = items.flat_map(|&item| &self.nodes[item].mentions.paths);
        targets.iter().any(is_unavailable)
            && paths.any(|path| path.segments[0] == self.nodes[id].name)
    }
}
