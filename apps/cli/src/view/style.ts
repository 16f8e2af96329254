/** For the console and the report. Charts take their colours from the same variables, so they follow dark mode. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #fff; --panel: #f5f7fa; --line: #d8dde6; --text: #1c2330; --muted: #566074;
  --ink: #2456c4; --good: #15703c; --bad: #b93a0a; --bad-panel: #fdf0ea; --violet: #8438b5; --teal: #0b7a85;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #12161d; --panel: #1c222c; --line: #343d4c; --text: #e6eaf1; --muted: #9ca7b9;
    --ink: #86adff; --good: #62cf8e; --bad: #ff9a6e; --bad-panel: #33201a; --violet: #d3a0f5; --teal: #5fd0db;
  }
}
* { box-sizing: border-box }
body {
  font: 15px/1.5 system-ui, sans-serif; color: var(--text); background: var(--page);
  max-width: 64rem; margin: 0 auto; padding: 1rem 1rem 3rem; overflow-wrap: break-word;
}
h1 { font-size: 1.5rem; margin: 1rem 0 .5rem }
h2 { font-size: 1.2rem; border-top: 1px solid var(--line); padding-top: 1.25rem; margin: 2rem 0 .5rem }
h3 { font-size: 1rem; margin: 1.5rem 0 .25rem }
p { margin: .5rem 0 }
a { color: var(--ink) }
code { font: .9em ui-monospace, monospace; background: var(--panel); padding: .1em .3em; border-radius: 4px }
:not(a) > code { display: inline-block; max-width: 100% }
summary { cursor: pointer; margin: .5rem 0 }
:focus-visible { outline: 2px solid var(--ink); outline-offset: 2px }
svg { max-width: 100%; height: auto }
.muted, small { color: var(--muted) }
.good, ins { color: var(--good) }
.bad, del { color: var(--bad) }

.notice { background: var(--panel); border-left: 4px solid var(--line); border-radius: 4px; padding: .6rem .9rem; margin: .75rem 0 }
.notice.alarm { background: var(--bad-panel); border-color: var(--bad) }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr)); gap: 0 2rem }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(10rem, 100%), 1fr)); gap: .5rem; margin: .75rem 0 }
.figures > div { background: var(--panel); border-radius: 6px; padding: .6rem .8rem }
.figures dd { margin: 0 }
.figures .value { font-size: 1.35rem; font-weight: 600 }

.scroll { overflow-x: auto }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
.side-by-side table { table-layout: fixed }
th, td { text-align: start; vertical-align: top; padding: .35rem 1rem .35rem 0; border-bottom: 1px solid var(--line) }
th { color: var(--muted); font-weight: 500 }
td bdi { overflow-wrap: anywhere; display: inline-block; min-width: 5em }
.state { white-space: pre-wrap; overflow-wrap: anywhere; unicode-bidi: plaintext; text-align: start }
.fields { margin: 0 }
.fields dt { color: var(--muted); font-size: .85rem }
.fields dd { margin: 0 0 .4rem }
.fields .fields { border-inline-start: 2px solid var(--line); padding-inline-start: .6rem }

@media (max-width: 40rem) {
  th, td { padding-inline-end: .5rem }
  .stacks thead { position: absolute; clip-path: inset(50%); width: 1px; overflow: hidden }
  .stacks :is(table, tbody) { display: block }
  .stacks tr { display: flex; flex-wrap: wrap; gap: .1rem 1rem; border-bottom: 1px solid var(--line); padding: .5rem 0 }
  .stacks td { display: flex; align-items: baseline; gap: .4rem; max-width: 100%; border: 0; padding: 0 }
  .stacks td::before { content: attr(data-heading); flex: none; color: var(--muted); font-size: .85rem }
  .stacks td:has(> div:empty) { display: none }
  .stacks td > div, .stacks td bdi { min-width: 0 }
  .stacks td:has(.state) { display: block; width: 100% }
}`;
