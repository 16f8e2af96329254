export { type PostgresPool, postgres } from '@decisions/stores';
