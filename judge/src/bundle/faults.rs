//! What the solution reaches that cannot be put in one file.

use super::package::Treatment;
use super::prune::index::{Id, Index, Place, Scope};
use super::prune::path::{Path, Role};
use super::prune::reach::Reach;
use super::text::Refusal;
use super::tokens::is_among;
use anyhow::Result;
use std::collections::BTreeMap;

/// Built-in macros that flattening replaces whenever it can work out their argument.
const UNEXPANDED: &str = "env include include_bytes include_str";

pub fn check(reach: &Reach, site: &str) -> Result<()> {
    let index = &reach.index;
    let mut faults = BTreeMap::new();
    // Where the user's own code first leads into each crate.
    let mut entrances = BTreeMap::new();
    for &(node, module) in &reach.visits {
        let krate = index.nodes[node].krate;
        for path in &index.nodes[node].mentions.paths {
            let found = index.resolve(path, Scope { module, node });
            let is_unknown = found.targets.is_empty() && !found.is_foreign;
            let place = (krate, path.head.start);
            if let (Some(entered), Treatment::Own) =
                (found.head_crate, index.packages[krate].treatment)
            {
                entrances.entry(entered).or_insert(place);
            }
            if let Some(reason) = reason(index, path, found.head_crate, is_unknown, site) {
                faults.entry(reason).or_insert(place);
            }
        }
    }
    let describe = |(reason, place): (String, Place)| {
        let is_behind = |&(&entered, _): &(&Id, _)| {
            index.packages[entered].treatment != Treatment::Own
                && index.depends_on(entered, place.0)
        };
        match entrances.iter().find(is_behind) {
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
    let faults: Vec<_> = faults.into_iter().map(describe).collect();
    match faults.is_empty() {
        true => Ok(()),
        false => Err(Refusal(faults.join("\n")).into()),
    }
}

fn reason(
    index: &Index,
    path: &Path,
    entered: Option<Id>,
    is_unknown: bool,
    site: &str,
) -> Option<String> {
    if is_unknown && path.role == Role::Macro && is_among(path.name(), UNEXPANDED) {
        return Some(format!(
            "the argument of `{}!` is known only while Cargo builds, so it cannot be bundled. Write it out",
            path.name()
        ));
    }
    let package = &index.packages[entered?];
    let name = &package.name;
    match package.treatment {
        Treatment::Native => Some(format!(
            "{site} does not have the crate `{name}`, which calls into C. Use the standard library instead"
        )),
        Treatment::ProceduralMacro => Some(format!(
            "{site} does not have the procedural macro crate `{name}`, which runs inside the compiler. Write out the code that it makes"
        )),
        _ => None,
    }
}
