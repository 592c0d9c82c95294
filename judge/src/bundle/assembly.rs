//! The file to submit: the user's code, then a module for each library.

use super::minify::minify;
use super::package::{Package, Treatment};
use super::render::Renderer;
use super::tokens::{self, Token};
use anyhow::{Context, Result};

/// The last line of every bundle begins so, which tells it from a file that the user wrote.
pub const SIGNATURE: &str = "// Made by `judge bundle`";

pub struct Bundle {
    solution: String,
    /// What goes between the solution and the libraries, and after them.
    opening: String,
    closing: &'static str,
    libraries: Vec<Library>,
}

struct Library {
    /// Comment lines that stay when the code is minified.
    notice: String,
    code: String,
}

impl Bundle {
    pub(super) fn new(renderer: &Renderer) -> Self {
        let (solution, mut lints) = renderer.solution();
        // Pruning leaves unused fields and imports behind, which are nobody's concern.
        lints.insert("warnings".to_owned());
        let allow = format!("#[allow({})]\n", Vec::from_iter(lints).join(", "));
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
            let notice = notice(package, &mut body);
            Library {
                notice,
                code: format!("{allow}pub mod {module} {{\n{body}}}\n"),
            }
        };
        Self {
            solution,
            opening,
            closing,
            libraries: renderer.layout.modules.iter().map(library).collect(),
        }
    }

    pub fn has_libraries(&self) -> bool {
        !self.libraries.is_empty()
    }

    /// Minifies the libraries. The user's code stays as it is.
    pub fn minify(&mut self) -> Result<()> {
        for at in 0..self.libraries.len() {
            let code = std::mem::take(&mut self.libraries[at].code);
            self.libraries[at].code =
                minify(&code, &self.text()).context("cannot minify the bundle")?;
        }
        Ok(())
    }

    pub fn text(&self) -> String {
        let mut text = self.solution.clone();
        if !text.ends_with('\n') {
            text.push('\n');
        }
        text += &self.opening;
        for Library { notice, code } in &self.libraries {
            text += &format!("\n{notice}{code}");
        }
        format!("{text}{}\n{SIGNATURE}.\n", self.closing)
    }

    /// The user's code and each library module without its submodules, with their sizes in bytes,
    /// largest first.
    pub fn parts(&self) -> Vec<(String, usize)> {
        let mut parts = vec![("the solution's own code".to_owned(), self.solution.len())];
        for library in &self.libraries {
            measure_modules(
                &tokens::lex(&library.code).unwrap_or_default(),
                "",
                &mut parts,
            );
        }
        parts.sort_by_key(|&(_, size)| std::cmp::Reverse(size));
        parts
    }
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

fn notice(package: &Package, body: &mut String) -> String {
    let name = &package.name;
    match package.treatment {
        Treatment::Vendored => {
            // Its files all open with the copyright and the terms. Once is enough.
            let header: String = body
                .split_inclusive('\n')
                .take_while(|line| line.starts_with("//"))
                .collect();
            if !header.is_empty() {
                *body = body
                    .replace(&format!("{header}\n"), "")
                    .replace(&header, "");
            }
            let (version, licence) = (
                &package.environment["CARGO_PKG_VERSION"],
                &package.environment["CARGO_PKG_LICENSE"],
            );
            format!("// The parts of {name} {version} that are used. Licence: {licence}.\n{header}")
        }
        Treatment::StandIn => format!("// A stand-in for the parts of {name} that are used.\n"),
        _ => format!("// The parts of the library {name} that are used.\n"),
    }
}
