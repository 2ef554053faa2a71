//! Several writes as the parts of one `WITH` statement, which is one round trip.

use crate::db::{Value, Write};

/// Bounds the number of distinct statements that Postgres must prepare.
const MAX_PARTS: usize = 16;

/// The fewest statements that do these writes in order. A statement's parts cannot see each other.
pub fn statements(writes: Vec<Write>) -> Vec<(String, Vec<Value>)> {
    let mut groups: Vec<Vec<Write>> = Vec::new();
    for write in writes {
        let has_room = |group: &&mut Vec<Write>| {
            group.len() < MAX_PARTS && !group.iter().any(|earlier| write.depends_on(earlier))
        };
        match groups.last_mut().filter(has_room) {
            Some(group) => group.push(write),
            None => groups.push(vec![write]),
        }
    }
    groups.into_iter().map(statement).collect()
}

fn statement(writes: Vec<Write>) -> (String, Vec<Value>) {
    let (mut parts, mut params) = (Vec::new(), Vec::new());
    for (index, write) in writes.into_iter().enumerate() {
        let mut part = format!("w{index} AS (");
        let mut number = params.len();
        write.append_sql(&mut part, |sql| {
            number += 1;
            sql.extend(["$", &number.to_string()]);
        });
        parts.push(part + ")");
        params.extend(write.into_params());
    }
    (format!("WITH {} SELECT", parts.join(", ")), params)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::db::WriteKind::{self, Delete, Insert, Update, Upsert};
    use crate::db::columns;

    fn joined(writes: &[(WriteKind, &'static str, i64)]) -> Vec<String> {
        let write = |&(kind, table, id): &(_, _, i64)| Write {
            kind,
            table,
            key: columns![id = id],
            values: columns![n = id],
        };
        let statements = statements(writes.iter().map(write).collect());
        statements.into_iter().map(|(sql, _)| sql).collect()
    }

    #[test]
    fn writes_to_different_rows_travel_together() {
        let expected = "WITH w0 AS (INSERT INTO a (n, id) VALUES ($1, $2)), \
                        w1 AS (UPDATE a SET n = $3 WHERE id = $4) SELECT";
        assert_eq!(joined(&[(Insert, "a", 1), (Update, "a", 2)]), [expected]);
    }

    #[test]
    fn a_write_that_must_see_an_earlier_one_waits_for_the_next_statement() {
        for kind in [Update, Delete, Upsert] {
            let writes = [(Insert, "a", 1), (Update, "b", 1), (kind, "a", 1)];
            assert_eq!(joined(&writes).len(), 2);
        }
    }
}
