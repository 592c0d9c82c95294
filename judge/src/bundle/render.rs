//! Editing each crate's text for its place in the bundle.

use super::editions::Fix;
use super::layout::Layout;
use super::links::{self, Link, Links};
use super::prune::imports;
use super::prune::index::{ExternCrate, Id, Index, Kind, SOLUTION};
use super::prune::reach::Reach;
use super::text::{Edits, Text};
use super::tokens::{self, Attribute};
use super::{attributes, callers, syntax};
use crate::sort;
use std::collections::BTreeSet;
use std::ops::Range;

pub struct Renderer<'a> {
    pub index: &'a Index,
    pub reach: &'a Reach,
    pub links: &'a Links,
    pub layout: &'a Layout,
    pub fixes: &'a [Fix],
}

impl Renderer<'_> {
    /// The solution's text, and the lints that it denies, which its libraries must be allowed.
    pub fn solution(&self) -> (Text, BTreeSet<String>) {
        let krate = &self.index.crates[SOLUTION];
        let mut edits = Edits::new(&krate.text);
        self.link(SOLUTION, &mut edits);
        let mut denied = BTreeSet::new();
        for attribute in Attribute::leading(&krate.tokens).0 {
            if attribute.is_inner
                && matches!(attribute.name(), "deny" | "forbid")
                && !self.layout.modules.is_empty()
            {
                // What is forbidden could not be allowed again.
                edits.replace(attribute.content[0].range.clone(), "deny");
                let lints = tokens::list(attribute.arguments()).filter(|lint| lint.len() == 1);
                denied.extend(lints.map(|lint| lint[0].text.clone()));
            }
        }
        (edits.apply(), denied)
    }

    /// The body of a library's module.
    pub fn library(&self, root: Id) -> Text {
        let krate = &self.index.crates[root];
        let is_live = |id: &Id| self.reach.live.contains(id);
        let mut edits = Edits::new(&krate.text);
        let narrowed = format!("(in crate::{})", self.layout.path(root));
        for place in callers::own_visibilities(self.reach, root) {
            edits.replace(place, narrowed.as_str());
        }

        // `#[macro_export]` puts a macro in the bundle's root, where the user may import its name.
        // So it is defined under another, and the library's module offers it under the real one.
        let mut offers = BTreeSet::new();
        for &id in krate.exported.iter().filter(|id| is_live(id)) {
            let (attributes, definition) = Attribute::leading(self.index.tokens_of(id));
            for export in attributes.iter().filter(|it| it.name() == "macro_export") {
                edits.replace(export.range.clone(), "#[macro_export]");
            }
            edits.replace(definition[2].range.clone(), self.hidden_name(id));
            offers.insert(self.macro_import(id, "pub"));
        }
        self.link(root, &mut edits);
        let mut body = edits.apply().trimmed();
        body.push_str(&format!("\n{}", String::from_iter(offers)));
        body
    }

    fn hidden_name(&self, id: Id) -> String {
        let node = &self.index.nodes[id];
        let name = node.name.trim_start_matches("r#");
        format!("__{}_{name}", self.layout.modules[&node.krate])
    }

    /// The `use` that gives the exported macro `id` its real name. `prefix` goes before the keyword.
    fn macro_import(&self, id: Id, prefix: &str) -> String {
        let node = &self.index.nodes[id];
        let outer = self.index.ancestry(id).filter(|&id| id != node.krate);
        let conditions: String = outer.map(|id| self.conditions(id)).collect();
        let (hidden, name) = (self.hidden_name(id), tokens::escaped(&node.name));
        format!("{conditions}{prefix} use crate::{hidden} as {name};\n")
    }

    /// The `extern crate` items of libraries that work only in the root of a program.
    pub fn hoisted(&self) -> BTreeSet<String> {
        let crates = &self.index.crates;
        let libraries = (self.layout.modules.keys()).flat_map(|&it| &crates[it].extern_crates);
        let hoist = |item: &ExternCrate| match item.target {
            Some(root) if item.has_macro_use && !self.index.nodes[root].is_module() => {
                let name = &self.index.packages[root].crate_name;
                Some(format!("#[macro_use]\nextern crate {name} as _;\n"))
            }
            None if item.crate_name == "alloc" => {
                let has_it =
                    (crates[SOLUTION].extern_crates.iter()).any(|it| it.crate_name == "alloc");
                (!has_it).then(|| "extern crate alloc;\n".to_owned())
            }
            _ => None,
        };
        // A new name for a standard crate holds in every module, if a root gives it.
        let rename = |item: &ExternCrate| {
            let (real, node) = (&item.crate_name, &self.index.nodes[item.node]);
            let is_new = !tokens::is_among(&node.name, "_ alloc core std")
                && self.index.named(SOLUTION, &node.name).is_empty();
            (tokens::is_among(real, "alloc core std") && is_new && node.parent == Some(node.krate))
                .then(|| format!("extern crate {real} as {};\n", node.name))
        };
        libraries
            .filter(|item| self.reach.live.contains(&item.node))
            .flat_map(|item| hoist(item).into_iter().chain(rename(item)))
            .collect()
    }

    /// The edits that the solution and the libraries have in common.
    fn link(&self, root: Id, edits: &mut Edits) {
        let krate = &self.index.crates[root];
        for (offset, link) in links::within(&self.links.paths, root) {
            let holds = |item: &ExternCrate| self.index.nodes[item.node].range.contains(&offset);
            if !krate.extern_crates.iter().any(holds) {
                self.relink(link, edits);
            }
        }
        // Of two edits to one word the first holds, so a new name goes before a new spelling.
        for (_, range, text) in self.fixes.iter().filter(|fix| fix.0 == root) {
            edits.replace(range.clone(), text.as_str());
        }
        for ((module, name), &(target, at)) in sort::entries(&self.links.imports) {
            if self.index.nodes[*module].krate != root || !self.reach.live.contains(&target) {
                continue;
            }
            if self.index.nodes[target].is_macro() {
                edits.insert(
                    at,
                    format!(
                        "\n{}",
                        self.macro_import(target, "#[allow(unused_imports)]")
                    ),
                );
            } else if self.layout.modules.contains_key(&target)
                && let path = self.layout.path(target)
                && (*module, &path) != (SOLUTION, name)
            {
                let import = format!("#[allow(unused_imports)] use crate::{path} as {name};\n");
                edits.insert(at, import);
            }
        }
        for item in &krate.extern_crates {
            if self.reach.live.contains(&item.node) {
                self.replace_extern_crate(item, root, edits);
            } else if item.target.is_some_and(|it| self.reach.live.contains(&it)) {
                edits.remove(self.index.nodes[item.node].range.clone());
            }
        }
        prune(self.reach, self.links, root, edits);
    }

    fn relink(&self, link: &Link, edits: &mut Edits) {
        let (path, written) = (&link.path, link.path.segments[0].as_str());
        let package = &self.index.packages[link.target];
        let name = (self.layout.modules.get(&link.target)).unwrap_or(&package.crate_name);
        let reads_the_same = link.is_at_root && self.layout.wrapper.is_none() && !path.is_global;
        let is_outside = !self.layout.modules.contains_key(&link.target);
        let head = match written {
            _ if is_outside && name == written => return,
            _ if is_outside => format!("::{name}"),
            _ if link.is_macro => format!(
                "crate::{}::{}",
                self.layout.path(link.target),
                tokens::escaped(written)
            ),
            _ if reads_the_same && name == written => return,
            "$crate" => format!("$crate::{}", self.layout.path(link.target)),
            _ => format!("crate::{}", self.layout.path(link.target)),
        };
        edits.replace(path.head.clone(), head);
        if let Some(end) = path.rename_at.filter(|_| !link.is_macro && name != written) {
            edits.insert(end, format!(" as {written}"));
        }
    }

    fn replace_extern_crate(&self, item: &ExternCrate, root: Id, edits: &mut Edits) {
        let node = &self.index.nodes[item.node];
        let path = match item.target {
            Some(SOLUTION) => return,
            Some(target) if self.layout.modules.contains_key(&target) => {
                format!("crate::{}", self.layout.path(target))
            }
            Some(target)
                if root == SOLUTION
                    && self.index.packages[target].crate_name == item.crate_name =>
            {
                return;
            }
            Some(target) => format!("::{}", self.index.packages[target].crate_name),
            None if root == SOLUTION => return,
            None => format!("::{}", item.crate_name),
        };
        if node.parent == Some(SOLUTION) && path == format!("crate::{}", node.name) {
            return edits.remove(node.range.clone());
        }
        let source = self.index.crates[root].text.as_str();
        let conditions = self.conditions(item.node);
        let visibility = &source[item.visibility.clone()];
        let import = format!(
            "{conditions}#[allow(unused_imports)] {visibility}use {path} as {};",
            node.name
        );
        edits.replace(node.range.clone(), import);
    }

    /// The `cfg` attributes of an item, as written.
    fn conditions(&self, id: Id) -> String {
        let source = self.index.crates[self.index.nodes[id].krate].text.as_str();
        let attributes = Attribute::leading(self.index.tokens_of(id)).0.into_iter();
        let conditions = attributes.filter(|attribute| attribute.name() == "cfg");
        conditions
            .map(|attribute| &source[attribute.range])
            .collect()
    }
}

/// Takes out of the crate `root` what is not reached, and expands the stand-ins' attributes.
pub fn prune(reach: &Reach, links: &Links, root: Id, edits: &mut Edits) {
    let (index, is_live) = (&reach.index, |id: Id| reach.live.contains(&id));
    let krate = &index.crates[root];
    let remove = |edits: &mut Edits, range: &Range<usize>| match root {
        SOLUTION => edits.remove(range.clone()),
        _ => edits.remove_with_comments(range.clone()),
    };
    // While crates are apart, these bring their macros and their names into every module.
    let links_crate =
        |id| (krate.extern_crates.iter()).any(|it| it.node == id && it.target.is_some_and(is_live));
    for (id, node) in index.nodes.iter().enumerate() {
        let is_outermost = node.parent.is_some_and(is_live) && !links_crate(id);
        if node.krate == root && !node.range.is_empty() && !is_live(id) && is_outermost {
            remove(edits, &node.range);
        }
    }
    for (_, body) in reach.idle.iter().filter(|(krate, _)| *krate == root) {
        edits.replace(body.clone(), "{ unreachable!() }");
    }
    for (_, (path, id)) in links::within(&links.attributes, root) {
        let node = &index.nodes[*id];
        attributes::expand(krate, path, &node.name, &index.packages[node.krate], edits);
    }
    let start = |&id: &Id| match &index.nodes[id].kind {
        Kind::Import { import, .. } if is_live(id) => Some(import.leaf.start),
        _ => None,
    };
    for (range, leaves) in &krate.uses {
        let kept = Vec::from_iter(leaves.iter().filter_map(start));
        let tree = imports::tree(syntax::declaration(tokens::within(&krate.tokens, range)).1);
        match imports::pruned(tree, &kept, edits) {
            _ if kept.len() == leaves.len() => {}
            Some(rest) => edits.replace(tokens::extent(tree), rest),
            None => remove(edits, range),
        }
    }
}
