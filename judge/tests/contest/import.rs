use crate::harness::{Background, DOUBLE, files, listing, printed_command, with_one_problem};
use crate::support::{Folder, Ran, eventually, zip};

/// `NAME=CONTENT` for each file of the problem's cases.
fn cases(folder: &Folder) -> String {
    let files = files(&folder.path("testcases/two")).into_iter();
    let files = files.map(|(name, bytes)| format!("{name}={}", String::from_utf8_lossy(&bytes)));
    files.collect::<Vec<_>>().join(" ")
}

#[test]
fn every_layout_becomes_in_and_out_files() {
    let folder = with_one_problem();
    folder
        .write("kattis/data/secret/a.b.in", "1")
        .write("kattis/data/secret/a.b.ans", "2")
        .write("polygon/tests/01", "2")
        .write("polygon/tests/01.a", "4")
        .write("checker/in/x.in", "3")
        .write("checker/out/x.out", "6")
        .write("luogu.zip", zip(&[("数独.in", "4"), ("数独.out", "8")]));
    for source in ["kattis", "polygon", "checker"] {
        folder
            .judge(&["import", "two", source])
            .exits(0)
            .says("Added 1 case");
    }
    let mut inside = folder.command(&["import", "../../luogu.zip"]);
    Ran::from(inside.current_dir(folder.path("problems/two"))).exits(0);
    assert_eq!(
        cases(&folder),
        "01.in=2 01.out=4 secret/a.b.in=1 secret/a.b.out=2 x.in=3 x.out=6 数独.in=4 数独.out=8"
    );
}

#[test]
fn no_case_is_overwritten_or_doubled() {
    let folder = with_one_problem();
    for (file, text) in [
        ("1.in", "1"),
        ("1.ans", "2"),
        ("2.in", "2"),
        ("2.out", "mine"),
        ("3.in", "3"),
    ] {
        folder.write(&format!("testcases/two/{file}"), text);
    }
    let entries = [
        ("1.in", "9"),
        ("1.out", "18"),
        ("2.in", "2"),
        ("2.out", "4"),
        ("3.in", "3"),
        ("3.out", "6"),
    ];
    folder.write("new.zip", zip(&entries));
    let import = || folder.judge(&["import", "two", "new.zip"]);
    import().exits(0).says("1 as 1-2").says("which was kept: 2");
    import().exits(0).says("Added 0 cases");
    assert_eq!(
        cases(&folder),
        "1-2.in=9 1-2.out=18 1.ans=2 1.in=1 2.in=2 2.out=mine 3.in=3 3.out=6"
    );
}

#[test]
fn cases_that_were_kept_in_a_zip_stay_in_use() {
    let folder = with_one_problem();
    folder.write(
        "testcases/two/old.zip",
        zip(&[("1.in", "1"), ("1.out", "2")]),
    );
    folder
        .write("more/2.in", "2")
        .judge(&["import", "two", "more"])
        .exits(0);
    assert_eq!(
        listing(&folder.path("testcases/two")),
        "1.in 1.out 2.in old.zip"
    );
}

#[test]
fn a_bad_archive_adds_nothing() {
    let folder = with_one_problem();
    let good = zip(&[("1.in", "1"), ("1.out", "2")]);
    // The size that the last entry claims is 24 bytes into its record in the directory.
    let mut huge = good.clone();
    let record = huge
        .windows(4)
        .rposition(|bytes| bytes == b"PK\x01\x02")
        .unwrap();
    huge[record + 24..][..4].copy_from_slice(&(2u32 << 30).to_le_bytes());
    for (archive, cause) in [
        (
            zip(&[("1.in", "1"), ("../2.in", "2")]),
            "outside its folder",
        ),
        (huge, "limit of 1024 MiB"),
        (good[..good.len() / 2].to_vec(), "cannot unpack"),
        (zip(&[("notes.txt", "")]), "there are no cases"),
    ] {
        folder
            .write("bad.zip", archive)
            .judge(&["import", "two", "bad.zip"])
            .exits(2)
            .says(cause);
    }
    assert_eq!(listing(&folder.path("testcases")), "two");
    assert_eq!(listing(&folder.path("testcases/two")), "");
}

#[test]
fn an_interrupted_import_leaves_all_or_nothing() {
    const CASES: usize = 1000;
    let folder = with_one_problem();
    for case in 0..CASES {
        folder.write(&format!("many/{case}.in"), "1");
    }
    let mut import = Background::start(&mut folder.command(&["import", "two", "many"]));
    let own = folder.path("testcases/two");
    eventually(|| !listing(&own).is_empty());
    import.interrupt();
    let left = listing(&own);
    assert!(!left.contains(".judge"), "{left}");
    assert!([0, CASES].contains(&left.split_whitespace().count()));
}

#[test]
fn what_is_no_problem_of_a_workspace_is_told_what_to_run_instead() {
    let package = Folder::new();
    package
        .write("Cargo.toml", "[package]\nname = 'abc'\nedition = '2021'")
        .write("src/bin/a.rs", DOUBLE);
    let unnamed = package.judge(&["import", "x.zip"]);
    unnamed.exits(2).says("to testcases/NAME/");
    for (folder, name, place) in [
        (package, "a", "to testcases/a."),
        (Folder::new(), "a.py", "to test."),
        (with_one_problem(), "a.py", "to testcases/a."),
    ] {
        folder
            .write("a.py", "print(42)")
            .write("my tests.zip", zip(&[("1.in", "21"), ("1.out", "42")]));
        let refused = folder.judge(&["import", name, "my tests.zip"]);
        let advice = printed_command(&refused.exits(2).says(place).stderr);
        Ran::from(folder.command(&[]).args(advice))
            .exits(0)
            .says("1 AC");
    }
    let unnamed = Folder::new().judge(&["import", "x.zip"]);
    unnamed.exits(2).says("judge run FILE --cases x.zip");
}
