//! Nothing of a package's runs unasked, or is written where it does not belong.

use crate::support::{Folder, Ran, zip};

#[test]
fn a_cases_name_is_never_a_path() {
    let folder = Folder::new().with_problem("");
    let absolute = folder.path("mine/1");
    let names = [
        "../../../../mine/1",
        "../../mine/2",
        absolute.to_str().unwrap(),
    ];
    for (name, imported) in names.into_iter().zip(1..) {
        let suite =
            format!("type: Batch\nmatch: Lines\ncases: [{{name: '{name}', in: '1', out: '2'}}]");
        folder.write("mine/1.out", "precious").write("a.yml", suite);
        let mut judge = folder.command(&["run", "--cmd", "cat", "--cases", "a.yml"]);
        Ran::from(judge.env("XDG_CACHE_HOME", folder.path("cache"))).exits(1);
        folder.judge(&["import", "p", "a.yml"]).exits(0);
        assert_eq!(folder.read("mine/1.out"), "precious");
        assert_eq!(folder.path("mine").read_dir().unwrap().count(), 1);
        folder
            .judge(&["run", "p", "--cmd", "cat"])
            .exits(1)
            .says(&format!(": {imported} WA;"));
    }
}

#[test]
fn an_import_takes_programs_only_on_trust() {
    let config = "checker_type: lemon\nchecker: check.sh";
    let folder = Folder::with_files(&[("config.yaml", config)]).with_problem("");
    let check = format!(
        "#!/bin/sh\ntouch '{}'; cmp -s \"$2\" \"$3\"; echo $(($? ? 0 : $4)) > \"$5\"",
        folder.path("ran").display()
    );
    folder.add_cases("1").write("cases/check.sh", check);
    let run = |flags: &[&str]| folder.judge(&[&["run", "p", "--cmd", "cat"], flags].concat());
    folder
        .judge(&["import", "p", "cases"])
        .exits(0)
        .says("(check.sh), import it again with --trust");
    run(&[]).exits(2).says("UNCHECKED").says("check.sh");
    assert!(!folder.path("ran").exists() && !folder.path("problems/p/tools").exists());
    folder.judge(&["import", "p", "cases", "--trust"]).exits(0);
    run(&[])
        .exits(0)
        .says("checker tools/checker/check.sh, imported");
    folder
        .judge(&["import", "p", "cases"])
        .exits(0)
        .omits("--trust");
    run(&[]).exits(0);
}

#[test]
fn another_users_settings_start_no_program() {
    let folder = Folder::new().with_problem("checker = 'check'");
    folder
        .write("problems/p/check", "#!/bin/sh\ncmp -s \"$2\" \"$3\"")
        .write("testcases/p/1.in", "1")
        .write("testcases/p/1.out", "1");
    let run = |flags: &[&str]| folder.judge(&[&["run", "p", "--cmd", "cat"], flags].concat());
    run(&[]).exits(0).says("; checker check");
    if std::os::unix::fs::chown(folder.path("problems/p/problem.toml"), Some(54321), None).is_err()
    {
        return eprintln!("skipped: only root can give a file away");
    }
    run(&[]).exits(2).says("needs --trust");
    run(&["--trust"]).exits(0);
}

#[test]
fn a_saved_case_leaves_a_packages_rules_in_force() {
    let files: [(&str, &[u8]); 3] = [
        ("p/1.in", b"1\n"),
        ("p/1.out", b"1\n"),
        ("p/config.yaml", b"memory: 10k"),
    ];
    for is_zipped in [true, false] {
        let folder = Folder::new().with_problem("");
        if is_zipped {
            folder.write("testcases/p/p.zip", zip(&files));
        }
        for (name, bytes) in files.iter().filter(|_| !is_zipped) {
            folder.write(&format!("testcases/p/{name}"), bytes);
        }
        folder
            .judge(&["try", "p", "--cmd", "cat", "--save", "mine"])
            .says("MLE")
            .says("Saved");
        folder
            .judge(&["run", "p", "--cmd", "cat"])
            .says("2 MLE")
            .ends("Score 0/100");
    }
    // An earlier judge has unpacked the cases beside their zip.
    let folder = Folder::new();
    folder
        .write("cases/p.zip", zip(&files))
        .add_cases("p/1")
        .run("cat", &[])
        .gets("MLE");
}

#[test]
fn a_saved_comparison_has_no_path_of_this_machine() {
    let folder = Folder::new();
    folder.write(
        "gen.c",
        "#include <stdio.h>\nint main(int n, char **words) { puts(words[2]); }",
    );
    let generator = folder.path("gen.c");
    let flags = [
        "compare",
        "--with",
        "right=cat",
        "--with",
        "wrong=echo 0",
        "--reference-cmd",
        "cat",
        "--generator",
        generator.to_str().unwrap(),
    ];
    let more = [
        "--generate",
        "2",
        "--seed",
        "1",
        "--budget",
        "1",
        "--html",
        "page.html",
        "--save",
        "saved.json",
    ];
    let mut judge = folder.command(&[&flags[..], &more].concat());
    Ran::from(judge.env("XDG_CACHE_HOME", folder.path("private-cache"))).exits(1);
    for saved in [folder.read("page.html"), folder.read("saved.json")] {
        assert!(
            saved.contains("gen.c 1 ")
                && !saved.contains("private-cache")
                && !saved.contains("judge test"),
            "{saved}"
        );
    }
}

#[test]
fn a_page_names_what_was_typed_in_full_by_its_last_part() {
    let folder = Folder::with_case("", "");
    let cases = folder.path("cases");
    let flags = ["--with", "a=cat", "--budget", "1", "--html", "page.html"];
    folder
        .judge(&[&["compare", "--cases", cases.to_str().unwrap()], &flags[..]].concat())
        .exits(0);
    let page = folder.read("page.html");
    assert!(
        page.contains("<h1>cases</h1>") && !page.contains("judge test"),
        "{page}"
    );
}
