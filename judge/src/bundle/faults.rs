//! What the solution reaches that cannot be put in one file.

use super::package::Treatment;
use super::prune::index::{Id, Index, Place, Scope};
use super::prune::path::{Path, Role};
use super::prune::reach::Reach;
use super::text::Refusal;
use super::tokens::{Token, is_among, text_at};
use anyhow::Result;
use std::collections::BTreeMap;

/// Built-in macros that flattening replaces whenever it can work out their argument.
const UNEXPANDED: &str = "env include include_bytes include_str";

/// What tells of the source's layout, and so changes in a bundle.
const LAYOUT: &str = "column file line module_path type_name type_name_of_val";

pub fn check(reach: &Reach, site: &str) -> Result<()> {
    let index = &reach.index;
    let mut faults = BTreeMap::new();
    // Where the user's own code first leads into each crate.
    let mut entrances = BTreeMap::new();
    for &(node, module) in &reach.visits {
        let krate = index.nodes[node].krate;
        if !index.nodes[node].is_module()
            && index.nodes[node].children.is_empty()
            && let Some(name) = printed_layout(index.tokens_of(node), false)
        {
            let reason = format!(
                "`{}` would print something else in a bundle. Write the text out, or use `eprintln!`",
                name.text
            );
            faults.entry(reason).or_insert((krate, name.range.start));
        }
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

/// Such a name among the arguments of `print!` or `println!`.
fn printed_layout(tokens: &[Token], is_printed: bool) -> Option<&Token> {
    tokens.iter().enumerate().find_map(|(at, token)| {
        let is_used = text_at(tokens, at + 1) == "!" && text_at(tokens, at + 2) == "("
            || token.text.starts_with("type_name");
        let prints = is_among(text_at(tokens, at.wrapping_sub(2)), "print println");
        match is_printed && is_used && is_among(&token.text, LAYOUT) {
            true => Some(token),
            false => printed_layout(&token.inner, is_printed || prints),
        }
    })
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
        Treatment::Unavailable(why) => Some(format!(
            "{site} does not have the crate `{name}`, which {why}"
        )),
        _ => None,
    }
}
