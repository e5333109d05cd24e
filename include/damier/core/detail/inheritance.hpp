// Keeps a variant from inheriting hooks that its own rules make wrong. Reversi's `bounds`, for
// example, does not hold in a subclass that replaces `outcome`. So each such hook's concept asks
// DAMIER_DETAIL_STALE: has the game replaced a member since the class that declared this hook?
//
// These are macros because a template cannot take a member's name as its argument.
#pragma once

#include <concepts>
#include <damier/core/detail/compiler.hpp>

namespace damier::detail {

// Two of these are the same type just when they name the same member.
template <auto Address>
struct Declaration {};

// Its return type points to the class that declares the member.
template <class Member, class Class>
Class* class_of(Member Class::*);

// Stand-in arguments, for the two hooks that are templates.
struct AnyVisitor {
  void operator()(const auto& /*game*/, const auto& /*position*/) const {}
};

struct AnyChildVisitor {
  bool operator()(const auto& /*child*/) const { return false; }
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.

// Whether `G` inherits this member from `Base` unchanged. An overloaded member has no address, so
// it counts as unchanged if it is overloaded in both.
#define DAMIER_DETAIL_SAME(name)                                                           \
  (requires { requires std::same_as<Declaration<&G::name>, Declaration<&Base::name>>; } || \
   (!requires { &G::name; } && !requires { &Base::name; }))

// Like SAME, but also true if `Base` has no such member: a mix-in may hold only hooks.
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
    DAMIER_DETAIL_SAME(noisy_moves) && DAMIER_DETAIL_SAME(prior) && DAMIER_DETAIL_SAME(relaxed) &&
    DAMIER_DETAIL_SAME(try_strategy);

// Whether the hook was declared in a base class, and `G` fails `Keeps` against that class. The
// first test finds the class of an ordinary member, from its type. A static member's type names no
// class, so the second test uses the one that the game gives as `HookOwner`.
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
