//! Any table gets a report. The input is its rows, with `;` between cells, and `#` or `@` for a fill.

#![no_main]

const STYLES: &str = r##"<style name="#"><table-cell-properties background-color="#ff0000"/></style>
    <style name="@"><table-cell-properties background-color="#00ff00"/></style>"##;

libfuzzer_sys::fuzz_target!(|table: &str| {
    let cell = |text: &str| {
        let (fill, text) = text.split_at(usize::from(text.starts_with(['#', '@'])));
        let kind = text.parse::<f64>().map_or("string", |_| "float");
        let text = text.replace(['<', '&', '"'], " ");
        let attributes = format!(r#"style-name="{fill}" value-type="{kind}" value="{text}""#);
        format!("<table-cell {attributes}><p>{text}</p></table-cell>")
    };
    let cells = |line: &str| line.split(';').map(cell).collect::<String>();
    let rows: String =
        table.lines().map(|line| format!("<table-row>{}</table-row>", cells(line))).collect();
    kamni_fuzz::check_ods(format!("{STYLES}<table>{rows}</table>").as_bytes());
});
