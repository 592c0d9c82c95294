//! The library's feature `solvers`, which takes nine tenths of its build.
//!
//! While the feature only adds modules, code that compiles without it is the same program with it.
//! The user may edit the library, so that is checked in its source.

use super::inputs::rust_files;
use memchr::memmem;
use quote::ToTokens;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use syn::visit::{self, Visit};

const FEATURE: &str = "solvers";

pub struct Solvers {
    /// The library's `src`.
    sources: PathBuf,
    /// The modules that the feature adds, and what it imports from them.
    names: BTreeSet<String>,
}

impl Solvers {
    /// Those of the library in `folder`. None if its feature does more than add them.
    pub fn of(folder: &Path) -> Option<Self> {
        let manifest = fs::read_to_string(folder.join("Cargo.toml")).ok()?;
        let manifest: toml::Table = manifest.parse().ok()?;
        let expected = toml::toml! { default = [FEATURE] solvers = [] };
        let (sources, quoted) = (folder.join("src"), format!("{FEATURE:?}"));
        let root = sources.join("lib.rs");
        let asks = |text: Vec<u8>| memmem::find(&text, quoted.as_bytes()).is_some();
        if manifest.get("features")?.as_table() != Some(&expected)
            || rust_files(&sources).any(|file| file != root && fs::read(file).is_ok_and(asks))
        {
            return None;
        }
        let (text, mut names) = (fs::read_to_string(root).ok()?, BTreeSet::new());
        for (at, _) in text.match_indices(&quoted) {
            let (before, after) = (&text[..at], &text[at + quoted.len()..]);
            if before.ends_with("cfg_attr(not(feature = ") && after.starts_with("), allow(") {
                continue;
            }
            let item = after.strip_prefix(")]")?.split(';').next()?;
            let item = item.replace("#[doc(no_inline)]", "");
            let item = item.trim().trim_start_matches("pub ");
            let path = item.strip_prefix("mod ").or(item.strip_prefix("use "))?;
            if !before.ends_with("#[cfg(feature = ") || path.contains('*') {
                return None;
            }
            names.extend(words(path.rsplit("::").next()?));
        }
        Some(Self { sources, names })
    }

    /// Whether they could mend code in which the compiler does not know the names `unknown`.
    pub fn may_supply(&self, unknown: &BTreeSet<String>) -> bool {
        !self.names.is_disjoint(unknown)
            || (self.added_methods()).is_none_or(|methods| !methods.is_disjoint(unknown))
    }

    /// The methods that they add to the other modules' types. None if they add anything else.
    fn added_methods(&self) -> Option<BTreeSet<String>> {
        let mut found = Contents::default();
        for file in rust_files(&self.sources) {
            let top = file.strip_prefix(&self.sources).ok()?.iter().next()?;
            if self.names.contains(top.to_str()?.trim_end_matches(".rs")) {
                let text = fs::read_to_string(file).ok()?;
                let is_plain = !text.contains("#[macro_export");
                found.visit_file(&syn::parse_file(&text).ok().filter(|_| is_plain)?);
            }
        }
        let foreign = (found.blocks.into_iter()).filter(|it| it.header.is_disjoint(&found.types));
        let methods: Option<Vec<_>> = foreign.map(|block| block.methods).collect();
        Some(methods?.into_iter().flatten().collect())
    }
}

#[derive(Default)]
struct Contents {
    /// Traits too.
    types: BTreeSet<String>,
    blocks: Vec<Block>,
}

/// An `impl`.
struct Block {
    header: BTreeSet<String>,
    /// None if it is a trait's.
    methods: Option<Vec<String>>,
}

impl Visit<'_> for Contents {
    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Struct(syn::ItemStruct { ident, .. })
            | syn::Item::Enum(syn::ItemEnum { ident, .. })
            | syn::Item::Trait(syn::ItemTrait { ident, .. }) => {
                self.types.insert(ident.to_string());
            }
            syn::Item::Impl(block) => {
                let mut header = block.self_ty.to_token_stream();
                header.extend(block.trait_.iter().map(|it| it.1.to_token_stream()));
                let methods = block.items.iter().filter_map(|item| match item {
                    syn::ImplItem::Fn(method) => Some(method.sig.ident.to_string()),
                    syn::ImplItem::Const(constant) => Some(constant.ident.to_string()),
                    _ => None,
                });
                self.blocks.push(Block {
                    header: words(&header.to_string()),
                    methods: block.trait_.is_none().then(|| methods.collect()),
                });
            }
            _ => visit::visit_item(self, item),
        }
    }
}

pub fn words(text: &str) -> BTreeSet<String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn our_library_can_be_built_without_its_solvers() {
        let solvers = Solvers::of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared"));
        let supplies = |names: &str| solvers.as_ref().unwrap().may_supply(&words(names));
        assert!(supplies("cover") && supplies("matrix_size"));
        assert!(!supplies("random HashMap count"));
    }
}
