//! A web server on the loopback interface, which misbehaves as it is told.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::thread;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};

/// Is given a request's head, with its headers' names in lower case, and writes the answer.
type Handler = Arc<dyn Fn(&str, &mut dyn Write) + Send + Sync>;

pub(crate) struct Server {
    pub(crate) url: String,
    handler: Arc<Mutex<Handler>>,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Server {
    pub(crate) fn new() -> Self {
        Self::start(TcpListener::bind("127.0.0.1:0").unwrap(), None)
    }

    pub(crate) fn giving(answer: Vec<u8>) -> Self {
        let server = Self::new();
        server.give(answer);
        server
    }

    /// With a new certificate for `address`, which is left in `folder` as `ca.pem`.
    pub(crate) fn secure(folder: &Path, address: &str) -> Self {
        let arguments = format!(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out ca.pem -subj /CN=test \
             -addext subjectAltName=IP:{address} -addext basicConstraints=critical,CA:FALSE"
        );
        let made = Command::new("openssl").args(arguments.split(' ')).current_dir(folder).output().unwrap();
        assert!(made.status.success(), "{made:?}");
        let certificate = CertificateDer::from_pem_file(folder.join("ca.pem")).unwrap();
        let key = PrivateKeyDer::from_pem_file(folder.join("key.pem")).unwrap();
        #[expect(deprecated, reason = "it is the provider that the player uses")]
        let builder = ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
        let config = builder
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(vec![certificate], key)
            .unwrap();
        Self::start(TcpListener::bind("127.0.0.1:0").unwrap(), Some(Arc::new(config)))
    }

    pub(crate) fn start(listener: TcpListener, tls: Option<Arc<ServerConfig>>) -> Self {
        let url = format!("{}://{}", if tls.is_some() { "https" } else { "http" }, listener.local_addr().unwrap());
        let server = Self { url, handler: Arc::new(Mutex::new(Arc::new(|_, _| {}))), requests: Arc::default() };
        let (handler, requests) = (server.handler.clone(), server.requests.clone());
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (handler, requests, tls) = (handler.lock().unwrap().clone(), requests.clone(), tls.clone());
                thread::spawn(move || match tls {
                    Some(tls) => {
                        serve(StreamOwned::new(ServerConnection::new(tls).unwrap(), stream), &handler, &requests)
                    }
                    None => serve(stream, &handler, &requests),
                });
            }
        });
        server
    }

    pub(crate) fn handle(&self, handler: impl Fn(&str, &mut dyn Write) + Send + Sync + 'static) {
        *self.handler.lock().unwrap() = Arc::new(handler);
    }

    pub(crate) fn give(&self, answer: Vec<u8>) {
        self.choose(move |_| answer.clone());
    }

    pub(crate) fn choose(&self, answer: impl Fn(&str) -> Vec<u8> + Send + Sync + 'static) {
        self.handle(move |head, out| _ = out.write_all(&answer(head)));
    }

    pub(crate) fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }

    /// Returns once so many more requests have come.
    pub(crate) fn await_requests(&self, more: usize) {
        let (wanted, start) = (self.requests().len() + more, std::time::Instant::now());
        while self.requests().len() < wanted {
            assert!(start.elapsed() < crate::PATIENCE, "no more requests came");
            thread::sleep(std::time::Duration::from_millis(10));
        }
    }
}

fn serve(mut stream: impl Read + Write, handler: &Handler, requests: &Mutex<Vec<String>>) {
    let lines = BufReader::new(&mut stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let head: String = lines.map(|line| line + "\n").collect();
    if !head.is_empty() {
        requests.lock().unwrap().push(head.clone());
        handler(&head, &mut stream);
    }
}

/// `head` is a status, and perhaps lines of headers.
pub(crate) fn answer(head: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    let (head, body) = (head.replace('\n', "\r\n"), body.as_ref());
    [format!("HTTP/1.1 {head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len()).as_bytes(), body]
        .concat()
}

pub(crate) fn ok(body: impl AsRef<[u8]>) -> Vec<u8> {
    answer("200 OK", body)
}

pub(crate) fn redirect(to: &str) -> Vec<u8> {
    answer(&format!("302 Found\nLocation: {to}"), "")
}
