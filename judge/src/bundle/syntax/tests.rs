//! Our few rules of grammar, against `syn`'s whole one.

use crate::bundle::text::Text;
use crate::bundle::{lexer, syntax, tokens};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use syn::spanned::Spanned;
use syn::token::Brace;
use syn::visit::{self, Visit};

/// By the offset of each `{`, where its statements, items or arms end.
#[derive(Default)]
struct Ends(HashMap<usize, Vec<usize>>);

impl Ends {
    fn add(&mut self, brace: &Brace, parts: &[impl Spanned]) {
        let ends = parts.iter().map(|part| part.span().byte_range().end);
        self.0
            .insert(brace.span.open().byte_range().start, ends.collect());
    }
}

impl Visit<'_> for Ends {
    fn visit_block(&mut self, block: &syn::Block) {
        self.add(&block.brace_token, &block.stmts);
        visit::visit_block(self, block);
    }

    fn visit_expr_match(&mut self, choice: &syn::ExprMatch) {
        self.add(&choice.brace_token, &choice.arms);
        visit::visit_expr_match(self, choice);
    }

    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Impl(it) => self.add(&it.brace_token, &it.items),
            syn::Item::Trait(it) => self.add(&it.brace_token, &it.items),
            syn::Item::Mod(it) => it.content.iter().for_each(|it| self.add(&it.0, &it.1)),
            _ => {}
        }
        visit::visit_item(self, item);
    }
}

/// The lines of `source` whose braces we split otherwise than `syn` does.
fn disagreements(source: &str) -> Option<Vec<usize>> {
    let source = format!("mod file {{ {source}\n}}");
    let mut expected = Ends::default();
    expected.visit_file(&syn::parse_file(&source).ok()?);
    let all = lexer::lex(&Text::of_file("", source.clone())).unwrap();
    let differs = |group: &tokens::Cursor| {
        let is_inner = |part: &[tokens::Token]| {
            part[0].is_inner_documentation() || part[0].is("#") && part[1].is("!")
        };
        let parts = syntax::parts(&group.inner)
            .into_iter()
            .filter(|it| !is_inner(it));
        Vec::from_iter(parts.map(|it| tokens::extent(it).end)) != expected.0[&group.range.start]
    };
    let groups = tokens::walk(&all).filter(|it| expected.0.contains_key(&it.range.start));
    let lines = groups
        .filter(differs)
        .map(|it| source[..=it.range.start].lines().count());
    Some(lines.collect())
}

/// `RUST_SOURCES` names another folder to try, such as Cargo's registry.
#[test]
fn parts_end_where_syn_ends_them() {
    let own = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared");
    let folder = std::env::var_os("RUST_SOURCES").map_or(own, PathBuf::from);
    let (mut files, mut faults) = (0, Vec::new());
    for entry in walkdir::WalkDir::new(folder).into_iter().flatten() {
        let is_rust = entry.path().extension() == Some("rs".as_ref());
        let source = is_rust.then(|| std::fs::read_to_string(entry.path()).ok());
        if let Some(lines) = source.flatten().and_then(|source| disagreements(&source)) {
            files += 1;
            faults.extend(
                lines
                    .iter()
                    .map(|line| format!("{}:{line}", entry.path().display())),
            );
        }
        proc_macro2::extra::invalidate_current_thread_spans();
    }
    assert!(
        files > 0 && faults.is_empty(),
        "of {files} files:\n{}",
        faults.join("\n")
    );
}

#[test]
fn so_do_those_that_are_easy_to_misread() {
    for body in [
        "if let n @ 1.. = a { b } c; if let 1..=2 = a { b } c",
        "a; b as *mut C<D, E>",
        "match a { 0 => b as for<'c> fn(&'c D) -> E, 1 => f as _ < g, 2 => h > i, _ => j }",
        "(a as usize) < b; f::<A, B>(c) < d; if a < b { c } else if d > e { f } g",
        "let f = |a, b| -> C<D, E> { a }; || a; move || { a }; a || b; for a in b.. { c } d",
        "match a { B | C if d < e => f, G { h } => { i } J => |k, l| m, _ => n::<O, P>() }",
        "'a: loop { b } unsafe { c }.d(); const { e } m! { f } n![g]; { h } *i = j",
        "let Some(a) = b else { return }; while let C { d } = e { f } if (G { h }) == i { j } k",
        "fn a<const N: usize = { 1 }>() -> B<{ N }> where C: D { e } struct F(G); union H { i: J } union.k",
        "if match a { _ => b } { c } d; if return { e } { f } g; if a? { b } c; if &&a == &b { c } d",
        "impl<A> !B for C<A> {} pub(crate) unsafe extern \"C\" fn d() {} static mut E: F<G, H> = I { j }; k",
    ] {
        let found = disagreements(&format!("fn f() {{ {body} }}"));
        assert_eq!(found.unwrap_or_else(|| vec![0]), [0; 0], "{body}");
    }
}
