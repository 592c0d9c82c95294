//! Noticing a full disk, on which a sound program looks as if it had crashed or erred.

use anyhow::{Result, bail};
use std::io::{ErrorKind, Write};
use std::path::Path;

/// A write that failed may have left this much unused.
const SLACK_BYTES: usize = 128 << 10;

/// Fails if the disk that holds `folder` is full.
pub fn check_room(folder: &Path) -> Result<()> {
    let free = rustix::fs::statvfs(folder).map(|disk| disk.f_bavail.saturating_mul(disk.f_frsize));
    // Root may write past that figure and some file systems report none, so try as well.
    if free.is_ok_and(|free| free < SLACK_BYTES as u64)
        && let Err(error) =
            tempfile::tempfile_in(folder).and_then(|mut file| file.write_all(&vec![0; SLACK_BYTES]))
        && matches!(
            error.kind(),
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded
        )
    {
        let is_temporary = folder.starts_with(std::env::temp_dir());
        let advice = if is_temporary {
            ": set TMPDIR to another"
        } else {
            ""
        };
        bail!("the disk that holds {folder:?} is full{advice}");
    }
    Ok(())
}
