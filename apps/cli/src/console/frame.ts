import type { Owner } from '@decisions/sdk/internal';
import { html, raw } from 'hono/html';
import { type Content, type Markup, named, page } from '../view/markup';
import { CONSOLE_STYLE } from './style';

const SCREENS = ['Review', 'Decision', 'Calls'] as const;
type Screen = (typeof SCREENS)[number];

declare module 'hono' {
  interface ContextRenderer {
    // biome-ignore lint/style/useShorthandFunctionType: only an interface merges with hono's own
    (content: Content, screen: Screen): Response | Promise<Response>;
  }
}

export function frame({ org, agent }: Owner, current: Screen | undefined, alarms: Content, content: Content): Markup {
  const tabs = SCREENS.map(
    (screen) =>
      html`<a href="${screen.toLowerCase()}" aria-current="${screen === current ? 'page' : 'false'}">${screen}</a>`,
  );
  return page(
    `${current ?? 'Error'} · Decisions`,
    html`<link rel="icon" href="data:,"><style>${raw(CONSOLE_STYLE)}</style><script type="module" src="tab.js"></script>`,
    html`<header><nav aria-label="Screens">${tabs}</nav><small>Org ${named(org)}, agent ${named(agent)}</small></header>
${alarms}<main>${content}</main>`,
  );
}
