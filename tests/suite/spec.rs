//! `openapi.yaml` and `/docs`.

use serde_json::Value;

use crate::harness::Server;

const COMMITTED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/openapi.yaml");

#[test]
fn every_reference_in_the_spec_leads_somewhere() {
    let text = std::fs::read_to_string(COMMITTED).unwrap();
    let spec: Value = serde_saphyr::from_str(&text).unwrap();
    let references: Vec<_> = text
        .lines()
        .filter_map(|line| line.split_once("$ref: "))
        .collect();
    assert!(references.len() > 100);
    for (_, target) in references {
        let pointer = target.trim_matches(['"', '\'']).trim_start_matches('#');
        assert!(spec.pointer(pointer).is_some(), "{target} leads nowhere");
    }
}

#[test]
fn the_reference_page_needs_nothing_from_the_network() {
    let server = Server::start();
    let page = server.request("GET", "/docs").send().expect(200).text;
    assert!(!page.contains("://"), "{page}");
    let files: Vec<_> = page
        .split('"')
        .filter(|it| it.starts_with("/docs/"))
        .collect();
    assert_eq!(files.len(), 3);
    for file in files {
        assert!(
            !server
                .request("GET", file)
                .send()
                .expect(200)
                .text
                .is_empty()
        );
    }
}
