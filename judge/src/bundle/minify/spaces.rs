//! Dropping the comments and spaces that the compiler does not need.

use crate::bundle::lexer::lex;
use crate::bundle::text::Text;
use crate::bundle::tokens::{self, Kind, Token};
use anyhow::Result;

/// A needed space becomes a line break past this width, which costs nothing.
const LINE_WIDTH: usize = 200;

/// Pairs of characters that would read as one token, a comment or reserved syntax.
const FUSING: &[&str] = &[
    "&&", "||", "<<", ">>", "<-", "->", "=>", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "%=",
    "^=", "&=", "|=", "::", "..", ".=", "//", "/*", "##", "#\"",
];

#[derive(Clone, Copy)]
pub struct Style {
    /// Whether statements keep their line ends.
    pub keeps_lines: bool,
    /// Whether macros' arguments keep their spaces.
    pub keeps_macros: bool,
}

/// Whether some macro among `tokens` turns its arguments into text, spaces and all.
pub fn shows_arguments(tokens: &[Token]) -> bool {
    tokens::walk(tokens).any(|it| it.back(2) == "stringify" && tokens::has_variable(&it.inner))
}

/// The same tokens as `source`, with as little as possible between them.
pub fn squeeze(source: &Text, style: Style) -> Result<Text> {
    let mut writer = Writer {
        style,
        keeps_gaps: false,
        source: source.as_str(),
        output: String::new(),
        line_start: 0,
        last: Kind::Group,
        last_end: 0,
    };
    writer.tokens(&lex(source)?);
    Ok((writer.output + "\n").into())
}

struct Writer<'a> {
    style: Style,
    /// Whether the tokens being written may become text.
    keeps_gaps: bool,
    source: &'a str,
    output: String,
    line_start: usize,
    last: Kind,
    last_end: usize,
}

impl Writer<'_> {
    fn tokens(&mut self, tokens: &[Token]) {
        for token in tokens::each(tokens) {
            let (start, end) = (token.range.start, token.range.end);
            let is_call_of_macro =
                token.back(1) == "!" && !tokens::is_expression_macro(token.back(2));
            match token.kind {
                Kind::DocComment => {}
                Kind::Group => {
                    self.write(Kind::Group, start, start + 1);
                    let outer = self.keeps_gaps;
                    self.keeps_gaps |= token.back(2) == "stringify"
                        || (self.style.keeps_macros && is_call_of_macro);
                    self.tokens(&token.inner);
                    self.write(Kind::Group, end - 1, end);
                    self.keeps_gaps = outer;
                }
                kind => self.write(kind, start, end),
            }
        }
    }

    fn write(&mut self, kind: Kind, start: usize, end: usize) {
        let text = &self.source[start..end];
        let ends_statement = self.style.keeps_lines && self.output.ends_with([';', '}']);
        if ends_statement && text != "}" && self.source[self.last_end..start].contains('\n') {
            self.line_start = self.output.len();
            self.output.push('\n');
        } else if start > self.last_end && (self.keeps_gaps || self.would_fuse(text)) {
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
