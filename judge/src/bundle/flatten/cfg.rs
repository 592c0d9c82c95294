//! Deciding `cfg` conditions as far as the workspace can.
//!
//! Features, a build script's conditions, `test`, `bundled` and `submission` are settled here. The
//! target, `debug_assertions` and any other name are left for the online judge's compiler.

use crate::bundle::package::Package;
use crate::bundle::tokens::{self, Kind, Token};
use std::collections::BTreeSet;

/// What the bundler knows and the site's compiler does not. The default is that compiler's view.
#[derive(Clone, Default)]
pub struct Switches {
    pub features: BTreeSet<String>,
    pub conditions: BTreeSet<String>,
    /// Whether features are left open, as they are in a macro that another crate may invoke.
    pub are_for_caller: bool,
    /// Whether a condition that is not among these is false. Features are then left open.
    pub is_complete: bool,
    pub bundled: bool,
    pub submission: bool,
}

impl Switches {
    pub fn of(package: &Package) -> Self {
        Self {
            features: package.features.clone(),
            conditions: package.conditions.clone(),
            ..Self::default()
        }
    }
}

/// What is left of a condition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    Known(bool),
    Open(String),
}

impl Condition {
    /// Simplifies the predicate `tokens`, which were read from `source`.
    pub fn of(tokens: &[Token], source: &str, switches: &Switches) -> Self {
        let operands = |group: &Token| {
            tokens::list(&group.inner)
                .map(|it| Self::of(it, source, switches))
                .collect()
        };
        let knows_features = !(switches.are_for_caller || switches.is_complete);
        match tokens {
            [] => Self::Open(String::new()),
            [predicate @ .., comma] if comma.is(",") => Self::of(predicate, source, switches),
            [name] if name.is_among("doc doctest false test") => Self::Known(false),
            [name] if name.is("true") => Self::Known(true),
            [name] if name.is("bundled") => Self::Known(switches.bundled),
            [name] if name.is("submission") => Self::Known(switches.submission),
            _ if !switches.are_for_caller
                && switches.conditions.contains(&tokens::spelling(tokens)) =>
            {
                Self::Known(true)
            }
            [key, _, value]
                if key.is("feature") && knows_features && value.kind == Kind::Literal =>
            {
                let name = tokens::string_value(value);
                Self::Known(name.is_some_and(|name| switches.features.contains(&name)))
            }
            [name, group] if name.is("all") => Self::combine("all", true, operands(group)),
            [name, group] if name.is("any") => Self::combine("any", false, operands(group)),
            [name, group] if name.is("not") => match Self::combine("all", true, operands(group)) {
                Self::Known(value) => Self::Known(!value),
                Self::Open(predicate) => Self::Open(format!("not({predicate})")),
            },
            _ if switches.is_complete
                && !tokens[0].is("feature")
                && !source[tokens::extent(tokens)].contains('$') =>
            {
                Self::Known(false)
            }
            _ => Self::Open(source[tokens::extent(tokens)].to_owned()),
        }
    }

    fn combine(operator: &str, neutral: bool, operands: Vec<Self>) -> Self {
        let mut open = Vec::new();
        for operand in operands {
            match operand {
                Self::Known(value) if value == neutral => {}
                Self::Known(value) => return Self::Known(value),
                Self::Open(predicate) => open.push(predicate),
            }
        }
        match &open[..] {
            [] => Self::Known(neutral),
            [only] => Self::Open(only.clone()),
            _ => Self::Open(format!("{operator}({})", open.join(", "))),
        }
    }

    /// The condition in a form that every compiler takes.
    pub fn predicate(&self) -> &str {
        match self {
            Self::Known(true) => "all()",
            Self::Known(false) => "any()",
            Self::Open(predicate) => predicate,
        }
    }
}
