//! Moving a program's own clock, with libfaketime.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

static LIBRARY: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let debian = format!("/usr/lib/{}-linux-gnu", std::env::consts::ARCH);
    let folders = [&*debian, "/usr/local/lib", "/usr/lib64", "/usr/lib"];
    let mut files = folders
        .iter()
        .map(|it| Path::new(it).join("faketime/libfaketimeMT.so.1"));
    files.find(|it| it.exists())
});

/// The words to put before a command, so that it runs a day from now. None without the library.
pub fn a_day_on() -> Option<Vec<OsString>> {
    let mut preload = OsString::from("LD_PRELOAD=");
    preload.push(LIBRARY.as_ref()?);
    // With the monotonic clock moved too, a timed wait would take a day.
    Some(vec![
        "env".into(),
        preload,
        "FAKETIME=+1d".into(),
        "FAKETIME_DONT_FAKE_MONOTONIC=1".into(),
    ])
}
