//! The arrows between modules, as `docs/architecture.md` draws them, read from the sources.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::read_to_string;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use syn::visit::{self, Visit};
use syn::{Item, ItemMod, UseTree};

static JUDGE: LazyLock<Crate> = LazyLock::new(|| Crate::read("judge", "main.rs"));
static SHARED: LazyLock<Crate> = LazyLock::new(|| Crate::read("shared", "lib.rs"));

/// The segments of a path, such as `crate`, `process` and `Runner`.
type Segments = Vec<String>;

fn with(path: &[String], name: impl ToString) -> Segments {
    [path, &[name.to_string()]].concat()
}

#[derive(Default)]
struct Module {
    /// What each name that a `use` brings in stands for.
    imports: BTreeMap<String, Segments>,
    /// Every path that it writes, as written. A macro's name ends in `!`.
    paths: BTreeSet<Segments>,
}

/// A crate without its tests.
struct Crate {
    modules: BTreeMap<Segments, Module>,
    /// The module that is being read, and the folder of its children.
    current: Segments,
    folder: PathBuf,
}

impl Crate {
    fn read(package: &str, root: &str) -> Self {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../{package}/src"));
        Self::parse(&read_to_string(folder.join(root)).unwrap(), folder)
    }

    fn parse(root: &str, folder: PathBuf) -> Self {
        let mut this = Self {
            modules: BTreeMap::new(),
            current: with(&[], "crate"),
            folder,
        };
        this.module();
        this.visit_file(&syn::parse_file(root).unwrap());
        this
    }

    fn add_module(&mut self, declaration: &ItemMod) {
        let parents_folder = self.folder.clone();
        self.current.push(declaration.ident.to_string());
        self.module();
        for stem in file_stems(declaration) {
            self.folder = parents_folder.join(stem);
            if declaration.content.is_some() {
                visit::visit_item_mod(self, declaration);
            } else {
                let source = read_to_string(self.folder.with_extension("rs"))
                    .or_else(|_| read_to_string(self.folder.join("mod.rs")))
                    .unwrap_or_else(|_| panic!("no file for {}", self.current.join("::")));
                self.visit_file(&syn::parse_file(&source).unwrap());
            }
        }
        self.current.pop();
        self.folder = parents_folder;
    }

    fn module(&mut self) -> &mut Module {
        self.modules.entry(self.current.clone()).or_default()
    }

    fn add_use(&mut self, prefix: &[String], tree: &UseTree) {
        let (path, alias) = match tree {
            UseTree::Path(path) => return self.add_use(&with(prefix, &path.ident), &path.tree),
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|tree| self.add_use(prefix, tree));
            }
            UseTree::Name(leaf) if leaf.ident == "self" => (prefix.to_vec(), None),
            UseTree::Name(leaf) => (with(prefix, &leaf.ident), None),
            UseTree::Rename(leaf) => (with(prefix, &leaf.ident), Some(leaf.rename.to_string())),
            UseTree::Glob(_) => (with(prefix, "*"), None),
        };
        let name = alias.unwrap_or_else(|| path[path.len() - 1].clone());
        self.module().paths.insert(path.clone());
        // In `use quote::quote`, the crate keeps its name.
        if name != path[0] {
            self.module().imports.insert(name, path);
        }
    }

    /// Finds the paths among a macro's arguments, which `syn` does not parse.
    fn add_tokens(&mut self, tokens: TokenStream) {
        let mut text = String::new();
        for token in tokens {
            match token {
                TokenTree::Group(group) => {
                    self.add_tokens(group.stream());
                    text += " ";
                }
                TokenTree::Ident(name) if text.ends_with("::") => text += &name.to_string(),
                TokenTree::Ident(name) => text += &format!(" {name}"),
                TokenTree::Punct(mark) if ":!".contains(mark.as_char()) => {
                    text.push(mark.as_char())
                }
                _ => text += " ",
            }
        }
        let words = text
            .split(' ')
            .filter(|word| word.contains("::") || word.ends_with('!'));
        let paths = words.map(|word| word.split("::").map(String::from).collect());
        self.module().paths.extend(paths);
    }

    /// Where `path`, written in `module`, leads once every `use` on the way is followed.
    fn resolve(&self, module: &[String], path: &[String]) -> Segments {
        let mut place = module.to_vec();
        for (index, name) in path.iter().enumerate() {
            let import = self.modules.get(&place).and_then(|at| at.imports.get(name));
            place = match (name.as_str(), import) {
                ("crate", _) => with(&[], name),
                ("self", _) => place,
                ("super", _) => place[..place.len() - 1].to_vec(),
                _ if self.modules.contains_key(&with(&place, name)) => with(&place, name),
                (_, Some(import)) => self.resolve(&place, import),
                _ if index == 0 => return path.to_vec(),
                _ => with(&place, name),
            };
        }
        place
    }

    /// Each module with each thing that it names. To name a re-export is to name both the
    /// module that offers it and the item in its own home.
    fn mentions(&self) -> BTreeSet<(Segments, Segments)> {
        let mut mentions = BTreeSet::new();
        for (name, module) in &self.modules {
            for path in &module.paths {
                let prefixes = (1..=path.len()).map(|len| self.resolve(name, &path[..len]));
                mentions.extend(prefixes.map(|target| (name.clone(), target)));
            }
        }
        mentions
    }

    /// The arrows between siblings that lie on a cycle, each with one of its causes. A module
    /// includes its descendants.
    fn cycles(&self) -> Vec<String> {
        let mut arrows = BTreeMap::new();
        for (module, target) in self.mentions() {
            let common = module
                .iter()
                .zip(&target)
                .take_while(|(a, b)| a == b)
                .count();
            if let (Some(from), Some(to)) = (module.get(..=common), target.get(..=common))
                && self.modules.contains_key(to)
            {
                arrows.insert((from.join("::"), to.join("::")), describe(&module, &target));
            }
        }
        let leads = |start: &String, goal: &String| {
            let (mut seen, mut pending) = (BTreeSet::new(), vec![start]);
            while let Some(at) = pending.pop() {
                let next = arrows
                    .keys()
                    .filter(|(from, to)| from == at && seen.insert(to));
                pending.extend(next.map(|(_, to)| to));
            }
            seen.contains(goal)
        };
        let cyclic = arrows.iter().filter(|((from, to), _)| leads(to, from));
        cyclic
            .map(|((from, to), cause)| format!("{from} -> {to}: {cause}"))
            .collect()
    }
}

impl Visit<'_> for Crate {
    fn visit_item(&mut self, item: &Item) {
        let is_test = leading_attributes(item).any(|attribute| attribute == "cfg (test)");
        match item {
            _ if is_test => {}
            Item::Use(import) => self.add_use(&[], &import.tree),
            Item::Mod(declaration) => self.add_module(declaration),
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        // A lone name is local, or has come through a `use`.
        if path.segments.len() > 1 {
            let names = path.segments.iter().map(|part| part.ident.to_string());
            self.module().paths.insert(names.collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.add_tokens(call.to_token_stream());
    }
}

/// The text within each `#[…]` before an item, with a space between tokens.
fn leading_attributes(item: &impl ToTokens) -> impl Iterator<Item = String> {
    let mut tokens = item.to_token_stream().into_iter();
    std::iter::from_fn(move || match (tokens.next()?, tokens.next()?) {
        (TokenTree::Punct(_), TokenTree::Group(group)) => Some(group.stream().to_string()),
        _ => None,
    })
}

/// A module's name, or what its `path` attributes say instead, one for each platform.
fn file_stems(declaration: &ItemMod) -> Vec<String> {
    let stems: Vec<String> = leading_attributes(declaration)
        .filter_map(|text| {
            let (stem, _) = text.split_once("path = \"")?.1.split_once(".rs")?;
            Some(stem.trim_end_matches("/mod").to_owned())
        })
        .collect();
    if stems.is_empty() {
        vec![declaration.ident.to_string()]
    } else {
        stems
    }
}

fn describe(module: &[String], target: &[String]) -> String {
    format!("{} names {}", module.join("::"), target.join("::"))
}

#[track_caller]
fn assert_none(faults: Vec<String>) {
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

/// Asserts that nothing in the judge is `forbidden`, which is told the top module that names it.
#[track_caller]
fn assert_judge_never(forbidden: impl Fn(&str, &[&str]) -> bool) {
    let mentions = JUDGE.mentions();
    let faults = mentions.iter().filter(|(module, target)| {
        let target: Vec<&str> = target.iter().map(String::as_str).collect();
        forbidden(module.get(1).map_or("", String::as_str), &target)
    });
    assert_none(
        faults
            .map(|(module, target)| describe(module, target))
            .collect(),
    );
}

/// The top modules in each row of the first table under `heading` in `docs/architecture.md`.
fn documented_rows(heading: &str) -> Vec<Vec<String>> {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/architecture.md");
    let page = read_to_string(page).unwrap();
    let section = page.split("\n## ").find(|text| text.starts_with(heading));
    let table = section
        .unwrap()
        .split("\n\n")
        .find(|text| text.starts_with('|'));
    let rows = table.unwrap().lines().skip(2);
    let top = |name: &str| name.split("::").next().unwrap().to_owned();
    rows.map(|row| {
        let names = row.split('|').nth(1).unwrap().split('`');
        names.skip(1).step_by(2).map(top).collect()
    })
    .collect()
}

#[test]
fn the_tables_name_what_the_folders_hold() {
    for (package, heading) in [("judge", "The judge"), ("shared", "The library")] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../{package}/src"));
        let paths = folder.read_dir().unwrap().map(|it| it.unwrap().path());
        let held: BTreeSet<String> = paths
            .map(|path| path.file_stem().unwrap().to_string_lossy().into_owned())
            .filter(|stem| !["lib", "main"].contains(&stem.as_str()) && !stem.starts_with('.'))
            .collect();
        assert_eq!(BTreeSet::from_iter(documented_rows(heading).concat()), held);
    }
}

#[test]
fn each_row_of_the_judge_imports_only_from_those_under_it() {
    let rows = documented_rows("The judge");
    let row = |top: &str| rows.iter().position(|row| row.contains(&top.to_owned()));
    assert_judge_never(|top, target| {
        matches!(target, ["crate", other]
            if *other != top && row(other).is_some() && row(other) <= row(top))
    });
}

#[test]
fn the_judge_has_no_cycle() {
    assert_none(JUDGE.cycles());
}

#[test]
fn the_library_has_no_cycle() {
    assert_none(SHARED.cycles());
}

#[test]
fn no_glob_hides_an_arrow() {
    for code in [&JUDGE, &SHARED] {
        let globs = code.mentions().into_iter().filter(|(module, target)| {
            matches!(&target[..], [from @ .., star] if star == "*" && module.starts_with(from))
        });
        assert_none(
            globs
                .map(|(module, target)| describe(&module, &target))
                .collect(),
        );
    }
}

#[test]
fn unix_stays_in_process_and_files() {
    assert_judge_never(|top, target| {
        let is_unix = matches!(target, ["std", "os"] | ["libc" | "signal_hook"]);
        is_unix && !["process", "files"].contains(&top)
    });
}

#[test]
fn the_bundler_imports_only_plain_data_and_sorting() {
    assert_judge_never(|top, target| {
        let allowed = ["bundle", "sort", "toolchain"];
        top == "bundle" && matches!(target, ["crate", other, ..] if !allowed.contains(other))
    });
}

#[test]
fn only_the_report_prints() {
    assert_judge_never(|top, target| {
        match target {
            [.., "print!" | "println!" | "eprint!" | "eprintln!" | "dbg!"] => top != "report",
            // The supervisor's standard output is its pipe to the judge.
            ["std", "io", "stdout"] if top == "process" => false,
            ["std", "io", "stdout" | "stderr"] | ["anstream", "stdout" | "stderr"] => {
                top != "report"
            }
            _ => false,
        }
    });
}

#[test]
fn a_cycle_is_found_however_it_is_written() {
    for (source, is_cycle) in [
        ("use crate::a::A;", true),
        ("use super::{a::{self as other}};", true),
        ("use super::Offered;", true),
        ("mod deep { fn f(_: Vec<super::super::Offered>) {} }", true),
        ("fn f() { assert!(g(crate::a::A)); }", true),
        ("use crate::c::C;", true),
        ("use super::Own;", false),
        ("#[cfg(test)] mod tests { use crate::a::A; }", false),
    ] {
        let root = format!(
            "pub use a::A as Offered; struct Own;
             mod a {{ use crate::b::B; }} mod b {{ {source} }} mod c {{ use crate::a::A; }}"
        );
        let code = Crate::parse(&root, PathBuf::new());
        assert_eq!(!code.cycles().is_empty(), is_cycle, "{source}");
    }
}
