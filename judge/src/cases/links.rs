//! Following the symbolic links in a zip, so that none is ever written to disk.

use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;

pub const MOST_ENTRIES: usize = 50_000;
/// No system allows a longer one.
pub const LONGEST_PATH: usize = 4096;
/// Links that lead through more than this many others are taken for a circle.
const MOST_HOPS: usize = 8;

pub enum Entry {
    /// Its index in the zip.
    File(usize),
    /// Its target, from the link's folder.
    Link(String),
}

/// By path, with no `.` or `..` in it.
pub type Entries = BTreeMap<String, Entry>;

/// The path and the index of every file, those that links lead to included.
pub fn follow(entries: &Entries) -> Result<Vec<(String, usize)>> {
    let mut pending: Vec<_> = entries
        .iter()
        .rev()
        .map(|entry| (entry.0.clone(), entry, 0))
        .collect();
    let (mut files, mut count) = (Vec::new(), entries.len());
    while let Some((path, (place, entry), hops)) = pending.pop() {
        ensure!(
            path.len() <= LONGEST_PATH,
            "it has a path of more than {LONGEST_PATH} bytes"
        );
        if let Entry::File(index) = entry {
            files.push((path, *index));
            continue;
        }
        ensure!(hops < MOST_HOPS, "the link {place:?} leads in a circle");
        let target = resolve(entries, place).with_context(|| format!("the link {place:?}"))?;
        if let Some(file) = entries.get_key_value(&target) {
            pending.push((path, file, hops + 1));
            continue;
        }
        let (folder, before) = (target + "/", count);
        let inside = entries
            .range(folder.clone()..)
            .take_while(|(name, _)| name.starts_with(&folder));
        for entry in inside {
            count += 1;
            ensure!(
                count <= MOST_ENTRIES,
                "its links make more than {MOST_ENTRIES} entries"
            );
            pending.push((
                format!("{path}/{}", &entry.0[folder.len()..]),
                entry,
                hops + 1,
            ));
        }
        ensure!(
            count > before,
            "the link {place:?} leads to no file in the zip"
        );
    }
    Ok(files)
}

/// Where `path` leads once every link on the way is followed.
fn resolve(entries: &Entries, path: &str) -> Result<String> {
    let mut rest: Vec<&str> = path.rsplit('/').collect();
    let (mut reached, mut hops) = (String::new(), 0);
    while let Some(part) = rest.pop() {
        let folder_length = reached.len();
        match part {
            "" | "." => continue,
            ".." => {
                ensure!(!reached.is_empty(), "it points outside its folder");
                reached.truncate(reached.rfind('/').unwrap_or(0));
                continue;
            }
            _ if reached.is_empty() => reached += part,
            _ => reached.extend(["/", part]),
        }
        if let Some(Entry::Link(target)) = entries.get(&reached) {
            hops += 1;
            ensure!(hops <= MOST_HOPS, "it leads in a circle");
            ensure!(!target.starts_with('/'), "it points outside its folder");
            reached.truncate(folder_length);
            rest.extend(target.rsplit('/'));
        }
    }
    Ok(reached)
}
