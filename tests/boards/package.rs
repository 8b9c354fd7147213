//! The Debian packages, from installation to purge: arm64 on Debian 12, and amd64 on Debian 13.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use image::imageops::rotate180;
use tempfile::TempDir;

use crate::guest::Guest;
use crate::machine::{Architecture, Gpu, Kernel, Machine};
use crate::picture::{differing_pixels, rendered};
use crate::{eventually, in_checkout, prepared};

const SETTINGS: &str = "/etc/placard/settings.yaml";

fn package(architecture: Architecture) -> PathBuf {
    prepared(match architecture {
        Architecture::Amd64 => "PLACARD_DEB_AMD64",
        Architecture::Arm64 => "PLACARD_DEB_ARM64",
    })
}

fn bare_machine(architecture: Architecture) -> Machine {
    Machine { architecture, files: vec![package(architecture)], install_placard: false, ..Kernel::Stable.into() }
}

/// Packs `package` again in `folder`, as version 99.
fn later_version(package: &Path, folder: &Path) -> PathBuf {
    let (tree, later) = (folder.join("tree"), folder.join("later.deb"));
    assert!(Command::new("dpkg-deb").arg("--raw-extract").args([package, &tree]).status().unwrap().success());
    let control = tree.join("DEBIAN/control");
    fs::write(&control, fs::read_to_string(&control).unwrap().replace("Version: ", "Version: 99+")).unwrap();
    let mut pack = Command::new("dpkg-deb");
    assert!(pack.args(["--root-owner-group", "-Znone", "--build"]).args([&tree, &later]).status().unwrap().success());
    later
}

/// With no input, so that any question fails.
#[track_caller]
fn apt(guest: &mut Guest, arguments: &str) {
    guest.run(&format!("apt-get -y {arguments} </dev/null"));
}

fn state(guest: &mut Guest) -> String {
    guest.run("systemctl show placard --value -p ActiveState")
}

fn plays_from_installation_to_purge(architecture: Architecture, system: &str) {
    let scratch = TempDir::new().unwrap();
    let photo = rendered("still.yaml", "0s");
    assert!(differing_pixels(&photo, &rotate180(&photo)) > 0);
    photo.save(scratch.path().join("photo.png")).unwrap();
    let mut machine = bare_machine(architecture);
    machine.files.extend([scratch.path().join("photo.png"), later_version(&package(architecture), scratch.path())]);
    let mut guest = Guest::boot(machine);
    assert_eq!(guest.run(". /etc/os-release; echo $VERSION_ID $(uname -m)"), system);

    apt(&mut guest, "install /host/placard_*.deb");
    guest.wait_for_picture(&rendered(in_checkout("examples/welcome").to_str().unwrap(), "1h"));
    guest.run("journalctl --sync; journalctl -u placard | grep virgl");
    assert_eq!(guest.run("stat -c %U /proc/$(systemctl show placard --value -p MainPID)"), "placard");
    println!("{}", guest.run("set -o pipefail; systemd-analyze security --threshold=25 placard | tail -1"));
    let offered = guest.run(
        ". /usr/share/bash-completion/completions/placard
         COMP_WORDS=(placard ren) COMP_CWORD=1; _placard placard ren placard; echo $COMPREPLY",
    );
    assert_eq!(offered, "render");

    guest.run("setpriv --reuid=1000 --regid=1000 --groups=video install -m640 /host/photo.png /srv/placard/");
    guest.run("systemctl restart placard");
    guest.wait_for_picture(&photo);

    // The screen turns only if the upgrade keeps the setting and the photo, and restarts the player.
    let edited = guest.run(&format!("echo 'rotation: 180' >>{SETTINGS}; cat {SETTINGS}"));
    apt(&mut guest, "install /host/later.deb");
    guest.run("dpkg-query -W placard | grep -F 99+");
    guest.wait_for_picture(&rotate180(&photo));

    apt(&mut guest, "remove placard");
    assert_eq!(state(&mut guest), "inactive");
    assert_eq!(guest.run(&format!("cat {SETTINGS}")), edited);
    apt(&mut guest, "purge placard");
    assert_eq!(guest.run("find /etc /usr/{bin,share,lib/systemd} /var/{cache,lib/systemd} -name '*placard*'"), "");
    guest.run("test ! -e /var/lib/placard && cmp /host/photo.png /srv/placard/photo.png");
}

#[test]
#[ignore = "run by scripts/test-boards"]
fn arm64_plays_on_debian_12_from_installation_to_purge() {
    plays_from_installation_to_purge(Architecture::Arm64, "12 aarch64");
}

#[test]
#[ignore = "run by scripts/test-boards"]
fn amd64_plays_on_debian_13_from_installation_to_purge() {
    plays_from_installation_to_purge(Architecture::Amd64, "13 x86_64");
}

#[test]
#[ignore = "run by scripts/test-boards"]
fn installs_in_a_chroot_with_no_screen_and_beside_a_desktop() {
    let mut guest = Guest::boot(Machine { gpu: Gpu::Plain(vec![None]), ..bare_machine(Architecture::Amd64) });
    let reinstall = "install --reinstall /host/placard_*.deb";

    // As an image is built: with no /dev, /proc or systemd. The service then starts with the machine.
    guest.run("cp /host/placard_*.deb /placard.deb; mount --bind / /mnt; chroot /mnt dpkg -i /placard.deb");
    assert_eq!(state(&mut guest), "inactive");
    guest.run("systemctl daemon-reload; systemctl start multi-user.target");
    assert_eq!(state(&mut guest), "active");

    apt(&mut guest, reinstall);
    assert_eq!(state(&mut guest), "active");

    // A CEC adapter and a video device that come after the service are open to it, unlike other devices.
    guest.run("modprobe vivid; udevadm wait /dev/cec0 /dev/video0");
    let open = |device| format!("echo $$ >/sys/fs/cgroup/system.slice/placard.service/cgroup.procs; : <>{device}");
    guest.run(&open("/dev/cec0"));
    guest.run(&open("/dev/video0"));
    assert!(guest.try_run(&open("/dev/kmsg")).1.contains("Operation not permitted"));

    // The first to open a card is its master, as a desktop would be.
    guest.run("systemctl stop placard; systemd-run -p Type=exec -p StandardInput=file:/dev/dri/card0 sleep infinity");
    guest.run("echo on >/sys/class/drm/card0-Virtual-1/status");
    apt(&mut guest, reinstall);
    assert_eq!(state(&mut guest), "active");
    eventually(|| match guest.try_run("journalctl -u placard | grep 'holds the display'") {
        (0, _) => Ok(()),
        _ => Err("the player never found the display held".into()),
    });

    guest.run("systemctl disable --now placard");
    apt(&mut guest, reinstall);
    assert_eq!(state(&mut guest), "inactive");
    assert_eq!(guest.try_run("systemctl is-enabled placard").1, "disabled");
}
