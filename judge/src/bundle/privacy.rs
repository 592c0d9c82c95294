//! Keeping a library's `pub(crate)` from the other code, once all of it is one crate.
//!
//! The longer form that does so is worth its bytes only where the meaning could change.

use super::prune::index::{Id, Index, Kind, SOLUTION};
use super::prune::reach::Reach;
use super::tokens::{self, is_among, text_at};
use std::collections::HashSet;
use std::ops::Range;

/// The places of the word `crate` that must name the module of the library `root` instead.
pub fn to_narrow(index: &Index, reach: &Reach, root: Id) -> Vec<Range<usize>> {
    let (nodes, krate) = (&index.nodes, &index.crates[root]);
    let live = || reach.live.iter().map(|&id| (id, &nodes[id]));
    // A member that comes to light would hide a trait's of that name, or one behind `Deref`.
    let asked = members_asked_for(index, root);
    let has_deref = live().any(|(_, node)| {
        node.krate == root && (node.mentions.paths.iter()).any(|path| path.name() == "Deref")
    });
    let (mut all, mut hiding) = (Vec::new(), Vec::new());
    tokens::walk(&krate.tokens, &mut |tokens, at| {
        if let [only] = &tokens[at].inner[..]
            && only.is("crate")
            && text_at(tokens, at.wrapping_sub(1)) == "pub"
        {
            all.push(only.range.clone());
            let is_field = text_at(tokens, at + 2) == ":";
            let head = tokens[at + 1..]
                .split(|token| is_among(&token.text, "( : < , ;"))
                .next();
            let name = head.and_then(<[_]>::last).map_or("", |name| &name.text);
            let is_asked = asked.contains(name) || name.starts_with('$');
            let mut words = head.into_iter().flatten();
            let is_member = words.any(|token| token.is("fn") || token.is("const"))
                && !matches!(
                    nodes[index.node_at((root, only.range.start))].kind,
                    Kind::Value
                );
            if is_asked && ((has_deref && is_field) || is_member) {
                hiding.push(only.range.clone());
            }
        }
    });
    let is_all_exposed = live().any(|(id, node)| {
        let is_glob = node.name == "*" && node.krate != root;
        (matches!(node.kind, Kind::Trait) && node.krate == SOLUTION)
            || (is_glob && (index.meanings(&id).iter()).any(|&id| nodes[id].krate == root))
    });
    // A macro may be invoked outside the library, and the two forms do not mix.
    let is_exported = |place: &Range<usize>| {
        (krate.exported.iter()).any(|&id| nodes[id].range.contains(&place.start))
    };
    if is_all_exposed && !all.iter().any(is_exported) {
        return all;
    }
    hiding.retain(|place| !is_exported(place));
    hiding
}

/// The words after a `.` or a `::` in the crates that use `root`.
fn members_asked_for(index: &Index, root: Id) -> HashSet<&str> {
    let mut names = HashSet::new();
    for (user, krate) in index.crates.iter().enumerate() {
        if user != root && index.depends_on(user, root) {
            tokens::walk(&krate.tokens, &mut |tokens, at| {
                if tokens[at].is(".") || tokens[at].is("::") {
                    names.insert(text_at(tokens, at + 1));
                }
            });
        }
    }
    names
}
