//! Turning a crate's syntax into nodes of the index.

use super::imports::{Import, UseTree};
use super::index::{
    ExternCrate, Generated, Id, Index, Kind, Node, SOLUTION, Shape, UseItem, Visibility,
};
use super::mentions::Mentions;
use super::path::{Path, Role};
use super::types::{TypePaths, name_of, type_path};
use crate::bundle::tokens::{self, Attribute, Token, range_of, text_at};
use std::rc::Rc;
use syn::visit::Visit;
use syn::{ImplItem, Item, TraitItem};

/// The words that give an item an effect though nothing names it.
pub const ANCHORS: &str = "export_name global_allocator global_asm link_section no_mangle";

/// Adds `items` to `module`. `all` are the tokens of its crate.
pub fn add(index: &mut Index, items: &[Item], module: Id, all: &[Token]) {
    let krate = index.nodes[module].krate;
    for item in items {
        let range = range_of(item);
        let tokens = tokens::within(all, &range);
        let (attributes, declaration) = Attribute::leading(tokens);
        let has = |name: &str| attributes.iter().any(|attribute| attribute.name() == name);
        let visibility = visibility_of(declaration);
        let placed = |node: Node| Node {
            visibility,
            is_conditional: has("cfg"),
            has_macro_use: has("macro_use"),
            ..node
        };

        if let Item::Use(item) = item {
            let Some(tree) = UseTree::parse(tokens::within(
                all,
                &(range_of(&item.use_token).end..range.end - 1),
            )) else {
                continue;
            };
            let leaf = |import| index.push(placed(Node::import(import, krate, module)));
            let leaves = tree.imports().into_iter().map(leaf).collect();
            index.crates[krate].uses.push(UseItem {
                range,
                tree,
                leaves,
            });
            continue;
        }
        if let Item::ExternCrate(item) = item {
            let node = placed(Node {
                range,
                ..extern_crate_node(item, krate, module)
            });
            add_extern_crate(index, item, node);
            continue;
        }

        let (mut kind, name) = classify(item);
        if has("used") || attributes.iter().any(is_anchor) {
            kind = Kind::Anchor;
        }
        // The solution stays whole, so there is no need to tell its members apart.
        let members = if krate == SOLUTION {
            None
        } else {
            members_of(item)
        };
        let mentions = match &members {
            _ if matches!(item, Item::Mod(_)) => Mentions::default(),
            Some(_) => Mentions::of(&tokens[..tokens.len() - 1]),
            None => Mentions::of(tokens),
        };
        let defines_macros = matches!(kind, Kind::Macro | Kind::Generated(_));
        let node = Node {
            name,
            range,
            mentions: Rc::new(mentions),
            ..Node::new(kind, krate, Some(module))
        };
        let id = index.push(placed(node));

        if matches!(index.nodes[id].kind, Kind::Macro) && krate != SOLUTION {
            index.split_methods(id, tokens);
        }
        if defines_macros {
            index.crates[krate].macros.push(id);
            if has("macro_export") {
                index.crates[krate].exported.push(id);
            }
        }
        for ((name, shape), range) in members.into_iter().flatten() {
            let tokens = tokens::within(all, &range);
            let mentions = Rc::new(Mentions::of(tokens));
            index.push(Node {
                name,
                range,
                mentions,
                ..Node::new(Kind::Member(shape), krate, Some(id))
            });
        }
        if let Item::Mod(syn::ItemMod {
            content: Some((_, items)),
            ..
        }) = item
        {
            add(index, items, id, all);
        }
    }
}

/// It may be wrapped in `unsafe` or `cfg_attr`.
fn is_anchor(attribute: &Attribute) -> bool {
    let mut found = false;
    tokens::walk(attribute.content, &mut |tokens, at| {
        found |= tokens::is_among(&tokens[at].text, ANCHORS);
    });
    found
}

fn visibility_of(declaration: &[Token]) -> Visibility {
    match (text_at(declaration, 0), text_at(declaration, 1)) {
        ("pub", "(") => Visibility::Restricted,
        ("pub", _) => Visibility::Public,
        _ => Visibility::Private,
    }
}

fn classify(item: &Item) -> (Kind, String) {
    let (kind, name) = match item {
        Item::Mod(item) => (Kind::Module, &item.ident),
        Item::Struct(item) => (Kind::Type(Vec::new()), &item.ident),
        Item::Union(item) => (Kind::Type(Vec::new()), &item.ident),
        Item::Enum(item) => {
            let variants = item.variants.iter().map(|variant| name_of(&variant.ident));
            (Kind::Type(variants.collect()), &item.ident)
        }
        Item::Trait(item) => (Kind::Trait, &item.ident),
        Item::Type(item) => (
            Kind::Alias(TypePaths::head(&item.generics, &item.ty)),
            &item.ident,
        ),
        Item::Fn(item) => (Kind::Value, &item.sig.ident),
        Item::Static(item) => (Kind::Value, &item.ident),
        Item::Const(item) if item.ident != "_" => (Kind::Value, &item.ident),
        Item::Macro(syn::ItemMacro {
            ident: Some(name), ..
        }) => (Kind::Macro, name),
        Item::Impl(item) => {
            let implemented = item.trait_.as_ref().map(|(_, path, _)| path);
            let kind = Kind::Impl {
                trait_path: implemented.map(type_path),
                trait_arguments: (implemented.iter())
                    .flat_map(|path| TypePaths::argument_heads(&item.generics, path))
                    .collect(),
                self_head: TypePaths::head(&item.generics, &item.self_ty),
                self_parts: TypePaths::collect(&item.generics, |paths| {
                    paths.visit_type(&item.self_ty)
                }),
            };
            return (kind, String::new());
        }
        _ => return (Kind::Generated(Generated::default()), String::new()),
    };
    (kind, name_of(name))
}

/// Its name and its shape, and where it stands.
type Member = ((String, Shape), std::ops::Range<usize>);

fn members_of(item: &Item) -> Option<Vec<Member>> {
    let named = |name: &syn::Ident| (name_of(name), Shape::Value);
    let of_impl = |member: &ImplItem| match member {
        ImplItem::Fn(member) => named(&member.sig.ident),
        ImplItem::Const(member) => named(&member.ident),
        ImplItem::Type(_) => (String::new(), Shape::Type),
        _ => (String::new(), Shape::Generated),
    };
    let of_trait = |member: &TraitItem| match member {
        TraitItem::Fn(member) => named(&member.sig.ident),
        TraitItem::Const(member) => named(&member.ident),
        TraitItem::Type(_) => (String::new(), Shape::Type),
        _ => (String::new(), Shape::Generated),
    };
    Some(match item {
        Item::Impl(item) => (item.items.iter().map(|it| (of_impl(it), range_of(it)))).collect(),
        Item::Trait(item) => (item.items.iter().map(|it| (of_trait(it), range_of(it)))).collect(),
        _ => return None,
    })
}

/// `extern crate a as b;` imports as `use ::a as b;` does.
fn extern_crate_node(item: &syn::ItemExternCrate, krate: Id, module: Id) -> Node {
    let is_self = item.ident == "self";
    let written = name_of(&item.ident);
    let path = Path {
        is_global: !is_self,
        head: range_of(&item.ident),
        ..Path::of([if is_self { "crate" } else { &written }], Role::Type)
    };
    let name = name_of(item.rename.as_ref().map_or(&item.ident, |(_, name)| name));
    let leaf = path.head.clone();
    Node::import(Import { leaf, path, name }, krate, module)
}

fn add_extern_crate(index: &mut Index, item: &syn::ItemExternCrate, node: Node) {
    let (krate, crate_name) = (node.krate, name_of(&item.ident));
    let externs = &mut index.crates[krate].externs;
    let target = if item.ident == "self" {
        Some(krate)
    } else {
        externs.get(&crate_name).copied()
    };
    if let Some(target) = target.filter(|_| node.parent == Some(krate)) {
        externs.insert(node.name.clone(), target);
    }
    let keyword = range_of(&item.extern_token).start;
    let visibility = match item.vis {
        syn::Visibility::Inherited => keyword..keyword,
        _ => range_of(&item.vis).start..keyword,
    };
    let has_macro_use = node.has_macro_use;
    let node = index.push(node);
    index.crates[krate].extern_crates.push(ExternCrate {
        node,
        crate_name,
        target,
        has_macro_use,
        visibility,
    });
}
