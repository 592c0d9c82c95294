//! Tokens that know their place in the text.
//!
//! The bundler edits text instead of printing a syntax tree, so that layout and comments
//! survive, and it reads tokens because a macro's body and arguments have no syntax tree. So it
//! needs no parser, which would be the slowest part of the judge to build.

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

/// An [`identifier`] as every edition takes it.
pub fn escaped(name: &str) -> String {
    const RESERVED: &str = "abstract async await become box do final gen macro override priv try \
        typeof unsized virtual yield";
    format!("{}{name}", if is_among(name, RESERVED) { "r#" } else { "" })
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

    pub fn is_among(&self, list: &str) -> bool {
        is_among(&self.text, list)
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

pub fn position(tokens: &[Token], text: &str) -> Option<usize> {
    tokens.iter().position(|it| it.is(text))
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

/// The tokens that hold the byte at `offset`, the outermost first.
pub fn around<'t>(tokens: &'t [Token], offset: usize) -> impl Iterator<Item = Cursor<'t>> {
    let find = move |siblings: &'t [Token]| {
        let at = siblings.partition_point(|it| it.range.end <= offset);
        (siblings.get(at)?.range.start <= offset).then_some(Cursor { siblings, at })
    };
    std::iter::successors(find(tokens), move |outer| find(&outer.rest()[0].inner))
}

/// A token among its siblings.
#[derive(Clone, Copy)]
pub struct Cursor<'t> {
    pub siblings: &'t [Token],
    pub at: usize,
}

impl<'t> Cursor<'t> {
    pub fn new(siblings: &'t [Token], at: usize) -> Self {
        Self { siblings, at }
    }

    /// The text of the sibling so many `steps` before it, or nothing.
    pub fn back(self, steps: usize) -> &'t str {
        text_at(self.siblings, self.at.wrapping_sub(steps))
    }

    pub fn ahead(self, steps: usize) -> &'t str {
        text_at(self.siblings, self.at + steps)
    }

    /// The token and the siblings after it.
    pub fn rest(self) -> &'t [Token] {
        &self.siblings[self.at..]
    }

    /// Whether it holds the arguments of a macro.
    pub fn is_arguments(self) -> bool {
        self.kind == Kind::Group
            && self.back(1) == "!"
            && self.at > 1
            && self.siblings[self.at - 2].is_name()
    }

    /// Whether it holds arguments that are not known to be plain code.
    pub fn is_opaque(self) -> bool {
        self.is_arguments() && !is_expression_macro(self.back(2)) && self.back(2) != "matches"
    }

    /// Whether it holds the rules of a macro.
    pub fn is_rules(self) -> bool {
        self.back(3) == "macro_rules"
    }

    /// The attributes and the documentation right before it, the nearest token first.
    pub fn attributes(self) -> impl Iterator<Item = &'t Token> {
        let before = self.siblings[..self.at].iter().rev();
        before.take_while(|it| it.is("#") || it.is("[") || it.kind == Kind::DocComment)
    }
}

impl std::ops::Deref for Cursor<'_> {
    type Target = Token;

    fn deref(&self) -> &Token {
        &self.siblings[self.at]
    }
}

pub fn each(siblings: &[Token]) -> impl Iterator<Item = Cursor<'_>> {
    (0..siblings.len()).map(move |at| Cursor { siblings, at })
}

/// Every token at any depth, in the order of the text.
pub fn walk(tokens: &[Token]) -> impl Iterator<Item = Cursor<'_>> {
    let mut open = vec![each(tokens)];
    std::iter::from_fn(move || {
        loop {
            if let Some(next) = open.last_mut()?.next() {
                open.push(each(&next.rest()[0].inner));
                return Some(next);
            }
            open.pop();
        }
    })
}

/// Whether one of the words of `list` is among them, at any depth.
pub fn has_any(tokens: &[Token], list: &str) -> bool {
    walk(tokens).any(|it| it.is_among(list))
}

pub fn has_variable(tokens: &[Token]) -> bool {
    walk(tokens).any(|it| it.kind == Kind::Variable)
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

/// The names in `{name}`, `{name:?}` and `{:name$}`, if `token` is a format string.
pub fn captured_names(token: &Token) -> Vec<String> {
    let mut names = Vec::new();
    for placeholder in token
        .text
        .split('{')
        .skip(1)
        .filter(|_| token.kind == Kind::Literal)
    {
        let placeholder = placeholder.split('}').next().unwrap_or("");
        let (argument, format) = placeholder.split_once(':').unwrap_or((placeholder, ""));
        for before in format.rsplit('$').skip(1) {
            let width = before
                .rsplit(|it: char| !it.is_alphanumeric() && it != '_')
                .next();
            names.extend(width.map(|name| name.trim_start_matches('0')));
        }
        names.push(argument.trim());
    }
    names
        .into_iter()
        .filter(|name| !name.is_empty())
        .map(identifier)
        .collect()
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
            } else if let [first, rest @ ..] = tokens
                && first.kind == Kind::DocComment
            {
                tokens = rest;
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
