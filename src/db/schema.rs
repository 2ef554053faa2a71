//! The migrations, the same files for both databases.

use sqlx::migrate::{Migrate, MigrateError, Migration, MigrationType, Migrator};
use sqlx::{Acquire, Database, SqlSafeStr};

/// In order. Add to the end; a released one is never edited.
const MIGRATIONS: &[(&str, &str)] = &[
    ("initial", include_str!("../../migrations/0001_initial.sql")),
    (
        "reconciling and forks",
        include_str!("../../migrations/0002_reconciling_and_forks.sql"),
    ),
    (
        "uptime and indexes",
        include_str!("../../migrations/0003_uptime_and_indexes.sql"),
    ),
    ("stripe", include_str!("../../migrations/0004_stripe.sql")),
    (
        "part payments and statements",
        include_str!("../../migrations/0005_part_payments_and_statements.sql"),
    ),
];

/// Where sqlx lists the applied migrations, for this program and for every other that uses it.
pub(super) const HISTORY: &str = "_sqlx_migrations";
pub(super) const APPLIED: &str = "SELECT version, checksum FROM _sqlx_migrations ORDER BY version";

/// Other programs mostly number their migrations by date. Ours will never come near this.
const MAX_VERSION: i64 = 99_999;

fn migrations() -> impl Iterator<Item = Migration> {
    (1..).zip(MIGRATIONS).map(|(version, &(name, sql))| {
        let kind = MigrationType::Simple;
        Migration::new(version, name.into(), kind, sql.into_sql_str(), false)
    })
}

fn our_tables() -> impl Iterator<Item = &'static str> {
    MIGRATIONS
        .iter()
        .flat_map(|(_, sql)| sql.split("CREATE TABLE ").skip(1))
        .filter_map(|definition| definition.split(' ').next())
}

/// Refuses a database whose migrations, or whose tables of our names, are another program's.
pub(super) fn check_owner(
    tables: &[String],
    applied: &[(i64, Vec<u8>)],
    cure: &str,
) -> anyhow::Result<()> {
    let Some(((version, checksum), (newest, _))) = applied.first().zip(applied.last()) else {
        return match our_tables().find(|ours| tables.iter().any(|it| it == ours)) {
            Some(table) => {
                anyhow::bail!("another program already has a table `{table}` in it. {cure}")
            }
            None => Ok(()),
        };
    };
    let starts_as_ours =
        migrations().any(|it| it.version == *version && *it.checksum == **checksum);
    anyhow::ensure!(
        starts_as_ours && *newest <= MAX_VERSION,
        "another program keeps its migrations in its `{HISTORY}` table. {cure}"
    );
    Ok(())
}

/// [`check_owner`] for a SQLite file, before its journal mode is changed.
pub(super) fn check_file_owner(file: &rusqlite::Connection) -> anyhow::Result<()> {
    let mut tables = file.prepare("SELECT name FROM sqlite_schema")?;
    let tables: Vec<String> = tables
        .query_map([], |row| row.get(0))?
        .collect::<Result<_, _>>()?;
    let mut applied = Vec::new();
    if tables.iter().any(|table| table == HISTORY) {
        let mut rows = file.prepare(APPLIED)?;
        applied = rows
            .query_map([], |row| row.try_into())?
            .collect::<Result<_, _>>()?;
    }
    check_owner(
        &tables,
        &applied,
        "Give playmoney a file of its own with --database",
    )
}

/// For a SQLite database in memory, which is always new and so needs no history.
pub(super) fn in_memory() -> rusqlite::Result<rusqlite::Connection> {
    let database = rusqlite::Connection::open_in_memory()?;
    for (_, sql) in MIGRATIONS {
        database.execute_batch(sql)?;
    }
    Ok(database)
}

/// The caller keeps other servers from migrating meanwhile.
pub(super) async fn migrate<'c, A>(connection: A) -> anyhow::Result<()>
where
    A: Acquire<'c, Database: Database<Connection: Migrate>>,
{
    let mut migrator = Migrator::with_migrations(migrations().collect());
    migrator.set_locking(false);
    match migrator.run(connection).await {
        Err(MigrateError::VersionMissing(version)) => anyhow::bail!(
            "a newer release of playmoney wrote it (format {version}; this release knows up to {}). \
             Upgrade playmoney, or name another --database",
            MIGRATIONS.len()
        ),
        Err(MigrateError::VersionMismatch(_)) => anyhow::bail!(
            "its tables were made by another program or an unreleased build. Name another --database"
        ),
        other => Ok(other?),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::db::{BUSINESS_DATA, Table, UNDER_OWN_ID};

    #[test]
    fn a_reset_knows_every_table() {
        let mut tables: Vec<_> = our_tables()
            .filter(|table| !UNDER_OWN_ID.contains(table))
            .filter(|table| !["businesses", "health_probe", "uptime"].contains(table))
            .collect();
        tables.sort_unstable();
        let listed: Vec<_> = BUSINESS_DATA.iter().map(|table| table.name).collect();
        assert_eq!(tables, listed);
    }

    #[test]
    fn a_fork_knows_every_column() {
        let database = in_memory().unwrap();
        for Table { name, columns, .. } in BUSINESS_DATA {
            let all = database.prepare(&format!("SELECT * FROM {name}")).unwrap();
            assert_eq!(
                all.column_names().collect::<Vec<_>>().join(", "),
                format!("business_id, {columns}")
            );
        }
    }
}
