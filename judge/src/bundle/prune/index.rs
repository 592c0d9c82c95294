//! Every item of every inlined crate, as one tree of nodes per crate.

use super::imports::Import;
use super::mentions::Mentions;
use super::path::Path;
use crate::bundle::package::Package;
use crate::bundle::text::Text;
use crate::bundle::tokens::{self, Token};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;
use std::rc::Rc;

/// An index into [`Index::nodes`]. A crate's root has the same number as the crate.
pub type Id = usize;

/// The solution's crate, and its root.
pub const SOLUTION: Id = 0;

/// A crate, and an offset in its text.
pub type Place = (Id, usize);

/// A crate, and a part of its text.
pub type Region = (Id, Range<usize>);

/// For each byte of each crate, whether it is in some region.
#[derive(Default)]
pub struct Regions(Vec<Vec<bool>>);

impl Regions {
    pub fn add(&mut self, krate: Id, range: Range<usize>) {
        self.0.resize(self.0.len().max(krate + 1), Vec::new());
        let bytes = &mut self.0[krate];
        bytes.resize(bytes.len().max(range.end), false);
        bytes[range].fill(true);
    }

    pub fn holds(&self, (krate, offset): Place) -> bool {
        self.0.get(krate).and_then(|bytes| bytes.get(offset)) == Some(&true)
    }
}

pub const GENERATED: &str = "!";

#[derive(Clone)]
pub enum Kind {
    Module,
    /// A crate that is not inlined. Every path into it ends here.
    External,
    /// A struct, a union or an enum, with the enum's variants.
    Type(Vec<String>),
    Trait,
    /// `type A = B<C>;`, with the path `B`.
    Alias(Option<Path>),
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
    Impl(Impl),
    Member(Shape),
    /// A method of this trait, in an `impl` that a macro writes.
    Template(Path),
}

/// The paths in the header of an `impl`.
#[derive(Clone)]
pub struct Impl {
    pub of_trait: Option<Path>,
    pub trait_arguments: Vec<Path>,
    /// For `&A<B>`, the path `A`, if that is no generic parameter.
    pub self_head: Option<Path>,
}

/// What a macro's invocation among items may define.
#[derive(Clone, Default)]
pub struct Generated {
    /// The invocation, then the macros that it expands through.
    pub sources: Vec<Id>,
    pub names: BTreeSet<String>,
    /// Those of the names that follow `macro_rules!`.
    pub macros: Vec<String>,
    pub words: BTreeSet<String>,
    /// Whether it has a glob import, and so may bring any name.
    pub has_glob: bool,
    /// Whether a type that it names may be an alias or an import, and not a new one.
    pub has_alias: bool,
    pub has_trait: bool,
    pub has_import: bool,
}

impl Generated {
    pub fn defines_macro(&self, name: &str) -> bool {
        let is_it = |it: &String| it == name || it.starts_with('$');
        self.macros.iter().any(is_it) && self.names.contains(name)
    }
}

/// The kinds of item in a trait or an `impl`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// A function or a constant.
    Value,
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

#[derive(Clone)]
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
    pub has_macro_use: bool,
    /// For an import in a block, the item around it.
    pub holder: Option<Id>,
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
            has_macro_use: false,
            holder: None,
            mentions: Rc::default(),
        }
    }

    pub fn import(import: Import, krate: Id, module: Id) -> Self {
        let mentions = Mentions {
            paths: vec![import.path.clone()],
            ..Mentions::default()
        };
        let (name, targets) = (import.name.clone(), None);
        Self {
            name,
            mentions: Rc::new(mentions),
            ..Self::new(Kind::Import { import, targets }, krate, Some(module))
        }
    }

    pub fn is_module(&self) -> bool {
        matches!(self.kind, Kind::Module)
    }

    pub fn is_external(&self) -> bool {
        matches!(self.kind, Kind::External)
    }

    pub fn is_macro(&self) -> bool {
        matches!(self.kind, Kind::Macro)
    }

    pub fn is_generated(&self) -> bool {
        matches!(self.kind, Kind::Generated(_))
    }

    /// Whether it is a function, a constant or a static, of a module or of a type.
    pub fn is_value(&self) -> bool {
        matches!(self.kind, Kind::Value | Kind::Member(Shape::Value))
    }
}

/// An `extern crate` item.
#[derive(Clone)]
pub struct ExternCrate {
    pub node: Id,
    pub crate_name: String,
    /// The root of that crate, unless it is part of the standard library.
    pub target: Option<Id>,
    pub has_macro_use: bool,
    /// Those in `#[macro_use(…)]`.
    pub macros: Vec<String>,
    pub visibility: Range<usize>,
}

#[derive(Clone, Default)]
pub struct Crate {
    pub text: Text,
    pub tokens: Rc<[Token]>,
    /// The crates that its paths may begin with.
    pub externs: BTreeMap<String, Id>,
    /// What may define a macro by example, in the order of the text.
    pub macros: Vec<Id>,
    /// The macros with `#[macro_export]`.
    pub exported: Vec<Id>,
    /// The `use` items, each with the nodes of its leaves.
    pub uses: Vec<(Range<usize>, Vec<Id>)>,
    pub extern_crates: Vec<ExternCrate>,
}

#[derive(Clone)]
pub struct Index {
    pub packages: Vec<Package>,
    pub crates: Vec<Crate>,
    pub nodes: Vec<Node>,
    /// The children of each node by their names, with generated items under [`GENERATED`].
    pub names: HashMap<Id, HashMap<String, Vec<Id>>>,
    /// The nodes that may invoke, pass on or import a macro of each name.
    pub macro_users: Rc<HashMap<String, Vec<Id>>>,
}

/// Where a path is read.
#[derive(Clone, Copy)]
pub struct Scope {
    /// For a path in a macro's body, this is where the macro is invoked.
    pub module: Id,
    /// The node in whose text the path stands.
    pub node: Id,
}

impl Index {
    pub fn push(&mut self, node: Node) -> Id {
        let id = self.nodes.len();
        if let Some(parent) = node.parent {
            self.nodes[parent].children.push(id);
            let name = if node.is_generated() {
                GENERATED
            } else {
                &node.name
            };
            let names = self.names.entry(parent).or_default();
            names.entry(name.to_owned()).or_default().push(id);
        }
        self.nodes.push(node);
        id
    }

    pub fn named(&self, parent: Id, name: &str) -> &[Id] {
        let children = self.names.get(&parent).and_then(|names| names.get(name));
        children.map_or(&[], Vec::as_slice)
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

    /// Where the paths of `node` are read, unless it is a macro. A module's are read in itself.
    pub fn home(&self, node: Id) -> Scope {
        let is_module = self.nodes[node].is_module();
        let module = if is_module { node } else { self.scope_of(node) };
        Scope { module, node }
    }

    /// The least visibility that a glob in `importer` takes from `module`, for a searcher who sees
    /// only what `importer` has of the visibility `least`. A public glob makes nothing public.
    pub fn through_glob(&self, importer: Id, module: Id, least: Visibility) -> Visibility {
        if least == Visibility::Public || self.nodes[importer].krate != self.nodes[module].krate {
            Visibility::Public
        } else if self.ancestry(importer).any(|outer| outer == module) {
            Visibility::Private
        } else {
            Visibility::Restricted
        }
    }

    /// What an import stands for, or else the item itself.
    pub fn meanings<'s>(&'s self, id: &'s Id) -> &'s [Id] {
        match &self.nodes[*id].kind {
            Kind::Import { targets, .. } => targets.as_deref().unwrap_or_default(),
            _ => std::slice::from_ref(id),
        }
    }

    /// Whether code in the crate `user` can hold values of the crate `used`.
    pub fn depends_on(&self, user: Id, used: Id) -> bool {
        let (mut pending, mut seen) = (vec![user], vec![false; self.packages.len()]);
        while let Some(next) = pending.pop() {
            if !std::mem::replace(&mut seen[next], true) {
                pending.extend(self.packages[next].dependencies.values());
            }
        }
        seen[used]
    }

    /// The innermost item around `place`.
    pub fn node_at(&self, (root, offset): Place) -> Id {
        let inner = |&outer: &Id| {
            let mut children = self.nodes[outer].children.iter().copied();
            children.find(|&child| self.nodes[child].range.contains(&offset))
        };
        (std::iter::successors(Some(root), inner).last()).unwrap_or(root)
    }

    /// `FILE:LINE` of `place`.
    pub fn shown(&self, (krate, offset): Place) -> String {
        self.crates[krate].text.place(offset)
    }

    /// The name of `id`, after that of its type, trait or module.
    pub fn qualified_name(&self, id: Id) -> String {
        let node = &self.nodes[id];
        let parent = &self.nodes[node.parent.unwrap_or(id)];
        let owner = match &parent.kind {
            Kind::Impl(block) => block.self_head.as_ref().map_or("", Path::name),
            _ if parent.parent.is_none() => &self.packages[node.krate].crate_name,
            _ => &parent.name,
        };
        format!("{owner}::{}", node.name)
    }

    /// The body of the function `id`, if another in its place would change no type and no constant.
    pub fn replaceable_body(&self, id: Id) -> Option<Range<usize>> {
        let node = &self.nodes[id];
        let (body, signature) = self.tokens_of(id).split_last()?;
        let (qualifiers, rest) = signature.split_at(signature.iter().position(|it| it.is("fn"))?);
        let result = &rest[rest.iter().position(|it| it.is("("))? + 1..];
        let is_fixed = qualifiers
            .iter()
            .any(|it| it.is_among("async const static type"))
            || tokens::has_any(result, "impl !");
        let has_impl = || node.mentions.has_impl || !self.inner_impls(id).is_empty();
        (node.is_value() && body.is("{") && !is_fixed && !has_impl()).then(|| body.range.clone())
    }

    pub fn tokens_of(&self, id: Id) -> &[Token] {
        let node = &self.nodes[id];
        tokens::within(&self.crates[node.krate].tokens, &node.range)
    }
}
