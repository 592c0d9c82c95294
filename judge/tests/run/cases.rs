use crate::support::{Folder, zip};

/// Every file holds the same text unless its name starts with `!`, so `cat` passes exactly
/// when the right files are paired.
fn accepted(files: &[&str], flags: &[&str]) -> Vec<String> {
    let folder = Folder::new();
    for file in files {
        let (name, text) = file
            .strip_prefix('!')
            .map_or((*file, "same"), |name| (name, "other"));
        folder.write(&format!("cases/{name}"), text);
    }
    let ran = folder.run("cat", flags);
    assert!(
        ran.column("verdict").iter().all(|verdict| verdict == "AC"),
        "{ran:#?}"
    );
    ran.exits(0).column("case")
}

#[test]
fn flat_folders_come_in_natural_order() {
    let files = [
        "10.in",
        "10.out",
        "2.in",
        "2.ans",
        "a 1.5.in",
        "a 1.5.out",
        "样例.IN",
        "样例.OUT",
        "!._2.in",
        "notes.txt",
    ];
    assert_eq!(accepted(&files, &[]), ["2", "10", "a 1.5", "样例"]);
}

#[test]
fn kattis_packages_are_found() {
    let files = [
        "data/sample/1.in",
        "data/sample/1.ans",
        "!data/sample/1.out",
        "data/secret/big/1.in",
        "data/secret/big/1.ans",
        "data/invalid_input/1.in",
        "generators/manual.in",
    ];
    assert_eq!(accepted(&files, &[]), ["sample/1", "secret/big/1"]);
    assert_eq!(accepted(&files, &["--case", "big/1"]), ["secret/big/1"]);
}

#[test]
fn polygon_and_library_checker_folders_are_found() {
    assert_eq!(
        accepted(
            &[
                "tests/01",
                "tests/01.a",
                "tests/02",
                "tests/02.a",
                "Makefile"
            ],
            &[]
        ),
        ["01", "02"]
    );
    assert_eq!(
        accepted(
            &["in/max_00.in", "out/max_00.out", "gen/example_00.in"],
            &[]
        ),
        ["max_00"]
    );
}

#[test]
fn only_what_could_be_a_case_matters() {
    let folder = Folder::with_case("", "");
    let dangle = |name| std::os::unix::fs::symlink("nowhere", folder.path(name)).unwrap();
    dangle("cases/.#1.in");
    dangle("cases/notes.txt");
    folder
        .write("cases/1001", "a compiled program")
        .run("cat", &[])
        .gets("AC");
    dangle("cases/2.in");
    folder.run("cat", &[]).exits(2).says("2.in");
}

#[test]
fn a_zip_is_read_in_place() {
    let folder = Folder::new();
    folder.write("cases/P1.zip", zip(&[("1.in", "a"), ("1.out", "a")]));
    folder.run("cat", &[]).gets("AC");
    folder
        .judge(&["run", "--cmd", "cat", "--cases", "cases/P1.zip"])
        .exits(0);
    folder
        .write("cases/P1.zip", zip(&[("../1.in", "a")]))
        .run("cat", &[])
        .exits(2)
        .says("outside");
    folder
        .write("cases/P1.zip", "no zip")
        .run("cat", &[])
        .exits(2)
        .says("cannot unpack");
}

#[test]
fn a_case_is_picked_by_its_whole_name() {
    let files = ["1.in", "1.out", "10.in", "10.out", "hard.in", "hard.out"];
    assert_eq!(accepted(&files, &["--case", "1"]), ["1"]);
    assert_eq!(
        accepted(&files, &["--case", "hard.in", "--case", "1?"]),
        ["10", "hard"]
    );
    Folder::with_case("", "")
        .run("cat", &["--case", "2"])
        .exits(2)
        .says("no case is named");
}

#[test]
fn nothing_to_check_is_status_2() {
    let folder = Folder::new();
    folder
        .run("cat", &[])
        .exits(2)
        .says("cannot read the cases");
    folder
        .write("cases/notes.txt", "")
        .run("cat", &[])
        .exits(2)
        .says("no cases");
    folder.judge(&["run"]).exits(2).says("no workspace");
    folder
        .judge(&["run", "--cmd", "cat"])
        .exits(2)
        .says("--cases");
}

#[test]
fn a_command_is_split_but_not_run_by_a_shell() {
    let folder = Folder::with_case("", "a  b $HOME ;\n");
    folder.run("echo 'a  b' $HOME ;", &[]).gets("AC");
    folder.run("echo 'a", &[]).exits(2).says("unclosed quote");
    folder
        .run("no-such-program", &[])
        .exits(2)
        .says("not on PATH");
}

/// The names of the cases that `judge run FILE` finds.
fn cases_of(folder: &Folder, file: &str) -> Vec<String> {
    folder
        .judge(&["run", file, "--format", "json"])
        .column("case")
}

fn with_empty_files(names: &str) -> Folder {
    let folder = Folder::new();
    for name in names.split(' ') {
        folder.write(name, "");
    }
    folder
}

#[test]
fn a_folder_that_serves_several_files_gives_each_its_own() {
    let folder =
        with_empty_files("sum.py sum_all.py new.py tests/sum_input0.txt tests/sum_output0.txt");
    assert_eq!(cases_of(&folder, "new.py"), [""; 0]);
    folder
        .write("tests/sum_all1.in", "")
        .write("tests/sum_all1.out", "");
    folder
        .judge(&["try", "sum.py", "--save", "mine", "--accept"])
        .exits(0);
    assert_eq!(cases_of(&folder, "sum.py"), ["mine", "sum_0"]);
    assert_eq!(cases_of(&folder, "sum_all.py"), ["sum_all1"]);

    folder.write("stress.py", "").write("tests/stress-1.in", "");
    assert_eq!(cases_of(&folder, "sum_all.py"), ["stress-1", "sum_all1"]);

    let one_problem = with_empty_files("sudoku.py brute.py test/sudoku1.in test/sudoku1.ans");
    assert_eq!(cases_of(&one_problem, "brute.py"), ["sudoku1"]);
}

#[test]
fn cases_that_an_editor_leaves_beside_a_file_are_found() {
    let folder = with_empty_files(
        "p1.py p1_input0.txt p1_output0.txt p1_1.in p1_1.ans p1.in2 p1.ans2 p1.in p1.out p1-scrap.in p12.in p12.ans",
    );
    assert_eq!(cases_of(&folder, "p1.py"), ["p1.2", "p1_0", "p1_1"]);
}

#[test]
fn a_file_that_has_moved_away_from_cphs_cases_keeps_them() {
    let folder = with_empty_files("easy/a.py");
    folder.write(
        ".cph/.a.py_0f.prob",
        r#"{"tests": [{"input": "", "output": "\n"}]}"#,
    );
    assert_eq!(cases_of(&folder, "easy/a.py"), ["1"]);
    folder.write("hard/a.py", "");
    assert_eq!(cases_of(&folder, "easy/a.py"), [""; 0]);
}
