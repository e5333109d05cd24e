// libFuzzer's entry point. DAMIER_FUZZ_TARGET names one of the targets.
#include <cstdlib>

#include "fuzz/targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  static const char* const name =
      std::getenv("DAMIER_FUZZ_TARGET");  // NOLINT(concurrency-mt-unsafe)
  const auto target =
      std::ranges::find(fuzz::targets, name == nullptr ? "" : name, &fuzz::Target::name);
  if (target == fuzz::targets.end()) throw std::invalid_argument("set DAMIER_FUZZ_TARGET");
  target->run({bytes, size});
  return 0;
}
