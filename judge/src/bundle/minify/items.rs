//! Giving short names to the fields and items that only their own library mentions.
//!
//! A word is replaced everywhere or nowhere, which keeps the meaning as long as it never names
//! something from outside. So it stays if any one of its places could: a method's, an associated
//! item's, an import's from another crate, or one in a macro or an attribute. Methods therefore
//! keep their names, and so does whatever `Debug` prints.

use super::names::{is_identifier, short_names, words};
use crate::bundle::prune::imports::UseTree;
use crate::bundle::text::{Edits, Text};
use crate::bundle::tokens::{self, Attribute, Kind, PRELUDE, Token, is_among, text_at};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// The rest of what can be named without an import: functions, variants, types and public fields.
const STANDARD: &str = "align_of align_of_val drop size_of size_of_val None Some \
    bool char i128 isize u128 usize last start status stderr stdin stdout";
const DEFINERS: &[&str] = &["const", "enum", "fn", "static", "struct", "trait", "type"];
/// The words of attributes that are known to keep an item's names from the output and the linker.
const DISCREET: &str = "Clone Copy Default Eq Hash Ord PartialEq PartialOrd C align always cold \
    derive enable inline never repr target_feature track_caller transparent";

/// `outside` are the words of the rest of the bundle.
pub fn shorten(
    source: &str,
    outside: &BTreeSet<String>,
    members: &BTreeSet<&str>,
) -> syn::Result<String> {
    let tokens = tokens::lex(source)?;
    let mut survey = Survey {
        members: members.clone(),
        ..Survey::default()
    };
    survey.modules.extend(["crate", "self", "super"]);
    tokens::walk(&tokens, &mut |tokens, at| {
        if tokens[at].is("mod") {
            survey.modules.insert(text_at(tokens, at + 1));
        }
    });
    // After `use std::io`, there is no telling which `io` a path begins with.
    tokens::walk(&tokens, &mut |tokens, at| {
        if tokens[at].is("use") && !survey.modules.contains(text_at(tokens, at + 1)) {
            let tree = tokens[at..].split(|token| token.is(";")).next();
            let tree = tree.and_then(|tree| UseTree::parse(&tree[1..]));
            let imports = tree.iter().flat_map(UseTree::imports);
            survey.imported.extend(imports.map(|import| import.name));
        }
    });
    survey.scan(&tokens, true);
    if survey.has_foreign_glob {
        return Ok(source.to_owned());
    }

    let is_standard = |name: &str| is_among(name, PRELUDE) || is_among(name, STANDARD);
    let is_free = |name: &str| {
        let is_own =
            survey.declared.contains(name) && !survey.modules.contains(name) && !is_standard(name);
        name.len() > 3 && is_own && !survey.pinned.contains(name) && !outside.contains(name)
    };
    let mut names: Vec<_> = survey
        .places
        .iter()
        .filter(|(name, _)| is_free(name))
        .collect();
    names.sort_by_key(|(_, places)| std::cmp::Reverse(places.len()));
    let taken = words(&tokens);
    let fresh = short_names().map(|name| name.to_uppercase());
    let fresh = fresh.filter(|name| !taken.contains(name) && !outside.contains(name));

    let text = Text::from(source);
    let mut edits = Edits::new(&text);
    for ((_, places), short) in names.into_iter().zip(fresh) {
        places
            .iter()
            .for_each(|place| edits.replace(place.clone(), short.as_str()));
    }
    Ok(edits.apply().as_str().to_owned())
}

#[derive(Default)]
struct Survey<'t> {
    modules: BTreeSet<&'t str>,
    members: BTreeSet<&'t str>,
    /// The names that are imported from other crates.
    imported: BTreeSet<String>,
    /// Fields, and items at the level of a module.
    declared: BTreeSet<&'t str>,
    places: BTreeMap<&'t str, Vec<Range<usize>>>,
    pinned: BTreeSet<String>,
    /// With one, any word may come from outside.
    has_foreign_glob: bool,
}

impl<'t> Survey<'t> {
    fn scan(&mut self, tokens: &'t [Token], in_module: bool) {
        for (at, token) in tokens.iter().enumerate() {
            let back = |steps: usize| text_at(tokens, at.wrapping_sub(steps));
            let rest = &tokens[at..];
            let statement = || {
                rest.split_inclusive(|token| token.is(";"))
                    .next()
                    .unwrap_or(rest)
            };
            let item = || {
                let mut items = rest.split_inclusive(|token| token.is("{") || token.is(";"));
                items.next().unwrap_or(rest)
            };
            match token.kind {
                Kind::Group => {
                    let is_macro = back(1) == "!"
                        && tokens.get(at.wrapping_sub(2)).is_some_and(Token::is_word);
                    if back(3) == "macro_rules"
                        || (is_macro && !tokens::is_expression_macro(back(2)))
                    {
                        self.pinned.extend(words(&token.inner));
                    }
                    self.scan(&token.inner, back(2) == "mod");
                }
                Kind::Literal => self.pinned.extend(words(&rest[..1])),
                Kind::Word if token.is("use") => self.import(&statement()[1..]),
                Kind::Word if token.is("struct") => {
                    let fields = item().last().map_or(&[][..], |body| &body.inner).windows(2);
                    let fields = fields.filter(|pair| pair[0].is_word() && pair[1].is(":"));
                    self.declared
                        .extend(fields.map(|pair| pair[0].text.as_str()));
                }
                Kind::Word => self.word(tokens, at, in_module),
                _ => {
                    if let Some(attribute) = Attribute::opening(rest) {
                        let inside = words(attribute.content);
                        if attribute.name() != "cfg"
                            && attribute.name() != "allow"
                            && !inside.iter().all(|word| is_among(word, DISCREET))
                        {
                            self.pinned.extend(words(item()));
                        }
                        self.pinned.extend(inside);
                    }
                }
            }
        }
    }

    fn word(&mut self, tokens: &'t [Token], at: usize, in_module: bool) {
        let name = tokens[at].text.as_str();
        let (before, after) = (text_at(tokens, at.wrapping_sub(1)), text_at(tokens, at + 1));
        let is_defined = DEFINERS.contains(&before) && !DEFINERS.contains(&name);
        let mut segments = (1..)
            .map(|step| at.wrapping_sub(2 * step))
            .take_while(|&at| text_at(tokens, at.wrapping_add(1)) == "::");
        let is_foreign = segments.any(|at| !self.is_own_module(text_at(tokens, at)));
        // A field or a function may have the name of a crate.
        let is_crate =
            after == "::" && text_at(tokens, at + 2) != "<" && name.starts_with(char::is_lowercase);
        let is_method = before == "." && matches!(after, "(" | "::");
        // `Output = T` names a trait's associated type.
        let is_binding = matches!(before, "<" | ",") && after == "=";
        let is_macro = after == "!" && text_at(tokens, at + 2) != "=";
        let is_member = is_method || is_binding || (is_defined && !in_module);
        if is_crate || is_macro || ((is_foreign || is_member) && !self.members.contains(name)) {
            self.pinned.insert(name.to_owned());
        } else if is_defined && is_identifier(name) && !name.starts_with('_') {
            self.declared.insert(name);
        }
        self.places
            .entry(name)
            .or_default()
            .push(tokens[at].range.clone());
    }

    fn is_own_module(&self, name: &str) -> bool {
        self.modules.contains(name) && !self.imported.contains(name)
    }

    fn import(&mut self, tree: &[Token]) {
        if !self.is_own_module(text_at(tree, 0)) {
            let inside = words(tree);
            let mut has_glob = false;
            tokens::walk(tree, &mut |tokens, at| has_glob |= tokens[at].is("*"));
            // The names of intrinsics all begin with an underscore, and such names stay.
            self.has_foreign_glob |= has_glob && !inside.contains("arch");
            self.pinned.extend(inside);
        }
    }
}
