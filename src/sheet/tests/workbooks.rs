//! Workbooks, each written with no more XML than a reader needs.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Seen, seen_with};

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn ods(rows: &str) -> Vec<u8> {
    let content = format!(
        r#"<office:spreadsheet><table:table table:name="A">{rows}</table:table></office:spreadsheet>"#
    );
    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest/>"),
        ("content.xml", &content),
    ])
}

/// `shared` is its one shared string.
fn xlsx(rows: &str, after_rows: &str, shared: &str) -> Vec<u8> {
    let link = |target: &str, kind: &str| {
        let kind =
            format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(
            r#"<Relationships><Relationship Id="a" Type="{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let book = r#"<workbook><sheets><sheet name="A" r:id="a"/></sheets></workbook>"#;
    let sheet = format!("<worksheet><sheetData>{rows}</sheetData>{after_rows}</worksheet>");
    let strings = format!("<sst><si><t>{shared}</t></si></sst>");
    zipped(&[
        ("_rels/.rels", &link("xl/workbook.xml", "officeDocument")),
        ("xl/workbook.xml", book),
        (
            "xl/_rels/workbook.xml.rels",
            &link("worksheets/a.xml", "worksheet"),
        ),
        ("xl/worksheets/a.xml", &sheet),
        ("xl/sharedStrings.xml", &strings),
    ])
}

fn column_of(values: &[&str]) -> String {
    let row = |value: &&str| format!("<row><c><v>{value}</v></c></row>");
    values.iter().map(row).collect()
}

#[track_caller]
fn assert_refused(workbook: &[u8], message: &str) {
    match seen_with("d3", workbook, "") {
        Seen::Refused(error) | Seen::Asked(error, _) if error.contains(message) => {}
        other => panic!("{other:?}"),
    }
}

#[test]
fn one_long_text_in_very_many_cells_is_refused() {
    let text = "long ".repeat(20_000);
    let repeated = format!(
        r#"<table:table-row table:number-rows-repeated="100000"><table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell></table:table-row>"#
    );
    assert_refused(&ods(&repeated), "the text in the cells");

    let shared = r#"<row><c t="s"><v>0</v></c></row>"#.repeat(1000);
    assert_refused(&xlsx(&shared, "", &text), "the text in the cells");
}

#[test]
fn a_cell_under_a_merge_is_not_counted() {
    let rolls = column_of(&["3", "1", "2", "3", "2"]);
    let merge = r#"<mergeCells><mergeCell ref="A1:A2"/></mergeCells>"#;
    let without_the_1 = Seen::Read(vec![0, 2, 2]);
    assert_eq!(seen_with("d3", &xlsx(&rolls, merge, ""), ""), without_the_1);

    let row = |(tag, roll): (&str, u8)| {
        format!(
            r#"<table:table-row><table:{tag} office:value-type="float" office:value="{roll}"></table:{tag}></table:table-row>"#
        )
    };
    let (cell, covered) = ("table-cell", "covered-table-cell");
    let rows = [(cell, 3), (covered, 1), (cell, 2), (cell, 3), (cell, 2)].map(row);
    assert_eq!(seen_with("d3", &ods(&rows.concat()), ""), without_the_1);
}

#[test]
fn a_formula_that_misses_a_whole_number_by_rounding_is_that_number() {
    let rolls = column_of(&["3.0000000000000004", "0.9999999999999999", "3", "2"]);
    let found = seen_with("d3", &xlsx(&rolls, "", ""), "");
    assert_eq!(found, Seen::Read(vec![1, 1, 2]));

    let rolls = column_of(&["3", "1.001", "3", "2"]);
    assert_refused(&xlsx(&rolls, "", ""), "line 2, column 1");
}

#[test]
fn an_error_cell_is_named() {
    let rolls = column_of(&["3", "1", "3", "2"]) + r#"<row><c t="e"><v>#N/A</v></c></row>"#;
    assert_refused(&xlsx(&rolls, "", ""), "line 5, column 1: #N/A");
}
