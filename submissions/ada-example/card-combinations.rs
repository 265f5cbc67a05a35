use std::collections::BTreeSet;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let words: Vec<&str> = text.split_whitespace().collect();
    let numbers = |i: usize| words[i].split(',').filter_map(|word| word.parse::<usize>().ok());
    let (n, moves) = (numbers(0).next().unwrap(), numbers(1).next().unwrap());
    let bit = |card: usize| 1u128 << (n - card);
    let masks = [(1, 1), (1, 2), (2, 2), (1, 3)]
        .map(|(first, step)| (first..=n).step_by(step).map(bit).sum::<u128>());

    let mut rows = BTreeSet::from([masks[0]]);
    for _ in 0..moves.min(3) {
        rows = rows.iter().flat_map(|row| masks.map(|mask| row ^ mask)).collect();
    }
    rows.retain(|row| numbers(2).all(|card| row & bit(card) != 0));
    rows.retain(|row| numbers(3).all(|card| row & bit(card) == 0));
    let states: Vec<String> = rows.iter().map(|row| format!("{row:0n$b}")).collect();
    println!("{}", states.join("#"));
}
