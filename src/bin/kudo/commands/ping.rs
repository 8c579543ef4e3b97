//! `kudo ping`: the health check for an image that has no curl.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream, ToSocketAddrs};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use axum::http::Uri;

use crate::io::outcome::{Exit, print, report};
use crate::settings::Given;

const TIMEOUT: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub struct Arguments {
    /// Ask this server's /ping, and exit 0 or 1 [default: the configured local server]
    #[arg(long, value_name = "URL")]
    #[expect(clippy::option_option, reason = "clap's way to say that the value may be left out")]
    server: Option<Option<String>>,
    /// The config file that has the local server's address
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Exit {
    let Some(url) = &arguments.server else { return print("pong!\n") };
    let url =
        url.clone().map_or_else(|| local_address(arguments).map(|address| address.to_string()), Ok);
    let (authority, path) = match url.and_then(|url| split(&url)) {
        Ok(parts) => parts,
        Err(why) => return report(Exit::Unusable, why),
    };
    match ask(&authority, &path) {
        Ok(()) => print("pong!\n"),
        Err(error) => {
            report(Exit::Unsatisfied, format!("no pong from http://{authority}{path}: {error}"))
        }
    }
}

fn local_address(arguments: &Arguments) -> Result<SocketAddr, String> {
    // With no flags, it has what the variables set.
    let mut given = <Given as clap::Parser>::parse_from(["kudo"]);
    given.config = arguments.config.clone().or(given.config);
    let mut address = given.resolve()?.address()?;
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    Ok(address)
}

/// The host with its port, and the path of `/ping` there.
fn split(url: &str) -> Result<(String, String), String> {
    let full = if url.contains("://") { url.to_owned() } else { format!("http://{url}") };
    let uri = full.parse::<Uri>().ok().filter(|uri| uri.scheme_str() == Some("http"));
    // A port that is out of range reads as no port, so only the text can tell the two apart.
    let port = |uri: &Uri| match uri.authority()?.as_str().ends_with(uri.host()?) {
        true => Some(80),
        false => uri.port_u16(),
    };
    let parts = uri.as_ref().and_then(|uri| Some((uri.host()?, port(uri)?, uri.path())));
    let (host, port, path) = parts.ok_or_else(|| format!("{url:?} is not an http:// address"))?;
    Ok((
        format!("{host}:{port}"),
        format!("{}/ping", path.trim_end_matches('/').trim_end_matches("/ping")),
    ))
}

fn ask(authority: &str, path: &str) -> io::Result<()> {
    let end = Instant::now() + TIMEOUT;
    let mut connected = Err(io::Error::other("the host has no address"));
    for address in authority.to_socket_addrs()? {
        connected = connected.or_else(|_| TcpStream::connect_timeout(&address, TIMEOUT));
    }
    let mut stream = connected?;
    stream.write_all(format!("GET {path} HTTP/1.0\r\nHost: {authority}\r\n\r\n").as_bytes())?;

    let mut reply = Vec::new();
    let mut buffer = [0; 1024];
    while !reply.ends_with(b"\r\n\r\npong") && reply.len() < 16 << 10 {
        let left = end.checked_duration_since(Instant::now()).ok_or(io::ErrorKind::TimedOut)?;
        stream.set_read_timeout(Some(left))?;
        match stream.read(&mut buffer) {
            Ok(0) => break,
            Ok(count) => reply.extend_from_slice(&buffer[..count]),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                return Err(io::ErrorKind::TimedOut.into());
            }
            Err(error) => return Err(error),
        }
    }
    let reply = String::from_utf8_lossy(&reply);
    if reply.split(' ').nth(1) == Some("200") && reply.ends_with("\r\n\r\npong") {
        return Ok(());
    }
    Err(io::Error::other(format!("it answered {:?}", reply.lines().next().unwrap_or_default())))
}

#[test]
fn a_bad_port_is_refused_and_a_missing_one_is_80() {
    let parts = |authority: &str, path: &str| Ok((authority.to_owned(), path.to_owned()));
    assert_eq!(split("host"), parts("host:80", "/ping"));
    assert_eq!(split("http://[::1]:81/kudo/"), parts("[::1]:81", "/kudo/ping"));
    assert!(["host:99999", "host:http", "https://host"].iter().all(|url| split(url).is_err()));
}
