//! One die more: each class of its faces leads from a key to the next, and slides its row along.

use super::key::Needs;
use super::stages::{FaceClass, Group};
use super::states::{Headway, States};
use crate::error::Result;
use crate::progress::Progress;

pub(super) fn with_group(
    mut states: States,
    group: &Group,
    needs: &Needs,
    headway: &mut Headway,
) -> Result<States> {
    let classes = group.classes(needs);
    for _ in 0..group.count {
        states = with_die(&states, &classes, needs, headway.progress)?;
        headway.step()?;
    }
    Ok(states)
}

fn with_die(
    states: &States,
    classes: &[FaceClass],
    needs: &Needs,
    progress: &Progress,
) -> Result<States> {
    let mut next = States::default();
    let mut next_key = Vec::new();

    for (key, row) in states.iter() {
        progress.check()?;

        for FaceClass { effects, scores } in classes {
            next_key.clone_from(key);
            needs.apply(effects, &mut next_key);

            match scores.runs() {
                // A single score needs no window, and so no row in between.
                [only] if only.len() == 1 => next.add_to_row(&next_key, |next_row| {
                    next_row.add_moved(row.entries(), only.first, &only.weight);
                }),
                _ => {
                    let moved = row.with_die(scores, progress)?;
                    next.add_to_row(&next_key, |next_row| next_row.add_all(moved));
                }
            }
        }
    }
    Ok(next)
}
