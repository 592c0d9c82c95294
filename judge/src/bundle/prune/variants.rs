//! The code that never runs because it needs a variant that nothing constructs.

use crate::bundle::tokens::{self, is_among, range_of};
use std::ops::Range;
use syn::visit::{self, Visit};

/// The derives that construct no variant of their own accord. `#[default]` is looked for apart.
const DERIVES: &str = "Clone Copy Debug Default Eq Hash Ord PartialEq PartialOrd";

#[derive(Clone, Default)]
pub struct Variants {
    /// The variants that only code which names them can construct, by their crates
    /// and offsets, with their names.
    pub declared: Vec<((usize, usize), String)>,
    /// Where to name a variant is not to construct it. Each comes with its crate.
    pub patterns: Vec<(usize, Range<usize>)>,
    pub arms: Vec<Arm>,
}

/// An arm of a `match`, or the block of an `if let`.
#[derive(Clone)]
pub struct Arm {
    pub krate: usize,
    pub body: Range<usize>,
    /// The places of paths in its pattern. One of each list must have been constructed.
    pub needs: Vec<Vec<Range<usize>>>,
}

impl Variants {
    pub fn add(&mut self, krate: usize, file: &syn::File) {
        Survey { all: self, krate }.visit_file(file);
    }
}

struct Survey<'a> {
    all: &'a mut Variants,
    krate: usize,
}

impl Survey<'_> {
    fn arm(&mut self, pattern: &syn::Pat, body: impl FnOnce() -> Range<usize>) {
        let (krate, needs) = (self.krate, needs(pattern));
        if !needs.is_empty() {
            let body = body();
            self.all.arms.push(Arm { krate, body, needs });
        }
    }
}

impl<'ast> Visit<'ast> for Survey<'_> {
    /// A number can be transmuted into an enum that has no fields, or that has a `repr`.
    fn visit_item_enum(&mut self, item: &'ast syn::ItemEnum) {
        let is_plain = |attribute: &syn::Attribute| {
            let list = attribute.meta.require_list();
            let words = list.map_or(String::new(), |list| list.tokens.to_string());
            let mut words = words.split([',', ' ']).filter(|word| !word.is_empty());
            attribute.path().is_ident("derive") && words.all(|word| is_among(word, DERIVES))
        };
        let has_fields = (item.variants.iter()).any(|variant| !variant.fields.is_empty());
        if has_fields && item.attrs.iter().all(is_plain) {
            for variant in item.variants.iter().filter(|it| it.attrs.is_empty()) {
                let place = (self.krate, range_of(&variant.ident).start);
                self.all.declared.push((place, variant.ident.to_string()));
            }
        }
    }

    fn visit_pat(&mut self, pattern: &'ast syn::Pat) {
        if !needs(pattern).is_empty() {
            self.all.patterns.push((self.krate, range_of(pattern)));
        }
    }

    fn visit_arm(&mut self, arm: &'ast syn::Arm) {
        self.arm(&arm.pat, || range_of(&arm.body));
        visit::visit_arm(self, arm);
    }

    fn visit_expr_if(&mut self, choice: &'ast syn::ExprIf) {
        if let syn::Expr::Let(test) = &*choice.cond {
            self.arm(&test.pat, || {
                choice.then_branch.brace_token.span.join().byte_range()
            });
        }
        visit::visit_expr_if(self, choice);
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        for argument in tokens::expressions_of(call).unwrap_or_default() {
            self.visit_expr(&argument);
        }
    }
}

fn needs(pattern: &syn::Pat) -> Vec<Vec<Range<usize>>> {
    use syn::Pat;
    let own = |path: &syn::Path| vec![vec![range_of(path)]];
    let all = |patterns: &mut dyn Iterator<Item = &Pat>| patterns.flat_map(needs).collect();
    match pattern {
        Pat::Path(path) => own(&path.path),
        Pat::Struct(named) => own(&named.path),
        Pat::TupleStruct(tuple) => [own(&tuple.path), all(&mut tuple.elems.iter())].concat(),
        Pat::Tuple(tuple) => all(&mut tuple.elems.iter()),
        Pat::Reference(inner) => needs(&inner.pat),
        Pat::Paren(inner) => needs(&inner.pat),
        Pat::Ident(name) => match &name.subpat {
            Some((_, inner)) => needs(inner),
            None if name.ident.to_string().starts_with(char::is_uppercase) => {
                vec![vec![range_of(&name.ident)]]
            }
            None => Vec::new(),
        },
        Pat::Or(either) => {
            let cases = either.cases.iter().map(|case| needs(case).pop());
            let cases: Option<Vec<_>> = cases.collect();
            Vec::from_iter(cases.map(|cases| cases.concat()))
        }
        _ => Vec::new(),
    }
}
