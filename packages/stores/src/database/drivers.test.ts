import { expect, test } from 'vitest';
import { driverFailure } from './drivers';

test.for([
  ["Cannot find package 'pg' imported from /app/main.mjs", 'Install it with: npm install pg (advice)'],
  ["Cannot find module 'pg-types'\nRequire stack:\n- 'pg'", "pg: Cannot find module 'pg-types' (advice)"],
])('a driver that fails with %j keeps that cause', ([problem, ending]) => {
  const cause = new Error(problem);
  const error = driverFailure('pg', cause, 'advice');
  expect([error.code, error.cause, error.message.slice(-ending.length)]).toEqual(['decision_disabled', cause, ending]);
});
