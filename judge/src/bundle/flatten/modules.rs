//! Finding the file of `mod name;` by the compiler's rules, and putting it in place.

use super::cfg::Condition;
use super::file::{File, Folders};
use super::walk::Within;
use crate::bundle::text::Text;
use crate::bundle::tokens::{self, Attribute, Token};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// Where a module is if a condition holds, which `#[cfg_attr(…, path = "…")]` leaves open. Without
/// a path, it is in the usual place.
type Choice = (Option<String>, Option<String>);

impl File<'_> {
    /// `tokens` are a whole `mod` item, and end with its `name` and its `body` or `;`.
    pub(super) fn edit_module(
        &mut self,
        tokens: &[Token],
        name: &Token,
        body: &Token,
    ) -> Result<()> {
        let (range, attributes) = (tokens::extent(tokens), Attribute::leading(tokens).0);
        if self.is_switched_off(&body.inner, true) {
            self.remove(range);
            return Ok(());
        }
        let module = &format!("{}::{}", self.folders.module, name.text);
        let (offset, name) = (name.range.start, name.text.trim_start_matches("r#"));
        let choices = self.choices(&attributes);
        self.edit_tokens(&tokens[..tokens.len() - 1], Within::Brackets, "")?;
        if !body.is(";") {
            let folder = match &choices[0].1 {
                Some(path) => self.folders.explicit.join(path),
                None => self.folders.implicit.join(name),
            };
            let outer = std::mem::replace(&mut self.folders, Folders::inside(&folder, module));
            self.edit_list(&body.inner, Within::Body)?;
            self.folders = outer;
            return Ok(());
        }

        let source = self.text.as_str();
        let line_start = source[..range.start].trim_end_matches([' ', '\t']).len();
        let header = self.edits.apply_to(line_start..range.end - 1);
        let is_open = |attribute: &Attribute| {
            attribute.name() == "cfg"
                && matches!(self.condition(attribute.arguments()), Condition::Open(_))
        };
        let optional = choices.len() > 1 || attributes.iter().any(is_open);

        let mut inlined = Text::default();
        for (condition, path) in choices {
            let content = match self.find(name, path.as_deref(), module) {
                Ok((path, folders)) => self.context.read(&path, folders, self.open)?,
                // As for the compiler, it is a fault only where the condition holds.
                Err(_) if optional => {
                    Some(format!("compile_error!(\"no file for module `{name}`\");").into())
                }
                Err(reason) => return Err(self.text.refuse(offset, reason)),
            };
            let Some(content) = content else { continue };
            inlined.push_str(&condition.map_or(String::new(), |it| format!("\n#[cfg({it})]\n")));
            inlined.push(&header);
            inlined.push_str(" {\n");
            inlined.push(&content);
            inlined.push_str(if content.as_str().ends_with('\n') {
                "}"
            } else {
                "\n}"
            });
        }
        self.edits.replace(line_start..range.end, inlined);
        Ok(())
    }

    /// Reads the module's `path` attributes and takes them out. There is at least one choice.
    fn choices(&mut self, attributes: &[Attribute]) -> Vec<Choice> {
        let path_in = |content: &[Token]| match content {
            [name, _, value] if name.is("path") => tokens::string_value(value),
            _ => None,
        };
        let mut choices = Vec::new();
        let mut earlier: Vec<String> = Vec::new();
        let mut otherwise = None;
        for attribute in attributes {
            let arguments: Vec<_> = tokens::list(attribute.arguments()).collect();
            let (condition, path) = match (attribute.name(), &arguments[..]) {
                ("cfg_attr", [predicate, content]) => (self.condition(predicate), path_in(content)),
                _ => (Condition::Known(true), path_in(attribute.content)),
            };
            let Some(path) = path else { continue };
            self.edits.remove(attribute.range.clone());
            match condition {
                Condition::Known(true) if otherwise.is_none() => otherwise = Some(path),
                Condition::Open(predicate) if otherwise.is_none() => {
                    let condition = format!("all({predicate}, not(any({})))", earlier.join(", "));
                    choices.push((Some(condition), Some(path)));
                    earlier.push(predicate);
                }
                _ => {}
            }
        }
        let condition = (!earlier.is_empty()).then(|| format!("not(any({}))", earlier.join(", ")));
        choices.push((condition, otherwise));
        choices
    }

    fn find(
        &self,
        name: &str,
        path: Option<&str>,
        module: &str,
    ) -> Result<(PathBuf, Folders), String> {
        let shown = |file: &Path| self.context.name_of(file);
        if let Some(path) = path {
            let file = self.folders.explicit.join(path);
            if !file.is_file() {
                let file = shown(&file);
                return Err(format!(
                    "module `{name}` should be in {file}, which does not exist"
                ));
            }
            let folders = Folders::of_root(&file, module);
            return Ok((file, folders));
        }
        let folder = self.folders.implicit.join(name);
        let beside = self.folders.implicit.join(format!("{name}.rs"));
        let below = folder.join("mod.rs");
        let (one, other) = (shown(&beside), shown(&below));
        match (beside.is_file(), below.is_file()) {
            (true, false) => {
                let mut folders = Folders::of_root(&beside, module);
                folders.implicit = folder;
                Ok((beside, folders))
            }
            (false, true) => Ok((below, Folders::inside(&folder, module))),
            (true, true) => Err(format!("module `{name}` is in both {one} and {other}")),
            _ => Err(format!("module `{name}` is in neither {one} nor {other}")),
        }
    }
}
