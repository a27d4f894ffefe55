// The page's look. A file's section is shown while the address names it or one of its lines.
// The classes d, i, o and u are the grades. The weaker two are also underlined, for those who cannot tell the colours.
export const STYLE = `
:root { color-scheme: light dark; --text: #1d2330; --faint: #5d6678; --page: #fff; --rule: #e2e5ec; --link: #1f5fd0;
  --d: #1f9d6b; --i: #4a90e2; --o: #e0a010; --u: #dc3d4b }
@media (prefers-color-scheme: dark) {
  :root { --text: #e3e7ef; --faint: #98a1b3; --page: #14171e; --rule: #2b303c; --link: #86b4ff } }
body { margin: 0; background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif }
main { max-width: 62rem; margin: auto; padding: 2rem 1.25rem 4rem }
h1 { margin: 0; font-size: 1.6rem; overflow-wrap: anywhere }
h2 { margin: 2.25rem 0 .5rem; font-size: 1.1rem }
a { color: var(--link); text-decoration: none }
a:hover { text-decoration: underline }
ul { display: grid; grid-template-columns: repeat(auto-fit, minmax(11rem, 1fr)); gap: 1rem; padding: 0; list-style: none }
ul strong { font-size: 1.4rem }
ul span, header p span { padding: .1em .4em }
small { display: block; color: var(--faint) }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th { color: var(--faint); font-size: .85rem; font-weight: 500; text-align: left }
th, td { padding: .35rem .5rem; border-bottom: 1px solid var(--rule) }
td { overflow-wrap: anywhere }
#causes tr > :nth-child(-n+2), #files tr > :nth-child(n+3) { width: 1%; text-align: right; white-space: nowrap }
#files td:nth-child(2) { width: 30% }
.d { --grade: var(--d) } .i { --grade: var(--i) } .o { --grade: var(--o) } .u { --grade: var(--u) }
.d, .i, .o, .u { border-radius: 3px; background: color-mix(in srgb, var(--grade) 16%, transparent) }
.o, .u { background: color-mix(in srgb, var(--grade) 27%, transparent); text-decoration: underline var(--grade);
  text-underline-offset: 3px }
.o { text-decoration-style: dotted }
.bar { display: flex; height: .6rem; overflow: hidden; border-radius: 4px }
main > .bar { height: 1.1rem }
.bar span { border-radius: 0; background: var(--grade) }
section, body:has(section:target, section :target) main { display: none }
section:target, section:has(:target) { display: block }
header { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: .25rem 1.25rem; align-items: baseline;
  padding: .7rem 1.25rem; border-bottom: 1px solid var(--rule); background: var(--page) }
header h2 { flex: 1 1 12rem; margin: 0; overflow-wrap: anywhere }
header p { margin: 0; font-size: .85rem }
header p span { display: inline-block }
ol { margin: .75rem 0; padding: 0; counter-reset: line; list-style: none; font: 13px/1.6 ui-monospace, monospace; tab-size: 4 }
ol li { padding: 0 1rem 0 8ch; white-space: pre-wrap; overflow-wrap: anywhere; scroll-margin-top: 30vh }
ol li::before { display: inline-block; width: 6ch; margin: 0 2ch 0 -8ch; color: var(--faint); text-align: right;
  counter-increment: line; content: counter(line) }
ol li:target { background: color-mix(in srgb, var(--link) 16%, transparent) }
`;
