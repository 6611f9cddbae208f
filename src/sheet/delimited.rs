//! Text to cells: finding the separator, and splitting by it.

use super::cell::Cell;
use super::grid::Grid;
use crate::error::{Error, Result};
use crate::text::plain_form;

/// The separator is judged from this many lines with digits.
const SAMPLE_LINES: usize = 200;

/// Full-width and typeset forms become plain, but a no-break space within a number stays a thousands mark.
fn normalised(text: &str) -> String {
    let plain = |(at, c): (usize, char)| {
        let is_thin = matches!(c, '\u{a0}' | '\u{202f}' | '\u{2009}');
        let groups = || {
            text[..at].ends_with(|c: char| c.is_ascii_digit())
                && text[at + c.len_utf8()..]
                    .bytes()
                    .take(4)
                    .take_while(u8::is_ascii_digit)
                    .count()
                    == 3
        };
        if is_thin && groups() {
            '\''
        } else {
            plain_form(c)
        }
    };
    text.char_indices().map(plain).collect()
}

pub(super) fn grid(text: &str) -> Result<Grid> {
    // The fences and rules of a Markdown table are not cells.
    let is_rule = |line: &str| {
        line.starts_with("```") || line.contains("---") && line.chars().all(|c| "-|:+ ".contains(c))
    };
    let text: String = normalised(text)
        .split_inclusive('\n')
        .map(|line| if is_rule(line.trim()) { "\n" } else { line })
        .collect();
    let first_line = text
        .lines()
        .next()
        .unwrap_or("")
        .trim_matches(['"', ' '])
        .to_lowercase();
    let hint = first_line
        .strip_prefix("sep=")
        .and_then(|rest| rest.bytes().next())
        .filter(u8::is_ascii);
    // The hint's line is blanked, not removed, so that line numbers stay right.
    let text = if hint.is_some() {
        &text[text.find('\n').unwrap_or(text.len())..]
    } else {
        &text
    };
    let separator = hint.or_else(|| separator(text));
    let mut grid = match (pairs(text), separator) {
        (Some(grid), _) => grid,
        (None, Some(separator)) => separated(text, separator),
        (None, None) => spaced(text),
    }?;
    grid.settle_marks(separator == Some(b','));
    Ok(grid)
}

/// The first of tab, semicolon, comma and bar that parts enough lines; `None` for spaces and colons.
fn separator(text: &str) -> Option<u8> {
    let lines = text
        .lines()
        .filter(|line| line.contains(|c: char| c.is_ascii_digit()))
        .take(SAMPLE_LINES);
    let unquoted: Vec<String> = lines
        .map(|line| line.trim_matches(' ').split('"').step_by(2).collect())
        .collect();
    let lines_with =
        |found: &dyn Fn(&str) -> bool| unquoted.iter().filter(|line| found(line)).count();
    let one_number_after_colon = |line: &str| {
        line.split_once(": ").is_some_and(|(_, rest)| {
            Cell::parse(rest).kind() == Some(super::cell::Kind::ThousandsOrDecimal)
        })
    };
    let parts = |line: &str, mark: u8| match mark {
        b'|' => line.contains('|') && !line.contains("||"),
        b',' => line.contains(',') && !one_number_after_colon(line),
        _ => line.contains(char::from(mark)),
    };
    let counts =
        [b'\t', b';', b',', b'|'].map(|mark| (mark, lines_with(&|line| parts(line, mark))));
    let spaced = lines_with(&|line| {
        line.split([' ', ':'])
            .filter(|piece| Cell::parse(piece).is_numeric())
            .nth(1)
            .is_some()
    });
    let most = counts
        .iter()
        .map(|(_, count)| *count)
        .fold(spaced, usize::max);
    counts
        .into_iter()
        .find(|(_, count)| 2 * count > most)
        .map(|(mark, _)| mark)
}

/// `1:9 2:11 3:10` or `1=9, 2=11`, as a tally is typed on one line.
fn pairs(text: &str) -> Option<Result<Grid>> {
    let is_joint = |c: char| c == ':' || c == '=';
    let (mut grid, mut most_on_a_line) = (Grid::default(), 0);
    let mut pushed = grid.push(0, ["sum", "count"].into_iter().map(Cell::parse));
    for (line, content) in (1..)
        .zip(text.lines())
        .filter(|(_, content)| !content.trim().is_empty())
    {
        let tight = crate::text::joined(content.split(is_joint).map(str::trim), ":");
        for (index, token) in tight
            .split([',', ';', ' ', '\t'])
            .filter(|token| !token.is_empty())
            .enumerate()
        {
            let (sum, count) = token
                .split_once(':')
                .filter(|(_, count)| !count.contains(':'))?;
            pushed =
                pushed.and_then(|()| grid.push(line, [sum, count].into_iter().map(Cell::parse)));
            most_on_a_line = most_on_a_line.max(index + 1);
        }
    }
    (most_on_a_line > 1).then(|| pushed.map(|()| grid))
}

fn separated(text: &str, separator: u8) -> Result<Grid> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut grid, mut record) = (Grid::default(), csv::StringRecord::new());
    let unreadable = |error: csv::Error| {
        Error::refused(
            format!("this is not a table: {error}"),
            "save it again as CSV",
        )
    };
    while reader.read_record(&mut record).map_err(unreadable)? {
        // The reader's position is from before any empty lines that it skipped.
        let skipped = |byte: u64| {
            text.bytes()
                .skip(byte as usize)
                .take_while(|byte| *byte == b'\n')
                .count()
        };
        let line = record.position().map_or(0, |position| {
            position.line() as usize + skipped(position.byte())
        });
        let swallowed = |field: &str| {
            field.lines().skip(1).any(|line| {
                line.split(char::from(separator))
                    .any(|piece| Cell::parse(piece).whole().is_some())
            })
        };
        if let Some(column) = record
            .iter()
            .position(|field| field.contains('\n') && swallowed(field))
        {
            let error = Error::refused(
                "a quotation mark is not closed, so the numbers below it are lost in one cell",
                "close it or remove it",
            );
            return Err(error.within(format_args!("line {line}, column {}", column + 1)));
        }
        // In `Ada: 3, 4, 5` the first roll shares a cell with the name.
        let named = record
            .get(0)
            .and_then(|field| field.rsplit_once(':'))
            .filter(|(name, value)| {
                record.iter().skip(1).any(|field| !field.is_empty())
                    && (value.starts_with(' ') || !name.ends_with(|c: char| c.is_ascii_digit()))
                    && Cell::parse(value).is_numeric()
            });
        let fields = named
            .into_iter()
            .flat_map(|(name, value)| [name, value])
            .chain(record.iter().skip(usize::from(named.is_some())));
        grid.push(line, fields.map(Cell::parse))?;
    }
    Ok(grid)
}

/// Splits at spaces and colons. Neighbouring words, or tally marks, stay in one cell.
fn spaced(text: &str) -> Result<Grid> {
    let mut grid = Grid::default();
    let first_of_numbers = text.lines().take(SAMPLE_LINES).position(|line| {
        !line.contains(char::is_alphabetic) && line.contains(|c: char| c.is_ascii_digit())
    });
    for (line, content) in (1..).zip(text.lines().map(str::trim)) {
        let tokens = || content.split([' ', '\t']).filter(|token| !token.is_empty());
        let has_words = content.contains(|c: char| c.is_alphabetic() || c == '|');
        if has_words && content.contains("  ") && !content.contains(':') {
            let cells: Vec<Cell> = content
                .split("  ")
                .map(Cell::parse)
                .filter(Cell::is_filled)
                .collect();
            // Wide gaps part the columns, unless single spaces part numbers too.
            if cells.iter().all(|cell| {
                cell.kind() != Some(super::cell::Kind::Garbled)
                    && cell
                        .to_string()
                        .split(' ')
                        .filter(|piece| Cell::parse(piece).is_numeric())
                        .count()
                        < 2
            }) {
                grid.push(line, cells.into_iter())?;
                continue;
            }
        }
        let alone = tokens().nth(1).is_none();
        let pieces = tokens().flat_map(|token| {
            let is_time = !alone && Cell::parse(token).kind() == Some(super::cell::Kind::Stamp);
            token
                .split(move |c| (c == ':' || c == '=') && !is_time)
                .filter(|piece| !piece.is_empty())
        });
        let cells = pieces.map(Cell::parse);
        if !has_words {
            grid.push(line, cells)?;
            continue;
        }
        let cells: Vec<Cell> = cells.take(super::grid::MAX_CELLS + 1).collect();
        // Above lines of bare numbers, "Roll 1 Roll 2" is two headings and "Class 8" a title.
        let is_numbered = |pair: &[Cell]| matches!(pair, [word, Cell::Whole(_)] if super::vocabulary::role(word).is_some());
        if first_of_numbers.is_some_and(|first| line <= first)
            && !content.contains(':')
            && cells.chunks(2).all(is_numbered)
        {
            grid.push(
                line,
                cells
                    .chunks(2)
                    .map(|pair| Cell::parse(&crate::text::joined(pair, " "))),
            )?;
            continue;
        }
        // A line of words alone may be the headings, one for each column.
        let is_heading = !content.contains(|c: char| c.is_ascii_digit());
        let runs = cells.chunk_by(|a, b| !is_heading && !a.is_numeric() && a.kind() == b.kind());
        grid.push(
            line,
            runs.map(|run| {
                if let [only] = run {
                    only.clone()
                } else {
                    Cell::parse(&crate::text::joined(run, " "))
                }
            }),
        )?;
    }
    Ok(grid)
}
