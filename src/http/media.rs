//! Bodies in a format that their route does not read. A `Content-Type` alone decides nothing,
//! since `curl -d` calls every body a form.

use actix_web::HttpRequest;
use actix_web::http::header;

use super::request;
use crate::operation::Body;
use crate::operation::dialect::Wire;
use crate::primitives::error::Code;
use crate::primitives::text::excerpt;

const UTF_8_MARK: &[u8] = b"\xef\xbb\xbf";

/// Drops a byte-order mark, and marks as unsupported a body in another format than the `wire`'s.
pub fn check(http: &HttpRequest, body: Body, wire: &Wire, takes_yaml: bool) -> Body {
    let Body::Bytes(mut bytes) = body else {
        return body;
    };
    if bytes.starts_with(UTF_8_MARK) {
        bytes.drain(..UTF_8_MARK.len());
    }
    let Some(format) = unsupported_format(http, &bytes, wire, takes_yaml) else {
        return Body::Bytes(bytes);
    };
    let wanted = if takes_yaml {
        "YAML or JSON"
    } else {
        wire.body_format
    };
    let message = format!("The body is {format}. Send plain {wanted}, in UTF-8.");
    Body::Unsupported(Code::UnsupportedMediaType.because(message))
}

fn unsupported_format(
    http: &HttpRequest,
    body: &[u8],
    wire: &Wire,
    takes_yaml: bool,
) -> Option<String> {
    let first = body.trim_ascii_start().first()?;
    let encoding = request::filled_header(http, header::CONTENT_ENCODING);
    if let Some(encoding) = encoding.filter(|it| !it.eq_ignore_ascii_case("identity")) {
        return Some(format!(
            "sent with `Content-Encoding: {}`",
            excerpt(&encoding, 40)
        ));
    }
    if matches!(first, b'{' | b'[') {
        return None;
    }
    let declared = request::header(http, header::CONTENT_TYPE)?.to_ascii_lowercase();
    let declared = declared.split(';').next()?.trim();
    let name = match declared {
        _ if declared == wire.media_type => return None,
        "application/x-www-form-urlencoded" if !takes_yaml && body.contains(&b'=') => "a form",
        "multipart/form-data" => "a multipart form",
        "application/xml" | "text/xml" => "XML",
        _ => return None,
    };
    Some(format!("{name} (`{declared}`)"))
}
