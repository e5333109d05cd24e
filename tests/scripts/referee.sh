# The referee, against our engines, a real outside one, and some that misbehave.
source "$(dirname "$0")/common.sh"
ours="--engine 'gtp:reversi gtp --depth 2 --hash 1'"
mock() { printf '#!/usr/bin/env bash\n%s\n' "$2" >"$1" && chmod +x "$1"; }
mock illegal 'read -r; echo 1 1; sleep 60'
mock silent 'sleep 60 & echo $! >>children; echo ">"; wait'
mock flood 'yes ">flood"'
mock endless_line 'tr "\0" ">" </dev/zero'
# Our own console, with each move moved to the end of a prompt that has no newline.
mock prompter 'printf ">? "; reversi --depth 1 --hash 1 | while read -r line; do [[ $line == ">"* ]] || printf "%s\n>Your move: " "$line"; done'

# It only knows squares, and suggests each move: the first free cell, row by row.
mock modest 'declare -A taken
while read -r command rest; do
  case $command in
    START) size=$rest; echo OK ;;
    RECTSTART) echo "${1:-UNKNOWN}" ;;
    PLAY) taken[$rest]=1; echo "$rest" ;;
    BEGIN | TURN)
      taken[${rest:-none}]=1
      for ((cell = 0; ; ++cell)); do xy=$((cell % size)),$((cell / size)); [[ ${taken[$xy]} ]] || break; done
      echo "SUGGEST $xy" ;;
  esac
done'
gomoku="referee --game in_a_row --tsv --games 2 --engine 'gomocup:pbrain-damier --depth 2' --engine gomocup:./modest"

check 'SUGGEST, and no RECTSTART' 0 '~([^~]* rules [^~]*~){2}$' "$gomoku --size 7x9"
check 'ERROR to RECTSTART' 0 '~([^~]* rules [^~]*~){2}$' "${gomoku/gomocup:.\/modest/\'gomocup:./modest ERROR\'} --size 7x9"
check 'outside the rectangle' 2 'UNKNOWN to RECTSTART.* square --size' "${gomoku/--depth 2/--algorithm random --seed 1} --size 9x2"
check 'closed input' 0 '~([^~]* rules [^~]*~){2}$' "referee --tsv --games 2 $ours $ours <&-"
check 'three protocols' 0 '^game first second result reason moves [^~]*~([^~]* rules [^~]*~){6}$' \
  "referee --tsv --games 2 $ours --engine 'line:reversi --depth 1 --hash 1' --engine 'nboard:reversi nboard --hash 1' --depth 2"
check 'passes over the line protocol' 0 ' pass ' \
  "referee --tsv --games 6 --engine 'line:reversi --algorithm random --seed 1' --engine 'line:reversi --depth 4 --hash 1 --threads 1 --seed 1' | tee rows && ! grep -E 'illegal|time|crash' rows"
check 'a move after a prompt' 0 '~([^~]* rules [^~]*~){2}$' "referee --tsv --games 2 $ours --engine line:./prompter"
# As a line editor does, it writes back each line that it reads.
mock echoer 'while read -r line; do echo "$line" >&3; echo "$line"; done 3>&1 > >(reversi --depth 1 --hash 1 | grep --line-buffered -v "^>")'
check 'an echo' 0 '~([^~]* rules [^~]*~){2}$' "referee --tsv --games 2 $ours --engine line:./echoer"
mock saver 'reversi gtp --depth 1 --hash 1; sleep 0.3; echo saved >kept/state'
check 'time to save a file' 0 '~saved~$' "mkdir kept && referee --tsv --games 1 $ours --engine saver=gtp:./saver --writable saver=kept && cat kept/state"
mock clock_reader 'tee kept/told | reversi nboard --hash 1'
check "NBoard's clock" 0 'TI\[999:00\]' "referee --tsv --games 1 --depth 1 $ours --engine nboard:./clock_reader --writable kept >rows && head -n 9 kept/told"
check 'gomocup, with openings' 0 '~([^~]* rules h8 i7 [^~]*~){2}$' \
  "echo '0,0, 1,-1' >openings; referee --game in_a_row --tsv --games 2 --openings openings --engine 'gomocup:pbrain-damier --depth 2' --engine 'gomocup:in_a_row gomocup --depth 1'"
check 'any game' 0 '~([^~]* rules [^~]*~){2}$' "referee --game hex --tsv --games 2 --depth 1 --engine 'ugi:hex ugi' --engine 'line:hex --nodes 100'"
check 'a cross table' 0 'rank +engine .* vs 1 +vs 2~.*#2' "referee --games 2 $ours $ours"
check 'an illegal move' 0 '1-0 illegal.*0-1 illegal' "referee --tsv --games 2 $ours --engine line:./illegal"
check 'a crash' 0 '1-0 crash.*0-1 crash' "referee --tsv --games 2 $ours --engine gtp:false"
for late in silent flood endless_line; do
  check "late: $late" 0 '1-0 time' "referee --tsv --games 1 --time 500 --writable . $ours --engine line:./$late"
done
check 'Ctrl-C' 130 '' "timeout --preserve-status -s INT 1 referee --writable . $ours --engine line:./silent"
check 'no child is left' 0 '^2~$' 'sleep 0.2; for child in $(cat children); do ! grep -s "State:.[RS]" /proc/$child/status || exit 1; done; wc -l <children'
check 'no shell' 0 'crash' "referee --tsv --games 1 $ours --engine 'gtp:true; touch touched' && [[ ! -e touched ]]"
check 'no opening over the line protocol' 2 'no way to set an opening' "echo f5 >f5; referee $ours --engine line:reversi --openings f5"
if command -v gtp-rhino >/dev/null; then
  check gtp-rhino 0 '~([^~]* rules [^~]*~){4}$' "referee --tsv --games 4 --time 60000 $ours --engine 'gtp:gtp-rhino -l 1'"
else
  echo 'skipped gtp-rhino, which is not installed'
fi
