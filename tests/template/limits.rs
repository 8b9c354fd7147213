//! A template cannot take much time, memory or stack.

use placard::template::{Bindings, Decimal, Form, Scope, Value, cell};

use super::{fails, json, prints, render, sheet, world};

const STEPS: &str = "more than 1,000,000 steps";
const TEXT: &str = "more than 1,000,000 bytes";
const DEEP: &str = "more than 100 deep";

#[test]
fn huge_values_and_endless_work_are_refused() {
    let looped = |start: &str, step: &str| {
        format!("{{% set n = namespace(v={start}) %}}{{% for _ in range(500) %}}{{% set n.v = {step} %}}{{% endfor %}}")
    };
    fails(
        &world(&[]),
        &[
            ("range(10 ** 12)", "more than 100,000 numbers"),
            ("{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}", STEPS),
            ("'a' * 10 ** 15", TEXT),
            ("[1] * 10 ** 15", STEPS),
            ("[[[0] * 999] * 999] * 999", STEPS),
            ("['a' * 999999] * 9999", STEPS),
            ("(['a' * 9999] * 9999) | join", STEPS),
            ("(['a' * 9999] * 9999) ~ ''", TEXT),
            ("range(9999) | join('a' * 9999)", TEXT),
            ("('a' * 9999) | replace('a', 'b' * 9999)", TEXT),
            ("('a' * 9999).replace('', 'b' * 9999)", TEXT),
            ("'%999999999999d' | format(1)", TEXT),
            ("'{:.999999999f}'.format(1)", TEXT),
            ("'a' | center(10 ** 12)", TEXT),
            ("'a' | indent(10 ** 12)", TEXT),
            ("'1'.zfill(10 ** 12)", TEXT),
            ("[1] | batch(10 ** 12, 0)", STEPS),
            ("[1] | slice(10 ** 12)", STEPS),
            ("([' ' * 999999] * 99999) | sum", STEPS),
            ("{% set a = ' ' * 999999 %}{% for _ in range(99999) %}{{ a is blank }}{% endfor %}", STEPS),
            ("('a' * 999999).lstrip('b' * 999999)", STEPS),
            ("9 ** 9 ** 9 ** 9", "out of range"),
            ("{% set a %}{% for _ in range(99999) %}twenty letters of text{% endfor %}{% endset %}", TEXT),
            (&looped("'a'", "n.v ~ n.v"), TEXT),
            (&looped("[1]", "n.v + n.v"), STEPS),
            (&looped("1", "[n.v, n.v]"), STEPS),
            (&looped("1", "[n.v]"), DEEP),
            (&looped("1", "n"), "namespace"),
            (&looped("now", "n.v | shift(hours=10 ** 7)"), "out of range"),
            (&vec!["1"; 2000].join("+"), DEEP),
            (&vec!["1"; 200_000].join("+"), "more than 5,000 words"),
            (&format!("{}1{}", "(".repeat(2000), ")".repeat(2000)), "fewer brackets"),
            (&format!("{}1", "not ".repeat(4000)), "deep"),
            (&format!("{}1", "-".repeat(4000)), "deep"),
            (&format!("{{% if 0 %}}{}{{% endif %}}", "{% elif 0 %}".repeat(1200)), "deep"),
        ],
    );
}

#[test]
fn real_use_is_well_within_the_limits() {
    let row = |n: u32| Value::from_pairs([("price", cell(&format!("{}.50", n * 7919 % 20_000), Decimal::Point))]);
    let world = world(&[("menu", (0..20_000).map(row).collect())]);
    let branches = format!("{{% if 0 %}}{}{{% else %}}end{{% endif %}}", "{% elif 0 %}".repeat(60));
    prints(
        &world,
        &[
            ("(menu | selectattr('price', 'gt', 5) | sort(attribute='price'))[0].price", "5.50"),
            (&vec!["1"; 90].join("+"), "90"),
            (&branches, "end"),
        ],
    );
}

#[test]
fn a_pass_has_a_limit_of_its_own_whatever_is_remembered() {
    let bindings = Bindings::default();
    let pass = |rows: usize| {
        bindings.begin(world(&[]));
        let evaluate = |index: usize| {
            let scope = Scope::default().with("index", index.into());
            bindings.evaluate("('a' * 999999)[index]", Form::Expression, &scope)
        };
        let fault = (0..rows).find_map(|index| Some((index, evaluate(index).err()?.to_string())));
        bindings.finish();
        fault
    };
    let (row, message) = pass(1000).unwrap();
    assert!(row > 20 && message.contains("10,000,000 steps in all"), "{row}: {message}");
    assert_eq!(pass(1000), Some((row, message)));
    assert_eq!(pass(row), None);
}

#[test]
fn no_mixture_of_values_and_filters_panics() {
    let values = "0;-1;2;0.5;10 ** 18;-(2 ** 126);1e308;1e-320;'';'é';'%';'%é{';'{:é}';'-';'1,234';'9999-12-31';'0-1-1';'24:00';\
                  true;none;x;now;now.timestamp;[];[1, 'a', [none]];{'a': 1};menu;menu[0].price;api";
    let filters = "abs ago as_date attr average batch capitalize ceil center chain date days_until decimals default dictsort \
                   filesizeformat first float format groupby indent int items join last length lines map max minutes_until \
                   money number pluralize replace reverse round select selectattr shift slice sort split striptags sum title \
                   tojson trim truncate unique upcoming urlencode wordwrap zip";
    let operators = ["+", "-", "*", "/", "//", "%", "**", "~", "==", "<", "in"];
    let methods = ["get", "format", "join", "zfill", "count", "cycle", "changed", "find", "keys", "weekday"];
    let (values, filters): (Vec<_>, Vec<_>) = (values.split(';').collect(), filters.split_whitespace().collect());
    let world = world(&[("menu", sheet("price\n4,50\nask")), ("api", json(r#"{ "n": 18446744073709551615 }"#))]);
    let mut random = fastrand::Rng::with_seed(1);
    let mut results = 0;
    for _ in 0..20_000 {
        let [a, b, c] = [(); 3].map(|()| random.choice(&values).unwrap());
        let arguments = [*b, *c][..random.usize(..3)].join(", ");
        let source = match random.u8(..10) {
            0 | 1 => format!("({a}) {} ({b})", random.choice(operators).unwrap()),
            2 => format!("({a})[{}]", random.choice([(*b).to_owned(), format!("{b}:{c}"), format!("::{b}")]).unwrap()),
            3 => format!("({a}).{}({arguments})", random.choice(methods).unwrap()),
            _ => format!("({a}) | {}({arguments})", random.choice(&filters).unwrap()),
        };
        let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| render(&world, &source)));
        results += usize::from(result.unwrap_or_else(|_| panic!("{source}")).is_ok());
    }
    assert!(results > 5_000, "{results}");
}
