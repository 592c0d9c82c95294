//! The file to submit: the user's code, then a module for each library.

use super::layout::Layout;
use super::links::Links;
use super::minify::{Minify, minify};
use super::prune::index::Index;
use super::prune::reach::Reach;
use super::render::Renderer;
use super::tokens::{self, Attribute, Token};
use super::{depth, notice};
use anyhow::{Context, Result};

/// The last line of every bundle begins so, which tells it from a file that the user wrote.
pub const SIGNATURE: &str = "// Made by `judge bundle`";

#[derive(Clone)]
pub struct Bundle {
    solution: String,
    /// The offset in the solution at which the libraries go.
    place: usize,
    /// What goes before the libraries, and after them.
    opening: String,
    closing: &'static str,
    libraries: Vec<Library>,
    outside_crates: Vec<usize>,
}

#[derive(Clone)]
struct Library {
    /// Comment lines that stay when the code is minified.
    notice: String,
    code: String,
}

impl Bundle {
    pub(super) fn new(index: &Index, reach: &Reach) -> Self {
        let (links, layout) = (&Links::find(index, reach), &Layout::new(index, reach));
        let renderer = Renderer {
            index,
            reach,
            links,
            layout,
        };
        let (mut solution, mut lints) = renderer.solution();
        if !solution.ends_with('\n') {
            solution.push('\n');
        }
        let place = match layout.are_first {
            true => end_of_header(&solution),
            false => solution.len(),
        };
        // Pruning leaves unused fields and imports behind, which are nobody's concern.
        lints.insert("warnings".to_owned());
        let lints = Vec::from_iter(lints).join(", ");
        let mut opening: String = renderer
            .hoisted()
            .iter()
            .map(|item| format!("\n#[allow(unused)]\n{item}"))
            .collect();
        let closing = match &renderer.layout.wrapper {
            Some(wrapper) => {
                opening += &format!("\nmod {wrapper} {{\n");
                "}\n"
            }
            None => "",
        };
        let library = |(&root, module): (&usize, &String)| {
            let package = &renderer.index.packages[root];
            let mut body = renderer.library(root);
            let notice = notice::of(package, &mut body);
            // This lint is an error in edition 2024.
            let older = if body.contains("static mut ") {
                ", static_mut_refs"
            } else {
                ""
            };
            Library {
                notice,
                code: format!("#[allow({lints}{older})]\npub mod {module} {{\n{body}}}\n"),
            }
        };
        Self {
            solution,
            place,
            opening,
            closing,
            libraries: renderer.layout.modules.iter().map(library).collect(),
            outside_crates: reach
                .live
                .range(..index.packages.len())
                .copied()
                .filter(|&id| !index.nodes[id].is_module())
                .collect(),
        }
    }

    /// The indices of the packages that it names and does not hold.
    pub fn outside_crates(&self) -> &[usize] {
        &self.outside_crates
    }

    pub fn has_libraries(&self) -> bool {
        !self.libraries.is_empty()
    }

    /// The same with its libraries minified. The user's code stays as it is.
    pub fn minified(&self, how: Minify) -> Result<Self> {
        depth::with_room(|| {
            let mut bundle = self.clone();
            for at in 0..bundle.libraries.len() {
                let code = std::mem::take(&mut bundle.libraries[at].code);
                bundle.libraries[at].code =
                    minify(&code, &bundle.text(), how).context("cannot minify the bundle")?;
            }
            Ok(bundle)
        })
    }

    pub fn text(&self) -> String {
        let (above, below) = self.solution.split_at(self.place);
        let mut text = format!("{above}{}", self.opening);
        for Library { notice, code } in &self.libraries {
            text += &format!("\n{notice}{code}");
        }
        format!("{text}{}{below}\n{SIGNATURE}.\n", self.closing)
    }

    /// The user's code and each library module without its submodules, with their sizes in bytes,
    /// largest first.
    pub fn parts(&self) -> Vec<(String, usize)> {
        let mut parts = vec![("the solution's own code".to_owned(), self.solution.len())];
        // The sizes only add to a message, which can do without them.
        let _ = depth::with_room(|| {
            for library in &self.libraries {
                measure_modules(&tokens::lex(&library.code)?, "", &mut parts);
            }
            Ok(())
        });
        parts.sort_by_key(|&(_, size)| std::cmp::Reverse(size));
        parts
    }
}

/// Where the attributes and the documentation of the whole program end, which must come first.
fn end_of_header(solution: &str) -> usize {
    let tokens = tokens::lex(solution).unwrap_or_default();
    let (attributes, items) = Attribute::leading(&tokens);
    let is_inner = |token: &&Token| token.text.starts_with("//!") || token.text.starts_with("/*!");
    let comments = tokens[..tokens.len() - items.len()].iter().filter(is_inner);
    let attributes = attributes.iter().filter(|attribute| attribute.is_inner);
    let ends = attributes.map(|attribute| attribute.range.end);
    let ends = ends.chain(comments.map(|comment| comment.range.end));
    ends.max().unwrap_or(0)
}

/// Adds the modules among `tokens` to `parts`, and returns their total size.
fn measure_modules(tokens: &[Token], prefix: &str, parts: &mut Vec<(String, usize)>) -> usize {
    let mut total = 0;
    for window in tokens.windows(3) {
        if window[0].is("mod") && window[2].is("{") {
            let path = format!("{prefix}{}", window[1].text);
            let size = tokens::extent(window).len();
            let inner = measure_modules(&window[2].inner, &format!("{path}::"), parts);
            parts.push((path, size - inner));
            total += size;
        }
    }
    total
}
