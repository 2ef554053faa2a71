//! Reaching Postgres for the first time: the URL's schema, a pooler in between, and the migration.

use std::time::Duration;

use anyhow::{bail, ensure};
use sqlx::postgres::PgConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, PgConnection, Row};
use url::Url;

use super::parameters::{self, SCHEMA_PARAMETERS};
use crate::db::schema;

const TIMEOUT: Duration = Duration::from_secs(5);

/// Brings the database up to date, and returns how to connect to it. A refusal writes nothing.
pub async fn migrate(url: &Url) -> anyhow::Result<PgConnectOptions> {
    // No column is a float, and PgBouncer refuses the setting.
    let mut options = parameters::read(url)?
        .extra_float_digits(None)
        .disable_statement_logging();
    let mut connection = connect(&options).await?;
    check_own_session(&mut connection, &options).await?;

    let named = url
        .query_pairs()
        .find(|(name, value)| SCHEMA_PARAMETERS.contains(&&**name) && !value.is_empty());
    let mut to_create = None;
    if let Some((parameter, name)) = named
        && is_another_schema(&mut connection, &parameter, &name).await?
    {
        options = options.options([("search_path", format!("\"{name}\""))]);
        std::mem::replace(&mut connection, connect(&options).await?)
            .close()
            .await?;
        to_create = Some(name);
    }

    // One transaction, so that a refusal undoes the new schema and servers migrate in turn.
    let mut transaction = connection
        .begin_with("BEGIN ISOLATION LEVEL READ COMMITTED READ WRITE")
        .await?;
    let lock = "SELECT pg_advisory_xact_lock(7529)";
    sqlx::raw_sql(lock).execute(&mut *transaction).await?;
    let current: Option<String> = sqlx::query_scalar("SELECT current_schema()::text")
        .fetch_one(&mut *transaction)
        .await?;
    if let (None, Some(name)) = (current, to_create) {
        let create = AssertSqlSafe(format!("CREATE SCHEMA \"{name}\""));
        sqlx::raw_sql(create).execute(&mut *transaction).await?;
    }
    let tables = "SELECT table_name::text FROM information_schema.tables WHERE table_schema = current_schema()";
    let tables: Vec<String> = sqlx::query_scalar(tables)
        .fetch_all(&mut *transaction)
        .await?;
    let mut applied = Vec::new();
    if tables.iter().any(|table| table == schema::HISTORY) {
        applied = sqlx::query_as(schema::APPLIED)
            .fetch_all(&mut *transaction)
            .await?;
    }
    let cure = "Add ?schema=playmoney to the URL, or name another --database";
    schema::check_owner(&tables, &applied, cure)?;
    schema::migrate(&mut *transaction).await?;
    super::planner::expect_large_businesses(&mut transaction).await?;
    transaction.commit().await?;
    connection.close().await?;
    Ok(options)
}

/// Outside the pool, which would report any failure to connect as a timeout.
async fn connect(options: &PgConnectOptions) -> anyhow::Result<PgConnection> {
    match tokio::time::timeout(TIMEOUT, options.connect()).await? {
        Err(cause) if cause.to_string().contains("unsupported startup parameter") => bail!(
            "a pooler such as PgBouncer cannot pass on the URL's schema or options ({cause}). \
             Set them with ALTER ROLE … SET and take them out of the URL, or connect to Postgres itself"
        ),
        connected => Ok(connected?),
    }
}

/// Prepared statements, settings and locks belong to a session. Behind a pooler that shares its
/// sessions out by the transaction, two connections meet in one, or one is moved to another.
async fn check_own_session(
    first: &mut PgConnection,
    options: &PgConnectOptions,
) -> anyhow::Result<()> {
    let session = async |connection: &mut PgConnection| {
        let row = sqlx::raw_sql("SELECT pg_backend_pid()")
            .fetch_one(connection)
            .await?;
        row.try_get::<i32, _>(0)
    };
    let mut second = connect(options).await?;
    let (own, other) = (session(first).await?, session(&mut second).await?);
    ensure!(
        own != other && session(first).await? == own && session(&mut second).await? == other,
        "a pooler such as PgBouncer shares its sessions between clients, and playmoney needs its \
         own. Set pool_mode = session for this database, or connect to Postgres itself"
    );
    Ok(second.close().await?)
}

/// Whether `name` differs from the default schema, which needs no setting that a pooler would refuse.
async fn is_another_schema(
    connection: &mut PgConnection,
    parameter: &str,
    name: &str,
) -> anyhow::Result<bool> {
    ensure!(
        name.len() < 64
            && name
                .bytes()
                .all(|b| b.is_ascii_alphanumeric() || b"_-".contains(&b)),
        "its `{parameter}` must be one name of up to 63 letters, digits, `_` or `-`"
    );
    let sql = "SELECT current_schema()::text IS DISTINCT FROM $1";
    Ok(sqlx::query_scalar(sql)
        .bind(name)
        .fetch_one(connection)
        .await?)
}
