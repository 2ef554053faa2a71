//! The migrations, the same files for both databases.

use sqlx::migrate::{Migrate, MigrateError, Migration, MigrationType, Migrator};
use sqlx::{Acquire, Database, SqlSafeStr};

/// In order. Add to the end; a released one is never edited.
const MIGRATIONS: &[(&str, &str)] =
    &[("initial", include_str!("../../migrations/0001_initial.sql"))];

/// The tables that a reset empties. A business also has its row, its tokens and its fixture.
pub const BUSINESS_DATA: &[&str] = &[
    "accounts",
    "balance_transactions",
    "bank_accounts",
    "cards",
    "contacts",
    "events",
    "idempotency_keys",
    "inbox_messages",
    "invoices",
    "jobs",
    "journal",
    "ledger_accounts",
    "ledger_entries",
    "outbox",
    "parked_requests",
    "payables",
    "payments",
    "transactions",
    "webhook_deliveries",
    "webhook_endpoints",
];

pub(super) async fn migrate<'c, A>(connection: A) -> anyhow::Result<()>
where
    A: Acquire<'c, Database: Database<Connection: Migrate>>,
{
    let migrations = (1..).zip(MIGRATIONS).map(|(version, &(name, sql))| {
        let kind = MigrationType::Simple;
        Migration::new(version, name.into(), kind, sql.into_sql_str(), false)
    });
    let migrator = Migrator::with_migrations(migrations.collect());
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

    #[test]
    fn a_reset_knows_every_table() {
        let mut tables: Vec<_> = MIGRATIONS
            .iter()
            .flat_map(|(_, sql)| sql.split("CREATE TABLE ").skip(1))
            .filter_map(|definition| definition.split(' ').next())
            .filter(|table| !["businesses", "tokens", "fixtures", "health_probe"].contains(table))
            .collect();
        tables.sort_unstable();
        assert_eq!(tables, BUSINESS_DATA);
    }
}
