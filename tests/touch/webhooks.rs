//! Webhooks, against a server on the loopback interface.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use serde_json::{Value, json};

use crate::idle::all_in;
use crate::kiosk::{kiosk_with, state_in};
use crate::recording::{keyboard, panel};
use crate::sign::Sign;

/// Gives every request one answer. Unlike the server of the data tests, it keeps their bodies.
struct Till {
    url: String,
    requests: Receiver<(String, String)>,
}

impl Till {
    /// With no `status` it keeps each connection open, and never answers.
    fn new(status: &'static str, answer: &'static str) -> Self {
        let (listener, (sender, requests)) = (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
        let url = format!("http://{}/orders", listener.local_addr().unwrap());
        thread::spawn(move || {
            let mut waiting = Vec::new();
            for mut stream in listener.incoming().flatten().map(BufReader::new) {
                let lines = (&mut stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
                let head = lines.collect::<Vec<_>>().join("\n");
                let length =
                    head.to_lowercase().lines().find_map(|it| it.strip_prefix("content-length: ")?.parse().ok());
                let mut body = String::new();
                _ = (&mut stream).take(length.unwrap_or(0)).read_to_string(&mut body);
                _ = sender.send((head, body));
                if status.is_empty() {
                    waiting.push(stream);
                } else {
                    let head = format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}", answer.len());
                    _ = write!(stream.get_mut(), "{head}\r\n\r\n{answer}");
                }
            }
        });
        Self { url, requests }
    }

    /// The head and the body of each.
    fn requests(&self) -> Vec<(String, String)> {
        self.requests.try_iter().collect()
    }

    fn sign(&self, keys: &str) -> Sign {
        kiosk_with("state: { n: 2 }", &format!("{{ type: group, on_tap: {} }}", self.action(keys)))
    }

    fn action(&self, keys: &str) -> String {
        format!(
            "{{ webhook: {{ url: '{}', on_failure: {{ set: {{ failed: '{{{{ event.status or \"silent\" }}}}' }} }},
                on_success: {{ set: {{ ok: '{{{{ event.status }}}}',
                    got: '{{{{ event.body.number if event.body }}}}' }} }},
                {keys} }} }}",
            self.url
        )
    }
}

const CALL: &str = "--webhooks --tap 9,9 --at 1s";

#[test]
fn it_posts_json_and_its_answer_reaches_the_state() {
    let till = Till::new("201 Created", r#"{"number": 41}"#);
    let sign = till.sign(
        "body: { n: '{{ state.n }}', twice: ['{{ state.n * 2 }}'], text: 'No. {{ state.n }}', sure: true, price: 4.50 },
         headers: { Authorization: { prefix: Bearer, env: TILL_KEY } }",
    );
    let output = sign.command(&format!("inspect . {CALL}")).env("TILL_KEY", "k3y").output().unwrap();
    assert_eq!(state_in(&String::from_utf8_lossy(&output.stdout)), "got=41 n=2 ok=201", "{output:?}");
    let [(head, body)] = &till.requests()[..] else { panic!("not one request") };
    assert!(
        head.starts_with("POST /orders ") && head.contains("Bearer k3y") && head.contains("application/json"),
        "{head}"
    );
    let wanted = json!({ "n": 2, "twice": [4], "text": "No. 2", "sure": true, "price": 4.5 });
    assert_eq!(serde_json::from_str::<Value>(body).unwrap(), wanted);
}

#[test]
fn it_is_not_called_unless_that_is_asked_for() {
    let till = Till::new("200 OK", "");
    assert_eq!(till.sign("").tapped(&[[9, 9]]), "n=2");
    till.sign("").render("--tap 9,9 --at 1s");
    assert_eq!(till.requests(), []);
}

#[test]
fn scanned_text_is_encoded_and_stays_text() {
    for (text, encoded) in [("../a b", "..%2Fa%20b"), ("1234", "1234"), ("true", "true")] {
        let till = Till::new("204 No Content", "");
        let keys =
            "method: put, path: '{{ event.value }}', query: { q: '{{ event.value }}' }, body: ['{{ event.value }}']";
        let sign = kiosk_with(&format!("on_scan: {}", till.action(keys)), "{ type: group }");
        assert_eq!(sign.state(&format!("--webhooks {}", sign.playing(&keyboard().text(0, 8, text), 900))), "ok=204");
        let (head, body) = till.requests().remove(0);
        assert!(head.replace('+', "%20").starts_with(&format!("PUT /orders/{encoded}?q={encoded} ")), "{head}");
        assert_eq!(serde_json::from_str::<Value>(&body).unwrap(), json!([text]));
    }
}

#[test]
fn two_dots_do_not_lead_out_of_the_path() {
    let till = Till::new("200 OK", "");
    till.sign("path: ['{{ state.n }}', pay]").run(&format!("inspect . --state n=.. {CALL}"));
    assert!(till.requests().iter().all(|(head, _)| head.starts_with("POST /orders/") && !head.contains("/../")));
    till.sign("path: ['{{ state.n }}', pay]").state(CALL);
    assert!(till.requests()[0].0.starts_with("POST /orders/2/pay "));
}

#[test]
fn a_refusal_a_redirect_and_silence_are_failures_and_are_sent_once() {
    for (status, failed) in [("503 Busy", "503"), ("307 Moved\r\nLocation: /again", "307"), ("", "silent")] {
        let till = Till::new(status, "");
        let timeout = if status.is_empty() { "timeout: 1s" } else { "" };
        let output = till.sign(timeout).run(&format!("inspect . {CALL}"));
        assert_eq!(state_in(&String::from_utf8_lossy(&output.stdout)), format!("failed={failed} n=2"));
        assert!(String::from_utf8_lossy(&output.stderr).contains("127.0.0.1"), "{output:?}");
        assert_eq!(till.requests().len(), 1);
    }
}

#[test]
fn an_answer_that_is_not_json_is_a_success_with_no_body() {
    assert_eq!(Till::new("200 OK", "Thanks").sign("").state(CALL), "n=2 ok=200");
}

#[test]
fn play_sends_it_once_while_its_answer_is_awaited() {
    let till = Till::new("", "");
    let thrice = panel().tap(100, [9, 9]).tap(200, [9, 9]).tap(300, [9, 9]);
    till.sign("timeout: 60s")
        .with_file("taps", thrice.to_string())
        .stdout("play . --headless --input taps --for 2s --state-dir .state");
    assert_eq!(till.requests().len(), 1);
}

#[test]
fn on_idle_can_send_what_was_left() {
    let till = Till::new("200 OK", "");
    let keys = format!("idle: 2s, on_idle: {}", till.action("body: '{{ state.n }}'"));
    let sign = kiosk_with(&keys, "{ type: group, on_tap: { set: { n: 7 } } }");
    // Its answer comes after the reset, and so is dropped.
    assert_eq!(sign.state("--webhooks --tap 9,9 --at 9s"), "");
    assert_eq!(till.requests().into_iter().map(|request| request.1).collect::<Vec<_>>(), ["7"]);
}

#[test]
fn data_that_a_barcode_has_asked_for_is_not_stored() {
    let till = Till::new("200 OK\r\nContent-Type: application/json", r#"{"price": 41}"#);
    let keys = format!(
        "state: {{ code: none }}, on_scan: {{ set: {{ code: '{{{{ event.value }}}}' }} }},
         data: {{ it: {{ source: '{}/{{{{ state.code }}}}' }} }}",
        till.url
    );
    let sign = kiosk_with(&keys, "{ type: text, text: '{{ it.price }}' }");
    let run = |command: &str| sign.run(&format!("{command} --state-dir .state"));
    run("inspect .");
    let before = all_in(&sign.path(".state"));
    let output = run(&format!("inspect . {}", sign.playing(&keyboard().text(100, 8, "zqxjk\n"), 900)));
    assert!(till.requests().iter().any(|(head, _)| head.contains("/zqxjk")), "{output:?}");
    let after = all_in(&sign.path(".state"));
    assert!(!after.contains("zqxjk") && !String::from_utf8_lossy(&output.stderr).contains("zqxjk"));
    assert_eq!([before, after].map(|all| all.matches("\"price\"").count()), [1, 1]);
}
