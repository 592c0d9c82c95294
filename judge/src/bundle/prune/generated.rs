//! What a macro's invocation among items may define, guessed from its tokens and the macro's.

use super::index::{Generated, Id, Index, Kind, Place, Scope, Visibility};
use super::mentions::Mentions;
use super::needs::Needs;
use super::path::{Path, Role};

use crate::bundle::syntax::Header;
use crate::bundle::tokens::{self, Kind as TokenKind, Token, text_at};

use std::ops::Range;

const DEFINERS: &[&str] = &[
    "const", "enum", "fn", "mod", "static", "struct", "trait", "type", "union",
];

impl Index {
    pub(super) fn study_generated_items(&mut self) {
        for id in 0..self.nodes.len() {
            if matches!(self.nodes[id].kind, Kind::Generated(_)) {
                self.nodes[id].kind = Kind::Generated(self.study(id));
                self.nodes[id].visibility = Visibility::Public;
            }
        }
    }

    fn study(&self, id: Id) -> Generated {
        let mut generated = Generated {
            sources: self.sources(self.home(id)),
            ..Generated::default()
        };
        let mut takes_names = false;
        for &source in &generated.sources {
            // What an `impl` block defines is no name in the module.
            let mut impls: Vec<Range<usize>> = Vec::new();
            tokens::walk(self.tokens_of(source), &mut |tokens, at| {
                let token = &tokens[at];
                if impls
                    .last()
                    .is_some_and(|block| block.contains(&token.range.start))
                {
                    return;
                }
                if Header::at(tokens, at).is_some() {
                    impls.extend(
                        tokens[at..]
                            .iter()
                            .find(|token| token.is("{"))
                            .map(|body| token.range.start..body.range.end),
                    );
                }
                if token.is_word() {
                    generated.words.insert(token.text.clone());
                }
                generated.has_trait |= token.is("trait");
                let skipped = usize::from(matches!(text_at(tokens, at + 1), "mut" | "ref" | "!"));
                // The `macro_rules` at the top of a source is the macro being expanded.
                let defines_macro =
                    token.is("macro_rules") && !std::ptr::eq(tokens, self.tokens_of(source));
                if defines_macro || DEFINERS.contains(&&*token.text) {
                    let name = text_at(tokens, at + 1 + skipped);
                    takes_names |= name.starts_with('$');
                    generated.has_alias |= token.is("type");
                    generated.names.insert(name.to_owned());
                }
            });
            let imports = self.nodes[source].mentions.imports.iter();
            for import in imports
                .filter(|import| !impls.iter().any(|block| block.contains(&import.leaf.start)))
            {
                generated.has_import = true;
                generated.has_alias = true;
                generated.has_glob |= import.name == "*";
                takes_names |= import.name.starts_with('$');
                generated.names.insert(import.name.clone());
            }
        }
        if takes_names {
            let arguments = self.arguments(&generated.sources);
            let single = arguments
                .iter()
                .filter(|(_, path)| path.segments.len() == 1);
            generated
                .names
                .extend(single.map(|(_, path)| path.name().to_owned()));
        }
        generated
    }

    /// Whether a node invokes a macro that may name a function after an argument.
    pub(super) fn passes_member_names(&self, scope: Scope) -> bool {
        let sources = self.sources(scope).into_iter().skip(1);
        let mut members = sources.flat_map(|id| &self.nodes[id].mentions.members);
        members.any(|member| member.is_definition && member.name.starts_with('$'))
    }

    /// The crates that the item `id` passes by name to a macro that may begin a path with them.
    pub fn passed_crates(&self, id: Id) -> Vec<(String, Id)> {
        let node = &self.nodes[id];
        let Kind::Generated(generated) = &node.kind else {
            return Vec::new();
        };
        let mentions = generated.sources.iter().map(|&id| &self.nodes[id].mentions);
        let mut paths = mentions.flat_map(|it| {
            let imports = it.imports.iter().map(|import| &import.path);
            it.paths
                .iter()
                .filter(|path| path.segments.len() > 1)
                .chain(imports)
        });
        if !paths.any(|path| path.segments[0].starts_with('$') && path.segments[0] != "$crate") {
            return Vec::new();
        }
        let words = node
            .mentions
            .paths
            .iter()
            .filter(|it| it.role == Role::Loose && it.segments.len() == 1);
        let scope = Scope {
            node: node.krate,
            ..self.home(id)
        };
        let crates = words.map(|word| {
            (
                word.name().to_owned(),
                self.resolve(&word.in_role(Role::Type), scope).head_crate,
            )
        });
        crates
            .filter_map(|(name, root)| Some((name, root.filter(|&root| root != node.krate)?)))
            .collect()
    }

    /// If a member's name is passed alone to a macro at `place`, the parts of macros that may call it.
    pub(super) fn relays(&self, place: Place) -> Vec<Id> {
        let before = self.crates[place.0].text.as_str().get(..place.1);
        if !before.is_some_and(|text| text.trim_end().ends_with([',', '('])) {
            return Vec::new();
        }
        let macros = self
            .sources(self.home(self.node_at(place)))
            .into_iter()
            .skip(1);
        let parts = macros.flat_map(|id| self.nodes[id].children.iter().copied().chain([id]));
        let is_relay = |&id: &Id| {
            let mut members = self.nodes[id].mentions.members.iter();
            members.any(|member| member.name.starts_with('$'))
        };
        parts.filter(is_relay).collect()
    }

    /// A node, then the macros that it expands through.
    fn sources(&self, Scope { module, node: id }: Scope) -> Vec<Id> {
        let mut sources = vec![id];
        let mut next = 0;
        while let Some(&node) = sources.get(next) {
            next += 1;
            for path in &self.nodes[node].mentions.paths {
                for target in self.resolve(path, Scope { module, node }).targets {
                    if matches!(self.nodes[target].kind, Kind::Macro) && !sources.contains(&target)
                    {
                        sources.push(target);
                    }
                }
            }
        }
        sources
    }

    /// The paths that are passed to the macros among `sources`, and the nodes they stand in.
    fn arguments(&self, sources: &[Id]) -> Vec<(Id, Path)> {
        let mut arguments = Vec::new();
        for &source in sources {
            tokens::walk(self.tokens_of(source), &mut |tokens, at| {
                let name = text_at(tokens, at.wrapping_sub(2));
                let is_ours =
                    name.starts_with('$') || sources.iter().any(|&id| self.nodes[id].name == name);
                if text_at(tokens, at.wrapping_sub(1)) == "!" && (is_ours || source == sources[0]) {
                    let paths = Mentions::of_arguments(&tokens[at].inner).paths.into_iter();
                    let concrete = paths.filter(|path| !path.name().starts_with('$'));
                    arguments.extend(concrete.map(|path| (source, path)));
                }
            });
        }
        arguments
    }

    /// Whether the invocation `id` passes `()`, the one type that is written without a path.
    fn passes_unit(&self, id: Id) -> bool {
        let mut passes = false;
        tokens::walk(self.tokens_of(id), &mut |tokens, at| {
            let is_call = tokens.get(at.wrapping_sub(1)).is_some_and(Token::is_name);
            passes |= tokens[at].is("(") && tokens[at].inner.is_empty() && !is_call;
        });
        passes
    }

    /// For the method `id` of `impl $name for …`, the traits that `$name` stands for, if every
    /// invocation of its macro passes one that declares such a method.
    pub(super) fn traits_passed(&self, id: Id) -> Vec<Id> {
        let method = &self.nodes[id];
        let owner = method
            .parent
            .filter(|owner| !self.crates[method.krate].exported.contains(owner));
        let mut traits = Vec::new();
        for (call, node) in self.nodes.iter().enumerate() {
            let Kind::Generated(Generated { sources, .. }) = &node.kind else {
                continue;
            };
            if !owner.is_some_and(|owner| sources.contains(&owner)) {
                continue;
            }
            let arguments = self.arguments(&[call]).into_iter();
            let passed = arguments.flat_map(|(_, path)| {
                self.needs(&path.in_role(Role::Type), self.home(call))
                    .concat()
            });
            let before = traits.len();
            traits.extend(passed.filter(|&passed| !self.named(passed, &method.name).is_empty()));
            if traits.len() == before {
                return Vec::new();
            }
        }
        traits
    }

    /// What each `impl` that the function `id` holds or has a macro write needs. It counts even if
    /// the function is never called.
    pub(super) fn inner_impls(&self, id: Id) -> Vec<Needs> {
        let (mut impls, mentions) = (Vec::new(), &self.nodes[id].mentions);
        let sources = match mentions.paths.iter().any(|path| path.role == Role::Macro) {
            true => self.sources(self.home(id)),
            false => Vec::new(),
        };
        if (sources.iter().skip(1)).any(|&source| self.nodes[source].mentions.has_impl) {
            impls = self.generated_impls(id, &sources);
            impls.retain(|needs| !needs.is_empty());
        }
        if !mentions.has_impl {
            return impls;
        }
        tokens::walk(self.tokens_of(id), &mut |tokens, at| {
            let Some(Header { types: header, .. }) = Header::at(tokens, at) else {
                return;
            };
            let paths = Mentions::of(header).paths;
            let needs = |path: &Path| {
                self.needs(&path.in_role(Role::Type), self.home(id))
                    .concat()
            };
            let some_type: Vec<Id> = paths.iter().flat_map(needs).collect();
            // What is declared inside cannot be used without a call.
            if !some_type.is_empty() && !paths.iter().any(|path| mentions.hides(path)) {
                impls.push(vec![some_type]);
            }
        });
        impls
    }

    /// What each `impl` that `id` may expand to needs, in order to matter.
    pub(super) fn generated_impls(&self, id: Id, sources: &[Id]) -> Vec<Needs> {
        let module = self.scope_of(id);
        // Asked on behalf of the crate, since a node cannot find what it defines itself.
        let scope = |node: Id| Scope {
            module,
            node: self.nodes[node].krate,
        };
        let needs_of = |node: Id, path: &Path| self.needs(&path.in_role(Role::Type), scope(node));
        let arguments = self.arguments(sources);
        let arguments: Vec<Needs> = arguments
            .iter()
            .map(|(node, path)| needs_of(*node, path))
            .collect();
        let some_argument: Vec<Id> = arguments.concat().concat();
        let are_all_ours = arguments.iter().all(|needs| !needs.is_empty()) && !self.passes_unit(id);

        let mut impls = Vec::new();
        for &source in sources {
            tokens::walk(self.tokens_of(source), &mut |tokens, at| {
                let Some(Header {
                    types: header,
                    self_type,
                    ..
                }) = Header::at(tokens, at)
                else {
                    return;
                };
                let first_path = |part: &[Token]| {
                    Path::opening(part).filter(|_| part[0].is_name() || part[0].is("::"))
                };
                let heads = [header, self_type].into_iter().filter_map(first_path);
                let mut needs: Needs = heads
                    .flat_map(|(path, _)| needs_of(source, &path))
                    .collect();
                let is_for_argument = self_type
                    .first()
                    .is_some_and(|token| token.kind == TokenKind::Variable);
                if needs.is_empty() {
                    // The orphan rule wants one of the crate's own types somewhere in the header.
                    let paths = Mentions::of(header).paths;
                    let mut some_type = paths
                        .iter()
                        .flat_map(|path| needs_of(source, path))
                        .collect::<Needs>()
                        .concat();
                    some_type.extend(&some_argument);
                    needs.push(some_type);
                } else if is_for_argument && are_all_ours {
                    needs.push(some_argument.clone());
                }
                needs.retain(|alternatives| !alternatives.is_empty());
                impls.push(needs);
            });
        }
        impls
    }
}
