//! The commands and flags. Doc comments here are the text of `--help` and of the manual page.

use std::path::PathBuf;

use clap::builder::PossibleValue;
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};

use crate::chart::Mode;
use crate::explain::methods::Method;
use crate::report::Format;
use crate::scene::View;
use crate::sheet::Layout;

const EXAMPLES: &str = "\
Examples:
  dicesum                              explore two dice; press ? for the keys
  dicesum 2d6 --compare 1d12           two sets of dice on one chart
  dicesum lesson why-seven             teach a first lesson
  dicesum prob \"3d6 >= 15\"             one exact probability
  dicesum table 4d6kh3 --format csv    every sum, for a spreadsheet
  dicesum check d6 rolls.csv           is our die fair?

Dice:
  3d6  d20+5  2d6-d4  4d6kh3 (keep the highest 3)  2d6ro1 (reroll 1s once)
  12d6cs>=5 (count 5s and 6s)  d{1,2,2,3}  d{0:0.7,1:0.3} (weights)";

/// Exact dice probabilities, and why they are what they are
#[derive(Parser)]
#[command(name = "dicesum", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true, max_term_width = 100)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub explore: Explore,
}

#[derive(Args)]
pub(super) struct Explore {
    /// The dice or the question to open on; if the output is not a terminal, it is printed
    #[arg(default_value = "2d6", allow_hyphen_values = true)]
    pub dice: String,
    /// The view to open on
    #[arg(long, default_value = "chart", ignore_case = true)]
    pub view: View,
    /// Pin these dice to compare with
    #[arg(long, value_name = "DICE", allow_hyphen_values = true)]
    pub compare: Option<String>,
    /// Lay the normal curve over the bars
    #[arg(long)]
    pub normal: bool,
    /// Hide the answers until x is pressed
    #[arg(long)]
    pub hide: bool,
    /// Make the simulated rolls repeatable
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub terminal: TerminalFlags,
}

#[derive(Args)]
pub(super) struct TerminalFlags {
    /// Draw with ASCII characters only
    #[arg(long)]
    pub ascii: bool,
    /// Leave the mouse to the terminal, for selecting text
    #[arg(long)]
    pub no_mouse: bool,
}

#[derive(Args)]
pub(super) struct Tabular {
    /// How to write the result
    #[arg(long, default_value = "text", ignore_case = true)]
    pub format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum TextOrJson {
    Text,
    Json,
}

#[derive(Args)]
pub(super) struct Digits {
    /// Write probabilities with this many decimal places, up to 10000
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(..=10_000))]
    digits: Option<u16>,
}

impl Digits {
    pub fn places(&self) -> Option<usize> {
        self.digits.map(usize::from)
    }
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Print every possible sum with its count and probability
    #[command(after_help = "Examples:\n  dicesum table 3d6\n  echo 3 | dicesum table --digits 2")]
    Table {
        /// The dice; if left out, they are read from standard input
        #[arg(allow_hyphen_values = true)]
        dice: Option<String>,
        /// The algorithm; all give the same table
        #[arg(long, default_value = "fast", ignore_case = true)]
        method: Method,
        #[command(flatten)]
        output: Tabular,
        #[command(flatten)]
        digits: Digits,
    },
    /// Print one exact probability
    #[command(
        after_help = "Examples:\n  dicesum prob \"3d6 >= 15\"\n  dicesum prob \"6 <= 2d6 <= 8\"\n  dicesum prob \"9d4 > 6d6\""
    )]
    Prob {
        /// A comparison, in quotes so that the shell leaves < and > alone
        #[arg(allow_hyphen_values = true)]
        question: String,
        /// How to write the result
        #[arg(long, default_value = "text", ignore_case = true)]
        format: TextOrJson,
        #[command(flatten)]
        digits: Digits,
    },
    /// List the combinations that make a sum, each with its number of arrangements
    #[command(after_help = "Example:\n  dicesum ways 3d6 9")]
    Ways {
        /// The dice
        #[arg(allow_hyphen_values = true)]
        dice: String,
        /// The sum to make
        #[arg(allow_negative_numbers = true)]
        sum: i64,
        /// List at most this many combinations
        #[arg(long, value_name = "N", default_value_t = 1000)]
        limit: u64,
        #[command(flatten)]
        output: Tabular,
    },
    /// Print the dynamic-programming table, a row for each number of dice
    #[command(after_help = "Example:\n  dicesum steps 4")]
    Steps {
        /// The dice
        #[arg(allow_hyphen_values = true)]
        dice: String,
    },
    /// Show what each of four algorithms costs
    #[command(after_help = "Example:\n  dicesum methods 15d6")]
    Methods {
        /// The dice
        #[arg(allow_hyphen_values = true)]
        dice: String,
        /// How to write the result; only text has timings
        #[arg(long, default_value = "text", ignore_case = true)]
        format: TextOrJson,
    },
    /// Simulate rolls, and tally them beside the exact expectation
    #[command(after_help = "Example:\n  dicesum roll 2d6 --times 1000 --seed 1")]
    Roll {
        /// The dice
        #[arg(allow_hyphen_values = true)]
        dice: String,
        /// How many rolls to make
        #[arg(long, value_name = "N", default_value_t = 100, value_parser = super::experiment::parse_times, allow_negative_numbers = true)]
        times: u64,
        /// The same seed always gives the same rolls [default: a random one, which is printed]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        #[command(flatten)]
        output: Tabular,
    },
    /// Test real rolls against the exact distribution
    #[command(
        after_help = "Examples:\n  dicesum check d6 rolls.xlsx\n  echo 9 11 10 13 11 6 | dicesum check d6 -"
    )]
    Check {
        /// The dice that were rolled
        #[arg(allow_hyphen_values = true)]
        dice: String,
        /// A CSV, text, xlsx or ods file, or - for standard input
        file: PathBuf,
        /// The shape of the file, where that is not plain
        #[arg(long, ignore_case = true)]
        layout: Option<Layout>,
        /// The columns to read, by number, letter or heading: 2-6, or B,D
        #[arg(long, value_name = "LIST")]
        columns: Option<String>,
        /// The sheet to read, where a workbook has several
        #[arg(long, value_name = "NAME")]
        sheet: Option<String>,
        #[command(flatten)]
        output: Tabular,
    },
    /// Draw a chart for a handout, as SVG
    #[command(after_help = "Example:\n  dicesum plot 2d6 1d12 --output dice.svg")]
    Plot {
        /// Up to six sets of dice
        #[arg(required = true)]
        dice: Vec<String>,
        /// The file to write, or - for standard output
        #[arg(long, short, value_name = "FILE.svg")]
        output: PathBuf,
        /// Lay the normal curve over the bars
        #[arg(long)]
        normal: bool,
        /// What the bars show
        #[arg(long, default_value = "exactly", ignore_case = true)]
        show: Mode,
        /// Replace the file if it exists
        #[arg(long)]
        force: bool,
    },
    /// Open a lesson, or list the built-in ones
    #[command(
        after_help = "Examples:\n  dicesum lesson\n  dicesum lesson why-seven\n  dicesum lesson my-lesson.toml --print > worksheet.md"
    )]
    Lesson {
        /// A built-in lesson's name or number, or a TOML file
        #[arg(value_name = "NAME or FILE")]
        name: Option<PathBuf>,
        /// Write it as a Markdown worksheet with an answer key
        #[arg(long, requires = "name")]
        print: bool,
        #[command(flatten)]
        terminal: TerminalFlags,
    },
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "Example:\n  source <(dicesum completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = "Example:\n  dicesum man | man -l -")]
    Man,
}

/// Names the values of an enum here, so that the modules which define them need not know clap.
macro_rules! values {
    ($kind:ty: $($variant:ident $name:literal $($help:literal)?),*) => {
        impl ValueEnum for $kind {
            fn value_variants<'a>() -> &'a [Self] {
                &[$(Self::$variant),*]
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(match self { $(Self::$variant => PossibleValue::new($name)$(.help($help))?),* })
            }
        }
    };
}

values!(Format: Text "text", Csv "csv", Json "json", Markdown "markdown");
values!(Method: Fast "fast", Recursion "recursion", Rolling "rolling", Grid "grid");
values!(Mode: Exactly "exactly", AtMost "at-most", AtLeast "at-least");
values!(View: Chart "chart", Ways "ways", Steps "steps", Methods "methods", Roll "roll");
values!(Layout:
    Tally "tally" "a count for each sum",
    Groups "groups" "a row of counts for each group",
    Rolls "rolls" "every cell a roll",
    Dice "dice" "every row a roll, with a column for each die"
);
