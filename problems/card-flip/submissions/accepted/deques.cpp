#include <cctype>
#include <deque>
#include <iostream>
#include <string>
#include <vector>

using Pile = std::vector<std::string>;

bool is_valid(const std::string &card) {
    auto among = [](char c, const std::string &set) { return set.find(c) != set.npos; };
    return card.size() == 3 && among(card[0], "UDF") && among(card[1], "CDHS") &&
           among(card[2], "23456789TJQKA");
}

void turn(Pile &from, Pile &onto) {
    for (; !from.empty(); from.pop_back()) {
        onto.push_back(from.back());
        onto.back()[0] = onto.back()[0] == 'U' ? 'D' : 'U';
    }
}

int main() {
    int n, m;
    for (int test = 1; std::cin >> n >> m && n > 0; test++) {
        std::deque<std::deque<Pile>> grid(n, std::deque<Pile>(m));
        for (auto &row : grid)
            for (auto &pile : row) {
                std::string card;
                std::cin >> card;
                for (char &c : card) c = std::toupper(c);
                if (!is_valid(card)) return 0;
                pile.push_back(card);
            }
        for (char flip; n + m > 2 && std::cin >> flip;) {
            if (flip == 'T') {
                for (int c = 0; c < m; c++) turn(grid[0][c], grid[1][c]);
                grid.pop_front(), n--;
            } else if (flip == 'B') {
                for (int c = 0; c < m; c++) turn(grid[n - 1][c], grid[n - 2][c]);
                grid.pop_back(), n--;
            } else if (flip == 'L') {
                for (auto &row : grid) turn(row[0], row[1]), row.pop_front();
                m--;
            } else {
                for (auto &row : grid) turn(row[m - 1], row[m - 2]), row.pop_back();
                m--;
            }
        }
        std::cout << "Test " << test << ':';
        for (auto &card : grid[0][0])
            if (card[0] != 'U') std::cout << ' ' << card.substr(1);
        std::cout << '\n';
    }
}
