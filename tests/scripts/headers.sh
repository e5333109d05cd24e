# Every header compiles alone, all can be in two units of one program, and includes run one way.
source "$(dirname "$0")/common.sh"
headers=$(cd "$root/include" && find damier -name '*.hpp' ! -name compiled.hpp | sort)
# The private headers are in those that use them, and would treble the time.
private='/detail/|^damier/(app|formats|nnue|referee|report|system|cli/commands)/'
public=$(grep -vE "$private" <<<"$headers")
[[ $public == *damier/damier.hpp* ]] || exit 1

# Most of the work is to read the same few headers again. So those are precompiled, and each header
# starts from the first of them that it includes anyway.
bases='search/with_searches games/in_a_row/rules core/any_game core/hooks core/errors core/score'
compile() { "$compiler" -std=c++20 -I "$root/include" "$@"; }
precompile() { echo "#include <damier/$1.hpp>" >"${1//\//-}.hpp" && compile -x c++-header "${1//\//-}.hpp" -o "${1//\//-}.hpp.gch"; }
alone() {
  local base included start=()
  included=$(echo "#include <$1>" | compile -MM -MG -nostdinc -x c++ -) || return
  for base in $bases; do
    [[ $included == *"damier/$base.hpp"* ]] && start=(-include "${base//\//-}.hpp") && break
  done
  echo "#include <$1>" | compile "${start[@]}" -fsyntax-only -x c++ -
}
export compiler root bases
export -f compile precompile alone
check 'the common headers' 0 '^~$' "xargs -P 2 -n 1 bash -c 'precompile \$0' <<<'$bases'"
check 'each header alone' 0 '^~$' "xargs -P 2 -n 1 bash -c 'alone \$0' <<<'$public'"
check 'each header asks for C++20, once' 0 '^~$' \
  "for header in ${public//$'\n'/ }; do echo \"#include <\$header>\" | '$compiler' -std=c++17 -I '$root/include' -fsyntax-only -x c++ - 2>errors; [[ \$(grep -c error: errors) == 1 ]] && grep -q 'error.*damier needs C++20' errors || echo \$header; done"
check 'exceptions are asked for' 1 'damier needs exceptions' "'$compiler' -std=c++20 -fno-exceptions -I '$root/include' -fsyntax-only '$root/examples/library/nim.cpp'"
printf '#include <%s>\n' $headers >all.cpp
echo 'int main() {}' >main.cpp
check 'two units' 0 '^~$' "'$compiler' -std=c++20 -I '$root/include' -c all.cpp && cp all.o again.o && '$compiler' main.cpp all.o again.o -pthread -o both && ./both"

# Status 1 is grep's for "no such line"; any failure of its own is 2, or leaves a message.
layer() { check "$1 includes only $2" 1 '^~$' "cd '$root/include/damier' && grep -r '#include <damier/' $1 | grep -vE '<damier/($1|$2)/'"; }
layer core core
layer search core
layer nnue core
layer games 'core|nnue'
layer tables 'core|search'
layer play 'core|search'
layer balance 'core|search|play'
layer testing 'core|search'
layer learn 'core|search|nnue|play'
layer formats 'core|games|play'
layer protocols 'core|search|games|play|formats'
layer console 'core|search|games|play'
layer classic 'core|search|games|console'
layer system 'core|search|console'
layer report 'core|search|play|balance|learn|system'
layer app 'core|search|nnue|tables|play|testing|learn|protocols|console|system'
layer referee 'core|play|protocols|console|system|report|app'
layer web 'core|search|tables|play|learn|console|app'
layer cli 'core|search|nnue|tables|play|balance|testing|learn|protocols|console|system|report|app|referee'
check 'every room has its rule' 0 '^19~$' "ls -d '$root'/include/damier/*/ | wc -l"

# list_includes FILE HEADER...: writes the headers that these bring with them, one a line, as `damier/...`.
list_includes() {
  check "the includes of $1" 0 '~damier/core/game\.hpp~' "cd '$root/include' && printf '#include <%s>\n' ${*:2} |
    '$compiler' -std=c++20 -I . -MM -x c++ - | grep -oE 'damier/[a-z0-9_/]+\.hpp' | tee '$scratch/$1'"
}
list_includes games 'damier/games/*.hpp' damier/games/reversi/trained.hpp
list_includes cli 'damier/cli/*.hpp'
list_includes umbrella damier/damier.hpp
check 'a game brings the network, but no search' 1 '^~$' "grep -E '^damier/(search|play)/' games"
check 'the cli layer knows no game' 1 '^~$' 'grep ^damier/games/ cli'
check 'the umbrella has every public header' 1 '^~$' "grep -vE 'cli/|web/|terminal' <<<'$public' | grep -vxFf umbrella"
check 'only the program layer and the terminal header call the system' 1 '^~$' \
  "cd '$root/include' && grep -rE '#include <([a-z/]+\.h|CLI/.*)>' damier | grep -vE '^damier/(cli/|system/|referee/|console/terminal.hpp)|immintrin'"
check 'examples use public names only' 1 '^~$' "grep -rE --include='*pp' --exclude-dir=node_modules 'detail(::|/)' '$root/examples/'"
check "the report's header is made from its files" 0 '^~$' \
  "cmake -DOUTPUT=\$PWD/made.hpp -P '$root/cmake/embed_report.cmake' && diff made.hpp '$root/include/damier/report/page_template.hpp'"
