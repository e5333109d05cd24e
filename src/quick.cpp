// The quick build's searches, which `damier::cli` compiles once.
#include <damier/cli/detail/quick.hpp>
