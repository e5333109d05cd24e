# Runs the games with dice or seats as a user would.
source "$(dirname "$0")/common.sh"

# The known values. A chance p of winning is the score 2p - 1.
check 'Pig to 100' 0 '~1 0\.06118545[01] roll ' 'pig solve --tsv'
check 'Ur with two pieces' 0 '~1 0\.0371458[0-9]{2} - ' 'ur solve --pieces 2 --tsv'
check '2048 on 2x2' 0 '~1 66\.9641(49|50)[0-9]{3} - ' '2048 solve --size 2 --tsv'
check 'the English board' 0 '~1 32\.000000000 [^~]* [a-g][1-7]-d4~$' 'peg_solitaire solve --pv --tsv'
check "the manual's third seat" 0 '~1 0\.496378401 roll ' 'party_pig solve --tsv'
check 'too large to solve' 1 'too large to solve: 800 MB.*--hash' 'backgammon solve'
check 'a file of positions' 1 "~1 [0-9.]+ roll .*~1 -?[0-9.]+ hold .*line 2: move 2: '7' is not a possible roll.*~3 [0-9.]+ - " \
  "printf 'roll 2\nroll 7\nroll\n' | pig --goal 10 solve - --lines 2 --tsv"

# GNU Backgammon lists 190 plays of the 15 opening rolls.
check 'perft counts a roll as a ply' 0 '~1 15 [^~]*~2 190 ' 'backgammon perft 2 --tsv'
check 'analyze' 0 '~3 0\.[0-9]{6} 8/5,6/5 [^~]*~$' 'backgammon analyze --position 1-3 --depth 3 --tsv'
check 'analyze knows a small game' 0 '~[0-9]+ 0\.[0-9]{9} roll ' "pig --goal 10 analyze --position 'roll 2' --nodes 1000000 --tsv"
check 'each row of depth has the same value' 0 '^1~$' \
  "ur depth --position '2 enter 3' --depth 5 --time 60000 --tsv | awk '\$2 == 5 { print \$3; rows++ } END { exit rows != 3 }' | sort -u | wc -l"
check 'check' 0 'chance: is_chance probability.*No fault' 'ur check --games 3'

check 'a letter for each seat' 2 "'ho' is not h or o for each of 4 seats" 'four_colours --players ho'
check 'the console of three' 0 '>Payoffs: 1: [01.0-9]+, 2: [0-9.]+, 3: [0-9.]+\.' 'four_colours --colours 3 --players ooo --nodes 20'
check 'the console of a puzzle' 0 '>Roll for 1: [ab][12]=[24]\..*>Score: [0-9]+\.' '2048 --size 2 --players o --depth 2'
check 'real dice, a record, and going on with it' 0 '>1 wins.*rules goal=10~move roll~move 6~move roll~move 5~end' \
  "printf '%s\n' roll 6 roll | pig --goal 10 --players hh --real-dice --record game >out && echo 5 | pig --resume game --players hh --real-dice && cat game"
check 'an impossible roll in a record' 1 "line 7: '9' is not a possible roll.*kept.*>0\+6 to 0" \
  "sed 's/move 5/move 9/' game >bad && pig --resume bad --players hh --real-dice"
check 'luck and bad play' 0 '~1 3 1 hold [^~]* \?\? both 0\.000000~.*~1 5 2 1 [^~]* 0\.000000  both -0\.[0-9]+~' \
  "echo roll 2 hold roll 1 | pig --goal 10 review - --tsv --nodes 1000000"
check 'the review of seats, and its picture' 0 'Player 4: a total loss.*<circle' \
  'four_colours --players oooo --algorithm random --record colours >out && four_colours review colours --nodes 50 --svg colours.svg && cat colours.svg'
check 'games gives the payoffs' 0 '~1   ([0-9.]+ ){4}60 ' 'four_colours games colours --tsv'

check 'UGI' 0 'response 1 2 3 4 5 6~.*the dice are next.*bestmove none~.*response 2~.*bestmove (roll|hold)~.*not a possible roll.*response 2~response p1win~response 1 0 0~' \
  "printf '%s\n' 'position startpos moves roll' 'query moves' go 'position startpos moves roll 1 roll 3' 'query turn' 'go nodes 100' \
     'position startpos moves roll 0' 'query turn' 'position startpos moves roll 6 roll 6 roll 6 roll 2' 'query result' 'query payoffs' | party_pig ugi"
check 'a match with dice counts every game' 0 ' 40 .* 0 .*Ties' "pig --goal 3 match --games 40 --nodes 100 --tsv >two.tsv && pig standings two.tsv | awk '\$1 ~ /^[12]\$/ && \$(NF - 2) != 0 { exit 1 } 1'"
check 'a match rotates the seats' 0 '~1 1 a b b [^~]*~2 1 b a b [^~]*~3 1 b b a [^~]*~4 2 a b b ' \
  "party_pig match --games 6 --parallel 1 --engine name=a,nodes=50 --engine 'b=ugi:party_pig ugi' --nodes 10 --tsv"
check 'shards make one match' 0 '~1 deep 10 0 0 [0-9.]+ [0-9.]+ [0-9.]+ [0-9.]+ [0-9.]+ [0-9.]+ 2048 size=3x3~2 random 10 ' \
  "play() { 2048 --size 3 match --games 20 --engine name=deep,depth=3 --engine name=random,algorithm=random --tsv \"\$@\"; }
   play >whole.tsv && play --shard 1/2 >1.tsv && play --shard 2/2 >2.tsv && diff <(2048 standings whole.tsv) <(2048 standings 1.tsv 2.tsv) && 2048 standings whole.tsv --tsv"
check 'a forfeit among seats' 0 'game 1: false forfeits.*fewer forfeits rank first' "party_pig match --games 3 --parallel 1 --nodes 10 --engine name=a --engine 'false=ugi:false'"
check 'results of version 3' 0 '~1 strong 6 3 0 0\.5000 -1\.6177 2\.6177 0\.2500 [^~]*~2 weak 6 3 0 0\.2500 ' "party_pig standings '$samples/results-3.tsv' --tsv"
check 'a bad payoff is named, and the rest counted' 1 "line 2: 'x' is not a payoff.* strong +5 " "sed '2s/\t1\t0\t0\t/\tx\t0\t0\t/' '$samples/results-3.tsv' | party_pig standings -"

check 'too many engines' 2 'at most 3 engines' "party_pig match --engine '' --engine '' --engine '' --engine ''"
check 'no book' 2 'a book is only for two players without dice' 'pig book pig.book'
check 'no features, no training' 2 'to learn, a game needs the hooks rows' 'pig train learnt'
for game in ur backgammon '2048 --size 3' 'four_colours --colours 3' peg_solitaire; do
  check "$game learns" 0 'To play.*~1 ' \
    "$game train '$game' --generations 2 --scale 0.5 && $game analyze --depth 1 --tsv --weights '$game/best.weights'"
done
check 'in a match, each engine has its own weights' 0 '' \
  "ur train raced --generations 1 --scale 0.5 >out && ! ur match --games 2 --depth 1 --engine weights=raced/best.weights --engine weights=missing 2>out && grep missing out"
check 'weights for other seats' 2 'the weights are for' "four_colours analyze --weights 'four_colours --colours 3/best.weights'"
