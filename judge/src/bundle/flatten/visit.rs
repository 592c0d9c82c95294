//! The walk through a file's syntax, which goes only into what `cfg` leaves.

use super::branches::{Position, Remains};
use super::file::File;
use crate::bundle::tokens::{self, Attribute, range_of};
use syn::visit::{self, Visit};

impl File<'_> {
    fn visit_choice(&mut self, choice: &syn::ExprIf, position: Position) {
        match self.settle(choice, position) {
            None => visit::visit_expr_if(self, choice),
            Some(Remains::Nothing) => {}
            Some(Remains::Block(block)) => self.visit_block(block),
            Some(Remains::Chain(chain)) => self.visit_expr(chain),
        }
    }

    /// Removes `syntax` if its attributes switch it off, and tells whether it stays.
    fn keeps(&mut self, syntax: &impl syn::spanned::Spanned) -> bool {
        let mut range = range_of(syntax);
        let (attributes, _) = Attribute::leading(tokens::within(self.tokens, &range));
        if !attributes
            .iter()
            .any(|attribute| self.switches_off(attribute))
        {
            return true;
        }
        if let Some(comma) = tokens::next(self.tokens, range.end).filter(|next| next.is(",")) {
            range.end = comma.range.end;
        }
        self.remove(range);
        false
    }
}

/// The walk through a macro's arguments, whose branches and conditions stay as they are.
struct Places<'f, 'a>(&'f mut File<'a>);

impl<'ast> Visit<'ast> for Places<'_, '_> {
    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        self.0.visit_macro(call);
    }
}

/// Whether `pattern` moves all that it is given. `let _ = x` and `let ref y = x` leave `x` in place.
fn takes_value(pattern: &syn::Pat) -> bool {
    match pattern {
        syn::Pat::Ident(name) => name.by_ref.is_none(),
        syn::Pat::Type(typed) => takes_value(&typed.pat),
        syn::Pat::Tuple(tuple) => tuple.elems.iter().all(takes_value),
        _ => false,
    }
}

/// Visitor methods. Finding a range is costly, so it is spared where `$attributes` are empty.
macro_rules! visit_if_kept {
    ($($method:ident: $syntax:ident $(.$attributes:ident)?),*) => {$(
        fn $method(&mut self, syntax: &'ast syn::$syntax) {
            if $(syntax.$attributes.is_empty() ||)? self.keeps(syntax) {
                visit::$method(self, syntax);
            }
        }
    )*};
}

impl<'ast> Visit<'ast> for File<'_> {
    visit_if_kept!(visit_item: Item, visit_impl_item: ImplItem, visit_trait_item: TraitItem);
    visit_if_kept!(visit_field: Field.attrs, visit_field_value: FieldValue.attrs);
    visit_if_kept!(visit_variant: Variant.attrs, visit_arm: Arm.attrs);

    fn visit_block(&mut self, block: &'ast syn::Block) {
        for (at, statement) in block.stmts.iter().enumerate() {
            let is_plain = matches!(statement, syn::Stmt::Local(local) if local.attrs.is_empty());
            match statement {
                _ if !is_plain && !self.keeps(statement) => {}
                syn::Stmt::Expr(syn::Expr::If(choice), None) => {
                    // Without an `else`, it has no value to give.
                    let is_value = at + 1 == block.stmts.len() && choice.else_branch.is_some();
                    self.visit_choice(
                        choice,
                        if is_value {
                            Position::Value
                        } else {
                            Position::Statement
                        },
                    );
                }
                _ => self.visit_stmt(statement),
            }
        }
    }

    fn visit_local(&mut self, local: &'ast syn::Local) {
        match local.init.as_ref().map(|value| &*value.expr) {
            Some(syn::Expr::If(choice)) if takes_value(&local.pat) => {
                self.visit_pat(&local.pat);
                self.visit_choice(choice, Position::Value);
            }
            _ => visit::visit_local(self, local),
        }
    }

    fn visit_expr_if(&mut self, choice: &'ast syn::ExprIf) {
        self.visit_choice(choice, Position::Inside);
    }

    /// Outside other macros' definitions, these say where they stand.
    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        let name = call.path.segments.last().map(|last| last.ident.to_string());
        let value = match name.as_deref().filter(|_| call.tokens.is_empty()) {
            Some("line") if !self.text.as_str().contains("macro_rules! line") => {
                format!("{}u32", call.bang_token.span.start().line)
            }
            Some("module_path") => format!(
                "{:?}",
                self.context.package.crate_name.clone() + &self.folders.module
            ),
            _ => {
                return (tokens::expressions_of(call).iter().flatten())
                    .for_each(|it| Places(self).visit_expr(it));
            }
        };
        self.replace(range_of(call), value);
    }

    fn visit_item_mod(&mut self, module: &'ast syn::ItemMod) {
        match self.enter_module(module) {
            Ok(Some(folders)) => {
                let outer = std::mem::replace(&mut self.folders, folders);
                visit::visit_item_mod(self, module);
                self.folders = outer;
            }
            Ok(None) => {}
            Err(failure) => self.failure = self.failure.take().or(Some(failure)),
        }
    }
}
