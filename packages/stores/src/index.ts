export { checkStore } from './conformance/check-store';
export { type PostgresPool, postgres } from './postgres/postgres';
export { sqlite } from './sqlite/sqlite';
