//! Showing the page in a browser.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::thread;

use anyhow::{Context, Result};

/// The bytes of a request that are read at most.
const LONGEST_REQUEST: u64 = 64 << 10;

/// Serves the page to this machine until the process is ended. Port 0 is any free one.
pub fn run(html: &str, port: u16) -> Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .with_context(|| format!("cannot listen on port {port}"))?;
    let address = format!("http://{}/", listener.local_addr()?);
    println!("Serving {address} until Ctrl-C");
    thread::scope(|scope| {
        scope.spawn(|| open(&address));
        for stream in listener.incoming().flatten() {
            // A browser opens connections that it may never use.
            scope.spawn(move || answer(&stream, html));
        }
    });
    Ok(())
}

fn answer(mut stream: &TcpStream, html: &str) -> io::Result<()> {
    let lines = BufReader::new(stream.take(LONGEST_REQUEST)).lines().map_while(Result::ok);
    let request = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
    let path = request.first().and_then(|line| line.split([' ', '?']).nth(1));
    let (status, body) = match path {
        Some("/" | "/index.html") => ("200 OK", html),
        _ => ("404 Not Found", ""),
    };
    let headers = "Content-Type: text/html; charset=utf-8\r\nConnection: close";
    write!(stream, "HTTP/1.1 {status}\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}", body.len())
}

/// Without a browser, the printed address has to do.
fn open(address: &str) {
    let opener = match std::env::consts::OS {
        "macos" => "open",
        "windows" => "explorer",
        _ => "xdg-open",
    };
    let program = std::env::var_os("BROWSER").unwrap_or_else(|| opener.into());
    let _ = Command::new(program).arg(address).stdin(Stdio::null()).stderr(Stdio::null()).status();
}
