//! Several writes as the parts of one `WITH` statement, which is one round trip.

use crate::db::Value;
use crate::db::tx::Write;

/// Bounds the number of distinct statements that Postgres must prepare.
const MAX_PARTS: usize = 16;

/// The fewest statements that do these writes in this order.
pub fn statements(writes: Vec<Write>) -> Vec<(String, Vec<Value>)> {
    let mut groups: Vec<Vec<Write>> = Vec::new();
    for write in writes {
        match groups.last_mut() {
            Some(group) if group.len() < MAX_PARTS && !group.iter().any(|it| clash(it, &write)) => {
                group.push(write);
            }
            _ => groups.push(vec![write]),
        }
    }
    groups.into_iter().map(statement).collect()
}

fn statement(writes: Vec<Write>) -> (String, Vec<Value>) {
    let (mut parts, mut params) = (Vec::new(), Vec::new());
    for (index, write) in writes.into_iter().enumerate() {
        let offset = params.len();
        let sql = replace_placeholders(&write.sql, |number| format!("${}", number + offset));
        parts.push(format!("w{index} AS ({sql})"));
        params.extend(write.params);
    }
    (format!("WITH {} SELECT", parts.join(", ")), params)
}

/// The parts of one statement cannot see each other, so only plain inserts may share a table.
fn clash(first: &Write, second: &Write) -> bool {
    fn table(write: &Write) -> Option<&str> {
        let mut words = write.sql.split_whitespace();
        words.find(|word| !["INSERT", "INTO", "UPDATE", "DELETE", "FROM"].contains(word))
    }
    let only_adds =
        |write: &Write| write.sql.starts_with("INSERT") && !write.sql.contains("CONFLICT");
    table(first) == table(second) && !(only_adds(first) && only_adds(second))
}

pub fn replace_placeholders(sql: &str, replacement: impl Fn(usize) -> String) -> String {
    let mut pieces = sql.split('$');
    let mut replaced = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = piece.strip_suffix(rest).unwrap_or_default();
        replaced.extend([
            replacement(digits.parse().unwrap_or_default()).as_str(),
            rest,
        ]);
    }
    replaced
}

#[cfg(test)]
mod tests {
    use super::*;

    fn joined(writes: &[&'static str]) -> Vec<String> {
        let write = |&sql: &&'static str| Write {
            sql: sql.into(),
            params: vec![1_i64.into()],
        };
        statements(writes.iter().map(write).collect())
            .into_iter()
            .map(|(sql, _)| sql)
            .collect()
    }

    #[test]
    fn inserts_into_one_table_travel_together() {
        assert_eq!(
            joined(&["INSERT INTO a VALUES ($1, $1)", "INSERT INTO a VALUES ($1)"]),
            [
                "WITH w0 AS (INSERT INTO a VALUES ($1, $1)), w1 AS (INSERT INTO a VALUES ($2)) SELECT"
            ]
        );
    }

    #[test]
    fn a_write_that_must_see_an_earlier_one_waits_for_the_next_statement() {
        for second in [
            "UPDATE a SET n = $1",
            "DELETE FROM a",
            "INSERT INTO a VALUES ($1) ON CONFLICT DO NOTHING",
        ] {
            assert_eq!(
                joined(&["INSERT INTO a VALUES ($1)", "DELETE FROM b", second]).len(),
                2
            );
        }
    }
}
