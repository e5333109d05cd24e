// The fitter of the network that nearly every game has. It is slow to compile, and knows no game.
#pragma once

#include <damier/learn/detail/fitter.hpp>

namespace damier::detail::learn {

template std::unique_ptr<AnyFitter> make_fitter<UsualNetwork>(const Shape&, const FeatureParts&,
                                                              bool, Random);

}  // namespace damier::detail::learn
