use std::any::Any;
use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::symlink;
use std::path::Path;

use tempfile::TempDir;

use super::*;
use crate::player::Output;
use crate::scene::Item;
use crate::scene::items::{Image, Playlist, Text};

/// A director, and what it has sent last.
struct Playing {
    director: Director,
    updates: Updates,
    content: Content,
}

fn start(path: &Path, state: &Path) -> Result<Playing, Error> {
    let outputs = vec![Output { content: path.into(), ..Output::default() }];
    let settings = Settings { outputs, state_dir: Some(state.into()), ..Settings::default() };
    let (start, updates) = (Start { headless: true, ..Start::default() }, Updates::default());
    let (director, mut opening) = Director::start(&settings, &start, updates.clone())?;
    Ok(Playing { director, updates, content: opening.contents.remove(0) })
}

fn words(item: &Item) -> Vec<String> {
    let kind = &*item.kind as &dyn Any;
    let entries = kind.downcast_ref().map_or(&[][..], Playlist::entries).iter().flat_map(|entry| words(&entry.item));
    let text = kind.downcast_ref::<Text>().map(|text| text.text.to_string());
    let picture = kind.downcast_ref::<Image>().map(|it| it.source.path.file_name().unwrap().display().to_string());
    text.into_iter().chain(picture).chain(entries).collect()
}

impl Playing {
    /// Its texts and the names of its pictures.
    fn words(&self) -> String {
        self.content.items.iter().flat_map(words).collect::<Vec<_>>().join(" ")
    }

    /// Waits for the very next content, so that a flash of anything else fails the test.
    #[track_caller]
    fn next(&mut self) -> String {
        let begun = Instant::now();
        loop {
            if let Some(content) = self.updates.take().remove(&0).and_then(|update| update.content) {
                self.content = content;
                return self.words();
            }
            assert!(begun.elapsed() < Duration::from_secs(120), "nothing has come after `{}`", self.words());
            thread::sleep(Duration::from_millis(2));
        }
    }
}

fn folders() -> [TempDir; 2] {
    [(); 2].map(|()| TempDir::new().unwrap())
}

fn text(words: &str) -> String {
    format!("items: [{{ type: text, text: '{words}' }}]")
}

fn png(shade: u8) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::GrayImage::from_pixel(8, 8, [shade].into()).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

#[test]
fn every_way_of_saving_is_followed() {
    let [root, state] = folders();
    let at = |name: &str| root.path().join(name);
    for folder in ["one", "two", "three"] {
        fs::create_dir(at(folder)).unwrap();
        fs::write(at(folder).join("show.yaml"), text(folder)).unwrap();
    }
    symlink("one", at("current")).unwrap();
    let mut playing = start(&at("current"), state.path()).unwrap();
    fs::write(at("one/show.yaml"), text("in place")).unwrap();
    assert_eq!(playing.next(), "in place");
    fs::write(at("one/.show.tmp"), text("renamed")).unwrap();
    fs::rename(at("one/.show.tmp"), at("one/show.yaml")).unwrap();
    assert_eq!(playing.next(), "renamed");
    symlink("two", at("next")).unwrap();
    fs::rename(at("next"), at("current")).unwrap();
    assert_eq!(playing.next(), "two");
    fs::rename(at("two"), at("old")).unwrap();
    fs::rename(at("three"), at("two")).unwrap();
    assert_eq!(playing.next(), "three");
}

#[test]
fn a_broken_edit_leaves_the_last_good_show_with_live_data_also_after_a_restart() {
    let [root, state] = folders();
    let write = |name: &str, text: &str| fs::write(root.path().join(name), text).unwrap();
    write("menu.csv", "name,price\nTea,2.50");
    write("parts.yaml", "components: { row: { item: { type: text, text: '{{ menu[0].price }}' } } }");
    write("show.yaml", "include: parts.yaml\ndata: { menu: { source: menu.csv } }\nitems: [{ type: row }]");
    let mut playing = start(root.path(), state.path()).unwrap();
    assert_eq!(playing.words(), "2.50");
    write("parts.yaml", "components: [");
    write("menu.csv", "name,price\nTea,2.70");
    assert_eq!(playing.next(), "2.70");

    drop(playing);
    write("show.yaml", "");
    assert!(start(root.path(), TempDir::new().unwrap().path()).is_err());
    let mut playing = start(root.path(), state.path()).unwrap();
    assert_eq!(playing.words(), "2.70");
    write("show.yaml", &text("mended"));
    assert_eq!(playing.next(), "mended");
}

#[test]
fn a_copy_that_is_stored_in_the_first_format_opens() {
    let [root, state] = folders();
    fs::write(root.path().join("show.yaml"), "items: [").unwrap();
    let copy = state.path().join("shows").join(crate::data::name_for(root.path())).join("last-good.json");
    crate::store::write(&copy, br#"[1,{"show.yaml":"items: [{ type: text, text: kept }]"}]"#).unwrap();
    assert_eq!(start(root.path(), state.path()).unwrap().words(), "kept");
}

#[test]
fn pictures_count_once_they_are_whole() {
    let [root, state] = folders();
    let at = |name: &str| root.path().join(name);
    fs::write(at("a.png"), png(0)).unwrap();
    let mut playing = start(root.path(), state.path()).unwrap();
    fs::create_dir(at("sub")).unwrap();
    fs::write(at("sub/b.png"), png(1)).unwrap();
    assert_eq!(playing.next(), "a.png b.png");

    // Both are whole but still open, so only the watch can tell.
    let first = |playing: &Playing| {
        (&*playing.content.items[0].kind as &dyn Any).downcast_ref::<Playlist>().unwrap().entries()[0].item.clone()
    };
    let before = first(&playing);
    let open = ["a.png", "sub/c.png"].map(|name| {
        let mut file = File::create(at(name)).unwrap();
        file.write_all(&png(2)).unwrap();
        file
    });
    fs::remove_file(at("sub/b.png")).unwrap();
    assert_eq!((playing.next().as_str(), first(&playing) == before), ("a.png", true));
    let [replaced, added] = open;
    drop(added);
    assert_eq!(playing.next(), "a.png c.png");
    drop(replaced);
    assert_eq!((playing.next().as_str(), first(&playing) == before), ("a.png c.png", false));
}

#[test]
fn the_screen_and_the_time_are_followed() {
    let [root, state] = folders();
    fs::write(root.path().join("show.yaml"), text("{{ screen.width }}")).unwrap();
    let mut playing = start(root.path(), state.path()).unwrap();
    assert_eq!(playing.words(), "1920");
    playing.director.give(Order::Screen(0, UVec2::new(480, 640)));
    assert_eq!(playing.next(), "1080");
    fs::write(root.path().join("show.yaml"), text("{{ now.second }}")).unwrap();
    assert_ne!(playing.next(), playing.next());
}
