//! The ways in which code mentions a method or an associated constant.

use crate::bundle::tokens::{self, Token, text_at};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Usage {
    /// `.name(…)`, with the number of arguments if they can be counted.
    Call(Option<usize>),
    /// `Type::name`
    Path,
    /// `.name` in a macro, which may add the parentheses.
    MaybeField,
    /// `fn name` in some `impl`, whose trait must go on declaring it.
    Definition,
}

impl Usage {
    /// Of the name that `tokens` begin with, after a dot. `None` for a field.
    pub fn after_dot(tokens: &[Token], in_macro: bool) -> Option<Self> {
        match text_at(tokens, 1) {
            "(" => {
                // Closures and generics have commas of their own, and a repetition has any number.
                let arguments = &tokens[1].inner;
                let is_unclear = |token: &Token| token.text.starts_with(['|', '<', '$', '#']);
                let count = tokens::list(arguments).count();
                Some(Self::Call(
                    (!arguments.iter().any(is_unclear)).then_some(count),
                ))
            }
            "::" => Some(Self::Call(None)),
            _ => in_macro.then_some(Self::MaybeField),
        }
    }
}

/// One mention of a member.
pub struct Member {
    pub name: String,
    pub usage: Usage,
    /// The `A` of `A::name`, unless that is `Self` or a macro variable.
    pub owner: Option<String>,
}
