// Cancels a search from another thread, with any standard library.
#pragma once

#include <damier/core/detail/compiler.hpp>

#ifdef __cpp_lib_jthread
#include <stop_token>
#else
#include <atomic>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <utility>
#endif

namespace damier {

#ifdef __cpp_lib_jthread

/// Asks for a stop, with `request_stop()`. Its `get_token()` goes into `Limits::stop`.
using StopSource = std::stop_source;
/// Tells whether a stop was asked for, with `stop_requested()`.
using StopToken = std::stop_token;

namespace detail {
template <class Function>
using StopCallback = std::stop_callback<Function>;
}  // namespace detail

#else  // The same, for a library without them, such as libc++ before version 20.

namespace detail {

struct StopState {
  std::atomic<bool> requested = false;
  std::mutex mutex;
  std::list<std::function<void()> > callbacks;
};

template <class Function>
class StopCallback;

}  // namespace detail

class StopToken {
 public:
  bool stop_requested() const { return state_ && state_->requested; }
  bool stop_possible() const { return state_ != nullptr; }

 private:
  friend class StopSource;
  template <class Function>
  friend class detail::StopCallback;

  std::shared_ptr<detail::StopState> state_;
};

class StopSource {
 public:
  StopSource() { token_.state_ = std::make_shared<detail::StopState>(); }

  StopToken get_token() const { return token_; }
  bool stop_requested() const { return token_.stop_requested(); }

  bool request_stop() const {
    const std::scoped_lock lock(token_.state_->mutex);
    if (token_.state_->requested.exchange(true)) return false;
    for (const auto& callback : token_.state_->callbacks) callback();
    return true;
  }

 private:
  StopToken token_;
};

template <class Function>
class detail::StopCallback {
 public:
  StopCallback(const StopToken& token, Function function) : state_(token.state_) {
    if (!state_) return;
    const std::scoped_lock lock(state_->mutex);
    if (state_->requested) function();
    place_ = state_->callbacks.emplace(state_->callbacks.end(), std::move(function));
  }
  StopCallback(const StopCallback&) = delete;
  StopCallback& operator=(const StopCallback&) = delete;
  ~StopCallback() {
    if (!state_) return;
    const std::scoped_lock lock(state_->mutex);
    state_->callbacks.erase(place_);
  }

 private:
  std::shared_ptr<StopState> state_;
  std::list<std::function<void()> >::iterator place_;
};

#endif

namespace detail {

// GCC 12 can take the standard source's own constructor for a use of uninitialised memory.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
inline StopSource new_stop_source() { return {}; }
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif

// A token that stops when either of two does.
class EitherStop {
 public:
  EitherStop(const StopToken& one, const StopToken& other)
      : on_one_(one, PassOn{&source_}), on_other_(other, PassOn{&source_}) {}

  StopToken token() const { return source_.get_token(); }

 private:
  struct PassOn {
    StopSource* source;
    void operator()() const { source->request_stop(); }
  };

  StopSource source_ = new_stop_source();
  StopCallback<PassOn> on_one_;
  StopCallback<PassOn> on_other_;
};

}  // namespace detail
}  // namespace damier
