//! Makes the README's pictures from the web page's frames: `cargo run --example pictures`.

use std::time::{Duration, Instant};
use std::{io, thread};

use dicesum::Page;
use serde::Deserialize;
use serde_json::{Value, json};
use svg::node::element::{Animate, Group, Path, Rectangle, Style, Text};
use svg::{Document, Node};

const COLUMNS: u16 = 80;
const ROWS: u16 = 24;
/// In the units of the frames' paths.
const CELL: (u16, u16) = (8, 16);
const MARGIN: u16 = 8;
const PATIENCE: Duration = Duration::from_secs(30);

/// Keys, the text that shows they have worked, and the seconds that the frame stays.
const TOUR: [(&str, &str, f32); 13] = [
    ("gkkkllkllklllljljl", "Your guess for 12", 2.0),
    ("⏎", "than you guessed", 3.0),
    ("⏎⇥", "36 cells", 2.5),
    ("→↑⇥", "rolls make 9", 3.0),
    ("j", "rolls make 10", 1.5),
    ("⇥vvv⇟⇟⇟", "Step 61.", 3.0),
    ("⎋n10⏎", "mean 35", 1.5),
    ("1000⏎", "mean 3500", 2.0),
    ("2⏎Rr", "11 simulated", 2.0),
    ("RRR", "10,000 simulated", 2.5),
    ("/sum >= 10 given at least one 6⏎", "Knowing B", 3.0),
    ("vv", "neither 24", 2.5),
    ("v", "11/36", 2.5),
];

#[derive(Deserialize)]
struct Frame {
    picture: Picture,
    is_busy: bool,
}

#[derive(Deserialize)]
struct Picture {
    rows: Vec<Vec<Letters>>,
    paths: Vec<[String; 3]>,
}

#[derive(Deserialize)]
struct Letters {
    text: String,
    columns: u16,
    ink: Option<String>,
    is_bold: bool,
}

fn key_for(sign: char) -> Value {
    match sign {
        '⏎' => json!("Enter"),
        '⇥' => json!("Tab"),
        '⎋' => json!("Esc"),
        '→' => json!("Right"),
        '↑' => json!("Up"),
        '⇟' => json!("PageDown"),
        _ => json!({ "Char": sign }),
    }
}

/// What is on screen once `text` is, and nothing more is due.
fn settled(page: &mut Page, text: &str) -> io::Result<Picture> {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        let Frame { picture, is_busy } = serde_json::from_str(&page.frame())?;
        let screen = String::from_iter(picture.rows.iter().flatten().map(|it| &*it.text));
        match page.work() {
            None if !is_busy && screen.contains(text) => return Ok(picture),
            None => return Err(io::Error::other(format!("no \"{text}\" in {screen}"))),
            Some(milliseconds) => thread::sleep(Duration::from_secs_f64(milliseconds / 1e3)),
        }
    }
    Err(io::Error::other(format!("\"{text}\" never came to rest")))
}

fn drawn(picture: Picture) -> Group {
    let mut group = Group::new();
    for [layer, colour, outline] in picture.paths {
        let path = Path::new().set("class", layer).set("d", outline);
        group.append(path.set("style", format!("color:{colour}")));
    }
    for (row, runs) in (0..).zip(picture.rows) {
        let mut column = 0;
        for run in runs {
            // Each letter has its own place, so that any font keeps step.
            let placed = (column..).map(|it| it * CELL.0).zip(run.text.chars());
            let (places, letters): (Vec<u16>, String) = placed.filter(|it| it.1 != ' ').unzip();
            column += run.columns;
            if let Some(ink) = run.ink.filter(|_| !letters.is_empty()) {
                let weight = if run.is_bold { ";font-weight:bold" } else { "" };
                let text = Text::new(letters)
                    .set("x", places)
                    .set("y", row * CELL.1 + 12);
                group.append(text.set("style", format!("fill:{ink}{weight}")));
            }
        }
    }
    group
}

fn save(name: &str, frames: Vec<Group>) -> io::Result<()> {
    let [width, height] = [COLUMNS * CELL.0, ROWS * CELL.1].map(|it| it + 2 * MARGIN);
    let corner = -i32::from(MARGIN);
    let paper = Rectangle::new()
        .set("x", corner)
        .set("y", corner)
        .set("width", width)
        .set("height", height)
        .set("rx", 6)
        .set("style", "fill:var(--paper)");
    let document = Document::new()
        .set("viewBox", (corner, corner, width, height))
        .set("width", width * 5 / 4)
        .set("height", height * 5 / 4)
        .set(
            "font-family",
            "DejaVu Sans Mono, Menlo, Consolas, monospace",
        )
        .set("font-size", 13.3)
        .add(Style::new(include_str!("../web/colours.css")))
        .add(paper);
    let path = format!("{}/assets/{name}", env!("CARGO_MANIFEST_DIR"));
    svg::save(path, &frames.into_iter().fold(document, Document::add))
}

fn main() -> io::Result<()> {
    let mut page = Page::open(1, "", "");
    page.receive(&json!({ "size": [COLUMNS, ROWS] }).to_string());
    save("explorer.svg", vec![drawn(settled(&mut page, "6/36")?)])?;

    let length: f32 = TOUR.iter().map(|(.., seconds)| seconds).sum();
    let (mut start, mut frames) = (0.0, Vec::new());
    for (keys, text, seconds) in TOUR {
        for sign in keys.chars() {
            page.receive(&json!({ "key": key_for(sign) }).to_string());
            settled(&mut page, "")?;
        }
        let times = format!("0;{:.4};{:.4}", start / length, (start + seconds) / length);
        let timing = Animate::new()
            .set("attributeName", "opacity")
            .set("values", "0;1;0")
            .set("calcMode", "discrete")
            .set("keyTimes", times)
            .set("dur", format!("{length}s"))
            .set("repeatCount", "indefinite");
        let frame = drawn(settled(&mut page, text)?).set("opacity", u8::from(frames.is_empty()));
        frames.push(frame.add(timing));
        start += seconds;
    }
    save("tour.svg", frames)
}
