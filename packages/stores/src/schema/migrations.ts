import type { Dialect, Transaction } from '../database/database';
import { type SeqRange, updateOldRows } from './old-rows';
import { addOldTotals } from './old-totals';

export interface Migration {
  /** Every writer waits for this, so its time must not grow with the log. */
  apply(transaction: Transaction, dialect: Dialect): Promise<void>;
  /**
   * Covers each row that the log had at `apply` exactly once, in short ranges, newest first. Calls go on meanwhile, and
   * whatever reads or changes the log waits. It runs on the latest schema, after the backfills of earlier migrations.
   */
  backfill?(transaction: Transaction, range: SeqRange, dialect: Dialect): Promise<void>;
}

/** Release 0.2.0 added these columns and stayed at schema version 1. `decisions_additions` says how many steps it took. */
const ADDITIONS: readonly (readonly string[])[] = [
  [
    // JSON: { [holder]: [microActions, expiresAtMs] }. It is in the account's row, so the row's lock covers it.
    'ALTER TABLE decisions_accounts ADD COLUMN holds TEXT',
    'ALTER TABLE decisions_log ADD COLUMN purpose TEXT',
    'ALTER TABLE decisions_log ADD COLUMN subject TEXT',
    'ALTER TABLE decisions_log ADD COLUMN decision_version INTEGER',
    'ALTER TABLE decisions_log ADD COLUMN model TEXT',
  ],
  [
    'ALTER TABLE decisions_log ADD COLUMN answer_code TEXT',
    'ALTER TABLE decisions_log ADD COLUMN in_pending INTEGER',
    'ALTER TABLE decisions_log ADD COLUMN in_audits INTEGER',
    'ALTER TABLE decisions_log ADD COLUMN in_labelled INTEGER',
    // Set in the one version of a name that is its shadow.
    'ALTER TABLE decisions_definitions ADD COLUMN shadow_share DOUBLE PRECISION',
  ],
];

/** The Nth brings a store to schema version N. A released one never changes: add another. */
export const MIGRATIONS: readonly Migration[] = [
  {
    apply: (transaction, { serialKey }) =>
      runAll(transaction, [
        // A null balance is an org that has been seen, and never given credits.
        'CREATE TABLE decisions_accounts (org TEXT PRIMARY KEY, balance BIGINT)',
        `CREATE TABLE decisions_top_ups (
          org TEXT NOT NULL, top_up_key TEXT NOT NULL, micro_actions BIGINT NOT NULL, at_ms BIGINT NOT NULL,
          PRIMARY KEY (org, top_up_key))`,
        // The row itself is JSON in body. The other columns repeat what queries select on or add up.
        `CREATE TABLE decisions_log (
          seq ${serialKey}, decision_id TEXT NOT NULL UNIQUE, at_ms BIGINT NOT NULL, org TEXT NOT NULL, agent TEXT NOT NULL,
          provider TEXT, decision_name TEXT, error_code TEXT, cached INTEGER NOT NULL, input_tokens BIGINT,
          cost_usd DOUBLE PRECISION, micro_actions BIGINT NOT NULL, body TEXT NOT NULL)`,
        'CREATE INDEX decisions_log_by_agent ON decisions_log (org, agent, at_ms, seq)',
        'CREATE INDEX decisions_log_by_org ON decisions_log (org, at_ms, seq)',
        'CREATE INDEX decisions_log_by_seq ON decisions_log (org, seq)',
        `CREATE TABLE decisions_definitions (
          org TEXT NOT NULL, agent TEXT NOT NULL, name TEXT NOT NULL, version INTEGER NOT NULL,
          is_current INTEGER NOT NULL, pushed_at_ms BIGINT NOT NULL, body TEXT NOT NULL,
          PRIMARY KEY (org, agent, name, version))`,
        `CREATE TABLE decisions_cache (
          seq ${serialKey}, cache_key TEXT NOT NULL UNIQUE, expires_at_ms BIGINT NOT NULL, body TEXT NOT NULL)`,
        'CREATE INDEX decisions_cache_by_expiry ON decisions_cache (expires_at_ms)',
      ]),
  },
  {
    async apply(transaction) {
      await transaction.query('CREATE TABLE IF NOT EXISTS decisions_additions (version INTEGER)');
      const [added] = await transaction.query('SELECT version FROM decisions_additions');
      await runAll(transaction, ADDITIONS.slice(Number(added?.version ?? 0)).flat());
      await runAll(transaction, [
        'DROP TABLE decisions_additions',
        'ALTER TABLE decisions_schema ADD COLUMN backfills TEXT',
        'ALTER TABLE decisions_schema ADD COLUMN indexing_until_ms BIGINT',
        // A running process of an earlier release names the old column, so its next charge fails.
        'ALTER TABLE decisions_log RENAME COLUMN cached TO is_cached',
      ]);
    },
    backfill: updateOldRows,
  },
  {
    async apply(transaction, dialect) {
      await runAll(transaction, [
        'ALTER TABLE decisions_log ADD COLUMN estimated_usd DOUBLE PRECISION',
        // From here on, a hold has a third member: trillionths of a dollar.
        'ALTER TABLE decisions_accounts ADD COLUMN spend TEXT',
        'ALTER TABLE decisions_accounts ADD COLUMN has_old_spend INTEGER',
        `CREATE TABLE decisions_totals (
            org TEXT NOT NULL, day BIGINT NOT NULL, agent TEXT NOT NULL, provider TEXT NOT NULL, decision_name TEXT NOT NULL,
            calls BIGINT NOT NULL, cached BIGINT NOT NULL, failed BIGINT NOT NULL, unpriced BIGINT NOT NULL,
            input_tokens NUMERIC NOT NULL, micro_actions NUMERIC NOT NULL,
            pico_usd NUMERIC NOT NULL, estimated_pico_usd NUMERIC NOT NULL,
            first_at_ms BIGINT NOT NULL, last_at_ms BIGINT NOT NULL, pruned_until_ms BIGINT NOT NULL DEFAULT 0,
            PRIMARY KEY (org, day, agent, provider, decision_name))`,
        'CREATE TABLE decisions_erasures (digest TEXT PRIMARY KEY, at_ms DOUBLE PRECISION NOT NULL)',
        'CREATE INDEX decisions_erasures_by_time ON decisions_erasures (at_ms)',
        // The ids of rows that were pruned within a day of their call, so that a write that is sent again is known.
        'CREATE TABLE decisions_pruned (decision_id TEXT PRIMARY KEY, at_ms BIGINT NOT NULL)',
        'CREATE INDEX decisions_pruned_by_time ON decisions_pruned (at_ms)',
      ]);
      await dialect.keepTotals(transaction);
    },
    backfill: addOldTotals,
  },
];

/** By name. They only add speed, so the store works without them. Being partial, they cost other rows nothing. */
export const OPTIONAL_INDEXES: Readonly<Record<string, string>> = {
  decisions_log_by_subject: 'decisions_log (org, subject, at_ms, seq) WHERE subject IS NOT NULL',
  decisions_log_by_error: 'decisions_log (org, at_ms, seq) WHERE error_code IS NOT NULL',
  decisions_log_by_purpose: "decisions_log (org, agent, purpose, at_ms, seq) WHERE purpose <> 'live'",
  // It holds all that `countAnswers` reads.
  decisions_log_by_decision:
    'decisions_log (org, agent, decision_name, at_ms, seq, answer_code) WHERE decision_name IS NOT NULL',
  decisions_log_in_pending: 'decisions_log (org, agent, at_ms, seq, decision_name) WHERE in_pending = 1',
  decisions_log_in_audits: 'decisions_log (org, agent, at_ms, seq, decision_name) WHERE in_audits = 1',
  decisions_log_in_labelled: 'decisions_log (org, agent, at_ms, seq, decision_name) WHERE in_labelled = 1',
};

async function runAll({ query }: Transaction, statements: readonly string[]): Promise<void> {
  for (const statement of statements) await query(statement);
}
