//! Giving short names to the fields, methods and items that only the libraries mention.
//!
//! A word is replaced everywhere in one role or nowhere, which keeps the meaning as long as it
//! never names something from outside. So it stays if any one of its places could: the
//! solution's, an import's from another crate, or one in a macro or an attribute.

use super::names::short_names;
use super::survey::{Place, Role, Survey};
use crate::bundle::text::{Edits, Text};
use crate::bundle::tokens::{self, PRELUDE, is_among};
use std::collections::BTreeSet;

/// The rest of what can be named without an import.
const STANDARD: &str = "align_of align_of_val drop size_of size_of_val Err None Ok Some alloc core \
    std bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";
const STANDARD_FIELDS: &str = "end last start status stderr stdin stdout";

/// `own` are the names of the members that always mean a library's.
pub fn shorten(
    libraries: &[String],
    solution: &str,
    own: &BTreeSet<&str>,
) -> syn::Result<Vec<String>> {
    let sources = libraries.iter().map(String::as_str).chain([solution]);
    let files = sources.map(tokens::parse::<syn::File>);
    let files = files.collect::<syn::Result<Vec<_>>>()?;
    let survey = Survey::of(&files);
    let texts: Vec<Text> = libraries.iter().map(|code| code.as_str().into()).collect();
    let mut edits: Vec<Edits> = texts.iter().map(Edits::new).collect();
    let mut renamed_fields = BTreeSet::new();
    for role in [Role::Field, Role::Member, Role::Item] {
        let is_free = |name: &str, places: &[Place]| {
            let is_own = match role {
                Role::Field => !is_among(name, STANDARD_FIELDS),
                // `write!` calls it by name.
                Role::Member => own.contains(name) && name != "write_fmt",
                Role::Item => {
                    !(survey.has_foreign_glob
                        || is_among(name, PRELUDE)
                        || is_among(name, STANDARD))
                        && (own.contains(name) || !survey.maybe_members.contains(name))
                }
            };
            is_own
                && survey.declared.contains(&(role, name.to_owned()))
                && !survey.pinned.contains(name)
                && !(role == Role::Item && survey.imported.contains(name))
                && places.iter().all(|place| place.file < libraries.len())
        };
        let in_role = survey.places.iter().filter(|((of, _), _)| *of == role);
        let mut names: Vec<_> = in_role
            .filter(|((_, name), places)| is_free(name, places))
            .collect();
        names.sort_by_key(|(_, places)| std::cmp::Reverse(places.len()));
        let is_taken = |name: &String| {
            let has = |role: Role| survey.places.contains_key(&(role, name.clone()));
            survey.pinned.contains(name)
                || survey.maybe_members.contains(name)
                || has(role)
                || (role == Role::Item && has(Role::Member))
        };
        // Variables are in lower case, and must not meet a constant.
        let fresh = short_names().flat_map(|name| match role {
            Role::Field => vec![name.to_uppercase(), name],
            Role::Member => vec![name],
            Role::Item => vec![name.to_uppercase()],
        });
        let mut fresh = fresh.filter(|name| !is_taken(name)).peekable();
        for ((_, name), places) in names {
            let Some(short) = fresh.next_if(|short| short.len() < name.len()) else {
                continue;
            };
            if role == Role::Field {
                renamed_fields.insert(name);
            }
            for Place { file, range } in places {
                match survey.shorthands.get(&(*file, range.start)) {
                    Some(&start) if role == Role::Field => {
                        edits[*file].insert(start, format!("{short}:"))
                    }
                    Some(&start) if !renamed_fields.contains(name) => {
                        // The variable of a field that keeps its name.
                        edits[*file].insert(start, format!("{name}:"));
                        edits[*file].replace(range.clone(), short.as_str());
                    }
                    _ => edits[*file].replace(range.clone(), short.as_str()),
                }
            }
        }
    }
    let edited = edits.iter().map(|edits| edits.apply().as_str().to_owned());
    Ok(edited.collect())
}
