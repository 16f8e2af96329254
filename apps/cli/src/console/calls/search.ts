// Finds calls by what the log has no index for: a filter's row tests, the end of an id, and the call that a shadow follows.
import type { DecisionClient, LogPage, LogQuery, LogRow } from '@decisions/sdk';
import { nameSchema } from '@decisions/sdk/internal';
import { type Filter, toLogQuery, toRowTests } from './filter';

type Logs = DecisionClient['logs'];

const PAGE_SIZE = 50;
const SCAN_PAGE_SIZE = 1000;
const SHORT_ID = /^[0-9a-f]{8}$/i;
const SCAN_PAGES = 50;
const SHADOW_PAGES = 5;
/** How long after its live call a shadow is looked for. The log is read newest first, so the nearest span is tried first. */
const SHADOW_SPANS_MS = [5000, 120_000, 3_600_000] as const;

interface Found extends LogPage {
  /** It read as many rows as one request may, and older ones could match too. */
  readonly isCutShort?: boolean;
}

export async function findCalls(client: DecisionClient, filter: Filter, cursor: string | undefined): Promise<Found> {
  const { logs } = client;
  const query = {
    ...toLogQuery(filter),
    subject: await nameInLog(logs, 'subject', filter.subject),
    decisionName: await nameInLog(logs, 'decisionName', filter.decision),
  };
  const tests = await toRowTests(client, filter, query);
  const shortId = query.decisionId?.match(SHORT_ID)?.[0].toLowerCase();
  if (shortId) {
    tests.push((row) => row.decisionId.endsWith(shortId));
    query.decisionId = undefined;
  }
  if (tests.length === 0) return logs.list({ ...query, cursor, limit: PAGE_SIZE });
  const matches = (row: LogRow): boolean => tests.every((test) => test(row));
  return scan(logs, query, matches, { wanted: shortId ? 1 : PAGE_SIZE, pages: SCAN_PAGES, cursor });
}

export async function findShadow(logs: Logs, live: LogRow): Promise<LogRow | undefined> {
  const { decisionId, decisionName, decisionVersion, purpose = 'live', at, durationMs, answers } = live;
  if (!answers || decisionVersion === undefined || purpose !== 'live') return undefined;
  let since = new Date(Date.parse(at) - durationMs);
  for (const spanMs of SHADOW_SPANS_MS) {
    const until = new Date(Date.parse(at) + spanMs);
    const query = { decisionName, purpose: 'shadow', since, until } as const;
    const [shadow] = (
      await scan(logs, query, ({ shadowOf }) => shadowOf === decisionId, { wanted: 1, pages: SHADOW_PAGES })
    ).rows;
    if (shadow) return shadow;
    since = until;
  }
  return undefined;
}

/** Spaces around a pasted name are dropped, unless the log has that very name, which may be another person's. */
async function nameInLog(logs: Logs, field: 'subject' | 'decisionName', typed = ''): Promise<string | undefined> {
  const trimmed = typed.trim();
  if (trimmed === typed || !nameSchema.safeParse(typed).success) return trimmed || undefined;
  const { rows } = await logs.list({ [field]: typed, limit: 1 });
  return rows.length > 0 ? typed : trimmed || undefined;
}

/** Reads up to `pages` pages, and stops at the `wanted`th match. */
async function scan(
  logs: Logs,
  query: LogQuery,
  matches: (row: LogRow) => boolean,
  { wanted, pages, cursor }: { readonly wanted: number; readonly pages: number; readonly cursor?: string | undefined },
): Promise<Found> {
  const read = (limit: number): Promise<LogPage> => logs.list({ ...query, cursor, limit });
  const page = await read(SCAN_PAGE_SIZE);
  const rows = page.rows.filter(matches);
  if (rows.length > wanted) {
    // Only the end of a page has a cursor.
    const shorter = await read(page.rows.indexOf(rows[wanted] as LogRow));
    return { ...shorter, rows: shorter.rows.filter(matches) };
  }
  if (rows.length === wanted || !page.next) return { ...page, rows };
  if (pages === 1) return { ...page, rows, isCutShort: true };
  const rest = await scan(logs, query, matches, { wanted: wanted - rows.length, pages: pages - 1, cursor: page.next });
  return { ...rest, rows: [...rows, ...rest.rows] };
}
