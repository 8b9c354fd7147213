//! Pictures by URL.

use std::io::Cursor;

use placard::media::PictureFile;

use crate::server::{Server, answer, ok};
use crate::*;

fn png(grey: u8) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::GrayImage::from_pixel(4, 4, [grey].into()).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn fetched(sign: &mut Sign, url: &str) -> Result<PictureFile, String> {
    sign.sources.picture(url);
    sign.sources.wait();
    sign.sources.picture(url).unwrap()
}

#[test]
fn a_picture_is_kept_until_another_picture_replaces_it() {
    let (server, mut sign) = (Server::giving(ok(png(1))), Sign::new());
    assert_eq!(sign.sources.picture(&server.url), None);
    sign.woken.recv_timeout(PATIENCE).unwrap();
    let first = sign.sources.picture(&server.url).unwrap().unwrap();
    for answer in [ok(png(1)), ok("<html>Sign in"), ok("Not found"), ok(&png(2)[..40]), answer("404 Gone", png(2))] {
        server.give(answer);
        sign = sign.reboot();
        assert_eq!(sign.sources.picture(&server.url), Some(Ok(first.clone())));
        assert_eq!(fetched(&mut sign, &server.url), Ok(first.clone()));
        assert_eq!(fs::read(&first.path).unwrap(), png(1));
    }
    server.give(ok(png(2)));
    sign = sign.reboot();
    let second = fetched(&mut sign, &server.url).unwrap();
    assert_ne!(second, first);
    assert_eq!(fs::read(&second.path).unwrap(), png(2));
    assert_eq!(sign.stored_files().len(), 1);
}

#[test]
fn a_picture_that_cannot_be_had_says_why() {
    let (server, mut sign) = (Server::giving(answer("404 Gone", "")), Sign::new());
    assert!(
        fetched(&mut sign, &format!("{}/a.png", server.url)).unwrap_err().contains("/a.png`: the server answered 404")
    );
    assert!(fetched(&mut sign, "file:///srv/private.png").unwrap_err().contains("only `http` and `https`"));
}

#[test]
fn without_a_store_pictures_last_as_long_as_the_sources() {
    let (server, mut sign) = (Server::giving(ok(png(1))), Sign::new());
    sign.sources = Sources::new(None, || {});
    let picture = fetched(&mut sign, &server.url).unwrap();
    assert_eq!(fs::read(&picture.path).unwrap(), png(1));
    drop(sign);
    assert!(!picture.path.exists());
}

#[test]
fn a_silent_server_is_sent_few_requests_and_delays_no_other() {
    let (silent, quick, mut sign) = (Server::new(), Server::giving(ok(png(1))), Sign::new());
    silent.handle(|_, _| std::thread::sleep(PATIENCE));
    (0..20).for_each(|index| _ = sign.sources.picture(&format!("{}/{index}", silent.url)));
    sign.sources.picture(&quick.url);
    sign.woken.recv_timeout(PATIENCE).unwrap();
    assert!(matches!(sign.sources.picture(&quick.url), Some(Ok(_))));
    assert!(silent.requests().len() <= 3);

    // Once they are forgotten, there is nothing to wait for.
    sign.sources.forget_unused_pictures();
    sign.sources.forget_unused_pictures();
    sign.sources.wait();
    assert!(silent.requests().len() <= 3);
}

#[test]
fn pictures_out_of_use_make_room_for_new_ones() {
    let (server, mut sign) = (Server::giving(ok(png(1))), Sign::new());
    let url = |name: &str| format!("{}/{name}", server.url);
    let old = fetched(&mut sign, &url("old")).unwrap();
    fs::File::options().write(true).open(&old.path).unwrap().set_len(256 << 20).unwrap();
    assert!(fetched(&mut sign, &url("one too many")).unwrap_err().contains("more than 256 MiB"));
    sign.sources.forget_unused_pictures();
    sign.sources.forget_unused_pictures();
    assert!(fetched(&mut sign, &url("new")).is_ok() && !old.path.exists());
}
