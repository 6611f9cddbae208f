//! Puts the explorer's WebAssembly, the scripts and the style sheet into one page.
//!
//! `pack PROGRAM.wasm PAGE.html`, as `web/build` calls it.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use wasm_bindgen_cli_support::Bindgen;

const SOURCES: [&str; 8] = [
    "colours.css",
    "page.css",
    "worker.js",
    "screen.js",
    "input.js",
    "storage.js",
    "address.js",
    "page.js",
];

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args_os().skip(1).map(PathBuf::from));
    let [program, page_path] = &arguments[..] else {
        bail!("give the program, and then the page to write");
    };

    // A worker that is opened from a disk cannot be a module.
    let bound = program.with_file_name("bound");
    Bindgen::new()
        .input_path(program)
        .no_modules(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(&bound)?;

    let mut zipped = GzEncoder::new(Vec::new(), Compression::best());
    zipped.write_all(&fs::read(bound.join("dicesum_bg.wasm"))?)?;

    let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut page = fs::read_to_string(web.join("page.html"))?;
    let mut fill =
        |name: &str, text: String| page = page.replace(&format!("{{{{{name}}}}}"), &text);
    for name in SOURCES {
        fill(name, fs::read_to_string(web.join(name))?);
    }
    fill("bindings.js", fs::read_to_string(bound.join("dicesum.js"))?);
    fill("wasm", BASE64_STANDARD.encode(zipped.finish()?));
    Ok(fs::write(page_path, page)?)
}
