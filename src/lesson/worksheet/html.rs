//! A worksheet as one page that needs no other file, to be printed in black and white.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::blocks::{PaperCell, PaperDie, PaperTable, Passage, TableLook};
use super::{SheetPart, Worksheet};
use crate::dice::Shape;
use crate::explain::working::Signs;

const STYLE: &str = include_str!("../../../assets/worksheet.css");

impl Worksheet {
    pub fn to_html(&self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.title) }
                    style { (PreEscaped(STYLE)) }
                }
                body {
                    @for part in &self.parts {
                        div class=(if part.is_key { "key" } else { "sheet" }) {
                            header {
                                h1 { (part.heading) }
                                @if !part.is_key { p.name { "Name" } }
                            }
                            (sections(part))
                        }
                    }
                }
            }
        };
        page.into_string() + "\n"
    }
}

fn sections(part: &SheetPart) -> Markup {
    html! {
        @for (number, section) in (1..).zip(&part.sections) {
            section {
                span.number { (number) }
                div.work {
                    @if !section.dice.is_empty() {
                        div.beside { (dice(&section.dice)) }
                    }
                    @for passage in &section.blocks { (block(passage)) }
                }
                @if let Some(tag) = &part.tag { span.tag { (tag) } }
            }
        }
    }
}

fn block(block: &Passage) -> Markup {
    html! {
        @match block {
            Passage::Question(text) => h2 { (text) },
            Passage::Text(text) => p { (text) },
            Passage::Rolls(rolls) => div.rolls { @for roll in rolls { (dice(roll)) } },
            Passage::Table(rows) => (table(rows)),
            // The chart has escaped its own text.
            Passage::Chart { svg, .. } => figure { (PreEscaped(svg)) },
            Passage::Code(lines) => pre { (lines.join("\n")) },
            Passage::ChanceLine => div.guess {
                p.name { "My guess" }
                div.chances { span { "never" } span { "half of the time" } span { "certain" } }
            },
            Passage::Blank(what) => p.name.blank { (what) },
            Passage::Working(working) => div.working {
                @for line in &working.lines {
                    p { (line.lead()) " " strong { (line.worked(Signs::Typeset).unwrap_or_default()) } }
                }
            },
            Passage::LinesToWriteOn(count) => @for _ in 0..*count { div.line {} },
        }
    }
}

fn table(table: &PaperTable) -> Markup {
    let class = match table.look {
        TableLook::Plain => "plain",
        TableLook::Grid => "grid",
        TableLook::Axes => "axes",
        TableLook::Piles => "piles",
    };
    html! {
        table class=(class) {
            @for row in &table.rows {
                tr { @for part in row { (cell(part)) } }
            }
        }
    }
}

fn cell(cell: &PaperCell) -> Markup {
    html! {
        @match cell {
            PaperCell::Blank => td {},
            PaperCell::Heading(text) => th { (text) },
            PaperCell::Text(text) => td { (text) },
            PaperCell::Shaded(text) => td.shaded { (text) },
            PaperCell::Dice(faces) => th { (dice(faces)) },
        }
    }
}

fn dice(dice: &[PaperDie]) -> Markup {
    html! {
        span.dice { @for one in dice { (die(one)) } }
    }
}

fn die(die: &PaperDie) -> Markup {
    let name = die.look.as_ref().map_or("blank", |it| &it.label);
    let shape = die.look.as_ref().map(|it| it.shape);
    let corners = if shape == Some(Shape::Round) { 19 } else { 6 };
    // A long numeral shrinks to fit.
    let font_size = (56 / name.len()).min(24);

    html! {
        svg.die viewBox="0 0 40 40" role="img" aria-label=(name) {
            rect x="1" y="1" width="38" height="38" rx=(corners) {}
            @if let Some(Shape::Pips(pips)) = shape {
                @for (row, column) in pips {
                    circle cx=(10 + 10 * column) cy=(10 + 10 * row) r="3.8" {}
                }
            } @else if shape.is_some() {
                text x="20" y="21" font-size=(font_size) { (name) }
            }
            @if die.is_dropped { path d="M3,3L37,37M37,3L3,37" {} }
        }
    }
}
