// Someone who keeps credits, the log and decisions in a store of their own.
import {
  createDecisions,
  type DecisionCache,
  type DecisionStore,
  type DefinitionKey,
  type LogEntry,
  type LogFilter,
  type LogRow,
  type StoredDefinition,
  type StoredRow,
  type UsageTotals,
} from '@decisions/sdk';
import { checkStore, scripted } from '@decisions/sdk/testing';

type Entry = LogEntry & StoredRow & { atMs: number };
type Version = DefinitionKey & { -readonly [Key in keyof StoredDefinition]: StoredDefinition[Key] };

function matches(row: LogRow, { sinceMs = -Infinity, untilMs = Infinity, error, ...filter }: LogFilter): boolean {
  const fields = ['org', 'agent', 'provider', 'decisionName', 'decisionId'] as const;
  return (
    fields.every((field) => filter[field] === undefined || filter[field] === row[field]) &&
    Date.parse(row.at) >= sinceMs &&
    Date.parse(row.at) < untilMs &&
    (error === undefined || error === (typeof error === 'string' ? row.error?.code : !!row.error))
  );
}

class ListStore implements DecisionStore {
  private readonly balances = new Map<string, number>();
  private readonly topUps = new Map<string, number>();
  private readonly cached = new Map<string, { value: string; untilMs: number }>();
  private readonly versions: Version[] = [];
  private log: Entry[] = [];
  private seq = 0;

  readonly cache: DecisionCache = {
    get: async (key) => ((this.cached.get(key)?.untilMs ?? 0) > Date.now() ? this.cached.get(key)?.value : undefined),
    set: async (key, value, ttlMs) => this.cached.set(key, { value, untilMs: Date.now() + ttlMs }),
  };

  async balance(org: string) {
    return this.balances.get(org);
  }

  async addCredits({ org, key, microActions }: { org: string; key: string; microActions: number }) {
    const earlier = this.topUps.get(`${org}\n${key}`);
    const balance = (this.balances.get(org) ?? 0) + (earlier === undefined ? microActions : 0);
    this.topUps.set(`${org}\n${key}`, earlier ?? microActions);
    this.balances.set(org, balance);
    return { balance, microActions: earlier ?? microActions };
  }

  async record(entries: readonly LogEntry[]) {
    for (const { row, microActions } of entries) {
      if (this.log.some((entry) => entry.row.decisionId === row.decisionId)) continue;
      this.log.push({ row, microActions, seq: ++this.seq, atMs: Date.parse(row.at) });
      const balance = this.balances.get(row.org);
      if (balance !== undefined) this.balances.set(row.org, balance - microActions);
    }
    return new Map([...this.balances].filter(([org]) => entries.some(({ row }) => row.org === org)));
  }

  async readLog(filter: LogFilter, { limit, before }: { limit: number; before?: { atMs: number; seq: number } }) {
    const order = (a: { atMs: number; seq: number }, b: typeof a) => b.atMs - a.atMs || b.seq - a.seq;
    const older = this.select(filter).filter((entry) => !before || order(before, entry) < 0);
    return older
      .sort(order)
      .slice(0, limit)
      .map(({ seq, row }) => ({ seq, row }));
  }

  async tailLog(filter: LogFilter, { limit, afterSeq }: { limit: number; afterSeq: number }) {
    const later = this.select(filter).filter(({ seq }) => seq > afterSeq);
    return later.slice(0, limit).map(({ seq, row }) => ({ seq, row }));
  }

  async lastSeq(org: string) {
    return this.select({ org }).at(-1)?.seq ?? 0;
  }

  async usage(filter: LogFilter) {
    const totals = new Map<string, UsageTotals>();
    for (const { row, atMs, microActions } of this.select(filter)) {
      const group = { day: Math.floor(atMs / 86_400_000), agent: row.agent, provider: row.provider };
      const sum = totals.get(JSON.stringify(group));
      totals.set(JSON.stringify(group), {
        ...group,
        calls: (sum?.calls ?? 0) + 1,
        cached: (sum?.cached ?? 0) + Number(row.cached),
        failed: (sum?.failed ?? 0) + Number(!!row.error),
        inputTokens: (sum?.inputTokens ?? 0) + (row.inputTokens ?? 0),
        microActions: (sum?.microActions ?? 0) + microActions,
        costUsd: (sum?.costUsd ?? 0) + (row.costUsd ?? 0),
        unpriced: (sum?.unpriced ?? 0) + Number(!row.error && row.costUsd === undefined),
      });
    }
    return [...totals.values()];
  }

  async pruneLog(filter: LogFilter) {
    const gone = this.select(filter);
    this.log = this.log.filter((entry) => !gone.includes(entry));
    return gone.length;
  }

  async pushDefinition(key: DefinitionKey, json: string) {
    const latest = this.versionsOf(key).at(-1);
    if (latest?.json === json) return { version: latest.version, created: false };
    const version = (latest?.version ?? 0) + 1;
    this.versions.push({ ...key, version, current: false, pushedAtMs: Date.now(), json });
    return { version, created: true };
  }

  async publishDefinition(key: DefinitionKey, version: number) {
    const exists = this.versionsOf(key).some((each) => each.version === version);
    if (exists) for (const each of this.versionsOf(key)) each.current = each.version === version;
    return exists;
  }

  async readDefinition(key: DefinitionKey, version?: number): Promise<StoredDefinition | undefined> {
    return this.versionsOf(key)
      .map(({ org: _org, agent: _agent, ...stored }) => stored)
      .find((each) => (version === undefined ? each.current : each.version === version));
  }

  async listDefinitions({ org, agent }: { org: string; agent: string }) {
    const owned = this.versions.filter((each) => each.org === org && each.agent === agent);
    return owned.map(({ name, version, current, pushedAtMs }) => ({ name, version, current, pushedAtMs }));
  }

  async close() {}

  private select(filter: LogFilter): Entry[] {
    return this.log.filter(({ row }) => matches(row, filter));
  }

  private versionsOf({ org, agent, name }: DefinitionKey): Version[] {
    return this.versions.filter((each) => each.org === org && each.agent === agent && each.name === name);
  }
}

async function main(): Promise<void> {
  console.log((await checkStore(new ListStore())).length > 0);
  const provider = scripted({ spam: 0.9 }, { price: { actions: 0.25 } });
  const client = createDecisions({ providers: [provider], store: new ListStore(), onError: console.log });
  await client.credits.add(1);
  await client.definitions.push({ name: 'spam', questions: { spam: client.odds('Spam?') }, cache: { ttlSeconds: 60 } });
  await client.definitions.publish('spam', 1);
  for (const state of ['one', 'two', 'one']) await client.run('spam', state);
  console.log(provider.requests.length, await client.credits.balance(), (await client.logs.list()).rows.length);
  console.log((await client.logs.usage()).reduce((total, { actions }) => total + actions, 0));
  console.log(await client.logs.prune({ until: new Date(Date.now() + 1000) }));
  await client.close();
}
void main();
