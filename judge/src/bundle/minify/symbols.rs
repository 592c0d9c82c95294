//! Giving short names to what only the libraries mention.
//!
//! A word is replaced in all its places of one kind or in none: as a variable of one function, as
//! a member, or as anything else. That keeps the meaning as long as it never names something from
//! outside. So it stays if any one of those places could: the solution's, an import's from another
//! crate, or one in a macro.

use super::names::short_names;
use super::survey::{Place, Role, Survey};
use crate::bundle::text::{Edits, Text};
use crate::bundle::tokens::{self, PRELUDE, Token, is_among};
use crate::sort;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

/// The rest of what can be written without an import.
const STANDARD: &str = "align_of align_of_val drop size_of size_of_val Err None Ok Some alloc core \
    std bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize \
    _ async await crate raw self Self super union";
/// What a glob from `std` may bring: short constants, and functions that are passed as values.
const GLOBBED: &str = "E OS PI MAX MIN NAN TAU identity max min replace swap take";
const STANDARD_FIELDS: &str = "end last start status stderr stdin stdout";

/// The places of each word.
type Words<'s> = HashMap<&'s str, Vec<&'s Place>>;

/// `files` are the tokens of the `libraries`, then of the solution. `own` are the names of the
/// members that always mean a library's.
pub fn shorten(libraries: &[Text], files: &[Vec<Token>], own: &HashSet<&str>) -> Vec<Text> {
    let survey = Survey::of(files);
    let mut edits: Vec<Edits> = libraries.iter().map(Edits::new).collect();
    // The most used word gets the first of the names `fresh`.
    let mut rename = |words: Words, fresh: &mut dyn Iterator<Item = String>| {
        let is_in_library = |place: &&Place| place.file < libraries.len();
        let mut words = Vec::from_iter(words);
        words.retain(|(_, places)| places.iter().all(is_in_library));
        sort::by_key(&mut words, |(word, places)| (Reverse(places.len()), *word));
        for ((_, places), short) in words.into_iter().zip(fresh) {
            for Place { file, range, .. } in places {
                edits[*file].replace(range.clone(), short.as_str());
            }
        }
    };

    let (mut variables, mut members, mut others) = (HashMap::new(), Words::new(), Words::new());
    // The words that a function's variables must not become. Under `None`, those of no function.
    let mut taken = HashSet::new();
    for (word, places) in &survey.places {
        let has = |role: Role| places.iter().any(|place| place.role == role);
        let is_item = survey.items.contains(word) || survey.modules.contains(word);
        let is_lower = word.starts_with(char::is_lowercase);
        let may_be_foreign = is_among(word, PRELUDE)
            || is_among(word, STANDARD)
            || survey.imported.contains(word)
            || (survey.has_foreign_glob
                && (is_among(word, GLOBBED) || !(is_lower && is_surely_bound(places, files))));
        let ties = places
            .iter()
            .filter(|it| matches!(it.role, Role::Listed | Role::Pinned));
        let mut tied = HashSet::<_>::from_iter(ties.map(|place| place.function));
        if may_be_foreign || survey.items.contains(word) || !is_lower {
            tied.insert(None);
        }
        let (mut as_member, mut as_other) = (Vec::new(), Vec::new());
        for place in places {
            let is_untied = !tied.contains(&None) && !tied.contains(&place.function);
            match (place.role, place.function) {
                (Role::Member | Role::Tail, _) => as_member.push(place),
                (Role::Bare, Some(function)) if is_untied => {
                    let words: &mut Words = variables.entry(function).or_default();
                    words.entry(word).or_default().push(place);
                }
                _ => as_other.push(place),
            }
        }
        taken.extend(tied.into_iter().map(|function| (function, word.as_str())));
        // In `a::f`, `f` may be a module's function or a type's.
        if has(Role::Pinned) || (is_item && has(Role::Tail)) || word.len() == 1 {
            continue;
        }
        // `write!` calls it by name.
        if own.contains(word.as_str()) && word != "write_fmt" && !as_member.is_empty() {
            members.insert(word, as_member);
        }
        if (is_item || survey.fields.contains(word))
            && !may_be_foreign
            && !is_among(word, STANDARD_FIELDS)
        {
            others.insert(word, as_other);
        }
    }

    let is_member = |name: &String| {
        let mut places = survey.places.get(name).into_iter().flatten();
        places.any(|place| place.role != Role::Bare)
    };
    rename(members, &mut short_names().filter(|name| !is_member(name)));
    // Variables are in lower case, and must not meet a constant.
    let capitals = short_names().map(|name| name.to_uppercase());
    let is_free = |name: &String| !survey.places.contains_key(name) && !is_among(name, GLOBBED);
    rename(others, &mut capitals.filter(is_free));
    for (function, words) in variables {
        let is_taken = |name: &str| {
            [None, Some(function)]
                .iter()
                .any(|&it| taken.contains(&(it, name)))
        };
        rename(words, &mut short_names().filter(|name| !is_taken(name)));
    }
    edits.iter().map(Edits::apply).collect()
}

/// Whether a word that stands in `places` is given a type or a value somewhere, and is never
/// called. Then it is no function or module that a glob brings.
fn is_surely_bound(places: &[Place], files: &[Vec<Token>]) -> bool {
    let next = |place: &Place| {
        Some(
            tokens::around(&files[place.file], place.range.start)
                .last()?
                .ahead(1),
        )
    };
    let is_plain = |it: &&Place| matches!(it.role, Role::Bare | Role::Listed | Role::Path);
    let followers = HashSet::<_>::from_iter(places.iter().filter(is_plain).filter_map(next));
    (followers.contains(":") || followers.contains("=") || followers.contains("in"))
        && !followers.contains("(")
        && !followers.contains("::")
}
