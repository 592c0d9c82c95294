//! What a macro leaves to the crate that invokes it: conditions, `crate::` and `pub(crate)`.
//!
//! A bundle has one copy of the macro, so all the crates that invoke it must agree.

use super::editions::Fix;
use super::flatten::cfg::{Condition, Switches};
use super::prune::index::Id;
use super::prune::reach::Reach;
use super::tokens::{self, Token, text_at};
use anyhow::Result;
use std::ops::Range;

/// The edits that settle those conditions.
pub fn settle(reach: &Reach) -> Result<Vec<Fix>> {
    let (index, mut fixes) = (&reach.index, Vec::new());
    for &id in reach.live.iter().filter(|&&id| index.nodes[id].is_macro()) {
        for token in tokens::walk(index.tokens_of(id)) {
            fixes.extend(settle_one(reach, id, token.rest())?);
        }
    }
    Ok(fixes)
}

/// Looks at what `tokens`, of the macro `id`, begin with.
fn settle_one(reach: &Reach, id: Id, tokens: &[Token]) -> Result<Option<Fix>> {
    let (index, offset) = (&reach.index, tokens[0].range.start);
    let root = index.nodes[id].krate;
    let callers = || reach.callers(id).into_iter().map(|it| &index.packages[it]);
    let text = &index.crates[root].text;
    let disagreement = |what: &str, remedy: &str| {
        let reason =
            "means something else to each crate that invokes this macro, and a bundle has only one";
        Err(text.refuse(offset, format!("{what} {reason}. {remedy}")))
    };
    let arguments = match (&*tokens[0].text, text_at(tokens, 1)) {
        ("crate", "::") if callers().count() > 1 => {
            let remedy = "Write `$crate::` for the library's item, or pass the item to the macro";
            return disagreement("`crate::`", remedy);
        }
        _ if is_crate_wide(tokens) && callers().count() > 1 => {
            return disagreement("`pub(crate)`", "Make it `pub` or private");
        }
        ("feature", "=")
            if text_at(tokens, 2).starts_with('$')
                && callers().any(|it| !it.features.is_empty()) =>
        {
            let reason = "a feature that a macro's variable names cannot be settled. Write it out";
            return Err(text.refuse(offset, reason));
        }
        ("cfg" | "cfg_attr", "(") => tokens.get(1),
        ("cfg", "!") => tokens.get(2),
        _ => None,
    };
    let predicate = arguments.and_then(|group| tokens::list(&group.inner).next());
    let (Some(predicate), true) = (predicate, index.crates[root].exported.contains(&id)) else {
        return Ok(None);
    };
    let value = |switches: Switches| Condition::of(predicate, text.as_str(), &switches);
    let values: Vec<Condition> = callers().map(|it| value(Switches::of(it))).collect();
    if values.windows(2).any(|pair| pair[0] != pair[1]) {
        let remedy = "Give the crates the same features, or each a macro of its own";
        return disagreement("this condition", remedy);
    }
    let settled = values.first().map(|value| value.predicate().to_owned());
    Ok(settled.map(|settled| (root, tokens::extent(predicate), settled)))
}

/// Where the library `root` says `(crate)` after `pub` and means itself. In a bundle that must name
/// its module, or what it keeps to itself could hide another crate's namesake.
pub fn own_visibilities(reach: &Reach, root: Id) -> Vec<Range<usize>> {
    let index = &reach.index;
    let is_for_others =
        |id: Id| index.crates[root].exported.contains(&id) && !reach.callers(id).contains(&root);
    let is_own = |offset| {
        !index
            .ancestry(index.node_at((root, offset)))
            .any(is_for_others)
    };
    let keywords = tokens::walk(&index.crates[root].tokens)
        .filter(|it| is_crate_wide(it.rest()) && is_own(it.range.start));
    keywords.map(|it| it.rest()[1].range.clone()).collect()
}

fn is_crate_wide(tokens: &[Token]) -> bool {
    matches!(tokens, [first, scope, ..] if first.is("pub") && tokens::spelling(&scope.inner) == "crate")
}
