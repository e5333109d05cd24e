# Another project takes the library in each way that it is offered.
source "$(dirname "$0")/common.sh"
# consume FOLDER OPTIONS TARGET. The one-line main must find its headers; its common half is slow to compile.
consume() {
  echo "cmake -G 'Unix Makefiles' -S '$root/tests/consumer' -B $1 -DCMAKE_CXX_COMPILER='$compiler' $2 && cmake --build $1 --target $3 one_line.i && $1/$3"
}

check 'installed' 0 'every entry point works' "cmake --install '$build' --prefix installed && $(consume one "-DCMAKE_PREFIX_PATH='$scratch/installed' -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=" public_api)"
check 'the one-line main' 0 'win 7 +1 ' 'cmake --build one -j 2 --target one_line one_draughts one_ur && one/one_line solve'
check 'the quick build compiles only the rules' 0 '^[1-9][0-9]*~0~$' \
  "nm -C one/CMakeFiles/one_line.dir/one_line.cpp.o >symbols && grep -c Countdown::apply symbols && { grep -cE 'AlphaBeta|Prover|Mcts|AnySession' symbols; true; }"
check 'from an archive, with mixed flags' 0 'plays (d3|c4|f5|e6)' \
  "cpack --config '$build/CPackConfig.cmake' -G TGZ -B archive && tar xf archive/damier-1.*.tar.gz && $(consume two "-DCMAKE_PREFIX_PATH=\$(echo '$scratch'/damier-1.*)" play_a_move)"
check 'fetched' 0 'plays (d3|c4|f5|e6)' \
  "mkdir source && cp -r '$root'/{CMakeLists.txt,LICENSE,cmake,include,src} source && git -C source init -q && git -C source add . &&
   git -C source -c user.name=test -c user.email=test@example.com commit -qm Test &&
   $(consume three "-DDAMIER_URL='file://$scratch/source'" play_a_move)"
check 'through pkg-config' 0 '^take 1' "'$compiler' '$root/examples/library/nim.cpp' \$(PKG_CONFIG_PATH=installed/share/pkgconfig pkg-config --cflags --libs damier) -o nim && ./nim"
check 'the search in one file' 0 '^take 1' "sed 1d '$root/examples/library/nim.cpp' | cat '$build/single/damier_search.hpp' - >pasted.cpp && '$compiler' -std=c++20 -Wall -Werror -pthread pasted.cpp -o pasted && ./pasted"
check 'everything in one file' 0 '^~$' "sed '/#include <damier/d' '$root/tests/consumer/public_api.cpp' | '$compiler' -std=c++20 -DDAMIER_CLI -include '$build/single/damier.hpp' -fsyntax-only -x c++ -"

# What a game without any hook gets.
PATH=$scratch/one:$PATH
check 'no hooks: the console' 0 '>Legal moves: 1, 2\.~.*>2 wins' 'printf "%s\n" 2 2 2 2 | one_line --players ho'
check 'no hooks: check' 0 'help most:~  evaluate.*key.*piece_at.*noisy_moves.*No fault' 'one_line check'
check 'no hooks: a picture' 0 '1 1 1 2 loss .*add the hooks `rows`' 'echo 2 1 | one_line review - --tsv --svg picture.svg'
check 'no hooks: a match' 0 '~([^~]* rules [^~]*~){2}' "one_line match --games 2 --opening-plies 1 --time 10 --engine 'ugi:one_line ugi' --tsv"

# The quick build has every subcommand, and the values of the other.
for command in 'perft 6' 'solve --lines 3' 'analyze --depth 5 --pruning minimax'; do
  check "both builds: $command" 0 '~[0-9]' "for program in draughts one_draughts; do
      \$program $command --position \"\$(tail -n 1 '$samples/saved-by-repetition.txt')\" --threads 1 --tsv | cut -f 1,2 >\$program.rows || exit
    done; diff draughts.rows one_draughts.rows && cat draughts.rows"
done
for command in 'perft 6' 'solve --pieces 1 --lines 2' 'analyze --depth 7 --pruning minimax' 'analyze --algorithm mcts --nodes 300'; do
  check "both builds, with dice: $command" 0 '~[0-9]' "for program in ur one_ur; do
      \$program $command --position '2 enter 3 enter 1' --threads 1 --tsv | cut -f 1,2 >\$program.rows || exit
    done; diff ur.rows one_ur.rows && cat ur.rows"
done
check 'both builds make one table' 0 '^~$' \
  'for program in ur one_ur; do $program --pieces 1 table $program.table &>/dev/null || exit; done; cmp ur.table one_ur.table'
check 'the quick build trains, and makes a book' 0 'To play.*saved.*~0 [^ ]+ [a-h][1-8]-[a-h][1-8] 0 ' \
  'one_draughts train learnt --generations 1 --nodes 10 --scale 0.5 && one_draughts book men.book --positions 3 --depth 2 &&
  draughts analyze --weights learnt/best.weights --book men.book --tsv'
