fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    for (i, trick) in numbers[1..].chunks(34).enumerate() {
        let row = |start: usize| &trick[start + 4 * trick[start] - 3..][..4];
        let shared: Vec<_> = row(0).iter().filter(|card| row(17).contains(card)).collect();
        match shared[..] {
            [] => println!("Case #{}: Cheater!", i + 1),
            [card] => println!("Case #{}: {card}", i + 1),
            _ => println!("Case #{}: Magic Failed!", i + 1),
        }
    }
}
