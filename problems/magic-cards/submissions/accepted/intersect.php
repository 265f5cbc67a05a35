<?php
$numbers = preg_split('/\s+/', trim(stream_get_contents(STDIN)));

function named_row(array $numbers, int $start): array {
    return array_slice($numbers, $start + 1 + 4 * ($numbers[$start] - 1), 4);
}

for ($trick = 1; $trick <= $numbers[0]; $trick++) {
    $start = 1 + 34 * ($trick - 1);
    $shared = array_intersect(named_row($numbers, $start), named_row($numbers, $start + 17));
    $answer = count($shared) == 1 ? reset($shared) : ($shared ? 'Magic Failed!' : 'Cheater!');
    echo "Case #$trick: $answer\n";
}
