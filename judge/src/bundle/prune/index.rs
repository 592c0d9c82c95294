//! Every item of every inlined crate, as one tree of nodes per crate.

use super::generated::Generated;
use super::imports::{Import, UseTree};
use super::items;
use super::mentions::Mentions;
use super::path::Path;
use crate::bundle::packages::Package;
use crate::bundle::text::Text;
use crate::bundle::tokens::{self, Token};
use anyhow::Result;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

/// An index into [`Index::nodes`]. A crate's root has the same number as the crate.
pub type Id = usize;

/// The solution's crate, and its root.
pub const SOLUTION: Id = 0;

pub enum Kind {
    Module {
        has_macro_use: bool,
    },
    /// A crate that is not inlined. Every path into it ends here.
    External,
    /// A struct, a union or an enum, with the enum's variants.
    Type(Vec<String>),
    Trait,
    /// `type A = B<C>;`, with the paths `B` and `C`.
    Alias(Vec<Path>),
    /// A function, a constant or a static.
    Value,
    /// A static or function that the linker or the compiler looks for.
    Anchor,
    Macro,
    /// A macro's invocation, or another item that is known by its tokens alone.
    Generated(Generated),
    /// `targets` is `None` until resolved, and empty for a name from the standard library.
    Import {
        import: Import,
        targets: Option<Vec<Id>>,
    },
    Impl {
        trait_path: Option<Path>,
        trait_arguments: Vec<Path>,
        self_type: Vec<Path>,
    },
    Member(Shape),
}

/// What can mention an item of a trait or an `impl`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Method {
        /// Apart from `self`.
        arguments: usize,
    },
    /// A constant, or a function without `self`.
    Associated,
    /// These two stay as long as their block does.
    Type,
    Generated,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visibility {
    Private,
    Restricted,
    Public,
}

pub struct Node {
    pub kind: Kind,
    pub name: String,
    /// The crate in whose text it stands.
    pub krate: Id,
    /// Empty for an import that is only part of an item.
    pub range: Range<usize>,
    pub parent: Option<Id>,
    pub children: Vec<Id>,
    pub visibility: Visibility,
    /// Whether it may be absent, and so cannot be counted on to hide another item of its name.
    pub is_conditional: bool,
    pub mentions: Rc<Mentions>,
}

impl Node {
    pub fn new(kind: Kind, krate: Id, parent: Option<Id>) -> Self {
        Self {
            kind,
            name: String::new(),
            krate,
            range: 0..0,
            parent,
            children: Vec::new(),
            visibility: Visibility::Public,
            is_conditional: false,
            mentions: Rc::default(),
        }
    }

    pub fn import(import: Import, krate: Id, module: Id) -> Self {
        let mentions = Mentions {
            paths: vec![import.path.clone()],
            ..Mentions::default()
        };
        Self {
            name: import.name.clone(),
            mentions: Rc::new(mentions),
            ..Self::new(
                Kind::Import {
                    import,
                    targets: None,
                },
                krate,
                Some(module),
            )
        }
    }

    pub fn is_module(&self) -> bool {
        matches!(self.kind, Kind::Module { .. })
    }
}

/// A `use` item, whose leaves are nodes.
pub struct UseItem {
    pub range: Range<usize>,
    pub tree: UseTree,
    pub leaves: Vec<Id>,
}

/// An `extern crate` item.
pub struct ExternCrate {
    pub node: Id,
    pub crate_name: String,
    /// The root of that crate, unless it is part of the standard library.
    pub target: Option<Id>,
    pub has_macro_use: bool,
    pub visibility: Range<usize>,
}

#[derive(Default)]
pub struct Crate {
    pub text: Text,
    pub tokens: Vec<Token>,
    /// The crates that its paths may begin with.
    pub externs: BTreeMap<String, Id>,
    /// What may define a macro by example, in the order of the text.
    pub macros: Vec<Id>,
    /// The macros with `#[macro_export]`.
    pub exported: Vec<Id>,
    pub uses: Vec<UseItem>,
    pub extern_crates: Vec<ExternCrate>,
}

pub struct Index<'a> {
    pub packages: &'a [Package],
    pub crates: Vec<Crate>,
    pub nodes: Vec<Node>,
}

impl<'a> Index<'a> {
    /// `texts` are the flattened crates, one for each package.
    pub fn new(packages: &'a [Package], texts: Vec<Text>) -> Result<Self> {
        let mut index = Self {
            packages,
            crates: Vec::new(),
            nodes: Vec::new(),
        };
        for (krate, package) in packages.iter().enumerate() {
            let inlined = package.treatment.is_inlined();
            let kind = if inlined {
                Kind::Module {
                    has_macro_use: false,
                }
            } else {
                Kind::External
            };
            index.nodes.push(Node::new(kind, krate, None));
            index.crates.push(Crate {
                externs: package.dependencies.clone(),
                ..Crate::default()
            });
        }
        for (krate, text) in texts.into_iter().enumerate() {
            let (file, tokens) = tokens::parse::<syn::File>(text.as_str()).map_err(|error| {
                let place = text.place(error.span().byte_range().start);
                crate::bundle::Refusal(format!(
                    "{place}: this is not valid Rust once inlined: {error}"
                ))
            })?;
            items::add(&mut index, &file.items, krate, &tokens);
            index.crates[krate].text = text;
            index.crates[krate].tokens = tokens;
        }
        index.resolve_imports();
        index.study_generated_items();
        index.resolve_imports();
        Ok(index)
    }

    pub fn push(&mut self, node: Node) -> Id {
        let id = self.nodes.len();
        if let Some(parent) = node.parent {
            self.nodes[parent].children.push(id);
        }
        self.nodes.push(node);
        id
    }

    /// `id`, its parent, and so on up to its crate's root.
    pub fn ancestry(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| self.nodes[id].parent)
    }

    /// The module in which the paths of `id` are read.
    pub fn scope_of(&self, id: Id) -> Id {
        self.ancestry(id)
            .skip(1)
            .find(|&outer| self.nodes[outer].is_module())
            .unwrap_or(id)
    }

    /// Whether code in the crate `user` can hold values of the crate `used`.
    pub fn depends_on(&self, user: Id, used: Id) -> bool {
        let mut dependencies = self.packages[user].dependencies.values();
        user == used || dependencies.any(|&next| self.depends_on(next, used))
    }

    pub fn tokens_of(&self, id: Id) -> &[Token] {
        let node = &self.nodes[id];
        tokens::within(&self.crates[node.krate].tokens, &node.range)
    }
}
