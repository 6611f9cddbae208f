//! `table`: every possible sum with its count and probability.

use std::io::{self, BufRead, IsTerminal};

use super::arguments::TableArguments;
use super::console::{Console, remark, remark_on_notation};
use crate::dice::Dice;
use crate::distribution::{admit_figures, admit_table, estimate_of};
use crate::entry::AdmitDice;
use crate::error::{Error, Result};
use crate::explain::methods::Method;
use crate::input::{self, SizeLimit};
use crate::report::listing::{ListedSums, Listing};
use crate::report::{self, Format};

const NOTATION_SIZE: SizeLimit = SizeLimit {
    bytes: 64 << 10,
    cure: "give one set of dice, such as 3d6",
};

pub(super) fn run(console: &mut Console, arguments: &TableArguments) -> Result<()> {
    let wanted = ListedSums::of(arguments.from, arguments.to)?;
    let admit: AdmitDice = if wanted.is_whole() {
        &admit_whole_table
    } else {
        &admit_figures
    };
    let dice = match &arguments.dice {
        Some(notation) => Dice::read(notation, admit)?,
        None => dice_from_standard_input(admit)?,
    };

    let listing = Listing {
        format: arguments.output.format,
        places: arguments.digits.places(),
        wanted,
    };
    write(console, &dice, arguments.method, listing)
}

/// As `table` does with no flags.
pub(super) fn write_whole(console: &mut Console, dice: &Dice) -> Result<()> {
    admit_whole_table(dice)?;
    write(console, dice, Method::Fast, Listing::whole(Format::Text))
}

fn write(console: &mut Console, dice: &Dice, method: Method, listing: Listing) -> Result<()> {
    if method == Method::Fast
        && admit_table(dice).is_err()
        && let Some(estimate) = estimate_of(dice)
    {
        return report::estimates::write(console.out, dice, &*estimate, listing, console.progress);
    }
    let distribution = method.distribution(dice, console.progress)?;
    report::distribution::write(console.out, dice, &distribution, listing, console.progress)
}

/// A wait has only weights for counts, so nothing is lost if its table has just the chances.
fn admit_whole_table(dice: &Dice) -> Result<()> {
    admit_table(dice).or_else(|error| match estimate_of(dice) {
        Some(wait) if dice.has_no_end() && wait.len() <= report::estimates::MAX_ROWS => Ok(()),
        Some(_) => {
            Err(error.with_cure("list some of the sums with `dicesum table --from SUM --to SUM`"))
        }
        None => Err(error),
    })
}

fn dice_from_standard_input(admit: AdmitDice) -> Result<Dice> {
    let bytes = if io::stdin().is_terminal() {
        ask_for_a_line()?
    } else {
        input::read_stream(io::stdin().lock(), NOTATION_SIZE)
            .map_err(|error| error.within("standard input"))?
    };
    let text = input::decode(&bytes)?;
    let notation = text.trim();

    // Joined up, "2" and "d6" on two lines would pass for 2d6.
    if notation.contains('\n') {
        let cause = "standard input has more than one line";
        return Err(Error::refused(cause, NOTATION_SIZE.cure));
    }
    remark_on_notation(notation);
    Dice::read(notation, admit)
}

fn ask_for_a_line() -> Result<Vec<u8>> {
    remark("Type the dice, such as 3 or 3d6, and press Enter:");

    let mut line = Vec::new();
    if let Err(error) = io::stdin().lock().read_until(b'\n', &mut line) {
        let cause = format!("cannot read the dice: {error}");
        return Err(Error::file(cause, NOTATION_SIZE.cure));
    }
    Ok(line)
}
