//! Following a path through modules, imports and globs, as the compiler does.
//!
//! Where the compiler would choose by something unknown here, such as the target or a local
//! variable, all the candidates are returned.

use super::index::{Id, Index, Kind, Scope, Visibility};
use super::path::{Path, Role};
use super::search::{Found, Search};
use crate::sort;

impl Index {
    /// Gives every import its targets. Imports name one another, so this takes several rounds.
    pub fn resolve_imports(&mut self) {
        const MOST_ROUNDS: usize = 64;
        for _ in 0..MOST_ROUNDS {
            let changes = (0..self.nodes.len())
                .filter(|&id| self.resolve_import(id))
                .count();
            if changes == 0 {
                return;
            }
        }
    }

    /// Tells whether `id` is an import whose targets have changed.
    pub fn resolve_import(&mut self, id: Id) -> bool {
        let Kind::Import { import, .. } = &self.nodes[id].kind else {
            return false;
        };
        let found = Some(self.resolve(&import.path, self.home(id)).targets);
        let Kind::Import { targets, .. } = &mut self.nodes[id].kind else {
            return false;
        };
        std::mem::replace(targets, found) != *targets
    }

    pub fn resolve(&self, path: &Path, scope: Scope) -> Found {
        let mut found = Found::default();
        let last = path.segments.len() - 1;
        let role_at = |at: usize| if at == last { path.role } else { Role::Type };
        self.resolve_head(path, role_at(0), scope, &mut found);
        for (segment, name) in path.segments.iter().enumerate().skip(1) {
            for target in std::mem::take(&mut found.targets) {
                if !self.nodes[target].is_module() {
                    found.is_partial = true;
                    found.targets.push(target);
                    continue;
                }
                found.route.push(target);
                if name == "super" {
                    found.targets.extend(self.nodes[target].parent);
                } else if name.starts_with('$') {
                    found.opened.push(target);
                } else {
                    let mut search = Search::new(name, role_at(segment), scope.node);
                    self.search(target, Visibility::Private, &mut search, &mut found);
                }
            }
        }
        sort::ascending(&mut found.targets);
        found.targets.dedup();
        found
    }

    fn resolve_head(&self, path: &Path, role: Role, scope: Scope, found: &mut Found) {
        let name = path.segments[0].as_str();
        let krate = self.nodes[scope.module].krate;
        let may_be_module = matches!(role, Role::Type | Role::Import);
        match name {
            "$crate" => found.head_crate = Some(self.nodes[scope.node].krate),
            "crate" if may_be_module => found.head_crate = Some(krate),
            "self" if may_be_module => found.targets.push(scope.module),
            "super" => found.targets.extend(self.nodes[scope.module].parent),
            _ => {
                if !path.is_global {
                    let mut search = Search::new(name, role, scope.node);
                    self.search(scope.module, Visibility::Private, &mut search, found);
                    if matches!(role, Role::Macro | Role::Import | Role::Loose) {
                        self.search_ambient_macros(path, scope, &mut search, found);
                    }
                }
                // Another crate's name counts unless the module has something of its own by it.
                let named = self.crates[krate].externs.get(name).copied();
                let named = named.filter(|_| may_be_module && !found.is_foreign);
                let is_guess = |&id: &Id| {
                    let node = &self.nodes[id];
                    node.is_generated() || node.is_macro() || node.is_external()
                };
                let is_imported = found.route.iter().map(|&id| &self.nodes[id]).any(|node| {
                    node.name == name
                        && !node.is_conditional
                        && matches!(node.kind, Kind::Import { .. })
                });
                let named = named.filter(|root| !(is_imported && found.targets.contains(root)));
                found.head_crate =
                    named.filter(|root| found.targets.iter().all(|id| id == root || is_guess(id)));
            }
        }
        found.targets.extend(found.head_crate);
    }
}
