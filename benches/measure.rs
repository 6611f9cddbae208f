//! dicesum's side of the benchmark: a name and a figure on each line. `benches/peers.py` sets them
//! beside the peers'.

#[cfg(unix)]
#[path = "../tests/support/terminal.rs"]
mod terminal;

#[cfg(unix)]
fn main() {
    unix::main();
}

#[cfg(not(unix))]
fn main() {
    eprintln!("the benchmark needs a Unix pseudo-terminal");
}

#[cfg(unix)]
mod unix {
    use std::collections::HashSet;
    use std::hint::black_box;
    use std::time::{Duration, Instant};

    use dicesum::{BigUint, Dice, Distribution, Question};

    use super::terminal::{DOWN, END, LEFT, RIGHT, Terminal, UP, command};

    const PROGRAM: &str = env!("CARGO_BIN_EXE_dicesum");
    const WEIGHTED: &str = "1000d{1:10,2:4,3:2,4:2,5:1,6:1}";
    const MILLION: &str = "1000000d6";
    const BIRTHDAYS: &str = "2d365: 2 of a kind";
    const TABLES: [&str; 6] = [
        "1000d6",
        "10000d6",
        "100d100",
        "1000d100",
        "1000d6+1000d8",
        WEIGHTED,
    ];
    const LARGEST: [&str; 10] = [
        "2d6",
        "1000d6",
        "30000d6",
        MILLION,
        "1000d100",
        "100d1000",
        "d1000000",
        "1000d6+1000d8",
        WEIGHTED,
        "100d20kh50",
    ];

    fn timed<T>(work: impl FnOnce() -> T) -> Duration {
        let start = Instant::now();
        let _result = black_box(work());
        start.elapsed()
    }

    fn print(name: &str, dice: &str, time: Duration) {
        println!("{name}\t{dice}\t{}", time.as_secs_f64() * 1e3);
    }

    /// The best of at least five runs and a second's worth, as for the peers.
    fn best(mut run: impl FnMut() -> Duration) -> Duration {
        let start = Instant::now();
        (0..)
            .take_while(|done| *done < 5 || start.elapsed().as_secs() < 1)
            .map(|_| run())
            .min()
            .unwrap()
    }

    fn open(dice: &str, (columns, rows): (u16, u16)) -> Terminal {
        let mut terminal = Terminal::start(command(PROGRAM, &[dice]), columns, rows);
        terminal.wait_for(if dice == BIRTHDAYS { "P(A)" } else { "mean" });
        terminal
    }

    fn tables() {
        for name in TABLES {
            let dice: Dice = name.parse().unwrap();
            let table = || Distribution::of(&dice).unwrap();
            let all_counts = || {
                table()
                    .counts()
                    .map(|(_, count)| count)
                    .collect::<Vec<BigUint>>()
            };
            print("table", name, best(|| timed(table)));
            print("copied out", name, best(|| timed(all_counts)));
            let counts = all_counts();
            print("floor", name, best(|| timed(|| counts.clone())));
            println!(
                "row MiB\t{name}\t{}",
                counts.iter().map(BigUint::bits).sum::<u64>() as f64 / f64::from(8 << 20)
            );
        }
    }

    /// Those that the peer is asked, a line each in a variable.
    fn events() {
        for text in std::env::var("QUESTIONS").unwrap_or_default().lines() {
            let answer = || text.parse::<Question>().unwrap().probability().unwrap();
            print("event", text, best(|| timed(answer)));
        }
    }

    /// The same for tables of compound and of kept dice.
    fn compound_tables() {
        for text in std::env::var("COMPOUND").unwrap_or_default().lines() {
            let table = || Distribution::of(&text.parse().unwrap()).unwrap();
            print("compound", text, best(|| timed(table)));
        }
    }

    fn screens() {
        for dice in ["10000d6", "1000d100", MILLION] {
            print(
                "first screen",
                dice,
                best(|| timed(|| open(dice, (80, 24)))),
            );
        }
        let held_key = || {
            let mut terminal = open("10000d6", (80, 24));
            timed(|| {
                terminal.send(&RIGHT.repeat(30));
                terminal.wait_for("mean 35105");
            })
        };
        print("thirty keys", "10000d6", best(held_key));

        for dice in ["30000d6", MILLION] {
            let mut terminal = open(dice, (250, 70));
            slowest(&mut terminal, &[RIGHT, LEFT, END, "\x1b"], true);
            println!("explorer MiB\t{dice}\t{}", peak_mebibytes(&terminal));
        }
    }

    fn peak_mebibytes(terminal: &Terminal) -> f64 {
        let status = std::fs::read_to_string(format!(
            "/proc/{}/status",
            terminal.child.process_id().unwrap()
        ))
        .unwrap_or_default();
        let peak = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?
                .trim_end_matches("kB")
                .trim()
                .parse::<f64>()
                .ok()
        });
        peak.unwrap_or(f64::NAN) / 1024.0
    }

    /// The slowest of some key presses, each taken as its median over five rounds.
    fn slowest(terminal: &mut Terminal, keys: &[&str], until_finished: bool) -> Duration {
        let mut times = vec![Vec::new(); keys.len()];
        for (index, key) in keys.iter().enumerate().cycle().take(5 * keys.len()) {
            times[index].push(timed(|| {
                terminal.press(key);
                if until_finished {
                    terminal.wait_for("mean");
                }
            }));
            // A curve, known by its footer, can take a minute for so many dice, and is passed over.
            if terminal.text().contains("p compare  v ") {
                terminal.press("v");
            }
            terminal.wait_for("dicesum");
        }
        times
            .into_iter()
            .map(|mut times| *times.select_nth_unstable(2).1)
            .max()
            .unwrap()
    }

    fn keys() {
        let size = (250, 70);
        for dice in ["1000d6", "30000d6", MILLION] {
            let time = slowest(&mut open(dice, size), &[LEFT, RIGHT, "<", ">"], true);
            print("change of dice", dice, time);
        }
        let in_chart = ["m", "m", "m", "n", "a", "a", "a", "n", "f", "f", "?", "?"];
        let in_every_pane = [DOWN, "\x1b[6~", END, UP, "\x1b", "i", "i", "x", "x", "v"].repeat(3);
        for dice in LARGEST {
            let mut terminal = open(dice, size);
            let mut worst = slowest(&mut terminal, &in_chart, false);
            for _view in 0..6 {
                worst = worst.max(slowest(&mut terminal, &in_every_pane, false));
                worst = worst.max(slowest(&mut terminal, &["\t", "\x1b[Z"], false));
                terminal.press("\t");
            }
            print("other key", dice, worst);
        }
    }

    /// How many different tables reach the screen in a second, while `→` repeats.
    fn tables_a_second(dice: &str) -> f64 {
        const REPEAT: Duration = Duration::from_millis(33);
        const PRESSES: u32 = 90;

        let mut terminal = open(dice, (80, 24));
        let mut headers = HashSet::new();
        for _ in 0..PRESSES {
            terminal.send(RIGHT);
            let next_press = Instant::now() + REPEAT;
            while terminal.read(next_press.saturating_duration_since(Instant::now())) {
                if terminal.is_between_frames() {
                    let screen = terminal.text();
                    let header = screen
                        .lines()
                        .find(|line| line.contains("side") || line.contains(" from {"));
                    // The rest of the line can change before the dice do.
                    let numbers = |line: &str| {
                        let mut runs = line.split(|it: char| !it.is_ascii_digit());
                        runs.find(|it| !it.is_empty()).map(str::to_owned)
                    };
                    headers.extend(header.map(numbers));
                }
            }
        }

        let new_tables = headers.len().saturating_sub(1);
        new_tables as f64 / (REPEAT * PRESSES).as_secs_f64()
    }

    fn held_keys() {
        for dice in [
            "1000d6",
            "10000d6",
            "500d6dl1",
            "30000d6",
            MILLION,
            BIRTHDAYS,
            "1000 from {5000 red, 5000 blue}",
        ] {
            println!("held key\t{dice}\t{}", tables_a_second(dice));
        }
    }

    pub fn main() {
        let wanted = |part: &str| {
            std::env::args()
                .skip(1)
                .all(|argument| argument.starts_with('-') || argument == part)
        };
        for (name, part) in [
            ("tables", tables as fn()),
            ("compound", compound_tables),
            ("events", events),
            ("screens", screens),
            ("keys", keys),
            ("held", held_keys),
        ] {
            if wanted(name) {
                part();
            }
        }
    }
}
