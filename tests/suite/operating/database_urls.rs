//! Database URLs as other tools write them, and databases that another program also uses.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::path::Path;

use super::starting::{complaint, serve};
use crate::harness::{Database, Server, make_certificate, tls_session};

fn files_in(folder: &Path) -> Vec<String> {
    let names = folder
        .read_dir()
        .unwrap()
        .map(|it| it.unwrap().file_name().into_string().unwrap());
    names.filter(|name| !name.contains(".lock")).collect()
}

/// Adds a contact to one business, and says how many it then has.
fn contacts_after_adding_one(url: &str) -> usize {
    let mut server = Server::with_flags(&["--database", url]);
    let business = server.business_of("kept");
    business.contact();
    let count = business.list("/v1/contacts").len();
    server.stop();
    count
}

#[test]
fn a_sqlite_url_is_read_as_sqlx_reads_it() {
    let folder = tempfile::tempdir().unwrap();
    let url = |rest| format!("sqlite://{}/{rest}", folder.path().display());
    assert!(complaint(&mut serve("127.0.0.1:0", &url("a.db?mode=ro"))).contains("`mode=ro`"));
    assert!(complaint(&mut serve("127.0.0.1:0", &url("a.db?mode=rw"))).contains("mode=rwc"));
    assert_eq!(contacts_after_adding_one(&url("a.db?mode=memory")), 1);

    assert_eq!(contacts_after_adding_one(&url("my%20data.db?mode=rwc")), 1);
    assert_eq!(
        contacts_after_adding_one(&url("my data.db?mode=rw&cache=shared")),
        2
    );
    assert_eq!(files_in(folder.path()), ["my data.db"]);
}

#[test]
fn another_programs_database_is_refused_and_left_as_it_was() {
    for version in ["1", "20240131120000", ""] {
        let database = Database::new();
        let (theirs, cause) = match version {
            "" => ("CREATE TABLE payments (id BIGINT)".to_owned(), "`payments`"),
            _ => (
                format!(
                    "CREATE TABLE _sqlx_migrations (version BIGINT, checksum BYTEA); \
                     INSERT INTO _sqlx_migrations VALUES ({version}, {})",
                    if database.file().is_some() {
                        "x'00'"
                    } else {
                        "'a'"
                    }
                ),
                "`_sqlx_migrations`",
            ),
        };
        database.execute(&theirs);
        let bytes = || database.file().map(|file| std::fs::read(file).unwrap());
        let before = bytes();

        let line = complaint(&mut serve("127.0.0.1:0", &database.url()));
        assert!(
            line.contains("another program") && line.contains(cause) && line.contains("--database"),
            "{line}"
        );
        assert_eq!(bytes(), before);
        database.execute("CREATE TABLE businesses (id BIGINT)");
    }
}

#[test]
#[ignore = "needs Postgres"]
fn a_schema_in_the_url_is_made_and_used() {
    let database = Database::postgres();
    database.execute("CREATE TABLE payments (id BIGINT)");
    let name = format!("Own_{}", std::process::id());
    let url = |parameter| format!("{}&{parameter}={name}", database.url());
    assert_eq!(contacts_after_adding_one(&url("schema")), 1);
    assert_eq!(contacts_after_adding_one(&url("currentSchema")), 2);
    database.execute(&format!(
        "SELECT FROM \"{name}\".contacts; DROP SCHEMA \"{name}\" CASCADE"
    ));
}

#[test]
fn a_postgres_setting_that_would_be_ignored_is_refused_before_any_connection() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let url = format!("postgres://me:secret@{}/db", listener.local_addr().unwrap());
    let home = tempfile::tempdir().unwrap();
    for (query, variable, cause) in [
        ("sslmod=require", None, "`sslmod`"),
        ("channel_binding=require", None, "`channel_binding`"),
        ("gssencmode=require", None, "`gssencmode`"),
        ("sslpassword=secret", None, "`sslpassword`"),
        ("sslmode=verify-ca", None, "needs an sslrootcert"),
        ("sslmode=require&sslrootcert=system", None, "verify-full"),
        ("sslmode=require&sslrootcert=none.crt", None, "not a file"),
        (
            "ssl=true",
            Some(("PGSSLROOTCERT", "none.crt")),
            "not a file",
        ),
        (
            "",
            Some(("PGCHANNELBINDING", "require")),
            "`PGCHANNELBINDING`",
        ),
        ("", Some(("PGSSLMODE", "requier")), "requier"),
    ] {
        let mut serve = serve("127.0.0.1:0", &format!("{url}?{query}"));
        let line = complaint(serve.envs(variable).env("HOME", home.path()));
        assert!(line.contains(cause) && !line.contains("secret"), "{line}");
    }
    assert!(listener.accept().is_err());
}

#[test]
#[ignore = "needs Postgres"]
fn a_postgres_setting_that_is_met_or_harmless_is_accepted() {
    let database = Database::postgres();
    let query = "connect_timeout=5&channel_binding=prefer&target_session_attrs=read-write";
    assert_eq!(
        contacts_after_adding_one(&format!("{}&{query}", database.url())),
        1
    );
}

#[test]
fn under_sslmode_require_only_a_server_of_the_root_certificate_is_spoken_to() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    make_certificate(home, "right", "");
    make_certificate(home, "wrong", "");
    let signed = "-CA right.pem -CAkey right.key -addext basicConstraints=CA:FALSE";
    make_certificate(home, "server", signed);

    // This stands in for Postgres as far as the client's first message inside TLS.
    let is_spoken_to = |query: &str, variable: Option<(&str, &str)>| {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!(
            "postgres://me@{}/db?{query}",
            listener.local_addr().unwrap()
        );
        let session = tls_session(home, "server");
        let postgres = std::thread::spawn(move || {
            let mut socket = listener.accept()?.0;
            socket.read_exact(&mut [0; 8])?;
            socket.write_all(b"S")?;
            rustls::StreamOwned::new(session, socket).read_exact(&mut [0])
        });
        let mut serve = serve("127.0.0.1:0", &url);
        let line = complaint(serve.envs(variable).env("HOME", home).current_dir(home));
        let is_spoken_to = postgres.join().unwrap().is_ok();
        assert_eq!(line.contains("certificate"), !is_spoken_to, "{line}");
        is_spoken_to
    };
    assert!(is_spoken_to("sslmode=require", None));
    assert!(is_spoken_to("sslmode=require&sslrootcert=right.pem", None));
    assert!(!is_spoken_to("sslmode=require&sslrootcert=wrong.pem", None));
    assert!(!is_spoken_to(
        "sslrootcert=wrong.pem",
        Some(("PGSSLMODE", "require"))
    ));
    assert!(!is_spoken_to(
        "sslmode=require",
        Some(("PGSSLROOTCERT", "wrong.pem"))
    ));
    std::fs::create_dir(home.join(".postgresql")).unwrap();
    std::fs::copy(home.join("wrong.pem"), home.join(".postgresql/root.crt")).unwrap();
    assert!(!is_spoken_to("sslmode=require", None));
}
