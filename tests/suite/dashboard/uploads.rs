//! Spreadsheets, fixtures and snapshots by upload, and the snapshot's download.

use super::viewer::{Viewer, assert_says, between, words};
use crate::harness::{Business, Reply, Server};

type File<'a> = (&'a str, &'a [u8]);

const VENDORS: File = (
    "vendors.csv",
    b"Vendor,Email,Terms\n<b>Acme</b>,ap@acme.example,Net 30\n",
);
const BILLS: File = (
    "bills.csv",
    b"Vendor,Num,Date,Amount,Memo\n<b>Acme</b>,A-1,2020-03-14,\"$3,100.00\",=1+1\nOther,A-2,2020-03-15,-75.00,Credit\n",
);

fn upload(viewer: &Viewer, home: &str, files: &[File], fields: &[(&str, &str)]) -> Reply {
    let mut body = Vec::new();
    let files = files
        .iter()
        .map(|(name, bytes)| (format!("files\"; filename=\"{name}"), *bytes));
    let fields = fields
        .iter()
        .map(|(name, text)| ((*name).to_owned(), text.as_bytes()));
    for (name, bytes) in files.chain(fields) {
        body.extend(
            format!("--edge\r\nContent-Disposition: form-data; name=\"{name}\"\r\n\r\n").bytes(),
        );
        body.extend([bytes, b"\r\n"].concat());
    }
    body.extend(b"--edge--\r\n");
    let request = viewer.request("POST", &format!("{home}/upload"));
    request
        .header("Content-Type", "multipart/form-data; boundary=edge")
        .body(body)
        .send()
}

/// Sends these with the button of `preview`.
fn replace(
    viewer: &Viewer,
    home: &str,
    preview: &str,
    files: &[File],
    fields: &[(&str, &str)],
) -> Reply {
    let result = preview.split("id=\"result\"").nth(1).unwrap();
    let value = |name| between(result, &format!("name=\"{name}\" value=\""), "\"").remove(0);
    let (key, previewed) = (value("key"), value("previewed"));
    upload(
        viewer,
        home,
        files,
        &[fields, &[("key", &key), ("previewed", &previewed)]].concat(),
    )
}

fn names(business: &Business) -> Vec<serde_json::Value> {
    business
        .list("/v1/contacts")
        .iter()
        .map(|it| it["name"].clone())
        .collect()
}

#[test]
fn sheets_are_previewed_replace_nothing_until_asked_and_are_loaded_once() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    business.contact();
    let (home, files) = (business.dashboard(), [BILLS, VENDORS]);

    let preview = upload(&viewer, &home, &files, &[]).expect(200).text;
    assert_says(
        &preview,
        &[
            "bills.csv Totals 1 bill for $3,100.00",
            "Num as number",
            "Columns ignored Terms",
            "Line 3: It is a credit of $75.00",
        ],
    );
    let other = replace(&viewer, &home, &preview, &[VENDORS], &[]).expect(200);
    assert_says(
        &other.text,
        &["not the files and choices that you previewed"],
    );
    assert_eq!(names(&business), ["Acme"]);

    replace(&viewer, &home, &preview, &files, &[]).expect(303);
    assert_eq!(names(&business), ["<b>Acme</b>"]);
    let bills = viewer.open(&format!("{home}/payables"));
    assert_says(&bills, &["<b>Acme</b> $3,100.00 Approved =1+1"]);
    assert!(!bills.contains("<b>"));

    business.contact();
    replace(&viewer, &home, &preview, &files, &[]).expect(303);
    assert_eq!(names(&business).len(), 2);
}

#[test]
fn each_doubt_is_refused_in_the_forms_words_and_settled_by_its_field() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    let home = business.dashboard();
    #[rustfmt::skip]
    let cases = [
        (&b"Vendor,Date,Amount\nA,03/04/2020,5\n"[..], "Choose the order under Dates", ("dates", "dmy"), "1 bill for $5.00"),
        (b"Vendor;Amount\nA;1.234\n", "Choose the mark under Decimals", ("decimal", "comma"), "1 bill for $1,234.00"),
        (b"Vendor,Amount,Caf\xe9\nA,5,x\n", "under Encoding", ("encoding", "windows-1252"), "Columns ignored Café"),
        (b"<b>Wer</b>,Amount\nA,5\n", "under Columns", ("columns", "'<b>Wer</b>=vendor'\r\n"), "<b>Wer</b> as contact"),
    ];
    for (sheet, refusal, choice, read) in cases {
        let files = [("bills.csv", sheet)];

        let refused = upload(&viewer, &home, &files, &[]).expect(400).text;
        assert_says(&refused, &[refusal]);
        assert!(!words(&refused).contains("--") && !refused.contains("name=\"previewed\""));

        let preview = upload(&viewer, &home, &files, &[choice]).expect(200).text;
        assert_says(&preview, &[read]);
        assert!(!preview.contains("<b>") && !refused.contains("<b>"));
        replace(&viewer, &home, &preview, &files, &[choice]).expect(303);
    }
}

#[test]
fn a_form_that_cannot_be_used_says_why() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    let home = business.dashboard();
    let long = "x".repeat(10_001);
    #[rustfmt::skip]
    let cases = [
        (&[("", &b""[..])][..], ("dates", ""), "Choose at least one file"),
        (&[VENDORS; 51], ("dates", ""), "at most 50 files"),
        (&[VENDORS, ("demo.yaml", b"{}")], ("dates", ""), "is loaded alone"),
        (&[("demo.yaml", b"\xff")], ("dates", ""), "must be saved as UTF-8"),
        (&[VENDORS], ("encoding", "klingon"), "Encoding must be the name of an encoding"),
        (&[VENDORS], ("asOf", "soon"), "As of must be a date"),
        (&[VENDORS], ("columns", "Terms"), "Each line of Columns must be HEADER=FIELD"),
        (&[VENDORS], ("columns", &long), "a field is too long"),
    ];
    for (files, field, said) in cases {
        assert_says(
            &upload(&viewer, &home, files, &[field]).expect(400).text,
            &[said],
        );
    }
    let plain = viewer
        .request("POST", &format!("{home}/upload"))
        .body("files=a");
    assert_says(&plain.send().expect(400).text, &["could not be read"]);
}

#[test]
fn a_preview_counts_the_notes_that_it_has_no_room_for() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    let sheet = format!("Vendor,Amount\nA,5\n{}", "A,-1\n".repeat(203));

    let preview = upload(
        &viewer,
        &business.dashboard(),
        &[("bills.csv", sheet.as_bytes())],
        &[],
    );

    assert_eq!(preview.text.matches("<strong>Line").count(), 199);
    assert_says(&preview.text, &["4 more notes not shown"]);
}

#[test]
fn a_downloaded_snapshot_loads_by_upload_and_a_damaged_one_changes_nothing() {
    let server = Server::start();
    let (original, copy, viewer) = (server.business(), server.business(), Viewer::of(&server));
    super::scene::fill(&original, "Acme");
    let home = copy.dashboard();
    let load = |name, text: &str| {
        let files = [(name, text.as_bytes())];
        let preview = upload(&viewer, &home, &files, &[]).expect(200).text;
        replace(&viewer, &home, &preview, &files, &[])
    };
    load("own.yaml", "contacts: {a: {name: Own}}").expect(303);

    let file = viewer
        .get(&format!("{}/snapshot", original.dashboard()))
        .expect(200);
    assert!(
        file.header("content-disposition")
            .unwrap()
            .starts_with("attachment")
    );

    let damaged = load("state.json", &file.text.replace("Acme", "Acne")).expect(400);
    assert_says(&damaged.text, &["cannot be loaded"]);
    assert_eq!(names(&copy), ["Own"]);
    load("state.json", &file.text).expect(303);
    assert_eq!(copy.list("/v1/payments"), original.list("/v1/payments"));
}

#[test]
fn on_a_hosted_server_only_its_own_token_uploads_to_a_business_or_downloads_it() {
    let server = Server::with_flags(&["--admin-token", super::hosted::ADMIN]);
    let [owner, other] = ["Owner", "Other"].map(|it| super::hosted::open_business(&server, it));
    let home = owner.dashboard();

    for (viewer, status) in [
        (Viewer::of(&server), 401),
        (Viewer::signed_in(&server, &other.token), 404),
        (Viewer::signed_in(&server, &owner.token), 200),
    ] {
        viewer.get(&format!("{home}/snapshot")).expect(status);
        upload(&viewer, &home, &[VENDORS], &[]).expect(status);
    }
}
