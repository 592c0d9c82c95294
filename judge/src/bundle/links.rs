//! Second look at the code that stays: which paths must change, and what cannot be bundled.

use super::package::Treatment;
use super::prune::index::{Id, Index, Kind, SOLUTION, Scope};
use super::prune::mentions::Decoration;
use super::prune::path::{Path, Role};
use super::prune::reach::Reach;
use super::prune::search::Found;
use super::prune::usage::Usage;
use super::stand_ins::{self, Exports};
use super::text::Refusal;
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};

/// Built-in macros that flattening replaces whenever it can work out their argument.
const UNEXPANDED: &[&str] = &["env", "include", "include_bytes", "include_str"];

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
    pub paths: BTreeMap<(Id, usize), Link>,
    pub fastout: BTreeMap<(Id, usize), Decoration>,
}

pub fn find(index: &Index, reach: &Reach, site: &str) -> Result<Links> {
    let mut finder = Finder {
        index,
        site,
        links: Links::default(),
        exports: BTreeMap::new(),
        faults: BTreeMap::new(),
    };
    for &(node, module) in &reach.visits {
        let scope = Scope { module, node };
        for path in &index.nodes[node].mentions.paths {
            let found = index.resolve(path, scope);
            finder.check_path(path, &found, scope);
            finder.link(path, &found, scope);
        }
    }
    finder.check_methods(reach);
    if finder.faults.is_empty() {
        return Ok(finder.links);
    }
    let faults: Vec<_> = finder
        .faults
        .iter()
        .map(|(reason, place)| format!("{place}: {reason}"))
        .collect();
    Err(Refusal(faults.join("\n")).into())
}

struct Finder<'a> {
    index: &'a Index<'a>,
    site: &'a str,
    links: Links,
    /// What the real crates behind the stand-ins offer, read when first needed.
    exports: BTreeMap<Id, Exports>,
    /// Each reason, and the first place where it applies.
    faults: BTreeMap<String, String>,
}

impl Finder<'_> {
    fn link(&mut self, path: &Path, found: &Found, scope: Scope) {
        let index = self.index;
        let node = &index.nodes[scope.node];
        let key = (node.krate, path.head.start);
        let home = |id: Id| index.nodes[id].krate;
        let exported = found
            .targets
            .last()
            .filter(|&&id| index.crates[home(id)].exported.contains(&id));

        if exported.is_some_and(|&id| {
            stand_ins::is_fastout(&index.packages[home(id)], &index.nodes[id].name)
        }) {
            let decoration = node
                .mentions
                .decorations
                .iter()
                .find(|decoration| decoration.path.start == path.head.start);
            self.links
                .fastout
                .extend(decoration.map(|decoration| (key, decoration.clone())));
        }
        let is_own_macro = || {
            node.mentions.declared.contains(&path.segments[0]) && !matches!(node.kind, Kind::Macro)
        };
        let is_invoked = matches!(path.role, Role::Macro | Role::Import);
        let (target, is_macro) = match (found.head_crate, exported) {
            (Some(root), _) => (root, false),
            (_, Some(&id)) if found.is_ambient_macro && is_invoked && !is_own_macro() => {
                (home(id), true)
            }
            _ => return,
        };
        let may_move =
            node.mentions.has_module || matches!(node.kind, Kind::Macro | Kind::Generated(_));
        let is_at_root = scope.module == SOLUTION && node.krate == SOLUTION && !may_move;
        if target != SOLUTION {
            let link = self.links.paths.entry(key).or_insert(Link {
                path: path.clone(),
                target,
                is_macro,
                is_at_root,
            });
            link.is_at_root &= is_at_root;
        }
    }

    fn check_path(&mut self, path: &Path, found: &Found, scope: Scope) {
        let (index, site) = (self.index, self.site);
        let node = &index.nodes[scope.node];
        let is_unknown = found.targets.is_empty() && !found.is_foreign;
        let mut reason = None;
        if let Some(package) = found.head_crate.map(|root| &index.packages[root]) {
            let name = &package.name;
            reason = match package.treatment {
                Treatment::Unavailable => Some(format!(
                    "{site} does not have the crate `{name}`, and only proconio, itertools and your own libraries can be inlined"
                )),
                Treatment::ProceduralMacro => Some(format!(
                    "{site} does not have the procedural macro crate `{name}`, and such a crate cannot be inlined"
                )),
                _ => None,
            };
        }
        if is_unknown && path.role == Role::Macro && UNEXPANDED.contains(&path.name()) {
            reason = Some(format!(
                "the argument of `{}!` is known only while Cargo builds, so it cannot be bundled",
                path.name()
            ));
        }
        if let Some((krate, segment)) = found.missed.filter(|_| is_unknown) {
            let name = &path.segments[segment];
            let is_bound = || {
                let as_variable =
                    |other: &Path| other.segments == path.segments && other.role == Role::Plain;
                node.mentions.declared.contains(name) || node.mentions.paths.iter().any(as_variable)
            };
            let is_direct = found
                .route
                .iter()
                .any(|&id| index.nodes[id].krate == krate && index.nodes[id].is_module());
            let is_likely =
                segment > 0 || (matches!(path.role, Role::Call | Role::Macro) && !is_bound());
            let is_real = |exports: &Exports| match path.role {
                Role::Macro => exports.macros.contains(name),
                Role::Import => exports.macros.contains(name) || exports.items.contains(name),
                _ => exports.items.contains(name),
            };
            if is_direct || (is_likely && is_real(self.exports(krate))) {
                reason = Some(stand_ins::lacks(&index.packages[krate], name, site));
            }
        }
        if let Some(reason) = reason {
            self.fault(node.krate, path.head.start, reason);
        }
    }

    /// Finds calls of methods that a stand-in's trait has only in the real crate.
    fn check_methods(&mut self, reach: &Reach) {
        let index = self.index;
        // A call may be of any method by that name that the inlined code defines.
        let inner = index.nodes.iter().flat_map(|node| &node.mentions.members);
        let inner = inner
            .filter(|member| member.usage == Usage::Definition)
            .map(|member| &member.name);
        let members = index
            .nodes
            .iter()
            .filter(|node| matches!(node.kind, Kind::Member(_)));
        let defined: BTreeSet<&String> = inner.chain(members.map(|node| &node.name)).collect();
        let mut stand_in_of = BTreeMap::new();
        for &(id, module) in &reach.visits {
            let node = &index.nodes[id];
            let is_stand_in = |&krate: &Id| index.packages[krate].treatment == Treatment::StandIn;
            let in_scope = stand_in_of.entry(module).or_insert_with(|| {
                let traits = index
                    .ambient(module)
                    .into_iter()
                    .filter_map(|ambient| ambient.local_trait);
                traits.map(|id| index.nodes[id].krate).find(is_stand_in)
            });
            let Some(krate) = in_scope.filter(|&krate| krate != node.krate) else {
                continue;
            };
            for member in &node.mentions.members {
                // `module::name` is a path to an item, and `.name` in a macro most likely a field.
                let is_item = || {
                    node.mentions.paths.iter().any(|path| {
                        path.name() == member.name
                            && path.segments.len() > 1
                            && !path.segments.iter().any(|segment| segment == "Itertools")
                    })
                };
                if member.usage != Usage::MaybeField
                    && !defined.contains(&member.name)
                    && self.exports(krate).methods.contains(&member.name)
                    && !is_item()
                {
                    let reason = stand_ins::lacks(&index.packages[krate], &member.name, self.site);
                    self.fault(node.krate, member.offset, reason);
                }
            }
        }
    }

    fn exports(&mut self, krate: Id) -> &Exports {
        self.exports
            .entry(krate)
            .or_insert_with(|| Exports::of(&self.index.packages[krate]))
    }

    fn fault(&mut self, krate: Id, offset: usize, reason: String) {
        self.faults
            .entry(reason)
            .or_insert_with(|| self.index.crates[krate].text.place(offset));
    }
}
