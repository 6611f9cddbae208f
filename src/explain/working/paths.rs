//! Multiply along the branches of a tree, and add the paths.

use super::{Arithmetic, Solver, UNUSUAL, Working};
use crate::dice::facts::OneDie;
use crate::dice::{Event, Events, Function};
use crate::explain::draws::{FaceGroup, Forks};
use crate::explain::unreduced::Unreduced;
use crate::text::{joined, listed};

const MOST_DRAWS: u64 = 6;
const MOST_ENDS: usize = 1500;
const MOST_PATHS: usize = 5;

/// What is drawn at each stage, and its chance there.
pub(super) type Stages = Vec<(String, Unreduced)>;

pub(super) fn by_paths(solver: &Solver, event: &Event) -> Option<Working> {
    let paths = paths_of(solver, event).filter(|it| !it.is_empty() && !it[0].is_empty())?;
    let has_a_tree = !solver.has_plain_dice() && (2..=3).contains(&solver.dice.count());
    let is_one_sequence =
        matches!(&paths[..], [only] if only.len() > 2 && only.iter().any(|it| *it != only[0]));
    let is_usual = has_a_tree || is_one_sequence;
    let mut working = Working::with_thought(if is_usual { 0 } else { UNUSUAL });

    if solver.dice.count() == 1 {
        return of_one_draw(solver, event, working);
    }
    if let Some(working) = of_the_one_die_that_matters(solver, event, &paths) {
        return Some(working);
    }
    if solver.is_at_top() && paths.iter().any(|it| it.len() > 1) {
        working.say("Multiply along the branches of the tree.");
    }
    let chances = Vec::from_iter(paths.iter().map(|it| work_out(&mut working, it)));
    if chances.len() > 1 {
        let words = match solver.is_at_top() {
            true => "Add the paths".into(),
            false => solver.conclusion(event),
        };
        working.work(&words, Arithmetic::sum(chances));
    }
    Some(working)
}

fn of_one_draw(solver: &Solver, event: &Event, mut working: Working) -> Option<Working> {
    let pool = solver.dice.each_die().next()?;
    let forks = Forks::of(solver.dice, &Events::alone(event.clone()))?;
    let mut own = forks.marked(pool, &[], Some)?;
    own.retain(|it| forks.region_of(&it.faces).in_a);
    let names = Vec::from_iter(own.iter().map(|it| pool.label_of(it.faces[0])));
    let words = match &names[..] {
        [only] => format!("The chance of {only} is given as"),
        _ => format!("Add the chances of {}", listed(&names, "and")),
    };
    working.work(&words, Arithmetic::sum(own.into_iter().map(|it| it.chance)));
    (names.len() <= 2 * MOST_PATHS).then_some(working)
}

fn of_the_one_die_that_matters(
    solver: &Solver,
    event: &Event,
    paths: &[Stages],
) -> Option<Working> {
    let (value, test) = event.as_test()?;
    (value.as_fact::<OneDie>().is_some() || test.has_names()).then_some(())?;
    let chances = paths.iter().flatten().map(|(_, chance)| chance);
    let uncertain = Vec::from_iter(chances.filter(|it| it.part != it.whole.clone().into()));
    let [chance] = uncertain[..] else {
        return None;
    };

    let mut working = Working::default();
    if solver.is_at_top() {
        working.say(solver.dice.reworded("Only one die matters."));
    }
    let words = format!("The chance that {} is", solver.words(event));
    working.work(&words, chance.clone());
    Some(working)
}

/// The tree of a `pick`: first which dice, and then what they show.
pub(super) fn by_choices(solver: &Solver, event: &Event) -> Option<Working> {
    let choices = Some(solver.dice.choices()).filter(|it| (1..=MOST_PATHS).contains(&it.len()))?;
    let parts = match event {
        Event::Apply(Function::And, parts) => &parts[..],
        event => std::slice::from_ref(event),
    };
    let (picked, shown): (Vec<_>, Vec<_>) = parts
        .iter()
        .cloned()
        .partition(|it| matches!(it, Event::Picked(_)));
    let shown = Some(Event::joined(Function::And, shown.clone())).filter(|_| !shown.is_empty());
    let is_plain = |it: &Event| {
        it.series().is_none() && !it.leaves().any(|leaf| matches!(leaf, Event::Picked(_)))
    };
    shown.iter().all(is_plain).then_some(())?;

    let (mut working, mut each) = (Working::default(), Vec::new());
    for (index, dice) in choices.iter().enumerate() {
        if choices[..index].contains(dice)
            || picked.iter().any(|it| *it != Event::Picked(dice.clone()))
        {
            continue;
        }
        let alike = choices.iter().filter(|it| *it == dice).count();
        let mut stages = vec![(
            format!("the {} is picked", dice.in_short()),
            Unreduced::new(alike, choices.len()),
        )];
        if let Some(shown) = &shown {
            // Only what can be seen at a glance goes without working of its own.
            let on_its_own = Solver { dice, depth: 2 }
                .solve(shown)
                .filter(|it| it.lines.len() == 1)?;
            stages.push((
                shown.in_words(dice),
                Working::default().take_in(on_its_own)?,
            ));
        }
        let words = joined(stages.iter().map(|it| &it.0), ", and then ");
        each.push(working.work(
            &words,
            Arithmetic::product(stages.into_iter().map(|it| it.1)),
        ));
    }
    if each.len() != 1 {
        working.work(&solver.conclusion(event), Arithmetic::sum(each));
    }
    Some(working)
}

fn work_out(working: &mut Working, path: &Stages) -> Unreduced {
    let words = match &path[..] {
        [(only, _)] => format!("{only} at first makes it sure, whatever follows"),
        _ => joined(path.iter().map(|it| &it.0), ", then "),
    };
    working.work(
        &words,
        Arithmetic::Multiply(path.iter().map(|it| it.1.clone().into()).collect()),
    )
}

/// Those on which the event holds. Each stops as soon as that is sure.
pub(super) fn paths_of(solver: &Solver, event: &Event) -> Option<Vec<Stages>> {
    let dice = solver.dice;
    let has_stages =
        dice.has_fixed_dice() || dice.formula().is_staged() && !dice.thrown().throws.is_endless();
    (has_stages && dice.count() <= MOST_DRAWS && event.series().is_none()).then_some(())?;
    let forks = Forks::of(dice, &Events::alone(event.clone()))?;
    paths_after(&forks, &[], &mut 0)
}

/// Branches that go on alike are one branch.
fn paths_after(forks: &Forks, faces: &[i64], ends: &mut usize) -> Option<Vec<Stages>> {
    let Some(pool) = forks.line_up(faces).get(faces.len()).copied() else {
        *ends += 1;
        let path = forks.region_of(faces).in_a.then(Stages::new);
        return (*ends <= MOST_ENDS).then(|| Vec::from_iter(path));
    };
    let (mut branches, mut all) = (Vec::<(FaceGroup, Vec<Stages>)>::new(), Vec::new());
    for fork in forks.fewest(pool, faces)? {
        let rest = paths_after(forks, &[faces, &fork.faces[..1]].concat(), ends)?;
        all.extend(&fork.faces);
        match branches.iter_mut().find(|it| it.1 == rest) {
            Some((alike, _)) => {
                alike.faces.extend(fork.faces);
                alike.chance.part += fork.chance.part;
            }
            None => branches.push((fork, rest)),
        }
    }
    if let [(_, rest)] = &branches[..]
        && rest.iter().all(Vec::is_empty)
    {
        return Some(rest.clone());
    }

    let mut paths = Vec::new();
    for (mut fork, rest) in branches.into_iter().filter(|it| !it.1.is_empty()) {
        fork.faces.sort_unstable();
        let stage = [(forks.in_words(pool, &fork.faces, &all), fork.chance)];
        paths.extend(rest.iter().map(|it| [&stage[..], it].concat()));
    }
    (paths.len() <= MOST_PATHS).then_some(paths)
}
