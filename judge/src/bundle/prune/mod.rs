//! Finding the library items that a solution reaches.
//!
//! [`mod@index`] lists the items of every crate, [`resolve`] follows paths through modules and imports
//! as the compiler does, and [`reach`] walks from the solution's code, along those paths and the
//! compiler's [`calls`]. Whenever there is doubt, an item stays.

mod ambient;
pub mod calls;
mod generated;
pub mod imports;
pub mod index;
mod items;
pub mod mentions;
mod needs;
pub mod path;
pub mod reach;
mod resolve;
mod rules;
pub mod search;
mod templates;
pub mod unseen;
pub mod variants;

use super::lexer::lex;
use super::package::Package;
use super::text::Text;
use anyhow::Result;
use index::{Crate, Index, Kind, Node};
use std::collections::HashMap;

/// Lists the crates' items. A package with no text is taken to stay outside the bundle.
pub fn index(packages: &[Package], texts: &[Option<Text>]) -> Result<Index> {
    let root = |(krate, text): (usize, &Option<Text>)| match text {
        Some(_) => Node::new(Kind::Module, krate, None),
        None => Node::new(Kind::External, krate, None),
    };
    let krate = |package: &Package| Crate {
        externs: package.dependencies.clone(),
        ..Crate::default()
    };
    let mut index = Index {
        packages: packages.to_vec(),
        names: HashMap::new(),
        macro_users: Default::default(),
        crates: packages.iter().map(krate).collect(),
        nodes: texts.iter().enumerate().map(root).collect(),
    };
    for (krate, text) in texts.iter().enumerate() {
        let Some(text) = text else { continue };
        let tokens = lex(text)?;
        items::add(&mut index, &tokens, krate);
        index.crates[krate].text = text.clone();
        index.crates[krate].tokens = tokens.into();
    }
    index.resolve_imports();
    index.study_generated_items();
    index.note_macro_users();
    Ok(index)
}
