//! Data on its whole way, from a server or a spreadsheet to the picture.

use std::fs;
use std::process::Command;

use image::{ImageFormat, RgbImage};
use tempfile::TempDir;

use crate::server::{Server, answer, ok};

struct Shop(TempDir);

impl Shop {
    fn with(show: &str) -> Self {
        let shop = Self(TempDir::new().unwrap());
        shop.write("show.yaml", show);
        shop
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    /// What it logs.
    #[track_caller]
    fn run(&self, arguments: &str) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_placard"));
        let output =
            command.current_dir(&self.0).args(arguments.split(' ')).env("no_proxy", "127.0.0.1").output().unwrap();
        let log = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{log}");
        log
    }

    fn render(&self, options: &str) -> (RgbImage, String) {
        let log = self.run(format!("render . -o .out.png {options}").trim());
        (image::open(self.0.path().join(".out.png")).unwrap().into_rgb8(), log)
    }
}

#[test]
fn a_feeds_pictures_show_also_once_the_server_has_gone() {
    const KEY: &str = "s3cr3tK3y";
    let mut red = std::io::Cursor::new(Vec::new());
    RgbImage::from_pixel(8, 8, [255, 0, 0].into()).write_to(&mut red, ImageFormat::Png).unwrap();
    let server = Server::new();
    let entry =
        |name| format!("<item><title>a</title><enclosure url='{}/{name}' type='image/png'/></item>", server.url);
    let feed = format!("<rss version='2.0'><channel>{}{}</channel></rss>", entry("gone"), entry("red"));
    server.choose(move |request| match request.split(' ').nth(1) {
        Some("/red") if !request.contains(KEY) => ok(red.get_ref()),
        Some("/feed") if request.contains(KEY) => ok(&feed),
        _ => answer("404 Not Found", ""),
    });
    let shop = Shop::with(&format!(
        "size: [8, 8]
data: {{ news: {{ source: '{}/feed', headers: {{ X-Key: '{{{{ screen.vars.key }}}}' }} }} }}
items: [{{ type: playlist, items: [{{ type: image, for_each: news, source: '{{{{ item.image }}}}' }}] }}]",
        server.url
    ));
    let options = format!("--var key={KEY} --state-dir state");
    let (online, log) = shop.render(&options);
    assert!(online.pixels().all(|pixel| pixel.0 == [255, 0, 0]) && log.contains("404"), "{log}");

    server.give(answer("503 Service Unavailable", ""));
    let (offline, log) = shop.render(&options);
    assert!(offline == online && log.contains("503") && !log.contains(KEY), "{log}");
    assert!(shop.render(&format!("--var key={KEY}")).0 != online, "without the state folder there is no copy");
    shop.run(&format!("play . --headless --for 0.2s --var key={KEY} --state-dir empty"));
}

#[test]
fn a_spreadsheet_as_it_is_saved_gives_the_screen_of_one_typed_out() {
    let column =
        |items: &str| format!("size: [480, 200]\nitems: [{{ type: group, layout: column, items: [{items}] }}]");
    let typed =
        Shop::with(&column("{ type: text, text: 'Crème 4,50' }, { type: text, text: 'Thé 12,00' }")).render("").0;
    let row = "{ type: text, for_each: \"menu | rejectattr('sold_out') | sort(attribute='price')\", text: '{{ item.name }} {{ item.price }}' }";
    let shop = Shop::with(&format!("data: {{ menu: {{ source: menu.csv }} }}\n{}", column(row)));
    let saved =
        "Carte du jour;;\r\n;;\r\n NAME ;Price;Sold Out\r\nThé;12,00;\r\n;;\r\nSoupe;3,00;x\r\nCrème;4,50;no\r\n";
    for bytes in [format!("\u{feff}{saved}").into_bytes(), encoding_rs::WINDOWS_1252.encode(saved).0.into_owned()] {
        shop.write("menu.csv", bytes);
        assert_eq!(shop.render(""), (typed.clone(), String::new()));
    }
}
