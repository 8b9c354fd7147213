//! HLS from a server on the loopback interface.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use placard::media::{ReelRequest, ReelState, VideoError, VideoSource};
use placard::units::Time;

use crate::clips::{H264, numbered};
use crate::sound::listen;
use crate::{alone, eventually, expected, failure, frames, number, ready, timed_numbers};

const NO_PROXY: &[(&str, &str)] =
    &[("http_proxy", ""), ("no_proxy", "127.0.0.1"), ("ALSA_CONFIG_PATH", "{}/alsa.conf")];

#[derive(Default)]
struct Server {
    is_down: AtomicBool,
    refused: AtomicUsize,
}

fn serve(folder: &Path) -> (u16, Arc<Server>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (port, server, folder) =
        (listener.local_addr().unwrap().port(), Arc::new(Server::default()), folder.to_owned());
    let state = server.clone();
    std::thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            let head: Vec<_> =
                BufReader::new(&client).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
            let name = head.first().and_then(|line| line.split([' ', '?']).nth(1)).unwrap_or("/");
            let body = fs::read(folder.join(&name[1..])).ok().filter(|_| !state.is_down.load(Ordering::SeqCst));
            state.refused.fetch_add(usize::from(body.is_none()), Ordering::SeqCst);
            let (status, body) = body.map_or(("404 Not Found", Vec::new()), |body| ("200 OK", body));
            _ = write!(client, "HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len());
            _ = client.write_all(&body);
        }
    });
    (port, server)
}

fn request(address: &str) -> ReelRequest {
    ReelRequest { source: VideoSource::Stream(address.into()), loops: false, from: Time::ZERO, has_sound: true }
}

#[test]
fn a_stream_comes_back_by_itself() {
    alone(NO_PROXY, |folder| {
        let options = format!("-f lavfi -i sine=d=2 {H264} -c:a aac -hls_time 1 -hls_list_size 0");
        numbered(&folder.join("a.m3u8"), 50, &options);
        let (port, server) = serve(folder);
        let (reel, info) = ready(request(&format!("http://127.0.0.1:{port}/a.m3u8")));
        assert_eq!((&*info.codec, info.length, info.has_sound), ("h264", None, true));
        assert_eq!(timed_numbers(&reel, 40), expected(0..40, 50));

        server.is_down.store(true, Ordering::SeqCst);
        assert_eq!(number(&frames(&reel).nth(10).unwrap()), 49);
        eventually(|| server.refused.load(Ordering::SeqCst) >= 2);
        assert_eq!(reel.state(), ReelState::Ready(info));
        server.is_down.store(false, Ordering::SeqCst);

        let again = timed_numbers(&reel, 11);
        assert_eq!(again.iter().map(|&(_, number)| number).collect::<Vec<_>>(), [49, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
        assert!(again.is_sorted_by(|earlier, later| earlier.0 < later.0));
    });
}

#[test]
fn a_stream_is_heard() {
    alone(NO_PROXY, |folder| {
        let mut heard = listen(folder);
        let options = format!("-f lavfi -i sine=d=8 {H264} -c:a aac -hls_time 1 -hls_list_size 0");
        numbered(&folder.join("a.m3u8"), 200, &options);
        let (reel, _) = ready(request(&format!("http://127.0.0.1:{}/a.m3u8", serve(folder).0)));
        let zero = Time::monotonic();
        reel.set_sound(Some(zero), 1.0);
        // FFmpeg's tone is an eighth of full scale.
        assert!(heard.any(|sample| {
            reel.feed().frame_at(Time::monotonic() - zero);
            sample > 2000
        }));
    });
}

#[test]
fn a_dead_stream_fails_and_keeps_its_secrets() {
    alone(NO_PROXY, |folder| {
        let (port, _) = serve(folder);
        fs::write(folder.join("page"), "<html>no video</html>").unwrap();
        for (scheme, path) in [("http", "absent.m3u8"), ("http", "page"), ("rtsp", "camera"), ("file", "a.mp4")] {
            let request = request(&format!("{scheme}://secret:secret@127.0.0.1:{port}/{path}?key=secret"));
            let error = failure(request.clone());
            assert!(matches!(error, VideoError::Unreachable(_)), "{scheme} {path}: {error}");
            assert!(!format!("{error} {error:?} {request:?} {}", request.source).contains("secret"));
        }
    });
}

#[test]
fn an_address_is_shown_without_its_secrets() {
    let shown = |address: &str| VideoSource::Stream(address.into()).to_string();
    assert_eq!(shown("rtsp://user:word@camera:554/door?key=1#a"), "rtsp://camera:554/door");
    assert_eq!(shown("rtsp://user:12/34@camera/door"), "a stream");
    assert_eq!(shown("user:word@camera"), "a stream");
}
