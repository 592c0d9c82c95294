//! Tokens that know their place in the text.
//!
//! The bundler edits text instead of printing a syntax tree, so that layout and comments
//! survive, and it reads tokens because a macro's body and arguments have no syntax tree.

use super::depth;
use proc_macro2::{TokenStream, TokenTree};
use std::ops::Range;
use syn::parse::ParseStream;
use syn::spanned::Spanned;

/// The prelude's types and traits.
pub const PRELUDE: &str = "AsMut AsRef Box Clone Copy Default DoubleEndedIterator Drop Eq \
    ExactSizeIterator Extend Fn FnMut FnOnce From FromIterator Into IntoIterator Iterator Option \
    Ord PartialEq PartialOrd Result Send Sized String Sync ToOwned ToString TryFrom TryInto Vec";

/// The standard macros whose arguments are ordinary expressions.
const EXPRESSION_MACROS: &str = "assert assert_eq assert_ne debug_assert debug_assert_eq \
    debug_assert_ne eprint eprintln format format_args panic print println unreachable vec write \
    writeln";

/// Whether `word` is one of the words of `list`.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

pub fn is_expression_macro(name: &str) -> bool {
    is_among(name, EXPRESSION_MACROS)
}

/// The arguments of such a macro. Those of `matches!` come as a `match`.
pub fn expressions_of(call: &syn::Macro) -> Option<Vec<syn::Expr>> {
    let name = call.path.get_ident()?.to_string();
    let parse = |input: ParseStream| {
        let mut expressions: Vec<syn::Expr> = Vec::new();
        while !input.is_empty() {
            expressions.push(input.parse()?);
            if !input.is_empty() && input.parse::<Option<syn::Token![;]>>()?.is_none() {
                input.parse::<syn::Token![,]>()?;
            }
            if name == "matches" {
                let (value, pattern) = (expressions.pop(), input.parse::<TokenStream>()?);
                expressions.push(syn::parse2(quote::quote!(match #value { #pattern => () }))?);
            }
        }
        Ok(expressions)
    };
    let is_known = is_expression_macro(&name) || name == "matches";
    is_known.then(|| call.parse_body_with(parse).ok())?
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An identifier, a keyword or `$crate`.
    Word,
    /// A macro's `$name`.
    Variable,
    Lifetime,
    /// One character, or `::`, or `..`.
    Punct,
    Literal,
    DocComment,
    /// Brackets of any shape, with their contents.
    Group,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// A word comes without `r#`, and a group is its opening bracket.
    pub text: String,
    pub range: Range<usize>,
    pub inner: Vec<Token>,
}

impl Token {
    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }
}

/// The text of `tokens[at]`, or nothing past either end.
pub fn text_at(tokens: &[Token], at: usize) -> &str {
    tokens.get(at).map_or("", |token| &token.text)
}

/// Where a piece of syntax stands in the text that it was parsed from.
pub fn range_of(syntax: &impl Spanned) -> Range<usize> {
    syntax.span().byte_range()
}

pub fn lex(text: &str) -> syn::Result<Vec<Token>> {
    Ok(convert(text.parse()?, text, 0))
}

/// Both views of `text`: as syntax and as tokens.
pub fn parse<T: syn::parse::Parse>(text: &str) -> syn::Result<(T, Vec<Token>)> {
    let stream: TokenStream = text.parse()?;
    if let Some(span) = depth::too_deep(stream.clone()) {
        return Err(syn::Error::new(span, depth::TOO_DEEP));
    }
    Ok((syn::parse2(stream.clone())?, convert(stream, text, 0)))
}

/// The place of `tree` if it is a plain word or mark with only spaces between `offset` and it.
/// Asking its span takes several times as long.
fn next_in(source: &str, offset: usize, tree: &TokenTree) -> Option<Range<usize>> {
    let rest = source.as_bytes()[offset..].trim_ascii_start();
    let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let length = match tree {
        TokenTree::Ident(_) => rest.iter().position(|byte| !is_letter(byte))?,
        TokenTree::Punct(mark) => usize::from(mark.as_char() == char::from(*rest.first()?)),
        _ => 0,
    };
    let is_whole = rest
        .get(length)
        .is_some_and(|&it| it.is_ascii() && it != b'#');
    let start = source.len() - rest.len();
    (length > 0 && is_whole && rest[0] != b'/').then(|| start..start + length)
}

/// The tokens of `stream`, which begins at `start` in `source`.
fn convert(stream: TokenStream, source: &str, start: usize) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    for tree in stream {
        let near = match tokens.last() {
            Some(last) if last.kind == Kind::DocComment => None,
            last => next_in(source, last.map_or(start, |last| last.range.end), &tree),
        };
        let range = near.unwrap_or_else(|| tree.span().byte_range());
        // A doc comment arrives as the several tokens of an attribute, all in one place.
        if tokens
            .last()
            .is_some_and(|last| range.start < last.range.end)
        {
            continue;
        }
        let written = &source[range.clone()];
        let (kind, text, inner) = match tree {
            TokenTree::Group(group) => {
                let stream = group.stream();
                // Its tokens are copied for as long as the group shares them.
                drop(group);
                (
                    Kind::Group,
                    &written[..1],
                    convert(stream, source, range.start + 1),
                )
            }
            TokenTree::Ident(_) => (Kind::Word, written.trim_start_matches("r#"), Vec::new()),
            TokenTree::Punct(_) if written.len() > 1 => (Kind::DocComment, written, Vec::new()),
            TokenTree::Punct(_) => (Kind::Punct, written, Vec::new()),
            TokenTree::Literal(_) => (Kind::Literal, written, Vec::new()),
        };
        if let Some(last) = tokens.last_mut() {
            let touching = last.range.end == range.start;
            let joined = match (last.text.as_str(), kind, text) {
                (":", _, ":") | (".", _, ".") if touching => Some(Kind::Punct),
                ("$", Kind::Word, "crate") => Some(Kind::Word),
                ("$", Kind::Word, _) => Some(Kind::Variable),
                ("'", Kind::Word, _) => Some(Kind::Lifetime),
                _ => None,
            };
            if let Some(kind) = joined {
                last.kind = kind;
                last.text += text;
                last.range.end = range.end;
                continue;
            }
        }
        tokens.push(Token {
            kind,
            text: text.to_owned(),
            range,
            inner,
        });
    }
    tokens
}

/// The run of sibling tokens that `range` covers, however deep it lies.
pub fn within<'t>(tokens: &'t [Token], range: &Range<usize>) -> &'t [Token] {
    let first = tokens.partition_point(|token| token.range.end <= range.start);
    match tokens.get(first) {
        Some(outer) if outer.range.start < range.start => within(&outer.inner, range),
        _ => {
            let rest = &tokens[first..];
            &rest[..rest.partition_point(|token| token.range.end <= range.end)]
        }
    }
}

/// The first token from `offset` on, within the brackets around that place.
pub fn next(tokens: &[Token], offset: usize) -> Option<&Token> {
    match tokens.get(tokens.partition_point(|token| token.range.end <= offset))? {
        outer if outer.range.start < offset => next(&outer.inner, offset),
        token => Some(token),
    }
}

/// Calls `visit` with every token's siblings and its index among them, in the order of the text.
pub fn walk<'t>(tokens: &'t [Token], visit: &mut impl FnMut(&'t [Token], usize)) {
    for (at, token) in tokens.iter().enumerate() {
        visit(tokens, at);
        walk(&token.inner, visit);
    }
}

/// Whether a macro's variable is among them, at any depth.
pub fn has_variable(tokens: &[Token]) -> bool {
    tokens
        .iter()
        .any(|token| token.kind == Kind::Variable || has_variable(&token.inner))
}

/// The parts of a comma-separated list.
pub fn list(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens
        .split(|token| token.is(","))
        .filter(|part| !part.is_empty())
}

/// From the first of `tokens` to the last. Panics if there are none.
pub fn extent(tokens: &[Token]) -> Range<usize> {
    tokens[0].range.start..tokens[tokens.len() - 1].range.end
}

/// `tokens` with nothing between them, and of a group only its opening bracket.
pub fn spelling(tokens: &[Token]) -> String {
    tokens.iter().map(|token| &*token.text).collect()
}

/// The value of a string literal.
pub fn string_value(token: &Token) -> Option<String> {
    syn::parse_str::<syn::LitStr>(&token.text)
        .ok()
        .map(|literal| literal.value())
}

/// The names in `{name}`, `{name:?}` and `{:name$}`, if `literal` is a format string.
pub fn captured_names(literal: &str) -> impl Iterator<Item = &str> {
    let names = literal.split('{').skip(1).flat_map(|placeholder| {
        let placeholder = placeholder.split('}').next().unwrap_or("");
        let (argument, format) = placeholder.split_once(':').unwrap_or((placeholder, ""));
        let widths = format
            .split_inclusive('$')
            .filter_map(|part| part.strip_suffix('$'));
        let widths = widths.filter_map(|part| {
            part.rsplit(|c: char| !c.is_alphanumeric() && c != '_')
                .next()
        });
        widths
            .map(|name| name.trim_start_matches('0'))
            .chain([argument.trim()])
    });
    names.filter(|name| !name.is_empty())
}

/// An attribute, `#[…]` or `#![…]`.
pub struct Attribute<'t> {
    pub range: Range<usize>,
    pub is_inner: bool,
    /// What stands between the brackets.
    pub content: &'t [Token],
}

impl<'t> Attribute<'t> {
    /// The attribute that `tokens` begin with.
    pub fn opening(tokens: &'t [Token]) -> Option<Self> {
        let is_inner = text_at(tokens, 1) == "!";
        let brackets = tokens.get(1 + usize::from(is_inner))?;
        (tokens[0].is("#") && brackets.is("[")).then(|| Self {
            range: tokens[0].range.start..brackets.range.end,
            is_inner,
            content: &brackets.inner,
        })
    }

    /// The attributes that `tokens` begin with, and the tokens after them.
    pub fn leading(mut tokens: &'t [Token]) -> (Vec<Self>, &'t [Token]) {
        let mut attributes = Vec::new();
        loop {
            if let Some(attribute) = Self::opening(tokens) {
                tokens = &tokens[2 + usize::from(attribute.is_inner)..];
                attributes.push(attribute);
            } else if tokens
                .first()
                .is_some_and(|token| token.kind == Kind::DocComment)
            {
                tokens = &tokens[1..];
            } else {
                return (attributes, tokens);
            }
        }
    }

    pub fn name(&self) -> &'t str {
        text_at(self.content, 0)
    }

    /// What stands in the parentheses after the name.
    pub fn arguments(&self) -> &'t [Token] {
        self.content.get(1).map_or(&[], |group| &group.inner)
    }
}

/// If `tokens[at]` opens an `impl` block, what stands between its generics and its body.
pub fn impl_header(tokens: &[Token], at: usize) -> Option<&[Token]> {
    // After these, `impl Trait` is a type.
    let before = text_at(tokens, at.wrapping_sub(1));
    let is_arrow = before == ">" && text_at(tokens, at.wrapping_sub(2)) == "-";
    if !tokens[at].is("impl") || is_arrow || matches!(before, ":" | "&" | "<" | "mut") {
        return None;
    }
    let rest = &tokens[at + 1..];
    let header = &rest[..rest
        .iter()
        .position(|token| token.is("{") || token.is("where"))
        .unwrap_or(rest.len())];
    if text_at(header, 0) != "<" {
        return Some(header);
    }
    let mut depth = 0;
    let closing = (0..header.len()).find(|&at| {
        depth += i32::from(header[at].is("<"));
        depth -= i32::from(header[at].is(">") && !header[at - 1].is("-"));
        depth == 0
    });
    Some(closing.map_or(&[], |closing| &header[closing + 1..]))
}
