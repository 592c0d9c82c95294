//! Listening on the loopback addresses, with a thread for each client.

use super::http::{Connection, Reply};
use anyhow::{Context, Result};
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

/// The extension posts each problem to all of these.
const PORTS: [u16; 7] = [1327, 4244, 6174, 10042, 10043, 10045, 27121];
/// Bounds the threads and the memory. Further clients wait their turn.
const MOST_CLIENTS: usize = 64;

/// A request that has been read.
pub struct Request {
    /// The body of a post, or why the request is refused.
    pub body: Result<Vec<u8>, Reply>,
    pub client: Client,
}

/// A client that waits for its reply.
pub struct Client {
    connection: Connection,
    /// Its thread takes it back for closing, which may be slow.
    back: Sender<Connection>,
}

impl Client {
    pub fn send(mut self, reply: &Reply) {
        self.connection.send(reply);
        let _ = self.back.send(self.connection);
    }
}

/// Listens on `port`, or on the first of the extension's that is free. Returns the port, and
/// the requests as they become complete.
pub fn start(port: Option<u16>) -> Result<(u16, Receiver<Request>)> {
    let listeners = match port {
        Some(port) => bind(port).with_context(|| format!("cannot listen on port {port}"))?,
        None => PORTS.into_iter().find_map(|port| bind(port).ok()).with_context(|| {
            format!("none of the ports {PORTS:?} is free: add one to the extension, and give it as --port")
        })?,
    };
    let port = listeners[0].local_addr()?.port();
    let (sender, requests) = mpsc::channel();
    for listener in listeners {
        let sender = sender.clone();
        thread::spawn(move || accept(&listener, &sender));
    }
    Ok((port, requests))
}

/// A browser may take `localhost` for either address.
fn bind(port: u16) -> io::Result<Vec<TcpListener>> {
    let first = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    match TcpListener::bind((Ipv6Addr::LOCALHOST, first.local_addr()?.port())) {
        Ok(second) => Ok(vec![first, second]),
        Err(error) if error.kind() == ErrorKind::AddrInUse => Err(error),
        // The system has no IPv6.
        Err(_) => Ok(vec![first]),
    }
}

fn accept(listener: &TcpListener, requests: &Sender<Request>) {
    let seats = Arc::new(());
    loop {
        let has_room = Arc::strong_count(&seats) <= MOST_CLIENTS;
        let Some(Ok((stream, _))) = has_room.then(|| listener.accept()) else {
            thread::sleep(Duration::from_millis(20));
            continue;
        };
        let (seat, requests) = (Arc::clone(&seats), requests.clone());
        thread::spawn(move || {
            serve(stream, &requests);
            drop(seat);
        });
    }
}

fn serve(stream: TcpStream, requests: &Sender<Request>) {
    let mut connection = Connection::new(stream);
    if let Some(body) = connection.read_post().transpose() {
        let (back, answered) = mpsc::channel();
        let client = Client { connection, back };
        let _ = requests.send(Request { body, client });
        answered.into_iter().for_each(Connection::close);
    }
}
