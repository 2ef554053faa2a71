//! Keeping Postgres's plans right for a business that its statistics have never seen.
//!
//! Each reset stores its data under a new id. Postgres would expect no rows there, take any index
//! that starts with `business_id`, and so read the whole business for each look-up. Every query has
//! an index made for it, so these settings plan for the largest business, whichever one is asked.

use sqlx::{AssertSqlSafe, PgConnection};

use crate::db::BUSINESS_DATA;

/// For each session. JIT would start at the cost that marks a disabled kind of plan.
pub const SETTINGS: &str = "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; \
                            SET enable_bitmapscan = off; SET enable_sort = off; SET jit = off";

/// Stops many small businesses from making the average one look small. It changes a table once,
/// and passes over one that another role owns.
pub async fn expect_large_businesses(connection: &mut PgConnection) -> sqlx::Result<()> {
    let tables: Vec<_> = BUSINESS_DATA.iter().map(|table| table.name).collect();
    let unset = "SELECT relname::text FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid \
                 WHERE pg_class.oid = ANY($1::text[]::regclass[]) AND attname = 'business_id' \
                 AND attoptions IS NULL AND pg_has_role(relowner, 'USAGE')";
    let unset = sqlx::query_scalar::<_, String>(unset).bind(tables);
    for table in unset.fetch_all(&mut *connection).await? {
        let sql = format!("ALTER TABLE {table} ALTER business_id SET (n_distinct = 1)");
        let sql = sqlx::raw_sql(AssertSqlSafe(sql));
        sql.execute(&mut *connection).await?;
    }
    Ok(())
}
