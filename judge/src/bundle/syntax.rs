//! Where items, statements, fields and patterns end.
//!
//! That is all the grammar that the bundler needs, and it holds in a macro's body too. Code that
//! is not valid is split somehow, and left for the compiler to refuse.

use super::tokens::{Attribute, Cursor, Kind, Token, each, is_among, position, text_at};

/// What may follow a qualifier such as `unsafe` in an item, and not in an expression.
const QUALIFIED: &str = "async const extern fn impl static trait type unsafe";

/// The keyword of the item or the `let` that `tokens` begin with, and what follows it. Anything
/// else has an empty keyword, and follows its attributes. That of `extern crate` is `crate`.
pub fn declaration(tokens: &[Token]) -> (&str, &[Token]) {
    let mut rest = Attribute::leading(tokens).1;
    loop {
        let (word, next) = (text_at(rest, 0), text_at(rest, 1));
        let has_abi = rest.get(1).is_some_and(|it| it.kind == Kind::Literal);
        let qualifiers = match word {
            "pub" => 1 + usize::from(next == "("),
            "extern" if text_at(rest, 1 + usize::from(has_abi)) == "fn" => 1 + usize::from(has_abi),
            "async" | "const" | "default" | "safe" | "unsafe" if is_among(next, QUALIFIED) => 1,
            "extern" if next == "crate" => return (next, &rest[2..]),
            "macro_rules" if next == "!" => return (word, &rest[2..]),
            "const" | "union" if !rest.get(1).is_some_and(Token::is_name) => return ("", rest),
            "const" | "enum" | "extern" | "fn" | "impl" | "let" | "mod" | "static" | "struct"
            | "trait" | "type" | "union" | "use" => return (word, &rest[1..]),
            _ => return ("", rest),
        };
        rest = &rest[qualifiers..];
    }
}

/// The item or the statement that `tokens` begin with, with its attributes and its `;`.
pub fn statement(tokens: &[Token]) -> &[Token] {
    let (keyword, rest) = declaration(tokens);
    let is_body = |at: usize| rest[at].is("{") && !Cursor::new(rest, at).is_arguments();
    let last = match keyword {
        "" => end_of_expression(rest),
        _ if is_among(keyword, "const crate let static type use") => position(rest, ";"),
        _ => outside_angles(rest).find(|&at| rest[at].is(";") || is_body(at)),
    };
    through(tokens, rest, last)
}

/// The items, statements, arms or fields' values between two braces. An inner attribute stands alone.
pub fn parts(tokens: &[Token]) -> Vec<&[Token]> {
    let are_arms = tokens.iter().any(|it| it.is("=>"));
    split(tokens, |rest| match Attribute::opening(rest) {
        Some(attribute) if attribute.is_inner => &rest[..3],
        _ if rest[0].is_inner_documentation() => &rest[..1],
        _ if are_arms => {
            let body = rest.splitn(2, |it| it.is("=>")).nth(1).unwrap_or_default();
            through(rest, body, end_of_expression(body))
        }
        _ => statement(rest),
    })
}

/// The fields, variants or generic parameters of a declaration, each with its comma.
pub fn fields(tokens: &[Token]) -> Vec<&[Token]> {
    split(tokens, |rest| {
        match outside_angles(rest).find(|&at| rest[at].is_among(", =")) {
            Some(at) if rest[at].is("=") => {
                through(rest, &rest[at..], end_of_expression(&rest[at..]))
            }
            comma => through(rest, rest, comma),
        }
    })
}

fn split(mut tokens: &[Token], first: impl Fn(&[Token]) -> &[Token]) -> Vec<&[Token]> {
    let mut parts = Vec::new();
    while !tokens.is_empty() {
        parts.push(first(tokens));
        tokens = &tokens[parts[parts.len() - 1].len()..];
    }
    parts
}

/// `tokens` as far as the index `last` of their end `rest`, or else all of them.
fn through<'t>(tokens: &'t [Token], rest: &[Token], last: Option<usize>) -> &'t [Token] {
    last.map_or(tokens, |last| &tokens[..=tokens.len() - rest.len() + last])
}

/// The indices of the tokens of a type or a signature that no `<` is open before.
pub fn outside_angles(tokens: &[Token]) -> impl Iterator<Item = usize> {
    let mut depth = 0;
    (0..tokens.len()).filter(move |&at| {
        let is_outside = depth <= 0;
        depth += match &*tokens[at].text {
            "<" => 1,
            "<<" => 2,
            ">" => -1,
            _ => 0,
        };
        is_outside
    })
}

/// The indices of an expression's tokens, each with whether an operand is due there. Of generic
/// arguments, a closure's parameters and a `let` or a `for` with its pattern, only the first.
/// Attributes and `for<'a>` are passed over.
pub fn outline(tokens: &[Token]) -> impl Iterator<Item = (usize, bool)> {
    let (mut next, mut is_due, mut in_type) = (0, true, false);
    std::iter::from_fn(move || {
        next = tokens.len() - without_binder(Attribute::leading(&tokens[next..]).1).len();
        let (at, token, was_due) = (next, tokens.get(next)?, is_due);
        let rest = &tokens[at..];
        let are_generics = token.is_among("< <<") && (is_due || in_type);
        let length = match &*token.text {
            _ if are_generics => outside_angles(rest).nth(1).or(Some(rest.len())),
            "|" if is_due => position(&rest[1..], "|").map(|bar| bar + 2),
            "let" | "for" => Some(1 + pattern(&rest[1..]).len()),
            _ => None,
        };
        next += length.unwrap_or(1);
        is_due = match token.kind {
            Kind::Punct => !are_generics && !token.is("?"),
            Kind::Word => !token.is_name() && !token.is_among("false true"),
            Kind::Lifetime => was_due,
            _ => false,
        };
        in_type = token.is_among("as ->")
            || in_type && (was_due && !token.is_among("_ ( [ {") || token.is("::"));
        Some((at, was_due))
    })
}

fn without_binder(tokens: &[Token]) -> &[Token] {
    match tokens {
        [word, open, first, ..]
            if word.is("for") && open.is("<") && first.kind == Kind::Lifetime =>
        {
            generics(&tokens[1..]).1
        }
        _ => tokens,
    }
}

/// Whether `part` may have run on into the next, which would show a form that these rules lack.
pub fn may_be_several(part: &[Token]) -> bool {
    let arrows = part.iter().filter(|it| it.is("=>")).count();
    // In a macro, a function's body may be a `$block`.
    let may_end = |it: Cursor| {
        it.is(";") || it.kind == Kind::Variable && !is_among(it.ahead(1), "( { < > , ::")
    };
    arrows > 1 || each(part).take(part.len() - 1).any(may_end)
}

/// The pattern that `tokens` begin with.
pub fn pattern(tokens: &[Token]) -> &[Token] {
    // `1..=2` is one pattern, but `1.. = value` is not.
    let ends_range =
        |it: &Cursor| it.back(1) == ".." && tokens[it.at - 1].range.end == it.range.start;
    let is_after = |it: &Cursor| it.is_among(": ; => if in") || it.is("=") && !ends_range(it);
    &tokens[..each(tokens).find(is_after).map_or(tokens.len(), |it| it.at)]
}

/// The index of the block of the `if`, `match`, `while` or `for` that opens `tokens`. A guard has none.
pub fn body(tokens: &[Token]) -> Option<usize> {
    let mut open = 0;
    for (at, is_due) in outline(tokens) {
        match &*tokens[at].text {
            "if" | "match" | "while" | "for" => open += 1,
            "{" if !is_due || text_at(tokens, at.wrapping_sub(1)) == ".." => open -= 1,
            ";" | "," | "=>" => return None,
            _ => {}
        }
        if open <= 0 {
            return Some(at).filter(|_| tokens[at].is("{"));
        }
    }
    None
}

/// The index of the last block of what opens `tokens`, if it is a statement without a `;`.
pub fn last_block(tokens: &[Token]) -> Option<usize> {
    let is_labelled = tokens.first()?.kind == Kind::Lifetime;
    let mut at = 2 * usize::from(is_labelled);
    loop {
        at += match text_at(tokens, at) {
            "{" => 0,
            "const" | "loop" | "unsafe" => 1,
            "if" | "match" | "while" | "for" => body(&tokens[at..])?,
            _ => macro_arguments(tokens.get(at..)?)?,
        };
        if text_at(tokens, at + 1) != "else" {
            return Some(at).filter(|&at| text_at(tokens, at) == "{");
        }
        at += 2;
    }
}

/// If `tokens` begin with a macro's invocation, the index of its arguments.
pub fn macro_arguments(tokens: &[Token]) -> Option<usize> {
    let bang = tokens.iter().position(|it| !it.is_name() && !it.is("::"))?;
    (bang > 0 && tokens[bang].is("!") && tokens.get(bang + 1)?.kind == Kind::Group)
        .then_some(bang + 1)
}

/// The index of the last token of a statement or an arm's body, which may be its `;` or `,`.
fn end_of_expression(tokens: &[Token]) -> Option<usize> {
    let is_end = |&at: &usize| matches!(text_at(tokens, at), ";" | ",");
    match last_block(tokens).filter(|last| !matches!(text_at(tokens, last + 1), "." | "?")) {
        Some(last) => Some(last + usize::from(is_end(&(last + 1)))),
        None => outline(tokens).map(|(at, _)| at).find(is_end),
    }
}

/// The header of an `impl` block.
pub struct Header<'t> {
    /// What stands between the `<` and the `>` after `impl`.
    pub generics: &'t [Token],
    /// Empty for an inherent block.
    pub of_trait: &'t [Token],
    pub self_type: &'t [Token],
    /// Those two, with the `for` between them.
    pub types: &'t [Token],
}

impl<'t> Header<'t> {
    /// That of the block which `keyword` opens, if it does.
    pub fn at(keyword: Cursor<'t>) -> Option<Self> {
        // After these, `impl Trait` is a type.
        if !keyword.is("impl") || is_among(keyword.back(1), "-> : & && < mut") {
            return None;
        }
        let (generics, rest) = generics(&keyword.rest()[1..]);
        let find =
            |tokens: &[Token], words| outside_angles(tokens).find(|&at| tokens[at].is_among(words));
        let types = &rest[..find(rest, "{ where").unwrap_or(rest.len())];
        // In `dyn for<'a> Fn(&'a u8)`, it brings in a lifetime.
        let keyword = find(types, "for")
            .filter(|at| !text_at(types, at + 2).starts_with('\'') || types[at + 1].is("&"));
        let (of_trait, self_type) =
            keyword.map_or((&[][..], types), |at| (&types[..at], &types[at + 1..]));
        Some(Self {
            generics,
            of_trait,
            self_type,
            types,
        })
    }
}

/// What stands in the `<…>` that `tokens` may begin with, and what follows.
pub fn generics(tokens: &[Token]) -> (&[Token], &[Token]) {
    if text_at(tokens, 0) != "<" {
        return (&[], tokens);
    }
    let (list, rest) = tokens.split_at(outside_angles(tokens).nth(1).unwrap_or(tokens.len()));
    (list.get(1..list.len() - 1).unwrap_or_default(), rest)
}

#[cfg(test)]
mod tests;
