import * as Plot from '@observablehq/plot';
import { raw } from 'hono/html';
import { parseHTML } from 'linkedom';
import type { Markup } from './markup';

export const INK = 'var(--ink)';
export const MISTAKE = 'var(--bad)';

/** The size of the console's charts, which stand three in a row. */
export const SMALL = { width: 320, height: 190, marginLeft: 44 } as const;

/** A chart as SVG. It is drawn here and not in the browser, so that it needs no script. */
export function draw(options: Plot.PlotOptions): Markup {
  const { document } = parseHTML('<html></html>');
  const chart = Plot.plot({
    width: 440,
    height: 340,
    marginLeft: 50,
    marginBottom: 44,
    marginTop: 28,
    style: { fontSize: '12px' },
    ...options,
    document,
  });
  chart.setAttribute('role', 'img');
  return raw(chart.outerHTML);
}
