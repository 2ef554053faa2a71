//! When the database fails, calls get a clear 503 and `/healthz` says so. Then the server recovers.

use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, RwLock};

use crate::harness::{Business, Database, Server, eventually, pipe, playmoney};

/// Makes a payment fail during the outage, and act once after it.
fn ride_out(server: &Server, business: &Business, begin: impl FnOnce(), end: impl FnOnce()) {
    let contact = business.contact();
    let (before, during) = (
        business.payment(&contact, 1).key("a"),
        business.payment(&contact, 10).key("b"),
    );
    before.send().expect(201);

    begin();
    let refusal = during.send().expect_error(503, "internal_error");
    assert!(
        refusal.message().starts_with("The database failed"),
        "{refusal:?}"
    );
    for _ in 0..2 {
        server
            .request("GET", "/healthz")
            .send()
            .expect_error(503, "internal_error");
    }

    end();
    server.request("GET", "/healthz").send().expect(200);
    assert!(before.send().expect(201).is_replay());
    assert!(!during.send().expect(201).is_replay());
    assert_eq!(business.available(), 1_000_000 - 11);
}

/// Makes writes that nobody waits for fall due during the outage, and act once after it.
fn fall_due_in(server: &Server, begin: impl FnOnce(), end: impl FnOnce()) {
    let business = server.business();
    let payment = business.payment(&business.contact(), 10).key("late");
    let delayed = business.transfer("1.00").key("delayed");
    let hung_up = delayed.clone().fault("after_reserve:delay:1:hangUp");
    assert!(hung_up.try_send().is_err());
    let late = payment.clone().fault("after_reserve:late:1");
    late.send().expect(504);

    begin();
    // They fall due in wall time, and a try can wait 2 seconds for a lock.
    std::thread::sleep(std::time::Duration::from_secs(6));
    end();
    for key in ["late", "delayed"] {
        let first = || {
            business
                .list(&format!("/_sandbox/requests?key={key}"))
                .remove(0)
        };
        eventually(key, || first()["outcome"] != "running");
        assert_eq!(first()["outcome"], "executed");
    }
    payment.send().expect_error(409, "payment_unconfirmed");
    assert!(delayed.send().expect(201).is_replay());
    assert_eq!(business.available(), 1_000_000 - 10);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk() {
    use rustix::process::{Resource, Rlimit, prlimit};

    // A limit on the size of files stands in for the disk. Its signal would end the server.
    let mut serve = std::process::Command::new("sh");
    serve
        .args(["-c", "trap '' XFSZ; exec \"$0\" serve --quiet"])
        .arg(playmoney().get_program());
    let server = Server::on(&Database::sqlite(), &serve);
    let limit = |current| {
        prlimit(
            Some(server.pid()),
            Resource::Fsize,
            Rlimit {
                current,
                maximum: None,
            },
        )
        .unwrap();
    };
    let log = server.database.file().unwrap().with_extension("db-wal");
    // There is room for a page or two, but not for a payment.
    let fill = || limit(Some(log.metadata().unwrap().len() + 10_000));
    ride_out(&server, &server.business(), fill, || limit(None));
}

#[test]
fn another_program_that_locks_the_sqlite_file() {
    let server = Server::on(&Database::sqlite(), &playmoney());
    let intruder = rusqlite::Connection::open(server.database.file().unwrap()).unwrap();
    let run = |sql| intruder.execute_batch(sql).unwrap();
    ride_out(
        &server,
        &server.business(),
        || run("BEGIN IMMEDIATE"),
        || run("ROLLBACK"),
    );
}

#[test]
fn a_late_write_waits_for_a_locked_file() {
    let server = Server::on(&Database::sqlite(), &playmoney());
    let intruder = rusqlite::Connection::open(server.database.file().unwrap()).unwrap();
    let run = |sql| intruder.execute_batch(sql).unwrap();
    fall_due_in(&server, || run("BEGIN IMMEDIATE"), || run("ROLLBACK"));
}

#[test]
#[ignore = "needs Postgres"]
fn a_late_write_waits_for_postgres() {
    let database = Database::postgres();
    let relay = Relay::to(&database);
    let server = Server::on(
        &database,
        playmoney().args(["serve", "--database", &relay.url]),
    );
    fall_due_in(&server, || relay.go_down(), || relay.come_up());
}

/// Stands between the server and Postgres, which other tests are using and so cannot be restarted.
struct Relay {
    url: String,
    /// Nothing while Postgres is "down".
    connections: Arc<Mutex<Option<Vec<TcpStream>>>>,
    /// No byte passes while this is locked for writing.
    flow: Arc<RwLock<()>>,
}

impl Relay {
    fn to(database: &Database) -> Self {
        let mut url: url::Url = database.url().parse().unwrap();
        let postgres = url.socket_addrs(|| Some(5432)).unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        url.set_host(Some("127.0.0.1")).unwrap();
        url.set_port(Some(listener.local_addr().unwrap().port()))
            .unwrap();
        let connections = Arc::new(Mutex::new(Some(Vec::new())));
        let (open, flow) = (Arc::clone(&connections), Arc::<RwLock<()>>::default());
        let gate = Arc::clone(&flow);
        let once_flowing = move |_: &[u8]| {
            drop(gate.read());
            true
        };
        std::thread::spawn(move || {
            for client in listener.incoming().flatten() {
                if let Some(open) = &mut *open.lock().unwrap() {
                    let upstream = TcpStream::connect(&*postgres).unwrap();
                    pipe(&client, &upstream, once_flowing.clone());
                    pipe(&upstream, &client, once_flowing.clone());
                    open.push(client);
                }
            }
        });
        Self {
            url: url.into(),
            connections,
            flow,
        }
    }

    fn go_down(&self) {
        for connection in self.connections.lock().unwrap().take().unwrap() {
            connection.shutdown(Shutdown::Both).ok();
        }
    }

    fn come_up(&self) {
        *self.connections.lock().unwrap() = Some(Vec::new());
    }
}

#[test]
#[ignore = "needs Postgres"]
fn postgres_going_away() {
    let database = Database::postgres();
    let relay = Relay::to(&database);
    let server = Server::on(
        &database,
        playmoney().args(["serve", "--database", &relay.url]),
    );
    let business = server.business();
    ride_out(&server, &business, || relay.go_down(), || relay.come_up());

    // A restart between two requests costs neither of them.
    relay.go_down();
    relay.come_up();
    business.transfer("1.00").send().expect(201);
}

#[test]
#[ignore = "needs Postgres"]
fn postgres_freezing() {
    let database = Database::postgres();
    let relay = Relay::to(&database);
    let server = Server::on(
        &database,
        playmoney().args(["serve", "--database", &relay.url]),
    );
    let frozen = std::cell::Cell::new(None);
    let (freeze, thaw) = (|| frozen.set(relay.flow.write().ok()), || frozen.set(None));
    ride_out(&server, &server.business(), freeze, thaw);
}

#[test]
#[ignore = "needs Postgres"]
fn a_server_that_is_cut_off_briefly_keeps_its_held_requests() {
    let database = Database::postgres();
    let relay = Relay::to(&database);
    let _other = Server::on(&database, &playmoney());
    let server = Server::on(
        &database,
        playmoney().args(["serve", "--database", &relay.url]),
    );
    let business = server.business();
    let transfer = business.transfer("1.00").keyed();
    let transfer = transfer.fault("after_reserve:hold").start();
    let hold = business.await_hold();

    relay.go_down();
    // Longer than the other server's sweep.
    std::thread::sleep(std::time::Duration::from_millis(1200));
    relay.come_up();
    business.release(&hold);
    transfer.finish().expect(201);
}
