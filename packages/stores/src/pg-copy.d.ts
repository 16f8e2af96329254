declare module 'pg/lib/index.js' {
  export { default } from 'pg';
}
