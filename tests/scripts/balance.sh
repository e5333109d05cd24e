# Runs `balance` as a designer would.
source "$(dirname "$0")/common.sh"

# within MEASURE VALUE: the rows on standard input have that value inside the measure's interval.
within() { awk -F '\t' -v name="$1" -v value="$2" '$2 == name { print; found = $4 <= value && value <= $5 } END { exit !found }'; }
# above MEASURE VALUE: the whole interval is above it.
above() { awk -F '\t' -v name="$1" -v value="$2" '$2 == name { print; found = $4 > value } END { exit !found }'; }
export -f within above

check 'three wins, and four is a draw' 0 'align=3 seat_1 1 .*align=4 seat_1 0.5 .*align=4 draws 1 .*align=4 exact_seat_1 0.5 ' \
  'in_a_row balance --size 4 --vary align=3,4 --games 100 --nodes 1000 --tsv 2>/dev/null'
check 'the columns' 0 '^rules measure value low high~pig goal=10 seat_1 ' 'pig --goal 10 balance --games 10 --algorithm random --tsv'
check "Pig's first seat" 0 'seat_1' 'pig balance --games 5000 --seconds 600 --tsv >pig && within seat_1 0.530592725 <pig && above seat_1 0.5 <pig && above luck 0.1 <pig'
check 'the edge in Hex' 0 'seat_1' 'hex balance --games 250 --nodes 2000 --tsv 2>/dev/null | above seat_1 0.5'
check 'the edge in gomoku' 0 'seat_1' 'in_a_row balance --games 60 --nodes 500 --tsv 2>/dev/null | above seat_1 0.5'
check 'three seats' 0 'An edge for seat 1 over seat 3.*the seats get 0\.4964, ' 'party_pig balance --seconds 1'
check 'a puzzle' 0 'A game pays .*With perfect play, it pays 66\.964' '2048 --size 2 balance --games 200'
check 'Connect Four varies' 0 'distinct' 'in_a_row --gravity balance --games 100 --nodes 500 --tsv 2>/dev/null | above distinct 80'
check 'a solved puzzle varies' 0 'distinct' 'peg_solitaire balance --games 20 --seconds 600 --tsv 2>/dev/null | above distinct 1'
check 'it repeats exactly' 0 '^~$' \
  'for threads in 1 2; do four_colours balance --games 12 --nodes 8 --seed 5 --threads $threads >$threads || exit; done; diff 1 2'
check 'a grid, with a flag' 0 'seat 1 +gravity=off +gravity=on~size=3 +[0-9]+[.0-9]*% [^~]*~size=4 .*The fairest is ' \
  'in_a_row balance --align 3 --vary size=3,4 --vary gravity --games 2000 --algorithm random'
check 'from a position' 0 'second player wins by force' "in_a_row --size 3 --align 3 balance --position 'b1 b2 b3 a1' --games 5"

check 'an unknown option' 2 "^error: --vary 'aling=3': 'aling' is not an option of this game, which has size, align" 'in_a_row balance --vary aling=3'
check 'a bad value, before any game' 2 "^error: --vary align=x: --align: 'x' is not a number[^~]*~$" 'in_a_row balance --vary align=4,x'
check 'a missing value' 2 'a value is missing' 'in_a_row balance --vary align=3,'
check 'options that exclude each other' 2 'renju=on: --renju excludes --gravity' 'in_a_row balance --gravity --vary renju'
check 'too many variants' 2 'limit of 100' 'pig balance --vary goal=$(seq -s , 101)'
check 'Ctrl-C' 130 'until it was stopped' 'timeout --preserve-status -s INT 2 hex balance --games 100000 --nodes 100 --html stopped.html; status=$?; grep -q Sample stopped.html && exit $status'

check 'a cut-off is no draw' 0 ' draws 0 .* cut_off 1 ' 'breakthrough balance --games 20 --nodes 50 --cut-off 8 --tsv'
check 'review opens the game of a flaw' 0 '~1 1 1 [a-d][1-4] win 5 ' \
  'in_a_row balance --size 4 --vary align=3,4 --games 40 --nodes 500 --records games.txt --html page.html >/dev/null && in_a_row review games.txt --game 1 --nodes 9999 --tsv'
check 'nothing is overwritten' 2 'games.txt: it exists.*page.html: it exists' 'hex balance --records games.txt; hex balance --html page.html'

has_browser || exit 0
check 'the page' 0 '^Move 1 of 5: [a-d][1-4] 1,damier-record 1,true' "browse '#game-1-1' '
  return [all(\"#step\")[0].textContent + \" \" + all(\"#board b\").length,
    decodeURIComponent(all(\"#save\")[0].href).split(/[,\\n]/)[1], all(\"figure svg\").length > 8];'"
