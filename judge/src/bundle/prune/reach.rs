//! The walk from the solution's code through everything that it mentions.

use super::calls::{Call, Calls};
use super::index::{
    Id, Index, Kind, Node, Place, Region, Regions, SOLUTION, Scope, Shape, Visibility,
};
use super::path::{Path, Role};
use super::rules::Rule;
use super::search::Found;
use crate::bundle::package::Treatment;
use crate::sort;
use std::collections::{BTreeSet, HashMap, HashSet};

/// What the walk found.
pub struct Reach {
    /// With the imports in blocks that it came across.
    pub index: Index,
    pub live: BTreeSet<Id>,
    /// Each node and a module in which it was read. A macro is read wherever it is invoked.
    pub visits: BTreeSet<(Id, Id)>,
    /// The bodies of the functions that are named and never run.
    pub idle: Vec<Region>,
}

impl Reach {
    /// An arm that never runs stays, since it may decide a type. So do the functions that it
    /// names, but without their bodies.
    pub fn find(index: &Index, calls: &Calls) -> Self {
        let rules = index.rules();
        let mut dead = Vec::from_iter(&calls.arms);
        dead.retain(|arm| !calls.may_run(arm, &|_| false));
        let mut inferred = Vec::new();
        let (walk, idle) = loop {
            let bodies = Vec::from_iter(dead.iter().map(|arm| (arm.krate, arm.body.clone())));
            let running = Walk::run(index, calls, &rules, &bodies, &inferred);
            dead.retain(|arm| !calls.may_run(arm, &|call| running.is_made(call)));
            if dead.len() < bodies.len() {
                continue;
            } else if dead.is_empty() {
                break (running, Vec::new());
            }
            let unreached = (0..index.nodes.len()).filter(|id| !running.live.contains(id));
            let body = |id: Id| Some((index.nodes[id].krate, index.replaceable_body(id)?));
            let idle = Vec::from_iter(unreached.clone().filter_map(body));
            let named = Walk::run(index, calls, &rules, &idle, &[]);
            // Other code may get such a type by inference, as in `list.push(1.into())`.
            let is_type = |&id: &Id| {
                let kind = &index.nodes[id].kind;
                matches!(kind, Kind::Type(_) | Kind::Trait | Kind::Generated(_))
            };
            let known = inferred.len();
            inferred.extend(unreached.filter(|id| named.live.contains(id) && is_type(id)));
            if inferred.len() == known {
                break (named, idle);
            }
        };
        Self {
            index: walk.index,
            live: walk.live,
            visits: walk.visits,
            idle,
        }
    }

    /// Each path in the bundle, wherever it is read, and what it may mean there.
    pub fn paths(&self) -> impl Iterator<Item = (Scope, &Path, Found)> {
        self.visits.iter().flat_map(move |&(node, module)| {
            let scope = Scope { module, node };
            let paths = self.index.nodes[node].mentions.paths.iter();
            paths.map(move |path| (scope, path, self.index.resolve(path, scope)))
        })
    }

    /// Whether the code at `place` is in the bundle.
    pub fn holds(&self, (krate, offset): Place) -> bool {
        self.live.contains(&self.index.node_at((krate, offset)))
            && !(self.idle.iter()).any(|(home, body)| *home == krate && body.contains(&offset))
    }

    /// The crates in which the macro `id` is expanded.
    pub fn callers(&self, id: Id) -> BTreeSet<Id> {
        let visits = self.visits.range((id, 0)..(id + 1, 0));
        visits
            .map(|&(_, module)| self.index.nodes[module].krate)
            .collect()
    }

    /// The solution, and the libraries that have something in the bundle.
    pub fn inlined_crates(&self) -> Vec<Id> {
        self.crates(true)
    }

    /// The crates that the bundle names and does not hold.
    pub fn outside_crates(&self) -> Vec<Id> {
        self.crates(false)
    }

    fn crates(&self, are_inlined: bool) -> Vec<Id> {
        let roots = self.live.range(..self.index.packages.len()).copied();
        (roots.filter(|&root| self.index.nodes[root].is_module() == are_inlined)).collect()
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
    index: Index,
    calls: &'i Calls,
    /// The code that counts for nothing.
    skipped: Regions,
    live: BTreeSet<Id>,
    visits: BTreeSet<(Id, Id)>,
    queue: Vec<(Id, Id)>,
    /// The visits whose inner imports have been added to the index.
    expanded: HashSet<(Id, Id)>,
    seen: Seen,
}

/// What the code that is kept so far mentions, apart from plain paths.
#[derive(Default)]
struct Seen {
    /// The names of members: all, those that the compiler did not see, and those defined.
    members: HashSet<String>,
    unresolved: HashSet<String>,
    defined: HashSet<String>,
    members_by_module: HashMap<Id, HashSet<String>>,
    /// The words in the arguments of macros.
    macro_words: BTreeSet<String>,
    /// The modules of paths like `module::$name`.
    opened: BTreeSet<Id>,
    /// The modules that are passed to macros, and the paths like `$module::name`.
    passed: BTreeSet<Id>,
    headless: HashSet<Vec<String>>,
    /// Whether a macro may import all of such a module.
    has_unknown_glob: bool,
}

impl<'i> Walk<'i> {
    /// From the solution and the `roots`.
    fn run(
        index: &Index,
        calls: &'i Calls,
        rules: &[Rule],
        skipped: &[Region],
        roots: &[Id],
    ) -> Self {
        let mut walk = Walk {
            index: index.clone(),
            calls,
            skipped: Regions::default(),
            live: BTreeSet::new(),
            visits: BTreeSet::new(),
            queue: Vec::new(),
            expanded: HashSet::new(),
            seen: Seen::default(),
        };
        for (krate, range) in skipped {
            walk.skipped.add(*krate, range.clone());
        }
        for id in 0..index.nodes.len() {
            if index.nodes[id].krate == SOLUTION && !is_optional_import(index, id) {
                walk.keep(id);
                // The user's macros stay even if unused, so their paths should make sense.
                walk.enqueue(id, index.scope_of(id));
            }
        }
        roots.iter().for_each(|&id| walk.keep(id));
        let mut before = (0, 0);
        while before != (walk.live.len(), walk.visits.len()) || !walk.queue.is_empty() {
            while let Some((node, module)) = walk.queue.pop() {
                walk.visit(Scope { module, node });
            }
            before = (walk.live.len(), walk.visits.len());
            walk.apply(rules);
            walk.keep_ambient();
            walk.follow_macro_variables();
        }
        walk
    }

    fn is_made(&self, call: &Call) -> bool {
        call.callers.iter().all(|id| self.live.contains(id))
            && (call.relays.is_empty() || call.relays.iter().any(|id| self.live.contains(id)))
            && !call.places.iter().any(|&place| self.skipped.holds(place))
    }

    fn keep(&mut self, id: Id) {
        if !self.live.insert(id) {
            return;
        }
        match (&self.index.nodes[id].kind, self.index.nodes[id].parent) {
            (Kind::Macro, _) => {}
            (Kind::Template(_), Some(owner)) => {
                let visits = self.visits.range((owner, 0)..(owner + 1, 0));
                for (_, module) in visits.copied().collect::<Vec<_>>() {
                    self.enqueue(id, module);
                }
            }
            _ => self.enqueue(id, self.index.scope_of(id)),
        }
        if let Some(parent) = self.index.nodes[id].parent {
            self.keep(parent);
        }
    }

    fn enqueue(&mut self, node: Id, module: Id) {
        if self.visits.insert((node, module)) {
            self.queue.push((node, module));
        }
    }

    fn visit(&mut self, scope: Scope) {
        for child in self.index.nodes[scope.node].children.clone() {
            if matches!(self.index.nodes[child].kind, Kind::Template(_))
                && self.live.contains(&child)
            {
                self.enqueue(child, scope.module);
            }
        }
        let mentions = self.index.nodes[scope.node].mentions.clone();
        if !mentions.imports.is_empty() && self.expanded.insert((scope.node, scope.module)) {
            self.add_inner_imports(scope);
        }
        let krate = self.index.nodes[scope.node].krate;
        self.seen.has_unknown_glob |=
            (mentions.imports.iter()).any(|it| it.name == "*" && it.path.is_headless());
        for path in &mentions.paths {
            if self.skipped.holds((krate, path.head.start)) {
                continue;
            }
            if path.is_headless() && path.segments.len() > 1 {
                self.seen.headless.insert(path.segments[1..].to_vec());
            }
            let found = self.index.resolve(path, scope);
            if !self.is_namesake(&found, path, scope.node) {
                self.keep_found(&found, path, scope.module);
            }
        }
        for (_, root) in self.index.passed_crates(scope.node) {
            self.keep(root);
            self.seen.passed.insert(root);
        }
        let members = mentions.members.iter();
        let members =
            Vec::from_iter(members.filter(|member| !self.skipped.holds((krate, member.at))));
        let seen = &mut self.seen;
        let in_module = seen.members_by_module.entry(scope.module).or_default();
        for member in members {
            if member.is_definition {
                seen.defined.insert(member.name.clone());
                continue;
            }
            in_module.insert(member.name.clone());
            seen.members.insert(member.name.clone());
            if !(self.calls).saw((krate, member.at)) {
                seen.unresolved.insert(member.name.clone());
            }
        }
        (seen.macro_words).extend(mentions.macro_words.iter().cloned());
        if !mentions.macro_words.is_empty() && self.index.passes_member_names(scope) {
            let passed = mentions.members.iter().map(|member| member.name.clone());
            seen.defined.extend(passed);
        }
    }

    /// Whether `path` only looks like the functions that were `found`, as a variable may.
    fn is_namesake(&self, found: &Found, path: &Path, user: Id) -> bool {
        let user = &self.index.nodes[user];
        let is_by_user = |call: &Call| {
            let mut places = call.places.iter();
            places.any(|(krate, offset)| *krate == user.krate && user.range.contains(offset))
        };
        let is_uncalled = |&callee: &Id| {
            (self.calls.of(callee, &self.index)).is_some_and(|calls| !calls.iter().any(is_by_user))
        };
        path.role != Role::Import
            && !found.targets.is_empty()
            && !found.may_be_foreign
            && found.targets.iter().all(is_uncalled)
            && self.calls.saw((user.krate, path.head.start))
    }

    /// Whether the code that is kept so far calls `member`, or for all that is known may do.
    fn is_called(&self, member: Id) -> bool {
        let name = &self.index.nodes[member].name;
        match self.calls.of(member, &self.index) {
            Some(calls) => {
                calls.iter().any(|call| self.is_made(call)) || self.seen.unresolved.contains(name)
            }
            None => self.seen.members.contains(name),
        }
    }

    /// A `use` in a block is taken to hold for its whole item, and for any macro in the module.
    fn add_inner_imports(&mut self, scope: Scope) {
        let owner = &self.index.nodes[scope.node];
        let (krate, mentions) = (owner.krate, owner.mentions.clone());
        let leaks = matches!(owner.kind, Kind::Macro | Kind::Generated(_));
        let (visibility, holder) = match leaks {
            true => (Visibility::Public, None),
            false => (Visibility::Private, Some(scope.node)),
        };
        let add = |import| {
            self.index.push(Node {
                visibility,
                is_conditional: true,
                holder,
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
            self.queue = self.visits.iter().copied().collect();
        } else {
            // So may the macros that it serves.
            let is_served = |&&(node, module): &&(Id, Id)| {
                module == scope.module
                    && self
                        .index
                        .ancestry(node)
                        .any(|it| self.index.nodes[it].is_macro())
            };
            self.queue.extend(self.visits.iter().filter(is_served));
        }
    }

    fn keep_found(&mut self, found: &Found, path: &Path, module: Id) {
        for &id in found.route.iter().chain(&found.targets) {
            self.keep(id);
        }
        self.seen.opened.extend(&found.opened);
        for &target in &found.targets {
            match self.index.nodes[target].kind {
                Kind::Macro if path.role != Role::Import => self.enqueue(target, module),
                Kind::Generated(ref generated) => {
                    // Its glob may be of a module that is passed to it.
                    let rests = (0..path.segments.len()).map(|at| path.segments[at..].to_vec());
                    (self.seen.headless).extend(rests.filter(|_| generated.has_glob));
                    // A macro that it defines is read where it is invoked, as any other.
                    if path.role == Role::Macro && generated.defines_macro(path.name()) {
                        for source in generated.sources.clone() {
                            self.enqueue(source, module);
                        }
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
                |alternatives: &Vec<Id>| alternatives.iter().any(|id| self.live.contains(id));
            let node = &self.index.nodes[rule.node];
            let is_implemented = || {
                let block = node.parent.map(|block| &self.index.nodes[block].kind);
                matches!(block, Some(Kind::Trait)) && self.seen.defined.contains(&node.name)
            };
            let is_wanted = || !rule.needs_use || self.is_called(rule.node) || is_implemented();
            // An `impl` must name something of its own crate, and so cannot matter without it.
            let may_matter = self.live.contains(&node.krate) && !self.live.contains(&rule.node);
            if may_matter && rule.needs.iter().all(is_met) && is_wanted() {
                self.keep(rule.node);
            }
        }
    }

    /// Keeps the imports that method calls may depend on.
    fn keep_ambient(&mut self) {
        let mut kept = Vec::new();
        let passed = (self.seen.passed.iter()).filter(|_| self.seen.has_unknown_glob);
        let passed = passed.map(|module| (module, &self.seen.members));
        for (&module, used) in sort::entries(&self.seen.members_by_module)
            .into_iter()
            .chain(passed)
        {
            let is_used = |&member: &Id| {
                let Node { name, kind, .. } = &self.index.nodes[member];
                matches!(kind, Kind::Member(Shape::Generated))
                    || (used.contains(name) && self.is_called(member))
            };
            let matters = |id: Id| match (&self.index.nodes[id], &self.index.nodes[id].kind) {
                // The solution's traits are not taken apart, so any of them may be in use.
                (node, _) if node.krate == SOLUTION => true,
                (_, Kind::Generated(it)) => used.iter().any(|name| it.words.contains(name)),
                (node, _) => node.children.iter().any(is_used),
            };
            for ambient in self.index.ambient(module) {
                if ambient.local_trait.is_none_or(matters) {
                    kept.extend(ambient.route);
                }
            }
        }
        // `extern crate` speaks for its whole crate, and what it brings from outside is unknown.
        for &root in self.live.range(..self.index.crates.len()) {
            for item in &self.index.crates[root].extern_crates {
                let is_unknown =
                    |root: Id| item.has_macro_use && self.index.nodes[root].is_external();
                kept.extend(item.target.is_none_or(is_unknown).then_some(item.node));
            }
        }
        kept.into_iter().for_each(|id| self.keep(id));
    }

    /// Tries every way in which a macro could put a path together from its arguments.
    fn follow_macro_variables(&mut self) {
        let mut paths = Vec::new();
        for &module in &self.seen.opened {
            let words = self.seen.macro_words.iter();
            paths.extend(words.map(|word| (module, vec![word.clone()])));
        }
        let rests = sort::distinct(&self.seen.headless);
        for &module in &self.seen.passed {
            paths.extend(rests.iter().map(|&rest| (module, rest.clone())));
        }
        for (module, rest) in paths {
            let path = Path::of([vec!["self".to_owned()], rest].concat(), Role::Loose);
            let found = self.index.resolve(&path, self.index.home(module));
            self.keep_found(&found, &path, module);
        }
    }
}
