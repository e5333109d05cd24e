// The usual network's fitter, which `damier::cli` compiles once.
#include <damier/cli/detail/usual_fitter.hpp>
