# Each program in the manual compiles; those that need no command line also run.
source "$(dirname "$0")/common.sh"

for page in library training adding-a-game; do
  awk -v page=$page '/^```/ { file = /cpp/ ? page "-" ++count ".cpp" : ""; next } file { print > file }' "$root/docs/$page.md"
done
flags="-std=c++20 -Wall -Wextra -Werror -pthread -I '$root/include' -I '$root/examples/library'"
for program in library-*.cpp training-*.cpp; do
  # The umbrella brings gomoku's engine, which the build has compiled already.
  shared=$(grep -q damier/damier.hpp "$program" && echo "-include $build/engines/in_a_row_engine.hpp $build/libin_a_row_engine.a")
  check "$program" 0 '' "'$compiler' $flags $program $shared -o program && ./program"
done
for program in adding-a-game-*.cpp; do
  check "$program" 0 '' "'$compiler' $flags -DDAMIER_CLI_COMPILED -fsyntax-only $program"
done
