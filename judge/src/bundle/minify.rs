//! Dropping comments and every space that the compiler does not need.

use super::tokens::{self, Kind, Token};

/// A needed space becomes a line break past this width, which costs nothing.
const LINE_WIDTH: usize = 200;

/// Pairs of characters that would read as one token, a comment or reserved syntax.
const FUSING: &[&str] = &[
    "&&", "||", "<<", ">>", "<-", "->", "=>", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "%=",
    "^=", "&=", "|=", "::", "..", ".=", "//", "/*", "##", "#\"",
];

/// The same tokens as `source`, with as little as possible between them.
pub fn minify(source: &str) -> syn::Result<String> {
    let mut writer = Writer {
        source,
        output: String::new(),
        line_start: 0,
        last: Kind::Group,
        last_end: 0,
    };
    writer.tokens(&tokens::lex(source)?);
    Ok(writer.output + "\n")
}

struct Writer<'a> {
    source: &'a str,
    output: String,
    line_start: usize,
    last: Kind,
    last_end: usize,
}

impl Writer<'_> {
    fn tokens(&mut self, tokens: &[Token]) {
        for (at, token) in tokens.iter().enumerate() {
            let (start, end) = (token.range.start, token.range.end);
            // The spaces inside `stringify!` are part of its value.
            let verbatim = tokens::text_at(tokens, at.wrapping_sub(2)) == "stringify";
            match token.kind {
                Kind::DocComment => {}
                Kind::Group if !verbatim => {
                    self.write(Kind::Group, start, start + 1);
                    self.tokens(&token.inner);
                    self.write(Kind::Group, end - 1, end);
                }
                kind => self.write(kind, start, end),
            }
        }
    }

    fn write(&mut self, kind: Kind, start: usize, end: usize) {
        let text = &self.source[start..end];
        if start > self.last_end && self.would_fuse(text) {
            if self.last == Kind::Word && self.output.len() - self.line_start > LINE_WIDTH {
                self.line_start = self.output.len();
                self.output.push('\n');
            } else {
                self.output.push(' ');
            }
        }
        self.output += text;
        (self.last, self.last_end) = (kind, end);
    }

    fn would_fuse(&self, next: &str) -> bool {
        let (Some(left), Some(right)) = (self.output.chars().next_back(), next.chars().next())
        else {
            return false;
        };
        // A letter would lengthen a word or be a literal's suffix; a quote or `#` makes a prefix.
        let continues = !right.is_ascii_punctuation() || matches!(right, '_' | '"' | '\'' | '#');
        match self.last {
            Kind::Word | Kind::Variable | Kind::Lifetime => continues,
            Kind::Literal => continues || right == '.',
            _ => FUSING.iter().any(|pair| pair.chars().eq([left, right])),
        }
    }
}
