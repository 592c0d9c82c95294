//! Finding the file of `mod name;` by the compiler's rules, and putting it in place.

use super::cfg::Condition;
use super::file::{File, Folders, Inclusion, Placement};
use crate::bundle::text::Text;
use crate::bundle::tokens::{self, Attribute, Token, range_of};
use anyhow::Result;
use std::path::{Path, PathBuf};
use syn::ext::IdentExt;

/// One place where a module may be. `#[cfg_attr(…, path = "…")]` makes several.
struct Choice {
    condition: Option<String>,
    path: Option<String>,
}

impl File<'_> {
    /// Has the module's file included, or else tells where its own modules are looked for.
    pub(super) fn enter_module(&mut self, module: &syn::ItemMod) -> Result<Option<Folders>> {
        let range = range_of(module);
        let tokens = tokens::within(self.tokens, &range);
        let (attributes, declaration) = Attribute::leading(tokens);
        let name = module.ident.unraw().to_string();
        let choices = self.choices(&attributes);
        let module_path = format!("{}::{name}", self.folders.module);
        let named = |folders: Folders| Folders {
            module: module_path.clone(),
            ..folders
        };

        if module.content.is_some() {
            if self.is_switched_off_within(&tokens[tokens.len() - 1].inner) {
                self.remove(range);
                return Ok(None);
            }
            let folder = match &choices[0].path {
                Some(path) => self.folders.explicit.join(path),
                None => self.folders.implicit.join(name),
            };
            return Ok(Some(named(Folders::inside(folder))));
        }

        self.edit_tokens(tokens, false)?;
        let source = self.text.as_str();
        let line_start = source[..range.start].trim_end_matches([' ', '\t']).len();
        let header = self.edits.apply_to(line_start..range.end - 1);
        let is_open = |attribute: &Attribute| {
            attribute.name() == "cfg"
                && matches!(self.condition(attribute.arguments()), Condition::Open(_))
        };
        let optional = choices.len() > 1 || attributes.iter().any(is_open);

        for Choice { condition, path } in choices {
            let mut inlined = Text::from(condition.map_or(String::new(), |condition| {
                format!("\n#[cfg({condition})]\n")
            }));
            inlined.push(&header);
            let place: Box<Placement> = Box::new(move |body, edits| {
                inlined.push_str(" {\n");
                inlined.push(&body);
                let has_line_end = body.as_str().ends_with('\n');
                inlined.push_str(if has_line_end { "}" } else { "\n}" });
                edits.insert(range.end, inlined);
            });
            match self.find(&name, path.as_deref()) {
                Ok((path, folders)) => self.inclusions.push(Inclusion {
                    path,
                    folders: named(folders),
                    place,
                }),
                // As for the compiler, it is a fault only where the condition holds.
                Err(_) if optional => {
                    let error = format!("compile_error!(\"no file for module `{name}`\");");
                    place(error.into(), &mut self.edits);
                }
                Err(reason) => return Err(self.text.refuse(declaration[0].range.start, reason)),
            }
        }
        self.replace(line_start..range.end, "");
        Ok(None)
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
            self.pass_over(&attribute.range);
            match condition {
                Condition::Known(true) if otherwise.is_none() => otherwise = Some(path),
                Condition::Open(predicate) if otherwise.is_none() => {
                    let condition = format!("all({predicate}, not(any({})))", earlier.join(", "));
                    choices.push(Choice {
                        condition: Some(condition),
                        path: Some(path),
                    });
                    earlier.push(predicate);
                }
                _ => {}
            }
        }
        let condition = (!earlier.is_empty()).then(|| format!("not(any({}))", earlier.join(", ")));
        choices.push(Choice {
            condition,
            path: otherwise,
        });
        choices
    }

    fn find(&self, name: &str, path: Option<&str>) -> Result<(PathBuf, Folders), String> {
        let shown = |file: &Path| self.context.name_of(file);
        if let Some(path) = path {
            let file = self.folders.explicit.join(path);
            if !file.is_file() {
                return Err(format!(
                    "module `{name}` should be in {}, which does not exist",
                    shown(&file)
                ));
            }
            let folders = Folders::of_root(&file);
            return Ok((file, folders));
        }
        let folder = self.folders.implicit.join(name);
        let beside = self.folders.implicit.join(format!("{name}.rs"));
        let below = folder.join("mod.rs");
        match (beside.is_file(), below.is_file()) {
            (true, false) => {
                let folders = Folders {
                    implicit: folder,
                    ..Folders::of_root(&beside)
                };
                Ok((beside, folders))
            }
            (false, true) => Ok((below, Folders::inside(folder))),
            (true, true) => Err(format!(
                "module `{name}` is in both {} and {}",
                shown(&beside),
                shown(&below)
            )),
            (false, false) => Err(format!(
                "module `{name}` is in neither {} nor {}",
                shown(&beside),
                shown(&below)
            )),
        }
    }
}
