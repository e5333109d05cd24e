# Makes and uses tables as a user would.
source "$(dirname "$0")/common.sh"

check 'from a key alone' 0 '^positions score seconds~5478 draw [0-9.]+~$' 'in_a_row --size 3 --align 3 table three --tsv'
check 'the same command again' 0 '~5478 draw ' 'in_a_row --size 3 --align 3 table three --tsv && ! ls -d three.parts 2>/dev/null'
check 'solve takes its answers' 0 '~1 win 5 [a-c][1-3] [0-9]{1,2} [0-9.]+ ([a-c][1-3] ?){5}~$' "in_a_row --size 3 --align 3 solve --position 'b2 b1' --table three --pv --tsv"
check 'from a position' 0 '~[0-9]+ win 5 .*~1 draw ' "in_a_row --size 3 --align 3 table late --position 'b2 b1' --tsv && in_a_row --size 3 --align 3 solve --table late --tsv"
check 'pursuit' 0 '~36 win 7 .*~1 win 7 ' 'pursuit --size 1x6 table maze --tsv && pursuit --size 1x6 solve --table maze --tsv'
check 'dice' 0 '~[0-9]+ 0\.0371458[0-9]{2} ' 'ur --pieces 2 table two --tsv'
check 'seats' 0 '~[0-9]+ 0\.49637840[01] .*~1 0\.49637840[01] roll ' 'party_pig table party --tsv && party_pig solve --table party --tsv'
check 'a puzzle' 0 '~[0-9]+ 66\.9641(49|50)[0-9]{3} ' '2048 --size 2 table small --tsv'
check 'a large race leaves out what follows a roll' 0 '~263712 0\.03240220[0-9] .*~1 -?0\.[0-9]{9} enter 0 ' \
  'ur --pieces 3 table race --tsv && ur --pieces 3 solve --position 2 --table race --tsv'

# The published values of Kalah with one to three seeds.
for known in 1:2 2:10 3:2; do
  kalah="kalah --seeds ${known%:*} --empty-capture"
  check "$kalah" 0 "~1 \+${known#*:} " "$kalah table endings --tiers 11 --overwrite >out && $kalah solve --table endings --tsv"
done
check 'one seed, whole' 0 '~2704156 \+2 ' 'kalah --seeds 1 --empty-capture table kalah --tsv'

check 'the console' 0 '>Match nul' 'in_a_row --size 3 --align 3 --players oo --table three --depth 1'
check 'analyze' 0 '~5 win 5 ' "in_a_row --size 3 --align 3 analyze --position 'b2 b1' --table three --algorithm mcts --tsv"
check 'review' 0 '~1 2 2 b1 [^~]*\?\?' 'echo b2 b1 a1 | in_a_row --size 3 --align 3 review - --table three --depth 1 --tsv'
check 'UGI' 0 'score mate 3.*bestmove' "printf '%s\n' 'position startpos moves b2 b1' 'go depth 1' | in_a_row --size 3 --align 3 ugi --table three"
check 'only one engine of a match has it' 0 '~1 perfect 20 (1[5-9]|20) ' \
  "kalah --seeds 1 --empty-capture match --games 20 --opening-plies 1 --engine name=perfect,depth=1,table=kalah --engine name=other,algorithm=random --tsv >rows && kalah standings rows --tsv"
check 'self-play' 0 '' 'kalah --seeds 1 --empty-capture train learnt --generations 1 --scale 0.05 --table kalah'

check 'another game' 2 'two: the table is for another game' 'peg_solitaire solve --table two'
check 'another rule' 2 'kalah: it is for other rules' 'kalah --seeds 1 solve --table kalah'
check 'a table that is cut' 2 'cut: the table is cut short: it has 5000 bytes' 'head -c 5000 three >cut && in_a_row --size 3 --align 3 perft 1 --table cut'
check 'one that is damaged' 2 'bad: the table is damaged: the checksum.*add --overwrite' \
  'cp three bad && printf XY | dd of=bad bs=1 seek=5000 conv=notrunc status=none; in_a_row --size 3 --align 3 solve --table bad; in_a_row --size 3 --align 3 table bad'
check 'which is made again' 0 '' 'in_a_row --size 3 --align 3 table bad --overwrite && cmp bad three'
check 'damage in a large one is found when it matters' 2 '~1 \+2 .*large: the table is damaged' \
  'kalah="kalah --seeds 1 --empty-capture"; $kalah table large --tiers 15 >out && spoil() { dd if=/dev/zero of=large bs=4096 seek=$1 count=$2 conv=notrunc status=none; }
   spoil 3000 9 && $kalah solve --table large --tsv && spoil 300 400 && $kalah solve --table large'
check 'a file in the way' 2 'it exists; add --overwrite' 'echo mine >notes && in_a_row --size 3 --align 3 table notes'
check 'too large for the memory' 2 'too large for 20 MB.* [0-9]+ positions so far; the hook `tier`' 'reversi table all --hash 20'
check 'too large by far, at once' 2 'has [0-9]{7} positions so far' 'reversi table all'
check 'tiers that are not numbered' 2 'up to tier 36, not 48.*--tiers' 'kalah table all'

check 'killed, it goes on' 0 '~263712 0\.03240220' \
  'ur --pieces 3 table killed & until compgen -G "killed.parts/*-3-1.values" >out || [[ -e killed ]]; do sleep 0.005; done; kill -KILL $! 2>out; wait
   ur --pieces 3 table killed --tsv && cmp killed race && [[ ! -e killed.parts ]]'
check 'a full disk harms no finished table' 0 'cannot write .*File too large.*~263712 ' \
  'cp two full; (ulimit -f 4000; ! ur --pieces 3 table full --overwrite) && cmp full two && ur --pieces 3 table full --overwrite --tsv && cmp full race'
check 'shards, at once or in turn' 0 '' \
  'seq 3 | xargs -P 2 -I {} ur --pieces 3 table shared --shard {}/3 && cmp shared race && [[ ! -e shared.parts ]]'

check 'version 1, with keys' 0 '~1 0\.[0-9]{9} enter 0 ' "ur --pieces 1 solve --position 3 --table '$samples/ur-1.table' --tsv"
check 'version 1, of wins' 0 '~1 win 3 [a-c][1-3] [0-9]{1,2} ' "in_a_row --size 3 --align 3 solve --position 'b2 b1 a1 c3' --table '$samples/in_a_row-1.table' --tsv"
check 'version 1, numbered' 0 '~1 \+2 ' "kalah --seeds 1 --empty-capture solve --table '$samples/kalah-1.table' --tsv"
