//! Splitting text into tokens, with each pair of brackets as one.

use super::text::Text;
use super::tokens::{self, Kind, Token};
use anyhow::Result;

/// Tokens are walked by recursion, and the bundler's stack has room for this many levels.
const MOST_BRACKETS: usize = 9_000;
const TOO_DEEP: &str = "this is too deeply nested to bundle. Split it into statements";
const PAIRS: [&str; 8] = ["::", "..", "->", "=>", "&&", "||", "<=", "<<"];

pub fn lex(input: &Text) -> Result<Vec<Token>> {
    let source = input.as_str();
    let invalid = |at, what| input.refuse(at, format!("this is not valid Rust: {what}"));
    // Each open bracket's offset, and the tokens before it.
    let mut open: Vec<(usize, Vec<Token>)> = Vec::new();
    let (mut siblings, mut end) = (Vec::<Token>::new(), 0);
    while let Some(spaces) = source[end..].find(|it| !is_space(it)) {
        let mut start = end + spaces;
        let (kind, length) =
            next(&source[start..]).ok_or_else(|| invalid(start, "it is never closed"))?;
        end = start + length;
        let Some(mut kind) = kind else { continue };
        let (mut text, mut inner) = (source[start..end].to_owned(), Vec::new());
        match &*text {
            "(" | "[" | "{" if open.len() == MOST_BRACKETS => {
                return Err(input.refuse(start, TOO_DEEP));
            }
            "(" | "[" | "{" => {
                open.push((start, std::mem::take(&mut siblings)));
                continue;
            }
            ")" | "]" | "}" => {
                let is_pair = |at: usize| "([{".find(&source[at..=at]) == ")]}".find(&text);
                let opening = open.pop().filter(|(at, _)| is_pair(*at));
                let (at, outer) =
                    opening.ok_or_else(|| invalid(start, "this bracket closes none"))?;
                (kind, start, text) = (Kind::Group, at, source[at..=at].to_owned());
                inner = std::mem::replace(&mut siblings, outer);
            }
            _ if kind == Kind::Word => {
                if let Some(name) = text.strip_prefix("r#") {
                    text = tokens::identifier(name);
                }
                if let Some(dollar) = siblings.pop_if(|last| last.is("$")) {
                    if text != "crate" {
                        kind = Kind::Variable;
                    }
                    (start, text) = (dollar.range.start, dollar.text + &text);
                }
            }
            _ => {}
        }
        let range = start..end;
        siblings.push(Token {
            kind,
            text,
            range,
            inner,
        });
    }
    match open.pop() {
        Some((at, _)) => Err(invalid(at, "this bracket is never closed")),
        None => Ok(siblings),
    }
}

fn is_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200e}' | '\u{200f}')
}

fn word_length(text: &str) -> usize {
    let is_letter =
        |it: char| it.is_ascii_alphanumeric() || it == '_' || !(it.is_ascii() || is_space(it));
    text.find(|it| !is_letter(it)).unwrap_or(text.len())
}

/// The kind and the length of what `text` begins with, if that ends. A plain comment has no kind.
fn next(text: &str) -> Option<(Option<Kind>, usize)> {
    let word = word_length(text);
    let literal = |length: usize| (Kind::Literal, length + word_length(&text[length..]));
    let (kind, length) = match (&text[..word], &text.as_bytes()[word..]) {
        ("", [b'/', b'/' | b'*', ..]) => return comment(text),
        ("r" | "br" | "cr", [b'"', ..] | [b'#', b'"' | b'#', ..]) => {
            let quote = text.find('"')?;
            let closing = format!("\"{}", &text[word..quote]);
            literal(quote + 1 + text[quote + 1..].find(&closing)? + closing.len())
        }
        ("r", [b'#', ..]) => (Kind::Word, 2 + word_length(&text[2..])),
        ("", [b'\'', ..]) if word_length(&text[1..]) > 0 && text.chars().nth(2) != Some('\'') => {
            (Kind::Lifetime, 1 + word_length(&text[1..]))
        }
        ("" | "b" | "c", [b'"', ..]) | ("" | "b", [b'\'', ..]) => {
            literal(word + quoted_length(&text[word..])?)
        }
        ("", _) if PAIRS.iter().any(|it| text.starts_with(it)) => (Kind::Punct, 2),
        ("", _) => (Kind::Punct, 1),
        _ if text.as_bytes()[0].is_ascii_digit() => literal(number_length(text)),
        _ => (Kind::Word, word),
    };
    Some((Some(kind), length))
}

fn comment(text: &str) -> Option<(Option<Kind>, usize)> {
    let is_any = |openings: &[&str]| openings.iter().any(|it| text.starts_with(it));
    let is_doc = is_any(&["///", "//!", "/**", "/*!"]) && !is_any(&["////", "/***", "/**/"]);
    let kind = is_doc.then_some(Kind::DocComment);
    if text.starts_with("//") {
        return Some((kind, text.find('\n').unwrap_or(text.len())));
    }
    let (mut depth, mut at) = (1, 2);
    while depth > 0 {
        (depth, at) = match text.as_bytes().get(at..at + 2)? {
            b"/*" => (depth + 1, at + 2),
            b"*/" => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    Some((kind, at))
}

fn quoted_length(text: &str) -> Option<usize> {
    let (bytes, mut at) = (text.as_bytes(), 1);
    while *bytes.get(at)? != bytes[0] {
        at += 1 + usize::from(bytes[at] == b'\\');
    }
    Some(at + 1)
}

/// Without its suffix. The `.` of `1..2` and `1.max(2)` is no part of the number.
fn number_length(text: &str) -> usize {
    let is_digit = |it: &u8| it.is_ascii_digit() || *it == b'_';
    let digits = |from: usize| from + text[from..].bytes().take_while(is_digit).count();
    let mut end = digits(0);
    if let Some(rest) = text[end..].strip_prefix('.')
        && !rest.starts_with('.')
        && (word_length(rest) == 0 || rest.starts_with(|it: char| it.is_ascii_digit()))
    {
        end = digits(end + 1);
    }
    match text.as_bytes()[end..] {
        [b'e' | b'E', b'+' | b'-', ..] => digits(end + 2),
        _ => end,
    }
}
