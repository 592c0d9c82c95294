//! The walk through a file's syntax, which goes only into what `cfg` leaves.

use super::file::File;
use crate::bundle::tokens::{self, Attribute, range_of};
use syn::visit::{self, Visit};

impl File<'_> {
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
        range.end += usize::from(self.text.as_str()[range.end..].starts_with(','));
        self.remove(range);
        false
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

    fn visit_stmt(&mut self, statement: &'ast syn::Stmt) {
        let plain = matches!(statement, syn::Stmt::Local(local) if local.attrs.is_empty());
        if plain || self.keeps(statement) {
            visit::visit_stmt(self, statement);
        }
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
