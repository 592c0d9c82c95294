use crate::harness::files;
use crate::support::Folder;
use std::collections::BTreeMap;
use std::fs;
use std::io::Cursor;

/// A new workspace, and its library.
fn fresh() -> (Folder, BTreeMap<String, Vec<u8>>) {
    let folder = Folder::new();
    folder.judge(&["init"]).exits(0);
    let library = files(&folder.path("shared"));
    (folder, library)
}

/// A workspace with the library of the first release, and today's library.
fn released() -> (Folder, BTreeMap<String, Vec<u8>>) {
    let (folder, today) = fresh();
    fs::remove_dir_all(folder.path("shared")).unwrap();
    let zip = Cursor::new(include_bytes!("../../assets/first-library.zip"));
    zip::ZipArchive::new(zip)
        .unwrap()
        .extract(folder.path("shared"))
        .unwrap();
    (folder, today)
}

#[test]
fn a_new_workspace_is_up_to_date_whatever_its_user_has_edited() {
    let (folder, _) = fresh();
    folder.write("shared/src/bits.rs", "// mine");
    let before = files(&folder.path("shared"));
    folder.judge(&["upgrade"]).exits(0).says("up to date");
    assert!(files(&folder.path("shared")) == before);
}

#[test]
fn a_released_library_becomes_todays_with_the_users_edits() {
    let (folder, mut expected) = released();
    let with_module =
        |text: &str| text.replace("pub mod bits;\n", "pub mod amine;\npub mod bits;\n");
    folder
        .write(
            "shared/src/lib.rs",
            with_module(&folder.read("shared/src/lib.rs")),
        )
        .write("shared/src/amine.rs", "// mine")
        .write(
            "shared/src/random.rs",
            folder.read("shared/src/random.rs").replace('\n', "\r\n"),
        );
    let before = files(&folder.path(""));
    folder
        .judge(&["upgrade", "--dry-run"])
        .exits(0)
        .says("merge    shared/src/lib.rs");
    assert!(files(&folder.path("")) == before);

    folder
        .judge(&["upgrade"])
        .exits(0)
        .says("remove   shared/src/input/grid_line.rs");
    let root = String::from_utf8(expected["src/lib.rs"].clone()).unwrap();
    expected.insert("src/lib.rs".into(), with_module(&root).into());
    expected.insert("src/amine.rs".into(), "// mine".into());
    assert!(files(&folder.path("shared")) == expected);
    folder.judge(&["upgrade"]).exits(0).says("up to date");
}

#[test]
fn a_conflict_stops_everything_until_the_users_file_may_be_set_aside() {
    let (folder, mut expected) = released();
    for file in ["src/random.rs", "src/input/grid_line.rs"] {
        folder.write(&format!("shared/{file}"), "// all mine\n");
        expected.insert(format!("{file}.yours"), "// all mine\n".into());
    }
    let before = files(&folder.path(""));
    folder
        .judge(&["upgrade"])
        .exits(2)
        .says("conflict shared/src/random.rs");
    assert!(files(&folder.path("")) == before);
    folder
        .judge(&["upgrade", "--set-aside"])
        .exits(0)
        .says("random.rs.yours");
    assert!(files(&folder.path("shared")) == expected);
}

#[test]
#[cfg(target_os = "linux")]
fn an_upgrade_that_was_killed_finishes_when_it_is_run_again() {
    use crate::support::JUDGE;
    use std::io::Write;
    use std::process::Command;

    // The user has edited the line after one that the upgrade takes away, and another file whole.
    let outdated = || {
        let (folder, mut old) = fresh();
        let new = String::from_utf8(old["src/random.rs"].clone()).unwrap();
        old.remove(".original.zip");
        old.insert(
            "src/random.rs".into(),
            format!("// gone\n// gone\n{new}// gone\n").into(),
        );
        old.insert("src/bits.rs".into(), "// old\n".into());
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        zip.set_comment("format 1");
        for (name, text) in &old {
            zip.start_file(name, zip::write::SimpleFileOptions::default())
                .unwrap();
            zip.write_all(text).unwrap();
        }
        let (first, rest) = new.split_once('\n').unwrap();
        folder
            .write("shared/.original.zip", zip.finish().unwrap().into_inner())
            .write(
                "shared/src/random.rs",
                format!("// gone\n// gone\n{first}\n// mine\n{rest}// gone\n"),
            )
            .write("shared/src/bits.rs", "// mine\n");
        folder
    };
    let whole = outdated();
    whole
        .judge(&["upgrade", "--set-aside"])
        .exits(0)
        .says("merge")
        .says("conflict");
    for rename in 1.. {
        let folder = outdated();
        let kill = format!("inject=renameat2:signal=KILL:when={rename}");
        let mut strace = Command::new("strace");
        strace.args([
            "-e",
            "trace=renameat2",
            "-e",
            &kill,
            JUDGE,
            "upgrade",
            "--set-aside",
        ]);
        match strace
            .current_dir(folder.path(""))
            .output()
            .map(|ran| ran.status.code())
        {
            Ok(None) => {}
            Ok(Some(0)) => return assert!(rename > 4),
            _ => return eprintln!("skipped: it takes strace to kill the judge at one rename"),
        }
        folder.judge(&["upgrade", "--set-aside"]).exits(0);
        assert!(
            files(&folder.path("shared")) == files(&whole.path("shared")),
            "killed at {rename}"
        );
    }
}
