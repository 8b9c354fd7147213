//! What PATH may be, and the files that a show names.

use std::os::unix::fs::symlink;

use placard::media::Fit;
use placard::scene::items::{Image, Playlist, Rectangle, Transition};
use placard::show::Severity::{Error, Warning};
use placard::show::{self, Show};

use crate::{Site, kind, only, seconds};

fn slides(site: &Site, show: &Show) -> Vec<String> {
    let sources =
        kind::<Playlist>(&show.content.items[0]).entries().iter().map(|entry| &kind::<Image>(&entry.item).source);
    sources.map(|source| source.path.strip_prefix(site.path()).unwrap().display().to_string()).collect()
}

#[test]
fn a_folder_plays_in_natural_order() {
    let names = [
        "1.png",
        "02.JPG",
        "9.png",
        "010.jpeg",
        "a.png",
        "a 2.png",
        "B/2.png",
        "B/10.png",
        "c.png",
        "Éclair.png",
        "v1.9/a.png",
        "v1.10/a.png",
    ];
    let site = Site::with_pictures(&names);
    let show = show::load(site.path()).unwrap();
    assert_eq!(slides(&site, &show), names);
    let entry = &kind::<Playlist>(&show.content.items[0]).entries()[0];
    assert_eq!((entry.duration, entry.transition), (seconds(10.0), Transition::fade(seconds(1.0))));
    assert_eq!((kind::<Image>(&entry.item).fit, show.content.size), (Fit::Contain, None));
}

#[test]
fn clutter_is_passed_over_silently_and_other_media_with_a_warning() {
    let site = Site::with_pictures(&["a.jpg", ".thumbnails/a.png", "@eaDir/a.jpg/thumb.jpg", "$Recycle.Bin/b.jpg"]);
    for name in ["._a.jpg", ".DS_Store", "Thumbs.db", "desktop.ini", "notes.txt", "__MACOSX/c.mov", "promo.AVI"] {
        site.write(name, "x");
    }
    let show = show::load(site.path()).unwrap();
    assert_eq!(slides(&site, &show), ["a.jpg"]);
    only(&show.warnings, Warning, &["promo.AVI", "convert it to MP4"]);
}

#[test]
fn links_are_followed_but_not_round_in_circles() {
    let site = Site::with_pictures(&["ads/sub/a.png", "other/b.png", "private.png"]);
    let ads = site.path().join("ads");
    for (target, link) in
        [("..", "up"), (".", "sub/self"), ("..", "sub/up"), ("../other", "z"), ("nothing", "gone.png")]
    {
        symlink(target, ads.join(link)).unwrap();
    }
    let show = show::load(&ads).unwrap();
    assert_eq!(slides(&site, &show), ["ads/sub/a.png", "ads/z/b.png"]);
    only(&show.warnings, Warning, &["cannot read", "gone.png"]);
}

#[test]
fn a_folder_with_a_show_plays_that() {
    for name in ["show.yaml", "show.yml", "show.json"] {
        let site = Site::with_pictures(&["a.png"]);
        site.write(name, r#"{"items": [{"type": "rect"}]}"#);
        kind::<Rectangle>(&show::load(site.path()).unwrap().content.items[0]);
    }
    let site = Site::with_pictures(&["a.png"]);
    site.write("show.yaml.txt", "items: []");
    only(&show::load(site.path()).unwrap().warnings, Warning, &["show.yaml.txt", "must be named"]);
}

#[test]
fn one_picture() {
    let site = Site::with_pictures(&["a.png"]);
    let path = site.path().join("a.png");
    assert_eq!(*kind::<Image>(&show::load(&path).unwrap().content.items[0]).source.path, path);
    assert!(show::check(&path).is_empty());
}

#[test]
fn a_path_with_nothing_to_play_is_an_error() {
    let site = Site::with_pictures(&["photos/beach.png"]);
    site.write("empty/notes.txt", "");
    site.write("film.mp4", "");
    for (name, words) in [
        ("empty", &["no pictures", "show.yaml"]),
        ("fotos", &["does not exist", "a folder"]),
        ("photo", &["does not exist", "did you mean `photos`"]),
        ("photos/beech.png", &["does not exist", "did you mean `beach.png`"]),
        ("film.mp4", &["cannot show", "film.mp4"]),
    ] {
        only(&show::load(&site.path().join(name)).unwrap_err(), Error, words);
    }
}

#[test]
fn an_unusable_file_fails_the_check_but_lets_the_rest_play() {
    let site = Site::with_pictures(&["Photos/beach.png"]);
    site.write("empty/notes.txt", "");
    site.write("talk.pptx", "");
    for (keys, words) in [
        ("type: image, source: Photos/beech.png", "did you mean `beach.png`"),
        ("type: image, source: Photos/beach.jpg", "did you mean `beach.png`"),
        ("type: image, source: photos/beach.png", "did you mean `Photos`"),
        ("type: image, source: Photos", "`type: folder`"),
        ("type: image, source: talk.pptx", "export it as PDF"),
        ("type: image, source: Photos/beach.png, page: 2", "there is no page 2"),
        ("type: folder, source: empty", "no pictures"),
    ] {
        let content = format!("items:\n  - {{ type: rect }}\n  - {{ {keys} }}");
        assert_eq!(only(&site.check(&content), Error, &[words]).position().unwrap().0, 3);
        let show = site.load(&content).unwrap();
        only(&show.warnings, Warning, &[words]);
        assert_eq!(show.content.items.len(), 2);
    }
}

#[test]
fn only_the_check_decodes_and_it_reports_each_file_once() {
    let site = Site::with_pictures(&["ads/1.png", "ads/2.png", "ads/3.jpg"]);
    let whole = std::fs::read(site.path().join("ads/2.png")).unwrap();
    let mut damaged = whole.clone();
    damaged[whole.len() - 24..whole.len() - 16].fill(0xff);
    site.write("ads/2.png", damaged);
    let content = "items:\n  - { type: image, source: ./ads/2.png }\n  - { type: folder, source: ads }";
    assert!(site.load(content).unwrap().warnings.is_empty());
    assert_eq!(only(&site.check(content), Error, &["cannot show", "2.png"]).position(), Some((2, 28)));
    only(&show::check(&site.path().join("ads")), Error, &["cannot show", "2.png"]);
}

#[test]
fn the_check_warns_of_a_missing_font() {
    let problems = Site::new().check("items: [{ type: text, text: a, font: No Such Family }]");
    only(&problems, Warning, &["No Such Family", "not installed"]);
}

#[test]
fn backslashes_separate_folders() {
    let site = Site::with_pictures(&["ads/new.png"]);
    let show = site.load(r"items: [{ type: image, source: ads\new.png }]").unwrap();
    assert_eq!(*kind::<Image>(&show.content.items[0]).source.path, site.path().join("ads/new.png"));
}
