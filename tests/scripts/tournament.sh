# A class's tournament of small C programs: the results, the logs and the page.
source "$(dirname "$0")/common.sh"
student() { "$compiler" -x c -Wall -Werror "${@:2}" "$root/tests/programs/student.c" -o "$1" || exit 1; }
mkdir class
student class/ada
student class/bob -DSTRIDE=63
cp class/ada 'class/<img src=x onerror=alert(1)> "copy"'
for vice in cheat sleeper crasher flooder; do student class/$vice -DVICE="\"$vice\""; done
for vice in forker glutton chatter gullible prompter; do student $vice -DVICE="\"$vice\""; done
touch class/notes.txt
whole='referee --engines class --games 2 --time 300 --parallel 2'
ada='referee --tsv --games 1 --engine ada=line:class/ada'

check 'a folder' 0 'notes.txt is not a program.*repeats game.*~ +1 +[^~]* 12 .*more discs' "$whole --logs logs --html page.html --results rows.tsv"
check 'programs that never flush' 0 '^6~$' 'cut -f 5 rows.tsv | grep -c rules'
check 'discs' 0 '^64~$' "awk -F '\t' 'NR > 1 { print \$7 + \$8 }' rows.tsv | sort -u"
fault() { check "the $1" 0 "$2" "grep -P '\tada\t$1\t' rows.tsv"; }
fault cheat "1-0 illegal .* 64 0 at move 4: line 4 of its output: '1 1' flips no disc .*said: 1 1"
fault sleeper '1-0 time .*at move 4: it did not answer within 300 ms'
fault crasher '1-0 crash .*at move 4: it was killed by signal 11.*error: <b>out of luck'
fault flooder '1-0 time .*at move 4: it (wrote over 4 MB|did not answer)'
check 'the logs' 0 'ada told: o h~.*crasher said: 3 3~.*Result: 1-0. crasher forfeits at move 4.*out of luck' \
  "game=\$(grep -P '\tada\tcrasher\t' rows.tsv | cut -f 1); cat logs/game-\$game.log logs/game-\$game-second.err"
check 'a flood fills no disk' 0 '^42~$' '[[ -z $(find logs -size +300k) ]] && ls logs/*.log | wc -l'
check 'nothing is overwritten' 2 'page.html: it exists.*game-1.log: it exists' "$whole --html page.html; $whole --logs logs"
check 'a forker' 0 'crash .*more than 32 processes' "$ada --engine line:./forker && ! grep -lsx forker /proc/[0-9]*/comm"
check 'a glutton' 0 'crash .*more than 50 MB' "$ada --engine line:./glutton --memory 50"
check 'talk' 0 "illegal .*'<script>.* is not a move, and any other line must start with >" "$ada --engine line:./chatter"
check 'a prompt without an end' 0 '^2~$' "${ada/1/2} --engine line:./prompter --time 1000000 | cut -f 5 | grep -c rules"
check 'names' 0 '~1 a:b \[c\] line:env A=1 class/bob ' "referee --tsv --games 1 --engine 'a:b [c]=line:class/ada' --engine 'line:env A=1 class/bob'"

pair='referee --tsv --games 6 --engine a=line:class/ada --engine b=line:class/bob'
check 'going on after a kill' 0 'from the 3 games' "$pair >all && head -n 5 all | head -c -9 >cut && $pair --results cut >again && diff all cut && diff all again"
check 'going on after a spreadsheet' 0 '~1 . 6 ' "head -n 3 all | cut -f 1-6 | tr '\t' , >saved && $pair --results saved >again && reversi standings --tsv saved"
check 'another tournament' 2 'line 2: game 1.*another tournament' "${pair/b=/c=} --results cut"
printf '#!/bin/sh\n%s\nexec class/ada\n' '{ echo gone >results.tsv; rm logs-2/*; true >class/bob; } 2>/dev/null' >vandal
printf '#!/bin/sh\n%s\nexec class/ada\n' 'echo mine >"$HOME/notes" && mktemp >/dev/null && [ "$HOME" != "$OUR_HOME" ] && [ -x ./homely ] || exit 1' >homely
printf '#!/bin/sh\n%s\nexec class/ada\n' 'echo gone >results.tsv' >trusted
chmod +x vandal homely trusted
check 'a private folder' 0 '~1 ada [^ ]+ [^ ]+ rules ' "OUR_HOME=\$HOME $ada --engine line:./homely"
check 'the rows outlive even a granted folder' 0 'put back.*~7~$' "${ada/1/6} --engine line:./trusted --writable . --results results.tsv >rows && wc -l <results.tsv && rm results.tsv"
if $ada --engine line:class/bob 2>&1 | grep -q 'no Landlock'; then
  echo 'skipped confinement, which this system lacks'
else
  check 'an entrant can harm nothing' 0 '^7~6~$' "cp class/bob bob && ${ada/1/6} --engine line:./vandal --results results.tsv --logs logs-2 >rows &&
    cmp rows results.tsv && cmp bob class/bob && wc -l <results.tsv && ls logs-2/*.log | wc -l"
fi
check 'one writer at a time' 2 'another referee is writing' \
  "$ada --engine line:class/sleeper --time 60000 --results busy >first & until [[ -s first ]]; do kill -0 \$! || exit 9; sleep 0.05; done
  $ada --engine line:class/sleeper --results busy; status=\$?; kill \$!; wait; exit \$status"
check 'discs from version 1' 0 'repeat' 'reversi standings all >ranked && cut -f 1-6 all | reversi standings - | diff ranked -'
check 'ties go to the discs' 0 '~1 b .*~2 a ' "printf '1\ta\tb\t1-0\trules\t\t33\t31\n2\tb\ta\t1-0\trules\t\t60\t4\n' | reversi standings --tsv -"
tied="printf '1\tZulu\tÉcho\t1/2-1/2\trules\n2\talpha\tZulu\t1/2-1/2\trules\n3\tÉcho\talpha\t1/2-1/2\trules\n'"
check 'a full tie shares the rank' 0 '~1 alpha .*~1 Écho .*~1 Zulu ' "$tied | in_a_row standings --tsv -"
check 'any other is explained' 0 'b and a are level on points; b has more discs, 91 to 37' "printf '1\ta\tb\t1-0\trules\t\t33\t31\n2\tb\ta\t1-0\trules\t\t60\t4\n' | reversi standings -"
check 'an unfinished tournament' 0 'unfinished: 2 of 6 games.*idle has not played yet.*is unfinished: 2 of 6 games.*Standings so far.*idle</td><td[^>]*>has not played' \
  "referee --games 2 --time 60000 --engine a=line:class/ada --engine b=line:class/bob --engine idle=line:class/sleeper --results some --html some.html >said &
  until grep -qs ^2 some; do kill -0 \$! || exit 9; sleep 0.05; done; kill \$!; wait; cat said some.html"
check 'who is left out' 0 'notes.txt is left out' 'cat page.html'
printf '#!/bin/sh\necho Hello\necho 4 2\nread a\nread b\necho Traceback >&2\n' >greeter
printf '#!/bin/sh\r\nexec class/ada\r\n' >windows
printf '#!/usr/bin/env nosuchlanguage\n' >foreign
chmod +x greeter windows foreign
check 'the move is blamed, and the lines end with it' 0 "line 2 of its output: '4 2' flips no disc [^~]*said: 4 2 reversi~" \
  'referee --tsv --games 1 --engine line:./greeter --engine line:class/ada --html greeter.html 2>/dev/null'
check 'a script that cannot start' 0 "crash .*ends in CR LF.*crash .*names 'nosuchlanguage'" "{ $ada --engine line:./windows && $ada --engine line:./foreign; } 2>/dev/null"
check 'the page from shards' 0 'repeats game 1' "$pair --html one.html >rows && $pair --shard 1/2 >s1 && $pair --shard 2/2 >s2 &&
  reversi standings s1 s2 --html two.html && diff one.html two.html && cat two.html"
check 'the page under other rules' 0 'boards":\["\.{5}\\n' 'in_a_row match --size 5 --align 4 --depth 1 --games 2 --tsv | in_a_row standings - --html five.html && cat five.html'

check 'a sound program' 0 '^(ok [^~]*~){6}It keeps' 'referee --check class/ada'
check 'our own' 0 'It keeps' "referee --check 'reversi --depth 1 --hash 1'"
check 'the first line at fault' 1 "FAILED +it plays first.*line 3 of its output: '<script>.*said: <script>" 'referee --check ./chatter'
check 'an illegal move is taken' 1 'FAILED +it refuses an illegal move.*line [0-9]+ .*no move is due' 'referee --check ./gullible'

has_browser || exit 0
crash=$(grep -P '\tada\tcrasher\t' rows.tsv | cut -f 1)
check 'stepping through a game' 0 '^Move 2 of 3: c3 6,The start.* 4,Move 1 of 3: d3 5' "browse '#game-$crash-2' '
  const state = () => all(\"#step\")[0].textContent + \" \" + all(\"#board b\").length, seen = [state()];
  all(\"#buttons button\")[0].click(); seen.push(state());
  all(\"#viewer\")[0].dispatchEvent(new KeyboardEvent(\"keydown\", {key: \"ArrowRight\", bubbles: true})); return [...seen, state()];'"
check 'names and logs stay text' 0 '^0,&lt;img src=x.*crasher forfeits at move 4.*' "browse '#game-$crash' '
  if (!all(\"#lines\")[0].textContent.includes(\"<b>out of luck\")) return;
  return [all(\"img, #lines b\").length, all(\"#games td\")[1].textContent, all(\"#verdict\")[0].textContent];'"
check 'the games of a pair' 0 '^2,7,42' "browse '#pair-1-2' 'return [\"#games tbody tr:not([hidden])\", \"#cross tbody tr\", \"#cross td:not(.text) a\"].map((s) => all(s).length);'"
check "an engine's games" 0 '^12[^0-9]' "browse '#engine-3' 'return all(\"#games tbody tr:not([hidden])\").length;'"
check 'the arrows go on after a click on a move' 0 '^Move 2 of 3: c3,2' "browse '#game-$crash' '
  all(\"#moves a\")[0].focus(); history.replaceState(null, \"\", \"#game-$crash-1\"); dispatchEvent(new Event(\"hashchange\"));
  document.activeElement.dispatchEvent(new KeyboardEvent(\"keydown\", {key: \"ArrowRight\", bubbles: true}));
  return [all(\"#step\")[0].textContent, document.activeElement.textContent];'"
check 'an illegal move is marked, and its cost shown' 0 '^25,.*It counts as 0-64' "cp greeter.html page.html && browse '#game-1' '
  return [all(\"#board .cell\").findIndex((cell) => cell.querySelector(\".refused\")), all(\"#verdict\")[0].textContent];'"
