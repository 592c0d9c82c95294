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
