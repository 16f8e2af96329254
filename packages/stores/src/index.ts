export { checkStore } from './conformance';
export { type PostgresPool, postgres } from './postgres';
export { sqlite } from './sqlite';
