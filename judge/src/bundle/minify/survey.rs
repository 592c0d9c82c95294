//! Where each name stands in a bundle and in what role, and which names must stay as they are.

use super::names::words;
use crate::bundle::prune::imports::UseTree;
use crate::bundle::tokens::{self, Attribute, Kind, Token, is_among, range_of, text_at};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use syn::ext::IdentExt;
use syn::visit::{self, Visit};

/// The words of attributes that are known to keep an item's names from the output and the linker.
const DISCREET: &str = "Clone Copy Default Eq Hash Ord PartialEq PartialOrd C align always cfg_attr \
    cold debug_assertions default derive enable inline never not repr target_feature track_caller \
    transparent";
/// The macros whose text is no part of an answer.
const COMPLAINTS: &str = "assert assert_eq assert_ne debug_assert debug_assert_eq debug_assert_ne \
    eprint eprintln panic unreachable";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Field,
    /// A method or an associated item.
    Member,
    /// Anything that a path can begin with.
    Item,
}

/// Whether what `Debug` shows, names included, may be part of an answer.
fn prints_debug(tokens: &[Token]) -> bool {
    tokens
        .iter()
        .enumerate()
        .any(|(at, token)| match token.kind {
            Kind::Literal => token.text.contains('?') && token.text.contains('{'),
            Kind::Group => {
                !is_among(text_at(tokens, at.wrapping_sub(2)), COMPLAINTS)
                    && prints_debug(&token.inner)
            }
            _ => {
                is_among(
                    &token.text,
                    "fmt debug_list debug_map debug_set debug_struct debug_tuple",
                ) && text_at(tokens, at + 1) == "("
                    && text_at(tokens, at.wrapping_sub(1)) != "fn"
            }
        })
}

pub struct Place {
    pub file: usize,
    pub range: Range<usize>,
}

#[derive(Default)]
pub struct Survey<'t> {
    file: usize,
    tokens: &'t [Token],
    modules: BTreeSet<String>,
    /// With the names of their enums.
    variants: BTreeSet<String>,
    /// The words of the imports from outside the bundle.
    pub imported: BTreeSet<String>,
    /// The places that have their role.
    noted: BTreeSet<(usize, usize)>,
    pub declared: BTreeSet<(Role, String)>,
    pub places: BTreeMap<(Role, String), Vec<Place>>,
    /// For each field that is written as in `Point { ref x }`, where its name would go.
    pub shorthands: BTreeMap<(usize, usize), usize>,
    /// The items' names that also stand where a member's does.
    pub maybe_members: BTreeSet<String>,
    pub pinned: BTreeSet<String>,
    /// With one, any item may come from outside.
    pub has_foreign_glob: bool,
}

impl Survey<'_> {
    /// The first look, at what is declared, imported and decorated.
    fn declare(&mut self, tokens: &[Token], prints_debug: bool, is_library: bool) {
        self.modules
            .extend(["crate", "self", "super"].map(String::from));
        let mut imports = Vec::new();
        tokens::walk(tokens, &mut |tokens, at| {
            let (rest, name) = (&tokens[at..], text_at(tokens, at + 1).to_owned());
            let mut items = rest.split_inclusive(|token| token.is("{") || token.is(";"));
            if let Some(attribute) = Attribute::opening(rest) {
                let inside = words(attribute.content);
                let is_discreet =
                    |word: &String| is_among(word, DISCREET) || (word == "Debug" && !prints_debug);
                if !is_among(attribute.name(), "allow cfg doc")
                    && !inside.iter().all(is_discreet)
                    && !attribute.is_inner
                {
                    self.pinned.extend(words(items.next().unwrap_or(rest)));
                }
            }
            match &*tokens[at].text {
                "use" => {
                    let tree = rest[1..].split(|token| token.is(";")).next();
                    imports.extend(
                        tree.and_then(UseTree::parse)
                            .iter()
                            .flat_map(UseTree::imports),
                    );
                }
                "mod" => _ = self.modules.insert(name.clone()),
                "enum" => {
                    let body = items.next().and_then(<[_]>::last);
                    let variants = body.into_iter().flat_map(|body| tokens::list(&body.inner));
                    let variants =
                        variants.map(|variant| text_at(Attribute::leading(variant).1, 0));
                    self.variants
                        .extend(variants.map(str::to_owned).chain([name.clone()]));
                }
                _ => {}
            }
        });
        let is_foreign =
            |head: &String| !self.modules.contains(head) && !self.variants.contains(head);
        imports.retain(|import| is_foreign(&import.path.segments[0]));
        for import in imports.into_iter().filter(|_| is_library) {
            // The names of intrinsics all begin with an underscore, and are nobody else's.
            self.has_foreign_glob |=
                import.name == "*" && !import.path.segments.contains(&"arch".into());
            self.imported
                .extend(import.path.segments.into_iter().chain([import.name]));
        }
    }

    fn note(&mut self, role: Role, ident: &syn::Ident) {
        let name = ident.unraw().to_string();
        let place = Place {
            file: self.file,
            range: range_of(ident),
        };
        self.noted.insert((self.file, place.range.start));
        self.places.entry((role, name)).or_default().push(place);
    }

    fn pin(&mut self, syntax: &impl syn::spanned::Spanned) {
        let inside = tokens::within(self.tokens, &range_of(syntax));
        self.pinned.extend(words(inside));
    }
}

impl<'t> Survey<'t> {
    /// The solution is the last of `files`.
    pub fn of(files: &'t [(syn::File, Vec<Token>)]) -> Self {
        let mut survey = Self::default();
        let prints_debug = files.iter().any(|(_, tokens)| prints_debug(tokens));
        for (file, (_, tokens)) in files.iter().enumerate() {
            survey.declare(tokens, prints_debug, file + 1 < files.len());
        }
        for (file, (syntax, tokens)) in files.iter().enumerate() {
            (survey.file, survey.tokens) = (file, tokens);
            survey.visit_file(syntax);
        }
        // `a::f` may be a module's function or a type's, so the two must share their fate.
        for (role, name) in survey.declared.clone() {
            if role == Role::Item
                && let Some(places) = survey.places.remove(&(Role::Member, name.clone()))
            {
                let all = survey.places.entry((role, name.clone())).or_default();
                all.extend(places);
                survey.maybe_members.insert(name);
            }
        }
        survey
    }

    fn define(&mut self, role: Role, ident: &syn::Ident) {
        self.declared.insert((role, ident.unraw().to_string()));
    }

    fn field(&mut self, field: &syn::Member, shorthand: Option<usize>) {
        if let syn::Member::Named(name) = field {
            self.note(Role::Field, name);
            let place = (self.file, range_of(name).start);
            self.shorthands
                .extend(shorthand.map(|start| (place, start)));
        }
    }

    fn member(&mut self, name: &syn::Ident) {
        self.define(Role::Member, name);
        self.note(Role::Member, name);
    }

    /// After `<T>`, even the first segment is a member.
    fn path(&mut self, path: &syn::Path, qualifier: Option<&syn::QSelf>) {
        let first_member = qualifier.map_or(usize::MAX, |qualifier| qualifier.position);
        let mut before: Option<String> = None;
        let mut is_item = path.leading_colon.is_none();
        for (at, segment) in path.segments.iter().enumerate() {
            let name = segment.ident.unraw().to_string();
            is_item &= at < first_member
                && before.as_ref().is_none_or(|before| {
                    let is_enum = before == "Self" || self.variants.contains(before);
                    let is_own =
                        self.modules.contains(before) || (is_enum && self.variants.contains(&name));
                    is_own && !self.imported.contains(before)
                });
            self.note(
                if is_item { Role::Item } else { Role::Member },
                &segment.ident,
            );
            self.visit_path_arguments(&segment.arguments);
            before = Some(name);
        }
        qualifier
            .iter()
            .for_each(|qualifier| self.visit_type(&qualifier.ty));
    }
}

impl<'ast> Visit<'ast> for Survey<'_> {
    /// Any that the other methods leave.
    fn visit_ident(&mut self, ident: &'ast syn::Ident) {
        let place = (self.file, range_of(ident).start);
        if !self.noted.contains(&place) {
            self.note(Role::Item, ident);
        }
    }

    fn visit_item(&mut self, item: &'ast syn::Item) {
        use syn::Item;
        match item {
            Item::Const(syn::ItemConst { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Mod(syn::ItemMod { ident, .. })
            | Item::Static(syn::ItemStatic { ident, .. })
            | Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Trait(syn::ItemTrait { ident, .. })
            | Item::Type(syn::ItemType { ident, .. }) => self.define(Role::Item, ident),
            Item::Fn(item) => self.define(Role::Item, &item.sig.ident),
            Item::Impl(_) | Item::Use(_) => {}
            _ => self.pin(item),
        }
        visit::visit_item(self, item);
    }

    fn visit_variant(&mut self, variant: &'ast syn::Variant) {
        self.define(Role::Item, &variant.ident);
        visit::visit_variant(self, variant);
    }

    fn visit_impl_item(&mut self, item: &'ast syn::ImplItem) {
        match item {
            syn::ImplItem::Const(item) => self.member(&item.ident),
            syn::ImplItem::Fn(item) => self.member(&item.sig.ident),
            syn::ImplItem::Type(item) => self.pin(&item.ident),
            _ => self.pin(item),
        }
        visit::visit_impl_item(self, item);
    }

    fn visit_trait_item(&mut self, item: &'ast syn::TraitItem) {
        match item {
            syn::TraitItem::Const(item) => self.member(&item.ident),
            syn::TraitItem::Fn(item) => self.member(&item.sig.ident),
            syn::TraitItem::Type(item) => self.pin(&item.ident),
            _ => self.pin(item),
        }
        visit::visit_trait_item(self, item);
    }

    fn visit_generic_argument(&mut self, argument: &'ast syn::GenericArgument) {
        match argument {
            syn::GenericArgument::AssocType(binding) => self.pin(&binding.ident),
            syn::GenericArgument::Constraint(binding) => self.pin(&binding.ident),
            _ => {}
        }
        visit::visit_generic_argument(self, argument);
    }

    fn visit_field(&mut self, field: &'ast syn::Field) {
        if let Some(name) = &field.ident {
            self.define(Role::Field, name);
            self.note(Role::Field, name);
        }
        visit::visit_field(self, field);
    }

    fn visit_member(&mut self, field: &'ast syn::Member) {
        self.field(field, None);
    }

    fn visit_field_value(&mut self, field: &'ast syn::FieldValue) {
        let shorthand = field
            .colon_token
            .is_none()
            .then(|| range_of(&field.expr).start);
        self.field(&field.member, shorthand);
        self.visit_expr(&field.expr);
    }

    fn visit_field_pat(&mut self, field: &'ast syn::FieldPat) {
        let shorthand = field
            .colon_token
            .is_none()
            .then(|| range_of(&field.pat).start);
        self.field(&field.member, shorthand);
        self.visit_pat(&field.pat);
    }

    fn visit_expr_method_call(&mut self, call: &'ast syn::ExprMethodCall) {
        self.note(Role::Member, &call.method);
        visit::visit_expr_method_call(self, call);
    }

    fn visit_path(&mut self, path: &'ast syn::Path) {
        self.path(path, None);
    }

    fn visit_expr_path(&mut self, path: &'ast syn::ExprPath) {
        self.path(&path.path, path.qself.as_ref());
    }

    fn visit_type_path(&mut self, path: &'ast syn::TypePath) {
        self.path(&path.path, path.qself.as_ref());
    }

    fn visit_expr(&mut self, expression: &'ast syn::Expr) {
        match expression {
            syn::Expr::Verbatim(_) => self.pin(expression),
            _ => visit::visit_expr(self, expression),
        }
    }

    /// It may be a shorthand, whose place is a field's too.
    fn visit_pat_ident(&mut self, pattern: &'ast syn::PatIdent) {
        self.note(Role::Item, &pattern.ident);
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_lifetime(&mut self, _: &'ast syn::Lifetime) {}

    fn visit_attribute(&mut self, _: &'ast syn::Attribute) {}

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        self.pin(&call.path);
        let Some(arguments) = tokens::expressions_of(call) else {
            return self.pin(call);
        };
        for argument in &arguments {
            match argument {
                // A format string, or an argument that is given to it by name.
                syn::Expr::Lit(_) | syn::Expr::Assign(_) => self.pin(argument),
                _ => self.visit_expr(argument),
            }
        }
    }
}
