//! The paths in the header of an `impl` or an alias.

use super::path::{Path, Role};
use syn::ext::IdentExt;
use syn::visit::{self, Visit};

pub fn name_of(ident: &syn::Ident) -> String {
    ident.unraw().to_string()
}

pub fn type_path(path: &syn::Path) -> Path {
    let segments = path.segments.iter().map(|segment| name_of(&segment.ident));
    Path {
        is_global: path.leading_colon.is_some(),
        ..Path::of(segments, Role::Type)
    }
}

/// The types and traits that a type is made of, apart from generic parameters.
pub struct TypePaths(Vec<Path>);

impl TypePaths {
    /// The outermost of them, behind any reference. Code can have a value of a type and leave its
    /// arguments to be inferred, but some code must name this.
    pub fn head(generics: &syn::Generics, of: &syn::Type) -> Vec<Path> {
        let path = match of {
            syn::Type::Reference(inner) => return Self::head(generics, &inner.elem),
            syn::Type::Paren(inner) => return Self::head(generics, &inner.elem),
            syn::Type::Path(syn::TypePath { qself: None, path }) => Some(path),
            syn::Type::TraitObject(object) => object.bounds.iter().find_map(|bound| match bound {
                syn::TypeParamBound::Trait(bound) => Some(&bound.path),
                _ => None,
            }),
            _ => None,
        };
        Self::collect(generics, |paths| paths.0.extend(path.map(type_path)))
    }

    /// For `From<A<B>>`, the path `A`.
    pub fn argument_heads(generics: &syn::Generics, of: &syn::Path) -> Vec<Path> {
        let arguments = of.segments.last().map(|last| &last.arguments);
        let Some(syn::PathArguments::AngleBracketed(list)) = arguments else {
            return Vec::new();
        };
        let head = |argument: &syn::GenericArgument| match argument {
            syn::GenericArgument::Type(of) => Self::head(generics, of),
            _ => Vec::new(),
        };
        list.args.iter().flat_map(head).collect()
    }

    pub fn collect(generics: &syn::Generics, visit: impl FnOnce(&mut Self)) -> Vec<Path> {
        let mut paths = Self(Vec::new());
        visit(&mut paths);
        let types = generics.type_params().map(|parameter| &parameter.ident);
        let constants = generics.const_params().map(|parameter| &parameter.ident);
        let parameters: Vec<_> = types.chain(constants).map(name_of).collect();
        paths
            .0
            .retain(|path| !parameters.contains(&path.segments[0]));
        paths.0
    }
}

impl<'ast> Visit<'ast> for TypePaths {
    fn visit_type_path(&mut self, path: &'ast syn::TypePath) {
        // `<A as B>::C` is some other type, which may be in use while `A` is not.
        if path.qself.is_none() {
            self.0.push(type_path(&path.path));
            visit::visit_type_path(self, path);
        }
    }

    fn visit_trait_bound(&mut self, bound: &'ast syn::TraitBound) {
        self.0.push(type_path(&bound.path));
    }

    fn visit_expr(&mut self, _length: &'ast syn::Expr) {}
}
