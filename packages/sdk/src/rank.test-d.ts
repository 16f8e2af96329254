import { createDecisions, Decisions, jev, rank } from '@decisions/sdk';
import { expectTypeOf } from 'vitest';

interface Page {
  readonly url: string;
}
declare const items: readonly Page[];

const { ranked, unranked } = await rank(Decisions, { query: 'q', items });
expectTypeOf(ranked).items.toHaveProperty('item').toEqualTypeOf<Page>();
expectTypeOf(unranked).items.toHaveProperty('item').toEqualTypeOf<Page>();

// @ts-expect-error The client has no such provider.
await rank(createDecisions({ providers: [jev()] }), { query: 'q', items, provider: 'openai' });
