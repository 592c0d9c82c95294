//! The walk through a file's tokens, which goes only into what `cfg` leaves.

use super::branches::Position;
use super::file::File;
use crate::bundle::syntax;
use crate::bundle::tokens::{self, Attribute, Cursor, Kind, Token, is_among, text_at};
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
            _ => return self.edit_tokens(tokens, within, ""),
        };
        for (at, &part) in parts.iter().enumerate() {
            // What is not removed keeps a condition that is false.
            if self.is_switched_off(part, false) && !syntax::may_be_several(part) {
                self.remove(tokens::extent(part));
            } else if let ("mod", [name, body]) = syntax::declaration(part) {
                self.edit_module(part, name, body)?;
            } else {
                let next = parts.get(at + 1).map_or("", |next| text_at(next, 0));
                self.edit_tokens(part, within, next)?;
            }
        }
        Ok(())
    }

    /// In a body or among fields, `tokens` are one part, and `next` opens any after it.
    pub(super) fn edit_tokens(
        &mut self,
        tokens: &[Token],
        within: Within,
        next: &str,
    ) -> Result<()> {
        let in_macro = matches!(within, Within::Expressions | Within::Macro | Within::Rules);
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            let (cursor, rest) = (Cursor::new(tokens, at), &tokens[at..]);
            // How many tokens have been dealt with whole.
            let mut length = None;
            if token.kind == Kind::DocComment && !self.context.is_solution {
                self.edits.remove(token.range.clone());
            } else if within == Within::Rules && self.is_test_in_rules(cursor) {
                let item = syntax::statement(rest);
                self.remove(tokens::extent(item));
                length = Some(item.len());
            } else if let Some(attribute) = Attribute::opening(rest) {
                length = self
                    .edit_attribute(&attribute, in_macro)
                    .then(|| attribute.length());
            } else if token.is("if") && !in_macro {
                let position = |end| match within {
                    Within::Body => Position::of(tokens, at..end, next),
                    _ => Position::Inside,
                };
                if let Some((remains, end)) = self.settle(tokens, at, position) {
                    self.edit_tokens(remains, Within::Brackets, "")?;
                    length = Some(end - at);
                }
            } else if token.kind == Kind::Group {
                self.edit_group(cursor, within)?;
            } else if cursor.ahead(1) == "!" && syntax::macro_arguments(rest).is_some() {
                let is_placed = !matches!(within, Within::Macro | Within::Rules);
                length = self.expand(cursor, is_placed)?;
            }
            at += length.unwrap_or(1);
        }
        Ok(())
    }

    fn edit_group(&mut self, group: Cursor, within: Within) -> Result<()> {
        let inside = match within {
            _ if group.is_rules() && !self.context.is_solution => return self.edit_rules(group),
            Within::Rules if group.is("{") || group.back(1) == "=>" => Within::Rules,
            Within::Macro | Within::Rules => Within::Macro,
            _ if group.is_opaque() || group.is_rules() => Within::Macro,
            _ if group.is_arguments() || within == Within::Expressions => Within::Expressions,
            Within::Fields | Within::Body if declares_fields(group, within) => Within::Fields,
            _ if group.is("{") => Within::Body,
            _ => Within::Brackets,
        };
        self.edit_list(&group.inner, inside)
    }

    /// Those of a library's macro.
    fn edit_rules(&mut self, rules: Cursor) -> Result<()> {
        let keyword = Cursor::new(rules.siblings, rules.at - 3);
        let export = keyword
            .attributes()
            .find(|it| text_at(&it.inner, 0) == "macro_export");
        if export.is_some_and(|it| tokens::has_any(&it.inner, "local_inner_macros")) {
            // There `name!` stands for `$crate::name!`.
            for call in
                tokens::walk(&rules.inner).filter(|it| it.is_arguments() && it.back(3) != "::")
            {
                let name = &call.siblings[call.at - 2];
                if name.is_word() {
                    self.edits.insert(name.range.start, "$crate::");
                }
            }
        }
        let was_for_caller = self.switches.are_for_caller;
        self.switches.are_for_caller |= export.is_some();
        self.edit_list(&rules.inner, Within::Rules)?;
        self.switches.are_for_caller = was_for_caller;
        Ok(())
    }

    /// Whether a module or a function that is switched off, as tests are, begins at `start`.
    fn is_test_in_rules(&self, start: Cursor) -> bool {
        let before = match &start.siblings[..start.at] {
            [.., repeated, star] if star.is("*") && repeated.is("(") => repeated.inner.last(),
            before => before.last(),
        };
        start.is("#")
            && before.is_none_or(|it| it.is_among("; {"))
            && is_among(text_at(Attribute::leading(start.rest()).1, 0), "fn mod")
            && self.is_switched_off(start.rest(), false)
            && !syntax::may_be_several(syntax::statement(start.rest()))
    }
}

/// Whether `group` holds the fields or the variants that its siblings declare.
fn declares_fields(group: Cursor, within: Within) -> bool {
    let part = group.siblings;
    let is_type =
        within == Within::Fields || is_among(syntax::declaration(part).0, "enum struct union");
    let mut header = syntax::outside_angles(part).take_while(|&it| !part[it].is("="));
    is_type && !group.is("[") && header.any(|it| it == group.at)
}
