# shellcheck shell=bash
# Sourced by examples/run, tests/run, bench/run and .ci/run. All its chatter goes to standard error.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${DAMIER_BUILD:-$root/build}
jobs=$(getconf _NPROCESSORS_ONLN)

# Installs those of the Debian packages that are missing. Without apt, CMake fetches the libraries.
install_packages() {
  command -v apt-get >/dev/null || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq </dev/null >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

# Installs a compiler, make and CMake if need be, and any further packages.
install_tools() {
  local tools=()
  command -v "${CXX:-c++}" >/dev/null || tools+=(g++)
  command -v make >/dev/null || tools+=(make)
  command -v cmake >/dev/null || tools+=(cmake)
  install_packages "${tools[@]}" libcli11-dev "$@"
}

# build_targets OPTION TARGET [CMAKE-ARGUMENT...]: turns the CMake option on, and builds. Two runs may start at once,
# as when two programs are wired together, so they take turns.
build_targets() {
  mkdir -p "$build"
  (
    ! command -v flock >/dev/null || flock 9
    if [[ ! -f $build/CMakeCache.txt ]]; then
      cmake -S "$root" -B "$build" -DDAMIER_TESTS=OFF "-D$1=ON" "${@:3}" || { rm -f "$build/CMakeCache.txt"; exit 1; }
    elif ! grep -q "^$1:BOOL=ON" "$build/CMakeCache.txt"; then
      cmake -S "$root" -B "$build" "-D$1=ON"
    fi
    cmake --build "$build" -j "$jobs" --target "$2" | { grep --line-buffered -v 'Built target' || true; }
  ) 9>"$build/lock" </dev/null >&2
}
