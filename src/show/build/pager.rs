//! `pages`, of which only the one that is up is built.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Builder;
use super::item::EXAMPLE;
use super::pace::Pace;
use super::repeat::Instance;
use crate::document::{Fault, Fields, quoted, suggest};
use crate::scene::Item;
use crate::scene::items::{Absent, Pager};

const MAX_NAME_BYTES: usize = 1000;

impl<'a> Builder<'a> {
    pub(super) fn pager(&mut self, fields: &mut Fields<'a>, depth: usize) -> Item {
        let (wanted, pace) =
            (fields.require("page", "\"{{ state.page }}\""), Pace::brisk().changing(fields.get("transition")));
        let elements = fields.require("items", EXAMPLE).and_then(|list| list.list(EXAMPLE)).into_iter().flatten();
        let pages: Vec<Instance> = elements.flat_map(|element| self.instances(element)).collect();
        let name = |page: &Instance<'a>| page.field.peek("id")?.resolved().text(MAX_NAME_BYTES).map(str::trim);
        let names: Vec<_> = pages.iter().map(name).collect();
        let mut seen = FxHashSet::default();
        for (page, name) in
            pages.iter().zip(&names).filter_map(|(page, name)| Some((page, name.filter(|name| !seen.insert(*name))?)))
        {
            page.field.warning(Fault::new(
                format!("two pages have the `id` {}", quoted(name)),
                "only the first can be shown",
            ));
        }
        let number = wanted.filter(|wanted| !wanted.is_blank()).and_then(|field| {
            let wanted = field.text(MAX_NAME_BYTES)?.trim();
            names.iter().position(|&name| name == Some(wanted)).or_else(|| {
                let fault = Fault::new(
                    format!("there is no page {}, so the first is shown", quoted(wanted)),
                    "give a page that `id`",
                );
                let may_exist = self.context.pass.is_rehearsal() && names.contains(&None);
                (!may_exist)
                    .then(|| field.warning(fault.prefer(suggest::near_spelling(wanted, names.iter().flatten()))));
                None
            })
        });
        let transition =
            |page: &Instance| pace.changing(page.field.peek("transition").map(|it| it.resolved())).turn().1;
        let (number, transitions): (_, Vec<_>) = (number.unwrap_or(0), pages.iter().map(transition).collect());

        let mut shown = None;
        for (index, page) in
            pages.into_iter().enumerate().filter(|&(index, _)| index == number || self.builds_all()).collect::<Vec<_>>()
        {
            let item = self.instance(Instance { is_page: true, ..page }, depth + 1);
            shown = if index == number { item } else { shown };
        }
        let Some(&transition) = transitions.get(number) else { return Item::new(Absent) };
        let (page, has_movement) = (shown.unwrap_or(Item::new(Absent)), transitions.iter().any(|it| it.moves()));
        Item::new(Pager { page: Arc::new(page), number, transition, has_movement })
    }
}
