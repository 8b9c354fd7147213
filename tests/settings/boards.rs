//! Board configs, and detection. The device trees' names are Linux 6.12's, and the renderers' are Mesa 25's.

use placard::board::{Catalog, Clue, Machine};

use crate::*;

pub(crate) const OWN_BOARD: &str = r#"compatible: ["acme,sign"]
renderers: [Vivante]
max_texture_side: 1024
memory: 0.5GiB
largest_mode: 1280x720
pixels_per_second: 1e8
vertices_per_second: 1000000
quirks: [no_plane_scaling]
"#;

fn built_in() -> Catalog {
    Catalog::read(&[]).0
}

fn machine(compatible: &str) -> Machine {
    Machine::parse(&(compatible.replace(' ', "\0") + "\0"), "")
}

#[test]
fn every_file_in_the_checkout_is_built_in_and_has_no_mistake() {
    let (catalog, problems) = Catalog::read(&[]);
    assert!(problems.is_empty(), "{problems}");
    let files = fs::read_dir(in_checkout("board-configs")).unwrap().map(|entry| entry.unwrap().file_name());
    let mut files: Vec<_> = files.map(|name| name.into_string().unwrap()).collect();
    files.sort();
    assert_eq!(catalog.boards().map(|board| format!("{}.yaml", board.name)).collect::<Vec<_>>(), files);
    let quirks = catalog.named("qemu", &Machine::default()).unwrap().quirks;
    assert!(quirks.shared_gpu && quirks.no_plane_scaling);
}

#[test]
fn the_device_tree_decides_whatever_draws() {
    for (compatible, name) in [
        ("raspberrypi,3-model-b-plus brcm,bcm2837", "pi3"),
        ("raspberrypi,model-zero-2-w brcm,bcm2837", "pi3"),
        ("raspberrypi,4-model-b brcm,bcm2711", "pi4"),
        ("raspberrypi,400 brcm,bcm2711", "pi4"),
        ("raspberrypi,5-model-b brcm,bcm2712", "pi5"),
        ("pine64,pine64-plus allwinner,sun50i-a64", "a64"),
        ("xunlong,orangepi-one-plus allwinner,sun50i-h6", "h6"),
        ("pine64,rock64 rockchip,rk3328", "rk3328"),
        ("pine64,rockpro64-v2.1 pine64,rockpro64 rockchip,rk3399", "rk3399"),
        ("pine64,quartz64-a rockchip,rk3566", "rk356x"),
        ("radxa,rock3a rockchip,rk3568", "rk356x"),
        ("radxa,rock-5b rockchip,rk3588", "rk3588"),
        ("xunlong,orangepi-5 rockchip,rk3588s", "rk3588"),
        ("linux,dummy-virt", "qemu"),
    ] {
        for renderer in [None, Some("Mali400")] {
            let (board, clue) = built_in().detect(&machine(compatible), renderer);
            assert_eq!(board.name, name);
            assert_eq!(clue, Clue::DeviceTree(compatible.rsplit(' ').next().unwrap().into()));
        }
    }
}

#[test]
fn an_unknown_board_is_known_by_its_gpu() {
    // Its chip's name starts with that of the H6.
    let unknown = machine("xunlong,orangepi-zero2 allwinner,sun50i-h616");
    assert_eq!(built_in().detect(&unknown, None).1, Clue::None);
    for (renderer, name) in [
        ("VC4 V3D 2.1", "pi3"),
        ("V3D 4.2.14.0", "pi4"),
        ("V3D 7.1.7.0", "pi5"),
        ("Mali400", "a64"),
        ("Mali450", "rk3328"),
        ("Mali-T760 (Panfrost)", "h6"),
        ("Mali-G31 (Panfrost)", "h6"),
        ("Mali-T860 (Panfrost)", "rk3399"),
        ("Mali-G52 r1 (Panfrost)", "rk356x"),
        ("Mali-G610 (Panfrost)", "rk3588"),
        ("virgl (Mali-G610 (Panfrost))", "qemu"),
        ("llvmpipe (LLVM 19.1.7, 256 bits)", "generic"),
    ] {
        assert_eq!(built_in().detect(&unknown, Some(renderer)).0.name, name, "{renderer}");
    }
}

#[test]
fn memory_follows_the_real_cma_only_on_the_board_itself() {
    let with_cma = |compatible: &str, mebibytes: usize| {
        let meminfo = format!("MemTotal:  926816 kB\nCmaTotal:  {} kB\nCmaFree:  12 kB\n", mebibytes * 1024);
        Machine::parse(compatible, &meminfo)
    };
    let detected = |machine| built_in().detect(&machine, None).0.memory >> 20;
    let asked = |machine| built_in().named("pi3", &machine).unwrap().memory >> 20;
    let (pi3, pi4) = ("brcm,bcm2837\0", "brcm,bcm2711\0");
    assert_eq!([64, 256, 16, 0].map(|cma| detected(with_cma(pi3, cma))), [42, 234, 0, 42]);
    assert_eq!([asked(with_cma(pi3, 256)), asked(with_cma(pi4, 512))], [234, 42]);
    assert_eq!(detected(with_cma(pi4, 64)), detected(with_cma(pi4, 512)));
}

#[test]
fn a_file_adds_a_board_or_replaces_one_and_a_bad_file_is_left_out() {
    let own = |compatible: &str| OWN_BOARD.replace("acme,sign", compatible);
    let shared = Folder::with(&[("acme.yaml", &own("acme,old")), ("pi4.yaml.dpkg-old", "["), ("._pi4.yaml", "[")]);
    let local = Folder::with(&[
        ("acme.yaml", OWN_BOARD),
        ("a-pi.yml", &own("brcm,bcm2712")),
        ("pi3.yaml", &OWN_BOARD.replace("memory", "memroy")),
    ]);
    let (catalog, problems) = Catalog::read(&[shared.path(), Path::new("/nonexistent"), local.path()]);
    assert_one_error(&problems, 4, "did you mean `memory`?");

    let detect = |compatible| catalog.detect(&machine(compatible), None).0;
    let acme = detect("acme,sign rockchip,rk3568");
    assert_eq!((acme.name.as_str(), acme.memory, acme.max_texture_side), ("acme", 512 << 20, 1024));
    assert!(acme.quirks.no_plane_scaling && !acme.quirks.shared_gpu);
    assert_eq!(["acme,old", "brcm,bcm2712", "brcm,bcm2837"].map(|name| detect(name).name), ["generic", "a-pi", "pi3"]);
}

#[test]
fn mistakes_in_a_board_are_named() {
    for (right, wrong, line, words) in [
        ("0.5GiB", "256", 4, "such as `256MiB`"),
        ("memory: 0.5GiB", "", 1, "needs `memory`"),
        ("1280x720", "720p", 5, "not a size"),
        ("1e8", "0", 6, "out of range"),
        ("no_plane_scaling", "no-plane-scale", 8, "did you mean `no_plane_scaling`?"),
        ("[Vivante]", "['']", 2, "empty"),
        ("acme,sign", "sign", 1, "vendor and the chip"),
    ] {
        let folder = Folder::with(&[("acme.yaml", &OWN_BOARD.replace(right, wrong))]);
        let (catalog, problems) = Catalog::read(&[folder.path()]);
        assert_one_error(&problems, line, words);
        assert_eq!(catalog.named("acme", &Machine::default()), None);
    }
}
