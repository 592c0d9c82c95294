//! Pruning the methods of the `impl` blocks that a macro writes.
//!
//! Crates implement a trait for every integer type with one macro. Kept whole, that macro would
//! hold on to each method of the trait, and to all that those need.

use super::index::{Id, Index, Kind, Node};
use super::mentions::Mentions;
use super::path::{Path, Role};
use crate::bundle::syntax::Header;
use crate::bundle::tokens::{self, Attribute, Kind as TokenKind, Token, text_at};
use std::rc::Rc;

impl Index {
    /// Gives the macro `id`, whose tokens are `definition`, a child for each such method.
    pub(super) fn split_methods(&mut self, id: Id, definition: &[Token]) {
        let mut methods = Vec::new();
        let mut rest = definition.to_vec();
        if let Some(rules) = rest
            .iter_mut()
            .rfind(|token| token.kind == TokenKind::Group)
        {
            take_methods(&mut rules.inner, &mut methods);
        }
        self.nodes[id].mentions = Rc::new(Mentions::of(&rest));
        for (of_trait, name, tokens) in methods {
            self.push(Node {
                name,
                range: tokens::extent(&tokens),
                mentions: Rc::new(Mentions::of_rules(&tokens)),
                ..Node::new(Kind::Template(of_trait), self.nodes[id].krate, Some(id))
            });
        }
    }
}

/// Moves each method, with its trait and its name, from `tokens` to `methods`.
fn take_methods(tokens: &mut [Token], methods: &mut Vec<(Path, String, Vec<Token>)>) {
    let mut of_trait = None;
    for at in 0..tokens.len() {
        if let Some(header) = Header::at(tokens, at) {
            // A repetition around the block must keep a variable.
            of_trait =
                Path::opening(header.of_trait).filter(|_| tokens::has_variable(header.types));
        }
        let is_template = matches!(text_at(tokens, at.wrapping_sub(1)), "$" | "=>");
        match of_trait.take_if(|_| tokens[at].is("{")) {
            Some(_) if has_braced_argument(&tokens[at].inner) => {}
            Some((path, _)) => {
                let body = std::mem::take(&mut tokens[at].inner);
                for member in body.split_inclusive(|token| token.is("{") || token.is(";")) {
                    match Attribute::leading(member).1 {
                        [keyword, name, .., last]
                            if keyword.is("fn") && name.is_word() && last.is("{") =>
                        {
                            methods.push((
                                path.in_role(Role::Type),
                                name.text.clone(),
                                member.to_vec(),
                            ));
                        }
                        // It has no name, since it may write any of them.
                        [name, bang, ..] if name.is_word() && bang.is("!") => {
                            methods.push((
                                path.in_role(Role::Type),
                                String::new(),
                                member.to_vec(),
                            ));
                        }
                        _ => tokens[at].inner.extend_from_slice(member),
                    }
                }
            }
            None if is_template => take_methods(&mut tokens[at].inner, methods),
            None => {}
        }
    }
}

/// Whether a signature in `body` has braces, as in `Grid<{ N + 1 }>`, that would pass for its end.
fn has_braced_argument(body: &[Token]) -> bool {
    (body.windows(2)).any(|pair| pair[0].is("{") && (pair[1].is(">") || pair[1].is(",")))
}
