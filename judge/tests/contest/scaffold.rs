use crate::harness::{REPOSITORY, bare_workspace, files, listing, share_builds};
use crate::support::{Folder, Ran};
use std::path::Path;

#[test]
fn init_vendors_the_whole_library_and_keeps_what_is_there() {
    let folder = Folder::new();
    folder
        .write("repo/README.md", "mine")
        .write("repo/notes.txt", "mine");
    folder.judge(&["init", "repo"]).exits(0);
    assert_eq!(
        listing(&folder.path("repo")),
        ".gitattributes .gitignore Cargo.toml README.md notes.txt problems shared template testcases"
    );
    assert_eq!(folder.read("repo/README.md"), "mine");
    let mut library = files(&Path::new(REPOSITORY).join("shared/src"));
    library.retain(|path, _| !path.split('/').any(|part| part.starts_with('.')));
    assert!(files(&folder.path("repo/shared/src")) == library);

    let pins = |root: &Path| {
        let manifest = std::fs::read_to_string(root.join("Cargo.toml")).unwrap();
        manifest.parse::<toml::Table>().unwrap()["workspace"]["dependencies"].clone()
    };
    assert_eq!(pins(&folder.path("repo")), pins(Path::new(REPOSITORY)));
}

#[test]
fn init_brings_a_shipped_problem_and_those_it_borrows_from() {
    let folder = Folder::new();
    folder
        .judge(&["init", "new", "--problem", "sudoko"])
        .exits(2)
        .says("queens, ");
    assert_eq!(listing(&folder.path("")), "");
    folder
        .judge(&["init", "--problem", "target-sudoku"])
        .exits(0)
        .says("with sudoku, target-sudoku");
    assert!(
        folder
            .path("testcases/target-sudoku/no-solution.out")
            .exists()
    );
    // Listing has Cargo read every manifest.
    let listed = folder.judge(&["list", "--format", "json"]);
    listed.exits(0).says("row-order");
    assert!(!listed.stdout.contains("sudoku:validator"), "{listed:?}");
}

#[test]
fn init_writes_nothing_where_something_is_in_the_way() {
    let folder = Folder::new();
    folder.judge(&["init", "old"]).exits(0);
    folder
        .write("file", "mine")
        .write("other/template/main.rs", "mine");
    let before = files(&folder.path(""));
    for (place, cause) in [
        ("old", "already has Cargo.toml"),
        ("old/problems/inner", "would stop Cargo"),
        ("file", "is not a folder"),
        ("other", "main.rs\" is in the way"),
    ] {
        folder.judge(&["init", place]).exits(2).says(cause);
    }
    assert!(files(&folder.path("")) == before);
    assert_eq!(listing(&folder.path("other")), "template");
}

#[test]
fn every_template_works() {
    let folder = Folder::new();
    folder.judge(&["init"]).exits(0);
    let target = share_builds(&folder.path(""));
    let judge = |args: &[&str]| Ran::from(folder.command(args).env("CARGO_TARGET_DIR", &target));

    judge(&["new", "echo", "--checker", "--generator", "--validator"]).exits(0);
    let stress = ["stress", "echo", "--rounds", "20", "--reference-cmd"];
    judge(&[&stress[..], &["tail -n 1"]].concat())
        .exits(0)
        .says("by the checker");
    judge(&[&stress[..], &["echo 0"]].concat())
        .exits(1)
        .says("expected 0, found 1");

    judge(&["new", "parrot", "--interactor"]).exits(0);
    folder.write("testcases/parrot/1.in", "42\n");
    let run = || judge(&["run", "parrot", "--format", "json"]);
    run().gets("JE").says("write the interactor");
    let interactor = "problems/parrot/tools/interactor.rs";
    folder.write(
        interactor,
        folder.read(interactor).replace("= false", "= true"),
    );
    run().gets("AC");
}

#[test]
fn a_problem_starts_from_the_users_template_and_a_variant_from_the_solution() {
    let folder = bare_workspace();
    folder
        .write("testcases/two/1.in", "4")
        .write("testcases/two/1.out", "8");
    folder
        .judge(&["new", "two"])
        .exits(0)
        .says("problems/two/src/main.rs");
    folder
        .judge(&["new", "two:plain"])
        .exits(0)
        .says("src/bin/two-plain.rs");

    folder
        .write(
            "problems/two/src/main.rs",
            "mod outer;\nfn main() { outer::inner::run() }",
        )
        .write("problems/two/src/outer.rs", "pub mod inner;")
        .write(
            "problems/two/src/outer/inner.rs",
            "pub fn run() { println!(\"8\") }",
        );
    let mut inside = folder.command(&["new", ":split"]);
    Ran::from(inside.current_dir(folder.path("problems/two/src"))).exits(0);
    folder
        .judge(&["run", "--variants"])
        .exits(0)
        .says("All 3 solutions passed");
}

#[test]
fn a_tool_that_the_user_wrote_is_registered_and_kept() {
    let folder = bare_workspace();
    folder.judge(&["new", "two"]).exits(0);
    folder.write("problems/two/tools/checker.rs", "// mine");
    folder
        .judge(&["new", "two", "--checker", "--generator"])
        .exits(0);
    assert_eq!(folder.read("problems/two/tools/checker.rs"), "// mine");
    folder.judge(&["list"]).exits(0).says("checker, generator");
}

#[test]
fn a_bad_or_used_name_is_refused_and_changes_nothing() {
    let folder = bare_workspace();
    for name in ["grid", "grid-lines", "grid:fast", "grid-validator"] {
        folder.judge(&["new", name]).exits(0);
    }
    let before = files(&folder.path(""));
    for (name, cause) in [
        ("grid", "already exists"),
        ("Grid", "taken by the solution grid"),
        ("grid_lines", "taken by the solution grid-lines"),
        ("grid:lines", "taken by the solution grid-lines"),
        ("grid-fast", "taken by the solution grid:fast"),
        ("grid:fast", "taken"),
        ("grid:checker", "which --checker adds"),
        ("grid:", "empty"),
        ("grid:../x", "only ASCII letters"),
        ("gird:x", "did you mean \"grid\""),
        ("1850A", "p1850a would do"),
        ("../outside", "starts with a letter"),
        ("two words", "two-words would do"),
        ("match", "keyword"),
        ("deps", "target folder"),
        ("test", "Rust's own"),
        ("proconio", "a dependency"),
    ] {
        folder.judge(&["new", name]).exits(2).says(cause);
    }
    let with_tools = folder.judge(&["new", "grid", "--checker", "--validator"]);
    with_tools.exits(2).says("grid-validator is taken");
    assert!(files(&folder.path("")) == before);

    folder.write("template/manifest.toml", "[package");
    folder
        .judge(&["new", "fine"])
        .exits(2)
        .says("template/manifest.toml is broken");
    assert_eq!(
        listing(&folder.path("problems")),
        ".gitkeep grid grid-lines grid-validator"
    );
}
