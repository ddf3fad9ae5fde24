//! Excel workbooks. Each sheet becomes the CSV that Excel would save, and is read as that.

use std::fs::File;
use std::io::{BufReader, BufWriter, IntoInnerError, Seek, Write};

use calamine::{DataRef, Reader, Xlsx, XlsxError};

use super::sink::Members;
use crate::error::Fault;

impl From<XlsxError> for Fault {
    fn from(error: XlsxError) -> Fault {
        Fault::content(format_args!("the workbook is damaged or cannot be read: {error}"))
    }
}

/// `limit` bounds the text of each sheet, whose empty cells take no room in the workbook.
pub(super) fn sheets(file: File, limit: u64) -> Result<Members, Fault> {
    let mut book = Xlsx::new(BufReader::new(file))?;
    let names = book.sheet_names().into_iter();
    let files = names.map(move |name| Ok((name.clone(), sheet(&mut book, &name, limit)?)));
    Ok(Members { files: Box::new(files), sheets: true })
}

fn sheet(book: &mut Xlsx<BufReader<File>>, name: &str, limit: u64) -> Result<File, Fault> {
    let mut out = BufWriter::new(tempfile::tempfile()?);
    let mut cells = match book.worksheet_cells_reader(name) {
        Err(XlsxError::NotAWorksheet(_)) => return Ok(tempfile::tempfile()?),
        cells => cells?,
    };
    // A drawn grid may start with a column of blanks, but a table may also stand further right.
    let (first, last) = (cells.dimensions().start.1, cells.dimensions().end.1);
    let first = if last < 9 && last.saturating_sub(first) >= 7 { 0 } else { first };
    let (mut row, mut column, mut size) = (0, first, 0);
    let mut write = |text: &str, times: u32| {
        size += text.len() as u64 * u64::from(times);
        if size > limit {
            return Err(Fault::content(format!(
                "a sheet unpacks to more than its limit of {limit} bytes"
            )));
        }
        Ok((0..times).try_for_each(|_| out.write_all(text.as_bytes()))?)
    };
    while let Some(cell) = cells.next_cell()? {
        let text = match cell.get_value() {
            DataRef::Int(number) => number.to_string(),
            DataRef::Float(number) if *number >= 9e15 => format!("{number:E}").replace('E', "E+"),
            DataRef::Float(number) => number.to_string(),
            DataRef::String(text) => text.clone(),
            DataRef::SharedString(text) => (*text).to_owned(),
            DataRef::Empty => continue,
            _ => "-".repeat(3),
        };
        let (at_row, at_column) = cell.get_position();
        while row < at_row {
            write(",", last.saturating_sub(column))?;
            write("\n", 1)?;
            (row, column) = (row + 1, first);
        }
        write(",", at_column.saturating_sub(column))?;
        column = column.max(at_column);
        let quoted = text
            .contains([',', '"', '\n', '\r'])
            .then(|| format!("\"{}\"", text.replace('"', "\"\"")));
        write(&quoted.unwrap_or(text), 1)?;
    }
    write(",", last.saturating_sub(column))?;
    let mut file = out.into_inner().map_err(IntoInnerError::into_error)?;
    file.rewind()?;
    Ok(file)
}
