// The manager's end of the line protocol.
#pragma once

#include <damier/protocols/client.hpp>
#include <damier/protocols/detail/line_listener.hpp>

namespace damier {
namespace detail {

template <class G>
class LineClient {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  using Writer = std::function<std::string(const Position&, Move)>;

  LineClient(const G& game, std::unique_ptr<ClientLink> to_program, const ClientTerms& terms,
             Player side, std::optional<Move> pass, Writer write)
      : game_(game),
        outsider_(std::move(to_program), terms, "00"),
        listener_(game, outsider_, pass, true),
        side_(side),
        pass_(std::move(pass)),
        write_(std::move(write)) {
    listener_.begin(side == Player::first ? "o h" : "h o");
  }

  Move choose(const Position& position, const std::vector<Move>& moves) {
    outsider_.allow(outsider_.terms().move_time);
    for (; told_ < moves.size(); known_ = game_.apply(known_, moves[told_++])) {
      if (game_.to_move(known_) != side_ && moves[told_] != pass_)
        listener_.tell(write_(known_, moves[told_]));
    }
    if (const Move first = *game_.legal_moves(position).begin(); first == pass_) return first;
    return listener_.hear(position);
  }

 private:
  const G& game_;
  Outsider outsider_;
  LineListener<G> listener_;
  Player side_;
  std::optional<Move> pass_;
  Writer write_;
  Position known_ = game_.start();
  std::size_t told_ = 0;
};

}  // namespace detail

/// `line`, the console's own protocol. `pass` is the move that goes unwritten, if there is one, and
/// `write` writes the others: see `ConsoleView`.
template <NotatedGame G>
ClientProtocol<G> line_client(
    const std::optional<MoveOf<G>>& pass,
    const std::function<std::string(const PositionOf<G>&, MoveOf<G>)>& write) {
  auto protocol = detail::protocol_of<G, detail::LineClient<G>>("line", pass, write);
  protocol.check = [](const G&, const ClientTerms& terms, bool with_openings) {
    detail::require_no_options(terms);
    if (with_openings) throw InputError("the line protocol has no way to set an opening");
  };
  return protocol;
}

}  // namespace damier
