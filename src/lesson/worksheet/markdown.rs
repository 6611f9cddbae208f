//! A worksheet as Markdown, which has tables and no pictures.

use super::Worksheet;
use super::blocks::{Block, PaperCell, PaperDie, PaperTable, TableLook};
use crate::report::markdown::escaped;
use crate::text::joined;

const ANSWER_LINE_LENGTH: usize = 70;
const SHORT_LINE_LENGTH: usize = 30;

impl Worksheet {
    pub fn to_markdown(&self) -> String {
        let mut paragraphs = vec![
            format!("# {}", escaped(&self.title)),
            format!("Name: {}", line_to_write_on(SHORT_LINE_LENGTH)),
        ];
        for (number, section) in (1..).zip(&self.questions) {
            paragraphs.push(format!("## Step {number}"));
            paragraphs.extend(section.blocks.iter().filter_map(paragraph));
        }

        paragraphs.push("---".into());
        paragraphs.push("## Answer key".into());
        for (number, section) in (1..).zip(&self.answers) {
            paragraphs.push(format!("### Step {number}"));
            paragraphs.extend(section.blocks.iter().filter_map(paragraph));
        }
        paragraphs.join("\n\n") + "\n"
    }
}

fn paragraph(block: &Block) -> Option<String> {
    Some(match block {
        Block::Question(text) => format!("**{}**", escaped(text)),
        Block::Text(text) => escaped(text),
        Block::Rolls(rolls) => joined(rolls.iter().map(|roll| format!("({})", faces(roll))), " "),
        Block::Table(rows) => table(rows),
        Block::Chart { table: rows, .. } => table(rows.as_ref()?),
        Block::Code(lines) => format!("```rust\n{}\n```", lines.join("\n")),
        Block::ChanceLine => format!("My guess: {}", line_to_write_on(SHORT_LINE_LENGTH)),
        Block::LinesToWriteOn(count) => {
            vec![line_to_write_on(ANSWER_LINE_LENGTH); *count].join("\n\n")
        }
    })
}

fn faces(dice: &[PaperDie]) -> String {
    let face = |die: &PaperDie| match die.face {
        None => line_to_write_on(2),
        Some(face) if die.is_dropped => format!("{face} dropped"),
        Some(face) => face.to_string(),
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
