//! A file system that has no fsync.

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

impl Home {
    /// A home whose programs are refused every fsync. Each file that they ask for is copied to `synced`.
    pub fn without_fsync() -> Self {
        let home = Self::new();
        home.write("preload.rs", NO_FSYNC);
        let mut rustc = std::process::Command::new("rustc");
        rustc
            .args(["--crate-type", "cdylib", "-o"])
            .args(["preload.so", "preload.rs"].map(|name| home.path(name)));
        assert!(rustc.status().unwrap().success());
        home
    }
}
