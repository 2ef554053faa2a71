//! `drill --upstream`. `tests/upstream` drills published SDKs through it.

use std::net::TcpListener;

use super::steps::{Ended, column, drill, drill_line};
use super::upstream::{Upstream, header};
use crate::harness::Server;

const ID: &str = "200 OK\n{\"id\": \"ch_NUMBER\"}";

impl Upstream {
    /// `curl` has the arguments of a call that is repeated until it has an answer.
    fn drill(&self, options: &[&str], curl: &str) -> Ended {
        let options = [
            &["--upstream", &self.url, "--case", "after_commit:drop"],
            options,
        ]
        .concat();
        drill_line(
            &options,
            &format!("charge() {{ curl -s {curl}; }}; charge || charge"),
        )
    }
}

const CHARGES: [&str; 2] = ["--money", "POST /charges"];
const CHARGE: &str = r#""$PLAYMONEY_URL/charges" -d amount=5"#;

#[test]
fn with_playmoney_as_the_upstream_its_verdicts_are_the_ledgers() {
    let server = Server::start();
    let url = server.url();
    let relay = [
        "--upstream",
        &url,
        "--money",
        "/v1/payments",
        "--money",
        "/accounts/capital/transfer",
        "--id-at",
        "/id",
        "--id-at",
        "/source_transaction/transaction_id",
    ];
    let shared = "before_reserve after_commit:drop after_commit:reset after_commit:truncate outage:lost:3 throttle:1 twins:after";
    let mut options = vec!["--json", "--deep", "--jobs", "4"];
    options.extend(shared.split(' ').flat_map(|it| ["--case", it]));
    let mut seen = Vec::new();
    for client in [
        "follows-penny.sh",
        "key-from-own-record.sh",
        "new-key-each-attempt.sh",
        "trusts-client-reference.sh",
    ] {
        let [by_ledger, by_relay] =
            [&[][..], &relay].map(|more| drill(&[&options, more].concat(), &[client]).json());
        for member in ["case", "verdict"] {
            assert_eq!(
                column(&by_relay["runs"], member),
                column(&by_ledger["runs"], member),
                "{client}"
            );
        }
        seen.extend(
            column(&by_relay["runs"], "verdict")
                .into_iter()
                .map(str::to_owned),
        );
    }
    assert!(
        ["safe", "paid_twice", "lost"]
            .iter()
            .all(|it| seen.iter().any(|verdict| verdict == it))
    );
}

#[test]
fn a_request_passes_unchanged_under_the_base_path() {
    let upstream = Upstream::answering(ID);
    let curl = r#""$PLAYMONEY_URL/charges?a=%2f+b&a" -H 'Accept:' -H 'Content-Type: text/xml' -H 'Authorization: Hmac a=1' -H 'X-Two: 1' -H 'X-Two: 2' -A shop --data-binary '<é/>'"#;
    upstream
        .drill(&CHARGES, curl)
        .expect(1)
        .says("Cause: no key");
    let request = &upstream.requests()[0];
    let mut lines: Vec<_> = request
        .lines()
        .filter(|it| !it.starts_with("Host: "))
        .collect();
    lines.sort_unstable();
    let expected = [
        "",
        "<é/>",
        "Authorization: Hmac a=1",
        "Content-Length: 5",
        "Content-Type: text/xml",
        "POST /base/charges?a=%2f+b&a HTTP/1.1",
        "User-Agent: shop",
        "X-Two: 1",
        "X-Two: 2",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn it_tells_an_ignored_key_from_another_key_wherever_the_key_is() {
    let upstream = Upstream::answering(ID);
    let places = [
        ("-H PayPal-Request-Id:", &[][..]),
        ("-H Cko-Idempotency-Key:", &[]),
        ("-d idempotency_key=", &[]),
        ("-d nonce=", &["--key-in", "nonce"]),
    ];
    for (place, more) in places {
        let options = [&CHARGES[..], more].concat();
        upstream
            .drill(&options, &format!("{CHARGE} {place}k1"))
            .expect(1)
            .says("Cause: the upstream ignored the key")
            .says("key k1");
        upstream
            .drill(&options, &format!("{CHARGE} {place}$(random_hex)"))
            .expect(1)
            .says("Cause: another key");
    }
}

#[test]
fn what_the_relay_cannot_see_is_never_safe() {
    for (answer, why) in [
        ("200 OK\n{\"ok\": true}", "has no id that we can read"),
        (
            "200 OK\r\nContent-Encoding: gzip\n{}",
            "has no id that we can read",
        ),
        (
            "500 Oops\n{}",
            "POST /charges is a 500, so it does not prove what moved",
        ),
        ("307 There\r\nLocation: /base/elsewhere\n", "is a 307"),
        (
            "200 OK\r\nContent-Length: 99\n{",
            "no answer from the upstream",
        ),
        (
            "200 OK\n{\"id\": 1}",
            "only replayed the id of an earlier run, because an upstream is not reset between runs. Put $PLAYMONEY_RUN",
        ),
    ] {
        let upstream = Upstream::answering(answer);
        let under_one_key = format!("{CHARGE} -H Idempotency-Key:k");
        upstream.drill(&CHARGES, &under_one_key).expect(2).says(why);
        assert!(
            upstream
                .requests()
                .iter()
                .all(|it| it.starts_with("POST /base/charges"))
        );
    }
}

#[test]
fn an_id_that_is_only_the_parents_hides_no_second_refund() {
    let upstream = Upstream::answering("200 OK\n{\"id\": \"ch_1\"}");
    let refund =
        r#""$PLAYMONEY_URL/charges/ch_1/refund" "$PLAYMONEY_URL/charges/ch_1/refund" -d amount=5"#;
    upstream
        .drill(&["--money", "POST /charges/{id}/refund"], refund)
        .expect(2)
        .says("has an id that was in its request");
}

#[test]
fn nor_does_an_inner_id_that_is_the_customers() {
    let upstream = Upstream::answering("200 OK\n{\"ref\": NUMBER, \"customer\": {\"id\": \"c\"}}");
    let twice = format!(r#"{CHARGE} "$PLAYMONEY_URL/charges""#);
    upstream
        .drill(&CHARGES, &twice)
        .expect(2)
        .says("an id that it has given for another request");
}

#[test]
fn payees_that_are_masked_are_still_told_apart() {
    let upstream = Upstream::answering(ID);
    let options = ["--upstream", &upstream.url, "--money", "POST /charges"];
    let case = ["--case", "POST /charges #2 before_reserve:drop"];
    let line = r#"pay() { curl -s "$PLAYMONEY_URL/charges" -d amount=5 -d to=$1; }
        pay 11112222; pay 33334444 || pay 11112222"#;
    let report = drill_line(&[&options[..], &case].concat(), line)
        .expect(1)
        .says("Failed: 1 paid_twice");
    assert!(report.stdout.contains("to ****#") && !report.stdout.contains("11112222"));
}

#[test]
fn an_upstream_that_is_down_is_named() {
    let mut server = Server::start();
    server.stop();
    let options = [
        "--upstream",
        &server.url(),
        "--money",
        "/accounts/capital/transfer",
    ];
    drill(&options, &["key-in-memory.sh"])
        .expect(2)
        .says("no answer from the upstream 127.0.0.1:");
}

#[test]
fn without_money_routes_it_lists_the_writes_and_prints_the_options() {
    let upstream = Upstream::answering(ID);
    let urls =
        r#""$PLAYMONEY_URL/v1/customers" "$PLAYMONEY_URL/v1/payments/pi_3Mx/capture" -d a=1"#;
    upstream
        .drill(&[], urls)
        .expect(2)
        .says("these writes: POST /v1/customers POST /v1/payments/{id}/capture")
        .says("add them: --money 'POST /v1/payments/{id}/capture'");
    assert_eq!(upstream.requests().len(), 2);
}

#[test]
fn a_mistyped_money_route_cannot_pass_and_each_unnamed_write_is_listed() {
    let upstream = Upstream::answering(ID);
    let options = [&CHARGES[..], &["--money", "POST /refund"]].concat();
    upstream
        .drill(&options, &format!(r#"{CHARGE} "$PLAYMONEY_URL/refunds""#))
        .expect(2)
        .says(
            "'POST /refund' fits no call of the command's, and no --money names its POST /refunds",
        );
    upstream
        .drill(&options, &format!(r#""$PLAYMONEY_URL/customers" {CHARGE}"#))
        .expect(1)
        .says("POST /refund (no clean run calls it); POST /customers (no --money names it)");
}

#[test]
fn one_cause_names_each_route_that_it_is_on() {
    let upstream = Upstream::answering(ID);
    let options = ["--upstream", &upstream.url, "--case", "after_commit:drop"];
    let options = [&options[..], &CHARGES, &["--money", "POST /refunds"]].concat();
    let line = r#"for it in charges refunds; do curl -s --retry 1 --retry-all-errors "$PLAYMONEY_URL/$it" -d amount=5; done"#;
    drill_line(&options, line)
        .expect(1)
        .says("The same cause: 1 more case (basic), on POST /refunds too.");
}

#[test]
fn a_retry_that_is_refused_is_not_called_giving_up() {
    let server = Server::start();
    let url = server.url();
    let options = [
        "--upstream",
        &url,
        "--money",
        "/accounts/capital/transfer",
        "--id-at",
        "/source_transaction/transaction_id",
        "--case",
        "after_commit:drop",
    ];
    let line = "transfer a; is_unanswered && transfer a 5; [ $status -lt 300 ] && transfer b 7";
    drill_line(&[&options[..], &["--strict"]].concat(), line)
        .expect(1)
        .says("Cause: the provider refuses a retry under the same key");
}

#[test]
fn a_pass_says_that_the_command_reported_a_failure() {
    Upstream::answering(ID)
        .drill(&CHARGES, &format!("{CHARGE} || exit 3"))
        .expect(0)
        .says("In 1 safe case, such as POST /charges #1 after_commit:drop, the command reported a failure");
}

#[test]
fn an_error_above_a_long_stack_is_shown() {
    drill_line(&[], "echo 'TypeError: no card'; seq 30; exit 1")
        .expect(2)
        .says("| TypeError: no card | … | 19 |");
}

#[test]
fn a_live_credential_is_not_forwarded_and_ends_the_drill() {
    let upstream = Upstream::answering(ID);
    for credential in [
        "-u sk_live_abc:",
        "-H 'X-Api-Key: live_abc'",
        "-u me:live_abc",
        "-H 'Authorization: Token token=\"live_abc\"'",
        "-b 'a=1; b=live_abc'",
        "--url-query token=sk_live_abc",
        "-d api_key=live_abc",
    ] {
        let ended = upstream
            .drill(&CHARGES, &format!("{CHARGE} {credential}"))
            .expect(2)
            .says("looks live");
        assert!(!(ended.stdout + &ended.stderr).contains("live_abc"));
    }
    assert!(upstream.requests().is_empty());
}

#[test]
fn a_live_answer_ends_the_drill_at_once() {
    for answer in [
        "200 OK\n{\"id\": \"ch_NUMBER\", \"livemode\": true}",
        "200 OK\n{\"data\": [{\"live_mode\":true}]}",
        "200 OK\n{\"payment\": {\"environment\": \"production\"}}",
        "402 No\n{\"mode\": \"live\"}",
    ] {
        let upstream = Upstream::answering(answer);
        let twice = format!(r#""$PLAYMONEY_URL/customers" {CHARGE}"#);
        upstream
            .drill(&CHARGES, &twice)
            .expect(2)
            .says("may have been real");
        assert_eq!(upstream.requests().len(), 1);
    }
    let own_words =
        "200 OK\n{\"id\": \"ch_NUMBER\", \"livemode\": false, \"metadata\": {\"mode\": \"live\"}}";
    let curl = format!("{CHARGE} -H Idempotency-Key:go_live_1 -d memo=go_live_1");
    Upstream::answering(own_words)
        .drill(&CHARGES, &curl)
        .expect(1);
}

#[test]
fn what_the_commands_print_is_only_in_the_log() {
    let upstream = Upstream::answering(ID);
    let folder = tempfile::TempDir::new().unwrap();
    let [page, xml] = ["page", "xml"].map(|it| folder.path().join(it).display().to_string());
    let files = ["--html", &page, "--junit", &xml];
    let pays = format!(
        "{CHARGE} -u shop:hunter3 -d 'description=card 4000 0566 5566 5556'; ended=$?; echo PWD=hush; return $ended"
    );
    let differs = ["--books", r#"echo "hush $(od -An -N8 -tx8 /dev/urandom)""#];
    for (options, curl, status) in [
        (&[][..], &*pays, 1),
        (&["--json"], &pays, 1),
        (&differs, &pays, 2),
        (&["--before", "echo hush; false"], &pays, 2),
        (&[], "; echo hush; false", 2),
    ] {
        let ended = upstream
            .drill(&[&CHARGES[..], &files, options].concat(), curl)
            .expect(status);
        let written = [&page, &xml].map(|it| std::fs::read_to_string(it).unwrap());
        let all = [ended.stdout, ended.stderr, written.concat()].concat();
        for secret in ["hush", "hunter3", "5566 5556"] {
            assert!(!all.contains(secret), "{secret} in {all}");
        }
        let mut words = written[1].split([' ', ')']);
        let log = words.find(|it| it.contains("playmoney-drill-")).unwrap();
        assert!(std::fs::read_to_string(log).unwrap().contains("hush"));
    }
}

#[test]
fn the_upstream_is_offered_only_encodings_that_we_read() {
    for (offered, passed) in [
        ("br, gzip;q=0.5, zstd", "gzip;q=0.5"),
        ("br", "identity"),
        ("gzip, deflate", "gzip, deflate"),
    ] {
        let upstream = Upstream::answering(ID);
        upstream
            .drill(
                &CHARGES,
                &format!("{CHARGE} -H 'Accept-Encoding: {offered}'"),
            )
            .expect(1);
        assert_eq!(
            header(&upstream.requests()[0], "Accept-Encoding"),
            Some(passed)
        );
    }
}

#[test]
fn a_body_over_the_limit_is_refused_and_not_forwarded() {
    let upstream = Upstream::answering(ID);
    let options = ["--upstream", &upstream.url, CHARGES[0], CHARGES[1]];
    let line = r#"head -c 17000000 /dev/zero | curl -s "$PLAYMONEY_URL/charges" --data-binary @-"#;
    drill_line(&options, line).expect(2).says("limit of 16 MiB");
    assert!(upstream.requests().is_empty());
}

#[test]
fn calls_that_never_stop_end_the_run_all_the_same() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", silent.local_addr().unwrap());
    let options = [&CHARGES[..], &["--upstream", &url, "--timeout", "3"]].concat();
    let removed_at_the_end = tempfile::NamedTempFile::new().unwrap();
    let file = removed_at_the_end.path();
    let calls = format!("for _ in $(seq 100); do curl -s {CHARGE} & sleep 0.5; done");
    let line = format!("{{ {calls}; rm '{}'; }} & sleep 1", file.display());
    drill_line(&options, &line).expect(2);
    assert!(file.exists(), "the drill waited for the last call");
}

#[test]
fn a_relayed_run_gets_the_audit_and_says_what_a_relay_cannot_try() {
    let upstream = Upstream::answering(ID);
    let options = [
        "--strict",
        "--upstream",
        &upstream.url,
        CHARGES[0],
        CHARGES[1],
        "--case",
        "before_reserve:drop",
    ];
    let line = |key: &str| {
        format!("charge() {{ curl -s {CHARGE} -H Idempotency-Key:{key}; }}; charge || charge")
    };
    drill_line(&options, &line("$(random_hex)"))
        .expect(1)
        .says("error new_key_on_retry: A movement of 5 (POST /charges) was nearly made twice")
        .says("some `basic` cases (a relay cannot stop a request inside the provider)");
    drill_line(&options, &line("k"))
        .expect(0)
        .says("Passed: 1 safe");
}
