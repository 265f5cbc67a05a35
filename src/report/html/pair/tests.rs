use proptest::prelude::*;

use super::listing::Listing;
use super::{Evidence, pair_file_name, pair_page};
use crate::model::testing::seeded;
use crate::model::*;

const MARKUP: &str = "<img src=x onerror=alert(1)>";

fn program(id: &str, text: &str) -> ComparedProgram {
    let files = vec![SourceText { path: format!("{id}.c"), text: text.into() }];
    ComparedProgram { id: id.into(), name: String::new(), is_outside: false, upload: None, files }
}

fn passage(bytes: std::ops::Range<usize>) -> Passage {
    let spans = vec![Span { file: 0, bytes }];
    Passage { spans: [spans.clone(), spans], is_common: false }
}

fn comparison(ids: [&str; 2], text: &str) -> Comparison {
    let pair = SimilarPair {
        students: ids.map(String::from),
        uploads: [None; 2],
        part: Some([0, 1].map(|_| Span { file: 0, bytes: 1..text.len() })),
        score: 0.9,
        overlap: 0.999,
        is_flagged: true,
        passages: vec![passage(0..text.len())],
        rarities: vec![Rarity { kind: RarityKind::Comment, text: text.into(), programs: 2 }],
    };
    Comparison {
        problem: "sum".into(),
        students: 40,
        closest_matches: vec![37, 3],
        usual_overlap: 0.2,
        threshold: 0.73,
        groups: vec![vec![ids[0].into(), ids[1].into(), "third-student".into()]],
        pairs: vec![pair],
        programs: [ids[0], ids[1], "third-student"].map(|id| program(id, text)).into(),
        ..Comparison::default()
    }
}

fn page(comparison: &Comparison) -> String {
    pair_page("Midterm", comparison, &comparison.pairs[0])
}

#[test]
fn shows_the_evidence_and_names_nobody_else() {
    let comparison = comparison(["ann", "ben"], "a = 1;\n  b = 2;");
    let (page, key) = (page(&comparison), Evidence::new(&comparison, &comparison.pairs[0]).key());
    for wanted in ["99% of the smaller", "is 20%", "only these two of 40", "1 other program"] {
        assert!(page.contains(wanted), "{wanted}");
    }
    assert!(page.contains(r#"<li>  <mark class="colour-1">b = 2;</mark></li>"#));
    assert!(page.contains(&format!(r##"id="{key}-1-1" href="#{key}-0-1""##)));
    for unwanted in ["third-student", "<script", "cheat", "plagiar", "copied", "guilt"] {
        assert!(!page.contains(unwanted), "{unwanted}");
    }
}

#[test]
fn a_rare_part_comes_first_where_the_wholes_differ() {
    let mut comparison = comparison(["ann", "ben"], &format!("a = 1;\n{MARKUP}"));
    comparison.pairs[0].overlap = 0.3;
    let page = page(&comparison);
    let places = ["ben.c, lines 1 to 2", "they share a rare part of 2 lines"]
        .map(|it| page.find(it).unwrap());
    assert!(places.is_sorted() && !page.contains("<img"));
}

#[test]
fn students_text_stays_text() {
    let comparison = comparison([MARKUP, "../ben"], MARKUP);
    assert!(!page(&comparison).contains("<img"));
    let name = pair_file_name(&comparison, &comparison.pairs[0]);
    assert!(name.starts_with("sum_imgsrcxonerroralert1_ben_"), "{name}");
}

#[test]
fn ids_that_look_alike_get_their_own_files() {
    let [one, other] = [["é", "b"], ["è", "b"]].map(|ids| comparison(ids, "x"));
    assert_ne!(pair_file_name(&one, &one.pairs[0]), pair_file_name(&other, &other.pairs[0]));
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_listing_is_the_whole_text_whatever_the_spans(
        text in "[aé \n]{0,30}",
        spans in prop::collection::vec((0..50_usize, 0..50_usize), 0..5),
    ) {
        let passages: Vec<_> = spans.into_iter().map(|(start, end)| passage(start..end)).collect();
        let program = program("ann", &text);
        let listing = Listing::new(&program, &passages, 0);
        let lines = listing.files[0].lines.iter();
        let lines: Vec<String> = lines.map(|line| line.iter().map(|piece| piece.text).collect()).collect();
        prop_assert_eq!(lines.join("\n"), text.trim_end());
    }
}
