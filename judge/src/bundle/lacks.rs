//! Finding the stand-ins that lack something that is used, so that the real crate goes instead.

use super::package::{Package, Treatment};
use super::prune::index::{Id, Index, Kind, Scope};
use super::prune::path::{Path, Role};
use super::prune::reach::Reach;
use super::prune::usage::Usage;
use super::tokens::{self, Token, text_at};
use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

pub fn find(index: &Index, reach: &Reach) -> Vec<Id> {
    let is_lacking = |&krate: &Id| {
        let package = &index.packages[krate];
        let real = LazyCell::new(|| Exports::of(package));
        let lacks_item = |&(node, module): &(Id, Id)| {
            let mut paths = index.nodes[node].mentions.paths.iter();
            paths.any(|path| misses(index, krate, path, Scope { module, node }, || &real))
        };
        package.treatment == Treatment::StandIn
            && index.nodes[krate].is_module()
            && (reach.visits.iter().any(lacks_item) || lacks_method(index, reach, krate, || &real))
    };
    (0..index.packages.len()).filter(is_lacking).collect()
}

/// Whether `path` means an item that `krate` has only in reality.
fn misses<'e>(
    index: &Index,
    krate: Id,
    path: &Path,
    scope: Scope,
    real: impl Fn() -> &'e Exports,
) -> bool {
    let found = index.resolve(path, scope);
    let is_unknown = found.targets.is_empty() && !found.is_foreign;
    let Some(&(_, segment)) = found
        .missed
        .iter()
        .find(|missed| is_unknown && missed.0 == krate)
    else {
        return false;
    };
    let (name, mentions) = (&path.segments[segment], &index.nodes[scope.node].mentions);
    let is_bound = || {
        let as_variable =
            |other: &Path| other.segments == path.segments && other.role == Role::Plain;
        mentions.declared.contains(name) || mentions.paths.iter().any(as_variable)
    };
    let is_inside = |&id: &Id| index.nodes[id].krate == krate && index.nodes[id].is_module();
    let is_real = || match path.role {
        Role::Macro => real().macros.contains(name),
        Role::Import => real().macros.contains(name) || real().items.contains(name),
        _ => real().items.contains(name),
    };
    let is_type = name.starts_with(char::is_uppercase);
    let is_called = matches!(path.role, Role::Call | Role::Macro);
    found.route.iter().any(is_inside)
        || ((segment > 0 || is_type || is_called) && is_real() && !is_bound())
}

/// Whether a method is called that the trait of `krate` has only in reality.
fn lacks_method<'e>(
    index: &Index,
    reach: &Reach,
    krate: Id,
    real: impl Fn() -> &'e Exports,
) -> bool {
    // A call may be of any method by that name that the inlined code defines.
    let inner = index.nodes.iter().flat_map(|node| &node.mentions.members);
    let inner = inner.filter(|member| member.usage == Usage::Definition);
    let members = (index.nodes.iter()).filter(|node| matches!(node.kind, Kind::Member(_)));
    let mut defined: BTreeSet<&str> = inner.map(|member| &*member.name).collect();
    defined.extend(members.map(|node| &*node.name));
    // Before 0.13, the product of no iterators was empty.
    let version = &index.packages[krate].environment["CARGO_PKG_VERSION"];
    if version
        .split('.')
        .nth(1)
        .and_then(|minor| minor.parse().ok())
        < Some(13)
    {
        defined.remove("multi_cartesian_product");
    }
    let mut has_trait = BTreeMap::new();
    reach.visits.iter().any(|&(id, module)| {
        let node = &index.nodes[id];
        let in_scope = *has_trait.entry(module).or_insert_with(|| {
            let mut traits = index
                .ambient(module)
                .into_iter()
                .filter_map(|ambient| ambient.local_trait);
            traits.any(|id| index.nodes[id].krate == krate)
        });
        // `module::name` is a path to an item, and `.name` in a macro most likely a field.
        let is_item = |name: &str| {
            let is_of_trait =
                |path: &Path| path.segments.iter().any(|segment| segment == "Itertools");
            let mut paths = node.mentions.paths.iter();
            paths.any(|path| path.name() == name && path.segments.len() > 1 && !is_of_trait(path))
        };
        let mut members = node.mentions.members.iter();
        in_scope
            && node.krate != krate
            && members.any(|member| {
                member.usage != Usage::MaybeField
                    && !defined.contains(&*member.name)
                    && real().methods.contains(&member.name)
                    && !is_item(&member.name)
            })
    })
}

/// The names that the real crate offers, read from its sources so that no list here grows stale.
#[derive(Default)]
struct Exports {
    items: BTreeSet<String>,
    macros: BTreeSet<String>,
    methods: BTreeSet<String>,
}

impl Exports {
    /// If they cannot be read, the proof still shows what is missing.
    fn of(package: &Package) -> Self {
        let mut exports = Self::default();
        for file in [package.root.clone(), package.root.with_file_name("free.rs")] {
            let source = std::fs::read_to_string(file).unwrap_or_default();
            // Nine tenths of it is documentation.
            let code: String = source
                .split_inclusive('\n')
                .filter(|line| !line.trim_start().starts_with("//"))
                .collect();
            exports.read(&tokens::lex(&code).unwrap_or_default());
        }
        exports
    }

    fn read(&mut self, tokens: &[Token]) {
        for (at, token) in tokens.iter().enumerate() {
            let rest = &tokens[at + 1..];
            match (token.text.as_str(), text_at(rest, 0)) {
                ("pub", "fn") => {
                    self.items.insert(text_at(rest, 1).to_owned());
                }
                ("macro_rules", "!") => {
                    self.macros.insert(text_at(rest, 1).to_owned());
                }
                ("pub", "use") => {
                    let end = rest.iter().position(|token| token.is(";")).unwrap_or(0);
                    tokens::walk(&rest[..end], &mut |tokens, at| {
                        if text_at(tokens, at + 1) != "::" {
                            self.items.insert(tokens[at].text.clone());
                        }
                    });
                }
                ("pub", "trait") => {
                    let body = rest
                        .iter()
                        .find(|token| token.is("{"))
                        .map_or(&[][..], |body| &body.inner);
                    let names = body.windows(2).filter(|pair| pair[0].is("fn"));
                    self.methods.extend(names.map(|pair| pair[1].text.clone()));
                }
                _ => {}
            }
        }
    }
}
