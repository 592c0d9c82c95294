//! Turning one crate's files into one text, without its tests and the features that are off.

mod attributes;
mod cfg;
mod includes;
mod modules;

use super::packages::Package;
use super::text::{Edits, Text};
use super::tokens::{self, Attribute, Kind, Token, range_of};
use super::{Refusal, stand_ins};
use anyhow::Result;
use modules::Folders;
use std::ops::Range;
use std::path::{Path, PathBuf};
use syn::visit::{self, Visit};

/// The crate `package` as one text. A solution keeps its documentation and a library does not.
pub fn flatten(package: &Package, is_solution: bool, workspace: &Path) -> Result<Text> {
    let context = Context {
        package,
        switches: &cfg::Switches {
            features: package.features.clone(),
            bundled: true,
        },
        is_solution,
        workspace,
        open_files: Vec::new(),
    };
    let folders = Folders::of_root(&package.root);
    let text = match stand_ins::source(package) {
        Some(source) => {
            let text = Text::of_file(&package.name, source);
            context.flatten(&text, &package.root, folders)?
        }
        None => context.flatten_file(&package.root, folders)?,
    };
    Ok(text.unwrap_or_default())
}

#[derive(Clone)]
struct Context<'a> {
    package: &'a Package,
    switches: &'a cfg::Switches,
    is_solution: bool,
    workspace: &'a Path,
    /// The files that are being flattened, outermost first.
    open_files: Vec<PathBuf>,
}

impl Context<'_> {
    /// `None` if the file switches itself off with `#![cfg(…)]`.
    fn flatten_file(&self, path: &Path, folders: Folders) -> Result<Option<Text>> {
        let name = self.name_of(path);
        let unreadable = |error| Refusal(format!("cannot read {name}: {error}"));
        let identity = path.canonicalize().map_err(unreadable)?;
        if self.open_files.contains(&identity) {
            return Err(Refusal(format!("{name} includes itself")).into());
        }
        let content = std::fs::read_to_string(path).map_err(unreadable)?;
        let mut context = self.clone();
        context.open_files.push(identity);
        context.flatten(
            &Text::of_file(&name, as_rustc_reads(&content)),
            path,
            folders,
        )
    }

    fn flatten(&self, text: &Text, path: &Path, folders: Folders) -> Result<Option<Text>> {
        let source = text.as_str();
        let (syntax, tokens) = match tokens::parse::<syn::File>(source) {
            Ok((file, tokens)) => (Ok(file), tokens),
            Err(error) => match tokens::parse::<syn::Expr>(source) {
                Ok((expression, tokens)) if folders.is_included => (Err(expression), tokens),
                _ => {
                    let place = text.place(error.span().byte_range().start);
                    return Err(Refusal(format!("{place}: this is not valid Rust: {error}")).into());
                }
            },
        };
        let mut file = File {
            context: self,
            text,
            path,
            tokens: &tokens,
            folders,
            edits: Edits::new(text),
            gone: Vec::new(),
            failure: None,
        };
        let (attributes, _) = Attribute::leading(&tokens);
        if attributes
            .iter()
            .any(|attribute| attribute.is_inner && file.switches_off(attribute))
        {
            return Ok(None);
        }
        match &syntax {
            Ok(items) => file.visit_file(items),
            Err(expression) => file.visit_expr(expression),
        }
        if let Some(failure) = file.failure.take() {
            return Err(failure);
        }
        file.edit_tokens(&tokens, false)?;
        Ok(Some(file.edits.apply()))
    }

    fn name_of(&self, path: &Path) -> String {
        path.strip_prefix(self.workspace)
            .unwrap_or(path)
            .display()
            .to_string()
    }
}

/// The compiler skips a byte-order mark and a `#!` line, and reads CRLF as LF, in strings too.
fn as_rustc_reads(content: &str) -> String {
    let mut content = content.trim_start_matches('\u{feff}');
    if content
        .strip_prefix("#!")
        .is_some_and(|rest| !rest.trim_start().starts_with('['))
    {
        content = &content[content.find('\n').unwrap_or(content.len())..];
    }
    content.replace("\r\n", "\n")
}

/// One file while it is being edited.
struct File<'a> {
    context: &'a Context<'a>,
    text: &'a Text,
    path: &'a Path,
    tokens: &'a [Token],
    folders: Folders,
    edits: Edits<'a>,
    /// What has been removed or replaced whole, and needs no second look.
    gone: Vec<Range<usize>>,
    failure: Option<anyhow::Error>,
}

impl File<'_> {
    fn refuse(&self, offset: usize, reason: String) -> anyhow::Error {
        Refusal(format!("{}: {reason}", self.text.place(offset))).into()
    }

    /// Removes `syntax` if its attributes switch it off, and tells whether it stays.
    fn keeps(&mut self, syntax: &impl syn::spanned::Spanned) -> bool {
        let mut range = range_of(syntax);
        let (attributes, _) = Attribute::leading(tokens::within(self.tokens, &range));
        if !attributes
            .iter()
            .any(|attribute| self.switches_off(attribute))
        {
            return true;
        }
        range.end += usize::from(self.text.as_str()[range.end..].starts_with(','));
        self.remove(range);
        false
    }

    fn remove(&mut self, range: Range<usize>) {
        self.gone.push(range.clone());
        if self.context.is_solution {
            self.edits.remove(range);
        } else {
            self.edits.remove_with_comments(range);
        }
    }

    /// The edits that apply inside macros as well as outside.
    fn edit_tokens(&mut self, tokens: &[Token], in_macro: bool) -> Result<()> {
        for (at, token) in tokens.iter().enumerate() {
            let suspect = matches!(token.kind, Kind::Group | Kind::DocComment)
                || token.is("#")
                || tokens::text_at(tokens, at + 1) == "!";
            if !suspect
                || self
                    .gone
                    .iter()
                    .any(|gone| gone.contains(&token.range.start))
            {
                continue;
            }
            if token.kind == Kind::DocComment && !self.context.is_solution {
                self.edits.remove(token.range.clone());
            } else if let Some(attribute) = Attribute::opening(&tokens[at..]) {
                self.edit_attribute(&attribute, in_macro);
            } else if token.is_word() {
                self.edit_builtin_macro(tokens, at)?;
            } else {
                let back = |steps: usize| tokens::text_at(tokens, at.wrapping_sub(steps));
                let is_arguments = (back(1) == "!" && back(2) != "#") || back(3) == "macro_rules";
                self.edit_tokens(&token.inner, in_macro || is_arguments)?;
            }
        }
        Ok(())
    }
}

/// Visitor methods that go on only into what `cfg` leaves.
macro_rules! visit_if_kept {
    ($($method:ident: $syntax:ident),*) => {$(
        fn $method(&mut self, syntax: &'ast syn::$syntax) {
            if self.keeps(syntax) {
                visit::$method(self, syntax);
            }
        }
    )*};
}

impl<'ast> Visit<'ast> for File<'_> {
    visit_if_kept!(visit_item: Item, visit_impl_item: ImplItem, visit_trait_item: TraitItem);

    fn visit_stmt(&mut self, statement: &'ast syn::Stmt) {
        // Finding a statement's range is costly, and one without attributes needs none.
        let plain = matches!(statement, syn::Stmt::Local(local) if local.attrs.is_empty());
        if plain || self.keeps(statement) {
            visit::visit_stmt(self, statement);
        }
    }

    fn visit_field(&mut self, field: &'ast syn::Field) {
        if !field.attrs.is_empty() {
            self.keeps(field);
        }
    }

    fn visit_variant(&mut self, variant: &'ast syn::Variant) {
        if variant.attrs.is_empty() || self.keeps(variant) {
            visit::visit_variant(self, variant);
        }
    }

    fn visit_field_value(&mut self, field: &'ast syn::FieldValue) {
        if field.attrs.is_empty() || self.keeps(field) {
            visit::visit_field_value(self, field);
        }
    }

    fn visit_arm(&mut self, arm: &'ast syn::Arm) {
        if arm.attrs.is_empty() || self.keeps(arm) {
            visit::visit_arm(self, arm);
        }
    }

    fn visit_item_mod(&mut self, module: &'ast syn::ItemMod) {
        if let Err(failure) = self.inline_module(module) {
            self.failure.get_or_insert(failure);
        }
    }
}
