//! Files that are broken, locked, or built to exhaust memory.

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

use crate::support::{Paper, check, demo, folder_with, run, write};

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn ods(rows: &str, manifest: &str) -> Vec<u8> {
    let content =
        format!(r#"<document><table:table table:name="A">{rows}</table:table></document>"#);
    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("content.xml", &content),
        ("META-INF/manifest.xml", manifest),
    ])
}

fn reason(file: &[u8]) -> (String, String) {
    let report = check(file, Some(&demo("demo-2021")));
    (
        report["status"].as_str().unwrap().to_owned(),
        report["reasons"][0]["id"].as_str().unwrap().to_owned(),
    )
}

#[test]
fn each_unreadable_file_is_named_with_its_cause() {
    let good = write(&demo("demo-2022"), |_| {});
    let mut locked = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    locked.create_stream("EncryptedPackage").unwrap();
    let cases = [
        (Vec::new(), "empty-file"),
        (b"K;S\n1;2".to_vec(), "not-a-workbook"),
        (zipped(&[("word/document.xml", "")]), "not-a-workbook"),
        (good[..good.len() / 2].to_vec(), "damaged"),
        (ods("<table:table-row>", ""), "damaged"),
        (locked.into_inner().into_inner(), "password"),
        (ods("", "<manifest:encryption-data/>"), "password"),
    ];
    for (file, cause) in cases {
        assert_eq!(reason(&file), ("unreadable".into(), cause.into()));
    }
}

#[test]
fn one_far_cell_costs_nothing() {
    let mut paper = Paper::new();
    paper.first().put((0, 0), 1);
    paper.first().put((1_048_575, 16_383), 1);
    assert_eq!(reason(&paper.save()).1, "no-table");

    let rows = r#"<table:table-row table:number-rows-repeated="1048575"><table:table-cell table:number-columns-repeated="16384"/></table:table-row>
        <table:table-row><table:table-cell office:value-type="float" office:value="1"/></table:table-row>"#;
    assert_eq!(reason(&ods(rows, "")).1, "no-table");
}

#[test]
fn a_billion_repeated_cells_are_refused() {
    let rows = r#"<table:table-row table:number-rows-repeated="1000000">
        <table:table-cell table:number-columns-repeated="1000" office:value-type="float" office:value="1"/></table:table-row>"#;
    assert_eq!(reason(&ods(rows, "")).1, "too-many-cells");
}

#[test]
fn endless_sheets_and_endless_paint_come_to_an_end() {
    assert_eq!(reason(&ods(&"</table:table><table:table>".repeat(1_000), "")).1, "too-many-sheets");
    let style = r##"<style name="a"><table-cell-properties background-color="#ff0000"/></style>"##;
    let cells = r#"<table-cell style-name="a" number-columns-repeated="500"/>"#.repeat(33);
    let rows =
        format!(r#"<table-row number-rows-repeated="500">{cells}</table-row>"#).repeat(2_000);
    assert_eq!(reason(&ods(&format!("{style}{rows}"), "")).1, "no-table");
}

#[test]
fn a_key_s_file_past_the_limit_on_text_is_refused() {
    let folder = folder_with("class.json", &" ".repeat((10 << 20) + 1));
    let refused = run(folder.path(), "check a.xlsx --key .");
    assert!(refused.code == 2 && refused.err.contains("too large"), "{}", refused.err);
}
