//! Tokens that know their place in the text.
//!
//! The bundler edits text instead of printing a syntax tree, so that layout and comments
//! survive, and it reads tokens because a macro's body and arguments have no syntax tree.

use std::ops::Range;

/// The prelude's types and traits.
pub const PRELUDE: &str = "AsMut AsRef Box Clone Copy Default DoubleEndedIterator Drop Eq \
    ExactSizeIterator Extend Fn FnMut FnOnce From FromIterator Into IntoIterator Iterator Option \
    Ord PartialEq PartialOrd Result Send Sized String Sync ToOwned ToString TryFrom TryInto Vec";

/// The keywords that cannot begin a path.
#[rustfmt::skip]
fn is_keyword(word: &str) -> bool {
    matches!(word, "as" | "break" | "const" | "continue" | "dyn" | "else" | "enum" | "extern"
        | "false" | "fn" | "for" | "if" | "impl" | "in" | "let" | "loop" | "match" | "mod" | "move"
        | "mut" | "pub" | "ref" | "return" | "static" | "struct" | "trait" | "true" | "type"
        | "unsafe" | "use" | "where" | "while")
}

/// The one spelling of an identifier: with `r#` only if it is such a keyword.
pub fn identifier(name: &str) -> String {
    format!("{}{name}", if is_keyword(name) { "r#" } else { "" })
}

/// The standard macros whose arguments are ordinary expressions.
const EXPRESSION_MACROS: &str = "assert assert_eq assert_ne debug_assert debug_assert_eq \
    debug_assert_ne eprint eprintln format format_args panic print println unreachable vec write \
    writeln";

/// Whether `word` is one of the words of `list`.
pub fn is_among(word: &str, list: &str) -> bool {
    (list.as_bytes().split(|&it| it == b' ')).any(|known| known == word.as_bytes())
}

pub fn is_expression_macro(name: &str) -> bool {
    is_among(name, EXPRESSION_MACROS)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An identifier, a keyword or `$crate`.
    Word,
    /// A macro's `$name`.
    Variable,
    Lifetime,
    /// One character, or a pair such as `::` or `=>`. A `>` stands alone, since it may close generics.
    Punct,
    Literal,
    DocComment,
    /// Brackets of any shape, with their contents.
    Group,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// A word is spelled as by [`identifier`], and a group is its opening bracket.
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

    /// Whether it may begin a path.
    pub fn is_name(&self) -> bool {
        self.kind == Kind::Variable || (self.is_word() && !is_keyword(&self.text))
    }

    pub fn is_inner_documentation(&self) -> bool {
        self.kind == Kind::DocComment && self.text[2..].starts_with('!')
    }
}

/// The text of `tokens[at]`, or nothing past either end.
pub fn text_at(tokens: &[Token], at: usize) -> &str {
    tokens.get(at).map_or("", |token| &token.text)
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
pub fn walk<'t>(tokens: &'t [Token], visit: &mut dyn FnMut(&'t [Token], usize)) {
    for (at, token) in tokens.iter().enumerate() {
        visit(tokens, at);
        walk(&token.inner, visit);
    }
}

/// Whether any token passes `test`, which is called as by [`walk`].
pub fn any(tokens: &[Token], test: &dyn Fn(&[Token], usize) -> bool) -> bool {
    (0..tokens.len()).any(|at| test(tokens, at) || any(&tokens[at].inner, test))
}

/// Whether a macro's variable is among them, at any depth.
pub fn has_variable(tokens: &[Token]) -> bool {
    any(tokens, &|tokens, at| tokens[at].kind == Kind::Variable)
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
    let (prefix, rest) = token.text.split_once('"')?;
    let (mut rest, mut value) = (rest.rsplit_once('"')?.0, String::new());
    while let Some((plain, escape)) = rest.split_once('\\').filter(|_| prefix.is_empty()) {
        let code =
            |digits: &str| char::from_u32(u32::from_str_radix(&digits.replace('_', ""), 16).ok()?);
        let (letter, after) = match escape.split_at_checked(1)? {
            ("\n", after) => (None, after.trim_ascii_start()),
            ("x", after) => (code(after.get(..2)?), &after[2..]),
            ("u", after) => after
                .get(1..)?
                .split_once('}')
                .map(|(digits, after)| (code(digits), after))?,
            (mark, after) => ("\n\r\t\0\\'\"".chars().nth("nrt0\\'\"".find(mark)?), after),
        };
        value.extend(plain.chars().chain(letter));
        rest = after;
    }
    (prefix.is_empty() || prefix.starts_with('r')).then(|| value + rest)
}

/// The names in `{name}`, `{name:?}` and `{:name$}`, if `literal` is a format string.
pub fn captured_names(literal: &str) -> impl Iterator<Item = String> {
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
    names.filter(|name| !name.is_empty()).map(identifier)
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
        tokens.first().filter(|it| it.is("#"))?;
        let is_inner = text_at(tokens, 1) == "!";
        let brackets = tokens.get(1 + usize::from(is_inner))?;
        brackets.is("[").then(|| Self {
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
                tokens = &tokens[attribute.length()..];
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

    /// In tokens.
    pub fn length(&self) -> usize {
        2 + usize::from(self.is_inner)
    }

    pub fn name(&self) -> &'t str {
        text_at(self.content, 0)
    }

    /// What stands in the parentheses after the name.
    pub fn arguments(&self) -> &'t [Token] {
        self.content.get(1).map_or(&[], |group| &group.inner)
    }
}
