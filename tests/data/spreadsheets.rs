//! CSV as people and their programs save it.

use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use crate::*;

const MENU: &str = "Name,Price,Sold Out\nCafé crème,4.50,no\n\"Soup, hot\",6.00,\nCake,12.00,yes\n";
const ROWS: &str = "[{name: Café crème, price: 4.50, sold_out: no}, {name: Soup, hot, price: 6.00, sold_out: }, \
                    {name: Cake, price: 12.00, sold_out: yes}]";

fn csv(text: impl AsRef<[u8]>) -> String {
    clean(&read("it.csv", text))
}

fn delimited(mark: &str) -> String {
    MENU.replace(", ", "~").replace(',', mark).replace('~', ", ")
}

#[test]
fn every_way_of_saving_a_menu_gives_the_same_rows() {
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        MENU.to_owned(),
        MENU.trim_end().to_owned(),
        MENU.replace('\n', "\r\n"),
        MENU.replace('\n', "\r"),
        MENU.replace('\n', ",,\n"),
        MENU.replace('\n', "\n\n  \n,,\n"),
        MENU.replace("\n\"", "\n  \"").replace(",4", ", 4"),
        MENU.replace("Name,Price,Sold Out", " NAME ,Price (€),\"Sold\nout?\""),
        MENU.replace('é', "e\u{301}"),
        MENU.replace("Cake", "Name,Price,Sold Out\nCake"),
        format!("\u{feff}{MENU}"),
        format!("Spring menu\n{MENU}"),
        format!("Spring menu,,\n,,\n{MENU}"),
        format!("Spring menu,,March\n{MENU}"),
        format!("Updated:,2027-03-01\nBy:,kitchen\n\n{MENU}"),
        format!("# Exported: 2027-03-01\n# Source: till\n{MENU}"),
        format!("```csv\n{MENU}```\n"),
        format!("sep=;\r\n{}", delimited(";")),
        format!("Soups, cakes, and more\nPrices, in euros\n{}", delimited(";")),
        delimited(";").replace('"', ""),
        delimited("\t").replace('"', ""),
        delimited("|"),
    ];
    let encoded = [utf16(&delimited("\t")), WINDOWS_1252.encode(&delimited(";")).0.into_owned()];
    for bytes in texts.map(String::into_bytes).into_iter().chain(encoded) {
        assert_eq!(csv(&bytes), ROWS, "{}", String::from_utf8_lossy(&bytes));
        assert_eq!(clean(&read("unlabelled", &bytes)), ROWS, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn windows_encodings_keep_their_letters() {
    let western =
        "Café|Crème|£3.50|4,50 €|Käse|Piña|Chef’s – special|Smørrebrød|Pão|½ pint|Gâteau|Maître|Naïve".split('|');
    let others = [
        (WINDOWS_1250, "Żurek śląski"),
        (WINDOWS_1251, "Борщ со сметаной"),
        (SHIFT_JIS, "味噌ラーメン"),
        (GBK, "宫保鸡丁和米饭"),
    ];
    for (encoding, name) in western.map(|name| (WINDOWS_1252, name)).chain(others) {
        let text = format!("Name;Price\r\n{name};4\r\n");
        assert_eq!(csv(encoding.encode(&text).0), format!("[{{name: {name}, price: 4}}]"));
    }
    assert_eq!(clean(&read_with("it.csv", b"Name\nCaf\x8e\n", "encoding: macintosh")), "[{name: Café}]");
}

#[test]
fn headers_become_names() {
    let reading = read("it.csv", "Größe (cl),Цена,価格,मूल्य,Chef's Note,İsim,Price,price,,#\n1,2,3,4,5,6,7,8,9,10\n");
    let names = "größe_cl: 1, цена: 2, 価格: 3, मूल्य: 4, chefs_note: 5, isim: 6, price: 7, price_2: 8, column_9: 9";
    assert_eq!(shown(&reading), format!("[{{{names}, column_10: 10}}]"));
    assert_warning(&reading, "column 8 is a second `price`");
    let row = reading.values["it"].get_item_by_index(0).unwrap();
    assert_eq!(row.get_attr("Größe (cl)").unwrap().to_string(), "1");
    assert!(row.get_attr("prize").unwrap().is_undefined());
}

#[test]
fn clean_tables_of_unusual_shapes_keep_their_first_row_as_the_header() {
    for (text, rows) in [
        ("Name,Price\n", "[]"),
        ("Notice\nOpen late, till ten\nNo dogs\n", "[{notice: Open late, till ten}, {notice: No dogs}]"),
        ("Price\n4,50\n3,20\n", "[{price: 4,50}, {price: 3,20}]"),
        ("Name;Price\nTea;2,50\n", "[{name: Tea, price: 2,50}]"),
        (
            "Name,Tags\nTea,hot;green\nCola,cold;sweet\n",
            "[{name: Tea, tags: hot;green}, {name: Cola, tags: cold;sweet}]",
        ),
        ("Name,Price\nFish,ask\nTea,2\n", "[{name: Fish, price: ask}, {name: Tea, price: 2}]"),
        ("Name,Price\nDrinks\nTea,2\n", "[{name: Drinks, price: }, {name: Tea, price: 2}]"),
        (",Name,Price\n0,Tea,2\n", "[{column_1: 0, name: Tea, price: 2}]"),
        ("Team,2026,2027\nRed,1,2\n", "[{team: Red, 2026: 1, 2027: 2}]"),
        (
            "Name,Price\n12\" pizza,9\n\"A \"\"big\"\"\none\",1\n",
            "[{name: 12\" pizza, price: 9}, {name: A \"big\"\none, price: 1}]",
        ),
        ("Staff\nName,Room\nReception,Hall\n", "[{name: Reception, room: Hall}]"),
        ("Name,Note\n{{ 1 + 1 }},=1+1\n", "[{name: {{ 1 + 1 }}, note: =1+1}]"),
    ] {
        assert_eq!(csv(text), rows);
    }
}

#[test]
fn what_is_ambiguous_is_refused_with_its_row() {
    for (text, words) in [
        ("Name,Price\nTea,2\n\nSoup,4,50\n", "row 4 has 3 cells, but the header in row 1 has 2"),
        ("Name,Price\nTea,2,50\nSoup,4,50\n", "row 2 has 3 cells"),
        ("Name,Price,Note\nTea,2,\nSoup,4,50,\n", "row 3 has 4 cells"),
        ("Name,Price\n\"Tea,2\nSoup,4\n", "a quote in row 2 is never closed"),
        ("Name,Price\n\"Tea,2\n\"Soup\",4\n", "a quote in row 2 is never closed"),
        ("Tea,2.50\nSoup,4.50\n", "row 1 should name the columns, but has the value `2.50`"),
        (",,\n,,\n", "every cell is empty"),
        ("", "it is empty"),
    ] {
        assert_fault(&read("it.csv", text), words);
    }
    assert_warning(&read("it.csv", "Name,Price\nTea,2\nTotal,2\n"), "row 3 seems to hold totals");
    assert_warning(&read("it.csv", "Name,Price\n,€\nTea,2\n"), "row 2 seems to hold units");
    assert_warning(&read("it.csv", "Name,Price\nTea,#DIV/0!\n"), "row 2 holds a formula's error");
}

#[test]
fn keys_settle_what_is_ambiguous() {
    assert_eq!(clean(&read_with("it.csv", "Tea,2.50\n", "header_row: none")), "[{column_1: Tea, column_2: 2.50}]");
    assert_eq!(clean(&read_with("it.csv", "A,B\n\nBeer,0.5\nPils,4\n", "header_row: 3")), "[{beer: Pils, 0_5: 4}]");
    assert_eq!(clean(&read_with("it.csv", "A;B:C\n1;2:3\n", "delimiter: ':'")), "[{a_b: 1;2, c: 3}]");
}

#[test]
fn a_number_that_reads_both_ways_follows_those_around_it() {
    for (text, keys, doubled) in [
        ("Price;Size\n1.234;a\n4,50 €;b\n", "", Some("2468")),
        ("Price;Size\n1.234;0,5\n", "", Some("2468")),
        ("Price;Size\n1.234;a\n4.5;0,5\n", "", Some("2.468")),
        ("Price,Size\n1.234,0.5\n", "", Some("2.468")),
        ("Price;Opens\n1.234;7.30\n", "", None),
        ("Price;Size\n1.234;a\n4.5;a\n4,5;a\n", "", None),
        ("Price;Size\n1.234;a\n", "", None),
        ("Price;Size\n1.234;a\n", "decimal: comma", Some("2468")),
    ] {
        assert_eq!(evaluated(read_with("it.csv", text, keys), "{{ it[0].price * 2 }}").as_deref(), doubled, "{text}");
    }
}

#[test]
fn tables_past_the_limits_are_refused() {
    assert_fault(&read("it.csv", "a,".repeat(1001)), "more than 1000 columns");
    assert_fault(&read("it.csv", format!("{}a\n", ",".repeat(999)).repeat(1001)), "more than 1000000 cells");
    assert_fault(&read("it.csv", vec![b'a'; (16 << 20) + 1]), "larger than 16 MiB");
}

#[test]
fn a_title_as_wide_as_the_header_is_told_by_the_blank_row_under_it() {
    let table = "Name,Price\nTea,4.50\n";
    for above in ["Menu,Week 12\n,\n", "Our menu, spring\n\n"] {
        assert_eq!(clean(&read("a.csv", format!("{above}{table}"))), clean(&read("a.csv", table)));
    }
    assert_eq!(clean(&read("a.csv", "Name,Price\n\nTea,4.50\n")), clean(&read("a.csv", table)));
}
