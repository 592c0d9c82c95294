//! Second look at the code that stays: which paths and attributes must change.

use super::prune::index::{Id, Index, Kind, SOLUTION, Scope};
use super::prune::path::{Path, Role};
use super::prune::reach::Reach;
use super::prune::search::Found;
use super::stand_ins;
use super::tokens::{self, Cursor, Token};
use crate::sort;
use std::collections::HashMap;

/// A path whose first segment reads differently once crates are modules.
pub struct Link {
    pub path: Path,
    /// The root of the crate that it leads into.
    pub target: Id,
    /// Whether the segment is the name of one of that crate's macros, and not of the crate.
    pub is_macro: bool,
    /// Whether it is certain to be read in the solution's root.
    pub is_at_root: bool,
}

/// Each table is keyed by a crate and an offset in its text.
#[derive(Default)]
pub struct Links {
    pub paths: HashMap<(Id, usize), Link>,
    /// The paths that may be attributes which a stand-in has a macro for, with that macro.
    pub attributes: HashMap<(Id, usize), (Path, Id)>,
    /// The crates and the exported macros that are passed to macros, by module and name, each with
    /// an offset to import it at.
    pub imports: HashMap<(Id, String), (Id, usize)>,
}

/// What `table` has for the crate `root`, in order of offset.
pub fn within<T>(table: &HashMap<(Id, usize), T>, root: Id) -> Vec<(usize, &T)> {
    let own = table.iter().filter(|((krate, _), _)| *krate == root);
    sort::entries(own.map(|(&(_, offset), value)| (offset, value)))
}

impl Links {
    pub fn find(reach: &Reach) -> Self {
        let (index, mut links) = (&reach.index, Self::default());
        for &(node, module) in &reach.visits {
            for (name, root) in index.passed_crates(node) {
                let import = (root, index.nodes[node].range.start);
                links.imports.entry((module, name)).or_insert(import);
            }
        }
        for (scope, path, found) in reach.paths() {
            links.add(index, path, &found, scope);
        }
        links
    }

    fn add(&mut self, index: &Index, path: &Path, found: &Found, scope: Scope) {
        let node = &index.nodes[scope.node];
        let key = (node.krate, path.head.start);
        let home = |id: Id| index.nodes[id].krate;
        let is_exported = |id: &Id| index.crates[home(*id)].exported.contains(id);
        if let Some(id) = found.targets.last().copied().filter(is_exported)
            && stand_ins::is_attribute(&index.packages[home(id)], &index.nodes[id].name)
        {
            self.attributes.insert(key, (path.clone(), id));
        }
        let ambient = (found.ambient_macro.filter(is_exported))
            .filter(|_| !is_own_macro(index.tokens_of(scope.node), path));
        let is_invoked = matches!(path.role, Role::Macro | Role::Import);
        let (target, is_macro) = match (found.head_crate, ambient) {
            (Some(_), _) if node.mentions.hides(path) => return,
            (Some(root), _) => (root, false),
            (_, Some(id)) if is_invoked => (home(id), true),
            // A path would not match `$name:ident`.
            (_, Some(id)) if home(id) != SOLUTION && index.invokes_argument(scope) => {
                let module = &index.nodes[scope.module];
                let end = match module.parent {
                    Some(_) => module.range.end - 1,
                    None => index.crates[module.krate].text.as_str().len(),
                };
                let key = (scope.module, path.name().to_owned());
                self.imports.entry(key).or_insert((id, end));
                return;
            }
            _ => return,
        };
        let may_move =
            node.mentions.has_module || matches!(node.kind, Kind::Macro | Kind::Generated(_));
        let is_at_root = scope.module == SOLUTION && node.krate == SOLUTION && !may_move;
        if target != SOLUTION {
            let link = self.paths.entry(key).or_insert(Link {
                path: path.clone(),
                target,
                is_macro,
                is_at_root,
            });
            link.is_at_root &= is_at_root;
        }
    }
}

/// Whether `path` means a macro that is defined inside `item`.
fn is_own_macro(item: &[Token], path: &Path) -> bool {
    let around = || tokens::around(item, path.head.start);
    // A macro's body is read where it is invoked, which may be further on.
    let is_deferred = around().any(|it| it.is_rules());
    let is_it = |it: Cursor| it.is_rules() && it.back(1) == path.name();
    let defines = |it: Cursor| {
        let may_leak = it.is_arguments() || it.back(2) == "mod";
        is_it(it) || may_leak && tokens::walk(&it.inner).any(is_it)
    };
    around().skip(1).any(|inner| {
        let mut seen = tokens::each(inner.siblings).filter(|it| is_deferred || it.at < inner.at);
        seen.any(defines)
    })
}
