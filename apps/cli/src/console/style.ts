/** Added to the style that the console shares with the report. */
export const CONSOLE_STYLE = `
[hidden] { display: none !important }
header { display: flex; flex-wrap: wrap; justify-content: space-between; align-items: center; gap: .25rem 1rem; border-bottom: 1px solid var(--line) }
header small { overflow-wrap: anywhere }
nav { display: flex; gap: 1.25rem }
nav a { padding: .5rem 0; color: var(--muted); font-weight: 600; text-decoration: none }
nav a[aria-current=page] { color: var(--text); box-shadow: 0 2px var(--ink) }
h1, h2, h3, .notice, .figures { overflow-wrap: anywhere }

button, input, select { font: inherit; color: inherit; background: var(--page); border: 1px solid var(--line); border-radius: 6px; padding: .4rem .7rem; max-width: 100% }
button { background: var(--panel); cursor: pointer }
button:hover, button.chosen { border-color: var(--ink); box-shadow: inset 0 0 0 1px var(--ink) }
button:disabled { opacity: .5; pointer-events: none }
button.primary { background: var(--ink); border-color: var(--ink); color: var(--page) }
kbd { font: .8rem ui-monospace, monospace; color: var(--muted); border: 1px solid var(--line); border-radius: 4px; padding: .05rem .35rem; background: var(--page) }
.bar { display: flex; flex-wrap: wrap; align-items: end; gap: .5rem; margin: .75rem 0 }
.bar label { display: grid; flex: 0 1 9.5rem; min-width: 0; color: var(--muted); font-size: .85rem }
.bar label > * { width: 100%; min-width: 0; color: var(--text); font-size: 15px }
.bar > a { padding: .45rem .25rem }
.bar .end { margin-inline-start: auto }

.desk { align-items: start }
.desk h1 { font-size: 1.15rem; margin: .5rem 0 }
.sample { background: var(--panel); border-radius: 6px; padding: .8rem 1rem; margin: .5rem 0; max-height: 65vh; overflow-y: auto; font-size: 1.05rem }
.options { display: grid; gap: .35rem; margin: .5rem 0 }
.options button { display: flex; align-items: baseline; gap: .6rem; text-align: start; overflow-wrap: anywhere }
.options small { display: block }
#search { width: 100% }
form:has(#search) .last kbd { display: none }
#search + .options { max-height: 48vh; overflow-y: auto; padding: 4px; margin-inline: -4px }
.options:not(:has(button:not([hidden])))::after { content: 'No option matches.'; color: var(--muted) }
.last { min-height: 2.75rem }

.charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(17rem, 100%), 1fr)); gap: 0 1rem }
figure { margin: .5rem 0; overflow-wrap: anywhere }
.bar label:has([name=period], [name=decision]) { flex-basis: auto }
.swatch { display: inline-block; width: .7em; height: .7em; border-radius: 50%; margin-inline-end: .4em }
meter { width: min(12rem, 60%); vertical-align: middle }
.nowrap { white-space: nowrap }
@media (max-width: 40rem) { .sample { max-height: 40vh } .bar label { flex-grow: 1 } }`;
