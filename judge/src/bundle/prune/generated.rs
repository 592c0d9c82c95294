//! What a macro's invocation among items may define, guessed from its tokens and the macro's.

use super::index::{Generated, Id, Index, Kind, Place, Scope, Visibility};
use super::mentions::{Mentions, Within};
use super::needs::Needs;
use super::path::{Path, Role, type_head};
use crate::bundle::syntax::Header;
use crate::bundle::tokens::{self, is_among};
use std::ops::Range;

const DEFINERS: &str = "const enum fn mod static struct trait type union";

impl Index {
    /// A macro that one of them defines may be invoked by another, so this may take several rounds.
    pub(super) fn study_generated_items(&mut self) {
        const MOST_ROUNDS: usize = 8;
        for _ in 0..MOST_ROUNDS {
            let mut has_new_macro = false;
            for id in 0..self.nodes.len() {
                if let Kind::Generated(old) = &self.nodes[id].kind {
                    let new = self.study(id);
                    has_new_macro |= !new.macros.is_empty() && new.sources != old.sources;
                    self.nodes[id].kind = Kind::Generated(new);
                    self.nodes[id].visibility = Visibility::Public;
                }
            }
            self.resolve_imports();
            if !has_new_macro {
                return;
            }
        }
    }

    fn study(&self, id: Id) -> Generated {
        let mut generated = Generated {
            sources: self.sources(self.home(id)),
            ..Generated::default()
        };
        let direct = self.sources_through(self.home(id), false);
        for &source in &generated.sources {
            // So many definitions around a token are being expanded, and not made.
            let depth =
                usize::from(self.nodes[source].is_macro()) + usize::from(!direct.contains(&source));
            let (all, mut impls) = (self.tokens_of(source), Vec::<Range<usize>>::new());
            for token in tokens::walk(all) {
                // What an `impl` block defines is no name in the module.
                if impls
                    .last()
                    .is_some_and(|block| block.contains(&token.range.start))
                {
                    continue;
                }
                let body =
                    Header::at(token).and_then(|_| token.rest().iter().find(|it| it.is("{")));
                impls.extend(body.map(|body| token.range.start..body.range.end));
                (generated.words).extend(token.is_word().then(|| token.text.clone()));
                generated.has_trait |= token.is("trait");
                generated.has_alias |= token.is("type");
                let rules = || tokens::around(all, token.range.start).filter(|it| it.is_rules());
                let is_macro = token.is("macro_rules") && rules().count() >= depth;
                (generated.macros).extend(is_macro.then(|| token.ahead(2).to_owned()));
                if token.is_among(DEFINERS) || is_macro {
                    let skipped = usize::from(is_among(token.ahead(1), "mut ref !"));
                    generated.names.insert(token.ahead(1 + skipped).to_owned());
                }
            }
            let imports = self.nodes[source].mentions.imports.iter();
            for import in
                imports.filter(|it| !impls.iter().any(|block| block.contains(&it.leaf.start)))
            {
                generated.has_import = true;
                generated.has_alias = true;
                generated.has_glob |= import.name == "*";
                generated.names.insert(import.name.clone());
            }
        }
        if generated.names.iter().any(|name| name.starts_with('$')) {
            let arguments = self.arguments(&generated.sources).into_iter();
            let single = arguments.filter(|path| path.segments.len() == 1);
            generated.names.extend(single.flat_map(|it| it.segments));
        }
        generated
    }

    /// Whether a node invokes a macro that may name a function after an argument.
    pub(super) fn passes_member_names(&self, scope: Scope) -> bool {
        let sources = self.sources(scope).into_iter().skip(1);
        let mut members = sources.flat_map(|id| &self.nodes[id].mentions.members);
        members.any(|member| member.is_definition && member.name.starts_with('$'))
    }

    /// Whether a node invokes a macro that may invoke one of its arguments.
    pub fn invokes_argument(&self, scope: Scope) -> bool {
        let sources = self.sources(scope).into_iter();
        let mut paths = sources.flat_map(|id| &self.nodes[id].mentions.paths);
        paths.any(|path| path.role == Role::Macro && path.is_headless())
    }

    /// The crates that the item `id` passes by name to a macro that may begin a path with them.
    pub fn passed_crates(&self, id: Id) -> Vec<(String, Id)> {
        let (node, module) = (self.nodes[id].krate, self.scope_of(id));
        let is_headless = |&source: &Id| {
            let Mentions { paths, imports, .. } = &*self.nodes[source].mentions;
            paths
                .iter()
                .any(|it| it.is_headless() && it.segments.len() > 1)
                || imports.iter().any(|it| it.path.is_headless())
        };
        if !matches!(&self.nodes[id].kind, Kind::Generated(it) if it.sources.iter().any(is_headless))
        {
            return Vec::new();
        }
        let passed = |word: &Path| {
            let root = self
                .resolve(&word.in_role(Role::Type), Scope { module, node })
                .head_crate?;
            (root != node).then(|| (word.name().to_owned(), root))
        };
        let paths = self.nodes[id].mentions.paths.iter();
        paths
            .filter(|it| it.role == Role::Loose && it.segments.len() == 1)
            .filter_map(passed)
            .collect()
    }

    /// If a member's name is passed alone to a macro at `place`, the parts of macros that may call it.
    pub(super) fn relays(&self, place: Place) -> Vec<Id> {
        let before = self.crates[place.0].text.as_str().get(..place.1);
        if !before.is_some_and(|text| text.trim_end().ends_with([',', '('])) {
            return Vec::new();
        }
        let sources = self.sources(self.home(self.node_at(place)));
        let parts =
            (sources[1..].iter()).flat_map(|id| self.nodes[*id].children.iter().chain([id]));
        let is_relay =
            |&id: &Id| (self.nodes[id].mentions.members.iter()).any(|it| it.name.starts_with('$'));
        parts.copied().filter(is_relay).collect()
    }

    /// A node, then the macros that it expands through.
    fn sources(&self, scope: Scope) -> Vec<Id> {
        self.sources_through(scope, true)
    }

    /// `with_made` adds the invocations that define any of those macros, and their own sources.
    fn sources_through(&self, Scope { module, node: id }: Scope, with_made: bool) -> Vec<Id> {
        let mut sources = vec![id];
        let mut next = 0;
        while let Some(&node) = sources.get(next) {
            next += 1;
            for path in &self.nodes[node].mentions.paths {
                for target in self.resolve(path, Scope { module, node }).targets {
                    let is_source = match &self.nodes[target].kind {
                        // An import may have renamed it.
                        Kind::Generated(it) if path.role == Role::Macro => {
                            with_made && !it.macros.is_empty()
                        }
                        Kind::Generated(it) => with_made && it.defines_macro(path.name()),
                        kind => matches!(kind, Kind::Macro),
                    };
                    if is_source && !sources.contains(&target) {
                        sources.push(target);
                    }
                }
            }
        }
        sources
    }

    /// The paths that are passed to the macros among `sources`.
    pub(super) fn arguments(&self, sources: &[Id]) -> Vec<Path> {
        sources
            .iter()
            .flat_map(|&source| self.arguments_in(source, sources))
            .collect()
    }

    fn arguments_in(&self, source: Id, sources: &[Id]) -> Vec<Path> {
        let is_ours = |name: &str| {
            let defines = |&id: &Id| match &self.nodes[id].kind {
                Kind::Generated(generated) => generated.defines_macro(name),
                _ => self.nodes[id].name == name,
            };
            source == sources[0] || name.starts_with('$') || sources.iter().any(defines)
        };
        let lists = tokens::walk(self.tokens_of(source))
            .filter(|it| it.is_arguments() && is_ours(it.back(2)));
        let paths = lists.flat_map(|list| Mentions::within(&list.inner, Within::Arguments).paths);
        paths.filter(|path| !path.name().starts_with('$')).collect()
    }

    /// Where the paths of `source` are read when `id` expands through it. They are asked on behalf
    /// of the crate, since a node cannot find what it defines itself.
    pub(super) fn expansion(&self, id: Id, source: Id) -> Scope {
        Scope {
            module: self.scope_of(id),
            node: self.nodes[source].krate,
        }
    }

    /// As `some_type`, for all that `id` passes to its macros and they to one another.
    pub(super) fn some_argument(&self, id: Id, sources: &[Id]) -> Vec<Id> {
        let passed = |&source: &Id| {
            let arguments = self.arguments_in(source, sources);
            self.some_type(&arguments, self.expansion(id, source))
        };
        sources.iter().flat_map(passed).collect()
    }

    /// The nodes of which one is in the bundle if any of our types or traits among `paths` is in
    /// use. The crate's root stands for one that cannot be traced.
    fn some_type(&self, paths: &[Path], scope: Scope) -> Vec<Id> {
        let (root, mut nodes) = (self.nodes[scope.module].krate, Vec::new());
        for path in paths {
            if let Some(certain) = self.needs(path, scope) {
                nodes.extend(certain);
                continue;
            }
            let found = self.resolve(&path.in_role(Role::Type), scope);
            let is_standard = found.route.iter().any(|&id| {
                matches!(&self.nodes[id].kind, Kind::Import { import, .. }
                    if import.name != "*" && is_among(&import.path.segments[0], "alloc core std"))
            });
            let is_pieced = path.is_headless() && path.segments.len() > 1;
            nodes.extend((is_pieced || !found.opened.is_empty()).then_some(root));
            for &id in found.targets.iter().filter(|_| !found.is_partial) {
                match &self.nodes[id].kind {
                    // Its glob does not hide a standard import.
                    Kind::Generated(it) if is_standard && !it.names.contains(path.name()) => {}
                    Kind::Generated(generated) if !generated.has_alias => nodes.push(id),
                    Kind::Generated(_) | Kind::Alias(_) => nodes.push(root),
                    Kind::Type(_) | Kind::Trait => nodes.push(id),
                    _ => {}
                }
            }
        }
        nodes
    }

    /// What each `impl` that the function `id` holds or has a macro write needs. It counts even if
    /// the function is never called.
    pub(super) fn inner_impls(&self, id: Id) -> Vec<Needs> {
        let (mut impls, mentions) = (Vec::new(), &self.nodes[id].mentions);
        if mentions.paths.iter().any(|path| path.role == Role::Macro)
            && let sources = self.sources(self.home(id))
            && (sources[1..]
                .iter()
                .any(|&it| self.nodes[it].mentions.has_impl)
                || mentions.has_impl && tokens::has_any(self.tokens_of(id), "macro_rules"))
        {
            impls = self.generated_impls(id, &sources);
            impls.retain(|needs| !needs.is_empty());
        }
        let inside = if mentions.has_impl {
            self.tokens_of(id)
        } else {
            &[]
        };
        for header in tokens::walk(inside).filter_map(Header::at) {
            let paths = Mentions::of(header.types).paths;
            let some_type = self.some_type(&paths, self.home(id));
            // What is declared inside cannot be used without a call.
            if !some_type.is_empty() && !paths.iter().any(|path| mentions.hides(path)) {
                impls.push(vec![some_type]);
            }
        }
        impls
    }

    /// What each `impl` that `id` may expand to needs, in order to matter.
    pub(super) fn generated_impls(&self, id: Id, sources: &[Id]) -> Vec<Needs> {
        let scope = |source: Id| self.expansion(id, source);
        let some_argument = self.some_argument(id, sources);
        let mut impls = Vec::new();
        for &source in sources {
            for header in tokens::walk(self.tokens_of(source)).filter_map(Header::at) {
                let heads = [header.of_trait, header.self_type]
                    .into_iter()
                    .filter_map(|part| type_head(part, header.generics));
                let mut needs: Needs = heads
                    .flat_map(|path| self.needs(&path, scope(source)))
                    .collect();
                if needs.is_empty() {
                    // The orphan rule wants one of the crate's own types somewhere in the header.
                    let some_type =
                        self.some_type(&Mentions::of(header.types).paths, scope(source));
                    needs.push([&some_type[..], &some_argument].concat());
                }
                needs.retain(|alternatives| !alternatives.is_empty());
                impls.push(needs);
            }
        }
        impls
    }
}
