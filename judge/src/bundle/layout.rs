//! Choosing the names under which the libraries become modules.

use super::prune::index::{Id, Index, SOLUTION};
use super::prune::path::{Path, Role};
use super::prune::reach::Reach;
use std::collections::BTreeMap;

/// Where the libraries go.
pub struct Layout {
    /// The module of each library that has something in the bundle.
    pub modules: BTreeMap<Id, String>,
    /// A module around them all, if the solution has its own use for one of their names.
    pub wrapper: Option<String>,
    /// Whether they go above the solution, whose macros would replace others in any code below.
    pub are_first: bool,
}

impl Layout {
    pub fn new(index: &Index, reach: &Reach) -> Self {
        let solution = &index.crates[SOLUTION];
        let mut modules = BTreeMap::<Id, String>::new();
        for root in reach.inlined_crates().into_iter().skip(1) {
            let mut dependencies = index.packages[SOLUTION].dependencies.iter();
            let known_as = dependencies.find(|&(_, &id)| id == root);
            let name = known_as.map_or(&index.packages[root].crate_name, |(name, _)| name);
            let name = unused_name(name, |name| modules.values().any(|other| other == name));
            modules.insert(root, name);
        }
        let is_taken = |name: &str, root: Option<Id>| {
            let path = Path::of(["self", name], Role::Type);
            let route = index.resolve(&path, index.home(SOLUTION)).route;
            let is_replaced =
                |id| (solution.extern_crates.iter()).any(|it| it.node == id && it.target == root);
            let is_other_crate = solution
                .externs
                .get(name)
                .is_some_and(|&it| Some(it) != root);
            is_other_crate
                || (route.into_iter()).any(|id| index.nodes[id].name == name && !is_replaced(id))
        };
        let clashes = (modules.iter()).any(|(&root, name)| is_taken(name, Some(root)));
        let wrapper = clashes.then(|| unused_name("libraries", |name| is_taken(name, None)));
        Self {
            modules,
            wrapper,
            are_first: solution_hides_macro(index, reach),
        }
    }

    /// The path of a library's module from the bundle's root.
    pub fn path(&self, root: Id) -> String {
        match &self.wrapper {
            Some(wrapper) => format!("{wrapper}::{}", self.modules[&root]),
            None => self.modules[&root].clone(),
        }
    }
}

/// Whether a library invokes a macro by a name that is one of the solution's own at its end.
fn solution_hides_macro(index: &Index, reach: &Reach) -> bool {
    let nodes = reach.live.iter().map(|&id| &index.nodes[id]);
    let paths = (nodes.filter(|node| node.krate != SOLUTION)).flat_map(|node| &node.mentions.paths);
    let mut invoked = paths.filter(|path| path.role == Role::Macro && path.segments.len() == 1);
    invoked.any(|path| {
        let at_end = Path {
            head: usize::MAX..usize::MAX,
            ..path.clone()
        };
        let targets = index.resolve(&at_end, index.home(SOLUTION)).targets;
        (targets.iter()).any(|id| index.crates[SOLUTION].macros.contains(id))
    })
}

fn unused_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut name = wanted.to_owned();
    while is_taken(&name) {
        name.push('_');
    }
    name
}
