//! Looking for one name in a module, its globs and the macros in its scope.

use super::index::{GENERATED, Id, Index, Kind, Scope, Visibility};
use super::path::{Path, Role};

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
}

/// One name's search through a module and its globs.
pub struct Search<'a> {
    name: &'a str,
    role: Role,
    /// An import cannot find itself.
    asker: Id,
    /// The modules searched, how much of each was visible, and whether it had the name.
    seen: Vec<(Id, Visibility, bool)>,
}

impl<'a> Search<'a> {
    /// For a segment of a path that stands in `asker`.
    pub fn new(name: &'a str, role: Role, asker: Id) -> Self {
        Self {
            name,
            role,
            asker,
            seen: Vec::new(),
        }
    }
}

impl Index {
    /// Macros that are in scope by the order of the text, or by `#[macro_use] extern crate`.
    pub(super) fn search_ambient_macros(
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
            let precedes = matches!(user.kind, Kind::Macro | Kind::Template(_))
                || node.range.start < path.head.start;
            if !precedes || !self.answers_to(id, search.name) {
                continue;
            }
            let is_end = |&module: &Id| !self.nodes[module].has_macro_use;
            let home = self.ancestry(id).skip(1).find(is_end);
            if self.ancestry(scope.module).any(|it| Some(it) == home) {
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
    pub(super) fn search(
        &self,
        module: Id,
        least: Visibility,
        search: &mut Search,
        found: &mut Found,
    ) -> bool {
        if let Some(seen) = search
            .seen
            .iter()
            .find(|it| (it.0, it.1) == (module, least))
        {
            return seen.2;
        }
        let entry = search.seen.len();
        search.seen.push((module, least, false));
        let asker = search.asker;
        // These may be read inside another item.
        let may_be_inside = matches!(
            self.nodes[asker].kind,
            Kind::Macro | Kind::Template(_) | Kind::Import { .. }
        );
        let visible = |&&id: &&Id| {
            let node = &self.nodes[id];
            let is_in_reach = may_be_inside || node.holder.is_none_or(|holder| holder == asker);
            id != asker && node.visibility >= least && is_in_reach
        };
        let children = |name: &str| self.named(module, name).iter().filter(visible);
        let (mut hit, mut hides_globs) = (false, false);

        let own = children(search.name).chain(children(GENERATED));
        let own = own.filter(|&&id| !self.nodes[id].is_macro());
        let exported = self.crates.get(module).map_or(&[][..], |it| &it.exported);
        for &id in own
            .chain(exported)
            .filter(|&&id| self.answers_to(id, search.name))
        {
            let node = &self.nodes[id];
            if matches!(node.kind, Kind::Import { targets: None, .. }) {
                continue;
            }
            let meanings = self.meanings(&id);
            let count = found.targets.len();
            (found.targets).extend(meanings.iter().filter(|&&it| self.suits(it, search.role)));
            if meanings.is_empty() || found.targets.len() > count {
                hit = true;
                found.route.push(id);
                found.is_foreign |= meanings.is_empty();
                // Types hide types. Of a name from elsewhere, only a capital says that it is one.
                let is_type =
                    search.role == Role::Type && search.name.starts_with(char::is_uppercase);
                hides_globs |= is_type && !node.is_conditional && !node.is_generated();
            }
        }

        for glob in children("*").filter(|_| !hides_globs) {
            if matches!(self.nodes[*glob].kind, Kind::Import { targets: None, .. }) {
                continue;
            }
            let sources = self.meanings(glob);
            // Nothing says which names a glob of the standard library holds.
            let mut has_it = sources.iter().all(|&it| self.nodes[it].is_external());
            found.may_be_foreign |= has_it;
            for &source in sources {
                has_it |= match &self.nodes[source].kind {
                    Kind::Module => {
                        let least = self.through_glob(module, source, least);
                        self.search(source, least, search, found)
                    }
                    Kind::Type(variants) => variants.iter().any(|variant| variant == search.name),
                    Kind::Generated(generated) => generated.words.contains(search.name),
                    _ => false,
                };
            }
            hit |= has_it;
            found.route.extend(has_it.then_some(glob));
        }
        search.seen[entry].2 = hit;
        hit
    }

    fn answers_to(&self, id: Id, name: &str) -> bool {
        match &self.nodes[id].kind {
            Kind::Generated(generated) => {
                !name.starts_with('$') && (generated.has_glob || generated.names.contains(name))
            }
            _ => self.nodes[id].name == name && name != "_",
        }
    }

    /// Whether a path in this role can mean `id`.
    fn suits(&self, id: Id, role: Role) -> bool {
        match (&self.nodes[id].kind, role) {
            (Kind::External | Kind::Generated(_), _) | (_, Role::Import | Role::Loose) => true,
            (kind, Role::Macro) => matches!(kind, Kind::Macro),
            (Kind::Macro, _) => false,
            (Kind::Module, role) => role == Role::Type,
            (Kind::Value | Kind::Anchor, role) => role != Role::Type,
            _ => true,
        }
    }
}
