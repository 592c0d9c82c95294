//! Looking for one name in a module, its globs and the macros in its scope.

use super::index::{GENERATED, Id, Index, Kind, Scope, Visibility};
use super::path::{Path, Role};
use crate::bundle::tokens::{is_among, is_expression_macro};

/// The standard macros, beside those that take expressions.
const STANDARD_MACROS: &str = "addr_of addr_of_mut asm cfg column compile_error concat dbg env file \
    include include_bytes include_str line matches module_path offset_of option_env pin ready \
    stringify thread_local todo unimplemented";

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
    /// The macro that it means, if an import does not settle that.
    pub ambient_macro: Option<Id>,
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
        let (name, imported) = (search.name, found.targets.len());
        // Macros have names of their own, but a `use` takes whatever has the name.
        let takes_any = path.role == Role::Import;
        let is_macro = |id: &Id| match &self.nodes[*id].kind {
            Kind::Macro | Kind::External => true,
            Kind::Generated(generated) => generated.defines_macro(name),
            _ => takes_any,
        };
        for &id in &krate.macros {
            let node = &self.nodes[id];
            // A macro's body is read where it is invoked, which may be anywhere further on.
            let precedes = matches!(user.kind, Kind::Macro | Kind::Template(_))
                || node.range.start < path.head.start;
            if !precedes || !self.answers_to(id, name) {
                continue;
            }
            let is_end = |&module: &Id| !self.nodes[module].has_macro_use;
            let home = self.ancestry(id).skip(1).find(is_end);
            if self.ancestry(scope.module).any(|it| Some(it) == home) {
                found.targets.push(id);
            }
        }
        let is_standard = |&id: &Id| self.imports_standard_macro(id);
        let is_foreign = found.is_foreign && (takes_any || found.route.iter().any(is_standard));
        if !is_foreign && !found.targets.iter().any(is_macro) {
            search.role = Role::Macro;
            for item in krate.extern_crates.iter().filter(|item| item.has_macro_use) {
                let is_listed = item.macros.is_empty() || item.macros.iter().any(|it| it == name);
                if let Some(root) = item.target.filter(|_| is_listed) {
                    self.search(root, Visibility::Public, search, found);
                }
            }
        }
        let (imported, ambient) = found.targets.split_at(imported);
        // Of several macros, the last one above wins, even over an import.
        let overrides = |&id: &Id| {
            let has_rival = found.targets.iter().any(|it| *it != id && is_macro(it));
            has_rival && !takes_any && self.nodes[id].range.start < path.head.start
        };
        found.ambient_macro = (ambient.iter().copied().rfind(is_macro))
            .filter(|id| !imported.iter().any(is_macro) || overrides(id));
    }

    fn imports_standard_macro(&self, id: Id) -> bool {
        let Kind::Import { import, .. } = &self.nodes[id].kind else {
            return false;
        };
        let name = import.path.name();
        import.path.role == Role::Import
            && (is_expression_macro(name) || is_among(name, STANDARD_MACROS))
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
