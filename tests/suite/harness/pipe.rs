//! Forwarding between two sockets, for a test that stands between a program and its server.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};

/// Copies in the background, and closes `to` once `from` ends or `passes` refuses some bytes.
pub fn pipe(from: &TcpStream, to: &TcpStream, passes: impl Fn(&[u8]) -> bool + Send + 'static) {
    let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
    std::thread::spawn(move || {
        let mut bytes = [0; 8192];
        while let Ok(length @ 1..) = from.read(&mut bytes)
            && passes(&bytes[..length])
        {
            to.write_all(&bytes[..length]).ok();
        }
        to.shutdown(Shutdown::Both).ok();
    });
}
