//! MariaDB, on a socket of its own, with dumps that it made itself.

use std::fs::File;
use std::io::{Seek, Write};
use std::process::Child;
use std::thread::sleep;
use std::time::Duration;

use tempfile::TempDir;
use unbake::{Error, ErrorKind};

use crate::*;

struct Server {
    process: Child,
    folder: TempDir,
}

impl Server {
    fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let user = String::from_utf8(output_of(Command::new("id").arg("-un"))).unwrap();
        let settings = [
            "--no-defaults".to_owned(),
            format!("--datadir={}/data", folder.path().display()),
            format!("--user={}", user.trim()),
            "--innodb-log-file-size=4M".to_owned(),
        ];
        output_of(Command::new("mariadb-install-db").args(&settings));
        let process = Command::new("/usr/sbin/mariadbd")
            .args(&settings)
            .args(["--skip-networking", "--skip-grant-tables"])
            .arg(format!("--socket={}/socket", folder.path().display()))
            .stderr(Stdio::null())
            .spawn();
        let server = Self { process: process.unwrap(), folder };
        for _ in 0..1200 {
            if server.client("mariadb-admin").arg("ping").output().unwrap().status.success() {
                return server;
            }
            sleep(Duration::from_millis(100));
        }
        panic!("the server did not start");
    }

    fn client(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.args(["--no-defaults", "--protocol=socket", "--socket"]);
        command.arg(self.folder.path().join("socket"));
        command
    }

    #[track_caller]
    fn run(&self, sql: &str) -> String {
        let mut input: File = tempfile::tempfile().unwrap();
        input.write_all(sql.as_bytes()).and_then(|()| input.rewind()).unwrap();
        let mut client = self.client("mariadb");
        client.args(["--default-character-set=utf8mb4", "--skip-column-names", "--raw", "test"]);
        String::from_utf8(output_of(client.stdin(input))).unwrap()
    }

    /// Makes the table `t` anew, with one row.
    fn fill(&self, columns: &str, charset: &str, row: &str) {
        self.run(&format!(
            "CREATE OR REPLACE TABLE t ({columns}) CHARSET {charset}; INSERT INTO t VALUES ({row});"
        ));
    }

    /// Dumps the table, converts the dump, and loads that in its place.
    fn reload(&self, flags: &str, options: &Options) -> Result<(), Error> {
        let dump =
            output_of(self.client("mariadb-dump").args(flags.split(' ')).args(["test", "t"]));
        let converted = options.decode(&dump)?;
        self.run(&format!("DELETE FROM t;\n{}", converted.text()));
        Ok(())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

#[track_caller]
fn assert_refused(outcome: Result<(), Error>, cause: &str) {
    let error = outcome.unwrap_err();
    assert!(error.kind() == ErrorKind::Refused && error.to_string().contains(cause), "{error}");
}

#[test]
#[ignore = "needs mariadb-server"]
fn a_dump_loads_as_it_was_or_is_refused() {
    let server = Server::start();
    text_loads_as_it_was(&server);
    binary_data_needs_hex(&server);
    mended_text_needs_a_table_that_holds_it(&server);
    no_character_passes_that_its_table_would_lose(&server);
}

fn text_loads_as_it_was(server: &Server) {
    for (text, charset) in [
        (FRENCH, "latin1"),
        (RUSSIAN, "cp1251"),
        (RUSSIAN, "koi8r"),
        (JAPANESE, "sjis"),
        (JAPANESE, "ujis"),
        (JAPANESE, "utf8mb4"),
    ] {
        server.fill(
            "a text, b text CHARSET utf8mb4",
            charset,
            &format!("'{text}', 'it''s {text}'"),
        );
        server.reload(&format!("--default-character-set={charset}"), &Options::new()).unwrap();
        assert_eq!(server.run("SELECT a, b FROM t"), format!("{text}\tit's {text}\n"), "{charset}");
    }
    server.fill("a text", "latin1", "'s:4:\"café\";'");
    assert_refused(server.reload("--default-character-set=latin1", &Options::new()), "serialize");
}

fn binary_data_needs_hex(server: &Server) {
    let bytes = String::from_iter((0..=255).rev().map(|byte| format!("{byte:02X}")));
    server.fill("a text, b blob", "latin1", &format!("'{FRENCH}', 0x{bytes}"));
    for charset in ["latin1", "utf8mb4"] {
        for layout in ["--opt", "--complete-insert", "--no-create-info"] {
            let flags = format!("--default-character-set={charset} {layout}");
            assert_refused(server.reload(&flags, &Options::new()), "--hex-blob");
            server.reload(&format!("{flags} --hex-blob"), &Options::new()).unwrap();
            assert_eq!(server.run("SELECT a, HEX(b) FROM t"), format!("{FRENCH}\t{bytes}\n"));
        }
    }
}

fn mended_text_needs_a_table_that_holds_it(server: &Server) {
    let (flags, mending) = ("--default-character-set=utf8mb4", Options::new().repair(true));
    let misread = format!("CONVERT(BINARY '{RUSSIAN}' USING latin1)");
    server.fill("a text", "latin1", &misread);
    assert_refused(server.reload(flags, &mending), "utf8mb4");
    assert_refused(server.reload("--default-character-set=latin1", &Options::new()), "utf8mb4");
    server.fill("a text", "utf8mb4", &misread);
    server.reload(flags, &mending).unwrap();
    assert_eq!(server.run("SELECT a FROM t").trim(), RUSSIAN);
}

fn no_character_passes_that_its_table_would_lose(server: &Server) {
    let charsets = "ascii big5 cp850 cp852 cp866 cp932 cp1250 cp1251 cp1256 cp1257 eucjpms euckr gb2312 \
        gbk greek hebrew koi8r koi8u latin1 latin2 latin5 latin7 macce macroman sjis tis620 ujis";
    let all = String::from_iter(('\u{80}'..='\u{FFFC}').filter(|&char| char != '\u{FEFF}'));
    let options = Options::new().force(unbake::Encoding::UTF_8);
    for charset in charsets.split(' ') {
        let stored = server.run(&format!("SELECT CONVERT('{all}' USING {charset})"));
        let passes = |text: &str| {
            let dump = format!(
                "SET NAMES latin1;\nCREATE TABLE t (a text) CHARSET={charset};\nINSERT INTO t VALUES ('{text}');"
            );
            options.decode(dump.as_bytes()).is_ok()
        };
        let (mut kept, mut overcautious, mut lost) = (0, 0, String::new());
        for (sent, stored) in all.chars().zip(stored.chars()) {
            let passes = passes(&sent.to_string());
            kept += usize::from(sent == stored);
            let is_text = !sent.is_control() && !('\u{E000}'..='\u{F8FF}').contains(&sent);
            overcautious += usize::from(sent == stored && !passes && is_text);
            lost.extend((sent != stored && passes).then_some(sent));
        }
        assert_eq!(lost.escape_unicode().to_string(), "", "{charset}");
        assert!(overcautious * 20 <= kept, "{charset}: {overcautious} of {kept} are refused");
    }
}
