//! Everything that a run of tokens may refer to.
//!
//! Without types or macro expansion this can only be a superset, which is the safe side.

use super::imports::{Import, UseTree};
use super::path::{Path, Role};
use crate::bundle::tokens::{self, Attribute, Kind, Token, is_among, text_at};
use std::ops::Range;

/// An attribute on an item, which may turn out to be one of proconio's.
#[derive(Clone)]
pub struct Decoration {
    pub attribute: Range<usize>,
    pub path: Range<usize>,
    /// The predicate of a `cfg_attr`.
    pub condition: Option<Range<usize>>,
    /// Where the body's first statement can go.
    pub body: usize,
    /// The item, with all its attributes.
    pub item: Range<usize>,
}

/// A word that may name a method or an associated constant.
pub struct Member {
    pub name: String,
    pub at: usize,
    /// Whether it is defined here, perhaps in an `impl` whose trait must go on declaring it.
    pub is_definition: bool,
}

/// What tokens are part of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Within {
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
    pub decorations: Vec<Decoration>,
    /// Names that functions, parameters, fields and macros are given inside.
    pub declared: Vec<String>,
    /// The words in the arguments of macros.
    pub macro_words: Vec<String>,
    /// Whether a module is declared inside, in which `super` and crate names read differently.
    pub has_module: bool,
    pub has_impl: bool,
    /// The types and modules that are declared in blocks, and the parts of the text that see them.
    pub inner_types: Vec<(String, Range<usize>)>,
}

impl Mentions {
    pub fn of(tokens: &[Token]) -> Self {
        let mut mentions = Self::default();
        mentions.scan(tokens, false, Within::Code);
        if mentions.has_module {
            // In that module, `super` is the one where these tokens stand.
            let lowered = |path: &Path| {
                let mut path = (path.segments[0] == "super").then(|| path.clone())?;
                path.segments[0] = "self".to_owned();
                Some(path)
            };
            let import = |import: &Import| {
                Some(Import {
                    path: lowered(&import.path)?,
                    ..import.clone()
                })
            };
            let paths: Vec<_> = mentions.paths.iter().filter_map(lowered).collect();
            let imports: Vec<_> = mentions.imports.iter().filter_map(import).collect();
            mentions.paths.extend(paths);
            mentions.imports.extend(imports);
        }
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
        let is_body = |at: usize| text_at(block, at.wrapping_sub(2)) == "mod";
        for pair in block.windows(2).filter(|pair| {
            pair[1].is_word() && is_among(&pair[0].text, "enum mod struct trait type")
        }) {
            let mut start = block[0].range.start;
            for (_, body) in block.iter().enumerate().filter(|&(at, _)| is_body(at)) {
                self.inner_types
                    .push((pair[1].text.clone(), start..body.range.start));
                start = body.range.end;
            }
            self.inner_types
                .push((pair[1].text.clone(), start..tokens::extent(block).end));
        }
    }

    pub fn of_arguments(tokens: &[Token]) -> Self {
        let mut mentions = Self::default();
        mentions.scan(tokens, true, Within::Arguments);
        mentions
    }

    pub fn of_rules(tokens: &[Token]) -> Self {
        let mut mentions = Self::default();
        mentions.scan(tokens, true, Within::Rules);
        mentions
    }

    fn scan(&mut self, tokens: &[Token], is_nested: bool, within: Within) {
        let in_macro = within != Within::Code;
        if is_nested && !in_macro {
            self.note_types(tokens);
        }
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            let before = text_at(tokens, at.wrapping_sub(1));
            let mut next = at + 1;
            if within == Within::Arguments && token.is_word() {
                self.macro_words.push(token.text.clone());
                self.member(token, false);
            }
            match token.kind {
                Kind::Group => {
                    let name = tokens
                        .get(at.wrapping_sub(2))
                        .filter(|name| before == "!" && name.is_name());
                    let is_call = name.is_some_and(|name| !tokens::is_expression_macro(&name.text));
                    if name.is_some() && !is_call {
                        let literals = token
                            .inner
                            .iter()
                            .filter(|token| token.kind == Kind::Literal);
                        literals.for_each(|literal| self.format_string(literal));
                    }
                    let is_rules = text_at(tokens, at.wrapping_sub(3)) == "macro_rules";
                    let inside = match within {
                        _ if is_call => Within::Arguments,
                        Within::Code if is_rules => Within::Rules,
                        _ => within,
                    };
                    self.scan(&token.inner, true, inside);
                }
                Kind::Literal if in_macro => self.format_string(token),
                Kind::Word | Kind::Variable if before == "." => {
                    // A macro may add the parentheses.
                    let is_called = in_macro || matches!(text_at(tokens, at + 1), "(" | "::");
                    if is_called {
                        self.member(token, false);
                    }
                }
                Kind::Word | Kind::Variable
                    if before == "fn" || text_at(tokens, at.wrapping_sub(2)) == "macro_rules" =>
                {
                    self.declared.push(token.text.clone());
                    if is_nested {
                        self.member(token, true);
                    }
                }
                Kind::Word if token.is("use") => {
                    let length = tokens[next..].iter().position(|token| token.is(";"));
                    if let Some(tree) =
                        length.and_then(|length| UseTree::parse(&tokens[next..next + length]))
                    {
                        self.imports.extend(tree.imports());
                        next += length.unwrap_or(0);
                    }
                }
                Kind::Word if token.is("mod") => self.has_module = true,
                Kind::Word if token.is("impl") => self.has_impl |= is_nested,
                _ if token.is("#") => next += usize::from(self.attribute(tokens, at)),
                _ if token.is_name() || token.is("::") => {
                    if before == "const" && is_nested {
                        self.member(token, true);
                    }
                    // `pub(crate)` and `pub(super)` name nothing.
                    if !(tokens.len() == 1 && matches!(&*token.text, "crate" | "super" | "self")) {
                        next = at + self.path(&tokens[at..], in_macro).max(1);
                    }
                }
                _ => {}
            }
            at = next;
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
            ":" if !in_macro && length == 1 && tokens[0].text.starts_with(char::is_lowercase) => {
                self.declared.push(tokens[0].text.clone());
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
        self.paths
            .extend(tokens::captured_names(&literal.text).map(|name| Path {
                segments: vec![name],
                head: literal.range.clone(),
                ..Path::default()
            }));
    }

    /// Records an outer attribute that is only a path, and tells whether one stands at `at`.
    fn attribute(&mut self, siblings: &[Token], at: usize) -> bool {
        let tokens = &siblings[at..];
        let Some(attribute) = Attribute::opening(tokens).filter(|attribute| !attribute.is_inner)
        else {
            return false;
        };
        let arguments: Vec<_> = tokens::list(attribute.arguments()).collect();
        let (condition, content) = match (attribute.name(), &arguments[..]) {
            ("cfg_attr", [predicate, content]) => (Some(tokens::extent(predicate)), *content),
            _ => (None, attribute.content),
        };
        let Some((path, _)) = Path::opening(content).filter(|&(_, length)| length == content.len())
        else {
            return false;
        };
        self.paths.push(path.in_role(Role::Macro));
        if let Some(body) = tokens.iter().find(|token| token.is("{") || token.is(";")) {
            let is_attribute =
                |token: &&Token| token.is("#") || token.is("[") || token.kind == Kind::DocComment;
            let first = siblings[..at].iter().rev().take_while(is_attribute).last();
            let (attributes, _) = Attribute::leading(&body.inner);
            let last_inner = attributes.iter().rfind(|attribute| attribute.is_inner);
            self.decorations.push(Decoration {
                attribute: attribute.range,
                item: first.unwrap_or(&tokens[0]).range.start..body.range.end,
                path: tokens::extent(content),
                condition,
                body: last_inner.map_or(body.range.start + 1, |attribute| attribute.range.end),
            });
        }
        true
    }
}
