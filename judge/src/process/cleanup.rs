//! Leaving nothing behind, on Ctrl-C too: no process and no temporary file.

use super::sys;
use anyhow::{Context, Result};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use tempfile::TempDir;

struct Leftovers {
    children: Vec<u32>,
    /// Holds every scratch folder.
    root: Option<TempDir>,
    /// The scratch folders that must lie elsewhere.
    folders: Vec<PathBuf>,
    /// Puts back a file of the user's that is changed for the moment.
    undo: Option<Box<dyn FnOnce() + Send>>,
}

/// After a signal the lock is held until the process ends, so nothing new is started.
fn leftovers() -> MutexGuard<'static, Leftovers> {
    static LEFTOVERS: Mutex<Leftovers> = Mutex::new(Leftovers {
        children: Vec::new(),
        root: None,
        folders: Vec::new(),
        undo: None,
    });
    LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the temporary files when it is dropped.
pub struct Guard;

/// From now on a signal that ends the judge first ends its children and removes its files.
pub fn install() -> Result<Guard> {
    let mut signals = Signals::new(sys::heeded(&[SIGINT, SIGTERM, SIGHUP, SIGQUIT]))?;
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            let _held = tidy();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(Guard)
}

fn tidy() -> MutexGuard<'static, Leftovers> {
    let mut leftovers = leftovers();
    leftovers.children.drain(..).for_each(sys::end_and_wait);
    leftovers.undo.take().into_iter().for_each(|undo| undo());
    leftovers.root = None;
    for folder in &leftovers.folders {
        let _ = std::fs::remove_dir_all(folder);
    }
    leftovers
}

/// Ends the judge as an interrupt does, but with `status`.
pub fn exit(status: i32) -> ! {
    let tidier = std::thread::Builder::new().spawn(move || {
        let _held = tidy();
        std::process::exit(status)
    });
    // That thread would wait for ever if this one held the lock.
    if tidier.is_ok() {
        std::thread::sleep(Duration::from_secs(30));
    }
    std::process::exit(status)
}

impl Drop for Guard {
    fn drop(&mut self) {
        leftovers().root = None;
    }
}

/// A new private folder, removed when it is dropped or the judge is interrupted.
pub fn scratch_folder() -> Result<TempDir> {
    let mut leftovers = leftovers();
    let failure = || format!("cannot make a folder in {:?}", std::env::temp_dir());
    let root = match leftovers.root.take() {
        Some(root) => root,
        None => TempDir::with_prefix("judge-").with_context(failure)?,
    };
    TempDir::with_prefix_in("", leftovers.root.insert(root)).with_context(failure)
}

/// As [`scratch_folder`], but hidden in `parent`, so that its files can be renamed into place.
pub fn scratch_folder_in(parent: &Path) -> Result<TempDir> {
    let mut leftovers = leftovers();
    let folder = TempDir::with_prefix_in(".judge-", parent)
        .with_context(|| format!("cannot write in {parent:?}"))?;
    leftovers.folders.retain(|folder| folder.exists());
    leftovers.folders.push(folder.path().to_owned());
    Ok(folder)
}

/// Does `work` whole or not at all: an interrupt waits for it. It must not use this module.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _held = leftovers();
    work()
}

/// Does `work`, and has `undo` called if the judge is interrupted meanwhile.
pub fn undone_if_interrupted<T>(
    undo: impl FnOnce() + Send + 'static,
    work: impl FnOnce() -> T,
) -> T {
    let outer = leftovers().undo.replace(Box::new(undo));
    let result = work();
    leftovers().undo = outer;
    result
}

/// Starts a child that an interrupt will end. Finish with [`wait_for`].
pub fn spawn(command: &mut Command) -> io::Result<Child> {
    let mut leftovers = leftovers();
    let child = command.spawn()?;
    leftovers.children.push(child.id());
    Ok(child)
}

pub fn wait_for(child: &mut Child) {
    leftovers().children.retain(|&pid| pid != child.id());
    let _ = child.wait();
}

/// Never returns after an interrupt, so that its side effects are not reported as faults.
pub fn wait_if_interrupted() {
    drop(leftovers());
}
