//! Taking out the imports from other people's crates that only the compiler can tell are unused.
//!
//! After `use num::*`, a call of `abs` may mean the trait `Signed` or the integer's own method.
//! So the program is shown to the compiler with those crates left outside, and its lint decides.
//! A glob that is in use is then shown again beside the names that it may be needed for, and gives
//! way to those that are. If the compiler says nothing, every import stays.

use super::assembly::Bundle;
use super::package::{Request, Treatment};
use super::prune::imports::Import;
use super::prune::index::{Id, Index, Kind, UseItem, Visibility};
use super::prune::mentions::Mentions;
use super::prune::path::{Path, Role};
use super::prune::reach::Reach;
use super::prune::search::Found;
use super::sources::Sources;
use super::text::Edits;
use super::tokens;
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};

/// The names to show beside each glob, by its crate and the offset of its leaf.
type Names = BTreeMap<(Id, usize), BTreeSet<String>>;

/// What the solution reaches without those imports.
pub fn follow_without(sources: &mut Sources, request: &Request) -> Result<(Index, Reach)> {
    if sources.may_name_others() {
        narrow(sources, request, &Names::new())?;
    }
    let (index, reach) = sources.follow()?;
    let names = names_behind_globs(&index, &reach);
    if names.is_empty() {
        return Ok((index, reach));
    }
    narrow(sources, request, &names)?;
    sources.follow()
}

fn narrow(sources: &mut Sources, request: &Request, names: &Names) -> Result<()> {
    let (index, reach) = sources.follow_own()?;
    let doubts: BTreeMap<Id, &Import> = (reach.live.iter())
        .filter_map(|&id| Some((id, doubtful(&index, id)?)))
        .collect();
    if doubts.is_empty() {
        return Ok(());
    }
    let names_of = |id: Id, import: &Import| names.get(&(index.nodes[id].krate, import.leaf.start));
    let probe = if names.is_empty() {
        Bundle::new(&index, &reach)
    } else {
        rewrite(sources, &index, &doubts, |id, import| {
            let names = names_of(id, import).into_iter().flatten();
            (true, names.cloned().collect())
        });
        let (index, reach) = sources.follow_own()?;
        Bundle::new(&index, &reach)
    };
    let usage = Usage::ask(request, &probe);
    rewrite(sources, &index, &doubts, |id, import| {
        let stays = usage.has(&import.path.segments, &import.name);
        let names = names_of(id, import).into_iter().flatten().filter(|&name| {
            let path = [&import.path.segments[..], std::slice::from_ref(name)].concat();
            !stays && usage.has(&path, name)
        });
        (stays, names.cloned().collect())
    });
    Ok(())
}

/// The import `id`, if it is the user's, and a glob or perhaps a trait of someone else's crate.
fn doubtful(index: &Index, id: Id) -> Option<&Import> {
    let node = &index.nodes[id];
    let Kind::Import { import, .. } = &node.kind else {
        return None;
    };
    let treatment = |krate: Id| index.packages[krate].treatment;
    let source = index.resolve(&import.path, index.home(id)).head_crate?;
    let is_capital = import.path.name().starts_with(char::is_uppercase);
    (treatment(node.krate) == Treatment::Own
        && treatment(source).is_lacking()
        && (import.name == "*" || (is_capital && !index.is_spelled_out(id))))
    .then_some(import)
}

/// For each doubtful glob that brings a trait into the bundle, all that it may be needed for.
fn names_behind_globs(index: &Index, reach: &Reach) -> Names {
    let live = || reach.live.iter().map(|&id| (id, &index.nodes[id]));
    let mut names = Names::new();
    // Two imports of one name would clash.
    let mut offered = BTreeSet::new();
    for (id, node) in live().filter(|(_, node)| node.name == "*") {
        let Some(glob) = doubtful(index, id) else {
            continue;
        };
        let module = index.scope_of(id);
        let candidates: BTreeSet<&String> = live().map(|(_, node)| &node.name).collect();
        let (mut found, mut has_trait) = (BTreeSet::new(), false);
        for name in candidates
            .into_iter()
            .filter(|name| syn::parse_str::<syn::Ident>(name).is_ok())
        {
            let segments = glob.path.segments.iter().chain([name]);
            let Found { targets, route, .. } =
                index.resolve(&Path::of(segments, Role::Import), index.home(id));
            let is_offer = |&id: &Id| {
                let node = &index.nodes[id];
                let is_macro = index.crates[node.krate].exported.contains(&id);
                node.name == *name && (node.visibility == Visibility::Public || is_macro)
            };
            if !targets.is_empty()
                && route.iter().any(is_offer)
                && index.named(module, name).is_empty()
                && offered.insert((module, name))
            {
                has_trait |= targets
                    .iter()
                    .any(|&id| matches!(index.nodes[id].kind, Kind::Trait));
                found.insert(name.clone());
            }
        }
        if has_trait {
            names.insert((node.krate, glob.leaf.start), found);
        }
    }
    names
}

/// Edits each doubtful import as `fate` says: whether it stays, and the names that join it.
fn rewrite(
    sources: &mut Sources,
    index: &Index,
    doubts: &BTreeMap<Id, &Import>,
    fate: impl Fn(Id, &Import) -> (bool, Vec<String>),
) {
    for (id, krate) in index.crates.iter().enumerate() {
        let is_doubtful = |item: &&UseItem| item.leaves.iter().any(|id| doubts.contains_key(id));
        let mut edits = Edits::new(&krate.text);
        for item in krate.uses.iter().filter(is_doubtful) {
            let mut gone = Vec::new();
            for (&leaf, import) in item.leaves.iter().filter_map(|id| doubts.get_key_value(id)) {
                let (stays, names) = fate(leaf, import);
                let star = import.leaf.end - 1..import.leaf.end;
                match (stays, &names[..]) {
                    (true, []) => {}
                    (true, _) => edits.replace(star, format!("{{*, {}}}", names.join(", "))),
                    (false, []) => gone.push(leaf),
                    (false, [only]) => edits.replace(star, only.as_str()),
                    (false, _) => edits.replace(star, format!("{{{}}}", names.join(", "))),
                }
            }
            index.trim_use(item, |leaf| !gone.contains(&leaf), &mut edits);
        }
        if krate.uses.iter().any(|item| is_doubtful(&item)) {
            sources.texts[id] = Some(edits.apply());
        }
    }
}

/// For each path and name that a program imports, whether any import of it is used.
struct Usage(BTreeMap<(Vec<String>, String), bool>);

impl Usage {
    fn ask(request: &Request, probe: &Bundle) -> Self {
        let text = probe.text();
        let unused = (request.unused_imports)(&text, probe.outside_crates());
        let mut usage = BTreeMap::new();
        for import in Mentions::of(&tokens::lex(&text).unwrap_or_default()).imports {
            let is_used = !unused.iter().any(|span| span.contains(&import.leaf.start));
            *usage
                .entry((import.path.segments, import.name))
                .or_default() |= is_used;
        }
        Self(usage)
    }

    /// A glob or a trait is taken to be used unless the compiler has said that it is not. Any
    /// other name is missing only if no code that stays mentions it.
    fn has(&self, path: &[String], name: &str) -> bool {
        let known = self.0.get(&(path.to_vec(), name.to_owned()));
        known
            .copied()
            .unwrap_or(!name.starts_with(char::is_lowercase))
    }
}
