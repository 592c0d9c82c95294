//! Keeping a library's `pub(crate)` from the other code, once all of it is one crate.
//!
//! The longer form that does so is worth its bytes only where the meaning could change.

use super::prune::index::{Id, Index, Kind, SOLUTION};
use super::prune::reach::Reach;
use super::tokens::{self, Token, is_among, text_at};
use std::collections::HashSet;
use std::ops::Range;

/// The places of the word `crate` that must name the module of the library `root` instead. The
/// error is such a place in a macro that other crates invoke too.
pub fn to_narrow(reach: &Reach, root: Id) -> Result<Vec<Range<usize>>, usize> {
    let (index, nodes) = (&reach.index, &reach.index.nodes);
    let live = || reach.live.iter().map(|&id| (id, &nodes[id]));
    // A member that comes to light would hide a trait's of that name, or one behind `Deref`.
    let asked = words_of_users(index, root);
    let has_deref = index.crates[root].text.as_str().contains("Deref");
    let mut is_all_exposed = live().any(|(id, node)| {
        let is_glob = node.name == "*" && node.krate != root;
        (matches!(node.kind, Kind::Trait) && node.krate == SOLUTION)
            || (is_glob && (index.meanings(&id).iter()).any(|&id| nodes[id].krate == root))
    });
    let mut places = Vec::new();
    tokens::walk(&index.crates[root].tokens, &mut |tokens, at| {
        if let [only] = &tokens[at].inner[..]
            && only.is("crate")
            && text_at(tokens, at.wrapping_sub(1)) == "pub"
            && root != SOLUTION
        {
            places.push((only.range.clone(), &tokens[at + 1..]));
        }
    });
    let (mut all, mut hiding, mut can_narrow_all) = (Vec::new(), Vec::new(), true);
    for (place, rest) in places {
        let node = index.node_at((root, place.start));
        let mut parts = rest.split(|token| is_among(&token.text, "( { : < , ;"));
        let head: &[Token] = parts.next().unwrap_or_default();
        let says = |words: &str| head.iter().any(|token| is_among(&token.text, words));
        let name = head.last().map_or("", |name| &name.text);
        let is_asked = asked.contains(name) || name.starts_with('$');
        let hides = match nodes[node].kind {
            _ if says("enum extern mod static struct trait type union use") && !says("fn") => false,
            Kind::Value => false,
            _ if says("const fn") => is_asked,
            _ if text_at(rest, 1) == ":" => is_asked && has_deref,
            Kind::Type(_) => has_deref,
            // It is passed to a macro, which may put it anywhere.
            _ => {
                is_all_exposed |= reach.live.contains(&node);
                has_deref
            }
        };
        let mut outer = index.ancestry(node);
        let exported = outer.find(|id| index.crates[root].exported.contains(id));
        match exported.map(|id| reach.callers(id)) {
            Some(callers) if !callers.contains(&root) => continue,
            Some(callers) if callers.len() > 1 && hides => return Err(place.start),
            // The two forms do not mix.
            Some(callers) if callers.len() > 1 => can_narrow_all = false,
            _ if hides => hiding.push(place.clone()),
            _ => {}
        }
        all.push(place);
    }
    Ok(if is_all_exposed && can_narrow_all {
        all
    } else {
        hiding
    })
}

/// The words in the crates that use `root`.
fn words_of_users(index: &Index, root: Id) -> HashSet<&str> {
    let mut words = HashSet::new();
    for (user, krate) in index.crates.iter().enumerate() {
        if user != root && !krate.tokens.is_empty() && index.depends_on(user, root) {
            tokens::walk(&krate.tokens, &mut |tokens, at| {
                words.insert(text_at(tokens, at));
            });
        }
    }
    words
}
