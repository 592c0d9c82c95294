//! Removing the branch of `if cfg!(submission)` that a bundle never takes.

use super::cfg::Condition;
use super::file::File;
use crate::bundle::syntax;
use crate::bundle::tokens::{self, Attribute, Kind, Token, extent, is_among, text_at};
use std::ops::Range;

/// Where an `if` stands, which decides what may take its place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Position {
    /// A statement with no `;` of its own, and with no value to give.
    Statement,
    /// The value of a block or of a `let`.
    Value,
    /// Anywhere else, where it takes a block.
    Inside,
}

impl Position {
    /// That of the tokens `choice` of `statement`, after which comes the token `next`, if any.
    pub fn of(statement: &[Token], choice: Range<usize>, next: &str) -> Self {
        let has_else = statement.iter().any(|it| it.is("else"));
        let (before, after) = (&statement[..choice.start], &statement[choice.end..]);
        match (syntax::declaration(before), after) {
            // What follows may be switched off, and then this is the block's value.
            _ if before.is_empty() && has_else && next == "#" => Self::Inside,
            _ if before.is_empty() && after.is_empty() && next.is_empty() && has_else => {
                Self::Value
            }
            _ if before.is_empty() && after.is_empty() => Self::Statement,
            (("let", binding), [_])
                if tokens::position(binding, "=").map(|at| at + 1) == Some(binding.len())
                    && takes_value(syntax::pattern(binding)) =>
            {
                Self::Value
            }
            _ => Self::Inside,
        }
    }
}

/// Whether `pattern` moves all that it is given. `let _ = x` and `let ref y = x` leave `x` in place.
fn takes_value(pattern: &[Token]) -> bool {
    match pattern {
        [tuple] if tuple.is("(") => tokens::list(&tuple.inner).all(takes_value),
        words => words.iter().all(|it| it.is_word() && !it.is_among("_ ref")),
    }
}

impl File<'_> {
    /// If the `if` at `tokens[at]` is settled, leaves only the branch that is taken. Returns what
    /// remains, and the index after the `if`, from which `position` tells where it stands.
    pub(super) fn settle<'t>(
        &mut self,
        tokens: &'t [Token],
        at: usize,
        position: impl Fn(usize) -> Position,
    ) -> Option<(&'t [Token], usize)> {
        let body = at + syntax::body(&tokens[at..])?;
        let is_taken = self.value_of(&tokens[at + 1..body])?;
        let end = at + syntax::last_block(&tokens[at..])? + 1;
        let (whole, position) = (extent(&tokens[at..end]), position(end));
        let remains = match is_taken {
            true => &tokens[body..=body],
            false => tokens.get(body + 2..end).unwrap_or_default(),
        };
        let (opening, kept, closing) = match remains {
            [] if position == Position::Statement => {
                self.remove(whole);
                return Some((remains, end));
            }
            [] => ("{}", whole.end..whole.end, ""),
            [block] if self.needs_if(block, &tokens[..at], position) => {
                ("if true ", extent(remains), " else { unreachable!() }")
            }
            [block] => match (lone_expression(block), position) {
                (Some(lone @ [.., last]), Position::Statement) => {
                    ("", extent(lone), if last.is(";") { "" } else { ";" })
                }
                (Some(lone @ [.., last]), Position::Value) if !last.is(";") => {
                    ("", extent(lone), "")
                }
                _ => ("", extent(remains), ""),
            },
            chain => ("", extent(chain), ""),
        };
        self.edits.replace(whole.start..kept.start, opening);
        self.edits.replace(kept.end..whole.end, closing);
        Some((remains, end))
    }

    /// Whether `block` would mean something else without the `if` that follows the tokens `before`.
    fn needs_if(&self, block: &Token, before: &[Token], position: Position) -> bool {
        // In `for i in 0..{ n } {}`, the first block is the loop's body.
        if before
            .iter()
            .rfind(|it| !it.is("="))
            .is_some_and(|it| it.is(".."))
        {
            return true;
        }
        // Before edition 2024, a bare block holds the temporaries of its value to the end of the
        // statement around it. Only the brackets of a plain call surely make none.
        let Some(value @ [.., last]) = syntax::parts(&block.inner).pop() else {
            return false;
        };
        let is_operator = |it: &Token| it.kind == Kind::Punct && !it.is_among(". ::");
        let is_call = value.len() > 1 && last.is("(") && !value.iter().any(is_operator);
        let brackets = self.text.as_str()[extent(value)].matches(['(', '[', '{']);
        let is_closed =
            last.is(";") || position == Position::Statement && lone_expression(block).is_some();
        self.context.site_edition < 2024 && !is_closed && brackets.count() > usize::from(is_call)
    }

    /// What `condition` comes to, if the bundler's own switches decide it before anything runs.
    fn value_of(&self, condition: &[Token]) -> Option<bool> {
        // The `&&` and `||` after one of these are its own.
        if condition
            .iter()
            .any(|it| it.is_among("break if match return while"))
        {
            return None;
        }
        for (operator, decisive) in [("||", true), ("&&", false)] {
            if condition.iter().any(|it| it.is(operator)) {
                let mut is_known = true;
                for operand in condition.split(|it| it.is(operator)) {
                    match self.value_of(operand) {
                        Some(value) if value == decisive => return Some(value),
                        Some(_) => {}
                        None if operand.iter().all(|it| it.is_name() || it.is("::")) => {
                            is_known = false
                        }
                        None => return None,
                    }
                }
                return is_known.then_some(!decisive);
            }
        }
        let negations = condition.iter().take_while(|it| it.is("!")).count();
        let value = match &condition[negations..] {
            [group] if group.is("(") => self.value_of(&group.inner),
            [name, bang, arguments] if name.is("cfg") && bang.is("!") => {
                self.marking(&arguments.inner)
            }
            _ => None,
        };
        value.map(|value| value != (negations % 2 == 1))
    }

    /// The value of a predicate that names `submission` or `bundled`.
    pub(super) fn marking(&self, predicate: &[Token]) -> Option<bool> {
        match self.condition(predicate) {
            Condition::Known(value) if tokens::has_any(predicate, "bundled submission") => {
                Some(value)
            }
            _ => None,
        }
    }
}

/// The only statement of `block`, if it means the same without the braces.
fn lone_expression(block: &Token) -> Option<&[Token]> {
    let [lone] = syntax::parts(&block.inner)[..] else {
        return None;
    };
    // A macro that is a statement may declare something, and another `if` may itself be settled.
    let may_declare = syntax::macro_arguments(lone).is_some()
        && is_among(text_at(lone, lone.len() - 1), "; {")
        && !tokens::is_expression_macro(&lone[0].text);
    let is_plain = syntax::declaration(lone).0.is_empty() && Attribute::opening(lone).is_none();
    (is_plain && !may_declare && !lone[0].is("if")).then_some(lone)
}
