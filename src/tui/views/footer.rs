//! The last rows: the keys that matter now, or a notice, a question or the prompt.

use crate::scene::{Pane, View};
use crate::text::{counted, shortened};
use crate::tui::app::{App, Overlay, Prompt, Purpose, Risk, Viewport};
use crate::tui::canvas::{Canvas, Line, styled};
use crate::tui::keys::{Action, name_of};
use crate::tui::theme::{ACCENT, ALERT, BOLD, PLAIN};

type Hint = (&'static [Action], &'static str);

pub(super) struct Footer {
    lines: Vec<Line>,
    /// The column and the line of the text cursor.
    cursor: Option<(usize, usize)>,
}

/// In order of importance: those at the end are left out first.
fn hints(app: &App) -> Vec<Hint> {
    const DICE: Hint = (&[Action::Dice(-1), Action::Dice(1)], "dice");
    const FACES: Hint = (&[Action::Faces(-1), Action::Faces(1)], "faces");
    const UP_DOWN: &[Action] = &[Action::Move(-1), Action::Move(1)];
    const SUM: Hint = (UP_DOWN, "sum");
    const VIEW: Hint = (&[Action::NextView(1)], "view");
    const SPACE: &[Action] = &[Action::RangeOrPlay];
    let pane = |next: &'static str| -> Hint { (&[Action::NextPane], next) };
    let mut hints: Vec<Hint> = match &app.course {
        Some(course) => vec![
            (
                &[Action::Forward],
                if course.revealed { "next" } else { "reveal" },
            ),
            (&[Action::Back], "back"),
            (&[Action::Escape], "leave"),
        ],
        None => Vec::new(),
    };
    hints.extend(match app.scene.pane() {
        _ if app.playback.is_some() => vec![
            (SPACE, if app.is_playing() { "pause" } else { "play" }),
            (UP_DOWN, "step"),
            (&[Action::Escape], "stop"),
        ],
        Pane::ChartAndTable | Pane::Chart | Pane::Table => vec![
            DICE,
            FACES,
            SUM,
            VIEW,
            (&[Action::Edit], "type dice"),
            (&[Action::Lessons], "lessons"),
            (&[Action::Hide], "hide"),
            (SPACE, "range"),
            (&[Action::Mode], "at most"),
            pane("layout"),
            (&[Action::Normal], "normal"),
            (&[Action::Pin], "compare"),
        ],
        Pane::Grid => vec![
            SUM,
            pane("combinations"),
            DICE,
            VIEW,
            (SPACE, "range"),
            FACES,
        ],
        Pane::Combinations => vec![
            SUM,
            pane("every roll"),
            DICE,
            VIEW,
            (&[Action::Page(1)], "scroll"),
        ],
        Pane::Ordered => vec![
            SUM,
            pane("layout"),
            DICE,
            VIEW,
            (&[Action::Page(1)], "scroll"),
        ],
        Pane::Counts | Pane::Probabilities if matches!(app.results.steps.get(), Some(Err(_))) => {
            vec![VIEW, (&[Action::Edit], "type dice")]
        }
        Pane::Counts => vec![(SPACE, "play"), SUM, DICE, pane("probabilities"), VIEW],
        Pane::Probabilities => vec![(SPACE, "play"), SUM, DICE, pane("counts"), VIEW],
        Pane::Costs => vec![DICE, FACES, pane("call tree"), VIEW],
        Pane::Tree => vec![(UP_DOWN, "scroll"), DICE, pane("costs"), VIEW],
        Pane::Tally | Pane::RunningShare | Pane::RunningMean => vec![
            (&[Action::RollOnce][..], "roll"),
            (&[Action::RollMany], "roll many"),
            (&[Action::ClearRolls], "clear"),
            (&[Action::Tally], "real tally"),
            pane("pane"),
            VIEW,
            SUM,
            DICE,
        ],
    });
    if app.scene.view == View::Chart && app.scene.pinned.is_some() {
        hints.insert(0, (&[Action::Pin], "unpin"));
        hints.pop();
    }
    hints
}

fn hint_line(page: &Canvas, app: &App) -> Line {
    let written = |(actions, meaning): Hint| {
        vec![(name_of(actions), ACCENT), (format!(" {meaning}  "), PLAIN)]
    };
    let last = [
        written((&[Action::Help], "help")),
        written((&[Action::Quit], "quit")),
    ]
    .concat();
    let mut line = Line::new();
    for hint in hints(app).into_iter().map(written) {
        if page.measure_line(&line) + page.measure_line(&hint) + page.measure_line(&last)
            <= page.width() + 2
        {
            line.extend(hint);
        }
    }
    [line, last].concat()
}

fn question(app: &App, risk: &Risk) -> String {
    let rolls = app
        .real_tally()
        .map_or(0, |tally| tally.reading.tally.rolls());
    match risk {
        Risk::Quit if app.unsaved_tallies().is_empty() => {
            "A save is under way. Quit without it?".into()
        }
        Risk::Quit => "Your tally is not saved (s saves it). Quit all the same?".into(),
        Risk::ClearTally => format!(
            "Clear your tally of {}?",
            counted(rolls, "real roll", "real rolls")
        ),
        Risk::ReplaceTally(new, _) => format!(
            "Replace your tally of {} with this one of {}?",
            counted(rolls, "roll", "rolls"),
            new.reading.tally.rolls()
        ),
        Risk::Overwrite(prompt) => {
            format!(
                "Files named {} exist. Overwrite them?",
                shortened(prompt.input.value(), 60)
            )
        }
    }
}

impl Footer {
    pub fn new(page: &Canvas, app: &App) -> Self {
        let lines = match (&app.overlay, &app.notice) {
            (Some(Overlay::Prompt(prompt)), _) => return Self::prompt(page, app, prompt),
            (Some(Overlay::Confirm(risk)), _) => page.wrapped(
                &format!("{} y = yes, any other key = no", question(app, risk)),
                ALERT,
            ),
            (_, Some(notice)) => page.wrapped(notice, BOLD),
            _ if page.height() < 8 => Vec::new(),
            _ => vec![hint_line(page, app)],
        };
        Self {
            lines,
            cursor: None,
        }
    }

    fn prompt(page: &Canvas, app: &App, prompt: &Prompt) -> Self {
        let (label, help) = match prompt.purpose {
            Purpose::Dice => (
                "dice: ",
                "like 3d6, 4d6kh3, 2d6+d8 or 3d6 >= 15; Enter accepts, Esc cancels".to_owned(),
            ),
            Purpose::Save => (
                "save as: ",
                "Enter saves the table (.csv) and the chart (.svg); Esc cancels".to_owned(),
            ),
            Purpose::Lesson => (
                "lesson file: ",
                "the path of a .toml file; Enter opens it, Esc cancels".to_owned(),
            ),
            Purpose::Tally => {
                let sums = app
                    .current()
                    .map(|summary| {
                        format!(
                            " from {} to {}",
                            summary.table().lowest(),
                            summary.table().highest()
                        )
                    })
                    .unwrap_or_default();
                let dice = shortened(&app.scene.dice.to_string(), 20);
                (
                    "tally: ",
                    format!(
                        "Type a count for each sum of {dice}{sums}, or pairs like 2:5 3:9. Or paste cells, or give a file's path. Then Enter."
                    ),
                )
            }
        };
        let shown = |c: &char| {
            page.theme.text(&if *c == '\n' {
                "↵".to_owned()
            } else {
                c.to_string()
            })
        };
        let characters: Vec<char> = prompt.input.value().chars().collect();
        let span = prompt
            .error
            .as_ref()
            .and_then(|error| error.span())
            .filter(|_| prompt.purpose == Purpose::Dice);
        let (cursor, room) = (
            prompt.input.cursor(),
            page.width().saturating_sub(label.len() + 2),
        );
        // The text scrolls to keep the mistake in sight, or else the cursor.
        let focus = span
            .as_ref()
            .map_or(cursor, |span| {
                cursor.min(span.start + room / 3).max(span.start)
            })
            .min(characters.len());
        let widths = characters[..focus].iter().rev().scan(0, |used, c| {
            *used += page.measure(&shown(c));
            Some(*used)
        });
        let first = focus - widths.take_while(|used| *used <= room).count();
        let text = |from: usize, to: usize| {
            characters
                [from.min(characters.len())..to.clamp(from, first + 2 * room).min(characters.len())]
                .iter()
                .map(shown)
                .collect::<String>()
        };
        let column = |at: usize| label.len() + page.measure(&text(first, at));
        let input = vec![(label.to_owned(), ACCENT), (text(first, usize::MAX), BOLD)];

        let Some(error) = &prompt.error else {
            return Self {
                lines: [vec![input], page.wrapped(&help, PLAIN)].concat(),
                cursor: Some((column(cursor), 0)),
            };
        };
        let carets = span.map(|span| {
            styled(
                " ".repeat(column(span.start))
                    + &"^".repeat((column(span.end) - column(span.start)).max(1)),
                ALERT,
            )
        });
        let flag_hint = error
            .cure()
            .contains("--")
            .then_some("Such a flag goes at the end of what you typed.")
            .filter(|_| prompt.purpose == Purpose::Tally);
        let cure = error
            .cure()
            .lines()
            .chain(flag_hint)
            .flat_map(|line| page.wrapped(line, PLAIN));
        let lines = [input]
            .into_iter()
            .chain(carets)
            .chain(page.wrapped(error.cause(), ALERT))
            .chain(cure);
        Self {
            lines: lines.collect(),
            cursor: Some((column(cursor), 0)),
        }
    }

    pub fn height(&self, screen_rows: usize) -> usize {
        self.lines.len().min(screen_rows.div_ceil(2))
    }

    pub fn draw(&self, canvas: &mut Canvas, viewport: &mut Viewport) {
        canvas.lines(0, &self.lines);
        viewport.cursor = self
            .cursor
            .map(|(x, y)| canvas.rect(x, y, 1, 1))
            .filter(|cell| !cell.is_empty())
            .map(|cell| cell.as_position());
    }
}
