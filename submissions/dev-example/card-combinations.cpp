#include <iostream>
#include <set>
#include <sstream>
#include <string>

std::string turned(std::string row, size_t first, size_t step) {
    for (size_t i = first; i < row.size(); i += step) row[i] = row[i] == '1' ? '0' : '1';
    return row;
}

bool all_show(const std::string &row, const std::string &list, char colour) {
    std::istringstream cards(list);
    for (std::string card; std::getline(cards, card, ',');)
        if (card != "-1" && row[std::stoi(card) - 1] != colour) return false;
    return true;
}

int main() {
    int n, moves;
    std::string white, black;
    std::cin >> n >> moves >> white >> black;
    if (moves > 3) moves = 3;  // Three moves already reach every state.
    std::set<std::string> rows{std::string(n, '1')};
    while (moves--) {
        std::set<std::string> next;
        for (auto &row : rows)
            next.insert({turned(row, 0, 1), turned(row, 0, 2), turned(row, 1, 2), turned(row, 0, 3)});
        rows = next;
    }
    const char *separator = "";
    for (auto &row : rows)
        if (all_show(row, white, '1') && all_show(row, black, '0')) {
            std::cout << separator << row;
            separator = "#";
        }
    std::cout << '\n';
}
