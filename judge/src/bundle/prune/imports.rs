//! `use` declarations, read from tokens so that those in macros count too.

use super::path::{Path, Role};
use crate::bundle::text::{Edits, Text};
use crate::bundle::tokens::{self, Token, text_at};
use std::ops::Range;

/// One name, or one `*`, that a `use` brings in.
#[derive(Clone, Debug)]
pub struct Import {
    pub path: Path,
    /// The name that it is known by, which may be `_` or `*`.
    pub name: String,
    /// The leaf of the tree: `b as c` in `use a::{b as c, d}`.
    pub leaf: Range<usize>,
}

/// What stands before the `;`, if `tokens` follow a `use`.
pub fn tree(tokens: &[Token]) -> &[Token] {
    tokens.split(|it| it.is(";")).next().unwrap_or_default()
}

/// The leaves of `tree`, unless it is no tree. `outer` is the path before the braces around it.
pub fn leaves(tree: &[Token], outer: Option<&Path>) -> Option<Vec<Import>> {
    let (own, length) = Path::opening(tree).unzip();
    let mut path = outer.or(own.as_ref()).map(|it| it.in_role(Role::Import));
    if let (Some(path), Some(own), Some(_)) = (&mut path, &own, outer) {
        (path.segments).extend(own.segments.iter().filter(|it| *it != "self").cloned());
    }
    let length = length.unwrap_or(0);
    let ending = &tree[length + usize::from(text_at(tree, length) == "::")..];
    let name = match ending {
        [] if own.is_some() => path.as_ref()?.name().to_owned(),
        [keyword, name] if keyword.is("as") => name.text.clone(),
        [star] if star.is("*") => star.text.clone(),
        // It brings nothing in, but its path must lead somewhere.
        [group] if group.is("{") && group.inner.is_empty() && path.is_some() => {
            path = path.map(|it| it.in_role(Role::Type));
            "_".to_owned()
        }
        [group] if group.is("{") => {
            let branches = tokens::list(&group.inner).map(|it| leaves(it, path.as_ref()));
            match branches.collect::<Option<Vec<_>>>() {
                Some(branches) => return Some(branches.concat()),
                // A macro's repetition may list any of the module's names.
                None => "*".to_owned(),
            }
        }
        _ => return None,
    };
    let (mut path, leaf) = (path?, tokens::extent(tree));
    if name == "*" || own.is_some_and(|it| it.name() == "self") {
        path.role = Role::Type;
    }
    path.rename_at = (ending.is_empty() && path.segments.len() == 1).then_some(leaf.end);
    Some(vec![Import { path, name, leaf }])
}

/// `tree` with only the leaves that start at the offsets `kept`, if any are left.
pub fn pruned(tree: &[Token], kept: &[usize], edits: &Edits) -> Option<Text> {
    let start = tree.first()?.range.start;
    let Some(group) = tree.last().filter(|it| it.is("{") && !it.inner.is_empty()) else {
        return (kept.contains(&start)).then(|| edits.apply_to(tokens::extent(tree)));
    };
    let branches = tokens::list(&group.inner).filter_map(|it| pruned(it, kept, edits));
    let mut text = edits.apply_to(start..group.range.start);
    match &Vec::from_iter(branches)[..] {
        [] => return None,
        [only] if !only.as_str().starts_with("self") => text.push(only),
        all => {
            for (at, branch) in all.iter().enumerate() {
                text.push_str(if at == 0 { "{" } else { ", " });
                text.push(branch);
            }
            text.push_str("}");
        }
    }
    Some(text)
}
