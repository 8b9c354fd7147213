//! Servers that behave, and servers that do not.

use std::net::{Ipv4Addr, SocketAddr};
use std::process::{Command, Stdio};
use std::thread;

use rustix::net::{AddressFamily, SocketType};

use crate::server::{Server, answer, ok, redirect};
use crate::*;

const TEA: &str = "Name,Price\nTea,2\n";
const ROWS: &str = "[{name: Tea, price: 2}]";

fn gzip(script: &str) -> Vec<u8> {
    Command::new("sh").args(["-c", &format!("{script} | gzip")]).stderr(Stdio::inherit()).output().unwrap().stdout
}

#[test]
fn an_unchanged_source_is_asked_for_conditionally() {
    let server = Server::new();
    server.choose(|head| match head.contains("if-none-match: \"1\"\n") {
        true => answer("304 Not Modified", ""),
        false => answer("200 OK\nETag: \"1\"\nLast-Modified: Mon, 01 Mar 2027 10:00:00 GMT", TEA),
    });
    let mut sign = Sign::new();
    assert_eq!(clean(&sign.open(&format!("source: '{}/menu', refresh: 100ms", server.url))), ROWS);
    server.await_requests(2);
    assert!(server.requests()[1].contains("if-none-match: \"1\"\n"));
    assert!(server.requests()[2].contains("if-modified-since: Mon, 01 Mar 2027 10:00:00 GMT\n"));
    assert_eq!(clean(&sign.read()), ROWS);

    server.give(answer("200 OK\nContent-Encoding: gzip", gzip("printf 'Name,Price\\nCake,3\\n'")));
    sign.until(|reading| shown(reading) == "[{name: Cake, price: 3}]");
}

#[test]
fn no_bad_answer_replaces_good_data() {
    let login = "<!doctype html>\n<html><body>Sign in, please</body></html>";
    let cut = |mut bytes: Vec<u8>, by: usize| bytes.drain(..bytes.len() - by).collect::<Vec<_>>();
    let zipped = |body| answer("200 OK\nContent-Encoding: gzip", body);
    let answers = [
        (answer("500 Oops", "Name,Price\nOops,1\n"), "500 Internal Server Error"),
        (answer("401 No", ""), "check the key"),
        (answer("206 Partial Content", "Name,Price\n"), "206"),
        (answer("304 Not Modified", ""), "304"),
        (answer("200 OK\nContent-Type: text/csv", login), "web page"),
        (ok("<h1>Bad gateway</h1>"), "web page"),
        (ok(""), "empty"),
        (ok("Too many requests, slow down"), "error message"),
        (ok("Down for repairs\nBack soon\n"), "error message"),
        (ok(r#"{"message": "Quota exceeded"}"#), "error message"),
        (cut(ok("Name,Price\nA,1\nB,2\n"), 4), "cut off"),
        (b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\nf\r\nName,Price\nA,1\n\r\n".to_vec(), "cut off"),
        (zipped(cut(gzip("printf 'Name,Price\\nA,1\\n'"), 6)), "cut off"),
        (zipped(gzip("head -c 17000000 /dev/zero")), "larger than 16 MiB"),
        (b"HTTP/1.1 200 OK\r\nContent-Length: 99999999999\r\n\r\n".to_vec(), "larger than 16 MiB"),
        (b"SSH-2.0\r\n\r\n".to_vec(), "not valid HTTP"),
        (Vec::new(), "cut off"),
        (redirect("/again"), "more than 10 times"),
        (redirect("file:///menu.csv"), "invalid URL"),
    ];
    let server = Server::giving(ok(TEA));
    let keys = format!("source: '{}/menu.csv'", server.url);
    let mut sign = Sign::new();
    sign.open(&keys);
    for (answer, words) in answers {
        server.give(answer);
        sign = sign.reboot();
        let reading = sign.open(&keys);
        assert_fault(&reading, words);
        assert_eq!(shown(&reading), ROWS, "{words}");
    }
}

#[test]
fn an_error_in_json_does_not_replace_json_but_other_changes_do() {
    let server = Server::giving(ok(r#"{"error": "starting"}"#));
    let mut sign = Sign::new();
    sign.open(&format!("source: '{}', refresh: 100ms", server.url));
    server.give(ok(r#"{"trains": [1]}"#));
    sign.until(|reading| shown(reading) == "{trains: [1]}");
    server.give(ok(r#"{"error": "quota"}"#));
    assert_eq!(shown(&sign.until(|reading| !reading.faults.is_empty())), "{trains: [1]}");
    server.give(ok("{}"));
    assert_eq!(clean(&sign.until(|reading| reading.faults.is_empty())), "{}");
}

#[test]
fn a_first_answer_that_was_wrong_does_not_keep_out_the_right_one() {
    for wrong in ["Starting, please wait", "Down for repairs\nBack soon\n", r#"{"message": "Starting"}"#] {
        for (right, rows) in [(TEA, ROWS), (r#"{"trains": []}"#, "{trains: []}")] {
            let (server, mut sign) = (Server::giving(ok(wrong)), Sign::new());
            let keys = format!("source: '{}'", server.url);
            sign.open(&keys);
            server.give(ok(right));
            assert_eq!(clean(&sign.reboot().open(&keys)), rows, "{wrong}");
        }
    }
}

#[test]
fn an_answer_without_end_is_given_up() {
    for (start, piece, keys, words) in [
        ("", Vec::new(), "timeout: 300ms", "timed out after 0.3s"),
        ("HTTP/1.1 200 OK\r\nX: ", b"a".to_vec(), "timeout: 300ms", "timed out"),
        ("HTTP/1.1 200 OK\r\n\r\n", b"a,b\n".to_vec(), "timeout: 300ms", "timed out"),
        ("HTTP/1.1 200 OK\r\n\r\n", b"a,b\n".repeat(1 << 20), "", "larger than 16 MiB"),
    ] {
        let server = Server::new();
        server.handle(move |_, out| {
            _ = out.write_all(start.as_bytes());
            while out.write_all(&piece).is_ok() {
                thread::sleep(Duration::from_millis(20));
            }
        });
        assert_fault(&Sign::new().open(&format!("source: '{}', {keys}", server.url)), words);
    }
}

#[test]
fn a_silent_server_delays_no_other() {
    let (silent, quick) = (Server::new(), Server::giving(ok(TEA)));
    silent.handle(|_, _| thread::sleep(PATIENCE * 2));
    let mut sign = Sign::new();
    let source = |server: &Server| sign.declaration(&format!("source: '{}', timeout: 1h", server.url));
    let names = (0..8).map(|index| (format!("a{index}"), source(&silent))).chain([("it".to_owned(), source(&quick))]);
    let declarations = names.collect();
    sign.sources.declare(declarations);
    assert!(sign.until(|reading| shown(reading) == ROWS).faults.is_empty());
}

#[test]
fn a_network_that_comes_up_late_is_noticed_long_before_the_next_refresh() {
    // Bound, so that the port stays ours, but refusing connections until it listens.
    let socket = rustix::net::socket(AddressFamily::INET, SocketType::STREAM, None).unwrap();
    rustix::net::bind(&socket, &SocketAddr::from((Ipv4Addr::LOCALHOST, 0))).unwrap();
    let listener = std::net::TcpListener::from(socket);
    let mut sign = Sign::new();
    let reading = sign.open(&format!("source: 'http://{}', refresh: 24h", listener.local_addr().unwrap()));
    assert_fault(&reading, "cannot be reached");
    rustix::net::listen(&listener, 8).unwrap();
    Server::start(listener, None).give(ok(TEA));
    sign.until(|reading| shown(reading) == ROWS);
}

#[test]
fn retry_after_is_obeyed_and_the_same_failure_wakes_nobody_twice() {
    let by_date = "503 Busy\nDate: Mon, 01 Jan 2001 10:00:00 GMT\nRetry-After: Mon, 01 Jan 2001 11:00:00 GMT";
    let servers = ["429 Busy\nRetry-After: 3600", by_date, "500 Oops"].map(|head| Server::giving(answer(head, "")));
    let signs = servers.each_ref().map(|server| {
        let mut sign = Sign::new();
        sign.open(&format!("source: '{}', refresh: 100ms", server.url));
        sign
    });
    servers[2].await_requests(3);
    assert_eq!([servers[0].requests().len(), servers[1].requests().len()], [1, 1]);
    assert_eq!(signs[2].woken.try_iter().count(), 1);
}

#[test]
fn a_certificate_must_be_trusted_and_for_the_right_name() {
    let mut sign = Sign::new();
    let server = Server::secure(sign.folder.path(), "127.0.0.1");
    server.give(ok(TEA));
    assert_fault(&sign.open(&format!("source: '{}'", server.url)), "not trusted");
    assert!(server.requests().is_empty());
    assert_eq!(clean(&sign.open(&format!("source: '{}', ca_file: ca.pem", server.url))), ROWS);

    let server = Server::secure(sign.folder.path(), "127.0.0.2");
    assert_fault(&sign.open(&format!("source: '{}', ca_file: ca.pem", server.url)), "for another name");
}
