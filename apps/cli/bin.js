#!/usr/bin/env node
import { existsSync } from 'node:fs';

if (existsSync(new URL('dist/main.js', import.meta.url))) {
  await import('./dist/main.js');
} else {
  console.error('The decisions command is not built yet. In the root of the clone, run: npm run setup');
  // A hook may let its tool run after any code but 2.
  process.exitCode = process.argv.includes('gate') ? 2 : 1;
}
