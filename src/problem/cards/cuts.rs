//! Ways to make lists and numbers smaller. Each offer costs a run of a program, so they are few.

use std::ops::Range;

/// The two halves of a list, the later first.
pub fn halves(len: usize) -> Vec<Range<usize>> {
    if len < 2 { Vec::new() } else { vec![len / 2..len, 0..len / 2] }
}

/// The quarters and eighths of a list, then ever shorter stretches at its ends.
pub fn slivers(len: usize) -> Vec<Range<usize>> {
    let parts = |n: usize| (0..n).rev().map(move |i| len * i / n..len * (i + 1) / n);
    let lengths = (4..).map(|shift| (2 * len) >> shift).take_while(|&length| length > 0);
    let ends = lengths.flat_map(|length| [len - length..len, 0..length]);
    parts(4).chain(parts(8)).chain(ends).filter(|span| (1..len).contains(&span.len())).collect()
}

pub fn without<T: Clone>(items: &[T], span: Range<usize>) -> Vec<T> {
    [&items[..span.start], &items[span.end..]].concat()
}

/// Copies of `items` that agree with `plain` everywhere, and then in ever fewer places.
pub fn towards<T: Clone + PartialEq>(items: &[T], plain: &[T]) -> Vec<Vec<T>> {
    let odd: Vec<usize> = (0..items.len()).filter(|&i| items[i] != plain[i]).collect();
    let all = (!odd.is_empty()).then_some(0..odd.len());
    let spans = all.into_iter().chain(halves(odd.len())).chain(slivers(odd.len()));
    spans
        .map(|span| {
            let mut copy = items.to_vec();
            odd[span].iter().for_each(|&i| copy[i] = plain[i].clone());
            copy
        })
        .collect()
}

/// In how many places two lists differ.
pub fn distance<T: PartialEq>(items: &[T], plain: &[T]) -> usize {
    items.iter().zip(plain).filter(|(item, plain)| item != plain).count()
}

/// The probes of a binary search below `n`, each also in the parity of `n`.
///
/// They depend on the leading bits alone, so later rounds repeat probes already answered.
pub fn below(n: usize) -> impl Iterator<Item = usize> {
    let set_bits = (0..usize::BITS).rev().filter(move |bit| (n >> bit) & 1 == 1);
    let probes = set_bits.map(move |bit| ((n >> bit) << bit) - 1);
    probes.flat_map(move |probe| [probe, probe.saturating_sub((n - probe) % 2)])
}
