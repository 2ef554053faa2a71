//! Paging and filtering, in both dialects.

use serde_json::{Value, json};

use super::scene::{Scene, column, operations};
use crate::harness::{Database, OPERATING, RESERVE, Server, playmoney};

/// Each list with a cursor, and its filters.
fn lists(server: &Server) -> Vec<(String, Vec<String>)> {
    let is_ours =
        |path: &str| !path.starts_with("/_sandbox") || path.starts_with("/_sandbox/ledger");
    let paging = ["limit", "cursor", "start_key"];
    let describe = |(_, path, operation): (String, String, Value)| {
        let parameters = operation["parameters"].as_array()?.iter();
        let in_query: Vec<_> = parameters
            .filter(|it| it["in"] == "query")
            .cloned()
            .collect();
        let mut filters = column(&in_query, "name");
        filters.retain(|name| !paging.contains(&name.as_str()));
        (is_ours(&path) && filters.len() < in_query.len()).then_some((path, filters))
    };
    operations(server)
        .into_iter()
        .filter_map(describe)
        .collect()
}

/// Adds at least one row to every list.
fn add_one_of_everything(scene: &Scene) {
    let endpoint = json!({"url": "inbox:lists", "events": ["bank_account.*"]});
    scene
        .post("/v1/webhook-endpoints")
        .json(endpoint)
        .send()
        .expect(201);
    scene.link_bank("99991111");
    let payable = scene.submitted_payable(&scene.contact());
    scene.force(&scene.payment_of(&payable).send().id(), "settle");
    scene.sent_invoice();
    scene.open_account("EUR");
    scene.purchase(&scene.card(None), "1.00");
}

#[test]
fn every_list_pages_with_no_gap_or_repeat_under_a_frozen_clock() {
    let scene = Scene::new();
    (0..3).for_each(|_| add_one_of_everything(&scene));
    for (path, _) in lists(&scene.server) {
        if !path.ends_with("by-client-reference") {
            let whole = scene.list(&path);
            assert!(whole.len() > 2, "{path}");
            assert_eq!(scene.walk(&path, 2, || ()), whole, "{path}");
        }
    }
}

#[test]
fn rows_that_are_added_meanwhile_shift_no_page() {
    let scene = Scene::new();
    let adders: [(&str, &str, &dyn Fn() -> String); 2] = [
        ("/v1/contacts", "id", &|| scene.contact()),
        ("/cards", "card_id", &|| scene.card(None)),
    ];
    for (path, id, add) in adders {
        let mut newest_first: Vec<_> = (0..6).map(|_| add()).collect();
        newest_first.reverse();
        assert_eq!(
            column(&scene.walk(path, 2, || drop(add())), id),
            newest_first
        );
    }
}

#[test]
fn a_page_has_20_items_unless_told() {
    let scene = Scene::new();
    (0..21).for_each(|_| drop(scene.contact()));
    assert_eq!(scene.read("/v1/contacts").data().len(), 20);
}

#[test]
fn a_bad_parameter_is_named() {
    let scene = Scene::new();
    let foreign = scene.read("/accounts?limit=1").string("next_start_key");
    for (path, name, value) in [
        ("/v1/payments", "limit", "0"),
        ("/v1/payments", "limit", "101"),
        ("/v1/payments", "status", "lost"),
        ("/v1/payments", "cursor", "nonsense"),
        ("/v1/payments", "cursor", &foreign),
        ("/v1/payments", "start_key", &foreign),
        ("/v1/events", "type", "payment.lost"),
        ("/cards", "start_key", &foreign),
    ] {
        scene
            .get(&format!("{path}?{name}={value}"))
            .send()
            .expect_invalid(name);
    }
}

#[test]
fn a_filter_gives_the_rows_that_match_and_no_others() {
    let scene = Scene::new();
    (0..2).for_each(|_| add_one_of_everything(&scene));
    scene.pay();
    scene.act(&scene.contact(), "archive");
    scene.draft_payable(&scene.contact(), 1);
    scene.draft_invoice();
    scene.transfer("1.00").send().expect(201);
    let card = json!({"account_id": RESERVE, "cardholder_name": "Grace"});
    scene.change(
        &scene.create("/cards/virtual", card).string("card_id"),
        json!({"status": "frozen"}),
    );

    let mut checked = 0;
    for (path, filters) in lists(&scene.server) {
        for name in filters
            .iter()
            .filter(|_| !path.ends_with("by-client-reference"))
        {
            let mut rows = scene.list(&path);
            let Some(value) = rows
                .iter()
                .find_map(|row| row[name].as_str().map(str::to_owned))
            else {
                continue;
            };
            rows.retain(|row| row[name] == value);
            assert_eq!(
                scene.list(&format!("{path}?{name}={value}")),
                rows,
                "{path} by {name}"
            );
            checked += 1;

            let first = rows[0].clone();
            for other in filters.iter().filter(|&it| it != name) {
                let Some(second) = first[other].as_str() else {
                    continue;
                };
                let both: Vec<_> = rows
                    .iter()
                    .filter(|row| row[other] == second)
                    .cloned()
                    .collect();
                let query = format!("{path}?{name}={value}&{other}={second}");
                assert_eq!(scene.list(&query), both, "{query}");
            }
        }
    }
    assert!(checked >= 20, "{checked}");
    assert_eq!(
        scene
            .list(&format!(
                "/transactions?account_id={OPERATING}&status=settled"
            ))
            .len(),
        1
    );
}

#[test]
fn each_filter_has_an_index_that_also_gives_the_order() {
    let server = Server::on(&Database::sqlite(), playmoney().arg("serve"));
    let database = rusqlite::Connection::open(server.database.file().unwrap()).unwrap();
    let lists = lists(&server);
    assert!(lists.len() >= 14, "{lists:?}");
    for (path, filters) in lists {
        let table = path
            .replace("/v1", "")
            .replace("/_sandbox", "")
            .replace("/by-client-reference", "");
        let table = table[1..].replace(['/', '-'], "_");
        // A filter by time is a search, not a column.
        let is_column = |name: &&String| {
            !["created", "updated", "due"]
                .iter()
                .any(|it| name.starts_with(it))
        };
        let columns = filters.iter().filter(is_column);
        let mut columns: Vec<_> = columns
            .map(|name| name.replace("Id", "_id").replace("Number", "_number"))
            .collect();
        let plan = |expression: &str| -> String {
            let sql = format!(
                "EXPLAIN QUERY PLAN SELECT * FROM {table} WHERE business_id = 1 AND sequence < 9 \
                 AND {expression} = 'x' ORDER BY sequence DESC"
            );
            database
                .query_one(&sql, [], |row| row.get("detail"))
                .unwrap()
        };
        for column in &columns {
            let plan = plan(column);
            assert!(
                plan.contains(&format!("{column}=? AND sequence<?")),
                "{path}: {plan}"
            );
        }

        // Where many rows share each value, so does every set of filters.
        let selective =
            "email event_id external_id invoice_number payable_id reference resource_id source_id";
        columns.retain(|column| !selective.split(' ').any(|it| it == column));
        columns.sort();
        for set in (0..1_u32 << columns.len()).filter(|set| set.count_ones() > 1) {
            let chosen = (0..columns.len()).filter(|place| set >> place & 1 == 1);
            let chosen: Vec<_> = chosen.map(|place| columns[place].as_str()).collect();
            let plan = plan(&chosen.join(" || ' ' || "));
            assert!(
                plan.contains("<expr>=? AND sequence<?"),
                "{path} by {chosen:?}: {plan}"
            );
        }
    }
}
