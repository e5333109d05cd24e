# shellcheck shell=bash
# Sourced after ../setup.sh by whatever builds the page. All its chatter goes to standard error.

is_usable_emscripten() {
  local version
  version=$("$1" --version 2>/dev/null | grep -oE '[0-9]+\.[0-9]+\.[0-9]+' | head -n 1) || return 1
  [[ $(printf '3.1.60\n%s\n' "$version" | sort -V | head -n 1) == 3.1.60 ]]
}

# Puts an Emscripten on the PATH: the user's own, or else conda-forge's, in the build folder.
find_emscripten() {
  [[ -z ${EMSDK:-} ]] || PATH=$PATH:$EMSDK/upstream/emscripten
  is_usable_emscripten em++ && return
  local folder=$build/emscripten
  if [[ ! -x $folder/bin/em++ ]]; then
    if ! command -v micromamba >/dev/null; then
      echo "The page needs Emscripten 3.1.60 or later. Install it with its emsdk (https://emscripten.org)," >&2
      echo "or install micromamba (https://mamba.readthedocs.io), which can fetch it; then run this again." >&2
      exit 1
    fi
    echo "Installing Emscripten from conda-forge, in $folder" >&2
    micromamba create --yes --quiet --prefix "$folder" --channel conda-forge emscripten=4.0.9 </dev/null >&2
  fi
  PATH=$folder/bin:$PATH
}

# Sets `page` to the folder of static files. It has a build of its own, so that no other needs Emscripten.
build_page() {
  find_emscripten
  local build=$build/web
  build_targets DAMIER_WEB page -DDAMIER_EXAMPLES=OFF "$@"
  page=$build/examples/web/page
}
