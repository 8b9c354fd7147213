//! RSS, Atom and Media RSS.

use placard::template::date_time;

use crate::server::{Server, answer};
use crate::*;

fn rss(item: &str) -> String {
    format!(
        "<rss version='2.0' xmlns:media='http://search.yahoo.com/mrss/'><channel><item>{item}</item></channel></rss>"
    )
}

#[track_caller]
fn first(reading: &Reading, key: &str) -> String {
    clean(reading);
    spelt(&reading.values["it"].get_item_by_index(0).unwrap().get_attr(key).unwrap())
}

#[test]
fn public_feeds_come_out_as_plain_text() {
    let Some(corpus) = std::env::var_os("PLACARD_CORPUS") else {
        return eprintln!("skipped: PLACARD_CORPUS does not name a folder of sample files");
    };
    for (name, title, summary, image, date) in [
        (
            "atom_example_2",
            "Will someone plz dump",
            "OrbitBeyond begone: Getting to the Moon is hard NASA",
            "~",
            "2019-07-31T11:54:28Z",
        ),
        (
            "atom_mediarss_youtube_1",
            "Navigating with",
            "v=znSN7ZFIaOg&ab_channel",
            "hqdefault.jpg",
            "2020-12-22T19:15:01Z",
        ),
        ("rss_0.91_encoding_1", "bash - Expansão de Parâmetros", "Expansão", "~", ""),
        ("rss_1.0_biorxiv", "Complete genome of", "Colletotrichum destructivum (Cd)", "~", "2023-12-16T00:00:00Z"),
        ("rss_2.0_bbc", "Marcus Aurelius", "Melvyn Bragg", "~", "2021-02-25T10:15:00Z"),
        ("rss_2.0_encoding_1", "Revolução nas telas", "as três cores", "nanofotonica-3.jpg", "2020-08-13T09:57:55Z"),
        ("rss_2.0_spiegel", "07.02. – die Woc", "der SPIEGEL-Redaktion. See", "image.jpg", "2021-02-06T23:01:00Z"),
        (
            "rss_2.0_vimeo_media",
            "Oregon Harvest",
            "you'll want to mark on your calendar!",
            "d_960",
            "2024-09-27T16:29:11Z",
        ),
    ] {
        let reading = read("feed", fs::read(Path::new(&corpus).join(format!("feeds/{name}.xml"))).unwrap());
        let [found_title, found_summary] = ["title", "summary"].map(|key| first(&reading, key));
        assert!(found_title.starts_with(title), "{found_title}");
        assert!(found_summary.contains(summary) && !found_summary.contains(['<', '\n']), "{found_summary}");
        assert!(first(&reading, "image").contains(image), "{}", shown(&reading));
        assert!(first(&reading, "link").starts_with("http"), "{}", shown(&reading));
        assert_eq!(first(&reading, "date"), spelt(&Value::from(date.parse().ok().map(date_time))), "{name}");
    }
}

#[test]
fn markup_is_resolved_and_what_only_resembles_it_stays() {
    for (key, item, text) in [
        ("title", "<title>Tea & cake</title>", "Tea & cake"),
        ("link", "<link><![CDATA[http://a.test/?a&b]]>&c</link>", "http://a.test/?a&b&c"),
        (
            "title",
            "<title>Fish &amp;amp; <![CDATA[<b>chips</b> &eacute;&#8217;]]>&nbsp;!</title>",
            "Fish & chips é’\u{a0}!",
        ),
        (
            "title",
            "<title>AT&amp;T: 1 &lt; 2, a&lt;b, Vec&lt;T&gt; &amp;copy=1</title>",
            "AT&T: 1 < 2, a<b, Vec<T> &copy=1",
        ),
        (
            "summary",
            "<description><![CDATA[<style>p{}</style><p>O<i>n</i>e</p><p>two<br>3</p><script>a<b</script>]]></description>",
            "One two 3",
        ),
    ] {
        assert_eq!(first(&read("feed", rss(item)), key), text);
    }
    let atom = "<feed xmlns='http://www.w3.org/2005/Atom'><entry><title>The &lt;b&gt; tag</title></entry></feed>";
    assert_eq!(first(&read("feed", atom), "title"), "The <b> tag");
}

#[test]
fn an_atom_entry_is_read_whatever_its_prefixes() {
    let atom = "<a:feed xmlns:a='http://www.w3.org/2005/Atom' xml:base='http://a.test/news/'><a:title>All</a:title><a:entry>\
        <a:source><a:title>Elsewhere</a:title></a:source><a:title>Tea</a:title><a:author><a:name>Kitchen</a:name></a:author>\
        <a:link rel='edit' href='e'/><a:link href='1?a&amp;b'/><m:thumbnail xmlns:m='http://search.yahoo.com/mrss/' url='t'/>\
        <a:content type='xhtml'><div xmlns='http://www.w3.org/1999/xhtml'>Hot<br/>&lt;<b>3</b></div></a:content>\
        </a:entry></a:feed>";
    let entry = "title: Tea, summary: Hot <3, link: http://a.test/news/1?a&b, image: http://a.test/news/t, date: ~";
    assert_eq!(clean(&read("feed", atom)), format!("[{{{entry}, author: Kitchen, id: http://a.test/news/1?a&b}}]"));
}

#[test]
fn dates_are_read_as_feeds_write_them() {
    let dated = |date: &str| read("feed", rss(&format!("<pubDate>{date}</pubDate>")));
    for date in [
        "Mon, 01 Mar 2027 08:05:00 GMT",
        " Di, 1 March 2027 9:05 CET ",
        "01 Mar 27 03:05:00 EST",
        "Mon, 01 Mar 2027 13:35:00 +05:30",
        "2027-03-01T09:05:00.000+0100",
        "2027-03-01 08:05:00",
    ] {
        assert_eq!(
            evaluated(dated(date), "{{ it[0].date | datetime('%F %R') }}").unwrap(),
            "2027-03-01 08:05",
            "{date}"
        );
    }
    assert_eq!(first(&dated("Soon"), "date"), "~");
}

#[test]
fn the_best_picture_is_taken_and_is_never_a_path() {
    for (item, image) in [
        (
            "<media:thumbnail url='http://a.test/s' width='60'/><media:thumbnail url='http://a.test/l' width='600'/>",
            "http://a.test/l",
        ),
        (
            "<media:thumbnail url='http://a.test/s'/><media:content url='http://a.test/full' medium='image'/>",
            "http://a.test/full",
        ),
        ("<enclosure url='http://a.test/a.mp3' type='audio/mpeg'/>", "~"),
        ("<enclosure url='http://a.test/a' type='image/png'/>", "http://a.test/a"),
        (
            "<link>http://a.test/n/1</link><description>&lt;img src=t width=1>&lt;img src='../a.png'></description>",
            "http://a.test/a.png",
        ),
        ("<description>&lt;img src='/srv/private.png'></description>", "~"),
        ("<media:thumbnail url='file:///srv/private.png'/>", "~"),
    ] {
        assert_eq!(first(&read("feed", rss(item)), "image"), image, "{item}");
    }
}

#[test]
fn a_server_may_name_the_encoding_and_links_are_relative_to_it() {
    let feed = rss("<title>Чай</title><link>/tea</link>");
    let server =
        Server::giving(answer("200 OK\nContent-Type: text/xml; charset=koi8-r", encoding_rs::KOI8_R.encode(&feed).0));
    let reading = Sign::new().open(&format!("source: '{}/feed?key=1'", server.url));
    assert_eq!([first(&reading, "title"), first(&reading, "link")], ["Чай".to_owned(), format!("{}/tea", server.url)]);
}

#[test]
fn no_part_of_a_feed_passes_for_the_whole() {
    let feed = rss("<title>Thé</title><description><![CDATA[<p>hot</p>]]></description>");
    for end in 0..feed.len() {
        assert!(!read("feed.xml", &feed.as_bytes()[..end]).faults.is_empty(), "{end}");
    }
    assert_fault(&read("feed", rss(&"<media:group>".repeat(50_000))), "nested more than 64 deep");
    assert_fault(&read("it.xml", "<?xml version='1.0'?><Error>Denied</Error>"), "not an RSS or Atom feed");
}
