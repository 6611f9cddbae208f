//! The same roll again and again: so many times, until something comes, or in a race.

use super::mixes::{Mix, add_up};
use super::{Arithmetic, Solver, Working};
use crate::dice::{Event, Function, Series, SumRange};
use crate::explain::unreduced::Unreduced;
use crate::text::{counted, grouped};

const MOST_TERMS: i64 = 4;
/// So that the powers stay short enough to work out at once.
const LONGEST_WAIT: i64 = 2000;

pub(super) fn by_formula(solver: &Solver, event: &Event) -> Option<Working> {
    let mut working = Working::default();
    match event.series()? {
        Series { rolls: Some(_), .. } => {
            let mixes = mixes_of(solver, event, &mut working)?;
            add_up(&mut working, &mixes, &solver.conclusion(event))?;
        }
        Series {
            event: win,
            rival: Some(rival),
            ..
        } if event.as_series().is_some() => {
            let is_plain =
                !win.has_goal() && !rival.has_goal() && solver.dice.bag_that_empties().is_none();
            let only = Event::apply(Function::And, [win.clone(), rival.opposite_as_said()]);
            let within = Some(Solver {
                depth: 2,
                ..*solver
            })
            .filter(|_| is_plain)?;
            let (wins, loses) = (within.solve(win)?, within.solve(rival)?);
            let (wins, loses) = (working.take_in(wins)?, working.take_in(loses)?);
            let has_no_ties =
                Working::default().take_in(within.solve(&only)?)?.value() == wins.value();
            let either = Some(Arithmetic::sum([wins.clone(), loses])).filter(|_| has_no_ties)?;
            let either = working.work(
                "Other results decide nothing. The chance of one of these is",
                either,
            );
            working.work(
                "The share of that which wins is",
                Arithmetic::from(wins).over(either),
            );
        }
        _ => {
            let range = range_of(event)?.within(SumRange::at_least(1));
            let [yes, no] = one_roll(solver, event.series()?, &mut working)?;
            let [go, goes] = solver.dice.goes();
            let misses =
                |rolls: i64| (rolls <= LONGEST_WAIT).then(|| Arithmetic::power(&no, rolls as u64));
            let so_many = |rolls: i64| counted(rolls as u64, go, goes);
            let (words, chance) = match (range.low, range.high) {
                (low, high) if low > high || high == 1 => return None,
                (low, high) if low == high => (
                    format!("It must fail in {}, and then happen", so_many(low - 1)),
                    Arithmetic::product([misses(low - 1)?, yes.into()]),
                ),
                (low, SumRange::UNBOUNDED) => (
                    format!("It must fail in {}", so_many(low - 1)),
                    misses(low - 1)?,
                ),
                (1, high) => (
                    format!("It must not fail in all of {}", so_many(high)),
                    misses(0)?.minus(misses(high)?),
                ),
                (low, high) => (
                    format!(
                        "It must fail in {}, but not in {}",
                        so_many(low - 1),
                        grouped(high)
                    ),
                    misses(low - 1)?.minus(misses(high)?),
                ),
            };
            working.work(&words, chance);
        }
    }
    Some(working)
}

/// The chances that its event comes in one roll, and that it does not.
pub(super) fn one_roll(
    solver: &Solver,
    series: &Series,
    working: &mut Working,
) -> Option<[Unreduced; 2]> {
    let yes = chance_in_one_roll(solver, series, working)?;
    let words = format!(
        "The chance that this fails in one {} is",
        solver.dice.goes()[0]
    );
    let no = working.work(&words, Arithmetic::whole(1).minus(yes.clone()));
    Some([yes, no])
}

pub(super) fn chance_in_one_roll(
    solver: &Solver,
    series: &Series,
    working: &mut Working,
) -> Option<Unreduced> {
    (!series.is_a_chain(solver.dice)).then_some(())?;
    let mut of_one = Solver {
        depth: 1,
        ..*solver
    }
    .solve(&series.event)?;
    // Its powers would be far too long otherwise.
    of_one.lines.last_mut()?.is_an_answer = true;
    Some(working.take_in(of_one)?.reduced())
}

/// How often it may come, after the lines for one roll.
pub(super) fn mixes_of(solver: &Solver, event: &Event, working: &mut Working) -> Option<Vec<Mix>> {
    let series = event.series()?;
    let rolls = series.rolls?;
    let range = range_of(event)?.within(SumRange::between(0, rolls as i64));
    (range.high - range.low < MOST_TERMS).then_some(())?;
    let chances = one_roll(solver, series, working)?;
    let mix = |times: u64| Mix {
        words: match times {
            0 => format!(
                "it fails in all {} {}",
                grouped(rolls),
                solver.dice.goes()[1]
            ),
            _ => format!(
                "it happens in just {} of the {}",
                grouped(times),
                grouped(rolls)
            ),
        },
        first_face: String::new(),
        kinds: chances
            .iter()
            .cloned()
            .zip([times, rolls - times])
            .filter(|it| it.1 > 0)
            .collect(),
        stays_out: false,
    };
    Some((range.low..=range.high).map(|it| mix(it as u64)).collect())
}

/// The numbers of a series that an event picks out, if they are one range.
fn range_of(event: &Event) -> Option<SumRange> {
    if let Event::Apply(Function::And, parts) = event {
        return parts
            .iter()
            .map(range_of)
            .reduce(|all, it| Some(all?.within(it?)))?;
    }
    let (value, test) = event.as_test()?;
    value.as_series().filter(|it| it.rival.is_none())?;
    test.as_range().filter(|it| !it.outside)
}
