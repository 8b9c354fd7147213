//! Keeps the JSON Schema of a show true to the code, and tries it with another program's validator.

mod generate;
mod init;
mod manual;
mod probe;
mod validity;

use std::fs;
use std::path::Path;

const SCHEMA: &str = "packaging/show.schema.json";

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn the_schema_is_up_to_date() {
    let (kept, fresh) = (checkout().join(SCHEMA), format!("{:#}\n", generate::schema()));
    if std::env::var_os("PLACARD_REGENERATE").is_some() {
        fs::write(&kept, &fresh).unwrap();
    }
    let is_fresh = fs::read_to_string(kept).unwrap() == fresh;
    assert!(is_fresh, "run `PLACARD_REGENERATE=1 cargo test --test schema up_to_date`");
}
