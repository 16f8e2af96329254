import type { DecisionStore, DefinitionKey, StoredDefinition } from '@decisions/router';
import type { Row, Session } from '../database/database';
import { withAccount } from './credits';

const SUMMARY = 'name, version, is_current, pushed_at_ms';
const NAMED = 'org = ? AND agent = ? AND name = ?';
const UPDATE = 'UPDATE decisions_definitions SET';
const SHADOW = 'shadow_version, share';
const WITH_SHADOWS = `decisions_definitions LEFT JOIN (
    SELECT org, agent, name, version AS shadow_version, shadow_share AS share FROM decisions_definitions
    WHERE shadow_share IS NOT NULL
  ) AS shadows USING (org, agent, name)`;

type Definitions = Pick<
  DecisionStore,
  'pushDefinition' | 'publishDefinition' | 'shadowDefinition' | 'readDefinition' | 'listDefinitions'
>;

export function sqlDefinitions(session: Session): Definitions {
  return {
    pushDefinition: (key, json) =>
      withAccount(session, key.org, async (query) => {
        const [latest] = await query(
          `SELECT version, body FROM decisions_definitions WHERE ${NAMED} ORDER BY version DESC LIMIT 1`,
          named(key),
        );
        if (latest?.body === json) return { version: Number(latest.version), created: false };
        const version = Number(latest?.version ?? 0) + 1;
        await query(`INSERT INTO decisions_definitions (org, agent, ${SUMMARY}, body) VALUES (?, ?, ?, ?, 0, ?, ?)`, [
          ...named(key),
          version,
          Date.now(),
          json,
        ]);
        return { version, created: true };
      }),

    publishDefinition: (key, version) =>
      withAccount(session, key.org, async (query) => {
        const values = [...named(key), version];
        const found = await query(`${UPDATE} is_current = 1 WHERE ${NAMED} AND version = ? RETURNING version`, values);
        if (found.length === 0) return false;
        await query(`${UPDATE} is_current = 0 WHERE ${NAMED} AND is_current = 1 AND version <> ?`, values);
        return true;
      }),

    shadowDefinition: (key, shadow) =>
      withAccount(session, key.org, async (query) => {
        const update = `${UPDATE} shadow_share = ? WHERE ${NAMED}`;
        await query(`${update} AND shadow_share IS NOT NULL`, [null, ...named(key)]);
        if (shadow) await query(`${update} AND version = ?`, [shadow.share, ...named(key), shadow.version]);
      }),

    async readDefinition(key, version) {
      const column = version === undefined ? 'is_current' : 'version';
      const [row] = await session.query(
        `SELECT ${SUMMARY}, ${SHADOW}, body FROM ${WITH_SHADOWS} WHERE ${NAMED} AND ${column} = ?`,
        [...named(key), version ?? 1],
      );
      return row && { ...summary(row), json: row.body as string };
    },

    async listDefinitions({ org, agent }) {
      const statement = `SELECT ${SUMMARY}, ${SHADOW} FROM ${WITH_SHADOWS} WHERE org = ? AND agent = ?`;
      return (await session.query(statement, [org, agent])).map(summary);
    },
  };
}

function named({ org, agent, name }: DefinitionKey): string[] {
  return [org, agent, name];
}

function summary(row: Row): Omit<StoredDefinition, 'json'> {
  return {
    name: row.name as string,
    version: Number(row.version),
    current: Number(row.is_current) === 1,
    pushedAtMs: Number(row.pushed_at_ms),
    ...(row.share !== null && { shadow: { version: Number(row.shadow_version), share: Number(row.share) } }),
  };
}
