<?php
$words = preg_split('/\s+/', strtoupper(stream_get_contents(STDIN)), -1, PREG_SPLIT_NO_EMPTY);
$at = 0;
for ($test = 1; ($n = (int) $words[$at++]) > 0; $test++) {
    $m = (int) $words[$at++];
    $piles = [];
    for ($i = 0; $i < $n * $m; $i++) {
        $card = $words[$at++];
        if (!preg_match('/^[UDF][CDHS][2-9TJQKA]$/', $card)) exit;
        $piles[intdiv($i, $m)][] = [[$card[0] != 'U', substr($card, 1)]];
    }
    $turn = function ($row, $column, $down, $right) use (&$piles) {
        foreach (array_reverse($piles[$row][$column]) as [$hidden, $face]) {
            $piles[$row + $down][$column + $right][] = [!$hidden, $face];
        }
    };
    [$top, $bottom, $left, $right] = [0, $n - 1, 0, $m - 1];
    foreach ($n + $m > 2 ? str_split($words[$at++]) : [] as $flip) {
        if ($flip == 'T' || $flip == 'B') {
            $row = $flip == 'T' ? $top++ : $bottom--;
            foreach (range($left, $right) as $column) $turn($row, $column, $flip == 'T' ? 1 : -1, 0);
        } else {
            $column = $flip == 'L' ? $left++ : $right--;
            foreach (range($top, $bottom) as $row) $turn($row, $column, 0, $flip == 'L' ? 1 : -1);
        }
    }
    echo "Test $test:";
    foreach ($piles[$top][$left] as [$hidden, $face]) echo $hidden ? " $face" : '';
    echo "\n";
}
