//! Pruning the methods of the `impl` blocks that a macro writes.
//!
//! Crates implement a trait for every integer type with one macro. Kept whole, that macro would
//! hold on to each method of the trait, and to all that those need.

use super::index::{Id, Index, Kind, Node};
use super::mentions::{Mentions, Within};
use super::path::Path;
use crate::bundle::syntax::{self, Header};
use crate::bundle::tokens::{self, Attribute, Cursor, Token, text_at};
use std::rc::Rc;

impl Index {
    /// Gives the macro `id`, whose tokens are `definition`, a child for each such method.
    pub(super) fn split_methods(&mut self, id: Id, definition: &[Token]) {
        let mut methods = Vec::new();
        let mut rest = definition.to_vec();
        if let Some(rules) = rest.iter_mut().rfind(|it| it.is_among("( [ {")) {
            take_methods(&mut rules.inner, &mut methods);
        }
        self.nodes[id].mentions = Rc::new(Mentions::of(&rest));
        for (of_trait, name, tokens) in methods {
            self.push(Node {
                name,
                range: tokens::extent(&tokens),
                mentions: Rc::new(Mentions::within(&tokens, Within::Rules)),
                ..Node::new(Kind::Template(of_trait), self.nodes[id].krate, Some(id))
            });
        }
    }
}

/// Moves each method, with its trait and its name, from `tokens` to `methods`.
fn take_methods(tokens: &mut [Token], methods: &mut Vec<(Path, String, Vec<Token>)>) {
    let mut of_trait = None;
    for at in 0..tokens.len() {
        let token = Cursor::new(tokens, at);
        let is_template = matches!(token.back(1), "$" | "=>");
        if let Some(header) = Header::at(token) {
            // A repetition around the block must keep a variable.
            of_trait =
                Path::opening(header.of_trait).filter(|_| tokens::has_variable(header.types));
        }
        if let Some((path, _)) = of_trait.take_if(|_| token.is("{")) {
            for member in syntax::parts(&std::mem::take(&mut tokens[at].inner)) {
                let name = match Attribute::leading(member).1 {
                    [keyword, name, .., last]
                        if keyword.is("fn") && name.is_word() && last.is("{") =>
                    {
                        name.text.clone()
                    }
                    // It has no name, since it may write any of them.
                    code if code.first().is_some_and(Token::is_word) && text_at(code, 1) == "!" => {
                        String::new()
                    }
                    _ => {
                        tokens[at].inner.extend_from_slice(member);
                        continue;
                    }
                };
                methods.push((path.clone(), name, member.to_vec()));
            }
        } else if is_template {
            take_methods(&mut tokens[at].inner, methods);
        }
    }
}
