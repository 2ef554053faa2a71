//! The start of a connection to a TLS port, and what is said when that goes wrong.

use std::io;
use std::time::Duration;

use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio_rustls::TlsAcceptor;

use super::tls_stream::TlsStream;
use crate::operation::dialect::Wire;
use crate::primitives::error::Code;

/// Marks the refusal of a plain request. Nothing was run, so it is safe to send that again over TLS.
pub const HTTPS_ONLY_HEADER: &str = "playmoney-https-only";

/// The first byte of every TLS connection.
const HANDSHAKE_RECORD: u8 = 22;

/// How long a refused client may go on sending its body.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(30);

/// Gives nothing if the client has left, or has been turned away.
pub async fn accept(acceptor: TlsAcceptor, tcp: TcpStream) -> Option<TlsStream> {
    tcp.set_nodelay(true).ok();
    let mut first = [0];
    tcp.peek(&mut first).await.ok().filter(|&it| it > 0)?;
    if first != [HANDSHAKE_RECORD] {
        tokio::time::timeout(DRAIN_TIMEOUT, refuse_plain_http(tcp))
            .await
            .ok();
        return None;
    }
    let accepted = acceptor.accept(tcp).await;
    accepted.inspect_err(log_failure).ok().map(TlsStream::new)
}

async fn refuse_plain_http(mut tcp: TcpStream) -> io::Result<u64> {
    tracing::info!("a plain http request was refused, since this port speaks https");
    let error = Code::ValidationError.because("This port speaks TLS. Start the URL with https://.");
    let answer = Wire::OURS.errors.answer(error);
    let (body, length) = (answer.text(), answer.text().len());
    let message = format!(
        "HTTP/1.1 400 Bad Request\r\ncontent-type: application/json\r\ncontent-length: {length}\r\n\
         connection: close\r\n{HTTPS_ONLY_HEADER}: true\r\n\r\n{body}"
    );
    tcp.write_all(message.as_bytes()).await?;
    // To close with the request unread would reset the connection, and lose the answer.
    tokio::io::copy(&mut tcp, &mut tokio::io::sink()).await
}

fn log_failure(error: &io::Error) {
    let cause = error.get_ref().and_then(|it| it.downcast_ref());
    if let Some(rustls::Error::AlertReceived(alert)) = cause {
        tracing::warn!(
            "a client ended its TLS handshake ({alert:?}). Does it trust this server's certificate?"
        );
    } else {
        tracing::info!("a TLS handshake failed: {error}");
    }
}
