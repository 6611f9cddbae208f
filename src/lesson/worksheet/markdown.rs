//! A worksheet as Markdown, which has tables and no pictures.

use super::Worksheet;
use super::blocks::{PaperCell, PaperDie, PaperTable, Passage, TableLook};
use crate::explain::working::{Signs, WorkingLine};
use crate::report::markdown::escaped;
use crate::text::joined;

const ANSWER_LINE_LENGTH: usize = 70;
const SHORT_LINE_LENGTH: usize = 30;

impl Worksheet {
    pub fn to_markdown(&self) -> String {
        let mut paragraphs = Vec::new();
        for part in &self.parts {
            // A key that follows its own sheet stands under that.
            let level = if part.is_key && !self.parts[0].is_key {
                "##"
            } else {
                "#"
            };
            paragraphs.extend((!paragraphs.is_empty()).then(|| "---".to_owned()));
            paragraphs.push(format!("{level} {}", escaped(&part.heading)));
            paragraphs.extend(paragraph(&Passage::Blank("Name")).filter(|_| !part.is_key));
            for (number, section) in (1..).zip(&part.sections) {
                paragraphs.push(format!("{level}# {} {number}", self.item));
                paragraphs.extend(section.blocks.iter().filter_map(paragraph));
            }
        }
        paragraphs.join("\n\n") + "\n"
    }
}

fn paragraph(block: &Passage) -> Option<String> {
    Some(match block {
        Passage::Question(text) => format!("**{}**", escaped(text)),
        Passage::Text(text) => escaped(text),
        Passage::Rolls(rolls) => joined(rolls.iter().map(|roll| format!("({})", faces(roll))), " "),
        Passage::Table(rows) => table(rows),
        Passage::Chart { table: rows, .. } => table(rows.as_ref()?),
        Passage::Code(lines) => format!("```rust\n{}\n```", lines.join("\n")),
        Passage::ChanceLine => paragraph(&Passage::Blank("My guess"))?,
        Passage::Blank(what) => format!("{what}: {}", line_to_write_on(SHORT_LINE_LENGTH)),
        Passage::Working(working) => {
            let item = |line: &WorkingLine| {
                let text = joined(
                    [line.lead()].into_iter().chain(line.worked(Signs::Typeset)),
                    " ",
                );
                format!("- {}", escaped(&text))
            };
            joined(working.lines.iter().map(item), "\n")
        }
        Passage::LinesToWriteOn(0) => return None,
        Passage::LinesToWriteOn(count) => {
            vec![line_to_write_on(ANSWER_LINE_LENGTH); *count].join("\n\n")
        }
    })
}

fn faces(dice: &[PaperDie]) -> String {
    let face = |die: &PaperDie| match die.look.as_ref().map(|it| escaped(&it.label)) {
        None => line_to_write_on(2),
        Some(face) if die.is_dropped => format!("{face} dropped"),
        Some(face) => face,
    };
    joined(dice.iter().map(face), ", ")
}

fn table(table: &PaperTable) -> String {
    let cell = |cell: &PaperCell| match cell {
        PaperCell::Blank => String::new(),
        PaperCell::Heading(text) | PaperCell::Text(text) => escaped(text),
        PaperCell::Shaded(text) if text.is_empty() && table.look == TableLook::Grid => {
            "**X**".into()
        }
        PaperCell::Shaded(text) if text.is_empty() => line_to_write_on(4),
        PaperCell::Shaded(text) => format!("**{}**", escaped(text)),
        PaperCell::Dice(dice) => faces(dice),
    };
    let line = |row: &Vec<PaperCell>| format!("| {} |", joined(row.iter().map(cell), " | "));

    let mut lines: Vec<String> = table.rows.iter().map(line).collect();
    lines.insert(1, "| :-: ".repeat(table.rows[0].len()) + "|");
    lines.join("\n")
}

fn line_to_write_on(length: usize) -> String {
    "\\_".repeat(length)
}
