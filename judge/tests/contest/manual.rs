//! The manual's links and programs.

use crate::harness::{REPOSITORY, share_builds};
use crate::support::{Folder, Ran};
use std::fs;
use std::path::Path;

/// The lines of a page that are in no block of code.
fn prose(page: &Path) -> String {
    let text = fs::read_to_string(page).unwrap();
    text.split("```").step_by(2).collect()
}

/// As GitHub derives them from the headings.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |line: &str| {
        let title = line.strip_prefix('#')?.trim_start_matches('#').trim();
        let is_kept = |c: char| c.is_alphanumeric() || " -_".contains(c);
        let words = title.replace(|c| !is_kept(c), "");
        Some(words.to_lowercase().replace(' ', "-"))
    };
    prose(page).lines().filter_map(anchor).collect()
}

#[test]
fn every_link_leads_somewhere_and_the_readme_to_every_page() {
    let readme = Path::new(REPOSITORY).join("README.md");
    let mut pages = vec![readme.clone()];
    for entry in readme.with_file_name("docs").read_dir().unwrap() {
        let entry = entry.unwrap();
        let name = entry.file_name().into_string().unwrap();
        if name.ends_with(".md") {
            assert!(prose(&readme).contains(&format!("(docs/{name})")), "{name}");
            pages.push(entry.path());
        }
    }
    for page in &pages {
        for rest in prose(page).split("](").skip(1) {
            let link = rest.split(')').next().unwrap();
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                _ if file.contains("://") => continue,
                "" => page.clone(),
                _ => page.with_file_name(file),
            };
            assert!(
                target.exists() && (anchor.is_empty() || anchors(&target).contains(&anchor.into())),
                "{page:?} links to {link}"
            );
        }
    }
}

/// A block of Rust with a `main` is a program. A block of `text` right after it is what it prints,
/// given the block of `input` between them, if there is one.
#[test]
fn every_program_compiles_and_prints_what_is_shown() {
    let folder = Folder::new();
    folder.judge(&["init"]).exits(0);
    let target = share_builds(&folder.path(""));
    folder.judge(&["new", "manual"]).exits(0);
    let mut runs = Vec::new();
    for entry in Path::new(REPOSITORY).join("docs").read_dir().unwrap() {
        let page = entry.unwrap().path();
        let text = String::from_utf8_lossy(&fs::read(&page).unwrap()).into_owned();
        let blocks = Vec::from_iter(text.split("```").skip(1).step_by(2));
        let block = |index: usize, kind: &str| blocks.get(index)?.strip_prefix(kind);
        for index in 0..blocks.len() {
            let Some(code) = block(index, "rust\n").filter(|it| it.contains("fn main(")) else {
                continue;
            };
            let name = format!("manual-{}-{index}", page.file_stem().unwrap().display());
            folder.write(&format!("problems/manual/src/bin/{name}.rs"), code);
            let input = block(index + 1, "input\n");
            if let Some(output) = block(index + 1 + input.iter().len(), "text\n") {
                folder.write(&name, input.unwrap_or_default());
                runs.push((name, output.to_owned()));
            }
        }
    }
    let mut cargo = std::process::Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--offline", "-p", "manual"]);
    cargo
        .current_dir(folder.path(""))
        .env("CARGO_TARGET_DIR", &target);
    Ran::from(&mut cargo).exits(0);
    assert!(runs.len() >= 3, "{runs:?}");
    for (name, output) in runs {
        let mut program = std::process::Command::new(target.join("release").join(&name));
        program.stdin(fs::File::open(folder.path(&name)).unwrap());
        assert_eq!(Ran::from(&mut program).exits(0).stdout, output, "{name}");
    }
}
