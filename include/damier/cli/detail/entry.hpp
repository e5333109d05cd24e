// What every program does first and last.
#pragma once

#include <csignal>
#include <damier/app/arguments.hpp>
#include <damier/search/tablebase.hpp>
#include <damier/system/environment.hpp>
#include <functional>

#ifndef DAMIER_CLI_COMPILED
#include <damier/cli/detail/parser.hpp>
#endif
#ifndef _WIN32
#include <fcntl.h>
#endif

namespace damier::detail::app {

#ifdef DAMIER_CLI_COMPILED
Arguments parse_arguments(const Usage& usage, std::vector<std::string> words);
#endif

// Parses the arguments and runs `body`. An error becomes a message and an exit status.
inline int run_with_arguments(const Usage& usage, std::vector<std::string> words,
                              const std::function<int(Arguments&)>& body) {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
#ifndef _WIN32
  // A file or a pipe would otherwise take the place of a closed stream. Writing to these still
  // fails.
  for (int stream = 0; stream < 3; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
  std::signal(SIGPIPE, SIG_IGN);  // A closed pipe becomes an error with a message.
#endif
  try {
    Arguments arguments = parse_arguments(usage, std::move(words));
    if (!arguments.exit_status) return body(arguments);
    flush_output();
    return *arguments.exit_status;
  } catch (const std::logic_error& error) {
    warn(std::string("error: ") + error.what());
    return bad_usage_status;
  } catch (const BadTablebase& error) {
    warn(std::string("error: ") + error.what());
    return bad_usage_status;
  } catch (const std::bad_alloc&) {
    warn("error: there is not enough memory; try a smaller --hash");
    return bad_usage_status;
  } catch (const std::exception& error) {
    warn(std::string("error: ") + error.what());
    return bad_line_status;
  }
}

}  // namespace damier::detail::app
