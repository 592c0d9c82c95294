//! Where a temporary value may be dropped sooner in edition 2024, and no lint would say so.
//!
//! There a block drops the temporaries of its value, which used to last to the end of the statement
//! around it. The lints compare them only with the block's own variables, and not with the rest of
//! that statement. So every block is suspect, unless nothing can run after it or it makes none.

use super::syntax;
use super::tokens::{Cursor, Kind, Token, is_among};

/// Whether such a block stands right inside `group`.
pub fn has_suspect_block(group: Cursor) -> bool {
    let holds_statements = group.is("{") || (group.back(1), group.ahead(1)) == ("$", "*");
    let parts = syntax::parts(&group.inner).into_iter();
    let mut blocks = parts.flat_map(|part| operands(part, holds_statements));
    blocks.any(|block| match syntax::parts(&block.inner).pop() {
        Some(value @ [.., last]) if block.is("{") => !last.is(";") && !makes_none(value),
        _ => !makes_none(&block.inner),
    })
}

/// Whether `token`, in a macro, is an `else` or a rule that expands to a block. The lints pass over
/// both. `unsafe { $value }` is judged where it is invoked.
pub fn is_suspect_in_macro(token: Cursor) -> bool {
    let is_wrapper = matches!(&token.inner[..], [word, block]
        if word.is("unsafe") && matches!(&block.inner[..], [value] if value.kind == Kind::Variable));
    let has_block = || operands(&token.inner, false).iter().any(|it| it.is("{"));
    token.is("else") || token.back(1) == "=>" && !is_wrapper && has_block()
}

/// The blocks of `part` that more of it may run after, and the arguments of the macros that may
/// stand for one. That is not so of a body, a branch, or the whole value of a `let`, an arm or a
/// closure, or of `part` itself if it `is_statement`.
fn operands(part: &[Token], is_statement: bool) -> Vec<&Token> {
    let (code, mut begins_value) = match syntax::declaration(part) {
        ("", [.., comma]) if comma.is(",") => (part, false),
        ("", code) => (code, is_statement),
        ("let", rest) => (rest.splitn(2, |it| it.is("=")).nth(1).unwrap_or(&[]), true),
        _ => return Vec::new(),
    };
    let mut blocks = Vec::new();
    for (at, is_due) in syntax::outline(code) {
        let token = Cursor::new(code, at);
        let is_block = token.is("{") && is_due && !is_among(token.back(1), "else loop");
        let is_whole = begins_value && matches!(token.ahead(1), "" | ";" | ",");
        if (is_block || token.is_opaque()) && !is_whole {
            blocks.push(&code[at]);
        }
        let leads_to_block = token.is("unsafe")
            || syntax::macro_arguments(token.rest()).is_some()
            || token.is("!") && !is_due;
        begins_value =
            token.is_among("=> ||") || token.is("|") && is_due || begins_value && leads_to_block;
    }
    blocks
}

/// Whether `code` only calls and computes on variables and their fields, as vector code does. It
/// then never borrows what a call returns, which is what keeps a temporary.
fn makes_none(code: &[Token]) -> bool {
    syntax::outline(code).all(|(at, is_due)| {
        let token = Cursor::new(code, at);
        match token.kind {
            Kind::Word | Kind::Literal => true,
            Kind::Variable => token.ahead(1) == "(",
            Kind::Group => token.is("(") && token.back(1) != "(" && makes_none(&token.inner),
            _ if token.is("<") => is_due,
            _ if token.is(".") => at > 0 && is_variable(Cursor::new(code, at - 1)),
            _ => token.is_among(", :: + - |"),
        }
    })
}

/// Whether `last` ends a variable, a field, or arithmetic on variables.
fn is_variable(last: Cursor) -> bool {
    let is_plain = |it: &Token| !it.text.starts_with(char::is_uppercase) && it.kind != Kind::Group;
    match last.is("(") {
        true => matches!(last.back(1), "" | ",") && last.inner.iter().all(is_plain),
        false => is_plain(&last) && last.kind != Kind::Punct,
    }
}
