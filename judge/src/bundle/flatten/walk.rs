//! The walk through a file's tokens, which goes only into what `cfg` leaves.

use super::branches::Position;
use super::file::File;
use crate::bundle::syntax;
use crate::bundle::tokens::{self, Attribute, Kind, Token, is_among, text_at};
use anyhow::Result;

/// What a run of tokens stands in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Within {
    /// A file or a pair of braces.
    Body,
    /// The declaration of a struct, an enum or a variant.
    Fields,
    /// Other brackets in code.
    Brackets,
    /// The arguments of `println!` or the like, whose branches and conditions stay.
    Expressions,
    /// Another macro's arguments or definition, where tokens may become anything.
    Macro,
    /// A library's definition, outside its repetitions, which must not lose their last variable.
    Rules,
}

impl File<'_> {
    pub(super) fn edit_list(&mut self, tokens: &[Token], within: Within) -> Result<()> {
        let parts = match within {
            Within::Body => syntax::parts(tokens),
            Within::Fields => syntax::fields(tokens),
            _ => return self.edit_tokens(tokens, within, false),
        };
        for (at, &part) in parts.iter().enumerate() {
            if self.is_switched_off(part, false) {
                self.remove(tokens::extent(part));
            } else if let ("mod", [name, body]) = syntax::declaration(part) {
                self.edit_module(part, name, body)?;
            } else {
                self.edit_tokens(part, within, at + 1 == parts.len())?;
            }
        }
        Ok(())
    }

    /// In a body or among fields, `tokens` are one part, which may be the last.
    pub(super) fn edit_tokens(
        &mut self,
        tokens: &[Token],
        within: Within,
        is_last: bool,
    ) -> Result<()> {
        let in_macro = matches!(within, Within::Expressions | Within::Macro | Within::Rules);
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            let rest = &tokens[at..];
            // How many tokens have been dealt with whole.
            let mut length = None;
            if token.kind == Kind::DocComment && !self.context.is_solution {
                self.edits.remove(token.range.clone());
            } else if within == Within::Rules && self.is_test_in_rules(tokens, at) {
                let item = syntax::statement(rest);
                self.remove(tokens::extent(item));
                length = Some(item.len());
            } else if let Some(attribute) = Attribute::opening(rest) {
                length = self
                    .edit_attribute(&attribute, in_macro)
                    .then(|| attribute.length());
            } else if token.is("if") && !in_macro {
                let position = |end| match within {
                    Within::Body => Position::of(tokens, at..end, is_last),
                    _ => Position::Inside,
                };
                if let Some((remains, end)) = self.settle(tokens, at, position) {
                    self.edit_tokens(remains, Within::Brackets, false)?;
                    length = Some(end - at);
                }
            } else if token.kind == Kind::Group {
                self.edit_group(tokens, at, within)?;
            } else if token.is_word() && syntax::macro_arguments(rest) == Some(2) {
                let is_placed = !matches!(within, Within::Macro | Within::Rules);
                length = self.expand_builtin(tokens, at, is_placed)?;
            }
            at += length.unwrap_or(1);
        }
        Ok(())
    }

    fn edit_group(&mut self, tokens: &[Token], at: usize, within: Within) -> Result<()> {
        let (group, back) = (&tokens[at], |steps| text_at(tokens, at.wrapping_sub(steps)));
        let is_call = back(1) == "!" && at > 1 && tokens[at - 2].is_name();
        let inside = match within {
            _ if back(3) == "macro_rules" && self.context.is_solution => Within::Macro,
            _ if back(3) == "macro_rules" => {
                return self.edit_rules(&tokens[..at - 3], &group.inner);
            }
            Within::Rules if group.is("{") || back(1) == "=>" => Within::Rules,
            Within::Macro | Within::Rules => Within::Macro,
            _ if is_call && !tokens::is_expression_macro(back(2)) && back(2) != "matches" => {
                Within::Macro
            }
            _ if is_call || within == Within::Expressions => Within::Expressions,
            Within::Fields | Within::Body if declares_fields(tokens, at, within) => Within::Fields,
            _ if group.is("{") => Within::Body,
            _ => Within::Brackets,
        };
        self.edit_list(&group.inner, inside)
    }

    /// The `rules` of a library's macro. Its attributes end the tokens `before` it.
    fn edit_rules(&mut self, before: &[Token], rules: &[Token]) -> Result<()> {
        let is_attribute = |it: &&Token| it.is("#") || it.is("[") || it.kind == Kind::DocComment;
        let mut attributes = before.iter().rev().take_while(is_attribute);
        let export = attributes.find(|it| text_at(&it.inner, 0) == "macro_export");
        if export.is_some_and(|it| it.inner.get(1).is_some_and(|list| !list.inner.is_empty())) {
            // With `local_inner_macros`, `name!` stands for `$crate::name!`.
            tokens::walk(rules, &mut |tokens, at| {
                let is_alone = tokens[at].is_word() && text_at(tokens, at.wrapping_sub(1)) != "::";
                if is_alone && syntax::macro_arguments(&tokens[at..]) == Some(2) {
                    self.edits.insert(tokens[at].range.start, "$crate::");
                }
            });
        }
        let was_for_caller = self.switches.are_for_caller;
        self.switches.are_for_caller |= export.is_some();
        self.edit_list(rules, Within::Rules)?;
        self.switches.are_for_caller = was_for_caller;
        Ok(())
    }

    /// Whether a module or a function that is switched off, as tests are, begins at `rules[at]`.
    fn is_test_in_rules(&self, rules: &[Token], at: usize) -> bool {
        let before = match &rules[..at] {
            [.., repeated, star] if star.is("*") && repeated.is("(") => {
                repeated.inner.last().or(Some(star))
            }
            before => before.last(),
        };
        rules[at].is("#")
            && before.is_none_or(|it| it.is(";") || it.is("{"))
            && is_among(text_at(Attribute::leading(&rules[at..]).1, 0), "fn mod")
            && self.is_switched_off(&rules[at..], false)
    }
}

/// Whether the brackets `part[at]` hold the fields or the variants that `part` declares.
fn declares_fields(part: &[Token], at: usize, within: Within) -> bool {
    let is_type =
        within == Within::Fields || is_among(syntax::declaration(part).0, "enum struct union");
    let mut header = syntax::outside_angles(part).take_while(|&it| !part[it].is("="));
    is_type && !part[at].is("[") && header.any(|it| it == at)
}
