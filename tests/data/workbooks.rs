//! XLSX. `samples/make` has LibreOffice and openpyxl write the samples.

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

use crate::*;

const MENU: &[u8] = include_bytes!("samples/menu.xlsx");

#[test]
fn cells_show_as_libreoffice_shows_them() {
    let rows = |reading: Reading| reading.values["it"].try_iter().unwrap().map(|row| spelt(&row)).collect::<Vec<_>>();
    let ours = rows(read("it.xlsx", include_bytes!("samples/formats.xlsx")));
    let theirs = rows(read("it.csv", include_bytes!("samples/formats.csv")));
    assert!(ours.len() > 300 && ours.len() == theirs.len());
    let unpadded = |row: &String| row.split_whitespace().collect::<Vec<_>>().join(" ");
    let different: Vec<_> =
        ours.iter().zip(&theirs).filter(|(ours, theirs)| unpadded(ours) != unpadded(theirs)).collect();
    // LibreOffice rounds 999.5% down. The other two are the formatter's: 10.00E+00 for 1.00E+01, and 20 for 19 8/9.
    let known = ["9.995 as 0%,", "9.995 as 0.00E+00,", "19.9 as # ?/?,"];
    assert!(different.iter().all(|(ours, _)| known.iter().any(|case| ours.contains(case))), "{different:#?}");
}

#[test]
fn the_first_table_is_found_past_notes_hidden_sheets_and_a_title() {
    let rows = "[{name: Crème brûlée, price: 4.50 €, sold_out: FALSE, from: 2027-03-01}, \
                {name: Feast, price: 1,234.50 €, sold_out: TRUE, from: }]";
    assert_eq!(clean(&read("it.xlsx", MENU)), rows);
    assert_eq!(clean(&read("wrong.csv", MENU)), rows);
    let german = rows.replace("4.50", "4,50").replace("1,234,50", "1.234,50");
    assert_eq!(clean(&read_with("it.xlsx", MENU, "decimal: comma")), german);
}

#[test]
fn a_sheet_is_chosen_by_name_or_number() {
    assert_eq!(clean(&read_with("it.xlsx", MENU, "sheet: old")), "[{name: Gruel, price: 1}]");
    assert_warning(&read_with("it.xlsx", MENU, "sheet: 3"), "a formula in row 2 has no stored result");
    assert_fault(&read_with("it.xlsx", MENU, "sheet: Wine"), "no sheet `Wine`; it has `Notes`, `Menu`, `Drinks`");
}

#[test]
fn bombs_and_other_files_are_refused() {
    let archive = |name: &str, mebibytes: usize| {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(&vec![b' '; mebibytes << 20]).unwrap();
        zip.finish().unwrap().into_inner()
    };
    assert_fault(&read("it.xlsx", archive("xl/sharedStrings.xml", 65)), "unpacked, it is larger than 64 MiB");
    assert_fault(&read("it.xlsx", archive("xl/styles.xml", 5)), "its styles than 4 MiB");
    assert_fault(&read("it.xlsx", archive("word/document.xml", 0)), "not an XLSX workbook");
    assert_fault(&read("it.xlsx", &MENU[..MENU.len() - 30]), "cut off");
    assert_fault(&read("it.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"), "save it as XLSX or CSV");
}
