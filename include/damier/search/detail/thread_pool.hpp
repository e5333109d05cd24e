// The threads of one search, each with its own searchers.
#pragma once

#include <damier/search/detail/alpha_beta/alpha_beta.hpp>
#include <damier/search/detail/budget.hpp>
#include <damier/search/detail/solver/prover.hpp>
#include <damier/search/detail/threads.hpp>
#include <functional>
#include <memory>
#include <vector>

namespace damier::detail {

template <class G, class E>
class ThreadPool {
 public:
  // Aligned, so that no two threads write to one cache line.
  struct alignas(128) Worker {
    Worker(const Context<G, E>& context, Budget& budget, std::size_t index)
        : counter(budget),
          alpha_beta(context, counter),
          prover(context, counter, alpha_beta, index) {}

    NodeCounter counter;
    AlphaBeta<G, E> alpha_beta;
    Prover<G, E> prover;
  };

  // A task returns whether it has finished the job. The leader, of index 0, is on the calling
  // thread.
  using Task = std::function<bool(Worker&, int index)>;

  ThreadPool(const Context<G, E>& context, const Limits& limits)
      : context_(context), budget_(limits) {
    start_workers(1);
  }

  const Context<G, E>& context() const { return context_; }
  Budget& budget() { return budget_; }

  // Runs the task on the leader alone, within `allowance` nodes.
  bool run_alone(const Task& task, std::uint64_t allowance = UINT64_MAX) {
    return run_on(0, task, allowance);
  }

  // Runs the task on every thread until one finishes. Returns false if the budget ran out first.
  bool run(const Task& task) {
    const int threads = context_.options.threads;
    if (threads == 1) return run_alone(task);
    // Threads take longer to start than a small search takes to finish.
    if (budget_.nodes() < nodes_before_threads && run_alone(task, nodes_before_threads))
      return true;
    start_workers(threads);
    const auto dismiss = [this] { budget_.dismiss(true); };
    const auto work = [&](int index) {
      if (run_on(index, task, UINT64_MAX)) dismiss();
    };
    run_in_parallel(threads, work, dismiss);
    const bool finished = budget_.dismissed();
    budget_.dismiss(false);
    return finished;
  }

 private:
  static constexpr std::uint64_t nodes_before_threads = 4096;

  void start_workers(int threads) {
    while (static_cast<int>(workers_.size()) < threads) {
      workers_.push_back(std::make_unique<Worker>(context_, budget_, workers_.size()));
    }
  }

  bool run_on(int index, const Task& task, std::uint64_t allowance) {
    Worker& worker = *workers_[static_cast<std::size_t>(index)];
    worker.counter.begin(allowance);
    const bool finished = task(worker, index);
    worker.counter.flush();
    return finished;
  }

  Context<G, E> context_;
  Budget budget_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace damier::detail
