//! Turning a crate's syntax into nodes of the index.

use super::imports::{self, Import};
use super::index::{
    ExternCrate, Generated, Id, Impl, Index, Kind, Node, SOLUTION, Shape, Visibility,
};
use super::mentions::Mentions;
use super::path::{Path, Role, type_head};
use crate::bundle::syntax::{self, Header};
use crate::bundle::tokens::{self, Attribute, Token, text_at};
use std::rc::Rc;

/// The words that give an item an effect though nothing names it.
pub const ANCHORS: &str = "export_name global_allocator global_asm link_section no_mangle";

/// Adds the items among `tokens` to `module`.
pub fn add(index: &mut Index, tokens: &[Token], module: Id) {
    let krate = index.nodes[module].krate;
    for tokens in items(tokens) {
        let (attributes, code) = Attribute::leading(tokens);
        let (range, body) = (tokens::extent(tokens), &tokens[tokens.len() - 1].inner);
        let has = |name: &str| attributes.iter().any(|attribute| attribute.name() == name);
        let has_inner =
            |name| (Attribute::leading(body).0.iter()).any(|it| it.is_inner && it.name() == name);
        let placed = |node: Node| Node {
            visibility: visibility_of(code),
            is_conditional: has("cfg"),
            has_macro_use: has("macro_use") || has_inner("macro_use"),
            ..node
        };
        let (keyword, rest) = syntax::declaration(tokens);
        if keyword == "use"
            && let Some(leaves) = imports::leaves(imports::tree(rest), None)
        {
            let leaf = |import| index.push(placed(Node::import(import, krate, module)));
            let leaves = leaves.into_iter().map(leaf).collect();
            index.crates[krate].uses.push((range, leaves));
            continue;
        }
        if let ("crate", [_, _, ..]) = (keyword, rest) {
            let node = placed(extern_crate_node(&rest[..rest.len() - 1], krate, module));
            add_extern_crate(index, tokens, &rest[0].text, Node { range, ..node });
            continue;
        }

        let (mut kind, name) = classify(tokens);
        // It may be wrapped in `unsafe` or `cfg_attr`.
        let is_anchor = |it: &Attribute| tokens::has_any(it.content, ANCHORS);
        if has("used") || attributes.iter().any(is_anchor) {
            kind = Kind::Anchor;
        }
        // The solution stays whole, so there is no need to tell its members apart.
        let has_members = krate != SOLUTION && matches!(keyword, "impl" | "trait");
        let mentions = match keyword {
            "mod" => Mentions::default(),
            _ => Mentions::of(&tokens[..tokens.len() - usize::from(has_members)]),
        };
        let id = index.push(placed(Node {
            name,
            range,
            mentions: Rc::new(mentions),
            ..Node::new(kind, krate, Some(module))
        }));
        if index.nodes[id].is_macro() && krate != SOLUTION {
            index.split_methods(id, tokens);
        }
        if matches!(index.nodes[id].kind, Kind::Macro | Kind::Generated(_)) {
            index.crates[krate].macros.push(id);
            if has("macro_export") && keyword == "macro_rules" {
                index.crates[krate].exported.push(id);
            }
        }
        if keyword == "mod" {
            add(index, body, id);
        } else if has_members {
            add_members(index, body, id);
        }
    }
}

fn items(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    (syntax::parts(tokens).into_iter()).filter(|part| !Attribute::leading(part).1.is_empty())
}

fn add_members(index: &mut Index, tokens: &[Token], block: Id) {
    for tokens in items(tokens) {
        let (shape, name) = match syntax::declaration(tokens) {
            ("const" | "fn", rest) => (Shape::Value, text_at(rest, 0)),
            ("type", _) => (Shape::Type, ""),
            _ => (Shape::Generated, ""),
        };
        index.push(Node {
            name: name.to_owned(),
            range: tokens::extent(tokens),
            mentions: Rc::new(Mentions::of(tokens)),
            ..Node::new(Kind::Member(shape), index.nodes[block].krate, Some(block))
        });
    }
}

fn visibility_of(declaration: &[Token]) -> Visibility {
    match (text_at(declaration, 0), text_at(declaration, 1)) {
        ("pub", "(") => Visibility::Restricted,
        ("pub", _) => Visibility::Public,
        _ => Visibility::Private,
    }
}

fn classify(item: &[Token]) -> (Kind, String) {
    let (keyword, rest) = syntax::declaration(item);
    let name = text_at(rest, usize::from(text_at(rest, 0) == "mut"));
    let kind = match (keyword, rest) {
        ("mod", _) => Kind::Module,
        ("struct" | "union", _) => Kind::Type(Vec::new()),
        ("enum", [.., body]) => {
            let name = |variant| text_at(Attribute::leading(variant).1, 0).to_owned();
            Kind::Type(syntax::fields(&body.inner).into_iter().map(name).collect())
        }
        ("trait", _) => Kind::Trait,
        ("type", [_, rest @ ..]) => match syntax::generics(rest) {
            (generics, [sign, of @ ..]) if sign.is("=") => Kind::Alias(type_head(of, generics)),
            _ => Kind::Alias(None),
        },
        ("const" | "fn" | "static", _) if name != "_" => Kind::Value,
        ("macro_rules", [_, _, ..]) => Kind::Macro,
        _ => match tokens::each(item).find_map(Header::at) {
            Some(header) if keyword == "impl" => return (impl_kind(header), String::new()),
            _ => return (Kind::Generated(Generated::default()), String::new()),
        },
    };
    (kind, name.to_owned())
}

fn impl_kind(header: Header) -> Kind {
    let head = |tokens| type_head(tokens, header.generics);
    let (path, length) = Path::opening(header.of_trait).unzip();
    let arguments = syntax::fields(syntax::generics(&header.of_trait[length.unwrap_or(0)..]).0);
    Kind::Impl(Impl {
        of_trait: path.map(|path| path.in_role(Role::Type)),
        trait_arguments: arguments.into_iter().filter_map(head).collect(),
        self_head: head(header.self_type),
    })
}

/// `extern crate a as b;` imports as `use ::a as b;` does. `names` are what follows `crate`.
fn extern_crate_node(names: &[Token], krate: Id, module: Id) -> Node {
    let (written, leaf) = (&names[0].text, names[0].range.clone());
    let root = if written == "self" { "crate" } else { written };
    let path = Path {
        is_global: written != "self",
        head: leaf.clone(),
        ..Path::of([root], Role::Type)
    };
    let name = names[names.len() - 1].text.clone();
    Node::import(Import { leaf, path, name }, krate, module)
}

fn add_extern_crate(index: &mut Index, item: &[Token], crate_name: &str, node: Node) {
    let (attributes, code) = Attribute::leading(item);
    let lists = attributes.iter().filter(|it| it.name() == "macro_use");
    let macros = lists.flat_map(|it| tokens::list(it.arguments()));
    let (krate, has_macro_use) = (node.krate, node.has_macro_use);
    let externs = &mut index.crates[krate].externs;
    let target = match crate_name {
        "self" => Some(krate),
        _ => externs.get(crate_name).copied(),
    };
    if let Some(target) = target.filter(|_| node.parent == Some(krate)) {
        externs.insert(node.name.clone(), target);
    }
    let keyword = code.iter().find(|it| it.is("extern")).unwrap_or(&code[0]);
    let node = index.push(node);
    index.crates[krate].extern_crates.push(ExternCrate {
        node,
        crate_name: crate_name.to_owned(),
        target,
        has_macro_use,
        macros: macros.map(tokens::spelling).collect(),
        visibility: code[0].range.start..keyword.range.start,
    });
}
