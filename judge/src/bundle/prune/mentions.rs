//! Everything that a run of tokens may refer to.
//!
//! Without types or macro expansion this can only be a superset, which is the safe side.

use super::imports::{Import, UseTree};
use crate::bundle::tokens::{self, Attribute, Kind, Token, text_at};
use std::ops::Range;

/// The keywords that cannot begin a path.
const KEYWORDS: &[&str] = &[
    "as", "break", "const", "continue", "dyn", "else", "enum", "extern", "false", "fn", "for",
    "if", "impl", "in", "let", "loop", "match", "mod", "move", "mut", "pub", "ref", "return",
    "static", "struct", "trait", "true", "type", "unsafe", "use", "where", "while",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Plain,
    /// Followed by arguments in parentheses.
    Call,
    /// In a macro's body or arguments, where it may become anything.
    Loose,
    /// Followed by `!`, or the name of an attribute.
    Macro,
    Import,
    /// Known to name a module, a type or a trait: `a::*`, `a::{self}`.
    Type,
}

#[derive(Clone, Debug, Default)]
pub struct Path {
    /// A macro variable among them keeps its `$`.
    pub segments: Vec<String>,
    /// Whether it begins with `::`.
    pub is_global: bool,
    /// The first segment, with that `::`.
    pub head: Range<usize>,
    pub role: Role,
    /// For an import that takes its name from this one segment, where an `as` could go.
    pub rename_at: Option<usize>,
}

/// How a method or an associated constant is mentioned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Usage {
    /// `.name()`
    CallWithoutArguments,
    /// `.name(…)`
    CallWithArguments,
    /// `Type::name`, or a call whose arguments cannot be seen.
    Any,
    /// `.name` in a macro, which may add the parentheses.
    MaybeField,
    /// `fn name` in some `impl`, whose trait must go on declaring it.
    Definition,
}

pub struct Member {
    pub name: String,
    pub usage: Usage,
    pub offset: usize,
}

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
                    let name = tokens.get(at.wrapping_sub(2));
                    let is_call = before == "!" && name.is_some_and(starts_path);
                    let is_rules = text_at(tokens, at.wrapping_sub(3)) == "macro_rules";
                    self.scan(&token.inner, true, in_macro || is_call || is_rules);
                }
                Kind::Literal if in_macro => self.format_string(token),
                Kind::Word | Kind::Variable if before == "." => {
                    self.method(&tokens[at..], in_macro)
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
        members.for_each(|token| self.member(token, Usage::Any));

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
        if after(0) == "::" && after(1) == "$" {
            path.segments.push("$".to_owned());
        }
        if path.role == Role::Macro && matches!(path.name(), "write" | "writeln") {
            self.members.push(Member {
                name: "write_fmt".to_owned(),
                usage: Usage::Any,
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

    /// `tokens` follow a dot.
    fn method(&mut self, tokens: &[Token], in_macro: bool) {
        let usage = match text_at(tokens, 1) {
            "(" if tokens[1].inner.is_empty() => Usage::CallWithoutArguments,
            "(" if tokens[1].inner[0].text.starts_with('$') => Usage::Any,
            "(" => Usage::CallWithArguments,
            "::" => Usage::Any,
            _ if in_macro => Usage::MaybeField,
            _ => return,
        };
        self.member(&tokens[0], usage);
    }

    /// Finds `{name}`, `{name:?}` and `{:name$}`.
    fn format_string(&mut self, literal: &Token) {
        for placeholder in literal.text.split('{').skip(1) {
            let placeholder = placeholder.split('}').next().unwrap_or("");
            let (argument, format) = placeholder.split_once(':').unwrap_or((placeholder, ""));
            let widths = format
                .split_inclusive('$')
                .filter_map(|part| part.strip_suffix('$'));
            let widths = widths.filter_map(|part| {
                part.rsplit(|c: char| !c.is_alphanumeric() && c != '_')
                    .next()
            });
            let names = widths
                .map(|name| name.trim_start_matches('0'))
                .chain([argument.trim()]);
            for name in names.filter(|name| !name.is_empty()) {
                self.paths.push(Path {
                    segments: vec![name.to_owned()],
                    head: literal.range.clone(),
                    ..Path::default()
                });
            }
        }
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
        self.paths.push(Path {
            role: Role::Macro,
            ..path
        });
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

pub fn starts_path(token: &Token) -> bool {
    token.kind == Kind::Variable || (token.is_word() && !KEYWORDS.contains(&&*token.text))
}

impl Path {
    /// The path that `tokens` begin with, and its length in tokens.
    pub fn opening(tokens: &[Token]) -> Option<(Self, usize)> {
        let is_global = text_at(tokens, 0) == "::";
        let mut length = usize::from(is_global);
        let is_segment = |at: usize| {
            tokens
                .get(at)
                .is_some_and(|token| matches!(token.kind, Kind::Word | Kind::Variable))
        };
        if !is_segment(length) {
            return None;
        }
        let head = tokens[0].range.start..tokens[length].range.end;
        let mut segments = vec![tokens[length].text.clone()];
        length += 1;
        while text_at(tokens, length) == "::" && is_segment(length + 1) {
            segments.push(tokens[length + 1].text.clone());
            length += 2;
        }
        Some((
            Self {
                segments,
                is_global,
                head,
                ..Self::default()
            },
            length,
        ))
    }

    /// The last segment.
    pub fn name(&self) -> &str {
        self.segments.last().map_or("", String::as_str)
    }
}
