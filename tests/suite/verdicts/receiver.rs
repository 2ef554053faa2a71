//! A webhook receiver on loopback, whose handler a test writes.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};

use http::{HeaderMap, HeaderName};

/// Returns its URL. The handler gives the status to answer with.
pub fn start(handle: impl Fn(&HeaderMap, &[u8]) -> u16 + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut connection in listener.incoming().flatten() {
            let (headers, body) = read(&connection);
            let status = handle(&headers, &body);
            let head = "Content-Length: 0\r\nConnection: close";
            write!(connection, "HTTP/1.1 {status} \r\n{head}\r\n\r\n").ok();
        }
    });
    url
}

fn read(connection: &TcpStream) -> (HeaderMap, Vec<u8>) {
    let mut reader = BufReader::new(connection);
    let parse = |line: std::io::Result<String>| {
        let line = line.unwrap();
        let (name, value) = line.split_once(": ")?;
        Some((name.parse::<HeaderName>().unwrap(), value.parse().unwrap()))
    };
    let headers: HeaderMap = reader.by_ref().lines().skip(1).map_while(parse).collect();
    let mut body = vec![0; headers["content-length"].to_str().unwrap().parse().unwrap()];
    reader.read_exact(&mut body).unwrap();
    (headers, body)
}
