//! Paths, such as `a::b::c`, read from tokens.

use crate::bundle::tokens::{Kind, Token, is_among, text_at};
use std::ops::Range;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Plain,
    /// In a macro's body or arguments, where it may become anything.
    Loose,
    /// Followed by `!`, or the name of an attribute.
    Macro,
    Import,
    /// Known to name a module, a type or a trait: `a::*`, `a::{self}`.
    Type,
}

#[derive(Clone, Debug, Default)]
pub struct Path {
    /// A macro variable among them keeps its `$`.
    pub segments: Vec<String>,
    /// Whether it begins with `::`.
    pub is_global: bool,
    /// The first segment, with that `::`.
    pub head: Range<usize>,
    /// Where it ends, with its arguments if it invokes a macro.
    pub end: usize,
    pub role: Role,
    /// For an import that takes its name from this one segment, where an `as` could go.
    pub rename_at: Option<usize>,
}

impl Path {
    /// A path that stands nowhere in the text.
    pub fn of(segments: impl IntoIterator<Item = impl Into<String>>, role: Role) -> Self {
        Self {
            segments: segments.into_iter().map(Into::into).collect(),
            role,
            ..Self::default()
        }
    }

    pub fn in_role(&self, role: Role) -> Self {
        Self {
            role,
            ..self.clone()
        }
    }

    /// The path that `tokens` begin with, and its length in tokens.
    pub fn opening(tokens: &[Token]) -> Option<(Self, usize)> {
        let first = usize::from(text_at(tokens, 0) == "::");
        let segment = |at| {
            tokens
                .get(at)
                .filter(|it: &&Token| matches!(it.kind, Kind::Word | Kind::Variable))
        };
        let (head, mut last) = (segment(first)?, first);
        while text_at(tokens, last + 1) == "::" && segment(last + 2).is_some() {
            last += 2;
        }
        let path = Self {
            is_global: first > 0,
            head: tokens[0].range.start..head.range.end,
            end: tokens[last].range.end,
            ..Self::of(
                tokens[first..=last].iter().step_by(2).map(|it| &it.text),
                Role::Plain,
            )
        };
        Some((path, last + 1))
    }

    /// Whether a macro's variable stands for its first segment.
    pub fn is_headless(&self) -> bool {
        self.segments[0].starts_with('$') && self.segments[0] != "$crate"
    }

    /// The last segment.
    pub fn name(&self) -> &str {
        self.segments.last().map_or("", String::as_str)
    }
}

/// The outermost path of the type `tokens`, behind any reference, unless it is among `generics`.
/// Code can have a value of a type and leave its arguments to be inferred, but some code must
/// name this.
pub fn type_head(tokens: &[Token], generics: &[Token]) -> Option<Path> {
    let is_prefix = |it: &Token| it.kind == Kind::Lifetime || it.is_among("& && dyn mut");
    let rest = &tokens[tokens.iter().position(|it| !is_prefix(it))?..];
    if rest[0].is("(") && !rest[0].inner.iter().any(|it| it.is(",")) {
        return type_head(&rest[0].inner, generics);
    }
    let (path, length) = Path::opening(rest).filter(|_| rest[0].is_name() || rest[0].is("::"))?;
    let is_parameter = |at: usize| {
        generics[at].is(&path.segments[0])
            && (at == 0 || generics[at - 1].is_among(", [ * + const"))
    };
    let is_other = (0..generics.len()).any(is_parameter) || is_among(text_at(rest, length), "! =");
    (!is_other).then(|| path.in_role(Role::Type))
}
