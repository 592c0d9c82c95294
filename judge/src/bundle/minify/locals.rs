//! Giving local variables and parameters the shortest names.
//!
//! A name is changed only where the syntax shows a variable in scope. If it also appears where
//! there is no syntax to go by, as in most macros, it stays as it is throughout its function.

use super::names::{short_names, words};
use crate::bundle::text::{Edits, Text};
use crate::bundle::tokens::{self, Token, range_of};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use syn::visit::{self, Visit};

/// The words `reserved` are never taken for variables.
pub fn shorten(source: &str, reserved: BTreeSet<String>) -> syn::Result<String> {
    let (file, tokens) = tokens::parse::<syn::File>(source)?;
    let text = Text::from(source);
    let mut renamer = Renamer {
        tokens: &tokens,
        reserved,
        edits: Edits::new(&text),
        function: None,
    };
    renamer.visit_file(&file);
    Ok(renamer.edits.apply().as_str().to_owned())
}

struct Renamer<'a> {
    tokens: &'a [Token],
    reserved: BTreeSet<String>,
    edits: Edits<'a>,
    /// The outermost function around what is being visited.
    function: Option<Function>,
}

#[derive(Default)]
struct Function {
    in_scope: Vec<String>,
    /// Where each name stands for a variable.
    places: BTreeMap<String, Vec<Range<usize>>>,
    /// Where a variable's name is a field's too, as in `Point { x }`.
    shorthands: Vec<(usize, String)>,
    pinned: BTreeSet<String>,
}

impl Renamer<'_> {
    fn in_function(&mut self, range: Range<usize>, visit: impl FnOnce(&mut Self)) {
        if self.function.is_some() {
            return self.scoped(visit);
        }
        self.function = Some(Function::default());
        visit(self);
        let Function {
            places,
            shorthands,
            pinned,
            ..
        } = self.function.take().unwrap_or_default();

        let taken = words(tokens::within(self.tokens, &range));
        let mut fresh =
            short_names().filter(|name| !taken.contains(name) && !self.reserved.contains(name));
        let mut names: Vec<_> = places
            .iter()
            .filter(|(name, _)| name.len() > 1 && !pinned.contains(*name))
            .collect();
        names.sort_by_key(|(_, places)| std::cmp::Reverse(places.len()));
        for ((name, places), short) in names.into_iter().zip(&mut fresh) {
            for (at, _) in shorthands.iter().filter(|(_, field)| field == name) {
                self.edits.insert(*at, format!("{name}:"));
            }
            places
                .iter()
                .for_each(|place| self.edits.replace(place.clone(), short.as_str()));
        }
    }

    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let depth = self
            .function
            .as_ref()
            .map_or(0, |function| function.in_scope.len());
        visit(self);
        self.function
            .iter_mut()
            .for_each(|function| function.in_scope.truncate(depth));
    }

    fn note_variable(&mut self, ident: &syn::Ident) {
        let name = ident.to_string();
        if let Some(function) = self
            .function
            .as_mut()
            .filter(|function| function.in_scope.contains(&name))
        {
            function
                .places
                .entry(name)
                .or_default()
                .push(range_of(ident));
        }
    }

    fn note_shorthand(&mut self, at: usize, field: &syn::Member) {
        if let (Some(function), syn::Member::Named(name)) = (&mut self.function, field) {
            function.shorthands.push((at, name.to_string()));
        }
    }

    fn pin(&mut self, range: Range<usize>) {
        if let Some(function) = &mut self.function {
            function
                .pinned
                .extend(words(tokens::within(self.tokens, &range)));
        }
    }
}

impl<'ast> Visit<'ast> for Renamer<'_> {
    fn visit_item_fn(&mut self, item: &'ast syn::ItemFn) {
        self.in_function(range_of(item), |this| visit::visit_item_fn(this, item));
    }

    fn visit_impl_item_fn(&mut self, item: &'ast syn::ImplItemFn) {
        self.in_function(range_of(item), |this| visit::visit_impl_item_fn(this, item));
    }

    fn visit_trait_item_fn(&mut self, item: &'ast syn::TraitItemFn) {
        self.in_function(range_of(item), |this| {
            visit::visit_trait_item_fn(this, item)
        });
    }

    fn visit_pat_ident(&mut self, pattern: &'ast syn::PatIdent) {
        let name = pattern.ident.to_string();
        let is_variable =
            name.starts_with(|c: char| c.is_lowercase() || c == '_') && !name.contains('#');
        if let Some(function) = self
            .function
            .as_mut()
            .filter(|_| is_variable && !self.reserved.contains(&name))
        {
            function.in_scope.push(name);
            self.note_variable(&pattern.ident);
        }
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_expr_path(&mut self, path: &'ast syn::ExprPath) {
        if let Some(ident) = path.path.get_ident().filter(|_| path.qself.is_none()) {
            self.note_variable(ident);
        }
    }

    fn visit_field_value(&mut self, field: &'ast syn::FieldValue) {
        if field.colon_token.is_none() {
            self.note_shorthand(range_of(&field.expr).start, &field.member);
        }
        visit::visit_field_value(self, field);
    }

    fn visit_field_pat(&mut self, field: &'ast syn::FieldPat) {
        if field.colon_token.is_none() {
            self.note_shorthand(range_of(&field.pat).start, &field.member);
        }
        visit::visit_field_pat(self, field);
    }

    // In these three, the value is read before the pattern binds its names.

    fn visit_local(&mut self, local: &'ast syn::Local) {
        local
            .init
            .iter()
            .for_each(|init| self.visit_local_init(init));
        // Whether a conditional variable hides a function is for the online judge to say.
        if !local.attrs.is_empty() {
            self.pin(range_of(&local.pat));
        }
        self.visit_pat(&local.pat);
    }

    fn visit_expr_let(&mut self, test: &'ast syn::ExprLet) {
        self.visit_expr(&test.expr);
        self.visit_pat(&test.pat);
    }

    fn visit_expr_for_loop(&mut self, each: &'ast syn::ExprForLoop) {
        self.visit_expr(&each.expr);
        self.scoped(|this| {
            this.visit_pat(&each.pat);
            this.visit_block(&each.body);
        });
    }

    fn visit_expr_if(&mut self, choice: &'ast syn::ExprIf) {
        self.scoped(|this| {
            this.visit_expr(&choice.cond);
            this.visit_block(&choice.then_branch);
        });
        choice
            .else_branch
            .iter()
            .for_each(|(_, otherwise)| self.visit_expr(otherwise));
    }

    fn visit_expr_while(&mut self, repeat: &'ast syn::ExprWhile) {
        self.scoped(|this| visit::visit_expr_while(this, repeat));
    }

    fn visit_expr_closure(&mut self, closure: &'ast syn::ExprClosure) {
        self.scoped(|this| visit::visit_expr_closure(this, closure));
    }

    fn visit_arm(&mut self, arm: &'ast syn::Arm) {
        self.scoped(|this| visit::visit_arm(this, arm));
    }

    fn visit_block(&mut self, block: &'ast syn::Block) {
        // An item in a block hides a variable of its name from further out.
        for statement in &block.stmts {
            match statement {
                syn::Stmt::Item(syn::Item::Fn(item)) => self.pin(range_of(&item.sig.ident)),
                syn::Stmt::Item(item) => self.pin(range_of(item)),
                _ => {}
            }
        }
        self.scoped(|this| visit::visit_block(this, block));
    }

    fn visit_expr(&mut self, expression: &'ast syn::Expr) {
        match expression {
            syn::Expr::Verbatim(_) => self.pin(range_of(expression)),
            _ => visit::visit_expr(self, expression),
        }
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        let Some(arguments) = tokens::expressions_of(call) else {
            return self.pin(range_of(call));
        };
        for argument in &arguments {
            match argument {
                // A format string, or an argument that is given to it by name.
                syn::Expr::Lit(_) | syn::Expr::Assign(_) => self.pin(range_of(argument)),
                _ => self.visit_expr(argument),
            }
        }
    }
}
