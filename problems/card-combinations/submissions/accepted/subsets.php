<?php
[$n, $c, $white, $black] = array_map('trim', file('php://stdin'));

function all_show($row, $list, $colour) {
    foreach (explode(',', $list) as $card) {
        if ($card > 0 && $row[$card - 1] !== $colour) return false;
    }
    return true;
}

$rows = [];
for ($moves = 0; $moves < 16; $moves++) {
    $used = substr_count(decbin($moves), '1');
    if ($used > $c || ($c - $used) % 2) continue;
    $row = '';
    for ($card = 1; $card <= $n; $card++) {
        $turning = 1 | ($card % 2 ? 2 : 4) | ($card % 3 == 1 ? 8 : 0);
        $row .= 1 - substr_count(decbin($moves & $turning), '1') % 2;
    }
    if (all_show($row, $white, '1') && all_show($row, $black, '0')) $rows[] = $row;
}
$rows = array_unique($rows);
sort($rows, SORT_STRING);
echo implode('#', $rows), "\n";
