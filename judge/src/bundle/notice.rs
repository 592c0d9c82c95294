//! The comment above each library, which says whose it is.

use super::package::{Package, Treatment};
use super::text::{Edits, Text};
use std::collections::BTreeSet;
use std::fs;

/// The notice of `package`. A header that opens `body` moves into it, and its repeats go.
pub fn of(package: &Package, body: &mut Text) -> String {
    let name = &package.name;
    match package.treatment {
        Treatment::Vendored => {
            let lines = body.as_str().split_inclusive('\n');
            let mut header: String = lines.take_while(|line| line.starts_with("//")).collect();
            if header.is_empty() || !header.to_lowercase().contains("copyright") {
                header = copyrights(package)
                    .iter()
                    .map(|line| format!("// {line}\n"))
                    .collect();
            } else {
                let mut edits = Edits::new(body);
                for (at, _) in body.as_str().match_indices(&header) {
                    edits.replace(at..at + header.len(), "");
                }
                *body = edits.apply();
            }
            let told = |variable: &str| one_line(&package.environment[variable]);
            let (version, mut licence) = (told("CARGO_PKG_VERSION"), told("CARGO_PKG_LICENSE"));
            if licence.is_empty() {
                licence += "not stated in its manifest";
            }
            let source = format!("// {}", told("CARGO_PKG_REPOSITORY"));
            let source = if source == "// " {
                String::new()
            } else {
                source + "\n"
            };
            format!(
                "// The parts of {name} {version} that are used. Licence: {licence}.\n{header}{source}"
            )
        }
        Treatment::StandIn => format!("// A stand-in for the parts of {name} that are used.\n"),
        _ => format!("// The parts of the library {name} that are used.\n"),
    }
}

/// The lines of its licence files that name a holder.
fn copyrights(package: &Package) -> BTreeSet<String> {
    let entries = fs::read_dir(&package.environment["CARGO_MANIFEST_DIR"]);
    let mut holders = BTreeSet::new();
    for entry in entries.into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if name.starts_with("LICEN") || name.starts_with("COPY") {
            let text = fs::read_to_string(entry.path()).unwrap_or_default();
            // Apache's text ends with a blank form: `Copyright [yyyy] [name of copyright owner]`.
            let is_holder = |line: &&str| {
                line.starts_with("Copyright ")
                    && !line.contains("yyyy")
                    && !line.starts_with("Copyright and")
            };
            holders.extend(text.lines().map(str::trim).filter(is_holder).map(one_line));
        }
    }
    holders
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
