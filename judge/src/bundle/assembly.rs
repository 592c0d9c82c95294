//! The file to submit: the user's code, then a module for each library.

use super::editions::Fix;
use super::layout::Layout;
use super::lexer::lex;
use super::links::Links;
use super::minify::{Minify, minify};
use super::notice;
use super::prune::reach::Reach;
use super::render::Renderer;
use super::text::{Edits, Text};
use super::tokens::Attribute;
use anyhow::{Context, Result};
use std::collections::HashSet;

/// The last line of every bundle begins so, which tells it from a file that the user wrote.
pub const SIGNATURE: &str = "// Made by `judge bundle`";

#[derive(Clone)]
pub struct Assembly {
    solution: Text,
    /// The offset in the solution at which the libraries go.
    place: usize,
    /// What goes before the libraries, and after them.
    opening: String,
    closing: &'static str,
    libraries: Vec<Library>,
}

#[derive(Clone)]
struct Library {
    /// Comment lines that stay when the code is minified.
    notice: String,
    code: Text,
}

impl Assembly {
    pub fn new(reach: &Reach, fixes: &[Fix]) -> Self {
        let index = &reach.index;
        let (links, layout) = (&Links::find(reach), &Layout::new(index, reach));
        let renderer = Renderer {
            index,
            reach,
            links,
            layout,
            fixes,
        };
        let (mut solution, mut lints) = renderer.solution();
        if !solution.as_str().ends_with('\n') {
            solution.push_str("\n");
        }
        let place = match layout.are_first {
            true => end_of_header(&solution),
            false => solution.as_str().len(),
        };
        // Pruning leaves unused fields and imports behind, which are nobody's concern.
        lints.insert("warnings".to_owned());
        let lints = Vec::from_iter(lints).join(", ");
        let mut opening: String = renderer
            .hoisted()
            .iter()
            .map(|item| format!("\n#[allow(unused)]\n{item}"))
            .collect();
        let closing = match &layout.wrapper {
            Some(wrapper) => {
                opening += &format!("\nmod {wrapper} {{\n");
                "}\n"
            }
            None => "",
        };
        let library = |(&root, module): (&usize, &String)| {
            let mut body = renderer.library(root);
            let notice = notice::of(&index.packages[root], &mut body);
            let mut code = Text::from(format!("#[allow({lints})]\npub mod {module} {{\n"));
            code.push(&body);
            code.push_str("}\n");
            Library { notice, code }
        };
        Self {
            solution,
            place,
            opening,
            closing,
            libraries: layout.modules.iter().map(library).collect(),
        }
    }

    pub fn own_bytes(&self) -> usize {
        self.solution.as_str().len()
    }

    /// The same with its libraries minified. The user's code stays as it is. `members` are the
    /// names of the methods and constants that may be renamed.
    pub fn minified(&self, how: Minify, members: &HashSet<&str>) -> Result<Self> {
        let mut bundle = self.clone();
        let code = Vec::from_iter(self.libraries.iter().map(|it| it.code.clone()));
        let code = minify(&code, &self.solution, how, members);
        let code = code.context("cannot minify the bundle")?;
        for (library, code) in bundle.libraries.iter_mut().zip(code) {
            library.code = code;
        }
        Ok(bundle)
    }

    pub fn text(&self) -> Text {
        let mut libraries = Text::from(self.opening.as_str());
        for Library { notice, code } in &self.libraries {
            libraries.push_str(&format!("\n{notice}"));
            libraries.push(code);
        }
        libraries.push_str(self.closing);
        let mut edits = Edits::new(&self.solution);
        edits.insert(self.place, libraries);
        let mut text = edits.apply();
        text.push_str(&format!("\n{SIGNATURE}.\n"));
        text
    }
}

/// Where the attributes and the documentation of the whole program end, which must come first.
fn end_of_header(solution: &Text) -> usize {
    let tokens = lex(solution).unwrap_or_default();
    let (attributes, items) = Attribute::leading(&tokens);
    let comments = tokens[..tokens.len() - items.len()]
        .iter()
        .filter(|it| it.is_inner_documentation());
    let attributes = attributes.iter().filter(|attribute| attribute.is_inner);
    let ends = attributes.map(|attribute| attribute.range.end);
    let ends = ends.chain(comments.map(|comment| comment.range.end));
    ends.max().unwrap_or(0)
}
