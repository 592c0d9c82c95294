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

/// A piece of code, and the kind of fragment that it is.
type Phrase<'s> = (&'s str, &'static str);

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
    let mut survey = Survey::default();
    run.iter().for_each(|item| survey.visit_item(item));
    let inside = tokens::within(&tokens, &extent);
    let mut required = BTreeMap::<Phrase, Vec<Range<usize>>>::new();
    survey.tokens(inside, &mut |range| {
        required
            .entry((&source[range.clone()], "tt"))
            .or_default()
            .push(range)
    });
    let mut phrases = BTreeMap::<Phrase, Vec<Range<usize>>>::new();
    for (range, kind) in &survey.pieces {
        if !survey.has_variable(&tokens, range) {
            let places = phrases.entry((&source[range.clone()], kind)).or_default();
            places.push(range.clone());
        }
    }

    let text = Text::from(source);
    let mut edits = Edits::new(&text);
    let (mut matcher, mut arguments) = (String::new(), String::new());
    for (((code, kind), places), name) in choose(source, required, phrases)
        .into_iter()
        .zip(short_names_in_both_cases())
    {
        let end = if matches!(kind, "tt" | "item") {
            " "
        } else {
            ","
        };
        matcher += &format!("${name}:{kind}{end}");
        arguments += &format!("{code}{end}");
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
    required: BTreeMap<Phrase<'s>, Vec<Range<usize>>>,
    phrases: BTreeMap<Phrase<'s>, Vec<Range<usize>>>,
) -> Vec<(Phrase<'s>, Vec<Range<usize>>)> {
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
        let entry = (phrase.0.len() + phrase.1.len() + 2) as isize + length;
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

#[derive(Default)]
struct Survey {
    /// What may be abbreviated unless it has a variable, with its kind of fragment.
    pieces: Vec<(Range<usize>, &'static str)>,
    /// The words that may be variables or labels.
    variables: BTreeSet<String>,
}

impl Survey {
    /// Notes each token, or calls `require` if it cannot stay in the macro.
    fn tokens(&mut self, tokens: &[Token], require: &mut impl FnMut(Range<usize>)) {
        for (at, token) in tokens.iter().enumerate() {
            let back = |steps: usize| text_at(tokens, at.wrapping_sub(steps));
            if token.is("self") || captures_self(token) || is_rules(tokens, at) {
                require(token.range.clone());
                continue;
            }
            // In `x.0.$a`, the `0.` would be a number.
            if back(1) != "." || !back(2).starts_with(|first: char| first.is_ascii_digit()) {
                self.pieces.push((token.range.clone(), "tt"));
            }
            self.tokens(&token.inner, require);
        }
    }

    fn has_variable(&self, all: &[Token], range: &Range<usize>) -> bool {
        let mut found = false;
        tokens::walk(tokens::within(all, range), &mut |tokens, at| {
            let (token, before) = (&tokens[at], text_at(tokens, at.wrapping_sub(1)));
            found |= match token.kind {
                Kind::Literal => {
                    tokens::captured_names(&token.text).any(|name| self.variables.contains(name))
                }
                _ => {
                    !matches!(before, "." | "::")
                        && !token.is("self")
                        && self.variables.contains(&token.text)
                }
            };
        });
        found
    }
}

impl<'ast> Visit<'ast> for Survey {
    fn visit_pat_ident(&mut self, pattern: &'ast syn::PatIdent) {
        if pattern.ident != "None" {
            (self.variables).insert(pattern.ident.to_string().replace("r#", ""));
        }
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_label(&mut self, label: &'ast syn::Label) {
        self.variables.insert(label.name.to_string());
    }

    fn visit_vis_restricted(&mut self, visibility: &'ast syn::VisRestricted) {
        self.pieces.push((range_of(visibility), "vis"));
    }

    fn visit_item_use(&mut self, import: &'ast syn::ItemUse) {
        self.pieces.push((range_of(import), "item"));
    }

    fn visit_type(&mut self, written: &'ast syn::Type) {
        self.pieces.push((range_of(written), "ty"));
        visit::visit_type(self, written);
    }

    fn visit_expr(&mut self, expression: &'ast syn::Expr) {
        use syn::Expr;
        if let Expr::Call(_)
        | Expr::Field(_)
        | Expr::Index(_)
        | Expr::MethodCall(_)
        | Expr::Path(_) = expression
        {
            self.pieces.push((range_of(expression), "expr"));
        }
        visit::visit_expr(self, expression);
    }

    /// Its type is implied, and has no text.
    fn visit_receiver(&mut self, _: &'ast syn::Receiver) {}

    fn visit_attribute(&mut self, _: &'ast syn::Attribute) {}

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        let known = self.pieces.len();
        match tokens::expressions_of(call) {
            Some(arguments) => arguments.iter().for_each(|it| self.visit_expr(it)),
            None if call.path.is_ident("macro_rules") => {}
            None => {
                let inside = tokens::lex(&call.tokens.to_string()).unwrap_or_default();
                tokens::walk(&inside, &mut |tokens, at| {
                    if matches!(tokens[at].kind, Kind::Word | Kind::Lifetime) {
                        self.variables.insert(tokens[at].text.clone());
                    }
                });
            }
        }
        // A macro may take its arguments apart, so only their variables count.
        self.pieces.truncate(known);
    }
}
