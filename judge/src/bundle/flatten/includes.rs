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

impl File<'_> {
    /// Expands the call that `call` names, if it is one of these, and returns its length.
    /// In a macro of unknown effect, it `is_placed` nowhere yet.
    pub(super) fn expand_builtin(
        &mut self,
        call: Cursor,
        is_placed: bool,
    ) -> Result<Option<usize>> {
        let Cursor {
            siblings: tokens,
            at,
        } = call;
        let (name, arguments) = (&*call.text, &tokens[at + 2].inner);
        let first = match (call.back(2), call.back(1)) {
            ("std" | "core", "::") => at - 2 - usize::from(call.back(3) == "::"),
            (_, "::") => return Ok(None),
            _ => at,
        };
        let (mut range, source) = (tokens::extent(&tokens[first..at + 3]), self.text.as_str());
        let replacement = match (name, tokens::list(arguments).next()) {
            ("line", None) if is_placed && !source.contains("macro_rules! line") => Some(format!(
                "{}u32",
                1 + source[..range.start].matches('\n').count()
            )),
            ("module_path", None) if is_placed => Some(format!(
                "\"{}{}\"",
                self.context.package.crate_name, self.folders.module
            )),
            ("cfg", Some(predicate)) => match self.marking(predicate) {
                None if !self.may_stay(predicate) => {
                    range = tokens::extent(predicate);
                    Some(self.condition(predicate).predicate().to_owned())
                }
                value => value.map(|value| value.to_string()),
            },
            ("option_env", _) => self
                .variable(arguments)
                .map(|value| format!("Some({value:?})")),
            ("env", _) => self.variable(arguments).map(|value| format!("{value:?}")),
            ("include" | "include_str" | "include_bytes", Some(argument)) => {
                let Some(relative) = self.constant(argument) else {
                    return Ok(None);
                };
                let file = self.path.parent().unwrap_or(self.path).join(relative);
                let unreadable = |error| {
                    let file = self.context.name_of(&file);
                    (self.text).refuse(
                        range.start,
                        format!("`{name}!` cannot read {file}: {error}"),
                    )
                };
                Some(match name {
                    "include_bytes" => format!(
                        "b\"{}\"",
                        std::fs::read(&file).map_err(unreadable)?.escape_ascii()
                    ),
                    "include_str" => {
                        format!("{:?}", std::fs::read_to_string(&file).map_err(unreadable)?)
                    }
                    _ => {
                        file.metadata().map_err(unreadable)?;
                        let folders = Folders::of_root(&file, &self.folders.module);
                        let code = self.context.read(&file, folders, self.open)?;
                        let (code, is_expression) = enclose(&code.unwrap_or_default())?;
                        let length = 3 + usize::from(!is_expression && call.ahead(3) == ";");
                        self.edits
                            .replace(tokens::extent(&tokens[first..at + length]), code);
                        return Ok(Some(length));
                    }
                })
            }
            _ => None,
        };
        Ok(replacement.map(|text| {
            self.edits.replace(range, text);
            3
        }))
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
    let is_expression = matches!(syntax::parts(&tokens)[..], [only @ [.., last]]
        if syntax::declaration(only).0.is_empty() && !last.is(";") && !(last.is("{") && syntax::macro_arguments(only).is_some()));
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
