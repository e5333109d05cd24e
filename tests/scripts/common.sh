# shellcheck shell=bash
# Sourced by each test script, whose arguments are the build folder and the compiler.
set -uo pipefail
scratch=$(mktemp -d) || exit 1
# The checks are shell commands with paths in them. Links keep the clone's own path out of those,
# whatever characters it has.
root=$scratch/checkout
build=$scratch/checkout-build
ln -s "$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)" "$root" || exit 1
ln -s "$(cd "$1" && pwd)" "$build" || exit 1
compiler=$2
samples=$root/tests/samples
PATH=$build/bin:$PATH:/usr/games
cd "$scratch" || exit 1
failures=0
trap 'status=$?; rm -rf "$scratch"; exit $((status != 0 || failures != 0))' EXIT

# check NAME STATUS PATTERN COMMAND: the shell command must exit with STATUS, and all that it prints,
# with ~ for each line end and a space for each tab, must match the extended regular expression.
check() {
  local output status start=$SECONDS
  output=$(timeout 900 bash -o pipefail -c "$4" 2>&1 </dev/null)
  status=$?
  if [[ $status == "$2" ]] && tr '\n\t' '~ ' <<<"$output" | grep -E -- "$3" >/dev/null; then
    echo "ok      $1 ($((SECONDS - start)) s)"
  else
    echo "FAILED  $1: status $status from: $4"
    tail -n 30 <<<"$output"
    failures=$((failures + 1))
  fi
}

has_browser() { command -v chromium >/dev/null || ! echo 'skipped the browser, which is not installed'; }

# browse FRAGMENT SCRIPT prints what the script returns, once page.html has loaded.
browse() {
  { cat page.html && echo "<script>document.body.textContent = (() => { const all = (s) => [...document.querySelectorAll(s)]; $2 })()</script>"; } >probe.html
  chromium --headless --no-sandbox --disable-gpu --disable-background-networking --user-data-dir=profile \
    --dump-dom "file://$PWD/probe.html$1" 2>/dev/null | sed -n 's/.*<body>\(.*\)/\1/p'
}
export -f browse
