# The programs, as a user runs them.
source "$(dirname "$0")/common.sh"
ending='--O-XO----OX-O--XXXXXO--XOXXOOO-XXXXXO--XXOXOOO-X-X-OX---X--XXX- X'
wipe_out=d3c3b3d2e1d6d7e3f4

check transcript 0 '^~$' "reversi <'$samples/two-humans.in' >out && cmp -n \$(wc -c <'$samples/two-humans.out') out '$samples/two-humans.out'"
check 'two wired programs' 0 'gagne|nul' 'mkfifo wire; reversi --players oh --depth 2 <wire | reversi --players ho --depth 1 --record wired >wire; reversi --players hh --resume wired'
check perft 0 '^depth leaves seconds~1 4 [0-9.]+~2 12 [0-9.]+~$' 'reversi perft 2 --tsv'
check analyze 0 '^depth score move nodes seconds pv~1 .*~3 [^~]*~$' 'reversi analyze --depth 3 --tsv'
check 'several lines' 0 '~(2 [^~]*~){3}$' 'reversi analyze --depth 2 --lines 3 --tsv'
for algorithm in random static minimax mcts; do
  check "analyze by $algorithm" 0 '~[0-9]+ [^ ]+ (i|j)[12] [^~]*~$' "pursuit analyze --algorithm $algorithm --nodes 500 --tsv"
done
check 'solve a board' 0 '^line score move nodes seconds~1 \+6 d1 ' "reversi solve --tsv --position '$ending'"
check 'solve after moves' 0 '~1 -38 pass ' "reversi solve --tsv --position 'O--OOOOX-OOOOOOXOOXXOOOXOOXOOOXXOOOOOOXX---OOOOX----O--X-------- X A2B1C1'"
check 'too long to solve' 1 'over 1000 moves, the solver.s limit: make it smaller or shorter~$' 'pursuit --size 108 solve'
check 'solve weakly' 0 '~1 win ' "reversi solve --weak --tsv --position '$ending'"
check 'solve past a bad line' 1 "line 3: move 2: 'a1' flips no disc~4 -64 - " "printf '# title\r\n\r\nf5a1\r\n$wipe_out' | reversi solve - --tsv"
check 'solve past a title' 1 'line 1: .* a title, start it with #~2 -64 - ' "printf 'My endings\n$wipe_out' | reversi solve - --tsv"
check 'solve with a limit' 1 'before the value was proved' 'reversi solve --nodes 1000'
check 'shards make the whole' 0 '^3~$' "printf 'a1\nb1\nb2\n' >cells; rows() { in_a_row solve cells --size 3 --align 3 --tsv \$1 | tail -n +2 | cut -f1-4; }; rows '' >solved && { rows '--shard 1/2' && rows '--shard 2/2'; } | sort | diff solved - && wc -l <solved"
check 'scores after moves' 0 '~1 win 23 .*~2 win 1 1 ' "printf '3 2\n121212 18\n' | in_a_row solve - --gravity --size 4x6 --tsv"
check 'moves or a score' 1 'line 1: .* may be two moves' "echo 4 2 | in_a_row solve - --gravity --size 4x4"
check 'solve pursuit' 0 '~1 loss 14 h1 ' 'pursuit solve --size 1x9 --tsv'
for maze in "$root"/examples/mazes/*; do
  check "a win can be forced in ${maze##*/}" 0 '~1 (win|loss) [0-9]{2} ' "pursuit solve --maze '$maze' --tsv"
done
check depth 0 '^algorithm depth score nodes seconds [^~]*~minimax 1 .*plain 3 .*alphabeta 3 .*Textbook alpha-beta.*>100<.*</svg>' 'reversi depth --depth 3 --tsv --svg plot.svg && cat plot.svg'
check 'depth over a file' 1 'line 2: .*~minimax 1 - 5 [^~]* 1 4 4 5 [^~]*~$' "printf 'f5\\nz9\\nf5f6\\n' | reversi depth - --rows minimax --repeats 2 --depth 1 --tsv"
check 'depth by rows' 0 '~selective 2 - [^~]* 1 5 [^~]*~alphabeta 1 [^~]* 2 5 .*~mcts 2 ' 'hex depth --random 5 --rows selective,alphabeta:2 --threads 1 --depth 2 --tsv && hex depth --algorithm mcts --depth 2 --tsv'
check 'an unknown row' 2 "--rows: 'best' is not" 'reversi depth --rows best'
check 'common options in help' 0 'reversi solve.*--weak.*--hash.*--threads.*~1~$' 'reversi solve --help | tee help && grep -c -- --threads help'
check 'quit' 0 'arrêtée.*arrêtée' 'echo quit | reversi --players hh; echo Q | in_a_row --players hh'
check 'the drawn colour' 0 'Vous jouez les (NOIRS|BLANCS)' 'reversi --draw-sides --depth 1'
check 'a wired log is whole' 0 'gagne|nul' "$(sed -n '/^mkfifo/,/wire$/p' "$root/docs/formats.md" | sed 's/wire/line/g')
  tail -n 1 game.log"
check 'the three classic versions' 0 'Version 1.*Version 2.*Version 3.* points of 12' classic_versions
check 'a named outside engine' 0 '~1 them default ' "reversi match --engine 'them=ugi:reversi ugi' --depth 1 --games 1 --tsv"
check 'no overwriting' 2 'plot.svg: it exists' 'reversi depth --depth 1 --svg plot.svg'

match='reversi match --engine level=1,name=weak --engine depth=3 --games 6 --tsv'
check match 0 '^game first second result reason moves [^~]*~.*weak depth=3 0-1 rules [a-h][1-8] ' "$match | tee whole"
check 'match shards' 0 '^~$' "$match --shard 1/2 >one && $match --shard 2/2 >two && sort -u one two >joined && sort whole | diff joined - && reversi standings one two >ranked && reversi standings whole | diff ranked -"
check 'sequential test' 0 'nearer 100 Elo' 'reversi match --engine depth=3 --engine algorithm=random --games 1000 --sprt 0,100'
check 'repeated games' 0 '38 of the 40 games repeat.*undecided' 'reversi match --engine depth=3 --engine depth=1 --position f5 --pruning minimax --algorithm minimax --games 40 --sprt 0,100'
check 'names stay text' 0 "' =1\\+1 .*~. +=1\\+1 +2 " "reversi match --engine name==1+1 --engine name=@A1 --depth 1 --games 2 --tsv | tee named && reversi standings named | sed 's/^ *//'"
check 'results of version 1' 0 '~1 one 2 2 0 0 0 100.0 .*~2 other 2 0 0 2 1 0.0 ' "reversi standings --tsv '$samples/results-1.tsv'"
check 'results of version 2' 0 '~1 one 2 2 0 0 0 100.0 [^~]* 122 reversi~2 other 2 0 0 2 0 0.0 [^~]* 6 reversi~$' "reversi standings --tsv '$samples/results-2.tsv'"
check 'separate matches combine' 0 '~1 c 1 1 .*~2 a 2 1 .*~3 b 1 0 [^~]*~$' "reversi standings --tsv '$samples/ab.tsv' '$samples/ac.tsv'"
check 'a file given twice counts once' 1 'already counted.*~1 a 1 1 ' "reversi standings --tsv '$samples/ab.tsv' '$samples/ab.tsv'"
check 'other rules are kept apart' 0 '^rank[^~]*~([12] [^~]* 2 [^~]*size=5x5 align=4~){2}([12] [^~]* 2 [^~]*size=6x6 align=4~){2}$' \
  'for size in 5 6; do in_a_row match --size $size --align 4 --depth 1 --games 2 --tsv >size-$size || exit; done; in_a_row standings --tsv size-5 size-6'
check 'ranks weigh the opponents' 0 '~1 rival .*~2 hub ' \
  "{ for game in {1..20}; do printf '%s\thub\trival\t%s\ttime\n' \$game \$( ((game < 6)) && echo 1-0 || echo 0-1); done
     for game in {21..200}; do printf '%s\thub\tweak\t1-0\ttime\n' \$game; done; } | reversi standings --tsv -"
check 'three wins prove nothing' 0 '~1 a 3 3 0 0 0 100.0 \+[0-9]+ -[0-9]+ \+' "printf '%s\ta\tb\t1-0\ttime\n' 1 2 3 | reversi standings --tsv -"
check 'a test between small leads' 0 'undecided' 'reversi match --depth 1 --games 2 --sprt -0.25,0.25'

check 'record and resume' 0 'rules size=3x3 align=3~move a1~move b2~move c3~end' "printf 'a1\nb2\n' | in_a_row --size 3 --align 3 --players hh --record 'my partie é' >out; echo c3 | in_a_row --players hh --resume 'my partie é' >out; cat 'my partie é'"
check 'a record for each game' 0 'move d3~end~.*move f5~end' "printf 'h h\nd3\n00\no\nh h\nf5\n' | reversi --record game.txt >out; cat game.txt game-2.txt"
check 'a record is not overwritten' 2 'it exists' 'reversi --record game.txt'
check 'notes outlive a resume' 0 '^My game~damier-record 1~move d3~# hm~move e3~end~a note~damier-record 1~move f5~end~600~$' \
  "printf 'My game\ndamier-record 1\nmove d3\n# hm\nend\na note\ndamier-record 1\nmove f5\nend\n' >noted; chmod 600 noted; printf 'c3\nundo\ne3\n' | reversi --players hh --assist --resume noted >out; cat noted; stat -c %a noted"
check 'every record is reviewed' 0 '~1 2 2 e3 [^~]*~2 1 1 f5 ' 'reversi review noted --depth 1 --tsv'
check 'a read-only record' 1 'locked is read-only' 'cp game.txt locked; chmod 444 locked; echo c3 | reversi --players hh --resume locked >out; status=$?; cmp locked game.txt || exit 9; exit $status'
check 'a read-only file is not overwritten' 2 'locked: it is read-only' 'reversi --record locked --overwrite'
check 'a long record' 0 '^40004~$' 'pursuit --size 4 --limit 40000 --players oo --record long >/dev/null; wc -l <long'
check 'a cut record' 1 'line 7: the record is cut short' "head -c -6 '$samples/record-1.txt' >cut; in_a_row --resume cut --players hh"
check "another game's record" 2 "a record of 'reversi'" 'pursuit --resume game.txt'
check 'a maze in a record' 0 'X gagne' "printf 'O#X\n...\n' >maze; echo x | pursuit --maze maze --players hh --record chase >out; echo cq | pursuit --players hh --resume chase"
check review 0 '~1 2 2 b1 loss 6 (a|c)[13] draw - \?\? both~' 'echo b2 b1 a1 | in_a_row review - --size 3 --align 3 --tsv'
check 'review GGF' 1 '4x4 is not supported.*cut short.*&#60;b&#62;&#38;' "reversi review '$samples/games.ggf' --depth 2 --svg review.svg; status=\$?; cat review.svg; exit \$status"

check 'bad option' 2 "level: '11' is not a number" 'reversi --level 11'
check 'bad position' 2 "position: move 2: 'h8' is already taken" "in_a_row analyze --position 'h8 h8'"
check 'bad size' 2 'the limit' 'in_a_row --size 99'
check 'bad keys' 2 'repeated' 'pursuit --keys aaeqdwxc'
check 'bad weights' 2 'not a damier-weights file' 'reversi analyze --weights game.txt'
check 'missing file' 2 'cannot read nothing' 'reversi solve nothing'
check 'endless file' 2 'line 1: it is longer' 'reversi solve /dev/zero'
check 'too much memory' 2 'memory' 'reversi analyze --hash 262144'
check 'full disk' 1 'cannot write' 'reversi perft 3 >/dev/full'
check 'closed pipe' 1 'cannot write' "yes $wipe_out 2>/dev/null | reversi solve - | head -n 1"
check 'Ctrl-C' 130 '~[0-9]+ [^~]* [a-h][1-8] ' 'timeout --preserve-status -s INT 1 reversi analyze --depth 60 --tsv'

check 'pbrain-damier' 0 '^OK~7,7~$' "printf 'START 15\r\nINFO timeout_turn 0\r\nBEGIN\r\n' | pbrain-damier"
mkdir old && cp "$samples/in_a_row-1.weights" old
brief='--nodes 10 --scale 0.5'
check 'training in shards' 0 'waits.*against_start~ +1 ' "train in_a_row games --generations 1 --shard 1/2 && train in_a_row games --generations 1 --shard 2/2 | cut -c 1-58 && in_a_row analyze --depth 2 --weights games/in_a_row-1.weights"
check 'training with another seed' 2 'have --seed 1, not 2' 'train in_a_row games --generations 1 --seed 2'
check "training on from 1.0's folder" 0 'in_a_row-2.weights' "train in_a_row old --generations 2 --scale 0.5 && cmp old/in_a_row-1.weights '$samples/in_a_row-1.weights' && ls old"
check 'training Reversi' 0 'shipped_weights' 'train reversi games --generations 1 --scale 0.002 && reversi analyze --depth 2 --weights games/reversi-1.weights && ls games'
check 'training for a time' 0 'To play.*<svg' "hex train timed --seconds 1 $brief --svg timed/curve.svg && hex train timed --seconds 1 $brief --svg timed/curve.svg && hex analyze --depth 2 --weights timed/best.weights && cat timed/curve.svg"
check 'weights of another game' 2 'best.weights: the weights are for a grid of 7x7' 'breakthrough analyze --weights timed/best.weights'
check 'training is never worse than none' 0 'No network has beaten.*To play' \
  "draughts train unbeaten --generations 1 $brief && draughts analyze --depth 6 --threads 1 --tsv | cut -f 1-4 >own &&
  draughts analyze --depth 6 --threads 1 --tsv --weights unbeaten/best.weights | cut -f 1-4 | diff own -"
check 'weights to start from are kept' 0 '~1 ' "kalah train warm --weights '$samples/kalah-2.weights' --generations 1 $brief >out && kalah analyze --depth 1 --tsv --weights warm/best.weights"
for game in draughts kalah 'pursuit --size 4'; do
  check "weights of version 2 for $game" 0 '~3 (0 c3-b4 424|0 1 276|-3 c1 84) ' "$game analyze --depth 3 --algorithm minimax --tsv --weights '$samples/${game%% *}-2.weights'"
done
check 'weights under another limit' 2 'other rules' "pursuit --size 4 train chased --generations 1 $brief >out && pursuit --size 4 --limit 81 analyze --weights chased/best.weights"
check 'named weights serve all the rules' 0 '~1 ' 'in_a_row --renju --size 11 analyze --depth 1 --tsv --weights games/in_a_row-1.weights'
check 'embedding' 0 'namespace hex.*constexpr auto weights' 'hex embed timed/best.weights --name hex::weights | cut -c 1-60'
again="kalah train --generations 5 $brief"
check 'training when killed' 0 '^~$' "$again unbroken >/dev/null && for delay in 02 05 08 1 2; do (timeout -s KILL 0.\$delay $again killed; true) &>/dev/null; done; $again killed >/dev/null && cmp unbroken/best.weights killed/best.weights"
check 'training on a full disk' 0 'cannot write' "(trap '' XFSZ; ulimit -f 100; ! $again full) && $again full >/dev/null && cmp unbroken/best.weights full/best.weights"
check "the README's program" 0 '^take 1, win in 11~$' "nim && diff <(sed -n '/^#include <damier.search/,/^\x60/p' '$root/README.md' | sed '\$d') '$root/examples/library/nim.cpp'"
check kalah 0 'wins|drawn' 'kalah < <(echo h h; for turn in {1..99}; do seq 6; done)'
check 'the classic example' 0 'gagne|nul' 'printf "%s\n" {1..5}\ {1..5} | classic_in_a_row'
check 'comparing evaluations' 0 'alphabeta +6' compare_evaluations
check 'a search in the background' 0 'Shutting down' background
check 'node signatures' 0 '^~$' "signature | diff '$samples/signature.txt' -"

for game in reversi 'in_a_row --size 7' pursuit breakthrough draughts hex kalah; do
  check "check $game" 0 'first: format_move.*No fault found' "$game check --games 2"
done
check 'Breakthrough perft' 0 '~1 22 [^~]*~2 484 [^~]*~3 11132 [^~]*~4 256036 [^~]*~5 6182818 ' 'breakthrough perft 5 --tsv'
check 'draughts perft' 0 '~1 7 .*~4 1469 .*~7 179740 [^~]*~8 845931 [^~]*~9 3963680 ' 'draughts perft 9 --tsv'
check 'a board from the grid' 0 '>    a  b  c.*~> 8  p  p.*~> 1  P  P.*~[a-h]7[a-h]6~' 'echo A2A3 | breakthrough --players ho --depth 2'
check 'labels from the top' 0 '~> 1  \.  X  \. ' 'echo b1 | hex --players hh'
check "any game's record and picture" 0 '~1 2 2 f6-e5 .*<circle' "printf 'c3-d4\nf6-e5\n' | draughts --players hh --record men >out; draughts review men --depth 2 --tsv --svg men.svg; cat men.svg"
check 'UGI under the options' 0 '~bestmove 1~$' "printf 'position startpos moves 1 2 1 2 1 2\ngo depth 2\n' | in_a_row --gravity ugi"
check 'a match over UGI and UCI' 0 '~([^~]* rules [^~]*~){2}$' "draughts match --games 2 --depth 2 --tsv --engine 'ugi:draughts ugi' --engine 'uci[Level=2]:draughts ugi'"
check 'an option that is not offered' 2 "hex has no option 'UCI_Variant'" "hex match --games 2 --engine 'uci[UCI_Variant=hex]:hex ugi'"
check 'an unknown protocol' 2 "'gtp' is not a protocol of this game, which has ugi, uci" 'hex match --engine gtp:hex'
check 'the whole line' 0 '^line score move nodes seconds pv~1 win 7 [^~]*( [a-d][1-3]){7}~$' 'in_a_row solve --size 3x4 --align 3 --pv --tsv'
check 'the whole of a draw' 0 '~1 draw [^~]*( [a-c][1-3]){6}~$' 'pursuit solve --size 3 --limit 6 --pv --tsv'
check 'the choice is told' 0 '>This game has no evaluation: the computer plays by MCTS' 'echo a1 | hex --players ho --nodes 100 --ponder'
check 'the choice is told over UGI' 0 'info string .*MCTS~.*bestmove' "echo go nodes 100 | hex ugi"
check 'what cannot be solved' 1 'has cycles.* neither side can force a win within' 'draughts solve --hash 1'
# Repetition, in draughts at the third occurrence.
twice=$(<"$samples/repeating-opening.txt")
round='f4-e3 e1-d2 e3-f4 d2-e1'
check 'a repetition saves the game' 0 '~2 loss 6 .*~3 draw b2-c1 ' "draughts solve '$samples/saved-by-repetition.txt' --tsv"
check 'the console plays on at the second occurrence' 0 'repeated.~>The game is drawn.~.*repetitions 3.*move d2-e1~end~42~$' \
  "printf '%s\n' $twice $round | draughts --players hh --record circle | tail -n 2 && cat circle && grep -c ^move circle"
check 'a record that was drawn at the second' 0 '~1 +1/2-1/2 38 .*drawn' \
  "cp '$samples/draughts-1.txt' drawn && draughts games drawn --tsv && draughts --players hh --resume drawn && cmp drawn '$samples/draughts-1.txt'"
check 'an opening that is drawn already' 2 'line 1: this opening ends the game' "echo $twice $round >circling; draughts match --openings circling"
check 'UGI keeps the count' 0 '^response none~response draw~$' "printf 'position startpos moves %s\nquery result\n' '$twice' '$twice $round' | draughts ugi"

# Studying games.
check 'solve several moves' 0 '^line score move nodes seconds~1 draw [ac][13] ([^~]*~){4}1 loss 6 [^~]*~$' 'in_a_row solve --size 3 --align 3 --position b2 --lines 5 --tsv'
check 'solve several moves from a table' 0 '^line[^~]*~(1 (win|loss|draw)[^~]*~){3}$' 'pursuit solve --size 4 --lines 9 --tsv'
check 'solve several moves with cycles' 0 '~1 win 1 [^~]*~1 ' 'pursuit solve --size 2 --lines 2 --tsv'
printf '[Black "Ann Lee"]\n1. f5 d6 2. c3\n[Black "=Bo"]\n1. f5 a1\n[White "lee"]\n[Black "=Bo"]\n1. d3 c5 2. e6\n' >club.pgn
check 'games are listed' 1 "~1 Ann Lee  \* 3 .*line 3: game 2 is skipped: move 2.*~3 ' =Bo lee " 'reversi games club.pgn --tsv'
check 'games are chosen and converted' 0 '^f5d6~d3c5~$' 'reversi games club.pgn --player LEE --ply 2 --to sgf | reversi games - --to ggf | reversi games - --to record | reversi games - --to transcript'
check 'names, event and date are kept' 0 '^~$' "reversi games '$samples/record-3.txt' --to ggf | reversi games - --to sgf | reversi games - --to record | grep -v ^result | diff - <(grep -v ^result '$samples/record-3.txt')"
check 'a game that is cut short' 0 'game 1: it may be cut short: its result is 47-17, .* after its 2 moves' "printf '[Result \"47-17\"]\n1. f5 d6' | reversi games -"
check 'a stated result is kept' 0 '~1 +0-1 2 .*RE\[-64.00:r\]' "echo '(;GM[2]RE[W+R];B[fe];W[df])' >resigned && reversi games resigned --tsv && reversi games resigned --to record | reversi games - --to ggf"
check 'an unknown kind of file' 2 'not a kind of file that I read; I read records, lists of moves' "printf '[Event \"x\"]\n1. 11-15 23-19 *\n' | draughts games -"
check 'no such game' 2 "none of its 3 games.*--player 'Cy'" 'reversi games club.pgn --player Cy'
check 'a position from a file' 0 '^depth leaves seconds~1 5 ' 'reversi perft 1 --position club.pgn --game 1 --ply 2 --tsv'
check 'a position from several games' 2 'club.pgn: it has several games' 'reversi perft 1 --position club.pgn'
check 'a position from no file' 2 'there is no file lost.pgn' 'reversi perft 1 --position lost.pgn'
check 'openings from games' 0 'game 2 is skipped.* f5 d6 .* d3 c5 ' 'reversi match --openings club.pgn --ply 2 --games 4 --depth 1 --parallel 1 --tsv'
printf 'Piskvorky 20x20, 0:0, 0\r\n20,20,0\r\n10,10,0\r\n' >game.psq
check 'a file gives its size' 0 '~1 1 1 t20 .*<text[^~]*>t<' 'in_a_row review game.psq --depth 1 --tsv --svg psq.svg && cat psq.svg'
check "a review's summary" 0 '~1 2  1 0 1 1 2 yes~' 'echo b2 b1 a1 | in_a_row review - --size 3 --align 3 --summary --tsv'
check 'a loaded game is played on, and recorded' 0 'move d3~move c5~move e6~end' "printf 'load club.pgn 3\nplay\n' | reversi --players hh --assist --record loaded >out; cat loaded-2"
check 'renju in the referee' 0 '~([^~]* rules [^~]*renju~){2}' "referee --game in_a_row --renju --games 2 --time 2000 --engine 'gomocup:pbrain-damier --depth 3' --engine 'gomocup:pbrain-damier --level 3' --tsv"
check 'a book is made in shards, and merged' 0 '~1[1-9] [0-9.]+ saved~$' \
  'for part in 1 2; do breakthrough book $part.book --positions 24 --depth 2 --shard $part/2 >out; done; breakthrough book both.book --merge 1.book --merge 2.book --tsv'
check 'a book is used when asked for' 0 '^depth[^~]*~0 [^ ]+ [a-h0-9]+ 0 ' 'breakthrough analyze --book both.book --tsv'
check 'a book of another game' 2 'both.book: the book is for another game' 'reversi analyze --book both.book'
check 'a book of version 1 under its own rules' 0 '~0 [^ ]+ [a-d][1-4] 0 ' "pursuit --size 4 analyze --book '$samples/pursuit-1.book' --tsv"
check 'a book under other rules' 2 'other rules.*other rules' 'in_a_row book free.book --positions 1 --depth 1 >out || exit 9; in_a_row --exact analyze --book free.book; in_a_row --exact book exact.book --merge free.book'
check 'a refuted move is not played' 0 '~bestmove 4~$' "printf 'position startpos moves 1 1 3 4 3\ngo nodes 500000\n' | in_a_row --gravity --size 5x6 ugi --book '$samples/refuted-1.book'"
check 'a deeper run on an old book' 0 'a copy is kept as old-2.book.*~0 - -?[0-9]+\* 5 ' "cp '$samples/draughts-1.book' old.book && draughts book old.book --positions 8 --depth 5 && cmp old-2.book '$samples/draughts-1.book' && cat old.book"
check 'a book is not written over something else' 2 'club.pgn: this is not a damier-book file' 'reversi book club.pgn'
check "a protocol plays from the program's book" 0 '^nodestats 0 .*~nodestats [1-9]' 'echo go | reversi nboard --depth 3; echo go | reversi nboard --depth 3 --book off'
check "Connect Four's book has proofs" 0 '~1 win 4 0 ' 'in_a_row --gravity solve --weak --book on --tsv'
