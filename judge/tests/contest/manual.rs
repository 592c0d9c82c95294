//! The manual's links.

use crate::harness::REPOSITORY;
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
