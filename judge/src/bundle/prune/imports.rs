//! `use` declarations, read from tokens so that those in macros count too.

use super::path::{Path, Role};
use crate::bundle::text::Edits;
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

#[derive(Clone, Debug)]
pub struct UseTree {
    range: Range<usize>,
    prefix: Option<Path>,
    ending: Ending,
}

#[derive(Clone, Debug)]
enum Ending {
    Name,
    Renamed(String),
    Glob,
    /// The offset of the opening brace, and what stands inside.
    Group(usize, Vec<UseTree>),
}

impl UseTree {
    /// Reads what stands between `use` and `;`.
    pub fn parse(tokens: &[Token]) -> Option<Self> {
        let (mut prefix, length) =
            Path::opening(tokens).map_or((None, 0), |(path, length)| (Some(path), length));
        let rest = &tokens[length + usize::from(text_at(tokens, length) == "::")..];
        let ending = match rest {
            [] if prefix.is_some() => Ending::Name,
            [keyword, name] if keyword.is("as") => Ending::Renamed(name.text.clone()),
            [star] if star.is("*") => Ending::Glob,
            [group] if group.is("{") => {
                let branches = tokens::list(&group.inner)
                    .map(Self::parse)
                    .collect::<Option<_>>();
                // A macro's repetition may list any of the module's names.
                branches.map_or(Ending::Glob, |branches| {
                    Ending::Group(group.range.start, branches)
                })
            }
            _ => return None,
        };
        prefix.iter_mut().for_each(|path| path.role = Role::Import);
        Some(Self {
            range: tokens::extent(tokens),
            prefix,
            ending,
        })
    }

    pub fn imports(&self) -> Vec<Import> {
        let mut imports = Vec::new();
        self.collect(None, &mut imports);
        imports
    }

    fn collect(&self, outer: Option<&Path>, imports: &mut Vec<Import>) {
        let mut path = outer.or(self.prefix.as_ref()).cloned();
        if let (Some(path), Some(_), Some(prefix)) = (&mut path, outer, &self.prefix) {
            path.segments.extend(
                prefix
                    .segments
                    .iter()
                    .filter(|segment| *segment != "self")
                    .cloned(),
            );
        }
        let (name, mut path) = match (&self.ending, path) {
            (Ending::Group(_, branches), path) => {
                return branches
                    .iter()
                    .for_each(|branch| branch.collect(path.as_ref(), imports));
            }
            (_, None) => return,
            (Ending::Name, Some(path)) => (path.name().to_owned(), path),
            (Ending::Renamed(name), Some(path)) => (name.clone(), path),
            (Ending::Glob, Some(path)) => ("*".to_owned(), path),
        };
        if name == "*"
            || self
                .prefix
                .as_ref()
                .is_some_and(|prefix| prefix.name() == "self")
        {
            path.role = Role::Type;
        }
        if matches!(self.ending, Ending::Name) && path.segments.len() == 1 {
            path.rename_at = Some(self.range.end);
        }
        imports.push(Import {
            path,
            name,
            leaf: self.range.clone(),
        });
    }

    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// The tree with only the leaves that start at the offsets `kept`, if any are left.
    pub fn pruned(&self, kept: &[usize], edits: &Edits) -> Option<String> {
        let text = |range: Range<usize>| edits.apply_to(range).as_str().to_owned();
        let Ending::Group(brace, branches) = &self.ending else {
            return kept.contains(&self.range.start).then(|| text(self.range()));
        };
        let branches: Vec<_> = branches
            .iter()
            .filter_map(|branch| branch.pruned(kept, edits))
            .collect();
        let prefix = text(self.range.start..*brace);
        match &branches[..] {
            [] => None,
            [only] if !only.starts_with("self") => Some(format!("{prefix}{only}")),
            _ => Some(format!("{prefix}{{{}}}", branches.join(", "))),
        }
    }
}
