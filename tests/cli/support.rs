//! A scratch folder to run the binary in, and pages to give it.

use std::io::{Read, Write};
#[cfg(unix)]
pub use std::os::unix::fs::symlink;
#[cfg(windows)]
pub use std::os::windows::fs::symlink_file as symlink;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::{env, fs, iter, thread};

use encoding_rs::SHIFT_JIS;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value;
use tempfile::TempDir;

/// How the system says that there is no such file. Windows and Wine each have their own words.
pub fn not_found() -> String {
    let message = std::io::Error::from_raw_os_error(2).to_string();
    message.trim_end_matches(" (os error 2)").to_owned()
}

/// `.ci/arm` names a script that starts it under QEMU.
pub fn binary() -> PathBuf {
    env::var_os("UNBAKE_TESTED").unwrap_or(env!("CARGO_BIN_EXE_unbake").into()).into()
}

/// The tests write paths with `/` on every system.
pub fn with_slashes(text: &str) -> String {
    text.replace(MAIN_SEPARATOR, "/")
}

/// A Shift_JIS page with its title before its meta, Windows-only characters and the pair 0x81AD.
pub const NOTICE: &[u8] = include_bytes!("../../corpora/pages/notice.shift_jis.html");
pub const JAPANESE: &str =
    "図書館は来週の月曜日から、蔵書点検のため休館します。本の返却は入口のポストをご利用ください。";
pub const RUSSIAN: &str =
    "В понедельник читальный зал будет закрыт на ремонт. Книги можно вернуть у входа.";
/// One letter in some single-byte encoding: too little for any detector to be sure of.
pub const AMBIGUOUS: &[u8] = b"<p>\xF8</p>\n";
pub const PNG: &[u8] =
    b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0\x1F\x15\xC4\x89";

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn page(label: &str, body: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html><head><meta charset=\"{label}\"></head>\n<body><p>{body}</p></body></html>\n"
    )
}

/// A sound Shift_JIS page that converts to [`new_page`].
pub fn old_page() -> Vec<u8> {
    shift_jis(&page("shift_jis", JAPANESE))
}

pub fn new_page() -> String {
    page("utf-8", JAPANESE)
}

pub fn encode(encoding: &'static encoding_rs::Encoding, text: &str) -> Vec<u8> {
    let (bytes, _, unmappable) = encoding.encode(text);
    assert!(!unmappable, "{} cannot hold {text}", encoding.name());
    bytes.into_owned()
}

pub fn shift_jis(text: &str) -> Vec<u8> {
    encode(SHIFT_JIS, text)
}

/// What a program that takes UTF-8 for windows-1252 makes of `text`.
pub fn misread(text: &str) -> String {
    encoding_rs::WINDOWS_1252.decode(text.as_bytes()).0.into_owned()
}

pub fn undefined_pair_offset() -> usize {
    NOTICE.windows(2).position(|pair| pair == b"\x81\xAD").unwrap()
}

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

pub fn json_lines(text: &str) -> Vec<Value> {
    let mut lines: Vec<Value> =
        text.lines().map(|line| serde_json::from_str(line).expect(line)).collect();
    for line in &mut lines {
        if let Some(Value::String(path)) = line.get_mut("path") {
            *path = with_slashes(path);
        }
    }
    lines
}

/// Blocks until `wanted` has come out of `stream`.
pub fn read_until(stream: &mut impl Read, wanted: &str) {
    let mut seen = Vec::new();
    while !String::from_utf8_lossy(&seen).contains(wanted) {
        let mut chunk = [0; 4096];
        let count = stream.read(&mut chunk).unwrap();
        assert!(count > 0, "the output ended without {wanted:?}");
        seen.extend_from_slice(&chunk[..count]);
    }
}

/// Runs `unbake` on `input`, for tests that need no files.
pub fn filter(arguments: &str, input: impl AsRef<[u8]>) -> Done {
    Scratch::new().pipe(arguments, input)
}

pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn with(self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Self {
        self.write(name, content);
        self
    }

    pub fn bytes(&self, name: impl AsRef<Path>) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    #[track_caller]
    pub fn text(&self, name: impl AsRef<Path>) -> String {
        String::from_utf8(self.bytes(name)).expect("the file is UTF-8")
    }

    /// The names in a folder, in order.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names = Vec::from_iter(
            entries.map(|entry| entry.unwrap().file_name().to_string_lossy().into_owned()),
        );
        names.sort();
        names
    }

    /// All that Windows has of a mode is whether the owner may write.
    #[track_caller]
    pub fn assert_mode(&self, name: &str, mode: u32) {
        let found = fs::metadata(self.path(name)).unwrap().permissions();
        assert_eq!(found.readonly(), mode & 0o222 == 0, "{name}");
        #[cfg(unix)]
        assert_eq!(std::os::unix::fs::PermissionsExt::mode(&found) & 0o7777, mode, "{name}");
    }

    pub fn set_mode(&self, name: &str, mode: u32) {
        let mut permissions = fs::metadata(self.path(name)).unwrap().permissions();
        permissions.set_readonly(mode & 0o222 == 0);
        #[cfg(unix)]
        std::os::unix::fs::PermissionsExt::set_mode(&mut permissions, mode);
        fs::set_permissions(self.path(name), permissions).unwrap();
    }

    /// A program in this folder, with `unbake` on its path and all three streams piped.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let (ours, others) = (binary().with_file_name(""), env::var_os("PATH").unwrap_or_default());
        let path = env::join_paths(iter::once(ours).chain(env::split_paths(&others))).unwrap();
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("PATH", path).env("no_proxy", "127.0.0.1");
        command.env_remove("NO_COLOR").env_remove("CLICOLOR").env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// `arguments` are split at spaces.
    pub fn unbake(&self, arguments: &str) -> Command {
        let mut command = self.command(binary());
        command.args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str) -> Done {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Done {
        feed(&mut self.unbake(arguments), input.as_ref())
    }

    pub fn shell(&self, script: &str) -> Done {
        feed(self.command("sh").args(["-c", script]), b"")
    }
}

pub fn feed(command: &mut Command, input: &[u8]) -> Done {
    let mut child = command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let mut stdin = child.stdin.take().unwrap();
    thread::scope(|scope| {
        // The command may rightly end before it has read everything.
        scope.spawn(move || stdin.write_all(input).ok());
        Done::of(child)
    })
}

#[derive(Debug)]
pub struct Done {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Done {
    pub fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).expect("stdout is UTF-8"),
            stderr: String::from_utf8(output.stderr).expect("stderr is UTF-8"),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self
    }

    #[track_caller]
    pub fn prints(self, expected: impl AsRef<str>) -> Self {
        assert_eq!(self.stdout, expected.as_ref(), "stderr: {}", self.stderr);
        self
    }

    #[track_caller]
    pub fn prints_part(self, part: &str) -> Self {
        assert!(self.stdout.contains(part), "no {part:?} on stdout: {self:#?}");
        self
    }

    #[track_caller]
    pub fn says(self, part: &str) -> Self {
        assert!(
            with_slashes(&self.stderr).contains(&with_slashes(part)),
            "no {part:?} on stderr: {self:#?}"
        );
        self
    }

    #[track_caller]
    pub fn says_nothing(self) -> Self {
        assert_eq!(self.stderr, "");
        self
    }

    /// Nothing but the line that ends a folder's run.
    #[track_caller]
    pub fn says_only_its_summary(self) -> Self {
        let is_summary = self.stderr.trim_start_matches("unbake: ").starts_with(char::is_numeric);
        assert!(is_summary && self.stderr.lines().count() == 1, "{self:#?}");
        self
    }

    pub fn json_lines(&self) -> Vec<Value> {
        json_lines(&self.stdout)
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        let [line] = self.json_lines().try_into().expect("one line of JSON");
        line
    }
}
