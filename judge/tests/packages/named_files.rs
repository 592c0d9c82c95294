use crate::support::Folder;

const NAMES: [&str; 4] = ["--input-file", "add.in", "--output-file", "add.out"];

#[test]
fn each_case_has_a_folder_of_its_own() {
    let folder = Folder::new();
    folder.add_cases("1 2").write("add.in", "the user's");
    folder.write(
        "solution",
        "[ $(ls) = add.in ] && cat add.in >> add.out; echo spoilt > add.in; echo noise",
    );
    assert_eq!(
        folder.run("sh solution", &NAMES).exits(0).column("verdict"),
        ["AC"; 2]
    );
    folder.run("cp add.in add.out", &NAMES).exits(0);
    assert_eq!(
        [folder.read("add.in"), folder.read("cases/1.in")],
        ["the user's", "1\n"]
    );
    assert!(!folder.path("add.out").exists());
}

#[test]
fn a_standard_stream_does_not_stand_for_a_named_file() {
    let folder = Folder::with_case("1\n", "1\n");
    folder
        .run("cat add.in", &NAMES)
        .gets("WA")
        .says("wrote no file add.out");
    folder.run("tee add.out", &NAMES).gets("WA");
    folder.run("cat add.in", &NAMES[..2]).gets("AC");
    folder.run("tee add.out", &NAMES[2..]).gets("AC");
    folder.run("mkfifo add.out", &NAMES).gets("WA");
}

#[test]
fn the_limits_hold_and_a_name_stays_in_the_folder() {
    let folder = Folder::with_case("", "");
    let flags = [&NAMES[..], &["--output-limit", "0.01"]].concat();
    folder.run("sh -c 'seq 9000 > add.out'", &flags).gets("OLE");
    folder.run("false", &NAMES).gets("RE");
    folder
        .run("cat", &["--output-file", "../x"])
        .exits(2)
        .says("plain name");
}
