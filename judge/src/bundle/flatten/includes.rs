//! The built-in macros that look outside the source: `include!` and its kin, `env!` and `cfg!`.
//!
//! One whose argument cannot be worked out stays, and is refused if the solution reaches it.

use super::file::{File, Inclusion};
use crate::bundle::text::Text;
use crate::bundle::tokens::{self, Attribute, Kind, Token, text_at};
use anyhow::Result;

impl File<'_> {
    /// The edits that apply inside macros as well as outside.
    pub(super) fn edit_tokens(&mut self, tokens: &[Token], in_macro: bool) -> Result<()> {
        for (at, token) in tokens.iter().enumerate() {
            let suspect = matches!(token.kind, Kind::Group | Kind::DocComment)
                || token.is("#")
                || tokens::text_at(tokens, at + 1) == "!";
            if !suspect || self.is_gone(&token.range) {
                continue;
            }
            if token.kind == Kind::DocComment && !self.context.is_solution {
                self.edits.remove(token.range.clone());
            } else if let Some(attribute) = Attribute::opening(&tokens[at..]) {
                self.edit_attribute(&attribute, in_macro);
            } else if token.is_word() {
                self.edit_builtin_macro(tokens, at)?;
            } else {
                let back = |steps: usize| tokens::text_at(tokens, at.wrapping_sub(steps));
                let is_arguments = (back(1) == "!" && back(2) != "#") || back(3) == "macro_rules";
                let was_for_caller = self.switches.are_for_caller;
                if back(3) == "macro_rules" && !self.context.is_solution {
                    let before = tokens[..at - 3].iter().rev();
                    let mut attributes = before
                        .take_while(|it| it.is("#") || it.is("[") || it.kind == Kind::DocComment);
                    if let Some(export) =
                        attributes.find(|it| text_at(&it.inner, 0) == "macro_export")
                    {
                        self.switches.are_for_caller = true;
                        if export
                            .inner
                            .get(1)
                            .is_some_and(|list| !list.inner.is_empty())
                        {
                            self.spell_out_inner_macros(&token.inner);
                        }
                    }
                    self.trim_rules(&token.inner);
                }
                self.edit_tokens(&token.inner, in_macro || is_arguments)?;
                self.switches.are_for_caller = was_for_caller;
            }
        }
        Ok(())
    }

    /// With `local_inner_macros`, `name!` in a macro's `rules` stands for `$crate::name!`.
    fn spell_out_inner_macros(&mut self, rules: &[Token]) {
        tokens::walk(rules, &mut |tokens, at| {
            if let [name, bang, arguments, ..] = &tokens[at..]
                && (name.is_word() && bang.is("!") && arguments.kind == Kind::Group)
                && !tokens::is_among(&name.text, "break else if in match mut return while")
                && text_at(tokens, at.wrapping_sub(1)) != "::"
            {
                self.edits.insert(name.range.start, "$crate::");
            }
        });
    }

    /// Expands the call whose name is `tokens[at]`, if it is one of these.
    fn edit_builtin_macro(&mut self, tokens: &[Token], at: usize) -> Result<()> {
        let Some(arguments) = tokens.get(at + 2) else {
            return Ok(());
        };
        let Some(argument) = tokens::list(&arguments.inner).next() else {
            return Ok(());
        };
        let back = |from: usize, steps: usize| text_at(tokens, from.wrapping_sub(steps));
        let mut first = at;
        if back(at, 1) == "::" {
            if !matches!(back(at, 2), "std" | "core") {
                return Ok(());
            }
            first -= 2 + usize::from(back(at, 3) == "::");
        }
        let mut range = tokens[first].range.start..arguments.range.end;

        let name = tokens[at].text.as_str();
        let replacement: Text = match name {
            "cfg" if self.marking(argument).is_some() => {
                (self.marking(argument) == Some(true)).to_string().into()
            }
            "cfg" if !self.may_stay(argument) => {
                range = tokens::extent(argument);
                self.condition(argument).predicate().into()
            }
            "option_env" => match self.variable(argument) {
                Some(value) => format!("Some({value:?})").into(),
                None => return Ok(()),
            },
            "env" => match self.constant(&tokens[at..at + 3]) {
                Some(value) => format!("{value:?}").into(),
                None => return Ok(()),
            },
            "include" | "include_str" | "include_bytes" => {
                let Some(relative) = self.constant(argument) else {
                    return Ok(());
                };
                let file = self.path.parent().unwrap_or(self.path).join(relative);
                let unreadable = |error| {
                    let reason = format!(
                        "`{name}!` cannot read {}: {error}",
                        self.context.name_of(&file)
                    );
                    self.text.refuse(range.start, reason)
                };
                if name == "include_bytes" {
                    format!(
                        "b\"{}\"",
                        std::fs::read(&file).map_err(unreadable)?.escape_ascii()
                    )
                    .into()
                } else if name == "include_str" {
                    format!("{:?}", std::fs::read_to_string(&file).map_err(unreadable)?).into()
                } else {
                    file.metadata().map_err(unreadable)?;
                    let semicolon = tokens.get(at + 3).filter(|token| token.is(";"));
                    let statement =
                        range.start..semicolon.map_or(range.end, |token| token.range.end);
                    self.pass_over(&range);
                    self.inclusions.push(Inclusion {
                        folders: self.folders.of_included(&file),
                        path: file,
                        place: Box::new(move |code, edits| {
                            let is_expression = syn::parse_str::<syn::Expr>(code.as_str()).is_ok();
                            edits.replace(
                                if is_expression { range } else { statement },
                                enclose(&code),
                            );
                        }),
                    });
                    return Ok(());
                }
            }
            _ => return Ok(()),
        };
        self.replace(range, replacement);
        Ok(())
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
fn enclose(code: &Text) -> Text {
    let has_operator = matches!(
        syn::parse_str(code.as_str()),
        Ok(syn::Expr::Binary(_)
            | syn::Expr::Unary(_)
            | syn::Expr::Cast(_)
            | syn::Expr::Range(_)
            | syn::Expr::Reference(_)
            | syn::Expr::Closure(_))
    );
    let (open, close) = if has_operator { ("(", ")") } else { ("", "") };
    let mut enclosed = Text::from(open);
    enclosed.push(code);
    if !code.as_str().ends_with('\n') {
        enclosed.push_str("\n");
    }
    enclosed.push_str(close);
    enclosed
}
