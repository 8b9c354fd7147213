//! The process that decodes pictures for a running player, as the kernel describes it.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use rustix::process::{Pid, Signal, kill_process};

use crate::sign::*;

const PROGRAM: &str = env!("CARGO_BIN_EXE_placard");

/// A player that has new pictures to decode all the time. It is killed when this is dropped.
struct Busy {
    player: Child,
    _sign: Sign,
}

impl Busy {
    /// It inherits a descriptor that is not closed by running a program, as a driver's may be.
    fn start(program: &str) -> Self {
        let mut sign = Sign::new("items: [{ type: folder, source: ., duration: 200ms }]");
        for index in 0..600 {
            sign = sign.with_picture(&format!("{index}.png"), [2, 2], |_, _| RED);
        }
        let line = format!("exec {program} play . --headless --size 16x16 7< show.yaml");
        let player = Command::new("sh").args(["-c", &line]).current_dir(sign.path("")).stderr(Stdio::null()).spawn();
        Self { player: player.unwrap(), _sign: sign }
    }

    /// The player's children that are ready for work.
    fn helpers(&self) -> Vec<i32> {
        let all = fs::read_dir("/proc").unwrap().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
        let is_ready = |&id: &i32| {
            fact(id, "status", "PPid:") == Some(self.player.id().to_string())
                && is_alive(id)
                && fact(id, "limits", "Max data size").is_some_and(|limit| limit != "unlimited")
        };
        all.filter(is_ready).collect()
    }

    fn helper(&self) -> i32 {
        eventually(|| self.helpers().pop())
    }

    fn replaces_its_helpers(&self) {
        self.helper();
        let killed = self.helpers();
        killed.iter().for_each(|&id| kill_process(Pid::from_raw(id).unwrap(), Signal::TERM).unwrap());
        eventually(|| self.helpers().into_iter().find(|id| !killed.contains(id)));
        assert!(!killed.into_iter().all(is_alive));
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        _ = self.player.kill().and_then(|()| self.player.wait());
    }
}

/// The word after `label` in one of the kernel's tables about a process.
fn fact(process: i32, table: &str, label: &str) -> Option<String> {
    let text = fs::read_to_string(format!("/proc/{process}/{table}")).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label)?.split_whitespace().next()).map(str::to_owned)
}

fn is_alive(process: i32) -> bool {
    fact(process, "status", "State:").is_some_and(|state| state != "Z")
}

#[track_caller]
fn eventually<T>(find: impl Fn() -> Option<T>) -> T {
    let mut tries = (0..3000).inspect(|_| thread::sleep(Duration::from_millis(20)));
    tries.find_map(|_| find()).expect("it never happened")
}

#[test]
fn a_helper_keeps_nothing_of_the_players_is_replaced_and_dies_with_it() {
    // A program that the loader was told to run cannot run itself again, as under an emulator.
    let maps = fs::read_to_string("/proc/self/maps").unwrap();
    let loader = maps.split_whitespace().find(|word| word.contains("/ld-linux")).unwrap();
    for program in [PROGRAM.to_owned(), format!("{loader} {PROGRAM}")] {
        let busy = Busy::start(&program);
        let helper = busy.helper();
        assert_eq!(fact(helper, "status", "Name:").unwrap(), "placard-decode");
        for descriptor in fs::read_dir(format!("/proc/{helper}/fd")).unwrap().flatten() {
            let target = fs::read_link(descriptor.path()).unwrap_or_default().display().to_string();
            let is_own =
                target == "/dev/null" || target.ends_with(".png") || target.starts_with("/proc") || target.is_empty();
            assert!(is_own || descriptor.file_name() == "0", "{program}: {target}");
        }
        busy.replaces_its_helpers();
        let helper = busy.helper();
        drop(busy);
        eventually(|| (!is_alive(helper)).then_some(()));
    }
}

#[test]
fn a_helper_at_work_dies_with_the_player() {
    let noise = "<filter id='f'><feTurbulence numOctaves='9'/></filter>";
    let patches = "<rect width='9' height='9' filter='url(#f)'/>".repeat(20_000);
    let svg = format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 9'>{noise}{patches}</svg>");
    let sign = Sign::empty().with_file("slow.svg", svg);
    let busy = Busy { player: sign.command("render slow.svg -o out.png").spawn().unwrap(), _sign: sign };
    let helper = busy.helper();
    let is_drawing = |entry: fs::DirEntry| fs::read_link(entry.path()).is_ok_and(|file| file.ends_with("slow.svg"));
    eventually(|| fs::read_dir(format!("/proc/{helper}/fd")).unwrap().flatten().position(is_drawing));
    drop(busy);
    let work = || fact(helper, "schedstat", "").filter(|_| is_alive(helper)).map(|time| time.parse::<u64>().unwrap());
    let before = work().unwrap_or(0);
    eventually(|| {
        let now = work();
        assert!(now.is_none_or(|now| now - before < 1_000_000_000), "it worked on for a second");
        now.is_none().then_some(())
    });
}

#[test]
fn a_helper_starts_after_an_upgrade_has_replaced_the_program() {
    let folder = tempfile::tempdir_in(Path::new(PROGRAM).parent().unwrap()).unwrap();
    let program = folder.path().join("placard");
    fs::hard_link(PROGRAM, &program).unwrap();
    let busy = Busy::start(program.to_str().unwrap());
    busy.helper();
    fs::remove_file(&program).unwrap();
    fs::write(&program, "another version").unwrap();
    busy.replaces_its_helpers();
    assert_eq!(fs::read(format!("/proc/{}/cmdline", busy.helper())).unwrap(), b"placard-decode\0");
}
