//! The traits that code may depend on by merely having them in scope.

use super::index::{Id, Index, Kind, Visibility};
use super::path::Role;
use crate::bundle::package::Treatment;

/// Something in a module's scope that its code may depend on without naming it.
pub struct Ambient {
    /// A trait of ours, which matters only if one of its members is used.
    pub local_trait: Option<Id>,
    pub route: Vec<Id>,
}

impl Index {
    /// The traits in the scope of `module`, and the imports that may be or hold traits.
    pub fn ambient(&self, module: Id) -> Vec<Ambient> {
        let (mut ambient, mut seen) = (Vec::new(), Vec::new());
        let mut pending = vec![(module, Visibility::Private, Vec::new())];
        while let Some((module, least, route)) = pending.pop() {
            if seen.contains(&(module, least)) {
                continue;
            }
            seen.push((module, least));
            let children = self.nodes[module].children.iter();
            for &id in children.filter(|&&id| self.nodes[id].visibility >= least) {
                let route = [&route[..], &[id]].concat();
                let mut add = |local_trait| {
                    let route = route.clone();
                    ambient.push(Ambient { local_trait, route });
                };
                if self.may_import_foreign_trait(id) {
                    add(None);
                }
                for &target in self.meanings(&id) {
                    match &self.nodes[target].kind {
                        Kind::Trait => add(Some(target)),
                        Kind::Generated(generated) if generated.has_import => add(None),
                        Kind::Generated(generated) if generated.has_trait => add(Some(target)),
                        Kind::Module if self.nodes[id].name == "*" => {
                            let least = self.through_glob(module, target, least);
                            pending.push((target, least, route.clone()));
                        }
                        _ => {}
                    }
                }
            }
        }
        ambient
    }

    fn may_import_foreign_trait(&self, id: Id) -> bool {
        let Kind::Import { import, .. } = &self.nodes[id].kind else {
            return false;
        };
        let (path, targets) = (&import.path, self.meanings(&id));
        let is_external = |&target: &Id| self.nodes[target].is_external();
        let is_capital = path.role == Role::Import && path.name().starts_with(char::is_uppercase);
        (import.name == "*" || is_capital)
            && targets.iter().all(is_external)
            && !self.is_idle_import(id, targets)
    }

    /// Keeping an import from a crate that cannot be inlined would refuse the bundle. One that its
    /// module spells out is taken to be there for the items that do, which may all be pruned.
    fn is_idle_import(&self, id: Id, targets: &[Id]) -> bool {
        let is_unavailable =
            |&root: &Id| matches!(self.packages[root].treatment, Treatment::Unavailable(_));
        targets.iter().any(is_unavailable) && self.is_spelled_out(id)
    }

    /// Whether some path in the module of the import `id` begins with its name.
    fn is_spelled_out(&self, id: Id) -> bool {
        let siblings = self.nodes[self.scope_of(id)].children.iter();
        let items =
            siblings.flat_map(|sibling| self.nodes[*sibling].children.iter().chain([sibling]));
        let mut paths = items.flat_map(|&item| &self.nodes[item].mentions.paths);
        paths.any(|path| path.segments[0] == self.nodes[id].name)
    }
}
