//! Judges take turns at a folder, so that none acts on what another is halfway through.

use crate::terminal::progress;
use rustix::fs::{FlockOperation, flock};
use rustix::io::{Errno, retry_on_intr};
use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, PoisonError, Weak};

/// The turn ends when this is dropped, or when the judge is killed.
pub struct Turn {
    _lock: Option<Arc<File>>,
}

/// Waits until no other judge has its turn at `folder`. Where the folder is missing or its file
/// system has no locks, it is everyone's turn.
pub fn take(folder: &Path) -> Turn {
    // A second lock from the same process would wait for the first.
    static HELD: LazyLock<Mutex<HashMap<PathBuf, Weak<File>>>> = LazyLock::new(Mutex::default);
    let lock = || {
        let mut held = HELD.lock().unwrap_or_else(PoisonError::into_inner);
        let own = held.entry(folder.canonicalize().ok()?).or_default();
        if let Some(lock) = own.upgrade() {
            return Some(lock);
        }
        let lock = Arc::new(File::open(folder).ok()?);
        if flock(&lock, FlockOperation::NonBlockingLockExclusive) == Err(Errno::WOULDBLOCK) {
            let _spinner = progress::spinner("Waiting for another judge");
            retry_on_intr(|| flock(&lock, FlockOperation::LockExclusive)).ok()?;
        }
        *own = Arc::downgrade(&lock);
        Some(lock)
    };
    Turn { _lock: lock() }
}
