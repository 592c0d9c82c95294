//! Where each word stands in a bundle, and what the tokens around it say that it may be.

use super::names::words;
use crate::bundle::prune::imports::{self, Import};
use crate::bundle::syntax::{self, Header};
use crate::bundle::tokens::{self, Attribute, Cursor, Kind, Token, is_among, text_at};
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

/// The words of attributes that are known to keep an item's names from the output and the linker.
const DISCREET: &str = "Clone Copy Default Eq Hash Ord PartialEq PartialOrd C align always cfg_attr \
    cold debug_assertions default derive enable inline never not repr target_feature track_caller \
    transparent";
/// The macros whose text is no part of an answer.
const COMPLAINTS: &str = "assert assert_eq assert_ne debug_assert debug_assert_eq debug_assert_ne \
    eprint eprintln panic unreachable";
const DEBUGGERS: &str = "fmt debug_list debug_map debug_set debug_struct debug_tuple";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A method or an associated constant.
    Member,
    /// It follows `::`, and may be a member or another module's item.
    Tail,
    /// A field after `.`, or part of a path among the bundle's modules.
    Path,
    /// A variable, or an item that is in scope.
    Bare,
    /// That, or a field, or both at once, as in `Point { x }`.
    Listed,
    /// In a macro, a format string or the like, where it may be anything.
    Pinned,
}

pub struct Place {
    pub file: usize,
    pub range: Range<usize>,
    pub role: Role,
    /// The number of the outermost function around it.
    pub function: Option<usize>,
}

/// What the innermost brackets hold.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Body {
    Code,
    /// Those of an `impl` or a trait.
    Members,
    /// The fields of a struct that is declared.
    Fields,
    Variants,
    /// Perhaps the fields of a value or a pattern.
    List,
    Import,
}

#[derive(Default)]
pub struct Survey {
    pub places: HashMap<String, Vec<Place>>,
    /// The names that are declared. Enums are among their variants, and both among the items.
    pub items: BTreeSet<String>,
    pub modules: BTreeSet<String>,
    pub fields: BTreeSet<String>,
    variants: BTreeSet<String>,
    /// The names that libraries import from outside the bundle, or import under.
    pub imported: BTreeSet<String>,
    /// With one, any item may come from outside.
    pub has_foreign_glob: bool,
    prints_debug: bool,
    file: usize,
    functions: usize,
    function: Option<usize>,
}

impl Survey {
    /// The solution is the last of `files`.
    pub fn of(files: &[Vec<Token>]) -> Self {
        let mut survey = Self {
            modules: ["$crate", "crate", "self", "super"]
                .map(String::from)
                .into(),
            prints_debug: files.iter().any(|tokens| prints_debug(tokens)),
            ..Self::default()
        };
        files.iter().for_each(|tokens| survey.find_scopes(tokens));
        for tokens in &files[..files.len() - 1] {
            survey.find_imports(tokens);
        }
        for (file, tokens) in files.iter().enumerate() {
            survey.file = file;
            survey.scan(tokens, Body::Code);
        }
        survey
    }

    /// Notes the modules and the enums, through which a path stays inside the bundle.
    fn find_scopes(&mut self, tokens: &[Token]) {
        for keyword in tokens::walk(tokens) {
            let name = || keyword.ahead(1).to_owned();
            if keyword.is("mod") {
                self.modules.insert(name());
            } else if keyword.is("enum")
                && let [.., body] = syntax::statement(keyword.rest())
            {
                let variants =
                    tokens::list(&body.inner).map(|it| text_at(Attribute::leading(it).1, 0));
                self.variants.extend(variants.map(str::to_owned));
                self.variants.insert(name());
            }
        }
        self.items.extend(self.variants.iter().cloned());
    }

    fn find_imports(&mut self, tokens: &[Token]) {
        for import in tokens::walk(tokens)
            .filter(|it| it.is("use"))
            .flat_map(imported_by)
        {
            let (is_foreign, path) = (self.is_foreign(&import), &import.path);
            // The names of intrinsics all begin with an underscore, and are nobody else's.
            self.has_foreign_glob |=
                is_foreign && import.name == "*" && !path.segments.contains(&"arch".into());
            if is_foreign || import.name != path.name() {
                self.imported.insert(import.name);
            }
        }
    }

    fn note(&mut self, word: &str, range: Range<usize>, role: Role) {
        self.places.entry(word.to_owned()).or_default().push(Place {
            file: self.file,
            range,
            role,
            function: self.function,
        });
    }

    fn pin(&mut self, tokens: &[Token]) {
        for word in words(tokens) {
            self.note(&word, 0..0, Role::Pinned);
        }
    }

    fn scan(&mut self, tokens: &[Token], body: Body) {
        let (mut at, mut next_body, mut role) = (0, None, Role::Bare);
        while at < tokens.len() {
            let token = Cursor::new(tokens, at);
            let (rest, next) = (token.rest(), token.ahead(1));
            let mut length = 1;
            if let Some(attribute) = Attribute::opening(rest) {
                length = attribute.length();
                if !attribute.is_inner && !self.is_discreet(&attribute) {
                    self.pin(item_at(token));
                }
            } else if let Some(call) = opaque_call(rest) {
                length = call.len();
                self.pin(call);
            } else if token.is("extern") && !item_at(token).iter().any(|it| it.is("fn")) {
                self.pin(item_at(token));
            } else if token.is("use") && next != "<" {
                let tree = imports::tree(&rest[1..]);
                length += tree.len();
                if !imported_by(token).iter().any(|it| self.is_foreign(it)) {
                    self.scan(tree, Body::Import);
                } else {
                    self.pin(tree);
                }
            } else if token.is("fn") && next != "(" && self.function.is_none() {
                length = item_at(token).len();
                self.function = Some(self.functions);
                self.functions += 1;
                self.scan(&rest[..length], body);
                self.function = None;
            } else if token.kind == Kind::Group {
                let before = at.checked_sub(1).map(|at| &tokens[at]);
                let may_list = before.is_some_and(|it| it.is_name() || it.is(">"))
                    && !token.inner.iter().any(|it| it.is(";"));
                let inside = match body {
                    Body::Import => body,
                    _ if !token.is("{") => Body::Code,
                    Body::Variants => Body::Fields,
                    _ => {
                        (next_body.take()).unwrap_or(if may_list { Body::List } else { Body::Code })
                    }
                };
                self.scan(&token.inner, inside);
            } else if token.kind == Kind::Literal {
                self.pin(&rest[..1]);
            } else if token.is_name() {
                role = self.role(token, body, role);
                self.note(&token.text, token.range.clone(), role);
            }
            next_body = match &*token.text {
                "impl" if Header::at(token).is_some() => Some(Body::Members),
                "trait" => Some(Body::Members),
                "struct" => Some(Body::Fields),
                "enum" => Some(Body::Variants),
                ";" => None,
                _ => next_body,
            };
            at += length;
        }
    }

    /// The role of the word `token`, which may declare it. The word before had the role `last`.
    fn role(&mut self, token: Cursor, body: Body, last: Role) -> Role {
        let (word, back, next) = (&token.text, |steps| token.back(steps), token.ahead(1));
        let declares = is_among(back(1), "const enum fn mod static struct trait type")
            && back(2) != "*"
            || (back(2), back(1)) == ("static", "mut");
        // As in `Iterator<Item = u8>`, where it is the trait's.
        let is_binding = word.starts_with(char::is_uppercase)
            && is_among(back(1), "< ,")
            && is_among(next, "= :");
        match back(1) {
            _ if is_binding || next == "!" && token.ahead(2) != "=" => Role::Pinned,
            "type" if body == Body::Members => Role::Pinned,
            _ if declares && body == Body::Members && !is_among(back(2), "< ,") => Role::Member,
            "mod" => Role::Path,
            _ if declares => {
                self.items.insert(word.clone());
                Role::Path
            }
            "." if is_among(next, "( ::") => Role::Member,
            "." => Role::Path,
            "::" => {
                let is_enum = back(2) == "Self" || self.variants.contains(back(2));
                let is_own =
                    self.modules.contains(back(2)) || (is_enum && self.variants.contains(word));
                let stays = is_own && last != Role::Tail && !self.imported.contains(back(2));
                match stays || body == Body::Import {
                    true => Role::Path,
                    false => Role::Tail,
                }
            }
            _ if next == "::" && token.ahead(2) != "<" || body == Body::Import => Role::Path,
            _ if next == ":" && body == Body::Fields => {
                self.fields.insert(word.clone());
                Role::Path
            }
            "" | "," | "[" | "mut" | "ref"
                if body == Body::List && matches!(next, "" | "," | ":") =>
            {
                Role::Listed
            }
            _ => Role::Bare,
        }
    }

    fn is_foreign(&self, import: &Import) -> bool {
        let segments = &import.path.segments;
        let scopes = segments.len() - usize::from(import.name != "*" && segments.len() > 1);
        (segments[..scopes].iter())
            .any(|it| !self.modules.contains(it) && !self.variants.contains(it))
    }

    fn is_discreet(&self, attribute: &Attribute) -> bool {
        let is_discreet =
            |word: &String| is_among(word, DISCREET) || (word == "Debug" && !self.prints_debug);
        is_among(attribute.name(), "allow cfg doc")
            || words(attribute.content).iter().all(is_discreet)
    }
}

fn imported_by(keyword: Cursor) -> Vec<Import> {
    imports::leaves(imports::tree(&keyword.rest()[1..]), None).unwrap_or_default()
}

/// No less than the item from `start` on. The braces in `Grid<{ N + 1 }>` do not end it.
fn item_at(start: Cursor<'_>) -> &[Token] {
    let is_last = |it: &Cursor| it.is(";") || it.is("{") && !is_among(it.ahead(1), "> ,");
    let last = tokens::each(start.rest()).find(is_last);
    last.map_or(start.rest(), |last| &start.rest()[..=last.at])
}

/// The macro's definition or invocation that `tokens` begin with, unless it takes plain code.
fn opaque_call(tokens: &[Token]) -> Option<&[Token]> {
    let name = &tokens[0];
    let call = tokens.get(..if name.is("macro_rules") { 4 } else { 3 })?;
    let is_call = name.is_name() && call[1].is("!") && call[call.len() - 1].kind == Kind::Group;
    (is_call && !tokens::is_expression_macro(&name.text) && !name.is("matches")).then_some(call)
}

/// Whether what `Debug` shows, names included, may be part of an answer.
fn prints_debug(tokens: &[Token]) -> bool {
    tokens::each(tokens).any(|token| match token.kind {
        Kind::Literal => token.text.contains('?') && token.text.contains('{'),
        Kind::Group if is_among(token.back(1), DEBUGGERS) && token.back(2) != "fn" => true,
        Kind::Group => !is_among(token.back(2), COMPLAINTS) && prints_debug(&token.inner),
        _ => false,
    })
}
