# Each program in the manual compiles; those that need no command line also run.
source "$(dirname "$0")/common.sh"

for page in library training adding-a-game dice tables balance; do
  awk -v page=$page '/^```/ { file = /cpp/ ? page "-" ++count ".cpp" : ""; next } file { print > file }' "$root/docs/$page.md"
done
flags="-std=c++20 -Wall -Wextra -Werror -pthread -I '$root/include' -I '$root/examples/library'"
# The build has compiled the bundled games' engines already, and the umbrella is read only once.
printf '#include "%s"\n' damier/damier.hpp "$build"/engines/{in_a_row,reversi}_engine.hpp >umbrella.hpp
check 'the umbrella' 0 '^~$' "'$compiler' $flags -x c++-header umbrella.hpp -o umbrella.hpp.gch"
for program in library-*.cpp training-*.cpp dice-*.cpp tables-*.cpp balance-*.cpp; do
  first=umbrella.hpp
  grep -q damier/damier.hpp "$program" || first=/dev/null
  check "$program" 0 '' "'$compiler' $flags -include $first $program '$build'/lib{in_a_row,reversi}_engine.a -o program && ./program"
done
for program in adding-a-game-*.cpp; do
  check "$program" 0 '' "'$compiler' $flags -DDAMIER_CLI_COMPILED -fsyntax-only $program"
done
for game in Pig:pig PartyPig:party_pig; do
  rules="sed -n '/^struct ${game%:*} {/,/^};/p'"
  check "the manual's ${game%:*} is the example" 0 '^struct' \
    "$rules '$root/docs/dice.md' | tee shown && $rules '$root/examples/library/${game#*:}.hpp' | diff shown -"
done
