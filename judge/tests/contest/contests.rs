use crate::harness::{Listener, bare_workspace, problem};
use crate::support::Ran;

#[test]
fn a_contest_is_a_folder_of_problems_beside_the_flat_ones() {
    let folder = bare_workspace();
    for name in ["flat", "abc300/a", "abc300/b", "abc301/a"] {
        folder.judge(&["new", name]).exits(0);
        folder.write(&format!("testcases/{name}/1.in"), "2\n");
        folder.write(&format!("testcases/{name}/1.out"), "4\n");
    }
    folder.judge(&["new", "abc300/a:naive"]).exits(0);
    let run = |place: &str, names: &[&str]| {
        let mut command = folder.command(&["run", "--format", "json"]);
        let ran = Ran::from(command.args(names).current_dir(folder.path(place)));
        ran.exits(0).column("solution").join(" ")
    };
    assert_eq!(run("", &[]), "abc300/a abc300/b abc301/a flat");
    assert_eq!(
        run("", &["abc300", "--variants"]),
        "abc300/a abc300/a:naive abc300/b"
    );
    assert_eq!(run("", &["fl", "abc301/"]), "flat abc301/a");
    assert_eq!(run("problems/abc300", &[]), "abc300/a abc300/b");
    assert_eq!(run("problems/abc300", &["a:naive"]), "abc300/a:naive");
    assert_eq!(run("testcases/abc300/b", &[]), "abc300/b");
    folder
        .judge(&["run", "abc3"])
        .exits(2)
        .says("could mean abc300/a, abc300/b, abc301/a");

    for (words, file) in [(&["a", "--generator"][..], "a/tools"), (&["c"], "c/src")] {
        let mut new = folder.command(&["new"]);
        Ran::from(new.args(words).current_dir(folder.path("problems/abc301"))).exits(0);
        assert!(folder.path("problems/abc301").join(file).exists());
    }

    // The start of a name is a name of its own.
    folder
        .judge(&["new", "fl"])
        .exits(0)
        .says("problems/fl/src");
    for taken in [
        "flat/a",
        "abc300",
        "abc300/A",
        "abc300-a",
        "abc300/a/b",
        "abc300/..",
        "/a",
    ] {
        folder.judge(&["new", taken]).exits(2);
    }
    std::fs::remove_dir_all(folder.path("problems/abc300/b")).unwrap();
    assert_eq!(run("", &["abc300"]), "abc300/a");
    std::fs::remove_dir_all(folder.path("problems/abc301")).unwrap();
    folder
        .judge(&["list"])
        .exits(2)
        .says("take it out of `members`");
}

#[test]
fn listen_files_a_contest_under_short_names() {
    let folder = bare_workspace();
    let listener = Listener::start(&mut folder.command(&["listen"]));
    for label in ["A", "B", "A"] {
        let url = format!("https://codeforces.com/contest/1850/problem/{label}");
        listener.post(&problem(&format!("{label}. Twice"), &url, "2\n", "4\n"));
    }
    let ran = folder.judge(&["run", "cf1850", "--format", "json"]);
    assert_eq!(ran.exits(0).column("solution"), ["cf1850/a", "cf1850/b"]);
}
