//! Everything that a run of tokens may refer to.
//!
//! Without types or macro expansion this can only be a superset, which is the safe side.

use super::imports::{Import, UseTree};
use super::path::{Path, Role, first_word, starts_path};
use super::usage::{Member, Usage};
use crate::bundle::tokens::{self, Attribute, Kind, Token, text_at};
use std::ops::Range;

/// An attribute on something with a body, which may turn out to be `#[fastout]`.
#[derive(Clone)]
pub struct Decoration {
    pub attribute: Range<usize>,
    pub path: Range<usize>,
    /// The predicate of a `cfg_attr`.
    pub condition: Option<Range<usize>>,
    /// Where the body's first statement can go.
    pub body: usize,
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
    /// Whether a macro variable stands where a member's name does.
    pub has_variable_member: bool,
    /// Whether a module is declared inside, in which `super` and crate names read differently.
    pub has_module: bool,
}

impl Mentions {
    pub fn of(tokens: &[Token]) -> Self {
        let mut mentions = Self::default();
        mentions.scan(tokens, false, false);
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

    pub fn of_arguments(tokens: &[Token]) -> Self {
        let mut mentions = Self::default();
        mentions.scan(tokens, true, true);
        mentions
    }

    fn scan(&mut self, tokens: &[Token], is_nested: bool, in_macro: bool) {
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            let before = text_at(tokens, at.wrapping_sub(1));
            let mut next = at + 1;
            if in_macro && token.is_word() {
                self.macro_words.push(token.text.clone());
            }
            match token.kind {
                Kind::Group => {
                    let name = tokens
                        .get(at.wrapping_sub(2))
                        .filter(|name| before == "!" && starts_path(name));
                    let is_call = name.is_some_and(|name| !tokens::is_expression_macro(&name.text));
                    if name.is_some() && !is_call {
                        let literals = token
                            .inner
                            .iter()
                            .filter(|token| token.kind == Kind::Literal);
                        literals.for_each(|literal| self.format_string(literal));
                    }
                    let is_rules = text_at(tokens, at.wrapping_sub(3)) == "macro_rules";
                    self.scan(&token.inner, true, in_macro || is_call || is_rules);
                }
                Kind::Literal if in_macro => self.format_string(token),
                Kind::Word | Kind::Variable if before == "." => {
                    if let Some(usage) = Usage::after_dot(&tokens[at..], in_macro) {
                        self.member(token, usage);
                    }
                }
                Kind::Word | Kind::Variable
                    if before == "fn" || text_at(tokens, at.wrapping_sub(2)) == "macro_rules" =>
                {
                    self.declared.push(token.text.clone());
                    if is_nested {
                        self.member(token, Usage::Definition);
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
                _ if token.is("#") => next += usize::from(self.attribute(&tokens[at..])),
                _ if token.is("$") && matches!(before, "." | "::") => {
                    self.has_variable_member = true
                }
                _ if starts_path(token) || token.is("::") => {
                    if before == "const" && is_nested {
                        self.member(token, Usage::Definition);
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
        members.for_each(|token| self.member(token, Usage::Path));

        let after = |steps: usize| text_at(tokens, length + steps);
        path.role = match after(0) {
            "!" if matches!(after(1), "(" | "[" | "{") => Role::Macro,
            ":" if !in_macro && length == 1 && tokens[0].text.starts_with(char::is_lowercase) => {
                self.declared.push(tokens[0].text.clone());
                return length;
            }
            "(" => Role::Call,
            _ if in_macro => Role::Loose,
            _ => Role::Plain,
        };
        if path.role == Role::Macro {
            path.first_word = first_word(&tokens[length + 1].inner);
        }
        if after(0) == "::" && after(1) == "$" {
            path.segments.push("$".to_owned());
        }
        if path.role == Role::Macro && matches!(path.name(), "write" | "writeln") {
            self.members.push(Member {
                name: "write_fmt".to_owned(),
                usage: Usage::Path,
                offset: path.head.start,
            });
        }
        self.paths.push(path);
        length
    }

    fn member(&mut self, name: &Token, usage: Usage) {
        self.has_variable_member |= name.kind == Kind::Variable;
        self.members.push(Member {
            name: name.text.clone(),
            usage,
            offset: name.range.start,
        });
    }

    fn format_string(&mut self, literal: &Token) {
        self.paths
            .extend(tokens::captured_names(&literal.text).map(|name| Path {
                segments: vec![name.to_owned()],
                head: literal.range.clone(),
                ..Path::default()
            }));
    }

    /// Records an outer attribute that is only a path, and tells whether `tokens` begin with one.
    fn attribute(&mut self, tokens: &[Token]) -> bool {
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
        if let Some(body) = tokens.iter().find(|token| token.is("{")) {
            let (attributes, _) = Attribute::leading(&body.inner);
            let last_inner = attributes.iter().rfind(|attribute| attribute.is_inner);
            self.decorations.push(Decoration {
                attribute: attribute.range,
                path: tokens::extent(content),
                condition,
                body: last_inner.map_or(body.range.start + 1, |attribute| attribute.range.end),
            });
        }
        true
    }
}
