//! The keys in words, grouped by task.

use super::Binding;
use super::table::{TABLE, common_bindings};
use crate::scene::View;
use crate::text::joined;

/// A row of the help, and of the manual.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyHelp {
    pub keys: String,
    pub meaning: String,
}

pub struct HelpGroup {
    pub title: String,
    pub rows: Vec<Vec<Binding>>,
}

impl KeyHelp {
    pub fn of(bindings: &[Binding]) -> Self {
        let names = bindings
            .iter()
            .flat_map(Binding::names)
            .map(|(name, _)| name);
        Self {
            keys: joined(names, " "),
            meaning: joined(bindings.iter().map(|binding| binding.meaning), "; "),
        }
    }
}

/// The keys of the present view come first: its pane's own, and those of its task or, if it has
/// none, those that its footer offers. Keys of the table that the pane has taken over are left out.
pub fn help(view: View, pane_keys: &[Binding]) -> Vec<HelpGroup> {
    let is_common = |binding: &Binding| common_bindings().any(|it| it.meaning == binding.meaning);
    let own_keys: Vec<&Binding> = pane_keys.iter().filter(|it| !is_common(it)).collect();

    let is_taken = |binding: &Binding| own_keys.iter().any(|own| binding.shares_a_key_with(own));
    let is_offered = |binding: &Binding| pane_keys.iter().any(|it| it.meaning == binding.meaning);
    let has_task = TABLE.iter().any(|task| task.view == Some(view));

    let mut first = HelpGroup {
        title: format!("In the {} view", view.title()),
        rows: own_keys.iter().map(|own| vec![**own]).collect(),
    };
    let mut groups = Vec::new();
    for task in TABLE {
        let mut rows = Vec::new();
        for row in task.rows.iter().filter(|row| !row.iter().all(is_taken)) {
            if task.view == Some(view) || !has_task && row.iter().all(is_offered) {
                first.rows.push(row.to_vec());
            } else {
                rows.push(row.to_vec());
            }
        }
        let title = task.title.into();
        groups.push(HelpGroup { title, rows });
    }

    groups.insert(0, first);
    groups.retain(|group| !group.rows.is_empty());
    groups
}
