export const INK = "var(--ink)";
export const QUIET = "var(--quiet)";
export const FAINT = "var(--faint)";

/** The reports' style sheet. It follows the system's light or dark setting on a screen, and always prints light. */
export const STYLE: string = `
:root { color-scheme: light; --paper: #f7f5f0; --surface: #fff; --well: #eeebe4; --rule: #e1ddd4; --faint: #b9b4a8; --quiet: #686359; --ink: #1d1b18; --alarm: #b52717; --tint: 62% }
@media screen and (prefers-color-scheme: dark) {
  :root { color-scheme: dark; --paper: #151412; --surface: #1e1d1a; --well: #2a2825; --rule: #35332e; --faint: #6b675d; --quiet: #a8a397; --ink: #f0ede6; --alarm: #ff8f7f; --tint: 38% }
}
* { box-sizing: border-box; margin: 0; print-color-adjust: exact }
body { background: var(--paper); color: ${INK}; font: 15px/1.5 system-ui, sans-serif }
main { max-width: 76rem; margin: auto; padding: clamp(1rem, 4vw, 3rem) clamp(.5rem, 3vw, 2rem) }
h1, h2 { font-family: Georgia, "Songti SC", serif; font-weight: 500; line-height: 1.2 }
h1 { font-size: clamp(1.7rem, 6vw, 2.3rem) }
h2 { font-size: 1.45rem }
h3 { font-size: .95rem; margin-bottom: .2rem }
.lead { font-size: 1.1rem; max-width: 52rem; margin: .6rem 0 2rem }
.note, footer, small { color: ${QUIET} }
.note { max-width: 52rem; margin: .3rem 0 1rem; font-size: .9rem }
.warning { border-left: 3px solid var(--alarm); padding: .2rem .8rem; margin-top: 1rem; overflow-wrap: anywhere }
footer { font-size: .85rem; text-align: center }
section { background: var(--surface); border: 1px solid var(--rule); border-radius: 10px; padding: clamp(.8rem, 2vw, 1.6rem); margin-bottom: 1.5rem }
.columns { display: grid; gap: 1.5rem 2.5rem; grid-template-columns: repeat(auto-fit, minmax(min(100%, 20rem), 1fr)) }
.columns > * { min-width: 0 }
.columns.pair { grid-template-columns: repeat(auto-fit, minmax(min(100%, 28rem), 1fr)) }
.wide { grid-column: 1 / -1 }
svg { font-size: 12px; overflow: visible; --plot-background: var(--surface) }
.for-desk svg, .for-phone svg { width: 100% }
.for-phone { display: none; max-width: 30rem }
.scroll { overflow-x: auto }
table { border-collapse: collapse; width: 100%; font-size: .875rem; font-variant-numeric: tabular-nums }
th, td { padding: .35rem .5rem; text-align: right; white-space: nowrap; border-bottom: 1px solid var(--well) }
th { font-weight: 500 }
thead th { color: ${QUIET}; white-space: normal; vertical-align: bottom; border-color: ${FAINT} }
tr > :first-child { text-align: left; padding-left: 0; max-width: min(16rem, 32vw); overflow: hidden; text-overflow: ellipsis }
tr > th:first-child { position: sticky; left: 0; z-index: 1; background: var(--surface) }
.map td, .map thead th + th { text-align: center }
.map td { min-width: 4.5rem; border: 2px solid var(--surface); line-height: 1.25 }
.map tbody th, .map thead th { border: 0 }
.map small { display: block; color: inherit; font-size: .75rem }
.map thead th + th { width: 6.2rem }
.square { width: auto }
.scores { font-size: .8rem }
.scores td, .scores th + th { padding-inline: .35rem }
.changes tr > :nth-child(-n + 3) { text-align: left }
a { color: inherit; text-decoration-color: ${FAINT}; text-underline-offset: .2em }
.prose th, .prose td { text-align: left; white-space: normal }
.prose tr > :first-child { width: 50%; max-width: none; font-weight: 400; overflow-wrap: anywhere }
.label { white-space: nowrap }
.label i { display: inline-block; width: .7em; height: .7em; border-radius: 2px; margin-right: .35em }
.legend { display: flex; flex-wrap: wrap; gap: .2rem 1.1rem; margin-bottom: .8rem; font-size: .875rem }
.mix { display: flex; height: 8px; min-width: 7rem; margin-top: 3px; border-radius: 2px; overflow: hidden }
details { border-top: 1px solid var(--rule) }
details > .columns { padding: .6rem 0 1.6rem }
summary { cursor: pointer; padding: .6rem 0; overflow-wrap: anywhere }
summary small { margin-left: .6rem }
@media screen and (max-width: 52rem) { .for-desk { display: none } .for-phone { display: block } }
@media screen and (max-width: 40rem) {
  tr > :first-child { min-width: 6.5rem; white-space: normal; overflow-wrap: anywhere }
  .prose tr { display: flex; flex-wrap: wrap; gap: 0 1rem; padding: .35rem 0; border-bottom: 1px solid var(--well) }
  .prose th, .prose td { flex: 1 1 0; padding: .1rem 0; border: 0 }
  .prose tr > :first-child { flex: 1 0 100%; position: static }
}
@media print { .scroll { overflow: visible } body { background: white } section { border: 0; padding: 0 } table { font-size: .65rem } tr, svg { break-inside: avoid } }
`;
