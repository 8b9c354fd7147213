//! Jinja's syntax, filters and tests, and how values print.

use placard::locale::Locale;
use placard::template::{Bindings, Form, Scope, Value, World, print};

use super::{json, prints, sheet, world};

fn shop() -> World {
    let api = json(r#"{ "name": "Corner Café", "nil": null, "open": true, "tags": ["b", "a", null, "C"], "n": 3 }"#);
    world(&[("api", api), ("menu", sheet("name | note\nTea |\nBun | warm"))])
}

/// Jinja2 3.1 gives the same for each of these.
#[test]
fn templates_mean_what_they_do_in_jinja() {
    prints(
        &shop(),
        &[
            ("1 + 2 * 3 - 4 // 3 + 2 ** 3 % 5", "9"),
            ("{{ -7 // 2 }} {{ -7 % 3 }} {{ 7 % -3 }} {{ 7 / 2 }} {{ -api.n }}", "-4 2 -2 3.5 -3"),
            ("('1' + '2') ~ '0' * 3", "12000"),
            ("([1] + [2] * 2) | join", "122"),
            ("'a' if api.n > 5 else 'b' if api.open else 'c'", "b"),
            ("{{ api.name[1:4] }} {{ api.name[::-1] }} {{ api.tags[-1] }} {{ api['tags'].0 }}", "orn éfaC renroC C b"),
            (
                "{% for n in range(9, 0, -2) if n != 5 %}{{ loop.index }}={{ n }}{{ ',' if not loop.last }}{% endfor %}",
                "1=9,2=7,3=3,4=1",
            ),
            ("{% for n in [] %}x{% else %}empty{% endfor %}", "empty"),
            ("{% for n in range(3) %}{{ loop.cycle('a', 'b') }}{{ loop.previtem }}{% endfor %}", "ab0a1"),
            ("{% for n in [1, 1, 2] %}{{ n if loop.changed(n) }}{% endfor %}", "12"),
            (
                "{% for n in range(9) %}{% if n == 1 %}{% continue %}{% elif n == 3 %}{% break %}{% endif %}{{ n }}{% endfor %}",
                "02",
            ),
            ("{% for k, v in {'b': 1, 'a': 2}.items() %}{{ k }}{{ v }}{% endfor %}", "b1a2"),
            ("{% set ns = namespace(t=0) %}{% for n in [1, 2] %}{% set ns.t = ns.t + n %}{% endfor %}{{ ns.t }}", "3"),
            ("{% set a, b = 1, 2 %}{% with c = a + b %}{{ c }}{% endwith %}", "3"),
            ("{% if false %}{% set api = 1 %}{% endif %}{{ api.n }}", "3"),
            ("{% for api in [1] %}{{ api }}{% endfor %}{{ api.n }}", "13"),
            ("{% for _ in range(2) %}x{% endfor %}", "xx"),
            ("{% set t | upper %}a{{ api.n }}{% endset %}{{ t }}{% filter lower | trim %} B {% endfilter %}", "A3b"),
            ("a {#- note -#} b {{- ' \\\\\"\\n' -}} {% raw %}{{ x }}\\n{% endraw %}", "ab \\\"\n{{ x }}\\n"),
            ("'%05.1f %s %3d%%' | format(2.5, 'a', 7)", "002.5 a   7%"),
            ("'%.2f and %s' % (1.5, 'b')", "1.50 and b"),
            ("'%(a)s' | format(a=1)", "1"),
            ("'{1}{0}{x:03d} {2:,.2f}'.format('a', 'b', 1234.5, x=7)", "ba007 1,234.50"),
            (
                "{{ 'hELLO wORLD' | title }} {{ 'éCLAIR' | capitalize }} {{ 'xxaxx' | trim('x') }}",
                "Hello World Éclair a",
            ),
            ("'one two three four' | truncate(12, false, '...', 0)", "one two..."),
            ("'one two three four' | truncate(12, true, '...', 0)", "one two t..."),
            ("'one two three four' | wordwrap(9)", "one two\nthree\nfour"),
            ("{{ 'a b  c' | wordcount }}|{{ 'a' | center(5) }}|{{ 'a\\nb' | indent(2) }}", "3|  a  |a\n  b"),
            ("{{ '<b>a</b> &amp; b' | striptags }} {{ 'a b&é' | urlencode }}", "a & b a%20b%26%C3%A9"),
            (
                "{{ 'a  b c'.split(none, 1) | join('|') }} {{ 'aaa'.replace('a', 'b', 2) }} {{ '-7'.zfill(4) }}",
                "a|b c bba -007",
            ),
            ("{{ '-'.join(['a', 'b']) }} {{ ' a '.strip() }} {{ 'ab'.find('b') }} {{ [1, 1].count(1) }}", "a-b a 1 2"),
            ("range(5) | batch(2, 'x') | map('join') | join(' ')", "01 23 4x"),
            ("range(5) | slice(3) | map('join') | join(' ')", "01 23 4"),
            ("['b', 'a', 'C', 'A'] | unique | sort | join", "abC"),
            ("range(9) | select('divisibleby', 3) | reject('even') | list | first", "3"),
            ("{{ dict(a=1).get('a') }} {{ api.get('x', 2) }} {{ api.keys() | first }}", "1 2 name"),
            (
                "{{ 2.67 | round(1, 'floor') }} {{ 1251 | round(-2) }} {{ -2.7 | int }} {{ 'x' | int(4) }} {{ -3 | abs }}",
                "2.6 1300 -2 4 3",
            ),
            ("1500 | filesizeformat", "1.5 kB"),
        ],
    );
}

#[test]
fn numbers_print_without_noise() {
    prints(
        &shop(),
        &[
            ("0.1 + 0.2", "0.3"),
            ("0.1 + 0.2 == 0.3", "true"),
            ("{{ 4.0 * 2 }} {{ 4.35 - 4.3 }} {{ 1.1 * 1.1 }} {{ 6 / 2 }} {{ 0 * -1.5 }}", "8 0.05 1.21 3 0"),
            ("{{ 1 / 3 }} {{ 1 / 3 * 3 }} {{ 1 / 3 + 1 / 3 + 1 / 3 }}", "0.333333333333333 1 1"),
            ("{{ 2.5 | round }} {{ 2.675 | round(2) }} {{ '%.2f' | format(1.005) }} {{ 0.3 // 0.1 }}", "3 2.68 1.01 3"),
            ("(0.1 + 0.2) ~ ' ' ~ [2.0, true] | join('/')", "0.3 2/true"),
        ],
    );
}

#[test]
fn missing_and_null_print_nothing() {
    let sources = ["api.x", "api.x.y[0].z", "api.nil", "api.nil.x", "menu[9].name", "api.nil[:3]", "api.x.upper()"];
    let filters = "upper title string trim truncate(3) replace('a','b') first last reverse list sort min round int float abs \
                   money decimals number date minutes_until ago map('upper') select join(',') items split urlencode";
    for source in sources {
        prints(&shop(), &[(source, ""), (&format!("[{{{{ {source} }}}}]"), "[]"), (&format!("'a' ~ {source}"), "a")]);
    }
    for filter in filters.split_whitespace() {
        prints(&shop(), &[(&format!("api.x | {filter}"), ""), (&format!("api.nil | {filter}"), "")]);
    }
    prints(
        &shop(),
        &[
            ("api.tags | join('-')", "b-a-C"),
            ("menu | join(', ', attribute='note')", "warm"),
            ("'%s|%.2f' | format(api.nil, api.x)", "|"),
            ("{{ api.x + 1 }}{{ api.nil | length }}", "0"),
            (
                "{{ api.nil | default(1) }}{{ api.x | upper | d(2) }}{{ menu[0].note | default(3) }}{{ 0 | default(4) }}",
                "1230",
            ),
        ],
    );
}

#[test]
fn data_is_only_ever_text() {
    let text = r#"{{ 7 * 7 }} {% if %} <b>&"')|_("read"#;
    let world = world(&[("evil", Value::from(text))]);
    prints(
        &world,
        &[("evil", text), ("{{ '' }}{{ evil }}", text), ("[evil] | join", text), ("'%s' | format(evil)", text)],
    );
}

#[test]
fn money_follows_the_locale() {
    let cases = [
        ("en-US", "-1234.5 | money('$')", "-$1,234.50"),
        ("en-GB", "2.675 | money('CHF')", "CHF\u{a0}2.68"),
        ("en-GB", "1234.5 | money('€', point=',', after=true)", "1.234,50\u{a0}€"),
        ("en-GB", "{{ -0.001 | money }} {{ 1234.5 | decimals(0) }} {{ 3 | decimals }}", "0.00 1235 3.00"),
        ("de-DE", "{{ 1234.5 | money('€') }} {{ 1234.56 | decimals(1) }}", "1.234,50\u{a0}€ 1234,6"),
        ("en-IN", "12345678 | money('₹', 0)", "₹1,23,45,678"),
        ("C", "1234567 | money", "1,234,567.00"),
    ];
    for (locale, source, expected) in cases {
        prints(&World { locale: Locale::named(locale).unwrap(), ..shop() }, &[(source, expected)]);
    }
}

#[test]
fn truncating_cuts_no_character_in_two() {
    prints(
        &shop(),
        &[("'🇩🇪🇫🇷🇮🇹🇪🇸' | truncate(3)", "🇩🇪🇫🇷…"), ("'🇩🇪🇫🇷🇮🇹' | truncate(3)", "🇩🇪🇫🇷🇮🇹"), ("'' | truncate(0)", "")],
    );
}

#[test]
fn a_single_expression_keeps_its_type() {
    let bindings = Bindings::default();
    bindings.begin(shop());
    let scope = Scope::default().with("index", 1.into()).with("api", json("[1, 2, 3]")).with("index", 2.into());
    let value = |source, form| bindings.evaluate(source, form, &scope).ok().unwrap();
    assert_eq!(value("{{ index }}", Form::Text), Value::from(2));
    assert_eq!(value("{{ index > 1 }}\n", Form::Text), Value::from(true));
    assert_eq!(value("{{ index }} ", Form::Text), Value::from("2 "));
    for source in ["api[:index]", " {{ api[:index] }} "] {
        assert_eq!(value(source, Form::Expression), json("[1, 2]"));
    }
    assert_eq!(value("{'a': {'b': 1}}", Form::Expression), json(r#"{ "a": { "b": 1 } }"#));
    assert_eq!(print(&value("{{ [now, {'a': 1.0}] }}", Form::Text)), "2027-03-26 13:20, a: 1");
}
