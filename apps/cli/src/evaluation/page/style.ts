/** What the report adds to the shared style. */
export const REPORT_STYLE = `
.figures { grid-template-columns: repeat(auto-fit, minmax(min(14rem, 100%), 1fr)) }
.figures .detail { display: block; font-size: .9rem; font-weight: 400 }
.verdict { font-size: 1.15rem }
.notice ul { margin: .25rem 0; padding-inline-start: 1.25rem }
.side-by-side small { display: block }
td:has(:target) { outline: 2px solid var(--ink) }
@media screen { td > div:has(.state) { max-height: 24rem; overflow-y: auto } }
@media (min-width: 40.01rem) { .long td:has(.state) { width: 45% } }

.matrix { overflow: auto; max-height: 85vh; font-size: .85rem }
.matrix table { width: auto; border-collapse: separate; border-spacing: 0 }
.matrix :is(th, td) { padding: .2rem .4rem; vertical-align: middle; border-right: 1px solid var(--line) }
.matrix td { min-width: 2rem; text-align: center }
.matrix th { position: sticky; background: var(--page); color: inherit; font-weight: 400 }
.matrix thead th { top: 0; vertical-align: bottom; text-align: center }
.matrix tr > :first-child { left: 0 }
.matrix thead th:first-child { z-index: 2; color: var(--muted) }
.matrix thead th { z-index: 1 }
.matrix bdi { display: inline-block; width: max-content; max-width: min(20rem, 35vw); overflow-wrap: anywhere }
.matrix.crowded thead bdi { writing-mode: vertical-rl; rotate: 180deg; text-align: left; height: max-content; max-height: 11rem }
.matrix .right { background: color-mix(in srgb, var(--ink) var(--shade), transparent) }
.matrix .wrong { background: color-mix(in srgb, var(--bad) var(--shade), transparent) }`;
