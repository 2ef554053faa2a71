//! An empty database of the kind under test, removed when the test ends.

use std::path::PathBuf;
use std::sync::Arc;

use sqlx::postgres::PgRow;
use sqlx::{AssertSqlSafe, Connection, PgConnection, Row};
use tempfile::TempDir;

#[derive(Clone)]
pub struct Database(Arc<Place>);

enum Place {
    File(TempDir),
    Schema { url: String, name: String },
}

impl Database {
    pub fn new() -> Self {
        match std::env::var_os("PLAYMONEY_TEST_POSTGRES") {
            Some(_) => Self::postgres(),
            None => Self::sqlite(),
        }
    }

    pub fn sqlite() -> Self {
        Self(Arc::new(Place::File(TempDir::new().unwrap())))
    }

    /// A schema of its own. A test that calls this is `#[ignore]`d, since it needs a server.
    pub fn postgres() -> Self {
        let server =
            std::env::var("PLAYMONEY_TEST_POSTGRES").expect("run this under .ci/with-postgres");
        let name = super::business::unique("test");
        let separator = if server.contains('?') { '&' } else { '?' };
        let url = format!("{server}{separator}options=-c%20search_path%3D{name}");
        on_postgres(&url, &format!("CREATE SCHEMA {name}")).unwrap();
        Self(Arc::new(Place::Schema { url, name }))
    }

    /// The SQLite file, if it is one.
    pub fn file(&self) -> Option<PathBuf> {
        match &*self.0 {
            Place::File(folder) => Some(folder.path().join("playmoney.db")),
            Place::Schema { .. } => None,
        }
    }

    /// The value for `--database`.
    pub fn url(&self) -> String {
        match &*self.0 {
            Place::File(_) => format!("sqlite://{}", self.file().unwrap().display()),
            Place::Schema { url, .. } => url.clone(),
        }
    }

    /// Runs statements behind the server's back.
    pub fn execute(&self, sql: &str) {
        match self.file() {
            Some(file) => rusqlite::Connection::open(file)
                .unwrap()
                .execute_batch(sql)
                .unwrap(),
            None => drop(on_postgres(&self.url(), sql).unwrap()),
        }
    }

    /// The one number that a query gives.
    pub fn number(&self, sql: &str) -> i64 {
        let Some(file) = self.file() else {
            return on_postgres(&self.url(), sql).unwrap()[0].get(0);
        };
        let connection = rusqlite::Connection::open(file).unwrap();
        connection.query_row(sql, [], |row| row.get(0)).unwrap()
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        if let Self::Schema { url, name } = self {
            on_postgres(url, &format!("DROP SCHEMA {name} CASCADE")).ok();
        }
    }
}

fn on_postgres(url: &str, sql: &str) -> sqlx::Result<Vec<PgRow>> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    runtime.block_on(async {
        let mut connection = PgConnection::connect(url).await?;
        let rows = sqlx::raw_sql(AssertSqlSafe(sql))
            .fetch_all(&mut connection)
            .await?;
        connection.close().await.map(|()| rows)
    })
}
