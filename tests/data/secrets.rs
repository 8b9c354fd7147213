//! Keys go to their own server, and nowhere else.

use crate::server::{Server, answer, ok, redirect};
use crate::*;

const TEA: &str = "Name,Price\nTea,2\n";

#[test]
fn keys_are_sent_from_the_show_a_file_the_environment_and_the_url() {
    let (server, mut sign) = (Server::giving(ok(TEA)), Sign::new());
    sign.write("key", "from-file\r\n");
    let url = server.url.replace("//", "//user:open%20sesame@");
    let headers = "A: written, B: { file: key, prefix: Bearer }, C: { env: CARGO_PKG_NAME }";
    clean(&sign.open(&format!("source: '{url}/a b?key=1', headers: {{ {headers} }}")));
    let basic = "authorization: Basic dXNlcjpvcGVuIHNlc2FtZQ==\n";
    for line in ["GET /a%20b?key=1 ", "a: written\n", "b: Bearer from-file\n", "c: placard\n", basic] {
        assert!(server.requests()[0].contains(line), "{line} in {:?}", server.requests());
    }
    assert_fault(&sign.open(&format!("source: '{url}', headers: {{ A: {{ env: NO_SUCH_KEY }} }}")), "is not set");
    assert_eq!(server.requests().len(), 1);
}

#[test]
fn headers_follow_a_redirect_only_within_their_origin() {
    let (own, other) = (Server::new(), Server::new());
    other.give(redirect(&format!("{}/back", own.url)));
    let away = other.url.clone();
    own.choose(move |head| match head.split(' ').nth(1) {
        Some("/") => redirect("/moved"),
        Some("/moved") => redirect(&away),
        _ => ok(TEA),
    });
    clean(&Sign::new().open(&format!("source: '{}', headers: {{ X-Key: k }}", own.url.replace("//", "//a:b@"))));
    let carried = |server: &Server| -> Vec<_> {
        server.requests().iter().map(|head| ["x-key", "authorization"].map(|name| head.contains(name))).collect()
    };
    assert_eq!(carried(&own), [[true; 2], [true; 2], [false; 2]]);
    assert_eq!(carried(&other), [[false; 2]]);
}

#[test]
fn a_request_with_a_key_never_goes_from_https_to_http() {
    let mut sign = Sign::new();
    let (secure, plain) = (Server::secure(sign.folder.path(), "127.0.0.1"), Server::giving(ok(TEA)));
    secure.give(redirect(&plain.url));
    for rest in ["', headers: { X-Key: k }", "/?key=k'"] {
        assert_fault(&sign.open(&format!("ca_file: ca.pem, source: '{}{rest}", secure.url)), "to plain HTTP");
    }
    assert!(plain.requests().is_empty());
    clean(&sign.open(&format!("ca_file: ca.pem, source: '{}'", secure.url)));
}

#[test]
fn no_key_reaches_a_message_or_the_store() {
    let server = Server::new();
    let url = format!("{}/data?key=SECRET#SECRET", server.url.replace("//", "//SECRET:SECRET@"));
    let keys = format!("source: '{url}', headers: {{ X-Key: SECRET }}");
    let mut sign = Sign::new();
    let mut said = format!("{:?} {}", sign.declaration(&keys), placard::data::masked(&url));
    for answer in [
        ok("<rss version='2.0'><channel><item><link>#top</link></item></channel></rss>"),
        answer("403 SECRET is wrong", "SECRET"),
        ok("- SECRET: 1\n  SECRET: 2\n"),
        ok("<SECRET></rss>"),
        ok("{SECRET}"),
        ok("SECRET,123\n"),
        redirect("http://[SECRET"),
        redirect("/data?key=SECRET"),
        b"SECRET\r\n\r\n".to_vec(),
    ] {
        server.give(answer);
        sign = sign.reboot();
        sign.sources.picture(&url);
        said += &format!("{:?} {:?}", sign.open(&keys), sign.sources.picture(&url));
    }
    for headers in ["{ X-Key: \"SECRET\\nx\" }", "{ 'Bearer SECRET': x }", "SECRET"] {
        let problems = Declaration::parse(&format!("{{ source: '{url}', headers: {headers} }}"), Path::new(""));
        said.extend(problems.unwrap_err().iter().map(ToString::to_string));
    }
    assert_eq!(sign.stored_files().len(), 1);
    said.extend(sign.stored_files().iter().map(|path| format!("{path:?} {}", fs::read_to_string(path).unwrap())));
    assert!(!said.to_uppercase().contains("SECRET"), "{said}");
}
