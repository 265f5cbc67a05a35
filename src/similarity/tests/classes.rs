//! Who is flagged in a made-up class, and with what evidence.

use super::made_up::{C, DIALECTS};
use super::*;
use crate::model::{RarityKind, SimilarPair};
use crate::similarity::program::Incomparable;

fn class(size: u64) -> Vec<Program<'static>> {
    (0..size).map(|seed| in_c(&format!("s{seed}"), &C.program(seed))).collect()
}

fn marked(comparison: &Comparison, pair: &SimilarPair, side: usize) -> String {
    let files = &comparison.program(&pair.students[side]).unwrap().files;
    let spans = pair.passages.iter().flat_map(|passage| &passage.spans[side]);
    spans.map(|span| &files[span.file].text[span.bytes.clone()]).collect()
}

#[test]
fn a_disguised_copy_alone_is_flagged_in_every_language() {
    let covered: Vec<_> = DIALECTS
        .iter()
        .map(|dialect| &LANGUAGES.of(&File::new(dialect.file, "")).unwrap().id)
        .collect();
    assert!(LANGUAGES.iter().all(|language| covered.contains(&&language.id)));
    for dialect in DIALECTS {
        let written = |id: &str, text| program(id, &[File::new(dialect.file, text)]);
        let mut class: Vec<_> =
            (0..10).map(|seed| written(&format!("s{seed}"), dialect.program(seed))).collect();
        class.push(written("copy", dialect.disguised(3)));
        let comparison = compared(&class, &[]);
        assert_eq!(comparison.groups, [["copy", "s3"]], "{}", dialect.file);
        assert!(!marked(&comparison, &comparison.pairs[0], 0).contains("spare"));
    }
}

#[test]
fn a_copy_is_found_across_files_and_from_c_to_cpp() {
    let text = C.disguised(1);
    let (first, rest) = text.split_at(text.find("int otherf1").unwrap());
    let mut class = class(10);
    class.push(program("copy", &[File::new("main.cpp", rest), File::new("more.h", first)]));
    let comparison = compared(&class, &[]);
    assert_eq!((&*comparison.language, comparison.pairs[0].overlap), ("C and C++", 1.0));
    let marked = marked(&comparison, &comparison.pairs[0], 0);
    assert!(marked.contains("int otherf1(int") && marked.contains("int otherf2(int"), "{marked}");
}

/// A program of its own that also calls these functions.
fn with_helper(id: &str, seed: u64, helper: &str) -> Program<'static> {
    let parts = (0..3).map(|at| C.program(seed * 10 + at).replace("vf", &format!("p{at}_")));
    let parts: String =
        parts.enumerate().map(|(at, text)| text.replace("main", &format!("part{at}"))).collect();
    in_c(id, &format!("{parts}{helper}int main() {{ helper(part0(), part1(), part2()); }}"))
}

#[test]
fn a_rare_part_is_flagged_and_placed_whatever_surrounds_it() {
    let mut class = class(10);
    class.push(with_helper("ann", 20, &C.program(99).replace("main", "helper")));
    class.push(with_helper("ben", 21, &C.disguised(99).replace("main", "helper")));
    let comparison = compared(&class, &[]);
    let pair = &comparison.pairs[0];
    assert!(comparison.groups == [["ann", "ben"]] && pair.overlap < 0.5);
    let part = &class[10].source.files[0].text[pair.part.as_ref().unwrap()[0].bytes.clone()];
    assert!(part.contains("int vf1(") && !part.contains("int p2_2("), "{part}");
}

#[test]
fn a_textbooks_routine_and_a_table_flag_nobody() {
    let sort =
        "void join(int v[], int lo, int mid, int hi) { int n1 = mid - lo + 1; int n2 = hi - mid;
        int left[n1], right[n2];
        for (int i = 0; i < n1; i++) { left[i] = v[lo + i]; }
        for (int j = 0; j < n2; j++) { right[j] = v[mid + 1 + j]; }
        int i = 0, j = 0, k = lo;
        while (i < n1 && j < n2) {
            if (left[i] <= right[j]) { v[k] = left[i]; i++; } else { v[k] = right[j]; j++; }
            k++; }
        while (i < n1) { v[k] = left[i]; i++; k++; }
        while (j < n2) { v[k] = right[j]; j++; k++; } }
        void helper(int v[], int lo, int hi) { if (lo >= hi) return; int mid = (lo + hi) / 2;
        helper(v, lo, mid); helper(v, mid + 1, hi); join(v, lo, mid, hi); }";
    let rows: String = (1..25).map(|n| format!("if (n == {n}) return {};\n", n * n)).collect();
    for helper in [sort, &format!("int helper(int n) {{ {rows} }}")] {
        for size in [4, 40] {
            let mut class = class(size);
            class.extend([with_helper("ann", 20, helper), with_helper("ben", 21, helper)]);
            assert!(compared(&class, &[]).groups.is_empty(), "{size}: {helper}");
        }
    }
}

#[test]
fn a_copy_is_flagged_in_a_class_of_three() {
    let mut class = class(2);
    class.push(in_c("copy", &C.disguised(1)));
    assert_eq!(compared(&class, &[]).groups, [["copy", "s1"]]);
}

#[test]
fn partners_are_one_author_whom_a_third_can_copy() {
    let partner = |id| Program { entries: vec!["submission_1".into()], ..in_c(id, &C.program(50)) };
    let mut class = class(6);
    class.extend([partner("ann"), partner("ben")]);
    assert!(compared(&class, &[]).groups.is_empty());
    class.push(in_c("cy", &C.disguised(50)));
    assert_eq!(compared(&class, &[]).groups, [["ann", "ben", "cy"]]);
}

#[test]
fn an_earlier_upload_is_compared_with_all_but_its_own_student() {
    let mut class = class(6);
    for number in 1..=20 {
        let text = C.disguised(2).replace("other", &format!("v{number}_"));
        class.push(in_c("s2", &text));
        class.last_mut().unwrap().source.upload = Some(number);
    }
    assert!(compared(&class, &[]).groups.is_empty());
    class.last_mut().unwrap().source.id = "s4".into();
    let survey = Survey::new("sum", &class, &[], &LANGUAGES);
    let (comparison, all) = (survey.comparisons().remove(0), survey.all_pairs());
    assert_eq!((comparison.students, comparison.pairs[0].uploads[1]), (6, Some(20)));
    assert_eq!(comparison.groups, [["s2", "s4"]]);
    assert!(all.len() == 15 && all[0].flagged && !all[1].flagged);
}

#[test]
fn copies_join_into_groups_that_few_pairs_show() {
    let mut class = class(60);
    class.extend((0..20).map(|at| in_c(&format!("copy{at}"), &C.disguised(7))));
    class.push(in_c("twin", &C.program(8)));
    let comparison = compared(&class, &[]);
    assert_eq!(comparison.groups.iter().map(Vec::len).collect::<Vec<_>>(), [21, 2]);
    assert_eq!(comparison.pairs.iter().filter(|pair| pair.is_flagged).count(), 21);
    assert_eq!(comparison.closest_matches.last(), Some(&23));
}

#[test]
fn starter_code_is_no_evidence_even_where_only_two_kept_it() {
    let starter = format!("// Fill in the blancs.\n{}", C.program(99));
    let mut class = class(10);
    class.extend(["ann", "ben"].map(|id| in_c(id, &starter)));
    assert_eq!(compared(&class, &[]).groups, [["ann", "ben"]]);
    let comparison = compared(&class, &[File::new("starter.c", &starter)]);
    assert!(comparison.groups.is_empty());
    assert!(comparison.program("ann").is_none());
}

#[test]
fn a_copy_is_still_flagged_beside_starter_code_which_is_not_marked() {
    let starter = "// Fill in the blancs.\n\
        int main() { for (;;) switch (given(&x, *y, z[0])) { default: goto given; } }\n";
    let class: Vec<_> = [0, 1, 2, 3, 4, 5, 5]
        .into_iter()
        .enumerate()
        .map(|(at, seed)| {
            in_c(&format!("s{at}"), &(C.program(seed) + if at > 4 { starter } else { "" }))
        })
        .collect();
    let comparison = compared(&class, &[File::new("starter.c", starter)]);
    assert_eq!(comparison.groups, [["s5", "s6"]]);
    assert!(!marked(&comparison, &comparison.pairs[0], 0).contains("given"));
    assert_eq!(comparison.pairs[0].rarities, []);
}

#[test]
fn what_the_whole_class_wrote_flags_nobody() {
    let lecture = C.program(99).replace("vf", "lecture").repeat(3);
    let with_lecture = |seed| in_c(&format!("s{seed}"), &(C.program(seed) + &lecture));
    let comparison = compared(&(0..12).map(with_lecture).collect::<Vec<_>>(), &[]);
    assert!(comparison.groups.is_empty() && !comparison.is_too_short());
    assert!(comparison.pairs[0].passages.iter().any(|passage| passage.is_common));
}

#[test]
fn a_shared_template_that_is_not_used_flags_nobody() {
    let template =
        |seed| C.program(seed).replace("vf", &format!("t{seed}_")).replace("main", "test");
    let template: String = (90..99).map(template).collect();
    let mut class = class(10);
    class.extend([20, 21].map(|seed| in_c(&format!("s{seed}"), &(C.program(seed) + &template))));
    assert!(compared(&class, &[]).groups.is_empty());
}

#[test]
fn a_short_problem_is_called_so_and_flags_nobody() {
    let short = |at: usize| {
        let text = format!("int main() {{ int a; scanf(\"%d\", &a); return a * {}; }}", at / 2);
        in_c(&format!("s{at}"), &text)
    };
    let comparison = compared(&(0..40).map(short).collect::<Vec<_>>(), &[]);
    assert!(comparison.is_too_short() && comparison.groups.is_empty());
    assert_eq!(comparison.pairs[0].overlap, 1.0);
}

#[test]
fn programs_from_outside_are_compared_with_the_class_only() {
    let mut class = class(8);
    class.push(in_c("outside/web", &C.disguised(2)));
    class.extend(["outside/a", "outside/b"].map(|id| in_c(id, &C.program(50))));
    class.push(program("py", &[File::new("a.py", "print(1)")]));
    let survey = Survey::new("sum", &class, &[], &LANGUAGES);
    assert_eq!(survey.comparisons()[0].groups, [["s2", "outside/web"]]);
    assert_eq!(survey.all_pairs().len(), 9 * 8 / 2 + 9 * 3);
}

#[test]
fn unrelated_programs_from_outside_do_not_make_what_the_class_shares_rare() {
    let mut class: Vec<_> = (0..10).map(|at| in_c(&format!("s{at}"), &C.program(99))).collect();
    class.extend((0..60).map(|seed| in_c(&format!("outside/{seed}"), &C.program(seed))));
    let comparison = compared(&class, &[]);
    assert!(comparison.groups.is_empty() && comparison.is_too_short());
}

#[test]
fn rare_details_are_listed_and_usual_ones_are_not() {
    let written = |id: &str, text: String, remark: &str, output: &str| Program {
        wrong_outputs: vec!["prints 0 for 1".into(), output.into()],
        ..in_c(id, &format!("// Problem one\n{text}{remark}"))
    };
    let mut class: Vec<_> =
        (0..8).map(|seed| written(&format!("s{seed}"), C.program(seed), "", "")).collect();
    class.push(written("ann", C.program(9), "// I recieve it\n/* so  it goes */", "prints -77"));
    class.push(written("ben", C.disguised(9), "// recieve\n// so it goes", "prints -77"));
    let rarities = compared(&class, &[]).pairs.remove(0).rarities;
    let found: Vec<_> = rarities.iter().map(|rarity| (rarity.kind, &*rarity.text)).collect();
    let expected = [
        (RarityKind::Comment, "so it goes"),
        (RarityKind::Word, "recieve"),
        (RarityKind::WrongOutput, "prints -77"),
    ];
    assert_eq!(found, expected);
}

#[test]
fn the_search_finds_the_pairs_that_trying_all_ranks_first() {
    let mut class = class(120);
    class.extend((0..5).map(|seed| in_c(&format!("copy{seed}"), &C.disguised(seed))));
    let survey = Survey::new("sum", &class, &[], &LANGUAGES);
    let (close, all) = (survey.close_pairs(), survey.all_pairs());
    assert_eq!(close[..30], all[..30]);
    assert!(close.len() * 3 < all.len());
}

#[test]
fn a_source_reads_the_same_however_it_was_saved() {
    let text = "int main() {\n  // é\n}\n";
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let others = [format!("\u{feff}{text}"), text.replace('\n', "\r\n"), text.replace('\n', "\r")];
    for bytes in others.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(sources(&[File::new("a.c", bytes)]).unwrap()[0].text, text);
    }
}

#[test]
fn an_executable_or_a_huge_source_is_not_compared() {
    assert_eq!(sources(&[File::new("a", "\x7fELF")]), Err(Incomparable::NoSource));
    assert_eq!(sources(&[File::new("a.c", vec![b' '; 2 << 20])]), Err(Incomparable::TooLarge));
}
