//! Reading one post from the browser extension, and refusing everything else.
//!
//! Any web page can make the browser send a request to localhost. But it cannot hide its
//! `Origin`, send JSON without asking first, or choose the `Host` of a name it has rebound.

use crate::process::MIB;
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

const LARGEST_HEAD: usize = 16 << 10;
const LARGEST_BODY_MIB: u64 = 16;
/// For the whole request, so that a client cannot hold on by sending a byte at a time.
const PATIENCE: Duration = Duration::from_secs(10);
const LOCAL_HOSTS: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];
const EXTENSION_SCHEMES: [&str; 3] = [
    "chrome-extension://",
    "moz-extension://",
    "safari-web-extension://",
];

/// The status line and the text of a response.
pub struct Reply {
    pub status: &'static str,
    pub text: String,
}

impl Reply {
    pub fn new(status: &'static str, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { status, text }
    }

    pub fn bad_request(text: impl Into<String>) -> Self {
        Self::new("400 Bad Request", text)
    }
}

pub struct Connection {
    stream: TcpStream,
    deadline: Instant,
}

impl Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.checked_duration_since(Instant::now());
        self.stream
            .set_read_timeout(Some(left.ok_or(io::ErrorKind::TimedOut)?))?;
        self.stream.read(buffer)
    }
}

impl Connection {
    pub fn new(stream: TcpStream) -> Self {
        let deadline = Instant::now() + PATIENCE;
        Self { stream, deadline }
    }

    /// The body of an acceptable post, or `None` if the client sent nothing at all.
    pub fn read_post(&mut self) -> Result<Option<Vec<u8>>, Reply> {
        let cut_short = || Reply::bad_request("the request stopped short");
        let (mut bytes, mut block) = (Vec::new(), [0; 4096]);
        let (head_length, body_length) = loop {
            match self.read(&mut block) {
                Ok(read @ 1..) => bytes.extend(&block[..read]),
                _ if bytes.is_empty() => return Ok(None),
                _ => return Err(cut_short()),
            }
            let mut headers = [httparse::EMPTY_HEADER; 64];
            let mut request = httparse::Request::new(&mut headers);
            match request.parse(&bytes) {
                Ok(httparse::Status::Complete(head_length)) => {
                    let body_length = vet(&request)?;
                    if header(&request, "expect").is_some() {
                        let _ = self.stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
                    }
                    break (head_length, body_length);
                }
                Ok(httparse::Status::Partial) if bytes.len() <= LARGEST_HEAD => {}
                _ => {
                    return Err(Reply::bad_request(
                        "it is not HTTP, or its headers are too long",
                    ));
                }
            }
        };
        let mut body = Vec::new();
        let read = bytes[head_length..]
            .chain(self)
            .take(body_length)
            .read_to_end(&mut body);
        match read {
            Ok(read) if read as u64 == body_length => Ok(Some(body)),
            _ => Err(cut_short()),
        }
    }

    pub fn send(&mut self, Reply { status, text }: &Reply) {
        let length = text.len() + 1;
        let response = format!(
            "HTTP/1.1 {status}\r\nContent-Type: text/plain; charset=utf-8\r\n\
             Content-Length: {length}\r\nConnection: close\r\n\r\n{text}\n"
        );
        let _ = self.stream.set_write_timeout(Some(PATIENCE));
        let _ = self.stream.write_all(response.as_bytes());
        let _ = self.stream.shutdown(Shutdown::Write);
    }

    /// Closing with bytes unread would reset the connection, and the client could lose the reply.
    pub fn close(mut self) {
        let _ = io::copy(&mut self, &mut io::sink());
    }
}

/// The values of a header, joined, so that one that is repeated matches nothing.
fn header(request: &httparse::Request, name: &str) -> Option<String> {
    let headers = request
        .headers
        .iter()
        .filter(|header| header.name.eq_ignore_ascii_case(name));
    let values = headers.map(|header| {
        String::from_utf8_lossy(header.value)
            .trim()
            .to_ascii_lowercase()
    });
    values.reduce(|all, value| format!("{all}, {value}"))
}

/// The length of the body, if the request is one to take.
fn vet(request: &httparse::Request) -> Result<u64, Reply> {
    let refuse = |status, text: &str| Err(Reply::new(status, text));
    let host = header(request, "host").unwrap_or_default();
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => &host,
    };
    if !LOCAL_HOSTS.contains(&name) {
        return refuse(
            "403 Forbidden",
            &format!("it is addressed to {host:?}, not to localhost"),
        );
    }
    if let Some(origin) = header(request, "origin")
        && (origin.contains(',')
            || !EXTENSION_SCHEMES
                .iter()
                .any(|scheme| origin.starts_with(scheme)))
    {
        return refuse(
            "403 Forbidden",
            &format!("it comes from a web page, {origin:?}"),
        );
    }
    if (request.method, request.path) != (Some("POST"), Some("/")) {
        return refuse("404 Not Found", "only a POST to / is taken");
    }
    let kind = header(request, "content-type").unwrap_or_default();
    if kind.split(';').next().map(str::trim) != Some("application/json") {
        return refuse(
            "415 Unsupported Media Type",
            "its Content-Type is not application/json",
        );
    }
    match header(request, "content-length").and_then(|length| length.parse().ok()) {
        None => refuse("411 Length Required", "it does not state its length"),
        Some(length) if length > LARGEST_BODY_MIB * MIB => refuse(
            "413 Content Too Large",
            &format!("it is larger than the limit of {LARGEST_BODY_MIB} MiB"),
        ),
        Some(length) => Ok(length),
    }
}
