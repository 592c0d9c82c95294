//! Following a path through modules, imports and globs, as the compiler does.
//!
//! Where the compiler would choose by something unknown here, such as the target or a local
//! variable, all the candidates are returned.

use super::index::{Id, Index, Kind, Visibility};
use super::path::{Path, Role};
use crate::bundle::packages::Treatment;

/// Where a path is read.
#[derive(Clone, Copy)]
pub struct Scope {
    /// For a path in a macro's body, this is where the macro is invoked.
    pub module: Id,
    /// The node in whose text the path stands.
    pub node: Id,
}

/// What a path may mean.
#[derive(Default)]
pub struct Found {
    pub targets: Vec<Id>,
    /// The imports and modules on the way.
    pub route: Vec<Id>,
    /// Whether it names an import from the standard library.
    pub is_foreign: bool,
    /// Whether a glob of a crate that is not indexed may hold it.
    pub may_be_foreign: bool,
    /// Whether it goes on into its target, as `Type::member` does.
    pub is_partial: bool,
    /// The crate whose root the first segment names.
    pub head_crate: Option<Id>,
    /// Whether it is a macro that is in scope without an import.
    pub is_ambient_macro: bool,
    /// The modules in which a macro variable picks the name.
    pub opened: Vec<Id>,
    /// A stand-in that was searched in vain, and the index of the segment sought.
    pub missed: Option<(Id, usize)>,
}

/// One name's search through a module and its globs.
struct Search<'a> {
    name: &'a str,
    role: Role,
    segment: usize,
    /// An import cannot find itself.
    asker: Id,
    /// The modules searched, how much of each was visible, and whether it had the name.
    seen: Vec<(Id, Visibility, bool)>,
}

impl Index<'_> {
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
        let found = Some(
            self.resolve(
                &import.path,
                Scope {
                    module: self.scope_of(id),
                    node: id,
                },
            )
            .targets,
        );
        let Kind::Import { targets, .. } = &mut self.nodes[id].kind else {
            return false;
        };
        std::mem::replace(targets, found) != *targets
    }

    pub fn resolve(&self, path: &Path, scope: Scope) -> Found {
        let mut found = Found::default();
        let role_at = |segment: usize| {
            if segment + 1 == path.segments.len() {
                path.role
            } else {
                Role::Type
            }
        };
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
                    let mut search = Search {
                        name,
                        role: role_at(segment),
                        segment,
                        asker: scope.node,
                        seen: Vec::new(),
                    };
                    self.search(target, Visibility::Private, &mut search, &mut found);
                }
            }
        }
        found.targets.sort_unstable();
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
                    let mut search = Search {
                        name,
                        role,
                        segment: 0,
                        asker: scope.node,
                        seen: Vec::new(),
                    };
                    self.search(scope.module, Visibility::Private, &mut search, found);
                    if matches!(role, Role::Macro | Role::Import | Role::Loose) {
                        self.search_ambient_macros(path, scope, &mut search, found);
                    }
                }
                // Another crate's name counts unless the module has something of its own by it.
                let named = self.crates[krate]
                    .externs
                    .get(name)
                    .copied()
                    .filter(|_| may_be_module && !found.is_foreign);
                let is_guess = |&id: &Id| {
                    matches!(
                        self.nodes[id].kind,
                        Kind::Generated(_) | Kind::Macro | Kind::External
                    )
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

    /// Macros that are in scope by the order of the text, or by `#[macro_use] extern crate`.
    fn search_ambient_macros(
        &self,
        path: &Path,
        scope: Scope,
        search: &mut Search,
        found: &mut Found,
    ) {
        let user = &self.nodes[scope.node];
        let krate = &self.crates[self.nodes[scope.module].krate];
        let was_imported = !found.targets.is_empty();
        for &id in &krate.macros {
            let node = &self.nodes[id];
            // A macro's body is read where it is invoked, which may be anywhere further on.
            let precedes = matches!(user.kind, Kind::Macro) || node.range.start < path.head.start;
            if !precedes || !self.answers_to(id, search.name) {
                continue;
            }
            let is_end = |&module: &Id| {
                !matches!(
                    self.nodes[module].kind,
                    Kind::Module {
                        has_macro_use: true
                    }
                )
            };
            let home = self.ancestry(id).skip(1).find(is_end);
            if self
                .ancestry(scope.module)
                .any(|module| Some(module) == home)
            {
                found.targets.push(id);
            }
        }
        if found.targets.is_empty() && !found.is_foreign {
            search.role = Role::Macro;
            let used = krate.extern_crates.iter().filter(|item| item.has_macro_use);
            for root in used.filter_map(|item| item.target) {
                self.search(root, Visibility::Public, search, found);
            }
        }
        found.is_ambient_macro = !was_imported && !found.targets.is_empty();
    }

    /// Looks among what `module` holds of at least the visibility `least`.
    fn search(
        &self,
        module: Id,
        least: Visibility,
        search: &mut Search,
        found: &mut Found,
    ) -> bool {
        if let Some(&(_, _, hit)) = search
            .seen
            .iter()
            .find(|seen| (seen.0, seen.1) == (module, least))
        {
            return hit;
        }
        let entry = search.seen.len();
        search.seen.push((module, least, false));
        let asker = search.asker;
        let visible = |id: &&Id| **id != asker && self.nodes[**id].visibility >= least;
        let children = || self.nodes[module].children.iter().filter(visible);
        let (mut hit, mut hides_globs) = (false, false);

        let own = children().filter(|&&id| !matches!(self.nodes[id].kind, Kind::Macro));
        let exported = self
            .crates
            .get(module)
            .into_iter()
            .flat_map(|krate| &krate.exported);
        for &id in own
            .chain(exported)
            .filter(|&&id| self.answers_to(id, search.name))
        {
            let node = &self.nodes[id];
            let meanings = match &node.kind {
                Kind::Import { targets: None, .. } => continue,
                Kind::Import {
                    targets: Some(targets),
                    ..
                } => targets.as_slice(),
                _ => std::slice::from_ref(&id),
            };
            let count = found.targets.len();
            found.targets.extend(
                meanings
                    .iter()
                    .filter(|&&target| self.suits(target, search.role)),
            );
            if meanings.is_empty() || found.targets.len() > count {
                hit = true;
                found.route.push(id);
                found.is_foreign |= meanings.is_empty();
                // Types hide types. Of a name from elsewhere, only a capital says that it is one.
                let is_type =
                    search.role == Role::Type && search.name.starts_with(char::is_uppercase);
                hides_globs |=
                    is_type && !node.is_conditional && !matches!(node.kind, Kind::Generated(_));
            }
        }

        for &glob in children().filter(|&&id| !hides_globs && self.nodes[id].name == "*") {
            let Kind::Import {
                targets: Some(sources),
                ..
            } = &self.nodes[glob].kind
            else {
                continue;
            };
            // Nothing says which names a glob of the standard library holds.
            if sources
                .iter()
                .all(|&source| matches!(self.nodes[source].kind, Kind::External))
            {
                hit = true;
                found.may_be_foreign = true;
                found.route.push(glob);
            }
            for &source in sources {
                let has_it = match &self.nodes[source].kind {
                    Kind::Module { .. } => {
                        self.search(source, self.visible_from(module, source), search, found)
                    }
                    Kind::Type(variants) => variants.iter().any(|variant| variant == search.name),
                    Kind::Generated(generated) => generated.has_word(search.name),
                    _ => false,
                };
                if has_it {
                    hit = true;
                    found.route.push(glob);
                }
            }
        }
        if !hit && self.packages[self.nodes[module].krate].treatment == Treatment::StandIn {
            found.missed = Some((self.nodes[module].krate, search.segment));
        }
        search.seen[entry].2 = hit;
        hit
    }

    /// The least visibility that a glob in `importer` takes from `module`.
    pub fn visible_from(&self, importer: Id, module: Id) -> Visibility {
        if self.ancestry(importer).any(|outer| outer == module) {
            Visibility::Private
        } else if self.nodes[importer].krate == self.nodes[module].krate {
            Visibility::Restricted
        } else {
            Visibility::Public
        }
    }

    fn answers_to(&self, id: Id, name: &str) -> bool {
        match &self.nodes[id].kind {
            Kind::Generated(generated) => generated.may_define(name),
            _ => self.nodes[id].name == name && name != "_",
        }
    }

    /// Whether a path in this role can mean `id`.
    fn suits(&self, id: Id, role: Role) -> bool {
        match (&self.nodes[id].kind, role) {
            (Kind::External | Kind::Generated(_), _) | (_, Role::Import | Role::Loose) => true,
            (kind, Role::Macro) => matches!(kind, Kind::Macro),
            (Kind::Macro, _) => false,
            (Kind::Module { .. }, role) => role == Role::Type,
            (Kind::Value | Kind::Anchor, role) => role != Role::Type,
            _ => true,
        }
    }
}
