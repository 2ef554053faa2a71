//! Database URLs as other tools write them, and databases that another program also uses.

use std::path::Path;

use super::starting::{complaint, serve};
use crate::harness::{Database, Server};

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
fn a_file_that_has_the_query_in_its_name_still_opens() {
    let folder = tempfile::tempdir().unwrap();
    let url = |name| format!("sqlite://{}", folder.path().join(name).display());
    contacts_after_adding_one(&url("first.db"));
    std::fs::rename(
        folder.path().join("first.db"),
        folder.path().join("data.db?mode=rwc"),
    )
    .unwrap();
    assert_eq!(contacts_after_adding_one(&url("data.db?mode=rwc")), 2);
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
#[ignore = "needs Postgres"]
fn a_schema_in_the_url_never_hides_data_that_is_in_the_default_one() {
    let database = Database::postgres();
    contacts_after_adding_one(&database.url());
    let line = complaint(&mut serve(
        "127.0.0.1:0",
        &format!("{}&schema=other", database.url()),
    ));
    assert!(line.contains("take `schema` out of the URL"), "{line}");
}
