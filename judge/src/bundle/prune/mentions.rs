//! Everything that a run of tokens may refer to.
//!
//! Without types or macro expansion this can only be a superset, which is the safe side.

use super::imports::{self, Import};
use super::path::{Path, Role};
use crate::bundle::syntax::Header;
use crate::bundle::tokens::{self, Attribute, Cursor, Kind, Token, text_at};
use std::ops::Range;

/// A word that may name a method or an associated constant.
pub struct Member {
    pub name: String,
    pub at: usize,
    /// Whether it is defined here, perhaps in an `impl` whose trait must go on declaring it.
    pub is_definition: bool,
}

/// What tokens are part of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Within {
    Code,
    /// A macro's definition.
    Rules,
    /// What is passed to a macro, where a word may become anything.
    Arguments,
}

#[derive(Default)]
pub struct Mentions {
    pub paths: Vec<Path>,
    pub members: Vec<Member>,
    /// The `use` declarations inside.
    pub imports: Vec<Import>,
    /// The words in the arguments of macros.
    pub macro_words: Vec<String>,
    /// Whether a module is declared inside, in which `super` and crate names read differently.
    pub has_module: bool,
    pub has_impl: bool,
    /// The types and modules that are declared in blocks, and the parts of the text that see them.
    pub inner_types: Vec<(String, Range<usize>)>,
}

impl Mentions {
    /// Those of a whole item.
    pub fn of(tokens: &[Token]) -> Self {
        let mut mentions = Self::default();
        mentions.scan(tokens, false, Within::Code);
        if mentions.has_module {
            // In that module, `super` is the one where these tokens stand.
            let mut paths = mentions.paths.clone();
            paths.retain_mut(lower);
            mentions.paths.extend(paths);
            let mut imports = mentions.imports.clone();
            imports.retain_mut(|import| lower(&mut import.path));
            mentions.imports.extend(imports);
        }
        mentions
    }

    /// Those of a part of a macro's definition or invocation.
    pub fn within(tokens: &[Token], within: Within) -> Self {
        let mut mentions = Self::default();
        mentions.scan(tokens, true, within);
        mentions
    }

    /// Whether `path` begins with something that a block around it declares.
    pub fn hides(&self, path: &Path) -> bool {
        let mut types = self.inner_types.iter();
        !path.is_global
            && types
                .any(|(name, seen)| *name == path.segments[0] && seen.contains(&path.head.start))
    }

    /// Notes what `block` declares. A module inside it does not see that.
    fn note_types(&mut self, block: &[Token]) {
        for name in tokens::each(block).filter(|it| {
            it.is_word() && matches!(it.back(1), "enum" | "mod" | "struct" | "trait" | "type")
        }) {
            let Range { mut start, end } = tokens::extent(block);
            for body in tokens::each(block).filter(|it| it.back(2) == "mod") {
                (self.inner_types).push((name.text.clone(), start..body.range.start));
                start = body.range.end;
            }
            self.inner_types.push((name.text.clone(), start..end));
        }
    }

    fn scan(&mut self, siblings: &[Token], is_nested: bool, within: Within) {
        let in_macro = within != Within::Code;
        if is_nested && !in_macro {
            self.note_types(siblings);
        }
        let mut at = 0;
        while at < siblings.len() {
            let token = Cursor { siblings, at };
            let before = token.back(1);
            at += 1;
            if within == Within::Arguments && token.is_word() {
                self.macro_words.push(token.text.clone());
                self.member(&token, false);
            }
            match token.kind {
                Kind::Group => {
                    let is_plain =
                        token.is_arguments() && tokens::is_expression_macro(token.back(2));
                    if is_plain {
                        token.inner.iter().for_each(|it| self.format_string(it));
                    }
                    let inside = match within {
                        _ if token.is_arguments() && !is_plain => Within::Arguments,
                        Within::Code if token.is_rules() => Within::Rules,
                        _ => within,
                    };
                    self.scan(&token.inner, true, inside);
                }
                Kind::Literal if in_macro => self.format_string(&token),
                Kind::Word | Kind::Variable if before == "." => {
                    // A macro may add the parentheses.
                    let is_called = in_macro || matches!(token.ahead(1), "(" | "::");
                    if is_called {
                        self.member(&token, false);
                    }
                }
                Kind::Word | Kind::Variable if before == "fn" || token.back(2) == "macro_rules" => {
                    // The item's own name is no member.
                    if !is_nested {
                        continue;
                    }
                    self.member(&token, true);
                }
                _ if token.is("use") => {
                    let tree = imports::tree(&siblings[at..]);
                    let is_closed = at + tree.len() < siblings.len();
                    if let Some(leaves) = imports::leaves(tree, None).filter(|_| is_closed) {
                        self.imports.extend(leaves);
                        at += tree.len();
                    }
                }
                _ if token.is("mod") => self.has_module = true,
                _ if token.is("impl") => self.has_impl |= is_nested && Header::at(token).is_some(),
                _ if token.is("#") => {
                    let path = Attribute::opening(token.rest()).and_then(|it| macro_of(&it));
                    at += usize::from(path.is_some());
                    self.paths.extend(path);
                }
                _ if token.is_name() || token.is("::") => {
                    if before == "const" && is_nested {
                        self.member(&token, true);
                    }
                    // `pub(crate)` and `pub(super)` name nothing.
                    if !(siblings.len() == 1 && token.is_among("crate self super")) {
                        at += self.path(token.rest(), in_macro).saturating_sub(1);
                    }
                }
                _ => {}
            }
        }
    }

    /// Records the path that `tokens` begin with, and returns its length in tokens.
    fn path(&mut self, tokens: &[Token], in_macro: bool) -> usize {
        let Some((mut path, length)) = Path::opening(tokens) else {
            return 0;
        };
        // After `<T>` or `Vec::<T>`, what looks like a global path is a member.
        let members = tokens[1..length].iter().filter(|token| !token.is("::"));
        members.for_each(|token| self.member(token, false));

        let after = |steps: usize| text_at(tokens, length + steps);
        path.role = match after(0) {
            "!" if matches!(after(1), "(" | "[" | "{") => Role::Macro,
            // A parameter, a field or a variable is given its name.
            ":" if !in_macro && length == 1 && tokens[0].text.starts_with(char::is_lowercase) => {
                return length;
            }
            _ if in_macro => Role::Loose,
            _ => Role::Plain,
        };
        if path.role == Role::Macro {
            path.end = tokens[length + 1].range.end;
        }
        if after(0) == "::" && after(1) == "$" {
            path.segments.push("$".to_owned());
        }
        if path.role == Role::Macro && matches!(path.name(), "write" | "writeln") {
            self.members.push(Member {
                name: "write_fmt".to_owned(),
                at: path.head.start,
                is_definition: false,
            });
        }
        self.paths.push(path);
        length
    }

    fn member(&mut self, name: &Token, is_definition: bool) {
        self.members.push(Member {
            name: name.text.clone(),
            at: name.range.start,
            is_definition,
        });
    }

    fn format_string(&mut self, literal: &Token) {
        let path = |name| Path {
            head: literal.range.clone(),
            ..Path::of([name], Role::Plain)
        };
        (self.paths).extend(tokens::captured_names(literal).into_iter().map(path));
    }
}

/// Makes `self` of the `super` that `path` begins with, and tells whether it does.
fn lower(path: &mut Path) -> bool {
    std::mem::replace(&mut path.segments[0], "self".to_owned()) == "super"
}

/// The path of an outer attribute that is nothing more, and so may be one of proconio's.
fn macro_of(attribute: &Attribute) -> Option<Path> {
    let content = match (
        attribute.name(),
        &Vec::from_iter(tokens::list(attribute.arguments()))[..],
    ) {
        ("cfg_attr", [_, content]) => content,
        _ => attribute.content,
    };
    let (path, length) = Path::opening(content)?;
    (length == content.len() && !attribute.is_inner).then(|| path.in_role(Role::Macro))
}
