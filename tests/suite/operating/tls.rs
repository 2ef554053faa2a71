//! `--tls`, its local authority, and `--tls-cert`. Other runtimes than curl are in `tests/stripe`
//! and `tests/jdk-client`.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::json;
use tempfile::tempdir;

use crate::harness::{Database, Server, make_certificate, playmoney};

fn serve_with_authority_in(folder: &Path, flags: &[&str]) -> Server {
    let mut serve = playmoney();
    serve.args(["serve", "--tls"]).args(flags);
    Server::on(&Database::new(), serve.env("PLAYMONEY_TLS_DIR", folder))
}

/// Calls the server under this name, and trusts only the certificate in `trusted`.
fn curl(server: &Server, name: &str, trusted: &Path) -> Output {
    let mut curl = Command::new("curl");
    curl.args(["-fsS", "--noproxy", "*", "--connect-to"])
        .arg(format!("::{}", server.address()))
        .arg("--cacert")
        .arg(trusted)
        .arg(format!("https://{name}/healthz"));
    curl.output().unwrap()
}

#[track_caller]
fn succeeds(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn fails_with(command: &mut Command, words: &str) {
    let output = command.output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{said}");
    assert!(said.contains(words), "{said}");
}

/// A server that would stop at once, if it started.
fn serve_briefly() -> Command {
    let mut serve = playmoney();
    serve.args(["serve", "--stop-with-stdin", "--database", "memory"]);
    serve.args(["--listen", "127.0.0.1:0"]);
    serve
}

#[test]
fn curl_connects_with_only_what_was_printed_wherever_the_folder_is() {
    let home = tempdir().unwrap();
    let server = serve_with_authority_in(&home.path().join("Ann's $HOME"), &[]);
    let log = server.await_log("Dashboard      https://");
    let call = format!("curl -fsS --noproxy '*' {}/healthz", server.url());
    for start in ["  export ", "  . "] {
        let lines: Vec<_> = log.lines().filter(|it| it.starts_with(start)).collect();
        let script = format!("{}\n{call}", lines.join("\n"));
        succeeds(Command::new("sh").args(["-uc", &script]));
    }
    let untrusting = Command::new("sh").args(["-c", &call]).output().unwrap();
    assert_eq!(untrusting.status.code(), Some(60));
    server.await_log("Does it trust this server's certificate?");
}

#[test]
fn the_authority_is_kept_in_the_home_folder_and_only_its_user_reads_its_key() {
    let home = tempdir().unwrap();
    let mut serve = playmoney();
    serve.args(["serve", "--tls"]).env("HOME", home.path());
    serve.env_remove("PLAYMONEY_TLS_DIR");
    let mut server = Server::on(&Database::new(), serve.env_remove("XDG_DATA_HOME"));
    let folder = home.path().join(".local/share/playmoney/tls");
    for file in std::fs::read_dir(&folder).unwrap().map(Result::unwrap) {
        let content = std::fs::read(file.path()).unwrap();
        let is_secret = String::from_utf8_lossy(&content).contains("PRIVATE KEY");
        assert_eq!(is_secret, file.file_name() == "authority.key");
        let mode = file.metadata().unwrap().permissions().mode() & 0o777;
        assert_eq!(mode, if is_secret { 0o600 } else { 0o644 }, "{file:?}");
    }
    let first = home.path().join("first.pem");
    std::fs::copy(folder.join("authority.pem"), &first).unwrap();
    server.restart();
    assert!(curl(&server, "localhost", &first).status.success());
}

#[test]
fn a_new_bundle_has_the_machines_authorities_in_a_shell_that_names_the_deleted_one() {
    let folder = tempdir().unwrap();
    let bundle = folder.path().join("bundle.pem");
    let mut serve = serve_briefly();
    serve.arg("--tls").env("PLAYMONEY_TLS_DIR", folder.path());
    for name in [
        "SSL_CERT_FILE",
        "CURL_CA_BUNDLE",
        "REQUESTS_CA_BUNDLE",
        "NODE_EXTRA_CA_CERTS",
    ] {
        serve.env(name, &bundle);
    }
    succeeds(serve.env_remove("SSL_CERT_DIR"));
    let bundle = std::fs::read_to_string(bundle).unwrap();
    assert!(bundle.matches("BEGIN CERTIFICATE").count() > 1);
}

#[test]
fn servers_that_start_at_once_share_one_authority() {
    let folder = tempdir().unwrap();
    let start = || serve_with_authority_in(folder.path(), &[]);
    let servers = std::thread::scope(|scope| {
        [(); 6]
            .map(|()| scope.spawn(start))
            .map(|it| it.join().unwrap())
    });
    for server in &servers {
        let answer = curl(server, "localhost", &folder.path().join("authority.pem"));
        assert!(answer.status.success(), "{answer:?}");
    }
}

#[test]
fn the_certificate_covers_the_private_names_of_the_flags_and_no_public_one() {
    let folder = tempdir().unwrap();
    let hosts = "*.shop.test,192.168.7.7,pay.example.com";
    let flags = [
        "--allow-host",
        hosts,
        "--public-url",
        "https://pay.internal",
    ];
    let server = serve_with_authority_in(folder.path(), &flags);
    let status = |name| curl(&server, name, &folder.path().join("authority.pem")).status;
    for name in [
        "playmoney",
        "[::1]",
        "a.shop.test",
        "192.168.7.7",
        "pay.internal",
    ] {
        assert!(status(name).success(), "{name}");
    }
    assert_eq!(status("pay.example.com").code(), Some(60));
    server.await_log("the certificate does not cover pay.example.com");
}

#[test]
fn clients_refuse_a_public_name_even_if_the_authoritys_key_signed_it() {
    let folder = tempdir().unwrap();
    succeeds(
        serve_briefly()
            .arg("--tls")
            .env("PLAYMONEY_TLS_DIR", folder.path()),
    );
    for (name, is_accepted) in [("pay.test", true), ("pay.example.com", false)] {
        let signed =
            format!("-CA authority.pem -CAkey authority.key -addext subjectAltName=DNS:{name}");
        make_certificate(folder.path(), "signed", &signed);
        let mut verify = Command::new("openssl");
        verify.args(["verify", "-CAfile", "authority.pem", "signed.pem"]);
        let verdict = verify.current_dir(&folder).output().unwrap();
        assert_eq!(verdict.status.success(), is_accepted, "{verdict:?}");
    }
}

#[test]
fn a_damaged_authority_is_reported_and_left_as_it_is() {
    let folder = tempdir().unwrap();
    let key = folder.path().join("authority.key");
    std::fs::write(&key, "oops").unwrap();
    let mut serve = serve_briefly();
    serve.arg("--tls").env("PLAYMONEY_TLS_DIR", folder.path());
    fails_with(&mut serve, "authority.key is damaged");
    assert_eq!(std::fs::read_to_string(&key).unwrap(), "oops");
    fails_with(serve.env("PLAYMONEY_TLS_DIR", &key), "PLAYMONEY_TLS_DIR");
}

#[test]
fn the_links_that_it_makes_are_https() {
    let server = Server::with_flags(&["--tls"]);
    let business = server.business();
    let item = json!({"description": "A", "quantity": 1, "unitPrice": 5});
    let invoice = json!({"contactId": business.contact(), "lineItems": [item]});
    let invoice = business.post("/v1/invoices").json(invoice).keyed().send();
    let path = format!("/v1/invoices/{}", invoice.id());
    business.post(&format!("{path}/send")).send().expect(200);
    let link = business.post(&format!("{path}/payment-link")).send();
    let start = format!("https://{}/pay/", server.address());
    assert!(link.string("url").starts_with(&start), "{link:?}");
}

#[test]
fn a_plain_request_is_told_to_use_https_and_does_nothing() {
    let server = Server::with_flags(&["--tls"]);
    let business = server.business();
    let before = business.available();
    let payment = business.payment(&business.contact(), 100).keyed();
    for plain in [payment.clone(), payment.body(vec![b' '; 8 << 20])] {
        let refusal = plain.over_tls(false).send();
        let refusal = refusal.expect_error(400, "validation_error");
        assert!(refusal.message().contains("https://"));
    }
    assert_eq!(business.available(), before);
}

#[test]
fn our_own_commands_reach_it_by_either_scheme_and_past_a_proxy() {
    let server = Server::with_flags(&["--tls"]);
    let closed = std::net::TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr();
    let proxy = format!("http://{}", closed.unwrap());
    for scheme in ["http", "https"] {
        let run = |words: &[&str]| {
            let mut command = playmoney();
            command.args(words).env("HTTPS_PROXY", &proxy);
            command.env_remove("no_proxy").env_remove("NO_PROXY");
            succeeds(command.env("PLAYMONEY_URL", format!("{scheme}://{}", server.address())))
        };
        assert_eq!(run(&["health"]), format!("{} is ready\n", server.url()));
        assert!(run(&["reset", "--token", scheme]).contains("Reset"));
        assert!(run(&["clock", "--json"]).contains("now"));
    }
}

#[test]
fn a_command_says_so_if_the_server_has_no_tls() {
    let server = Server::start();
    let url = format!("https://{}", server.address());
    fails_with(
        playmoney().args(["clock", "--url", &url]),
        "does not speak TLS",
    );
}

#[test]
fn it_serves_the_users_own_certificate_and_makes_no_authority() {
    let folder = tempdir().unwrap();
    make_certificate(
        folder.path(),
        "own",
        "-addext subjectAltName=DNS:pay.example.com",
    );
    let [certificate, key, unused] = ["own.pem", "own.key", "tls"].map(|it| folder.path().join(it));
    let mut serve = playmoney();
    serve.arg("serve").env("PLAYMONEY_TLS_DIR", &unused);
    serve.arg("--tls-cert").arg(&certificate);
    let server = Server::on(&Database::new(), serve.arg("--tls-key").arg(key));
    assert!(
        curl(&server, "pay.example.com", &certificate)
            .status
            .success()
    );
    assert!(!unused.exists());

    let mut health = playmoney();
    health.args(["health", "--wait", "0", "--url", &server.url()]);
    fails_with(&mut health, "--tls-cert");
    succeeds(health.env("PLAYMONEY_TLS_CERT", &certificate));
}

#[test]
fn the_authority_is_no_servers_certificate_and_a_replaced_one_leaves_the_bundle() {
    let folder = tempdir().unwrap();
    drop(serve_with_authority_in(folder.path(), &[]));
    let [key, own, bundle] =
        ["authority.key", "authority.pem", "bundle.pem"].map(|it| folder.path().join(it));
    let mut serve = playmoney();
    serve.args(["serve", "--tls-cert"]).arg(&own);
    let impostor = Server::on(&Database::new(), serve.arg("--tls-key").arg(&key));
    let mut health = playmoney();
    health.args(["health", "--wait", "0", "--url", &impostor.url()]);
    fails_with(
        health.env("PLAYMONEY_TLS_DIR", folder.path()),
        "certificate",
    );

    let text_of = |file| std::fs::read_to_string(file).unwrap();
    let old = text_of(&own);
    assert!(text_of(&bundle).contains(&old));
    std::fs::remove_file(key).unwrap();
    let mut serve = playmoney();
    serve.args(["serve", "--tls"]).env("SSL_CERT_FILE", &bundle);
    let _server = Server::on(
        &Database::new(),
        serve.env("PLAYMONEY_TLS_DIR", folder.path()),
    );
    assert!(text_of(&bundle).contains(&text_of(&own)));
    assert!(!text_of(&bundle).contains(&old));
}

#[test]
fn a_certificate_or_key_that_cannot_work_is_named() {
    let folder = tempdir().unwrap();
    make_certificate(folder.path(), "a", "");
    make_certificate(folder.path(), "b", "");
    for (label, file) in [("CERTIFICATE", "bad.pem"), ("PRIVATE KEY", "bad.key")] {
        let nonsense = format!("-----BEGIN {label}-----\nAAAA\n-----END {label}-----\n");
        std::fs::write(folder.path().join(file), nonsense).unwrap();
    }
    for (flags, words) in [
        ("--tls-cert a.pem", "needs --tls-key"),
        ("--tls --tls-key a.key", "needs --tls-cert"),
        (
            "--tls-cert no.pem --tls-key a.key",
            "cannot read --tls-cert no.pem",
        ),
        ("--tls-cert a.key --tls-key a.pem", "no `BEGIN CERTIFICATE`"),
        ("--tls-cert a.pem --tls-key a.pem", "has no private key"),
        (
            "--tls-cert a.pem --tls-key b.key",
            "b.key is not the key of",
        ),
        (
            "--tls-cert bad.pem --tls-key a.key",
            "bad.pem is not an X.509",
        ),
        (
            "--tls-cert a.pem --tls-key bad.key",
            "cannot use --tls-key bad.key",
        ),
    ] {
        fails_with(
            serve_briefly().args(flags.split(' ')).current_dir(&folder),
            words,
        );
    }
}
