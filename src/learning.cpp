// The trainer and the usual network's fitter, which `damier::cli` compiles once.
#include <damier/cli/detail/learning.hpp>
