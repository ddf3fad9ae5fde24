//! Serves the site from memory, to this machine only.

use std::net::Ipv4Addr;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

use crate::site::{Site, media_type};

/// A browser keeps saved games by port, so the same one is tried first each time.
const USUAL_PORT: u16 = 8080;

pub fn serve(site: &Site, port: Option<u16>) -> Result<()> {
    let server = match port {
        Some(port) => listen(port)?,
        None => listen(USUAL_PORT).or_else(|_| listen(0))?,
    };
    println!("Play at http://{}/ (Ctrl-C stops the server)", server.server_addr());
    for request in server.incoming_requests() {
        let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        let name = if path.is_empty() { "index.html" } else { path };
        let response = match site.get(name).zip(media_type(name)) {
            Some((content, media)) => Response::from_data(content)
                .with_header(header("Content-Type", media))
                .with_header(header("Cache-Control", "no-cache")),
            None => Response::from_string("Not found").with_status_code(404),
        };
        // A browser that hangs up is no reason to stop serving.
        let _ = request.respond(response);
    }
    Ok(())
}

fn listen(port: u16) -> Result<Server> {
    Server::http((Ipv4Addr::LOCALHOST, port))
        .map_err(|error| anyhow!("cannot listen on port {port}: {error}"))
}

fn header(name: &'static str, value: &'static str) -> Header {
    Header::from_bytes(name, value).expect("our headers are ASCII")
}
