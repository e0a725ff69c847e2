//! Disks that have no fsync, or on which it fails.

use super::Home;

/// It takes the place of the C library's function, and notes each call in the file `synced`.
const NO_FSYNC: &str = r#"
    use std::io::Write;
    extern "C" { fn __errno_location() -> *mut i32; }
    const EOPNOTSUPP: i32 = 95;

    #[no_mangle]
    unsafe extern "C" fn fsync(file: i32) -> i32 {
        let path = std::fs::read_link(format!("/proc/self/fd/{}", file)).unwrap();
        let contents = std::fs::read_to_string(path).unwrap_or_default();
        let mut log = std::fs::File::options().create(true).append(true).open("synced").unwrap();
        log.write_all(contents.as_bytes()).unwrap();
        *__errno_location() = EOPNOTSUPP;
        -1
    }

    #[no_mangle]
    unsafe extern "C" fn fdatasync(file: i32) -> i32 { fsync(file) }
"#;

/// The first fsync fails, and as on Linux no later one tells of it.
const FAILS_ONCE: &str = r#"
    use std::sync::atomic::{AtomicBool, Ordering};
    extern "C" { fn __errno_location() -> *mut i32; }
    const EIO: i32 = 5;
    static HAS_FAILED: AtomicBool = AtomicBool::new(false);

    #[no_mangle]
    unsafe extern "C" fn fsync(file: i32) -> i32 {
        let is_folder = std::path::Path::new(&format!("/proc/self/fd/{}", file)).is_dir();
        if is_folder || HAS_FAILED.swap(true, Ordering::SeqCst) {
            return 0;
        }
        *__errno_location() = EIO;
        -1
    }
"#;

impl Home {
    /// A home whose programs are refused every fsync. Each file that they ask for is copied to `synced`.
    pub fn without_fsync() -> Self {
        Self::preloading(NO_FSYNC)
    }

    pub fn where_fsync_fails_once() -> Self {
        Self::preloading(FAILS_ONCE)
    }

    fn preloading(source: &str) -> Self {
        let home = Self::new();
        home.write("preload.rs", source);
        let mut rustc = std::process::Command::new("rustc");
        rustc
            .args(["--crate-type", "cdylib", "-o"])
            .args(["preload.so", "preload.rs"].map(|name| home.path(name)));
        assert!(rustc.status().unwrap().success());
        home
    }
}
