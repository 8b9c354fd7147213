//! Templates, `for_each`, state and components, as they become items.

use placard::scene::items::{Absent, Image, Playlist, Rectangle, Text};
use placard::scene::{Item, Length};
use placard::show::Severity::{Error, Warning};
use placard::show::{Device, Purpose, Script, Show};
use placard::units::Vec2;

use crate::{Site, kind, load, only, refusal};

const MENU: &str = "Name,Price,Sold Out,Colour\nTea,2.50,,red\nScone,12.00,yes,\nSoup,4.5,no,blue\n";
const DATA: &str = "data: { menu: { source: menu.csv } }\n";

fn texts(items: &[Item]) -> Vec<String> {
    let own = |item: &Item| (item.kind.name() == "text").then(|| kind::<Text>(item).text.to_string());
    items.iter().flat_map(|item| own(item).into_iter().chain(texts(&item.children))).collect()
}

fn with_menu() -> Site {
    let site = Site::new();
    site.write("menu.csv", MENU);
    site
}

#[track_caller]
fn menu_items(items: &str) -> Vec<Item> {
    let show = with_menu().load(format!("{DATA}items: {items}")).unwrap_or_else(|problems| panic!("{problems}"));
    assert!(show.warnings.is_empty(), "{}", show.warnings);
    show.content.items
}

fn on(device: Device, show: &str, now: &str, shape: [f32; 2]) -> Show {
    let site = Site::new();
    let mut script = Script::open(&site.write("show.yaml", show), device, Purpose::Render, || {});
    script.first_show(now.parse().unwrap(), Vec2::from(shape)).unwrap_or_else(|problems| panic!("{problems}"))
}

#[test]
fn each_row_makes_an_item() {
    let items =
        menu_items("[{ type: text, for_each: menu, y: '{{ index * 50 }}', text: '{{ item.name }} {{ item.price }}' }]");
    assert_eq!(texts(&items), ["Tea 2.50", "Scone 12.00", "Soup 4.5"]);
    assert_eq!(items[2].style.y, Length::Units(100.0));
    let nested = "[{ type: group, for_each: 'menu[:2]', as: dish, items: [
        { type: text, for_each: [S, 1.50], text: '{{ dish.name }} {{ item }} {{ index }}' }] }]";
    assert_eq!(texts(&menu_items(nested)), ["Tea S 0", "Tea 1.50 1", "Scone S 0", "Scone 1.50 1"]);
    let playlist = menu_items("[{ type: playlist, items: [{ type: rect }, { type: rect, for_each: '{{ menu }}' }] }]");
    assert_eq!(kind::<Playlist>(&playlist[0]).entries().len(), 4);
}

#[test]
fn a_blank_leaves_the_default_and_any_value_is_true_or_false() {
    let items = menu_items("[{ type: rect, for_each: menu, color: '{{ item.colour }}', clip: '{{ item.name }}' }]");
    let written =
        load("items: [{ type: rect, color: red }, { type: rect }, { type: rect, color: blue }]").content.items;
    assert!(items.iter().zip(&written).all(|(a, b)| kind::<Rectangle>(a) == kind::<Rectangle>(b) && a.style.clip));
    let shown = |test: &str| {
        texts(&menu_items(&format!(
            "[{{ type: text, for_each: menu, text: '{{{{ item.name }}}}', visible: '{{{{ {test} }}}}' }}]"
        )))
    };
    assert_eq!(shown("item.sold_out"), ["Scone"]);
    assert_eq!(shown("not item.sold_out"), ["Tea", "Soup"]);
    assert_eq!(shown("item.price > 3"), ["Scone", "Soup"]);
    for (yes, no) in [("true", "false"), ("1", "0"), ("on", "off"), ("x", " ")] {
        let test = format!("{{% if item.sold_out %}}{yes}{{% else %}}{no}{{% endif %}}");
        assert_eq!(menu_items(&format!("[{{ type: rect, for_each: menu, visible: '{test}' }}]")).len(), 1, "{test}");
    }
    let moves = |from: &str| {
        menu_items(&format!("[{{ type: rect, animate: [{{ property: x, {from} to: 9, duration: 1 }}] }}]"))
    };
    assert_eq!(moves("from: '{{ none }}',"), moves(""));
    kind::<Absent>(&menu_items("[{ type: qr, text: '{{ menu[0].sold_out }}' }]")[0]);
}

#[test]
fn a_size_from_a_template_counts_in_a_layout() {
    let warnings = |height: &str| {
        let child = format!("{{ type: rect, height: '{{{{ {height} }}}}', items: [{{ type: clock }}] }}");
        let show = format!("items: [{{ type: group, layout: column, items: [{child}] }}]");
        Site::new().load(show).unwrap_or_else(|problems| panic!("{problems}")).warnings
    };
    assert!(warnings("100").is_empty(), "{}", warnings("100"));
    assert!(warnings("none").to_string().contains("has no height in this layout"));
}

#[test]
fn a_single_template_keeps_its_type() {
    let items = menu_items(
        "[{ type: rect, animate: [{ property: x, duration: 1s, keyframes: \"{{ menu | map(attribute='price') }}\" }] }]",
    );
    assert_eq!(
        items[0].animations,
        load("items: [{ type: rect, animate: [{ property: x, duration: 1s, keyframes: [2.5, 12, 4.5] }] }]")
            .content
            .items[0]
            .animations
    );
}

#[test]
fn a_row_that_fails_leaves_the_others() {
    let site = with_menu();
    site.write("menu.csv", "name,price,colour\nTea,2,red\nScone,ask,blurple\nSoup,4,blue");
    for (keys, words, expected) in [
        ("text: '{{ item.price * 2 }}'", "ask", ["4", "", "8"]),
        ("text: '{{ item.name }}', color: '{{ item.colour }}'", "blurple", ["Tea", "Scone", "Soup"]),
    ] {
        let content = format!("{DATA}items: [{{ type: text, for_each: menu, {keys} }}]");
        let show = site.load(&content).unwrap();
        assert_eq!(texts(&show.content.items), expected);
        only(&show.warnings, Warning, &[words]);
        assert_eq!(only(&site.check(&content), Error, &[words]).position().unwrap().0, 2);
    }
}

#[test]
fn a_row_that_cannot_be_chosen_or_sorted_is_left_out() {
    let site = Site::new();
    for (odd, list) in [("ask", "menu | selectattr('price', 'lt', 5)"), ("\"1,234\"", "menu | sort(attribute='price')")]
    {
        site.write("menu.csv", format!("name,price\nTea,2\nScone,{odd}\nSoup,4\n"));
        let content = format!("{DATA}items: [{{ type: text, for_each: \"{list}\", text: '{{{{ item.name }}}}' }}]");
        assert_eq!(texts(&site.load(&content).unwrap().content.items), ["Tea", "Soup"]);
        only(&site.check(&content), Error, &["number"]);
    }
}

#[test]
fn a_schedule_from_data_ignores_blank_cells_and_never_holds_if_it_cannot_be_read() {
    let site = Site::new();
    site.write(
        "menu.csv",
        "name,days,hours,from,to\na,\"sat, sun\",,,\nb,,07:00-09:00,,\nc,,,,\nd,Mondays only,,,\ne,,,,2020-12-31\n",
    );
    let when = "{ days: '{{ item.days }}', hours: '{{ item.hours }}', dates: '{{ item.from }}..{{ item.to }}' }";
    let show =
        site.load(format!("timezone: UTC\n{DATA}items: [{{ type: rect, for_each: menu, when: {when} }}]")).unwrap();
    let monday = "2027-01-04T08:00:00Z".parse().unwrap();
    let due = show.content.items.iter().map(|item| item.style.when.as_ref().is_none_or(|when| when.holds_at(monday)));
    assert_eq!(due.collect::<Vec<_>>(), [false, true, true, false, false]);
    only(&show.warnings, Warning, &["Mondays only"]);
}

#[test]
fn a_group_with_nothing_to_show_takes_no_turn() {
    let show = load(
        "timezone: UTC
items:
  - type: playlist
    items:
      - { type: group, x: 1, items: [{ type: group, items: [{ type: rect, for_each: '[]' }] }] }
      - { type: group, x: 2, items: [{ type: rect, when: { days: sun } }, { type: rect, when: { days: tue } }] }
      - { type: group, x: 3, items: [{ type: rect, when: { days: sun } }, { type: rect }] }",
    );
    let due = |day: u8| {
        let entries =
            kind::<Playlist>(&show.content.items[0]).first_pass(format!("2027-01-0{day}T08:00:00Z").parse().unwrap());
        entries.iter().map(|entry| entry.item.style.x.resolve(0.0)).collect::<Vec<_>>()
    };
    assert_eq!([3, 4, 5].map(due), [vec![2.0, 3.0], vec![3.0], vec![2.0, 3.0]]);
}

#[test]
fn mistakes_are_found_also_where_no_data_leads() {
    for (items, words) in [
        ("{ type: rect, for_each: '[]', colr: red }", "did you mean `color`"),
        ("{ type: rect, visible: '{{ false }}', x: far }", "not a length"),
        ("{ type: rect, key: a }", "only for an item with `for_each`"),
        ("{ type: rect, for_each: [1], as: my row }", "cannot use the name"),
        ("{ type: rect, for_each: [1], as: state }", "its own meaning"),
    ] {
        only(&refusal(format!("items: [{items}]")), Error, &[words]);
    }
    assert!(refusal("items: [{ type: text, for_each: '[]', text: '{{ 1 + }}' }]").has_errors());
    only(&refusal("data: { now: { source: a.csv } }"), Error, &["its own meaning"]);
}

#[test]
fn a_name_or_field_that_exists_nowhere_prints_nothing_and_fails_the_check() {
    for (template, words) in [("meun", "meun"), ("menu[0].prize", "price")] {
        let (site, content) = (with_menu(), format!("{DATA}items: [{{ type: text, text: 'a{{{{ {template} }}}}b' }}]"));
        let show = site.load(&content).unwrap();
        assert_eq!(texts(&show.content.items), ["ab"]);
        only(&show.warnings, Warning, &[words]);
        only(&site.check(&content), Error, &[words]);
    }
    only(&Site::new().check("items: [{ type: rect, visible: '{{ state.alert }}' }]"), Warning, &["first value"]);
}

#[test]
fn data_is_only_ever_text() {
    let site = Site::with_pictures(&["show/a.png", "private.png"]);
    let outside = site.path().join("private.png");
    let rows = serde_json::json!([
        "a.png",
        "../private.png",
        outside,
        "x/../../private.png",
        "..\\private.png",
        "{{ 6 * 7 }}"
    ]);
    site.write("show/rows.json", rows.to_string());
    let load = |items: &str| {
        let content = format!("data: {{ rows: {{ source: rows.json }} }}\nitems: {items}");
        placard::show::load(&site.write("show/show.yaml", content)).unwrap()
    };
    let show = load("[{ type: image, for_each: 'rows[:5]', source: '{{ item }}' }]");
    assert!(kind::<Image>(&show.content.items[0]).source.path.ends_with("show/a.png"));
    show.content.items[1..].iter().for_each(|item| _ = kind::<Absent>(item));
    assert_eq!(show.warnings.iter().filter(|it| it.message.contains("must stay inside")).count(), 4);
    only(&load("[{ type: folder, source: '{{ rows[1][:2] }}' }]").warnings, Warning, &["must stay inside"]);
    assert_eq!(texts(&load("[{ type: text, text: '{{ rows[5] }}' }]").content.items), ["{{ 6 * 7 }}"]);
    only(&load("\"{{ [{'type': 'rect'}] }}\"").warnings, Warning, &["data cannot be an item"]);
    kind::<Image>(&load("[{ type: image, source: ../private.png }]").content.items[0]);

    let content = "state: { file: ../rows.json }\ndata: { rows: { source: '{{ state.file }}' } }";
    only(
        &placard::show::load(&site.write("show/inner/show.yaml", content)).unwrap().warnings,
        Warning,
        &["must stay inside"],
    );
}

#[test]
fn templates_see_the_state_the_screen_and_the_time() {
    let pairs = |pairs: &[(&str, &str)]| pairs.iter().map(|&(key, value)| (key.to_owned(), value.to_owned())).collect();
    let device = Device {
        name: "Lobby".into(),
        variables: pairs(&[("zone", "Asia/Tokyo"), ("till", "007")]),
        state: pairs(&[("page", "order"), ("queue.next", "41"), ("open", "false")]),
        ..Device::default()
    };
    let show = "
        timezone: '{{ screen.vars.zone }}'
        state: { page: home, price: 4.50, open: true, queue: { desk: B, next: 1 } }
        items:
          - { type: text, text: '{{ state.page }} {{ state.price }} {{ state.queue.desk }}{{ state.queue.next + 1 }}' }
          - { type: text, text: Open, visible: '{{ state.open }}' }
          - { type: text, text: '{{ screen.name }} {{ screen.vars.till }} {{ screen.width }} {{ screen.portrait }}' }
          - { type: text, text: \"{{ now | date('%H:%M') }}\" }";
    let show = on(device, show, "2027-03-01T12:00:20Z", [1080.0, 1920.0]);
    assert_eq!(texts(&show.content.items), ["order 4.50 B42", "Lobby 007 1080 true", "21:00"]);
    assert_eq!(show.next_change, "2027-03-01T12:01:00Z".parse().ok());
}

const CARD: &str = "
components:
  label:
    params: { words: , size: 20 }
    item: { type: text, text: '{{ words }}', font_size: '{{ size }}', x: 1, y: 2 }
  card:
    params: { dish: , tags: [new] }
    item:
      type: group
      items:
        - { type: label, words: '{{ dish.name }} {{ dish.price }}' }
        - { type: label, for_each: tags, words: '{{ item }}' }
  frame: { item: { type: group, clip: true } }
";

#[test]
fn a_component_is_its_item_with_the_keys_of_its_use() {
    let used = load(format!("{CARD}items: [{{ type: label, words: 4.50, y: 9, color: red }}]")).content.items;
    assert_eq!(used, load("items: [{ type: text, text: 4.50, font_size: 20, x: 1, y: 9, color: red }]").content.items);
    let items =
        "[{ type: card, for_each: 'menu[:2]', dish: '{{ item }}' }, { type: card, dish: { name: Jam }, tags: [] },
        { type: frame, items: [{ type: frame, items: [{ type: label, words: inside }] }] }]";
    assert_eq!(
        texts(&menu_items(&format!("{items}{CARD}"))),
        ["Tea 2.50", "new", "Scone 12.00", "new", "Jam ", "inside"]
    );
}

#[test]
fn mistakes_in_components() {
    for (content, words) in [
        (format!("{CARD}items: [{{ type: label, word: a }}]"), "did you mean `words`"),
        (format!("{CARD}items: [{{ type: crad }}]"), "did you mean `card`"),
        ("components: { a: { item: { type: rect, colr: red } } }".into(), "did you mean `color`"),
        ("components: { a: { item: { type: group, items: [{ type: a }] } } }".into(), "holds itself"),
        ("components: { a: { item: { type: a } } }".into(), "holds itself"),
        ("components: { text: { item: { type: rect } } }".into(), "already"),
        ("components: { a: { params: { key: 1 }, item: { type: rect } } }".into(), "cannot be called"),
        ("components: { a: { params: { ink: #fff\n }, item: { type: rect } } }".into(), "quotes"),
        ("components: { a: {} }".into(), "needs `item`"),
    ] {
        only(&refusal(content), Error, &[words]);
    }
    load("components: { reel: { item: { type: playlist } } }\nitems: [{ type: reel, items: [{ type: rect }] }]");
    let hidden = "components: { a: { item: { type: text, text: '{{ item }}' } } }\nitems: [{ type: a, for_each: [1] }]";
    only(&Site::new().check(hidden), Error, &["item"]);
}

#[test]
fn included_files_give_components_and_keep_their_own_paths_and_lines() {
    let site = Site::with_pictures(&["parts/logo.png"]);
    site.write("parts/all.yaml", "include: [logo.yaml, ../show.yaml, ../parts/all.yaml]");
    site.write("parts/logo.yaml", "components: { logo: { item: { type: image, source: logo.png } } }");
    let content = "include: parts/all.yaml\nitems: [{ type: logo }]";
    let show = site.load(content).unwrap();
    assert_eq!(*kind::<Image>(&show.content.items[0]).source.path, site.path().join("parts/logo.png"));
    site.write("parts/logo.yaml", "\ncomponents: { logo: { item: { type: rect, colr: red } } }");
    let problems = site.load(content).unwrap_err();
    let problem = only(&problems, Error, &["`color`"]);
    assert_eq!((problem.path.ends_with("parts/logo.yaml"), problem.position().unwrap().0), (true, 2));
    only(&refusal("include: none.yaml"), Error, &["cannot read the included file"]);
}

#[test]
fn limits() {
    let site = Site::new();
    (0..102).for_each(|number| _ = site.write(&format!("{number}.yaml"), format!("include: {}.yaml", number + 1)));
    only(&site.load("include: 0.yaml").unwrap_err(), Error, &["more than 100 files"]);

    let level = |n: u32| {
        format!("  c{n}: {{ item: {{ type: group, items: [{}] }} }}\n", format!("{{ type: c{} }},", n + 1).repeat(10))
    };
    let doubling =
        format!("components:\n{}  c12: {{ item: {{ type: rect }} }}", (0..12).map(level).collect::<String>());
    only(&refusal(doubling), Error, &["more than 250000 items"]);

    let rows = "items: [{ type: group, for_each: range(1000), items: [{ type: rect, for_each: range(1000) }] }]";
    only(&Site::new().check(rows), Error, &["more than 250000 items"]);
}

#[test]
fn a_key_in_headers_or_an_address_is_never_printed() {
    const KEY: &str = "s3cr3tK3y";
    for data in [
        "{ a: { source: a.csv, refresh: soon, headers: { X-Key: KEY } } }",
        "{ a: { source: a.csv, headers: { X-Key: KEY, more } } }",
        "\n  a:\n    source: a.csv\n    headers:\n      X-Key: Bearer #KEY",
        "\n  a:\n    source: a.csv\n    headers:\n      X-Key: \"KEY",
        "\n  a:\n    source: a.csv\n    headers:\n    X-Key: KEY",
        "\n  a:\n    source: a.csv\n    headers:\n      Authorization:KEY",
        "\n  a:\n    source: a.csv\n    headers:\n\tX-Key: KEY",
        "\n  a:\n    source: a.csv\n    header: { X-Key: KEY }",
        "\n  a:\n    source: a.csv\n    Headers:\n      X-Key: KEY\n      X-Key: KEY",
        "\n  b: { source: b.csv, sheet: &k KEYé }\n  a: { source: a.csv, headers: { X-Key: *k } }",
        "{ a: { source: 'ftp://me:KEY@127.0.0.1/a?key=KEY' } }",
    ] {
        let printed = refusal(format!("data: {}", data.replace("KEY", KEY))).to_string();
        assert!(!printed.contains(KEY), "{printed}");
    }
}
