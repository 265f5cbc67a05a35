#include <bitset>
#include <fstream>
#include <iostream>

std::ifstream file("tricks.txt");

std::bitset<17> named_row() {
    std::bitset<17> cards;
    int row, card;
    file >> row;
    for (int place = 0; place < 16; place++) {
        file >> card;
        cards[card] = place / 4 + 1 == row;
    }
    return cards;
}

int main() {
    int tricks;
    file >> tricks;
    for (int t = 1; t <= tricks; t++) {
        auto shared = named_row();
        shared &= named_row();
        std::cout << "Case #" << t << ": ";
        if (shared.none()) std::cout << "Cheater!";
        else if (shared.count() > 1) std::cout << "Magic Failed!";
        else
            for (int card = 1; card <= 16; card++)
                if (shared[card]) std::cout << card;
        std::cout << '\n';
    }
}
