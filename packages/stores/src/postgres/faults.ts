// Tells the faults that only a person can mend from those that pass.
import { isStoreDisabled, type Queries, storeDisabled } from '../database/database';

const CHECK_LOGIN = "Check the user and password in the store's URL, and that the server lets that user in from here.";
const MAKE_WRITABLE = 'Connect to the primary, with default_transaction_read_only off for the role and the database.';

/**
 * Each is matched against "CODE message", and the first match counts. PgBouncer gives all its errors the code 08P01.
 * Supabase's pooler and Neon's proxy use XX000 for refusals and outages alike, so only the words tell them apart.
 */
const REMEDIES: readonly (readonly [fault: RegExp, remedy: string])[] = [
  [
    /^3D000 |^08P01 .*(no such database|database .* does not exist)/,
    "Create the database, or correct its name in the store's URL.",
  ],
  [
    /^(28000|08P01|XX000) .*(no encryption|SSL off|SSL required|SSL connection is required|ESSLREQUIRED|connection is insecure)/,
    `${CHECK_LOGIN} If it demands SSL, add sslmode=verify-full.`,
  ],
  [
    /^28(000|P01) |^08P01 .*(authentication failed|no such user|login rejected|role .* (does not exist|not permitted))/,
    CHECK_LOGIN,
  ],
  // Supabase blocks a client that keeps sending a wrong password, and from then on says only that.
  [
    /^XX000 .*(password authentication failed|too many authentication failures|\(EAUTHQUERY\) user not found)/i,
    CHECK_LOGIN,
  ],
  [
    /^XX000 .*(Tenant or user not found|\(ENOTFOUND\) tenant|\(ENOIDENTIFIER\))/,
    "Copy the pooler's host and user from the project's settings. The user is ROLE.PROJECT.",
  ],
  [/^XX000 .*Endpoint ID is not specified/, "Connect by the endpoint's own host name, with sslmode=verify-full."],
  [
    /^XX000 .*(\(EADDRNOTALLOWED\)|address not in tenant allow_list|is not allowed to connect)/i,
    "Add this machine's address to those that the database's host allows.",
  ],
  [/^ SASL: .*password must be/, "The role needs a password. Put it in the store's URL, or in PGPASSWORD."],
  [/^(42704|22023|08P01) .*parameter/, "Correct the options in the store's URL, or in PGOPTIONS."],
  [/^25006 /, MAKE_WRITABLE],
  [
    /^3F000 |^42501 .* for schema /,
    'The role must be able to create tables, once: GRANT USAGE, CREATE ON SCHEMA … TO it. Or have a role that can run "decisions credits" on this store, and grant this one the tables.',
  ],
  [/^42501 .* for database /, 'GRANT CONNECT ON DATABASE … TO the role.'],
  [
    /^42501 /,
    'GRANT SELECT, INSERT, UPDATE, DELETE on the decisions_ tables TO the role, and let it past any row security.',
  ],
  [/^ERR_TLS_CERT_ALTNAME_INVALID /, 'Connect by a host name that its certificate lists.'],
  [/^CERT_(HAS_EXPIRED|NOT_YET_VALID|REVOKED) /, "Renew the server's certificate."],
  [
    /^(\w*SELF_SIGNED_CERT\w*|UNABLE_TO_(VERIFY|GET_ISSUER)\w+|CERT_\w+|INVALID_CA) /,
    "Name the certificate's authority with sslrootcert=FILE in the store's URL, or encrypt without checking it with sslmode=no-verify and no sslrootcert.",
  ],
  [/^ The server does not support SSL/, "Turn SSL on in the server, or put sslmode=disable in the store's URL."],
  [
    /^ERR_(SSL_\w*ALERT_\w*(CERTIFICATE|UNKNOWN_CA|PROTOCOL_VERSION)|OSSL_)/,
    "Check sslcert and sslkey in the store's URL, and the server's SSL settings.",
  ],
];

/** Throws `decision_disabled` with a remedy for a fault that will not pass, and any other error unchanged. */
export function explainFault(error: unknown): never {
  if (isStoreDisabled(error)) throw error;
  const { code = '', message } = Object(error);
  const remedy = REMEDIES.find(([fault]) => fault.test(`${code} ${message}`))?.[1];
  throw remedy ? storeDisabled(`PostgreSQL refused the store: ${message}. ${remedy}`) : error;
}

/** The same for a table or column that is missing, which is only a fault once the store has migrated. */
export function explainMissingTable(error: unknown): never {
  if (!hasCode(error, '42P01') && !hasCode(error, '42703')) throw error;
  throw storeDisabled(`The store's tables have changed: ${(error as Error).message}. Restore them.`);
}

export const LOCK_NOT_AVAILABLE = '55P03';

export function hasCode(error: unknown, code: string): boolean {
  return Object(error).code === code;
}

export async function checkEncoding({ query }: Queries): Promise<void> {
  const encoding = (await query('SHOW server_encoding'))[0]?.server_encoding;
  if (encoding === 'UTF8' || encoding === 'SQL_ASCII') return;
  throw storeDisabled(`The store needs a UTF8 database, and this one is ${encoding}.`);
}

/** Asks only for what a charge needs, so that a role may be kept from changing the log or the definitions. */
export async function checkWritable({ query }: Queries): Promise<void> {
  const [found] = await query(`
    SELECT current_setting('transaction_read_only') AS read_only,
      row_security_active('decisions_log')
        AND NOT EXISTS (SELECT FROM pg_policy WHERE polrelid = 'decisions_log'::regclass) AS is_shut_out,
      NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = 'decisions_log'::regclass AND tgname = 'decisions_log_added'
        AND tgenabled IN ('A', CASE current_setting('session_replication_role') WHEN 'replica' THEN 'R' ELSE 'O' END::"char")) AS misses_totals,
      string_agg(format('GRANT %s ON %s TO %I;', privilege, name, current_user), ' ') AS grants
    FROM (VALUES ('decisions_accounts', 'SELECT'), ('decisions_accounts', 'INSERT'), ('decisions_accounts', 'UPDATE'),
      ('decisions_log', 'SELECT'), ('decisions_log', 'INSERT')) AS needed (name, privilege)
    WHERE NOT has_table_privilege(name, privilege)`).catch(explainMissingTable);
  if (found?.read_only === 'on') throw storeDisabled(`The store's database is read-only. ${MAKE_WRITABLE}`);
  if (found?.is_shut_out)
    throw storeDisabled('decisions_log has row security and no policy. Add one that lets the role write.');
  if (found?.misses_totals) {
    throw storeDisabled(
      'The trigger decisions_log_added is missing or off, so usage and caps would miss charges. Restore or enable it, and leave session_replication_role at origin.',
    );
  }
  if (found?.grants) throw storeDisabled(`The store's role lacks rights. Have the tables' owner run: ${found.grants}`);
}
