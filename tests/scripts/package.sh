# Another project takes the library in each of the three ways, and plays a move.
source "$(dirname "$0")/common.sh"
consume() { echo "cmake -S '$root/tests/consumer' -B $1 -DCMAKE_CXX_COMPILER='$compiler' $2 && cmake --build $1 --target $3 && $1/$3"; }

check 'installed' 0 'every entry point works' "cmake --install '$build' --prefix installed && $(consume one "-DCMAKE_PREFIX_PATH='$scratch/installed'" public_api)"
check 'from an archive, with mixed flags' 0 'plays (d3|c4|f5|e6)' \
  "cpack --config '$build/CPackConfig.cmake' -G TGZ -B archive && tar xf archive/damier-1.*.tar.gz && $(consume two "-DCMAKE_PREFIX_PATH=\$(echo '$scratch'/damier-1.*)" play_a_move)"
check 'fetched, and needing nothing else' 0 'plays (d3|c4|f5|e6)' \
  "mkdir source && cp -r '$root'/{CMakeLists.txt,LICENSE,include} source && git -C source init -q && git -C source add . &&
   git -C source -c user.name=test -c user.email=test@example.com commit -qm Test &&
   $(consume three "-DDAMIER_URL='file://$scratch/source'" play_a_move)"
