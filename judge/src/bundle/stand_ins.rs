//! Our own code for two crates that cannot be inlined: itertools is too large, and
//! proconio-derive runs inside the compiler.

use super::package::{Package, Treatment};
use super::tokens::{self, text_at};
use std::collections::BTreeSet;

macro_rules! asset {
    ($path:literal) => {
        include_str!(concat!("../../assets/bundle/", $path, ".rs"))
    };
}

/// The text that replaces `package`, if any does.
pub fn source(package: &Package) -> Option<String> {
    let modules = [
        ("adaptors", asset!("itertools/adaptors")),
        ("free", asset!("itertools/free")),
        ("groups", asset!("itertools/groups")),
        ("selections", asset!("itertools/selections")),
        ("tuples", asset!("itertools/tuples")),
    ];
    let inline = |text: String, (name, body): (&str, &str)| {
        text.replace(&format!("mod {name};"), &format!("mod {name} {{\n{body}}}"))
    };
    (package.treatment == Treatment::StandIn).then(|| match package.name.as_str() {
        "itertools" => modules
            .into_iter()
            .fold(asset!("itertools/mod").to_owned(), inline),
        _ => asset!("proconio_derive").to_owned(),
    })
}

pub fn is_fastout(package: &Package, name: &str) -> bool {
    package.treatment == Treatment::StandIn && name == "fastout"
}

/// The statements that open a `#[fastout]` function. `path` is how it spells the attribute, so
/// that its import stays in use.
///
/// The macros cannot come out of `fastout!` itself: an expansion may not shadow the prelude.
pub fn fastout_statements(path: &str) -> [String; 3] {
    let redirect = |name: &str| {
        format!(
            "#[allow(unused_macros)] macro_rules! {name} {{ ($($t:tt)*) => {{ {path}!({name} __out $($t)*) }} }}"
        )
    };
    [
        format!("#[allow(unused_mut)] let mut __out = {path}!();"),
        redirect("print"),
        redirect("println"),
    ]
}

/// Why a solution that uses `name` of `package` is refused.
pub fn lacks(package: &Package, name: &str, site: &str) -> String {
    if package.name == "itertools" {
        format!("{site} does not have itertools, and the bundler's stand-in for it lacks `{name}`")
    } else {
        format!("{site} does not have proconio, whose procedural macro `{name}` cannot be inlined")
    }
}

/// The names that the real crate offers, read from its sources so that no list here grows stale.
#[derive(Default)]
pub struct Exports {
    pub items: BTreeSet<String>,
    pub macros: BTreeSet<String>,
    pub methods: BTreeSet<String>,
}

impl Exports {
    /// These only improve a message that the proof would give anyway, so a failure to read them
    /// is passed over.
    pub fn of(package: &Package) -> Self {
        let mut exports = Self::default();
        for file in [package.root.clone(), package.root.with_file_name("free.rs")] {
            let source = std::fs::read_to_string(file).unwrap_or_default();
            // Nine tenths of it is documentation.
            let code: String = source
                .split_inclusive('\n')
                .filter(|line| !line.trim_start().starts_with("//"))
                .collect();
            exports.read(&tokens::lex(&code).unwrap_or_default());
        }
        exports
    }

    fn read(&mut self, tokens: &[tokens::Token]) {
        let is_procedural =
            |attribute: &tokens::Token| text_at(&attribute.inner, 0).starts_with("proc_macro");
        for (at, token) in tokens.iter().enumerate() {
            let rest = &tokens[at + 1..];
            match (token.text.as_str(), text_at(rest, 0)) {
                ("pub", "fn")
                    if text_at(tokens, at.wrapping_sub(1)) == "["
                        && is_procedural(&tokens[at - 1]) =>
                {
                    self.macros.insert(text_at(rest, 1).to_owned());
                }
                ("pub", "fn") => {
                    self.items.insert(text_at(rest, 1).to_owned());
                }
                ("macro_rules", "!") => {
                    self.macros.insert(text_at(rest, 1).to_owned());
                }
                ("pub", "use") => {
                    let end = rest.iter().position(|token| token.is(";")).unwrap_or(0);
                    tokens::walk(&rest[..end], &mut |tokens, at| {
                        if text_at(tokens, at + 1) != "::" {
                            self.items.insert(tokens[at].text.clone());
                        }
                    });
                }
                ("pub", "trait") => {
                    let body = rest
                        .iter()
                        .find(|token| token.is("{"))
                        .map_or(&[][..], |body| &body.inner);
                    let names = body.windows(2).filter(|pair| pair[0].is("fn"));
                    self.methods.extend(names.map(|pair| pair[1].text.clone()));
                }
                _ => {}
            }
        }
    }
}
