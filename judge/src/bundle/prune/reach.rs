//! The walk from the solution's code through everything that it mentions.

use super::index::{Id, Index, Kind, Node, SOLUTION, Scope, Shape, Visibility};
use super::members::Uses;
use super::path::{Path, Role};
use super::rules::Rule;
use super::search::Found;
use crate::bundle::package::Treatment;
use std::collections::{BTreeSet, HashSet};

/// What the walk found.
#[derive(Default)]
pub struct Reach {
    pub live: BTreeSet<Id>,
    /// Each node and a module in which it was read. A macro is read wherever it is invoked.
    pub visits: BTreeSet<(Id, Id)>,
}

pub fn walk(index: &mut Index) -> Reach {
    let rules = index.rules();
    let solution: Vec<Id> = (0..index.nodes.len())
        .filter(|&id| index.nodes[id].krate == SOLUTION && !is_optional_import(index, id))
        .collect();
    let seen = Seen {
        members: Uses::new(index),
        ..Seen::default()
    };
    let mut walk = Walk {
        index,
        reach: Reach::default(),
        queue: Vec::new(),
        expanded: HashSet::new(),
        seen,
    };
    for id in solution {
        walk.keep(id);
        // The user's macros stay even if unused, so their paths should make sense.
        walk.enqueue(id, walk.index.scope_of(id));
    }
    loop {
        while let Some((node, module)) = walk.queue.pop() {
            walk.visit(Scope { module, node });
        }
        let before = (walk.reach.live.len(), walk.reach.visits.len());
        walk.apply(&rules);
        walk.keep_ambient();
        walk.follow_macro_variables();
        if before == (walk.reach.live.len(), walk.reach.visits.len()) {
            return walk.reach;
        }
    }
}

/// Whether `id` imports from a library, and so can go if nothing uses it. Merely importing a
/// library with an allocator or the like has an effect.
fn is_optional_import(index: &Index, id: Id) -> bool {
    let is_optional = |&target: &Id| {
        let krate = index.nodes[target].krate;
        let is_anchor = |node: &Node| node.krate == krate && matches!(node.kind, Kind::Anchor);
        krate != SOLUTION
            && index.packages[krate].treatment != Treatment::OnSite
            && !index.nodes.iter().any(is_anchor)
    };
    let targets = index.meanings(&id);
    !targets.is_empty() && targets.iter().all(is_optional)
}

struct Walk<'i> {
    index: &'i mut Index,
    reach: Reach,
    queue: Vec<(Id, Id)>,
    /// The visits whose inner imports have been added to the index.
    expanded: HashSet<(Id, Id)>,
    seen: Seen,
}

/// What the code that is kept so far mentions, apart from plain paths.
#[derive(Default)]
struct Seen {
    members: Uses,
    /// The modules of paths like `module::$name`.
    opened: BTreeSet<Id>,
    /// The modules that are passed to macros, and the paths like `$module::name`.
    passed: BTreeSet<Id>,
    headless: BTreeSet<Vec<String>>,
}

impl Walk<'_> {
    fn keep(&mut self, id: Id) {
        if !self.reach.live.insert(id) {
            return;
        }
        match (&self.index.nodes[id].kind, self.index.nodes[id].parent) {
            (Kind::Macro, _) => {}
            (Kind::Template(_), Some(owner)) => {
                let visits = self.reach.visits.range((owner, 0)..(owner + 1, 0));
                for (_, module) in visits.copied().collect::<Vec<_>>() {
                    self.enqueue(id, module);
                }
            }
            _ => self.enqueue(id, self.index.scope_of(id)),
        }
        // A macro must have a rule, even if it is only imported.
        if let Some(&rule) = self.index.rules_of(id).first() {
            self.keep(rule);
        }
        if let Some(parent) = self.index.nodes[id].parent {
            self.keep(parent);
        }
    }

    fn enqueue(&mut self, node: Id, module: Id) {
        if self.reach.visits.insert((node, module)) {
            self.queue.push((node, module));
        }
    }

    fn visit(&mut self, scope: Scope) {
        for child in self.index.nodes[scope.node].children.clone() {
            if matches!(self.index.nodes[child].kind, Kind::Template(_))
                && self.reach.live.contains(&child)
            {
                self.enqueue(child, scope.module);
            }
        }
        let mentions = self.index.nodes[scope.node].mentions.clone();
        if !mentions.imports.is_empty() && self.expanded.insert((scope.node, scope.module)) {
            self.add_inner_imports(scope);
        }
        for path in &mentions.paths {
            if path.segments.len() > 1
                && path.segments[0].starts_with('$')
                && path.segments[0] != "$crate"
            {
                self.seen.headless.insert(path.segments[1..].to_vec());
            }
            let found = self.index.resolve(path, scope);
            self.keep_found(&found, path, scope.module);
        }
        for member in &mentions.members {
            self.seen.members.add(member, scope.module);
        }
        let members = &mut self.seen.members;
        members
            .macro_words
            .extend(mentions.macro_words.iter().cloned());
        members.has_variable_member |= mentions.has_variable_member;
    }

    /// A `use` in a block is taken to hold for its whole item, and for any macro in the module.
    fn add_inner_imports(&mut self, scope: Scope) {
        let owner = &self.index.nodes[scope.node];
        let (krate, mentions) = (owner.krate, owner.mentions.clone());
        let leaks = matches!(owner.kind, Kind::Macro | Kind::Generated(_));
        let visibility = if leaks {
            Visibility::Public
        } else {
            Visibility::Private
        };
        let add = |import| {
            self.index.push(Node {
                visibility,
                is_conditional: true,
                holder: (!leaks).then_some(scope.node),
                ..Node::import(import, krate, scope.module)
            })
        };
        let added: Vec<Id> = mentions.imports.iter().cloned().map(add).collect();
        // They may name one another in any order.
        for _ in 0..=added.len() {
            let changed = added.iter().filter(|&&id| self.index.resolve_import(id));
            if changed.count() == 0 {
                break;
            }
        }
        added.into_iter().for_each(|id| self.keep(id));
        if leaks {
            // What a macro imports serves the code around it, which may have been read already.
            self.index.resolve_imports();
            self.queue = self.reach.visits.iter().copied().collect();
        }
    }

    fn keep_found(&mut self, found: &Found, path: &Path, module: Id) {
        found
            .route
            .iter()
            .chain(&found.targets)
            .for_each(|&id| self.keep(id));
        self.seen.opened.extend(&found.opened);
        for &target in &found.targets {
            match self.index.nodes[target].kind {
                Kind::Macro if path.role != Role::Import => {
                    for expansion in self.index.expansions(target, path.first_word.as_deref()) {
                        self.keep(expansion);
                        self.enqueue(expansion, module);
                    }
                }
                Kind::Module if path.role == Role::Loose => {
                    self.seen.passed.insert(target);
                }
                _ => {}
            }
        }
    }

    fn apply(&mut self, rules: &[Rule]) {
        for rule in rules {
            let is_met =
                |alternatives: &Vec<Id>| alternatives.iter().any(|id| self.reach.live.contains(id));
            let is_wanted = || !rule.needs_use || self.seen.members.may_mean(rule.node, self.index);
            // An `impl` must name something of its own crate, and so cannot matter without it.
            let live = &self.reach.live;
            let may_matter =
                live.contains(&self.index.nodes[rule.node].krate) && !live.contains(&rule.node);
            if may_matter && rule.needs.iter().all(is_met) && is_wanted() {
                self.keep(rule.node);
            }
        }
    }

    /// Keeps the imports that method calls may depend on.
    fn keep_ambient(&mut self) {
        let mut kept = Vec::new();
        for (&module, used) in &self.seen.members.by_module {
            let is_used = |&member: &Id| {
                let Node { name, kind, .. } = &self.index.nodes[member];
                matches!(kind, Kind::Member(Shape::Generated))
                    || used.contains(name)
                    || self.seen.members.may_come_by_macro(name)
            };
            for ambient in self.index.ambient(module) {
                // The solution's traits are not taken apart, so any of them may be in use.
                let matters = |id: Id| {
                    self.index.nodes[id].krate == SOLUTION
                        || self.index.nodes[id].children.iter().any(is_used)
                };
                if ambient.local_trait.is_none_or(matters) {
                    kept.extend(ambient.route);
                }
            }
        }
        // `extern crate` speaks for its whole crate, and what it brings from outside is unknown.
        let crates = self
            .index
            .crates
            .iter()
            .enumerate()
            .filter(|(root, _)| self.reach.live.contains(root));
        for item in crates.flat_map(|(_, krate)| &krate.extern_crates) {
            let is_external = |root: Id| matches!(self.index.nodes[root].kind, Kind::External);
            if item
                .target
                .is_none_or(|root| item.has_macro_use && is_external(root))
            {
                kept.push(item.node);
            }
        }
        kept.into_iter().for_each(|id| self.keep(id));
    }

    /// Tries every way in which a macro could put a path together from its arguments.
    fn follow_macro_variables(&mut self) {
        let mut paths = Vec::new();
        for &module in &self.seen.opened {
            let words = self.seen.members.macro_words.iter();
            paths.extend(words.map(|word| (module, std::slice::from_ref(word))));
        }
        for &module in &self.seen.passed {
            paths.extend(self.seen.headless.iter().map(|rest| (module, &rest[..])));
        }
        let resolve = |(module, rest): (Id, &[String])| {
            let path = Path::of([&["self".to_owned()], rest].concat(), Role::Loose);
            (
                module,
                self.index.resolve(&path, self.index.home(module)),
                path,
            )
        };
        for (module, found, path) in paths.into_iter().map(resolve).collect::<Vec<_>>() {
            self.keep_found(&found, &path, module);
        }
    }
}
