//! A cell prints as typed, and as a number gives the right answer or none.

use placard::template::{Decimal, cell};

use super::{fails, json, prints, render, sheet, with_cell, world};

const NUMBER: &str = "`number` filter";

#[test]
fn a_cell_prints_as_typed_and_calculates_as_its_number() {
    let cases = [
        ("4.50", "9"),
        ("4,50", "9"),
        ("€4.50", "9"),
        ("4,50\u{a0}€", "9"),
        ("CHF 1'200.–", "2400"),
        ("-$1,234.50", "-2469"),
        ("$-3", "-6"),
        ("1.234,50", "2469"),
        ("1 234,5", "2469"),
        ("1,234,567", "2469134"),
        ("₹12,34,567", "2469134"),
        ("0,125", "0.25"),
        ("1234.567", "2469.134"),
        ("007", "14"),
        (".5", "1"),
        ("−2", "-4"),
        ("1.5E+3", "3000"),
        ("90071992547409931", "180143985094819862"),
    ];
    for (typed, doubled) in cases {
        let among_words = format!("<{typed}>");
        prints(&with_cell(typed), &[("c", typed), ("<{{ c }}>", &among_words), ("c * 2", doubled), ("c + c", doubled)]);
    }
}

#[test]
fn what_is_not_plainly_a_number_fails_and_names_the_filter() {
    for typed in ["1,234", "1.234", "15%", "12 min", "from 3.50", "1.2.3", "330ml", "1E3", "(4.50)", "3-5", "1,23,4"] {
        let uses = ["c * 2", "c + 1", "c + c", "-c", "c > 5", "5 <= c", "c | round", "c | int", "c | float", "c | abs"];
        let more = ["[c, 1] | sum", "[c, 1] | max", "'%.2f' | format(c)", "c | money", "c is odd", "range(c)"];
        let cases: Vec<_> = uses.iter().chain(&more).map(|source| (*source, NUMBER)).collect();
        fails(&with_cell(typed), &cases);
        prints(&with_cell(typed), &[("c", typed), ("c == c", "true"), ("c == 'tea'", "false")]);
    }
    let unclear = ["c == 1234", "c in [1, 2]", "[c, 2] | sort", "[c, 2] | unique", "c | number", "c | int(0)"];
    fails(&with_cell("1,234"), &unclear.map(|source| (source, NUMBER)));
    fails(&with_cell("1,200 m"), &[("[c, '900 m'] | sort", NUMBER)]);
    fails(&with_cell("99¢"), &[("c > 1", NUMBER)]);
    fails(&with_cell("15%"), &[("c == 15", NUMBER)]);
}

#[test]
fn the_decimal_mark_decides_only_what_reads_both_ways() {
    for (decimal, comma, point) in [(Decimal::Point, "1234", "1.234"), (Decimal::Comma, "1.234", "1234")] {
        let data = ["1,234", "1.234", "4.5", "4,5"].map(|text| cell(text, decimal));
        let world = world(&[("c", data.into_iter().collect())]);
        prints(&world, &[("c[0] + 0", comma), ("c[1] + 0", point), ("c[2] + c[3]", "9")]);
    }
    prints(&with_cell("1,234"), &[("c | number('.')", "1234"), ("c | number(',')", "1.234")]);
}

#[test]
fn the_number_filter_takes_the_one_number_in_text() {
    let cases = [("12 min", "12"), ("from 3,50", "3.5"), ("-5 °C", "-5"), ("A-12", "12"), ("No.5", "5"), ("15%", "15")];
    for (typed, number) in cases.into_iter().chain([("about -€2.5", "-2.5"), ("", "")]) {
        prints(&with_cell(typed), &[("c | number", number)]);
    }
    for typed in ["2 for 5", "3-5", "1/2", "free", "(4.50)"] {
        fails(&with_cell(typed), &[("c | number", "does not hold one number")]);
        prints(&with_cell(typed), &[("c | number(default=0)", "0")]);
    }
}

#[test]
fn blank_zero_false_and_no_are_false_wherever_truth_is_asked() {
    let falsy = ["", " ", "0", "0.00", "0,0", "€0", "false", "FALSE", "No", "FALSCH"].map(|typed| (typed, false));
    for (typed, truth) in
        falsy.into_iter().chain(["x", "yes", "1", "0.5", "TRUE", "1,234", "none"].map(|it| (it, true)))
    {
        let sources = [
            "{% if c %}true{% else %}false{% endif %}",
            "not not c",
            "true if c else false",
            "(c and true) is sameas true",
            "(c or 'other') != 'other'",
            "[c] | select | length == 1",
            "[c] | reject | length == 0",
            "[{'a': c}] | selectattr('a') | length == 1",
            "[{'a': c}] | rejectattr('a') | length == 0",
            "c | default('other', true) != 'other'",
            "c | default('other', boolean=true) != 'other'",
            "c | bool",
            "c | trim | bool",
            "c == true",
            "c is not false",
        ];
        prints(&with_cell(typed), &sources.map(|source| (source, if truth { "true" } else { "false" })));
    }
}

#[test]
fn cells_compare_as_numbers() {
    let truths = [
        "c > 4",
        "c < 10",
        "c < '10'",
        "4 < c <= 4.5",
        "not 4 < c < 4.5",
        "c == 4.5",
        "c == '4,50'",
        "c == '4.50'",
        "c != 45",
        "c in [1, 4.5]",
        "4.5 in [c]",
        "c not in [45]",
        "[c] == [4.5]",
        "{'a': c} == {'a': 4.5}",
        "c is gt 4",
        "c is number",
    ];
    prints(&with_cell("4,50"), &truths.map(|source| (source, "true")));
    prints(
        &with_cell("007"),
        &[("c == 7", "true"), ("c == '007'", "true"), ("c == '7'", "false"), ("c is odd", "true")],
    );
    prints(&with_cell("12A"), &[("c == 12", "false"), ("c > '9B'", "true")]);
    prints(
        &with_cell(""),
        &[("c < 5", "false"), ("c >= 5", "false"), ("c == 0", "false"), ("c * 2", ""), ("c | money", "")],
    );
}

#[test]
fn cells_are_still_text() {
    prints(
        &with_cell("4.50"),
        &[
            ("c ~ ' €'", "4.50 €"),
            ("c + ' €'", "4.50 €"),
            ("'€' + c", "€4.50"),
            ("c | length", "4"),
            ("c[:-1]", "4.5"),
            ("c[-1]", "0"),
            ("c | first", "4"),
            ("c | reverse", "05.4"),
            ("c | replace('.', ',')", "4,50"),
            ("c.split('.')[1]", "50"),
            ("'.5' in c", "true"),
            ("c in 'was 4.50'", "true"),
            ("c.endswith('0')", "true"),
            ("'%s|%6.1f|%d' | format(c, c, c)", "4.50|   4.5|4"),
            ("'{}|{:>5}|{:.3f}'.format(c, c, c)", "4.50| 4.50|4.500"),
            ("{'4.50': 'found'}[c]", "found"),
            ("{4.5: 'found'}[c]", "found"),
            ("{c: 'found'}['4.50']", "found"),
            ("[c] | tojson", "[\"4.50\"]"),
        ],
    );
    prints(
        &with_cell("2"),
        &[("['a', 'b', 'c'][c]", "c"), ("'abc'[:c]", "ab"), ("'*' * c", "**"), ("range(c)", "0, 1")],
    );
    prints(
        &with_cell("Flat white"),
        &[("c | upper", "FLAT WHITE"), ("c | truncate(7)", "Flat…"), ("c.title()", "Flat White")],
    );
}

#[test]
fn columns_sort_group_and_sum_as_numbers() {
    let menu = sheet(
        "name  | price  | line | kind
         Tart  | 10     | N1   | food
         tea   | 2,50   | 12   | Drink
         Éclair| €9.00  | 5A   | food
         Water |        | 5    | drink
         Bun   | 2.5    | 100  | food",
    );
    let names = |filters: &str| format!("menu | {filters} | map(attribute='name') | join(' ')");
    prints(
        &world(&[("menu", menu)]),
        &[
            (&names("sort(attribute='price')"), "tea Bun Éclair Tart Water"),
            (&names("sort(attribute='price', reverse=true)"), "Tart Éclair tea Bun Water"),
            (&names("sort(attribute='name')"), "Bun Éclair Tart tea Water"),
            (&names("sort(attribute='line')"), "Water Éclair tea Bun Tart"),
            (&names("sort(attribute='kind,price')"), "tea Water Bun Éclair Tart"),
            (&names("selectattr('price', 'gt', 5)"), "Tart Éclair"),
            (&names("selectattr('price', '==', 2.5)"), "tea Bun"),
            (&names("rejectattr('price', 'in', [9, 10])"), "tea Water Bun"),
            (&names("unique(attribute='price')"), "Tart tea Éclair Water"),
            ("menu | sum(attribute='price')", "24"),
            ("menu | average('price')", "6"),
            ("menu | map(attribute='price') | min", "2,50"),
            ("(menu | max(attribute='price')).name", "Tart"),
            ("menu | map(attribute='price') | map('round') | join(' ')", "10 3 9 3"),
            (
                "{% for price, rows in menu | groupby('price') %}{{ price }}:{{ rows | length }} {% endfor %}",
                "2,50:2 €9.00:1 10:1 :1 ",
            ),
            ("menu | groupby('kind', sort=false) | map(attribute='grouper')", "food, Drink"),
            ("{'a': menu[0].price, 'b': menu[2].price} | dictsort(by='value') | map('first')", "b, a"),
        ],
    );
    let times = sheet("at | on\n2:00 PM | 02.01.2027\n9:05 | 28.12.2026\n11:00 AM | 2027-01-01");
    prints(
        &world(&[("times", times)]),
        &[
            ("times | map(attribute='at') | sort", "9:05, 11:00 AM, 2:00 PM"),
            ("times | map(attribute='on') | sort", "28.12.2026, 2027-01-01, 02.01.2027"),
            ("['£5', '£4.50*', '£1.20', '80p'] | sort", "80p, £1.20, £4.50*, £5"),
            ("['4.5 kg', '10 kg', '4.25 kg', '-1 kg'] | sort", "-1 kg, 4.25 kg, 4.5 kg, 10 kg"),
        ],
    );
}

#[test]
fn numbers_in_json_strings_are_never_silently_text() {
    let world = world(&[("api", json(r#"{ "a": "12", "b": "9", "n": "N/A", "by_id": { "7": "found" } }"#))]);
    prints(
        &world,
        &[
            ("api.a > 100", "false"),
            ("api.a > api.b", "true"),
            ("api.a == 12", "true"),
            ("api.a * 2", "24"),
            ("api.a + 1", "13"),
            ("[api.a, 10, api.b] | sort", "9, 10, 12"),
            ("[api.a, api.b] | sum", "21"),
            ("api.by_id[7]", "found"),
            ("'12' > 100", "false"),
        ],
    );
    fails(&world, &[("api.a + api.b", NUMBER), ("api.n > 5", NUMBER), ("api.n * 2", NUMBER), ("api.n + 1", NUMBER)]);
}

/// The answers are worked out in whole cents.
#[test]
fn prices_in_any_style_agree_with_whole_number_arithmetic() {
    let mut random = fastrand::Rng::with_seed(4);
    let exact = |cents: i64| {
        let text = format!("{}{}.{:02}", if cents < 0 { "-" } else { "" }, cents.abs() / 100, cents.abs() % 100);
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    };
    for _ in 0..300 {
        let digits = random.u32(2..9);
        let cents = [(); 3].map(|()| random.i64(1..10i64.pow(digits)));
        let cells = cents.map(|cents| {
            let (before, mark, after) = *random.choice(&[("", ".", ""), ("$", ".", ""), ("", ",", " €")]).unwrap();
            cell(&format!("{before}{}{mark}{:02}{after}", cents / 100, cents % 100), Decimal::Unknown)
        });
        let [a, b, c] = cents;
        let world = world(&[("p", cells.into_iter().collect())]);
        let source = "{{ p | sum }} {{ p[0] - p[1] }} {{ p[0] * 3 }} {{ p[0] < p[1] }} {{ (p | max) + 0 }} \
                      {{ (p[2] * 0.15) | round(2) }} {{ (p[0] * 100) | int }} {{ p[0] % p[1] }} {{ p[0] // p[1] }}";
        let expected = [
            exact(a + b + c),
            exact(a - b),
            exact(a * 3),
            (a < b).to_string(),
            exact(a.max(b).max(c)),
            exact((c * 15 + 50) / 100),
            a.to_string(),
            exact(a % b),
            (a / b).to_string(),
        ];
        assert_eq!(render(&world, source), Ok(expected.join(" ")), "{cents:?}");
    }
}
