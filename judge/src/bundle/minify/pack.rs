//! Abbreviating what a library repeats, as the variables of one macro around it.
//!
//! `macro_rules! packed { ($a:tt) => { fn f(n: $a) -> $a {…} } } packed! { usize }` expands to the
//! library as it was. But a variable that is passed to a macro is not the one of that name inside
//! it, so a variable is abbreviated in all its places or in none. No group that may hold one is
//! abbreviated whole, unless that is `self`, which always is.

use super::names::short_names_in_both_cases;
use crate::bundle::lexer::lex;
use crate::bundle::syntax;
use crate::bundle::text::{Edits, Text};
use crate::bundle::tokens::{self, Attribute, Kind, Token, captured_names, is_among};
use crate::sort;
use anyhow::Result;
use std::collections::{BTreeSet, BinaryHeap, HashMap};
use std::ops::Range;

/// The places of each token or group, by its text.
type Phrases<'s> = HashMap<&'s str, Vec<Range<usize>>>;

/// `text` is one module. Its longest run of items that may stand in a macro is put in one.
pub fn pack(text: &Text) -> Result<Text> {
    let (source, tokens) = (text.as_str(), lex(text)?);
    let items = syntax::parts(tokens.last().map_or(&[], |body| &body.inner));
    let runs = items.split(|item| Attribute::leading(item).1.is_empty() || !is_movable(item, true));
    let extent =
        |run: &[&[Token]]| Some(run.first()?[0].range.start..run.last()?.last()?.range.end);
    let Some(extent) = runs.filter_map(extent).max_by_key(Range::len) else {
        return Ok(text.clone());
    };
    let (run, mut variables) = (tokens::within(&tokens, &extent), Variables::default());
    variables.find(run, false);
    let mut phrases = [Phrases::new(), Phrases::new()];
    variables.sort(run, &mut |range, is_required| {
        let places = phrases[usize::from(is_required)].entry(&source[range.clone()]);
        places.or_default().push(range);
    });
    let [optional, required] = phrases;

    let mut edits = Edits::new(text);
    let (mut matcher, mut arguments) = (String::new(), String::new());
    let chosen = choose(source, required, optional).into_iter();
    for ((code, places), name) in chosen.zip(short_names_in_both_cases()) {
        matcher += &format!("${name}:tt ");
        arguments += &format!("{code} ");
        for place in places {
            edits.replace(place, format!(" ${name} "));
        }
    }
    edits.insert(
        extent.start,
        format!(" macro_rules!packed{{({matcher})=>{{"),
    );
    edits.insert(extent.end, format!("}}}}packed!{{{arguments}}}"));
    Ok(edits.apply())
}

/// Whether `tokens` mean the same when they come out of a macro.
fn is_movable(tokens: &[Token], in_module: bool) -> bool {
    tokens::each(tokens).all(|token| match &*token.text {
        "macro_export" | "stringify" => false,
        // In a function, it may use a variable from around it.
        "macro_rules" => in_module,
        // Such a format string must be passed whole, which would part it from other variables.
        _ if is_self(&token) => captured_names(&token).iter().all(|it| it == "self"),
        text if text.starts_with('$') => false,
        _ if token.is_rules() => !tokens::has_any(&token.inner, "macro_export"),
        _ => is_movable(&token.inner, in_module && token.back(2) == "mod"),
    })
}

/// Whether `token` is `self`, or a format string that captures it.
fn is_self(token: &Token) -> bool {
    token.is("self") || captured_names(token).iter().any(|it| it == "self")
}

/// The phrases that are worth a variable with the places that get it, the most used first.
fn choose<'s>(
    source: &str,
    required: Phrases<'s>,
    phrases: Phrases<'s>,
) -> Vec<(&'s str, Vec<Range<usize>>)> {
    // For each byte, the place around it that is abbreviated, and what the byte then costs.
    let mut owners: Vec<Range<usize>> = vec![0..0; source.len()];
    let mut costs = vec![1; source.len()];
    let mut chosen = Vec::new();
    let mut names = short_names_in_both_cases().peekable();
    let needed = required.len();
    let all: Vec<_> = [required, phrases]
        .into_iter()
        .flat_map(sort::entries)
        .collect();
    let bound = |number: usize| isize::MAX - isize::from(number >= needed);
    let mut queue: BinaryHeap<_> = (0..all.len()).map(|it| (bound(it), it)).collect();
    // What a phrase saves only shrinks as others are chosen, so the queue may hold old figures.
    while let Some((bound, number)) = queue.pop() {
        let (phrase, places) = &all[number];
        let length = 1 + names.peek().map_or(0, String::len) as isize;
        let is_open = |place: &&Range<usize>| owners[place.start].len() < place.len();
        let open: Vec<Range<usize>> = places.iter().filter(is_open).cloned().collect();
        let saved = |place: &Range<usize>| {
            let has_space = source[..place.start].ends_with([' ', '\n']);
            costs[place.clone()].iter().sum::<isize>() + isize::from(has_space) - length
        };
        let entry = (phrase.len() + ":tt ".len()) as isize + length;
        let gain = open.iter().map(saved).sum::<isize>() - entry;
        if number < needed || (gain > 0 && gain >= bound) {
            for place in &open {
                owners[place.clone()].fill(place.clone());
                costs[place.clone()].fill(0);
                costs[place.start] = length;
            }
            chosen.push((*phrase, open));
            names.next();
        } else if gain > 0 {
            queue.push((gain, number));
        }
    }
    for (_, places) in &mut chosen {
        places.retain(|place| owners[place.start] == *place);
    }
    chosen.retain(|(_, places)| !places.is_empty());
    sort::by_key(&mut chosen, |(_, places)| std::cmp::Reverse(places.len()));
    chosen
}

#[derive(Default)]
struct Variables {
    /// The words that may be variables or labels.
    all: BTreeSet<String>,
    /// Those that also stand in a format string or behind `r#`, and so cannot be abbreviated everywhere.
    fixed: BTreeSet<String>,
}

impl Variables {
    /// Adds the words that stand as they could in a pattern. `in_macro`, any word may.
    fn find(&mut self, tokens: &[Token], in_macro: bool) {
        for token in tokens::each(tokens) {
            let next = token.ahead(1);
            let may_bind = match token.kind {
                Kind::Lifetime => in_macro || next == ":",
                Kind::Word if in_macro => true,
                _ => {
                    token.is_name()
                        && !token.is_among("_ None Self crate super")
                        && !is_among(token.back(1), ". :: -> as")
                        && (next.is_empty() || is_among(next, ", : ; = => @ | || if in"))
                }
            };
            self.all.extend(may_bind.then(|| token.text.clone()));
            self.fixed.extend(captured_names(&token));
            if token.is_word() && token.range.len() > token.text.len() {
                self.fixed.insert(token.text.clone());
            }
            if !token.is_rules() && (in_macro || token.back(1) != "#") {
                self.find(&token.inner, in_macro || token.is_opaque());
            }
        }
    }

    /// Calls `note` with each token that may be abbreviated, and whether it must be. Tells whether
    /// there is a variable among `tokens`.
    fn sort(&self, tokens: &[Token], note: &mut impl FnMut(Range<usize>, bool)) -> bool {
        let mut has_any = false;
        for token in tokens::each(tokens) {
            if is_self(&token) || token.is_rules() {
                note(token.range.clone(), true);
                continue;
            }
            let has_variable = match token.kind {
                Kind::Group => self.sort(&token.inner, note),
                Kind::Literal => captured_names(&token)
                    .iter()
                    .any(|it| self.all.contains(it)),
                _ => !matches!(token.back(1), "." | "::") && self.all.contains(&token.text),
            };
            // In `x.0.$a`, the `0.` would be a number.
            let follows_number =
                token.back(1) == "." && token.back(2).starts_with(char::is_numeric);
            let may_pass = !has_variable || token.is_word() && !self.fixed.contains(&token.text);
            if may_pass && !follows_number && token.kind != Kind::Punct {
                note(token.range.clone(), false);
            }
            has_any |= has_variable;
        }
        has_any
    }
}
