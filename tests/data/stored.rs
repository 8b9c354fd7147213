//! The last good copy, after a reboot.

use std::os::unix::fs::PermissionsExt;

use jiff::SignedDuration;

use crate::server::{Server, answer, ok};
use crate::*;

const TEA: &str = "Name,Price\nTea,2\n";
const ROWS: &str = "[{name: Tea, price: 2}]";

/// A sign that has fetched once, and has been rebooted into a dead network.
fn offline() -> (Sign, Server, String) {
    let server = Server::giving(answer("200 OK\nETag: \"1\"", TEA));
    let keys = format!("source: '{}/menu'", server.url);
    let mut sign = Sign::new();
    clean(&sign.open(&keys));
    server.handle(|_, _| std::thread::sleep(PATIENCE));
    (sign.reboot(), server, keys)
}

#[test]
fn the_copy_shows_at_once_whatever_the_clock_says() {
    let (mut sign, _server, keys) = offline();
    sign.declare(&keys);
    for now in [Timestamp::now(), Timestamp::UNIX_EPOCH, "2100-01-01T00:00Z".parse().unwrap()] {
        let reading = sign.sources.read(now);
        assert_eq!(shown(&reading), ROWS);
        assert!(!reading.freshness["it"].ok);
        assert_eq!(reading.freshness["it"].fetched.is_some(), now != Timestamp::UNIX_EPOCH);
    }
    let [copy] = &sign.stored_files()[..] else { panic!("{:?}", sign.stored_files()) };
    assert_eq!(copy.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn with_max_age_it_shows_only_while_known_to_be_younger() {
    let (mut sign, _server, keys) = offline();
    sign.declare(&format!("{keys}, max_age: 1h"));
    let later = |minutes| Timestamp::now() + SignedDuration::from_mins(minutes);
    for (now, rows) in [(later(50), ROWS), (later(61), "[]"), (Timestamp::UNIX_EPOCH, "[]"), (later(0), ROWS)] {
        assert_eq!(shown(&sign.sources.read(now)), rows, "{now}");
    }
}

#[test]
fn a_304_makes_the_copy_young_again_for_the_next_boot() {
    let (mut sign, server, keys) = offline();
    let long_ago = std::time::SystemTime::now() - Duration::from_hours(2);
    fs::File::open(&sign.stored_files()[0]).unwrap().set_modified(long_ago).unwrap();
    server.give(answer("304 Not Modified", ""));
    assert_eq!(clean(&sign.open(&format!("{keys}, max_age: 1h"))), ROWS);
    server.give(Vec::new());
    assert_eq!(shown(&sign.reboot().open(&format!("{keys}, max_age: 1h"))), ROWS);
}

#[test]
fn data_passes_its_max_age_while_playing_and_comes_back() {
    let (server, mut sign) = (Server::giving(ok(TEA)), Sign::new());
    sign.open(&format!("source: '{}', refresh: 100ms, max_age: 500ms", server.url));
    server.give(answer("503 Busy", ""));
    if let Some(expiry) = sign.until(|reading| !reading.faults.is_empty()).next_change {
        std::thread::sleep(expiry.duration_since(Timestamp::now()).try_into().unwrap_or_default());
    }
    assert_eq!(shown(&sign.read()), "[]");
    server.give(ok(TEA));
    sign.until(|reading| shown(reading) == ROWS);
}

#[test]
fn a_damaged_copy_or_one_of_another_version_is_ignored_and_replaced() {
    for (from, to) in [("Tea,2", "Tea,9"), ("\"version\":1", "\"version\":2"), ("{", "")] {
        let (mut sign, server, keys) = offline();
        let copy = sign.stored_files().remove(0);
        let whole = fs::read_to_string(&copy).unwrap();
        fs::write(&copy, whole.replace(from, to)).unwrap();
        server.give(Vec::new());
        assert_eq!(shown(&sign.open(&keys)), "[]");
        server.give(answer("200 OK\nETag: \"1\"", TEA));
        sign = sign.reboot();
        assert_eq!(clean(&sign.open(&keys)), ROWS);
        assert_eq!(fs::read_to_string(&copy).unwrap(), whole);
    }
}

#[test]
fn a_store_that_cannot_be_written_is_a_warning() {
    let (server, mut sign) = (Server::giving(ok(TEA)), Sign::new());
    sign.write("state", "a file, where a folder should be");
    let reading = sign.open(&format!("source: '{}'", server.url));
    assert_warning(&reading, "cannot be stored");
    assert_eq!(shown(&reading), ROWS);
}

#[test]
fn a_reader_sees_only_whole_files_while_several_write() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("new/file");
    std::thread::scope(|scope| {
        for byte in 0..3 {
            let path = &path;
            scope.spawn(move || {
                for _ in 0..10 {
                    placard::store::write(path, &[byte; 100_000]).unwrap();
                    let found = fs::read(path).unwrap();
                    assert!(found == [found[0]; 100_000]);
                }
            });
        }
    });
    assert_eq!(path.parent().unwrap().read_dir().unwrap().count(), 1);
}
