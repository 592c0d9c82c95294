//! Pruning the methods of the `impl` blocks that a macro writes.
//!
//! Crates implement a trait for every integer type with one macro. Kept whole, that macro would
//! hold on to each method of the trait, and to all that those need.

use super::index::{Id, Index, Kind, Node, SOLUTION};
use super::mentions::{Mentions, Within};
use super::path::{Path, Role};
use crate::bundle::syntax::{self, Header};
use crate::bundle::tokens::{self, Attribute, Cursor, Token, text_at};
use std::collections::HashMap;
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

    pub(super) fn note_macro_users(&mut self) {
        let mut users = HashMap::<String, Vec<Id>>::new();
        for (id, node) in self.nodes.iter().enumerate() {
            let imported = node.mentions.imports.iter().map(|it| &it.path);
            for path in node.mentions.paths.iter().chain(imported) {
                if matches!(path.role, Role::Macro | Role::Loose | Role::Import) {
                    users.entry(path.name().to_owned()).or_default().push(id);
                }
            }
        }
        self.macro_users = Rc::new(users);
    }

    /// The items that may expand through the macro `id`, going by names. There is no answer if it
    /// may be invoked in a block, or by a name that only an expansion gives it.
    fn invocations(&self, id: Id) -> Option<Vec<Id>> {
        let (mut users, mut next) = (vec![id], 0);
        while let Some(&user) = users.get(next) {
            next += 1;
            let node = &self.nodes[user];
            let leads_on = match &node.kind {
                Kind::Generated(generated) if generated.macros.is_empty() => continue,
                Kind::Macro | Kind::Import { .. } => &node.name,
                Kind::Template(_) => &self.nodes[node.parent?].name,
                _ => return None,
            };
            for &user in self.macro_users.get(leads_on).into_iter().flatten() {
                let mut imports = self.nodes[user].mentions.imports.iter();
                if imports.any(|it| it.path.name() == leads_on && it.name != *leads_on) {
                    return None;
                }
                users.extend((!users.contains(&user)).then_some(user));
            }
        }
        users.retain(|&id| self.nodes[id].is_generated());
        Some(users)
    }

    /// The traits whose method `id` may be, unless that is in doubt. Their `path` is read wherever
    /// the macro is invoked.
    pub(super) fn template_traits(&self, id: Id, path: &Path) -> Option<Vec<Id>> {
        if path.segments[0] == "$crate" {
            return self.needs(path, self.home(id));
        }
        let (method, mut all) = (&self.nodes[id], Vec::new());
        let is_doubtful = |&id: &Id| match &self.nodes[id].kind {
            Kind::Generated(generated) => generated.has_alias || generated.has_trait,
            // The solution's traits are not taken apart.
            Kind::Trait => self.nodes[id].krate == SOLUTION,
            kind => matches!(kind, Kind::Module),
        };
        for call in self.invocations(method.parent?)? {
            let scope = self.expansion(call, id);
            let may_be_foreign = |it: &Path| {
                it.name().starts_with(char::is_uppercase) && self.needs(it, scope).is_none()
            };
            let mut traits = match &self.nodes[call].kind {
                Kind::Generated(it) if path.is_headless() && path.segments.len() == 1 => {
                    if self.arguments(&it.sources).iter().any(may_be_foreign) {
                        return None;
                    }
                    self.some_argument(call, &it.sources)
                }
                _ => self.needs(path, scope)?,
            };
            let is_known = !traits.iter().any(is_doubtful);
            traits.retain(|&it| match &*method.name {
                "" => matches!(self.nodes[it].kind, Kind::Trait) && !path.is_headless(),
                name => !self.named(it, name).is_empty(),
            });
            all.extend((is_known && !traits.is_empty()).then_some(traits)?);
        }
        Some(all)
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
