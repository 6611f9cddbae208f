//! What is refused before it starts, and what would fit in its place.

use super::plan::{Cost, MAX_BYTES, Plan};
use super::term::Term;
use crate::dice::{Dice, Faces, MAX_DICE, MAX_SUM, Pool};
use crate::error::{Error, Result};
use crate::text::{grouped, shortened};

pub(crate) const MAX_SECONDS: f64 = 60.0;
const MAX_SUMS: u64 = 10_000_000;
const MAX_TOTAL_DIGITS: u64 = 100_000;

/// The limit that some dice pass, in words: "1,000,000 dice".
type PassedLimit = String;

/// The limits that hold whatever is done with some terms and a constant.
fn check_size_of_terms(terms: &[Term], constant: i64) -> std::result::Result<(), PassedLimit> {
    let dice: f64 = terms.iter().map(|term| term.count as f64).sum();
    if dice > MAX_DICE as f64 {
        return Err(format!("{} dice", grouped(MAX_DICE)));
    }

    let reach: f64 = terms.iter().map(Term::reach).sum();
    if reach + constant.abs() as f64 > MAX_SUM as f64 {
        return Err(format!("{} for a sum", grouped(MAX_SUM)));
    }
    Ok(())
}

/// The plan for some terms and a constant, or the limit that they pass.
pub(super) fn plan_within_limits(
    terms: &[Term],
    constant: i64,
) -> std::result::Result<Plan, PassedLimit> {
    check_size_of_terms(terms, constant)?;
    let plan = Plan::of(terms);
    let Cost {
        seconds,
        bytes,
        sums,
        bits,
    } = plan.cost;
    if bytes > MAX_BYTES {
        Err("1 GiB of memory for a table".into())
    } else if sums > MAX_SUMS as f64 {
        Err(format!("{} sums in a table", grouped(MAX_SUMS)))
    } else if bits * std::f64::consts::LOG10_2 > MAX_TOTAL_DIGITS as f64 {
        Err(format!("{} digits in a count", grouped(MAX_TOTAL_DIGITS)))
    } else if seconds > MAX_SECONDS {
        Err("about a minute's work".into())
    } else {
        Ok(plan)
    }
}

fn check_size(dice: &Dice) -> std::result::Result<(), PassedLimit> {
    // Counting or multiplying by 0 hides the faces from the limit on sums.
    let has_too_many_faces =
        |pool: &Pool| matches!(pool.faces, Faces::Numbered(faces) if faces > MAX_SUM);
    if dice
        .pools()
        .iter()
        .any(|(_, pool)| has_too_many_faces(pool))
    {
        return Err(format!("{} faces", grouped(MAX_SUM)));
    }
    check_size_of_terms(&Term::all(dice), dice.constant())
}

fn plan_or_limit(dice: &Dice) -> std::result::Result<Plan, PassedLimit> {
    check_size(dice)?;
    plan_within_limits(&Term::all(dice), dice.constant())
}

/// Runs `check`. A refusal names the largest such dice that the same check accepts.
fn checked<T>(dice: &Dice, check: fn(&Dice) -> std::result::Result<T, PassedLimit>) -> Result<T> {
    check(dice).map_err(|limit| {
        Error::refused(
            format!("these dice pass the limit of {limit}"),
            what_would_fit(dice, &|smaller| check(smaller).is_ok()),
        )
    })
}

pub(super) fn plan_for(dice: &Dice) -> Result<Plan> {
    checked(dice, plan_or_limit)
}

/// Refuses dice that are too many, or whose sums are too large, for any work at all.
pub(crate) fn admit_size(dice: &Dice) -> Result<()> {
    checked(dice, check_size)
}

/// Refuses dice whose table would cost too much.
pub(crate) fn admit_table(dice: &Dice) -> Result<()> {
    plan_for(dice).map(|_| ())
}

pub(crate) fn estimated_seconds(dice: &Dice) -> Result<f64> {
    plan_for(dice).map(|plan| plan.cost.seconds)
}

pub(crate) fn estimated_sums(dice: &Dice) -> Result<f64> {
    plan_for(dice).map(|plan| plan.cost.sums)
}

/// Refuses tables that fit one by one, but not all at once.
pub(crate) fn admit_together(all: &[Dice]) -> Result<()> {
    let costs = all
        .iter()
        .map(|dice| plan_for(dice).map(|plan| plan.cost))
        .collect::<Result<Vec<Cost>>>()?;
    if costs
        .iter()
        .map(|cost| (cost.bytes / MAX_BYTES).max(cost.seconds / MAX_SECONDS))
        .sum::<f64>()
        > 2.0
    {
        return Err(Error::refused(
            "together these dice pass the limit of 2 GiB, or about two minutes' work",
            "use fewer of them at once",
        ));
    }
    Ok(())
}

fn what_would_fit(dice: &Dice, fits: &dyn Fn(&Dice) -> bool) -> String {
    let size = |pool: &Pool| pool.count as f64 * pool.faces.die().face_count() as f64;
    let pools = dice.pools().iter().enumerate();
    let Some((index, (_, largest))) =
        pools.max_by(|(_, (_, a)), (_, (_, b))| size(a).total_cmp(&size(b)))
    else {
        return "use smaller numbers".into();
    };
    let fitting = |change: &dyn Fn(&mut Pool)| {
        let changed = dice
            .with_pool(index, |pool| {
                change(pool);
                Ok(())
            })
            .ok()?;
        fits(&changed).then_some(changed)
    };
    let fewer_dice = |count: u64| {
        fitting(&|pool| {
            if let Some(keep) = &mut pool.keep {
                let share = (keep.number as f64 * count as f64 / pool.count as f64) as u64;
                keep.number = if keep.number < count {
                    keep.number
                } else {
                    share
                }
                .max(u64::from(!keep.drops));
            }
            pool.count = count;
        })
    };
    let fewer_faces = |faces: u64| fitting(&|pool| pool.faces = Faces::Numbered(faces as i64));
    let most =
        largest_fitting(largest.count.min(MAX_DICE), fewer_dice).or_else(|| match largest.faces {
            Faces::Numbered(faces) => largest_fitting(faces as u64, fewer_faces),
            _ => None,
        });
    most.map_or(
        "use fewer dice, fewer faces or smaller numbers".into(),
        |dice| format!("up to {} would fit", shortened(&dice.to_string(), 60)),
    )
}

/// Bisects for the largest number up to `most` that `attempt` accepts.
fn largest_fitting<T>(most: u64, attempt: impl Fn(u64) -> Option<T>) -> Option<T> {
    let (mut best, mut low, mut high) = (attempt(1)?, 1, most + 1);
    while high - low > 1 {
        let middle = low.midpoint(high);
        match attempt(middle) {
            Some(found) => (best, low) = (found, middle),
            None => high = middle,
        }
    }
    Some(best)
}
