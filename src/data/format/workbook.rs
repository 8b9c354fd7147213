//! XLSX workbooks.

mod display;

use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use zip::ZipArchive;

use self::display::Display;
use super::{Options, Parsed};
use crate::data::table::{Grid, Origin};
use crate::data::trouble::Trouble;
use crate::document::quoted;

const MAX_UNPACKED_MEBIBYTES: u64 = 64;
/// A style takes sixty times the memory of its text.
const MAX_STYLES_MEBIBYTES: u64 = 4;
/// How many sheets are searched for a table.
const MAX_SEARCHED: usize = 10;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(super) fn read(bytes: &[u8], options: &Options) -> Result<Parsed, Trouble> {
    check_archive(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut chosen = None;
    for name in candidates(&workbook, options.sheet.as_deref())? {
        let grid = sheet(&mut workbook, &name, options)?;
        // A cover or a page of notes has one column.
        let is_table = grid.has_columns();
        if is_table || chosen.as_ref().is_none_or(|(_, grid): &(_, Grid)| grid.is_empty()) {
            chosen = Some((name, grid));
        }
        if is_table {
            break;
        }
    }
    let (name, grid) = chosen.ok_or_else(|| Trouble::new("the workbook shows no sheet", "name one in `sheet`"))?;
    let uncalculated = uncalculated(&mut workbook, &name).map_err(damaged)?;
    let mut parsed = grid.into_table(options)?;
    parsed.warnings.extend(uncalculated);
    Ok(parsed)
}

fn damaged<E>(_: E) -> Trouble {
    Trouble::new("it is not an XLSX workbook, or is damaged or cut off", "save it again, as XLSX or CSV")
}

/// Unpacks everything once without keeping it, since the sizes that an archive states may be false.
fn check_archive(bytes: &[u8]) -> Result<(), Trouble> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if ["content.xml", "Index/Document.iwa"].iter().any(|name| archive.index_for_name(name).is_some()) {
        return Err(Trouble::new("it is an OpenDocument or a Numbers file", "save it as XLSX or CSV"));
    }
    let mut room = MAX_UNPACKED_MEBIBYTES << 20;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let is_styles = part.name_raw().to_ascii_lowercase().ends_with(b"styles.xml");
        let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged)?;
        if size > room || (is_styles && size > MAX_STYLES_MEBIBYTES << 20) {
            let message = format!(
                "unpacked, it is larger than {MAX_UNPACKED_MEBIBYTES} MiB, or its styles than {MAX_STYLES_MEBIBYTES} MiB"
            );
            return Err(Trouble::new(message, "copy what the sign shows into a new workbook"));
        }
        room -= size;
    }
    Ok(())
}

/// The sheet that is `wanted`, by its name or its number, or else those that can be seen.
fn candidates(workbook: &Workbook, wanted: Option<&str>) -> Result<Vec<String>, Trouble> {
    let sheets = workbook.sheets_metadata();
    let visible =
        sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible);
    let Some(wanted) = wanted else { return Ok(visible.take(MAX_SEARCHED).map(|sheet| sheet.name.clone()).collect()) };
    let by_name = sheets.iter().find(|sheet| sheet.name.trim().to_lowercase() == wanted.to_lowercase());
    let by_number = || visible.clone().nth(wanted.parse::<usize>().ok()?.checked_sub(1)?);
    by_name.or_else(by_number).map(|sheet| vec![sheet.name.clone()]).ok_or_else(|| {
        let names: Vec<_> = visible.take(MAX_SEARCHED).map(|sheet| quoted(&sheet.name)).collect();
        Trouble::new(format!("the workbook has no sheet {}", quoted(wanted)), format!("it has {}", names.join(", ")))
    })
}

fn sheet(workbook: &mut Workbook, name: &str, options: &Options) -> Result<Grid, Trouble> {
    let is_1904 = workbook.has_1904_epoch();
    let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    let mut display = Display::new(cells.styles(), is_1904, options.decimal);
    let mut grid = Grid::new(Origin::Sheet);
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
        let (row, column) = cell.get_position();
        grid.put(row as usize, column as usize, display.cell(cell.get_value(), style))?;
    }
    Ok(grid)
}

/// A script that writes a workbook stores its formulas without their results.
fn uncalculated(workbook: &mut Workbook, name: &str) -> Result<Option<Trouble>, XlsxError> {
    let mut cells = workbook.worksheet_cells_reader(name)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata()? {
        if cell.formula.is_some() && cell.value == DataRef::Empty {
            let message = format!("a formula in row {} has no stored result, and shows as blank", cell.pos.0 + 1);
            return Ok(Some(Trouble::new(message, "open the workbook in a spreadsheet program, and save it")));
        }
    }
    Ok(None)
}
