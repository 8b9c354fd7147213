//! What `check` says of the keys of layouts.

use crate::boxes::*;

#[test]
fn each_mistake_names_a_remedy() {
    let mistakes = [
        ("layout: colum", "did you mean `column`"),
        ("gap: 8", "`gap` needs a `layout`"),
        ("padding: 8", "use `margin`"),
        ("layout: row, align: center", "write `align_items`"),
        ("layout: row, columns: 3", "write `layout: grid`"),
        ("layout: row, padding: 1 2 3 4 5", "from 1 to 4 lengths"),
        ("layout: row, gap: -1", "`-1` is out of range"),
        ("layout: grid, columns: 1fr wide", "`wide` is not the size of a column"),
        ("layout: grid, columns: 2.5", "whole number"),
        ("layout: grid, rows: 'repeat(600, 1fr 2fr)'", "more than 1000"),
        ("layout: grid, columns: 'repeat(auto-fill, 1fr)'", "minmax(300, 1fr)"),
        ("layout: row, pages: 0s", "too short"),
        ("layout: column, items: [{ type: rect, items: [{ type: clock }] }]", "has no height in this layout"),
        ("aspect_ratio: 16/0", "write `16/9`"),
        ("shadow: inset 0 0 4 red", "cannot be `inset`"),
        ("shadow: 4", "write x and y"),
        ("glide: { easing: ease }", "needs `duration`"),
    ];
    let items: String = mistakes.iter().map(|(keys, _)| format!("  - {{ type: rect, {keys} }}\n")).collect();
    let output = crate::sign::Sign::new(&format!("items:\n{items}")).run("check .");
    let report = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(1));
    for (keys, remedy) in mistakes {
        assert!(report.contains(remedy), "{keys}: {report}");
    }
}

#[test]
fn extreme_values_do_no_harm() {
    let children = format!(
        "<width: 1000000%, grow: 1000000, margin: -1000000, shadow: 1000000 0 1000000 1000000>, <aspect_ratio: 0.001/100000>,
         <width: 0, height: 0, shadow: 0 0 0 -5>, <column_span: 1000, row_span: 1000, shrink: 1000000>, {{ {MONO}, text: a }}"
    );
    for keys in
        ["row, padding: 1000000%", "column, wrap: true, width: 0", "grid, columns: 0fr 1000000fr", "row, pages: 10ms"]
    {
        sign(&group(&format!("layout: {keys}"), &children)).player([40, 20]).at(1.0);
    }
}
