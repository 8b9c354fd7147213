//! JSON and YAML.

use crate::*;

#[test]
fn json_keeps_its_order_and_its_spelling() {
    let json = "\u{feff}{\r\n\t\"z\":[4.50, 6.0, -3, null, 12345678901234567890123],\"Sold Out\":\"\\ud83c\\udf70 {{ x }}\\ud83c\"}";
    for name in ["it.json", "unlabelled", "wrong.csv"] {
        assert_eq!(clean(&read(name, json)), "{z: [4.50, 6.0, -3, ~, 12345678901234567890123], Sold Out: 🍰 {{ x }}}");
    }
    let values = read("it.json", r#"[3, 1e3, false, "0"]"#).values["it"].clone();
    assert_eq!(values, Value::from(vec![Value::from(3), Value::from(1000.0), Value::from(false), Value::from("0")]));
}

#[test]
fn yaml_keeps_its_spelling() {
    let yaml =
        "# The menu\nbase: &base { price: 4.50, gate: 007 }\nsoup: { <<: *base, at: '07:30', note: ~, x: '{{ x }}' }\n";
    for name in ["it.YML", "unlabelled"] {
        let spelling =
            "{base: {price: 4.50, gate: 007}, soup: {at: 07:30, note: ~, x: {{ x }}, price: 4.50, gate: 007}}";
        assert_eq!(clean(&read(name, yaml)), spelling);
    }
    let truths = read("it.yaml", "[true, false, no, yes, 0, 0.0, 'no']").values["it"].try_iter().unwrap();
    assert_eq!(truths.map(|value| value.is_true()).collect::<Vec<_>>(), [true, false, false, true, false, false, true]);
}

#[test]
fn numbers_that_keep_their_spelling_still_calculate() {
    let template = "{{ it.prices | sort | join(' ') }} = {{ it.prices | sum }}";
    for name in ["it.json", "it.yaml"] {
        let reading = read(name, r#"{"prices": [10.00, 4.50, 7]}"#);
        assert_eq!(evaluated(reading, template).unwrap(), "4.50 7 10.00 = 21.5");
    }
}

#[test]
fn mistakes_name_their_line() {
    assert_fault(&read("it.json", "{\n\"a\": 1,\n}"), "line 3");
    assert_fault(&read("it.json", "[{\"a\": 1}, {\"a\""), "cut off");
    assert_fault(&read("it.yaml", "a: 1\na: 2\n"), "line 2: `a` is given twice");
    assert_fault(&read("it.yaml", "- name: Tea # hot\n- name: Meal #1\n"), "line 2: YAML takes `#1` for a comment");
    assert_fault(&read("it.yaml", "color: #f00\nname: Tea\n"), "line 1: YAML takes `#f00` for a comment");
    assert_fault(&read("it.yaml", "Not found"), "no YAML list or mapping");
}

#[test]
fn trees_past_the_limits_are_refused() {
    assert_fault(&read("it.json", "[".repeat(100_000) + &"]".repeat(100_000)), "nested more than 64 deep");
    let level = |level: usize| format!("a{level}: &a{level} [{}]\n", format!("*a{}, ", level - 1).repeat(10));
    let laughs = "a0: &a0 [x]\n".to_owned() + &(1..7).map(level).collect::<String>();
    assert_fault(&read("it.yaml", laughs), "more than 1000000 cells or values");
}
