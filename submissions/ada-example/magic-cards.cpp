#include <bitset>
#include <iostream>

std::bitset<17> namedRow() {
    std::bitset<17> cards;
    int named;
    std::cin >> named;
    for (int place = 0, card; place < 16 && std::cin >> card; place++)
        cards[card] = place / 4 + 1 == named;
    return cards;
}

int main() {
    int tricks;
    std::cin >> tricks;
    for (int trick = 1; trick <= tricks; trick++) {
        auto shared = namedRow();
        shared &= namedRow();
        std::cout << "Case #" << trick << ": ";
        if (shared.count() == 1) std::cout << __builtin_ctzl(shared.to_ulong()) << '\n';
        else std::cout << (shared.none() ? "Cheater!\n" : "Magic Failed!\n");
    }
}
