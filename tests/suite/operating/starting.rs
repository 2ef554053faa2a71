//! `playmoney serve` and `playmoney health`.

use std::net::TcpListener;
use std::process::{Command, Output, Stdio};

use serde_json::json;

use crate::harness::{Database, Server, playmoney};

pub fn serve(listen: &str, database: &str) -> Command {
    let mut command = playmoney();
    command.args(["serve", "--listen", listen, "--database", database]);
    command
}

/// The one line that a server which cannot start must print.
#[track_caller]
pub fn complaint(command: &mut Command) -> String {
    let Output {
        status,
        stdout,
        stderr,
    } = command.output().unwrap();
    let line = String::from_utf8(stderr).unwrap();
    assert_eq!(
        (status.code(), stdout.len(), line.lines().count()),
        (Some(1), 0, 1),
        "{line}"
    );
    line
}

/// Bound, so that no other test can take the port, and not listening, so that it refuses.
fn dead_port() -> (socket2::Socket, std::net::SocketAddr) {
    let socket = socket2::Socket::new(socket2::Domain::IPV4, socket2::Type::STREAM, None).unwrap();
    socket
        .bind(
            &"127.0.0.1:0"
                .parse::<std::net::SocketAddr>()
                .unwrap()
                .into(),
        )
        .unwrap();
    let address = socket.local_addr().unwrap().as_socket().unwrap();
    (socket, address)
}

#[test]
fn with_no_command_it_serves_from_a_file_in_the_working_folder() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = playmoney();
    command
        .current_dir(&folder)
        .env("PLAYMONEY_LISTEN", "127.0.0.1:0");
    let mut server = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut start = [0; 30];
    std::io::Read::read_exact(server.stdout.as_mut().unwrap(), &mut start).unwrap();
    server.kill().unwrap();
    server.wait().unwrap();

    assert_eq!(&start, b"listening on http://127.0.0.1:");
    assert!(folder.path().join("playmoney.db").exists());
}

#[test]
fn the_three_commands_that_it_prints_move_money_replay_it_and_settle_it() {
    let server = Server::start();
    let log = server.await_log("untilSettled");
    let run = |line: &str| {
        let output = Command::new("sh")
            .args(["-c", line])
            .env("no_proxy", "*")
            .output()
            .unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    let outputs: Vec<_> = log
        .lines()
        .filter(|it| it.starts_with("  curl "))
        .map(run)
        .collect();

    assert_eq!(outputs.len(), 3, "{log}");
    assert!(outputs[1].contains("idempotent-replayed: true") && outputs[1].ends_with(&outputs[0]));
    assert_eq!(server.business_of("demo").available(), 1_050_000);
    let audit = server.business_of("demo").read("/_sandbox/audit");
    assert_eq!(audit["findings"], json!([]));
    server.await_log("POST /v1/balance/deposits 201 replayed");
}

#[test]
fn memory_keeps_nothing() {
    let mut server = Server::with_flags(&["--database", "memory"]);
    let business = server.business();
    business
        .payment(&business.contact(), 100)
        .keyed()
        .send()
        .expect(201);
    assert_eq!(business.available(), 999_900);
    server.restart();
    assert_eq!(business.available(), 1_000_000);
}

#[test]
fn a_failure_in_memory_undoes_its_own_writes_and_no_others() {
    let server = Server::with_flags(&["--database", "memory"]);
    let business = server.business();
    let contact = business.contact();
    let overdraws = json!({"balance": 1, "contacts": {"a": {"name": "A"}}, "payments": {"p": {"contact": "a", "amount": 2}}});
    business
        .put("/_sandbox/fixture")
        .json(overdraws)
        .send()
        .expect(400);
    business.payment(&contact, 100).keyed().send().expect(201);
    assert_eq!(business.available(), 999_900);
}

#[test]
fn a_busy_port_gets_one_line() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let line = complaint(&mut serve(&address, "memory"));
    assert!(line.contains(&address) && line.contains("in use"), "{line}");
}

#[test]
fn a_database_that_cannot_be_used_gets_one_line_with_no_password() {
    let (_socket, nobody) = dead_port();
    for url in [
        format!("postgres://ann:hunter2@{nobody}/books"),
        format!("postgres://{nobody}/books?user=ann&password=hunter2"),
        format!("postgres://ann:hunter2/x@{nobody}/books"),
        format!("mysql://ann:hunter2@{nobody}/books"),
    ] {
        let line = complaint(&mut serve("127.0.0.1:0", &url));
        assert!(
            line.contains("database") && !line.contains("hunter2"),
            "{line}"
        );
    }
}

#[test]
fn a_file_that_is_no_database_is_refused_and_left_alone() {
    let database = Database::sqlite();
    let (file, notes) = (database.file().unwrap(), "my notes\n".repeat(100));
    std::fs::write(&file, &notes).unwrap();
    assert!(complaint(&mut serve("127.0.0.1:0", &database.url())).contains("not a database"));
    assert_eq!(std::fs::read_to_string(file).unwrap(), notes);
}

#[test]
fn a_database_from_a_newer_release_gets_one_line() {
    let mut server = Server::start();
    server.stop();
    server.database.execute(
        "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time) \
         SELECT 9999, 'later', success, checksum, 0 FROM _sqlx_migrations WHERE version = 1",
    );
    let line = complaint(&mut serve("127.0.0.1:0", &server.database.url()));
    assert!(line.contains("newer release"), "{line}");
}

#[test]
fn a_second_server_on_one_sqlite_file_is_refused_and_the_first_goes_on() {
    let first = Server::on(&Database::sqlite(), &playmoney());
    let line = complaint(&mut serve("127.0.0.1:0", &first.database.url()));
    assert!(line.contains("another playmoney is using it"), "{line}");
    first.business().transfer("1.00").send().expect(201);
}

#[test]
fn sigterm_lets_a_held_write_finish_and_exits_zero() {
    let mut server = Server::start();
    let business = server.business();
    let contact = business.contact();
    let held = business
        .payment(&contact, 100)
        .key("k")
        .fault("after_reserve:hold")
        .start();
    business.await_hold();

    assert!(server.stop().success());
    let first = held.finish().expect(201);
    server.restart();
    let retry = business.payment(&contact, 100).key("k").send();
    assert!(retry.is_replay() && retry.text == first.text);
}

#[test]
fn health_says_whether_a_server_is_ready() {
    let server = Server::start();
    let health = |address: std::net::SocketAddr| {
        let mut command = playmoney();
        command
            .args(["health", "--wait", "0"])
            .env("PLAYMONEY_LISTEN", address.to_string());
        command
    };
    assert!(health(server.address()).output().unwrap().status.success());
    let (_socket, nobody) = dead_port();
    assert!(complaint(&mut health(nobody)).contains("no answer from"));
}

#[test]
fn tokens_are_stored_as_digests() {
    let mut server = Server::on(&Database::sqlite(), &playmoney());
    let business = server.business();
    business
        .transfer("1.00")
        .key("a-key-to-find")
        .send()
        .expect(201);
    let second = business
        .post("/_sandbox/tokens")
        .send()
        .expect(201)
        .string("token");
    server.stop();

    let bytes = std::fs::read(server.database.file().unwrap()).unwrap();
    let stored = server.log() + &String::from_utf8_lossy(&bytes);
    assert!(stored.contains("a-key-to-find"));
    assert!(!stored.contains(&business.token) && !stored.contains(&second));
}

#[test]
fn it_logs_where_the_dashboard_is_and_warns_of_an_option_that_does_nothing() {
    let mut serve = playmoney();
    serve.env("PLAYMONEY_QUIET", "");
    serve.env("PLAYMONEY_WEBHOOK_ALLOW", "127.0.0.1");
    let mut server = Server::on(&Database::new(), &serve);
    let url = server.url();
    server.stop();
    let log = server.log();
    assert!(log.contains(&format!("Dashboard      {url}/\n")), "{log}");
    assert!(log.contains("--webhook-allow does nothing"), "{log}");
}

#[test]
fn it_writes_its_address_for_the_health_check_and_stops_when_its_input_closes() {
    use std::io::BufRead;

    let file = tempfile::NamedTempFile::new().unwrap();
    let command = |arguments: &str| {
        let mut command = playmoney();
        command.env("PLAYMONEY_ADDRESS_FILE", file.path());
        command.args(arguments.split(' ')).stdin(Stdio::piped());
        command.stdout(Stdio::piped()).spawn().unwrap()
    };
    let mut server =
        command("serve --listen 127.0.0.1:0 --database memory --quiet --stop-with-stdin");
    let mut ready = String::new();
    std::io::BufReader::new(server.stdout.take().unwrap())
        .read_line(&mut ready)
        .unwrap();
    let health = command("health --wait 60").wait_with_output().unwrap();
    let url = ready.trim().trim_start_matches("listening on ");
    assert_eq!(
        String::from_utf8(health.stdout).unwrap(),
        format!("{url} is ready\n")
    );
    // Waiting closes its input.
    assert!(server.wait().unwrap().success());
}

#[test]
fn a_waiting_health_check_reads_an_address_that_is_written_later() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let stale = TcpListener::bind("127.0.0.1:0").unwrap();
    std::fs::write(&file, stale.local_addr().unwrap().to_string()).unwrap();
    let health = playmoney()
        .env("PLAYMONEY_ADDRESS_FILE", file.path())
        .args(["health", "--wait", "60"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let first_attempt = stale.accept().unwrap();

    let server = Server::start();
    std::fs::write(&file, server.url().trim_start_matches("http://")).unwrap();
    drop(first_attempt);

    let said = String::from_utf8(health.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(said, format!("{} is ready\n", server.url()));
}
