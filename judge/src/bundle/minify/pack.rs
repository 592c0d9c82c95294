//! Abbreviating what a library repeats, as the variables of one macro around it.
//!
//! `macro_rules! packed { ($a:tt) => { fn f(n: $a) -> $a {…} } } packed! { usize }` expands to the
//! library as it was. But a variable that is passed to a macro is not the one of that name inside
//! it, so no variable is abbreviated, apart from `self`, which always is.

use super::names::{short_names_in_both_cases, words};
use crate::bundle::text::{Edits, Text};
use crate::bundle::tokens::{self, Kind, Token, range_of, text_at};
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};
use std::ops::Range;
use syn::visit::{self, Visit};

/// The places of each token or group, by its text.
type Phrases<'s> = BTreeMap<&'s str, Vec<Range<usize>>>;

/// `source` is one module. Its longest run of items that may stand in a macro is put in one.
pub fn pack(source: &str) -> syn::Result<String> {
    let (module, tokens) = tokens::parse::<syn::ItemMod>(source)?;
    let items = module.content.map(|(_, items)| items).unwrap_or_default();
    let runs = items.split(|item| !is_movable(tokens::within(&tokens, &range_of(item)), true));
    let extent = |run: &[syn::Item]| Some(range_of(run.first()?).start..range_of(run.last()?).end);
    let runs = runs.filter_map(|run| Some((run, extent(run)?)));
    let Some((run, extent)) = runs.max_by_key(|(_, extent)| extent.len()) else {
        return Ok(source.to_owned());
    };
    let mut variables = Variables::default();
    run.iter().for_each(|item| variables.visit_item(item));
    let mut phrases = [Phrases::new(), Phrases::new()];
    variables.sort(
        tokens::within(&tokens, &extent),
        &mut |range, is_required| {
            let places = phrases[usize::from(is_required)].entry(&source[range.clone()]);
            places.or_default().push(range);
        },
    );
    let [optional, required] = phrases;

    let text = Text::from(source);
    let mut edits = Edits::new(&text);
    let (mut matcher, mut arguments) = (String::new(), String::new());
    let chosen = choose(source, required, optional).into_iter();
    for ((code, places), name) in chosen.zip(short_names_in_both_cases()) {
        matcher += &format!("${name}:tt ");
        arguments += &format!("{code} ");
        for place in places {
            edits.replace(place, format!(" ${name} "));
        }
    }
    let body = edits.apply_to(extent.clone());
    Ok(format!(
        "{} macro_rules!packed{{({matcher})=>{{{}}}}}packed!{{{arguments}}}{}",
        &source[..extent.start],
        body.as_str(),
        &source[extent.end..]
    ))
}

/// Whether `tokens` mean the same when they come out of a macro.
fn is_movable(tokens: &[Token], in_module: bool) -> bool {
    tokens
        .iter()
        .enumerate()
        .all(|(at, token)| match &*token.text {
            "macro_export" | "stringify" => false,
            // In a function, it may use a variable from around it.
            "macro_rules" => in_module,
            // Such a format string must be passed whole, which would part it from other variables.
            text if captures_self(token) => tokens::captured_names(text).all(|name| name == "self"),
            text if text.starts_with('$') => false,
            _ if is_rules(tokens, at) => !words(&token.inner).contains("macro_export"),
            _ => is_movable(
                &token.inner,
                in_module && text_at(tokens, at.wrapping_sub(2)) == "mod",
            ),
        })
}

fn captures_self(token: &Token) -> bool {
    token.kind == Kind::Literal && tokens::captured_names(&token.text).any(|name| name == "self")
}

fn is_rules(tokens: &[Token], at: usize) -> bool {
    text_at(tokens, at.wrapping_sub(3)) == "macro_rules"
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
    let all: Vec<_> = required.into_iter().chain(phrases).collect();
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
    chosen.sort_by_key(|(_, places)| std::cmp::Reverse(places.len()));
    chosen
}

/// The words that may be variables or labels.
#[derive(Default)]
struct Variables(BTreeSet<String>);

impl Variables {
    /// Calls `note` with each token that may be abbreviated, and whether it must be. Tells whether
    /// there is a variable among `tokens`.
    fn sort(&self, tokens: &[Token], note: &mut impl FnMut(Range<usize>, bool)) -> bool {
        let mut has_any = false;
        for (at, token) in tokens.iter().enumerate() {
            let back = |steps: usize| text_at(tokens, at.wrapping_sub(steps));
            if token.is("self") || captures_self(token) || is_rules(tokens, at) {
                note(token.range.clone(), true);
                continue;
            }
            let has_variable = match token.kind {
                Kind::Group => self.sort(&token.inner, note),
                Kind::Literal => tokens::captured_names(&token.text).any(|it| self.0.contains(it)),
                _ => !matches!(back(1), "." | "::") && self.0.contains(&token.text),
            };
            // In `x.0.$a`, the `0.` would be a number.
            let follows_number =
                back(1) == "." && back(2).starts_with(|it: char| it.is_ascii_digit());
            if !has_variable && !follows_number {
                note(token.range.clone(), false);
            }
            has_any |= has_variable;
        }
        has_any
    }
}

impl<'ast> Visit<'ast> for Variables {
    fn visit_pat_ident(&mut self, pattern: &'ast syn::PatIdent) {
        if pattern.ident != "None" {
            self.0.insert(pattern.ident.to_string().replace("r#", ""));
        }
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_label(&mut self, label: &'ast syn::Label) {
        self.0.insert(label.name.to_string());
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        match tokens::expressions_of(call) {
            Some(arguments) => arguments.iter().for_each(|it| self.visit_expr(it)),
            None if call.path.is_ident("macro_rules") => {}
            None => {
                let inside = tokens::lex(&call.tokens.to_string()).unwrap_or_default();
                tokens::walk(&inside, &mut |tokens, at| {
                    if matches!(tokens[at].kind, Kind::Word | Kind::Lifetime) {
                        self.0.insert(tokens[at].text.clone());
                    }
                });
            }
        }
    }
}
