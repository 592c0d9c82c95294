//! Removing the branch of `if cfg!(submission)` that a bundle never takes.

use super::cfg::Condition;
use super::file::File;
use crate::bundle::tokens::{self, range_of};
use std::ops::Range;
use syn::{BinOp, Block, Expr, ExprIf, Stmt};

/// Where an `if` stands, which decides what may take its place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Position {
    /// A statement with no `;` of its own, and with more after it.
    Statement,
    /// The value of a block or of a `let`.
    Value,
    /// Anywhere else, where it takes a block.
    Inside,
}

impl File<'_> {
    /// If `choice` is settled, leaves only the branch that is taken, and returns what remains.
    pub(super) fn settle<'e>(
        &mut self,
        choice: &'e ExprIf,
        position: Position,
    ) -> Option<Remains<'e>> {
        let remains = match (self.value_of(&choice.cond)?, &choice.else_branch) {
            (true, _) => Remains::Block(&choice.then_branch),
            (false, None) => Remains::Nothing,
            (false, Some((_, otherwise))) => match &**otherwise {
                Expr::Block(otherwise) => Remains::Block(&otherwise.block),
                chain => Remains::Chain(chain),
            },
        };
        let whole = range_of(&choice.if_token).start..range_of(choice).end;
        match remains {
            Remains::Nothing if position == Position::Statement => self.remove(range_of(choice)),
            Remains::Nothing => self.replace(whole, "{}"),
            Remains::Chain(chain) => self.keep_only(whole, range_of(chain), ""),
            Remains::Block(block) if self.needs_if(block, whole.start, position) => {
                let kept = range_of(block);
                self.replace(whole.start..kept.start, "if true ");
                self.replace(kept.end..whole.end, " else { unreachable!() }");
            }
            Remains::Block(block) => match lone_expression(block) {
                Some(lone) if position != Position::Inside && choice.attrs.is_empty() => {
                    let kept = range_of(lone);
                    let is_closed = self.text.as_str()[kept.clone()].ends_with(';');
                    match position {
                        Position::Statement if !is_closed => self.keep_only(whole, kept, ";"),
                        Position::Value if is_closed => self.keep_only(whole, range_of(block), ""),
                        _ => self.keep_only(whole, kept, ""),
                    }
                }
                _ => self.keep_only(whole, range_of(block), ""),
            },
        }
        Some(remains)
    }

    /// Whether `block` would mean something else without the `if` at the offset `start`.
    fn needs_if(&self, block: &Block, start: usize, position: Position) -> bool {
        let text = self.text.as_str();
        // In `for i in 0..{ n } {}`, the first block is the loop's body.
        if (text[..start].trim_end().trim_end_matches('=')).ends_with("..") {
            return true;
        }
        // Before edition 2024, a bare block holds the temporaries of its value to the end of the
        // statement around it.
        let Some(Stmt::Expr(value, None)) = block.stmts.last() else {
            return false;
        };
        let is_closed = position == Position::Statement && lone_expression(block).is_some();
        let own_brackets = usize::from(matches!(value, Expr::Call(_) | Expr::MethodCall(_)));
        self.context.site_edition < 2024
            && !is_closed
            && text[range_of(value)].matches(['(', '[', '{']).count() > own_brackets
    }

    fn keep_only(&mut self, whole: Range<usize>, kept: Range<usize>, ending: &str) {
        self.replace(whole.start..kept.start, "");
        if kept.end < whole.end {
            self.replace(kept.end..whole.end, ending);
        }
    }

    /// What `condition` comes to, if the bundler's own switches decide it before anything runs.
    fn value_of(&self, condition: &Expr) -> Option<bool> {
        match condition {
            Expr::Macro(call) if call.mac.path.is_ident("cfg") => {
                let arguments = tokens::within(self.tokens, &range_of(call)).last()?;
                self.marking(&arguments.inner)
            }
            Expr::Paren(inner) => self.value_of(&inner.expr),
            Expr::Unary(not) => self.value_of(&not.expr).map(|value| !value),
            Expr::Binary(pair) => {
                let decisive = match pair.op {
                    BinOp::And(_) => false,
                    BinOp::Or(_) => true,
                    _ => return None,
                };
                let right = || self.value_of(&pair.right);
                match self.value_of(&pair.left) {
                    Some(left) if left == decisive => Some(left),
                    Some(_) => right(),
                    None if matches!(*pair.left, Expr::Path(_)) => {
                        right().filter(|&value| value == decisive)
                    }
                    None => None,
                }
            }
            _ => None,
        }
    }

    /// The value of a predicate that names `submission` or `bundled`.
    pub(super) fn marking(&self, predicate: &[tokens::Token]) -> Option<bool> {
        let mut is_marking = false;
        tokens::walk(predicate, &mut |tokens, at| {
            is_marking |= tokens[at].is("submission") || tokens[at].is("bundled");
        });
        match self.condition(tokens::list(predicate).next()?) {
            Condition::Known(value) if is_marking => Some(value),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Remains<'e> {
    Nothing,
    Block(&'e Block),
    /// What followed `else`, which is another `if`.
    Chain(&'e Expr),
}

/// The only statement of `block`, if it means the same without the braces.
fn lone_expression(block: &Block) -> Option<&Stmt> {
    let [lone] = &block.stmts[..] else {
        return None;
    };
    let is_plain = match lone {
        // Another `if` may itself be settled.
        Stmt::Expr(expression, _) => !matches!(expression, Expr::If(_)),
        Stmt::Macro(call) => (call.mac.path.get_ident())
            .is_some_and(|name| tokens::is_expression_macro(&name.to_string())),
        _ => false,
    };
    is_plain.then_some(lone)
}
