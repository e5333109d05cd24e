// A hook is a shortcut to what other members say. A subclass that replaces one of those members
// must not inherit the shortcut, which would go on giving the old answers.
#pragma once

#include <concepts>
#include <damier/core/detail/compiler.hpp>

namespace damier::detail {

template <auto Address>
struct Declaration {};

template <class Member, class Class>
Class* class_of(Member Class::*);

struct AnyVisitor {
  void operator()(const auto& /*game*/, const auto& /*position*/) const {}
};

struct AnyChildVisitor {
  bool operator()(const auto& /*child*/) const { return false; }
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.

// Whether `G` has the member as `Base` has it. An overloaded member has no address, so it is only
// told from one that is not.
#define DAMIER_DETAIL_SAME(name)                                                           \
  (requires { requires std::same_as<Declaration<&G::name>, Declaration<&Base::name>>; } || \
   (!requires { &G::name; } && !requires { &Base::name; }))

// The same, or else `Base` is a mix-in that never had it.
#define DAMIER_DETAIL_KEPT(name) (DAMIER_DETAIL_SAME(name) || !requires { &Base::name; })

template <class G, class Base>
concept KeepsRules = DAMIER_DETAIL_KEPT(to_move) && DAMIER_DETAIL_KEPT(legal_moves) &&
                     DAMIER_DETAIL_KEPT(apply) && DAMIER_DETAIL_KEPT(outcome);

template <class G, class Base>
concept KeepsEvaluation = KeepsRules<G, Base> && DAMIER_DETAIL_KEPT(evaluate);

template <class G, class Base>
concept KeepsSearchHooks =
    KeepsRules<G, Base> && DAMIER_DETAIL_SAME(evaluate) && DAMIER_DETAIL_SAME(evaluator) &&
    DAMIER_DETAIL_SAME(max_margin) && DAMIER_DETAIL_SAME(key) &&
    DAMIER_DETAIL_SAME(canonical_key) && DAMIER_DETAIL_SAME(moves_left) &&
    DAMIER_DETAIL_SAME(priority) && DAMIER_DETAIL_SAME(forced_moves) &&
    DAMIER_DETAIL_SAME(plausible_moves) && DAMIER_DETAIL_SAME(bounds) &&
    DAMIER_DETAIL_SAME(solve_leaf) && DAMIER_DETAIL_SAME(random_move) &&
    DAMIER_DETAIL_SAME(tuning) && DAMIER_DETAIL_SAME(techniques) &&
    DAMIER_DETAIL_SAME(noisy_moves) && DAMIER_DETAIL_SAME(prior) && DAMIER_DETAIL_SAME(relaxed);

// Whether the hook comes from a base whose members `G` has not kept. A static member does not tell
// its class, so a game with static hooks names itself as `HookOwner`.
#define DAMIER_DETAIL_STALE(name, Keeps)                                                 \
  (                                                                                      \
      requires {                                                                         \
        requires !Keeps<G, std::remove_pointer_t<decltype(detail::class_of(&G::name))>>; \
      } ||                                                                               \
      requires {                                                                         \
        requires std::same_as<detail::Declaration<&G::name>,                             \
                              detail::Declaration<&G::HookOwner::name>>;                 \
        requires !Keeps<G, typename G::HookOwner>;                                       \
      })

// NOLINTEND(bugprone-macro-parentheses)

}  // namespace damier::detail
