//! The commands and flags. Doc comments here are the text of `--help` and of the manual page.

use std::num::IntErrorKind;
use std::path::PathBuf;
use std::slice;

use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};

use super::examples;
use crate::chart::Mode;
use crate::exercises::{MAX_LEVEL, MAX_QUESTIONS, MAX_VERSIONS, USUAL_QUESTIONS};
use crate::explain::methods::Method;
use crate::report::Format;
use crate::scene::View;
use crate::sheet::{Direction, Layout};

/// Exact dice probabilities, and why they are what they are
#[derive(Parser)]
#[command(name = "dicesum", version, after_help = examples::OVERVIEW)]
#[command(args_conflicts_with_subcommands = true, max_term_width = 100)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub explore: ExploreArguments,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Print every possible sum, or other value, with its count and probability
    #[command(after_help = examples::TABLE)]
    Table(TableArguments),

    /// Print one probability, the mean of a value, or the two-way table of two events
    #[command(after_help = examples::PROB)]
    Prob(ProbArguments),

    /// Print a chance or a mean for each number of dice, draws or rolls
    #[command(after_help = examples::TREND)]
    Trend(TrendArguments),

    /// List the combinations that make a sum, each with its number of arrangements
    #[command(after_help = examples::WAYS)]
    Ways(WaysArguments),

    /// Print the dynamic-programming table, a row for each number of dice
    #[command(after_help = examples::STEPS)]
    Steps(StepsArguments),

    /// Show what each of four algorithms costs
    #[command(after_help = examples::METHODS)]
    Methods(MethodsArguments),

    /// Simulate rolls, and tally them beside the exact expectation
    #[command(after_help = examples::ROLL)]
    Roll(RollArguments),

    /// Test real rolls against the exact distribution
    #[command(after_help = examples::CHECK)]
    Check(CheckArguments),

    /// Draw a chart for a handout, as SVG
    #[command(after_help = examples::PLOT)]
    Plot(PlotArguments),

    /// Open a lesson, or list the built-in ones
    #[command(after_help = examples::LESSON)]
    Lesson(LessonArguments),

    /// Practise by yourself, with hints and worked solutions
    #[command(after_help = examples::PRACTICE)]
    Practice(PracticeArguments),

    /// Write versions of a homework sheet, and their key
    #[command(after_help = examples::HOMEWORK)]
    Homework(HomeworkArguments),

    /// Print a script that completes commands and flags in a shell
    #[command(after_help = examples::COMPLETIONS)]
    Completions(CompletionsArguments),

    /// Print the manual page
    #[command(after_help = examples::MAN)]
    Man,
}

#[derive(Args)]
pub(super) struct ExploreArguments {
    /// The dice or the question to open on; if the output is not a terminal, it is printed
    #[arg(default_value = "2d6", allow_hyphen_values = true)]
    pub dice: String,
    /// The view to open on [default: events for a question with an event, and else chart]
    #[arg(long, ignore_case = true)]
    pub view: Option<View>,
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
pub(super) struct TableArguments {
    /// The dice; if left out, they are read from standard input
    #[arg(allow_hyphen_values = true)]
    pub dice: Option<String>,
    /// The algorithm; all give the same table
    #[arg(long, default_value = "fast", ignore_case = true)]
    pub method: Method,
    /// List no sum below this; a table that is too large is then estimated
    #[arg(long, value_name = "SUM", allow_hyphen_values = true)]
    pub from: Option<f64>,
    /// List no sum above this
    #[arg(long, value_name = "SUM", allow_hyphen_values = true)]
    pub to: Option<f64>,
    #[command(flatten)]
    pub output: FormatFlag,
    #[command(flatten)]
    pub digits: DigitsFlag,
}

#[derive(Args)]
pub(super) struct ProbArguments {
    /// A comparison, an event or a value, in quotes so that the shell leaves < and > alone
    #[arg(allow_hyphen_values = true)]
    pub question: String,
    /// Show how to work it out by hand
    #[arg(long)]
    pub working: bool,
    /// Mark this answer, such as 1/6 or 17%, and name the mistake that gives it
    #[arg(long, value_name = "ANSWER", allow_hyphen_values = true)]
    pub answer: Option<String>,
    /// How to write the result
    #[arg(long, default_value = "text", ignore_case = true)]
    pub format: TextOrJson,
    #[command(flatten)]
    pub digits: DigitsFlag,
}

#[derive(Args)]
pub(super) struct TrendArguments {
    /// A question or a value, which is asked of each number of dice in turn
    #[arg(allow_hyphen_values = true)]
    pub question: String,
    /// The last number
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u64).range(1..))]
    pub to: u64,
    #[command(flatten)]
    pub output: FormatFlag,
}

#[derive(Args)]
pub(super) struct WaysArguments {
    /// The dice
    #[arg(allow_hyphen_values = true)]
    pub dice: String,
    /// The sum to make
    #[arg(allow_negative_numbers = true)]
    pub sum: i64,
    /// List at most this many combinations
    #[arg(long, value_name = "N", default_value_t = 1000)]
    pub limit: u64,
    #[command(flatten)]
    pub output: FormatFlag,
}

#[derive(Args)]
pub(super) struct StepsArguments {
    /// The dice
    #[arg(allow_hyphen_values = true)]
    pub dice: String,
}

#[derive(Args)]
pub(super) struct MethodsArguments {
    /// The dice
    #[arg(allow_hyphen_values = true)]
    pub dice: String,
    /// How to write the result; only text has timings
    #[arg(long, default_value = "text", ignore_case = true)]
    pub format: TextOrJson,
}

#[derive(Args)]
pub(super) struct RollArguments {
    /// The dice
    #[arg(allow_hyphen_values = true)]
    pub dice: String,
    /// How many rolls to make
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = parse_times, allow_negative_numbers = true)]
    pub times: u64,
    /// The same seed always gives the same rolls [default: a random one, which is printed]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub output: FormatFlag,
}

// A flag may come twice, so that those of an offered reading can be added to any command.
#[derive(Args)]
#[command(args_override_self = true)]
pub(super) struct CheckArguments {
    /// The dice that were rolled
    #[arg(allow_hyphen_values = true)]
    pub dice: String,
    /// A CSV, text, xlsx or ods file, or - for standard input
    pub file: PathBuf,
    /// The shape of the file, where that is not plain
    #[arg(long, ignore_case = true)]
    pub layout: Option<Layout>,
    /// The columns to read, by number, letter or heading: 2-6, or B,D
    #[arg(long, value_name = "LIST")]
    pub columns: Option<String>,
    /// The rows to read, by line number: 2-7,9
    #[arg(long, value_name = "LIST")]
    pub rows: Option<String>,
    /// Which way the sums run, or the faces of the first die
    #[arg(long, ignore_case = true)]
    pub direction: Option<Direction>,
    /// The sheet of a workbook to read, by name or number
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,
    /// How the text was saved, if it is guessed wrongly: gbk, utf-16le, windows-1252
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<String>,
    #[command(flatten)]
    pub output: FormatFlag,
}

#[derive(Args)]
pub(super) struct PlotArguments {
    /// Up to six sets of dice
    #[arg(required = true)]
    pub dice: Vec<String>,
    /// The file to write, or - for standard output
    #[arg(long, short, value_name = "FILE.svg")]
    pub output: PathBuf,
    /// Lay the normal curve over the bars
    #[arg(long)]
    pub normal: bool,
    /// In the place of bars, draw each question's curve, up to this number of dice, draws or rolls
    #[arg(long, value_name = "N", conflicts_with_all = ["normal", "show"], value_parser = value_parser!(u64).range(1..))]
    pub to: Option<u64>,
    /// What the bars show
    #[arg(long, default_value = "exactly", ignore_case = true)]
    pub show: Mode,
    /// Replace the file if it exists
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub(super) struct LessonArguments {
    /// A built-in lesson's name or number, or a TOML file
    #[arg(value_name = "NAME or FILE")]
    pub name: Option<PathBuf>,
    /// Write a worksheet with an answer key: a page to print (.html), or Markdown (.md)
    #[arg(long, short, value_name = "FILE", requires = "name")]
    pub output: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "output")]
    pub force: bool,
    /// Write the Markdown worksheet to standard output
    #[arg(long, requires = "name", conflicts_with = "output")]
    pub print: bool,
    #[command(flatten)]
    pub terminal: TerminalFlags,
}

#[derive(Args)]
pub(super) struct PracticeArguments {
    /// Without one, all topics are mixed
    #[arg(value_name = "TOPIC", value_delimiter = ',')]
    pub topics: Vec<String>,
    #[command(flatten)]
    pub bank: BankFlags,
    #[command(flatten)]
    pub terminal: TerminalFlags,
}

#[derive(Args)]
pub(super) struct HomeworkArguments {
    /// Without any, all are mixed
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pub topics: Vec<String>,
    /// Only exercises of this level, from 1 to 3
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=i64::from(MAX_LEVEL)))]
    pub level: Option<u8>,
    /// How many on each sheet
    #[arg(long, value_name = "N", default_value_t = USUAL_QUESTIONS, value_parser = value_parser!(u8).range(1..=i64::from(MAX_QUESTIONS)))]
    pub questions: u8,
    /// How many sheets with different numbers
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=i64::from(MAX_VERSIONS)))]
    pub versions: u8,
    #[command(flatten)]
    pub bank: BankFlags,
    /// Write pages to print (.html) or Markdown (.md); the key goes beside it, as in hw-key.html
    #[arg(long, short, value_name = "FILE", conflicts_with_all = ["format", "key"])]
    pub output: Option<PathBuf>,
    /// Replace those files if they exist
    #[arg(long, requires = "output")]
    pub force: bool,
    /// How to write to standard output; text is Markdown
    #[arg(long, default_value = "text", ignore_case = true)]
    pub format: TextOrJson,
    /// Write the key to standard output, in place of the sheets of this seed
    #[arg(long, requires = "seed", conflicts_with = "format")]
    pub key: bool,
}

#[derive(Args)]
pub(super) struct BankFlags {
    /// A TOML file of your own exercises, in place of the built-in ones
    #[arg(long, value_name = "FILE")]
    pub exercises: Option<PathBuf>,
    /// The same seed gives the same questions
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Args)]
pub(super) struct CompletionsArguments {
    /// The shell
    pub shell: clap_complete::Shell,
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
pub(super) struct FormatFlag {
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
pub(super) struct DigitsFlag {
    /// Write probabilities with this many decimal places, up to 10000
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(..=10_000))]
    digits: Option<u16>,
}

impl DigitsFlag {
    pub fn places(&self) -> Option<usize> {
        self.digits.map(usize::from)
    }
}

fn parse_times(text: &str) -> Result<u64, &'static str> {
    match text.replace('_', "").parse::<u64>() {
        Ok(times) if times > 0 => Ok(times),
        // A number too large to hold still reaches the limit on rolls, which says what would fit.
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(u64::MAX),
        _ => Err("give a whole number from 1 up in plain digits, such as 1000"),
    }
}

impl Command {
    /// The dice or the question, as typed.
    pub fn notations(&self) -> &[String] {
        match self {
            Self::Table(arguments) => arguments.dice.as_slice(),
            Self::Prob(arguments) => slice::from_ref(&arguments.question),
            Self::Trend(arguments) => slice::from_ref(&arguments.question),
            Self::Ways(arguments) => slice::from_ref(&arguments.dice),
            Self::Steps(arguments) => slice::from_ref(&arguments.dice),
            Self::Methods(arguments) => slice::from_ref(&arguments.dice),
            Self::Roll(arguments) => slice::from_ref(&arguments.dice),
            Self::Check(arguments) => slice::from_ref(&arguments.dice),
            Self::Plot(arguments) => &arguments.dice,
            Self::Lesson(_)
            | Self::Practice(_)
            | Self::Homework(_)
            | Self::Completions(_)
            | Self::Man => &[],
        }
    }
}
