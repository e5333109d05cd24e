// The look of a tournament's page.
#pragma once

#include <damier/core/detail/compiler.hpp>
#include <string_view>

namespace damier::detail::app {

inline constexpr std::string_view report_style = R"css(
:root { color-scheme: light dark; font: 15px/1.4 system-ui, sans-serif }
body { max-width: 75rem; margin: auto; padding: 1rem }
.wide { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .2rem .6rem; text-align: right; border-bottom: 1px solid #8884; white-space: nowrap }
.text { text-align: left; white-space: normal; min-width: 5rem; overflow-wrap: anywhere }
.data, pre:empty { display: none }
.note { opacity: .75 }
.won { background: #2a72 }
.lost, .forfeit { background: #d502 }
#cross td, #cross th { padding: .2rem .35rem }
#cross a { color: inherit; text-decoration: none }
#cross a:hover { text-decoration: underline }
dialog { width: min(56rem, 86vw); border: 1px solid #888; border-radius: .5rem }
dialog::backdrop { background: #0008 }
dialog form { float: right }
dialog h2 { margin-top: 0; overflow-wrap: anywhere }
button { font: inherit; padding: .3rem .8rem }
.sides { display: flex; flex-wrap: wrap; gap: 1.5rem }
.sides > div { flex: 1 1 18rem; min-width: 0 }
#board { white-space: pre; font-family: monospace }
#board.grid { display: grid; gap: 1px; max-width: 26rem; font: 12px system-ui, sans-serif }
#board div { display: grid; place-items: center; min-width: 0 }
#board .cell { aspect-ratio: 1; background: #4f9a6c }
#board .changed { background: #9ccf6a }
#board .wall { background: #555 }
#board b { display: grid; place-items: center; width: 82%; aspect-ratio: 1; border-radius: 50% }
#board .first { background: #111; color: #fff }
#board .second { background: #fff; color: #111 }
#moves a { display: inline-block; padding: .1rem .3rem; text-decoration: none }
#moves [aria-current] { background: #9ccf6a; color: #111 }
pre { padding: .6rem; background: #8882; overflow-x: auto; font-size: 12px }
)css";

}  // namespace damier::detail::app
