import type { Query } from '../database/database';
import { selectRows } from '../sql/log-filter';
import type { LogRanges } from '../sql/log-ranges';

const COUNT_STEP = 50_000;

/** The server does the waiting, so a range can be of any length unless its result could be. */
export function postgresRanges(query: Query): LogRanges {
  return {
    byTime(filter, order, start) {
      // Only the tighter of the two bounds on that side is sent, or the index scan could start from the other.
      const { sinceMs = -Infinity, untilMs = Infinity } = filter;
      if (!start || (order === 'ASC' ? start.atMs < sinceMs : start.atMs >= untilMs)) return [selectRows(filter)];
      const [bound, past] = order === 'ASC' ? ['sinceMs', '>'] : ['untilMs', '<'];
      return [selectRows({ ...filter, [bound]: undefined }, [[`(at_ms, seq) ${past} (?, ?)`, start.atMs, start.seq]])];
    },

    byRisingSeq: (filter, afterSeq) => [selectRows(filter, [['seq > ?', afterSeq]])],

    async *forCounting(filter) {
      for (let rest = filter; ; ) {
        const { sql, values } = selectRows(rest);
        const [edge] = await query(`SELECT at_ms FROM ${sql} ORDER BY at_ms LIMIT 1 OFFSET ${COUNT_STEP}`, values);
        if (!edge) return yield { sql, values };
        const nextMs = Number(edge.at_ms) + 1;
        yield selectRows({ ...rest, untilMs: nextMs });
        rest = { ...rest, sinceMs: nextMs };
      }
    },
  };
}
