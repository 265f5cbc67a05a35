//! The output of `judge check --mutants`.

use super::page::{BAD, BOLD, DIM, Page, plain, styled};
use crate::evaluate::{Mutants, Survivor};
use crate::model::text::{count, head};

pub fn mutants(all: &[Mutants]) -> String {
    let mut page = Page::default();
    if all.is_empty() {
        page.line(styled(DIM, "No solution in submissions/accepted/ can be edited and run here."));
    }
    for Mutants { program, tried, survivors } in all {
        let facts = format!(": {} tried, {} not caught", count(*tried, "edit"), survivors.len());
        page.under(styled(BOLD, program) + plain(facts), |page| {
            survivors.iter().for_each(|own| survivor(page, own));
        });
    }
    format!("\n{}", page.finish())
}

fn survivor(page: &mut Page, Survivor { edit, caught_by }: &Survivor) {
    let what = format!("line {}: {}  →  {}", edit.line, edit.before.trim(), edit.after.trim());
    let Some(input) = caught_by else { return page.line(styled(DIM, what)) };
    page.under(styled(BAD, "GAP  ") + plain(what), |page| {
        page.line(styled(DIM, "This input catches it:"));
        head(&input.to_string(), 12, 600).lines().for_each(|line| page.line(plain(line)));
    });
}
