//! Files that change, and what a show may say about them.

use std::sync::Arc;

use jiff::SignedDuration;

use crate::*;

const TEA: &str = "Name,Price,Note\nTea,2,hot\n";
const ROWS: &str = "[{name: Tea, price: 2, note: hot}]";

fn after_writing(sign: &mut Sign, bytes: &[u8]) -> Reading {
    sign.write("it.csv", bytes);
    sign.sources.reread(&|_| false);
    sign.read()
}

#[test]
fn a_value_stays_the_same_object_until_its_file_says_something_else() {
    let list = |reading: Reading| reading.values["it"].downcast_object::<Vec<Value>>().unwrap();
    let mut sign = Sign::new();
    sign.write("it.csv", TEA);
    let first = list(sign.open("source: it.csv"));
    assert!(Arc::ptr_eq(&first, &list(sign.open("source: it.csv"))));
    assert!(Arc::ptr_eq(&first, &list(after_writing(&mut sign, TEA.as_bytes()))));

    sign.write("it.csv", TEA.replace('2', "3"));
    sign.sources.reread(&|_| true);
    assert_eq!(clean(&sign.read()), ROWS);
    sign.sources.reread(&|_| false);
    assert_eq!(clean(&sign.read()), ROWS.replace('2', "3"));
    assert_eq!(clean(&after_writing(&mut sign, b"Name,Price,Note")), "[]");
}

#[test]
fn a_broken_or_half_written_file_leaves_the_last_good_rows_even_across_a_restart() {
    let mut sign = Sign::new();
    sign.write("it.csv", TEA);
    sign.open("source: it.csv");
    for (bytes, words) in [
        (&b""[..], "it is empty"),
        (b"Name,Pri", "in place of the data"),
        (b"Name,Price,Note\nTea,2,hot\nCake,3.", "ends in the middle of row 3"),
        (b"Name,Price,Note\nTea,2,\"hot, swe", "never closed"),
        (b"Name,Price,Note\nTh\xc3\xa9,2,br\xc3", "cut off"),
        (b"Name,Price,Note\nTea,2,\0\0\0\0\0\0", "partly written"),
        (b"\n<!-- x -->\n<!DOCTYPE html><title>Sign in</title>", "web page"),
    ] {
        let reading = after_writing(&mut sign, bytes);
        assert_fault(&reading, words);
        assert_eq!(shown(&reading), ROWS);
    }
    let mut sign = sign.reboot();
    assert_eq!(shown(&sign.open("source: it.csv")), ROWS);
    assert_eq!(clean(&after_writing(&mut sign, b"Dish\nSoup\n")), "[{dish: Soup}]");
}

#[test]
fn a_missing_file_is_an_empty_list_until_it_comes() {
    let mut sign = Sign::new();
    sign.write("It.csv", TEA);
    let reading = sign.open("source: it.csv");
    assert_fault(&reading, "does not exist; did you mean `It.csv`?");
    assert_eq!(shown(&reading), "[]");
    assert_eq!(clean(&after_writing(&mut sign, TEA.as_bytes())), ROWS);
    assert_fault(&sign.open("source: ."), "not a file");
}

#[test]
fn a_file_that_is_no_longer_updated_passes_its_max_age() {
    let mut sign = Sign::new();
    sign.write("it.csv", TEA);
    let reading = sign.open("source: it.csv, max_age: 1h");
    let expiry = reading.freshness["it"].fetched.unwrap() + SignedDuration::from_hours(1);
    assert_eq!(reading.next_change, Some(expiry));
    assert_eq!(shown(&sign.sources.read(expiry - SignedDuration::from_secs(1))), ROWS);
    assert_eq!(shown(&sign.sources.read(expiry)), "[]");
}

#[test]
fn mistakes_in_a_declaration_are_explained() {
    for (keys, words) in [
        ("sorce: a.csv", "did you mean `source`?"),
        ("source: a.csv, format: xslx", "did you mean `xlsx`?"),
        ("source: 'ftp://example.com/a'", "only `http` and `https`"),
        ("source: www.example.com/a", "looks like a URL"),
        ("source: 'C:\\menu.csv'", "Windows"),
        ("source: a.csv, refresh: 0", "from `100ms`"),
        ("source: a.csv, headers: { Key: {} }", "either `env` or `file`"),
        ("source: a.csv, headers: { Range: a }", "sets the header `range` itself"),
    ] {
        let problems = Declaration::parse(&format!("{{ {keys} }}"), Path::new("")).unwrap_err().to_string();
        assert!(problems.contains(words), "{problems}");
    }
}

#[test]
fn no_damage_to_a_file_crashes_its_reader() {
    let feed = "<rss version='2.0'><channel><item><title>é &amp; <![CDATA[<b>€</b>]]></title></item></channel></rss>";
    let samples = [
        ("it.csv", "sep=;\nMenü\nName;Preis;\n\"Thé; \"\"vert\"\"\";1.234,50 €\n ;4,5;\n"),
        ("it.json", r#"{"é": [4.50, -1e3, "\ud83c\udf70", {"b": null}]}"#),
        ("it.yaml", "a: &a [é, 4.50]\nb: { c: *a, d: \"x\" }\n"),
        ("it.xml", feed),
    ];
    let (mut random, mut sign) = (fastrand::Rng::with_seed(1), Sign::new());
    for (name, text) in samples.into_iter().cycle().take(2000) {
        let mut characters: Vec<_> = text.chars().collect();
        for _ in 0..random.usize(1..6) {
            let (from, to) = (random.usize(..characters.len()), random.usize(..characters.len()));
            if random.bool() { characters.insert(to, characters[from]) } else { _ = characters.remove(to) }
        }
        let text = String::from_iter(characters);
        sign.write(name, &text);
        sign.sources = Sources::new(None, || {});
        assert!(!fault(&sign.open(&format!("source: {name}"))).contains("crashed"), "{text}");
    }
}
