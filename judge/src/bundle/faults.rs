//! What the solution reaches that cannot be put in one file.

use super::package::Treatment;
use super::prune::index::{Id, Index, Place};
use super::prune::path::{Path, Role};
use super::prune::reach::Reach;
use super::prune::search::Found;
use super::text::Refusal;
use super::tokens::{self, Cursor, Token, is_among};
use crate::sort;
use anyhow::Result;
use std::collections::HashMap;

/// Built-in macros that flattening replaces whenever it can work out their argument.
const UNEXPANDED: &str = "env include include_bytes include_str";

/// What tells of the source's layout, and so changes in a bundle.
const LAYOUT: &str = "column file line module_path type_name type_name_of_val";

pub fn check(reach: &Reach, site: &str) -> Result<()> {
    let index = &reach.index;
    let mut faults = HashMap::new();
    // Where the user's own code first leads into each crate.
    let mut entrances = HashMap::new();
    for (&id, node) in reach.live.iter().map(|id| (id, &index.nodes[*id])) {
        if !node.is_module()
            && node.children.is_empty()
            && let Some(name) = printed_layout(index.tokens_of(id))
        {
            let remedy = "Write the text out, or use `eprintln!`";
            let reason = format!(
                "`{}` would print something else in a bundle. {remedy}",
                name.text
            );
            faults
                .entry(reason)
                .or_insert((node.krate, name.range.start));
        }
    }
    for (scope, path, found) in reach.paths() {
        let place = (index.nodes[scope.node].krate, path.head.start);
        if let (Some(entered), Treatment::Own) =
            (found.head_crate, index.packages[place.0].treatment)
        {
            entrances.entry(entered).or_insert(place);
        }
        if let Some(reason) = reason(index, path, &found, site) {
            faults.entry(reason).or_insert(place);
        }
    }
    let describe = |(reason, place): (String, Place)| {
        let is_behind = |&(&entered, _): &(&Id, _)| {
            index.packages[entered].treatment != Treatment::Own
                && index.depends_on(entered, place.0)
        };
        match entrances.iter().filter(is_behind).min() {
            Some((&entered, &entrance)) if index.packages[place.0].treatment != Treatment::Own => {
                format!(
                    "{}: what is used of `{}` cannot be inlined, so use less of it or write that part yourself\n  {}: {reason}",
                    index.shown(entrance),
                    index.packages[entered].name,
                    index.shown(place)
                )
            }
            _ => format!("{}: {reason}", index.shown(place)),
        }
    };
    let faults: Vec<_> = sort::entries(faults).into_iter().map(describe).collect();
    match faults.is_empty() {
        true => Ok(()),
        false => Err(Refusal(faults.join("\n")).into()),
    }
}

/// Such a name among the arguments of `print!` or `println!`.
fn printed_layout(tokens: &[Token]) -> Option<Cursor<'_>> {
    let is_used =
        |it: &Cursor| (it.ahead(1), it.ahead(2)) == ("!", "(") || it.text.starts_with("type_name");
    let lists = tokens::walk(tokens).filter(|it| is_among(it.back(2), "print println"));
    lists
        .flat_map(|list| tokens::walk(&list.rest()[0].inner))
        .find(|it| it.is_among(LAYOUT) && is_used(it))
}

fn reason(index: &Index, path: &Path, found: &Found, site: &str) -> Option<String> {
    let is_unknown = found.targets.is_empty() && !found.is_foreign;
    if is_unknown && path.role == Role::Macro && is_among(path.name(), UNEXPANDED) {
        return Some(format!(
            "the argument of `{}!` is known only while Cargo builds, so it cannot be bundled. Write it out",
            path.name()
        ));
    }
    let package = &index.packages[found.head_crate?];
    let name = &package.name;
    match package.treatment {
        Treatment::Unavailable(why) => Some(format!(
            "{site} does not have the crate `{name}`, which {why}"
        )),
        _ => None,
    }
}
