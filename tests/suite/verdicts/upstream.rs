//! A stand-in for another provider, on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use serde_json::Value;

/// It keeps each request as it came.
pub struct Upstream {
    pub url: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Upstream {
    /// `answer` gets a whole request. It returns the status, any headers, and the body on the last line.
    pub fn serving(mut answer: impl FnMut(&str) -> String + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/base/", listener.local_addr().unwrap());
        let requests = Arc::<Mutex<Vec<String>>>::default();
        let kept = Arc::clone(&requests);
        std::thread::spawn(move || {
            for mut connection in listener.incoming().flatten() {
                let (mut reader, mut request) = (BufReader::new(&connection), String::new());
                while reader.read_line(&mut request).unwrap() > 2 {}
                let length = header(&request, "Content-Length").map_or(0, |it| it.parse().unwrap());
                reader.take(length).read_to_string(&mut request).unwrap();
                let answer = answer(&request);
                kept.lock().unwrap().push(request);
                let (head, body) = answer.rsplit_once('\n').unwrap();
                let whole = format!("HTTP/1.1 {head}\r\nConnection: close\r\n\r\n{body}");
                connection.write_all(whole.as_bytes()).ok();
            }
        });
        Self { url, requests }
    }

    /// Gives one answer to all, with a new `NUMBER` each time.
    pub fn answering(answer: &'static str) -> Self {
        let mut numbers = 0..;
        Self::serving(move |_| answer.replace("NUMBER", &numbers.next().unwrap().to_string()))
    }

    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }
}

pub fn header<'a>(request: &'a str, name: &str) -> Option<&'a str> {
    let mut pairs = request.lines().filter_map(|it| it.split_once(": "));
    pairs
        .find(|it| it.0.eq_ignore_ascii_case(name))
        .map(|it| it.1)
}

/// What the commands printed in one run of a relayed drill's JSON report.
pub fn output_of(run: &Value) -> String {
    let words = run["output"].as_str().unwrap().trim_matches(['(', ')']);
    let (entry, path) = words
        .strip_prefix("see ")
        .unwrap()
        .split_once(" in ")
        .unwrap();
    let log = std::fs::read_to_string(path).unwrap();
    let (_, rest) = log.split_once(&format!("=== {entry}\n")).unwrap();
    rest.split("=== entry").next().unwrap().to_owned()
}
