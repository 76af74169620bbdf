//! Generates `web/src/protocol.ts`, and fails if the stored file is behind the Rust types.

use std::collections::BTreeMap;
use std::{env, fs};

use itertools::Itertools;
use ts_rs::{Config, TS, TypeVisitor};

use crate::protocol::{Envelope, Response};
use crate::words;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../src/protocol.ts");
const COMMAND: &str = "KAMNI_UPDATE=1 cargo test -p kamni-engine";

/// The declaration of each type that is reached, by its name.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::default();
        let is_declared = T::output_path().is_some();
        if is_declared && self.0.insert(T::ident(&config), T::decl(&config)).is_none() {
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_stored_protocol_is_what_the_types_generate() {
    let mut declarations = Declarations::default();
    declarations.visit::<Envelope>();
    declarations.visit::<Response>();
    let ids = words::for_the_page().map(|id| format!("\n  | \"{id}\"")).join("");
    let types = declarations.0.into_values().chain([format!("type Word ={ids};")]);
    let types = types.map(|declaration| format!("export {declaration}\n")).join("\n");
    let generated = format!("// Generated from web/engine by `{COMMAND}`. Do not edit.\n\n{types}");
    let generated = generated.lines().map(|line| format!("{}\n", line.trim_end())).join("");

    if env::var_os("KAMNI_UPDATE").is_some() {
        fs::write(PATH, &generated).unwrap();
    }
    assert!(fs::read_to_string(PATH).unwrap() == generated, "run `{COMMAND}`");
}
