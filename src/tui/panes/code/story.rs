//! What the lit line has just done, in a sentence.

use crate::dice::Dice;
use crate::explain::methods::{Method, Moment};
use crate::text::counted;
use crate::tui::figures::{Figure, TraceFigures};

pub fn of(method: Method, trace: &TraceFigures, dice: &Dice) -> String {
    let last_array = trace.lengths().len().saturating_sub(1);
    let cell = |array: usize, sum: usize| trace.cell(array, sum).unwrap_or(Figure::Hidden);
    let die = trace.rows_done + 1;
    let is_rolling = method == Method::Rolling;

    let sentence = match trace.moment {
        None => "All the dice are counted".into(),
        Some(Moment::Entered(dice_left, sum)) => {
            let left = counted(dice_left as u64, "die", "dice");
            format!("A call begins, with {left} left and a sum of {sum} so far")
        }
        Some(Moment::Face(_, face)) => {
            format!(
                "Die {} shows {face}, and a new call rolls the rest",
                trace.stack.len()
            )
        }
        Some(Moment::Counted(sum)) => {
            format!(
                "This roll makes {sum}, so counts[{sum}] is now {}",
                cell(0, sum)
            )
        }

        Some(Moment::NewRow) if is_rolling => format!("Die {die} will fill new from old"),
        Some(Moment::NewRow) => format!("Die {die} gets a row of its own"),
        Some(Moment::Cleared(sum)) => format!("new[{sum}] is cleared of whatever it held"),
        Some(Moment::Added(sum, face)) if face > sum => {
            format!("Face {face} is too much for a sum of {sum}, so it adds 0")
        }
        Some(Moment::Added(sum, face)) => format!(
            "Face {face} leads from sum {} to sum {sum}, whose cell is now {}",
            sum - face,
            cell(last_array, sum)
        ),
        Some(Moment::RowDone) if is_rolling => {
            "The arrays swap names, and nothing is copied".into()
        }
        Some(Moment::RowDone) => "The finished row joins the table".into(),
    };
    format!(
        "Step {}. {sentence}{}.",
        trace.step,
        dice.constant_in_words()
    )
}
