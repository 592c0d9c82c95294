//! The built-in macros that look outside their arguments: `include!` and its kin, `env!`, `cfg!`,
//! `line!` and `module_path!`.
//!
//! One whose argument cannot be worked out stays, and is refused if the solution reaches it.

use super::file::{File, Folders};
use crate::bundle::lexer::lex;
use crate::bundle::syntax;
use crate::bundle::text::Text;
use crate::bundle::tokens::{self, Cursor, Kind, Token};
use anyhow::Result;
use std::fs;

impl File<'_> {
    /// Expands the macro that `name` invokes, if it is one of these, and returns the call's length.
    /// In a macro of unknown effect, it `is_placed` nowhere yet.
    pub(super) fn expand(&mut self, name: Cursor, is_placed: bool) -> Result<Option<usize>> {
        let first = match (name.back(2), name.back(1)) {
            ("std" | "core", "::") => name.at - 2 - usize::from(name.back(3) == "::"),
            (_, "::") => return Ok(None),
            _ => name.at,
        };
        let call = |length: usize| tokens::extent(&name.siblings[first..name.at + length]);
        let (mut range, source) = (call(3), self.text.as_str());
        let arguments = &name.rest()[2].inner;
        let replacement = match (&*name.text, tokens::list(arguments).next()) {
            ("line", None) if is_placed && !source.contains("macro_rules! line") => {
                let line = 1 + source[..range.start].matches('\n').count();
                Some(format!("{line}u32"))
            }
            ("module_path", None) if is_placed => {
                let root = &self.context.package.crate_name;
                Some(format!("\"{root}{}\"", self.folders.module))
            }
            ("cfg", Some(predicate)) => match self.marking(predicate) {
                None if !self.may_stay(predicate) => {
                    range = tokens::extent(predicate);
                    Some(self.condition(predicate).predicate().to_owned())
                }
                value => value.map(|value| value.to_string()),
            },
            ("option_env", _) => self.variable(arguments).map(|it| format!("Some({it:?})")),
            ("env", _) => self.variable(arguments).map(|it| format!("{it:?}")),
            (kind @ ("include" | "include_str" | "include_bytes"), Some(argument)) => {
                let Some(relative) = self.constant(argument) else {
                    return Ok(None);
                };
                let file = self.path.with_file_name("").join(relative);
                let unreadable = |error| {
                    let reason = format!("cannot read {}: {error}", self.context.name_of(&file));
                    self.text.refuse(range.start, format!("`{kind}!` {reason}"))
                };
                if kind == "include_str" {
                    let text = fs::read_to_string(&file).map_err(unreadable)?;
                    Some(format!("{text:?}"))
                } else if kind == "include_bytes" {
                    let bytes = fs::read(&file).map_err(unreadable)?;
                    Some(format!("b\"{}\"", bytes.escape_ascii()))
                } else {
                    file.metadata().map_err(unreadable)?;
                    let folders = Folders::of_root(&file, &self.folders.module);
                    let code = self.context.read(&file, folders, self.open)?;
                    let (code, is_expression) = enclose(&code.unwrap_or_default())?;
                    let length = 3 + usize::from(!is_expression && name.ahead(3) == ";");
                    self.edits.replace(call(length), code);
                    return Ok(Some(length));
                }
            }
            _ => None,
        };
        let replaced = replacement.map(|text| self.edits.replace(range, text));
        Ok(replaced.map(|()| 3))
    }

    /// The value of a string made of literals, `concat!` and the variables that Cargo sets.
    fn constant(&self, tokens: &[Token]) -> Option<String> {
        match tokens {
            [literal] => tokens::string_value(literal),
            [name, _, arguments] if name.is("concat") => tokens::list(&arguments.inner)
                .map(|part| self.constant(part))
                .collect(),
            [name, _, arguments] if name.is("env") => self.variable(&arguments.inner),
            _ => None,
        }
    }

    /// The value that Cargo gives the variable which `arguments` name.
    fn variable(&self, arguments: &[Token]) -> Option<String> {
        let value =
            (self.context.package.environment).get(&tokens::string_value(arguments.first()?)?);
        value.filter(|_| !self.switches.are_for_caller).cloned()
    }
}

/// Keeps an included expression in one piece, and a last comment from swallowing what follows.
/// Tells whether `code` is an expression, and not items.
fn enclose(code: &Text) -> Result<(Text, bool)> {
    let tokens = lex(code)?;
    let is_expression = match syntax::parts(&tokens)[..] {
        [only @ [.., last]] if syntax::declaration(only).0.is_empty() => {
            !(last.is(";") || last.is("{") && syntax::macro_arguments(only).is_some())
        }
        _ => false,
    };
    let is_operator = |it: &Token| it.is("as") || it.kind == Kind::Punct && !it.is_among(". :: !");
    let has_operator = is_expression && (tokens[0].is("!") || tokens.iter().any(is_operator));
    let (open, close) = if has_operator { ("(", ")") } else { ("", "") };
    let mut enclosed = Text::from(open);
    enclosed.push(code);
    if !code.as_str().ends_with('\n') {
        enclosed.push_str("\n");
    }
    enclosed.push_str(close);
    Ok((enclosed, is_expression))
}
