//! Known rolls, written down in the ways that classes and spreadsheets write them.

use std::fmt::Display;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::text::joined;

type Rows = Vec<Vec<String>>;

const NAMES: [&str; 8] = [
    "Ada",
    "Mean Machines",
    "Bo",
    "Total Eclipse",
    "Zoë",
    "Max",
    "All Stars",
    "Count Dracula",
];
const TITLES: [&str; 6] = [
    "",
    "",
    "Our dice\n",
    "Class 8B\n\n",
    "Year 5 dice experiment\n",
    "# warm-up of 3 rolls not counted\n",
];
/// The last are Finnish, which the vocabulary does not have.
const TALLY_HEADINGS: [[&str; 2]; 4] = [
    ["Face", "Count"],
    ["Augenzahl", "Häufigkeit"],
    ["Row Labels", "Count of Roll"],
    ["silmäluku", "kpl"],
];

pub struct WrittenRolls {
    pub notation: String,
    pub text: String,
    /// Counted from the rolls themselves.
    pub tally: Vec<u64>,
}

struct Class {
    random: ChaCha8Rng,
    sums: Vec<u64>,
    /// The rolls of each pupil, each as its dice.
    pupils: Vec<Vec<Vec<u64>>>,
}

pub fn written_rolls(seed: u64) -> WrittenRolls {
    let mut class = Class {
        random: ChaCha8Rng::seed_from_u64(seed),
        sums: Vec::new(),
        pupils: Vec::new(),
    };
    let (dice, faces) = class.pick([(1, 6), (1, 6), (2, 6), (1, 20), (1, 8)]);
    class.sums = (dice..=dice * faces).collect();

    let rolls_each = class.pick([5, 6, 10, 20]);
    for _ in 0..class.pick([4, 5, 6, 8]) {
        let mut roll = || {
            (0..dice)
                .map(|_| 1 + class.random.next_u64() % faces)
                .collect()
        };
        let rolls = (0..rolls_each).map(|_| roll()).collect();
        class.pupils.push(rolls);
    }

    let shapes = [
        Class::as_tally,
        Class::as_groups,
        Class::as_list,
        Class::as_grid,
    ];
    let shape = class.pick(shapes);
    let rows = shape(&mut class);
    let (separator, line_ending) = (
        class.pick([",", ";", "\t", "，"]),
        class.pick(["\n", "\r\n", "\r"]),
    );
    let lines = rows.iter().map(|row| row.join(separator));

    WrittenRolls {
        notation: format!("{dice}d{faces}"),
        text: format!("{}{}", class.pick(TITLES), joined(lines, line_ending)),
        tally: class.tally_of(&class.pupils.concat()),
    }
}

impl Class {
    /// Perhaps with workings, a total, no line for a sum that never came up, or on its side.
    fn as_tally(&mut self) -> Rows {
        let counts = self.tally_of(&self.pupils.concat());
        let [sum, count] = self.pick(TALLY_HEADINGS);
        let mut columns = vec![line(sum, &self.sums), line(count, &counts)];

        if self.sometimes() {
            let running = (1..=counts.len()).map(|end| counts[..end].iter().sum::<u64>());
            columns.push(line(self.pick(["Cumulative", "kertymä"]), running));
        }
        let mut rows = transposed(&columns);
        if self.sometimes() {
            rows.retain(|row| row[1] != "0");
        }
        if self.sometimes() {
            rows.push(line(
                self.pick(["Total", "yht."]),
                [counts.iter().sum::<u64>()],
            ));
        }
        self.perhaps_turned(rows)
    }

    fn as_groups(&mut self) -> Rows {
        let [before, after] = self.pick([["", ""], ["", "s"], ["How many ", "s?"]]);
        let sums = self.sums.iter().map(|sum| format!("{before}{sum}{after}"));
        let sums: Vec<String> = sums.collect();

        let mut rows = vec![line(self.pick(["Team", "Face", ""]), sums)];
        for (name, rolls) in NAMES.iter().zip(&self.pupils) {
            rows.push(line(name, self.tally_of(rolls)));
        }
        if self.sometimes() {
            let total = line(
                self.pick(["Total", "Whole class"]),
                self.tally_of(&self.pupils.concat()),
            );
            rows.insert(self.pick([1, rows.len()]), total);
        }
        self.perhaps_turned(rows)
    }

    /// A row for each roll, perhaps beside numbers that are not rolls, or beside its own summary.
    fn as_list(&mut self) -> Rows {
        let rolls = self.pupils.concat();
        let (all, each) = (0..rolls.len(), self.pupils[0].len());
        let labels = [
            line(
                self.pick(["Throw", "roll_num", "nro", ""]),
                all.clone().map(|it| it + 1),
            ),
            line(
                self.pick(["Group", "Set"]),
                all.clone().map(|it| it / each + 1),
            ),
            line(
                self.pick(["Trial", "Go"]),
                all.clone().map(|it| it % each + 1),
            ),
            line("Name", all.map(|it| NAMES[it / each])),
        ];
        let mut columns: Rows = labels.into_iter().filter(|_| self.sometimes()).collect();

        let has_dice = rolls[0].len() > 1 && self.sometimes();
        if has_dice {
            columns.push(line("Red", rolls.iter().map(|dice| dice[0])));
            columns.push(line("Blue", rolls.iter().map(|dice| dice[1])));
        }
        if !has_dice || self.sometimes() {
            columns.push(line(
                self.pick(["Result", "Total", "Tulos"]),
                sums_of(&rolls),
            ));
        }
        if self.sometimes() {
            columns.extend([
                Vec::new(),
                line("Face", &self.sums),
                line("Frequency", self.tally_of(&rolls)),
            ]);
        }
        transposed(&columns)
    }

    /// A row for each pupil.
    fn as_grid(&mut self) -> Rows {
        let word = self.pick(["Roll ", "R", ""]);
        let headings = (1..=self.pupils[0].len()).map(|it| format!("{word}{it}"));
        let mut rows = vec![line(self.pick(["Name", "Student", ""]), headings)];

        let are_numbered = self.sometimes();
        for (index, rolls) in self.pupils.iter().enumerate() {
            let name = if are_numbered {
                (index + 1).to_string()
            } else {
                NAMES[index].to_owned()
            };
            rows.push(line(name, sums_of(rolls)));
        }
        self.perhaps_turned(rows)
    }

    fn tally_of(&self, rolls: &[Vec<u64>]) -> Vec<u64> {
        let count = |&sum: &u64| sums_of(rolls).filter(|&it| it == sum).count() as u64;
        self.sums.iter().map(count).collect()
    }

    fn perhaps_turned(&mut self, rows: Rows) -> Rows {
        if self.sometimes() {
            transposed(&rows)
        } else {
            rows
        }
    }

    fn sometimes(&mut self) -> bool {
        self.pick([true, false, false])
    }

    fn pick<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.random.next_u32() as usize % N]
    }
}

fn sums_of(rolls: &[Vec<u64>]) -> impl Iterator<Item = u64> {
    rolls.iter().map(|dice| dice.iter().sum())
}

fn line(heading: impl Display, cells: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    let mut line = vec![heading.to_string()];
    line.extend(cells.into_iter().map(|cell| cell.to_string()));
    line
}

fn transposed(lines: &Rows) -> Rows {
    let length = lines.iter().map(Vec::len).max().unwrap_or(0);
    let cell = |line: &Vec<String>, index: usize| line.get(index).cloned().unwrap_or_default();
    (0..length)
        .map(|index| lines.iter().map(|line| cell(line, index)).collect())
        .collect()
}
