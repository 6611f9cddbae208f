//! Blocks, lines and dots as SVG paths, since a browser's fonts leave gaps between them.

use serde::Serialize;

/// The size of a cell, in the units of the paths.
pub const WIDTH: f32 = 8.0;
pub const HEIGHT: f32 = 16.0;

/// Later ones lie on top. The style sheet says how each is painted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ShapeLayer {
    Ground,
    Shade,
    Block,
    Line,
    Dot,
}

/// Each path begins at the cell's top left corner.
pub type LayeredPath = (ShapeLayer, String);

pub const UNDERLINE: &str = "m0 15h8";

/// For each arm from the middle of a cell, the glyphs that have it.
const ARMS: [(&str, &str); 4] = [
    ("m0 8h4", "─┐┘┤┬┴┼╴"),
    ("m4 8h4", "─┌└├┬┴┼╶"),
    ("m4 0v8", "│└┘├┤┴┼╵"),
    ("m4 8v8", "│┌┐├┤┬┼╷"),
];
/// The same for the quarters of a cell.
const QUARTERS: [(&str, &str); 4] = [
    ("h4v8h-4z", "▘▀▚▙▛▜"),
    ("m4 0h4v8h-4z", "▝▀▐▞▛▜▟"),
    ("m0 8h4v8h-4z", "▖▞▙▛▟"),
    ("m4 8h4v8h-4z", "▗▐▚▙▜▟"),
];
/// The dots of braille, in the order of their bits.
const DOTS: [&str; 8] = [
    "m2 2h0", "m2 6h0", "m2 10h0", "m6 2h0", "m6 6h0", "m6 10h0", "m2 14h0", "m6 14h0",
];

pub fn rectangle(left: f32, top: f32, width: f32, height: f32) -> String {
    format!("m{left} {top}h{width}v{height}h-{width}z")
}

/// Empty for what is left to the font.
pub fn shapes(glyph: char) -> Vec<LayeredPath> {
    let block =
        |left, top, width, height| vec![(ShapeLayer::Block, rectangle(left, top, width, height))];
    let line = |path: &str| vec![(ShapeLayer::Line, path.to_owned())];
    let eighths = |from: char, to: char| (1 + to as u32 - from as u32) as f32 / 8.0;
    let parts = |layer, all: [(&str, &'static str); 4]| {
        let own = all.into_iter().filter(|(_, glyphs)| glyphs.contains(glyph));
        Vec::from_iter(own.map(|(path, _)| (layer, path.to_owned())))
    };

    match glyph {
        _ if glyph.is_ascii() => Vec::new(),
        '▁'..='█' => {
            let height = HEIGHT * eighths('▁', glyph);
            block(0.0, HEIGHT - height, WIDTH, height)
        }
        '▉'..='▏' => block(0.0, 0.0, WIDTH * eighths(glyph, '▏'), HEIGHT),
        '▒' => vec![(ShapeLayer::Shade, rectangle(0.0, 0.0, WIDTH, HEIGHT))],
        '━' => block(0.0, 6.5, WIDTH, 3.0),
        '┃' => block(2.5, 0.0, 3.0, HEIGHT),
        '▔' => line("m0 1h8"),
        '▕' => line("m7.5 0v16"),
        '╭' => line("m8 8q-4 0-4 4v4"),
        '╮' => line("m0 8q4 0 4 4v4"),
        '╰' => line("m8 8q-4 0-4-4v-4"),
        '╯' => line("m0 8q4 0 4-4v-4"),
        '\u{2800}'..='\u{28ff}' => {
            let set = DOTS
                .iter()
                .zip(0..)
                .filter(|(_, bit)| glyph as u32 >> bit & 1 == 1);
            set.map(|(path, _)| (ShapeLayer::Dot, path.to_string()))
                .collect()
        }
        _ => [
            parts(ShapeLayer::Line, ARMS),
            parts(ShapeLayer::Block, QUARTERS),
        ]
        .concat(),
    }
}
